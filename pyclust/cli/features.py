"""From the selected rows to what a method takes: points, strings, or mixed rows with a metric."""

from argparse import Namespace
from math import hypot, ulp
from typing import Any, cast

from .. import DistanceMatrix, Gower, InputError, Interval, Nominal, Ordinal, Ratio
from ..core.checks import Row
from ..dissimilarity.kinds import Kind
from ..dissimilarity.schema import fit_schema
from ..lessons.scaling import center_and_spread
from ..partition.mixed_points import MixedPoints
from .recipe import Recipe
from .selection import Selection
from .weights import read_weights, refusal, stretch

UNSCALED = ("haversine", "symmetric_binary", "asymmetric_binary")


class Features(Recipe):
    """A recipe, fitted to the file's rows.

    `data` is its result for the fitted rows, `metric` compares those, and `options` are what the
    method must be told. For a file of distances, `data` is its matrix.
    """

    def __init__(
        self, table: Selection, kinds: list[Kind], takes: str, args: Namespace,
        matrix: DistanceMatrix | None = None,
    ) -> None:  # fmt: skip
        used: list[Kind] = [Nominal()] * len(kinds) if takes == "categories" else kinds
        schema, self.columns = fit_schema(table.rows, used)
        numeric = [u for u, scale in enumerate(schema.scales) if scale.span is not None]
        complete = len(numeric) == len(kinds) and not any(None in row for row in table.rows)
        metric = "precomputed" if matrix else _metric_name(takes, complete, args)
        command = args.command if takes == "points" else f"--metric {metric}"
        super().__init__(used, list(map(_fixing_values, used, self.columns)), metric, command)
        if args.scale and self.metric_name in UNSCALED:
            raise InputError(f"--metric {args.metric} needs the values as they are: drop --scale")
        self.scaling = {
            u: self._scaling(u, args.scale)
            for u in numeric
            if self.are_points or (takes == "mixed" and not isinstance(kinds[u], Ordinal))
        }
        passed = [Interval() if u in self.scaling else kind for u, kind in enumerate(self.kinds)]
        self.options: dict[str, Any] = {"kinds": passed} if takes == "mixed" else {}
        self.weights = read_weights(table, args.weights)
        if self.weights and takes == "mixed" and args.gamma is None:  # gamma must not follow them
            unweighted = MixedPoints(*fit_schema(self.of(table), passed), gamma=None)
            self.options["gamma"] = unweighted.root_gamma**2
        weights = [self._weigh(u, name, args) for u, name in enumerate(table.names)]
        self.data = cast(Any, matrix or self.of(table))
        self.metric: Any = self.metric_name
        if self.metric_name == "gower":
            self.metric = Gower(self.data, kinds=passed, weights=weights)
        if takes == "items":
            self.options["metric"] = self.metric

    def unscaled(self, row: Row) -> list[Any]:
        """A centre, with the scaling undone."""
        cells = list(row)
        for u, (center, spread) in self.scaling.items():
            cells[u] = None if row[u] is None else row[u] * spread + center
        return cells

    def dominant(self) -> tuple[int, float] | None:
        """The column that outweighs the others in the squared distances, and its share."""
        if len(self.scaling) < 2 or self.metric_name in ("mahalanobis", "canberra", "haversine"):
            return None
        known = {u: [row[u] for row in self.data if row[u] is not None] for u in self.scaling}
        spreads = {u: center_and_spread(values or [0.0], "std")[1] for u, values in known.items()}
        widest = max(spreads, key=spreads.__getitem__)
        share = (spreads[widest] / (hypot(*spreads.values()) or 1.0)) ** 2
        is_meant = self.weights.get(widest, 1) > 1
        most = 0.9 if len(spreads) == 2 else 0.75
        return (widest, share) if share > most and not is_meant else None

    def _weigh(self, u: int, name: str, args: Namespace) -> float:
        """Work a column's weight into its scaling. If it has no scaling, return it for Gower."""
        if u not in self.weights:
            return 1.0
        if reason := refusal(args, self.metric_name, u in self.scaling):
            raise InputError(f"column {name!r} cannot be weighted: {reason}")
        if u not in self.scaling:
            return self.weights[u]
        center, spread = self.scaling[u]
        self.scaling[u] = center, spread / stretch(self.weights[u], self.metric_name) or ulp(0)
        return 1.0

    def _scaling(self, u: int, method: str | None) -> tuple[float, float]:
        cells, code = self.columns[u], self.schema.scales[u].code
        if not method or not (known := [code(cell) for cell in cells if cell is not None]):
            return 0.0, 1.0
        center, spread = center_and_spread(known, method)
        return center, spread or 1.0


def _fixing_values(kind: Kind, cells: list[Any]) -> list[Any]:
    """The fewest values that give a column the same scale: its ends, or all that are distinct."""
    known = [cell for cell in cells if cell is not None]
    if known and kind in (Interval(), Ratio("log"), Ratio("interval")):
        return [min(known), max(known)]
    return sorted(set(known))


def _metric_name(takes: str, all_numbers: bool, args: Namespace) -> str:
    if takes == "items":
        return str(args.metric or ("euclidean" if all_numbers else "gower"))
    if args.metric not in (None, "euclidean"):
        raise InputError(f"{args.command} has a distance of its own: use kmedoids for --metric")
    return "euclidean" if takes == "points" else "gower"
