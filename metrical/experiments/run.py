"""Running an experiment from start to finish, or from wherever it stopped."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from contextlib import AbstractContextManager
from pathlib import Path

from metrical.common.files import PathLike
from metrical.common.progress import Progress
from metrical.common.records import Row
from metrical.dsl import problem

from .file import find, is_shipped
from .plan import Plan, plan
from .results import Results, gather
from .store import Store
from .stored import stored_results
from .tasks import Task
from .workers import finished


def carry_out(
    experiment: PathLike,
    output: PathLike | None,
    overrides: Mapping[str, object],
    force: bool,
    executor_for: Callable[[int], AbstractContextManager[Executor | None]],
    progress: Progress | None,
    write_outputs: Callable[[Results, Store], None],
) -> Results:
    """`executor_for` is told how many tasks are left. `write_outputs` is called while the folder is locked."""
    if not is_shipped(experiment) and (named := Store(Path(experiment))).manifest():
        return stored_results(named, None)
    source = find(experiment)
    store = Store(Path(output) if output else Path("results", Path(source.name).stem))
    planned = plan(source, overrides, None if force else store.manifest().get("seed"))
    if store.is_of_another_version() and not force:
        results = stored_results(store, planned)
        if not all((store.folder / name).exists() for name in ("report.html", *store.manifest()["outputs"])):
            with store.locked():
                write_outputs(results, store)
        return results
    with store.locked():
        store.open(planned, force)
        remaining = [task for task in planned.tasks if store.rows(task.name) is None]
        done: list[Task] = []
        total = len(planned.tasks)
        resumed = total - len(remaining)
        with executor_for(len(remaining)) as pool:
            for task, rows in finished(remaining, pool, lambda: progress and progress(resumed + len(done), total)):
                store.save(task.name, rows)
                done.append(task)
        results = gather(planned, store.folder, resumed, _saved(store, planned))
        write_outputs(results, store)
    return results


def _saved(store: Store, planned: Plan) -> Iterator[tuple[Row, list[Row]]]:
    """Read back a part at a time, so that only one is ever held as rows."""
    for task in planned.tasks:
        if (rows := store.rows(task.name)) is None:
            raise problem(f"A part in {store.parts} was changed during the run", hint="Run the same command again.")
        yield task.condition.labels, rows
