"""Users' own learners by name, from a file of Python or an installed package's entry points."""

import inspect
import re
import sys
import traceback
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

import attrs

from metrical.dsl import InputError, Source, problem

from . import option_kinds as kind
from .options import LEARNERS, OWN, Options

ENTRY_POINTS = "metrical.learners"


@cache
def load_installed() -> None:
    from importlib.metadata import entry_points

    for entry in entry_points(group=ENTRY_POINTS):
        with _blaming(Source(entry.value, "")):
            _register(entry.name, entry.load(), Source(entry.value, ""))


def load_plugin(source: Source) -> None:
    """Runs the file. Each class in it that has `observe` is a learner: RandomWalk is named random-walk."""
    module = types.ModuleType("metrical_plugin_" + re.sub(r"\W", "_", source.name))
    module.__file__, sys.modules[module.__name__] = source.name, module
    with _blaming(source):
        exec(compile(source.text, source.name, "exec"), vars(module))
    found = [one for one in vars(module).values() if isinstance(one, type) and hasattr(one, "observe")]
    if not (own := [one for one in found if not one.__name__.startswith("_")]):
        raise problem(f"{source.name} has no learner", hint="Write a class with a method `observe(self, fits)`.")
    for learner in own:
        _register(re.sub("(?<=[a-z0-9])(?=[A-Z])|_", "-", learner.__name__).lower(), learner, source)


def _register(name: str, learner: Any, source: Source) -> None:
    """Its options are its keywords with defaults, after the space and the random numbers."""
    if name in LEARNERS:
        raise problem(f"{source.name} has a learner `{name}`, which is the name of a built-in one", hint="Rename it.")
    keywords = list(inspect.signature(learner).parameters.values())[2:]
    fields = {one.name: kind.like(one.default) for one in keywords if one.default is not one.empty}
    summary = (inspect.getdoc(learner) or f"From {source.name}").splitlines()[0].rstrip(".")

    def make(options: Options) -> Callable[..., Any]:
        return partial(_Guarded, source, partial(learner, **attrs.asdict(options, recurse=False)))

    body = {"summary": summary, "make": make, "plugin": source if source.text else None}
    OWN[name] = attrs.make_class("OwnOptions", fields, (Options,), body, frozen=True, kw_only=True)


class _Guarded:
    """The learner, with its exceptions told as errors in its file."""

    def __init__(self, source: Source, make: Callable[..., Any], *arguments: object) -> None:
        self._source = source
        with _blaming(source):
            self._learner = make(*arguments)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._learner, name)

    def observe(self, fits: object) -> Any:
        with _blaming(self._source):
            return self._learner.observe(fits)


@contextmanager
def _blaming(source: Source) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        numbers = [one.lineno for one in traceback.extract_tb(error.__traceback__) if one.filename == source.name]
        number = error.lineno if isinstance(error, SyntaxError) and not numbers else next(reversed(numbers), None)
        line = source.text.splitlines()[number - 1 : number] if number else []
        at = (
            Source(source.name, line[0], number).span(len(line[0]) - len(line[0].lstrip())) if line and number else None
        )
        raise problem(f"{source.name} raised {type(error).__name__}: {error}", at) from error
