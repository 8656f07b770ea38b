"""Results as HTML for notebooks: the terminal's view, with the picture or plot where there is one."""

import base64
import io
from importlib import import_module
from typing import TYPE_CHECKING, Any

from rich.console import Console

from .text import Lines

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_VIEWS = {
    "Derivation": ("derivation", "show_derivation"),
    "Difference": ("space", "show_difference"),
    "Fit": ("fit", "show_fit"),
    "Learning": ("learning", "show_summary"),
    "Orders": ("learning", "show_orders"),
    "Results": ("experiment", "show_results"),
    "Survey": ("space", "show_survey"),
}
_PRE = '<pre style="font-family: Menlo, Consolas, \'DejaVu Sans Mono\', monospace; line-height: 1.25; margin: 0">{code}</pre>'


def as_html(result: Any) -> str:
    kind = type(result).__name__
    module, view = _VIEWS[kind]
    lines = getattr(import_module(f"{__package__}.{module}"), view)(result)
    return f'<div style="display: flex; flex-wrap: wrap; gap: 2em; align-items: flex-start">{preformatted(lines)}{_picture(kind, result)}</div>'


def preformatted(lines: Lines, width: int = 100) -> str:
    console = Console(file=io.StringIO(), width=width, record=True, force_jupyter=False)
    for part in lines:
        console.print(part)
    return console.export_html(inline_styles=True, code_format=_PRE)


def image(figure: "Figure") -> str:
    from .plots import house_style

    data = io.BytesIO()
    with house_style():
        figure.savefig(data, format="png")
    source = base64.b64encode(data.getvalue()).decode()
    return f'<img alt="plot" width="{figure.get_figwidth() * 96:.0f}" style="max-width: 100%" src="data:image/png;base64,{source}">'


def _picture(kind: str, result: Any) -> str:
    if kind == "Derivation" and result.stress is not None:
        from .svg import derivation_svg

        return derivation_svg(result)
    if kind == "Fit" or (kind == "Learning" and result.trace):
        from .plots import plot_fit, plot_learning

        return image(plot_fit(result) if kind == "Fit" else plot_learning(result))
    return ""
