"""The words that can be made of some syllable shapes."""

import math
import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from metrical.dsl import LEFT, RIGHT, problem
from metrical.grammar import Grammar
from metrical.limits import MAX_SYLLABLES
from metrical.stress.kinds import PLACES, Kinds, Place, places
from metrical.words.word import Syllable, Syllables, Word

Lengths = int | str | range | None


def read_range(value: Lengths, default: range, most: int, what: str) -> range:
    """`7` is 1 to 7, and `2-5` is 2 to 5."""
    if value is None:
        return default
    text = f"{value.start}-{value.stop - 1}" if isinstance(value, range) else str(value)
    match = re.fullmatch(r"\s*(?:([0-9]{1,9})\s*(?:-|–|\.\.)\s*)?([0-9]{1,9})\s*", text)
    if not match or not 1 <= int(match[1] or 1) <= int(match[2]):
        raise problem(
            f"`{text}` is not a range of {what}", hint="Write the most, such as 7, or both ends, such as 2-5."
        )
    if int(match[2]) > most:
        raise problem(f"{match[2]} is over the limit of {most} {what}")
    return range(int(match[1] or 1), int(match[2]) + 1)


def word_lengths(value: Lengths) -> range:
    return read_range(value, range(1, 8), MAX_SYLLABLES, "syllables")


def _simplest_first(word: Word) -> tuple[int, int, int, Syllable]:
    first = word.syllables[0]
    return len(first.coda), len(first.nucleus), len(first.onset), first


class Group(NamedTuple):
    """Shapes, or words, that the rules treat alike."""

    first: Syllables
    size: int
    share: float  # of generated data


class WordSpace:
    """A word is drawn by picking a length, then each syllable's shape by its frequency."""

    def __init__(self, choices: dict[Place, dict[Syllable, float]], lengths: range) -> None:
        self.choices, self.lengths = choices, lengths
        self._wheels = {place: (list(shapes), list(accumulate(shapes.values()))) for place, shapes in choices.items()}

    @classmethod
    def of(cls, grammars: Sequence[Grammar], lengths: range, shapes: Iterable[str] | None = None) -> "WordSpace":
        """Of the shapes that any of the grammars declares, unless others are given."""
        if shapes is None:
            declared = [(g.word(s.letters), s.frequency, s.edge) for g in grammars for s in g.theory.shapes]
        else:
            # In one order, so that the order in which they were typed cannot change a seed's words.
            declared = [(word, 1.0, None) for word in sorted(map(grammars[0].word, shapes), key=_simplest_first)]
        if not declared or any(len(word.syllables) > 1 for word, _, _ in declared):
            raise problem("Each shape must be one syllable", hint="Write them like this: CV,CVC,CVV")
        choices = {
            (initial, final): {
                word.syllables[0]: frequency
                for word, frequency, edge in declared
                if {None: True, LEFT: initial, RIGHT: final}[edge]
            }
            for initial, final in PLACES
        }
        return cls(choices, lengths)

    def count(self, length: int) -> int:
        return math.prod(len(self.choices[place]) for place in places(length))

    def __len__(self) -> int:
        return min(sum(map(self.count, self.lengths)), 1 << 62)

    def __iter__(self) -> Iterator[Syllables]:
        for length in self.lengths:
            yield from product(*(self.choices[place] for place in places(length)))

    def nth(self, index: int) -> Syllables:
        for length in self.lengths:
            if index < self.count(length):
                break
            index -= self.count(length)
        word = []
        for place in reversed(places(length)):
            index, choice = divmod(index, len(self.choices[place]))
            word.append(self._wheels[place][0][choice])
        return tuple(reversed(word))

    def draw(self, chance: random.Random, length: int | None = None) -> Syllables:
        wheels = (self._wheels[place] for place in places(length or chance.choice(self.lengths)))
        return tuple([chance.choices(shapes, cum_weights=edges)[0] for shapes, edges in wheels])

    def shape_groups(self, kinds: Kinds, place: Place) -> dict[int, Group]:
        groups: dict[int, Group] = {}
        total = sum(self.choices[place].values())
        for shape, frequency in self.choices[place].items():
            first, size, share = groups.get(kind := kinds.of(shape, place), Group((shape,), 0, 0.0))
            groups[kind] = Group(first, size + 1, share + frequency / total)
        return groups

    def group_counts(self, kinds: Kinds) -> list[int]:
        """For each length."""
        sizes = {place: len(self.shape_groups(kinds, place)) for place in PLACES}
        return [math.prod(sizes[place] for place in places(length)) for length in self.lengths]

    def group_count(self, kinds: Kinds) -> int:
        return sum(self.group_counts(kinds))

    def groups(self, kinds: Kinds) -> list[Group]:
        """Every word, shortest first, with those that the rules treat alike as one."""
        ends = {place: self.shape_groups(kinds, place).values() for place in PLACES}
        return [group for length in self.lengths for group in joined(ends, length, 1 / len(self.lengths))]


def joined(syllables: Mapping[Place, Iterable[Group]], length: int, share: float) -> list[Group]:
    """Every word of a length, which together have this share of the data."""
    words = [Group((), 1, share)]
    for place in places(length):
        words = [Group(w[0] + end[0], w[1] * end[1], w[2] * end[2]) for w in words for end in syllables[place]]
    return words
