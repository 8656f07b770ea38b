"""A theory of stress whose settings choose among ordered rules."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING

import attrs

from metrical.common.progress import Progress
from metrical.dsl import Diagnostic, Setting, SettingLike, Source, declarations, digits, walk
from metrical.dsl import operations as op
from metrical.learner import Cue
from metrical.prosody.contrasts import longest_stretch
from metrical.prosody.kinds import Kinds
from metrical.prosody.morphology import Morphology
from metrical.prosody.weighing import Weigher
from metrical.theories.derivation import Alternatives, Derivation, Nearby
from metrical.theories.domains.words import Words, shapes_of
from metrical.theories.grammar import Grammar
from metrical.theories.graph.nodes import TooLarge
from metrical.theories.outputs import Outputs
from metrical.theories.protocol import Datum
from metrical.words.morphemes import declared_morphemes
from metrical.words.notations import ignored_marks, read_word
from metrical.words.word import Comparison, Contour, Syllables, Word, seen_as

from . import oddities
from .cues import CueReader
from .pipeline import Compiler, Pipeline
from .trace import Tracer

if TYPE_CHECKING:
    from metrical.theories.table import Table

_MOST_NEAREST = 100


class RuleGrammar(Grammar):
    domain: Words = Words()

    @cached_property
    def compiler(self) -> Compiler:
        return Compiler(self.declarations, self.morphology)

    @cached_property
    def morphology(self) -> Morphology:
        return Morphology(self.phonology, self.declarations.morphology)

    @property
    def engine(self) -> Compiler:
        return self.compiler

    @cached_property
    def pipeline(self) -> Callable[[Setting], Pipeline]:
        return lru_cache(maxsize=1 << 13)(self.compiler.pipeline)

    @cached_property
    def has_main_stress(self) -> bool:
        return any(mark.verb == "main" for mark in walk(self.declarations.stages, op.Mark))

    @cached_property
    def longest_stretch(self) -> int:
        return longest_stretch(self.declarations.stages)

    def weigher(self, hypothesis: Setting) -> Weigher:
        return self.compiler.weigher(hypothesis)

    @cached_property
    def cues(self) -> tuple[Cue, ...]:
        reader, declared = CueReader(self.compiler), enumerate(self.declarations.cues)
        return tuple(Cue(cue.values, cue.condition, partial(reader.shown, at)) for at, cue in declared)

    def as_cues_see(self, data: Sequence[Datum]) -> Sequence[Datum]:
        if not self.is_listable:
            return data
        words, groups = Kinds(map(self.compiler.full_weigher, self.settings)).group(datum.item for datum in data)
        return [Datum(words[group], datum.output) for group, datum in zip(groups, data)]

    def output(self, hypothesis: Setting, item: Syllables, comparison: Comparison | None) -> Contour | None:
        contour = self.pipeline(hypothesis).contour(item)
        return None if contour is None else seen_as(contour, comparison)

    def tabulate(
        self,
        hypotheses: Sequence[Setting],
        items: Sequence[Syllables],
        outputs: Outputs,
        progress: Progress | None = None,
    ) -> "Table":
        from metrical.theories.graph.forms import Forms
        from metrical.theories.graph.table import tabulate

        return tabulate(self.graph, hypotheses, items, Forms(self.graph, outputs), progress)

    def stress(self, word: str | Word, setting: SettingLike = None) -> Contour | None:
        return self.output(self.setting(setting), self.word(word).syllables, "full")

    def derive(self, word: str | Word, setting: SettingLike = None, *, compare: Comparison | None = None) -> Derivation:
        read, chosen = self.word(word), self.setting(setting)
        comparison = self.domain.comparison([self], compare, "full" if 2 in (read.stress or (2,)) else "stressed")
        stages, parts = (
            tuple(Tracer(self.compiler, read, chosen).stages()),
            declared_morphemes(read.syllables, self.phonology),
        )
        warnings = tuple(ignored_marks(read, Source("word", str(word)).span(), self.phonology))
        derivation = Derivation(
            self.name, digits(chosen), self.language_of(chosen), read, stages, comparison, parts, warnings
        )
        if read.stress is None or derivation.match:
            return derivation
        try:
            fitting = self.parse(Datum(read.syllables, seen_as(read.stress, comparison)), comparison)
        except TooLarge:
            return derivation
        found = islice(fitting.nearest(chosen), _MOST_NEAREST) if fitting else ()
        near = [Nearby(digits(other), self.changes(chosen, other)) for other in found]
        nearest = tuple(one for one in near if len(one.changes) == len(near[0].changes))
        return attrs.evolve(
            derivation, alternatives=Alternatives(fitting.size if fitting else 0, self.space.size, nearest)
        )

    def outcome(self, example: declarations.Example) -> tuple[str, str]:
        word = read_word(example.word.span, self.phonology)._replace(stress=None)
        last = self.derive(word, example.setting).stages[-1].structure if "(" in example.outcome else None
        shown = last.footing if last else self.domain.show_output(self.stress(word, example.setting))
        setting = ["-s", example.setting_span.text.strip()] if self.parameters else []
        words = ["metrical", "str", example.word, *setting, "-g", self.sources.files[0].name]
        return shown, f"See why with: {' '.join(map(_quoted, words))}"

    def doubts(self, example: declarations.Example) -> list[Diagnostic]:
        return ignored_marks(read_word(example.word.span, self.phonology), example.word.span, self.phonology)

    def oddities(self, table: "Table") -> Iterator[Diagnostic]:
        yield from oddities.rules_never_applied(self.compiler, table.used, self.sources.files[0].name)
        yield from oddities.weights_never_shown(self.compiler, self.settings, shapes_of([self], range(1, 4)))


def _quoted(argument: str) -> str:
    """In double quotes, which every system's shell knows, and which leave an apostrophe alone."""
    return argument if re.fullmatch(r"[\w./=-]+", argument) else f'"{argument}"'
