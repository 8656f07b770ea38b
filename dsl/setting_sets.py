"""Sets of a space's listed settings, as integers with a bit for each."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import NDArray


def as_bits(members: "NDArray[Any]") -> int:
    import numpy as np

    return int.from_bytes(np.packbits(members, bitorder="little").tobytes(), "little")
