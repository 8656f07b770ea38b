"""The one learning loop."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from .evidence import Array, Data
from .protocol import Learner, Snapshot

_FEWEST_AT_ONCE, _MOST_DATA_AT_ONCE = 8, 1 << 17


class Stream(Protocol):
    runs: int

    def draw(self, first: int, count: int) -> tuple[Data, Array]:
        """So many data for each run, from that example on; and which of them are noise."""

    def keep(self, runs: Array) -> None: ...


class Watcher(Protocol):
    stride: int

    def __call__(self, learner: Learner, data: Data, example: int) -> None:
        """Called on every `stride`-th example of a lone run, and on its last."""


class Outcome(NamedTuple):
    snapshot: Snapshot
    examples: int
    noisy: int


def run(
    learner: Learner,
    stream: Stream,
    limit: int,
    watch: Watcher | None = None,
    progress: Callable[[float], None] = lambda done: None,
) -> list[Outcome]:
    """Feeds a batch until every run has finished or has seen `limit` data. `progress` hears of runs' worth done."""
    total, seen = stream.runs, 0
    numbers, noisy = np.arange(total), np.zeros(total, np.int64)
    outcomes: dict[int, Outcome] = {}
    while len(numbers):
        # What is drawn after a run finishes is wasted, so blocks grow only as the runs prove long.
        count = max(min(seen // 4, _MOST_DATA_AT_ONCE // len(numbers)), _FEWEST_AT_ONCE)
        count = min(watch.stride - seen % watch.stride if watch else count, limit - seen)
        data, noise = stream.draw(seen + 1, count)
        finished, seen = learner.learn(data), seen + count
        last = np.where(finished, finished, seen)
        if noise.any():
            noisy += (noise & (data.first + np.arange(count)[:, None] <= last)).sum(axis=0)
        if watch:
            watch(learner, data, int(last[0]))
        ended = (finished > 0) | (seen == limit)
        for lane in ended.nonzero()[0].tolist():
            outcomes[numbers.item(lane)] = Outcome(learner.snapshot(lane), last.item(lane), noisy.item(lane))
        if len(kept := (~ended).nonzero()[0]) in range(1, len(numbers)):
            learner.keep(kept)
            stream.keep(kept)
        numbers, noisy = numbers[kept], noisy[kept]
        progress(len(outcomes) + len(numbers) * seen / limit)
    return [outcomes[number] for number in range(total)]
