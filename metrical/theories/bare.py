"""A theory of parameters alone."""

from itertools import compress, count

from metrical.dsl import Is, Region, Regions, Setting, declarations, left_of
from metrical.words.word import Comparison

from .domains.values import Mask, Values
from .grammar import Grammar
from .protocol import Datum


class BareGrammar(Grammar):
    domain = Values()

    def output(self, hypothesis: Setting, item: Mask, comparison: Comparison | None) -> tuple[int, ...]:
        return tuple(compress(hypothesis, item))

    def parse(self, datum: Datum, comparison: Comparison | None) -> Region | None:
        shown = map(Is, compress(count(), datum.item), datum.output)
        return Regions(self.space).meeting(left_of([*self.space.constraints, *shown], {}))

    def outcome(self, example: declarations.Example) -> tuple[str, str]:
        raise self._assigns_no_stress()
