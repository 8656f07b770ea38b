"""The Gradual Learning Algorithm (Boersma 1997; Boersma and Pater 2016), with Jarosz's (2013) ways of parsing."""

from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from ..compiled import helper
from ..drivers import Compiled, counters, driver
from ..evidence import Array, Evidence
from ..options import GlaOptions
from ..protocol import Batch, Beliefs, Snapshot
from ..randomness import pick
from ..tableaux import NONE, Scale, arrange, best_parse, is_right, winner
from .rankers import hierarchy, leader, named, room

RIP, RRIP, EIP = range(3)
_MOST_DRAWS = 1_000  # of expected interpretive parsing
_NORMAL = np.array([NormalDist().inv_cdf((at + 0.5) / 16_384) for at in range(16_384)], np.float32)


class Run(NamedTuple):
    moves: Array  # [setting, constraint]: a value is the first one, and so many steps
    now: Array  # [setting]: streak (of data that it fitted without noise), fits, updates
    key: Array


class Given(NamedTuple):
    first: float
    rate: float
    noise: Array  # evenly spaced quantiles of it
    parsing: int
    patience: int
    scale: Scale  # room to work in


@helper
def step(me: Run, given: Given, evidence: Evidence) -> bool:
    finished = False
    for setting in range(len(me.moves)):
        tableaux: Any = evidence.judge
        tableau, moves, now = tableaux.of_item[setting, evidence.item], me.moves[setting], me.now[setting]
        if fits_without_noise(moves, given, tableau, evidence):
            now["streak"] += 1
            now["fits"] += 1
        else:
            now["streak"] = 0
        finished |= now["streak"] >= given.patience
        if now["streak"] == given.patience:  # it stops as it is
            continue
        own = evaluate(moves, me.key, given, tableau, evidence, 0)
        if not is_right(tableaux, own, evidence.output):
            parse = interpret(moves, me.key, given, tableau, evidence)
            if parse != NONE:
                update(moves, tableaux.violations[own], tableaux.violations[parse], given.scale.weighted)
                now["updates"] += 1
    return finished


@helper
def fits_without_noise(moves: Array, given: Given, tableau: int, evidence: Evidence) -> bool:
    for constraint in range(len(moves)):
        given.scale.values[constraint] = given.first + given.rate * moves[constraint]
    arrange(given.scale)
    return is_right(evidence.judge, winner(evidence.judge, tableau, given.scale, evidence.output), evidence.output)


@helper
def evaluate(moves: Array, key: Array, given: Given, tableau: int, evidence: Evidence, draw: int) -> Any:
    add_noise(moves, key, given, evidence.example, draw)
    return winner(evidence.judge, tableau, given.scale, evidence.output)


@helper
def add_noise(moves: Array, key: Array, given: Given, example: int, draw: int) -> None:
    for constraint in range(len(moves)):
        noise = given.noise[pick(len(given.noise), key, example, draw * len(moves) + constraint)]
        given.scale.values[constraint] = given.first + given.rate * moves[constraint] + noise
    arrange(given.scale)


@helper
def interpret(moves: Array, key: Array, given: Given, tableau: int, evidence: Evidence) -> Any:
    if given.parsing == EIP:
        for draw in range(1, _MOST_DRAWS + 1):
            candidate = evaluate(moves, key, given, tableau, evidence, draw)
            if is_right(evidence.judge, candidate, evidence.output):
                return candidate
        return NONE
    if given.parsing == RRIP:
        add_noise(moves, key, given, evidence.example, 1)
    return best_parse(evidence.judge, tableau, given.scale, evidence.output)


@helper
def update(moves: Array, own: Array, parse: Array, in_proportion: bool) -> None:
    for constraint in range(len(moves)):
        difference = np.int64(own[constraint] - parse[constraint])
        moves[constraint] += difference if in_proportion else np.sign(difference)


class Gla(Compiled[Run, Given]):
    options_class, drive = GlaOptions, driver(step)

    def __init__(self, batch: Batch, options: GlaOptions) -> None:
        self.batch, self.settings = batch, list(batch.space)
        parsing, scale = ("rip", "rrip", "eip").index(options.parsing), room(batch, options.evaluation == "hg")
        self.given = Given(
            options.first_value, options.rate, _NORMAL * options.deviation, parsing, options.patience, scale
        )
        moves = np.zeros((batch.runs, len(self.settings), len(batch.constraints)), np.int64)
        self.state = Run(
            moves, counters(moves.shape[:2], "streak", "fits", "updates"), np.ascontiguousarray(batch.keys.T)
        )

    def snapshot(self, run: int) -> Snapshot:
        at, values = self._leader(run)
        streak, _, updates = self.state.now.item(run, at)
        choice = hierarchy(self.settings[at], values, self.given.scale.weighted)
        return Snapshot(choice, {"updates": updates, "values": named(self.batch, values)}, streak < self.given.patience)

    def beliefs(self, run: int, example: int) -> Beliefs:
        return Beliefs(values=tuple(self._leader(run)[1].tolist()))

    def _leader(self, run: int) -> tuple[int, Array]:
        at = leader(self.state.now[run], self.given.patience)
        return at, self.given.first + self.given.rate * self.state.moves[run, at]
