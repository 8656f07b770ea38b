"""The one learning loop."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .protocol import Evidence, Learner, Snapshot, Stream

Watch = Callable[[int, Learner, Evidence], None]
"""Called after each datum, with the number of examples so far."""


class Outcome(NamedTuple):
    snapshot: Snapshot
    examples: int
    noisy: int


def run(
    learner: Learner,
    stream: Stream,
    limit: int,
    watch: Watch | None = None,
    progress: Callable[[float], None] | None = None,
) -> list[Outcome]:
    """Steps a batch until every run has finished or has seen `limit` data. `progress` hears of runs' worth done."""
    total = len(stream.noisy)
    numbers = np.arange(total)
    live = np.ones(total, dtype=np.bool_)
    outcomes: dict[int, Outcome] = {}
    for examples in range(1, limit + 1):
        evidence = stream.next()
        finished = learner.step(evidence)
        if watch:
            watch(examples, learner, evidence)
        if progress and examples % 128 == 0:
            progress(len(outcomes) + (total - len(outcomes)) * examples / limit)
        ending = (live if examples == limit else finished & live).nonzero()[0]
        if not len(ending):
            continue
        for lane, number, noisy in zip(ending.tolist(), numbers[ending].tolist(), stream.noisy[ending].tolist()):
            outcomes[number] = Outcome(learner.snapshot(lane), examples, noisy)
        if len(outcomes) == total:
            break
        live[ending] = False
        # Dropping runs copies every array, so it waits until enough have finished.
        if total - len(outcomes) <= 0.85 * len(live):
            kept = live.nonzero()[0]
            learner.keep(kept)
            stream.keep(kept)
            numbers, live = numbers[kept], live[kept]
    return [outcomes[number] for number in range(total)]
