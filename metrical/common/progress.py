"""How long jobs say how far they have got."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[float, float], None]
"""Hears how much is done, and how much there is in all."""

Item = TypeVar("Item")


def reporting(items: Sequence[Item], progress: Progress | None) -> Iterator[Item]:
    for done, item in enumerate(items):
        if progress and done % 256 == 0:
            progress(done, len(items))
        yield item
