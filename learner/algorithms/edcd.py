"""Error-driven constraint demotion, with robust interpretive parsing (Tesar and Smolensky 2000)."""

from typing import Any, NamedTuple

import numpy as np

from ..compiled import helper
from ..drivers import Compiled, counters, driver
from ..evidence import Array, Evidence
from ..options import EdcdOptions
from ..protocol import Batch, Beliefs, Snapshot
from ..randomness import chance
from ..tableaux import NONE, Scale, arrange, best_parse, is_right, winner
from .rankers import hierarchy, leader, named, room


class Run(NamedTuple):
    strata: Array  # [setting, constraint]: 0 is the highest
    now: Array  # [setting]: streak (of data without an error), fits, updates
    key: Array


class Given(NamedTuple):
    patience: int
    scale: Scale  # room to work in


@helper
def step(me: Run, given: Given, evidence: Evidence) -> bool:
    finished = False
    for setting in range(len(me.strata)):
        tableaux: Any = evidence.judge
        tableau, strata, now = tableaux.of_item[setting, evidence.item], me.strata[setting], me.now[setting]
        for constraint in range(len(strata)):
            given.scale.values[constraint] = chance(me.key, evidence.example, constraint) - strata[constraint]
        arrange(given.scale)
        own = winner(tableaux, tableau, given.scale, evidence.output)
        if is_right(tableaux, own, evidence.output):
            now["streak"] += 1
            now["fits"] += 1
            finished |= now["streak"] >= given.patience
        else:
            now["streak"] = 0
            parse = best_parse(tableaux, tableau, given.scale, evidence.output)
            if parse != NONE:
                demote(strata, given.scale.order, tableaux.violations[own], tableaux.violations[parse])
                now["updates"] += 1
    return finished


@helper
def demote(strata: Array, order: Array, own: Array, parse: Array) -> None:
    """Each constraint that prefers its own form goes below the highest that prefers the parse."""
    for pivot in order:
        if own[pivot] > parse[pivot]:
            for constraint in range(len(strata)):
                if parse[constraint] > own[constraint]:
                    strata[constraint] = max(strata[constraint], strata[pivot] + 1)
            return


class Edcd(Compiled[Run, Given]):
    options_class, drive = EdcdOptions, driver(step)

    def __init__(self, batch: Batch, options: EdcdOptions) -> None:
        self.batch, self.settings = batch, list(batch.space)
        self.given = Given(options.patience, room(batch, False))
        strata = np.zeros((batch.runs, len(self.settings), len(batch.constraints)), np.int64)
        self.state = Run(
            strata, counters(strata.shape[:2], "streak", "fits", "updates"), np.ascontiguousarray(batch.keys.T)
        )

    def snapshot(self, run: int) -> Snapshot:
        at, strata = self._leader(run)
        streak, _, updates = self.state.now.item(run, at)
        figures = {"updates": updates, "strata": named(self.batch, strata + 1)}
        return Snapshot(hierarchy(self.settings[at], -strata, False), figures, streak < self.given.patience)

    def beliefs(self, run: int, example: int) -> Beliefs:
        return Beliefs(values=tuple((-self._leader(run)[1]).tolist()))

    def _leader(self, run: int) -> tuple[int, Array]:
        """With its strata, without the empty ones."""
        at = leader(self.state.now[run], self.given.patience)
        return at, np.unique(self.state.strata[run, at], return_inverse=True)[1]
