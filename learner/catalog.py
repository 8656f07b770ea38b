"""The learners by name, with their options. It imports no NumPy, so that help is quick."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    from .protocol import Batch, Learner

Kind = Literal["count", "number", "flag", "choice", "setting", "values", "parameters", "probabilities"]


class Option(NamedTuple):
    name: str
    kind: Kind
    default: Any
    help: str
    low: float = 0
    high: float = 1e9
    choices: tuple[str, ...] = ()


class Entry(NamedTuple):
    summary: str
    algorithm: str  # module.Class
    options: tuple[Option, ...]
    limit: int = 100_000
    width: Callable[[Mapping[str, Any], int, int], float] = lambda options, moves, size: 1
    """About how many settings it holds, from its options, the count of single changes, and the space's size."""
    most_runs: int = 1 << 13  # in a batch
    informed: bool = False  # whether it is told the noise rate and the languages

    def build(self, batch: "Batch", options: Mapping[str, Any]) -> "Learner":
        if options.get("filter"):
            algorithm = "filtered.Filtered"
        else:
            algorithm = self.algorithm
            options = {name: value for name, value in options.items() if name not in ("filter", "order")}
        module, _, name = algorithm.partition(".")
        learner: Learner = getattr(import_module(f".algorithms.{module}", __package__), name)(batch, **options)
        return learner


_ABOVE_0, _BELOW_1 = 1e-9, 1 - 1e-9
_START = Option("start", "setting", None, "The setting to start from, as in second-language learning")
_GAMMA = Option("gamma", "number", 0.01, "The learning rate", _ABOVE_0, _BELOW_1)
_COUNT = Option("count", "count", 5, "The net count at which a value is rewarded or punished", 1)
_BAYES = (Option("alpha", "number", 0.5, "The prior's α"), Option("beta", "number", 0.5, "The prior's β"))
_PEARL = (
    Option(
        "threshold", "number", 0.8, "A value is set once it leads the runner-up by this against 1 − this", 0.5, _BELOW_1
    ),
    Option("bias", "values", None, "Values set from the start, such as Size=2,Edge=left"),
    Option("initial", "probabilities", None, "First probabilities, such as Edge=left:0.7"),
    Option("filter", "choice", None, "Learn only from unambiguous data", choices=("parsing", "cues")),
    Option("order", "parameters", None, "With a filter, the order in which to set the parameters"),
)


def _pearl(summary: str, *options: Option) -> Entry:
    return Entry(
        summary,
        "pearl.Pearl",
        (*options, *_PEARL),
        1_666_667,
        lambda o, _, size: size if o["filter"] == "parsing" else 1,
        2_048,
    )


def _patience(default: int, what: str) -> Option:
    return Option("patience", "count", default, f"Stop after this many {what}", 1)


LEARNERS: dict[str, Entry] = {
    "nyberg": Entry(
        "Weighs a few neighbouring hypotheses at once (Nyberg 1992)",
        "nyberg.Nyberg",
        (
            Option("reward", "count", 1, "Added to the score for a fit", 1, 1e6),
            Option("penalty", "count", 5, "Taken from the score for a miss", 1, 1e6),
            Option("k", "number", 0.1, "The slope of the weight's sigmoid", _ABOVE_0),
            Option("epsilon", "number", 0.1, "Prune below ε − 1; be confident above 1 − ε", _ABOVE_0, _BELOW_1),
            _START,
            Option("revisit", "flag", False, "Return to settings already expanded from"),
            Option("remember", "flag", False, "A once confident hypothesis returns at its best score"),
            Option("head_start", "count", 0, "The score at which a subset is activated"),
            Option("subset_period", "count", 0, "Pruned subsets return every so many examples; 0 is never"),
            Option("min_examples", "count", 0, "Do not stop before this many examples"),
        ),
        width=lambda options, moves, size: moves,
    ),
    "race": Entry(
        "A champion against a few challengers: within Nyberg's cognitive limits, and nearly always right",
        "race.Race",
        (
            _START,
            _patience(66, "data if the champion missed none"),
            Option(
                "caution",
                "number",
                130.0,
                "A champion that misses a share m of its data needs 1 + caution·m² times as many",
            ),
        ),
        width=lambda options, moves, size: moves,
        most_runs=1_024,
    ),
    "npl": _pearl("Yang's naive parameter learner (Pearl 2009)", _GAMMA),
    "bayes": _pearl("Counts each value's successes (Pearl 2009)", *_BAYES),
    "counting-npl": _pearl("npl with a counter (Pearl 2009)", _GAMMA, _COUNT),
    "counting-bayes": _pearl("bayes with a counter (Pearl 2009)", *_BAYES, _COUNT),
    "error-driven": Entry(
        "One hypothesis, with one value changed at each failure",
        "error_driven.ErrorDriven",
        (
            _START,
            Option("one_way", "flag", False, "No going back: a changed value stays"),
            Option("greedy", "flag", False, "Change only if that fits the datum (the Triggering Learning Algorithm)"),
            _patience(100, "data without a change"),
        ),
    ),
    "youpie": Entry(
        "Applies the grammar's cues to a whole sample (Dresher and Kaye)",
        "youpie.Youpie",
        (Option("sample", "count", 500, "How many data it sees", 1),),
        width=lambda options, moves, size: options["sample"],
    ),
    "darwin": Entry(
        "A population with crossover and mutation (Clark)",
        "darwin.Darwin",
        (
            Option("population", "count", 40, "Hypotheses in a generation", 2, 10_000),
            Option("lifespan", "count", 20, "Data that each generation sees", 1),
            Option("crossover", "number", 0.7, "The chance that a child has two parents", 0, 1),
            Option("mutation", "number", 0.05, "The chance that each of a child's values changes", 0, 1),
            Option("superset_penalty", "number", 0.1, "Fitness lost for each subset value passed over"),
            _patience(10, "generations with the same fittest member"),
        ),
        width=lambda options, moves, size: 20 * options["population"],
    ),
    "ideal": Entry(
        "The exact posterior over all settings: a bound on any learner",
        "ideal.Ideal",
        (
            Option("confidence", "number", 0.995, "Stop when one language is this likely", _ABOVE_0, _BELOW_1),
            Option(
                "assumed_noise",
                "number",
                None,
                "The noise rate it assumes; by default the true one, or 0.25 on real data",
                0,
                _BELOW_1,
            ),
        ),
        width=lambda options, moves, size: 4 * size,
        informed=True,
    ),
    "edpl": Entry(
        "Samples to give each value the credit that it earns (Nazarov and Jarosz)",
        "edpl.Edpl",
        (
            Option("rate", "number", 0.1, "The learning rate λ", _ABOVE_0, 1),
            Option("samples", "count", 50, "Settings sampled for each value", 1, 10_000),
            _patience(100, "data with the same likeliest values"),
        ),
        width=lambda options, moves, size: 2 * moves * options["samples"],
    ),
}
