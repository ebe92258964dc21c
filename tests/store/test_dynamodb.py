"""Answers that DynamoDB gives under load, which moto never does."""

import boto3
import pytest
from botocore.stub import Stubber

from kidoku.errors import UnavailableError
from kidoku.store.dynamodb import DynamoStore
from kidoku.store.port import ConflictError, Item, ItemKey, Write

A, B = ItemKey("p", "a"), ItemKey("p", "b")


def key(sort):
    return {"pk": {"S": "p"}, "sk": {"S": sort}}


def batch(found, left):
    return {
        "Responses": {"table": [key(s) | {"v": {"N": "1"}, "d": {"B": s.encode()}} for s in found]},
        "UnprocessedKeys": {"table": {"Keys": [key(s) for s in left]}} if left else {},
    }


@pytest.fixture
def stubbed(table, monkeypatch):
    monkeypatch.setattr("kidoku.store.dynamodb._FIRST_PAUSE_SECONDS", 0)
    client = boto3.client("dynamodb")
    with Stubber(client) as answers:
        yield DynamoStore("table", client), answers
        answers.assert_no_pending_responses()


def test_a_partial_batch_is_completed(stubbed):
    store, answers = stubbed
    for found, left in ("a", "b"), ("", "b"), ("b", ""):
        answers.add_response("batch_get_item", batch(found, left))
    assert store.read([A, B]) == {A: Item(b"a", 1), B: Item(b"b", 1)}


def test_a_batch_that_never_completes_is_not_taken_for_missing_items(stubbed):
    store, answers = stubbed
    for _ in range(6):
        answers.add_response("batch_get_item", batch("", "a"))
    with pytest.raises(UnavailableError):
        store.get(A)


def cancel(answers, reason):
    reasons = {"CancellationReasons": [{"Code": "None"}, {"Code": reason}]}
    answers.add_client_error(
        "transact_write_items", "TransactionCanceledException", modeled_fields=reasons
    )


def test_a_throttled_transaction_is_tried_again_and_a_conflicting_one_is_not(stubbed):
    store, answers = stubbed
    for reason in "ThrottlingError", "ProvisionedThroughputExceeded", "TransactionConflict":
        cancel(answers, reason)
    with pytest.raises(ConflictError):
        store.commit([Write(A, b""), Write(B, b"")])


def test_a_transaction_that_stays_throttled_fails(stubbed):
    store, answers = stubbed
    for _ in range(6):
        cancel(answers, "ThrottlingError")
    with pytest.raises(UnavailableError, match="busy"):
        store.commit([Write(A, b""), Write(B, b"")])
