"""How results show themselves in Jupyter, without knowing their views."""

from collections.abc import Callable
from typing import ClassVar


class Displayable:
    __slots__ = ()

    as_html: ClassVar[Callable[["Displayable"], str]]  # metrical/__init__.py supplies it

    def _repr_html_(self) -> str:
        return Displayable.as_html(self)
