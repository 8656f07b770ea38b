"""A probability for each value, and Pearl's (2009) ways of rewarding and punishing the values drawn."""

from collections.abc import Sequence

import numpy as np

from ..compiled import helper, kernel
from ..protocol import Array, Lanes
from ..sampling import probability_array

f32 = np.float32
_FLOOR = f32(1e-20)  # a share this small stops shrinking: in 32 bits it would become zero, or slow
_LEARNING = 1 << 14


class Reinforcement(Lanes):
    """With `gamma`, linear reward and penalty; without, the Bayesian rule. A `count` of 1 is no counter at all."""

    per_run = ("probabilities", "counters", "open")

    def __init__(
        self,
        rows: Sequence[Sequence[float]],
        runs: int,
        count: int,
        threshold: float,
        gamma: float | None,
        alpha: float = 0.0,
        beta: float = 0.0,
    ) -> None:
        self.probabilities = probability_array(rows, runs)
        values, parameters, _ = self.probabilities.shape
        self.counters = np.zeros((3, values, parameters, runs), dtype=np.int32)  # net count, successes, trials
        # Bit v says that value v may now be set. Another says that the parameter is still being learned.
        self.open = np.zeros((parameters, runs), dtype=np.int16)
        self._prior = probability_array([[p * len(row) for p in row] for row in rows], 1)[:, :, 0].copy()
        self._constants = np.array([gamma or 0, alpha + 1, alpha + beta + 2, threshold / (1 - threshold)], dtype=f32)
        self._count, self._values = count, (0,) * values
        self._leading = np.empty(runs, dtype=np.int64)

    def update(self, drawn: Array, fits: Array) -> list[int]:
        """Rewards or punishes each drawn value. Returns the runs in which an open value now leads by enough."""
        found = _update(
            drawn,
            fits,
            self.probabilities,
            self.counters,
            self.open,
            self._prior,
            self._constants,
            self._count,
            self._values,
            self._leading,
        )
        return self._leading[:found].tolist() if found else []

    def leader(self, parameter: int, run: int) -> int | None:
        """The value that may be set and leads by enough, if any."""
        *_, second, first = sorted(row := self.probabilities[:, parameter, run].tolist())
        leads = f32(first) > self._constants[3] * f32(second) and self.open[parameter, run] >> row.index(first) & 1
        return row.index(first) if leads else None

    def fix(self, parameter: int, value: int, run: int) -> None:
        self.probabilities[:, parameter, run] = 0
        self.probabilities[value, parameter, run] = 1
        self.open[parameter, run] = 0

    def allow(self, parameter: int, values: Sequence[int], run: int) -> None:
        self.open[parameter, run] = _LEARNING | sum(1 << value for value in values)


@kernel
def _update(
    drawn: Array,
    fits: Array,
    shares: Array,
    counters: Array,
    open_: Array,
    prior: Array,
    constants: Array,
    count: int,
    values: tuple[int, ...],
    leading: Array,
) -> int:
    _, parameters, runs = shares.shape
    verdicts, leads = np.empty(runs, np.int8), np.zeros(runs, np.int16)
    for at in range(parameters):
        chosen = drawn[0, at]
        for run in range(runs):
            counts = np.int8((drawn[1, at, run] != 0) & (open_[at, run] != 0))
            verdicts[run] = np.int8(np.int8(2 * fits[0, run] - 1) * counts)
        if count > 1:
            _tally(verdicts, chosen, counters[0], at, np.int32(count), values)
        if constants[0]:
            _reward_or_punish(verdicts, chosen, shares, at, constants[0], values)
        else:
            _count_successes(verdicts, chosen, shares, counters[1], counters[2], at, prior, constants, values)
        _note_leaders(shares, open_, at, constants[3], leads, values)
    found, anyone = 0, np.int16(0)
    for run in range(runs):
        anyone = np.int16(anyone | leads[run])
    for run in range(runs if anyone else 0):
        leading[found] = run
        found += leads[run] != 0
    return found


# The helpers work on one parameter, `at`, for all runs. They have no branches, so that they run on SIMD lanes.


@helper
def _tally(verdicts: Array, chosen: Array, net: Array, at: int, count: np.int32, values: tuple[int, ...]) -> None:
    """A verdict goes through only when the value's net count reaches ±count, and the count then returns to 0."""
    for run in range(len(verdicts)):
        verdict, drawn, full = verdicts[run], chosen[run], False
        for value in range(len(values)):
            total = np.int32(net[value, at, run] + (verdict if drawn == np.uint8(value) else np.int8(0)))
            reached = (total == count) | (total == np.int32(-count))
            net[value, at, run] = np.int32(0) if reached else total
            full |= reached
        verdicts[run] = verdict if full else np.int8(0)


@helper
def _reward_or_punish(
    verdicts: Array, chosen: Array, shares: Array, at: int, gamma: f32, values: tuple[int, ...]
) -> None:
    """Reward: p ← p + γ(1 − p). Punish: p ← (1 − γ)p. The other values share the rest in proportion."""
    for run in range(len(verdicts)):
        verdict, drawn, own, rest = f32(verdicts[run]), f32(chosen[run]), f32(0), _FLOOR
        for value in range(len(values)):
            share = shares[value, at, run]
            own, rest = (share, rest) if drawn == f32(value) else (own, rest + share)
        gain = gamma * verdict * (own if verdict < 0 else rest - _FLOOR)
        loss = gain / rest
        for value in range(len(values)):
            share = shares[value, at, run]
            shares[value, at, run] = share + (
                gain if drawn == f32(value) else -loss * (share if share > _FLOOR else f32(0))
            )


@helper
def _count_successes(
    verdicts: Array,
    chosen: Array,
    shares: Array,
    successes: Array,
    trials: Array,
    at: int,
    prior: Array,
    constants: Array,
    values: tuple[int, ...],
) -> None:
    """A value scores (α + 1 + successes) / (α + β + 2 + trials), and the scores are normalised."""
    above, below = constants[1], constants[2]
    for value in range(len(values)):
        weight, won, tried, scores = prior[value, at], successes[value, at], trials[value, at], shares[value, at]
        for run in range(len(verdicts)):
            verdict, own = verdicts[run], chosen[run] == np.uint8(value)
            wins, tries = np.int32(won[run] + (own & (verdict > 0))), np.int32(tried[run] + (own & (verdict != 0)))
            won[run], tried[run] = wins, tries
            score, moves = weight * (above + f32(wins)) / (below + f32(tries)), f32(verdict != 0)
            scores[run] = moves * score + (f32(1) - moves) * scores[run]
    for run in range(len(verdicts)):
        total = f32(0)
        for value in range(len(values)):
            total += shares[value, at, run]
        scale = f32(1) / total
        for value in range(len(values)):
            shares[value, at, run] *= scale


@helper
def _note_leaders(shares: Array, open_: Array, at: int, ratio: f32, leads: Array, values: tuple[int, ...]) -> None:
    for run in range(len(leads)):
        leading = np.int16(0)
        for value in range(len(values)):
            ahead = True
            for other in range(len(values)):
                ahead &= (other == value) | (shares[value, at, run] > ratio * shares[other, at, run])
            leading = np.int16(leading | np.int16(ahead) << value)
        leads[run] |= leading & open_[at, run]
