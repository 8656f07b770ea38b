"""A learner's options, from what a user typed to what the algorithm takes."""

import random
import re
from collections.abc import Mapping
from typing import Any

from metrical.dsl import Source, Span, Term, problem, suggest
from metrical.grammar import Grammar
from metrical.learner import LEARNERS, Entry, Option


def entry_of(learner: str) -> Entry:
    if learner not in LEARNERS:
        raise problem(f"There is no learner `{learner}`", hint=suggest(str(learner), LEARNERS))
    return LEARNERS[learner]


def resolve(grammar: Grammar, learner: str, given: Mapping[str, Any]) -> dict[str, Any]:
    """Every option of the learner, at its default unless given."""
    resolved = {option.name: option.default for option in entry_of(learner).options}
    resolved |= {name.replace("-", "_"): read_option(grammar, learner, name, value) for name, value in given.items()}
    if resolved.get("order") and not resolved.get("filter"):
        raise problem("An order needs a filter", hint="Add --filter parsing or --filter cues.")
    return resolved


def read_option(grammar: Grammar, learner: str, typed: str, value: Any) -> Any:
    options, name = {option.name: option for option in entry_of(learner).options}, typed.replace("-", "_")
    if name not in options:
        others = [other for other, entry in LEARNERS.items() if any(one.name == name for one in entry.options)]
        hint = f"It belongs to {', '.join(others)}." if others else suggest(name, options)
        raise problem(f"The learner {learner} has no option `{typed}`", hint=hint)
    option = options[name]
    may_be_a_name = option.kind in ("setting", "values", "parameters", "probabilities") and grammar.declares("none")
    return option.default if value is None or (value == "none" and not may_be_a_name) else _read(grammar, option, value)


def _read(grammar: Grammar, option: Option, value: Any) -> Any:
    if option.kind == "setting":
        return grammar.setting(value)
    if option.kind in ("count", "number"):
        return read_number(option.name, value, option.low, option.high, whole=option.kind == "count")
    if option.kind == "flag":
        return read_flag(option.name, value)
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    at = Source(option.name, text).span()
    if option.kind == "values":
        return grammar.parameters.values_in(at)
    if option.kind == "parameters":
        return read_parameters(grammar, at)
    if option.kind == "probabilities":
        return _read_probabilities(grammar, at)
    if text not in option.choices:
        raise problem(f"`{text}` is not a choice for {option.name}", hint=suggest(text, option.choices))
    return text


def _read_probabilities(grammar: Grammar, at: Span) -> dict[tuple[int, int], float]:
    """In the grammar's order, since the options are part of each run's seed."""
    given: dict[tuple[int, int], float] = {}
    for match in re.finditer(r"([^,:]+):?([^,]*)", at.text):
        for value in grammar.parameters.values_in(at.part(*match.span(1))).items():
            if value in given:
                raise problem("This value is given two probabilities", at.part(*match.span()), "Keep one.")
            given[value] = read_number(at.source.name, match[2], 0, 1)
    return dict(sorted(given.items()))


def read_parameters(grammar: Grammar, at: Span) -> list[int]:
    """Parameters by name, or by one of their values."""
    names = [Term(match[1], at.part(*match.span(1))) for match in re.finditer(r"([^\s,=]+)(=[^\s,]*)?", at.text)]
    positions = grammar.parameters.positions
    return [positions[name] if name in positions else grammar.parameters.assignment(name, None)[0] for name in names]


def read_number(name: str, value: Any, low: float, high: float, whole: bool = False) -> Any:
    """Also from text, with fractions such as 1/6."""
    try:
        top, _, bottom = str(value).replace("_", "").partition("/")
        number = int(top) if top.isdecimal() and not bottom else float(top) / float(bottom or 1)
    except (ValueError, ZeroDivisionError):
        number = float("nan")
    if not low <= number <= high or (whole and number != int(number)):
        lower = f"above {low:.0f}" if 0 < low < 1e-6 else f"from {low:g}"
        upper = " up" if high == 1e9 else " and below 1" if 0 < 1 - high < 1e-6 else f" to {high:,.0f}"
        wanted = f"{'a whole number' if whole else 'a number'} {lower}{upper}".replace("above 0 up", "above 0")
        raise problem(f"{name} cannot be `{value}`", hint=f"Give {wanted}.")
    return int(number) if whole else float(number)


def read_flag(name: str, value: Any) -> bool:
    text = str(value).lower()
    if text not in ("true", "yes", "on", "false", "no", "off"):
        raise problem(f"{name} cannot be `{value}`", hint="Give yes or no.")
    return text in ("true", "yes", "on")


def read_seed(seed: Any) -> int:
    """A fresh one if none is given."""
    return random.randrange(1_000_000) if seed is None else int(read_number("seed", seed, 0, 2**64, whole=True))
