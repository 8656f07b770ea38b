"""Data for spaces too large to tabulate: each is drawn, and each fit is worked out, when it is needed."""

import random
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from ..conditions import Setting
from ..errors import CannotLearn
from ..protocol import Array, Lanes
from ..randomness import joined
from .noise import Noise

Draw = Callable[[Any, random.Random, bool], tuple[Hashable, bool]]
"""From a target, a run's random numbers and whether noise strikes, to a datum and whether it is noise."""


class OnDemandStream(Lanes):
    per_run = ("_keys", "_targets", "_randoms", "_data", "noisy")

    def __init__(
        self, draw: Draw, fits: Callable[[Setting, Any], bool], targets: Sequence[object], keys: Array, noise: Noise
    ) -> None:
        self._draw, self._fits, self._targets, self._keys, self._noise = draw, fits, list(targets), keys, noise
        self._randoms = [random.Random(key) for key in joined(keys).tolist()]
        self._data: list[Hashable] = [None] * len(targets)
        self.noisy = np.zeros(len(targets), dtype=np.int64)
        self._step = 0

    def next(self) -> "OnDemandStream":
        self._step += 1
        struck = self._noise.strikes(self._keys, self._step).tolist()
        drawn = list(map(self._draw, self._targets, self._randoms, struck))
        self._data = [datum for datum, _ in drawn]
        self.noisy += [is_noise for _, is_noise in drawn]
        return self

    def fits(self, settings: Array, wanted: Array | None = None) -> Array:
        count, _, runs = settings.shape
        out = np.zeros((count, runs), dtype=np.bool_)
        slots, lanes = (~out if wanted is None else wanted).nonzero()
        asked = zip(settings[slots, :, lanes].tolist(), lanes.tolist())
        out[slots, lanes] = [self._fits(tuple(setting), self._data[lane]) for setting, lane in asked]
        return out

    def keys(self) -> Sequence[Hashable]:
        return self._data

    def datum(self, run: int) -> Any:
        return self._data[run]

    def likelihoods(self, settings: Array, noise: float) -> Array:
        hint = "Use shorter words (--lengths), a smaller space, or a learner that searches."
        raise CannotLearn("This space and these words are too many for the table that an exact posterior needs", hint)
