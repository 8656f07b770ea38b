"""Rows as CSV or TSV that spreadsheets, R and pandas read as they are meant."""

import csv
from collections.abc import Mapping, Sequence
from itertools import chain

from metrical.common.files import PathLike, writing


def write_table(path: PathLike, rows: Sequence[Mapping[str, object]], separator: str = ",", top: str = "") -> None:
    """Text is quoted, so digits keep their leading zeros; text that a spreadsheet would run gets an apostrophe."""
    columns = list(dict.fromkeys(chain.from_iterable(rows)))
    with writing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        file.write(top)
        writer = csv.writer(file, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
        writer.writerow(map(_cell, columns))
        writer.writerows([_cell(row.get(name)) for name in columns] for row in rows)


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
