"""Running a learner on generated or real data."""

from collections.abc import Callable, Iterable
from functools import partial

import attrs

from metrical.analysis.fit import By, check_by
from metrical.analysis.scores import best_share
from metrical.common.progress import Progress
from metrical.dsl import Range, problem, read_count, read_number
from metrical.learner import Options, Plain, PlainLearner, algorithm_of, learners_of, options_of, usual_learner
from metrical.theories.grammar import Grammar
from metrical.theories.graph.nodes import TooLarge
from metrical.theories.protocol import Generation, shared_comparison
from metrical.theories.reading import Data, corpus_for
from metrical.words.word import Comparison

from .jobs import Targets, plan_jobs
from .results import Learning
from .source import DataSource, Noise, read_seed, read_shapes
from .trial import Trial

MakeLearner = Callable[..., PlainLearner]


@attrs.frozen(kw_only=True)
class Conditions:
    """All that a run needs but its grammar, learner and target, as a user gives it."""

    data: Data | None = None
    target_grammar: Grammar | None = None
    noise: float | str = 0.0
    burst: int = 1
    seed: int | str | None = None
    max_examples: int | None = None
    lengths: Range = None
    shapes: str | Iterable[str] | None = None
    expressiveness: Range = None
    compare: Comparison | None = None
    by: By = "tokens"


def learn(
    grammar: Grammar,
    learner: str | MakeLearner | None = None,
    *,
    target: Targets = None,
    runs: int = 1,
    trace: bool = False,
    progress: Progress | None = None,
    **keywords: object,
) -> Learning:
    """Runs a learner, by name or one's own, `runs` times for each target. The default is nyberg, or for rankings gla.

    `target` is a setting, a list of them, "all", "distinct" (one for each language) or "random" (one for each run).
    With `data`, a target serves only for the verdicts. The keywords are the `Conditions`, and the learner's options.
    """
    learner = learner or usual_learner(grammar.noun)
    trial = prepare(grammar, learner, **keywords)
    total = len(jobs := plan_jobs(trial, target, runs))
    done = trial.run(jobs.listed(trial), lambda part: progress(part, total) if progress else None)
    best_fit, warnings = _best_fit(trial, progress)
    return Learning(
        grammar=grammar,
        target_grammar=trial.source.grammar,
        learner=learner if isinstance(learner, str) else getattr(learner, "__name__", "own"),
        options={name: value for name, value in keywords.items() if name not in _CONDITIONS and value is not None},
        seed=trial.seed,
        comparison=trial.source.comparison,
        corpus=trial.source.corpus,
        runs=done,
        summary=done.summary,
        trace=trial.trace(next(jobs.listed(trial))) if trace else (),
        best_fit=best_fit,
        warnings=warnings,
        counts_cycles=isinstance(trial.options, Options) and trial.options.counts_cycles,
    )


def prepare(grammar: Grammar, learner: str | MakeLearner | None = None, **keywords: object) -> Trial:
    """Checks all that a run needs but its target."""
    if not grammar.parameters and not grammar.classifier:
        raise problem(f"{grammar.name} has no parameters, so there is nothing to learn")
    learner = learner or usual_learner(grammar.noun)
    learns = options_of(learner).learns if isinstance(learner, str) else Options.learns
    if grammar.noun not in learns:
        name = learner if isinstance(learner, str) else "A learner of your own"
        title = f"{name} learns {learns[0]}s, and {grammar.name} has {grammar.noun}s"
        raise problem(title, hint=f"These can learn it: {', '.join(learners_of(grammar.noun))}.")
    given = Conditions(**{name: keywords.pop(name) for name in _CONDITIONS if name in keywords})  # type: ignore[arg-type]
    options = options_of(learner).read(grammar, keywords) if isinstance(learner, str) else None
    noise = Noise(read_number("noise", given.noise, 0, 1), read_count("burst", given.burst, 1, 1e9))
    limit = (options or Options).limit if given.max_examples is None else given.max_examples
    common = (noise, read_count("max-examples", limit, 1, 1e9), read_seed(given.seed))
    source = _source(grammar, given, noise)
    if not isinstance(learner, str):
        return Trial(grammar, source, Plain, partial(learner, **keywords), "own", *common)
    assert options
    identity = f"{learner} {sorted(attrs.asdict(options, recurse=False).items())}"
    return Trial(grammar, source, algorithm_of(options), options, identity, *common)


def _source(grammar: Grammar, given: Conditions, noise: Noise) -> DataSource:
    other = given.target_grammar
    origin = other if other and other.sources != grammar.sources else grammar
    generation = Generation(given.lengths, read_shapes(given.shapes), given.expressiveness)
    check_by(given.by)
    origin.domain.inventory(origin, generation)  # refuses what does not apply
    if given.data is not None and generation != Generation():
        raise problem("Lengths and shapes apply only to generated words", hint="Leave them out.")
    corpus = None if given.data is None else corpus_for(grammar, given.data)
    if noise.rate and corpus and grammar.domain.noise_changes_the_item:
        raise problem(
            f"Noise cannot be added to a file of {grammar.domain.name}", hint="Generate a noisy file instead."
        )
    comparison = shared_comparison([grammar, origin], given.compare, corpus)
    return DataSource(origin, comparison, generation, corpus, given.by == "types")


def _best_fit(trial: Trial, progress: Progress | None) -> tuple[float | None, tuple[str, ...]]:
    """With the warnings that go with it."""
    if (source := trial.source).corpus is None:
        return None, ()
    try:
        best = best_share(trial.grammar, source.corpus, source.comparison, int(source.by_types), progress)
    except TooLarge as refusal:
        return None, (f"The best fit of any setting was not found. {refusal.diagnostics[0].title}.",)
    return best, trial.algorithm.warnings(trial.options, best)


_CONDITIONS = tuple(attrs.fields_dict(Conditions))
