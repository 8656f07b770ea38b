"""Many words under many settings. It folds the same operations as a trace, each once for each form."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from metrical.common.limits import MAX_TABLE_CELLS
from metrical.common.memo import Memo, Numbering
from metrical.dsl import Operation, problem
from metrical.prosody.form import Form
from metrical.prosody.weighing import Weigher
from metrical.theories.outputs import Outputs
from metrical.theories.table import Table
from metrical.words.word import Syllables, seen_as

from .operations import apply
from .pipeline import Pipeline, Program


def tabulate(pipelines: Iterable[Pipeline], words: Sequence[Syllables], outputs: Outputs) -> Table:
    folding = _Folding(words, outputs)
    outcomes: Numbering[tuple[Weigher, int]] = Numbering()
    outcome_of = [outcomes[folding.outcome(pipeline)] for pipeline in pipelines]
    if len(outcomes) * len(words) > MAX_TABLE_CELLS:
        title = f"{len(outcomes):,} settings by {len(words):,} words is over the limit of {MAX_TABLE_CELLS:,} cells"
        raise problem(title, hint="Use shorter words, with --max-length, or fewer shapes.")
    for _, column in outcomes:
        folding.numbers(column)  # so that it is known how many contours there are
    dtype = np.int16 if len(outputs) < 1 << 15 else np.int32
    rows = (np.array(folding.numbers(column), dtype=dtype)[folding.starts[weigher][1]] for weigher, column in outcomes)
    table = Table.of(rows, dtype)
    return Table(table.rows[outcome_of], table.cells, frozenset(folding.acted))


class _Folding:
    """A column holds the state of each distinct form. Columns, like forms, are numbered and remembered."""

    def __init__(self, words: Sequence[Syllables], outputs: Outputs) -> None:
        self.words = words
        self.acted: set[tuple[Program, int]] = set()  # the operations that changed some form
        self.forms: Numbering[Form | None] = Numbering()
        self.columns: Numbering[tuple[int, ...]] = Numbering()
        self.starts = Memo(self._start)
        self._transitions = Memo(self._transition)
        self._after_operation = Memo(self._apply)
        self._after_program = Memo(self._run)
        forms = self.forms.keys_in_order
        self._contours: Memo[int, int] = Memo(
            lambda at: outputs.number((form := forms[at]) and seen_as(form.contour, outputs.comparison))
        )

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
