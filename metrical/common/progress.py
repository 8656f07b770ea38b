"""How long jobs say how far they have got."""

from collections.abc import Callable

Progress = Callable[[float, float], None]
"""Hears how much is done, and how much there is in all."""
