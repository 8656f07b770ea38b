"""Numbers, ranges and flags, as a user types them in an option or a study."""

import re

from .diagnostics import problem

Range = int | str | range | None


def read_number(name: str, value: object, low: float, high: float) -> float:
    """Also from text, with fractions such as 1/6."""
    return float(_number(name, value, low, high, whole=False))


def read_count(name: str, value: object, low: float, high: float) -> int:
    return int(_number(name, value, low, high, whole=True))


def _number(name: str, value: object, low: float, high: float, whole: bool) -> float:
    try:
        top, _, bottom = str(value).replace("_", "").partition("/")
        number = int(top) if top.isdecimal() and not bottom else float(top) / float(bottom or 1)
    except (ValueError, ZeroDivisionError):
        number = float("nan")
    if not low <= number <= high or (whole and number != int(number)):
        lower = f"above {low:.0f}" if 0 < low < 1e-6 else f"from {low:g}"
        upper = " up" if high == 1e9 else " and below 1" if 0 < 1 - high < 1e-6 else f" to {high:,.0f}"
        wanted = f"{'a whole number' if whole else 'a number'} {lower}{upper}".replace("above 0 up", "above 0")
        raise problem(f"{name} cannot be `{value}`", hint=f"Give {wanted}.")
    return number


def read_flag(name: str, value: object) -> bool:
    text = str(value).lower()
    if text not in ("true", "yes", "on", "false", "no", "off"):
        raise problem(f"{name} cannot be `{value}`", hint="Give yes or no.")
    return text in ("true", "yes", "on")


def read_range(value: Range, default: range, most: int, what: str) -> range:
    """`7` is 1 to 7, and `2-5` is 2 to 5."""
    if value is None:
        return default
    text = f"{value.start}-{value.stop - 1}" if isinstance(value, range) else str(value)
    match = re.fullmatch(r"\s*(?:([0-9]{1,9})\s*(?:-|–|\.\.)\s*)?([0-9]{1,9})\s*", text)
    if not match or not 1 <= int(match[1] or 1) <= int(match[2]):
        raise problem(
            f"`{text}` is not a range of {what}", hint="Write the most, such as 7, or both ends, such as 2-5."
        )
    if int(match[2]) > most:
        raise problem(f"{match[2]} is over the limit of {most} {what}")
    return range(int(match[1] or 1), int(match[2]) + 1)
