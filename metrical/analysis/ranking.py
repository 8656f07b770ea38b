"""Scores on a corpus: the best, who has them, and how the rest are spread. Only a small space is listed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from metrical.common.progress import Progress
from metrical.dsl import Region, Regions, Setting, digits
from metrical.theories.grammar import Grammar
from metrical.theories.graph.futures import Futures
from metrical.theories.graph.nodes import TooLarge
from metrical.theories.graph.sampling import sample
from metrical.theories.graph.search import Search
from metrical.theories.graph.totals import totals_of
from metrical.words.corpus import Corpus, joined
from metrical.words.word import Comparison

from .matching import Matches

SAMPLED = 20_000  # settings
_QUICKER_LISTED = 5_000


class Score(NamedTuple):
    setting: str
    tokens: int
    types: int


class Rank(NamedTuple):
    """The settings that match the same numbers of tokens and types."""

    simplest: Score
    settings: int


class Ranking(NamedTuple):
    results: tuple[Score, ...]  # best first; among equals, those with fewest marked values
    ranks: tuple[Rank, ...]  # the first few
    tied: Region  # the settings of the first
    spread: np.ndarray  # [setting, 2]: the tokens and types of every setting, or of a sample
    matches: Matches  # of enough settings to tell which words are alike


def rank(
    grammar: Grammar, corpus: Corpus, comparison: Comparison | None, leading: int, top: int, progress: Progress | None
) -> Ranking:
    """`leading` is 0 to go by tokens first, and 1 by types."""
    if grammar.is_listable:
        return _listed(grammar, Matches(grammar, grammar.settings, corpus, comparison, progress), leading, top)
    (scores,), found = _on_the_graph(grammar, [corpus], comparison, leading, progress), []
    results: list[Score] = []
    try:
        for total, region in islice(scores.search.ranks(), top):
            simplest = islice(region.nearest(grammar.space.default), max(top - len(results), 1))
            own = [Score(digits(setting), *scores.parts(total)) for setting in simplest]
            results += own
            found.append((Rank(own[0], region.size), region))
    except TooLarge:
        if not found:
            raise
    spread = scores.of(sample(grammar.space, SAMPLED))
    return Ranking(tuple(results[:top]), tuple(one for one, _ in found), found[0][1], spread, scores.matches)


def best_share(
    grammar: Grammar, corpus: Corpus, comparison: Comparison | None, leading: int, progress: Progress | None
) -> float:
    """The most of the tokens, or of the types, that any setting matches."""
    total = (corpus.tokens, corpus.types)[leading]
    if grammar.space.size > _QUICKER_LISTED:
        try:
            (scores,) = _on_the_graph(grammar, [corpus], comparison, leading, progress)
            return scores.parts(scores.search.best())[leading] / total
        except TooLarge:
            if not grammar.is_listable:
                raise
    return float(Matches(grammar, grammar.settings, corpus, comparison, progress).scores()[:, leading].max() / total)


def bests(
    grammar: Grammar, corpora: Sequence[Corpus], comparison: Comparison | None, leading: int, progress: Progress | None
) -> list[Score]:
    """For each corpus, the simplest of the best settings. They share the work of deriving their words."""
    if grammar.is_listable:
        whole, parts = joined(corpora)
        return list(
            _listed_bests(grammar, Matches(grammar, grammar.settings, whole, comparison, progress), parts, leading)
        )
    alike: dict[frozenset[object], list[int]] = {}
    for at, corpus in enumerate(corpora):
        alike.setdefault(frozenset(item for item, _ in grammar.domain.data(corpus, comparison)), []).append(at)
    best: dict[int, Score] = {}
    for places in alike.values():
        for at, own in zip(places, _on_the_graph(grammar, [corpora[at] for at in places], comparison, leading, None)):
            total, region = next(own.search.ranks())
            best[at] = Score(digits(next(region.nearest(grammar.space.default))), *own.parts(total))
            if progress:
                progress(len(best), len(corpora))
    return [best[at] for at in range(len(corpora))]


def _listed_bests(grammar: Grammar, matches: Matches, parts: list[slice], leading: int) -> Iterator[Score]:
    order = np.argsort(np.count_nonzero(np.array(grammar.settings, np.uint8), axis=1), kind="stable")
    simplest = order[np.sort(np.unique(matches.rows[order], return_index=True)[1])]  # one for each row
    for part in parts:
        scores = matches.row_scores(part)[matches.rows[simplest]]
        (leaders,) = (scores[:, leading] == scores[:, leading].max()).nonzero()
        at = leaders[scores[leaders, 1 - leading].argmax()]
        yield Score(digits(grammar.settings[simplest[at]]), *scores[at].tolist())


def _on_the_graph(
    grammar: Grammar, corpora: Sequence[Corpus], comparison: Comparison | None, leading: int, progress: Progress | None
) -> Iterator["_Scores"]:
    whole, parts = joined(corpora)
    matches = Matches(grammar, grammar.representatives, whole, comparison)
    futures = Futures(grammar.graph, matches.items, matches.outputs, progress)
    return (_Scores(futures, matches, part, leading, progress) for part in parts)


def _listed(grammar: Grammar, matches: Matches, leading: int, top: int) -> Ranking:
    settings, scores = grammar.settings, matches.scores()
    marked = np.count_nonzero(np.array(settings, dtype=np.uint8), axis=1)
    order = np.lexsort((marked, -scores[:, 1 - leading], -scores[:, leading]))
    results = tuple(Score(digits(settings[at]), *score) for at, score in zip(order.tolist(), scores[order].tolist()))
    groups = [list(group) for _, group in islice(groupby(results, key=lambda score: score[1:]), top)]
    tied = Regions(grammar.space).holding([settings[at] for at in order[: len(groups[0])].tolist()])
    assert tied
    return Ranking(results, tuple(Rank(group[0], len(group)) for group in groups), tied, scores, matches)


class _Scores:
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
