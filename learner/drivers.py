"""Running a step that is written for one run across a whole batch."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np

from .compiled import kernel, lane
from .evidence import Array, Data, Evidence, Judge
from .protocol import Batch, Beliefs, Learner, Snapshot

State = TypeVar("State", bound=tuple[Any, ...])
Given = TypeVar("Given", bound=tuple[Any, ...])


def driver(step: Callable[[Any, Any, Evidence], bool]) -> Any:
    """`step(me, given, evidence)` takes one datum, and says whether the run has finished."""

    def drive(state: Any, given: Any, data: tuple[Judge, Array, Array, int], may_stop: bool, finished: Array) -> None:
        judge, items, outputs, first = data
        for run in range(len(finished)):
            me = lane(state, run)
            for at in range(len(items)):
                if step(me, given, Evidence(judge, items[at, run], outputs[at, run], first + at)) and may_stop:
                    finished[run] = first + at
                    break

    drive.__qualname__ = f"drive_{step.__module__.rpartition('.')[2]}"  # a file of its own in the cache
    return staticmethod(kernel(drive))


class Compiled(Learner, Generic[State, Given]):
    """`state` is a named tuple of arrays, each with the run as its first axis. `given` is the same for all runs."""

    drive: ClassVar[Any]  # driver(step)
    state: State
    given: Given

    def learn(self, data: Data) -> Array:
        finished = np.zeros(data.items.shape[1], np.int64)
        self.drive(self.state, self.given, data[:4], data.may_stop, finished)
        return finished

    def run(self, run: int) -> State:
        return lane(self.state, run)

    def keep(self, runs: Array) -> None:
        self.state = type(self.state)(*(part[runs] for part in self.state))


def counters(shape: int | tuple[int, ...], *names: str) -> Array:
    """Records of whole numbers, which start at 0."""
    return np.zeros(shape, np.dtype([(name, np.int64) for name in names], align=True))


def settings(setting: tuple[int, ...], *shape: int) -> Array:
    """So many copies of a setting."""
    return np.tile(np.array(setting, np.int8), (*shape, 1))


class OneRun(Protocol):
    def step(self, evidence: Evidence, datum: Callable[[int, int], Hashable]) -> bool: ...

    def snapshot(self) -> Snapshot: ...

    def beliefs(self) -> Beliefs: ...


class Interpreted(Learner):
    """For a learner that works in Python or NumPy, as an object for each run."""

    def __init__(self, batch: Batch, options: Any) -> None:
        self.runs = [self.start(batch, options, run) for run in range(batch.runs)]

    @abstractmethod
    def start(self, batch: Batch, options: Any, run: int) -> OneRun: ...

    def learn(self, data: Data) -> Array:
        def finish(run: int, learner: OneRun) -> int:
            stops = (at for at in range(len(data.items)) if learner.step(data.evidence(at, run), data.datum))
            return next((data.first + at for at in stops if data.may_stop), 0)

        return np.array([finish(run, learner) for run, learner in enumerate(self.runs)])

    def snapshot(self, run: int) -> Snapshot:
        return self.runs[run].snapshot()

    def beliefs(self, run: int, example: int) -> Beliefs:
        return self.runs[run].beliefs()

    def keep(self, runs: Array) -> None:
        self.runs = [self.runs[run] for run in runs]
