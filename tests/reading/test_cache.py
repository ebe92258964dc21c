import pytest

from kidoku.reading import history
from kidoku.reading.cache import HistoryCache
from tests.prose import sentences
from tests.reading.histories import MemoryStore, Process

PAGES = [sentences(4000, seed, words=4) for seed in range(4)]
FIRSTS = [page[0] for page in PAGES]


@pytest.fixture
def store():
    """Four full blocks, read on days 1 to 4 but uploaded in another order."""
    writer = Process(MemoryStore())
    for number in 2, 0, 3, 1:
        writer.record(str(number), PAGES[number], day=number + 1)
    return writer.store.inner


def test_another_device_s_changes_arrive_without_a_reload(store):
    reader, writer, (added,) = Process(store), Process(store), sentences(1, seed=9)
    reader.states(FIRSTS)
    assert reader.store.blocks_read() == 4

    writer.record("added", [added])
    writer.forget("1")

    assert reader.sources([*FIRSTS, added]) == ["0", None, "2", "3", "added"]
    assert reader.store.blocks_read() == 5


def test_a_block_rewritten_during_loading_is_found_again(store):
    reader, writer = Process(store), Process(store)

    def rewrite_first(kind, keys):
        if keys[0].partition.startswith("blocks#"):
            reader.store.before = lambda *_: None
            writer.record("1", PAGES[1][:1], replace=True)

    reader.store.before = rewrite_first
    assert reader.sources([*FIRSTS, PAGES[1][1]]) == ["0", "1", "2", "3", None]


def test_a_block_that_an_eventual_read_misses_is_read_again(store, monkeypatch):
    read = store._read
    monkeypatch.setattr(store, "_read", lambda keys, exact: read(keys, exact) if exact else {})
    assert Process(store).states(FIRSTS) == ["read"] * 4


def test_a_history_larger_than_memory_answers_from_its_newest_part(store):
    server = Process(store, HistoryCache(budget_bytes=1_600_000))
    assert server.sources(FIRSTS) == [None, None, "2", "3"]
    assert len(server.history().view().unloaded) == 2
    assert server.cache.nbytes <= 1_600_000


def test_forgetting_reaches_blocks_that_are_not_in_memory(store):
    server = Process(store, HistoryCache(budget_bytes=1_600_000))
    before = server.stored_blocks().keys()
    assert server.forget("0").erased
    assert server.stored_blocks().keys() < before
    assert [server.is_stored(text) for text in FIRSTS] == [False, True, True, True]


def test_a_load_that_runs_out_of_time_carries_on_in_the_next_request(store, monkeypatch):
    monkeypatch.setattr(history, "LOADING_SECONDS", 0)
    server = Process(store)
    views = [server.history().view() for _ in range(4)]
    assert [len(view.unloaded) for view in views] == [3, 2, 1, 0]
    assert server.sources(FIRSTS, view=views[0]) == [None, None, None, "3"]


def test_the_least_recently_used_account_leaves_memory_first():
    store, shared = MemoryStore(), HistoryCache(budget_bytes=1_600_000)
    a, b, c = accounts = [Process(store, shared, name) for name in "abc"]
    for account, page in zip(accounts, PAGES, strict=False):
        account.record("page", page)
    for account in a, b, a, c, a, b:
        assert account.states(FIRSTS).count("read") == 1
        assert shared.nbytes <= 1_600_000
    assert [account.store.blocks_read() for account in accounts] == [1, 2, 1]
