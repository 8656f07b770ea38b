"""IPA transcriptions."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from .assembly import Kind, Unit, assemble, listed
from .phonology import Cluster, Phonology
from .segments import CLOSING_VOWELS, CONSONANTS, MODIFIERS, TIES, TONES, VOWELS, bare
from .word import LONG, NONSYLLABIC, Unreadable, Word

MARKS: dict[str, Unit] = {
    "ˈ": (Kind.MARK, "2"),
    "'": (Kind.MARK, "2"),
    "ˌ": (Kind.MARK, "1"),
    ".": (Kind.DOT, ""),
    "·": (Kind.DOT, ""),
    "-": (Kind.DOT, ""),
    LONG: (Kind.LENGTH, ""),
}
ACCENTS = {"\u0301": "2", "\u0300": "1"}
_SYLLABIC = "\u0329\u030d"
_DIACRITICS = rf"[\u0300-\u035b\u035d-\u0360\u0362-\u036f\u1ab0-\u1aff\u1dc0-\u1dff{MODIFIERS}]*"
# A modifier after a mark or a dot belongs to the next sound (ˈⁿda).
_SEGMENT = re.compile(rf"[.·ˈˌ'ː-]|[{MODIFIERS}]*[^.·ˈˌ'ː-]{_DIACRITICS}(?:[{TIES}][^\s.ˈˌ'ː]{_DIACRITICS})*")
_TIE_AFTER_LENGTH = re.compile(f"(?<=ː)[{TIES}]")
_IGNORED = re.compile(rf"[(){TONES}]|[{TIES}](?=[.ˈˌ'ː]|$)|(?<=[.ˈˌ'])[{TIES}]|^[{TIES}]")
_MARKS_AFTER_LENGTH = re.compile(rf"ː([\u0300-\u035b{MODIFIERS}]+)")


VowelPairs = Counter[tuple[str, bool]]
"""How often each pair of adjacent vowels was joined (True) or split by the default rule."""


def read_ipa(text: str, phonology: Phonology, accents: bool, pairs: VowelPairs) -> Word:
    def closing_diphthong(nucleus: Cluster, vowel: str) -> bool:
        joined = len(nucleus) == 1 and bare(vowel) in CLOSING_VOWELS
        if len(nucleus) == 1 and vowel != LONG:
            pairs[nucleus[0] + vowel, joined] += 1
        return joined

    text = _IGNORED.sub("", text)
    parts = _TIE_AFTER_LENGTH.split(_MARKS_AFTER_LENGTH.sub(_marks_first, text)) if LONG in text else [text]
    units: list[Unit] = []
    for part in parts:
        read = [unit for segment in _SEGMENT.findall(part) for unit in _units(segment, accents)]
        tied_on = bool(units and read) and read[0][0] == Kind.VOWEL
        units += [(Kind.GLIDE, read[0][1]), *read[1:]] if tied_on else read
    joins = closing_diphthong if phonology.diphthongs is None else listed(phonology.diphthongs)
    return assemble(units, phonology, joins, in_ipa=True)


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
