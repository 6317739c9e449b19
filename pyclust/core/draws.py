"""Seeded random draws that come out the same on every version of Python.

Python promises a stable sequence only for Random.random(), so every draw is made from that.
"""

from random import Random

from .options import as_integer


class Draws:
    """A private stream of random numbers."""

    def __init__(self, seed: int) -> None:
        self.share = Random(as_integer(seed, "seed", least=0)).random  # uniform in [0, 1)

    def shares(self, count: int) -> list[float]:
        """Several uniform numbers in [0, 1)."""
        return [self.share() for _ in range(count)]

    def sample(self, size: int, count: int) -> list[int]:
        """`count` different numbers below `size`, in random order (Fisher and Yates's shuffle)."""
        moved: dict[int, int] = {}
        for i in range(count):
            j = i + int(self.share() * (size - i))
            moved[i], moved[j] = moved.get(j, j), moved.get(i, i)
        return [moved[i] for i in range(count)]
