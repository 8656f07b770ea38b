"""Scoring a space that is small enough to list."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

import numpy as np

from metrical.analysis.matching import Matches
from metrical.dsl import Regions, Setting, digits
from metrical.words.corpus import Corpus, joined

from .results import Question, Rank, Ranking, Score, best_first, best_of


def rank(question: Question, corpus: Corpus, top: int) -> Ranking:
    grammar, comparison, leading, progress = question
    matches = Matches(grammar, settings := grammar.settings, corpus, comparison, progress)
    order = best_first(scores := matches.scores(), leading, _marked(settings))
    results = tuple(Score(digits(settings[at]), *score) for at, score in zip(order.tolist(), scores[order].tolist()))
    groups = [list(group) for _, group in islice(groupby(results, key=lambda score: score[1:]), top)]
    tied = Regions(grammar.space).holding([settings[at] for at in order[: len(groups[0])].tolist()])
    assert tied
    return Ranking(results, tuple(Rank(group[0], len(group)) for group in groups), tied, scores, matches)


def bests(question: Question, corpora: Sequence[Corpus]) -> Iterator[Score]:
    (grammar, comparison, leading, progress), (whole, parts) = question, joined(corpora)
    matches = Matches(grammar, grammar.settings, whole, comparison, progress)
    order = np.argsort(_marked(grammar.settings), kind="stable")
    simplest = order[np.sort(np.unique(matches.rows[order], return_index=True)[1])]  # one for each row
    for part in parts:
        at = best_of(scores := matches.row_scores(part)[matches.rows[simplest]], leading)
        yield Score(digits(grammar.settings[simplest[at]]), *scores[at].tolist())


def _marked(settings: list[Setting]) -> np.ndarray:
    return np.asarray(np.count_nonzero(np.array(settings, dtype=np.uint8), axis=1))
