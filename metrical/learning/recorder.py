"""Watching one run, for traces and plots."""

from metrical.dsl import digits
from metrical.grammar import Grammar
from metrical.learner import Evidence, Learner

from .results import Frame

MOST_FRAMES = 4_000


class Recorder:
    """Keeps every example of a short run. In a long one it keeps evenly spaced ones, and the last."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._stride = grammar, 1
        self._frames: list[Frame] = []
        self._last: tuple[int, Learner, Evidence] | None = None

    def __call__(self, example: int, learner: Learner, evidence: Evidence) -> None:
        self._last = (example, learner, evidence)
        if example % self._stride == 0:
            self._frames.append(self._frame(*self._last))
        if len(self._frames) > MOST_FRAMES:
            self._stride *= 2
            self._frames = [frame for frame in self._frames if frame.example % self._stride == 0]

    @property
    def frames(self) -> tuple[Frame, ...]:
        ending = [self._frame(*self._last)] if self._last and self._last[0] % self._stride else []
        return (*self._frames, *ending)

    def _frame(self, example: int, learner: Learner, evidence: Evidence) -> Frame:
        beliefs, datum = learner.beliefs(0), evidence.datum(0)
        events = [f"{what} {' '.join(map(digits, settings))}" for what, settings in beliefs.events]
        events += [f"Setting {self._grammar.parameters.describe(*value)}" for value in beliefs.values_set]
        hypotheses = tuple((digits(one.setting), *one[1:]) for one in beliefs.hypotheses)
        return Frame(
            example,
            datum if isinstance(datum, str) else datum.notation,
            hypotheses,
            beliefs.probabilities,
            tuple(events),
        )
