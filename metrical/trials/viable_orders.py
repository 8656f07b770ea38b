"""Which orders of setting the parameters lead to a target, for a learner of unambiguous data (Pearl 2009)."""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any, NamedTuple

from metrical.dsl import Setting, Space, problem
from metrical.learner import Fixed

MAX_ORDERED_PARAMETERS = 16


class Count(NamedTuple):
    viable: int
    total: int
    rules: tuple[tuple[int, int], ...]  # every viable order has the first before the second
    example: tuple[int, ...]
    unambiguous: dict[int, list[float]]  # with nothing set, the weight of data for each value of each parameter
    most_unambiguous: float  # at any step that a viable start reaches
    stuck: tuple[int, ...]  # parameters that are tried at some such step, and succeed at none


def viable_orders(
    space: Space,
    target: Setting,
    sample: Sequence[tuple[Any, float]],
    value: Callable[[Any, Fixed, int], int | None],
    required: Collection[tuple[int, int]] = (),
) -> Count:
    """An order is viable if at each step the target's value has more unambiguous data than any rival.

    A step depends only on which parameters are set, so orders are counted over sets of parameters.
    Only orders that have the first of each `required` pair before the second are considered.
    """
    parameters = tuple(at for at in range(len(target)) if not space.suspended(target, at))
    if len(parameters) > MAX_ORDERED_PARAMETERS:
        raise problem(f"{len(parameters)} parameters is over the limit of {MAX_ORDERED_PARAMETERS} for counting orders")
    steps: dict[tuple[frozenset[int], int], list[float]] = {}
    succeeded: set[int] = set()
    ways: dict[frozenset[int], int] = {}
    onward: dict[frozenset[int], list[int]] = {}

    def support(done: frozenset[int], parameter: int) -> list[float]:
        fixed = tuple((at, target[at]) for at in sorted(done))
        weights = [0.0] * space.arities[parameter]
        for datum, weight in sample:
            if (favoured := value(datum, fixed, parameter)) is not None:
                weights[favoured] += weight
        return weights

    def succeeds(done: frozenset[int], parameter: int) -> bool:
        weights = steps[done, parameter] = support(done, parameter)
        return all(weights[target[parameter]] > weight for at, weight in enumerate(weights) if at != target[parameter])

    def candidates(done: frozenset[int]) -> list[int]:
        waiting = {second for first, second in required if first in parameters and first not in done}
        return [at for at in parameters if at not in done and at not in waiting]

    @cache
    def total(done: frozenset[int]) -> int:
        return sum(total(done | {at}) for at in candidates(done)) + (len(done) == len(parameters))

    def count(done: frozenset[int]) -> int:
        if done not in ways:
            following = [at for at in candidates(done) if succeeds(done, at)]
            succeeded.update(following)
            onward[done] = [at for at in following if count(done | {at})]
            ways[done] = sum(ways[done | {at}] for at in following) + (len(done) == len(parameters))
        return ways[done]

    viable = count(frozenset())
    passed = [done for done, completions in ways.items() if completions]
    before = {
        (a, b) for a in parameters for b in parameters if a != b and viable and all(a in s for s in passed if b in s)
    }
    direct = [(a, b) for a, b in sorted(before) if not any((a, c) in before and (c, b) in before for c in parameters)]
    example: list[int] = []
    while viable and len(example) < len(parameters):
        example.append(onward[frozenset(example)][0])
    at_first = {at: support(frozenset(), at) for at in parameters}
    most, stuck = max(map(sum, steps.values()), default=0.0), tuple(sorted({at for _, at in steps} - succeeded))
    return Count(viable, total(frozenset()), tuple(direct), tuple(example), at_first, most, stuck)
