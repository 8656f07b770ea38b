"""What settings of one or two grammars make of every possible word, or of every sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metrical.dsl import digits
from metrical.grammar import Grammar
from metrical.progress import Progress, reporting
from metrical.stress.table import BLOCKED, Contours, Table
from metrical.words.word import Comparison, Syllables, Word

from .choices import Choice, grammars_of
from .witnesses import Witnesses
from .word_space import Group


class Predictions(NamedTuple):
    """`cells[rows[choice], item]` numbers an output. Choices that share a row are equivalent."""

    rows: np.ndarray
    cells: np.ndarray
    items: Sequence[Syllables | str]
    sizes: list[int]  # how many words each item stands for
    shares: np.ndarray  # of generated data
    lengths: np.ndarray
    table: Table | None = None
    added: tuple[str, ...] = ()  # syllables beyond the grammars' shapes
    sampled: tuple[int, ...] = ()  # the lengths of which the items are a sample

    def show(self, item: int) -> str:
        shown = self.items[item]
        return shown if isinstance(shown, str) else str(Word(shown))

    def output(self, choice: int, item: int) -> str:
        number = int(self.cells[self.rows[choice], item])
        if self.table is None:
            return "no" if number == BLOCKED else "yes"
        contour = self.table.contours.contour(number)
        return "blocked" if contour is None else digits(contour)


def tabulate(
    choices: Sequence[Choice], words: Sequence[Syllables], contours: Contours, progress: Progress | None = None
) -> Table:
    return Table(
        (grammar.compiler.pipeline(setting) for grammar, setting in reporting(choices, progress)), words, contours
    )


def predict_stress(
    choices: Sequence[Choice], groups: list[Group], comparison: Comparison, progress: Progress | None = None
) -> Predictions:
    words, sizes, shares = zip(*groups)
    table = tabulate(choices, words, Contours(comparison), progress)
    lengths = np.fromiter(map(len, words), dtype=np.int64)
    return Predictions(table.rows, table.cells, words, list(sizes), np.array(shares), lengths, table)


def predict_sentences(choices: Sequence[Choice], sentences: Sequence[str]) -> Predictions:
    licensed = np.array([[grammar.licenses(setting, one) for one in sentences] for grammar, setting in choices])
    cells, rows = np.unique(np.where(licensed, 0, BLOCKED).astype(np.int16), axis=0, return_inverse=True)
    lengths = np.array([len(one.rpartition(": ")[2].split()) for one in sentences])
    return Predictions(
        rows, cells, sentences, [1] * len(sentences), np.full(len(sentences), 1 / len(sentences)), lengths
    )


def sentences_of(grammars: Sequence[Grammar]) -> list[str]:
    return list(dict.fromkeys(pattern for grammar in grammars for pattern, _ in grammar.theory.sentences))


def predict(
    choices: Sequence[Choice], max_length: int | None, comparison: Comparison, progress: Progress | None = None
) -> Predictions:
    """On every word up to a length, if one is given; otherwise on those that equivalence is judged on."""
    grammars = grammars_of(choices)
    if grammars[0].kind == "sentences":
        return predict_sentences(choices, sentences_of(grammars))
    words = Witnesses.of(choices) if max_length is None else Witnesses.all_up_to(choices, max_length)
    found = predict_stress(choices, words.groups(), comparison, progress)
    return found._replace(added=tuple(map(str, words.added)), sampled=words.sampled)
