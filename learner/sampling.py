"""Drawing legal settings from a probability for each value."""

from collections.abc import Sequence

import numpy as np

from .circuits import Circuit, switch
from .compiled import helper, kernel
from .protocol import Array
from .randomness import salt, uniform
from .space import Space


def probability_array(rows: Sequence[Sequence[float]], runs: int) -> Array:
    """float32 [parameter, value, run], padded with zeros."""
    array = np.zeros((len(rows), max(map(len, rows)), runs), dtype=np.float32)
    for parameter, row in enumerate(rows):
        array[parameter, : len(row)] = np.array(row)[:, None]
    return array


def uniform_rows(space: Space) -> list[list[float]]:
    return [[1 / arity] * arity for arity in space.arities]


def rows_of(probabilities: Array, space: Space, run: int) -> tuple[tuple[float, ...], ...]:
    return tuple(tuple(row[:arity]) for row, arity in zip(probabilities[:, :, run].tolist(), space.arities))


class Sampler:
    """Draws parents before their sub-parameters, draws no suspended parameter, and redraws an illegal setting."""

    def __init__(self, space: Space) -> None:
        circuit = Circuit()
        plan = []
        for parameter in space.order:
            active = circuit.add(space.requirements[parameter])
            plan.append((parameter, space.arities[parameter], active, len(circuit)))
        on_values = [one.constraint for one in space.dependencies if one.value is not None]
        self._legal = circuit.add(("and", *on_values))
        self._gates, self._plan = circuit.gates, np.array(plan, dtype=np.int64)
        # A tuple's length is part of its type, so kernels are compiled with their loops over values unrolled.
        self.values = (0,) * max(space.arities)

    def draw(self, probabilities: Array, keys: Array, step: int, attempts: int = 2_000) -> Array:
        """uint8 [2, parameter, run]: the settings, and whether each parameter was drawn.

        A run whose every attempt is illegal gets the default setting, with nothing drawn.
        """
        return _draw(probabilities, keys, step, attempts, self._plan, self._gates, self._legal, self.values)


@kernel
def _draw(
    probabilities: Array, keys: Array, step: int, attempts: int, plan: Array, gates: Array, legal: int,
    values: tuple[int, ...],
) -> Array:  # fmt: skip
    parameters, _, runs = probabilities.shape
    out = np.empty((2, parameters, runs), dtype=np.uint8)
    lanes = np.empty(runs, dtype=np.uint32)
    drawn, pending = out, runs
    for attempt in range(attempts):
        wires = np.empty((len(gates), pending), dtype=np.uint8)
        _draw_once(probabilities, keys, step, attempt, plan, gates, values, drawn, wires)
        if attempt:
            for row in range(2):
                for parameter in range(parameters):
                    for at in range(pending):
                        out[row, parameter, lanes[at]] = drawn[row, parameter, at]
        again = np.empty(pending, dtype=np.uint32)
        count = 0
        for at in range(pending):
            again[count] = at
            count += 1 - wires[legal, at]
        if not count:
            return out
        # The few runs that must draw again are packed together, so that they too fill SIMD lanes.
        fewer, their_keys = np.empty((parameters, len(values), count), np.float32), np.empty((2, count), np.uint32)
        for parameter in range(parameters):
            for value in range(len(values) - 1):
                for at in range(count):
                    fewer[parameter, value, at] = probabilities[parameter, value, again[at]]
        for at in range(count):
            their_keys[0, at], their_keys[1, at] = keys[0, again[at]], keys[1, again[at]]
            lanes[at] = lanes[again[at]] if attempt else again[at]
        probabilities, keys, pending = fewer, their_keys, count
        drawn = np.empty((2, parameters, count), dtype=np.uint8)
    for at in range(pending):
        for parameter in range(parameters):
            out[0, parameter, lanes[at]] = out[1, parameter, lanes[at]] = 0
    return out


@helper
def _draw_once(
    probabilities: Array, keys: Array, step: int, attempt: int, plan: Array, gates: Array, values: tuple[int, ...],
    out: Array, wires: Array,
) -> None:  # fmt: skip
    switched = 0
    for at in range(len(plan)):
        parameter, last, active, needed = plan[at, 0], np.int32(plan[at, 1] - 1), plan[at, 2], plan[at, 3]
        switch(gates, switched, needed, out[0], wires)
        switched = needed
        salted = salt(step, attempt * len(plan) + parameter)
        for run in range(out.shape[2]):
            chance, value = uniform(keys[0, run], keys[1, run], salted), np.int32(0)
            for other in range(len(values) - 1):
                chance -= probabilities[parameter, other, run]
                value = np.int32(value + (chance >= 0))
            out[0, parameter, run] = min(value, last) if wires[active, run] else 0
        for run in range(out.shape[2]):
            out[1, parameter, run] = wires[active, run]
    switch(gates, switched, len(gates), out[0], wires)
