"""What the page's editor draws on a grammar's text: colours, and underlines for its problems."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from metrical.dsl import Diagnostic
from metrical.views.highlighting import GrammarLexer

_COLOURED = {"Keyword", "Comment", "String", "Number", "Builtin", "Function"}


def _offsets(text: str) -> list[int]:
    """JavaScript counts UTF-16 units."""
    return list(accumulate((1 + (letter > "\uffff") for letter in text), initial=0))


def colours(text: str) -> list[tuple[int, int, str]]:
    offsets = _offsets(text)
    return [
        (offsets[start], offsets[start + len(piece)], name.lower())
        for start, kind, piece in GrammarLexer().get_tokens_unprocessed(text)
        for name in _COLOURED.intersection(kind)
        if piece
    ]


def underlines(text: str, file: str, diagnostics: Sequence[Diagnostic]) -> Iterator[dict[str, Any]]:
    """A problem that is in another file, or nowhere, is put at the start."""
    offsets, composed = _offsets(text), _composed(text)
    for title, labels, hint, severity in diagnostics:
        spans = [span for span, _ in labels if span.source.name == file]
        for start, end in [span[1:] for span in spans] or [(0, 0)]:
            start, end = (offsets[composed[min(at, len(composed) - 1)]] for at in (start, end))
            yield {"from": start, "to": end, "severity": severity, "message": f"{title}. {hint}".strip()}


def _composed(text: str) -> list[int]:
    """The parser joins letters to their accents. This is where each of its characters starts in the text."""
    starts = [at for at, letter in enumerate(text) if not at or not unicodedata.combining(letter)]
    clusters = zip(starts, [*starts[1:], len(text)])
    return [*(start for start, end in clusters for _ in unicodedata.normalize("NFC", text[start:end])), len(text)]
