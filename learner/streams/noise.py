"""When a datum is to be noise."""

from typing import NamedTuple

from ..protocol import Array
from ..randomness import uniforms

NOISE_SLOT = (1 << 24) - 1


class Noise(NamedTuple):
    """Time is cut into stretches of `burst` data, and each stretch is noise with probability `rate`."""

    rate: float = 0.0
    burst: int = 1

    def strikes(self, keys: Array, step: int) -> Array:
        return uniforms(keys, (step - 1) // self.burst, 1, NOISE_SLOT)[0] < self.rate  # type: ignore[no-any-return]
