"""The .grammar language: parsing, checking and diagnostics. It runs no rule and knows no learner."""

from . import operations, syntax, theory
from .check import read_theory
from .diagnostics import Diagnostic, Findings, InputError, Label, Source, Span, closest, problem, suggest
from .limits import MAX_CHARACTERS
from .operations import LEFT, OPPOSITE, RIGHT, Operation, Term, bind, walk
from .parameters import Condition, Parameters, Setting, digits
from .parser import lark_parser
from .scope import mentioned
from .syntax_errors import DECLARATIONS
from .theory import Sounds, Theory

__all__ = [
    "DECLARATIONS",
    "LEFT",
    "MAX_CHARACTERS",
    "OPPOSITE",
    "RIGHT",
    "Condition",
    "Diagnostic",
    "Findings",
    "InputError",
    "Label",
    "Operation",
    "Parameters",
    "Setting",
    "Sounds",
    "Source",
    "Span",
    "Term",
    "Theory",
    "bind",
    "closest",
    "digits",
    "lark_parser",
    "mentioned",
    "operations",
    "problem",
    "read_theory",
    "suggest",
    "syntax",
    "theory",
    "walk",
]
