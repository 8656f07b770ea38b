"""Finding the spelled words in running speech."""

import re
import unicodedata
from functools import cache


def key(text: str) -> str:
    """As words are looked up."""
    return unicodedata.normalize("NFC", text).lower().replace("’", "'").replace("\u00ad", "")


def spellings_in(text: str) -> list[str]:
    return _word().findall(key(text))


@cache
def _word() -> re.Pattern[str]:
    """Letters with their combining marks, which are no part of a word to `re`."""
    marks = "".join(c for c in map(chr, range(0x300, 0x10000)) if unicodedata.category(c)[0] == "M")
    letters = rf"[^\W\d_](?:[^\W\d_]|[{marks}])*"
    return re.compile(rf"{letters}(?:['+-]{letters})*'?")
