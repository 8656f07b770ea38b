"""Abstract syntax (Nyberg 1992, chapter 4): a datum shows some of the target's values and hides the rest."""

from collections.abc import Hashable, Sequence

import numpy as np

from ..compiled import kernel
from ..protocol import Array, Lanes
from ..randomness import below, salt
from ..space import Space
from .noise import Noise

HIDDEN = 255


class MaskedStream(Lanes):
    per_run = ("_keys", "_targets", "_shown", "noisy")

    def __init__(self, space: Space, targets: Array, keys: Array, noise: Noise, shown: range) -> None:
        """Each datum shows r parameters, with r drawn uniformly from `shown`. Noise changes one shown value."""
        self._arities, self._targets, self._keys = np.array(space.arities), targets, keys
        self._noise, self._counts = noise, shown
        self._shown = np.empty_like(targets)
        self.noisy = np.zeros(targets.shape[1], dtype=np.int64)
        self._step = 0

    def next(self) -> "MaskedStream":
        self._step += 1
        struck = self._noise.strikes(self._keys, self._step)
        _mask(
            self._targets,
            self._arities,
            self._keys,
            self._step,
            self._counts[0],
            len(self._counts),
            struck,
            self._shown,
        )
        self.noisy += struck
        return self

    def fits(self, settings: Array, wanted: Array | None = None) -> Array:
        return _fits(settings, self._shown)

    def keys(self) -> Sequence[Hashable]:
        return [column.tobytes() for column in self._shown.T]

    def datum(self, run: int) -> str:
        return "".join("-" if value == HIDDEN else str(value) for value in self._shown[:, run])

    def likelihoods(self, settings: Array, noise: float) -> Array:
        visible = self._shown != HIDDEN
        wrong = (settings[:, :, None] != self._shown) & visible
        misses = wrong.sum(axis=1)
        one_change = (wrong / (self._arities[:, None] - 1)).sum(axis=1) / visible.sum(axis=0)
        return np.where(misses == 0, 1 - noise, (misses == 1) * noise * one_change)


@kernel
def _mask(
    targets: Array, arities: Array, keys: Array, step: int, fewest: int, spread: int, struck: Array, out: Array
) -> None:
    parameters = len(arities)
    order = np.empty(parameters, np.int64)
    for run in range(out.shape[1]):
        first, second = keys[0, run], keys[1, run]
        for parameter in range(parameters):
            order[parameter], out[parameter, run] = parameter, HIDDEN
        for at in range(fewest + below(spread, first, second, salt(step, 0))):
            other = at + below(parameters - at, first, second, salt(step, 2 + at))
            order[at], order[other] = order[other], order[at]
            out[order[at], run] = targets[order[at], run]
        if struck[run]:
            arity = arities[order[0]]
            out[order[0], run] = (out[order[0], run] + 1 + below(arity - 1, first, second, salt(step, 1))) % arity


@kernel
def _fits(settings: Array, shown: Array) -> Array:
    count, parameters, runs = settings.shape
    out = np.empty((count, runs), np.bool_)
    for k in range(count):
        for run in range(runs):
            out[k, run] = True
        for parameter in range(parameters):
            for run in range(runs):
                value = shown[parameter, run]
                out[k, run] &= (value == HIDDEN) | (value == settings[k, parameter, run])
    return out
