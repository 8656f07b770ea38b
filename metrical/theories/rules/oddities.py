"""Rules and weights that are legal but probably not meant, and that only a whole space shows."""

from collections.abc import Hashable, Iterator

from metrical.dsl import Diagnostic, Setting, Term, digits, walk, warning
from metrical.prosody.word_space import WordSpace

from .pipeline import Compiler


def rules_never_applied(compiler: Compiler, applied: frozenset[Hashable], own_file: str) -> Iterator[Diagnostic]:
    for span in dict.fromkeys(rule.span for stage in compiler.declarations.stages for rule in stage.rules):
        if span not in applied and span.source.name == own_file:
            yield warning("This rule never changed a word", span, "Check its condition, and the rules before it.")


def weights_never_shown(compiler: Compiler, settings: list[Setting], words: WordSpace) -> Iterator[Diagnostic]:
    """A class that, under some setting that defines it, holds all of the shapes or none."""
    shapes = [(shape, *place) for place, choices in words.choices.items() for shape in choices]
    weighers = {compiler.weigher(setting): setting for setting in reversed(settings)}
    declared = {weight.name: weight for weight in compiler.declarations.weights if not weight.built_in}
    for name, weight in declared.items():
        terms = list(walk(weight.clauses, Term))
        if any(term in declared for term in terms):
            continue
        for weigher, setting in weighers.items():
            defined = any(tests for other, tests, _ in weigher.classes if other == name)
            members = {name in weigher.weight(*shape).classes for shape in shapes}
            if defined and len(members) == 1:
                title = f"{'Every' if True in members else 'No'} shape is {name} under {digits(setting)}"
                yield warning(title, terms[0].span, "Add a shape that shows the contrast to `shapes`.")
                break
