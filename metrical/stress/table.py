"""Many words under many settings. It folds the same operations as a trace, each once for each form."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from metrical.dsl import Operation, problem
from metrical.limits import MAX_TABLE_CELLS
from metrical.memo import Memo, Numbering
from metrical.words.word import Comparison, Contour, Syllables, seen_as

from .form import Form
from .operations import apply
from .pipeline import Pipeline, Program
from .weighing import Weigher

BLOCKED = -1


class Contours(Numbering[Contour]):
    """Numbers contours as one comparison sees them. Tables that share it can be compared."""

    def __init__(self, comparison: Comparison = "full") -> None:
        super().__init__()
        self.comparison = comparison

    def number(self, contour: Contour | None) -> int:
        return BLOCKED if contour is None else self[seen_as(contour, self.comparison)]

    def contour(self, number: int) -> Contour | None:
        return None if number == BLOCKED else self.keys_in_order[number]


class Table:
    """`cells[rows[setting], word]` numbers a contour. Settings that agree on every word share a row."""

    def __init__(self, pipelines: Iterable[Pipeline], words: Sequence[Syllables], contours: Contours) -> None:
        folding = _Folding(words, contours)
        outcomes: Numbering[tuple[Weigher, int]] = Numbering()
        outcome_of = np.array([outcomes[folding.outcome(pipeline)] for pipeline in pipelines], dtype=np.int32)
        if len(outcomes) * len(words) > MAX_TABLE_CELLS:
            title = f"{len(outcomes):,} settings by {len(words):,} words is over the limit of {MAX_TABLE_CELLS:,} cells"
            raise problem(title, hint="Use shorter words, with --max-length, or fewer shapes.")
        for _, column in outcomes:
            folding.numbers(column)  # so that it is known how many contours there are
        dtype = np.int16 if len(contours) < 1 << 15 else np.int32
        distinct: Numbering[bytes] = Numbering()
        cells, row_of = bytearray(), []
        for weigher, column in outcomes:
            row = np.array(folding.numbers(column), dtype=dtype)[folding.starts[weigher][1]].tobytes()
            row_of.append(distinct[hashlib.sha256(row).digest()])
            if len(cells) < len(distinct) * len(row):
                cells += row
        self.contours, self.acted = contours, folding.acted
        self.rows: NDArray[np.int32] = np.array(row_of, dtype=np.int32)[outcome_of]
        self.cells: NDArray[Any] = np.frombuffer(cells, dtype=dtype).reshape(len(distinct), len(words))


class _Folding:
    """A column holds the state of each distinct form. Columns, like forms, are numbered and remembered."""

    def __init__(self, words: Sequence[Syllables], contours: Contours) -> None:
        self.words = words
        self.acted: set[tuple[Program, int]] = set()  # the operations that changed some form
        self.forms: Numbering[Form | None] = Numbering()
        self.columns: Numbering[tuple[int, ...]] = Numbering()
        self.starts = Memo(self._start)
        self._transitions = Memo(self._transition)
        self._after_operation = Memo(self._apply)
        self._after_program = Memo(self._run)
        forms = self.forms.keys_in_order
        self._contours: Memo[int, int] = Memo(lambda at: contours.number((form := forms[at]) and form.contour))

    def outcome(self, pipeline: Pipeline) -> tuple[Weigher, int]:
        column = self.starts[pipeline.weigher][0]
        for program in pipeline.programs:
            column = self._after_program[program, column]
        return pipeline.weigher, column

    def numbers(self, column: int) -> tuple[int, ...]:
        return tuple(map(self._contours.__getitem__, self.columns.keys_in_order[column]))

    def _start(self, weigher: Weigher) -> tuple[int, NDArray[np.intp]]:
        profiles: Numbering[Any] = Numbering()
        place_of_word = np.array([profiles[weigher.profile(word)] for word in self.words], dtype=np.intp)
        return self.columns[tuple(self.forms[Form(one, one.whole)] for one in profiles)], place_of_word

    def _transition(self, operation: Operation) -> Memo[int, int]:
        forms, known = self.forms, self.forms.keys_in_order
        return Memo(lambda at: forms[(form := known[at]) and apply(operation, form)])

    def _apply(self, key: tuple[Operation, int]) -> int:
        operation, column = key
        return self.columns[tuple(map(self._transitions[operation].__getitem__, self.columns.keys_in_order[column]))]

    def _run(self, key: tuple[Program, int]) -> int:
        program, column = key
        for at, operation in enumerate(program.operations):
            before, column = column, self._after_operation[operation, column]
            if column != before:
                self.acted.add((program, at))
        return column
