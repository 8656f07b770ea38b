"""Random numbers without state: each is a hash of a run's key, the step, and a slot.

So a run draws the same numbers alone, in any batch and on any machine, and a kernel draws for many runs at once.
"""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from .compiled import helper, kernel
from .evidence import Array

u32, u64 = np.uint32, np.uint64


def run_keys(labels: Sequence[str], numbers: Sequence[int]) -> Array:
    """uint32 [2, run]: a key for each label and run number."""
    digests = {label: hashlib.blake2b(label.encode(), digest_size=8).digest() for label in set(labels)}
    bases = np.frombuffer(b"".join(digests[label] for label in labels), dtype="<u8")
    return split(_scramble(bases + _scramble(np.array(numbers, dtype=u64))))


def joined(keys: Array) -> Array:
    return np.asarray(keys[0].astype(u64) << u64(32) | keys[1])


def split(wide: Array) -> Array:
    return np.array([wide >> u64(32), wide & u64(0xFFFFFFFF)], dtype=u32)


def subkeys(keys: Array, count: int) -> Array:
    """[2, count * run]: that many independent keys for each run."""
    return split(_scramble(joined(keys) + _scramble(np.arange(count, dtype=u64))[:, None]).ravel())


@helper
def _scramble(x: Any) -> Any:
    """SplitMix64's output function (Steele, Lea and Flood 2014)."""
    x = x + u64(0x9E3779B97F4A7C15)
    x = (x ^ x >> u64(30)) * u64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> u64(27)) * u64(0x94D049BB133111EB)
    return x ^ x >> u64(31)


@helper
def salt(step: int, slot: int) -> Any:
    return _scramble(u64(step) << u64(24) | u64(slot))


@helper
def bits(first: Any, second: Any, salted: Any) -> Any:
    """32 random bits from the halves of a key. It stays within 32 bits, so that it runs on SIMD lanes."""
    x = u32(u32(first ^ u32(salted)) * u32(0x9E3779B1))
    x = u32(u32(x ^ u32(x >> u32(16))) + u32(second ^ u32(salted >> u64(32))))
    x = u32(x * u32(0x7FEB352D))
    x = u32(u32(x ^ u32(x >> u32(15))) * u32(0x846CA68B))
    return u32(x ^ u32(x >> u32(16)))


@helper
def _fraction(word: Any) -> Any:
    return np.float32(np.int32(word >> u32(8))) * np.float32(2.0**-24)


@helper
def uniform(first: Any, second: Any, salted: Any) -> Any:
    """In [0, 1), as a float32."""
    return _fraction(bits(first, second, salted))


@helper
def spread(seed: Any, salted: Any) -> Any:
    """Another uniform number from a seed, for one multiplication: an odd number times a random one is random."""
    return _fraction(u32(u32(u32(seed | u32(1)) * u32(salted | u64(1))) + u32(salted >> u64(32))))


@helper
def below(bound: int, first: Any, second: Any, salted: Any) -> Any:
    return np.int64(u64(bits(first, second, salted)) * u64(bound) >> u64(32))


@helper
def pick(count: Any, key: Array, step: int, slot: int = 0) -> Any:
    """One of so many, for one run."""
    return below(count, key[0], key[1], salt(step, slot))


@helper
def chance(key: Array, step: int, slot: int) -> Any:
    """In [0, 1), for one run."""
    return bits(key[0], key[1], salt(step, slot)) * 2.0**-32


@kernel
def _fill(keys: Array, steps: Array, slot: int, out: Array) -> None:
    for at in range(len(out)):
        out[at] = chance(keys[:, at], steps[at], slot)


def uniforms(keys: Array, steps: Array, slot: int) -> Array:
    """A chance for each key, at its own step."""
    _fill(np.ascontiguousarray(keys), steps, slot, out := np.empty(len(steps)))
    return out
