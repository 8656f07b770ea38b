"""One module for each algorithm. Their options are in `learner/options.py`."""

from ..options import Options
from ..protocol import Learner
from .bounded import Bounded
from .darwin import Darwin
from .edcd import Edcd
from .edpl import Edpl
from .error_driven import ErrorDriven
from .filtered import Filtered
from .gla import Gla
from .ideal import Ideal
from .maxent import Maxent
from .nyberg import Nyberg
from .pearl import Pearl
from .perceptron import Perceptron
from .race import Race
from .youpie import Youpie

ALGORITHMS: tuple[type[Learner], ...] = (
    Nyberg,
    Race,
    Filtered,
    Pearl,
    ErrorDriven,
    Youpie,
    Darwin,
    Ideal,
    Edpl,
    Edcd,
    Gla,
    Maxent,
    Bounded,
    Perceptron,
)


def algorithm_of(options: Options) -> type[Learner]:
    return next(algorithm for algorithm in ALGORITHMS if algorithm.takes(options))
