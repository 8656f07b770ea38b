"""How word files are to be read."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

import attrs

from metrical.common.files import UTF8
from metrical.dsl import problem, suggest

DIGITS = ("main-2", "main-1", "stressed")
MARKS = "marks"
ROLES = ("pronunciation", "word", "count", "types", "language", MARKS)
NONE = "none"  # as a heading: there is no such column
_CHOICES = {"digits": DIGITS, "accents": ("ignore", "stress"), "marks": ("before", "after")}


def _speakers(speakers: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return tuple(speakers.replace(",", " ").split() if isinstance(speakers, str) else speakers)


def _language(name: object) -> str | None:
    return None if name is None else unicodedata.normalize("NFC", str(name))


def _columns(given: str | Mapping[str, object] | Iterable[str | tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    if isinstance(given, Mapping):
        listed = {role: one if isinstance(one, list | tuple) else [one] for role, one in given.items()}
        given = [(role, NONE if one is None else str(one)) for role, headings in listed.items() for one in headings]
    named: set[tuple[str, str]] = set()
    for one in re.split(r",\s*(?=\w+=)", given) if isinstance(given, str) else given:
        role, heading = (part.strip() for part in (one.partition("=")[::2] if isinstance(one, str) else one))
        if role not in ROLES or not heading:
            hint = f"Write ROLE=HEADING, such as count=Anzahl. The roles are: {', '.join(ROLES)}."
            raise problem(f"`{role}{f'={heading}' if heading else ''}` does not name a column", hint=hint)
        named.add((role, heading))
        if role != MARKS and sum(role == other for other, _ in named) > 1:
            raise problem(f"Two columns are named as `{role}`", hint="Keep one.")
    return tuple(sorted(named))


@attrs.frozen(kw_only=True)
class Reading:
    format: str | None = None  # None recognises it by content
    encoding: str = UTF8
    column: tuple[tuple[str, str], ...] = attrs.field(default=(), converter=_columns)  # each role's heading
    language: str | None = attrs.field(default=None, converter=_language)
    sheet: str | None = None
    digits: str | None = None  # what 1 and 2 mean in the thesis's notations
    accents: str = "ignore"
    marks: str | None = None  # None goes by the file
    monosyllables: bool = False
    all_pronunciations: bool = False
    strict: bool = False
    tolerance: bool = False
    lexicon: str | None = None
    lexicon_encoding: str = UTF8
    speakers: tuple[str, ...] = attrs.field(default=(), converter=_speakers)

    def __attrs_post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise problem(f"`{value}` is not a choice for {name}", hint=suggest(str(value), choices))
