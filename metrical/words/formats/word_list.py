"""One word a line, in any notation, with an optional count after it or before it."""

import re
from collections.abc import Iterable, Iterator

from metrical.limits import MAX_WORD_CHARACTERS

from .entry import FURTHER, NUMBER, Entry, Line, alternatives, distinct_lines, read_count, unquoted

_COUNT_AFTER = re.compile(rf"(.*?[^\s,;])(?:\s*[,;]\s*|\s+)({NUMBER.pattern})")
_COUNT_BEFORE = re.compile(r"([0-9][0-9,]*)\s+(.+)")
# In a stream (b a 2 n a 0), a digit right after a vowel is its stress, and not a count.
_ENDS_IN_STRESS_DIGIT = re.compile(
    r"(\S{1,3} )+[012] (\S{1,3} )*[^\W\dbcdfghjklmnpqrstvwxz]{1,2} [012]|(\w )+[aeiou] [012]"
)
_STREAM_AND_COUNT = re.compile(r"((?:\S{1,3} )+[012](?: [^\d\s]{1,3})*)\s+([0-9]+)")


def entries(name: str, lines: Iterable[str], every_pronunciation: bool) -> Iterator[Entry]:
    for line in distinct_lines(name, lines):
        text, count = _word_and_count(line.text.strip().rstrip(",;\t "), line)
        for at, one in enumerate(alternatives(text) if text else ()):
            yield Entry(line, one, tokens=count * line.repeats, skip=FURTHER * (at > 0 and not every_pronunciation))


def _word_and_count(text: str, line: Line) -> tuple[str, int]:
    if len(text) > MAX_WORD_CHARACTERS or _ENDS_IN_STRESS_DIGIT.fullmatch(text):
        return text, 1
    if match := _STREAM_AND_COUNT.fullmatch(text) or (text[-1:] in "0123456789%" and _COUNT_AFTER.fullmatch(text)):
        return unquoted(match[1]), read_count(match[2], line)
    if match := _COUNT_BEFORE.fullmatch(text):
        return unquoted(match[2]), read_count(match[1], line)
    return unquoted(text), 1
