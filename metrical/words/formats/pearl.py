"""Pearl's tables: `XxL 266 40` is a form, its tokens and its types. A capital is stressed."""

import re
from collections.abc import Iterator

from metrical.words.opening import Opened
from metrical.words.options import Reading

from .cells import mostly, read_count
from .entry import Entry, WordFile, distinct_lines, filled

_SHAPES = {"X": "CV", "L": "CVV", "C": "CVC", "P": "CVC", "A": "CVCC", "S": "CVVC", "Q": "CVVC"}
_GAP, _COUNT = r"(?:\s+|\s*[,;]\s*)", "([0-9][0-9,.]*)"
_ROW = re.compile(rf"\s*([{''.join(_SHAPES)}]+){_GAP}{_COUNT}{_GAP}{_COUNT}[,;]*", re.IGNORECASE | re.ASCII)


def recognises(file: Opened) -> bool:
    return mostly(_ROW.fullmatch(line[:200]) for line in filled(file.head) if re.search("[0-9]", line))


def read(file: Opened, options: Reading) -> WordFile:
    return WordFile(file.name, list(_entries(file)), digits="stressed")


def _entries(file: Opened) -> Iterator[Entry]:
    for line in distinct_lines(file.name, file.lines):
        if row := _ROW.fullmatch(line.text[:200]):
            text = ".".join(f"{_SHAPES[letter.upper()]}{letter.isupper():d}" for letter in row[1])
            tokens, types = (read_count(count, line) * line.repeats for count in (row[2], row[3]))
            yield Entry(line, text, row[1], tokens, types, "shapes")
        else:
            yield Entry(line, line.text, tokens=line.repeats, skip="not a row of the table")
