"""Rows as CSV or TSV that spreadsheets, R and pandas read as they are meant."""

import csv
import io
from collections.abc import Iterable, Mapping


def as_csv(rows: Iterable[Mapping[str, object]], separator: str = ",") -> str:
    """Text is quoted, so digits keep their leading zeros; text that a spreadsheet would run gets an apostrophe."""
    listed = list(rows)
    columns = list(dict.fromkeys(name for row in listed for name in row))
    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(map(_cell, columns))
    writer.writerows([_cell(row.get(name)) for name in columns] for row in listed)
    return out.getvalue()


def _cell(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")) else value
