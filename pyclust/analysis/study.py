"""The clustering of one table: from its columns to a result and its scores."""

from functools import cached_property
from typing import Any

from ..core.display import as_datetime
from ..core.labels import NOISE, members
from ..core.results import central_rows, public_fields
from ..dissimilarity.kinds import Interval
from ..tables.columns import Columns
from ..validity.describe import Description, Profile, describe
from ..validity.progress import report
from ..validity.resampling import Stability
from .fields import Translator
from .fitting import Fit
from .places import center_of, radius_of
from .preparing import Prepared
from .scores import external_scores, internal_scores
from .selection import in_terms_of
from .settings import Settings
from .stability import stability_of


class Study(Prepared):
    """Everything that the summary, the pictures and the model draw on.

    Here, `labels` and `clusters` count only the rows that `table` has kept.
    """

    def __init__(self, source: Columns, settings: Settings) -> None:
        super().__init__(source, settings)
        with in_terms_of(self.table, settings.first_row):
            self.fit = Fit(settings, self.table, self.features)
        self.result = self.fit.result
        self.labels = self.fit.labels
        self.clusters = members(self.labels)
        self.k = len(self.clusters.keys() - {NOISE})

        report("scoring")
        self.scores = internal_scores(self.features, self.labels, self.fit.xp)
        self.noise_left_out = self.labels.count(NOISE) if self.scores else 0
        if settings.reference:
            self.scores |= external_scores(self.labels, self.table.classes(settings.reference))

        self.translator = Translator(self.table, self.features)
        self.found = self.translator.fields(self.result)  # in the table's own rows and units
        if self.on_globe:
            self.found |= self._centers_and_radii()

    @property
    def density_options(self) -> dict[str, Any]:
        """The options that say what is dense, for the methods that take an eps."""
        if "eps" not in self.method.options.split():
            return {}
        options = self.fit.options
        return {name: options[name] for name in ("eps", "xi", "min_points") if name in options}

    @cached_property
    def steps(self) -> list[Any]:
        return self.fit.steps()

    @cached_property
    def stability(self) -> Stability | None:
        return stability_of(self.fit)

    def centers(self) -> list[Any]:
        """The centres as the method saw them. Some methods have none."""
        _, rows = central_rows(self.result)
        if rows and not self.square:
            return [self.features.data[row] for row in rows]
        for _, meaning, value in public_fields(self.result):
            if meaning == "centers":
                return list(value)
        return []

    @cached_property
    def description(self) -> Description:
        """What sets each cluster apart. Means of distances or of longitudes would say nothing."""
        if self.square or self.on_globe:
            return Description([Profile(j, len(rows), []) for j, rows in self.clusters.items()])
        kinds = self.features.kinds
        columns = list(self.features.columns)
        for u, column in enumerate(self.table.columns):
            if column.type == "date" and isinstance(kinds[u], Interval):
                columns[u] = [None if days is None else as_datetime(days) for days in columns[u]]
        return describe(zip(*columns), self.labels, columns=self.table.names, kinds=kinds)

    def _centers_and_radii(self) -> dict[str, Any]:
        """The centre and radius of each cluster of places. A medoid is its cluster's centre."""
        clusters = []
        for label, rows in self.clusters.items():
            if label != NOISE:
                clusters.append([self.features.data[row] for row in rows])
        centers = self.centers() or [center_of(places) for places in clusters]
        return {"centers": centers, "radii": list(map(radius_of, clusters, centers))}
