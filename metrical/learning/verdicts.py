"""Judging a learner's choice against its target."""

from collections.abc import Collection, Sequence
from typing import Literal

import numpy as np

from metrical.analysis.predictions import Choice, kinds_of, predict, predict_stress
from metrical.analysis.word_space import WordSpace
from metrical.dsl import Setting
from metrical.grammar import Grammar
from metrical.limits import EQUIVALENCE_LENGTH, MAX_LISTED_SETTINGS

from .environments import Tabulated, environment
from .source import DataSource

Verdict = Literal["exact", "equivalent", "wrong", "chosen", "undecided"]
Pair = tuple[Setting, Setting]
"""A choice and a target."""

_MOST_WORDS = 300_000  # kinds of word; a grammar with more is judged on shorter words


def verdict(
    choice: Setting | None, target: Setting | None, same_grammar: bool, equivalent: Collection[Pair]
) -> Verdict:
    if choice is None or target is None:
        return "undecided" if choice is None else "chosen"
    if same_grammar and choice == target:
        return "exact"
    return "equivalent" if (choice, target) in equivalent else "wrong"


def equivalent_pairs(grammar: Grammar, source: DataSource, pairs: set[Pair]) -> set[Pair]:
    if grammar.kind == "abstract":
        return {(choice, target) for choice, target in pairs if choice == target}
    # Short words tell most pairs apart, and cost little.
    for length in (4, EQUIVALENCE_LENGTH):
        choices = list(dict.fromkeys(one for c, t in sorted(pairs) for one in ((grammar, c), (source.grammar, t))))
        numbers = dict(zip(choices, language_numbers(grammar, source, choices, length))) if choices else {}
        pairs = {
            (choice, target) for choice, target in pairs if numbers[grammar, choice] == numbers[source.grammar, target]
        }
    return pairs


def language_numbers(
    grammar: Grammar, source: DataSource, choices: Sequence[Choice], length: int = EQUIVALENCE_LENGTH
) -> list[int]:
    """Equal for choices that agree on every word up to the length."""
    if grammar.kind == "abstract":
        return list(range(len(choices)))
    table = environment(grammar, source)
    if isinstance(table, Tabulated) and table.judges:
        return [table.row_of[choice] for choice in choices]
    if grammar.kind == "sentences":
        rows: np.ndarray = predict(choices, range(1), "full").rows
    else:
        kinds = kinds_of(choices)
        words = WordSpace.of([grammar, source.grammar], range(1, length + 1)).within(kinds, _MOST_WORDS)
        rows = predict_stress(choices, words.groups(kinds), source.comparison).rows
    return list(rows.tolist())


def covered_targets(grammar: Grammar, source: DataSource, targets: set[Setting]) -> set[Setting] | None:
    """The targets that some setting of the learner's grammar is equivalent to; None if it is too large to say."""
    if grammar is source.grammar:
        return targets
    if grammar.space.size > MAX_LISTED_SETTINGS:
        return None
    if grammar.kind == "abstract":
        return set(filter(grammar.space.legal, targets))
    listed = sorted(targets)
    numbers = language_numbers(
        grammar, source, [*((source.grammar, t) for t in listed), *((grammar, s) for s in grammar.settings)]
    )
    own = set(numbers[len(listed) :])
    return {target for target, number in zip(listed, numbers) if number in own}
