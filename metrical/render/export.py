"""Saving a result's picture or plot to a file."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from metrical.dsl import problem
from metrical.files import PathLike, refuse_to_overwrite, write_text, writing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURES = (".svg", ".tex")
PLOTS = (".pdf", ".png", ".svg")


def check_destination(path: PathLike | None, suffixes: tuple[str, ...], force: bool) -> None:
    if path is not None and Path(path).suffix.lower() not in suffixes:
        raise problem(f"The ending of {path} names no format for this", hint=f"Use one of: {', '.join(suffixes)}.")
    refuse_to_overwrite(path, force)


def save(result: Any, path: PathLike, force: bool = False) -> None:
    """A derivation's tree and grid as .svg or .tex; a fit's or a traced learning's plot as .pdf, .png or .svg."""
    kind = type(result).__name__
    if kind not in ("Derivation", "Fit", "Learning"):
        raise problem(f"A {kind} has no picture", hint="Save a derivation, a fit, or a result of learning.")
    check_destination(path, PICTURES if kind == "Derivation" else PLOTS, force)
    if kind == "Derivation":
        from .latex import derivation_latex
        from .svg import derivation_svg

        write_text(path, (derivation_svg if Path(path).suffix.lower() == ".svg" else derivation_latex)(result))
    else:
        from .plots import plot_fit, plot_learning

        save_figure(plot_fit(result) if kind == "Fit" else plot_learning(result), path)


def save_figure(figure: "Figure", path: PathLike) -> None:
    from .plots import house_style

    with house_style(), writing(path) as draft:
        figure.savefig(draft)
