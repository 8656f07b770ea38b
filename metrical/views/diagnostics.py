"""The one renderer of diagnostics."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from metrical.dsl import Diagnostic, Label

from .text import BAD, QUIET, Lines, counted, line, text

_MOST_SHOWN, _WIDEST = 30, 160
_COLOURS = {"Keyword": "magenta", "Comment": QUIET, "Literal": "green", "Builtin": "cyan", "Function": "bold"}


def show_diagnostics(diagnostics: Sequence[Diagnostic]) -> Lines:
    for at, (title, labels, hint, severity) in enumerate(diagnostics[:_MOST_SHOWN]):
        colour = BAD if severity == "error" else "bold yellow"
        if at:
            yield text()
        yield line(
            text(f"{severity}: ", colour), text(title if len(title) < 400 else f"{title[:300]} … {title[-80:]}", "bold")
        )
        yield from (_Excerpt(label, colour) for label in labels[:6])
        if hint:
            yield line(text("  hint: ", "cyan"), hint[:600])
    if len(diagnostics) > _MOST_SHOWN:
        yield text(f"\nAnd {counted(len(diagnostics) - _MOST_SHOWN, 'more problem')}.".strip())


def highlighted(source: str) -> Text:
    from .highlighting import GrammarLexer

    shown = Text()
    for _, kind, piece in GrammarLexer().get_tokens_unprocessed(source):
        shown.append(piece, next((_COLOURS[name] for name in kind if name in _COLOURS), ""))
    return shown


class _Excerpt:
    """A line of source with a span underlined. A long line is cut around the span, never wrapped."""

    def __init__(self, label: Label, colour: str) -> None:
        self.label, self.colour = label, colour

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        span, message = self.label
        is_argument = span.source.name in ("word", "setting") and "\n" not in span.source.text
        gutter = "" if is_argument else str(span.line)
        room = max(min(options.max_width, _WIDEST) - len(gutter) - 8, 16)
        whole, start = span.whole_line, span.column - 1
        cut = max(start - room // 2, 0) if start + min(span.end - span.start, room // 2) > room else 0
        content = text("…" * bool(cut) + whole[cut : cut + room] + "…" * (len(whole) > cut + room)).plain
        start += bool(cut) - cut
        carets = "^" * max(cell_len(content[start : start + span.end - span.start]), 1)
        yield text(
            f"  {f'in the {span.source.name}, at character {span.column}' if is_argument else span.place}", QUIET
        )
        is_grammar = ".grammar" in span.source.name or span.source.name == "grammar"
        yield line(
            text(f"  {gutter} │ ", QUIET), highlighted(content) if is_grammar and console.is_terminal else content
        )
        margin = text(f"  {' ' * len(gutter)} │ {' ' * cell_len(content[:start])}", QUIET)
        yield line(margin, text(f"{carets} {message}".rstrip(), self.colour))
