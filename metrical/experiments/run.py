"""Running an experiment from start to finish, or from wherever it stopped."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from pathlib import Path

from metrical.files import PathLike
from metrical.progress import Progress

from .file import find
from .outputs import write_outputs
from .plan import plan
from .results import Results, gather
from .store import Store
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
    Dask scheduler at `cluster`, or else to `workers` processes.
    """
    source = find(experiment)
    store = Store(Path(output) if output else Path("results", Path(source.name).stem))
    overrides = {"grammars": grammars, "data": data, "runs": runs, "seed": seed}
    planned = plan(source, overrides, None if force else store.manifest().get("seed"))
    store.open(planned, force)
    done = {task.name: rows for task in planned.tasks if (rows := store.rows(task)) is not None}
    resumed, remaining = len(done), [task for task in planned.tasks if task.name not in done]
    with nullcontext(executor) if executor else executor_for(workers, cluster, len(remaining)) as pool:
        for task, rows in finished(
            remaining, pool, lambda: progress(len(done), len(planned.tasks)) if progress else None
        ):
            store.save(task, rows)
            done[task.name] = rows
    results = gather(planned, store.folder, resumed, done)
    write_outputs(results, store)
    return results
