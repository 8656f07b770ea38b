"""Checking a grammar file, and running its examples."""

import re

import attrs

from metrical.dsl import Diagnostic, InputError, Label, digits, theory
from metrical.files import PathLike
from metrical.grammar import Grammar
from metrical.loading import load
from metrical.words.notations import read_word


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
    failures = [found for example in loaded.theory.examples for found in _failures(loaded, example)]
    name = loaded.name if isinstance(grammar, Grammar) else str(grammar)
    return Check(name, (*loaded.warnings, *failures), loaded, len(failures))


def _failures(grammar: Grammar, example: theory.Example) -> tuple[Diagnostic, ...]:
    if grammar.kind == "sentences":
        outcome = "yes" if grammar.licenses(example.setting, " ".join(example.word.strip('"“”').split())) else "no"
        hint = "Correct the example, or the sentence's condition."
    else:
        try:
            contour = grammar.stress(read_word(example.word.span, grammar.phonology), example.setting)
        except InputError as error:
            return error.diagnostics
        outcome = "blocked" if contour is None else digits(contour)
        setting = ["-s", example.setting_span.text.strip()] if grammar.parameters else []
        words = ["metrical", "str", example.word, *setting, "-g", grammar.sources.files[0].name]
        hint = f"See why with: {' '.join(map(_quoted, words))}"
    if outcome == example.outcome:
        return ()
    return (Diagnostic(f"The example gives {outcome}, not {example.outcome}", (Label(example.outcome.span),), hint),)


def _quoted(argument: str) -> str:
    """In double quotes, which every system's shell knows, and which leave an apostrophe alone."""
    return argument if re.fullmatch(r"[\w./=-]+", argument) else f'"{argument}"'
