"""Saving a result's picture, table or plot to a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from metrical.common.files import PathLike, refuse_to_overwrite, write_text, writing
from metrical.dsl import problem
from metrical.theories.derivation import Derivation

from .latex import derivation_latex
from .svg import derivation_svg
from .tableau import tableaux_latex, tableaux_page
from .tables import TABLES, write_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURES = (".svg", ".pdf", ".png", ".tex", ".html")
HANDOUTS = (".html", ".tex")
FOR_OTHER_PROGRAMS = (".txt", ".otgrammar")
PLOTS = (".pdf", ".png", ".svg")


def check_destination(path: PathLike | None, suffixes: tuple[str, ...], force: bool) -> None:
    if path is not None and Path(path).suffix.lower() not in suffixes:
        raise problem(f"The ending of {path} names no format for this", hint=f"Use one of: {', '.join(suffixes)}.")
    refuse_to_overwrite(path, force)


def save(result: object, path: PathLike, force: bool = False) -> None:
    """A derivation's picture, tableaux, a coverage's table, a fit's exceptions or plot, or a learning's plot."""
    suffix = Path(path).suffix.lower()
    if isinstance(result, Derivation):
        save_derivations([result], path, force)
        return
    # These need NumPy, which a picture should not wait for.
    from metrical.analysis.coverage import Coverage
    from metrical.analysis.fit import Fit
    from metrical.analysis.tableaux import Tableaux

    from .coverage import coverage_latex, coverage_rows
    from .fit import EXCEPTION_COLUMNS, exception_rows
    from .interchange import otsoft, praat

    if isinstance(result, Coverage):
        check_destination(path, (*TABLES, ".tex"), force)
        write_text(path, coverage_latex(result)) if suffix == ".tex" else write_table(path, coverage_rows(result))
    elif isinstance(result, Tableaux):
        check_destination(path, FOR_OTHER_PROGRAMS, force)
        write_text(path, (otsoft if suffix == ".txt" else praat)(result))
    elif isinstance(result, Fit) and suffix in TABLES:
        refuse_to_overwrite(path, force)
        write_table(path, exception_rows(result), columns=EXCEPTION_COLUMNS)
    else:
        from .plots import plot

        check_destination(path, PLOTS, force)
        save_figure(plot(result), path)


def save_derivations(derivations: Sequence[Derivation], path: PathLike, force: bool = False) -> None:
    """One word's tree and grid; or, under constraints and as .tex or .html, the tableaux of any number."""
    first, suffix = derivations[0], Path(path).suffix.lower()
    check_destination(path, PICTURES if first.tableau else PICTURES[:-1], force)
    if derivations[1:] and not (first.tableau and suffix in HANDOUTS):
        raise problem("A picture shows one word", hint="Give the words one at a time, or ask for a --handout.")
    if suffix in (".pdf", ".png"):
        from .plots import plot

        save_figure(plot(first), path, dpi=300)
    else:
        write_text(path, picture_text(derivations, suffix))


def picture_text(derivations: Sequence[Derivation], suffix: str) -> str:
    if derivations[0].tableau and suffix in HANDOUTS:
        return (tableaux_latex if suffix == ".tex" else tableaux_page)(derivations)
    return (derivation_latex if suffix == ".tex" else derivation_svg)(derivations[0])


def handout_paths(path: PathLike, blank: bool, force: bool) -> dict[Path, bool]:
    """Each with whether it is the exercise."""
    own = Path(path)
    paths = {own: blank} | ({own.with_name(f"{own.stem}-answers{own.suffix}"): False} if blank else {})
    for one in paths:
        check_destination(one, HANDOUTS, force)
    return paths


def handout(derivations: Sequence[Derivation], path: PathLike, blank: bool = False, force: bool = False) -> None:
    """Several words, stage by stage, as .html or .tex. With `blank` it is an exercise, beside a file of its answers."""
    from .handout import handout_text

    for one, is_exercise in handout_paths(path, blank, force).items():
        write_text(one, handout_text(derivations, one.suffix.lower(), is_exercise))


def save_figure(figure: "Figure", path: PathLike, dpi: int | None = None) -> None:
    from .style import house_style

    with house_style(), writing(path) as draft:
        figure.savefig(draft, dpi=dpi)
