"""Running a learner on generated or real data."""

from collections.abc import Iterable
from typing import Any

from metrical.analysis.choices import grammars_of, shared_comparison
from metrical.analysis.fit import By, check_by
from metrical.analysis.word_space import Lengths, WordSpace, read_range, word_lengths
from metrical.dsl import problem
from metrical.grammar import Grammar
from metrical.learner import Noise
from metrical.limits import MAX_COUNTED_IN_TRACE
from metrical.progress import Progress
from metrical.reading import Data, corpus_for
from metrical.words.word import Comparison

from .environments import corpus_matches
from .jobs import Targets, plan_jobs
from .options import entry_of, read_number, read_seed, resolve
from .results import Learning
from .source import DataSource, read_shapes
from .trial import MakeLearner, Trial


def learn(
    grammar: Grammar,
    learner: str | MakeLearner = "nyberg",
    *,
    target: Targets = None,
    runs: int = 1,
    trace: bool = False,
    progress: Progress | None = None,
    **conditions: Any,
) -> Learning:
    """Runs a learner, by name or one's own, `runs` times for each target.

    `target` is a setting, a list of them, "all", "distinct" (one for each language) or "random" (one for each run).
    With `data`, a target serves only for the verdicts. The other arguments are those of `prepare`.
    """
    trial = prepare(grammar, learner, **conditions)
    jobs = plan_jobs(trial, target, runs)
    total = len(jobs)
    done = trial.run(jobs.listed(trial), lambda part: progress(part, total) if progress else None)
    best_fit = _best_fit(trial)
    return Learning(
        grammar=grammar,
        target_grammar=trial.source.grammar,
        learner=learner if isinstance(learner, str) else getattr(learner, "__name__", "own"),
        options={name: value for name, value in conditions.items() if name in trial.options and value is not None},
        seed=trial.seed,
        comparison=trial.source.comparison,
        corpus=trial.source.corpus,
        runs=done,
        summary=done.summary,
        trace=trial.trace(next(jobs.listed(trial))) if trace else (),
        best_fit=best_fit,
        warnings=_warnings(trial, best_fit),
    )


def prepare(
    grammar: Grammar,
    learner: str | MakeLearner = "nyberg",
    *,
    data: Data | None = None,
    target_grammar: Grammar | None = None,
    noise: float = 0.0,
    burst: int = 1,
    seed: int | None = None,
    max_examples: int | None = None,
    lengths: Lengths = None,
    shapes: str | Iterable[str] | None = None,
    expressiveness: Lengths = None,
    compare: Comparison | None = None,
    by: By = "tokens",
    **options: Any,
) -> Trial:
    """Checks all that a run needs but its target. `options` are the learner's own."""
    origin = target_grammar if target_grammar and target_grammar.sources != grammar.sources else grammar
    grammars = grammars_of([(grammar, ()), (origin, ())])
    count = len(grammar.parameters)
    if not count:
        raise problem(f"{grammar.name} has no parameters, so there is nothing to learn")
    resolved = resolve(grammar, learner, options) if isinstance(learner, str) else options
    check_by(by)
    if expressiveness is not None and grammar.kind != "abstract":
        raise problem("Only a grammar of parameters alone has an expressiveness", hint="For words, use --lengths.")
    if (lengths is not None or shapes is not None) and (data is not None or grammar.kind != "stress"):
        raise problem("Lengths and shapes apply only to generated words", hint="Leave them out.")
    corpus = None if data is None else corpus_for(grammar, data)
    rate = read_number("noise", noise, 0, 1)
    if rate and corpus and grammar.kind == "sentences":
        raise problem(
            "Noise cannot be added to a file of sentences", hint="Generate a noisy file, or use a target alone."
        )
    source = DataSource(
        grammar=origin,
        comparison=shared_comparison(grammars, compare, corpus.finest if corpus else "full"),
        corpus=corpus,
        by_types=by == "types",
        lengths=word_lengths(lengths),
        shapes=read_shapes(shapes),
        shown=read_range(expressiveness, range(1, count + 1), count, "parameters"),
    )
    if shapes is not None:
        WordSpace.of([origin], source.lengths, source.shapes)  # raises if they are not syllables
    usual_limit = entry_of(learner if isinstance(learner, str) else "nyberg").limit
    limit = read_number("max-examples", usual_limit if max_examples is None else max_examples, 1, 1e9, whole=True)
    return Trial(
        grammar,
        source,
        learner,
        resolved,
        Noise(rate, read_number("burst", burst, 1, 1e9, whole=True)),
        limit,
        read_seed(seed),
    )


def _best_fit(trial: Trial) -> float | None:
    grammar, source = trial.grammar, trial.source
    if source.corpus is None or grammar.space.size > MAX_COUNTED_IN_TRACE:
        return None
    matches = corpus_matches(grammar, source)
    return float(matches.scores()[:, int(source.by_types)].max() / matches.counts[int(source.by_types)].sum())


def _warnings(trial: Trial, best_fit: float | None) -> tuple[str, ...]:
    if trial.learner != "nyberg" or best_fit is None:
        return ()
    needed = trial.options["penalty"] / (trial.options["penalty"] + trial.options["reward"])
    if best_fit >= needed:
        return ()
    return (
        f"No setting fits {needed:.1%} of these words (the best fits {best_fit:.1%}), "
        "so none can gain weight and a choice is luck. Try --learner race, --compare main, or a lower --penalty.",
    )
