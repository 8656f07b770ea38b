"""One learner, with its options, on one source of data: all that is needed to carry out any run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import islice
from typing import Any

import attrs
import numpy as np

from metrical.analysis.matching import Matches
from metrical.common.records import Records, Row
from metrical.dsl import Setting
from metrical.learner import Batch, Insight, Learner, Outcome, run, run_keys
from metrical.theories.grammar import Grammar
from metrical.theories.protocol import Masks

from .environment import environment
from .masked import MaskedStream
from .recorder import Recorder
from .results import COLUMNS, Frame, Runs
from .source import DataSource, Noise
from .streams import ItemStream
from .verdicts import judge, language_numbers

Job = tuple[Setting | None, int]
"""A target and a run number."""

_JUDGED_AT_ONCE = 1 << 14


@attrs.frozen(slots=False)
class Trial:
    grammar: Grammar
    source: DataSource
    algorithm: type[Learner]
    options: Any  # the algorithm's
    identity: str  # of the learner and its options, from which its own random numbers come
    noise: Noise
    limit: int
    seed: int

    def run(self, jobs: Iterable[Job], progress: Callable[[float], None] = lambda done: None) -> Runs:
        """`progress` hears how many runs' worth are done."""
        records, waiting, size = Records(), iter(jobs), self.algorithm.most_runs(self.options, self.grammar.space)
        outcomes: list[Outcome] = []

        def report(done: float) -> None:
            progress(len(records) + len(outcomes) + done)

        while chunk := list(islice(waiting, _JUDGED_AT_ONCE)):
            for start in range(0, len(chunk), size):
                outcomes.extend(run(*self.start(chunk[start : start + size]), self.limit, progress=report))
            records.extend(self._judged(chunk, outcomes))
            outcomes.clear()
        return Runs(records)

    def trace(self, job: Job) -> tuple[Frame, ...]:
        run(*self.start([job]), self.limit, watch=(recorder := Recorder(self.grammar)))
        return recorder.frames

    def rehearse(self, jobs: Iterable[Job]) -> None:
        """Raises whatever error this pairing of learner, grammar and targets would."""
        self.algorithm.most_runs(self.options, self.grammar.space)
        targets = list(dict.fromkeys(target for target, _ in jobs))
        self.stream([(target, 1) for target in targets])
        run(*self.start([(targets[0], 1)]), 1)

    def stream(self, jobs: Sequence[Job]) -> ItemStream | MaskedStream:
        """Data depend on the seed, target and run alone, so that all learners and grammars can be given the same."""
        source, targets = self.source, [target for target, _ in jobs]
        inventory = None if source.corpus else source.grammar.domain.inventory(source.grammar, source.generation)
        if isinstance(inventory, Masks):
            return MaskedStream(self.grammar.space, inventory, targets, self._keys(jobs, ""), self.noise)
        return ItemStream(environment(self.grammar, source), targets, self._keys(jobs, ""), self.noise)

    def start(self, jobs: Sequence[Job]) -> tuple[Learner, ItemStream | MaskedStream]:
        grammar, stream, keys = self.grammar, self.stream(jobs), self._keys(jobs, f" {self.identity}")
        parse = partial(grammar.parse, comparison=self.source.comparison)
        batch = Batch(grammar.space, tuple(grammar.parameters.positions), keys, self.limit, grammar.cues, parse)
        batch = batch._replace(constraints=tuple(str(one.name) for one in grammar.declarations.constraints))
        if self.algorithm.informed:
            noise = None if self.source.corpus else self.noise.rate
            batch = batch._replace(insight=Insight(noise, stream.likelihoods(), *self._hypotheses))
        return self.algorithm(batch, self.options), stream

    @cached_property
    def _hypotheses(self) -> tuple[np.ndarray, Sequence[Setting], np.ndarray]:
        """Their languages, themselves, and their shares of the whole."""
        if self.grammar.classifier:
            members, sizes, table, _ = environment(self.grammar, self.source).every_output
            return table.rows, members, sizes / sizes.sum()
        settings = self.grammar.settings
        languages = language_numbers(self.grammar, self.source, [(self.grammar, one) for one in settings])
        return np.array(languages), settings, np.full(len(settings), 1 / len(settings))

    def _keys(self, jobs: Sequence[Job], suffix: str) -> np.ndarray:
        targets, numbers = zip(*jobs)
        labels = {target: f"{self.seed} {target}{suffix}" for target in set(targets)}
        return run_keys([labels[target] for target in targets], numbers)

    def _judged(self, jobs: Sequence[Job], outcomes: list[Outcome]) -> Iterator[Row]:
        pairs = [(outcome.snapshot.choice, target) for outcome, (target, _) in zip(outcomes, jobs)]
        verdicts = judge(self.grammar, self.source, set(pairs))
        shares = self._shares(sorted({choice for choice, _ in pairs if choice}))
        text = cache(lambda theory, setting: None if setting is None else theory.write(setting))
        for (target, number), ((choice, figures, is_guess), examples, noisy) in zip(jobs, outcomes):
            verdict, sampled = verdicts[choice, target]
            yield {
                "target": text(self.source.grammar, target),
                "run": number,
                "setting": text(self.grammar, choice),
                "verdict": "undecided" if is_guess else verdict,
                "examples": examples,
                "noisy": noisy,
                "guess": verdict if is_guess else None,
                "sampled": sampled,
                **{f"own_{name}" if name in COLUMNS else name: value for name, value in figures.items()},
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
