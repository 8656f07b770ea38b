"""How word files are to be read."""

import attrs

from metrical.dsl import problem, suggest
from metrical.files import UTF8

FORMATS = ("list", "table", "dictionary", "cmudict", "pearl", "chat", "text", "sentences")
DIGITS = ("main-2", "main-1", "stressed")
_CHOICES = {"format": FORMATS, "digits": DIGITS, "accents": ("ignore", "stress")}


def _speakers(speakers: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return tuple(speakers.replace(",", " ").split() if isinstance(speakers, str) else speakers)


@attrs.frozen(kw_only=True)
class Reading:
    format: str | None = None  # None recognises it by content
    encoding: str = UTF8
    digits: str | None = None  # what 1 and 2 mean in the thesis's notations
    accents: str = "ignore"
    monosyllables: bool = False
    all_pronunciations: bool = False
    strict: bool = False
    tolerance: bool = False
    lexicon: str | None = None
    speakers: tuple[str, ...] = attrs.field(default=(), converter=_speakers)
    language: str | None = attrs.field(default=None, converter=attrs.converters.optional(str))

    def __attrs_post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                raise problem(f"`{value}` is not a choice for {name}", hint=suggest(str(value), choices))
