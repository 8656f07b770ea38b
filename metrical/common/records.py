"""Many rows in little memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, overload

Row = dict[str, Any]


class Records(Sequence[Row]):
    """Rows kept as columns, in which equal values are one object. What a row did not have is None."""

    def __init__(self, rows: Iterable[Mapping[str, Any]] = ()) -> None:
        self.columns: dict[str, list[Any]] = {}
        self._length = 0
        self.extend(rows)

    def extend(self, rows: Iterable[Mapping[str, Any]]) -> None:
        listed = list(rows)
        names = dict.fromkeys(chain.from_iterable(listed))
        self.extend_columns({name: _shared([row.get(name) for row in listed]) for name in names}, len(listed))

    def extend_columns(self, columns: Mapping[str, list[Any]], length: int) -> None:
        for name in columns:
            if name not in self.columns:
                self.columns[name] = [None] * self._length
        for name, column in self.columns.items():
            column += columns.get(name) or [None] * length
        self._length += length

    def column(self, name: str) -> list[Any]:
        return self.columns.get(name) or [None] * self._length

    def only(self, *names: str) -> "Records":
        (kept := Records()).extend_columns({name: self.column(name) for name in names}, self._length)
        return kept

    def by(self, name: str) -> "dict[Any, Records]":
        """The rows that have each value of a column."""
        places: dict[Any, list[int]] = {}
        for at, value in enumerate(self.column(name)):
            places.setdefault(value, []).append(at)
        groups = {value: Records() for value in places}
        for own, group in zip(places.values(), groups.values()):
            group.extend_columns({key: [column[at] for at in own] for key, column in self.columns.items()}, len(own))
        return groups

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Row]:
        return (dict(zip(self.columns, values)) for values in zip(*self.columns.values()))

    @overload
    def __getitem__(self, at: int) -> Row: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[Row, ...]: ...
    def __getitem__(self, at: int | slice) -> Row | tuple[Row, ...]:
        places = range(self._length)[at]
        if isinstance(places, range):
            return tuple(self[place] for place in places)
        return {name: column[places] for name, column in self.columns.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{self._length:,} rows of {', '.join(self.columns)}>"


def _shared(values: list[Any]) -> list[Any]:
    # Only among values of one type, since 1, 1.0 and True are equal.
    if set(map(type, values)) - {type(None)} in ({str}, {int}, {float}):
        return list(map({}.setdefault, values, values))
    return values
