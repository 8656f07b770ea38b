"""The result of deriving one word, and how it compares with the stress that the word came with."""

from typing import TYPE_CHECKING

import attrs

from metrical.dsl import Setting, digits
from metrical.limits import MAX_COUNTED_IN_TRACE
from metrical.notebook import Displayable
from metrical.words.word import Comparison, Contour, Word, seen_as

from .trace import StageTrace, trace

if TYPE_CHECKING:
    from metrical.grammar import Grammar


@attrs.frozen
class Nearby:
    setting: str
    changes: tuple[str, ...]


@attrs.frozen
class Alternatives:
    """The settings that give the observed contour: how many, and those fewest changes away."""

    count: int
    total: int
    nearest: tuple[Nearby, ...]


@attrs.frozen
class Derivation(Displayable):
    grammar: str
    setting: str
    language: str | None
    word: Word
    stages: tuple[StageTrace, ...]
    comparison: Comparison
    alternatives: Alternatives | None = None

    @property
    def stress(self) -> Contour | None:
        """None if the derivation is blocked."""
        structure = self.stages[-1].structure
        return structure.stress if structure else None

    @property
    def observed(self) -> Contour | None:
        return self.word.stress

    @property
    def match(self) -> bool | None:
        """None if the word came without stress."""
        return None if self.observed is None else _agree(self.stress, self.observed, self.comparison)


def derive(grammar: "Grammar", word: Word, setting: Setting, comparison: Comparison) -> Derivation:
    stages = trace(grammar.compiler, word, setting)
    derivation = Derivation(grammar.name, digits(setting), grammar.language_of(setting), word, stages, comparison)
    if word.stress is None or derivation.match or grammar.space.size > MAX_COUNTED_IN_TRACE:
        return derivation
    changes = {
        other: grammar.changes(setting, other)
        for other in grammar.settings
        if _agree(grammar.pipeline(other).contour(word.syllables), word.stress, comparison)
    }
    fewest = min(map(len, changes.values()), default=0)
    nearest = tuple(Nearby(digits(other), changed) for other, changed in changes.items() if len(changed) == fewest)
    return attrs.evolve(derivation, alternatives=Alternatives(len(changes), grammar.space.size, nearest))


def _agree(derived: Contour | None, observed: Contour, comparison: Comparison) -> bool:
    return derived is not None and seen_as(derived, comparison) == seen_as(observed, comparison)
