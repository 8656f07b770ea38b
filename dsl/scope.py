"""What the checks share: the declarations, the names in force, and the findings so far."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from . import syntax
from .diagnostics import Diagnostic, Findings, InputError, Label, Span, suggest
from .inheritance import Merged
from .operations import FEATURES, OPPOSITE, Term, walk
from .parameters import ALWAYS, Condition, Parameters
from .theory import BUILT_IN_CLASSES

BUILT_IN_WEIGHTS = {
    "long": ("nucleus", ">=", "2"),
    "short": ("nucleus", "<", "2"),
    "closed": ("coda", ">=", "1"),
    "open": ("coda", "=", "0"),
}

Kind = TypeVar("Kind")


class Scope:
    def __init__(self, merged: Merged, findings: Findings) -> None:
        self.declarations, self.parameter_counts = merged
        self.findings = findings
        self.parameters = Parameters(self.all(syntax.Parameter))
        self.weights = [*(weight.name for weight in self.all(syntax.Weight)), *BUILT_IN_WEIGHTS]
        self.classes = [*(one.name for one in self.all(syntax.SegmentClass)), *BUILT_IN_CLASSES]
        self.parameters_read: set[int] = set()
        self.features_read: set[str] = set()
        self._known = {"feature": {*self.weights, *FEATURES}, "segments": set(self.classes)}

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [one for one in self.declarations if isinstance(one, kind)]

    @contextmanager
    def carrying_on(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.findings.extend(error.diagnostics)

    def condition(self, expression: syntax.Expression | None) -> Condition:
        if isinstance(expression, syntax.Logic):
            return (expression.connective, *map(self.condition, expression.operands))
        if expression is not None:
            with self.carrying_on():
                lowered = self.parameters.lower(expression)
                self.parameters_read.update(mentioned(lowered))
                return lowered
        return ALWAYS

    def check_terms(self, node: object) -> None:
        """Each edge, number, feature and class must be one, or a parameter whose values all are."""
        for term in walk(node, Term):
            if term.role == "name" or self._fits(term, term):
                self.features_read.add(term)
            elif term in self.parameters.positions:
                self._check_stand_in(term)
            else:
                self._reject(term)

    def _fits(self, word: str, term: Term) -> bool:
        if term.role == "number":
            return bool(re.fullmatch("[0-9]{1,3}", word))
        return word in self._known.get(term.role, OPPOSITE)

    def _check_stand_in(self, term: Term) -> None:
        position = self.parameters.positions[term]
        meanings = self.parameters[position].meanings
        self.parameters_read.add(position)
        self.features_read.update(meanings)
        if misfit := next((meaning for meaning in meanings if not self._fits(meaning, term)), None):
            noun, sample = _ROLES[term.role]
            labels = (Label(term.span), Label(misfit.span, f"this value is not {noun}"))
            hint = f"Use another parameter, or say what each value means: {misfit} ({sample})."
            self.findings.append(Diagnostic(f"`{term}` cannot stand for {noun}", labels, hint))

    def _reject(self, term: Term) -> None:
        noun, sample = _ROLES[term.role]
        known = [] if term.role == "number" else sorted(self._known.get(term.role, OPPOSITE))
        otherwise = {
            "feature": f"Declare it, like this: weight {term} = nucleus >= 2",
            "segments": f"Declare it, like this: class {term} = m n",
        }.get(term.role, f"Write {noun}, such as {sample}, or a parameter that stands for one.")
        if term.role == "feature" and term[0].isupper():
            known = [name for name in known if name[0].isupper() or name == term.lower()]
        hint = suggest(term, [*known, *self.parameters.positions], otherwise)
        self.findings.error(f"`{term}` is not {noun}", term.span, hint)

    def in_order(self, needs: Mapping[str, Iterable[str]], places: Mapping[str, Span], what: str) -> list[str]:
        """The names, each after those that it needs. A cycle is an error."""
        try:
            return list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            cycle = error.args[1][::-1]
            labels = tuple(Label(places[name]) for name in cycle[:-1])
            hint = f"Break the circle: {' → '.join(cycle)}."
            self.findings.append(Diagnostic(f"These {what} depend on each other in a circle", labels, hint))
            return list(needs)


_ROLES = {
    "edge": ("an edge", "left"),
    "opposite edge": ("an edge", "left"),
    "number": ("a number", "2"),
    "feature": ("a kind of syllable", "H"),
    "segments": ("a class of segments", "nasal"),
}


def mentioned(condition: Condition) -> set[int]:
    if condition[0] == "is":
        return {condition[1]}
    return set().union(*map(mentioned, condition[1:]))
