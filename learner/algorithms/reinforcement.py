"""A probability for each value, and Pearl's (2009) ways of rewarding and punishing the values drawn."""

from collections.abc import Sequence

import numpy as np

from ..compiled import helper, kernel
from ..protocol import Array, Lanes
from ..sampling import probability_array

f32 = np.float32
_FLOOR = f32(1e-20)  # keeps the rivals' share from vanishing in 32 bits
_LEARNING = 1 << 14


class Reinforcement(Lanes):
    """With `gamma`, linear reward and penalty; without, the Bayesian rule. A `count` of 1 is no counter at all."""

    per_run = ("probabilities", "counters", "open")

    def __init__(
        self, rows: Sequence[Sequence[float]], runs: int, count: int, threshold: float, gamma: float | None,
        alpha: float = 0.0, beta: float = 0.0,
    ) -> None:  # fmt: skip
        self.probabilities = probability_array(rows, runs)
        parameters, values, _ = self.probabilities.shape
        self.counters = np.zeros((3, parameters, values, runs), dtype=np.int32)  # net count, successes, trials
        # Bit v says that value v may now be set. Bit 14 says that the parameter is still being learned.
        self.open = np.zeros((parameters, runs), dtype=np.int16)
        self._prior = probability_array([[p * len(row) for p in row] for row in rows], 1)[:, :, 0].copy()
        self._constants = np.array([gamma or 0, alpha + 1, alpha + beta + 2, threshold / (1 - threshold)], dtype=f32)
        self._count, self._values = count, (0,) * values

    def update(self, drawn: Array, fits: Array) -> Array:
        """Rewards or punishes each drawn value. Returns the runs in which an open value now leads by enough."""
        return _update(drawn, fits, self.probabilities, self.counters, self.open, self._prior, self._constants, self._count, self._values)

    def leader(self, parameter: int, run: int) -> int | None:
        *_, second, first = sorted(row := self.probabilities[parameter, :, run].tolist())
        return row.index(first) if f32(first) > self._constants[3] * f32(second) else None

    def fix(self, parameter: int, value: int, run: int) -> None:
        self.probabilities[parameter, :, run] = 0
        self.probabilities[parameter, value, run] = 1
        self.open[parameter, run] = 0

    def allow(self, parameter: int, values: Sequence[int], run: int) -> None:
        self.open[parameter, run] = _LEARNING | sum(1 << value for value in values)




@kernel
def _update(
    drawn: Array, fits: Array, probabilities: Array, counters: Array, open_: Array, prior: Array, constants: Array,
    count: int, values: tuple[int, ...],
) -> Array:  # fmt: skip
    runs = probabilities.shape[2]
    verdicts, leading = np.empty(runs, np.int8), np.zeros(runs, np.bool_)
    for at in range(len(probabilities)):
        chosen, shares, open_values = drawn[0, at], probabilities[at], open_[at]
        for run in range(runs):
            counts = (drawn[1, at, run] != 0) & (open_values[run] != 0)
            verdicts[run] = (1 if fits[0, run] else -1) if counts else 0
        if count > 1:
            _tally(verdicts, chosen, counters[0, at], np.int32(count), values)
        if constants[0]:
            _reward_or_punish(verdicts, chosen, shares, constants[0], values)
        else:
            _count_successes(verdicts, chosen, shares, counters[1, at], counters[2, at], prior[at], constants, values)
        _note_leaders(shares, open_values, constants[3], leading, values)
    return leading


@helper
def _tally(verdicts: Array, chosen: Array, net: Array, count: int, values: tuple[int, ...]) -> None:
    """A verdict goes through only when the value's net count reaches ±count, and the count then returns to 0."""
    for run in range(len(verdicts)):
        verdict, full = verdicts[run], False
        for value in range(len(values)):
            total = np.int32(net[value, run] + (verdict if chosen[run] == value else 0))
            reached = (total >= count) | (total <= -count)
            net[value, run] = 0 if reached else total
            full |= reached
        verdicts[run] = verdict if full else 0


@helper
def _reward_or_punish(verdicts: Array, chosen: Array, shares: Array, gamma: f32, values: tuple[int, ...]) -> None:
    """Reward: p ← p + γ(1 − p). Punish: p ← (1 − γ)p. The other values share the rest in proportion."""
    for run in range(len(verdicts)):
        verdict, drawn, rest = verdicts[run], chosen[run], f32(0)
        for value in range(len(values)):
            share = shares[value, run]
            rest += f32(0) if drawn == value else share
        rest = max(rest, _FLOOR)
        moved = gamma * (f32(1) - rest) if verdict < 0 else -gamma * rest
        new_rest = max(rest + moved, _FLOOR)
        scale = new_rest / rest
        for value in range(len(values)):
            share = shares[value, run]
            updated = max(f32(1) - new_rest, _FLOOR) if drawn == value else share * scale
            shares[value, run] = updated if verdict else share


@helper
def _count_successes(
    verdicts: Array, chosen: Array, shares: Array, successes: Array, trials: Array, prior: Array, constants: Array,
    values: tuple[int, ...],
) -> None:  # fmt: skip
    """A value scores (α + 1 + successes) / (α + β + 2 + trials), and the scores are normalised."""
    above, below = constants[1], constants[2]
    totals = np.zeros(len(verdicts), f32)
    scores = np.empty(shares.shape, f32)
    for value in range(len(values)):
        weight = prior[value]
        for run in range(len(verdicts)):
            verdict = verdicts[run] if chosen[run] == value else 0
            won, tried = np.int32(successes[value, run] + (verdict > 0)), np.int32(trials[value, run] + (verdict != 0))
            successes[value, run], trials[value, run] = won, tried
            scores[value, run] = score = weight * (above + f32(won)) / (below + f32(tried))
            totals[run] += score
    for value in range(len(values)):
        for run in range(len(verdicts)):
            share, updated = shares[value, run], scores[value, run] / totals[run]
            shares[value, run] = updated if verdicts[run] else share


@helper
def _note_leaders(shares: Array, open_values: Array, ratio: f32, leading: Array, values: tuple[int, ...]) -> None:
    for run in range(len(leading)):
        first, second, bit = f32(0), f32(0), np.int16(0)
        for value in range(len(values)):
            share = shares[value, run]
            bit = np.int16(1 << value) if share > first else bit
            first, second = max(first, share), max(second, min(first, share))
        leading[run] |= (first > ratio * second) & ((open_values[run] & bit) != 0)
