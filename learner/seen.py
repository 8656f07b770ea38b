"""Which settings each run has already met."""

import numpy as np

from .compiled import kernel
from .protocol import Array
from .randomness import joined, run_keys
from .space import Space


class Seen:
    """One set for a whole batch, of 64-bit hashes of a run's key and a setting, in an open-addressed table."""

    def __init__(self, space: Space) -> None:
        count = len(space.arities)
        self._factors = joined(run_keys(["seen"] * count, range(count)))
        self._table = np.zeros(1 << 12, dtype=np.uint64)
        self._count = 0

    def add(self, settings: Array, keys: Array) -> None:
        """[parameter, run]"""
        self._count += settings.shape[1]
        if 2 * self._count > len(self._table):
            old, self._table = self._table, np.zeros(1 << (4 * self._count).bit_length(), dtype=np.uint64)
            _look_up(self._table, old[old != 0], True)
        _look_up(self._table, self._hashes(settings[None], keys)[0], True)

    def lacks(self, settings: Array, keys: Array, wanted: Array) -> Array:
        """[k, parameter, run] -> bool [k, run]: wanted, and not yet added."""
        fresh = wanted.copy()
        fresh[wanted] = ~_look_up(self._table, self._hashes(settings, keys)[wanted], False)
        return fresh

    def _hashes(self, settings: Array, keys: Array) -> Array:
        return np.asarray((np.einsum("p,kpr->kr", self._factors, settings) + joined(keys)) | np.uint64(1))


@kernel
def _look_up(table: Array, hashes: Array, adding: bool) -> Array:
    found = np.empty(len(hashes), np.bool_)
    for at, wanted in enumerate(hashes):
        place = np.int64(wanted >> np.uint64(20)) & (len(table) - 1)
        while table[place] != 0 and table[place] != wanted:
            place = (place + 1) & (len(table) - 1)
        found[at] = table[place] == wanted
        if adding:
            table[place] = wanted
    return found
