"""What settings of one or two grammars make of every possible word, or of every sentence."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from metrical.dsl import Setting, digits, problem
from metrical.grammar import Grammar
from metrical.progress import Progress, reporting
from metrical.stress.kinds import Kinds
from metrical.stress.table import BLOCKED, Contours, Table
from metrical.words.word import Comparison, Syllables, Word

from .word_space import Group, WordSpace

Choice = tuple[Grammar, Setting]


class Predictions(NamedTuple):
    """`cells[rows[choice], item]` numbers an output. Choices that share a row are equivalent."""

    rows: np.ndarray
    cells: np.ndarray
    items: Sequence[Syllables | str]
    sizes: list[int]  # how many words each item stands for
    shares: np.ndarray  # of generated data
    lengths: np.ndarray
    table: Table | None = None

    def show(self, item: int) -> str:
        shown = self.items[item]
        return shown if isinstance(shown, str) else str(Word(shown))

    def output(self, choice: int, item: int) -> str:
        number = int(self.cells[self.rows[choice], item])
        if self.table is None:
            return "no" if number == BLOCKED else "yes"
        contour = self.table.contours.contour(number)
        return "blocked" if contour is None else digits(contour)


def grammars_of(choices: Sequence[Choice]) -> list[Grammar]:
    grammars = list(dict.fromkeys(grammar for grammar, _ in choices))
    if len({grammar.kind for grammar in grammars}) > 1:
        kinds = " and ".join(f"{grammar.name} ({grammar.kind})" for grammar in grammars)
        raise problem(
            f"{kinds} are not about the same data", hint="Compare two grammars of stress, or two of sentences."
        )
    return grammars


def kinds_of(choices: Sequence[Choice]) -> Kinds:
    weighers = (grammar.compiler.weigher(setting) for grammar, setting in choices)
    return Kinds(weighers, [grammar.theory for grammar in grammars_of(choices)])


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


def shared_comparison(grammars: Sequence[Grammar], asked: Comparison | None, data_has_main: bool = True) -> Comparison:
    """The finest that suits all the grammars."""
    modes = [grammar.comparison(asked, data_has_main) for grammar in grammars if grammar.kind == "stress"]
    return "stressed" if "stressed" in modes else modes[0] if modes else "full"


def predict(
    choices: Sequence[Choice], lengths: range, comparison: Comparison, progress: Progress | None = None
) -> Predictions:
    grammars = grammars_of(choices)
    if grammars[0].kind == "sentences":
        return predict_sentences(choices, sentences_of(grammars))
    return predict_stress(choices, WordSpace.of(grammars, lengths).groups(kinds_of(choices)), comparison, progress)
