"""Drawing legal settings from a probability for each value."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .circuits import Circuit, switch
from .compiled import helper, kernel
from .conditions import mentioned
from .protocol import Array
from .randomness import bits, salt, spread
from .space import Space


def probability_array(rows: Sequence[Sequence[float]], runs: int) -> Array:
    """float32 [value, parameter, run], padded with zeros. LLVM vectorises only with the values outermost."""
    array = np.zeros((max(map(len, rows)), len(rows), runs), dtype=np.float32)
    for parameter, row in enumerate(rows):
        array[: len(row), parameter] = np.array(row)[:, None]
    return array


def uniform_rows(space: Space) -> list[list[float]]:
    return [[1 / arity] * arity for arity in space.arities]


def rows_of(probabilities: Array, space: Space, run: int) -> tuple[tuple[float, ...], ...]:
    return tuple(tuple(row[:arity]) for row, arity in zip(probabilities[:, :, run].T.tolist(), space.arities))


class Sampler:
    """Draws parents before their sub-parameters, draws no suspended parameter, and redraws an illegal setting."""

    def __init__(self, space: Space) -> None:
        on_values = ("and", *(one.constraint for one in space.dependencies if one.value is not None))
        # Only these can make a setting illegal, so they are drawn first, and they alone are redrawn.
        risky = set(mentioned(on_values))
        for parameter in reversed(space.order):
            risky |= space.parents(parameter) if parameter in risky else set()
        circuit = Circuit()
        plan = []
        for parameter in sorted(space.order, key=lambda parameter: parameter not in risky):
            active = circuit.add(space.requirements[parameter])
            plan.append((parameter, space.arities[parameter], active, len(circuit)))
            if len(plan) == len(risky):
                self._sizes = np.array([len(risky), circuit.add(on_values), len(circuit)])
        if not risky:
            self._sizes = np.zeros(3, dtype=np.int64)
        self._gates, self._plan = circuit.gates, np.array(plan, dtype=np.int64)
        # A tuple's length is part of its type, so kernels are compiled with their loops over values unrolled.
        self._values = (0,) * max(space.arities)
        self._out = np.empty((2, len(plan), 0), dtype=np.uint8)

    def draw(self, probabilities: Array, keys: Array, step: int, attempts: int = 2_000) -> Array:
        """uint8 [2, parameter, run]: the settings, and whether each parameter was drawn. The next draw overwrites it.

        A run whose every attempt is illegal gets the default setting, with nothing drawn.
        """
        if self._out.shape[2] != keys.shape[1]:
            self._out = np.empty((2, len(self._plan), keys.shape[1]), dtype=np.uint8)
        _draw(probabilities, keys, step, attempts, self._plan, self._gates, self._sizes, self._values, self._out)
        return self._out


@kernel
def _draw(
    probabilities: Array,
    keys: Array,
    step: int,
    attempts: int,
    plan: Array,
    gates: Array,
    sizes: Array,
    values: tuple[int, ...],
    out: Array,
) -> None:
    runs, risky, legal = out.shape[2], plan[: sizes[0]], sizes[1]
    work, wires = np.empty((4, runs), np.uint32), np.empty((len(gates), runs), np.uint8)
    seeds, packed_seeds, lanes, again = work[0], work[1], work[2], work[3]
    for run in range(runs):
        seeds[run] = bits(keys[0, run], keys[1, run], salt(step, 0))
    chances, their_seeds, drawn, pending = probabilities, seeds, out, runs if len(risky) else 0
    for attempt in range(attempts if pending else 0):
        # Rounding up lets the last few lanes, too, be done as one vector. What is drawn in the spare ones is ignored.
        count = min(-(-pending // 32) * 32, runs)
        _draw_once(chances, their_seeds, step, 1 + attempt, risky, gates[: sizes[2]], values, drawn, wires, count)
        for parameter in risky[: len(risky) if attempt else 0, 0]:
            for at in range(pending):
                out[0, parameter, lanes[at]], out[1, parameter, lanes[at]] = (
                    drawn[0, parameter, at],
                    drawn[1, parameter, at],
                )
        pending = _zeros_among(wires[legal], pending, again)
        if not pending:
            break
        # The few runs that must draw again are packed together, so that they too fill SIMD lanes.
        if not attempt:
            chances, their_seeds, drawn = (
                np.empty(probabilities.shape, np.float32),
                packed_seeds,
                np.empty(out.shape, np.uint8),
            )
        for at in range(pending):
            lanes[at] = lanes[again[at]] if attempt else again[at]
            packed_seeds[at] = seeds[lanes[at]]
        for parameter in risky[:, 0]:
            for value in range(len(values) - 1):
                for at in range(pending):
                    chances[value, parameter, at] = probabilities[value, parameter, lanes[at]]
    _draw_once(probabilities, seeds, step, np.int64(1), plan[len(risky) :], gates, values, out, wires, runs)
    for at in range(pending):
        for parameter in range(len(plan)):
            out[0, parameter, lanes[at]] = out[1, parameter, lanes[at]] = 0


@helper
def _zeros_among(flags: Array, count: int, places: Array) -> int:
    found = np.uint64(0)
    for at in range(count):
        places[found] = at
        found += np.uint64(flags[at] == 0)
    return np.int64(found)  # type: ignore[return-value]


@helper
def _draw_once(
    probabilities: Array,
    seeds: Array,
    step: int,
    attempt: Any,
    plan: Array,
    gates: Array,
    values: tuple[int, ...],
    out: Array,
    wires: Array,
    runs: int,
) -> None:
    switched, settings, drawn = 0, out[0], out[1]
    for at in range(len(plan)):
        parameter, last, active, needed = (
            np.uint32(plan[at, 0]),
            np.uint8(plan[at, 1] - 1),
            np.uint32(plan[at, 2]),
            plan[at, 3],
        )
        switch(gates, switched, needed, settings, wires, runs)
        switched = needed
        salted = salt(step, attempt * out.shape[1] + parameter)
        for run in range(runs):
            chance, value = spread(seeds[run], salted), np.uint8(0)
            for other in range(len(values) - 1):
                chance -= probabilities[other, parameter, run]
                value = np.uint8(value + (chance >= 0))
            settings[parameter, run] = value
        for run in range(runs):
            settings[parameter, run] = min(settings[parameter, run], last) & np.uint8(-wires[active, run])
            drawn[parameter, run] = wires[active, run]
    switch(gates, switched, len(gates), settings, wires, runs)
