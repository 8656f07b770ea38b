"""Running an experiment from start to finish, or from wherever it stopped."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from pathlib import Path

from metrical.dsl import problem
from metrical.files import PathLike
from metrical.progress import Progress
from metrical.records import Row

from .file import find, is_shipped
from .outputs import write_outputs
from .plan import Plan, plan
from .results import Results, gather
from .store import Store
from .stored import stored_results
from .tasks import Task
from .workers import executor_for, finished


def run(
    experiment: PathLike,
    output: PathLike | None = None,
    *,
    grammars: Sequence[PathLike] = (),
    data: PathLike | Sequence[PathLike] = (),
    runs: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    executor: Executor | None = None,
    force: bool = False,
    progress: Progress | None = None,
) -> Results:
    """Runs a shipped experiment by name, or a YAML file, and writes its results to a folder (results/NAME by default).

    `grammars`, `data`, `runs` and `seed` replace the file's. Work goes to `executor` if one is given, or to the
    Dask scheduler at `cluster`, or else to `workers` processes. If `experiment` is a finished folder, its results
    are read.
    """
    if not is_shipped(experiment) and (named := Store(Path(experiment))).manifest():
        return stored_results(named, None)
    source = find(experiment)
    store = Store(Path(output) if output else Path("results", Path(source.name).stem))
    overrides = {"grammars": grammars, "data": data, "runs": runs, "seed": seed}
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
        with nullcontext(executor) if executor else executor_for(workers, cluster, len(remaining)) as pool:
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
