"""What hypotheses of one or two theories make of the same items."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from metrical.common.progress import Progress
from metrical.theories.outputs import Outputs
from metrical.theories.protocol import Choice, Item, Tried, domain_of, theories_of
from metrical.theories.table import Table
from metrical.words.word import Comparison


class Predictions:
    """`cells[rows[choice], item]` numbers an output. Choices that share a row are equivalent on the items tried."""

    def __init__(
        self, choices: Sequence[Choice], tried: Tried, comparison: Comparison | None, progress: Progress | None = None
    ) -> None:
        self.domain, self.tried, self.outputs = domain_of(theories_of(choices)), tried, Outputs(comparison)
        self.table = tabulate(choices, tried.items, self.outputs, progress)
        self.rows, self.cells, self.shares = self.table.rows, self.table.cells, np.array(tried.shares)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.fromiter(map(self.domain.length, self.tried.items), dtype=np.int64)

    def show(self, item: int) -> str:
        return self.domain.show(self.tried.items[item])

    def output(self, choice: int, item: int) -> str:
        return self.domain.show_output(self.outputs.output(int(self.cells[self.rows[choice], item])))


def tabulate(
    choices: Sequence[Choice], items: Sequence[Item], outputs: Outputs, progress: Progress | None = None
) -> Table:
    places = {theory: [at for at, one in enumerate(choices) if one[0] is theory] for theory in theories_of(choices)}
    tables = [
        theory.tabulate([choices[at][1] for at in own], items, outputs, progress) for theory, own in places.items()
    ]
    table = Table.stacked(tables)
    return table._replace(rows=table.rows[np.argsort(np.concatenate(list(places.values())))])


def predict(
    choices: Sequence[Choice], max_length: int | None, comparison: Comparison | None, progress: Progress | None = None
) -> Predictions:
    """On every item up to a length, if one is given; otherwise on those that equivalence is judged on."""
    tried = domain_of(theories_of(choices)).tried(choices, longest=max_length, in_full=max_length is not None)
    return Predictions(choices, tried, comparison, progress)
