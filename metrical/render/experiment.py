"""An experiment's results as tables, which the terminal, the report and the CSV files share."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from metrical.experiments.published import SHARES, Agreement
from metrical.experiments.results import Results
from metrical.experiments.tasks import Row
from metrical.learning.results import Estimate

from .as_json import plain
from .text import QUIET, Columns, Lines, counted, heading, interval, line, number, share, text

_ROWS_IN_A_TERMINAL = 80
_RATES = ("right", "exact", "equivalent", "wrong", "undecided")


class Section(NamedTuple):
    title: str
    notes: list[str]
    header: list[str]
    rows: list[list[str]]


def cell(value: object, name: str = "") -> str:
    if isinstance(value, int | float):
        return (f"{value:.2%}" if 0 < value < 0.02 else share(value)) if name in (*SHARES, "ceiling") else number(value)
    return "" if value is None else str(value)


def describe(labels: Row, names: Sequence[str]) -> str:
    bare = ("grammar", "learner", "data", "method", "target")
    return ", ".join(
        f"{name} " * (name not in bare) + cell(labels[name]) for name in names if labels.get(name) is not None
    )


def sections(results: Results) -> list[Section]:
    found = [_summary(results) if results.summary else _plain_rows(results), _paired(results), _published(results)]
    found.append(_left_out(results))
    return [section for section in found if section.rows or section.notes]


def _summary(results: Results) -> Section:
    shown = [
        name
        for name in ("right", "exact", "undecided", "examples", "tokens")
        if any(name in t.estimates for t in results.summary)
    ]
    shown += ["weight"] * (results.plan.trajectories and "weight" in results.summary[0].estimates)
    fixed = describe(
        results.groups[0].labels, [name for name in results.groups[0].labels if name not in results.varied]
    )
    rows = [
        [
            *(cell(labels.get(name)) for name in results.varied),
            f"{runs:,}",
            *(_estimate(estimates.get(name), name) for name in shown),
        ]
        for labels, runs, estimates in results.summary
    ]
    notes = [f"{fixed}. " * bool(fixed) + "Ranges are 95% confidence intervals; right is exact or equivalent."]
    return Section("Summary", notes, [*results.varied, "runs", *shown], rows)


def _estimate(estimate: Estimate | None, name: str) -> str:
    if estimate is None:
        return ""
    return share(estimate.value) if name == "undecided" else interval(estimate, name in (*_RATES, *SHARES))


def _plain_rows(results: Results) -> Section:
    """Of a ranking, the first few and the named languages."""
    rows = [
        labels | row
        for labels, members in results.groups
        for at, row in enumerate(members)
        if at < 10 or row.get("language")
    ]
    header = [name for name in rows[0] if name in results.varied or name not in results.groups[0].labels]
    return Section("Results", [], header, [[cell(row.get(name), name) for name in header] for row in rows])


def _left_out(results: Results) -> Section:
    conditions = {task.condition.packed_corpus: task.condition for task in results.plan.tasks}
    rows = [
        [corpus.name, f"{len(skips):,}", reason, f"line {skips[0].entry.line.number}"]
        for condition in conditions.values()
        if (corpus := condition.corpus)
        for reason, skips in corpus.skipped.items()
    ]
    return Section("Left out of the data", [], ["file", "entries", "reason", "first at"], rows)


def _paired(results: Results) -> Section:
    names = [name for name in results.varied if name != "grammar"]
    pairs = {pair.grammars for pair in results.paired}
    rows = [
        [
            describe(pair.labels, names) + f": {' against '.join(reversed(pair.grammars))}" * (len(pairs) > 1),
            " and ".join("unknown" if part is None else share(part) for part in pair.coverage),
            f"{pair.scope} ({pair.targets:,})",
            "{:+.1f} ({:+.1f} to {:+.1f})".format(*(100 * value for value in pair.right)),
            "{:+.1f} ({:+.1f} to {:+.1f})".format(*pair.examples),
        ]
        for pair in results.paired
    ]
    first, second = next(iter(pairs)) if len(pairs) == 1 else ("the other grammar", "the grammar named first")
    notes = [
        f"Each is {second} less {first}, on the same targets and data. "
        f"Coverage is the share of the targets that {first} and {second} can generate."
    ]
    return Section(
        "Paired differences", notes * bool(rows), ["", "coverage", "targets", "right, in points", "examples"], rows
    )


def _published(results: Results) -> Section:
    published = results.plan.published
    if published is None:
        return Section("", [], [], [])
    keys = list(dict.fromkeys(name for pair in results.pairings for name in pair.keys))
    rows = [
        [
            *(pair.keys.get(name, "") for name in keys),
            pair.measure,
            cell(pair.published, pair.measure),
            cell(pair.ours.value, pair.measure)
            + " ({} to {})".format(*(cell(end, pair.measure) for end in pair.ours[1:]))
            * (pair.ours.low < pair.ours.high),
            "" if pair.agrees else "differs",
        ]
        for pair in sorted(results.pairings, key=lambda pair: published.measures.index(pair.measure))
    ]
    notes = [_agreement(one, published.tolerance) for one in results.agreements]
    rule = f"A row differs if it is outside {published.tolerance:.0%}, outside our interval, and more than rounding."
    return Section(
        f"Beside {published.source}",
        [*notes, rule] if rows else ["No row of the table matches these conditions."],
        [*keys, "", "published", "ours", ""],
        rows,
    )


def _agreement(found: Agreement, tolerance: float) -> str:
    means = f"; mean {cell(found.ours, found.measure)} against {cell(found.published, found.measure)}" * (
        found.rows > 4
    )
    r = "" if found.r is None else f"; r = {found.r:.3f}{' on logarithms' * found.on_logs}"
    return (
        f"{found.measure}: {found.within_tolerance:,} of {counted(found.rows, 'row')} within {tolerance:.0%}{means}{r}."
    )


def show_results(results: Results) -> Lines:
    plan = results.plan
    yield line(text(plan.title, "bold"), text(f"   seed {plan.seed}" * (plan.analysis == "learning"), QUIET))
    for title, notes, header, rows in sections(results):
        yield heading(title)
        shown = (
            rows if len(rows) <= _ROWS_IN_A_TERMINAL else ([row for row in rows if row[-1] == "differs"] or rows)[:15]
        )
        if shown:
            yield Columns(header, shown)
        if len(shown) < len(rows):
            yield text(f"  The report has all {len(rows):,} rows.", QUIET)
        yield Columns(None, [[note] for note in notes])
    if plan.notes:
        yield heading("Notes")
        yield Columns(None, [[" ".join(plan.notes.split())]])
    resumed = f" ({results.resumed} of {len(plan.tasks)} tasks had been done before)" * bool(results.resumed)
    yield line(
        heading(""),
        f"{counted(len(results.rows), 'row')} in {results.folder / 'runs.csv'}{resumed}. ",
        f"Open {results.folder / 'report.html'}",
    )


def flat_tables(results: Results) -> dict[str, list[Row]]:
    def flat(estimates: dict[str, Estimate]) -> Row:
        return {
            name + end: value
            for name, estimate in estimates.items()
            for end, value in zip(("", "_low", "_high"), estimate)
        }

    blank = dict.fromkeys(name for group in results.groups for name in group.labels)
    return {
        "summary": [blank | one.labels | {"runs": one.runs} | flat(one.estimates) for one in results.summary],
        "paired": [
            one.labels
            | dict(zip(("first", "second", "first_coverage", "second_coverage"), (*one.grammars, *one.coverage)))
            | {"scope": one.scope, "targets": one.targets}
            | flat({"right": one.right, "examples": one.examples})
            for one in results.paired
        ],
        "published": [
            {
                **one.keys,
                "measure": one.measure,
                "published": one.published,
                **flat({"ours": one.ours}),
                "agrees": int(one.agrees),
            }
            for one in results.pairings
        ],
    }


def results_json(results: Results) -> dict[str, Any]:
    plan = results.plan
    about = {
        "experiment": plan.name,
        "title": plan.title,
        "seed": plan.seed,
        "folder": str(results.folder),
        "rows": len(results.rows),
    }
    return about | {
        "tasks": len(plan.tasks),
        "resumed": results.resumed,
        **flat_tables(results),
        "agreement": plain(results.agreements),
    }
