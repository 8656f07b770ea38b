"""Checking a grammar file, and running its examples."""

import attrs

from metrical.common.files import PathLike
from metrical.dsl import Diagnostic, InputError, Label, declarations
from metrical.theories.grammar import Grammar
from metrical.theories.loading import load


@attrs.frozen
class Check:
    file: str
    diagnostics: tuple[Diagnostic, ...]
    grammar: Grammar | None = None  # None if it has errors
    examples_failed: int = 0

    @property
    def ok(self) -> bool:
        return all(found.severity != "error" for found in self.diagnostics)


def check(grammar: PathLike | Grammar, sounds: PathLike | None = None) -> Check:
    """Errors and warnings, and examples that do not come out as stated."""
    try:
        loaded = load(grammar, sounds)
    except InputError as error:
        return Check(str(grammar), error.diagnostics)
    failures = [found for example in loaded.declarations.examples for found in _failures(loaded, example)]
    name = loaded.name if isinstance(grammar, Grammar) else str(grammar)
    return Check(name, (*loaded.warnings, *failures), loaded, len(failures))


def _failures(grammar: Grammar, example: declarations.Example) -> tuple[Diagnostic, ...]:
    try:
        outcome, hint = grammar.outcome(example)
    except InputError as error:
        return error.diagnostics
    if outcome == example.outcome:
        return ()
    return (Diagnostic(f"The example gives {outcome}, not {example.outcome}", (Label(example.outcome.span),), hint),)
