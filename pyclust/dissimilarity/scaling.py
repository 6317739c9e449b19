"""Scalings that are fitted to some points. See lessons/scaling.py and lessons/mahalanobis.py."""

from math import dist, hypot
from typing import Any, NamedTuple

from ..core.checks import PAIR, Header, Point, Points, Where, as_points, column_at, columns_of
from ..core.cholesky import cholesky
from ..core.errors import InputError
from ..core.linear import gram
from ..core.options import as_choice
from ..core.results import Inputs
from ..lessons import scaling
from ..lessons.mahalanobis import Singular, solve_lower
from .measure import Fitted, Measure

METHODS = ("mad", "std", "range")


def standardize(points: Points, *, method: str = "mad") -> list[Point]:
    """The points, with each column scaled by "mad", "std" or "range"."""
    columns = columns_of(as_points(points))
    method = as_choice(method, "method", METHODS)
    scaled_columns = [scaling.scale_column(column, method) for column in columns]
    return list(zip(*scaled_columns))


class _FittedColumn(NamedTuple):
    """A column of new rows, with what a Scaler has learnt about that column."""

    values: Point
    center: float
    remainder: float
    spread: float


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
        self.centers: list[float] = []
        self.spreads: list[float] = []
        self._remainders: list[float] = []  # what rounding left out of each centre
        for column in columns:
            center, spread = scaling.center_and_spread(column, method)
            self.centers.append(center)
            self.spreads.append(spread or 1.0)
            if method == "range":
                self._remainders.append(0.0)  # the minimum is not rounded
            else:
                self._remainders.append(scaling.mean([x - center for x in column]))

    def __call__(self, rows: Points) -> list[Point]:
        """From the data's units to scaled ones."""
        columns = []
        for values, center, remainder, spread in self._columns(rows):
            columns.append([(x - center - remainder) / spread for x in values])
        return list(zip(*columns))

    def inverse(self, rows: Points) -> list[Point]:
        """From scaled units back to the data's."""
        columns = []
        for values, center, remainder, spread in self._columns(rows):
            columns.append([z * spread + remainder + center for z in values])
        return list(zip(*columns))

    def state(self) -> dict[str, Any]:
        """All that was fitted, by name."""
        return {
            "method": self.method,
            "centers": self.centers,
            "spreads": self.spreads,
            "remainders": self._remainders,
            "header": self._header,
        }

    @classmethod
    def from_state(
        cls,
        *,
        method: str,
        centers: list[float],
        spreads: list[float],
        remainders: list[float],
        header: Header,
    ) -> "Scaler":
        """The scaler that has this state, with no fitted rows."""
        scaler = cls.__new__(cls)
        scaler.method = method
        scaler.centers = centers
        scaler.spreads = spreads
        scaler._remainders = remainders
        scaler._header = header
        return scaler

    def _columns(self, rows: Points) -> list[_FittedColumn]:
        columns = columns_of(as_points(rows, "rows", like=self._header))
        return [
            _FittedColumn(values, self.centers[u], self._remainders[u], self.spreads[u])
            for u, values in enumerate(columns)
        ]


class Mahalanobis(Fitted):
    """Fit it to some points, and then pass it as a `metric`."""

    def __init__(self, points: Points) -> None:
        table = as_points(points)
        # Scaling changes no Mahalanobis distance, but it keeps the squares in the range of a float.
        scaler = Scaler(table)
        try:
            lower = cholesky(_covariance(scaler(table)))
        except Singular as error:
            raise InputError(
                column_at(error.args[0]),
                " is constant, or follows from the columns before it, so the covariance has no"
                " inverse: leave it out",
            ) from None
        self._set_up(Header.of(points, len(table[0])), scaler, lower)

    @property
    def inputs(self) -> Inputs:
        return Inputs("mahalanobis", self._header)

    def state(self) -> dict[str, Any]:
        return {"header": self._header, "scaler": self._scaler, "cholesky": self._lower}

    @classmethod
    def from_state(
        cls, *, header: Header, scaler: Scaler, cholesky: list[list[float]]
    ) -> "Mahalanobis":
        """The metric that has this state, with no fitted rows."""
        metric = cls.__new__(cls)
        metric._set_up(header, scaler, cholesky)
        return metric

    def _set_up(self, header: Header, scaler: Scaler, lower: list[list[float]]) -> None:
        """Set every field from what was fitted."""
        self._header = header
        self._scaler = scaler
        self._lower = lower  # the Cholesky factor of the scaled points' covariance
        self.measure = Measure(self._whitened, dist, is_metric=True, name="euclidean")

    def __call__(self, x: object, y: object) -> float:
        # For a single pair we subtract first, which is more precise if the points are close.
        scaled_x, scaled_y = self._scaled([x, y], "x and y", PAIR)
        difference = [a - b for a, b in zip(scaled_x, scaled_y)]
        return hypot(*solve_lower(self._lower, difference))

    def _scaled(self, points: object, name: str, where: Where) -> list[Point]:
        scaled = self._scaler(as_points(points, name, where, like=self._header))
        return as_points(scaled, name, where)  # a new point may be too large after scaling

    def _whitened(self, points: object, name: str, where: Where) -> list[Point]:
        """The points, transformed so that their Euclidean distance is the Mahalanobis distance."""
        return [tuple(solve_lower(self._lower, x)) for x in self._scaled(points, name, where)]


def _covariance(points: list[Point]) -> list[list[float]]:
    """The lesson's covariance, with each product found once. For a single point it is all 0."""
    centered_columns = [scaling.deviations(column) for column in columns_of(points)]
    divisor = max(len(points) - 1, 1)
    matrix = []
    for products in gram(centered_columns):
        matrix.append([product / divisor for product in products])
    return matrix
