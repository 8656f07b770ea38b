from learner import *  # noqa: F403
from learner.engine import *  # noqa: F403
