"""Following a setting down a graph, whose steps turn one number into another. Its owner fills it in as it is walked."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .compiled import callback, helper

KIND, TAG, MASK, NEXT = range(4)  # a node's columns; a branch has a NEXT for each value
UNMADE, STEP, LAST_STEP = -1, -2, -3  # kinds; that of a branch is its parameter
NOWHERE, AGAIN = -1, -2  # answers: there is no output; all has been forgotten, so start again
KNOWN_BITS = 22


class Walk(NamedTuple):
    nodes: NDArray[np.int64]
    known: NDArray[np.int64]  # a hash table of questions and their answers
    ask: Callable[[int], int]  # a step's tag with a number's masked bits gives new bits; ~n makes node n


NO_WALK = Walk(np.zeros((0, 0), np.int64), np.zeros((0, 0), np.int64), callback(lambda question: NOWHERE))


@helper
def follow(walk: Walk, setting: NDArray[Any], item: int) -> int:
    """The last step's answer is the output, plus 1."""
    node, number, nodes = 0, np.int64(item), walk.nodes
    while node != NOWHERE:
        kind = nodes[node, KIND]
        if kind >= 0:
            node = nodes[node, NEXT + setting[kind]]
            continue
        mask = nodes[node, MASK]
        answer = walk.ask(~node) if kind == UNMADE else _answer(walk, nodes[node, TAG] | number & mask)
        if answer == AGAIN:
            node, number = 0, np.int64(item)
        elif answer == NOWHERE:
            break
        elif kind == LAST_STEP:
            return answer - 1
        elif kind == STEP:
            node, number = nodes[node, NEXT], number & ~mask | answer
    return NOWHERE


@helper
def _answer(walk: Walk, question: int) -> int:
    known, place = (
        walk.known,
        np.int64(np.uint64(question) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - KNOWN_BITS)),
    )
    while known[place, 0] != question:
        if known[place, 0] == 0:
            answer = walk.ask(int(question))
            if answer >= 0:
                known[place, 0], known[place, 1] = question, answer
            return answer
        place = place + 1 & len(known) - 1
    return int(known[place, 1])
