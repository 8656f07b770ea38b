"""How all plots look."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axis import Axis
from matplotlib.ticker import NullFormatter, StrMethodFormatter

# Okabe and Ito's colours, which stay distinct to colour-blind readers.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
GREY = "#BBBBBB"


@contextmanager
def house_style() -> Iterator[None]:
    style: Any = {
        "text.parse_math": False,  # a $ in a user's name is a dollar
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 10,
        "figure.constrained_layout.use": True,
        "font.size": 9,
        "legend.frameon": False,
        "pdf.fonttype": 42,
        "savefig.dpi": 150,
        "svg.hashsalt": "metrical",
    }
    with matplotlib.rc_context(style):
        yield


def pen(place: int) -> dict[str, Any]:
    """A colour for each of several lines, and dashes once the colours run out."""
    dashes, colour = divmod(place, len(COLOURS))
    return {"color": COLOURS[colour], "linestyle": ("-", "--", ":")[dashes % 3]}


def plain_ticks(axis: Axis) -> None:
    """A log axis would write its labels as mathematics, which the house style has turned off."""
    axis.set(major_formatter=StrMethodFormatter("{x:,.10g}"), minor_formatter=NullFormatter())
