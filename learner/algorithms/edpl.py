"""Nazarov and Jarosz's Expectation Driven Parameter Learner: each value gets the credit that it earns."""

import numpy as np

from ..protocol import Array, Batch, Beliefs, Evidence, Lanes, Snapshot
from ..randomness import subkeys
from ..sampling import Sampler, probability_array, rows_of, uniform_rows

_ATTEMPTS = 20  # a held value may need a partner that has become unlikely; a sample still illegal fits nothing


class Edpl(Lanes):
    """For each value v it estimates P(fit | v) from samples with v held, and moves p(v) towards p(v | fit)."""

    per_run = ("keys", "probabilities", "favourites", "steady")

    def __init__(self, batch: Batch, *, rate: float, samples: int, patience: int) -> None:
        self.space, self.rate, self.samples, self.patience = batch.space, rate, samples, patience
        runs = batch.keys.shape[1]
        self.sampler, self.examples = Sampler(self.space), 0
        self.values = [(p, value) for p, arity in enumerate(self.space.arities) for value in range(arity)]
        self.keys = subkeys(batch.keys, len(self.values) * samples).reshape(2, len(self.values), samples, runs)
        self.probabilities = probability_array(uniform_rows(self.space), runs)
        self.favourites = self.probabilities.argmax(axis=0)
        self.steady = np.zeros(runs, dtype=np.int64)

    def step(self, evidence: Evidence) -> Array:
        self.examples += 1
        joint = np.zeros_like(self.probabilities)
        for at, (parameter, value) in enumerate(self.values):
            joint[value, parameter] = self._chance_of_fit(evidence, at) * self.probabilities[value, parameter]
        total = np.cumsum(joint, axis=0)[-1]
        given_fit = np.divide(joint, total, out=self.probabilities.copy(), where=total > 0)
        self.probabilities += np.float32(self.rate) * (given_fit - self.probabilities)
        np.maximum(self.probabilities, np.float32(1e-20) * (self.probabilities > 0), out=self.probabilities)
        favourites = self.probabilities.argmax(axis=0)
        self.steady = np.where((favourites == self.favourites).all(axis=0), self.steady + 1, 0)
        self.favourites = favourites
        return self.steady >= self.patience

    def _chance_of_fit(self, evidence: Evidence, at: int) -> Array:
        parameter, value = self.values[at]
        held = self.probabilities.copy()
        held[:, parameter] = 0
        held[value, parameter] = 1
        keys = np.ascontiguousarray(self.keys[:, at]).reshape(2, -1)
        drawn = self.sampler.draw(np.tile(held, self.samples), keys, self.examples, _ATTEMPTS)
        settings = drawn[0].reshape(held.shape[1], self.samples, -1).transpose(1, 0, 2)
        legal = drawn[1].any(axis=0).reshape(self.samples, -1)
        return np.asarray((evidence.fits(np.ascontiguousarray(settings), legal) & legal).mean(axis=0))

    def snapshot(self, run: int) -> Snapshot:
        settled = self.steady[run] >= self.patience
        return Snapshot(self.space.likeliest(rows_of(self.probabilities, self.space, run)) if settled else None, {})

    def beliefs(self, run: int) -> Beliefs:
        return Beliefs(probabilities=rows_of(self.probabilities, self.space, run))
