"""Words in ordinary letters, by the grammar's own classes: spelling, shapes, lists and streams."""

import re
from functools import lru_cache
from itertools import pairwise

from metrical.dsl import Sounds

from .assembly import Kind, Unit, assemble, listed
from .ipa import ACCENTS, MARKS, unknown_symbol
from .phonology import Cluster, Phonology, phonology_of
from .segments import CONSONANTS, VOWELS, bare
from .word import LONG, Unreadable, Word

_MACRON = "\u0304"
_DEFAULT_VOWELS = frozenset("aeiouæøœı")
_DEFAULT_CONSONANTS = frozenset("bcdfghjklmnpqrstvwxyz?ßðþłđħŋçʔʻʼ")
_LETTER = r".[\u0300-\u036f]*"


def read_spelling(text: str, phonology: Phonology, accents: bool) -> Word:
    joins = _always if phonology.diphthongs is None else listed(phonology.diphthongs)
    return assemble(_spelled(text, phonology, accents), phonology, joins)


def read_shapes(text: str, phonology: Phonology) -> Word:
    """A shape says what its syllable is, so the grammar's patterns for real words do not bind it."""
    phonology = phonology_of(Sounds(phonology.sounds.classes))

    def unit(letter: str) -> Unit:
        if letter not in phonology.shape_letters:
            return _mark(letter)
        is_vowel = letter == "V" or _is_vowel_class(letter, phonology)
        return (Kind.VOWEL if is_vowel else Kind.CONSONANT, letter)

    return assemble(list(map(unit, text)), phonology, _always)


def read_list(text: str, phonology: Phonology, accents: bool) -> Word:
    """The thesis's notation: ((v a n 0)(c o u 0)(v e r 2))."""
    text = text.lstrip("' ")
    if not re.fullmatch(r"\(\s*(\([^()]*\)\s*)+\)", text):
        cause = (
            "The brackets do not pair up" if text.count("(") != text.count(")") else "This is not a list of syllables"
        )
        raise Unreadable(cause, "Put each syllable in brackets, and the word too: ((b a 2)(n a 0))")
    units: list[Unit] = []
    for syllable in re.findall(r"\(([^()]*)\)", text):
        read = _bind_vowels([unit for token in syllable.split() for unit in _token(token, phonology, accents)])
        nuclei = sum(kind == Kind.VOWEL for kind, _ in read)
        if nuclei != 1:
            cause = f"The syllable ({syllable.strip()}) has {'no vowel' if nuclei == 0 else 'two vowels apart'}"
            raise Unreadable(cause, "Give each syllable one vowel, long vowel or diphthong.", f"({syllable})")
        digits = [unit for unit in read if unit[0] == Kind.DIGIT]
        units += [*(unit for unit in read if unit not in digits), *digits, MARKS["."]]
    return assemble(units[:-1], phonology, _always)


def read_stream(text: str, phonology: Phonology, accents: bool) -> Word:
    """Dresher and Kaye's notation: v a 1 n c o 2 u v e 0 r. A vowel with no digit extends the one before."""
    read = [unit for token in text.split() for unit in _token(token, phonology, accents)]
    units: list[Unit] = []
    has_digit = False
    for (kind, sound), (following, _) in pairwise([*read, MARKS["."]]):
        after_vowel = bool(units) and units[-1][0] in (Kind.VOWEL, Kind.GLIDE, Kind.ACCENT, Kind.LENGTH)
        if kind == Kind.VOWEL and after_vowel and not (has_digit and following == Kind.DIGIT):
            kind = Kind.GLIDE
        elif kind == Kind.VOWEL:
            units += [MARKS["."]] * after_vowel
            has_digit = False
        elif kind == Kind.DIGIT and after_vowel:
            kind, has_digit = Kind.ACCENT, True
        units.append((kind, sound))
    return assemble(units, phonology, _always)


def _token(token: str, phonology: Phonology, accents: bool) -> list[Unit]:
    """Between spaces, consonant letters are one segment (ng)."""
    units = _spelled(token, phonology, accents)
    if all(kind == Kind.CONSONANT for kind, _ in units) and token.lower() not in phonology.spellings:
        return [(Kind.CONSONANT, "".join(sound for _, sound in units))]
    return units


def _bind_vowels(units: list[Unit]) -> list[Unit]:
    sounds = [unit for unit in units if unit[0] != Kind.DIGIT]
    bound = [
        (Kind.GLIDE if kind == Kind.VOWEL and before in (Kind.VOWEL, Kind.GLIDE, Kind.LENGTH) else kind, sound)
        for (before, _), (kind, sound) in pairwise([MARKS["."], *sounds])
    ]
    return bound + [unit for unit in units if unit[0] == Kind.DIGIT]


def _always(nucleus: Cluster, vowel: str) -> bool:
    return True


def _spelled(text: str, phonology: Phonology, accents: bool) -> list[Unit]:
    letters = _tokeniser(phonology).findall(text.lower())
    return [unit for letter in letters for unit in _units(letter, phonology, accents)]


@lru_cache(maxsize=32)
def _tokeniser(phonology: Phonology) -> re.Pattern[str]:
    declared = {*phonology.spellings, *(member for members in phonology.declared.values() for member in members)}
    longest_first = sorted((one for one in declared if len(one) > 1), key=len, reverse=True)
    known = (re.escape(one) + r"(?![\u0300-\u036f])" for one in longest_first)
    return re.compile("|".join([*known, _LETTER]), re.DOTALL)


@lru_cache(maxsize=1 << 14)
def _units(letter: str, phonology: Phonology, accents: bool) -> tuple[Unit, ...]:
    if letter in phonology.spellings:
        read = [_sound(segment, phonology, declared=True) for segment in phonology.spellings[letter]]
        return tuple(_bind_vowels([unit for units in read for unit in units]))
    if letter in MARKS or letter.isdigit():
        return (_mark(letter),)
    units = _sound(letter, phonology, declared=False)
    if accents and units[0][0] == Kind.VOWEL:
        units += [(Kind.ACCENT, level) for accent, level in ACCENTS.items() if accent in letter]
    return tuple(units)


def _sound(letter: str, phonology: Phonology, declared: bool) -> list[Unit]:
    vowels = phonology.declared.get("vowel", _DEFAULT_VOWELS)
    consonants = phonology.declared.get("consonant", _DEFAULT_CONSONANTS - vowels)
    if len(letter) > 1 and letter.endswith(LONG):
        return [*_sound(letter[:-1], phonology, declared), MARKS[LONG]]
    forms = (letter, bare(letter))
    if letter not in consonants and (not vowels.isdisjoint(forms) or (declared and forms[1] in VOWELS - consonants)):
        length = [MARKS[LONG]] * (_MACRON in letter)
        return [(Kind.VOWEL, letter.replace(_MACRON, "")), *length]
    in_a_class = any(letter in members for members in phonology.declared.values()) and letter not in VOWELS
    if not consonants.isdisjoint(forms) or in_a_class or declared:
        return [(Kind.CONSONANT, letter)]
    hint = "Declare it in `class vowel` or `class consonant`; for IPA, put the word between slashes."
    raise unknown_symbol(forms[1] or letter, "one of the grammar's letters", hint)


def _mark(symbol: str) -> Unit:
    if symbol in MARKS:
        return MARKS[symbol]
    if symbol not in "012":
        raise Unreadable(
            f"`{symbol}` is not a stress digit", "Write 2 for main stress, 1 for secondary, 0 for none.", symbol
        )
    return (Kind.DIGIT, symbol)


def _is_vowel_class(name: str, phonology: Phonology) -> bool:
    members = phonology.declared.get(name, CONSONANTS)
    return all(map(phonology.is_vowel, members))


def is_spelled(text: str, phonology: Phonology) -> bool:
    """False for a word with symbols that only IPA has, and that the grammar does not declare."""
    if text.isascii():
        return True
    ordinary = _DEFAULT_CONSONANTS | _DEFAULT_VOWELS | {LONG}
    declared = "".join((*phonology.spellings, *(one for members in phonology.declared.values() for one in members)))
    special = (c for c in text if c in VOWELS or c in CONSONANTS or c in "\u0329\u032f\u0361\u035c\u200dʰʲʷ")
    return all(c in ordinary or c in declared for c in special)
