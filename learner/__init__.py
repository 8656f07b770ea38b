"""Learners over a space of settings. They know nothing of stress, of grammar files or of printing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .catalog import LEARNERS, Entry, Option
from .conditions import holds
from .errors import CannotLearn
from .killer_texts import killer_text_probability
from .space import Space
from .streams import RIVAL_TRIES

if TYPE_CHECKING:
    from .algorithms.orders import viable_orders
    from .algorithms.plain import Plain, PlainLearner
    from .algorithms.unambiguous import Cues, Parsing, as_bits
    from .loop import Outcome, run
    from .protocol import Array, Batch, Beliefs, Cue, Evidence, Hypothesis, Insight, Learner, Stream
    from .randomness import run_keys
    from .streams.masked import MaskedStream
    from .streams.noise import Noise
    from .streams.on_demand import OnDemandStream
    from .streams.table import Items, Outputs, TableStream

# These need NumPy or Numba, so each is imported when it is first asked for.
_HEAVY = {
    "algorithms.orders": ["viable_orders"],
    "algorithms.plain": ["Plain", "PlainLearner"],
    "algorithms.unambiguous": ["Cues", "Parsing", "as_bits"],
    "loop": ["Outcome", "run"],
    "protocol": ["Array", "Batch", "Beliefs", "Cue", "Evidence", "Hypothesis", "Insight", "Learner", "Stream"],
    "randomness": ["run_keys"],
    "streams.masked": ["MaskedStream"],
    "streams.noise": ["Noise"],
    "streams.on_demand": ["OnDemandStream"],
    "streams.table": ["Items", "Outputs", "TableStream"],
}

__all__ = [
    "LEARNERS",
    "RIVAL_TRIES",
    "Array",
    "Batch",
    "Beliefs",
    "CannotLearn",
    "Cue",
    "Cues",
    "Entry",
    "Evidence",
    "Hypothesis",
    "Insight",
    "Items",
    "Learner",
    "MaskedStream",
    "Noise",
    "OnDemandStream",
    "Option",
    "Outcome",
    "Outputs",
    "Parsing",
    "Plain",
    "PlainLearner",
    "Space",
    "Stream",
    "TableStream",
    "as_bits",
    "holds",
    "killer_text_probability",
    "run",
    "run_keys",
    "viable_orders",
]


def __getattr__(name: str) -> Any:
    for module, names in _HEAVY.items():
        if name in names:
            return getattr(import_module(f".{module}", __name__), name)
    raise AttributeError(name)
