"""Input in stages: one source after another, with the learner's state carried over."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from metrical.dsl import Setting
from metrical.learner import Array, Data, Stream

from .source import DataSource


class Stage(NamedTuple):
    name: str
    source: DataSource
    target: Setting | None
    examples: int


class StagedStream:
    def __init__(self, streams: Sequence[Stream], ends: Sequence[int]) -> None:
        """`ends` has the last example of each. A draw never spans two."""
        self._streams, self._ends, self.runs = streams, ends, streams[0].runs

    def draw(self, first: int, count: int) -> tuple[Data, Array]:
        return self._streams[bisect_left(self._ends, first)].draw(first, count)

    def keep(self, runs: Array) -> None:
        self.runs = len(runs)
        for stream in self._streams:
            stream.keep(runs)
