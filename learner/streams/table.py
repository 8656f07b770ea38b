"""Data judged by a full table of what each setting makes of each item."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..compiled import helper, kernel
from ..conditions import Setting
from ..protocol import Array, Lanes
from ..randomness import below, salt, uniform
from ..space import Space
from . import RIVAL_TRIES
from .noise import Noise

REJECTED = -1  # a setting's output for an item that it blocks or does not license
_NOISE_SLOTS = 1 << 23
_BLOCK = 1_024  # runs whose rows of the table stay in the cache while all their settings are looked up


class Outputs:
    """`cells[column, rows[setting]]` is what a setting outputs for the items of a column."""

    def __init__(self, space: Space, settings: Sequence[Setting], rows: Array, cells: Array) -> None:
        self.rows, self.cells = rows.astype(np.uint32), np.ascontiguousarray(cells)
        self.strides = np.cumprod([1, *space.arities])[:-1].astype(np.uint32)
        self.row_of_code = np.zeros(math.prod(space.arities), dtype=np.uint32)
        self.row_of_code[np.array(settings, dtype=np.uint32) @ self.strides] = rows


class Items:
    """Things to draw, by Walker's alias method. `observed` is None where a target supplies the outputs."""

    def __init__(self, weights: Array, columns: Array, observed: Array | None = None) -> None:
        self.shares = weights / weights.sum()
        self.has_outputs = observed is not None
        self.columns = columns.astype(np.uint32)
        self.observed = np.zeros(len(weights), np.int32) if observed is None else observed.astype(np.int32)
        keep, alias = (self.shares * len(weights)).tolist(), list(range(len(weights)))
        small, large = [at for at in alias if keep[at] < 1], [at for at in alias if keep[at] >= 1]
        while small and large:
            short, tall = small.pop(), large[-1]
            alias[short] = tall
            keep[tall] -= 1 - keep[short]
            if keep[tall] < 1:
                small.append(large.pop())
        self.keep, self.alias = np.array(keep, dtype=np.float32), np.array(alias, dtype=np.uint32)


class TableStream(Lanes):
    """A datum is an item and an output. Noise is a rival's output for the item or, for sentences, a rejected item."""

    per_run = ("_keys", "_targets", "_data", "noisy")

    def __init__(
        self,
        items: Items,
        outputs: Outputs,
        source: Outputs,
        targets: Array,
        keys: Array,
        noise: Noise,
        noise_is_another_item: bool,
        describe: Callable[[int, int], Any],
    ) -> None:
        """`outputs` are the learner's; `source` are those of the targets' grammar, and `targets` their rows."""
        self._items, self._outputs, self._source, self._describe = items, outputs, source, describe
        self._targets, self._keys = targets.astype(np.uint32), keys
        self._noise, self._another_item = noise, noise_is_another_item
        self._data = np.zeros((3, len(targets)), dtype=np.int32)  # item, column, output
        self.noisy = np.zeros(len(targets), dtype=np.int64)
        self._step = 0

    def next(self) -> "TableStream":
        items, source = self._items, self._source
        self._step += 1
        drawing = (items.keep, items.alias, items.columns, self._keys, self._step, self._data)
        _draw(*drawing, items.observed)
        if not items.has_outputs:
            _generate(*drawing, source.cells, self._targets)
        if self._noise.rate:
            struck = self._noise.strikes(self._keys, self._step)
            if self._another_item:
                _reject(*drawing, source.cells, self._targets, struck, self.noisy)
            else:
                _misstress(self._keys, self._step, self._data, source.cells, source.rows, struck, self.noisy)
        return self

    def fits(self, settings: Array, wanted: Array | None = None) -> Array:
        outputs = self._outputs
        return _fits(settings, outputs.strides, outputs.row_of_code, outputs.cells, self._data, wanted)

    def keys(self) -> Sequence[Hashable]:
        return (self._data[0].astype(np.int64) << 32 | self._data[2]).tolist()  # type: ignore[no-any-return]

    def datum(self, run: int) -> Any:
        return self._describe(int(self._data[0, run]), int(self._data[2, run]))

    def likelihoods(self, settings: Array, noise: float) -> Array:
        _, columns, observed = self._data
        outputs = self._outputs.cells[columns][:, self._outputs.rows].T
        fits, accepts = outputs == observed, outputs != REJECTED
        coverage = np.maximum(self._coverage, 1e-300)[:, None]
        if self._another_item:
            clean = 1 - noise * (coverage < 1 - 1e-9)  # a language with every item has none to be noise
            return np.where(fits, clean / coverage, noise / np.maximum(1 - coverage, 1e-12))
        rivals = _rivals(np.ascontiguousarray(outputs.T, dtype=np.int32)).T
        as_noise = noise * np.maximum(fits.sum(axis=0), 1) / np.maximum(rivals, 1) * accepts
        return np.asarray(np.where(fits, 1 - noise * (rivals > 0), as_noise) / coverage)

    @cached_property
    def _coverage(self) -> Array:
        """The share of items that each setting accepts: a smaller language makes each of its items likelier."""
        cells = self._outputs.cells
        shares = np.bincount(self._items.columns, self._items.shares, len(cells))
        return np.asarray((shares @ (cells != REJECTED))[self._outputs.rows])


@helper
def _item(keep: Array, alias: Array, first: Any, second: Any, step: int, slot: int) -> Any:
    place = below(len(keep), first, second, salt(step, slot))
    return place if uniform(first, second, salt(step, slot + 1)) < keep[place] else alias[place]


@kernel
def _draw(keep: Array, alias: Array, columns: Array, keys: Array, step: int, data: Array, observed: Array) -> None:
    # Hashing first and looking up after lets the hashing run on SIMD lanes.
    places, chances = np.empty(data.shape[1], np.uint32), np.empty(data.shape[1], np.float32)
    for run in range(data.shape[1]):
        places[run] = below(len(keep), keys[0, run], keys[1, run], salt(step, 0))
        chances[run] = uniform(keys[0, run], keys[1, run], salt(step, 1))
    for run in range(data.shape[1]):
        place = places[run]
        item = np.uint32(alias[place] + (place - alias[place]) * np.uint32(chances[run] < keep[place]))
        data[0, run], data[1, run], data[2, run] = item, columns[item], observed[item]


@kernel
def _generate(
    keep: Array, alias: Array, columns: Array, keys: Array, step: int, data: Array, cells: Array, targets: Array
) -> None:
    for run in range(data.shape[1]):
        slot = 0
        while cells[data[1, run], targets[run]] == REJECTED:
            slot += 2
            item = _item(keep, alias, keys[0, run], keys[1, run], step, slot)
            data[0, run], data[1, run] = item, columns[item]
        data[2, run] = cells[data[1, run], targets[run]]


@kernel
def _misstress(keys: Array, step: int, data: Array, cells: Array, rows: Array, struck: Array, noisy: Array) -> None:
    for run in range(data.shape[1]):
        for attempt in range(RIVAL_TRIES if struck[run] else 0):
            rival = below(len(rows), keys[0, run], keys[1, run], salt(step, _NOISE_SLOTS + attempt))
            output = cells[data[1, run], rows[rival]]
            if output != REJECTED and output != data[2, run]:
                data[2, run] = output
                noisy[run] += 1
                break


@kernel
def _reject(
    keep: Array,
    alias: Array,
    columns: Array,
    keys: Array,
    step: int,
    data: Array,
    cells: Array,
    targets: Array,
    struck: Array,
    noisy: Array,
) -> None:
    for run in range(data.shape[1]):
        for attempt in range(RIVAL_TRIES if struck[run] else 0):
            item = _item(keep, alias, keys[0, run], keys[1, run], step, _NOISE_SLOTS + 2 * attempt)
            if cells[columns[item], targets[run]] == REJECTED:
                data[0, run], data[1, run] = item, columns[item]
                noisy[run] += 1
                break


@kernel
def _fits(
    settings: Array, strides: Array, row_of_code: Array, cells: Array, data: Array, wanted: Array | None
) -> Array:
    count, parameters, runs = settings.shape
    out, codes = np.empty((count, runs), np.bool_), np.empty(_BLOCK, np.uint32)
    for start in range(0, runs, _BLOCK):
        columns, observed = data[1, start : start + _BLOCK], data[2, start : start + _BLOCK]
        for k in range(count):
            for run in range(len(columns)):
                codes[run] = 0
            for parameter in range(parameters):
                stride, values = strides[parameter], settings[k, parameter, start : start + _BLOCK]
                for run in range(len(columns)):
                    codes[run] += stride * values[run]
            if wanted is not None:
                # What is not wanted looks up one and the same cell, which spares the cache.
                asked = wanted[k, start : start + _BLOCK]
                for run in range(len(columns)):
                    codes[run] *= asked[run]
            fits = out[k, start : start + _BLOCK]
            for run in range(len(columns)):
                fits[run] = cells[np.uint32(columns[run]), row_of_code[codes[run]]] == observed[run]
    return out


@kernel
def _rivals(outputs: Array) -> Array:
    """[run, setting]: how many settings give another output than this one, without rejecting the item."""
    out = np.zeros(outputs.shape, np.int32)
    for run in range(len(outputs)):
        counts = np.zeros(outputs[run].max() + 2, np.int32)
        for output in outputs[run]:
            counts[output + 1] += 1
        for at, output in enumerate(outputs[run]):
            out[run, at] = outputs.shape[1] - counts[0] - counts[output + 1]
    return out
