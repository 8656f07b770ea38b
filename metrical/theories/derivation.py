"""The result of deriving one word, and how it compares with the stress that the word came with."""

import attrs

from metrical.common.notebook import Displayable
from metrical.words.word import Comparison, Contour, Word, seen_as


@attrs.frozen
class Structure:
    """Syllables are named by position, from 0."""

    weights: tuple[str, ...]
    feet: tuple[tuple[int, ...], ...]
    stress: Contour
    extrametrical: tuple[int, ...]
    hidden_consonants: tuple[str, ...]  # the edges that have an extrametrical consonant
    defooted: tuple[int, ...]


@attrs.frozen
class RuleUse:
    rule: str
    values: tuple[str, ...]  # of the parameters that it read
    acted: bool


@attrs.frozen
class StageTrace:
    name: str
    rules: tuple[RuleUse, ...]  # those in force under the setting
    values: tuple[str, ...]  # of the parameters that the stage reads
    structure: Structure | None  # None if the stage blocked the derivation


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
        return None if self.observed is None else agree(self.stress, self.observed, self.comparison)


def agree(derived: Contour | None, observed: Contour, comparison: Comparison) -> bool:
    return derived is not None and seen_as(derived, comparison) == seen_as(observed, comparison)
