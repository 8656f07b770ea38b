"""A titled table with its notes, which the terminal and the report share."""

from typing import NamedTuple

from .text import QUIET, Columns, Lines, heading, text

_ROWS_IN_A_TERMINAL = 80


class Section(NamedTuple):
    title: str
    notes: list[str]
    header: list[str]
    rows: list[list[str]]


def show_section(section: Section, whole: str) -> Lines:
    """`whole` says where all the rows are, if only some are shown."""
    title, notes, header, rows = section
    yield heading(title)
    shown = rows if len(rows) <= _ROWS_IN_A_TERMINAL else ([row for row in rows if row[-1] == "differs"] or rows)[:15]
    if shown:
        yield Columns(header, shown)
    if len(shown) < len(rows):
        yield text(f"  {whole} has all {len(rows):,} rows.", QUIET)
    yield Columns(None, [[note] for note in notes])
