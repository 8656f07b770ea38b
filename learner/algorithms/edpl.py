"""Nazarov and Jarosz's Expectation Driven Parameter Learner: each value gets the credit that it earns."""

from typing import Any, NamedTuple

import numpy as np

from metrical.dsl import Space

from ..compiled import helper
from ..drivers import Compiled, counters, driver
from ..evidence import Array, Evidence, fits
from ..options import EdplOptions
from ..protocol import Batch, Beliefs, Snapshot, chances_of
from ..randomness import subkeys
from ..sampling import Sampler, draw, probability_array, rows_of, sampler, uniform_rows

_ATTEMPTS = 20  # a held value may need a partner that has become unlikely; a sample still illegal fits nothing
_FLOOR = np.float32(1e-20)


class Run(NamedTuple):
    probabilities: Array  # [value, parameter]
    favourites: Array
    now: Array  # steady (for so many data, the favourites have stayed)
    keys: Array  # [2, sample]


class Given(NamedTuple):
    arities: Array
    root: int  # a parameter that is never suspended, and so is drawn in any legal sample
    rate: np.float32
    samples: int  # for each value
    patience: int
    sampler: Sampler  # this and the rest are room to work in
    held: Array
    joint: Array


@helper
def step(me: Run, given: Given, evidence: Evidence) -> bool:
    """Estimates P(fit | value) from samples with the value held, and moves P(value) towards P(value | fit)."""
    sample_with_each_value_held(me, given, evidence.example)
    me.now["steady"] += 1
    first_sample = 0
    for parameter, arity in enumerate(given.arities):
        probabilities, total = me.probabilities[:, parameter], np.float32(0)
        for value in range(arity):
            given.joint[value] = chance_of_fit(given, evidence, first_sample) * np.float64(probabilities[value])
            total += given.joint[value]
            first_sample += given.samples
        favourite = 0
        for value in range(arity):
            if total > 0:
                moved = probabilities[value] + given.rate * (given.joint[value] / total - probabilities[value])
                probabilities[value] = max(moved, _FLOOR) if moved > 0 else moved
            if probabilities[value] > probabilities[favourite]:
                favourite = value
        if favourite != me.favourites[parameter]:
            me.favourites[parameter], me.now["steady"] = favourite, 0
    return bool(me.now["steady"] >= given.patience)


@helper
def sample_with_each_value_held(me: Run, given: Given, example: int) -> None:
    first_sample = 0
    for parameter, arity in enumerate(given.arities):
        for value in range(len(given.held)):
            chances = given.held[value, parameter]
            for sample in range(len(chances)):
                chances[sample] = me.probabilities[value, parameter]
            for sample in range(arity * given.samples):
                chances[first_sample + sample] = 1 if 0 <= sample - value * given.samples < given.samples else 0
        first_sample += arity * given.samples
    draw(given.sampler, given.held, me.keys, example, _ATTEMPTS)


@helper
def chance_of_fit(given: Given, evidence: Evidence, first_sample: int) -> Any:
    settings, drawn, fitted = given.sampler.drawn[0], given.sampler.drawn[1], 0
    for sample in range(first_sample, first_sample + given.samples):
        if drawn[given.root, sample] and fits(settings[:, sample], evidence):
            fitted += 1
    return fitted / given.samples


class Edpl(Compiled[Run, Given]):
    options_class, drive = EdplOptions, driver(step)

    def __init__(self, batch: Batch, options: EdplOptions) -> None:
        self.names = batch.names
        self.space, lanes = batch.space, sum(batch.space.arities) * options.samples
        first = probability_array(uniform_rows(batch.space), batch.runs).transpose(2, 0, 1)
        keys = subkeys(batch.keys, lanes).reshape(2, lanes, batch.runs).transpose(2, 0, 1)
        self.state = Run(first.copy(), first.argmax(axis=1), counters(batch.runs, "steady"), keys.copy())
        room = (sampler(batch.space, lanes), probability_array(uniform_rows(batch.space), lanes), first[0, :, 0].copy())
        constants = (np.float32(options.rate), options.samples, options.patience)
        self.given = Given(np.array(batch.space.arities), batch.space.order[0], *constants, *room)

    @classmethod
    def most_runs(cls, options: EdplOptions, space: Space) -> int:
        return max(100_000 // (sum(space.arities) * options.samples), 1)

    def snapshot(self, run: int) -> Snapshot:
        settled = self.state.now[run]["steady"] >= self.given.patience
        rows = self.beliefs(run, 0).probabilities
        choice = self.space.likeliest(rows) or self.space.default
        return Snapshot(choice, chances_of(choice, rows, self.names), not settled)

    def beliefs(self, run: int, example: int) -> Beliefs:
        return Beliefs(probabilities=rows_of(self.state.probabilities[run], self.space))
