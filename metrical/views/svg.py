"""A derivation as a metrical tree over its bracketed grid, in SVG."""

from collections.abc import Iterator
from html import escape
from itertools import accumulate

from rich.cells import cell_len

from metrical.theories.derivation import Derivation

from .grid import grid, marks_row
from .tree import Node, last_structure, tree

_LEVELS = {"ω": 28, "F": 84, "σ": 140}
_FONTS = "'Charis SIL', 'Doulos SIL', 'Gentium Plus', 'DejaVu Serif', serif"
_LETTER, _ROW, _MARGIN = 11, 26, 14


def derivation_svg(derivation: Derivation) -> str:
    rows = grid(derivation.word, last_structure(derivation)) | marks_row(derivation)
    widths = [max(56, *(_LETTER * cell_len("".join(cell)) + 22 for cell in cells)) for cells in zip(*rows.values())]
    edges = list(accumulate(widths, initial=_MARGIN))
    centres = [edge + width // 2 for edge, width in zip(edges, widths)]
    parts = list(_node(tree(derivation), centres))
    y = _LEVELS["σ"] + 2 * _ROW
    for row in rows.values():
        y += _ROW
        for at, (opening, content, closing) in enumerate(row):
            parts += [
                _text(edges[at] + 4, y, opening, "start"),
                _text(centres[at], y, content),
                _text(edges[at + 1] - 4, y, closing, "end"),
            ]
    width, height = edges[-1] + _MARGIN, y + _MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"',
            f'     font-family="{_FONTS}" font-size="18" role="img">',
            f"<title>{escape(derivation.word.marked(derivation.stress))}</title>",
            '<rect width="100%" height="100%" fill="white"/>',
            *filter(None, parts),
            "</svg>\n",
        ]
    )


def _node(node: Node, centres: list[int]) -> Iterator[str]:
    x, y = centres[node.place], _LEVELS[node.symbol]
    yield _text(x, y, f"<{node.symbol}>" if node.extrametrical else node.symbol)
    if node.strength:
        yield f'<text x="{x + 8 + 14 * node.extrametrical}" y="{y + 5}" font-size="12">{node.strength}</text>'
    yield _text(x, y + _ROW, node.label)
    for child in node.children:
        dashes = ' stroke-dasharray="4 3"' * child.extrametrical
        # A branch to a syllable outside any foot bends, so as to pass between the feet.
        levels = [_LEVELS[symbol] - 17 for symbol in _LEVELS if y < _LEVELS[symbol] <= _LEVELS[child.symbol]]
        points = " ".join(f"{centres[child.place]},{level}" for level in levels)
        yield f'<polyline points="{x},{y + 8} {points}" fill="none" stroke="black"{dashes}/>'
        yield from _node(child, centres)


def _text(x: int, y: int, content: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(content)}</text>' if content else ""
