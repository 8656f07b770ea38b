"""Which runs are wanted: from targets as a user names them to a target and a number for each run."""

import random
from collections.abc import Iterator, Sequence

import attrs
import numpy as np

from metrical.common.limits import MAX_RUNS
from metrical.dsl import Setting, SettingLike, problem, read_count
from metrical.theories.grammar import Grammar

from .source import Job
from .trial import Trial
from .verdicts import classes_of, firsts_of_languages

Targets = SettingLike | Sequence[str | Setting]

_RANDOM = "random"
Block = tuple[Setting | str | None, range]
"""A target, or `random`, and its run numbers."""


@attrs.frozen
class Jobs:
    """Jobs are listed only as they are run, so that millions take no room."""

    blocks: tuple[Block, ...] = ()

    def __len__(self) -> int:
        return sum(len(numbers) for _, numbers in self.blocks)

    def listed(self, trial: Trial) -> Iterator[Job]:
        origin = trial.source.grammar
        for target, numbers in self.blocks:
            for number in numbers:
                if isinstance(target, str):
                    yield origin.nth(random.Random(f"{trial.seed} {number}").randrange(origin.size)), number
                else:
                    yield target, number

    def cut(self, size: int) -> Iterator["Jobs"]:
        piece: list[Block] = []
        room = size
        for target, numbers in self.blocks:
            while numbers:
                if not room:
                    yield Jobs(tuple(piece))
                    piece, room = [], size
                piece.append((target, taken := numbers[:room]))
                numbers, room = numbers[room:], room - len(taken)
        yield Jobs(tuple(piece))


def plan_jobs(trial: Trial, target: Targets, runs: int) -> Jobs:
    numbers = range(1, read_count("runs", runs, 1, MAX_RUNS) + 1)
    jobs = Jobs(tuple((one, numbers) for one in _targets(trial, target)))
    if len(jobs) > MAX_RUNS:
        raise problem(f"{len(jobs):,} runs is over the limit of {MAX_RUNS:,}", hint="Ask for fewer.")
    return jobs


def means_many(grammar: Grammar, target: str) -> bool:
    return target in ("all", "distinct", _RANDOM) and target not in grammar.languages


def _targets(trial: Trial, target: Targets) -> Sequence[Setting | str | None]:
    origin = trial.source.grammar
    if target is None:
        if trial.source.corpus is None:
            example = next(iter(origin.languages), _RANDOM if origin.classifier else "all")
            hint = f"Give a target, as in --target {example}, or --data FILE."
            raise problem("There is nothing to learn from", hint=hint)
        return [None]
    if isinstance(target, str) and means_many(origin, target):
        return _distinct(trial) if target == "distinct" else origin.settings if target == "all" else [_RANDOM]
    several = not isinstance(target, str) and all(isinstance(one, str | tuple) for one in target) and len(target) > 0
    return _settings(origin, target if several else [target])  # type: ignore[arg-type, list-item]


def _distinct(trial: Trial) -> list[Setting]:
    """Judged as the targets' own grammar sees them, so that every learning grammar gets the same list."""
    origin = trial.source.grammar
    if origin.classifier:
        found = classes_of(origin, trial.source)[0]
        return [found.members[at] for at in np.unique(found.table.rows, return_index=True)[1]]
    return sorted(set(firsts_of_languages(origin, trial.source).values()))


def _settings(grammar: Grammar, targets: Sequence[SettingLike]) -> list[Setting]:
    typed: dict[Setting, SettingLike] = {}
    for target in targets:
        first = typed.setdefault(setting := grammar.setting(target), target)
        # With one parameter, a numeral can be a label or the setting's one digit.
        if first != target and all(isinstance(one, str) and one.isdecimal() for one in (first, target)):
            label = target if first == grammar.write(setting) else first
            hint = f"`{label}` is read as a name. For digits, write #*{label}; for a label, Name={label}."
            raise problem(f"The targets `{first}` and `{target}` are the same setting", hint=hint)
    return list(typed)
