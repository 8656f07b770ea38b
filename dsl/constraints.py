"""What a grammar of constraints can say, as data. `metrical.theories.constraints` evaluates it."""

import attrs

from .operations import Foot, Item, Pattern


@attrs.frozen
class Feet:
    templates: tuple[Foot, ...]


@attrs.frozen
class OneMain:
    pass


@attrs.frozen
class Ban:
    """A violation for each stretch of syllables that one of the patterns matches."""

    patterns: tuple[Pattern, ...]


@attrs.frozen
class Need:
    """One violation if nothing matches."""

    patterns: tuple[Pattern, ...]


@attrs.frozen
class Align:
    """A violation for each syllable between each such foot, or syllable, and the edge."""

    part: Item | Foot
    edge: str


Demand = Ban | Need | Align
Allowance = Feet | OneMain | Ban | Need
"""A line of `candidates`. There, a candidate that would have a violation is left out."""
