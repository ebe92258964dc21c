"""What every store must do. `store` is SQLite, then DynamoDB on moto."""

import os

import pytest

from kidoku.store.port import ABSENT, MAX_VALUE_BYTES, ConflictError, Item, ItemKey, Write

A, B = ItemKey("p", "a"), ItemKey("p", "b")


def test_a_committed_item_is_read_back(store):
    store.commit([Write(A, b"\0\xff"), Write(B, b"")])
    assert store.read([A, B, A, ItemKey("p", "c")]) == {A: Item(b"\0\xff", 1), B: Item(b"", 1)}
    assert store.read([]) == {}


def test_each_conditional_write_takes_the_next_version(store):
    store.commit([Write(A, b"one", ABSENT)])
    store.commit([Write(A, b"two", 1)])
    assert store.get(A) == Item(b"two", 2)


@pytest.mark.parametrize("value", [b"new", None])
@pytest.mark.parametrize("expected", [ABSENT, 2])
def test_one_failed_condition_undoes_the_whole_commit(store, value, expected):
    store.commit([Write(A, b"old")])
    with pytest.raises(ConflictError):
        store.commit([Write(B, b"new"), Write(A, value, expected)])
    assert store.read([A, B]) == {A: Item(b"old", 1)}


def test_a_missing_item_has_no_version_to_expect(store):
    with pytest.raises(ConflictError):
        store.commit([Write(A, b"new", 1)])


def test_deleting_is_safe_to_repeat(store):
    store.commit([Write(A, b"old")])
    store.commit([Write(A, None, 1)])
    store.commit([Write(A, None)])
    assert store.get(A) is None


def test_a_scan_keeps_to_its_partition_in_byte_order(store):
    sorts = ["Z", "a", "a#1", "é", "港"]
    store.commit([Write(ItemKey(p, sort), b"") for p in ("p", "p2") for sort in reversed(sorts)])
    assert [key for key, _ in store.scan("p")] == [ItemKey("p", sort) for sort in sorts]
    assert [key.sort for key, _ in store.scan("p", after="a")] == sorts[2:]


def test_the_largest_values_survive_paging(store):
    items = {ItemKey("p", str(n)): Item(os.urandom(MAX_VALUE_BYTES), 1) for n in range(6)}
    store.commit([Write(key, item.value) for key, item in items.items()])
    assert dict(store.scan("p")) == items
    assert store.read(items, consistent=False) == items


def test_a_read_may_name_more_keys_than_one_batch(store):
    keys = [ItemKey(str(n), "s") for n in range(150)]
    store.commit([Write(key, b"") for key in keys[:100]])
    store.commit([Write(key, b"") for key in keys[100:]])
    assert store.read(keys).keys() == set(keys)


@pytest.mark.parametrize(
    "writes",
    [
        [],
        [Write(ItemKey("p", str(n)), b"") for n in range(101)],
        [Write(A, b""), Write(A, None)],
        [Write(A, bytes(MAX_VALUE_BYTES + 1))],
        [Write(ItemKey("p", str(n)), bytes(MAX_VALUE_BYTES)) for n in range(11)],
        [Write(ItemKey("p", ""), b"")],
    ],
    ids=["none", "too many", "one item twice", "large value", "large commit", "empty key"],
)
def test_what_dynamodb_would_refuse_is_refused(store, writes):
    with pytest.raises(ValueError, match=r"commit|key"):
        store.commit(writes)
    assert list(store.scan("p")) == []
