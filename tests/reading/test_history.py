"""Recording, replacing and forgetting, on both stores."""

import pytest

from kidoku.errors import BrokenSealError
from kidoku.store.port import Write
from tests.prose import sentences
from tests.reading.histories import TODAY, Process, page_id, recording

ONE, TWO, THREE = sentences(3)


@pytest.fixture
def server(store):
    return Process(store)


def test_recording_a_page_again_adds_to_it(server):
    server.record("a", [ONE])
    server.record("a", [TWO])
    assert server.states([ONE, TWO, THREE]) == ["read", "read", "new"]
    assert server.pages() == ["a"]


def test_replacing_a_page_erases_what_it_held(server):
    server.record("a", [ONE, TWO])
    server.record("a", [TWO, THREE], replace=True)
    assert server.states([ONE, TWO, THREE]) == ["new", "read", "read"]
    assert not server.is_stored(ONE)


def test_the_last_replacement_in_one_request_stands(server):
    server.history().record(
        [recording("a", [ONE]), recording("a", [TWO], replace=True), recording("a", [THREE])]
    )
    assert server.states([ONE, TWO, THREE]) == ["new", "read", "read"]


def test_a_retried_replacement_does_not_erase_later_reading(server):
    replacement = recording("a", [ONE], replace=True)
    server.history().record([replacement])
    server.record("a", [TWO], seen=0)
    server.history().record([replacement])
    assert server.states([ONE, TWO]) == ["read", "read"]


def test_a_retry_of_what_was_replaced_stays_replaced(server):
    original = recording("a", [ONE])
    server.history().record([original])
    server.record("a", [TWO], replace=True)
    server.history().record([original])
    assert server.states([ONE, TWO]) == ["new", "read"]


def test_forgetting_erases_a_page_and_leaves_what_was_also_read_elsewhere(server):
    server.history().record([recording("a", [ONE, TWO], day=1), recording("b", [TWO], day=2)])
    assert server.sources([ONE, TWO]) == ["a", "a"]
    assert server.is_stored(ONE)

    done = server.forget("a", "never read")

    assert (done.found, done.erased) == ({page_id("a")}, True)
    assert server.sources([ONE, TWO]) == [None, "b"]
    assert server.pages() == ["b"]
    assert not server.is_stored(ONE)
    assert [list(block.labels) for block in server.stored_blocks().values()] == [[b"b"]]


def test_a_late_upload_cannot_bring_a_forgotten_page_back(server):
    queued = [recording("a", [ONE]), recording("b", [TWO])]
    server.forget("a")
    server.history().record(queued)
    assert server.pages() == ["b"]
    server.record("a", [THREE])
    assert server.states([ONE, THREE]) == ["new", "read"]


def test_a_page_longer_than_a_block_is_kept_and_forgotten_whole(server):
    novel = sentences(15_000, words=4)
    server.record("novel", novel)
    assert len(server.stored_blocks()) > 1
    assert set(server.states(novel[::10])) == {"read"}
    server.forget("novel")
    assert server.stored_blocks() == {}


def test_a_page_of_short_segments_is_listed_and_matches_nothing(server):
    server.record("a", [])
    assert (server.pages(), server.states([ONE]), server.states([])) == (["a"], ["new"], [])


def test_retention_hides_old_reading_at_once_and_erases_it(server):
    server.history().record([recording("a", [ONE], day=TODAY - 40), recording("b", [TWO])])
    server.history().retain(30)
    assert server.pages() == ["b"]
    assert not server.is_stored(ONE)

    server.today += 31
    assert server.states([TWO]) == ["new"]
    server.history().warm()
    assert server.stored_blocks() == {}


def test_lengthening_the_retention_period_brings_nothing_back(server):
    server.history().retain(30)
    upload = recording("a", [ONE], seen=1)
    server.history().record([upload])
    server.today += 31
    server.history().retain(None)
    server.history().record([upload])
    assert server.pages() == []
    server.record("imported later", [TWO], day=1)
    assert server.pages() == ["imported later"]


def test_a_block_swapped_in_the_store_is_noticed(server, store):
    server.record("a", [ONE])
    server.record("b", [TWO])
    first, second = (server.ledger._block_key(block) for block in server.stored_blocks())
    store.commit([Write(first, store.get(second).value)])
    with pytest.raises(BrokenSealError):
        Process(store).states([ONE])
