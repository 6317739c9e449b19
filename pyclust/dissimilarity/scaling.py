"""Scalings that are fitted to some points. See lessons/scaling.py and lessons/mahalanobis.py."""

from math import dist
from typing import Any

from ..core.checks import PAIR, Header, Point, Points, Where, as_points, column_at, columns_of
from ..core.errors import InputError
from ..core.options import as_choice
from ..lessons import scaling
from ..lessons.mahalanobis import Singular, cholesky, covariance, mahalanobis, solve_lower
from .measure import Fitted, Measure

METHODS = ("mad", "std", "range")


def standardize(points: Points, *, method: str = "mad") -> list[Point]:
    """The points, with each column scaled by "mad", "std" or "range"."""
    return scaling.standardize(as_points(points), as_choice(method, "method", METHODS))


class Scaler:
    """A scaling that can be applied to new rows and undone. A constant column has spread 1.

    >>> scaler = Scaler([[10], [30]], method="range")
    >>> scaler([[15], [50]]), scaler.inverse([[0.5]])
    ([(0.25,), (2.0,)], [(20.0,)])
    """

    def __init__(self, points: Points, *, method: str = "mad") -> None:
        self.method = as_choice(method, "method", METHODS)
        columns = columns_of(as_points(points))
        self._header = Header.of(points, len(columns))
        fits = [scaling.center_and_spread(column, method) for column in columns]
        self.centers = [center for center, _ in fits]
        self.spreads = [spread or 1.0 for _, spread in fits]
        self._remainders = [
            0.0 if method == "range" else scaling.mean([x - center for x in column])
            for column, center in zip(columns, self.centers)
        ]

    def __call__(self, rows: Points) -> list[Point]:
        """From the data's units to scaled ones."""
        return list(zip(*([(x - m - r) / s for x in xs] for xs, m, r, s in self._columns(rows))))

    def inverse(self, rows: Points) -> list[Point]:
        """From scaled units back to the data's."""
        return list(zip(*([z * s + r + m for z in zs] for zs, m, r, s in self._columns(rows))))

    def _columns(self, rows: Points) -> list[tuple[Point, float, float, float]]:
        columns = columns_of(as_points(rows, "rows", like=self._header))
        return list(zip(columns, self.centers, self._remainders, self.spreads))


class Mahalanobis(Fitted):
    """Fit it to some points, and then pass it as a `metric`."""

    def __init__(self, points: Points) -> None:
        table = as_points(points)
        scaler = Scaler(table)  # changes no distance, but keeps the squares in range
        try:
            lower = cholesky(covariance(scaler(table)))
        except Singular as error:
            fault = " is constant, or follows from the columns before it, so the covariance has no"
            raise InputError(column_at(*error.args), fault, " inverse: leave it out") from None
        self._set_up(Header.of(points, len(table[0])), scaler, lower)

    def _set_up(self, header: Header, scaler: Scaler, lower: list[list[float]]) -> None:
        self._header, self._scaler, self._lower = header, scaler, lower
        self.measure = Measure(self._prepare, dist, is_metric=True, name="euclidean")

    def __call__(self, x: Any, y: Any) -> float:
        a, b = self._scaled([x, y], "x and y", PAIR)
        return mahalanobis([], a, b, self._lower)

    def _scaled(self, points: Any, name: str, where: Where) -> list[Point]:
        return as_points(self._scaler(as_points(points, name, where, self._header)), name, where)

    def _prepare(self, points: Any, name: str, where: Where) -> list[Point]:
        return [tuple(solve_lower(self._lower, x)) for x in self._scaled(points, name, where)]
