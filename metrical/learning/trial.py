"""One learner, with its options, on one source of data: all that is needed to carry out any run."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import Any

import attrs
import numpy as np

from metrical.analysis.matching import Matches
from metrical.dsl import Setting, digits
from metrical.grammar import Grammar
from metrical.learner import LEARNERS, Batch, Learner, Noise, Outcome, Plain, PlainLearner, Stream, run, run_keys
from metrical.progress import Progress

from .bridging import as_input_errors, cues_of
from .environments import environment
from .recorder import Recorder
from .results import Frame, Run
from .source import DataSource
from .verdicts import equivalent_pairs, language_numbers, verdict

Job = tuple[Setting | None, int]
"""A target and a run number."""

MakeLearner = Callable[..., PlainLearner]

_BATCH_BYTES = 1 << 24


@attrs.frozen
class Trial:
    grammar: Grammar
    source: DataSource
    learner: str | MakeLearner
    options: Mapping[str, Any]
    noise: Noise
    limit: int
    seed: int

    @property
    def batch_size(self) -> int:
        if not isinstance(self.learner, str):
            return 1
        entry, space = LEARNERS[self.learner], self.grammar.space
        width = entry.width(self.options, sum(space.arities) - len(space.arities), space.size) * len(space.arities)
        return int(
            max(1, min(_BATCH_BYTES // width, entry.most_runs, environment(self.grammar, self.source).most_runs))
        )

    def run(self, jobs: Sequence[Job], progress: Progress | None = None) -> list[Run]:
        outcomes: list[Outcome] = []

        def report(done: float) -> None:
            if progress:
                progress(len(outcomes) + done, len(jobs))

        with as_input_errors():
            for start in range(0, len(jobs), size := self.batch_size):
                report(0)
                outcomes += run(*self.start(jobs[start : start + size]), self.limit, progress=report)
        return self._judged(jobs, outcomes)

    def trace(self, job: Job) -> tuple[Frame, ...]:
        recorder = Recorder(self.grammar)
        with as_input_errors():
            run(*self.start([job]), self.limit, watch=recorder)
        return recorder.frames

    def rehearse(self, jobs: Sequence[Job]) -> None:
        """Raises whatever error this pairing of learner, grammar and targets would."""
        targets = list(dict.fromkeys(target for target, _ in jobs))
        environment(self.grammar, self.source).stream(
            targets, run_keys([""] * len(targets), [0] * len(targets)), self.noise
        )
        with as_input_errors():
            run(*self.start(jobs[:1]), 1)

    def start(self, jobs: Sequence[Job]) -> tuple[Learner, Stream]:
        """Data depend on the seed, target and run alone, so that all learners and grammars can be given the same."""
        grammar, source = self.grammar, self.source
        targets, numbers = zip(*jobs)
        names = {target: f"{self.seed} {target}" for target in set(targets)}
        condition = f"{self.learner} {sorted(self.options.items())}" if isinstance(self.learner, str) else "own"
        own_names = {target: f"{name} {condition}" for target, name in names.items()}
        stream = environment(grammar, source).stream(
            targets, run_keys([names[t] for t in targets], numbers), self.noise
        )
        batch = Batch(
            space=grammar.space,
            keys=run_keys([own_names[target] for target in targets], numbers),
            limit=self.limit,
            noise=None if source.corpus else self.noise.rate,
            cues=cues_of(grammar),
            languages=lambda: np.array(language_numbers(grammar, source, [(grammar, one) for one in grammar.settings])),
        )
        if isinstance(self.learner, str):
            return LEARNERS[self.learner].build(batch, self.options), stream
        return Plain(batch, partial(self.learner, **self.options)), stream

    def _judged(self, jobs: Sequence[Job], outcomes: list[Outcome]) -> list[Run]:
        choices = [outcome.snapshot.choice for outcome in outcomes]
        same_grammar = self.grammar.sources == self.source.grammar.sources
        pairs = {(c, t) for c, (t, _) in zip(choices, jobs) if c and t and not (same_grammar and c == t)}
        equivalent = equivalent_pairs(self.grammar, self.source, pairs)
        shares = self._shares(sorted({choice for choice in choices if choice}))
        text = cache(lambda setting: setting and digits(setting))
        return [
            Run(
                text(target),
                number,
                text(choice),
                verdict(choice, target, same_grammar, equivalent),
                examples,
                noisy,
                self._named(figures) | shares.get(choice, {}),
            )
            for (target, number), ((choice, figures), examples, noisy) in zip(jobs, outcomes)
        ]

    def _shares(self, chosen: list[Setting]) -> dict[Setting | None, dict[str, float | None]]:
        if self.source.corpus is None:
            return {}
        shares: dict[Setting | None, dict[str, float | None]] = {None: {"tokens": None, "types": None}}
        if chosen:
            matches = Matches(self.grammar, chosen, self.source.corpus, self.source.comparison)
            for setting, (tokens, types) in zip(chosen, (matches.scores() / matches.counts.sum(axis=1)).tolist()):
                shares[setting] = {"tokens": tokens, "types": types}
        return shares

    def _named(self, figures: dict[str, Any]) -> dict[str, Any]:
        """Learners know parameters by position."""
        if "set_at" not in figures or not isinstance(self.learner, str):
            return figures
        names = list(self.grammar.parameters.positions)
        set_at = {names[at]: example for at, example in figures["set_at"].items()}
        return {"set_at": set_at, "unset": [names[at] for at in figures["unset"]]}
