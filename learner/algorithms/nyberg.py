"""Nyberg's (1992) learner: chapter 2, Figures 2.5 to 2.10, with the extensions proposed in section 5.3."""

import math

import numpy as np

from ..circuits import Moves
from ..compiled import kernel
from ..conditions import Setting
from ..errors import CannotLearn
from ..protocol import Array, Batch, Beliefs, Evidence, Hypothesis, Lanes, Snapshot, setting_of, tiled
from ..randomness import pick, uniforms
from ..seen import Seen
from ..subsets import Subsets

EMPTY, ACTIVE, JUST_PRUNED = 0, 1, 2


class Nyberg(Lanes):
    """The active list is a row of slots for each run, in order of activation."""

    _per_slot = ("hypotheses", "status", "score", "change", "activated")
    per_run = (*_per_slot, "keys", "expansions", "pivot", "expanded_at", "chosen", "exhausted", "pruned", "best")

    def __init__(
        self,
        batch: Batch,
        *,
        reward: int,
        penalty: int,
        k: float,
        epsilon: float,
        start: Setting | None,
        revisit: bool,
        remember: bool,
        head_start: int,
        subset_period: int,
        min_examples: int,
    ) -> None:
        space, runs = batch.space, batch.keys.shape[1]
        self.reward, self.penalty, self.k, self.min_examples = reward, penalty, k, min_examples
        self.remember, self.head_start, self.subset_period = remember, head_start, subset_period
        self.threshold = math.log(2 / epsilon - 1) / k  # the score at which the weight is 1 − ε
        if head_start + reward > self.threshold and head_start:
            hint = f"Keep it under {self.threshold - reward:.0f}."
            raise CannotLearn("With that head start a subset would be chosen on one example", hint)
        self.revisit = revisit
        self.moves, self.subsets, self.expanded_from = Moves(space), Subsets(space), Seen(space)
        self.keys, self.examples = batch.keys, 0

        self.pivot = tiled(start or space.default, runs)
        self.hypotheses = np.repeat(self.pivot[None], len(self.moves), axis=0)
        self.status = np.zeros((len(self.moves), runs), dtype=np.uint8)
        self.score, self.change, self.activated = (np.zeros(self.status.shape, dtype=np.int64) for _ in range(3))
        self.status[0] = ACTIVE
        self.expansions, self.expanded_at = np.zeros(runs, dtype=np.int64), np.zeros(runs, dtype=np.int64)
        self.chosen, self.exhausted = np.full(runs, -1), np.zeros(runs, dtype=np.bool_)
        self.pruned: list[set[Setting]] = [set() for _ in range(runs if self.subsets else 0)] or [set()] * runs
        self.best: list[dict[Setting, int]] = [{} for _ in range(runs)] if remember else [{}] * runs

    def step(self, evidence: Evidence) -> Array:
        self.examples += 1
        if len(exhausted := self.exhausted.nonzero()[0]):
            self._expand(exhausted)
        self.status &= ACTIVE  # empties the slots of those pruned on the last datum
        # With subsets or memory, a run pauses at each confident hypothesis, which may lengthen its list.
        pausing = bool(self.subsets) or self.remember
        cursor, paused = np.zeros(len(self.chosen), dtype=np.int64), np.ones(len(self.chosen), dtype=np.bool_)
        while paused.any():
            fits = evidence.fits(self.hypotheses, self.status == ACTIVE)
            _weigh(
                fits,
                self.status,
                self.score,
                self.change,
                cursor,
                paused,
                self.reward,
                self.penalty,
                self.threshold,
                pausing,
            )
            for run in paused.nonzero()[0].tolist():
                self._on_confident(run, cursor[run] - 1)
        if self.subsets:
            for slot, run in zip(*(self.status == JUST_PRUNED).nonzero()):
                self.pruned[run].add(self._setting(slot, run))
        _choose(self.status, self.score, self.threshold, self.chosen, self.exhausted)
        if self.examples < self.min_examples:
            self.chosen[:] = -1
        return self.chosen >= 0

    def _expand(self, runs: Array) -> None:
        """Activates the neighbours of one of the hypotheses just pruned, picked at random."""
        keys = self.keys[:, runs]
        slot = pick(self.status[:, runs] == JUST_PRUNED, uniforms(keys, self.examples)[0])
        pivot = np.ascontiguousarray(self.hypotheses[slot, :, runs].T)
        neighbours, wanted = self.moves.neighbours(pivot)
        if not self.revisit:
            self.expanded_from.add(pivot, keys)
            fresh = self.expanded_from.lacks(neighbours, keys, wanted)
            wanted = np.where(fresh.any(axis=0), fresh, wanted)
        alone = ~wanted.any(axis=0)
        neighbours[0][:, alone], wanted[0, alone] = pivot[:, alone], True
        _activate(runs, neighbours, wanted, self.examples, self.hypotheses, self.status, self.score, self.activated)
        self.pivot[:, runs], self.expanded_at[runs] = pivot, self.examples
        self.expansions[runs] += 1
        if self.remember:
            for slot, lane in zip(*wanted.nonzero()):
                run = runs[lane]
                self.score[slot, run] = self.best[run].get(self._setting(slot, run), 0)

    def _on_confident(self, run: int, slot: int) -> None:
        """The Relaxed Subset Principle (section 2.4): try its subsets, and give up its supersets."""
        confident = self._setting(slot, run)
        if self.remember:
            self.best[run][confident] = max(self.best[run].get(confident, 0), self.score[slot, run])
        if not self.subsets:
            return
        listed = {self._setting(other, run): other for other in self.status[:, run].nonzero()[0].tolist()}
        returning = self.subset_period and self.examples % self.subset_period == 0
        for subset in self.subsets.immediate(confident):
            if subset not in listed and (returning or subset not in self.pruned[run]):
                self._append(run, subset, max(self.head_start, self.best[run].get(subset, 0)))
        for other, at in listed.items():
            if self.subsets.includes(other, confident) and self.status[at, run] == ACTIVE:
                self.status[at, run] = JUST_PRUNED
                self.change[at, run] *= at < slot

    def _append(self, run: int, setting: Setting, score: int) -> None:
        slot = self.status[:, run].nonzero()[0][-1] + 1
        if slot == len(self.status):
            for name in self._per_slot:
                setattr(self, name, np.concatenate([getattr(self, name), np.zeros_like(getattr(self, name)[:2])]))
        self.hypotheses[slot, :, run], self.status[slot, run] = setting, ACTIVE
        self.score[slot, run], self.activated[slot, run] = score, self.examples

    def _setting(self, slot: int, run: int) -> Setting:
        return setting_of(self.hypotheses[slot], run)

    def snapshot(self, run: int) -> Snapshot:
        slot = self.chosen.item(run)
        figures: dict[str, float | None] = {"expansions": self.expansions.item(run), "activated": None, "weight": None}
        if slot < 0:
            return Snapshot(None, figures)
        figures["activated"], figures["weight"] = self.activated.item(slot, run), self._weight(slot, run)
        return Snapshot(self._setting(slot, run), figures)

    def _weight(self, slot: int, run: int) -> float:
        return math.tanh(self.k * self.score.item(slot, run) / 2)  # = 2 / (1 + e^(−k·score)) − 1

    def beliefs(self, run: int) -> Beliefs:
        slots = self.status[:, run].nonzero()[0].tolist()
        hypotheses = []
        for slot in slots:
            note = "pruned" if self.status[slot, run] == JUST_PRUNED else ""
            if self.activated[slot, run] == self.examples != self.expanded_at[run]:
                note = f"activated as a subset{', pruned' * bool(note)}"
            elif note and self.score[slot, run] >= -self.threshold:
                note = "pruned as a superset"
            hypotheses.append(
                Hypothesis(self._setting(slot, run), self._weight(slot, run), self.change.item(slot, run), note)
            )
        if self.expanded_at[run] != self.examples:
            return Beliefs(tuple(hypotheses))
        events = (
            ("None is active. Expanding from", (setting_of(self.pivot, run),)),
            ("Activating", tuple(one.setting for one in hypotheses)),
        )
        return Beliefs(tuple(hypotheses), events=events)


@kernel
def _weigh(
    fits: Array,
    status: Array,
    score: Array,
    change: Array,
    cursor: Array,
    paused: Array,
    reward: int,
    penalty: int,
    threshold: float,
    pausing: bool,
) -> None:
    """Goes on through each paused run's list, to its end or to the next confident hypothesis."""
    going = paused.copy()
    for run in range(len(paused)):
        paused[run] = False
    for slot in range(len(status)):
        states, scores, changes, verdicts = status[slot], score[slot], change[slot], fits[slot]
        # Without branches, since which runs have a hypothesis in this slot cannot be predicted.
        for run in range(len(paused)):
            due = (states[run] == ACTIVE) & going[run] & (slot >= cursor[run])
            gain = due * (verdicts[run] * (reward + penalty) - penalty)
            scores[run] += gain
            changes[run] = gain + (not due) * changes[run]
            states[run] += due & (scores[run] < -threshold)  # from ACTIVE to JUST_PRUNED
        for run in range(len(paused) if pausing else 0):
            if states[run] == ACTIVE and going[run] and slot >= cursor[run] and scores[run] > threshold:
                going[run], paused[run], cursor[run] = False, True, slot + 1


@kernel
def _choose(status: Array, score: Array, threshold: float, chosen: Array, exhausted: Array) -> None:
    """A run chooses its highest hypothesis, the first on a tie, once all that are active are confident."""
    for run in range(len(chosen)):
        best, doubtful = -1, False
        for slot in range(len(status)):
            if status[slot, run] == ACTIVE:
                if score[slot, run] <= threshold:
                    doubtful = True
                    break
                if best < 0 or score[slot, run] > score[best, run]:
                    best = slot
        chosen[run], exhausted[run] = -1 if doubtful else best, best < 0 and not doubtful


@kernel
def _activate(
    runs: Array,
    neighbours: Array,
    wanted: Array,
    examples: int,
    hypotheses: Array,
    status: Array,
    score: Array,
    activated: Array,
) -> None:
    for slot in range(len(status)):
        for lane, run in enumerate(runs):
            status[slot, run] = ACTIVE if slot < len(wanted) and wanted[slot, lane] else EMPTY
            if status[slot, run] == ACTIVE:
                score[slot, run], activated[slot, run] = 0, examples
                for parameter in range(hypotheses.shape[1]):
                    hypotheses[slot, parameter, run] = neighbours[slot, parameter, lane]
