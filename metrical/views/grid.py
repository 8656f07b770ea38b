"""A structure as a bracketed grid: rows of cells, one for each syllable, that every kind of picture shares."""

from typing import NamedTuple

from metrical.theories.derivation import Structure
from metrical.words.word import Word


class Cell(NamedTuple):
    opening: str
    content: str
    closing: str


def syllable_labels(word: Word, structure: Structure) -> list[str]:
    """With extrametrical consonants in angle brackets."""
    syllables = list(word.syllables)
    if "left" in structure.hidden_consonants:
        first, *rest = syllables[0].onset
        syllables[0] = syllables[0]._replace(onset=(f"<{first}>", *rest))
    if "right" in structure.hidden_consonants:
        *rest, last = syllables[-1].coda
        syllables[-1] = syllables[-1]._replace(coda=(*rest, f"<{last}>"))
    return list(map(str, syllables))


def grid(word: Word, structure: Structure) -> dict[str, list[Cell]]:
    """The rows that have anything in them, from the top: `word`, `feet` and `syllables`."""
    places = range(len(word.syllables))
    starts, ends = {foot[0] for foot in structure.feet}, {foot[-1] for foot in structure.feet}
    foot_of = {at: foot for foot in structure.feet for at in foot}
    hidden = structure.extrametrical
    domain = [at for at in places if at not in hidden]

    def bracketed(at: int, content: str) -> Cell:
        return Cell("(" * (at in starts), content, ")" * (at in ends))

    def syllable(at: int, label: str) -> Cell:
        opening, _, closing = bracketed(at, label)
        together = [other for other in foot_of.get(at, (at,)) if other in hidden]
        return Cell("<" * (together[:1] == [at]) + opening, label, closing + ">" * (together[-1:] == [at]))

    rows = {}
    if 2 in structure.stress:
        marks = ["x" * (level == 2) for level in structure.stress]
        rows["word"] = [Cell("(" * (at == domain[0]), marks[at], ")" * (at == domain[-1])) for at in places]
    if any(structure.stress):
        rows["feet"] = [bracketed(at, "x" if structure.stress[at] else "." * (at in foot_of)) for at in places]
    rows["syllables"] = [syllable(at, label) for at, label in enumerate(syllable_labels(word, structure))]
    return rows
