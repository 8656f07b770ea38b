"""What an experiment's rows add up to: each condition's rates and means, and paired differences between grammars."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from metrical.learning.results import Estimate, mean, rate

from .tasks import Row

_MEANS = ("examples", "expansions", "weight", "tokens", "types")


class Group(NamedTuple):
    """One condition's rows."""

    labels: Row
    rows: list[Row]


class Tally(NamedTuple):
    labels: Row
    runs: int
    estimates: dict[str, Estimate]


class PairedDifference(NamedTuple):
    """The second grammar's figure less the first's, on the same targets and data. Intervals are over targets."""

    labels: Row
    grammars: tuple[str, str]
    coverage: tuple[float | None, float | None]  # the share of the targets that each can generate
    scope: str  # all targets, or those that both cover
    targets: int
    right: Estimate
    examples: Estimate


def tally(group: Group) -> Tally:
    labels, rows = group
    verdicts = ("right", "exact", "equivalent", "wrong", "undecided") if rows[0]["target"] else ("undecided",)
    counts = {
        name: sum(row["right"] if name == "right" else row["verdict"] == name for row in rows) for name in verdicts
    }
    values = {name: [row[name] for row in rows if row.get(name) is not None] for name in _MEANS}
    estimates = {name: rate(count, len(rows)) for name, count in counts.items()}
    return Tally(labels, len(rows), estimates | {name: mean(column) for name, column in values.items() if column})


def paired_differences(groups: Sequence[Group]) -> list[PairedDifference]:
    rivals: dict[str, list[Group]] = {}
    for group in groups:
        if "target_grammar" in group.labels and group.rows[0].get("target"):
            rivals.setdefault(repr(_but_grammar(group.labels)), []).append(group)
    return [found for alike in rivals.values() for pair in combinations(alike, 2) for found in _differences(*pair)]


def _but_grammar(labels: Row) -> Row:
    return {name: value for name, value in labels.items() if name != "grammar"}


def _differences(first: Group, second: Group) -> list[PairedDifference]:
    one, other = _by_target(first), _by_target(second)
    if one.keys() != other.keys():
        return []
    covers = [{target: rows[0]["covered"] for target, rows in side.items()} for side in (one, other)]
    shares = [None if None in cover.values() else sum(cover.values()) / len(cover) for cover in covers]
    scopes = {"all": list(one), "both cover": [target for target in one if covers[0][target] and covers[1][target]]}

    def difference(measure: str, targets: list[str]) -> Estimate:
        return mean([sum(b[measure] - a[measure] for a, b in zip(one[t], other[t])) / len(one[t]) for t in targets])

    names = (first.labels["grammar"], second.labels["grammar"])
    return [
        PairedDifference(
            _but_grammar(first.labels),
            names,
            (shares[0], shares[1]),
            scope,
            len(targets),
            difference("right", targets),
            difference("examples", targets),
        )
        for scope, targets in scopes.items()
        if targets and (scope == "all" or len(targets) < len(one))
    ]


def _by_target(group: Group) -> dict[str, list[Row]]:
    targets: dict[str, list[Row]] = {}
    for row in group.rows:
        targets.setdefault(row["target"], []).append(row)
    return targets
