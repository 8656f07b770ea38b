"""What every format yields: a pronunciation not yet read, with its place and count."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from metrical.dsl import Source, Span, problem

FURTHER = "further pronunciation"

TRANSCRIPTIONS = re.compile(r"\"?(/[^/\t]*/|\[[^\]\t]*\])(\s*[,;~]?\s*(/[^/\t]*/|\[[^\]\t]*\]))*\"?")
_COMMENT = re.compile(r"(^|\s)[#;].*")
_STRESS_MARK = re.compile(r"^[/\[]|^'?\(\s*\(|[ˈˌ]|(^|\W)['’]\w|[^\W\d][012]\b|[^\W\d][12][^\W\d]|\w [012] \w|\w\.\w")
_GROUPED = re.compile(r"[0-9]{1,3}(([, '’_\u00a0\u202f\u2009])[0-9]{3})(\2[0-9]{3})*|[0-9]{1,3}(\.[0-9]{3}){2,}")
NUMBER = re.compile(r"[-+]?[0-9][0-9.,'’_ \u00a0\u202f\u2009]*([eE][-+]?[0-9]+)?%?")
_MAX_COUNT = 10**12


class Line(NamedTuple):
    file: str
    number: int
    text: str
    repeats: int = 1  # how many lines of the file are the same

    def span(self, part: str = "") -> Span:
        start = max(self.text.rfind(part), 0) if part in self.text else 0
        end = start + len(part) if part and part in self.text else len(self.text)
        return Source(self.file, self.text, self.number).span(start if part else 0, end)


class Entry(NamedTuple):
    line: Line
    text: str
    spelling: str = ""
    tokens: int = 1
    types: int = 1
    notation: str | None = None  # None leaves it to the text
    skip: str = ""  # the reason, if the format already knows that it is not to be used


def distinct_lines(name: str, lines: Iterable[str]) -> Iterator[Line]:
    """Each different line once, without its comment, in order of first appearance."""
    seen: dict[str, list[int]] = {}
    for number, text in enumerate(lines, 1):
        if text in seen:
            seen[text][1] += 1
        else:
            seen[text] = [number, 1]
    for text, (number, repeats) in seen.items():
        if content := without_comment(text):
            yield Line(name, number, content, repeats)


def without_comment(text: str) -> str:
    """Also without a byte-order mark, which joining files leaves in the middle."""
    text = text.lstrip("\ufeff")
    return (_COMMENT.sub("", text) if "#" in text or ";" in text else text).rstrip()


def looks_pronounced(text: str) -> bool:
    return bool(_STRESS_MARK.search(text))


def read_count(text: str, line: Line, comma_is_decimal: bool = False) -> int:
    text = text.strip().removeprefix("+")
    if _GROUPED.fullmatch(text) and not (comma_is_decimal and re.fullmatch(r"\d+,000", text)):
        count = float(re.sub(r"\D", "", text))
    elif re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        hint = "Write counts as plain whole numbers, such as 1234."
        raise problem(f"The count `{text}` could be a decimal or have a thousands separator", line.span(text), hint)
    else:
        is_number = re.fullmatch(r"[0-9]+([.,][0-9]*)?([eE]\+?[0-9]+)?", text)
        count = float(text.replace(",", ".")) if is_number else 0.5
    if count > _MAX_COUNT:
        raise problem(f"This count is over the limit of {_MAX_COUNT:,}", line.span(text), "Scale the counts down.")
    if not count.is_integer():
        hint = "A count is a whole number, 0 or more. Scale and round relative frequencies."
        raise problem(f"`{text}` is not a count", line.span(text), hint)
    return int(count)


def mostly(matches: Iterable[object]) -> bool:
    results = list(map(bool, matches))
    return 2 * sum(results) > len(results)


def unquoted(text: str) -> str:
    return text[1:-1].strip() if len(text) > 1 and text[0] in '"“' and text[-1] in '"”' else text


def alternatives(cell: str) -> list[str]:
    """The pronunciations in a cell such as `/a/, /b/`."""
    several = len(cell) < 5_000 and TRANSCRIPTIONS.fullmatch(cell)
    return re.findall(r"/[^/]*/|\[[^\]]*\]", cell) if several else [cell]
