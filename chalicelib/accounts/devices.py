"""Devices, and the tokens by which they are known."""

import hmac
import re
from typing import NamedTuple

from msgspec import Struct

from ..errors import NotSignedInError, WrongKeyError
from ..sealing.keyring import commitment
from ..sealing.keys import Key
from ..store.port import ItemKey, Store, Write
from ..store.records import pack, unpack
from .accounts import Account, account_key, find_account

# The ids in a token let one read fetch both the device and its account.
_TOKEN = re.compile(r"kidoku_([0-9a-f]{32})_([0-9a-f]{32})_([0-9a-f]{64})")


class Device(Struct):
    verifier: bytes
    signed_in_at: int


class Caller(NamedTuple):
    account: Account
    device: str

    def accept_history_key(self, key: Key) -> None:
        if not hmac.compare_digest(commitment(self.account.id, key), self.account.commitment):
            raise WrongKeyError("That history key is not this account's. Sign in again.")


def sign_in(store: Store, login: Key, device: str, now: int) -> tuple[Account, str]:
    """Trade the login secret for a token. Signing one device in again replaces its token."""
    account = find_account(store, login)
    if account is None:
        raise NotSignedInError("This server has no account for that setup code. Check the code.")
    secret = Key.random()
    record = Device(secret.verifier("token"), now)
    store.commit([Write(_device_key(account.id, device), pack(record))])
    return account, f"kidoku_{account.id}_{device}_{secret.reveal().hex()}"


def sign_out(store: Store, caller: Caller) -> None:
    store.commit([Write(_device_key(caller.account.id, caller.device), None)])


def authenticate(store: Store, token: str) -> Caller:
    if parts := _TOKEN.fullmatch(token):
        account, device, secret = parts.groups()
        keys = account_key(account), _device_key(account, device)
        items = store.read(keys)
        if len(items) == len(keys):
            verifier = unpack(items[keys[1]].value, Device).verifier
            if Key(bytes.fromhex(secret)).matches("token", verifier):
                return Caller(unpack(items[keys[0]].value, Account), device)
    raise NotSignedInError("The server does not know this device. Sign in with your setup code.")


def _device_key(account: str, device: str) -> ItemKey:
    return ItemKey(account_key(account).partition, f"device#{device}")
