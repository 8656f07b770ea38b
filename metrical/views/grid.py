"""A structure as a bracketed grid: rows of cells, one for each syllable, that every kind of picture shares."""

from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult

from metrical.theories.derivation import Derivation, Structure
from metrical.words.word import Word

from .text import QUIET, line, text

_LABELS = 12


class Cell(NamedTuple):
    opening: str
    content: str
    closing: str


def syllable_labels(word: Word, structure: Structure) -> list[str]:
    """With morpheme boundaries, and with extrametrical consonants and moras in angle brackets."""
    syllables, first, last = list(word.syllables), structure.span[0], structure.span[-1]
    if "left" in structure.hidden_consonants:
        hidden, *rest = syllables[first].onset
        syllables[first] = syllables[first]._replace(onset=(f"<{hidden}>", *rest))
    if "right" in structure.hidden_consonants:
        *rest, hidden = syllables[last].coda
        syllables[last] = syllables[last]._replace(coda=(*rest, f"<{hidden}>"))
    return [one.written(marks=False) + "<μ>" * structure.hidden_moras.count(at) for at, one in enumerate(syllables)]


def grid(word: Word, structure: Structure) -> dict[str, list[Cell]]:
    """The rows that have anything in them, from the top: `word`, `feet`, `brackets` and `syllables`."""
    places = range(len(word.syllables))
    starts, ends = {foot[0] for foot in structure.feet}, {foot[-1] for foot in structure.feet}
    foot_of = {at: foot for foot in structure.feet for at in foot}
    hidden = structure.extrametrical
    domain = [at for at in structure.span if at not in hidden]
    if not any(structure.stress[at] == 2 for at in structure.span) or not domain:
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
        rows["word"] = [Cell("(" * ([at] == domain[:1]), marks[at], ")" * ([at] == domain[-1:])) for at in places]
    if any(structure.stress):
        rows["feet"] = [bracketed(at, "x" if structure.stress[at] else "." * (at in foot_of)) for at in places]
    if structure.left_brackets or structure.right_brackets:
        rows["brackets"] = [_unmatched(structure, at) for at in places]
    rows["syllables"] = [syllable(at, label) for at, label in enumerate(syllable_labels(word, structure))]
    return rows


def _unmatched(structure: Structure, at: int) -> Cell:
    left, right, is_last = structure.left_brackets, structure.right_brackets, at + 1 == len(structure.stress)
    return Cell(
        ")" * (at == 0 and 0 in right) + "(" * (at in left),
        "x",
        ")" * (at + 1 in right) + "(" * (is_last and at + 1 in left),
    )


def marks_row(derivation: Derivation) -> dict[str, list[Cell]]:
    """Each mark under the syllable that it was written after; nothing if there are none."""
    names: list[dict[str, None]] = [{} for _ in derivation.word.syllables]
    last = 0
    for _, _, own, marks in derivation.morphemes:
        last = own[-1] if own else last
        for name, at in marks:
            names[last if at is None else at][name] = None
    return {"marks": [Cell("", ",".join(one), "") for one in names]} if any(names) else {}


class GridRows:
    """Cells in columns, one for each syllable. A word too long for the terminal continues below."""

    def __init__(self, rows: dict[str, list[Cell]]) -> None:
        self.rows = rows

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns = [_aligned(cells) for cells in zip(*self.rows.values())]
        while columns:
            taken, width = 1, _LABELS + 2 + cell_len(columns[0][0])
            while taken < len(columns) and (width := width + 1 + cell_len(columns[taken][0])) <= options.max_width:
                taken += 1
            for at, name in enumerate(self.rows):
                shown = line(
                    text(f"    {name:<{_LABELS - 2}}", QUIET), " ".join(column[at] for column in columns[:taken])
                )
                shown.rstrip()
                yield shown
            columns = columns[taken:]
            if columns:
                yield text("    …", QUIET)


def _aligned(cells: tuple[Cell, ...]) -> list[str]:
    before, middle, after = (max(cell_len(cell[part]) for cell in cells) for part in range(3))
    return [
        opening.rjust(max(before, 1)) + content + " " * (middle - cell_len(content)) + closing.ljust(max(after, 1))
        for opening, content, closing in cells
    ]
