"""The error-driven learner (Nyberg 1992, section 1.4.2): one hypothesis, and one change at each failure."""

import numpy as np

from ..circuits import Moves
from ..conditions import Setting
from ..protocol import Array, Batch, Beliefs, Evidence, Hypothesis, Lanes, Snapshot, setting_of, tiled
from ..randomness import pick, uniforms


class ErrorDriven(Lanes):
    """With `greedy` it is Gibson and Wexler's Triggering Learning Algorithm."""

    per_run = ("keys", "hypothesis", "streak", "changes", "changed", "stuck")

    def __init__(self, batch: Batch, *, start: Setting | None, one_way: bool, greedy: bool, patience: int) -> None:
        runs = batch.keys.shape[1]
        self.keys, self.moves, self.examples = batch.keys, Moves(batch.space), 0
        self.one_way, self.greedy, self.patience = one_way, greedy, patience
        self.hypothesis = tiled(start or batch.space.default, runs)
        self.start = self.hypothesis[self.moves.parameters, :1].copy()
        self.streak, self.changes = np.zeros(runs, dtype=np.int64), np.zeros(runs, dtype=np.int64)
        self.changed, self.stuck = np.zeros(runs, dtype=np.bool_), np.zeros(runs, dtype=np.bool_)

    def step(self, evidence: Evidence) -> Array:
        self.examples += 1
        self.changed = ~evidence.fits(self.hypothesis[None])[0]
        if len(failed := self.changed.nonzero()[0]):
            current = np.take(self.hypothesis, failed, axis=1)
            neighbours, allowed = self.moves.neighbours(current)
            if self.one_way:
                allowed &= current[self.moves.parameters] == self.start
            self.stuck[failed] = ~allowed.any(axis=0)
            self.changed &= ~self.stuck
            move = pick(allowed, uniforms(self.keys[:, failed], self.examples)[0])
            proposal = self.hypothesis.copy()
            proposal[:, failed] = np.where(self.stuck[failed], current, neighbours[move, :, np.arange(len(failed))].T)
            if self.greedy:
                self.changed &= evidence.fits(proposal[None], self.changed[None])[0]
            self.hypothesis[:, self.changed] = proposal[:, self.changed]
            self.changes += self.changed
        self.streak = np.where(self.changed, 0, self.streak + 1)
        return np.asarray((self.streak >= self.patience) | self.stuck)

    def snapshot(self, run: int) -> Snapshot:
        settled = self.streak[run] >= self.patience or self.stuck[run]
        return Snapshot(setting_of(self.hypothesis, run) if settled else None, {"changes": self.changes.item(run)})

    def beliefs(self, run: int) -> Beliefs:
        note = "adopted after a failure" if self.changed[run] else "no change is left" if self.stuck[run] else ""
        return Beliefs(
            (Hypothesis(setting_of(self.hypothesis, run), self.streak.item(run) / self.patience, note=note),)
        )
