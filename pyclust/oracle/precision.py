"""The oracle's arithmetic, and how much slack the other side gets.

Every float is exactly some decimal, and we work to 60 digits, so our own rounding never matters.
The other side's does. A number may be off by rtol times its own size. Where a centre has to be
stored, it may also be off by a few units in the last place (ulps) of its coordinates, which on
timestamps is far more. There is no absolute tolerance.
"""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from decimal import Context, Decimal, localcontext
from struct import pack, unpack
from typing import Any, NamedTuple

from ..core.options import as_amount, as_choice

Vector = list[Decimal]
ZERO, INFINITY = Decimal(0), Decimal("Infinity")


class Precision(NamedTuple):
    """The other side's floats."""

    name: str
    bits: int
    rtol: Decimal

    @property
    def epsilon(self) -> Decimal:
        """One ulp of 1."""
        return Decimal(2) ** (1 - self.bits)

    def stored(self, value: float) -> float:
        """The nearest number that the other side can hold."""
        return float(value if self.name == "float64" else unpack("f", pack("f", value))[0])

    def mean_error(self, points: Sequence[Vector]) -> Decimal:
        """How far a stored mean of these points may be from the true one. Sums round as they go."""
        size = length(max(map(abs, column)) for column in zip(*points))
        return (4 + Decimal(len(points)).sqrt()) * self.epsilon * size


PRECISIONS = {
    "float64": Precision("float64", 53, Decimal("1e-9")),
    "float32": Precision("float32", 24, Decimal("1e-4")),
}


def as_precision(name: str, rtol: Any = None) -> Precision:
    """A precision by name, with its usual rtol or with the one given."""
    usual = PRECISIONS[as_choice(name, "precision", PRECISIONS)]
    return (
        usual if rtol is None else usual._replace(rtol=Decimal(as_amount(rtol, "rtol", zero=True)))
    )


def many_digits() -> AbstractContextManager[Context]:
    """The context for all of the oracle's decimals."""
    return localcontext(Context(prec=60))


def exact(rows: Iterable[Iterable[float]]) -> list[Vector]:
    """Floats as the decimals that they are."""
    return [list(map(Decimal, row)) for row in rows]


def total(values: Iterable[Decimal]) -> Decimal:
    return sum(values, ZERO)


def average(values: Iterable[Decimal]) -> Decimal:
    listed = list(values)
    return listed[0] if len(set(listed)) == 1 else total(listed) / len(listed)


def length(vector: Iterable[Decimal]) -> Decimal:
    return total(x * x for x in vector).sqrt()


def mean_of(points: Sequence[Vector]) -> Vector:
    return list(map(average, zip(*points)))
