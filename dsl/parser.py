"""Text to syntax tree, with Lark."""

import sys
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from lark import Lark, Token, UnexpectedInput
from lark.exceptions import VisitError
from lark.lark import PostLex
from platformdirs import user_cache_path

from .build_declarations import DeclarationBuilder
from .diagnostics import Source, problem
from .limits import MAX_CHARACTERS, MAX_NESTING
from .syntax import Declaration
from .syntax_errors import explain

_CONTINUING = {"VBAR", "COMMA", "OR", "AND", "_NL"}
_DEPTH = {"LPAR": 1, "LBRACE": 1, "RPAR": -1, "RBRACE": -1}


class _TooDeep(Exception):
    pass


class _Lines(PostLex):
    """Joins continued lines and bounds nesting."""

    # With NAME always on offer a word is lexed whole, and is a keyword only where one can stand.
    always_accept = ("NAME", "_NL")

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        previous, depth, negations = "", 0, 0
        for token in stream:
            depth += _DEPTH.get(token.type, 0)
            negations = negations + 1 if token.type == "NOT" else 0
            if depth + negations > MAX_NESTING:
                raise _TooDeep(token.start_pos)
            if token.type != "_NL" or previous not in _CONTINUING:
                previous = token.type
                yield token


@cache
def lark_parser() -> Lark:
    text = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    # Building the tables takes longer than all the rest of a trace. They are kept in the user's own folder.
    folder = user_cache_path("metrical")
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    tables = folder / f"parser-{zlib.crc32(text.encode()):x}-{sys.implementation.cache_tag}"
    return Lark(text, parser="lalr", postlex=_Lines(), propagate_positions=True, cache=str(tables))


def parse(name: str, text: str) -> list[Declaration]:
    """The declarations of one file. Raises InputError at the first syntax error."""
    if len(text) > MAX_CHARACTERS:
        raise problem(f"{name} is over the limit of {MAX_CHARACTERS:,} characters for a grammar")
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    source = Source(name, text + "\n")
    try:
        return DeclarationBuilder(source).transform(lark_parser().parse(source.text))
    except UnexpectedInput as error:
        raise explain(error, source, lark_parser()) from None
    except VisitError as error:
        raise error.orig_exc from None
    except _TooDeep as error:
        at = source.span(error.args[0], error.args[0] + 1)
        raise problem(f"This is nested over the limit of {MAX_NESTING} deep", at, "Flatten it.") from None
