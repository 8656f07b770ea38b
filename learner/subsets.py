"""Subset relations between settings, from those declared between a parameter's values."""

from .conditions import Setting
from .space import Space


class Subsets:
    def __init__(self, space: Space) -> None:
        self._space = space
        self.below: list[list[set[int]]] = [[set() for _ in range(arity)] for arity in space.arities]
        for _ in range(max(space.arities)):
            for parameter, smaller, larger in space.subsets:
                self.below[parameter][larger] |= {smaller} | self.below[parameter][smaller]

    def __bool__(self) -> bool:
        return bool(self._space.subsets)

    def immediate(self, setting: Setting) -> list[Setting]:
        """The legal settings that are one step smaller in one parameter."""
        smaller = [
            (*setting[:parameter], value, *setting[parameter + 1 :])
            for parameter, below in enumerate(self.below)
            for value in sorted(below[setting[parameter]])
            if not any(value in below[between] for between in below[setting[parameter]])
        ]
        return list(filter(self._space.legal, smaller))

    def includes(self, larger: Setting, smaller: Setting) -> bool:
        """Whether the first is a proper superset of the second."""
        pairs = zip(self.below, larger, smaller)
        return larger != smaller and all(big == small or small in below[big] for below, big, small in pairs)
