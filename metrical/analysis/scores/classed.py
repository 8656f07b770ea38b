"""Scoring rankings, through the few classes that they fall into on a corpus's words."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

import numpy as np

from metrical.analysis.matching import Matches
from metrical.theories.classes import Classes
from metrical.words.corpus import Corpus, joined

from .results import Question, Rank, Ranking, Score, best_first, best_of

SAMPLED = 1_000  # rankings


def rank(question: Question, corpus: Corpus, top: int) -> Ranking:
    grammar, (classes, matches) = question.grammar, _classes(question, corpus, slice(None))
    assert grammar.classifier
    scores, sizes = matches.scores(), np.array(classes.sizes, object)
    order = best_first(scores, question.leading, -sizes.astype(float))
    if not classes.complete:  # another setting of the parameters has its own best, but not its second best
        order = order[scores[order, question.leading] == scores[order[0], question.leading]]
    results = {at: Score(grammar.write(classes.members[at]), *scores[at].tolist()) for at in order.tolist()}
    groups = [list(group) for _, group in islice(groupby(results, key=lambda at: results[at][1:]), top)]
    ranks = tuple(Rank(results[group[0]], sum(sizes[group])) for group in groups)
    found = Ranking(tuple(results.values()), ranks, grammar.classifier.shared(classes, groups[0]), scores, matches)
    if classes.complete:
        return found._replace(sizes=sizes)
    chance = random.Random(0)
    drawn = [grammar.nth(chance.randrange(grammar.size)) for _ in range(SAMPLED)]
    return found._replace(spread=matches.under(grammar, drawn).scores(), is_sample=True)


def bests(question: Question, corpora: Sequence[Corpus]) -> Iterator[Score]:
    """Of equals, a ranking of the largest class."""
    (whole, parts), classes = joined(corpora), None
    for part in parts:
        if classes is None or not classes.complete:
            classes, matches = _classes(question, whole, part)
            order = np.argsort(-np.array(classes.sizes, float), kind="stable")
        at = best_of(scores := matches.row_scores(part)[matches.rows[order]], question.leading)
        yield Score(question.grammar.write(classes.members[order[at]]), *scores[at].tolist())


def _classes(question: Question, corpus: Corpus, part: slice) -> tuple[Classes, Matches]:
    """All of them; or, if they are too many, those that do best on a part of the data."""
    grammar, comparison, leading, progress = question
    assert grammar.classifier
    matches, worth = Matches(grammar, grammar.representatives, corpus, comparison, progress), Counter[tuple[int, int]]()
    for *pair, count in zip(
        *(one[part].tolist() for one in (matches.columns, matches.observed, matches.counts[leading]))
    ):
        worth[pair[0], pair[1]] += count
    classes = grammar.classifier.classes(matches.items, matches.outputs, progress, worth)
    return classes, matches.with_table(classes.table)
