"""Merging and erasing, beside other writers and with a kill at any step."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from kidoku.reading import upkeep
from tests.prose import sentences
from tests.reading.histories import MemoryStore, Process, recording


class KilledError(BaseException):
    pass


def kill_at(process, step):
    """Die at this store request, counting the moment after each commit as one too."""
    steps = count()

    def maybe_die(*_):
        if next(steps) == step:
            raise KilledError

    process.store.before = process.store.after_commit = maybe_die


def test_small_blocks_merge_into_few_and_compact_ones():
    server, texts = Process(MemoryStore()), sentences(55 * 400, words=4)
    for number in range(400):
        server.record(f"{number:0>150}", texts[55 * number :][:55])
    blocks = server.ledger.manifest().blocks
    assert len(blocks) < 25
    assert sum(entry.size for entry in blocks) / len(texts) < 64
    assert len(server.pages()) == 400
    assert set(server.states(texts[::20])) == {"read"}


def test_merging_keeps_a_retried_upload_once():
    server, upload = Process(MemoryStore()), recording("a", sentences(3))
    for _ in range(upkeep.SMALL_BLOCKS_A_MERGE):
        server.history().record([upload])
    assert [len(block.recordings) for block in server.stored_blocks().values()] == [1]


def test_writers_in_separate_processes_lose_nothing(sqlite_store):
    texts = sentences(120)

    def write(first):
        process = Process(sqlite_store)
        for number in range(first, len(texts), 4):
            process.record(str(number), [texts[number]])
            assert process.states([texts[number]]) == ["read"]

    with ThreadPoolExecutor(4) as writers:
        list(writers.map(write, range(4)))
    server = Process(sqlite_store)
    assert server.sources(texts) == [str(number) for number in range(len(texts))]
    assert server.stored_blocks().keys() == {entry.id for entry in server.ledger.manifest().blocks}


def test_a_merge_cannot_undo_a_forgetting_that_overtook_it(store):
    merger, forgetter = Process(store), Process(store)
    texts = sentences(upkeep.SMALL_BLOCKS_A_MERGE)
    for number, text in enumerate(texts[:-1]):
        merger.record(str(number), [text])
    overtaken = []

    def overtake(kind, writes):
        if kind == "commit" and any(write.value is None for write in writes) and not overtaken:
            overtaken.append(forgetter.forget("0"))

    merger.store.before = overtake
    merger.record("last", [texts[-1]])
    assert overtaken
    assert merger.states(texts) == ["new"] + ["read"] * (len(texts) - 1)
    assert not merger.is_stored(texts[0])


def test_a_forgetting_cut_short_hides_at_once_and_is_finished_later():
    store, texts = MemoryStore(), sentences(9)
    server = Process(store)
    for text in texts:
        server.record("a", [text])

    def die():
        raise KilledError

    server.store.after_commit = die
    with pytest.raises(KilledError):
        server.forget("a")
    restarted = Process(store)
    assert restarted.is_stored(texts[0])
    assert (restarted.pages(), set(restarted.states(texts))) == ([], {"new"})
    restarted.history().warm()
    assert restarted.stored_blocks() == {}
    assert restarted.ledger.manifest().pending == ()


TEXTS = sentences(8)
names = st.sampled_from("abcd")
servers = st.integers(0, 1)
kills = st.none() | st.integers(0, 9)


class TwoServersThatDie(RuleBasedStateMachine):
    """A device repeats each request until it is answered. The history must equal a dictionary."""

    def __init__(self):
        super().__init__()
        self.patch = pytest.MonkeyPatch()
        self.patch.setattr(upkeep, "SMALL_BLOCKS_A_MERGE", 3)
        self.store = MemoryStore()
        self.servers = [Process(self.store), Process(self.store)]
        self.expected = {}
        self.forgotten_uploads = []
        self.uploads = []

    def request(self, server, kill, act):
        kill_at(self.servers[server], kill)
        with suppress(KilledError):
            act(self.servers[server])
            return kill_at(self.servers[server], None)
        self.servers[server] = Process(self.store)
        return act(self.servers[server])

    @rule(
        server=servers,
        kill=kills,
        name=names,
        texts=st.sets(st.sampled_from(TEXTS)),
        replace=st.booleans(),
    )
    def record(self, server, kill, name, texts, replace):
        seen = self.servers[server].ledger.manifest().sequence
        upload = recording(name, sorted(texts), seen=seen, replace=replace)
        self.request(server, kill, lambda process: process.history().record([upload]))
        self.expected[name] = texts if replace else self.expected.get(name, set()) | texts
        self.uploads.append(upload)

    @rule(server=servers, kill=kills, name=names)
    def forget(self, server, kill, name):
        self.request(server, kill, lambda process: process.forget(name))
        self.expected.pop(name, None)
        self.forgotten_uploads += [u for u in self.uploads if u.label == name.encode()]
        left = set().union(*self.expected.values())
        assert {text for text in TEXTS if self.servers[0].is_stored(text)} == left

    @rule(server=servers)
    def upload_forgotten_recordings_again(self, server):
        for upload in self.forgotten_uploads:
            self.servers[server].history().record([upload])

    @invariant()
    def both_servers_answer_as_the_dictionary_does(self):
        for process in self.servers:
            assert sorted(process.pages()) == sorted(self.expected)
            for text, source in zip(TEXTS, process.sources(TEXTS), strict=True):
                assert source in (
                    [n for n, held in self.expected.items() if text in held] or [None]
                )

    @invariant()
    def the_store_holds_just_the_listed_blocks(self):
        listed = {entry.id for entry in self.servers[0].ledger.manifest().blocks}
        assert self.servers[0].stored_blocks().keys() == listed

    def teardown(self):
        self.patch.undo()


TestTwoServersThatDie = TwoServersThatDie.TestCase
TestTwoServersThatDie.settings = settings(max_examples=30, stateful_step_count=25)
