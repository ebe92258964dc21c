"""The public client: a signed-in device that seals, asks and opens."""

import base64
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import batched
from pathlib import Path
from typing import Literal, NamedTuple, Self

from ..api import models
from ..errors import NotSignedInError, UnavailableError
from ..sealing.envelopes import Place, seal
from ..sealing.keys import random_id
from ..sealing.labels import Labeller
from ..sealing.rows import ROW, Rows
from ..sealing.sketches import Sketcher
from ..text import scheme
from ..text.addresses import parse_address
from ..text.verdicts import DEFAULT_THRESHOLD
from .batches import grouped, overlapped
from .device import Device, load_device, remove_device
from .enrolment import enrol
from .home import default_home
from .pages import EPOCH, Page
from .reports import Report, Source, Verdict, report_on
from .transport import Transport

# Enough to make a request's own cost small, and few enough that both ends stay busy.
_SEGMENTS_A_CHECK = 1_000
_SEGMENTS_A_SKETCHING = 2_000
# About 1 MB, which is one second of a DynamoDB partition's writes.
_ROWS_A_RECORD = 18_000
_REMEMBERED_LABELS = 4_096
_MILLISECOND = timedelta(milliseconds=1)

type Measure = Literal["cosine", "dice", "jaccard"]


class _Question(NamedTuple):
    pages: list[Page]
    requests: list[models.Check]


class Client:
    """One device of one account. Give each thread its own."""

    def __init__(self, home: Path | None = None) -> None:
        """Open the device that is signed in at `home`: KIDOKU_HOME or the per-user folder."""
        self._home = home or default_home()
        device = load_device(self._home)
        if device is None:
            raise NotSignedInError(
                "This device is not signed in. Run `kidoku signup` or `kidoku login`."
            )
        self._keyring = device.keyring
        self._sketcher = Sketcher(device.keyring.sketch)
        self._labeller = Labeller(device.keyring)
        self._open_label = lru_cache(_REMEMBERED_LABELS)(self._labeller.open)
        self._transport = Transport(device.server, _credentials(device))

    @classmethod
    def sign_in(cls, setup_code: str, home: Path | None = None) -> Self:
        enrol(setup_code, home or default_home())
        return cls(home)

    @property
    def server(self) -> str:
        return self._transport.server

    def sign_out(self) -> bool:
        """Remove this device's keys. Returns whether the server could end its token too."""
        try:
            with suppress(NotSignedInError):
                self._transport.ask("DELETE", "/v1/devices/current", models.Done)
        except UnavailableError:
            return False
        finally:
            remove_device(self._home)
        return True

    def record(
        self,
        pages: Page | Iterable[Page],
        *,
        replace: bool = False,
        on_stored: Callable[[str], None] = lambda url: None,
    ) -> None:
        """Add pages to the history, calling `on_stored` with each address once it is stored.

        Every page is read and sealed before the first is sent, so a bad one stores nothing.
        """
        seen = self._transport.ask("GET", "/v1/reading/sequence", models.Committed).sequence
        sealed = list(self._recordings([pages] if isinstance(pages, Page) else pages, replace))
        limits = models.MAX_RECORDINGS, _ROWS_A_RECORD * ROW.itemsize, models.MAX_LABEL_BYTES_IN_ALL
        for batch in grouped(sealed, lambda s: (1, len(s[1].rows), len(s[1].label)), limits):
            for _, recording in batch:
                recording.seen = seen
            request = models.Record([recording for _, recording in batch])
            seen = self._transport.ask(
                "POST", "/v1/reading/record", models.Committed, request
            ).sequence
            for url, _ in batch:
                on_stored(url)

    def check(
        self,
        page: Page,
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        measure: Measure = "cosine",
        threshold: float = DEFAULT_THRESHOLD,
    ) -> Report:
        (report,) = self.check_all(
            [page], since=since, until=until, measure=measure, threshold=threshold
        )
        return report

    def check_all(
        self,
        pages: Iterable[Page],
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        measure: Measure = "cosine",
        threshold: float = DEFAULT_THRESHOLD,
    ) -> Iterator[Report]:
        """A report for each page, in order. Small pages share a request."""
        start, end = (
            max(0, _milliseconds(moment)) if moment else None for moment in (since, until)
        )

        def question(group: list[Page]) -> _Question:
            rows = self._sketcher.rows([text for page in group for text in page.judged])
            starts = range(0, max(len(rows), 1), models.MAX_CHECKED_ROWS)
            parts = (self._seal(rows[at : at + models.MAX_CHECKED_ROWS], "query") for at in starts)
            options = threshold, measure, start, end
            return _Question(
                group, [models.Check(scheme.VERSION, part, *options) for part in parts]
            )

        def ask(asked: _Question) -> list[models.Checked]:
            path = "/v1/reading/check"
            return [self._transport.ask("POST", path, models.Checked, r) for r in asked.requests]

        groups = grouped(pages, _segment_count, [_SEGMENTS_A_CHECK])
        for asked, answers in overlapped(ask, map(question, groups)):
            verdicts = (verdict for answer in answers for verdict in self._verdicts(answer))
            complete = all(answer.complete for answer in answers)
            for page in asked.pages:
                yield report_on(page, verdicts, complete)

    def history(self) -> Iterator[Source]:
        """Every recorded page with the time it was last read, newest first."""
        request = models.ListPages(limit=models.MAX_LISTED_PAGES)
        while True:
            answer = self._transport.ask("POST", "/v1/reading/pages", models.Listed, request)
            yield from map(self._source, answer.pages)
            if not answer.complete:
                raise UnavailableError(
                    "The server loaded only the newest part of the history, so this list is not "
                    "whole. Try again."
                )
            if answer.cursor is None:
                return
            request.cursor = answer.cursor

    def forget(self, *urls: str) -> list[bool]:
        """Erase pages from the store. Returns, for each, whether it was in the history."""
        ids = [self._labeller.page_id(parse_address(url)) for url in urls]
        found: set[str] = set()
        for some in batched(dict.fromkeys(ids), models.MAX_FORGOTTEN_PAGES, strict=False):
            request = models.Forget(list(some))
            answer = self._transport.ask("POST", "/v1/reading/forget", models.Forgotten, request)
            if not answer.erased:
                raise UnavailableError(
                    "The pages are hidden, but the store is still erasing them. Forget them again "
                    "to finish."
                )
            found.update(answer.found)
        return [page in found for page in ids]

    def retention(self) -> int | None:
        """For how many days reading is kept, or None if for ever."""
        return self._transport.ask("GET", "/v1/reading/retention", models.Retention).days

    def set_retention(self, days: int | None) -> None:
        """Erase what was read longer ago than this, now and from now on."""
        self._transport.ask(
            "PUT", "/v1/reading/retention", models.Retention, models.Retention(days)
        )

    def warm(self) -> None:
        """Have the server load and index the history now, so that the next check is quick."""
        self._transport.ask("POST", "/v1/reading/warm", models.Warmed)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _recordings(
        self, pages: Iterable[Page], replace: bool
    ) -> Iterator[tuple[str, models.SealedRecording]]:
        for group in grouped(pages, _segment_count, [_SEGMENTS_A_SKETCHING]):
            texts = [list(dict.fromkeys(page.judged)) for page in group]
            rows = self._sketcher.rows([text for judged in texts for text in judged])
            for page, judged in zip(group, texts, strict=True):
                name = random_id(8)
                recording = models.SealedRecording(
                    id=name,
                    page=self._labeller.page_id(page.address),
                    site=self._labeller.site_id(page.address),
                    read_at=_milliseconds(page.read_at or datetime.now(UTC)),
                    seen=0,
                    scheme=scheme.VERSION,
                    label=self._labeller.seal(page.address, page.title),
                    rows=self._seal(rows[: len(judged)], "rows", name),
                    replace=replace,
                )
                rows = rows[len(judged) :]
                yield page.url, recording

    def _seal(self, rows: Rows, kind: str, name: str = "") -> bytes:
        return seal(self._keyring.history, Place(self._keyring.account, kind, name), rows.tobytes())

    def _verdicts(self, answer: models.Checked) -> Iterator[Verdict]:
        pages = list(map(self._source, answer.pages))
        sources = [None if source is None else pages[source] for source in answer.sources]
        return zip(answer.states, answer.similarities, answer.exact, sources, strict=True)

    def _source(self, sealed: models.SealedPage) -> Source:
        label = self._open_label(sealed.page, sealed.label)
        return Source(label.url, label.title, EPOCH + sealed.read_at * _MILLISECOND)


def _credentials(device: Device) -> dict[str, str]:
    lent = base64.b64encode(device.keyring.history.reveal()).decode()
    return {"Authorization": f"Bearer {device.token}", models.HISTORY_KEY_HEADER: lent}


def _segment_count(page: Page) -> tuple[int]:
    # An empty page counts as one, so that a group of them ends too.
    return (max(len(page.segments), 1),)


def _milliseconds(moment: datetime) -> int:
    return (moment.astimezone(UTC) - EPOCH) // _MILLISECOND
