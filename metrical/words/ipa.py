"""IPA transcriptions."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from .assembly import IN_A_NUCLEUS, Kind, Unit, assemble, bound, listed
from .marks import MAIN_AFTER, SECONDARY_AFTER, Habits
from .phonology import Cluster, Phonology
from .segments import CLOSING_VOWELS, CONSONANTS, MODIFIERS, TIES, TONES, VOWELS, bare
from .word import LONG, NONSYLLABIC, Unreadable, Word

MARKS: dict[str, Unit] = {
    "ˈ": (Kind.MARK, "2"),
    "'": (Kind.MARK, "2"),
    "ˌ": (Kind.MARK, "1"),
    ".": (Kind.DOT, ""),
    "·": (Kind.DOT, ""),
    MAIN_AFTER: (Kind.ACCENT, "2"),
    SECONDARY_AFTER: (Kind.ACCENT, "1"),
    LONG: (Kind.LENGTH, ""),
}
ACCENTS = {"\u0301": "2", "\u0300": "1"}
_MARKS = "".join(MARKS)
_SYLLABIC = "\u0329\u030d"
_DIACRITICS = rf"[\u0300-\u035b\u035d-\u0360\u0362-\u036f\u1ab0-\u1aff\u1dc0-\u1dff{MODIFIERS}]*"
# A modifier after a mark or a dot belongs to the next sound (ˈⁿda).
_SEGMENT = re.compile(rf"[{_MARKS}]|[{MODIFIERS}]*[^{_MARKS}]{_DIACRITICS}(?:[{TIES}][^\s.ˈˌ'ː]{_DIACRITICS})*")
_TIE_AFTER_LENGTH = re.compile(f"(?<=ː)[{TIES}]")
_IGNORED = re.compile(rf"[(){TONES}]|[{TIES}](?=[.ˈˌ'ː]|$)|(?<=[.ˈˌ'])[{TIES}]|^[{TIES}]")
_MARKS_AFTER_LENGTH = re.compile(rf"ː([\u0300-\u035b{MODIFIERS}]+)")

_AFFRICATE = re.compile(f"(t{_DIACRITICS})(ː?)(ʃ)|(d{_DIACRITICS})(ː?)(ʒ)")
_RHOTIC = re.compile(rf"(?:([ɚɝ])|([əɜ])˞)([\u0300-\u035bː{MAIN_AFTER}{SECONDARY_AFTER}]*)ɹ?")
_NOT_A_LETTER = re.compile(f"[{_MARKS}{TONES}+()]")
_PLAIN_VOWELS = {"ɚ": "ə", "ɝ": "ɜ"}

VowelPairs = Counter[tuple[str, bool]]
"""How often each pair of adjacent vowels was joined (True) or split by the default rule."""


def read_ipa(text: str, phonology: Phonology, habits: Habits, pairs: VowelPairs) -> Word:
    """If the text has spaces, each piece is one segment or diphthong."""

    def closing_diphthong(nucleus: Cluster, vowel: str) -> bool:
        joined = len(nucleus) == 1 and bare(vowel) in CLOSING_VOWELS
        if len(nucleus) == 1 and vowel != LONG:
            pairs[nucleus[0] + vowel, joined] += 1
        return joined

    units = ipa_units(text, phonology, habits)
    if NONSYLLABIC in text or "\u0311" in text:
        units = _with_glides_in_onsets(units, phonology)
    joins = closing_diphthong if phonology.diphthongs is None else listed(phonology.diphthongs)
    return assemble(units, phonology, joins, in_ipa=True)


def ipa_units(text: str, phonology: Phonology, habits: Habits) -> list[Unit]:
    units: list[Unit] = []
    if " " in text or (habits.whole_diphthongs and is_spaced(text)):
        for phone in text.split():
            read = _declared_or(phone, phonology, habits.accents, _phone)
            first = next((kind for kind, _ in read if kind != Kind.MARK), None)
            hiatus = habits.whole_diphthongs and first == Kind.VOWEL and units and units[-1][0] in IN_A_NUCLEUS
            units += [MARKS["."], *read] if hiatus else read
    else:
        units = _declared_or(text, phonology, habits.accents, _run)
    return units


def is_spaced(text: str) -> bool:
    """Whether each piece between spaces is one segment or diphthong, and not a word."""
    phones = [bare(_NOT_A_LETTER.sub("", phone)) for phone in text.split()]
    return all(len(phone) <= 3 and (VOWELS.issuperset(phone) or VOWELS.isdisjoint(phone)) for phone in phones)


def has_diphthong(spaced: str) -> bool:
    return any(sum(letter in VOWELS for letter in phone) > 1 for phone in spaced.split())


def _declared_or(text: str, phonology: Phonology, accents: bool, read: Callable[[str, bool], list[Unit]]) -> list[Unit]:
    """The grammar's `spelling` declarations come first."""
    if "ER" not in phonology.spellings:
        text = _RHOTIC.sub(_as_in_arpabet, text)
    if not phonology.spellings:
        return read(text, accents)
    units: list[Unit] = []
    for at, piece in enumerate(_declared(phonology).split(text)):
        if at % 2:
            units += bound([unit for segment in phonology.spellings[piece] for unit in _phone(segment, accents)])
        else:
            units += read(piece, accents)
    return units


@lru_cache(maxsize=32)
def _declared(phonology: Phonology) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(phonology.spellings, key=len, reverse=True)))
    return re.compile(rf"(?<![{TIES}])({longest_first})(?![\u0300-\u036f{TIES}{MODIFIERS}])")


def _as_in_arpabet(match: re.Match[str]) -> str:
    return f"{_PLAIN_VOWELS.get(match[1], match[2])}{match[3]}ɹ"


def _run(text: str, accents: bool) -> list[Unit]:
    text = _IGNORED.sub("", text.replace("ε", "ɛ"))
    if "ʃ" in text or "ʒ" in text:
        text = _AFFRICATE.sub(r"\1\4" + TIES[0] + r"\3\6\2\5", text)
    parts = _TIE_AFTER_LENGTH.split(_MARKS_AFTER_LENGTH.sub(_marks_first, text)) if LONG in text else [text]
    units: list[Unit] = []
    for part in parts:
        read = [unit for segment in _SEGMENT.findall(part) for unit in _units(segment, accents)]
        tied_on = bool(units and read) and read[0][0] == Kind.VOWEL
        units += [(Kind.GLIDE, read[0][1]), *read[1:]] if tied_on else read
    return units


def _phone(text: str, accents: bool) -> list[Unit]:
    units: list[Unit] = []
    for kind, sound in bound(_run(text, accents)):
        if kind == Kind.CONSONANT and units and units[-1][0] == Kind.CONSONANT:
            sound = f"{units.pop()[1]}{TIES[0]}{sound}"
        units.append((kind, sound))
    return units


def _with_glides_in_onsets(units: list[Unit], phonology: Phonology) -> list[Unit]:
    """A glide before a vowel is a consonant, unless it closes a diphthong or the grammar lists the two as one."""
    read = list(units)
    for at, ((before, _), (kind, glide)) in enumerate(pairwise([MARKS["."], *units])):
        after, vowel = next((unit for unit in units[at + 1 :] if unit[0] != Kind.MARK), MARKS["."])
        rising = kind == Kind.GLIDE and after == Kind.VOWEL and before not in (Kind.VOWEL, Kind.ACCENT)
        if rising and bare(glide + vowel) not in (phonology.diphthongs or ()):
            read[at] = (Kind.CONSONANT, glide)
    return read


def _marks_first(match: re.Match[str]) -> str:
    return match[1] + LONG


@lru_cache(maxsize=1 << 14)
def _units(segment: str, accents: bool) -> tuple[Unit, ...]:
    if segment in MARKS:
        return (MARKS[segment],)
    units: list[Unit] = []
    for sound in re.split(f"[{TIES}]", segment.replace("g", "ɡ")):
        letter, last = bare(sound), units[-1][0] if units else None
        if letter in VOWELS:
            shares = NONSYLLABIC in sound or "\u0311" in sound or last in (Kind.VOWEL, Kind.GLIDE)
            units.append((Kind.GLIDE if shares else Kind.VOWEL, sound))
        elif letter not in CONSONANTS:
            raise unknown_symbol(letter or segment[:1], "an IPA symbol", "Correct it, or remove the word.")
        elif any(mark in sound for mark in _SYLLABIC):
            units.append((Kind.SYLLABIC, sound))
        elif last == Kind.CONSONANT:
            units[-1] = (Kind.CONSONANT, f"{units[-1][1]}\u0361{sound}")
        else:
            units.append((Kind.CONSONANT, sound))
    if accents and units[0][0] != Kind.CONSONANT:
        units += [(Kind.ACCENT, level) for accent, level in ACCENTS.items() if accent in segment]
    return tuple(units)


def unknown_symbol(symbol: str, kind: str, hint: str) -> Unreadable:
    name = unicodedata.name(symbol[0], "no name").lower()
    shown = symbol if symbol.isprintable() else "�"
    return Unreadable(f"`{shown}` (U+{ord(symbol[0]):04X}, {name}) is not {kind}", hint, symbol)
