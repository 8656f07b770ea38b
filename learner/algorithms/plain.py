"""The adapter for a user's own learner, written as plain Python for one run."""

import random
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from ..conditions import Setting
from ..errors import CannotLearn
from ..protocol import Array, Batch, Beliefs, Evidence, Hypothesis, Lanes, Snapshot, tiled
from ..randomness import joined
from ..space import Space


class PlainLearner(Protocol):
    def observe(self, fits: Callable[[Sequence[int]], bool]) -> Sequence[int] | None:
        """Takes one datum, as a test of settings. Returns its choice to stop, or None to go on."""


class Plain(Lanes):
    """Runs one at a time. The attribute `weights`, if any, goes into traces, and `figures` into results."""

    def __init__(self, batch: Batch, make: Callable[[Space, random.Random], PlainLearner]) -> None:
        self.space = batch.space
        self.learner = make(batch.space, random.Random(joined(batch.keys).item()))
        self.choice: Setting | None = None

    def step(self, evidence: Evidence) -> Array:
        choice = self.learner.observe(
            lambda setting: bool(evidence.fits(tiled(self._checked(setting), 1)[None]).item())
        )
        self.choice = None if choice is None else self._checked(choice)
        return np.array([choice is not None])

    def _checked(self, setting: Sequence[int]) -> Setting:
        arities = self.space.arities
        in_range = len(setting) == len(arities) and all(value in range(arity) for value, arity in zip(setting, arities))
        if not in_range or not self.space.legal(setting):
            hint = "A setting is a tuple of value numbers; space.neighbours and space.nth give only legal ones."
            raise CannotLearn(f"The learner used {setting!r}, which is not a legal setting", hint)
        return tuple(map(int, setting))

    def snapshot(self, run: int) -> Snapshot:
        return Snapshot(self.choice, dict(getattr(self.learner, "figures", {})))

    def beliefs(self, run: int) -> Beliefs:
        return Beliefs(tuple(Hypothesis(tuple(s), w) for s, w in getattr(self.learner, "weights", {}).items()))
