"""The bodies of requests and answers, and their limits. The Python client uses the same types.

Bytes travel as base64, ids as lower-case hex, and times as milliseconds since 1970 UTC.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ..text.verdicts import DEFAULT_THRESHOLD

HISTORY_KEY_HEADER = "Kidoku-History-Key"

# Lambda refuses an event of 6 MB, of which the gateway's own fields take a little.
MAX_BODY_BYTES = 5_000_000
# 50,000 rows and their labels fit in one DynamoDB transaction, so a request is stored whole or
# not at all.
MAX_RECORDED_ROWS = 50_000
MAX_RECORDINGS = 500
MAX_LABEL_BYTES = 10_000
MAX_LABEL_BYTES_IN_ALL = 400_000
MAX_CHECKED_ROWS = 2_000
MAX_FORGOTTEN_PAGES = 1_000
MAX_LISTED_PAGES = 2_000
MAX_RETENTION_DAYS = 36_500

type Id = Annotated[str, Meta(pattern="^[0-9a-f]{32}$", max_length=32)]
type ShortId = Annotated[str, Meta(pattern="^[0-9a-f]{16}$", max_length=16)]
type Secret = Annotated[bytes, Meta(min_length=32, max_length=32)]
type Time = Annotated[int, Meta(ge=0, lt=253_402_300_800_000)]
type SequenceNumber = Annotated[int, Meta(ge=0, lt=2**32)]
type Scheme = Literal[1]
type State = Literal["read", "changed", "new"]


class Request(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A misspelt option is refused, because ignoring it would give a wrong answer."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}(…)"


class SignUp(Request):
    invite: Secret
    account: Id
    login_secret: Secret
    keyring: Annotated[bytes, Meta(max_length=1024)]
    commitment: Secret


class SignIn(Request):
    login_secret: Secret
    device: Id


class SignedIn(Struct):
    account: Id
    token: str
    keyring: bytes


class SealedRecording(Request):
    id: ShortId
    page: Id
    site: ShortId
    read_at: Time
    seen: SequenceNumber
    scheme: Scheme
    label: Annotated[bytes, Meta(max_length=MAX_LABEL_BYTES)]
    rows: bytes
    replace: bool = False


class Record(Request):
    recordings: Annotated[list[SealedRecording], Meta(min_length=1, max_length=MAX_RECORDINGS)]


class Committed(Struct):
    sequence: SequenceNumber


class Visit(Request):
    """A page being read now. What was recorded of it after `after` is left out of the answer."""

    page: Id
    after: SequenceNumber


class Check(Request):
    scheme: Scheme
    rows: bytes
    threshold: Annotated[float, Meta(ge=0.5, le=1)] = DEFAULT_THRESHOLD
    measure: Literal["cosine", "dice", "jaccard"] = "cosine"
    since: Time | None = None
    until: Time | None = None
    visit: Visit | None = None


class SealedPage(Struct):
    page: Id
    label: bytes
    read_at: Time


class Checked(Struct):
    """The first four lists have one entry for each row that was asked about."""

    states: list[State]
    similarities: list[float]
    exact: list[bool]
    sources: list[int | None]
    pages: list[SealedPage]
    sequence: SequenceNumber
    complete: bool


class ListPages(Request):
    cursor: Annotated[str, Meta(pattern="^[0-9]{1,15}-[0-9a-f]{32}$")] | None = None
    limit: Annotated[int, Meta(ge=1, le=MAX_LISTED_PAGES)] = 500


class Listed(Struct):
    pages: list[SealedPage]
    cursor: str | None
    complete: bool


class Forget(Request):
    pages: Annotated[list[Id], Meta(min_length=1, max_length=MAX_FORGOTTEN_PAGES)]


class Forgotten(Struct):
    found: list[Id]
    sequence: SequenceNumber
    erased: bool


class Retention(Request):
    days: Annotated[int, Meta(ge=1, le=MAX_RETENTION_DAYS)] | None


class Retained(Struct):
    days: int | None
    erased: bool


class Warmed(Struct):
    sequence: SequenceNumber
    complete: bool


class Done(Struct):
    pass


class Problem(Struct):
    code: str
    message: str


class Failure(Struct):
    error: Problem
