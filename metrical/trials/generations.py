"""Generations (Nyberg 1992, section 7.1.2): each learner's last guess is the next one's target."""

import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache

from metrical.dsl import Setting
from metrical.learner import Outcome, Snapshot
from metrical.theories.grammar import Grammar

from .source import DataSource, Job
from .summary import RIGHT
from .verdicts import firsts_of_languages, judge


def handed_down(
    grammar: Grammar, source: DataSource, jobs: Sequence[Job], generations: int, learn: Callable[..., list[Outcome]]
) -> list[Outcome]:
    """The last generation's outcomes. Their figures say how long the first language `lasted`, and what it `became`."""
    teachers: Sequence[Setting | None] = [target for target, _ in jobs]
    lasted, examples, noisy = ([0] * len(jobs) for _ in range(3))
    # Two chains that meet in one language must not go on alike, so each has run numbers of its own.
    chains = [zlib.crc32(repr(job).encode()) << 24 for job in jobs]
    for generation in range(generations):
        outcomes = learn([(one, chain + generation) for one, chain in zip(teachers, chains)], generation=generation)
        teachers = choices = [one.snapshot.choice for one in outcomes]
        intact = {at: (choices[at], jobs[at][0]) for at in range(len(jobs)) if lasted[at] == generation}
        verdicts = judge(grammar, source, set(intact.values()))
        for at, outcome in enumerate(outcomes):
            lasted[at] += at in intact and verdicts[intact[at]].verdict in RIGHT
            examples[at], noisy[at] = examples[at] + outcome.examples, noisy[at] + outcome.noisy
    names = _names(grammar, source)
    return [
        Outcome(Snapshot(choice, {"lasted": own, "became": grammar.write(names.get(choice, choice))}), seen, wrong)
        for choice, own, seen, wrong in zip(choices, lasted, examples, noisy)
    ]


@lru_cache(maxsize=2)
def _names(grammar: Grammar, source: DataSource) -> dict[Setting, Setting]:
    return firsts_of_languages(grammar, source) if grammar.is_listable and not grammar.classifier else {}
