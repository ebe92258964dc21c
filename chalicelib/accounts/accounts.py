"""Creating accounts, and finding one by its login secret."""

from collections.abc import Iterator

from msgspec import Struct

from ..errors import NotSignedInError
from ..sealing.keys import Key
from ..store.port import ABSENT, ConflictError, ItemKey, Store, Write
from ..store.records import pack, unpack
from .invites import spend_invite

_DIRECTORY = "accounts"


class Account(Struct):
    id: str
    keyring: bytes
    """Sealed under a key that only the setup code gives."""
    commitment: bytes


class Login(Struct):
    account: str


def account_key(account: str) -> ItemKey:
    return ItemKey(f"account#{account}", "account")


def create_account(store: Store, invite: Key, account: Account, login: Key, now: int) -> None:
    try:
        store.commit(
            [
                spend_invite(store, invite, now),
                Write(account_key(account.id), pack(account), ABSENT),
                Write(_login_key(login), pack(Login(account.id)), ABSENT),
                Write(ItemKey(_DIRECTORY, account.id), b"", ABSENT),
            ]
        )
    except (NotSignedInError, ConflictError) as error:
        # A device that never got its answer asks again, with the invite already spent.
        found = find_account(store, login)
        if found and (found.id, found.commitment) == (account.id, account.commitment):
            return
        if isinstance(error, NotSignedInError):
            raise
        raise NotSignedInError("That invite or account id has just been taken.") from None


def find_account(store: Store, login: Key) -> Account | None:
    found = store.get(_login_key(login))
    item = found and store.get(account_key(unpack(found.value, Login).account))
    return unpack(item.value, Account) if item else None


def account_ids(store: Store) -> Iterator[str]:
    return (key.sort for key, _ in store.scan(_DIRECTORY))


def _login_key(login: Key) -> ItemKey:
    return ItemKey(f"login#{login.verifier('login').hex()}", "login")
