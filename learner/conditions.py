"""Conditions on settings, as plain tuples: ("is", parameter, value), ("not", c), ("and", c, …), ("or", c, …)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

Setting = tuple[int, ...]
Condition = tuple[Any, ...]

TRUE: Condition = ("and",)
FALSE: Condition = ("or",)


def holds(condition: Condition, setting: Sequence[int]) -> bool:
    kind = condition[0]
    if kind == "is":
        return bool(setting[condition[1]] == condition[2])
    if kind == "not":
        return not holds(condition[1], setting)
    deciding: bool = kind == "or"
    for operand in condition[1:]:
        if holds(operand, setting) == deciding:
            return deciding
    return not deciding


def given(condition: Condition, values: Mapping[int, int]) -> Condition:
    """What is left of a condition once some values are known. It is TRUE or FALSE if they decide it."""
    kind = condition[0]
    if kind == "is":
        if condition[1] not in values:
            return condition
        return TRUE if values[condition[1]] == condition[2] else FALSE
    operands = [given(operand, values) for operand in condition[1:]]
    if kind == "not":
        return {TRUE: FALSE, FALSE: TRUE}.get(operands[0], ("not", operands[0]))
    neutral, deciding = (TRUE, FALSE) if kind == "and" else (FALSE, TRUE)
    if deciding in operands:
        return deciding
    open_ = [operand for operand in operands if operand != neutral]
    return open_[0] if len(open_) == 1 else (kind, *open_)


@lru_cache(maxsize=1 << 16)
def mentioned(condition: Condition) -> frozenset[int]:
    if condition[0] == "is":
        return frozenset({condition[1]})
    return frozenset().union(*map(mentioned, condition[1:]))
