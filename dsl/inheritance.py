"""`extends`: one list of declarations from a file and its ancestors."""

from collections.abc import Callable
from typing import NamedTuple

from . import syntax
from .diagnostics import Findings, Source, problem, suggest
from .limits import MAX_NESTING
from .operations import Term
from .parser import parse
from .syntax import Declaration

Finder = Callable[[Term, Source], Source]
"""Finds the grammar that a file's `extends` names."""

_NAMED = {
    syntax.Parameter: "The parameter",
    syntax.Language: "The language",
    syntax.SegmentClass: "The class",
    syntax.SyllablePart: "The part",
    syntax.Inventory: "The list",
    syntax.Spelling: "The spelling",
    syntax.Weight: "The weight",
    syntax.Moras: "The mora count of",
    syntax.LexicalMark: "The mark",
    syntax.Stage: "The stage",
    syntax.Candidates: "The block",
    syntax.Constraint: "The constraint",
}
_NOT_INHERITED = (syntax.Title, syntax.Example, syntax.Extends)


class Merged(NamedTuple):
    declarations: list[Declaration]
    parameter_counts: dict[str, int]  # for each file, how many parameters it knows of


def flatten(source: Source, find: Finder, findings: Findings) -> Merged:
    """The file's declarations laid over those that it inherits."""
    chain: dict[str, list[Declaration]] = {}
    while True:
        own = chain[source.name] = parse(source.name, source.text)
        parents = [one.parent for one in own if isinstance(one, syntax.Extends)]
        if not parents:
            break
        if len(parents) > 1:
            raise problem("A grammar extends one other", parents[1].span, "Remove this line.")
        source = find(parents[0], source)
        if source.name in chain:
            loop = " → ".join([*chain, source.name])
            raise problem("These grammars extend each other", parents[0].span, f"Break the loop: {loop}")
        if len(chain) >= MAX_NESTING:
            raise problem(f"`extends` is over the limit of {MAX_NESTING} deep", parents[0].span)
    merged: list[Declaration] = []
    counts = {}
    for name, own in reversed(chain.items()):
        merged = overlay([one for one in merged if not isinstance(one, _NOT_INHERITED)], own, findings)
        counts[name] = sum(isinstance(one, syntax.Parameter) for one in merged)
    return Merged(merged, counts)


def overlay(inherited: list[Declaration], own: list[Declaration], findings: Findings) -> list[Declaration]:
    """A declaration replaces the inherited ones of its name, in their place; the rest are added."""
    groups = _grouped(inherited)
    old_stages = [one.name for one in inherited if isinstance(one, syntax.Stage)]
    for key, group in _grouped(own).items():
        first = group[0]
        if len(group) > 1 and type(first) in _NAMED:
            findings.duplicate(f"{_NAMED[type(first)]} `{_name(first)}`", *[_name(g).span for g in group[:2]])
            del group[1:]
        if isinstance(first, syntax.Stage) and old_stages and key not in groups and not first.anchor:
            hint = f"Say where a new stage goes: stage {first.name} after {old_stages[-1]} {{ … }}"
            title = f"There is no stage `{first.name}` to replace"
            findings.error(title, first.name.span, suggest(first.name, old_stages, hint))
        groups[key] = group
    merged = [one for group in groups.values() for one in group]
    for stage in own:
        if isinstance(stage, syntax.Stage) and stage.anchor:
            _move(stage, stage.anchor, merged, findings)
    return merged


def _name(declaration: Declaration) -> Term:
    name = declaration[0]
    assert isinstance(name, Term)
    return name


def _grouped(declarations: list[Declaration]) -> dict[object, list[Declaration]]:
    groups: dict[object, list[Declaration]] = {}
    for one in declarations:
        groups.setdefault(_key(one), []).append(one)
    return groups


def _key(one: Declaration) -> object:
    if isinstance(one, syntax.Dependency):
        return syntax.Dependency, one.parameter, one.value
    if isinstance(one, syntax.Shape | syntax.Scale | syntax.Cue | syntax.Example | syntax.Title):
        return type(one)
    return type(one), _name(one)


def _move(stage: syntax.Stage, anchor: Term, merged: list[Declaration], findings: Findings) -> None:
    others = [one for one in merged if one is not stage]
    places = {one.name: at for at, one in enumerate(others) if isinstance(one, syntax.Stage)}
    if anchor not in places:
        findings.error(f"There is no stage `{anchor}`", anchor.span, suggest(anchor, places))
    elif len(others) < len(merged):
        others.insert(places[anchor] + (stage.order == "after"), stage)
        merged[:] = others
