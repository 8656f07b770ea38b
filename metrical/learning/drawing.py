"""Drawing data one at a time, and judging settings one at a time, with no table."""

import random
from collections.abc import Hashable
from functools import lru_cache
from itertools import accumulate
from typing import Any

from metrical.analysis.predictions import sentences_of
from metrical.dsl import InputError, Setting, digits, problem
from metrical.grammar import Grammar
from metrical.learner import RIVAL_TRIES
from metrical.words.word import Contour, Syllables, Word, seen_as

from .source import DataSource

_DRAWS_BEFORE_GIVING_UP = 20_000


def has_no_data(grammar: Grammar, target: Setting) -> InputError:
    what = "licenses no sentence" if grammar.kind == "sentences" else "blocks every word"
    return problem(f"The target {digits(target)} {what}", hint="Choose another target, or other lengths and shapes.")


class Drawer:
    def __init__(self, grammar: Grammar, source: DataSource) -> None:
        self.grammar, self.source = grammar, source
        self._contour = lru_cache(maxsize=1 << 17)(self._derive)
        self._rival = lru_cache(maxsize=1 << 13)(source.grammar.space.nth)
        if source.corpus:
            self._data = [_observed(datum.word, datum.entry.text, source) for datum in source.corpus]
            self._edges = list(accumulate(d.types if source.by_types else d.tokens for d in source.corpus))
        elif grammar.kind == "stress":
            self._words = source.words
        self._sentences = sentences_of([source.grammar])

    def fits(self, setting: Setting, datum: Any) -> bool:
        if isinstance(datum, str):
            return self.grammar.licenses(setting, datum)
        return bool(self._contour(self.grammar, setting, datum.syllables) == datum.stress)

    def draw(self, target: Setting, chance: random.Random, struck: bool) -> tuple[Hashable, bool]:
        """A datum, and whether it is noise."""
        datum = (
            chance.choices(self._data, cum_weights=self._edges)[0]
            if self.source.corpus
            else self.generate(target, chance)
        )
        noise = self.spoil(datum, target, chance) if struck else None
        return noise or datum, noise is not None

    def produce(self, target: Setting, item: Syllables | str) -> Word | str | None:
        """The target's datum for a word or a sentence; None if it blocks it."""
        if isinstance(item, str):
            return item if self.source.grammar.licenses(target, item) else None
        contour = self._contour(self.source.grammar, target, item)
        return None if contour is None else Word(item, contour)

    def spoil(self, datum: Word | str, target: Setting, chance: random.Random) -> Word | str | None:
        """The same word with a rival's contour, or a sentence that the target rejects; None if none turns up."""
        for _ in range(RIVAL_TRIES):
            if isinstance(datum, str):
                if not self.produce(target, other := chance.choice(self._sentences)):
                    return other
            else:
                rival = self.produce(self._rival(chance.randrange(self.source.grammar.space.size)), datum.syllables)
                if isinstance(rival, Word) and rival.stress != datum.stress:
                    return rival
        return None

    def generate(self, target: Setting, chance: random.Random) -> Word | str:
        for _ in range(_DRAWS_BEFORE_GIVING_UP):
            if datum := self.produce(
                target, chance.choice(self._sentences) if self._sentences else self._words.draw(chance)
            ):
                return datum
        raise has_no_data(self.source.grammar, target)

    def _derive(self, grammar: Grammar, setting: Setting, word: Syllables) -> Contour | None:
        contour = grammar.pipeline(setting).contour(word)
        return None if contour is None else seen_as(contour, self.source.comparison)


def _observed(word: Word, text: str, source: DataSource) -> Word | str:
    """A corpus's datum as a learner gets it."""
    return text if word.stress is None else Word(word.syllables, seen_as(word.stress, source.comparison))
