"""What an experiment's rows add up to: each condition's rates and means, and paired differences between grammars."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

from metrical.common.records import Records, Row
from metrical.trials.estimates import Estimate, mean
from metrical.trials.summary import WITH_GUESSES, Summary

_MEANS = ("expansions", "weight", "tokens", "types")


class Group(NamedTuple):
    """One condition's rows."""

    labels: Row
    rows: Records


class Tally(NamedTuple):
    labels: Row
    runs: int
    estimates: dict[str, Estimate]
    targets: int
    capped: int  # the undecided runs
    sampled: int  # those found equivalent on a sample of the words


class PairedDifference(NamedTuple):
    """The second grammar's figure less the first's, on the same targets and data. Intervals are over targets."""

    labels: Row
    grammars: tuple[str, str]
    coverage: tuple[float | None, float | None]  # the share of the targets that each can generate
    scope: str  # all targets, or those that both cover
    targets: int
    right: Estimate
    examples: Estimate | None  # over the pairs of runs that both stopped


def tally(group: Group) -> Tally:
    found = Summary.of(group.rows, _MEANS)
    estimates = {name: rate for name, rate in found.rates.items() if name != "chosen"}
    estimates |= ({"examples": found.examples} if found.examples else {}) | found.figures
    estimates |= {name + WITH_GUESSES: estimate for name, estimate in found.with_guesses.items()}
    return Tally(group.labels, found.runs, estimates, found.targets, found.counts["undecided"], found.sampled)


def paired_differences(groups: Sequence[Group]) -> list[PairedDifference]:
    rivals: dict[str, list[Group]] = {}
    for group in groups:
        if "target_grammar" in group.labels and group.rows[0]["target"] is not None:
            rivals.setdefault(repr(_but_grammar(group.labels)), []).append(group)
    return [found for alike in rivals.values() for pair in combinations(alike, 2) for found in _differences(*pair)]


def _but_grammar(labels: Row) -> Row:
    return {name: value for name, value in labels.items() if name != "grammar"}


def _differences(first: Group, second: Group) -> Iterator[PairedDifference]:
    one, other = _by_target(first), _by_target(second)
    if one.keys() != other.keys():
        return
    covers = [dict(zip(side.rows.column("target"), side.rows.column("covered"))) for side in (first, second)]
    shares = [None if None in cover.values() else sum(cover.values()) / len(cover) for cover in covers]
    both = [target for target in one if covers[0][target] and covers[1][target]]
    for scope, targets in {"all": list(one), "both cover": both if len(both) < len(one) else []}.items():
        pairs = [list(zip(one[target], other[target])) for target in targets]
        right = mean([fmean(b.right - a.right for a, b in runs) for runs in pairs], least=-1, most=1)
        stopped = ([b.examples - a.examples for a, b in runs if a.stopped and b.stopped] for runs in pairs)
        if right:
            yield PairedDifference(
                _but_grammar(first.labels),
                (first.labels["grammar"], second.labels["grammar"]),
                (shares[0], shares[1]),
                scope,
                len(targets),
                right,
                mean([fmean(differences) for differences in stopped if differences]),
            )


class _Run(NamedTuple):
    right: int
    examples: int
    stopped: bool


def _by_target(group: Group) -> dict[str, list[_Run]]:
    targets: dict[str, list[_Run]] = {}
    for target, right, examples, verdict in zip(*map(group.rows.column, ("target", "right", "examples", "verdict"))):
        targets.setdefault(target, []).append(_Run(right, examples, verdict != "undecided"))
    return targets
