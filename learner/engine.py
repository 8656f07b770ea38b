"""What it takes to run a learner."""

from .algorithms import algorithm_of
from .algorithms.plain import Plain, PlainLearner
from .algorithms.unambiguous import Cues, Fixed, Parsing
from .compiled import callback, helper, kernel
from .evidence import HIDDEN, Array, Data, Evidence, Judge, outputs_of
from .loop import Outcome, Stream, run
from .protocol import Batch, Insight, Learner
from .randomness import below, run_keys, salt, uniform, uniforms
from .tableaux import Tableaux
from .walk import AGAIN, KIND, KNOWN_BITS, LAST_STEP, NOWHERE, STEP, UNMADE, Walk

__all__ = [
    "AGAIN",
    "HIDDEN",
    "KIND",
    "KNOWN_BITS",
    "LAST_STEP",
    "NOWHERE",
    "STEP",
    "UNMADE",
    "Array",
    "Batch",
    "Cues",
    "Data",
    "Evidence",
    "Fixed",
    "Insight",
    "Judge",
    "Learner",
    "Outcome",
    "Parsing",
    "Plain",
    "PlainLearner",
    "Stream",
    "Tableaux",
    "Walk",
    "algorithm_of",
    "below",
    "callback",
    "helper",
    "kernel",
    "outputs_of",
    "run",
    "run_keys",
    "salt",
    "uniform",
    "uniforms",
]
