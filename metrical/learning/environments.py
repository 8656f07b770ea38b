"""Streams of data for a grammar: from a table if the space is small enough, and otherwise on demand."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from metrical.analysis.choices import Choice, kinds_of
from metrical.analysis.matching import Matches
from metrical.analysis.predictions import predict_sentences, predict_stress, sentences_of
from metrical.analysis.word_space import WordSpace
from metrical.dsl import Setting, problem
from metrical.grammar import Grammar
from metrical.learner import Items, MaskedStream, Noise, OnDemandStream, Outputs, Stream, TableStream
from metrical.stress.kinds import Kinds, places
from metrical.stress.table import BLOCKED
from metrical.words.word import Word

from .drawing import Drawer, has_no_data
from .source import DataSource

_TABLE_SETTINGS, _TABLE_CODES, _TABLE_WORDS, _TABLE_CELLS = 5_000, 1 << 24, 500_000, 100_000_000

Target = Setting | None


class Environment(Protocol):
    most_runs: int  # in a batch

    def stream(self, targets: Sequence[Target], keys: np.ndarray, noise: Noise) -> Stream: ...


@lru_cache(maxsize=8)
def environment(grammar: Grammar, source: DataSource) -> Environment:
    """The choice depends on the grammars and the data alone, so that it cannot make a run differ between batches."""
    if grammar.kind == "abstract":
        return Masked(grammar, source)
    grammars = list(dict.fromkeys([grammar] if source.corpus else [grammar, source.grammar]))
    if source.on_demand or any(
        one.space.size > _TABLE_SETTINGS or math.prod(one.space.arities) > _TABLE_CODES for one in grammars
    ):
        return OnDemand(grammar, source)
    choices = [(one, setting) for one in grammars for setting in one.settings]
    if source.corpus:
        return _corpus_table(grammar, source, choices)
    if grammar.kind == "sentences":
        return _sentence_table(grammar, source, choices)
    words, kinds = source.words, kinds_of(choices)
    if len(words) > _TABLE_WORDS or words.group_count(kinds) * len(choices) > _TABLE_CELLS:
        return OnDemand(grammar, source)
    return _word_table(grammar, source, choices, kinds)


class Masked:
    most_runs = 1 << 16

    def __init__(self, grammar: Grammar, source: DataSource) -> None:
        if source.grammar.space.arities != grammar.space.arities:
            raise problem(f"{grammar.name} and {source.grammar.name} do not have the same parameters")
        self.space, self.shown = grammar.space, source.shown

    def stream(self, targets: Sequence[Target], keys: np.ndarray, noise: Noise) -> Stream:
        return MaskedStream(self.space, np.array(targets, dtype=np.uint8).T.copy(), keys, noise, self.shown)


class OnDemand:
    most_runs = 64

    def __init__(self, grammar: Grammar, source: DataSource) -> None:
        self.drawer = Drawer(grammar, source)

    def stream(self, targets: Sequence[Target], keys: np.ndarray, noise: Noise) -> Stream:
        return OnDemandStream(self.drawer.draw, self.drawer.fits, targets, keys, noise)


class Tabulated:
    most_runs = 1 << 16

    def __init__(
        self,
        grammar: Grammar,
        source: DataSource,
        choices: list[Choice],
        rows: np.ndarray,
        cells: np.ndarray,
        items: Items,
        describe: Callable[[int, int], Any],
    ) -> None:
        """`choices` are the learner's settings, then the targets' if they are of another grammar."""
        self.grammar, self.source, self.items = grammar, source, items
        self.describe = lru_cache(maxsize=1 << 17)(describe)
        self.row_of = dict(zip(choices, rows.tolist()))
        self.blocks_all = (cells == BLOCKED).all(axis=1)
        by_column = np.ascontiguousarray(cells.T)
        rivals = choices[-1][0]
        self.outputs = Outputs(grammar.space, grammar.settings, rows[: grammar.space.size], by_column)
        self.rivals = Outputs(rivals.space, rivals.settings, rows[-rivals.space.size :], by_column)
        self.judges = False  # whether it holds all the words that equivalence is judged on

    def stream(self, targets: Sequence[Target], keys: np.ndarray, noise: Noise) -> Stream:
        rows = np.zeros(len(targets), dtype=np.int64)
        if not self.source.corpus:
            rows[:] = [self.row_of[self.source.grammar, target or ()] for target in targets]
            for at in self.blocks_all[rows].nonzero()[0]:
                raise has_no_data(self.source.grammar, targets[at] or ())
        of_sentences = self.grammar.kind == "sentences"
        return TableStream(self.items, self.outputs, self.rivals, rows, keys, noise, of_sentences, self.describe)


@lru_cache(maxsize=1)
def corpus_matches(grammar: Grammar, source: DataSource) -> Matches:
    """Every setting against the corpus, which the learner's table and the report of the best fit share."""
    assert source.corpus
    return Matches(grammar, grammar.settings, source.corpus, source.comparison)


def _corpus_table(grammar: Grammar, source: DataSource, choices: list[Choice]) -> Tabulated:
    corpus = source.corpus
    assert corpus
    matches = corpus_matches(grammar, source)
    items = Items(matches.counts[int(source.by_types)], matches.columns, matches.observed)

    def describe(item: int, output: int) -> Word | str:
        word, entry = corpus.data[item]
        return Word(word.syllables, matches.contours.contour(output)) if word.syllables else entry.text

    return Tabulated(grammar, source, choices, matches.rows, matches.cells, items, describe)


def _sentence_table(grammar: Grammar, source: DataSource, choices: list[Choice]) -> Tabulated:
    sentences = sentences_of([source.grammar])
    found = predict_sentences(choices, sentences)
    items = Items(found.shares, np.arange(len(sentences)))
    return Tabulated(grammar, source, choices, found.rows, found.cells, items, lambda item, _: sentences[item])


def _word_table(grammar: Grammar, source: DataSource, choices: list[Choice], kinds: Kinds) -> Tabulated:
    words = source.words
    found = predict_stress(choices, words.groups(kinds), source.comparison)
    assert found.table
    contours = found.table.contours

    def describe(item: int, output: int) -> Word:
        return Word(words.nth(item), contours.contour(output))

    table = Tabulated(grammar, source, choices, found.rows, found.cells, _word_items(words, kinds), describe)
    table.judges = source.witnesses(choices).words.group_count(kinds) == len(found.items)
    return table


def _word_items(words: WordSpace, kinds: Kinds) -> Items:
    """Every word is an item, whichever grammar is learning, so that two grammars get the same stream."""
    shares, columns, first_column = [], [], 0
    for length in words.lengths:
        share, column, count = np.ones(1), np.zeros(1, dtype=np.int64), 1
        for place in places(length):
            groups, shapes = list(words.shape_groups(kinds, place)), words.choices[place]
            share = np.outer(share, np.array(list(shapes.values())) / sum(shapes.values())).ravel()
            column = np.add.outer(
                column * len(groups), [groups.index(kinds.of(shape, place)) for shape in shapes]
            ).ravel()
            count *= len(groups)
        shares.append(share)
        columns.append(column + first_column)
        first_column += count
    return Items(np.concatenate(shares), np.concatenate(columns))
