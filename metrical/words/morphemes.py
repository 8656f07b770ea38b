"""A word's morphemes, and where its marks fall."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from metrical.dsl import PREFIX, STEM, SUFFIX

from .phonology import Phonology
from .word import BOUNDARY, Syllable, Syllables


class Placed(NamedTuple):
    mark: str
    syllable: int | None  # that of the morpheme's last nucleus before it, if there is one


class Morpheme(NamedTuple):
    text: str
    role: str
    syllables: tuple[int, ...]  # those whose nucleus starts in it
    marks: tuple[Placed, ...]


def morphemes(word: Syllables, phonology: Phonology | None = None) -> list[Morpheme]:
    """With a phonology, the marks include those that diacritics stand for."""
    texts, own, marks = [""], [list[int]()], [list[Placed]()]
    for at, syllable in enumerate(word):
        for kind, content in _in_order(syllable, phonology):
            if kind == "sounds":
                texts[-1] += content
            elif kind == "nucleus":
                own[-1].append(at)
            elif content == BOUNDARY:
                texts, own, marks = [*texts, ""], [*own, []], [*marks, []]
            else:
                marks[-1].append(Placed(content, own[-1][-1] if own[-1] else None))
    prefixes = [any(mark == PREFIX for mark, _ in placed) for placed in marks]
    stem = prefixes.index(False) if False in prefixes else None
    roles = [PREFIX if is_prefix else STEM if at == stem else SUFFIX for at, is_prefix in enumerate(prefixes)]
    return [
        Morpheme(unicodedata.normalize("NFC", text), role, tuple(syllables), tuple(placed))
        for text, role, syllables, placed in zip(texts, roles, own, marks)
    ]


def declared_morphemes(word: Syllables, phonology: Phonology) -> tuple[Morpheme, ...]:
    """With only the marks that the grammar declares."""
    found = morphemes(word, phonology)
    return tuple(one._replace(marks=tuple(m for m in one.marks if m.mark in phonology.marks)) for one in found)


def by_diacritic(syllable: Syllable, phonology: Phonology | None) -> list[str]:
    nucleus = "".join(syllable.nucleus)
    marks = phonology.sounds.marks if phonology else ()
    return [mark.name for mark in marks if mark.diacritic and mark.diacritic in nucleus]


def hosts(parts: list[Morpheme], phonology: Phonology) -> list[tuple[str, tuple[int, ...]]]:
    """Each mark that the grammar declares, with the syllables of what it is on."""
    found, word = [], tuple(at for morpheme in parts for at in morpheme.syllables)
    for morpheme in parts:
        for name, at in morpheme.marks:
            if mark := phonology.marks.get(name):
                spans = {"syllable": () if at is None else (at,), "morpheme": morpheme.syllables, "word": word}
                found.append((name, spans[mark.host]))
    return found


@lru_cache(maxsize=1 << 14)
def _in_order(syllable: Syllable, phonology: Phonology | None) -> list[tuple[str, str]]:
    """Its sounds, its tags, and the start of its nucleus."""
    found = []
    for before_end, slot in zip(range(len(syllable.slots), -1, -1), (*syllable.slots, "")):
        found += [("tag", tag.name) for tag in syllable.tags if tag.before_end == before_end]
        if before_end == len(syllable.nucleus) + len(syllable.coda):
            found += [("nucleus", ""), *(("tag", name) for name in by_diacritic(syllable, phonology))]
        found.append(("sounds", slot))
    return found
