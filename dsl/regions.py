"""Sets of settings too large to list, as decision diagrams."""

import heapq
import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count

from .conditions import FALSE, TRUE, Condition, Setting
from .space import Constraints, Space, busiest, independent, left_of


class Region:
    """It splits on a parameter, with None for a value that has no settings. With no parts, it holds everything."""

    __slots__ = ("parameter", "parts", "size", "space")

    def __init__(self, space: Space, parameter: int = -1, parts: "tuple[Region | None, ...]" = ()) -> None:
        self.space, self.parameter, self.parts = space, parameter, parts
        self.size: int = sum(part.size for part in parts if part) // len(parts) if parts else space.combinations

    @property
    def ways(self) -> "list[tuple[int, Region]]":
        return [(value, part) for value, part in enumerate(self.parts) if part]

    def meets(self, condition: Condition) -> bool:
        """Whether it holds of some setting here."""

        @cache
        def search(region: Region, left: Condition) -> bool:
            if left is TRUE or left is FALSE or not region.parts:
                return self.space.share(left_of([left], {})) > 0
            reads = region.parameter in left.parameters
            return any(search(part, left.given({region.parameter: v}) if reads else left) for v, part in region.ways)

        return search(self, condition)

    def nearest(self, origin: Setting) -> Iterator[Setting]:
        """Its settings, by how many values differ from the origin's, and then in order of digits."""
        arities, serial = self.space.arities, count()
        places = [math.prod(arities[at + 1 :]) for at in range(len(arities))]

        def cost(parameter: int, value: int) -> int:
            change = value - origin[parameter]
            return change and 2 * self.space.combinations + change * places[parameter]

        @cache
        def least(region: Region) -> int:
            return min((cost(region.parameter, value) + least(part) for value, part in region.ways), default=0)

        heap: list[tuple[int, int, int, Region, dict[int, int], int]] = [(least(self), next(serial), 0, self, {}, 0)]
        while heap:
            _, _, spent, region, values, first_free = heapq.heappop(heap)
            steps = [(region.parameter, value, part, 0) for value, part in region.ways]
            if not region.parts:
                yield tuple(values.get(at, value) for at, value in enumerate(origin))
                free = (at for at in range(first_free, len(origin)) if at not in values)
                steps = [(at, v, region, at + 1) for at in free for v in range(arities[at]) if v != origin[at]]
            for at, value, part, after in steps:
                paid = spent + cost(at, value)
                heapq.heappush(heap, (paid + least(part), next(serial), paid, part, values | {at: value}, after))


class Regions:
    """Makes regions of one space, so that equal ones are one object."""

    def __init__(self, space: Space) -> None:
        self.space, self.anything = space, Region(space)
        self._made: dict[tuple[int, tuple[Region | None, ...]], Region] = {}
        self._meeting: dict[Constraints, Region | None] = {frozenset(): self.anything}

    def split(self, parameter: int, parts: Sequence[Region | None]) -> Region | None:
        if len(set(parts)) == 1:
            return parts[0]
        if (key := (parameter, tuple(parts))) not in self._made:
            self._made[key] = Region(self.space, *key)
        return self._made[key]

    def meeting(self, constraints: Constraints) -> Region | None:
        if not self.space.share(constraints):
            return None
        if constraints not in self._meeting:
            # One independent group is finished before the next, or their cases would multiply.
            parameter = min(map(busiest, independent(constraints)))
            values = range(self.space.arities[parameter])
            parts = [self.meeting(left_of(constraints, {parameter: value})) for value in values]
            self._meeting[constraints] = self.split(parameter, parts)
        return self._meeting[constraints]

    @property
    def legal(self) -> Region:
        return self.meeting(left_of(self.space.constraints, {})) or self.anything

    def holding(self, settings: Sequence[Setting], parameter: int = 0) -> Region | None:
        if not settings or parameter == len(self.space.arities):
            return self.anything if settings else None
        groups: list[list[Setting]] = [[] for _ in range(self.space.arities[parameter])]
        for setting in settings:
            groups[setting[parameter]].append(setting)
        return self.split(parameter, [self.holding(group, parameter + 1) for group in groups])
