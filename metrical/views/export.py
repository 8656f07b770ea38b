"""Saving a result's picture or plot to a file."""

from pathlib import Path
from typing import TYPE_CHECKING

from metrical.common.files import PathLike, refuse_to_overwrite, write_text, writing
from metrical.dsl import problem
from metrical.theories.derivation import Derivation

from .latex import derivation_latex
from .svg import derivation_svg

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURES = (".svg", ".tex")
PLOTS = (".pdf", ".png", ".svg")


def check_destination(path: PathLike | None, suffixes: tuple[str, ...], force: bool) -> None:
    if path is not None and Path(path).suffix.lower() not in suffixes:
        raise problem(f"The ending of {path} names no format for this", hint=f"Use one of: {', '.join(suffixes)}.")
    refuse_to_overwrite(path, force)


def save(result: object, path: PathLike, force: bool = False) -> None:
    """A derivation's tree and grid as .svg or .tex; a fit's or a traced learning's plot as .pdf, .png or .svg."""
    if isinstance(result, Derivation):
        check_destination(path, PICTURES, force)
        write_text(path, (derivation_svg if Path(path).suffix.lower() == ".svg" else derivation_latex)(result))
    else:
        from .plots import plot

        check_destination(path, PLOTS, force)
        save_figure(plot(result), path)


def save_figure(figure: "Figure", path: PathLike) -> None:
    from .plots import house_style

    with house_style(), writing(path) as draft:
        figure.savefig(draft)
