"""A grammar's cues as learners take them, and learners' refusals as input errors."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial

from metrical.dsl import problem
from metrical.grammar import Grammar
from metrical.learner import CannotLearn, Cue
from metrical.stress.cues import CueReader


@lru_cache(maxsize=8)
def cues_of(grammar: Grammar) -> tuple[Cue, ...]:
    if grammar.kind != "stress":
        return ()
    reader = CueReader(grammar.compiler)
    return tuple(
        Cue(cue.values, cue.condition, partial(reader.shown, at)) for at, cue in enumerate(grammar.theory.cues)
    )


@contextmanager
def as_input_errors() -> Iterator[None]:
    try:
        yield
    except CannotLearn as error:
        raise problem(error.cause, hint=error.hint) from None
