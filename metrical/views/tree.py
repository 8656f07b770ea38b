"""A derivation's last structure as a metrical tree, for pictures."""

from typing import NamedTuple

from metrical.dsl import problem
from metrical.theories.derivation import Derivation, Structure

from .grid import syllable_labels


class Node(NamedTuple):
    symbol: str  # ω, F or σ
    strength: str  # s, w, or nothing
    extrametrical: bool
    children: tuple["Node", ...] = ()
    place: int = 0  # of the syllable that it stands over
    label: str = ""


def last_structure(derivation: Derivation) -> Structure:
    structure = derivation.stages[-1].structure
    if structure is None:
        outcome = "a tie" if derivation.failure == "tie" else "blocked"
        raise problem(f"The derivation of {derivation.word} is {outcome}, so it has no tree to draw")
    return structure


def tree(derivation: Derivation) -> Node:
    """Each node stands over its head. Syllables outside any foot hang from the word."""
    structure = last_structure(derivation)
    stress, labels = structure.stress, syllable_labels(derivation.word, structure)
    feet = {foot[0]: foot for foot in structure.feet}
    footed = {at for foot in structure.feet for at in foot}

    def syllable(at: int, marked: bool) -> Node:
        strength = ("s" if stress[at] else "w") if marked else ""
        return Node("σ", strength, at in structure.extrametrical and at not in footed, (), at, labels[at])

    def foot(members: tuple[int, ...]) -> Node:
        head = max(members, key=stress.__getitem__)
        strength = ("s" if stress[head] == 2 else "w") if 2 in stress else ""
        hidden = all(at in structure.extrametrical for at in members)
        return Node("F", strength, hidden, tuple(syllable(at, len(members) > 1) for at in members), head)

    parts = (
        foot(feet[at]) if at in feet else syllable(at, stress[at] > 0)
        for at in range(len(stress))
        if at in feet or at not in footed
    )
    return Node("ω", "", False, tuple(parts), stress.index(max(stress)))
