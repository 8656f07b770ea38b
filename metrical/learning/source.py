"""Where a learner's data come from."""

from collections.abc import Iterable, Sequence

import attrs

from metrical.analysis.choices import Choice
from metrical.analysis.witnesses import Witnesses
from metrical.analysis.word_space import WordSpace
from metrical.grammar import Grammar
from metrical.words.corpus import Corpus
from metrical.words.word import Comparison


@attrs.frozen
class DataSource:
    """A corpus if there is one; otherwise targets of `grammar`, which need not be the learner's."""

    grammar: Grammar
    comparison: Comparison
    corpus: Corpus | None = attrs.field(default=None, eq=id)
    by_types: bool = False
    lengths: range = range(1, 8)
    shapes: tuple[str, ...] | None = None
    shown: range = range(1, 2)  # how many parameters an abstract datum shows
    on_demand: bool = False  # even if a table would do, so as to get the same stream as a grammar too large for one

    @property
    def words(self) -> WordSpace:
        return WordSpace.of([self.grammar], self.lengths, self.shapes)

    def witnesses(self, choices: Sequence[Choice], longest: int | None = None) -> Witnesses:
        """The words on which to judge these choices, among them all that a learner could have got from here."""
        if self.corpus is None:
            return Witnesses.of(choices, self.words, longest=longest)
        heard = () if longest else [datum.word.syllables for datum in self.corpus]
        return Witnesses.of(choices, heard=heard, longest=longest)


def read_shapes(shapes: str | Iterable[str] | None) -> tuple[str, ...] | None:
    if shapes is None:
        return None
    return tuple(shapes.replace(",", " ").split() if isinstance(shapes, str) else shapes)
