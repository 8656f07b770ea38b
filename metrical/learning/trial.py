"""One learner, with its options, on one source of data: all that is needed to carry out any run."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice
from typing import Any

import attrs
import numpy as np

from metrical.analysis.matching import Matches
from metrical.dsl import Setting, digits
from metrical.grammar import Grammar
from metrical.learner import (
    LEARNERS,
    Batch,
    Insight,
    Learner,
    Noise,
    Outcome,
    Plain,
    PlainLearner,
    Stream,
    run,
    run_keys,
)
from metrical.records import Records, Row

from .bridging import as_input_errors, cues_of
from .environments import environment
from .recorder import Recorder
from .results import COLUMNS, Frame, Runs
from .source import DataSource
from .verdicts import judge, language_numbers

Job = tuple[Setting | None, int]
"""A target and a run number."""

MakeLearner = Callable[..., PlainLearner]

_BATCH_BYTES = 1 << 24
_JUDGED_AT_ONCE = 1 << 14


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

    def run(self, jobs: Iterable[Job], progress: Callable[[float], None] = lambda done: None) -> Runs:
        """`progress` hears how many runs' worth are done."""
        records, waiting, size = Records(), iter(jobs), self.batch_size
        outcomes: list[Outcome] = []

        def report(done: float) -> None:
            progress(len(records) + len(outcomes) + done)

        while chunk := list(islice(waiting, max(size, _JUDGED_AT_ONCE))):
            with as_input_errors():
                for start in range(0, len(chunk), size):
                    report(0)
                    outcomes.extend(run(*self.start(chunk[start : start + size]), self.limit, progress=report))
            records.extend(self._judged(chunk, outcomes))
            outcomes.clear()
        return Runs(records)

    def trace(self, job: Job) -> tuple[Frame, ...]:
        recorder = Recorder(self.grammar)
        with as_input_errors():
            run(*self.start([job]), self.limit, watch=recorder)
        return recorder.frames

    def rehearse(self, jobs: Iterable[Job]) -> None:
        """Raises whatever error this pairing of learner, grammar and targets would."""
        targets = list(dict.fromkeys(target for target, _ in jobs))
        environment(self.grammar, self.source).stream(
            targets, run_keys([""] * len(targets), [0] * len(targets)), self.noise
        )
        with as_input_errors():
            run(*self.start([(targets[0], 1)]), 1)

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
            grammar.space, run_keys([own_names[target] for target in targets], numbers), self.limit, cues_of(grammar)
        )
        if not isinstance(self.learner, str):
            return Plain(batch, partial(self.learner, **self.options)), stream
        entry = LEARNERS[self.learner]
        return entry.build(batch._replace(insight=self._insight()) if entry.informed else batch, self.options), stream

    def _insight(self) -> Insight:
        grammar, source = self.grammar, self.source
        return Insight(
            None if source.corpus else self.noise.rate,
            lambda: np.array(language_numbers(grammar, source, [(grammar, one) for one in grammar.settings])),
        )

    def _judged(self, jobs: Sequence[Job], outcomes: list[Outcome]) -> Iterator[Row]:
        pairs = [(outcome.snapshot.choice, target) for outcome, (target, _) in zip(outcomes, jobs)]
        verdicts = judge(self.grammar, self.source, set(pairs))
        shares = self._shares(sorted({choice for choice, _ in pairs if choice}))
        text = cache(lambda setting: None if setting is None else digits(setting))
        for (target, number), ((choice, figures, is_guess), examples, noisy) in zip(jobs, outcomes):
            verdict, sampled = verdicts[choice, target]
            yield {
                "target": text(target),
                "run": number,
                "setting": text(choice),
                "verdict": "undecided" if is_guess else verdict,
                "examples": examples,
                "noisy": noisy,
                "guess": verdict if is_guess else None,
                "sampled": sampled,
                **self._named(figures),
                **shares.get(choice, {}),
            }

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
        if not isinstance(self.learner, str):
            return {f"own_{name}" if name in COLUMNS else name: value for name, value in figures.items()}
        if "set_at" not in figures:
            return figures
        names = list(self.grammar.parameters.positions)
        set_at = {names[at]: example for at, example in figures["set_at"].items()}
        return {"set_at": set_at, "unset": [names[at] for at in figures["unset"]]}
