"""Pearl's (2009) two ways of finding data that are unambiguous for a value: parsing, and cues."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from metrical.dsl import Setting, Space, as_bits, problem

from ..cues import Cue

Fixed = tuple[tuple[int, int], ...]
"""The values set so far, in order of parameter."""

MAX_PARSED_SETTINGS = 100_000


class Parsing:
    """A datum is unambiguous for a value if some of the settings still open fit it, and all of those have the value.

    Sets of settings are integers, with a bit for each.
    """

    def __init__(self, space: Space) -> None:
        if space.size > MAX_PARSED_SETTINGS:
            cause = f"Parsing tries every setting, and {space.size:,} is over the limit of {MAX_PARSED_SETTINGS:,}"
            raise problem(cause, hint="Use cues instead.")
        listed = list(space)
        self.settings = np.array(listed, dtype=np.int8)
        self._having = []
        for parameter, arity in enumerate(space.arities):
            active = np.array([not space.suspended(setting, parameter) for setting in listed])
            self._having.append([as_bits(active & (self.settings[:, parameter] == value)) for value in range(arity)])

    def value(self, fitting: int, fixed: Fixed, parameter: int) -> int | None:
        for other, value in fixed:
            fitting &= self._having[other][value]
        sole = (value for value, having in enumerate(self._having[parameter]) if fitting & having == fitting)
        return next(sole, None) if fitting else None


class Cues:
    """A datum is unambiguous for a value if it shows a cue for it, and none for a rival."""

    def __init__(self, space: Space, cues: Sequence[Cue]) -> None:
        if not cues:
            raise problem("The grammar declares no cues", hint="Add `cue` lines to it, or use parsing.")

        @lru_cache(maxsize=1 << 16)
        def in_force(fixed: Fixed, parameter: int) -> tuple[Setting, list[tuple[Cue, int]]]:
            setting = space.first_with(dict(fixed)) or space.default
            about = [(cue, value) for cue in cues for cued, value in cue.values if cued == parameter]
            return setting, [(cue, value) for cue, value in about if cue.condition.holds(setting)]

        self._in_force = in_force

    def value(self, datum: Any, fixed: Fixed, parameter: int) -> int | None:
        setting, cues = self._in_force(fixed, parameter)
        shown = {value for cue, value in cues if cue.shown((datum,), setting)}
        return shown.pop() if len(shown) == 1 else None
