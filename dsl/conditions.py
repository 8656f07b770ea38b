"""Settings, and conditions on them."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import attrs

Setting = tuple[int, ...]
"""For each parameter, the number of its value."""

Values = Mapping[int, int]
"""The values of some parameters."""


def digits(setting: Sequence[int]) -> str:
    return "".join(map(str, setting))


@attrs.frozen(cache_hash=True)
class Is:
    parameter: int
    value: int

    @property
    def parameters(self) -> frozenset[int]:
        return frozenset({self.parameter})

    def holds(self, setting: Sequence[int]) -> bool:
        return setting[self.parameter] == self.value

    def given(self, values: Values) -> "Condition":
        """What is left of it once some values are known. That is TRUE or FALSE if they decide it."""
        if self.parameter not in values:
            return self
        return TRUE if values[self.parameter] == self.value else FALSE


@attrs.frozen(cache_hash=True)
class Not:
    operand: "Condition"

    @property
    def parameters(self) -> frozenset[int]:
        return self.operand.parameters

    def holds(self, setting: Sequence[int]) -> bool:
        return not self.operand.holds(setting)

    def given(self, values: Values) -> "Condition":
        operand = self.operand.given(values)
        return FALSE if operand is TRUE else TRUE if operand is FALSE else Not(operand)


@attrs.frozen(cache_hash=True)
class _Junction:
    operands: tuple["Condition", ...]
    parameters: frozenset[int] = attrs.field(init=False, eq=False, repr=False)

    deciding: ClassVar[bool]  # the truth of one operand that settles the whole

    @parameters.default
    def _mentioned(self) -> frozenset[int]:
        return frozenset().union(*(operand.parameters for operand in self.operands))

    def holds(self, setting: Sequence[int]) -> bool:
        for operand in self.operands:
            if operand.holds(setting) == self.deciding:
                return self.deciding
        return not self.deciding

    def given(self, values: Values) -> "Condition":
        deciding, neutral = (TRUE, FALSE) if self.deciding else (FALSE, TRUE)
        left = []
        for operand in self.operands:
            if (operand := operand.given(values)) is deciding:
                return deciding
            if operand is not neutral:
                left.append(operand)
        if len(left) < 2:
            return left[0] if left else neutral
        return (Or if self.deciding else And)(tuple(left))


class And(_Junction):
    __slots__ = ()
    deciding = False


class Or(_Junction):
    __slots__ = ()
    deciding = True


Condition = Is | Not | And | Or

TRUE, FALSE = And(()), Or(())


def all_of(*conditions: Condition) -> Condition:
    return And(conditions).given({})
