"""The adapter for a user's own learner, written as plain Python for one run."""

import random
from collections.abc import Callable, Hashable, Sequence
from typing import Protocol

from metrical.dsl import Setting, Space, problem

from ..drivers import Interpreted, settings
from ..evidence import Evidence, fitting
from ..protocol import Batch, Beliefs, Hypothesis, Snapshot
from ..randomness import joined


class PlainLearner(Protocol):
    def observe(self, fits: Callable[[Sequence[int]], bool]) -> Sequence[int] | None:
        """Takes one datum, as a test of settings. Returns its choice to stop, or None to go on."""


Make = Callable[[Space, random.Random], PlainLearner]


class Checked:
    """The attribute `weights`, if the learner has one, goes into traces, and `figures` into results."""

    def __init__(self, space: Space, learner: PlainLearner) -> None:
        self.space, self.learner = space, learner
        self.choice: Setting | None = None

    def step(self, evidence: Evidence, datum: Callable[[int, int], Hashable]) -> bool:
        choice = self.learner.observe(lambda setting: bool(fitting(settings(self._legal(setting), 1), evidence)[0]))
        self.choice = None if choice is None else self._legal(choice)
        return choice is not None

    def _legal(self, setting: Sequence[int]) -> Setting:
        if not self.space.is_setting(setting) or not self.space.legal(setting):
            hint = "A setting is a tuple of value numbers; space.neighbours and space.nth give only legal ones."
            raise problem(f"The learner used {setting!r}, which is not a legal setting", hint=hint)
        return tuple(map(int, setting))

    def snapshot(self) -> Snapshot:
        return Snapshot(self.choice, dict(getattr(self.learner, "figures", {})))

    def beliefs(self) -> Beliefs:
        return Beliefs(tuple(Hypothesis(tuple(s), w) for s, w in getattr(self.learner, "weights", {}).items()))


class Plain(Interpreted):
    """Its options are the function that makes the learner."""

    @classmethod
    def most_runs(cls, options: Make, space: Space) -> int:
        return 1  # so that one run ends before the next begins

    def start(self, batch: Batch, options: Make, run: int) -> Checked:
        return Checked(batch.space, options(batch.space, random.Random(joined(batch.keys).item(run))))
