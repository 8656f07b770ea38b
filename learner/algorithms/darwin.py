"""Clark's genetic learner, after Nyberg (1992, section 1.4.3): fitness, crossover and mutation."""

import numpy as np

from ..circuits import Moves
from ..protocol import Array, Batch, Beliefs, Evidence, Hypothesis, Lanes, Snapshot, setting_of
from ..randomness import subkeys, uniforms
from ..sampling import Sampler, probability_array, uniform_rows
from ..subsets import Subsets


class Darwin(Lanes):
    """Member 0 is the fittest of the last generation, and keeps its place on a tie."""

    per_run = ("keys", "population", "hits", "reign")

    def __init__(
        self,
        batch: Batch,
        *,
        population: int,
        lifespan: int,
        crossover: float,
        mutation: float,
        superset_penalty: float,
        patience: int,
    ) -> None:
        space, runs = batch.space, batch.keys.shape[1]
        self.keys, self.moves, self.examples = batch.keys, Moves(space), 0
        self.lifespan, self.crossover, self.mutation, self.patience = lifespan, crossover, mutation, patience
        self.arities = np.array(space.arities)[None, :, None]
        # A value is penalised for each smaller value that it includes.
        sizes = [[superset_penalty * len(smaller) for smaller in below] for below in Subsets(space).below]
        self.penalties = probability_array(sizes, 1)[:, :, 0]
        chances = probability_array(uniform_rows(space), population * runs)
        founders = Sampler(space).draw(chances, subkeys(self.keys, population), 0)[0]
        self.population = np.ascontiguousarray(founders.reshape(-1, population, runs).transpose(1, 0, 2))
        self.hits = np.zeros((population, runs), dtype=np.int64)
        self.reign = np.zeros(runs, dtype=np.int64)

    def step(self, evidence: Evidence) -> Array:
        self.examples += 1
        self.hits += evidence.fits(self.population)
        if self.examples % self.lifespan == 0:
            self._breed()
        return self.reign >= self.patience

    def _breed(self) -> None:
        size, parameters, runs = self.population.shape
        places = np.arange(parameters)[None, :, None]
        fitness = self.hits - self.penalties[self.population, places].sum(axis=1)
        chance = uniforms(self.keys, self.examples, size * (6 + 2 * parameters)).reshape(-1, size, runs)
        mother, father = self._tournament(fitness, chance[0:2]), self._tournament(fitness, chance[2:4])
        cut = np.where(chance[4] < self.crossover, chance[5] * parameters, parameters)
        children = np.where(places < cut[:, None], mother, father)
        mutates, shift = (part.transpose(1, 0, 2) for part in np.split(chance[6:], 2))
        mutated = (children + 1 + (shift * (self.arities - 1)).astype(np.int64)) % self.arities
        children = np.where(mutates < self.mutation, mutated, children).astype(np.uint8)
        children = np.where(self.moves.legal(children)[:, None], children, mother)
        fittest = np.take_along_axis(self.population, fitness.argmax(axis=0)[None, None], axis=0)[0]
        self.reign = np.where((fittest == self.population[0]).all(axis=0), self.reign + 1, 0)
        children[0] = fittest
        self.population = np.ascontiguousarray(children)
        self.hits[:] = 0

    def _tournament(self, fitness: Array, chance: Array) -> Array:
        """For each child, the fitter of two members picked at random."""
        one, other = (chance * len(fitness)).astype(np.int64)
        winner = np.where(np.take_along_axis(fitness, one, 0) >= np.take_along_axis(fitness, other, 0), one, other)
        return np.take_along_axis(self.population, winner[:, None], axis=0)

    def snapshot(self, run: int) -> Snapshot:
        choice = setting_of(self.population[0], run) if self.reign[run] >= self.patience else None
        return Snapshot(choice, {"generations": self.examples // self.lifespan})

    def beliefs(self, run: int) -> Beliefs:
        members = [setting_of(member, run) for member in self.population]
        commonest = sorted(dict.fromkeys(members), key=lambda member: (member != members[0], -members.count(member)))
        shares = [(member, members.count(member) / len(members)) for member in commonest[:5]]
        return Beliefs(tuple(Hypothesis(*share, note="fittest" * (share[0] == members[0])) for share in shares))
