"""Pearl's learners with an intake filter: they set one parameter at a time, from its unambiguous data alone."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from ..conditions import Setting
from ..protocol import Array, Batch, Evidence, Snapshot, Values
from ..sampling import Sampler
from ..space import Space
from .pearl import Pearl
from .unambiguous import Cues, Fixed, Parsing, as_bits

AMBIGUOUS = 255
_REMEMBERED = 1 << 21

Stage = tuple[Fixed, int]
"""The values set so far, and the parameter in hand."""


class Filtered(Pearl):
    """The value drawn is rewarded if the datum is unambiguous for it, and punished if it is for a rival.

    Each parameter has an equal share of the examples. If no value leads by then, it is set to its likeliest.
    """

    per_run = (*Pearl.per_run, "current", "deadline", "stages", "timed_out")

    def __init__(self, batch: Batch, *, filter: str, order: Sequence[int] | None, **options: Any) -> None:
        space, runs = batch.space, batch.keys.shape[1]
        self.order = list(dict.fromkeys([*(order or ()), *range(len(space.arities))]))
        self.share = max(batch.limit // len(self.order), 1)
        self.current, self.deadline = np.zeros(runs, dtype=np.int64), np.zeros(runs, dtype=np.int64)
        self.stages: list[int] = [0] * runs
        self.timed_out: list[list[int]] = [[] for _ in range(runs)]
        self._numbers: dict[Stage, int] = {}
        self._filter = Parsing(space) if filter == "parsing" else Cues(space, batch.cues)
        self._signals: dict[tuple[int, Hashable], int] = {}
        super().__init__(batch, **options)
        self.sampler = Sampler(Space(space.arities))  # a sub-parameter may come before its parent

    def step(self, evidence: Evidence) -> Array:
        self.examples += 1
        signals = self._read(evidence)
        drawn = self.sampler.draw(self.learning.probabilities, self.keys, self.examples)
        drawn[1] = signals != AMBIGUOUS
        self._learn(drawn, (drawn[0, self.current, np.arange(len(signals))] == signals)[None])
        for run in (self.deadline == self.examples).nonzero()[0].tolist():
            self.timed_out[run].append(parameter := self.current.item(run))
            self._set({parameter: self._likeliest_value(parameter, self.fixed[run], run)}, run)
        return self.finished

    def _read(self, evidence: Evidence) -> Array:
        if len(self._signals) > _REMEMBERED:
            self._signals.clear()
        questions = list(zip(self.stages, evidence.keys()))
        signals = np.array([self._signals.get(question, -1) for question in questions])
        if len(new := (signals < 0).nonzero()[0]):
            stages, data = list(self._numbers), self._parsed(evidence, new)
            for run, datum in zip(new.tolist(), data):
                value = self._filter.value(datum, *stages[self.stages[run]])
                signals[run] = self._signals[questions[run]] = AMBIGUOUS if value is None else value
        return signals

    def _parsed(self, evidence: Evidence, runs: Array) -> list[Any]:
        if isinstance(self._filter, Cues):
            return [evidence.datum(run) for run in runs]
        settings = np.repeat(self._filter.settings[:, :, None], len(self.current), axis=2)
        wanted = np.zeros((len(settings), len(self.current)), dtype=np.bool_)
        wanted[:, runs] = True
        return [as_bits(fitting) for fitting in evidence.fits(settings, wanted)[:, runs].T]

    def _set(self, values: Values, run: int) -> None:
        fixed = self.fixed[run]
        for parameter, value in values.items():
            fixed[parameter], self.set_at[run][parameter] = value, self.examples
            self.learning.fix(parameter, value, run)
        stage = tuple(sorted(fixed.items()))
        _, settable = self._prospects(stage)
        self.finished[run], self.deadline[run] = not settable, self.examples + self.share if settable else -1
        for parameter, choices in settable.items():
            self.current[run], self.stages[run] = (
                parameter,
                self._numbers.setdefault((stage, parameter), len(self._numbers)),
            )
            self.learning.allow(parameter, choices, run)
        if not settable:
            self.stages[run] = self._numbers.setdefault((stage, 0), len(self._numbers))

    def _what_can_be_set(self, fixed: Fixed) -> tuple[list[int], dict[int, list[int]]]:
        """Only the next parameter in the order, passing over any that the values so far suspend."""
        for parameter in self.order:
            if parameter not in dict(fixed) and (choices := self._choices(parameter, dict(fixed))):
                return [], {parameter: choices}
        return [], {}

    def _choices(self, parameter: int, fixed: Values) -> list[int]:
        values = range(self.space.arities[parameter])
        return [value for value in values if self.space.first_with({**fixed, parameter: value}) is not None]

    def _likeliest_value(self, parameter: int, fixed: Values, run: int) -> int:
        return max(
            self._choices(parameter, fixed), key=lambda value: self.learning.probabilities[value, parameter, run]
        )

    def snapshot(self, run: int) -> Snapshot:
        fixed, unset = dict(self.fixed[run]), list(self.timed_out[run])
        while remaining := self._prospects(tuple(sorted(fixed.items())))[1]:
            unset.append(parameter := next(iter(remaining)))
            fixed[parameter] = self._likeliest_value(parameter, fixed, run)
        choice: Setting | None = self.space.first_with(fixed)
        return Snapshot(choice, {"set_at": dict(self.set_at[run]), "unset": unset}, is_guess=bool(unset))
