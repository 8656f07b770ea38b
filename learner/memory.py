"""A run's notes on the settings that it has met: records in an open-addressed table, found by a 64-bit hash."""

from typing import Any

import numpy as np

from .compiled import helper, kernel
from .drivers import counters
from .evidence import Array


def memories(runs: int, *notes: str) -> Array:
    return counters((runs, 2), "hash", *notes)


def with_room(memory: Array, more: int, most: int) -> Array:
    """Grown, if need be, so that each run can note so many more settings, of the most that there are."""
    needed = 2 * min(int(np.count_nonzero(memory["hash"], axis=1).max()) + more, most)
    if needed <= memory.shape[1]:
        return memory
    _move(memory, grown := np.zeros((len(memory), 1 << needed.bit_length()), memory.dtype))
    return grown


@helper
def recall(memory: Array, setting: Array) -> Any:
    """Its notes, which are all 0 if it is new. They are only to be read."""
    return memory[_place(memory, _hash(setting))]


@helper
def note(memory: Array, setting: Array) -> Any:
    """Its notes, to be written."""
    wanted = _hash(setting)
    notes = memory[_place(memory, wanted)]
    notes["hash"] = wanted
    return notes


@helper
def _hash(setting: Array) -> Any:
    mixed = np.uint64(0xCBF29CE484222325)
    for value in setting:
        mixed = (mixed ^ np.uint64(value)) * np.uint64(0x9E3779B97F4A7C15)
    return np.int64(mixed >> np.uint64(1) | np.uint64(1))


@helper
def _place(memory: Array, wanted: Any) -> Any:
    place = wanted >> 32 & len(memory) - 1
    while memory[place]["hash"] != 0 and memory[place]["hash"] != wanted:
        place = place + 1 & len(memory) - 1
    return place


@kernel
def _move(old: Array, new: Array) -> None:
    for run in range(len(old)):
        for notes in old[run]:
            if notes["hash"]:
                new[run, _place(new[run], notes["hash"])] = notes
