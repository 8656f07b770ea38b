"""Two dictionaries that fill themselves, whose look-ups stay in C once they have."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    def __init__(self, compute: Callable[[Key], Value]) -> None:
        self.compute = compute

    def __missing__(self, key: Key) -> Value:
        value = self[key] = self.compute(key)
        return value


class Numbering(dict[Key, int], Generic[Key]):
    """Numbers its keys as they are first looked up."""

    def __init__(self) -> None:
        self.keys_in_order: list[Key] = []

    def __missing__(self, key: Key) -> int:
        self[key] = number = len(self)
        self.keys_in_order.append(key)
        return number
