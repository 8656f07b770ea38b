"""For a fieldworker: what the data settle, what they leave open, and which words would settle more."""

from collections import Counter
from collections.abc import Sequence

import attrs
import numpy as np

from metrical.dsl import Setting, digits
from metrical.theories.grammar import Grammar
from metrical.words.corpus import Corpus
from metrical.words.word import Comparison

from .predictions import Predictions

_MOST_SETTINGS, _MOST_WORDS = 2_000, 8


@attrs.frozen
class Question:
    """A word to elicit, with each contour that the tied settings give it and how many give it."""

    word: str
    shape: str
    answers: tuple[tuple[str, int], ...]


@attrs.frozen
class Fieldwork:
    tied: tuple[str, ...]  # the best settings
    determined: tuple[str, ...]  # Name=value
    open: tuple[tuple[str, tuple[str, ...]], ...]  # a parameter and its possible values; `-` is suspended
    elicit: tuple[Question, ...]
    sampled: bool  # whether those were sought among a sample of the words, or of the settings


def fieldwork(grammar: Grammar, tied: Sequence[Setting], corpus: Corpus, comparison: Comparison | None) -> Fieldwork:
    determined, open_ = [], []
    for at, parameter in enumerate(grammar.parameters):
        values = {-1 if grammar.space.suspended(setting, at) else setting[at] for setting in tied}
        if len(values) > 1:
            open_.append(
                (str(parameter.name), tuple(str(parameter.labels[v]) if v >= 0 else "-" for v in sorted(values)))
            )
        elif values != {-1}:
            determined.append(grammar.parameters.describe(at, values.pop()))
    choices = [(grammar, setting) for setting in tied[:: len(tied) // _MOST_SETTINGS + 1]]
    askable = grammar.domain.askable(choices, corpus) if len(tied) > 1 else None
    questions = tuple(_questions(Predictions(choices, askable, comparison))) if askable else ()
    sampled = bool(askable and (askable.sampled or len(choices) < len(tied)))
    return Fieldwork(tuple(map(digits, tied)), tuple(determined), tuple(open_), questions, sampled)


def _questions(found: Predictions) -> list[Question]:
    """Each word is the shortest that splits the tied languages furthest, after the words before it."""
    questions: list[Question] = []
    groups = np.zeros(len(found.cells), dtype=np.int64)
    while len(questions) < _MOST_WORDS and groups.max() + 1 < len(groups):
        split = groups[:, None] << 32 | found.cells + 1
        word = int((np.diff(np.sort(split, axis=0), axis=0) != 0).sum(axis=0).argmax())
        groups = np.unique(split[:, word], return_inverse=True)[1]
        answers = Counter(found.output(choice, word) for choice in range(len(found.rows)))
        questions.append(
            Question(found.show(word), found.domain.shape(found.tried.items[word]), tuple(answers.most_common()))
        )
    return questions
