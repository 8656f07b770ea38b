"""A fit in the terminal."""

from collections.abc import Sequence

from metrical.analysis.fit import Fit, Standing
from metrical.analysis.ranking import Score
from metrical.dsl import digits

from .text import QUIET, Columns, Lines, compared_as, counted, heading, line, share, some, text


def show_fit(fit: Fit, top: int = 10) -> Lines:
    grammar = fit.grammar
    compared = compared_as(fit.comparison)
    counts = (
        f"{counted(grammar.space.size, 'setting')} on {counted(fit.tokens, 'token')} and {counted(fit.types, 'type')}"
    )
    yield line(text(grammar.name, "bold"), f": {counts}{compared}")
    yield heading(f"Best by {fit.by}")
    rows, rank = [], 1
    for simplest, settings in fit.ranks[:top]:
        tied = f"+{settings - 1:,}" * (settings > 1)
        rows.append([f"{rank:,}", *_shares(fit, simplest), simplest.setting, tied, _values(fit, simplest.setting)])
        rank += settings
    yield Columns(
        ("rank", "tokens", "types", "setting", "tied", "values other than the defaults"), rows, right=[0, 1, 2, 4]
    )
    if fit.comparison:
        ceiling = " of tokens or ".join(_shares(fit, Score("", *fit.ceiling)))
        yield text(
            f"  Ceiling: no deterministic grammar of these syllable patterns can pass {ceiling} of types.", QUIET
        )
    standings = dict.fromkeys([*fit.languages, *[fit.focus] * (fit.focus.score != fit.best)])
    if standings:
        yield heading("Languages")
        ranked = sorted(standings, key=lambda one: one.beaten_by_tokens)
        yield Columns(
            ("", "tokens", "types", "rank by tokens", "by types", "setting"),
            (_standing(fit, one) for one in ranked),
            right=[1, 2, 3, 4],
        )
        if fit.sampled:
            yield text(f"  Ranks below the best are estimated from {fit.sampled:,} settings drawn at random.", QUIET)
    yield from _fieldwork(fit)
    yield from _exceptions(fit, top)


def show_side_by_side(fits: Sequence[Fit]) -> Lines:
    yield heading(f"Side by side{compared_as(fits[0].comparison)}")
    rows = [
        [
            fit.grammar.name,
            f"{fit.grammar.space.size:,}",
            *_shares(fit, fit.best),
            f"{fit.fieldwork.count:,}",
            fit.best.setting,
        ]
        for fit in fits
    ]
    yield Columns(("grammar", "settings", "tokens", "types", "tied", "best"), rows, right=[1, 2, 3, 4])


def _shares(fit: Fit, score: Score) -> list[str]:
    return [share(score.tokens, fit.tokens), share(score.types, fit.types)]


def _values(fit: Fit, setting: str) -> str:
    values = tuple(map(int, setting))
    name = fit.grammar.language_of(values)
    return f"{name}: " * bool(name) + (", ".join(fit.grammar.changes(fit.grammar.space.default, values)) or "none")


def _standing(fit: Fit, standing: Standing) -> list[str]:
    ranks = (f"{beaten + 1:,}" for beaten in (standing.beaten_by_tokens, standing.beaten_by_types))
    return [standing.name or "as asked", *_shares(fit, standing.score), *ranks, standing.score.setting]


def _fieldwork(fit: Fit) -> Lines:
    work = fit.fieldwork
    yield heading(f"What the best {f'{work.count:,} settings have' if work.count > 1 else 'setting has'}")
    rows = [["determined", ", ".join(work.determined) or "nothing"]]
    if work.open:
        rows.append(
            [
                "left open",
                ", ".join(f"{name} ({' | '.join(values)})".replace("(- ", "(suspended ") for name, values in work.open),
            ]
        )
    yield Columns(None, rows)
    if work.elicit:
        yield heading("Words to elicit next: any of the same shape will do")
        answers = (some([f"{contour} ({count:,})" for contour, count in one.answers], 6) for one in work.elicit)
        asked = sum(count for _, count in work.elicit[0].answers)
        settings = "settings" if asked == work.count else f"of {asked:,} sampled settings"
        yield Columns(
            ("like", "shape", f"contours (and how many {settings} give each)"),
            ([q.word, q.shape, a] for q, a in zip(work.elicit, answers)),
        )
    elif work.count > 1 and fit.comparison:
        tried = "in a sample of those " if work.sampled else ""
        yield text(f"  No word {tried}made of this language's syllables tells them apart.", QUIET)


def _exceptions(fit: Fit, top: int) -> Lines:
    name, domain = fit.focus.name or fit.focus.score.setting or fit.grammar.name, fit.grammar.domain
    yield heading(f"Exceptions to {name}: {counted(fit.types - fit.focus.score.types, 'type')}")
    rows = [
        [
            f"{getattr(entry, fit.by):,}",
            entry.spelling[:30],
            word.marked(word.stress) or entry.text,
            digits(word.stress or ()),
            domain.rejection if predicted is None else domain.show_output(predicted),
        ]
        for (word, entry), predicted in fit.exceptions[:top]
    ]
    if rows:
        yield Columns((fit.by, "word", "read as", "observed", "derived"), rows, right=[0])
