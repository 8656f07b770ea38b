"""What went wrong, where, and what to do about it, as data."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Source(NamedTuple):
    """A text that a diagnostic can point into: a file, one line of a file, or an argument."""

    name: str
    text: str
    first_line: int = 1

    def span(self, start: int = 0, end: int | None = None) -> "Span":
        return Span(self, start, len(self.text) if end is None else end)


class Span(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.first_line + self.source.text.count("\n", 0, self.start)

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def whole_line(self) -> str:
        return self.source.text[self.start - self.column + 1 :].partition("\n")[0]

    @property
    def place(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"

    def part(self, start: int, end: int) -> "Span":
        return Span(self.source, self.start + start, self.start + end)


class Label(NamedTuple):
    span: Span
    message: str = ""


class Diagnostic(NamedTuple):
    title: str
    labels: tuple[Label, ...] = ()
    hint: str = ""
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        place = f"{self.labels[0].span.place}: " if self.labels else ""
        return f"{place}{self.title}. {self.hint}".rstrip()


class InputError(Exception):
    """Bad input of any kind: a grammar, a word, a setting, a file or an option."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def problem(title: str, at: Span | None = None, hint: str = "") -> InputError:
    return InputError(Diagnostic(title, (Label(at),) if at else (), hint))


def warning(title: str, at: Span | None = None, hint: str = "") -> Diagnostic:
    return Diagnostic(title, (Label(at),) if at else (), hint, "warning")


class Findings(list[Diagnostic]):
    """Collects diagnostics, so that all errors of meaning are reported together."""

    def error(self, title: str, at: Span, hint: str = "") -> None:
        self.append(Diagnostic(title, (Label(at),), hint))

    def warn(self, title: str, at: Span, hint: str = "") -> None:
        self.append(warning(title, at, hint))

    def duplicate(self, what: str, first: Span, second: Span) -> None:
        labels = (Label(second, "again here"), Label(first, "first here"))
        self.append(Diagnostic(f"{what} is declared twice", labels, "Rename or remove one of them."))

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self if found.severity == "error"]


def closest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_lower = {other.lower(): other for other in known}
    matches = get_close_matches(name.lower()[:80], by_lower, n=1, cutoff=cutoff)
    return by_lower[matches[0]] if matches else None


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for a name that is not among the known ones."""
    choices = list(known)
    if match := closest(name, choices):
        return f"Did you mean `{match}`?"
    if otherwise or not choices:
        return otherwise
    return f"Choose from: {', '.join(choices[:20])}{', …' if len(choices) > 20 else '.'}"
