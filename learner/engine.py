"""What it takes to run a learner."""

from .algorithms import algorithm_of
from .algorithms.perceptron import labels_given
from .algorithms.plain import Plain, PlainLearner
from .algorithms.unambiguous import Cues, Fixed, Parsing
from .compiled import callback, helper, kernel
from .evidence import HIDDEN, Array, Data, Evidence, Judge, fitting, outputs_of
from .loop import Outcome, Schedule, Stream, run
from .protocol import Batch, Insight, Learner, Parser, Snapshot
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
    "Parser",
    "Parsing",
    "Plain",
    "PlainLearner",
    "Schedule",
    "Snapshot",
    "Stream",
    "Tableaux",
    "Walk",
    "algorithm_of",
    "below",
    "callback",
    "fitting",
    "helper",
    "kernel",
    "labels_given",
    "outputs_of",
    "run",
    "run_keys",
    "salt",
    "uniform",
    "uniforms",
]
