"""What is asked of a way of scoring, and what it finds."""

from typing import NamedTuple

import numpy as np

from metrical.analysis.matching import Matches
from metrical.common.progress import Progress
from metrical.dsl import Region
from metrical.theories.grammar import Grammar
from metrical.words.word import Comparison


class Question(NamedTuple):
    grammar: Grammar
    comparison: Comparison | None
    leading: int  # 0 to go by tokens first, and 1 by types
    progress: Progress | None = None


class Score(NamedTuple):
    setting: str
    tokens: int
    types: int


class Rank(NamedTuple):
    """The settings that match the same numbers of tokens and types."""

    simplest: Score
    settings: int


class Ranking(NamedTuple):
    results: tuple[Score, ...]  # best first; among equals, those with fewest marked values
    ranks: tuple[Rank, ...]  # the first few
    tied: Region | tuple[str, ...]  # the settings of the first; or what its rankings have in common
    spread: np.ndarray  # [setting, 2]: the tokens and types of every setting, or of a sample
    matches: Matches  # of enough settings to tell which words are alike
    is_sample: bool = False
    sizes: np.ndarray | None = None  # if each row of the spread is a class, how many it has


def best_first(scores: np.ndarray, leading: int, last: np.ndarray) -> np.ndarray:
    """Of equal scores, that with the least `last` is first."""
    return np.asarray(np.lexsort((last, -scores[:, 1 - leading], -scores[:, leading])))


def best_of(scores: np.ndarray, leading: int) -> int:
    """The first such."""
    (leaders,) = (scores[:, leading] == scores[:, leading].max()).nonzero()
    return int(leaders[scores[leaders, 1 - leading].argmax()])
