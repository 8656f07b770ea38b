"""Rows as CSV or TSV that spreadsheets, R and pandas read as they are meant."""

import csv
import io
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import TextIO

from metrical.common.files import PathLike, writing

TABLES = (".csv", ".tsv")

Rows = Sequence[Mapping[str, object]]


def separator_for(path: PathLike) -> str:
    return "\t" if str(path).lower().endswith(".tsv") else ","


def write_table(path: PathLike, rows: Rows, top: str = "", columns: Sequence[str] = ()) -> None:
    with writing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.write(top)
        _write(file, rows, separator_for(path), columns)


def table_text(rows: Rows, separator: str) -> str:
    _write(text := io.StringIO(), rows, separator)
    return text.getvalue()


def _write(file: TextIO, rows: Rows, separator: str, columns: Sequence[str] = ()) -> None:
    """Text is quoted, so digits keep their leading zeros; text that a spreadsheet would run gets an apostrophe."""
    columns = columns or list(dict.fromkeys(chain.from_iterable(rows)))
    writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
