"""The summary, against one that is computed with loops and sets."""

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from kidoku.reading.manifest import DAY_MS
from kidoku.reading.summary import summarise
from tests.prose import sentences
from tests.reading.histories import MemoryStore, Process, recording

TEXTS = sentences(8, words=4)
BOUNDARIES = [day * DAY_MS for day in (1, 3, 4, 8)]


def summary_of(server):
    fresh, repeated, mirrors = summarise(server.history().view(), BOUNDARIES)
    return fresh, repeated, [(m.latest_copy.label.decode(), m.pages, m.copied) for m in mirrors]


def naive_summary(readings):
    """A page's name begins with its site's."""
    first_site, rows, latest, counts = {}, {}, {}, []
    for order, (page, texts, day) in enumerate(sorted(readings, key=lambda reading: reading[2])):
        counts.append(
            (day * DAY_MS, len(texts - first_site.keys()), len(texts & first_site.keys()))
        )
        first_site = dict.fromkeys(texts, page[0]) | first_site
        rows[page], latest[page] = rows.get(page, set()) | texts, order

    def is_copied(page):
        borrowed = [text for text in rows[page] if first_site[text] != page[0]]
        return len(rows[page]) >= 3 and 2 * len(borrowed) >= len(rows[page])

    mirrors = []
    for site in {page[0] for page in rows}:
        pages = [page for page in rows if page[0] == site]
        copies = list(filter(is_copied, pages))
        if len(copies) >= 2 and 2 * len(copies) >= len(pages):
            mirrors.append((max(copies, key=latest.get), len(pages), len(copies)))
    fresh, repeated = (
        [sum(c[kind] for c in counts if start <= c[0] < end) for start, end in pairwise(BOUNDARIES)]
        for kind in (1, 2)
    )
    return fresh, repeated, sorted(mirrors, key=lambda m: (-m[2], -latest[m[0]]))


pages = st.sampled_from([site + number for site in "abc" for number in "12345"])
readings = st.tuples(pages, st.sets(st.sampled_from(TEXTS), min_size=2), st.integers(0, 9))


@given(st.lists(st.tuples(readings, st.booleans()), min_size=8, max_size=16), pages)
def test_the_summary_equals_a_naive_one_through_retries_and_forgetting(steps, forgotten):
    server = Process(MemoryStore())
    for (page, texts, day), retried in steps:
        upload = recording(page, sorted(texts), day, site=page[0])
        for _ in range(1 + retried):
            server.history().record([upload])
    done = [reading for reading, _ in steps]
    assert summary_of(server) == naive_summary(done)
    server.forget(forgotten)
    assert summary_of(server) == naive_summary([r for r in done if r[0] != forgotten])


def test_an_empty_history_has_nothing_to_count():
    assert summary_of(Process(MemoryStore())) == ([0, 0, 0], [0, 0, 0], [])


def test_a_long_page_counts_whole_and_its_copy_is_found_in_another_shard():
    server, novel = Process(MemoryStore()), sentences(9_000, words=3)
    server.record("a1", novel, day=1, site="a")
    server.history().warm()
    server.record("b1", novel[:3], day=3, site="b")
    server.record("b2", novel[-3:], day=4, site="b")
    assert len(server.history().view().parts) == 2
    assert summary_of(server) == ([9_000, 0, 0], [0, 3, 3], [("b2", 2, 2)])
