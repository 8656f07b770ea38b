"""Ranking every setting by how much of a corpus it gets right."""

from bisect import bisect_left
from collections import Counter
from itertools import groupby
from typing import Literal, NamedTuple

import attrs
import numpy as np

from metrical.common.notebook import Displayable
from metrical.common.progress import Progress
from metrical.dsl import Setting, SettingLike, digits, problem
from metrical.theories.grammar import Grammar
from metrical.theories.protocol import Output, shared_comparison
from metrical.theories.reading import Data, corpus_for
from metrical.words.corpus import Corpus
from metrical.words.entries import Datum
from metrical.words.word import Comparison

from .fieldwork import Fieldwork, fieldwork
from .matching import Matches

By = Literal["tokens", "types"]


class Score(NamedTuple):
    setting: str
    tokens: int
    types: int


@attrs.frozen
class Standing:
    name: str
    score: Score
    beaten_by_tokens: int  # how many settings match more
    beaten_by_types: int


class Miss(NamedTuple):
    datum: Datum
    predicted: Output


@attrs.frozen(repr=False)
class Fit(Displayable):
    grammar: Grammar
    corpus: Corpus
    comparison: Comparison | None
    by: By
    results: tuple[Score, ...]  # every setting, best first; among equals, those with fewest marked values
    ceiling: tuple[int, int]  # the tokens and types that a deterministic grammar could reach
    languages: tuple[Standing, ...]
    focus: Standing  # the setting asked about, or else the best
    exceptions: tuple[Miss, ...]  # of the focus, commonest first
    fieldwork: Fieldwork

    def __repr__(self) -> str:
        best = f"best {self.best.setting}, {self.best.tokens / self.tokens:.1%} of tokens"
        return f"<Fit of {self.grammar.name} to {self.corpus.name}: {best}>"

    @property
    def tokens(self) -> int:
        return self.corpus.tokens

    @property
    def types(self) -> int:
        return self.corpus.types

    @property
    def best(self) -> Score:
        return self.results[0]

    @property
    def ties(self) -> list[list[Score]]:
        """The results, in groups that match the same numbers of tokens and types."""
        return [list(group) for _, group in groupby(self.results, key=lambda score: score[1:])]


def check_by(by: str) -> None:
    if by not in ("tokens", "types"):
        raise problem(f"Words cannot be counted by `{by}`", hint="Choose from: tokens, types.")


def fit(
    grammar: Grammar,
    words: Data,
    *,
    setting: SettingLike = None,
    compare: Comparison | None = None,
    by: By = "tokens",
    progress: Progress | None = None,
) -> Fit:
    """Ranks every setting on a corpus, or on the files named. `setting` is the one whose exceptions are wanted."""
    check_by(by)
    settings = grammar.settings
    asked = None if setting is None else grammar.setting(setting)
    corpus = corpus_for(grammar, words)
    comparison = shared_comparison([grammar], compare, corpus)
    matches = Matches(grammar, settings, corpus, comparison, progress)
    scores = matches.scores()
    leading = int(by == "types")
    marked = np.count_nonzero(np.array(settings, dtype=np.uint8), axis=1)
    order = np.lexsort((marked, -scores[:, 1 - leading], -scores[:, leading]))

    def standing(one: Setting, name: str) -> Standing:
        own = scores[bisect_left(settings, one)]
        return Standing(name, Score(digits(one), *own.tolist()), *(scores > own).sum(axis=0).tolist())

    focus = settings[order[0]] if asked is None else asked
    tied = [settings[at] for at in (scores == scores[order[0]]).all(axis=1).nonzero()[0]]
    return Fit(
        grammar=grammar,
        corpus=corpus,
        comparison=comparison,
        by=by,
        results=tuple(Score(digits(settings[at]), *score) for at, score in zip(order.tolist(), scores[order].tolist())),
        ceiling=_ceiling(grammar, matches),
        languages=tuple(standing(one, name) for name, one in grammar.languages.items()),
        focus=standing(focus, grammar.language_of(focus) or ""),
        exceptions=_exceptions(corpus, matches, bisect_left(settings, focus), leading),
        fieldwork=fieldwork(grammar, tied, corpus, comparison),
    )


def _ceiling(grammar: Grammar, matches: Matches) -> tuple[int, int]:
    """Words with the same rimes, that the grammar cannot tell apart either, can get only one contour."""
    patterns: dict[object, int] = {}
    keys = [
        (patterns.setdefault((grammar.domain.outline(datum.item), column), len(patterns)), observed)
        for datum, column, observed in zip(matches.data, matches.columns.tolist(), matches.observed.tolist())
    ]
    ceilings = []
    for counts in matches.counts.tolist():
        totals: Counter[tuple[int, int]] = Counter()
        for key, count in zip(keys, counts):
            totals[key] += count
        ceilings.append(sum({pattern: total for (pattern, _), total in reversed(totals.most_common())}.values()))
    return ceilings[0], ceilings[1]


def _exceptions(corpus: Corpus, matches: Matches, setting: int, leading: int) -> tuple[Miss, ...]:
    missed = (~matches.of(setting)).nonzero()[0]
    missed = missed[np.argsort(-matches.counts[leading, missed], kind="stable")]
    predicted = matches.cells[matches.rows[setting]][matches.columns[missed]].tolist()
    return tuple(
        Miss(corpus.data[at], matches.outputs.output(number)) for at, number in zip(missed.tolist(), predicted)
    )
