"""Things in a grammar that are legal but probably not meant, and that only its whole space shows."""

from collections.abc import Iterator

import numpy as np

from metrical.dsl import Diagnostic, Label, Span, Term, digits, walk
from metrical.grammar import Grammar
from metrical.stress.table import Table

from .inert import families
from .word_space import WordSpace


def _warning(title: str, at: Span | None, hint: str) -> Diagnostic:
    return Diagnostic(title, (Label(at),) if at else (), hint, "warning")


def values_never_taken(grammar: Grammar) -> Iterator[Diagnostic]:
    for at, parameter in enumerate(grammar.parameters):
        for value, label in enumerate(parameter.labels):
            if not grammar.space.count({at: value}):
                yield _warning(f"No setting has {parameter.name}={label}", label.span, "The dependencies rule it out.")


def unreachable_settings(grammar: Grammar) -> Iterator[Diagnostic]:
    values = np.array(grammar.settings, dtype=np.uint8)
    related = [families(values, parameter) for parameter in range(values.shape[1])]
    reached, count = np.arange(len(values)) == 0, 0
    while count < (count := int(reached.sum())):
        for family in related:
            reached = np.bincount(family, reached)[family] > 0
    if count < len(values):
        example = digits(grammar.settings[int(reached.argmin())])
        title = (
            f"Single changes from the default cannot reach {len(values) - count:,} of the settings, such as {example}"
        )
        yield _warning(title, None, "A learner that changes one value at a time will never find them.")


def rules_never_applied(grammar: Grammar, table: Table) -> Iterator[Diagnostic]:
    compiler, applied = grammar.compiler, set()
    for at, stage in enumerate(grammar.theory.stages):
        read = sorted(compiler.reads(stage.rules))
        for setting in {tuple([setting[p] for p in read]): setting for setting in grammar.settings}.values():
            program = compiler.pipeline(setting).programs[at]
            steps = compiler.steps(stage.rules, setting)
            applied |= {step.rule.span for place, step in enumerate(steps) if (program, place) in table.acted}
    own_file = grammar.sources.files[0].name
    for span in dict.fromkeys(rule.span for stage in grammar.theory.stages for rule in stage.rules):
        if span not in applied and span.source.name == own_file:
            yield _warning("This rule never changed a word", span, "Check its condition, and the rules before it.")


def weights_never_shown(grammar: Grammar) -> Iterator[Diagnostic]:
    """A class that, under some setting that defines it, holds all of the shapes or none."""
    shapes = [
        (shape, *place) for place, choices in WordSpace.of([grammar], range(1, 4)).choices.items() for shape in choices
    ]
    weighers = {grammar.compiler.weigher(setting): setting for setting in reversed(grammar.settings)}
    declared = {weight.name: weight for weight in grammar.theory.weights if not weight.built_in}
    for name, weight in declared.items():
        terms = list(walk(weight.clauses, Term))
        if any(term in declared for term in terms):
            continue
        for weigher, setting in weighers.items():
            defined = any(tests for other, tests, _ in weigher.classes if other == name)
            members = {name in weigher.weight(*shape).classes for shape in shapes}
            if defined and len(members) == 1:
                title = f"{'Every' if True in members else 'No'} shape is {name} under {digits(setting)}"
                yield _warning(title, terms[0].span, "Add a shape that shows the contrast to `shapes`.")
                break
