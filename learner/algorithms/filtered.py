"""Pearl's learners with an intake filter: they set one parameter at a time, from its unambiguous data alone."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

import numpy as np

from metrical.dsl import Space, Values, as_bits

from ..evidence import Array, Data, fitting
from ..options import Options, PearlOptions
from ..protocol import Batch, Snapshot
from ..sampling import ATTEMPTS, Sampler, draw_now, sampler
from .pearl import Pearl
from .reinforcement import update_now
from .unambiguous import Cues, Fixed, Parsing

AMBIGUOUS, _UNKNOWN = -1, -2
_REMEMBERED = 1 << 21

Stage = tuple[Fixed, int]
"""The values set so far, and the parameter in hand."""


class Filtered(Pearl):
    """The value drawn is rewarded if the datum is unambiguous for it, and punished if it is for a rival.

    Each parameter has an equal share of the examples. If no value leads by then, it is set to its likeliest.
    """

    def __init__(self, batch: Batch, options: PearlOptions) -> None:
        self.order = list(dict.fromkeys([*(options.order or ()), *range(len(batch.names))]))
        self.share = max(batch.limit // len(self.order), 1)
        self.current, self.deadline, self.stages = np.zeros((3, batch.runs), np.int64)
        self.timed_out: list[list[int]] = [[] for _ in range(batch.runs)]
        self._numbers: dict[Stage, int] = {}
        self._filter = Parsing(batch.space) if options.filter == "parsing" else Cues(batch.space, batch.cues)
        self._parse = lru_cache(maxsize=1 << 14)(batch.parse)
        self._signals: dict[tuple[int, int], int] = {}
        self._data: dict[Hashable, int] = {}
        super().__init__(batch, options)

    @classmethod
    def takes(cls, options: Options) -> bool:
        return isinstance(options, PearlOptions) and options.filter is not None

    def _sampler(self, runs: int) -> Sampler:
        return sampler(Space(self.space.arities), runs)  # a sub-parameter may come before its parent

    def learn(self, data: Data) -> Array:
        drawn, runs = self.sampler.drawn, np.arange(len(self.finished))
        for at, numbers in enumerate(self._numbered(data)):
            self.examples = data.first + at
            signals = self._read(data, at, numbers)
            draw_now(self.sampler, self.learning.probabilities, self.keys, self.examples, ATTEMPTS)
            drawn[1] = signals != AMBIGUOUS
            if update_now(self.learning, self.rule, drawn, drawn[0, self.current, runs] == signals):
                self._set_leaders()
            for run in (self.deadline == self.examples).nonzero()[0].tolist():
                self.timed_out[run].append(parameter := self.current.item(run))
                self._set({parameter: self._likeliest_value(parameter, self.fixed[run], run)}, run)
        return self.finished

    def keep(self, runs: Array) -> None:
        super().keep(runs)
        self.current, self.deadline, self.stages = self.current[runs], self.deadline[runs], self.stages[runs]
        self.timed_out = [self.timed_out[run] for run in runs]

    def _numbered(self, data: Data) -> list[list[int]]:
        """[example, run]: equal for equal data, so that each is analysed once."""
        if len(self._signals) + len(self._data) > _REMEMBERED:
            self._signals, self._data = {}, {}
        pairs, places = np.unique(data.items.astype(np.int64) << 32 | data.outputs, return_inverse=True)
        numbers = [
            self._data.setdefault(data.datum(*divmod(pair, 1 << 32)), len(self._data)) for pair in pairs.tolist()
        ]
        return list(np.array(numbers)[places].reshape(data.items.shape).tolist())

    def _read(self, data: Data, at: int, numbers: list[int]) -> Array:
        """For each run, the value that its datum is unambiguous for."""
        questions = list(zip(self.stages.tolist(), numbers))
        signals = np.array([self._signals.get(question, _UNKNOWN) for question in questions])
        if len(new := (signals == _UNKNOWN).nonzero()[0]):
            stages = list(self._numbers)
            for run in new.tolist():
                value = self._filter.value(self._analysed(data, at, run), *stages[self.stages[run]])
                signals[run] = self._signals[questions[run]] = AMBIGUOUS if value is None else value
        return signals

    def _analysed(self, data: Data, at: int, run: int) -> Any:
        evidence = data.evidence(at, run)
        if isinstance(self._filter, Cues):
            return data.datum(evidence.item, evidence.output)
        if self._filter.settings is None:
            return self._parse(data.datum(evidence.item, evidence.output))
        return as_bits(fitting(self._filter.settings, evidence))

    def _set(self, values: Values, run: int) -> None:
        fixed = self.fixed[run]
        for parameter, value in values.items():
            fixed[parameter], self.set_at[run][parameter] = value, self.examples
            self.learning.fix(parameter, value, run)
        stage = tuple(sorted(fixed.items()))
        _, settable = self._prospects(stage)
        self.finished[run] = 0 if settable else max(self.examples, 1)
        self.deadline[run] = self.examples + self.share if settable else -1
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
        return self._snapshot(self.space.first_with(fixed), unset, run)
