"""Syllable weight: from a word's syllables to the form that rules see."""

import operator
from functools import cache, lru_cache

from metrical.dsl import LEFT, syntax
from metrical.dsl import operations as op
from metrical.words.phonology import Phonology
from metrical.words.word import LONG, Syllable, Syllables

from .form import Form, Profile, Weight

COMPARE = {
    "=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip

WeightClass = tuple[str, tuple[syntax.Expression, ...], int | None]
"""A name, the tests of which one must pass, and its count of moras, if it has one."""

_shared = lru_cache(maxsize=1 << 18)(Profile)  # so that equal weights are derived once, whoever weighed them


class Weigher:
    """The weight classes of one setting, and the consonants that its rules may hide."""

    def __init__(
        self,
        phonology: Phonology,
        classes: tuple[WeightClass, ...],
        scale: tuple[str, ...],
        hiding: tuple[op.HideConsonant, ...],
    ) -> None:
        self.phonology, self.classes, self.scale, self.hiding = phonology, classes, scale, hiding
        self.weight = lru_cache(maxsize=1 << 17)(self._weigh)

    def form(self, syllables: Syllables) -> Form:
        profile = self.profile(syllables)
        return Form(profile, profile.whole)

    def profile(self, syllables: Syllables, hidden: tuple[str, ...] = ()) -> Profile:
        weights = tuple(map(self.weight, syllables, *_edge_flags(len(syllables))))
        if not self.hiding:
            return _shared(weights, (), ())
        reweighed = [
            (rule, self.profile(trimmed, (*hidden, rule.edge)))
            for rule in self.hiding
            if rule.edge not in hidden and (trimmed := self.without_consonant(syllables, rule))
        ]
        return _shared(weights, hidden, tuple(reweighed))

    def signature(self, syllable: Syllable, initial: bool, final: bool) -> object:
        """Equal for two syllables if no rule can tell them apart in this position."""
        filler = (Syllable((), ("V",), ()),)
        word = (*filler * (not initial), syllable, *filler * (not final))
        return _fingerprint(self.profile(word))

    def without_consonant(self, word: Syllables, rule: op.HideConsonant) -> Syllables | None:
        if rule.edge == LEFT:
            consonants, trimmed = word[0].onset[:1], (word[0]._replace(onset=word[0].onset[1:]), *word[1:])
        else:
            consonants, trimmed = word[-1].coda[-1:], (*word[:-1], word[-1]._replace(coda=word[-1].coda[:-1]))
        return trimmed if any(self._is(consonant, "consonant", rule.segments) for consonant in consonants) else None

    def _weigh(self, syllable: Syllable, initial: bool, final: bool) -> Weight:
        facts = {"initial": initial, "final": final, "medial": not initial and not final}
        for name, tests, _ in self.classes:
            facts[name] = any(self.passes(test, syllable, facts) for test in tests)
        names = tuple(name for name, _, _ in self.classes if facts[name])
        moras = max((count for name, _, count in self.classes if facts[name] and count is not None), default=1)
        rank = max((len(self.scale) - self.scale.index(name) for name in names if name in self.scale), default=0)
        return Weight(names, moras, rank)

    def passes(self, test: syntax.Expression, syllable: Syllable, facts: dict[str, bool]) -> bool:
        if isinstance(test, syntax.Logic):
            results = [self.passes(operand, syllable, facts) for operand in test.operands]
            return {"and": all(results), "or": any(results), "not": not results[0]}[test.connective]
        part, relation, value = test
        if value is None:
            return facts[part]
        slots = [
            (segment, "vowel" if name == "nucleus" else "consonant")
            for name in (("nucleus", "coda") if part == "rime" else (part,))
            for segment in getattr(syllable, name)
        ]
        if relation in COMPARE:
            return bool(COMPARE[relation](len(slots), value))
        members = [self._is(segment, role, value) for segment, role in slots if segment != LONG]
        return any(members) and (relation == "has" or all(members))

    def _is(self, segment: str, role: str, name: str) -> bool:
        return name == role if name in ("vowel", "consonant") else self.phonology.in_class(segment, name)


@cache
def _edge_flags(length: int) -> tuple[list[bool], list[bool]]:
    return [at == 0 for at in range(length)], [at == length - 1 for at in range(length)]


def _fingerprint(profile: Profile) -> object:
    """A profile's weights, and those after each hiding that changes any."""
    after = {rule: _fingerprint(other) for rule, other in profile.reweighed.items()}
    return profile.weights, tuple(item for item in after.items() if item[1] != (profile.weights, ()))
