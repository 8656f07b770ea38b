"""What all the runs on one grammar and one source share: the items, and what settings make of them."""

import math
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from metrical.analysis.predictions import tabulate
from metrical.common.limits import MAX_LISTED_SETTINGS
from metrical.common.memo import Memo
from metrical.learner import Array, Judge
from metrical.theories.grammar import Grammar
from metrical.theories.graph.sampling import sample
from metrical.theories.outputs import Outputs
from metrical.theories.protocol import Choice, Inventory, Item
from metrical.theories.table import Table

from .pools import Listed, Unlisted, pool_of
from .source import DataSource
from .walker import Walker

_TABLE_SETTINGS, _TABLE_CODES, _TABLE_CELLS = 5_000, 1 << 24, 100_000_000


class Environment:
    """In a small space all answers are read off the graph beforehand. Otherwise learners walk it, to the same end."""

    def __init__(self, grammar: Grammar, source: DataSource, tabulated: bool = True) -> None:
        self.grammar, self.source, self.outputs = grammar, source, Outputs(source.comparison)
        self.rival = grammar if source.corpus else source.grammar  # whose settings give the data, and the noise
        self.pool: Listed | Unlisted
        self.observed: Array | None = None  # the output of each item of a corpus
        self.table: Table | None = None
        self._walkers: Memo[tuple[Grammar, int], Walker] = Memo(lambda key: Walker(key[0], self.outputs))
        if source.corpus:
            data = grammar.domain.data(source.corpus, source.comparison)
            weights = [datum.types if source.by_types else datum.tokens for datum in source.corpus]
            self.pool = Listed([datum.item for datum in data], np.array(weights))
            self.observed = np.array([self.outputs[datum.output] for datum in data], np.int32)
        else:
            inventory = grammar.domain.inventory(source.grammar, source.generation)
            assert isinstance(inventory, Inventory)
            self.pool = pool_of(inventory)
        grammars = list(dict.fromkeys([grammar, self.rival]))
        if tabulated and isinstance(self.pool, Listed) and all(map(_is_small, grammars)):
            self._tabulate([(one, setting) for one in grammars for setting in one.settings])

    def judge(self, grammar: Grammar, items: Sequence[Item]) -> Judge:
        if self.table is not None:
            return self._judges[grammar]
        return Judge.of(walk=self._walkers[grammar, threading.get_ident()].over(items))

    @cached_property
    def rivals(self) -> Array:
        """The settings whose outputs serve as noise: all, or a sample of a large space."""
        if not self.rival.is_listable:
            return sample(self.rival.space, MAX_LISTED_SETTINGS)
        return np.array(self.rival.settings, np.int8).reshape(self.rival.space.size, -1)

    @cached_property
    def every_output(self) -> tuple[Table, Array]:
        """Of the learner's settings, and then the rival's; and each item's column."""
        choices = self._choices if self.table is not None else [(self.grammar, one) for one in self.grammar.settings]
        items, columns = self.grammar.domain.group(choices, self.pool.items)
        return self.table or tabulate(choices, items, self.outputs), np.array(columns)

    @cached_property
    def languages(self) -> dict[Choice, int] | None:
        """Each choice's, if the table holds all the items that equivalence is judged on."""
        if self.table is None or self.source.corpus:
            return None
        tried = self.source.tried(self._choices)
        is_whole = len(tried.items) == self.table.cells.shape[1] and not tried.sampled
        return dict(zip(self._choices, self.table.rows.tolist())) if is_whole else None

    def _tabulate(self, choices: list[Choice]) -> None:
        items, columns = self.grammar.domain.group(choices, self.pool.items)
        if len(items) * len(choices) > _TABLE_CELLS:
            return
        table = tabulate(choices, items, self.outputs)
        if len(self.outputs) >= 1 << 15:
            return
        self.table, self._choices, self._judges = table, choices, {}
        cells, start = np.ascontiguousarray(table.cells.T, np.int16), 0
        for grammar in dict.fromkeys(one for one, _ in choices):
            strides = np.cumprod([1, *grammar.space.arities]).astype(np.uint32)
            rows = np.zeros(strides[-1], np.uint32)
            rows[np.array(grammar.settings, np.uint32) @ strides[:-1]] = table.rows[start : start + grammar.space.size]
            self._judges[grammar] = Judge.of(
                cells=cells, columns=np.array(columns, np.uint32), rows=rows, strides=strides[:-1].copy()
            )
            start += grammar.space.size


environment = lru_cache(maxsize=8)(Environment)


def _is_small(grammar: Grammar) -> bool:
    return grammar.space.size <= _TABLE_SETTINGS and math.prod(grammar.space.arities) <= _TABLE_CODES
