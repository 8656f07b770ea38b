"""Saving a result's picture, table or plot to a file."""

from pathlib import Path
from typing import TYPE_CHECKING

from metrical.common.files import PathLike, refuse_to_overwrite, write_text, writing
from metrical.dsl import problem
from metrical.theories.derivation import Derivation

from .latex import derivation_latex
from .svg import derivation_svg
from .tables import TABLES, write_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURES = (".svg", ".tex")
PLOTS = (".pdf", ".png", ".svg")


def check_destination(path: PathLike | None, suffixes: tuple[str, ...], force: bool) -> None:
    if path is not None and Path(path).suffix.lower() not in suffixes:
        raise problem(f"The ending of {path} names no format for this", hint=f"Use one of: {', '.join(suffixes)}.")
    refuse_to_overwrite(path, force)


def save(result: object, path: PathLike, force: bool = False) -> None:
    """A derivation's picture, a coverage's table, a fit's exceptions or plot, or a traced learning's plot."""
    suffix = Path(path).suffix.lower()
    if isinstance(result, Derivation):
        check_destination(path, PICTURES, force)
        write_text(path, (derivation_svg if suffix == ".svg" else derivation_latex)(result))
        return
    # These need NumPy, which a picture should not wait for.
    from metrical.analysis.coverage import Coverage
    from metrical.analysis.fit import Fit

    from .coverage import coverage_latex, coverage_rows
    from .fit import EXCEPTION_COLUMNS, exception_rows

    if isinstance(result, Coverage):
        check_destination(path, (*TABLES, ".tex"), force)
        write_text(path, coverage_latex(result)) if suffix == ".tex" else write_table(path, coverage_rows(result))
    elif isinstance(result, Fit) and suffix in TABLES:
        refuse_to_overwrite(path, force)
        write_table(path, exception_rows(result), columns=EXCEPTION_COLUMNS)
    else:
        from .plots import plot

        check_destination(path, PLOTS, force)
        save_figure(plot(result), path)


def save_figure(figure: "Figure", path: PathLike) -> None:
    from .plots import house_style

    with house_style(), writing(path) as draft:
        figure.savefig(draft)
