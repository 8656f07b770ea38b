"""Joins the running of an experiment to the drawing of its results, which know nothing of each other's work."""

from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from functools import partial

from metrical.common.files import PathLike
from metrical.common.progress import Progress
from metrical.experiments.results import Results
from metrical.experiments.run import carry_out
from metrical.experiments.workers import executor_for
from metrical.trials.plugins import plug_in
from metrical.views.folder import write_outputs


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
    plugins: PathLike | Sequence[PathLike] = (),
    progress: Progress | None = None,
) -> Results:
    """Runs a shipped experiment by name, or a YAML file, and writes its results to a folder (results/NAME by default).

    `grammars`, `data`, `runs` and `seed` replace the file's. Work goes to `executor` if one is given, or to the
    Dask scheduler at `cluster`, or else to `workers` processes. If `experiment` is a finished folder, its results
    are read. `plugins` are files of one's own learners.
    """
    plug_in(plugins)
    overrides = {"grammars": grammars, "data": data, "runs": runs, "seed": seed}
    pool = (lambda tasks: nullcontext(executor)) if executor else partial(executor_for, workers, cluster)
    return carry_out(experiment, output, overrides, force, pool, progress, write_outputs)
