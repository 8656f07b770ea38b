"""Scoring a space of any size, by searching its graph."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from metrical.analysis.matching import Matches
from metrical.common.progress import Progress
from metrical.dsl import Setting, digits
from metrical.theories.graph.futures import Futures
from metrical.theories.graph.nodes import TooLarge
from metrical.theories.graph.sampling import sample
from metrical.theories.graph.search import Search
from metrical.theories.graph.totals import totals_of
from metrical.words.corpus import Corpus, joined

from .results import Question, Rank, Ranking, Score

SAMPLED = 20_000  # settings


def rank(question: Question, corpus: Corpus, top: int) -> Ranking:
    (scores,), space, found = on_the_graph(question, [corpus]), question.grammar.space, []
    results: list[Score] = []
    try:
        for total, region in islice(scores.search.ranks(), top):
            simplest = islice(region.nearest(space.default), max(top - len(results), 1))
            own = [Score(digits(setting), *scores.parts(total)) for setting in simplest]
            results += own
            found.append((Rank(own[0], region.size), region))
    except TooLarge:
        if not found:
            raise
    ranks, spread = tuple(one for one, _ in found), scores.of(sample(space, SAMPLED))
    return Ranking(tuple(results[:top]), ranks, found[0][1], spread, scores.matches, is_sample=True)


def bests(question: Question, corpora: Sequence[Corpus]) -> Iterator[Score]:
    for scores in on_the_graph(question, corpora):
        total, region = next(scores.search.ranks())
        yield Score(digits(next(region.nearest(question.grammar.default))), *scores.parts(total))


def on_the_graph(question: Question, corpora: Sequence[Corpus]) -> Iterator["Scores"]:
    (grammar, comparison, leading, progress), (whole, parts) = question, joined(corpora)
    matches = Matches(grammar, grammar.representatives, whole, comparison)
    futures = Futures(grammar.graph, matches.items, matches.outputs, progress)
    return (Scores(futures, matches, part, leading, progress) for part in parts)


class Scores:
    """On the graph, a score is one number: the leading count, and then the other to break ties."""

    def __init__(
        self, futures: Futures, matches: Matches, part: slice, leading: int, progress: Progress | None
    ) -> None:
        self._graph, self.matches, self._leading, self._progress = futures.graph, matches, leading, progress
        first, second = matches.counts[[leading, 1 - leading], part]
        self._base = int(second.sum()) + 1
        worth = (
            first.astype(np.int64 if (int(first.sum()) + 1) * self._base < 1 << 63 else object) * self._base + second
        )
        columns, observed = matches.columns[part], matches.observed[part]
        seen = np.concatenate([origins[columns].astype(np.int64) << 32 | observed for origins in futures.origins])
        pairs, pair_of = np.unique(seen, return_inverse=True)
        earnings = np.zeros(len(pairs), worth.dtype)
        np.add.at(earnings, pair_of, np.tile(worth, len(futures.origins)))

        def reward(origins: np.ndarray, outputs: np.ndarray) -> np.ndarray:
            places = np.searchsorted(pairs, wanted := origins << 32 | outputs).clip(max=len(pairs) - 1)
            return np.where(pairs[places] == wanted, earnings[places], 0)

        self._starts = futures.forks(reward)

    @cached_property
    def search(self) -> Search:
        return Search(self._graph, self._starts, self._progress)

    def parts(self, total: int) -> tuple[int, int]:
        """Tokens and types."""
        first, second = divmod(total, self._base)
        return (second, first) if self._leading else (first, second)

    def of(self, settings: Sequence[Setting] | np.ndarray) -> np.ndarray:
        totals = totals_of(self._graph, self._starts, np.asarray(settings))
        return np.array(list(map(self.parts, totals.tolist())))
