"""The words on which settings are judged to be equivalent. They contrast all that the rules read."""

import random
from collections.abc import Iterator, Sequence
from itertools import accumulate, product

import attrs

from metrical.dsl import problem
from metrical.words.word import Syllable, Syllables

from .contrasts import contrasting_syllables
from .kinds import PLACES, Kinds, Place, places
from .word_space import Group, WordSpace, joined


@attrs.frozen
class Witnesses:
    """Each length is listed in full, from the shortest, while there are at `most` so many kinds of word.

    The longer ones are sampled.
    """

    kinds: Kinds
    data: WordSpace  # what is generated, which gives each word its share
    words: WordSpace  # its syllables and lengths, and more
    most: int
    heard: Sequence[Syllables] = ()
    added: tuple[Syllable, ...] = ()  # to the shapes, for a contrast that they lack
    shown: dict[Place, dict[int, Syllable]] = attrs.Factory(dict)  # for a kind, a syllable to show in place of a shape
    complete: bool = True  # whether every kind of syllable is there

    @classmethod
    def of(
        cls, kinds: Kinds, declared: WordSpace, data: WordSpace, longest: int, most: int, heard: Sequence[Syllables]
    ) -> "Witnesses":
        """Of the declared shapes, those of the generated `data`, and a syllable for each contrast that both lack."""
        contrasts = contrasting_syllables(kinds.weighers)
        syllables, added, shown = {}, [], {}
        for place in PLACES:
            shapes = dict.fromkeys(declared.choices[place], 0.0) | data.choices[place]
            simplest: dict[int, Syllable] = {}
            for tags, syllable in product(dict.fromkeys(shape.tags for shape in shapes), contrasts.syllables):
                simplest.setdefault(kinds.of(tagged := syllable._replace(tags=tags), place), tagged)
            known = {kinds.of(shape, place) for shape in shapes}
            added += (new := [syllable for kind, syllable in simplest.items() if kind not in known])
            syllables[place] = shapes | dict.fromkeys(new, 0.0)
            # A word that mixed shapes with real segments could not be typed.
            shown[place] = simplest if new and kinds.reads_segments else {}
        words = WordSpace(syllables, range(1, longest + 1))
        plain = tuple(syllable for syllable in dict.fromkeys(added) if not syllable.tags)
        return cls(kinds, data, words, most, heard, plain, shown, contrasts.complete)

    def in_full(self, most: int) -> "Witnesses":
        if (count := self.words.group_count(self.kinds)) > most:
            title = f"Words of up to {self.words.lengths[-1]} syllables are of {count:,} kinds"
            hint = "Lower --max-length, or leave it out to sample the longer words."
            raise problem(f"{title}, over the limit of {most:,}", hint=hint)
        return attrs.evolve(self, most=most)

    @property
    def sampled(self) -> tuple[int, ...]:
        """The lengths of which some kinds of word are not tried."""
        return self._too_many() if self.complete else tuple(self.words.lengths)

    def groups(self) -> list[Group]:
        """Shortest first. A sampled word stands for itself alone."""
        syllables = {place: self._syllables(place) for place in PLACES}
        groups, too_many = [], self._too_many()
        for length in self.words.lengths:
            share = (length in self.data.lengths) / len(self.data.lengths)
            if length in too_many:
                groups += self._sample(syllables, length, share, self.most // 10 // len(too_many) + 1)
            else:
                groups += joined(syllables, length, share)
        return groups + [Group(word, 1, 0.0) for word in self.kinds.group(self.heard)[0]]

    def _too_many(self) -> tuple[int, ...]:
        totals = accumulate(self.words.group_counts(self.kinds))
        return tuple(length for length, total in zip(self.words.lengths, totals) if total > self.most)

    def _syllables(self, place: Place) -> list[Group]:
        shown = self.shown.get(place, {})
        groups = self.words.shape_groups(self.kinds, place)
        return [group._replace(first=(shown[kind],)) if kind in shown else group for kind, group in groups.items()]

    def _sample(self, syllables: dict[Place, list[Group]], length: int, share: float, count: int) -> list[Group]:
        """So many words drawn as data are, which share out the share; and as many drawn to find rare differences."""
        chance = random.Random(length)
        usual = [self.data.draw(chance, length) for _ in range(count)]
        unusual = [tuple(_plain_word(syllables, length, chance)) for _ in range(count)]
        firsts, numbers = self.kinds.group([*usual, *unusual])
        shares = [0.0] * len(firsts)
        for number in numbers[:count]:
            shares[number] += share / count
        groups = [Group(word, 1, part) for word, part in zip(firsts, shares)]
        return sorted(groups, key=lambda group: sum(len(part) for syllable in group.first for part in syllable))


def _plain_word(syllables: dict[Place, list[Group]], length: int, chance: random.Random) -> Iterator[Syllable]:
    """Mostly of one kind of syllable. Words that mix all kinds would hardly ever reach a rule's default."""
    usual, other = chance.random(), chance.random()
    mixed, odds = chance.random() < 0.5, chance.choice((0.5 / length, 1.5 / length, 0.5, 1))
    for place in places(length):
        fraction = usual if chance.random() >= odds else chance.random() if mixed else other
        yield syllables[place][int(fraction * len(syllables[place]))].first[0]
