"""Words of a language, as a learner would get them."""

import random
from collections.abc import Iterable

import attrs

from metrical.analysis.choices import shared_comparison
from metrical.analysis.predictions import sentences_of
from metrical.analysis.word_space import Lengths, word_lengths
from metrical.dsl import digits, problem
from metrical.grammar import Grammar, SettingLike
from metrical.limits import MAX_LINES, MAX_LISTED_WORDS
from metrical.words.word import Syllables, Word

from .drawing import Drawer, has_no_data
from .options import read_number, read_seed
from .source import DataSource, read_shapes


@attrs.frozen(repr=False)
class Sample:
    setting: str
    seed: int
    data: tuple[Word | str, ...]
    noisy: int

    def __repr__(self) -> str:
        return f"<Sample of {self.setting}: {len(self.data):,} data, {self.noisy:,} of them noise>"

    @property
    def words(self) -> list[str]:
        return [datum if isinstance(datum, str) else datum.notation for datum in self.data]

    @property
    def text(self) -> str:
        """As a file that `fit` and `learn` read."""
        has_main = any(isinstance(datum, str) or 2 in (datum.stress or ()) for datum in self.data)
        return "# digits: stressed\n" * (not has_main) + "".join(f"{word}\n" for word in self.words)


def generate(
    grammar: Grammar,
    setting: SettingLike = None,
    count: int | None = 100,
    *,
    lengths: Lengths = None,
    shapes: str | Iterable[str] | None = None,
    noise: float = 0.0,
    seed: int | None = None,
) -> Sample:
    """Random words with the setting's stress; or, if `count` is None, every word that it does not block."""
    if grammar.kind == "abstract":
        raise problem(
            f"{grammar.name} has parameters alone, so it has no words", hint="`learn --trace` shows its data."
        )
    target, seed, noise = grammar.setting(setting), read_seed(seed), read_number("noise", noise, 0, 1)
    source = DataSource(
        grammar, shared_comparison([grammar], None), lengths=word_lengths(lengths), shapes=read_shapes(shapes)
    )
    drawer, chance = Drawer(grammar, source), random.Random(seed)
    if count is None:
        items: Iterable[Syllables | str] = sentences_of([grammar]) or source.words
        if grammar.kind == "stress" and len(source.words) > MAX_LISTED_WORDS:
            raise problem(f"That is over the limit of {MAX_LISTED_WORDS:,} words", hint="Use shorter --lengths.")
        clean = [datum for item in items if (datum := drawer.produce(target, item))]
    else:
        clean = [drawer.generate(target, chance) for _ in range(read_number("count", count, 1, MAX_LINES, whole=True))]
    if not clean:
        raise has_no_data(grammar, target)
    spoiled = [drawer.spoil(datum, target, chance) if chance.random() < noise else None for datum in clean]
    data = tuple(bad or good for bad, good in zip(spoiled, clean))
    return Sample(digits(target), seed, data, sum(bad is not None for bad in spoiled))
