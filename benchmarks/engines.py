"""Kidoku's matcher and its peers behind one interface. All are given the same folded sentences."""

import subprocess
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from benchmarks.corpus import SEGMENTS_A_PAGE, trigrams
from kidoku.reading.cache import HistoryCache
from kidoku.reading.history import History
from kidoku.reading.ledger import Ledger
from kidoku.reading.matcher import match
from kidoku.reading.readings import Recording
from kidoku.sealing.keys import Key
from kidoku.sealing.rows import Rows
from kidoku.sealing.sketches import Sketcher
from kidoku.store.sqlite import SqliteStore

LEAST_COSINE = 0.5
_LABEL_BYTES = 150

type Found = list[tuple[int, float] | None]
"""For each query, the page of its best match and the estimated cosine."""


class Engine(Protocol):
    def prepare(self, sentences: Iterable[str], scratch: Path) -> None:
        """Write what the engine keeps on disk. Runs in a process of its own."""

    def load(self, sentences: Iterable[str], scratch: Path) -> None: ...

    def sketch(self, page: list[str]) -> Any: ...

    def search(self, sketched: Any) -> Found: ...


class Kidoku:
    def __init__(self) -> None:
        self._key = Key(bytes(range(32)))
        self._sketcher = Sketcher(self._key)
        self._cache = HistoryCache()

    def prepare(self, sentences: Iterable[str], scratch: Path) -> None:
        ledger = self._ledger(scratch)
        pages = enumerate(batched(sentences, SEGMENTS_A_PAGE, strict=False))
        for batch in batched(pages, 300, strict=False):
            recordings = [
                Recording(bytes(8), n.to_bytes(16), bytes(8), n, 1, n.to_bytes(_LABEL_BYTES), rows)
                for n, rows in ((n, self.sketch(page)) for n, page in batch)
            ]
            History(ledger, self._cache, now=0).record(recordings)

    def load(self, sentences: Iterable[str], scratch: Path) -> None:
        self._opened = self._ledger(scratch)
        History(self._opened, self._cache, now=0).warm()

    def sketch(self, page: Sequence[str]) -> Rows:
        rows = self._sketcher.rows(page)
        # The peers rank by similarity alone, so figures and negations must not rank these.
        rows["facts"] = 0
        return rows

    def search(self, sketched: Rows) -> Found:
        view = History(self._opened, self._cache, now=0).view()
        verdicts, pages = match(view, sketched, "cosine", LEAST_COSINE)
        found = zip(verdicts.sources.tolist(), verdicts.similarities.tolist(), strict=True)
        return [
            (pages[source].read_at, cosine) if source >= 0 else None for source, cosine in found
        ]

    def _ledger(self, scratch: Path) -> Ledger:
        return Ledger(SqliteStore(scratch / "store"), "account", self._key)


class _MinHashPeer:
    """Verifies candidates on a numpy matrix of signatures, which is faster than its own objects."""

    def __init__(self, bands: int, rows: int) -> None:
        self._bands, self._slots = bands, bands * rows

    def prepare(self, sentences: Iterable[str], scratch: Path) -> None:
        (scratch / "count").write_text(str(sum(1 for _ in sentences)))

    def load(self, sentences: Iterable[str], scratch: Path) -> None:
        total = int((scratch / "count").read_text())
        self._signatures = np.empty((total, self._slots), np.uint32)
        self._sizes = np.empty(total)
        start = 0
        for batch in batched(sentences, 5_000, strict=False):
            hashes, signatures, sizes = self.sketch(list(batch))
            self._insert(hashes, start)
            self._signatures[start:][: len(batch)] = signatures
            self._sizes[start:][: len(batch)] = sizes
            start += len(batch)

    def sketch(self, page: list[str]) -> tuple[list[Any], NDArray[np.uint32], list[int]]:
        sets = [set(trigrams(text)) for text in page]
        hashes = self._hashes(sets)
        return hashes, np.array([h.digest() for h in hashes], np.uint32), list(map(len, sets))

    def search(self, sketched: tuple[list[Any], NDArray[np.uint32], list[int]]) -> Found:
        hashes, signatures, sizes = sketched
        found: Found = []
        for keys, signature, size in zip(self._candidates(hashes), signatures, sizes, strict=True):
            rows = np.array(keys, np.intp)
            jaccard = (self._signatures.take(rows, axis=0) == signature).sum(axis=1) / self._slots
            others = self._sizes[rows]
            cosines = jaccard / (1 + jaccard) * (size + others) / np.sqrt(size * others)
            best = cosines.max(initial=0)
            page = int(rows[cosines.argmax()]) // SEGMENTS_A_PAGE if best >= LEAST_COSINE else None
            found.append(None if page is None else (page, best))
        return found

    def _hashes(self, sets: list[set[str]]) -> list[Any]:
        raise NotImplementedError

    def _insert(self, hashes: list[Any], start: int) -> None:
        raise NotImplementedError

    def _candidates(self, hashes: list[Any]) -> Iterator[list[int]]:
        raise NotImplementedError


class Rensa(_MinHashPeer):
    def __init__(self, bands: int, rows: int) -> None:
        import rensa

        super().__init__(bands, rows)
        self._minhash = rensa.RMinHash
        self._index = rensa.RMinHashLSH(LEAST_COSINE, self._slots, bands)

    def _hashes(self, sets: list[set[str]]) -> list[Any]:
        return list(self._minhash.from_token_sets(list(map(list, sets)), self._slots, 1))

    def _insert(self, hashes: list[Any], start: int) -> None:
        self._index.insert_many(hashes, start)

    def _candidates(self, hashes: list[Any]) -> Iterator[list[int]]:
        yield from self._index.query_all(hashes)


class Datasketch(_MinHashPeer):
    def __init__(self, bands: int, rows: int) -> None:
        import datasketch

        super().__init__(bands, rows)
        self._minhash = datasketch.MinHash
        self._index = datasketch.MinHashLSH(num_perm=self._slots, params=(bands, rows))

    def _hashes(self, sets: list[set[str]]) -> list[Any]:
        # CRC-32 in place of its default SHA-1, to give it its best speed.
        encoded = [[gram.encode() for gram in grams] for grams in sets]
        return list(self._minhash.bulk(encoded, num_perm=self._slots, hashfunc=zlib.crc32))

    def _insert(self, hashes: list[Any], start: int) -> None:
        for key, minhash in enumerate(hashes, start):
            self._index.insert(key, minhash, check_duplication=False)

    def _candidates(self, hashes: list[Any]) -> Iterator[list[int]]:
        return map(self._index.query, hashes)


class SimString:
    """Exact, but it answers only whether some sentence passes a threshold, here 0.8."""

    def __init__(self, sentences: Iterable[str], scratch: Path, unicode: bool) -> None:
        self._command = ["simstring", "--database", str(scratch / "db"), "--mark", "--quiet"]
        self._command += ["--unicode"] if unicode else []
        self._run(sentences, "--build")

    def seconds_a_page(self, pages: list[list[str]]) -> float:
        """With its files in memory, and without its start-up."""
        self._run(pages[0], "--threshold=0.8")
        every = self._run([text for page in pages for text in page], "--threshold=0.8")
        return (every - self._run(pages[0], "--threshold=0.8")) / (len(pages) - 1)

    def _run(self, lines: Iterable[str], option: str) -> float:
        text, started = "".join(f"{line}\n" for line in lines).encode(), time.perf_counter()
        environment = {"LC_ALL": "C.UTF-8"}
        command = [*self._command, option]
        subprocess.run(command, input=text, env=environment, check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - started
