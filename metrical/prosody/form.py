"""The immutable word that operations work on. Sets of syllables are bit sets."""

from typing import NamedTuple

from metrical.dsl import operations as op
from metrical.words.word import Contour


class Weight(NamedTuple):
    """All that rules can know of a syllable."""

    classes: tuple[str, ...]
    moras: int
    rank: int  # higher is heavier


Reweighings = tuple[tuple[op.HideConsonant, "Profile"], ...]


class Profile:
    """A word's weights. Words that no rule can tell apart share one profile, and so one derivation."""

    __slots__ = ("classes", "hidden", "reweighed", "weights", "whole")

    def __init__(self, weights: tuple[Weight, ...], hidden: tuple[str, ...], reweighed: Reweighings) -> None:
        self.weights = weights
        self.hidden = hidden  # the edges whose consonant is extrametrical
        self.reweighed = dict(reweighed)  # what the weights become if a rule hides one
        self.whole = (1 << len(weights)) - 1
        self.classes: dict[str, int] = {}
        for at, weight in enumerate(weights):
            for name in weight.classes:
                self.classes[name] = self.classes.get(name, 0) | 1 << at


class Form(NamedTuple):
    profile: Profile
    domain: int  # the syllables that are not extrametrical
    feet: tuple[int, ...] = ()  # from left to right
    stressed: int = 0
    main: int = 0

    @property
    def contour(self) -> Contour:
        return contour_of(len(self.profile.weights), self.stressed, self.main)

    def with_contour(self, contour: Contour) -> "Form":
        stressed = sum((level > 0) << at for at, level in enumerate(contour))
        return self._replace(stressed=stressed, main=sum((level > 1) << at for at, level in enumerate(contour)))


def contour_of(length: int, stressed: int, main: int) -> Contour:
    return tuple([(stressed >> at & 1) + (main >> at & 1) for at in range(length)])
