"""Dresher and Kaye's cue-based learner, as Nyberg (1992, section 1.4.1) describes it."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

from metrical.dsl import Setting, Space, problem

from ..cues import Cue
from ..drivers import Interpreted
from ..evidence import Evidence
from ..options import YoupieOptions
from ..protocol import Batch, Beliefs, Hypothesis, Snapshot


def youpie(space: Space, cues: Sequence[Cue], sample: Sequence[Any]) -> dict[int, int]:
    """Applies the cues in order to a whole sample, with no going back. Returns the values set, in that order."""
    values: dict[int, int] = {}
    for cue in cues:
        setting = _with(space, values)
        agrees = all(values.get(parameter, value) == value for parameter, value in cue.values)
        proposed = values | dict(cue.values)
        applies = agrees and proposed != values and space.legal(_with(space, proposed)) and cue.condition.holds(setting)
        if applies and cue.shown(sample, setting):
            values = proposed
    return values


def _with(space: Space, values: dict[int, int]) -> Setting:
    return tuple(values.get(parameter, 0) for parameter in range(len(space.arities)))


class Sample:
    """Collects data from the stream, and hands them to `youpie`."""

    def __init__(self, batch: Batch, options: YoupieOptions) -> None:
        self.batch, self.size = batch, min(options.sample, batch.limit)
        self.cut_short, self.is_whole = self.size < options.sample, False
        self.data: dict[Hashable, None] = {}
        self.values: dict[int, int] = {}

    def step(self, evidence: Evidence, datum: Callable[[int, int], Hashable]) -> bool:
        self.data[datum(evidence.item, evidence.output)] = None
        if evidence.example == self.size:
            self.values, self.is_whole = youpie(self.batch.space, self.batch.cues, list(self.data)), True
        return self.is_whole

    def snapshot(self) -> Snapshot:
        return Snapshot(_with(self.batch.space, self.values), {"values_set": len(self.values)}, self.cut_short)

    def beliefs(self) -> Beliefs:
        held = Hypothesis(_with(self.batch.space, self.values), float(self.is_whole))
        return Beliefs((held,), values_set=tuple(self.values.items()))


class Youpie(Interpreted):
    options_class = YoupieOptions

    @classmethod
    def most_runs(cls, options: YoupieOptions, space: Space) -> int:
        return 64

    def start(self, batch: Batch, options: YoupieOptions, run: int) -> Sample:
        if not batch.cues:
            raise problem("youpie learns from cues, and the grammar declares none", hint="Add `cue` lines to it.")
        return Sample(batch, options)
