"""Drawing one legal setting with no rejection, for when the probabilities have made legal ones rare."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from metrical.dsl import FALSE, TRUE, Condition, Space

from .compiled import helper
from .evidence import Array
from .randomness import salt, spread

_MOST_NODES = 5_000
_ILLEGAL, _LEGAL, _ROOT = range(3)
_PARAMETER, _ACTIVE, _NEXT = range(3)


class Diagram(NamedTuple):
    nodes: Array  # each before those that it leads to; none if the dependencies are too tangled
    masses: Array  # room for the chance that each ends in a legal setting


def diagram(space: Space, order: Sequence[int], legality: Condition) -> Diagram:
    """Over these parameters, which come after their parents."""
    width = max(space.arities)
    states = [(legality, tuple(space.requirements[parameter] for parameter in order))]
    numbers, rows = {states[0]: _ROOT}, [[0] * (_NEXT + width)] * _ROOT
    for legal, (active, *later) in states if order else ():
        parameter, following = order[-1 - len(later)], [_ILLEGAL] * width
        for value in range(space.arities[parameter] if active is TRUE else 1):
            state = legal.given({parameter: value}), tuple(one.given({parameter: value}) for one in later)
            if state[0] is not FALSE:
                if later and state not in numbers:
                    numbers[state] = _ROOT + len(states)
                    states.append(state)
                following[value] = numbers[state] if later else _LEGAL
        rows.append([parameter, active is TRUE, *following])
        if len(states) > _MOST_NODES:
            rows = []
            break
    return Diagram(np.array(rows, np.int64).reshape(-1, _NEXT + width), np.zeros(len(rows)))


@helper
def draw_exactly(plan: Diagram, probabilities: Array, lane: int, seed: Any, step: int, slot: int, out: Array) -> bool:
    """Writes a lane of `out`, as [setting or drawn, parameter, lane]. False if no legal setting has any chance."""
    nodes, masses = plan
    masses[_LEGAL] = 1
    for node in range(len(nodes) - 1, _LEGAL, -1):
        masses[node] = 0
        for value in range(len(probabilities)):
            masses[node] += _mass(plan, probabilities, lane, node, value)
    node = _ROOT
    while node >= _ROOT and masses[node] > 0:
        parameter, chosen = nodes[node, _PARAMETER], 0
        left = spread(seed, salt(step, slot + parameter)) * masses[node]
        for value in range(len(probabilities)):
            mass = _mass(plan, probabilities, lane, node, value)
            if mass > 0 and left >= 0:
                chosen, left = value, left - mass
        out[0, parameter, lane], out[1, parameter, lane] = chosen, nodes[node, _ACTIVE]
        node = nodes[node, _NEXT + chosen]
    return node == _LEGAL


@helper
def _mass(plan: Diagram, probabilities: Array, lane: int, node: int, value: int) -> Any:
    onward = plan.masses[plan.nodes[node, _NEXT + value]]
    return onward * probabilities[value, plan.nodes[node, _PARAMETER], lane] if plan.nodes[node, _ACTIVE] else onward
