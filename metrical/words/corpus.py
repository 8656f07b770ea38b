"""The words of some files, counted, with an account of all that was left out."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import attrs

from metrical.dsl import Diagnostic, InputError, Label, problem

from .files import WordFile
from .formats.entry import FURTHER, Entry
from .ipa import VowelPairs
from .notations import IN_THESIS_DIGITS, culprit_in, notation_of, read_as
from .options import Reading
from .phonology import Phonology
from .segments import normal
from .tolerance import tolerated
from .word import Unreadable, Word

MONOSYLLABLE = "one syllable"
NOT_TOLERATED = "unproductive (Tolerance Principle)"
_BY_CHOICE = (MONOSYLLABLE, FURTHER, NOT_TOLERATED, "count of zero")  # not faults, even with --strict
_HINTS = {
    "no stress mark": "Mark the stress, as in baˈna.na or ba0.na2.na0. To look words up, pass --lexicon cmudict.",
    MONOSYLLABLE: "--monosyllables keeps them.",
}


class Datum(NamedTuple):
    word: Word
    entry: Entry  # its spelling, counts and place

    @property
    def tokens(self) -> int:
        return self.entry.tokens

    @property
    def types(self) -> int:
        return self.entry.types


class Skip(NamedTuple):
    entry: Entry
    reason: str
    word: Word | None = None  # if it could be read
    error: Unreadable | None = None

    @property
    def diagnostic(self) -> Diagnostic:
        at = self.entry.line.span(self.entry.text or self.entry.spelling)
        if self.error:
            return Diagnostic(self.error.cause, (Label(culprit_in(at, self.error)),), self.error.hint)
        return Diagnostic(f"This is skipped: {self.reason}", (Label(at),), _HINTS.get(self.reason, ""))


@attrs.frozen(repr=False)
class Corpus:
    """Made by `metrical.read_words`. For sentences, each datum's word has no syllables."""

    files: tuple[WordFile, ...]
    options: Reading
    phonology: Phonology
    data: tuple[Datum, ...]
    skips: tuple[Skip, ...]
    has_main: bool
    vowel_pairs: VowelPairs

    def __repr__(self) -> str:
        return f"<Corpus {self.name}: {self.tokens:,} tokens, {self.types:,} types, {len(self.skips):,} skipped>"

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[Datum]:
        return iter(self.data)

    @property
    def name(self) -> str:
        return ", ".join(file.name for file in self.files)

    @cached_property
    def tokens(self) -> int:
        return sum(datum.entry.tokens for datum in self.data)

    @cached_property
    def types(self) -> int:
        return sum(datum.entry.types for datum in self.data)

    @property
    def skipped(self) -> dict[str, list[Skip]]:
        """By reason, commonest first."""
        groups: dict[str, list[Skip]] = {}
        for skip in self.skips:
            groups.setdefault(skip.reason, []).append(skip)
        return dict(sorted(groups.items(), key=lambda group: -len(group[1])))

    def under(self, phonology: Phonology) -> "Corpus":
        """As a grammar with these segments and syllables reads it."""
        return self if phonology.sounds == self.phonology.sounds else build(self.files, self.options, phonology)

    def require_data(self) -> "Corpus":
        if self.data:
            return self
        if not self.skips:
            raise problem(f"{self.name} holds no words", hint="Give one word a line, such as baˈna.na")
        counts = ", ".join(f"{len(skips):,} × {reason}" for reason, skips in self.skipped.items())
        first = next(iter(self.skipped.values()))[0].diagnostic
        raise InputError(first._replace(title=f"No word of {self.name} can be used ({counts}). {first.title}"))


def build(files: tuple[WordFile, ...], options: Reading, phonology: Phonology) -> Corpus:
    pairs = VowelPairs()
    merged: dict[object, Datum] = {}
    skips: list[Skip] = []
    for file in files:
        for result in _sentences(file) if file.format == "sentences" else _words(file, options, phonology, pairs):
            if isinstance(result, Skip):
                skips.append(result)
                continue
            entry = result.entry
            key = (entry.spelling, result.word if result.word.syllables else entry.text)
            if (known := merged.setdefault(key, result)) is not result:
                types = known.types + entry.types if file.format == "pearl" else max(known.types, entry.types)
                merged[key] = Datum(known.word, known.entry._replace(tokens=known.tokens + entry.tokens, types=types))
    data = list(merged.values())
    if options.tolerance:
        kept = tolerated([(datum.word, datum.types) for datum in data])
        skips += [Skip(datum.entry, NOT_TOLERATED, datum.word) for datum, keep in zip(data, kept) if not keep]
        data = [datum for datum, keep in zip(data, kept) if keep]
    if options.strict and (faults := [skip for skip in skips if skip.reason not in _BY_CHOICE]):
        errors = [skip.diagnostic for skip in faults[:10]]
        raise InputError(*errors, *[Diagnostic(f"And {len(faults) - 10:,} more")] * (len(faults) > 10))
    has_main = all(file.digits != "stressed" for file in files)
    return Corpus(files, options, phonology, tuple(data), tuple(skips), has_main, pairs)


def _sentences(file: WordFile) -> Iterator[Datum | Skip]:
    return (Datum(Word(()), entry) if entry.tokens else Skip(entry, "count of zero") for entry in file.entries)


def _words(file: WordFile, options: Reading, phonology: Phonology, pairs: VowelPairs) -> Iterator[Datum | Skip]:
    texts = [normal(entry.text).strip() for entry in file.entries]
    notations = [entry.notation or notation_of(text, phonology) for entry, text in zip(file.entries, texts)]
    # Most IPA words have a symbol that spelling lacks; the others in such a file are IPA too.
    bare_ipa = sum(notation == "ipa" and text[:1] not in "/[" for notation, text in zip(notations, texts))
    spelled_is_ipa = 10 * bare_ipa >= notations.count("spelling") and bare_ipa > 0
    levels: set[int] = set()
    first_secondary = None
    for entry, text, notation in zip(file.entries, texts, notations):
        if entry.skip or not text or not entry.tokens:
            yield Skip(entry, entry.skip or ("count of zero" if text else "no pronunciation"))
            continue
        in_digits = notation in IN_THESIS_DIGITS and any(digit in text for digit in "012")
        if notation == "spelling" and spelled_is_ipa and not in_digits:
            notation = "ipa"
        try:
            word = read_as(text, notation, phonology, options.accents == "stress", pairs)
        except Unreadable as error:
            yield Skip(entry, error.reason, None, error.with_traceback(None))
            continue
        if in_digits and word.stress:
            if file.digits == "main-1":
                word = word._replace(stress=tuple((0, 2, 1)[level] for level in word.stress))
            levels.update(word.stress or ())
            first_secondary = first_secondary or (entry if 1 in levels else None)
        reason = _unusable(word, entry, in_digits, file.digits != "stressed", options)
        yield Skip(entry, reason, word) if reason else Datum(word, entry)
    if first_secondary and 2 not in levels and file.digits is None:
        hint = "If 1 is main stress, pass --digits main-1. If it is any stress, pass --digits stressed."
        raise problem(f"{file.name} has 1s but no 2s, so its digits are ambiguous", first_secondary.line.span(), hint)


def _unusable(word: Word, entry: Entry, in_digits: bool, has_main: bool, options: Reading) -> str:
    if entry.spelling.startswith("-") or entry.spelling.endswith("-"):
        return "affix"
    if word.stress is None:
        return "no stress mark"
    if len(word.stress) == 1 and not options.monosyllables:
        return MONOSYLLABLE
    mains = word.stress.count(2)
    if mains > 1:
        return "two main stresses"
    # A theory may leave a word stressless, and `generate` then writes it with zeros.
    stressless = not any(word.stress) and (in_digits or len(word.stress) == 1)
    return "no main stress" if has_main and not mains and not stressless else ""
