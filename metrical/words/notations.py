"""One word, in whichever notation it is written."""

import re

from metrical.dsl import Span, problem
from metrical.limits import MAX_WORD_CHARACTERS

from .arpabet import ARPABET, read_arpabet
from .ipa import VowelPairs, read_ipa
from .phonology import Phonology
from .segments import normal
from .spelling import is_spelled, read_list, read_shapes, read_spelling, read_stream
from .word import Unreadable, Word

IN_THESIS_DIGITS = ("list", "stream", "spelling", "shapes")

_WEIGHTS = re.compile(r"\[\s*([LH][0-9]?\s*)+\]")
_STREAM = re.compile(r"(\S{1,3}\s+)+[0-9](\s+\S{1,3})*")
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
    letters = set(text) - set("0123456789.ˈˌ'-")
    if letters and (letters <= phonology.shape_letters or letters == {"c", "v"}):
        return "shapes"
    return "spelling" if is_spelled(text, phonology) else "ipa"


def read_as(text: str, notation: str, phonology: Phonology, accents: bool, pairs: VowelPairs) -> Word:
    """Reads text that has been through `normal`. Raises Unreadable."""
    if len(text) > MAX_WORD_CHARACTERS:
        raise Unreadable(
            f"The word is over the limit of {MAX_WORD_CHARACTERS:,} characters", "Give one word at a time."
        )
    if notation == "arpabet":
        return read_arpabet(text, phonology)
    if notation == "list":
        return read_list(text, phonology, accents)
    if notation == "stream":
        return read_stream(text, phonology, accents)
    if notation == "weights":
        return read_shapes(_weights_as_shapes(text), phonology)
    if notation == "ipa":
        text = _unwrapped(text)
    if re.search(r"[\s‿|‖]", text):
        raise Unreadable("This is a phrase, not one word", "Divide syllables with dots: ba.na.na", reason="phrase")
    if text.startswith("-") or text.endswith("-"):
        raise Unreadable("This is an affix, not a word", "Remove the hyphen.", "-", reason="affix")
    if re.search(r"\.\.|^\.|\.$", text):
        raise Unreadable(
            "A syllable is empty", "Put one dot between syllables, and none at the ends.", ".." if ".." in text else ""
        )
    if notation == "ipa":
        return read_ipa(text, phonology, accents, pairs)
    if notation == "shapes":
        return read_shapes(text.upper(), phonology)
    if re.fullmatch(r"([LH][012]?\.?)+", text):
        raise Unreadable("Weights go in square brackets", "Write them like this, with 1 for main stress: [L H1 L]")
    return read_spelling(text, phonology, accents)


def read_word(at: Span, phonology: Phonology, accents: bool = False) -> Word:
    """Reads the word that stands at a place. Raises InputError."""
    text = normal(at.text).strip()
    try:
        return read_as(text, notation_of(text, phonology), phonology, accents, VowelPairs())
    except Unreadable as error:
        raise problem(error.cause, culprit_in(at, error), error.hint) from None


def culprit_in(at: Span, error: Unreadable) -> Span:
    start = at.text.find(error.culprit) if error.culprit else -1
    return at if start < 0 else at.part(start, start + len(error.culprit))


def _unwrapped(text: str) -> str:
    closing = {"/": "/", "[": "]"}.get(text[:1])
    if closing and (len(text) < 2 or not text.endswith(closing)):
        raise Unreadable(f"The transcription is not closed by `{closing}`", f"End it with {closing}")
    return text[1:-1].strip() if closing else text


def _weights_as_shapes(text: str) -> str:
    if not _WEIGHTS.fullmatch(text):
        raise Unreadable("This is not a list of weights", "Write it like this: [L H1 L2]")
    syllables = re.findall(r"([LH])([0-9]?)", text)
    return ".".join(_WEIGHT_SHAPES[weight] + _WEIGHT_LEVELS.get(digit, digit) for weight, digit in syllables)
