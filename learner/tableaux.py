"""What a learner of rankings or weights is given with a datum: the item's candidates, and their violations."""

from typing import Any, NamedTuple

from .compiled import helper
from .evidence import Array

NONE = -1
_TIE = 1e-9


class Tableaux(NamedTuple):
    of_item: Array  # [setting of the parameters, item]
    starts: Array  # [tableau, 3]: the rows where its possible winners start, and where all its candidates start and end
    violations: Array  # [row, constraint]
    outputs: Array  # [row]: the candidates are in order of these


class Scale(NamedTuple):
    """The constraints as one evaluation has them. `arrange` makes the order agree with the values."""

    values: Array
    order: Array
    weighted: bool


@helper
def arrange(scale: Scale) -> None:
    """A weight below 0 counts as 0. Of equal values, the constraint declared first is higher."""
    values, order = scale.values, scale.order
    for at in range(len(values)):
        if scale.weighted:
            values[at] = max(values[at], 0.0)
        else:
            higher = 0
            for other in range(len(values)):
                higher += (values[other] > values[at]) | ((values[other] == values[at]) & (other < at))
            order[higher] = at


@helper
def winner(tableaux: Any, tableau: int, scale: Scale, observed: int) -> Any:
    """Of those that tie, one without the observed output, since a tie fits no datum."""
    part = 0
    for value in scale.values:
        part |= scale.weighted & (value == 0)  # then a candidate that is worse on that constraint can tie
    return _best(tableaux, tableaux.starts[tableau, part], tableaux.starts[tableau, part + 1], scale, observed)


@helper
def best_parse(tableaux: Any, tableau: int, scale: Scale, observed: int) -> Any:
    """The best candidate with the observed output: robust interpretive parsing (Tesar and Smolensky 2000)."""
    start, end = tableaux.starts[tableau, 1], tableaux.starts[tableau, 2]
    first = _first_from(tableaux.outputs, start, end, observed)
    return _best(tableaux, first, _first_from(tableaux.outputs, first, end, observed + 1), scale, observed)


@helper
def is_right(tableaux: Any, row: int, observed: int) -> bool:
    return bool(row != NONE and tableaux.outputs[row] == observed)


@helper
def _best(tableaux: Any, start: int, end: int, scale: Scale, observed: int) -> Any:
    best = start if start < end else NONE
    for row in range(start + 1, end):
        excess = _excess(tableaux.violations, row, best, scale)
        if excess < -_TIE or (excess <= _TIE and tableaux.outputs[best] == observed):
            best = row
    return best


@helper
def _excess(violations: Array, row: int, rival: int, scale: Scale) -> Any:
    """Above 0 if the row is worse than its rival."""
    excess = 0.0
    if scale.weighted:
        for constraint in range(len(scale.values)):
            excess += scale.values[constraint] * (violations[row, constraint] - violations[rival, constraint])
    else:
        for constraint in scale.order:
            if violations[row, constraint] != violations[rival, constraint]:
                return float(violations[row, constraint] - violations[rival, constraint])
    return excess


@helper
def _first_from(outputs: Array, start: int, end: int, least: int) -> Any:
    while start < end:
        middle = (start + end) // 2
        start, end = (middle + 1, end) if outputs[middle] < least else (start, middle)
    return start
