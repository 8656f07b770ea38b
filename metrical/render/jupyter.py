"""Results as HTML for notebooks: the terminal's view, with the picture or plot where there is one."""

import io
from importlib import import_module
from typing import Any

from rich.console import Console

from .corpus import show_reading
from .embedding import image
from .text import Lines

_VIEWS = {
    "Derivation": ("derivation", "show_derivation"),
    "Difference": ("space", "show_difference"),
    "Fit": ("fit", "show_fit"),
    "Learning": ("learning", "show_summary"),
    "Orders": ("learning", "show_orders"),
    "Results": ("experiment", "show_results"),
    "Survey": ("space", "show_survey"),
}
_PRE = "<pre style=\"font-family: Menlo, 'DejaVu Sans Mono', monospace; line-height: 1.25; margin: 0\">{code}</pre>"
_SIDE_BY_SIDE = "display: flex; flex-wrap: wrap; gap: 2em; align-items: flex-start"


def as_html(result: Any) -> str:
    kind = type(result).__name__
    module, view = _VIEWS[kind]
    lines = getattr(import_module(f"{__package__}.{module}"), view)(result)
    if corpus := getattr(result, "corpus", None):
        lines = [*show_reading(corpus), "", *lines]
    return f'<div style="{_SIDE_BY_SIDE}">{preformatted(lines)}{_picture(kind, result)}</div>'


def preformatted(lines: Lines, width: int = 100) -> str:
    console = Console(file=io.StringIO(), width=width, record=True, force_jupyter=False)
    for part in lines:
        console.print(part)
    return console.export_html(inline_styles=True, code_format=_PRE)


def _picture(kind: str, result: Any) -> str:
    if kind == "Derivation" and result.stress is not None:
        from .svg import derivation_svg

        return derivation_svg(result)
    if kind == "Fit" or (kind == "Learning" and result.trace):
        from .plots import house_style, plot_fit, plot_learning

        png = io.BytesIO()
        with house_style():
            (plot_fit(result) if kind == "Fit" else plot_learning(result)).savefig(png, format="png")
        return image(png.getvalue(), "plot")
    return ""
