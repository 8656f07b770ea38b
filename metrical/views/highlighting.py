"""Syntax highlighting for .grammar files, as a Pygments lexer."""

from typing import ClassVar

from pygments.lexer import RegexLexer, bygroups, words
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text, Whitespace

from metrical.dsl import DECLARATIONS, lark_parser, operations

_END = r"(?![\w-])"
_NAME = r"[\w\u0300-\u036f]+(?:-[\w\u0300-\u036f]+)*"
_KEYWORDS = [
    one.pattern.value for one in lark_parser().terminals if one.pattern.type == "str" and one.pattern.value.isalpha()
]


class GrammarLexer(RegexLexer):
    name = "Metrical grammar"
    aliases: ClassVar[list[str]] = ["grammar", "metrical"]
    filenames: ClassVar[list[str]] = ["*.grammar"]

    tokens = {  # noqa: RUF012
        "root": [
            (r"\s+", Whitespace),
            (r"#(?!\*[0-9]).*", Comment.Single),
            (r'["“”][^"“”\n]*["“”]', String),
            (
                r"^(example)(\s+)([^:\n]*)(:)(.*?)(->|→)",
                bygroups(Keyword.Declaration, Whitespace, Name, Punctuation, String, Operator),
            ),
            (
                rf"^(parameter|weight|stage|class|language)( +)({_NAME})",
                bygroups(Keyword.Declaration, Whitespace, Name.Function),
            ),
            (words(tuple(DECLARATIONS), prefix="^", suffix=_END), Keyword.Declaration),
            (words([word for word in _KEYWORDS if word not in DECLARATIONS], prefix="(?<!=)", suffix=_END), Keyword),
            (words((*operations.FEATURES, *operations.MORPHOLOGY, *operations.OPPOSITE), suffix=_END), Name.Builtin),
            (rf"(#\*)?[0-9]+(\.[0-9]+)?{_END}", Number),
            (_NAME, Name),
            (r"!=|<=|>=|\.\.|[=<>|*+?'‘’]", Operator),
            (r"[{}()\[\],:;]", Punctuation),
            (r".", Text),
        ]
    }
