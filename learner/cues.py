"""A cue, as a learner is given it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from metrical.dsl import Condition, Setting


class Cue(NamedTuple):
    values: tuple[tuple[int, int], ...]
    condition: Condition
    shown: Callable[[Sequence[Any], Setting], bool]  # by a sample of data, as a setting would analyse them
