"""Secret keys, and the two things done with them besides sealing: deriving and signing."""

import hmac
import secrets
from typing import NoReturn, Self

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from ..errors import InvalidInputError

KEY_BYTES = 32
ID_BYTES = 16


class Key:
    """256 secret bits that cannot be printed, logged or serialised by accident."""

    __slots__ = ("_secret",)

    def __init__(self, secret: bytes) -> None:
        if len(secret) != KEY_BYTES:
            raise InvalidInputError(f"A key has {KEY_BYTES} bytes, not {len(secret)}.")
        self._secret = secret

    @classmethod
    def random(cls) -> Self:
        return cls(secrets.token_bytes(KEY_BYTES))

    def reveal(self) -> bytes:
        return self._secret

    def expand(self, purpose: str, length: int) -> bytes:
        return HKDF(SHA256(), length, None, f"kidoku/1/{purpose}".encode()).derive(self._secret)

    def derive(self, purpose: str) -> Key:
        return Key(self.expand(purpose, KEY_BYTES))

    def sign(self, message: str) -> bytes:
        return hmac.digest(self._secret, message.encode(), "sha256")

    def verifier(self, purpose: str) -> bytes:
        """What a server stores to recognise this key without holding it."""
        return self.sign(f"kidoku/1/{purpose}")

    def matches(self, purpose: str, verifier: bytes) -> bool:
        return hmac.compare_digest(self.verifier(purpose), verifier)

    def __repr__(self) -> str:
        return "Key(…)"

    def __reduce__(self) -> NoReturn:
        raise TypeError("A key is not serialised; call reveal().")


def random_id(size: int = ID_BYTES) -> str:
    return secrets.token_hex(size)
