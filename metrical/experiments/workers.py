"""Carrying out tasks through any `concurrent.futures.Executor`."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor, wait
from contextlib import contextmanager

from metrical.common.records import Row
from metrical.dsl import problem

from .tasks import Task, perform

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more


class WorkerLost(RuntimeError):
    """A worker died. What had finished is saved."""


@contextmanager
def executor_for(workers: int | None, cluster: str | None, tasks: int) -> Iterator[Executor | None]:
    """None means this process."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = min(workers or cores, tasks, _MOST_ON_WINDOWS if sys.platform == "win32" else tasks)
    if cluster and tasks:
        with _dask(cluster) as executor:
            yield executor
    elif count <= 1:
        yield None
    else:
        others = set(multiprocessing.active_children())
        pool = ProcessPoolExecutor(count, initializer=_follow_parent)
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.kill()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


def finished(
    tasks: Sequence[Task], executor: Executor | None, tick: Callable[[], object]
) -> Iterator[tuple[Task, list[Row]]]:
    """Each task with its rows, as it finishes. `tick` is called while waiting."""
    if executor is None:
        for task in tasks:
            tick()
            yield task, perform(task)
        return
    futures = {executor.submit(perform, task): task for task in tasks}
    pending, lost = set(futures), False
    try:
        while pending:
            tick()
            ready, pending = wait(pending, timeout=1, return_when=FIRST_COMPLETED)
            for future in ready:
                try:
                    rows = future.result()
                except Exception as error:
                    if (
                        not isinstance(error, BrokenExecutor | CancelledError)
                        and type(error).__name__ != "KilledWorker"
                    ):
                        raise
                    lost = True
                else:
                    yield futures.pop(future), rows
    finally:
        for future in pending:
            future.cancel()
    if lost:
        raise WorkerLost


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker does not outlive it."""

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def _dask(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        hint = (
            "Install it with: pip install 'dask[distributed]' (or, in the project's folder, pip install '.[cluster]')."
        )
        raise problem("A cluster needs metrical's `cluster` extra", hint=hint) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise problem(
            f"No Dask scheduler answers at {address}", hint="Give the address that `dask scheduler` printed."
        ) from None
    with client:
        yield client.get_executor(pure=False)
