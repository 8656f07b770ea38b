"""The terminal's views as HTML, with real headings and tables. All text is escaped here."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from rich.console import Console, RenderableType
from rich.text import Text

from metrical.theories.derivation import Derivation

from .derivation import show_result, show_stages
from .grid import GridRows
from .svg import derivation_svg
from .tableau import tableau_html
from .text import Columns, Hanging, Lines, is_heading

STYLE = Path(__file__).with_name("results.css")

_CONSOLE = Console(width=100, color_system=None)


def lines_html(lines: Lines) -> str:
    return "\n".join(filter(None, map(_block, lines)))


def derivation_html(derivation: Derivation, extra: str = "") -> str:
    """`extra` is markup to go under its picture."""
    stages, title = lines_html(show_stages(derivation)), derivation.word.marked(derivation.stress)
    tableau = _scrolling(tableau_html(derivation)) if derivation.tableau else ""
    figure = _scrolling(derivation_svg(derivation)) if derivation.stress is not None else ""
    return (
        f'<section class="derivation"><h2>{escape(title or str(derivation.word))}</h2>{tableau}'
        f'<div class="outcome">{figure}{extra}{lines_html(show_result(derivation))}</div>'
        f'<div class="stages">{stages}</div></section>'
    )


def _block(part: RenderableType) -> str:
    match part:
        case str() | Text():
            own = Text(part) if isinstance(part, str) else part
            tag = "h3" if is_heading(own) else "p"
            return f"<{tag}>{_inline(own).strip()}</{tag}>" if own.plain.strip() else ""
        case Hanging():
            return _block(part.content)
        case Columns():
            return _table(part)
        case GridRows():
            return _grid(part)
    lines = _CONSOLE.render_lines(part, pad=False)
    return "<pre>" + "\n".join("".join(escape(one.text) for one in line) for line in lines) + "</pre>"


def _inline(content: Text) -> str:
    """Its styles become classes: bold, dim, and the names of colours."""
    pieces = []
    for words, style, _ in Text.assemble(content).render(_CONSOLE):
        names = [style.bold and "bold", style.dim and "dim", style.color and style.color.name] if style else []
        classes, shown = " ".join(name for name in names if name), escape(words.lstrip("\n"))
        pieces.append(f'<span class="{classes}">{shown}</span>' if classes else shown)
    return "".join(pieces)


def _table(columns: Columns) -> str:
    def row(cells: Iterable[Text], tag: str) -> str:
        kinds = [' class="number"' if at in columns.right else "" for at, _ in enumerate(cells)]
        return "<tr>" + "".join(f"<{tag}{kind}>{_inline(cell)}</{tag}>" for kind, cell in zip(kinds, cells)) + "</tr>"

    rows = [row(columns.header, "th")] * bool(columns.header) + [row(cells, "td") for cells in columns.rows]
    return _scrolling(f'<table class="columns">{"".join(rows)}</table>') if columns.rows else ""


def _grid(grid: GridRows) -> str:
    rows = (
        f'<tr><th scope="row">{escape(name)}</th>'
        + "".join(f"<td>{escape(part)}</td>" for cell in cells for part in cell)
        + "</tr>"
        for name, cells in grid.rows.items()
    )
    return _scrolling(f'<table class="grid">{"".join(rows)}</table>')


def _scrolling(markup: str) -> str:
    return f'<div class="scroll">{markup}</div>'
