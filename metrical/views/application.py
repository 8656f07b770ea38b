"""A file's words with a setting's stress, written out."""

from collections.abc import Iterator

from metrical.analysis.apply import Application, Stressed

from .corpus import show_skips
from .tables import table_text
from .text import Lines, counted, text


def application_text(result: Application, separator: str | None = None) -> str:
    """A list keeps its lines. Anything else is a table, which keeps its columns."""
    if result.lines and separator is None:
        return result.heading + "".join(f"{line}\n" for line in _lines(result))
    return result.heading + table_text(list(application_rows(result)), separator or "\t")


def _lines(result: Application) -> Iterator[str]:
    """A line whose word got no stress becomes a comment."""
    on_line: dict[str, list[Stressed]] = {}
    for one in result.results:
        on_line.setdefault(result.lines[one.entry.line.number - 1], []).append(one)
    for line in result.lines:
        own = on_line.get(line, [])
        if reason := next((skip.reason for _, _, skip in own if skip), None):
            yield f"# {reason}: {line}"
        elif own:
            first, last = own[0].entry.text, own[-1].entry.text
            start = max(line.find(first), 0)
            end = line.find(last, start) + len(last) if last in line[start:] else len(line)
            yield line[:start] + " ~ ".join(word.notation for _, word, _ in own if word) + line[end:]
        elif not line.lstrip("\ufeff").startswith("# digits:"):
            yield line


def application_rows(result: Application) -> Iterator[dict[str, object]]:
    headings, name = result.file.headings, "stressed"
    while name in headings:
        name += "+"
    unique = [
        heading if headings.index(heading) == at else f"{heading} {at + 1}" for at, heading in enumerate(headings)
    ]
    for entry, word, _ in result.results:
        own = {heading: entry.cell(at) for at, heading in enumerate(unique)}
        plain = {"word": entry.spelling or entry.text, "count": entry.tokens}
        yield {**(own or plain), name: word.notation if word else ""}


def show_application(result: Application) -> Lines:
    yield text(f"Stressed {counted(len(result.words), 'word')} of {result.file.name}.")
    yield from map(text, result.notes)
    yield from show_skips([skip for _, _, skip in result.results if skip], result.file.name)
