import pytest

from kidoku.text.facts import FactFinder
from kidoku.text.folding import fold


def facts(text):
    return FactFinder().facts_of(fold(text))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It killed 12 people", "It killed 13 people"),
        ("It rose 1.5%", "It rose 15%"),
        ("They won 3–1", "They won 1–3"),
        ("It was 5 degrees", "It was −5 degrees"),
        ("It cost $5m", "It cost $5bn"),
        ("It cost $5", "It cost €5"),
        ("Four million left", "Four billion left"),
        ("One person died", "Two people died"),
        ("It cost 5 €", "It cost 5 $"),
        ("It rose .5 percent", "It rose 5 percent"),
        ("It sails at 10 a.m.", "It sails at 10 p.m."),
        ("The boat was insured", "The boat was uninsured"),
        ("હોડીમાં ૧૪ મુસાફરો", "હોડીમાં ૧૯ મુસાફરો"),
        ("It will open", "It won’t open"),
        ("The water is safe", "The water is unsafe"),
        ("The deal is legal", "The deal is illegal"),
        ("死者は三人だった", "死者は五人だった"),
        ("影響はあります", "影響はありません"),
        ("会議は開かれた", "会議は開かれなかった"),
        ("会议将会举行", "会议将不会举行"),
        ("회의가 열렸다", "회의가 열리지 않았다"),
        ("سيفتح الميناء", "لن يفتح الميناء"),
        ("وصل ٣ ركاب", "وصل ٤ ركاب"),
        ("เรือจะออก", "เรือจะไม่ออก"),
        ("Die Fähre fährt", "Die Fähre fährt nicht"),
    ],
)
def test_a_correction_changes_the_facts(before, after):
    assert facts(before) != facts(after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It cost 1,200 euros", "It costs 1200 euros"),
        ("Three ships sank", "3 ships sank"),
        ("It cost $5m", "It cost $5 million"),
        ("It does not open", "It doesn't open"),
        ("運賃は１２００円", "運賃は1,200円です"),
        ("A notable note", "Another known unit, until under way"),
        ("It rose .5 percent", "It rose 0.5 percent"),
        ("Die Insel", "Unsere Insel unter Wasser"),
        ("Built in 1874.[12]", "Built in 1874."),
    ],
)
def test_a_rewording_keeps_the_facts(before, after):
    assert facts(before) == facts(after)
