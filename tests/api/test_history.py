import pytest

from kidoku.sealing.keys import random_id
from tests.prose import sentences


def record(device, *recordings):
    assert device.post("record", {"recordings": list(recordings)}).status == 200


def times_listed(device):
    return sorted(page["read_at"] for page in device.post("pages", {}).json["pages"])


def test_a_lookup_answers_for_each_id_within_its_window(device):
    old, recent = device.recording([], read_at=10), device.recording([], read_at=20)
    record(device, old, recent)
    pages = [recent["page"], random_id(), old["page"], recent["page"]]
    answer = device.post("lookup", {"pages": pages}).json
    assert answer == {"read": [True, False, True, True], "complete": True}
    assert device.post("lookup", {"pages": pages[:3], "since": 20}).json["read"] == [
        True,
        False,
        False,
    ]


def test_forgetting_takes_the_union_of_what_is_named(device):
    each = [device.recording([], read_at=time) for time in range(8)]
    record(device, *each)
    named = {
        "pages": [each[0]["page"], random_id()],
        "sites": [each[1]["site"]],
        "recordings": [each[2]["id"]],
    }
    answer = device.post("forget", named | {"since": 4, "until": 6}).json
    assert (answer["found"], answer["erased"]) == ([each[0]["page"]], True)
    assert times_listed(device) == [3, 6, 7]
    device.post("forget", {"until": 6})
    assert times_listed(device) == [6, 7]
    device.post("forget", {"since": 0})
    assert times_listed(device) == []


def test_a_summary_names_a_mirror_by_its_latest_copy(device):
    texts, site = sentences(6), random_id(8)
    copies = [
        device.recording(texts[:3], site=site, read_at=20),
        device.recording(texts[3:], site=site, read_at=21),
    ]
    record(device, device.recording(texts, read_at=10), *copies)
    latest = {"page": copies[1]["page"], "label": "TA==", "read_at": 21}
    assert device.post("summary", {"boundaries": [10, 20, 21]}).json == {
        "fresh": [6, 0],
        "repeated": [0, 3],
        "mirrors": [{"page": latest, "pages": 2, "copied": 2}],
        "complete": True,
    }


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("forget", {}, "Nothing is named"),
        ("forget", {"pages": [], "sites": [], "since": None}, "Nothing is named"),
        ("forget", {"since": 5, "until": 5}, "Swap them"),
        ("summary", {"boundaries": [1]}, "boundaries"),
        ("summary", {"boundaries": [2, 1]}, "out of order"),
        ("lookup", {"pages": ["0" * 32] * 501}, "length <= 500"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(device, route, body, cause):
    record(device, device.recording([]))
    answer = device.post(route, body)
    assert answer.status == 400
    assert cause in answer.json["error"]["message"]
    assert times_listed(device) == [1]
