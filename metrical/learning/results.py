"""Runs, and what they add up to."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from metrical.grammar import Grammar
from metrical.notebook import Displayable
from metrical.words.corpus import Corpus
from metrical.words.word import Comparison

_Z = 1.959964  # 95% intervals
RIGHT = ("exact", "equivalent")


class Run(NamedTuple):
    target: str | None
    run: int
    setting: str | None
    verdict: str
    examples: int
    noisy: int  # how many of the examples were noise
    figures: dict[str, Any]  # the learner's own; on a word file also `tokens` and `types`, the shares that it fits


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def rate(count: float, total: int) -> Estimate:
    """With Wilson's interval."""
    centre = (count + _Z**2 / 2) / (total + _Z**2)
    spread = _Z * math.sqrt(count * (total - count) / total + _Z**2 / 4) / (total + _Z**2)
    return Estimate(
        count / total, max(centre - spread, 0.0) if count else 0.0, min(centre + spread, 1.0) if count < total else 1.0
    )


def mean(values: Sequence[float]) -> Estimate:
    """With the normal interval, which for one value is empty."""
    centre = math.fsum(values) / len(values)
    variance = math.fsum([(value - centre) ** 2 for value in values]) / max(len(values) - 1, 1)
    spread = _Z * math.sqrt(variance / len(values))
    return Estimate(centre, centre - spread, centre + spread)


@attrs.frozen
class Summary:
    runs: int
    counts: dict[str, int]  # of each verdict
    rates: dict[str, Estimate]  # of each verdict, and of `right`: exact or equivalent
    examples: Estimate
    figures: dict[str, Estimate]
    noise: float  # the rate that resulted

    @classmethod
    def of(cls, runs: Sequence[Run]) -> "Summary":
        seen = Counter(run.verdict for run in runs)
        has_targets = runs[0].target is not None
        counts = {name: seen[name] for name in ((*RIGHT, "wrong") if has_targets else ("chosen",))}
        counts["undecided"] = seen["undecided"]
        right = {"right": seen["exact"] + seen["equivalent"]} if has_targets else {}
        numbers = {
            name: [value for run in runs if isinstance(value := run.figures.get(name), int | float)]
            for name in runs[0].figures
        }
        examples = [run.examples for run in runs]
        return cls(
            runs=len(runs),
            counts=counts,
            rates={name: rate(count, len(runs)) for name, count in (right | counts).items()},
            examples=mean(examples),
            figures={name: mean(values) for name, values in numbers.items() if values},
            noise=sum(run.noisy for run in runs) / sum(examples),
        )

    @property
    def cycles(self) -> float:
        """As Nyberg counts them: one more than the examples."""
        return self.examples.value + 1


class Frame(NamedTuple):
    """A learner's state after one example."""

    example: int
    datum: str
    hypotheses: tuple[tuple[str, float, float, str], ...]  # digits, weight, change of score, note
    probabilities: tuple[tuple[float, ...], ...]
    events: tuple[str, ...]


@attrs.frozen(repr=False)
class Learning(Displayable):
    grammar: Grammar
    target_grammar: Grammar
    learner: str
    options: dict[str, Any]  # those that were given
    seed: int
    comparison: Comparison
    corpus: Corpus | None
    runs: tuple[Run, ...]
    summary: Summary
    trace: tuple[Frame, ...] = ()  # of the first run
    best_fit: float | None = None  # on a word file, the largest share that any setting fits
    warnings: tuple[str, ...] = ()

    def __repr__(self) -> str:
        counts = ", ".join(f"{count:,} {verdict}" for verdict, count in self.summary.counts.items())
        return f"<Learning by {self.learner} on {self.grammar.name}: {counts}>"
