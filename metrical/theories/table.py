"""What many hypotheses make of many items."""

import hashlib
from collections.abc import Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from metrical.common.memo import Numbering


class Table(NamedTuple):
    """`cells[rows[hypothesis], item]` numbers an output. Hypotheses that agree on every item share a row."""

    rows: NDArray[np.int32]
    cells: NDArray[Any]
    used: frozenset[Hashable] = frozenset()  # the parts of the theory that did something

    @classmethod
    def of(cls, outputs: Iterable[Sequence[int] | NDArray[Any]], dtype: type = np.int32) -> "Table":
        """From each hypothesis's row."""
        distinct: Numbering[bytes] = Numbering()
        cells, rows = bytearray(), []
        for row in (np.asarray(one, dtype=dtype).tobytes() for one in outputs):
            rows.append(distinct[hashlib.sha256(row).digest()])
            if len(cells) < len(distinct) * len(row):
                cells += row
        return cls(np.array(rows, dtype=np.int32), np.frombuffer(cells, dtype=dtype).reshape(len(distinct), -1))

    @classmethod
    def stacked(cls, tables: Sequence["Table"]) -> "Table":
        if len(tables) == 1:
            return tables[0]
        joined = cls.of(row for table in tables for row in table.cells)
        starts = np.cumsum([0, *(len(table.cells) for table in tables)])
        return cls(joined.rows[np.concatenate([table.rows + at for table, at in zip(tables, starts)])], joined.cells)
