"""The kinds of option that a learner can have, each with how it is read from what a user typed."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import attrs

from metrical.dsl import NamedSpace, Source, Span, problem, read_count, read_flag, read_number, suggest

Reader = Callable[[NamedSpace, str, Any], Any]

ABOVE_0, BELOW_1, UNBOUNDED = 1e-9, 1 - 1e-9, 1e9


class Option(NamedTuple):
    name: str
    default: Any
    help: str
    metavar: str | None  # None for a flag
    read: Reader
    takes_names: bool = False  # so `none` may be one of the grammar's


def _field(default: Any, help: str, metavar: str | None, read: Reader, takes_names: bool = False) -> Any:
    return attrs.field(default=default, metadata={Option: Option("", default, help, metavar, read, takes_names)})


def count(default: int, help: str, low: float = 0, high: float = UNBOUNDED) -> Any:
    return _field(default, help, "N", lambda _, name, value: read_count(name, value, low, high))


def number(default: float | None, help: str, low: float = 0, high: float = UNBOUNDED) -> Any:
    return _field(default, help, "X", lambda _, name, value: read_number(name, value, low, high))


def flag(help: str) -> Any:
    return _field(False, help, None, lambda _, name, value: read_flag(name, value))


def choice(help: str, *choices: str, default: str | None = None) -> Any:
    def read(_: NamedSpace, name: str, value: Any) -> str:
        if value not in choices:
            raise problem(f"`{value}` is not a choice for {name}", hint=suggest(str(value), choices))
        return str(value)

    return _field(default, help, "|".join(choices), read)


def like(default: Any) -> Any:
    """Of a user's learner, whose default says what kind it is."""
    if isinstance(default, bool):
        return _field(default, "On or off", None, lambda _, name, value: read_flag(name, value))
    if isinstance(default, int):
        return count(default, "A whole number", -UNBOUNDED)
    if isinstance(default, float):
        return number(default, "A number", -UNBOUNDED)
    return _field(default, "Text", "TEXT", lambda _, name, value: value)


def setting(help: str) -> Any:
    return _field(None, help, "SETTING", lambda names, _, value: names.setting(value), True)


def values(help: str) -> Any:
    return _field(None, help, "LIST", lambda names, name, value: names.parameters.values_in(_typed(name, value)), True)


def parameters(help: str) -> Any:
    return _field(None, help, "LIST", lambda names, name, value: names.parameters_in(_typed(name, value)), True)


def probabilities(help: str) -> Any:
    return _field(None, help, "LIST", _read_probabilities, True)


def _typed(name: str, value: Any) -> Span:
    return Source(name, ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)).span()


def _read_probabilities(names: NamedSpace, name: str, typed: Any) -> dict[tuple[int, int], float]:
    """In the grammar's order, since the options are part of each run's seed."""
    at = _typed(name, typed)
    given: dict[tuple[int, int], float] = {}
    for match in re.finditer(r"([^,:]+):?([^,]*)", at.text):
        for value in names.parameters.values_in(at.part(*match.span(1))).items():
            if value in given:
                raise problem("This value is given two probabilities", at.part(*match.span()), "Keep one.")
            given[value] = read_number(name, match[2], 0, 1)
    return dict(sorted(given.items()))
