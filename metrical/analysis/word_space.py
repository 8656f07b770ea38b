"""The words that can be made of some syllable shapes."""

import math
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, product
from typing import NamedTuple

from metrical.dsl import LEFT, RIGHT, problem
from metrical.grammar import Grammar
from metrical.limits import MAX_LISTED_WORDS, MAX_SYLLABLES
from metrical.stress.kinds import PLACES, Kinds, Place, places
from metrical.words.word import Syllable, Syllables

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
            declared = [(grammars[0].word(name), 1.0, None) for name in shapes]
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

    def up_to(self, length: int) -> "WordSpace":
        return WordSpace(self.choices, range(self.lengths.start, length + 1))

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

    def draw(self, chance: random.Random) -> Syllables:
        wheels = (self._wheels[place] for place in places(chance.choice(self.lengths)))
        return tuple([chance.choices(shapes, cum_weights=edges)[0] for shapes, edges in wheels])

    def shape_groups(self, kinds: Kinds, place: Place) -> dict[int, Group]:
        groups: dict[int, Group] = {}
        total = sum(self.choices[place].values())
        for shape, frequency in self.choices[place].items():
            first, size, share = groups.get(kind := kinds.of(shape, place), Group((shape,), 0, 0.0))
            groups[kind] = Group(first, size + 1, share + frequency / total)
        return groups

    def group_count(self, kinds: Kinds) -> int:
        sizes = {place: len(self.shape_groups(kinds, place)) for place in PLACES}
        return sum(math.prod(sizes[place] for place in places(length)) for length in self.lengths)

    def within(self, kinds: Kinds, most: int) -> "WordSpace":
        """Without its longest words, if that is needed to keep to so many groups."""
        fitting = (self.up_to(n) for n in reversed(self.lengths) if self.up_to(n).group_count(kinds) <= most)
        return next(fitting, self.up_to(self.lengths.start))

    def groups(self, kinds: Kinds) -> list[Group]:
        """Every word, shortest first, with those that the rules treat alike as one."""
        if (count := self.group_count(kinds)) > MAX_LISTED_WORDS:
            title = f"Words of up to {self.lengths[-1]} syllables are of {count:,} kinds, over the limit of"
            raise problem(f"{title} {MAX_LISTED_WORDS:,}", hint="Use shorter words, with --max-length.")
        groups = []
        for length in self.lengths:
            words = [Group((), 1, 1 / len(self.lengths))]
            for place in places(length):
                ends = self.shape_groups(kinds, place).values()
                words = [Group(w[0] + end[0], w[1] * end[1], w[2] * end[2]) for w in words for end in ends]
            groups += words
        return groups
