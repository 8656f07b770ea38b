"""Grammars and their checks in the terminal."""

from collections.abc import Sequence

from metrical.analysis.check import Check
from metrical.dsl import digits
from metrical.theories.grammar import Grammar

from .diagnostics import show_diagnostics
from .text import BAD, GOOD, QUIET, Columns, Lines, counted, heading, line, some, text


def _size(grammar: Grammar) -> str:
    return f"{counted(len(grammar.parameters), 'parameter')}, {counted(grammar.space.size, 'setting')}"


def show_catalogue(grammars: Sequence[Grammar]) -> Lines:
    for grammar in sorted(grammars, key=lambda one: ("stress", "sentences", "abstract").index(one.domain.name)):
        yield line(text(grammar.name, "bold"), text(f"  {grammar.domain.name}; {_size(grammar)}", QUIET))
        rows = [["", grammar.declarations.title], ["parameters", some(list(grammar.parameters.positions), 15)]]
        yield Columns(None, rows + [["languages", ", ".join(grammar.languages)]] * bool(grammar.languages))
    yield text()
    yield text(
        "For one grammar's values: metrical grammars -g NAME. For its file: metrical grammars NAME. "
        "To begin your own: --starter",
        QUIET,
    )


def show_grammar(grammar: Grammar) -> Lines:
    yield line(text(grammar.name, "bold"), f": {grammar.declarations.title}" * bool(grammar.declarations.title))
    yield heading(_size(grammar))
    yield Columns(None, ([one.name, " | ".join(one.labels), one.description] for one in grammar.parameters))
    if grammar.declarations.dependencies:
        yield heading("Dependencies")
        yield Columns(None, ([" ".join(one.text.split())] for one in grammar.declarations.dependencies))
    if grammar.languages:
        yield heading("Languages")
        default = grammar.space.default
        yield Columns(
            None,
            ([name, digits(one), ", ".join(grammar.changes(default, one))] for name, one in grammar.languages.items()),
        )


def show_check(check: Check) -> Lines:
    yield from show_diagnostics(check.diagnostics)
    errors = sum(found.severity == "error" for found in check.diagnostics)
    notes = [_size(check.grammar)] if check.grammar else [counted(errors, "error")]
    if check.grammar and (examples := len(check.grammar.declarations.examples)):
        notes.append(f"{examples - check.examples_failed} of {counted(examples, 'example')} right")
    if warnings := len(check.diagnostics) - errors:
        notes.append(counted(warnings, "warning"))
    if check.diagnostics:
        yield text()
    yield line(text("ok", GOOD) if check.ok else text("failed", BAD), f" {check.file}: {', '.join(notes)}")
