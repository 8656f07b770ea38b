"""Drawing many legal settings at once, each from its own probability for every value, on SIMD lanes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from metrical.dsl import And, Space

from .compiled import helper, kernel
from .evidence import Array
from .exact_draws import Diagram, diagram, draw_exactly
from .flat_space import YES, Tests, test_across
from .randomness import bits, salt, spread

ATTEMPTS = 2_000
_BY_REJECTION = 20  # attempts; after them it is quicker to draw exactly, from the same distribution


def probability_array(rows: Sequence[Sequence[float]], lanes: int) -> Array:
    """float32 [value, parameter, lane], padded with zeros. LLVM vectorises only with the values outermost."""
    array = np.zeros((max(map(len, rows)), len(rows), lanes), dtype=np.float32)
    for parameter, row in enumerate(rows):
        array[: len(row), parameter] = np.array(row)[:, None]
    return array


def uniform_rows(space: Space) -> list[list[float]]:
    return [[1 / arity] * arity for arity in space.arities]


def rows_of(probabilities: Array, space: Space) -> tuple[tuple[float, ...], ...]:
    """From [value, parameter]."""
    return tuple(tuple(row[:arity]) for row, arity in zip(probabilities.T.tolist(), space.arities))


class Sampler(NamedTuple):
    """Draws parents before their sub-parameters, draws no suspended parameter, and redraws an illegal setting."""

    drawn: Array  # int8 [2, parameter, lane]: the last draw's settings, and whether each parameter was drawn
    risky: Array  # rows for the parameters that can make a setting illegal, which alone are redrawn
    safe: Array  # a row is a parameter, its arity, the test of whether it is active, and the range of tests for that
    legality: tuple[int, int, int]  # a test and its range
    tests: Array
    exact: Diagram
    values: tuple[int, ...]  # a tuple's length is part of its type, so loops over the values are unrolled
    answers: Array  # this and the rest are room to work in
    redrawn: Array
    chances: Array
    numbers: Array


def sampler(space: Space, lanes: int) -> Sampler:
    on_values = And(tuple(one.constraint for one in space.dependencies if one.value is not None))
    risky = set(on_values.parameters)
    for parameter in reversed(space.order):
        risky |= space.parents(parameter) if parameter in risky else set()
    tests, rows = Tests(), []
    for parameter in sorted(space.order, key=lambda parameter: parameter not in risky):
        start = len(tests)
        rows.append((parameter, space.arities[parameter], tests.add(space.requirements[parameter]), start, len(tests)))
    plan, start = np.array(rows), len(tests)
    legality = (tests.add(on_values), start, len(tests))
    answers = np.zeros((len(tests), lanes), np.int8)
    answers[YES] = 1
    exact = diagram(space, [row[0] for row in rows[: len(risky)]], on_values)
    drawn, values = np.zeros((2, len(rows), lanes), np.int8), (0,) * max(space.arities)
    room = (drawn.copy(), np.zeros((len(values), len(rows), lanes), np.float32), np.zeros((3, lanes), np.uint32))
    return Sampler(drawn, plan[: len(risky)], plan[len(risky) :], legality, tests.array, exact, values, answers, *room)


@helper
def draw(sampler: Sampler, probabilities: Array, keys: Array, step: int, attempts: int) -> None:
    """Into `sampler.drawn`. A lane whose every attempt is illegal gets the default setting, with nothing drawn."""
    drawn, seeds, lanes = sampler.drawn, sampler.numbers[0], sampler.numbers[1]
    salted = salt(step, 0)
    for lane in range(len(seeds)):
        seeds[lane], lanes[lane] = bits(keys[0, lane], keys[1, lane], salted), lane
    _draw_once(sampler, sampler.risky, probabilities, seeds, step, 1, drawn, len(seeds))
    pending = _illegal(sampler, drawn, len(seeds))
    for attempt in range(2, attempts + 1):
        if not pending:
            break
        if attempt > _BY_REJECTION and len(sampler.exact.nodes):
            pending = _redraw_exactly(sampler, probabilities, step, attempt, pending)
            break
        pending = _redraw(sampler, probabilities, step, attempt, pending)
    _draw_once(sampler, sampler.safe, probabilities, seeds, step, 1, drawn, len(seeds))
    for at in range(pending):
        for parameter in range(drawn.shape[1]):
            drawn[0, parameter, lanes[at]] = drawn[1, parameter, lanes[at]] = 0


draw_now = kernel(draw)


@helper
def _redraw(sampler: Sampler, probabilities: Array, step: int, attempt: int, pending: int) -> int:
    """The few lanes that must draw again are packed together, so that they too fill SIMD lanes."""
    seeds, lanes, packed = sampler.numbers[0], sampler.numbers[1], sampler.numbers[2]
    for at in range(pending):
        packed[at] = seeds[lanes[at]]
    for row in range(len(sampler.risky)):
        parameter = np.uint32(sampler.risky[row, 0])
        for value in range(len(sampler.values) - 1):
            for at in range(pending):
                sampler.chances[value, parameter, at] = probabilities[value, parameter, lanes[at]]
    # Rounding up lets the last few, too, be done as one vector. What is drawn in the spare ones is ignored.
    count = min(-(-pending // 32) * 32, len(seeds))
    _draw_once(sampler, sampler.risky, sampler.chances, packed, step, attempt, sampler.redrawn, count)
    for row in range(len(sampler.risky)):
        parameter = np.uint32(sampler.risky[row, 0])
        for at in range(pending):
            sampler.drawn[0, parameter, lanes[at]] = sampler.redrawn[0, parameter, at]
            sampler.drawn[1, parameter, lanes[at]] = sampler.redrawn[1, parameter, at]
    return int(_illegal(sampler, sampler.redrawn, pending))


@helper
def _redraw_exactly(sampler: Sampler, probabilities: Array, step: int, attempt: int, pending: int) -> int:
    seeds, lanes, slot, failed = sampler.numbers[0], sampler.numbers[1], attempt * sampler.drawn.shape[1], 0
    for at in range(pending):
        if not draw_exactly(sampler.exact, probabilities, lanes[at], seeds[lanes[at]], step, slot, sampler.drawn):
            lanes[failed] = lanes[at]
            failed += 1
    return failed


@helper
def _illegal(sampler: Sampler, drawn: Array, count: int) -> Any:
    """Keeps, of the first so many lanes listed, those whose setting is illegal, and says how many they are."""
    (test, start, end), lanes = sampler.legality, sampler.numbers[1]
    if test == YES:
        return 0
    test_across(sampler.tests, start, end, drawn[0], sampler.answers, min(-(-count // 32) * 32, len(lanes)))
    legal, found = sampler.answers[test], np.uint64(0)
    for at in range(count):
        lanes[found] = lanes[at]
        found += np.uint64(legal[at] == 0)
    return np.int64(found)


@helper
def _draw_once(
    sampler: Sampler, plan: Array, probabilities: Array, seeds: Array, step: int, attempt: int, out: Array, lanes: int
) -> None:
    settings, drawn = out[0], out[1]
    for row in range(len(plan)):
        parameter, last, active = np.uint32(plan[row, 0]), np.int8(plan[row, 1] - 1), sampler.answers[plan[row, 2]]
        test_across(sampler.tests, plan[row, 3], plan[row, 4], settings, sampler.answers, lanes)
        salted, values, is_drawn = (
            salt(step, attempt * len(settings) + plan[row, 0]),
            settings[parameter],
            drawn[parameter],
        )
        for lane in range(lanes):
            left, value = spread(seeds[lane], salted), np.int8(0)
            for other in range(len(sampler.values) - 1):
                left -= probabilities[other, parameter, lane]
                value = np.int8(value + (left >= 0))
            values[lane] = value
        for lane in range(lanes):
            values[lane] = min(values[lane], last) & np.int8(-active[lane])
            is_drawn[lane] = active[lane]
