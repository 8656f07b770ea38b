"""Sets of positions as integers, and pattern matching on them that never backtracks.

Bit i stands for item i, or for the gap before item i. A match keeps every gap that it could have reached.
"""

from collections.abc import Iterator

from metrical.dsl import LEFT


def nearest(items: int, edge: str) -> int:
    """The member nearest an edge, as a set of one; or the empty set."""
    return items & -items if edge == LEFT else (1 << items.bit_length()) >> 1


def each(items: int, edge: str = LEFT) -> Iterator[int]:
    while items:
        item = nearest(items, edge)
        items ^= item
        yield item


def positions(items: int) -> tuple[int, ...]:
    return tuple(item.bit_length() - 1 for item in each(items))


def pieces(items: int, gaps: int) -> list[int]:
    """The runs of adjacent items, from the left, cut at these gaps too."""
    found: list[int] = []
    for item in each(items):
        if item & gaps or not item >> 1 & items:
            found.append(0)
        found[-1] |= item
    return found


def advance(gaps: int, items: int, repeat: str, rightward: bool = True) -> int:
    """The gaps reached by passing one of the items, or as many as `repeat` (?, * or +) allows.

    Rightward, it works on NumPy's arrays too.
    """
    step = (gaps & items) << 1 if rightward else (gaps >> 1) & items
    if not repeat:
        return step
    reached = step if repeat == "+" else step | gaps
    if repeat == "?":
        return reached
    if rightward:
        return reached | (step & items) + items ^ items  # a carry runs to the end of each run of items
    while step:
        reached |= (step := step >> 1 & items)
    return reached
