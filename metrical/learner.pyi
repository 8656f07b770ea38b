from learner import *  # noqa: F403
