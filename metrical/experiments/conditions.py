"""From an experiment's lists of values to each combination of them."""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from metrical.dsl import Span, Term, problem
from metrical.learner import options_of

from .file import Block, Value, blaming, block_of, one, place, several

MOST_CONDITIONS = 10_000

# A list under one of these keys gives a condition for each value.
VARIED = (
    "grammars",
    "target-grammar",
    "noise",
    "burst",
    "lengths",
    "expressiveness",
    "max-examples",
    "compare",
    "by",
    "salient",
    "subsets",
    "generations",
    "in-order-of",
    "method",
    "rule",
    "length",
)
STUDIED = ("words", "after", "curve", "held-out", "wugs")
WHOLE = ("targets", "data", "reading", "sounds", "shapes", "runs", "learners", *STUDIED)
TOP = ("title", "notes", "analysis", "seed", "trajectories", "published", "parts")
_SINGULAR = {"grammar": "grammars", "target": "targets", "learner": "learners"}


class Draft(NamedTuple):
    """A condition as typed."""

    values: dict[str, Term]  # one for each varied key
    learner: Term | None
    options: dict[Term, Term]
    whole: Mapping[str, Value]
    at: Span


def keyed(block: Value, what: str, keys: tuple[str, ...]) -> dict[str, Value]:
    given = block_of(block, what, (*keys, *_SINGULAR))
    for singular, plural in _SINGULAR.items():
        if singular in given and plural in given:
            raise problem(f"Both `{singular}` and `{plural}` are given", place(given[singular]), "Keep one.")
    return {_SINGULAR.get(key, key): value for key, value in given.items()}


def drafts(top: Mapping[str, Value], overrides: Mapping[str, Value], at: Span) -> list[Draft]:
    """Each of `parts` changes some keys of the experiment; without them there is one part."""
    parts = top.get("parts")
    changes = (
        [{}]
        if parts is None
        else [keyed(part, "a part", (*VARIED, *WHOLE)) for part in (parts if isinstance(parts, list) else [parts])]
    )
    listed: list[Draft] = []
    for change in changes:
        part = {**top, **change, **overrides}
        here = place(next(iter(change.values()))) if change else at
        lists = {key: several(part[key], key) for key in VARIED if key in part}
        for learner, options in _learners(part.get("learners")):
            if len(listed) + math.prod(map(len, [*lists.values(), *options.values()])) > MOST_CONDITIONS:
                raise problem(
                    f"The experiment is over the limit of {MOST_CONDITIONS:,} conditions", here, "Shorten its lists."
                )
            listed += [
                Draft(
                    dict(zip(lists, values)),
                    learner,
                    dict(zip(options, chosen)),
                    part,
                    learner.span if learner else here,
                )
                for chosen in product(*options.values())
                for values in product(*lists.values())
            ]
    return listed


def _learners(value: Value | None) -> Iterator[tuple[Term | None, dict[Term, list[Term]]]]:
    """Each is a name; `name: {option: values}`; or a block with the key `name` and the options beside it."""
    if value is None:
        yield None, {}
    for item in [] if value is None else value if isinstance(value, list) else [value]:
        blocks: list[tuple[Term, Value]]
        if isinstance(item, dict):
            names = [key for key in item if key in ("name", "learner")]
            beside: Block = {key: options for key, options in item.items() if key not in names}
            blocks = [(one(item[names[0]], "name"), beside)] if names else list(item.items())
        else:
            blocks = [(one(item, "a learner"), {})]
        for name, options in blocks:
            with blaming(name.span):
                options_of(name)
            if options and not isinstance(options, dict):
                raise problem(
                    f"The options of {name} need `key: value` lines",
                    place(options),
                    f"For example: {name}: {{patience: 50}}",
                )
            yield (
                name,
                {key: several(values, key) for key, values in (options.items() if isinstance(options, dict) else ())},
            )
