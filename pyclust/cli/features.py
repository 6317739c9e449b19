"""From the selected rows to what a method takes: points, strings, or mixed rows with a metric."""

from argparse import Namespace
from math import hypot, ulp
from shlex import quote
from typing import Any, cast

from .. import DistanceMatrix, Gower, InputError, Interval, Nominal, Ordinal
from ..core.checks import Row
from ..dissimilarity.kinds import Kind
from ..dissimilarity.schema import fit_schema
from ..lessons.scaling import center_and_spread
from ..partition.mixed_points import MixedPoints
from .selection import Selection
from .weights import read_weights, refusal, stretch

ON_CELLS = ("hamming", "simple_matching", "edit_distance")  # metrics that take any values
UNSCALED = ("haversine", "symmetric_binary", "asymmetric_binary")


class Features:
    """A recipe, fitted to the file's rows, that can be applied to new rows too.

    `data` is its result for the fitted rows, `metric` compares those, and `options` are what the
    method must be told. For a file of distances, `data` is its matrix.
    """

    def __init__(
        self, table: Selection, kinds: list[Kind], takes: str, args: Namespace,
        matrix: DistanceMatrix | None = None,
    ) -> None:  # fmt: skip
        self.kinds: list[Kind] = [Nominal()] * len(kinds) if takes == "categories" else kinds
        self.schema, self.columns = fit_schema(table.rows, self.kinds)
        numeric = [u for u, scale in enumerate(self.schema.scales) if scale.span is not None]
        complete = len(numeric) == len(kinds) and not any(None in row for row in table.rows)
        self.metric_name = "precomputed" if matrix else _metric_name(takes, complete, args)
        self.are_points = self.metric_name not in ("gower", "precomputed", *ON_CELLS)
        self.are_strings = self.metric_name in ON_CELLS and len(kinds) == 1
        if args.scale and self.metric_name in UNSCALED:
            raise InputError(f"--metric {args.metric} needs the values as they are: drop --scale")
        self.command = args.command if takes == "points" else f"--metric {self.metric_name}"
        # The columns that enter as numbers in their own units, with the centre and spread of each.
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

    def of(self, table: Selection) -> list[Any]:
        """What the method takes, for these rows."""
        codes = self.schema.encode(table.rows)
        if self.are_points:
            self._require_numbers(table)
        if self.are_strings:
            return [table.source.cells[table.names[0]][row] for row in table.kept]
        columns: list[Any] = list(zip(*table.rows))
        for u, (center, spread) in self.scaling.items():
            columns[u] = [None if row[u] is None else (row[u] - center) / spread for row in codes]
        return list(zip(*columns))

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

    def _require_numbers(self, table: Selection) -> None:
        faults = []
        if names := [name for u, name in enumerate(table.names) if u not in self.scaling]:
            values = table.columns[table.names.index(names[0])].values
            example = next(x for x in values if x is not None)
            faults.append(
                f"column {names[0]!r} holds categories such as {example!r} "
                f"(leave them out with {_ignoring(names)})"
            )
        gaps = [(i, u) for i, row in enumerate(table.rows) for u in self.scaling if row[u] is None]
        if gaps:
            row, u = gaps[0]
            faults.append(
                f"line {table.line(row)}, column {table.names[u]!r} is missing "
                "(set such rows aside with --missing drop)"
            )
        if faults:
            raise InputError(
                f"{self.command} needs complete numbers, but {', and '.join(faults)}. "
                "kmedoids and kprototypes take categories and gaps as they are"
            )


def _metric_name(takes: str, all_numbers: bool, args: Namespace) -> str:
    if takes == "items":
        return str(args.metric or ("euclidean" if all_numbers else "gower"))
    if args.metric not in (None, "euclidean"):
        raise InputError(f"{args.command} has a distance of its own: use kmedoids for --metric")
    return "euclidean" if takes == "points" else "gower"


def _ignoring(names: list[str]) -> str:
    """Options that a user can paste into a shell."""
    lists = names if any("," in name for name in names) else [",".join(names)]
    return " ".join(f"--ignore{'=' if text[0] == '-' else ' '}{quote(text)}" for text in lists)
