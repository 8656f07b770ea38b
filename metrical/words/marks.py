"""The many ways of writing stress and boundaries in spelling and IPA, rewritten as the few that the readers know."""

import re
from functools import lru_cache
from typing import NamedTuple

from .phonology import Phonology
from .segments import SYLLABIC, VOWELS, bare

MAIN_AFTER, SECONDARY_AFTER = "ˊ", "ˋ"  # stress on the vowel before them

_ANY_MARK = re.compile("[ˈˌ'0-9]")
_BEFORE_A_BREAK = re.compile(r"(?<=[^.·+-])'(?=[.·-]|$)")
_PITCH_ACCENT = re.compile("[^ˈ⁰¹²³⁴⁵]*[¹²][^ˈ⁰¹²³⁴⁵]+")
_NAME = re.compile(r"([A-Z][a-z\u0300-\u036f]+[+-]?){2,}")  # McDonald, Anne-Marie
INSIDE = re.compile(r"(?<=[^.·+\s-])[ˈˌ']")


class Habits(NamedTuple):
    """How a file writes its words. The defaults are for a word that stands alone."""

    accents: bool = False  # an acute is main stress, and a grave secondary
    marks_follow: bool = False  # a mark between two letters is for the vowel before it
    capitals: bool = False  # even a word's first letter is a capital only if it is stressed
    any_stress: bool = False  # capitals are any stress, and not the main one
    hyphens_join: bool = False  # they divide morphemes, even where each piece is one syllable
    spaced: bool = True  # spaces may divide a word's phones
    whole_diphthongs: bool = False  # among spaced phones a diphthong is one, so two vowels are two syllables


class Patterns(NamedTuple):
    """What needs to know a grammar's vowels."""

    nucleus: re.Pattern[str]
    capital_nucleus: re.Pattern[str]
    change_of_case: re.Pattern[str]  # between two vowels
    after_the_last_vowel: re.Pattern[str]  # a stress mark
    after_a_consonant: re.Pattern[str]  # likewise


@lru_cache(maxsize=32)
def patterns_of(phonology: Phonology) -> Patterns:
    declared = [*phonology.declared.get("vowel", ())]
    declared += (letters for letters, read in phonology.spellings.items() if all(map(phonology.is_vowel, read)))
    letters = "".join(sorted({*VOWELS, "ı", *bare("".join(declared)).lower()} - {"y"}))
    small, capital = re.escape(letters), re.escape("".join(c.upper() for c in letters if c.upper() != c))
    accent = "\u0300-\u036f"
    return Patterns(
        re.compile(f"(?:[{small}][{accent}]*)+|(?<![{small}])(?:y|r\u0323)(?![{small}])", re.IGNORECASE),
        re.compile(f"(?:[{capital}Y][{accent}]*)+"),
        re.compile(f"(?<=[{small}])(?=[{capital}])|(?<=[{capital}])(?=[{small}])"),
        re.compile(f"[ˈ'][^{small}{capital}yY{SYLLABIC}\u030d\u0323\n]*$", re.MULTILINE),
        re.compile(f"(?<![{small}{capital}yYː{accent}])[ˈ']"),
    )


def standard(text: str, in_ipa: bool, phonology: Phonology, habits: Habits) -> str:
    """With dots for syllable breaks. Any hyphen that is left is a morpheme boundary."""
    if "'" in text:
        text = _BEFORE_A_BREAK.sub(MAIN_AFTER, text)
    if habits.marks_follow:
        text = INSIDE.sub(lambda mark: SECONDARY_AFTER if mark[0] == "ˌ" else MAIN_AFTER, text)
    capitals = not in_ipa and (_is_mixed(text) if habits.capitals else has_capitals(text))
    if "-" in text and not (habits.hyphens_join or hyphens_join(text, in_ipa, phonology)):
        text = text.replace("-", ".")
    if ("¹" in text or "²" in text) and _PITCH_ACCENT.fullmatch(text):
        text = re.sub("[¹²]", "ˈ", text)
    if capitals:
        patterns, mark = patterns_of(phonology), SECONDARY_AFTER if habits.any_stress else MAIN_AFTER
        text = patterns.capital_nucleus.sub(rf"\g<0>{mark}", patterns.change_of_case.sub(".", text))
    return text


def hyphens_join(text: str, in_ipa: bool, phonology: Phonology) -> bool:
    """Whether this word alone shows that its hyphens divide morphemes, and not syllables."""
    nuclei = patterns_of(phonology).nucleus.findall
    return in_ipa or "." in text or "·" in text or any(len(nuclei(piece)) != 1 for piece in text.split("-"))


def has_capitals(text: str) -> bool:
    """As in baNAna or OCtopus. A first letter alone is just spelling."""
    return _is_mixed(text) and any(map(str.isupper, text[1:])) and not _NAME.fullmatch(text)


def _is_mixed(text: str) -> bool:
    return not text.islower() and not text.isupper() and not _ANY_MARK.search(text) and MAIN_AFTER not in text
