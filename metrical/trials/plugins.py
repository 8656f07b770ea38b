"""Reading the files of users' own learners."""

import os
from collections.abc import Iterable

from metrical.common.files import PathLike, reading
from metrical.dsl import Source
from metrical.learner import load_installed, load_plugin


def plug_in(paths: PathLike | Iterable[PathLike] = ()) -> None:
    """Makes the learners in these files, and those that are installed, known by name. It runs the files."""
    load_installed()
    for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
        with reading(path) as file:
            text = file.read()
        load_plugin(Source(str(path), text))
