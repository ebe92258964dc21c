import pytest

from kidoku.reading.bands import BandIndex
from kidoku.reading.manifest import DAY_MS
from tests.prose import reworded, sentences
from tests.reading.histories import MemoryStore, Process, page_id, recording, rows_of

FARE = "A single ticket for the night ferry will cost {} euros, and bicycles will travel free."
ONE, TWO = sentences(2)


@pytest.fixture
def server():
    return Process(MemoryStore())


def test_only_a_copy_is_exact(server):
    server.record("a", [ONE])
    verdicts = server.matches([ONE.upper(), reworded(ONE), TWO]).verdicts
    assert verdicts.exact.tolist() == [True, False, False]
    assert verdicts.similarities[0] == 1 > verdicts.similarities[1] > 0.8 > verdicts.similarities[2]


@pytest.mark.parametrize(
    "corrected", [FARE.format(19), FARE.format(14).replace("will travel", "will not travel")]
)
def test_a_correction_is_changed_until_it_has_been_read_too(server, corrected):
    server.record("first", [FARE.format(14)])
    assert server.states([corrected, reworded(corrected)]) == ["changed", "changed"]
    assert server.sources([corrected]) == ["first"]
    server.record("second", [corrected])
    assert server.states([corrected, reworded(corrected), FARE.format(14)]) == ["read"] * 3
    assert server.sources([corrected, reworded(corrected)]) == ["second", "second"]


def test_the_source_is_the_earliest_of_the_best_rows(server):
    server.record("similar, earliest", [reworded(ONE)], day=1)
    server.record("late", [ONE], day=9)
    server.record("early, uploaded last", [ONE], day=5)
    assert server.sources([ONE]) == ["early, uploaded last"]


def test_a_window_counts_the_readings_inside_it(server):
    server.record("a", [ONE, TWO], day=1)
    server.record("a", [ONE], day=5)
    server.record("b", [reworded(TWO)], day=9)

    def sources(since, until):
        view = server.history().view().between(since * DAY_MS, until * DAY_MS)
        return server.sources([ONE, TWO], view=view)

    assert sources(0, 1) == [None, None]
    assert sources(1, 2) == ["a", "a"]
    assert sources(2, 9) == ["a", None]
    assert sources(6, 10) == [None, "b"]


def test_a_visit_leaves_out_only_its_own_recordings(server):
    before, during, elsewhere = sentences(3, seed=5)
    began = server.record("a", [before])
    server.record("a", [before, during])
    server.record("b", [elsewhere])
    view = server.history().view().without_visit(page_id("a"), began)
    assert server.states([before, during, elsewhere], view=view) == ["read", "new", "read"]


def test_the_measure_and_threshold_are_the_query_s_to_choose(server):
    server.record("a", [ONE])
    partly = [ONE[:70] + TWO[70:]]
    cosine, jaccard = (
        server.matches(partly, measure=measure).verdicts.similarities[0]
        for measure in ("cosine", "jaccard")
    )
    assert 0.4 < jaccard < cosine < 0.8
    assert server.states(partly) == ["new"]
    assert server.states(partly, threshold=0.55) == ["read"]


def test_a_large_history_answers_alike_cold_and_warm(server):
    read = sentences(35_000, seed=1, words=6)
    server.record("a", read)
    page = [*read[:50], *map(reworded, read[50:350]), *sentences(300, seed=2, words=6)]
    cold, warm = server.states(page), server.states(page)
    assert cold == warm == ["read"] * 350 + ["new"] * 300


def test_a_sentence_read_on_thousands_of_pages_is_one_row(server):
    server.history().record([recording(f"page {n}", [ONE], day=n + 1) for n in range(3000)])
    view = server.history().view()
    assert sum(len(part.shard.readings.rows) for part in view.parts) == 1
    late = view.between(2500 * DAY_MS, None)
    assert server.sources([ONE, reworded(ONE)] * 150, view=late) == ["page 2499"] * 300


def test_a_flood_of_near_copies_bounds_the_search_and_hides_no_match(server):
    fares = [FARE.format(n) for n in range(20_000)]
    candidates = BandIndex(rows_of(fares)).candidates(rows_of([FARE.format("many")]))
    assert 0 < sum(runs.size for _, runs in candidates) < 5_000
    server.record("a", fares)
    assert server.states([FARE.format(20_001), fares[777]]) == ["changed", "read"]
    assert server.states([reworded(fare) for fare in fares[::100]]) == ["read"] * 200


def test_near_copies_outside_the_window_do_not_crowd_out_one_inside(server):
    old = recording("old", [FARE.format(n) for n in range(20_000)], day=1)
    server.history().record([old, recording("recent", [FARE.format("many")], day=9)])
    view = server.history().view().between(5 * DAY_MS, None)
    asked = [FARE.format(n) for n in range(30_000, 30_100)]
    assert server.sources(asked, view=view) == ["recent"] * 100
