"""Judging a learner's choice against its target."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from metrical.analysis.predictions import Predictions
from metrical.dsl import Setting
from metrical.theories.classes import Classes
from metrical.theories.grammar import Grammar
from metrical.theories.outputs import Outputs
from metrical.theories.protocol import Choice, Item
from metrical.theories.table import Table

from .environment import environment
from .source import DataSource

Verdict = Literal["exact", "equivalent", "wrong", "chosen", "undecided"]
Pair = tuple[Setting, Setting | None]
"""A choice and a target."""

_SHORT = 3  # syllables: such words tell most pairs apart, and cost little


class Judgement(NamedTuple):
    verdict: Verdict
    sampled: bool = False


def judge(grammar: Grammar, source: DataSource, pairs: Collection[Pair]) -> dict[Pair, Judgement]:
    verdicts: dict[Pair, Judgement] = {}
    # The items tried depend on the choices' viewpoints. So each pair gets the same items, whichever others are judged.
    alike: dict[object, list[tuple[Choice, Choice]]] = {}
    for choice, target in pairs:
        if target is None:
            verdicts[choice, target] = Judgement("chosen")
        elif choice == target and grammar.sources == source.grammar.sources:
            verdicts[choice, target] = Judgement("exact")
        else:
            verdicts[choice, target] = Judgement("wrong")
            sides = (grammar, choice), (source.grammar, target)
            alike.setdefault(tuple(map(grammar.domain.viewpoint, sides)), []).append(sides)
    for open_pairs in alike.values():
        for longest in (_SHORT, None):
            choices = list(dict.fromkeys(side for sides in open_pairs for side in sides))
            numbers, sampled = _languages(grammar, source, choices, longest) if choices else ([], False)
            language = dict(zip(choices, numbers))
            open_pairs = [(one, other) for one, other in open_pairs if language[one] == language[other]]
        verdicts |= {(choice, target): Judgement("equivalent", sampled) for (_, choice), (_, target) in open_pairs}
    return verdicts


def language_numbers(grammar: Grammar, source: DataSource, choices: Sequence[Choice]) -> list[int]:
    """Equal for choices that are equivalent."""
    return _languages(grammar, source, choices)[0]


def firsts_of_languages(grammar: Grammar, source: DataSource) -> dict[Setting, Setting]:
    """For each setting, the first that is equivalent to it, by which their language is named."""
    numbers = language_numbers(grammar, source, [(grammar, one) for one in grammar.settings])
    firsts = dict(zip(reversed(numbers), reversed(grammar.settings)))
    return {setting: firsts[number] for setting, number in zip(grammar.settings, numbers)}


def _languages(
    grammar: Grammar, source: DataSource, choices: Sequence[Choice], longest: int | None = None
) -> tuple[list[int], bool]:
    """With whether they rest on a sample."""
    if (
        grammar.is_listable
        and not grammar.domain.shows_hypotheses
        and (known := environment(grammar, source).languages)
    ):
        return [known[choice] for choice in choices], False
    tried = source.tried(choices, longest)
    return Predictions.of(choices, tried, source.comparison).rows.tolist(), bool(tried.sampled)


def classes_of(
    grammar: Grammar, source: DataSource, others: Sequence[Choice] = ()
) -> tuple[Classes, Sequence[Item], Outputs]:
    """Of its rankings, on items that would tell them from the others too."""
    assert grammar.classifier
    items = source.tried([*((grammar, one) for one in grammar.representatives), *others]).items
    return grammar.classifier.classes(items, outputs := Outputs(source.comparison)), items, outputs


def covered_targets(grammar: Grammar, source: DataSource, targets: set[Setting]) -> set[Setting] | None:
    """The targets that some setting of the learner's grammar is equivalent to; None if it is too large to say."""
    if grammar is source.grammar or not targets:
        return targets
    if grammar.domain.shows_hypotheses:
        return set(filter(grammar.space.legal, targets))
    listed = sorted(targets)
    if grammar.classifier:
        found, items, outputs = classes_of(grammar, source, [(source.grammar, one) for one in listed])
        rows = Table.stacked([source.grammar.tabulate(listed, items, outputs), found.table]).rows.tolist()
        return _among(listed, rows)
    if not grammar.is_listable:
        return None
    numbers = language_numbers(
        grammar, source, [*((source.grammar, t) for t in listed), *((grammar, s) for s in grammar.settings)]
    )
    return _among(listed, numbers)


def _among(targets: list[Setting], languages: list[int]) -> set[Setting]:
    """`languages` are theirs, and then a grammar's."""
    own = set(languages[len(targets) :])
    return {target for target, number in zip(targets, languages) if number in own}
