"""A workbench for theories of word stress and how they are learned."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from metrical.analysis.check import check
    from metrical.analysis.diff import diff
    from metrical.analysis.fit import fit
    from metrical.analysis.space import space
    from metrical.dsl import InputError
    from metrical.experiments.run import run
    from metrical.grammar import Grammar
    from metrical.learning.generate import generate
    from metrical.learning.learn import learn
    from metrical.learning.orders import orders
    from metrical.loading import load, loads
    from metrical.reading import parse_words, read_words
    from metrical.render.export import save

__version__ = "0.2.0"

# A checkout hides an installed copy from scripts in its folder. There, dsl/, learner/ and grammars/ are beside this.
if not os.path.isdir(os.path.join(__path__[0], "dsl")):
    __path__.append(os.path.dirname(__path__[0]))

# Each name is imported when first used, so that tracing a word does not wait for NumPy or Numba.
_HOMES = {
    "Grammar": "grammar",
    "InputError": "dsl",
    "check": "analysis.check",
    "diff": "analysis.diff",
    "fit": "analysis.fit",
    "generate": "learning.generate",
    "learn": "learning.learn",
    "load": "loading",
    "loads": "loading",
    "orders": "learning.orders",
    "parse_words": "reading",
    "read_words": "reading",
    "run": "experiments.run",
    "save": "render.export",
    "space": "analysis.space",
}

__all__ = [
    "Grammar", "InputError", "check", "diff", "fit", "generate", "learn", "load", "loads", "orders", "parse_words",
    "read_words", "run", "save", "space",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'metrical' has no attribute '{name}'")
    return getattr(import_module(f"metrical.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
