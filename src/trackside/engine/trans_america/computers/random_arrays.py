"""Arrays of random numbers, from one draw of `Random.random`."""

from math import prod
from random import Random

import numpy as np
from numpy.typing import NDArray

from trackside.engine.trans_america.computers.grid import Integers


class RandomArrays:
    """A SplitMix64 generator. numpy's own may change their streams between versions."""

    def __init__(self, chance: Random) -> None:
        self._count = int(chance.random() * 2**53)

    def fractions(self, *shape: int) -> NDArray[np.float64]:
        """An array of numbers from 0 up to, but not including, 1."""
        first, self._count = self._count, self._count + prod(shape)
        bits = np.arange(first, self._count, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        fractions: NDArray[np.float64] = (bits >> np.uint64(32)).reshape(shape) / 2**32
        return fractions

    def below(self, limit: int, *shape: int) -> Integers:
        return (self.fractions(*shape) * limit).astype(np.intp)

    def spread(self, weights: NDArray[np.float64], count: int) -> Integers:
        """Indices in proportion to their weights, evenly spaced to cut the noise, and shuffled."""
        running = np.cumsum(weights)
        marks = (np.arange(count) + self.fractions(1)) / count * running[-1]
        picks: Integers = np.searchsorted(running[:-1], marks, side="right")
        return picks[np.argsort(self.below(2**15, count).astype(np.int16), kind="stable")]
