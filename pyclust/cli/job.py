"""One clustering job: from the options to a fitted result and its scores."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from .. import InputError, Interval, describe
from ..catalogue import METHODS
from ..core.display import as_datetime
from ..core.labels import members
from ..core.results import public_fields
from ..validity.describe import Description
from .features import Features
from .fitting import Fit, options_for
from .scores import external_scores, internal_scores
from .selection import Selection, choose, open_columns


class Job:
    """Everything that the summary, the JSON and the picture draw on."""

    def __init__(self, args: Namespace, progress: Callable[[str], None]) -> None:
        self.args, self.method = args, METHODS[args.command]
        progress("reading the table")
        source = open_columns(args.file, args)
        columns, kinds, self.set_aside = choose(source, args)
        self.table = Selection(source, columns, args.missing == "drop")
        self.options = options_for(self.method, args, self.table)
        with naming_lines(self.table):
            self.features = Features(self.table, kinds, self.method.takes, args)
            self.options |= self.features.options
            self.fit = Fit(self.method, self.features, self.options, args.by, progress)
        progress("scoring")
        self.result, self.labels, self.choice = self.fit.result, self.fit.labels, self.fit.choice
        self.clusters = members(self.labels)
        self.scores = internal_scores(self.features, self.labels, self.options.get("xp"))
        if args.reference:
            self.scores |= external_scores(self.labels, self.table.classes(args.reference))
        self.found = self.fields(self.result)
        self.radius = {name: self.options[name] for name in ("eps", "min_points") if "eps" in args}
        self.new = self._assign(args.assign) if args.assign else None

    @cached_property
    def steps(self) -> list[Any]:
        return self.fit.steps()

    def labelled(self) -> tuple[Selection, list[int]]:
        """The rows that --output writes, and their labels."""
        return self.new or (self.table, self.labels)

    def fields(self, result: Any) -> dict[str, Any]:
        """The fields of the result or of a step, in terms of the file's rows and units."""
        kept, units = self.table.kept, [spread for _, spread in self.features.scaling.values()]
        translations: dict[Any, Callable[[Any], Any]] = {
            "by row": self.table.spread,
            "row": kept.__getitem__,
            "rows": lambda rows: [kept[row] for row in rows],
            "point": self.features.unscaled,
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
        if hasattr(result, "medoids"):
            fields["centers"] = [self.table.rows[row] for row in result.medoids]
        return fields

    def centers(self) -> list[Any] | None:
        """The centres as the method saw them, if it has any."""
        if hasattr(self.result, "medoids"):
            return [self.features.data[row] for row in self.result.medoids]
        return {meaning: x for _, meaning, x in public_fields(self.result)}.get("centers")

    def _ranges(self, cluster: Any) -> dict[str, list[float]]:
        scaling, names = self.features.scaling, self.table.names
        return {
            names[u]: [end * scaling[u][1] + scaling[u][0] for end in ends]
            for u, ends in zip(cluster.columns, cluster.ranges)
        }

    def description(self) -> Description:
        """What sets each cluster apart."""
        columns, kinds = self.features.columns.copy(), self.features.kinds
        for u, column in enumerate(self.table.columns):
            if column.type == "date" and isinstance(kinds[u], Interval):
                columns[u] = [None if x is None else as_datetime(x) for x in columns[u]]
        return describe(zip(*columns), self.labels, columns=self.table.names, kinds=kinds)

    def _assign(self, path: str) -> tuple[Selection, list[int]]:
        """The new rows, and a label for each."""
        if not hasattr(self.result, "predict"):
            raise InputError(f"{self.args.command} cannot label new rows: leave out --assign")
        try:
            source = open_columns(path, self.args, like=self.table.source)
            columns = [source.parse(source.find(old.name), old.type) for old in self.table.columns]
            table = Selection(source, columns, self.args.missing == "drop")
            with naming_lines(table):
                return table, self.result.predict(self.features.of(table))
        except InputError as error:
            raise InputError(f"--assign {path}: {error}") from None


@contextmanager
def naming_lines(table: Selection) -> Iterator[None]:
    """The library's messages count from 0. A user with a file needs its lines and names."""
    try:
        yield
    except InputError as error:
        raise error.naming(
            row=lambda row: f"line {table.line(row)}",
            column=lambda u: f"column {table.names[u]!r}",
            link=lambda rows: ",".join(str(table.kept[row] + 1) for row in rows),
        ) from None
