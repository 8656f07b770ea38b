"""A theory of parameters alone."""

from itertools import compress

from metrical.dsl import Setting, declarations
from metrical.words.word import Comparison

from .domains.values import Mask, Values
from .grammar import Grammar


class BareGrammar(Grammar):
    domain = Values()

    def output(self, hypothesis: Setting, item: Mask, comparison: Comparison | None) -> tuple[int, ...]:
        return tuple(compress(hypothesis, item))

    def outcome(self, example: declarations.Example) -> tuple[str, str]:
        raise self._assigns_no_stress()
