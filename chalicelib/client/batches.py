"""Grouping work into requests, and preparing the next while one is under way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import add, gt


def grouped[T](
    items: Iterable[T], costs: Callable[[T], Sequence[int]], limits: Sequence[int]
) -> Iterator[list[T]]:
    """Consecutive items whose costs stay within every limit. A larger item goes alone."""
    group: list[T] = []
    totals = [0] * len(limits)
    for item in items:
        cost = costs(item)
        totals = list(map(add, totals, cost, strict=True))
        if group and any(map(gt, totals, limits, strict=True)):
            yield group
            group, totals = [], list(cost)
        group.append(item)
    if group:
        yield group


def overlapped[T, R](send: Callable[[T], R], prepared: Iterable[T]) -> Iterator[tuple[T, R]]:
    """Each item with its answer, in order. `send` runs while the next item is being made."""
    with ThreadPoolExecutor(1) as sender:
        waiting = None
        for item in prepared:
            sent = item, sender.submit(send, item)
            if waiting:
                yield waiting[0], waiting[1].result()
            waiting = sent
        if waiting:
            yield waiting[0], waiting[1].result()
