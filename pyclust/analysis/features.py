"""Fitting a recipe to the selected rows: the metric, and each column's scaling and weight."""

from math import ulp
from typing import Any

from ..core.errors import InputError
from ..dissimilarity.gower import Gower
from ..dissimilarity.kinds import Interval, Kind, Nominal, Ordinal, Ratio
from ..dissimilarity.matrix import DistanceMatrix
from ..dissimilarity.schema import fit_schema
from ..lessons.scaling import center_and_spread
from ..neighbors.inputs import Coordinates
from ..partition.kprototypes.mixed_points import MixedPoints
from .places import are_places
from .recipe import Recipe, Scaling
from .selection import Selection
from .settings import Settings
from .squares import Square
from .units import may_be_scaled, widest_by_unit
from .weights import find_weights, reason_for_no_weight, stretch

AUTOMATIC_SCALE = "std"  # It gives every column the same share of the squared distances.
NEVER_SCALED = ("haversine", "symmetric_binary", "asymmetric_binary")


class Features(Recipe):
    """A recipe that has been fitted to a table.

    `data` is what it makes of the fitted rows, or for a table of distances, the matrix. `metric`
    compares those, and `options` are what else the method must be told. `scale` names the scaling
    that was used. If that was chosen for the user, `unlike_column` names the cause.
    """

    def __init__(
        self,
        table: Selection,
        kinds: list[Kind],
        settings: Settings,
        matrix: DistanceMatrix | Square | None,
    ) -> None:
        takes = settings.method.takes
        if takes == "categories":
            kinds = [Nominal() for _ in kinds]
        schema, self.columns = fit_schema(table.rows, kinds)
        numeric = [u for u, scale in enumerate(schema.scales) if scale.span is not None]
        all_numbers = len(numeric) == len(kinds) and not any(None in row for row in table.rows)
        is_distances = isinstance(matrix, DistanceMatrix)
        metric_name = "precomputed" if is_distances else _metric_name(settings, all_numbers)
        values = [_values_that_fix(kind, cells) for kind, cells in zip(kinds, self.columns)]
        super().__init__(settings.method, metric_name, kinds, values)

        numbers = {u: self._numbers_in(u) for u in numeric if self._enters_as_a_number(u)}
        self.unlike_column = _unlike_column(table, numbers, settings, metric_name)
        self.scale = settings.scale if self.unlike_column is None else AUTOMATIC_SCALE
        if self.scale == "none":
            self.scale = None
        if self.scale and metric_name in NEVER_SCALED:
            raise InputError(f"--metric {metric_name} needs the values as they are: drop --scale")
        self.scaling = {u: _scaling_of(numbers[u], self.scale) for u in numbers}
        # A scaled column reaches the method as plain numbers, whatever its kind was.
        passed_kinds = [Interval() if u in self.scaling else kind for u, kind in enumerate(kinds)]

        self.options: dict[str, Any] = {}
        self.weights = find_weights(table, settings.weights)
        if takes == "mixed":
            self.options["kinds"] = passed_kinds
            if self.weights and "gamma" not in settings.options:
                # The default gamma follows the variances, and so it would undo the weights.
                unweighted = MixedPoints(*fit_schema(self.of(table), passed_kinds), gamma=None)
                self.options["gamma"] = unweighted.root_gamma**2
        gower_weights = self._apply_weights(table, settings)

        items = [] if matrix else self.of(table)
        if settings.metric == "euclidean":
            items = Coordinates(items)
        self.data: Any = matrix or items
        self.metric: str | Gower = metric_name
        if metric_name == "gower":
            self.metric = Gower(items, kinds=passed_kinds, weights=gower_weights)
        if takes == "items":
            self.options["metric"] = self.metric

    def _enters_as_a_number(self, u: int) -> bool:
        """Of the methods that take mixed rows, only k-prototypes uses numbers in their units."""
        if self.method.takes == "mixed":
            return not isinstance(self.kinds[u], Ordinal)
        return self.are_points

    def _numbers_in(self, u: int) -> list[float]:
        """A column's known values as the method would see them: numbers, logarithms or ranks."""
        code = self.schema.scales[u].code
        return [code(cell) for cell in self.columns[u] if cell is not None]

    def _apply_weights(self, table: Selection, settings: Settings) -> list[float]:
        """Work each weight into its column's scaling. Return the others, for Gower's distance."""
        gower_weights = [1.0] * len(self.kinds)
        for u, weight in sorted(self.weights.items()):
            if reason := reason_for_no_weight(settings, self.metric_name, u in self.scaling):
                raise InputError(f"column {table.names[u]!r} cannot be weighted: {reason}")
            if u in self.scaling:
                center, divisor = self.scaling[u]
                divisor /= stretch(weight, self.metric_name)
                self.scaling[u] = Scaling(center, max(divisor, ulp(0)))  # It must not round to 0.
            else:
                gower_weights[u] = weight
        return gower_weights


def _unlike_column(
    table: Selection, numbers: dict[int, list[float]], settings: Settings, metric_name: str
) -> str | None:
    """The name of a column whose unit is a reason to scale, if the user has left that open."""
    if settings.scale or not may_be_scaled(settings, metric_name) or are_places(table.columns):
        return None
    place = widest_by_unit(list(numbers.values()))
    return None if place is None else table.names[list(numbers)[place]]


def _scaling_of(numbers: list[float], scale: str | None) -> Scaling:
    if scale is None or not numbers:
        return Scaling()
    center, spread = center_and_spread(numbers, scale)
    return Scaling(center, spread or 1.0)


def _values_that_fix(kind: Kind, cells: list[Any]) -> list[Any]:
    """The fewest values that give a column the same scale: its ends, or all that are distinct."""
    known = [cell for cell in cells if cell is not None]
    if known and kind in (Interval(), Ratio("log"), Ratio("interval")):
        return [min(known), max(known)]
    return sorted(set(known))


def _metric_name(settings: Settings, all_numbers: bool) -> str:
    method = settings.method
    if method.takes == "items":
        return settings.metric or ("euclidean" if all_numbers else "gower")
    if settings.metric not in (None, "euclidean"):
        raise InputError(f"{method.name} has a distance of its own: use kmedoids for --metric")
    return "euclidean" if method.takes == "points" else "gower"
