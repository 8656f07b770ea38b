"""One word, in whichever notation it is written."""

import re

from metrical.common.limits import MAX_WORD_CHARACTERS
from metrical.dsl import Span, problem

from .arpabet import ARPABET, read_arpabet
from .ipa import VowelPairs, has_diphthong, is_spaced, read_ipa
from .marks import Habits, standard
from .phonology import Phonology
from .segments import normal
from .spelling import is_spelled, read_list, read_shapes, read_spelling, read_stream
from .word import Unreadable, Word

IN_THESIS_DIGITS = ("list", "stream", "spelling", "shapes")

_WEIGHTS = re.compile(r"\[\s*([LH][0-9]?\s*)+\]")
_STREAM = re.compile(r"(\S{1,3}\s+)+[0-9](\s+\S{1,3})*")
# Optional sounds are in brackets too. Flags come in pairs around a word, though `(en)` can open one alone.
_FLAG = r"\([a-z]{2,3}(?:-[a-z0-9]+)*\)"
_LANGUAGE_FLAGS = re.compile(rf"{_FLAG}([^()]*[ˈˌ][^()]*){_FLAG}|(?<![^/\[])\(en(?:-\w+)*\)")
_WEIGHT_SHAPES = {"L": "CV", "H": "CVVC"}
_WEIGHT_LEVELS = {"1": "2", "2": "1"}


def notation_of(text: str, phonology: Phonology) -> str:
    if len(text) > MAX_WORD_CHARACTERS:
        return "spelling"
    if text.startswith(("/", "[")):
        return "weights" if _WEIGHTS.fullmatch(text) else "ipa"
    if text.lstrip("' ").startswith("(") and (text.count("(") > 1 or " " in text):
        return "list"
    if ARPABET.fullmatch(text):
        return "arpabet"
    if _STREAM.fullmatch(text):
        return "stream"
    letters = set(text) - set("0123456789.ˈˌ'+-")
    if letters and (letters <= phonology.shape_letters or letters == {"c", "v"}):
        return "shapes"
    spaced = " " in text and ("ˈ" in text or "ˌ" in text) and is_spaced(text)
    return "spelling" if is_spelled(text, phonology) and not spaced else "ipa"


def tidy(text: str) -> str:
    """With one character for each symbol, and without espeak's flags for a change of language."""
    text = normal(text).strip()
    return _LANGUAGE_FLAGS.sub(r"\1", text) if "(" in text and len(text) <= MAX_WORD_CHARACTERS else text


def read_as(text: str, notation: str, phonology: Phonology, habits: Habits, pairs: VowelPairs) -> Word:
    """Reads text that has been through `tidy`. Raises Unreadable."""
    if len(text) > MAX_WORD_CHARACTERS:
        raise Unreadable(
            f"The word is over the limit of {MAX_WORD_CHARACTERS:,} characters", "Give one word at a time."
        )
    if notation == "arpabet":
        return read_arpabet(text, phonology)
    if notation == "list":
        return read_list(text, phonology, habits.accents)
    if notation == "stream":
        return read_stream(text, phonology, habits.accents)
    if notation == "weights":
        return read_shapes(_weights_as_shapes(text), phonology)
    if notation == "ipa":
        text = _unwrapped(text)
    _check_is_one_word(text, spaced=notation == "ipa" and habits.spaced)
    if notation == "shapes":
        return read_shapes(standard(text.upper(), False, phonology, habits), phonology)
    if notation == "ipa":
        return read_ipa(standard(text, True, phonology, habits), phonology, habits, pairs)
    if re.fullmatch(r"([LH][012]?\.?)+", text):
        raise Unreadable("Weights go in square brackets", "Write them like this, with 1 for main stress: [L H1 L]")
    return read_spelling(standard(text, False, phonology, habits), phonology, habits.accents)


def _check_is_one_word(text: str, spaced: bool) -> None:
    if re.search(r"[‿|‖]| [#_] ", text) or (re.search(r"\s", text) and not (spaced and is_spaced(text))):
        raise Unreadable("This is a phrase, not one word", "Divide syllables with dots: ba.na.na", reason="phrase")
    if text.startswith(("-", "+")) or text.endswith(("-", "+")):
        raise Unreadable("This is an affix, not a word", "Remove the hyphen.", "-", reason="affix")
    if re.search(r"\.\.|^\.|\.$", text):
        raise Unreadable(
            "A syllable is empty", "Put one dot between syllables, and none at the ends.", ".." if ".." in text else ""
        )


def read_word(at: Span, phonology: Phonology, accents: bool = False) -> Word:
    """Reads the word that stands at a place. Raises InputError."""
    text = tidy(at.text)
    habits = Habits(accents, whole_diphthongs=" " in text and has_diphthong(text))
    try:
        return read_as(text, notation_of(text, phonology), phonology, habits, VowelPairs())
    except Unreadable as error:
        raise problem(error.cause, culprit_in(at, error), error.hint) from None


def culprit_in(at: Span, error: Unreadable) -> Span:
    start = at.text.find(error.culprit) if error.culprit else -1
    return at if start < 0 else at.part(start, start + len(error.culprit))


def _unwrapped(text: str) -> str:
    closing = {"/": "/", "[": "]"}.get(text[:1])
    if closing and (len(text) < 2 or not text.endswith(closing)):
        raise Unreadable(f"The transcription is not closed by `{closing}`", f"End it with {closing}")
    return " ".join(text[1:-1].split()) if closing else " ".join(text.removeprefix("# ").removesuffix(" #").split())


def _weights_as_shapes(text: str) -> str:
    if not _WEIGHTS.fullmatch(text):
        raise Unreadable("This is not a list of weights", "Write it like this: [L H1 L2]")
    syllables = re.findall(r"([LH])([0-9]?)", text)
    return ".".join(_WEIGHT_SHAPES[weight] + _WEIGHT_LEVELS.get(digit, digit) for weight, digit in syllables)
