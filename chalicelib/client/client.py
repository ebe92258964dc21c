"""The public client: a signed-in device that seals, asks and opens."""

import base64
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import batched
from pathlib import Path
from typing import Literal, Self

from ..api import models
from ..errors import InvalidInputError, NotSignedInError, TooLargeError, UnavailableError
from ..sealing.rows import ROW, Rows
from ..text import scheme
from ..text.verdicts import DEFAULT_THRESHOLD
from .batches import grouped, overlapped
from .device import Device, load_device, remove_device
from .enrolment import enrol
from .home import default_home
from .pages import Page
from .reports import Report, Source, Verdict, report_on
from .sealer import Sealer, in_groups, milliseconds
from .transport import Transport

# Enough to make a request's own cost small, and few enough that both ends stay busy.
_SEGMENTS_A_CHECK = 1_000
# Three blocks. A larger transaction is more likely to be throttled.
_RECORD_LIMITS = models.MAX_RECORDINGS, 18_000 * ROW.itemsize, models.MAX_LABEL_BYTES_IN_ALL
# Each request erases for up to 20 seconds.
_ERASING_REQUESTS = 10

type Measure = Literal["cosine", "dice", "jaccard"]


class Client:
    """One device of one account. Give each thread its own."""

    def __init__(self, home: str | Path | None = None) -> None:
        """Open the device that is signed in at `home`: KIDOKU_HOME or the per-user folder."""
        self._home = Path(home or default_home())
        device = load_device(self._home)
        if device is None:
            raise NotSignedInError(
                "This device is not signed in. Run `kidoku signup` or `kidoku login`."
            )
        self._sealer = Sealer(device.keyring)
        self._transport = Transport(device.server, _credentials(device))

    @classmethod
    def sign_in(cls, setup_code: str, home: str | Path | None = None) -> Self:
        enrol(setup_code, Path(home or default_home()))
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
        on_stored: Callable[[list[str]], None] = lambda urls: None,
    ) -> None:
        """Add pages to the history, calling `on_stored` with each batch of addresses that is in.

        Every page is read and sealed before the first is sent, so a bad one stores nothing.
        """
        seen = self._transport.ask("GET", "/v1/reading/sequence", models.Committed).sequence
        pages = [pages] if isinstance(pages, Page) else pages
        sealed = list(self._sealer.recordings(map(_with_text, pages) if replace else pages))
        for batch in grouped(
            sealed, lambda s: (1, len(s[1].rows), len(s[1].label)), _RECORD_LIMITS
        ):
            for _, recording in batch:
                recording.seen, recording.replace = seen, replace
            request = models.Record([recording for _, recording in batch])
            seen = self._post("record", models.Committed, request).sequence
            on_stored([url for url, _ in batch])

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
        start, end = (milliseconds(moment) if moment else None for moment in (since, until))
        if start is not None and end is not None and start >= end:
            raise InvalidInputError("No time is both after `since` and before `until`. Swap them.")
        if not 0.5 <= threshold <= 1:
            raise InvalidInputError(f"The threshold is {threshold}. Give one from 0.5 to 1.")

        def ask(rows: Rows) -> list[models.Checked]:
            if len(rows) <= models.MAX_CHECKED_ROWS:
                query = self._sealer.query(rows)
                request = models.Check(scheme.VERSION, query, threshold, measure, start, end)
                try:
                    return [self._post("check", models.Checked, request)]
                except TooLargeError:
                    # The answer would name more sources than it can carry.
                    if len(rows) < 2:
                        raise
            return ask(rows[: len(rows) // 2]) + ask(rows[len(rows) // 2 :])

        sketched = ((g, self._sealer.rows(g)) for g in in_groups(pages, _SEGMENTS_A_CHECK))
        for (group, _), answers in overlapped(lambda prepared: ask(prepared[1]), sketched):
            verdicts = (verdict for answer in answers for verdict in self._verdicts(answer))
            complete = all(answer.complete for answer in answers)
            for page in group:
                yield report_on(page, verdicts, complete)

    def history(self) -> Iterator[Source]:
        """Every recorded page with the time it was last read, newest first."""
        request, complete = models.ListPages(limit=models.MAX_LISTED_PAGES), True
        while True:
            answer = self._post("pages", models.Listed, request)
            yield from map(self._sealer.source, answer.pages)
            request.cursor, complete = answer.cursor, complete and answer.complete
            if answer.cursor is None:
                break
        if not complete:
            raise UnavailableError(
                "This list is only the newest part of the history. Trying again gives more, up to "
                "six million sentences' worth."
            )

    def forget(self, *urls: str) -> list[bool]:
        """Erase pages from the store. Returns, for each, whether it was in the history."""
        ids = [self._sealer.page_id(url) for url in urls]
        found: set[str] = set()
        for some in batched(dict.fromkeys(ids), models.MAX_FORGOTTEN_IDS, strict=False):
            for _ in _until_erased():
                answer = self._post("forget", models.Forgotten, models.Forget(list(some)))
                found.update(answer.found)
                if answer.erased:
                    break
        return [page in found for page in ids]

    def retention(self) -> int | None:
        """For how many days reading is kept, or None if for ever."""
        return self._transport.ask("GET", "/v1/reading/retention", models.Retained).days

    def set_retention(self, days: int | None) -> None:
        """Erase what was read longer ago than this, now and from now on."""
        if days is not None and not 1 <= days <= models.MAX_RETENTION_DAYS:
            raise InvalidInputError("A retention period is from one day to a hundred years.")
        request = models.Retention(days)
        for _ in _until_erased():
            if self._transport.ask("PUT", "/v1/reading/retention", models.Retained, request).erased:
                break

    def warm(self) -> None:
        """Have the server load and index the history now, so that the next check is quick."""
        self._post("warm", models.Warmed)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _post[T](self, route: str, answer: type[T], body: models.Request | None = None) -> T:
        return self._transport.ask("POST", f"/v1/reading/{route}", answer, body)

    def _verdicts(self, answer: models.Checked) -> Iterator[Verdict]:
        pages = list(map(self._sealer.source, answer.pages))
        sources = [None if source is None else pages[source] for source in answer.sources]
        return zip(answer.states, answer.similarities, answer.exact, sources, strict=True)


def _credentials(device: Device) -> dict[str, str]:
    lent = base64.b64encode(device.keyring.history.reveal()).decode()
    return {"Authorization": f"Bearer {device.token}", models.HISTORY_KEY_HEADER: lent}


def _with_text(page: Page) -> Page:
    if not page.segments:
        raise InvalidInputError(f"{page.url} has no text to replace the old. Forget it instead.")
    return page


def _until_erased() -> Iterator[int]:
    yield from range(_ERASING_REQUESTS)
    raise UnavailableError(
        "That is hidden, but not yet erased from the store. Repeat it to finish."
    )
