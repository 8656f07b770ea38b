"""The ideal learner (Nyberg 1992, section 6.1): the exact posterior over the whole space."""

from functools import cached_property

import numpy as np

from ..errors import CannotLearn
from ..protocol import Array, Batch, Beliefs, Evidence, Hypothesis, Lanes, Snapshot

MAX_SETTINGS = 5_000
_NOISE_IN_REAL_DATA = 0.25


class Ideal(Lanes):
    """It starts with all settings equally likely, and stops when one language is likely enough."""

    per_run = ("posterior", "certainty", "language")

    def __init__(self, batch: Batch, *, confidence: float, assumed_noise: float | None) -> None:
        if batch.space.size > MAX_SETTINGS:
            cause = f"ideal weighs every setting, and {batch.space.size:,} is over its limit of {MAX_SETTINGS:,}"
            raise CannotLearn(cause, "Use a learner that searches, such as race or nyberg.")
        runs = batch.keys.shape[1]
        assert batch.insight
        self.confidence, self.insight = confidence, batch.insight
        self.noise = next(rate for rate in (assumed_noise, self.insight.noise, _NOISE_IN_REAL_DATA) if rate is not None)
        self.settings = np.array(list(batch.space), dtype=np.uint8)
        self.posterior = np.full((len(self.settings), runs), 1 / len(self.settings))
        self.certainty, self.language = np.zeros(runs), np.zeros(runs, dtype=np.int64)

    @cached_property
    def languages(self) -> Array:
        """Not asked for until a datum has been weighed, so that data without a table are refused quickly."""
        return self.insight.languages()

    @cached_property
    def _grouping(self) -> tuple[Array, Array, Array]:
        """The settings in order of language, each language's number, and where it starts."""
        order = np.argsort(self.languages, kind="stable")
        numbers, starts = np.unique(self.languages[order], return_index=True)
        return order, numbers, starts

    def step(self, evidence: Evidence) -> Array:
        weighed = self.posterior * evidence.likelihoods(self.settings, self.noise)
        total = np.cumsum(weighed, axis=0)[-1]  # unlike `sum`, it adds in one order whatever the batch's size
        # A datum that no setting could have given, even as noise, is passed over.
        np.divide(weighed, total, out=self.posterior, where=total > 0)
        order, numbers, starts = self._grouping
        by_language = np.add.reduceat(self.posterior[order], starts, axis=0)
        self.certainty, self.language = by_language.max(axis=0), numbers[by_language.argmax(axis=0)]
        return np.asarray(self.certainty >= self.confidence)

    def snapshot(self, run: int) -> Snapshot:
        best = (self.posterior[:, run] * (self.languages == self.language[run])).argmax()
        choice = tuple(self.settings[best].tolist()) if self.certainty[run] >= self.confidence else None
        return Snapshot(choice, {"certainty": round(self.certainty.item(run), 6)})

    def beliefs(self, run: int) -> Beliefs:
        best = np.argsort(-self.posterior[:, run], kind="stable")[:5]
        return Beliefs(
            tuple(Hypothesis(tuple(self.settings[at].tolist()), self.posterior.item(at, run)) for at in best)
        )
