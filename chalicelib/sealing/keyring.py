"""An account's four keys, and how the account key guards them."""

from dataclasses import dataclass
from typing import Self

from .envelopes import Place, seal, unseal
from .keys import KEY_BYTES, Key, random_id


@dataclass(frozen=True)
class Keyring:
    account: str
    vault: Key
    label: Key
    sketch: Key
    history: Key

    @classmethod
    def random(cls) -> Self:
        return cls(random_id(), Key.random(), Key.random(), Key.random(), Key.random())

    @classmethod
    def from_bytes(cls, account: str, keys: bytes) -> Self:
        starts = range(0, 4 * KEY_BYTES, KEY_BYTES)
        return cls(account, *(Key(keys[start : start + KEY_BYTES]) for start in starts))

    @classmethod
    def unwrap(cls, account: str, account_key: Key, wrapped: bytes) -> Self:
        keys = unseal(account_key.derive("keyring"), Place(account, "keyring"), wrapped)
        return cls.from_bytes(account, keys)

    def reveal(self) -> bytes:
        return b"".join(key.reveal() for key in (self.vault, self.label, self.sketch, self.history))

    def wrap(self, account_key: Key) -> bytes:
        return seal(account_key.derive("keyring"), Place(self.account, "keyring"), self.reveal())


def login_secret(account_key: Key) -> Key:
    return account_key.derive("login")


def commitment(account: str, history_key: Key) -> bytes:
    """What the server keeps in order to recognise the history key when it is lent."""
    return history_key.verifier(f"commitment/{account}")
