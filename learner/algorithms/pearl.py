"""Pearl's (2009) four learners: draw a setting, then reward or punish all of its values alike."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

import numpy as np

from ..conditions import FALSE, given
from ..errors import CannotLearn
from ..protocol import Array, Batch, Beliefs, Evidence, Lanes, Snapshot, Values
from ..sampling import Sampler, rows_of, uniform_rows
from ..space import Space
from .reinforcement import Reinforcement
from .unambiguous import Fixed


class Pearl(Lanes):
    per_run: ClassVar[tuple[str, ...]] = ("learning", "keys", "fixed", "set_at", "finished")

    def __init__(
        self,
        batch: Batch,
        *,
        bias: Values | None,
        initial: Mapping[tuple[int, int], float] | None,
        threshold: float,
        count: int = 1,
        gamma: float | None = None,
        alpha: float = 0.0,
        beta: float = 0.0,
    ) -> None:
        self.space, self.keys, self.examples = batch.space, batch.keys, 0
        runs = batch.keys.shape[1]
        self.sampler = Sampler(self.space)
        self.learning = Reinforcement(
            _first_rows(self.space, initial or {}), runs, count, threshold, gamma, alpha, beta
        )
        self.fixed: list[dict[int, int]] = [{} for _ in range(runs)]
        self.set_at: list[dict[int, int]] = [{} for _ in range(runs)]
        self.finished = np.zeros(runs, dtype=np.bool_)
        self._prospects = lru_cache(maxsize=1 << 16)(self._what_can_be_set)
        if bias and self.space.first_with(bias) is None:
            raise CannotLearn("No legal setting has all the values of the bias", "Check it against the dependencies.")
        for run in range(runs):
            self._set(bias or {}, run)

    def step(self, evidence: Evidence) -> Array:
        self.examples += 1
        drawn = self.sampler.draw(self.learning.probabilities, self.keys, self.examples)
        self._learn(drawn, evidence.fits(drawn[:1]))
        return self.finished

    def _learn(self, drawn: Array, fits: Array) -> None:
        for run in self.learning.update(drawn, fits):
            for parameter in self.space.order:
                if (value := self.learning.leader(parameter, run)) is not None:
                    self._set({parameter: value}, run)

    def _set(self, values: Values, run: int) -> None:
        """Sets values for good. What they suspend counts as set, at its default."""
        suspended, settable = self._prospects(tuple(sorted({**self.fixed[run], **values}.items())))
        for parameter, value in {**values, **dict.fromkeys(suspended, 0)}.items():
            self.fixed[run][parameter], self.set_at[run][parameter] = value, self.examples
            self.learning.fix(parameter, value, run)
        for parameter, choices in settable.items():
            self.learning.allow(parameter, choices, run)
        self.finished[run] = not settable

    def _what_can_be_set(self, fixed: Fixed) -> tuple[list[int], dict[int, list[int]]]:
        values, suspended = dict(fixed), []
        for parameter in self.space.order:
            if parameter not in values and given(self.space.requirements[parameter], values) == FALSE:
                values[parameter] = 0
                suspended.append(parameter)
        return suspended, {
            parameter: [value for value in range(arity) if self.space.count({**values, parameter: value})]
            if self.space.parents(parameter) <= values.keys()
            else []
            for parameter, arity in enumerate(self.space.arities)
            if parameter not in values
        }

    def snapshot(self, run: int) -> Snapshot:
        """A run that uses up its data still has a guess: its likeliest legal setting."""
        likeliest = self.space.likeliest(rows_of(self.learning.probabilities, self.space, run))
        unset = [parameter for parameter in range(len(self.space.arities)) if parameter not in self.set_at[run]]
        return Snapshot(likeliest, {"set_at": dict(self.set_at[run]), "unset": unset}, is_guess=bool(unset))

    def beliefs(self, run: int) -> Beliefs:
        now = tuple((at, self.fixed[run][at]) for at, when in self.set_at[run].items() if when == self.examples)
        return Beliefs(probabilities=rows_of(self.learning.probabilities, self.space, run), values_set=now)


def _first_rows(space: Space, initial: Mapping[tuple[int, int], float]) -> list[list[float]]:
    """The values that are not given share the rest equally."""
    rows = uniform_rows(space)
    for parameter, row in enumerate(rows):
        stated = {value: p for (owner, value), p in initial.items() if owner == parameter}
        rest, others = 1 - sum(stated.values()), len(row) - len(stated)
        if any(p <= 0 for p in stated.values()) or (rest <= 0 if others else abs(rest) > 1e-6):
            raise CannotLearn(
                "A parameter's first probabilities must be above 0 and add up to 1", "To fix a value, use a bias."
            )
        row[:] = [stated[value] if value in stated else rest / others for value in range(len(row))]
    return rows
