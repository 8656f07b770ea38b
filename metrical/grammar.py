"""A grammar that is ready to use: its space, its languages and its pipelines."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from metrical.dsl import (
    Condition,
    Diagnostic,
    InputError,
    Label,
    Setting,
    Source,
    Span,
    Theory,
    digits,
    mentioned,
    problem,
    walk,
)
from metrical.dsl import operations as op
from metrical.learner import Space, holds
from metrical.limits import MAX_LISTED_SETTINGS
from metrical.stress.derivation import Derivation, derive
from metrical.stress.pipeline import Compiler, Pipeline
from metrical.words.notations import read_word
from metrical.words.phonology import phonology_of
from metrical.words.word import COMPARISONS, Comparison, Contour, Word

SettingLike = str | Sequence[int] | None
Kind = Literal["stress", "sentences", "abstract"]


class Sources(NamedTuple):
    """All the text that a grammar was made from."""

    files: tuple[Source, ...]  # the file, then its ancestors
    sounds: Source | None


class Grammar:
    """Made by `metrical.load` and `metrical.loads`."""

    def __init__(self, name: str, theory: Theory, sources: Sources, warnings: Sequence[Diagnostic]) -> None:
        self.name, self.theory, self.warnings = name, theory, tuple(warnings)
        self.sources = sources
        self.parameters = theory.parameters
        self.languages = {name: language.setting for name, language in theory.languages.items()}
        self.kind: Kind = "stress" if theory.stages else "sentences" if theory.sentences else "abstract"
        arities = [len(parameter.labels) for parameter in self.parameters]
        self.space = Space(arities, (dependency[:3] for dependency in theory.dependencies), theory.subsets)
        self.phonology = phonology_of(theory.sounds)

    def __repr__(self) -> str:
        return f"<Grammar {self.name}: {len(self.parameters)} parameters, {self.space.size:,} settings>"

    def __reduce__(self) -> tuple[object, ...]:
        return Grammar, (self.name, self.theory, self.sources, self.warnings)

    @cached_property
    def compiler(self) -> Compiler:
        if self.kind != "stress":
            raise problem(
                f"{self.name} has no stages, so it assigns no stress", hint="Choose a grammar of stress with -g."
            )
        return Compiler(self.theory, self.phonology)

    @cached_property
    def pipeline(self) -> Callable[[Setting], Pipeline]:
        return lru_cache(maxsize=1 << 13)(self.compiler.pipeline)

    @cached_property
    def settings(self) -> list[Setting]:
        """Every setting, in order of digits."""
        self.require_listable()
        return list(self.space)

    def require_listable(self) -> None:
        if self.space.size > MAX_LISTED_SETTINGS:
            title = f"{self.name} has {self.space.size:,} settings, over the limit of {MAX_LISTED_SETTINGS:,} to list"
            raise problem(title, hint="`str`, `diff`, `generate` and the learners that search still work on it.")

    @cached_property
    def has_main_stress(self) -> bool:
        return any(mark.verb == "main" for mark in walk(self.theory.stages, op.Mark))

    def setting(self, setting: SettingLike = None) -> Setting:
        """A legal setting, from text or from a number for each parameter's value. None is the default.

        Text is a language's name, digits, `Name=value` pairs or labels.
        """
        if setting is None:
            return self.space.default
        if isinstance(setting, str):
            at = Source("setting", setting).span()
            values = self.parameters.read_setting(at, self.languages) if setting or self.parameters else ()
        else:
            arities = self.space.arities
            if len(setting) != len(arities) or not all(value in range(n) for value, n in zip(setting, arities)):
                hint = f"Give a value's number, from 0, for each of: {', '.join(self.parameters.positions)}."
                raise problem(f"{tuple(setting)} is not a setting of {self.name}", hint=hint)
            values = tuple(map(int, setting))
            at = Source("setting", digits(values)).span()
        if refusal := self.illegality(values, at):
            raise InputError(refusal)
        return values

    def declares(self, name: str) -> bool:
        """Whether this is one of its languages, parameters or labels, which a keyword must not shadow."""
        return name in self.languages or self.parameters.declares(name)

    def illegality(self, setting: Setting, at: Span | None, what: str = "This setting") -> Diagnostic | None:
        broken = self.space.broken(setting)
        if broken is None:
            return None
        parameter, _, condition, span = self.theory.dependencies[broken]
        state = " and ".join(self.parameters.describe(p, setting[p]) for p in sorted(mentioned(condition)))
        held = self.parameters.describe(parameter, setting[parameter])
        repairs = [self.changes(setting, other)[0] for other in self.space.neighbours(setting)]
        hint = f"Set {' or '.join(repairs[:4])}." if repairs else f"Change {held}, or meet the dependency."
        labels = (*([Label(at)] if at else []), Label(span, "this dependency"))
        return Diagnostic(f"{what} is illegal: it has {held} with {state}", labels, hint)

    def describe(self, setting: Setting) -> tuple[str, ...]:
        """`Name=value` for each parameter that is not suspended."""
        active = [at for at in range(len(setting)) if not self.space.suspended(setting, at)]
        return tuple(self.parameters.describe(at, setting[at]) for at in active)

    def changes(self, start: Setting, end: Setting) -> tuple[str, ...]:
        return tuple(self.parameters.describe(at, value) for at, value in enumerate(end) if value != start[at])

    def language_of(self, setting: Setting) -> str | None:
        return next((name for name, known in self.languages.items() if known == setting), None)

    def word(self, word: str | Word, accents: bool = False) -> Word:
        return word if isinstance(word, Word) else read_word(Source("word", word).span(), self.phonology, accents)

    def comparison(self, asked: Comparison | None, data: Comparison = "full") -> Comparison:
        """Unless one is asked for, the finest that both the grammar's stress and the data's allow."""
        if asked == "main" and (data == "stressed" or not self.has_main_stress):
            lacking = "the data" if self.has_main_stress else self.name
            raise problem(f"Main stress cannot be compared, since {lacking} has none", hint="Use --compare stressed.")
        if asked not in (None, *COMPARISONS):
            raise problem(f"`{asked}` is not a way to compare", hint="Choose from: full, stressed, main.")
        return asked or (data if self.has_main_stress else "stressed")

    def derive(self, word: str | Word, setting: SettingLike = None, *, compare: Comparison | None = None) -> Derivation:
        """Traces a word through the stages."""
        read = self.word(word)
        finest: Comparison = "full" if read.stress is None or 2 in read.stress else "stressed"
        return derive(self, read, self.setting(setting), self.comparison(compare, finest))

    def stress(self, word: str | Word, setting: SettingLike = None) -> Contour | None:
        """The contour alone; None if the derivation is blocked."""
        return self.pipeline(self.setting(setting)).contour(self.word(word).syllables)

    def licenses(self, setting: Setting, sentence: str) -> bool:
        """A sentence may name its force, as in `Q: Aux S Verb`. A pattern without one takes any."""
        conditions = (c for key in {sentence, sentence.rpartition(": ")[2]} for c in self._sentences.get(key, ()))
        return any(holds(condition, setting) for condition in conditions)

    @cached_property
    def _sentences(self) -> dict[str, list[Condition]]:
        conditions: dict[str, list[Condition]] = {}
        for pattern, condition in self.theory.sentences:
            conditions.setdefault(pattern, []).append(condition)
        return conditions
