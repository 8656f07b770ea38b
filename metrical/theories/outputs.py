"""Numbers for outputs, so that tables can hold them."""

from typing import Any

from metrical.common.memo import Numbering
from metrical.words.word import Comparison

REJECTED = -1


class Outputs(Numbering[Any]):
    """Outputs as one comparison sees them. Tables that share it can be compared."""

    def __init__(self, comparison: Comparison | None) -> None:
        super().__init__()
        self.comparison = comparison

    def number(self, output: Any) -> int:
        return REJECTED if output is None else self[output]

    def output(self, number: int) -> Any:
        return None if number == REJECTED else self.keys_in_order[number]
