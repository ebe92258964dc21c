"""Forgetting sites, recordings and periods, with uploads that arrive late."""

import os

import pytest

from kidoku.errors import UnavailableError
from kidoku.reading import history
from kidoku.reading.manifest import DAY_MS, Entry, Manifest
from kidoku.reading.selection import END_OF_TIME, Selection
from kidoku.sealing.envelopes import OVERHEAD
from kidoku.store.port import MAX_VALUE_BYTES
from kidoku.store.records import pack
from tests.prose import sentences
from tests.reading.histories import TODAY, MemoryStore, Process, recording

ONE, TWO, THREE = sentences(3)
EVERYTHING = Selection(until=END_OF_TIME)
UNWANTED = recording("unwanted", [ONE], day=TODAY - 5, site="x")

each_kind = pytest.mark.parametrize(
    "selection",
    [
        Selection(sites=frozenset([UNWANTED.site])),
        Selection(recordings=frozenset([UNWANTED.id])),
        Selection(since=UNWANTED.read_at, until=UNWANTED.read_at + DAY_MS),
    ],
    ids=["site", "recording", "period"],
)


@each_kind
def test_it_is_erased_and_a_late_upload_does_not_bring_it_back(store, selection):
    server = Process(store)
    server.history().record([UNWANTED, recording("kept", [TWO], day=TODAY - 4)])
    assert server.history().forget(selection).erased
    server.history().record([UNWANTED, recording("queued", [THREE])])
    assert server.pages() == ["queued", "kept"]
    assert not server.is_stored(ONE)

    server.record("read again", [ONE], day=TODAY - 5, site="x")
    assert server.sources([ONE]) == ["read again"]


@each_kind
def test_it_is_hidden_before_it_is_erased(selection, monkeypatch):
    server = Process(MemoryStore())
    server.history().record([UNWANTED, recording("kept", [TWO])])
    with monkeypatch.context() as out_of_time:
        out_of_time.setattr(history, "WORKING_SECONDS", 0)
        assert not server.history().forget(selection).erased
    assert server.is_stored(ONE)
    assert server.states([ONE, TWO]) == ["new", "read"]
    server.history().warm()
    assert not server.is_stored(ONE)


def test_an_offline_device_keeps_what_it_read_after_everything_was_forgotten():
    server = Process(MemoryStore())
    server.history().forget(EVERYTHING)
    server.today += 90
    server.history().record([UNWANTED, recording("later", [TWO], day=TODAY + 1)])
    assert server.pages() == ["later"]


def test_everything_includes_what_a_fast_clock_recorded_and_its_retry():
    server, ahead = Process(MemoryStore()), recording("ahead", [ONE], day=TODAY + 1)
    server.history().record([ahead])
    server.history().forget(EVERYTHING)
    server.history().record([ahead])
    assert server.stored_blocks() == {}


def test_unfinished_forgettings_cannot_outgrow_the_manifest(monkeypatch):
    def largest():
        ids = (frozenset(os.urandom(size) for _ in range(1_000)) for size in (16, 8, 8))
        return Selection(*ids, until=END_OF_TIME)

    def forget_again_and_again():
        for _ in range(20):
            server.history().forget(largest())

    server = Process(MemoryStore())
    server.record("a", [ONE])
    monkeypatch.setattr(history, "WORKING_SECONDS", 0)
    with pytest.raises(UnavailableError, match="still being erased"):
        forget_again_and_again()
    blocks = (Entry(2**63, 390_000, 2**20, 2**20),) * history.MAX_BLOCKS
    fullest = Manifest(2**31, blocks, server.ledger.manifest().pending, 2**31, 36_500)
    assert len(pack(fullest)) + OVERHEAD <= MAX_VALUE_BYTES
