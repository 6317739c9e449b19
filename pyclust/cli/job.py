"""One clustering job: from the options to a fitted result and its scores."""

from argparse import Namespace
from collections.abc import Callable
from functools import cached_property
from typing import Any

from .. import NOISE, InputError, Interval, describe
from ..catalogue import METHODS
from ..core.display import as_datetime
from ..core.labels import members
from ..core.results import central_rows, public_fields
from ..dissimilarity.kinds import Kind
from ..tables.columns import Column, Columns
from ..validity.describe import Description, Profile
from .assign import Assigned, assign, open_new
from .distance_file import read_distances
from .features import Features
from .fitting import Fit, options_for
from .model import Model, model_of
from .places import center_of, latitude_and_longitude, radius_of
from .scores import external_scores, internal_scores
from .selection import Selection, choose, naming_lines, open_columns
from .weights import restated


class Job:
    """Everything that the summary, the JSON and the picture draw on."""

    def __init__(self, args: Namespace, progress: Callable[[str], None]) -> None:
        self.args, self.method = args, METHODS[args.command]
        progress("reading the table")
        source = open_columns(args.file, args)
        self.square = read_distances(source, args)
        self.on_globe = args.metric == "haversine" and self.method.takes == "items"
        self.unit = " km" * self.on_globe  # to write after a distance
        self.notes: list[str] = []
        columns, kinds, self.set_aside = self._columns(source)
        self.table = Selection(source, columns, args.missing == "drop")
        self.options = options_for(self.method, args, self.table)
        self.options.pop("metric", None)  # the features say which, if the method takes one
        with naming_lines(self.table):
            matrix = self.square.matrix if self.square else None
            self.features = Features(self.table, kinds, self.method.takes, args, matrix)
            self.options |= self.features.options
            self.fit = Fit(self.method, self.features, self.options, args.by, progress)
        progress("scoring")
        self.result, self.labels, self.choice = self.fit.result, self.fit.labels, self.fit.choice
        self.clusters = members(self.labels)
        self.scores = internal_scores(self.features, self.labels, self.options.get("xp"))
        self.noise_left_out = self.labels.count(NOISE) if self.scores else 0
        if args.reference:
            self.scores |= external_scores(self.labels, self.table.classes(args.reference))
        self.found = self.fields(self.result) | (self._circles() if self.on_globe else {})
        names = ("eps", "xi", "min_points") if "eps" in args else ()
        self.radius = {name: self.options[name] for name in names if name in self.options}
        self.new = self._assign(args.assign) if args.assign else None

    @cached_property
    def restated(self) -> int | None:
        """The column whose categories the clusters merely restate, if there is one."""
        return None if self.square else restated(self.table, self.features.kinds, self.labels)

    @cached_property
    def model(self) -> Model:
        with naming_lines(self.table):
            return model_of(self.fit, self.table, self.args)

    @cached_property
    def steps(self) -> list[Any]:
        return self.fit.steps()

    def labelled(self) -> tuple[Selection, list[int]]:
        """The rows that --output writes, and their labels."""
        return (self.new.table, self.new.labels) if self.new else (self.table, self.labels)

    def fields(self, result: Any) -> dict[str, Any]:
        """The fields of the result or of a step, in terms of the file's rows and units."""
        kept, units = self.table.kept, [spread for _, spread in self.features.scaling.values()]
        translations: dict[Any, Callable[[Any], Any]] = {
            "by row": self.table.spread,
            "row": (file_row := lambda row: None if row is None else kept[row]),
            "row by row": lambda rows: self.table.spread(list(map(file_row, rows))),
            "edges": lambda edges: [(kept[a], kept[b], length) for a, b, length in edges],
            "pairs": lambda pairs: [(kept[a], kept[b]) for a, b in pairs],
            "records": lambda records: list(map(self.fields, records)),
            "rows": lambda rows: [kept[row] for row in rows],
            "point": self.features.unscaled,
            "points": lambda points: list(map(self.features.unscaled, points)),
            "centers": lambda centers: list(map(self.features.unscaled, centers)),
            "covariances": lambda matrices: [
                [[x * a * b for x, b in zip(row, units)] for row, a in zip(matrix, units)]
                for matrix in matrices
            ],
            "subspaces": lambda clusters: list(map(self._ranges, clusters)),
        }
        fields = {}
        for name, meaning, value in public_fields(result):
            key = meaning if meaning in ("centers", "subspaces") else name
            fields[key] = translations[meaning](value) if meaning in translations else value
        if (rows := central_rows(result)[1]) and not self.square:
            fields["centers"] = [self.table.rows[row] for row in rows]
        return fields

    def centers(self) -> list[Any] | None:
        """The centres as the method saw them, if it has any."""
        if (rows := central_rows(self.result)[1]) and not self.square:
            return [self.features.data[row] for row in rows]
        return {meaning: x for _, meaning, x in public_fields(self.result)}.get("centers")

    def _columns(self, source: Columns) -> tuple[list[Column], list[Kind], dict[str, str]]:
        """The columns to use, the kind of each, and why each other column is set aside."""
        if self.square:
            return (
                self.square.columns,
                [Interval() for _ in self.square.columns],
                self.square.set_aside,
            )
        columns, kinds, aside = choose(source, self.args)
        if not self.on_globe:
            return columns, kinds, aside
        pair, by_name = latitude_and_longitude(columns)
        if not by_name:
            north, east = (column.name for column in columns)
            taken = f"{north} was taken as the latitude and {east} as the longitude"
            self.notes.append(f"{taken}; --columns sets another order.")
        others = (column.name for u, column in enumerate(columns) if u not in pair)
        aside |= dict.fromkeys(others, "neither latitude nor longitude")
        return [columns[u] for u in pair], [kinds[u] for u in pair], aside

    def _circles(self) -> dict[str, Any]:
        """The centre and radius of each cluster of places. A medoid is its cluster's centre."""
        data = self.features.data
        parts = [[data[i] for i in rows] for label, rows in self.clusters.items() if label != NOISE]
        centers = self.centers() or list(map(center_of, parts))
        return {"centers": centers, "radii": list(map(radius_of, parts, centers))}

    def _ranges(self, cluster: Any) -> dict[str, list[float]]:
        scaling, names = self.features.scaling, self.table.names
        return {
            names[u]: [end * scaling[u][1] + scaling[u][0] for end in ends]
            for u, ends in zip(cluster.columns, cluster.ranges)
        }

    def description(self) -> Description:
        """What sets each cluster apart. Means of distances or of longitudes would say nothing."""
        if self.square or self.on_globe:
            return Description([Profile(j, len(rows), []) for j, rows in self.clusters.items()])
        columns, kinds = self.features.columns.copy(), self.features.kinds
        for u, column in enumerate(self.table.columns):
            if column.type == "date" and isinstance(kinds[u], Interval):
                columns[u] = [None if x is None else as_datetime(x) for x in columns[u]]
        return describe(zip(*columns), self.labels, columns=self.table.names, kinds=kinds)

    def _assign(self, path: str) -> Assigned:
        """The new rows, read like the old ones, and a label for each."""
        if not hasattr(self.result, "predict"):
            raise InputError(f"{self.args.command} cannot label new rows: leave out --assign")
        try:
            return assign(self.model, open_new(path, self.model, self.args), self.args.missing)
        except InputError as error:
            raise InputError(f"--assign {path}: {error}") from None
