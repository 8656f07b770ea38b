"""CSV and TSV as spreadsheets save them, with or without a header."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from metrical.dsl import problem

from .entry import FURTHER, NUMBER, Entry, Line, alternatives, looks_pronounced, mostly, read_count

_SEPARATORS = "\t,;|"
_HEADINGS = {
    "pronunciation": (
        *("pronunciation", "pronunciations", "pron", "ipa", "transcription", "phonetic", "phonemic", "phonetics"),
        *("arpabet", "phones", "phonemes", "syllabified", "stressed"),
    ),
    "spelling": ("spelling", "word", "words", "orthography", "orthographic", "headword", "form", "lemma", "item"),
    "count": ("count", "counts", "tokens", "token", "frequency", "freq", "occurrences", "n"),
    "types": ("types",),
}


class Layout(NamedTuple):
    separator: str
    header: list[str] | None
    columns: dict[str, int]
    in_ipa: bool = False


def layout_of(name: str, head: list[str], forced: bool = False) -> Layout | None:
    """From a header among the first rows; failing that, from what the columns hold."""
    tables = {separator: [_cells(line, separator) for line in head] for separator in _SEPARATORS}
    headed = (
        _by_header(separator, rows[at], rows[at + 1 :])
        for at in range(min(len(head), 30))
        for separator, rows in tables.items()
    )
    # A title can hold a word such as `words`, so the row that names the most columns is the header.
    if best := max(filter(None, headed), key=lambda layout: len(set(layout.columns.values())), default=None):
        return best
    for separator, rows in tables.items():
        if mostly(sum(map(bool, row)) > 1 for row in rows) and (layout := _by_content(name, separator, rows)):
            return layout
    if forced:
        raise problem(f"{name} has no column of pronunciations", hint="Head one column `pronunciation`.")
    return None


def has_header(head: list[str]) -> bool:
    """Whether a row has two of the usual headings, exactly."""
    usual = {heading for headings in _HEADINGS.values() for heading in headings}
    return any(len(usual.intersection(_cells(line.lower(), one))) > 1 for line in head[:30] for one in _SEPARATORS)


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))]


def _by_header(separator: str, row: list[str], below: list[list[str]]) -> Layout | None:
    if any(looks_pronounced(cell) or NUMBER.fullmatch(cell) for cell in row):
        return None
    headings = [re.findall(r"[^\W_]+", cell.lower()) for cell in row]
    columns: dict[str, int] = {}
    for role in ("pronunciation", "types", "count", "spelling"):
        free = [(at, words) for at, words in enumerate(headings) if at not in columns.values() and len(words) < 4]
        found = [at for name in _HEADINGS[role] for at, words in free if words == [name]]
        found += [at for name in _HEADINGS[role] for at, words in free if name in words and _may_be(role, words)]
        if found:
            columns[role] = found[0]
    width = len(row)
    like_the_rest = mostly((len(other) > 1) == (width > 1) for other in below or [row])
    if len(columns) < (1 if like_the_rest else 2):
        return None
    if "pronunciation" not in columns:
        marked = [at for at in range(width) if mostly(looks_pronounced(cell) for cell in _column(below, at))]
        if not marked and ("spelling" not in columns or width == 1):
            return None
        columns["pronunciation"] = (marked or [columns.get("spelling", 0)])[0]
    if width == 1 and len(headings[0]) > 1:
        return None
    return Layout(separator, row, columns, "ipa" in headings[columns["pronunciation"]])


def _may_be(role: str, words: list[str]) -> bool:
    """`Syllable count` and `word length` count something else."""
    others = {
        "syllable",
        "syllables",
        "letter",
        "letters",
        "segment",
        "phoneme",
        "length",
        "log",
        "rank",
        "class",
        "id",
    }
    return others.isdisjoint(words) and not (role == "count" and "n" in words)


def _column(rows: list[list[str]], at: int) -> list[str]:
    return [row[at] for row in rows if at < len(row) and row[at]]


def _by_content(name: str, separator: str, rows: list[list[str]]) -> Layout | None:
    cells = [_column(rows, at) for at in range(max(map(len, rows)))]
    numeric = [at for at, column in enumerate(cells) if mostly(map(NUMBER.fullmatch, column))]
    textual = [at for at, column in enumerate(cells) if 2 * len(column) > len(rows) and at not in numeric]
    marked = [at for at in textual if mostly(map(looks_pronounced, cells[at]))]
    if not marked or (len(textual) == 1 and len(numeric) <= 1 and separator == "\t"):
        return None
    if len(numeric) > 1 or (numeric and len(rows) > 2 and cells[numeric[0]][:3] == ["1", "2", "3"]):
        hint = "Add a header row that names the columns: pronunciation, and optionally word and count."
        raise problem(f"It is not clear which column of {name}, if any, holds counts", hint=hint)
    columns = {"pronunciation": marked[0]} | dict(zip(["spelling"], [at for at in textual if at != marked[0]]))
    header = (
        rows[0]
        if numeric and not any(map(NUMBER.fullmatch, rows[0])) and not any(map(looks_pronounced, rows[0]))
        else None
    )
    return Layout(separator, header, columns | dict(zip(["count"], numeric)))


def entries(name: str, lines: Iterable[str], layout: Layout, every_pronunciation: bool) -> Iterator[Entry]:
    started = layout.header is None
    for line, row in _rows(name, lines, layout):
        if row == layout.header:
            started = True
        elif started:
            cell = {role: row[at] if at < len(row) else "" for role, at in layout.columns.items()}
            blank = "no count" if cell.get("count") == "" and cell["pronunciation"] else ""
            tokens, types = (
                read_count(cell[role], line, layout.separator == ";") if cell.get(role) and cell["pronunciation"] else 1
                for role in ("count", "types")
            )
            for at, text in enumerate(alternatives(cell["pronunciation"])):
                skip = FURTHER if at and not every_pronunciation else blank
                spelling = re.sub(r"^'(?=[=+\-@])", "", cell.get("spelling", ""))
                yield Entry(line, text, spelling, tokens, types, "ipa" if layout.in_ipa else None, skip)


def _rows(name: str, lines: Iterable[str], layout: Layout) -> Iterator[tuple[Line, list[str]]]:
    reader = csv.reader(lines, delimiter=layout.separator, skipinitialspace=True)
    last = 0
    try:
        for cells in reader:
            line = Line(name, last + 1, layout.separator.join(cells).partition("\n")[0])
            last = reader.line_num
            if any(layout.separator in cell.partition("\n")[2] and looks_pronounced(cell) for cell in cells):
                raise csv.Error
            row = [cell.lstrip("\ufeff").strip() for cell in cells]
            if any(row) and (row == layout.header or not row[0].startswith(("#", ";"))):
                yield line, row
    except csv.Error:
        hint = 'Close it, or put the cell in quotes and double the quote inside ("").'
        raise problem(f"A quote in {name} is never closed, near line {line.number if last else 1}", hint=hint) from None
