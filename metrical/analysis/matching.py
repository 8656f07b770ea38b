"""Which settings match which of a corpus's words."""

from collections.abc import Sequence

import numpy as np

from metrical.dsl import Setting
from metrical.grammar import Grammar
from metrical.progress import Progress
from metrical.stress.table import Contours
from metrical.words.corpus import Corpus
from metrical.words.word import Comparison

from .choices import kinds_of
from .predictions import predict_sentences, tabulate

_CELLS_AT_ONCE = 1 << 22


class Matches:
    """A setting matches a datum if `cells[rows[setting], columns[datum]] == observed[datum]`."""

    def __init__(
        self,
        grammar: Grammar,
        settings: Sequence[Setting],
        corpus: Corpus,
        comparison: Comparison,
        progress: Progress | None = None,
    ) -> None:
        choices = [(grammar, setting) for setting in settings]
        self.contours = Contours(comparison)
        if grammar.kind == "sentences":
            self.rows, self.cells = predict_sentences(choices, [datum.entry.text for datum in corpus])[:2]
            self.columns, self.observed = np.arange(len(corpus)), np.zeros(len(corpus), dtype=np.int64)
        else:
            words, columns = kinds_of(choices).group(datum.word.syllables for datum in corpus)
            table = tabulate(choices, words, self.contours, progress)
            numbers = {stress: self.contours.number(stress) for stress in {datum.word.stress: 0 for datum in corpus}}
            self.rows, self.cells, self.columns = table.rows, table.cells, np.array(columns)
            self.observed = np.array([numbers[datum.word.stress] for datum in corpus])
        self.counts = np.array([[datum.entry.tokens for datum in corpus], [datum.entry.types for datum in corpus]])

    def of(self, setting: int) -> np.ndarray:
        """bool [datum]"""
        return np.asarray(self.cells[self.rows[setting]][self.columns] == self.observed)

    def scores(self) -> np.ndarray:
        """[setting, 2]: the tokens and the types that each matches."""
        pairs, pair_of = np.unique(self.columns << 32 | self.observed, return_inverse=True)
        counts = np.zeros((len(pairs), 2), dtype=np.int64)
        np.add.at(counts, pair_of, self.counts.T)
        blocks = np.array_split(self.cells, len(self.cells) * len(pairs) // _CELLS_AT_ONCE + 1)
        scores = np.concatenate([(block[:, pairs >> 32] == pairs & 0xFFFFFFFF) @ counts for block in blocks])
        return np.asarray(scores[self.rows])
