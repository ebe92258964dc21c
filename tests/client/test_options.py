"""Settings and units, through the Python client against a real server."""

import pytest

from kidoku import Client, KidokuError, Page, Settings, create_account
from tests.prose import reworded, sentences

FIRST, SECOND, THIRD = (sentence[:-1] for sentence in sentences(3))


@pytest.fixture
def devices(server, tmp_path):
    code = create_account(server.invite())
    with Client.sign_in(code, tmp_path / "a") as one, Client.sign_in(code, tmp_path / "b") as two:
        yield one, two


def after_each_request(client, act):
    def hook(*_, **__):
        act()

    client._transport._session.hooks["response"].append(hook)


def page(text):
    return Page.from_text("https://a.example/", text)


def test_two_devices_changes_merge_and_the_later_one_stands(devices):
    one, two = devices
    assert one.settings() == Settings()
    one.change_settings(threshold=0.7, unit="block")
    two.change_settings(window_days=30, unit="clause")
    assert one.settings() == two.settings() == Settings(0.7, window_days=30, unit="clause")


def test_an_edit_that_loses_a_race_is_sent_again_on_top(devices):
    one, two = devices
    rivals = ["dice", "cosine"]
    after_each_request(one, lambda: rivals and two.change_settings(measure=rivals.pop()))
    assert one.change_settings(measure="jaccard").measure == two.settings().measure == "jaccard"


def test_an_edit_that_arrived_is_not_repeated_over_a_later_one(devices):
    one, two = devices
    ask = one._transport.ask

    def lose_the_answer(method, path, answer, body):
        if body.writes:
            ask(method, path, answer, body)
            two.change_settings(measure="dice")
        return ask(method, path, answer, body)

    one._transport.ask = lose_the_answer
    assert one.change_settings(measure="jaccard").measure == "dice"


def test_unknown_names_unknown_values_and_tombstones_are_ignored(devices):
    one, two = devices
    two.change_settings(measure="dice")
    sites = {f"site/{number}.example": "off" for number in range(30)}
    odd = {"setting/unit": "word", "setting/wholePage": 1, "setting/measure": None}
    two._records.write(sites | odd | {"setting/threshold": 1})
    assert one.settings() == Settings(threshold=1)


def test_a_bad_change_names_its_cause_and_changes_nothing(devices):
    one, _ = devices
    for bad, cause in ({"threshold": 0.2}, "0.5 to 1"), ({"colour": 1}, "not a setting"):
        with pytest.raises(KidokuError, match=cause):
            one.change_settings(unit="block", **bad)
    assert one.settings() == Settings()


def test_a_check_in_python_follows_its_arguments_alone(devices):
    one, _ = devices
    one.change_settings(threshold=1)
    one.record(page(FIRST))
    requests = []
    after_each_request(one, lambda: requests.append(1))
    assert (one.check(page(reworded(FIRST))).read_share, requests) == (1, [1])


def test_clauses_are_recorded_once_chosen_and_earlier_sentences_still_count(devices):
    one, _ = devices
    whole = f"{FIRST}, {SECOND}."

    def states(text):
        return [(s.state, s.exact) for s in one.check(page(text), unit="clause").segments]

    one.record(page(whole))
    assert states(whole) == [("read", True)] * 2
    assert states(reworded(whole)) == [("read", False)] * 2
    assert states(f"{FIRST}, {THIRD}.") == [("new", False)] * 2
    one.record(page(whole), unit="clause")
    assert states(f"{FIRST}, {THIRD}.") == [("read", True), ("new", False)]


def test_a_page_of_several_requests_is_split_between_blocks(devices):
    one, _ = devices
    texts = sentences(2_121, words=4)
    blocks = [" ".join(texts[start : start + 7]) for start in range(0, len(texts), 7)]
    one.record(page("\n\n".join(blocks[::2])))
    report = one.check(page("\n\n".join(blocks)), unit="block")
    assert [s.state for s in report.segments] == [("read", "new")[n // 7 % 2] for n in range(2_121)]
