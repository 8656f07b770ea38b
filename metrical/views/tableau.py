"""A tableau: in the terminal, for LaTeX and as HTML."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from attrs import evolve

from metrical.theories.derivation import Candidate, Derivation, Evaluation, Structure
from metrical.words.word import Word

from .latex import document, escaped
from .text import BAD, GOOD, QUIET, InParts, Lines, counted, heading, line, text

PACKAGES = "\\usepackage[table]{xcolor}\n\\usepackage{pifont}"
_MOST_STARS, _MOST_UPRIGHT = 5, 7
_STYLE = """
table.tableau { border-collapse: collapse; margin: 1em 0; font-family: 'Charis SIL', 'Doulos SIL', serif }
.tableau th, .tableau td { border: 1px solid #888; padding: .2em .6em; text-align: center; white-space: nowrap }
.tableau th { font-weight: normal }
.tableau th[scope=col] + th { font-variant: small-caps }
.tableau tr > :first-child { text-align: left; border-right: 3px double #888 }
.tableau .idle { background: #8882 }
"""


class Cell(NamedTuple):
    marks: str
    fatal: bool = False
    idle: bool = False  # the candidate has already lost


class Row(NamedTuple):
    candidate: Candidate
    form: str
    cells: list[Cell]


def candidate_text(word: Word, structure: Structure) -> str:
    """As in (ˌta.ta)(ˈta.ta).ta"""
    syllables = Word(tuple(one._replace(tags=()) for one in word.syllables)).marked(structure.stress).split(".")
    return ".".join(structure.with_feet(syllables)).replace(").", ")").replace(".(", "(")


def _rows(derivation: Derivation, blank: bool = False) -> tuple[Evaluation, list[str], list[Row]]:
    """Under weights, a last column has each candidate's penalty."""
    tableau = derivation.tableau
    assert tableau
    rows = []
    for one in tableau.candidates:
        cells = [_cell(one, at, tableau) for at in range(len(tableau.constraints))]
        total = [] if one.penalty is None else [Cell(f"{one.penalty:g}")]
        rows.append(Row(one, candidate_text(derivation.word, one.structure), cells + total))
    if blank:  # in an order that does not give the winner away
        unjudged = [one._replace(candidate=evolve(one.candidate, winner=False, observed=False)) for one in rows]
        rows = [one._replace(cells=[Cell("")] * len(one.cells)) for one in sorted(unjudged, key=lambda one: one.form)]
    weighted = [f"{name} {weight:g}" for name, weight in zip(tableau.constraints, tableau.weights or ())]
    return tableau, [*weighted, "penalty"] if weighted else list(tableau.constraints), rows


def _cell(candidate: Candidate, at: int, tableau: Evaluation) -> Cell:
    """`!` follows the first violation that the winner does not have."""
    count, fatal = candidate.violations[at], at == candidate.fatal
    idle = candidate.fatal is not None and at > candidate.fatal
    if tableau.weights or count > _MOST_STARS:
        return Cell(f"{count or ''}{'!' if fatal else ''}", fatal, idle)
    shared = tableau.candidates[0].violations[at] + 1
    return Cell("*" * shared + "!" + "*" * (count - shared) if fatal else "*" * count, fatal, idle)


def _sign(candidate: Candidate) -> str:
    return "☞" if candidate.winner else "✗" if candidate.observed else ""


def _caption(tableau: Evaluation) -> str:
    missed = any(one.observed and not one.winner for one in tableau.candidates)
    rest = " ✗ is the best of those with the observed stress." if missed else ""
    return f"{len(tableau.candidates)} of {counted(tableau.total, 'candidate')}, from the best.{rest}"


def show_tableau(derivation: Derivation) -> Lines:
    tableau, header, rows = _rows(derivation)
    yield heading("tableau")
    if rows:
        yield InParts(["", *header], map(_styled, rows))
    yield text(f"  {_caption(tableau) if rows else 'The word has no candidate.'}", QUIET)


def _styled(row: Row) -> list[object]:
    wins = row.candidate.winner
    form = line(text(f"{_sign(row.candidate):1} ", GOOD if wins else BAD), text(row.form, "bold" if wins else ""))
    return [form, *(text(one.marks, BAD if one.fatal else QUIET if one.idle else "") for one in row.cells)]


def tableau_html(derivation: Derivation, blank: bool = False) -> str:
    tableau, header, rows = _rows(derivation, blank)
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in (str(derivation.word), *header))
    body = (
        f'<tr><th scope="row">{_sign(one) or "&emsp;"} {escape(form)}</th>'
        + "".join(f"""<td{' class="idle"' if cell.idle else ""}>{cell.marks}</td>""" for cell in cells)
        + "</tr>\n"
        for one, form, cells in rows
    )
    caption = f'<caption style="caption-side: bottom; text-align: left">{_caption(tableau)}</caption>' * (not blank)
    return f'<style>{_STYLE}</style>\n<table class="tableau">{caption}\n<tr>{head}</tr>\n{"".join(body)}</table>\n'


def tableaux_page(derivations: Sequence[Derivation]) -> str:
    title = escape(", ".join(str(one.word) for one in derivations))
    return f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{title}</title>\n{"".join(map(tableau_html, derivations))}'


def tableaux_latex(derivations: Sequence[Derivation]) -> str:
    return document("copy the inner tabular", PACKAGES, " \\\\ \\\\\n".join(map(tableau_latex, derivations)))


def tableau_latex(derivation: Derivation, blank: bool = False, on_a_page: bool = False) -> str:
    _, header, rows = _rows(derivation, blank)
    turn = r"\rotatebox{90}" if on_a_page and len(header) > _MOST_UPRIGHT else ""
    signs = {"☞": r"\ding{43}", "✗": r"\ding{55}", "": "{}"}
    lines = [["{}", escaped(str(derivation.word)), *(rf"{turn}{{\textsc{{{escaped(name)}}} }}" for name in header)]]
    for one, form, cells in rows:
        shaded = ((r"\cellcolor{black!10}" if cell.idle else "") + cell.marks for cell in cells)
        lines.append([signs[_sign(one)], escaped(form), *shaded])
    body = "".join(f"{' & '.join(cells)} \\\\ \\hline\n" for cells in lines)
    return f"\\begin{{tabular}}{{|r@{{\\ }}l||{'c|' * len(header)}}}\n\\hline\n{body}\\end{{tabular}}"
