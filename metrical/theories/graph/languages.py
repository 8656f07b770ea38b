"""Counting distinct languages without listing the settings.

Each item earns a random 64-bit number for each output, so a setting's total is a hash of its language.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from metrical.common.limits import MAX_COUNTED_LANGUAGES
from metrical.common.memo import Memo
from metrical.common.progress import Progress
from metrical.theories.outputs import Outputs

from .forms import Array
from .futures import Fork, Futures, Way
from .nodes import Graph, Node
from .sampling import sample
from .totals import CELLS_AT_ONCE, totals_of

SAMPLED = 100_000  # settings


class Count(NamedTuple):
    languages: int
    is_exact: bool


def count_languages(graph: Graph, items: Sequence[Any], outputs: Outputs, progress: Progress | None) -> Count:
    futures, chance = Futures(graph, items, outputs, progress), np.random.default_rng(0)
    of_item, of_output = (
        chance.integers(1 << 64, size=size, dtype=np.uint64) for size in (len(items), len(outputs) + 1)
    )
    of_origin = np.zeros(futures.origins[-1].max() + 1, np.uint64)
    for origins in futures.origins:
        np.add.at(of_origin, origins, of_item)
    starts = futures.forks(lambda origins, given: of_origin[origins] * of_output[given])
    estimate = _chao(totals_of(graph, starts, sample(graph.space, SAMPLED)))
    # The estimate errs low, so if even it is far over the limit there is no point in trying.
    exact = _count(starts, progress) if estimate < 2 * MAX_COUNTED_LANGUAGES else None
    if exact is None:
        return Count(min(max(estimate, MAX_COUNTED_LANGUAGES), graph.space.size), False)
    return Count(exact, True)


def _chao(totals: Array) -> int:
    """The bias-corrected estimate of how many kinds there are at least (Chao 1987)."""
    counts = np.unique(totals, return_counts=True)[1]
    once, twice = int((counts == 1).sum()), int((counts == 2).sum())
    return len(counts) + once * (once - 1) // (2 * (twice + 1))


def _count(starts: dict[Node, Way], progress: Progress | None) -> int | None:
    """None past the limit. A column is followed from a fork only the first time that it gets there."""
    chance, languages = np.random.default_rng(1), set[int]()
    hashes: Memo[Fork, Array] = Memo(lambda fork: chance.integers(1 << 64, size=len(fork.best), dtype=np.uint64))
    seen: Memo[Fork, set[int]] = Memo(lambda fork: set())
    followed = 0
    for first, column in starts.values():
        waiting, cells = {first: [column[None]]}, {first: len(column)}
        while waiting:
            # Columns wait to be followed together, unless they take too much room.
            full = [fork for fork in waiting if cells[fork] > CELLS_AT_ONCE]
            fork = max(full, key=lambda one: one.node.rank) if full else min(waiting, key=lambda one: one.node.rank)
            columns, most = np.concatenate(waiting.pop(fork)), CELLS_AT_ONCE // len(column) + 1
            columns, later = columns[:most], columns[most:]
            waiting, cells[fork] = waiting | ({fork: [later]} if len(later) else {}), later.size
            if fork.parameter is None:
                languages.update(fork.best.take(columns).sum(axis=1).tolist())
            else:
                rows = dict(zip(hashes[fork].take(columns).sum(axis=1).tolist(), range(len(columns))))
                columns = columns[[rows[key] for key in rows.keys() - seen[fork]]]
                seen[fork].update(rows)
                followed += len(columns)
            for way in filter(None, fork.ways if len(columns) else ()):
                waiting.setdefault(way.fork, []).append(way.classes.take(columns))
                cells[way.fork] = cells.get(way.fork, 0) + columns.size
            if len(languages) > MAX_COUNTED_LANGUAGES or followed > 20 * MAX_COUNTED_LANGUAGES:
                return None
            if progress:
                progress(len(languages), MAX_COUNTED_LANGUAGES)
    return len(languages)
