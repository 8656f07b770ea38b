"""All that a learner can find out about a datum: whether a setting fits it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .compiled import helper, kernel
from .walk import NO_WALK, Walk, follow

Array = NDArray[Any]

HIDDEN = -1


class Judge(NamedTuple):
    """What each setting makes of each item, as numbers. It has one of three ways to say."""

    shown: Array  # [item, parameter]: each item is some values themselves, and HIDDEN for the others
    cells: Array  # or a table, [columns[item], rows[setting · strides]]
    columns: Array
    rows: Array
    strides: Array
    walk: Walk  # or a graph, for spaces too large for that

    @classmethod
    def of(cls, **parts: Any) -> "Judge":
        """The parts that it does not use are empty, so that kernels see only one type."""
        unused: dict[str, Any] = dict.fromkeys(("columns", "rows", "strides"), np.zeros(0, np.uint32))
        unused |= {"shown": np.zeros((0, 0), np.int8), "cells": np.zeros((0, 0), np.int16)}
        unused["walk"] = NO_WALK
        return cls(**unused | parts)


class Data(NamedTuple):
    """The next few data of each run. They hide the target, and which of them are noise."""

    judge: Any  # a Judge; or Tableaux, for a learner of rankings
    items: Array  # int32 [example, run]
    outputs: Array
    first: int  # the number of the first example
    datum: Callable[[int, int], Any]  # an item and an output as they really are, for cues and traces
    may_stop: bool = True  # otherwise a learner takes them all, though it would have stopped

    def evidence(self, at: int, run: int) -> "Evidence":
        return Evidence(self.judge, self.items[at, run], self.outputs[at, run], self.first + at)


class Evidence(NamedTuple):
    """One datum."""

    judge: Judge
    item: int
    output: int
    example: int


@helper
def fits(setting: Array, evidence: Evidence) -> bool:
    judge = evidence.judge
    if not judge.shown.size:
        return bool(output_of(judge, setting, evidence.item) == evidence.output)
    agrees = True
    for parameter in range(len(setting)):
        shown = judge.shown[evidence.item, parameter]
        agrees &= (shown == HIDDEN) | (shown == setting[parameter])
    return agrees


@helper
def output_of(judge: Judge, setting: Array, item: int) -> Any:
    if not judge.cells.size:
        return follow(judge.walk, setting, item)
    code = np.uint32(0)
    for parameter in range(len(setting)):
        code = np.uint32(code + judge.strides[parameter] * np.uint32(setting[parameter]))
    return _look_up(judge, code, item)


@helper
def fits_across(judge: Judge, settings: Array, items: Array, outputs: Array, codes: Array, out: Array) -> None:
    """For many runs at once, on SIMD lanes: `settings` is [parameter, run], and `codes` is room to work in."""
    if not judge.cells.size:
        for run in range(len(out)):
            out[run] = fits(settings[:, run], Evidence(judge, items[run], outputs[run], 0))
        return
    for run in range(len(out)):
        codes[run] = 0
    for parameter in range(len(settings)):
        stride, values = judge.strides[parameter], settings[parameter]
        for run in range(len(out)):
            codes[run] = np.uint32(codes[run] + stride * np.uint32(values[run]))
    for run in range(len(out)):
        out[run] = _look_up(judge, codes[run], items[run]) == outputs[run]


@helper
def _look_up(judge: Judge, code: Any, item: Any) -> Any:
    return judge.cells[judge.columns[np.uint32(item)], judge.rows[code]]


@helper
def copy(target: Array, source: Array) -> None:
    for at in range(len(source)):
        target[at] = source[at]


@helper
def same(one: Array, other: Array) -> bool:
    for at in range(len(one)):  # noqa: SIM110
        if one[at] != other[at]:
            return False
    return True


def fitting(settings: Array, evidence: Evidence) -> Array:
    """int8 [setting, parameter] -> bool [setting]"""
    _fitting(settings, evidence, out := np.empty(len(settings), np.bool_))
    return out


def outputs_of(judge: Judge, settings: Array, which: Array, items: Array) -> Array:
    """What `settings[which[i]]` makes of `items[i]`."""
    _outputs(judge, settings, which.astype(np.int32), items.astype(np.int32), out := np.empty(len(items), np.int32))
    return out


@kernel
def _fitting(settings: Array, evidence: Evidence, out: Array) -> None:
    for at in range(len(out)):
        out[at] = fits(settings[at], evidence)


@kernel
def _outputs(judge: Judge, settings: Array, which: Array, items: Array, out: Array) -> None:
    for at in range(len(out)):
        out[at] = output_of(judge, settings[which[at]], items[at])
