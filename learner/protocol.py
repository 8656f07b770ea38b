"""What the loop, the learners and the streams of data expect of each other.

A batch of runs goes in lockstep. Every array that holds state has the run as its last axis.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from .conditions import Condition, Setting
from .space import Space

Array = NDArray[Any]


class Evidence(Protocol):
    """One datum for each run. It hides the target, and whether the datum is noise."""

    def fits(self, settings: Array, wanted: Array | None = None) -> Array:
        """uint8 [k, parameter, run] -> bool [k, run]. Where `wanted` is false the answer may be anything."""

    def keys(self) -> Sequence[Hashable]:
        """For each run, a value that is equal only for equal data."""

    def datum(self, run: int) -> Any:
        """The datum itself, for cues and traces."""

    def likelihoods(self, settings: Array, noise: float) -> Array:
        """uint8 [setting, parameter], the whole space -> float [setting, run]: in proportion to P(datum | setting)."""


class Stream(Protocol):
    noisy: Array  # how many of each run's data were noise

    def next(self) -> Evidence: ...

    def keep(self, runs: Array) -> None: ...


class Snapshot(NamedTuple):
    choice: Setting | None  # None while it has not chosen
    figures: dict[str, Any]
    is_guess: bool = False  # the data ran out, and the choice is only its likeliest


class Hypothesis(NamedTuple):
    setting: Setting
    weight: float
    change: float = 0
    note: str = ""


class Beliefs(NamedTuple):
    """A learner's state after a datum, for traces and plots."""

    hypotheses: tuple[Hypothesis, ...] = ()
    probabilities: tuple[tuple[float, ...], ...] = ()  # [parameter][value]
    events: tuple[tuple[str, tuple[Setting, ...]], ...] = ()  # what it did before this datum, and to which settings
    values_set: tuple[tuple[int, int], ...] = ()  # on this datum


class Learner(Protocol):
    def step(self, evidence: Evidence) -> Array:
        """Takes one datum for each run, and says which runs have finished. A finished run may be stepped again."""

    def snapshot(self, run: int) -> Snapshot: ...

    def beliefs(self, run: int) -> Beliefs: ...

    def keep(self, runs: Array) -> None: ...


class Cue(NamedTuple):
    values: tuple[tuple[int, int], ...]
    condition: Condition
    shown: Callable[[Sequence[Any], Setting], bool]  # by a sample of data, as a setting would analyse them


class Insight(NamedTuple):
    """What no child could know. Only a learner that serves as a bound is told it."""

    noise: float | None  # None for real data
    languages: Callable[[], Array]  # numbers each setting's language


class Batch(NamedTuple):
    """All that a learner is told before the first datum."""

    space: Space
    keys: Array  # of each run's own random numbers
    limit: int
    cues: tuple[Cue, ...] = ()
    insight: Insight | None = None


class Lanes:
    """State that is kept for each run. `keep` drops the others from every attribute named in `per_run`."""

    per_run: ClassVar[tuple[str, ...]] = ()

    def keep(self, runs: Array) -> None:
        for name in self.per_run:
            state = getattr(self, name)
            if isinstance(state, Lanes):
                state.keep(runs)
            elif isinstance(state, list):
                setattr(self, name, [state[run] for run in runs])
            else:
                setattr(self, name, np.take(state, runs, axis=-1))


def tiled(setting: Sequence[int], runs: int) -> Array:
    """[parameter, run]"""
    return np.repeat(np.array(setting, dtype=np.uint8)[:, None], runs, axis=1)


def setting_of(settings: Array, run: int) -> Setting:
    return tuple(settings[:, run].tolist())


Values = Mapping[int, int]
