"""race: a champion defends its place against a few challengers, each one change from a hypothesis already tried.

docs/race.md explains it. It sees one datum at a time and keeps none, and it knows only whether its own hypotheses fit.
"""

import math

import numpy as np

from ..circuits import Moves, switch
from ..compiled import helper, kernel
from ..conditions import Setting
from ..protocol import Array, Batch, Beliefs, Evidence, Hypothesis, Lanes, Snapshot, setting_of, tiled
from ..randomness import below, salt
from ..subsets import Subsets

FITS, MISSES, LEAD = range(3)
_DOUBT = 0.75
_AT_HOME = 4  # one free place in so many goes to a neighbour of the champion
_PROPOSALS = 16  # for each free place; the one tried longest ago gets it
_MEMORY = 1 << 11  # cells that say when a setting was last tried; settings share them by hash


class Race(Lanes):
    """Place 0 is the champion's. A hypothesis's lead is its fits less the champion's, over the data that both saw."""

    per_run = (
        "keys",
        "hypotheses",
        "record",
        "active",
        "last_tried",
        "crowned",
        "champions",
        "finished",
        "subsets_tried",
    )

    def __init__(self, batch: Batch, *, start: Setting | None, patience: int, caution: float) -> None:
        space, runs = batch.space, batch.keys.shape[1]
        places = len(space.arities) + 1
        self.keys, self.moves, self.examples = batch.keys, Moves(space), 0
        self.patience, self.caution = patience, caution
        self.hypotheses = np.repeat(tiled(start or space.default, runs)[None], places, axis=0)
        self.record = np.zeros((places, 3, runs), dtype=np.int32)
        self.active = np.zeros((places, runs), dtype=np.bool_)
        self.active[0] = True
        self.last_tried = np.zeros((_MEMORY, runs), dtype=np.int32)
        self.crowned, self.champions = np.zeros(runs, dtype=np.int64), np.ones(runs, dtype=np.int64)
        self.finished: Array = np.zeros(runs, dtype=np.bool_)
        self.subsets = Subsets(space)
        self.subsets_tried: list[set[Setting]] = [set() for _ in range(runs)]
        self._factors = np.array([pow(0x9E3779B1, at + 1, 1 << 32) for at in range(places - 1)])

    def step(self, evidence: Evidence) -> Array:
        self.examples += 1
        if self.examples > 1:
            moves = self.moves
            _recruit(
                self.hypotheses,
                self.record,
                self.active,
                self.last_tried,
                self.keys,
                self.examples,
                self._factors,
                moves.parameters,
                moves.offsets,
                moves.gates,
                moves.output,
            )
        crowned = _compete(evidence.fits(self.hypotheses, self.active), self.hypotheses, self.record, self.active)
        self.crowned[crowned] = self.examples
        self.champions += crowned
        # The more the champion misses, the noisier the data may be, and the longer a better rival takes to show.
        seen = self.record[0, FITS] + self.record[0, MISSES]
        tested = seen >= self.patience * (1 + self.caution * (self.record[0, MISSES] / seen) ** 2)
        self.finished = tested & ~(self.active & (self.record[:, LEAD] > 0)).any(axis=0)
        if self.subsets:
            for run in self.finished.nonzero()[0].tolist():
                self.finished[run] = not self._tries_a_subset(run)
        return np.asarray(self.finished)

    def _tries_a_subset(self, run: int) -> bool:
        """No datum can count against a superset. So a declared subset gets a place, and wins by keeping level."""
        holder, tried = setting_of(self.hypotheses[-1], run), self.subsets_tried[run]
        smaller = self.subsets.immediate(setting_of(self.hypotheses[0], run))
        if self.active[-1, run] and holder in smaller and holder in tried:
            if 2 * self.record[-1, FITS, run] >= self.patience:
                self.hypotheses[0, :, run], self.record[0, :, run] = holder, self.record[-1, :, run]
                self.active[-1, run], self.crowned[run] = False, self.examples
                self.champions[run] += 1
            return True
        for subset in smaller:
            if subset not in tried:
                tried.add(subset)
                self.hypotheses[-1, :, run], self.record[-1, :, run], self.active[-1, run] = subset, 0, True
                return True
        return False

    def snapshot(self, run: int) -> Snapshot:
        choice = setting_of(self.hypotheses[0], run) if self.finished[run] else None
        return Snapshot(choice, {"champions": self.champions.item(run)})

    def beliefs(self, run: int) -> Beliefs:
        hypotheses = []
        for place in self.active[:, run].nonzero()[0]:
            fits, misses, lead = self.record[place, :, run].tolist()
            note = f"{'challenger' if place else 'champion'}: fit {fits} of {fits + misses}"
            note += f", leads by {lead}" * (lead > 0)
            hypotheses.append(
                Hypothesis(setting_of(self.hypotheses[place], run), fits / max(fits + misses, 1), note=note)
            )
        events = (("New champion", (hypotheses[0].setting,)),) if self.crowned[run] == self.examples else ()
        return Beliefs(tuple(hypotheses), events=events)


@kernel
def _compete(fits: Array, hypotheses: Array, record: Array, active: Array) -> Array:
    """Scores one datum, crowns a challenger that leads by enough, and drops those that fall behind."""
    places, runs = fits.shape
    crowned = np.zeros(runs, np.bool_)
    for run in range(runs):
        for place in range(places):
            if active[place, run]:
                record[place, FITS if fits[place, run] else MISSES, run] += 1
                record[place, LEAD, run] += np.int32(fits[place, run]) - np.int32(fits[0, run])
        best, best_surplus = 0, 0.0
        for place in range(1, places):
            lead = record[place, LEAD, run]
            active[place, run] &= lead > 0 or fits[place, run]
            if active[place, run] and lead > 0:
                # Among many newcomers some will be lucky, and luck counts for more the more the champion misses.
                newness = math.log((1 + record[0, FITS, run]) / (1 + record[place, FITS, run]))
                surplus = lead - newness - _DOUBT * math.log(1 + record[0, MISSES, run])
                if surplus >= best_surplus:
                    best, best_surplus = place, surplus
        if best:
            crowned[run], margin = True, record[best, LEAD, run]
            _swap(hypotheses, best, run)
            _swap(record, best, run)
            for place in range(places):
                record[place, LEAD, run] = max(record[place, LEAD, run] - margin, 0)
    return crowned


@helper
def _swap(rows: Array, place: int, run: int) -> None:
    for at in range(rows.shape[1]):
        rows[0, at, run], rows[place, at, run] = rows[place, at, run], rows[0, at, run]


@kernel
def _recruit(
    hypotheses: Array,
    record: Array,
    active: Array,
    last_tried: Array,
    keys: Array,
    step: int,
    factors: Array,
    move_parameters: Array,
    move_offsets: Array,
    gates: Array,
    output: int,
) -> None:
    """Fills each free place with a single change to a hypothesis of the last datum, favouring those with most fits."""
    places, parameters, runs = hypotheses.shape
    parents, hashes, wheel = (
        np.empty((places, parameters), np.uint8),
        np.empty(places, np.int64),
        np.empty(places, np.int64),
    )
    child, wires = np.empty((parameters, 1), np.uint8), np.empty((len(gates), 1), np.uint8)
    for run in range(runs):
        total = 0
        for place in range(places):
            hashes[place] = 0
            for at in range(parameters):
                parents[place, at] = hypotheses[place, at, run]
                hashes[place] += factors[at] * parents[place, at]
            last_tried[_cell(hashes[place]), run] = step
            total += 1 + record[place, FITS, run]
            wheel[place] = total
        for place in range(1, places):
            if active[place, run]:
                continue
            oldest, chosen_cell = step, -1
            reach = total if below(_AT_HOME, keys[0, run], keys[1, run], salt(step, place)) else wheel[0]
            for proposal in range(_PROPOSALS):
                slot = places + 2 * (place * _PROPOSALS + proposal)
                spin, parent = below(reach, keys[0, run], keys[1, run], salt(step, slot)), 0
                while wheel[parent] <= spin:
                    parent += 1
                move = below(len(move_parameters), keys[0, run], keys[1, run], salt(step, slot + 1))
                at, offset = move_parameters[move], np.int64(move_offsets[move, 0])
                value = offset + (offset >= parents[parent, at])
                cell = _cell(hashes[parent] + factors[at] * (value - parents[parent, at]))
                if last_tried[cell, run] >= oldest:
                    continue
                for other in range(parameters):
                    child[other, 0] = value if other == at else parents[parent, other]
                switch(gates, np.int64(0), len(gates), child, wires, np.int64(1))
                if not wires[output, 0]:
                    last_tried[cell, run] = step
                    continue
                oldest, chosen_cell = last_tried[cell, run], cell
                for other in range(parameters):
                    hypotheses[place, other, run] = child[other, 0]
                if not oldest:
                    break
            if chosen_cell >= 0:
                last_tried[chosen_cell, run], active[place, run] = step, True
                record[place, FITS, run] = record[place, MISSES, run] = record[place, LEAD, run] = 0


@helper
def _cell(total: int) -> int:
    return ((total & 0xFFFFFFFF) * 0x2C1B3C6D >> 21) % _MEMORY
