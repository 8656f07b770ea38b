"""Sentence patterns: one a line with an optional count, or CoLAG's `language<TAB>force<TAB>pattern` rows."""

import re
from collections.abc import Iterable, Iterator

from metrical.dsl import problem, suggest

from .entry import Entry, distinct_lines, read_count, unquoted


def entries(name: str, lines: Iterable[str], language: str | None) -> Iterator[Entry]:
    languages: dict[str, None] = {}
    for line in distinct_lines(name, lines):
        cells = [cell.strip() for cell in line.text.strip().split("\t")]
        if len(cells) == 3:
            languages[cells[0]] = None
            if language in (None, cells[0]):
                yield Entry(line, f"{cells[1]}: {' '.join(cells[2].split())}", tokens=line.repeats)
        else:
            match = re.fullmatch(r"(.*\S)\s+([0-9][0-9,.]*)", line.text)
            pattern, count = (match[1], read_count(match[2], line)) if match else (line.text, 1)
            yield Entry(line, " ".join(unquoted(pattern.strip()).split()), tokens=count * line.repeats)
    if language is None and len(languages) > 1:
        hint = f"Choose one with --language: {', '.join(list(languages)[:10])}."
        raise problem(f"{name} holds {len(languages):,} languages", hint=hint)
    if language is not None and language not in languages:
        raise problem(f"{name} has no language `{language}`", hint=suggest(language, languages))
