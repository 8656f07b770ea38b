"""Scores on a corpus. Each module is a way of finding them, for a space of some size or kind."""

from collections.abc import Sequence

from metrical.common.progress import Progress
from metrical.theories.grammar import Grammar
from metrical.theories.graph.nodes import TooLarge
from metrical.words.corpus import Corpus
from metrical.words.word import Comparison

from . import classed, listed, searched
from .results import Question, Rank, Ranking, Score

__all__ = ["Rank", "Ranking", "Score", "best_share", "bests", "rank"]

_QUICKER_LISTED = 5_000


def rank(
    grammar: Grammar, corpus: Corpus, comparison: Comparison | None, leading: int, top: int, progress: Progress | None
) -> Ranking:
    """`leading` is 0 to go by tokens first, and 1 by types."""
    question = Question(grammar, comparison, leading, progress)
    return (classed.rank if grammar.classifier else listed.rank if grammar.is_listable else searched.rank)(
        question, corpus, top
    )


def bests(
    grammar: Grammar, corpora: Sequence[Corpus], comparison: Comparison | None, leading: int, progress: Progress | None
) -> list[Score]:
    """For each corpus, the simplest of the best settings. Those with the same words share the work."""
    if grammar.is_listable and not grammar.classifier:
        return list(listed.bests(Question(grammar, comparison, leading, progress), corpora))
    alike: dict[frozenset[object], list[int]] = {}
    for at, corpus in enumerate(corpora):
        alike.setdefault(frozenset(item for item, _ in grammar.domain.data(corpus, comparison)), []).append(at)
    best: dict[int, Score] = {}
    method, question = classed.bests if grammar.classifier else searched.bests, Question(grammar, comparison, leading)
    for places in alike.values():
        for at, score in zip(places, method(question, [corpora[at] for at in places])):
            best[at] = score
            if progress:
                progress(len(best), len(corpora))
    return [best[at] for at in range(len(corpora))]


def best_share(
    grammar: Grammar, corpus: Corpus, comparison: Comparison | None, leading: int, progress: Progress | None
) -> float:
    """The most of the tokens, or of the types, that any setting matches."""
    total = (corpus.tokens, corpus.types)[leading]
    if grammar.size > _QUICKER_LISTED and not grammar.classifier:
        try:
            (scores,) = searched.on_the_graph(Question(grammar, comparison, leading, progress), [corpus])
            return scores.parts(scores.search.best())[leading] / total
        except TooLarge:
            if not grammar.is_listable:
                raise
    (best,) = bests(grammar, [corpus], comparison, leading, progress)
    return (best.tokens, best.types)[leading] / total
