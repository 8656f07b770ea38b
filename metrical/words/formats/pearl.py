"""Pearl's tables: `XxL 266 40` is a form, its tokens and its types. A capital is stressed."""

import re
from collections.abc import Iterable, Iterator

from metrical.dsl import problem

from .entry import Entry, distinct_lines, mostly, read_count

_SHAPES = {"X": "CV", "L": "CVV", "C": "CVC", "P": "CVC", "A": "CVCC", "S": "CVVC"}
_ROW = re.compile(r"\s*([A-Za-z]+)(?:\s+|\s*[,;]\s*)([0-9][0-9,.]*)(?:\s+|\s*[,;]\s*)([0-9][0-9,.]*)[,;]*")


def recognises(head: list[str]) -> bool:
    rows = [_ROW.fullmatch(line[:200]) for line in head if re.search("[0-9]", line)]
    return mostly(row and set(row[1].upper()) <= set(_SHAPES) for row in rows)


def entries(name: str, lines: Iterable[str]) -> Iterator[Entry]:
    for line in distinct_lines(name, lines):
        row = _ROW.fullmatch(line.text[:200])
        if not row and not re.search("[0-9]", line.text):
            yield Entry(line, line.text, skip="not a row of the table")
            continue
        if not row or not set(row[1].upper()) <= set(_SHAPES):
            hint = f"A row is a form made of {' '.join(_SHAPES)} (capitals stressed), then tokens and types: XxL 266 40"
            raise problem("This is not a row of Pearl's table", line.span(), hint)
        text = ".".join(f"{_SHAPES[letter.upper()]}{letter.isupper():d}" for letter in row[1])
        tokens, types = (read_count(count, line) * line.repeats for count in (row[2], row[3]))
        yield Entry(line, text, row[1], tokens, types, "shapes")
