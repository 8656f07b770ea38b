"""The languages of a grammar of constraints, each with the rankings that it needs."""

import attrs

from metrical.theories.classes import Classes, Classifier
from metrical.theories.grammar import Grammar

from .predictions import Predictions, telling_items

_TOLD_APART = 200  # of the largest languages


@attrs.frozen
class Language:
    examples: tuple[str, ...]  # one of its rankings, for each setting of the parameters that has any
    rankings: int
    needs: tuple[str, ...]  # what all of them have
    contours: tuple[str, ...]  # of the telling words
    names: tuple[str, ...]  # the grammar's own for it


def factorial_typology(
    grammar: Grammar, classifier: Classifier, classes: Classes, found: Predictions
) -> tuple[tuple[Language, ...], tuple[str, ...]]:
    """The largest first; and some words that tell them apart."""
    members: dict[int, list[int]] = {}
    for at, row in enumerate(found.rows.tolist()):
        members.setdefault(row, []).append(at)
    sizes = {row: sum(classes.sizes[at] for at in own) for row, own in members.items()}
    rows = sorted(members, key=lambda row: -sizes[row])
    words, names = sorted(telling_items(found.cells[rows[:_TOLD_APART]])), _names(grammar, found)
    languages = tuple(
        Language(
            tuple(grammar.write(classes.members[at]) for at in members[row]),
            sizes[row],
            classifier.shared(classes, members[row]),
            tuple(found.output(members[row][0], word) for word in words),
            tuple(names.get(row, ())),
        )
        for row in rows
    )
    return languages, tuple(map(found.show, words))


def _names(grammar: Grammar, found: Predictions) -> dict[int, list[str]]:
    """A language given by weights may be none that a ranking has."""
    names: dict[int, list[str]] = {}
    for name, hypothesis in grammar.languages.items():
        cells = grammar.tabulate([hypothesis], found.tried.items, found.outputs).cells
        for row in (found.cells == cells).all(axis=1).nonzero()[0].tolist():
            names.setdefault(row, []).append(name)
    return names
