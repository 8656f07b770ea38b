"""Dresher and Kaye's cue-based learner, as Nyberg (1992, section 1.4.1) describes it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..conditions import Setting, holds
from ..errors import CannotLearn
from ..protocol import Array, Batch, Beliefs, Cue, Evidence, Hypothesis, Lanes, Snapshot
from ..space import Space


def youpie(space: Space, cues: Sequence[Cue], sample: Sequence[Any]) -> dict[int, int]:
    """Applies the cues in order to a whole sample, with no going back. Returns the values set, in that order."""
    values: dict[int, int] = {}
    for cue in cues:
        setting = _with(space, values)
        agrees = all(values.get(parameter, value) == value for parameter, value in cue.values)
        proposed = values | dict(cue.values)
        applies = (
            agrees and proposed != values and space.legal(_with(space, proposed)) and holds(cue.condition, setting)
        )
        if applies and cue.shown(sample, setting):
            values = proposed
    return values


def _with(space: Space, values: dict[int, int]) -> Setting:
    return tuple(values.get(parameter, 0) for parameter in range(len(space.arities)))


class Youpie(Lanes):
    """Collects a sample from the stream, and hands it to `youpie`."""

    per_run = ("samples", "values")

    def __init__(self, batch: Batch, *, sample: int) -> None:
        if not batch.cues:
            raise CannotLearn("youpie learns from cues, and the grammar declares none", "Add `cue` lines to it.")
        self.batch, self.size, self.examples = batch, min(sample, batch.limit), 0
        self.cut_short = self.size < sample
        self.samples: list[dict[Any, None]] = [{} for _ in range(batch.keys.shape[1])]
        self.values: list[dict[int, int]] = [{} for _ in self.samples]

    def step(self, evidence: Evidence) -> Array:
        self.examples += 1
        for run, sample in enumerate(self.samples):
            sample[evidence.datum(run)] = None
        if self.examples == self.size:
            self.values = [youpie(self.batch.space, self.batch.cues, list(sample)) for sample in self.samples]
        return np.full(len(self.samples), self.examples >= self.size)

    def snapshot(self, run: int) -> Snapshot:
        return Snapshot(
            _with(self.batch.space, self.values[run]), {"values_set": len(self.values[run])}, self.cut_short
        )

    def beliefs(self, run: int) -> Beliefs:
        held = Hypothesis(_with(self.batch.space, self.values[run]), float(self.examples >= self.size))
        return Beliefs((held,), values_set=tuple(self.values[run].items()))
