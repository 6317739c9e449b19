"""The oracle's arithmetic, and the rounding error that it allows the code under test.

Every float is exactly some decimal, and we work to 60 digits, so our own rounding never matters.
The code under test does round, so each number that it gives may be off by rtol times its own size.
Where it has to store a mean, that may also be off by a few units in the last place (ulps) of the
coordinates, which on timestamps is far more. There is no absolute tolerance.
"""

from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from decimal import (
    ROUND_HALF_EVEN,
    Context,
    Decimal,
    DivisionByZero,
    InvalidOperation,
    Overflow,
    localcontext,
)
from struct import pack, unpack
from typing import Any, NamedTuple

from ..core.options import as_amount, as_choice

Vector = list[Decimal]
Matrix = list[Vector]
ZERO, INFINITY = Decimal(0), Decimal("Infinity")


class Precision(NamedTuple):
    """The floating-point type of the code under test, and the relative tolerance for it."""

    name: str
    bits: int
    rtol: Decimal

    @property
    def is_double(self) -> bool:
        return self.name == "float64"

    @property
    def epsilon(self) -> Decimal:
        """One ulp of 1."""
        return Decimal(2) ** (1 - self.bits)

    def stored(self, value: float) -> float:
        """The nearest number that this floating-point type can hold."""
        return float(value if self.is_double else unpack("f", pack("f", value))[0])

    def mean_error(self, points: Sequence[Vector]) -> Decimal:
        """How far a mean of these points, summed and stored in floats, may be from the true one."""
        size = length(max(map(abs, column)) for column in zip(*points))
        return (4 + Decimal(len(points)).sqrt()) * self.epsilon * size


PRECISIONS = {
    "float64": Precision("float64", 53, Decimal("1e-9")),
    "float32": Precision("float32", 24, Decimal("1e-4")),
}


def as_precision(name: str, rtol: Any = None) -> Precision:
    """A precision by name, with its usual rtol or with the one given."""
    usual = PRECISIONS[as_choice(name, "precision", PRECISIONS)]
    if rtol is None:
        return usual
    return usual._replace(rtol=Decimal.from_float(as_amount(rtol, "rtol", zero=True)))


def many_digits() -> AbstractContextManager[Context]:
    """The context for all of the oracle's decimals. It takes no setting from the caller's."""
    traps: list[Any] = [DivisionByZero, InvalidOperation, Overflow]
    return localcontext(Context(60, ROUND_HALF_EVEN, -999_999, 999_999, 1, 0, [], traps))


def exact(rows: Iterable[Iterable[float]]) -> list[Vector]:
    """The rows, with each float converted to the decimal of exactly the same value."""
    return [list(map(Decimal.from_float, row)) for row in rows]


def total(values: Iterable[Decimal]) -> Decimal:
    return sum(values, ZERO)


def average(values: Iterable[Decimal]) -> Decimal:
    listed = list(values)
    return listed[0] if len(set(listed)) == 1 else total(listed) / len(listed)


def length(vector: Iterable[Decimal]) -> Decimal:
    return total(x * x for x in vector).sqrt()


def mean_of(points: Sequence[Vector]) -> Vector:
    return list(map(average, zip(*points)))
