"""What a file keeps of the objects that also hold functions and caches.

Each form is a record of what was fitted. `of` takes it from the object, and `build` makes the
object again, with whatever follows from those fields.
"""

from typing import Any, NamedTuple

from ..core.checks import Header, column_at
from ..core.containers import to_python
from ..dissimilarity.kinds import Binary, Nominal, Ordinal, Scale, numbered
from ..dissimilarity.matrix import DistanceMatrix
from ..dissimilarity.scaling import Scaler
from ..dissimilarity.schema import Schema
from .agreement import require


def _set_up(kind: Any, *fitted: Any) -> Any:
    (metric := kind.__new__(kind))._set_up(*fitted)
    return metric


def _with_fields(kind: Any, **fields: Any) -> Any:
    vars(value := kind.__new__(kind)).update(fields)
    return value


class Column(NamedTuple):
    kind: Any
    levels: list[Any]  # the categories or the ranked values, in order
    range: list[float]  # the least and the greatest value, if they are quantities
    span: float | None  # what Gower's rule divides a difference by

    def scale(self) -> Scale:
        require(len(self.range) in (0, 2), "least and greatest values")
        if isinstance(self.kind, Nominal | Binary):
            return numbered(self.levels)
        kind = Ordinal(self.levels or None) if isinstance(self.kind, Ordinal) else self.kind
        return kind.fit(self.levels or self.range)._replace(span=self.span)


class SchemaForm(NamedTuple):
    names: tuple[Any, ...]
    columns: list[Column]

    @classmethod
    def of(cls, schema: Schema) -> "SchemaForm":
        both = zip(schema.kinds, schema.scales)
        columns = [Column(kind, [*s.levels], [*s.bounds], s.span) for kind, s in both]
        return cls(schema.header.names, columns)

    def build(self, _: Any) -> Schema:
        width, columns = len(self.columns), self.columns
        require(width > 0 and len(self.names) in (0, width), "names and columns")
        places = [column_at(u, name) for u, name in enumerate(self.names or range(width))]
        kinds, scales = [c.kind for c in columns], [c.scale() for c in columns]
        return Schema(Header(width, self.names), places, kinds, scales)


class OrdinalForm(NamedTuple):
    levels: Any

    @classmethod
    def of(cls, kind: Ordinal) -> "OrdinalForm":
        levels = to_python(kind.levels, "levels")
        return cls(levels if levels is None or type(levels) is tuple else list(levels))

    def build(self, _: Any) -> Ordinal:
        return Ordinal(self.levels)


class GowerForm(NamedTuple):
    schema: Schema
    weights: list[float]

    @classmethod
    def of(cls, metric: Any) -> "GowerForm":
        return cls(metric._schema, metric.weights)

    def build(self, kind: Any) -> Any:
        require(len(self.weights) == len(self.schema.kinds), "weights and columns")
        return _set_up(kind, *self)


class MinkovDMForm(NamedTuple):
    schema: Schema
    p: float
    profiles: dict[int, dict[Any, list[float]]]  # by column, and then by the category's number

    @classmethod
    def of(cls, metric: Any) -> "MinkovDMForm":
        return cls(metric._schema, metric.p, metric._profiles)

    def build(self, kind: Any) -> Any:
        categorical = {u for u, scale in enumerate(self.schema.scales) if scale.span is None}
        require(set(self.profiles) == categorical, "profiles and columns")
        shares = [shares for column in self.profiles.values() for shares in column.values()]
        require(len(set(map(len, shares))) <= 1, "profiles' lengths")
        return _set_up(kind, *self)


class MahalanobisForm(NamedTuple):
    header: Header
    scaler: Scaler
    cholesky: list[list[float]]  # the lower factor of the scaled points' covariance

    @classmethod
    def of(cls, metric: Any) -> "MahalanobisForm":
        return cls(metric._header, metric._scaler, metric._lower)

    def build(self, kind: Any) -> Any:
        require(self.header.width == len(self.scaler.centers) == len(self.cholesky), "columns")
        require(all(len(row) > u for u, row in enumerate(self.cholesky)), "factor's rows")
        return _set_up(kind, *self)


class ScalerForm(NamedTuple):
    method: str
    centers: list[float]
    spreads: list[float]
    remainders: list[float]  # what rounding left out of each centre
    header: Header

    @classmethod
    def of(cls, scaler: Scaler) -> "ScalerForm":
        fitted = scaler.centers, scaler.spreads, scaler._remainders
        return cls(scaler.method, *fitted, scaler._header)

    def build(self, kind: Any) -> Any:
        method, centers, spreads, remainders, header = self
        require(len(centers) == len(spreads) == len(remainders) == header.width, "columns")
        fields = {"method": method, "centers": centers, "spreads": spreads}
        return _with_fields(kind, **fields, _remainders=remainders, _header=header)


class MixedPointsForm(NamedTuple):
    schema: Schema
    root_gamma: float

    @classmethod
    def of(cls, coding: Any) -> "MixedPointsForm":
        return cls(coding.schema, coding.root_gamma)

    def build(self, kind: Any) -> Any:
        coding = kind(self.schema, [], 0.0)
        coding.root_gamma = self.root_gamma
        return coding


class MatrixForm(NamedTuple):
    lower: list[list[float]]  # each item's distances to those before it

    @classmethod
    def of(cls, matrix: DistanceMatrix) -> "MatrixForm":
        return cls([list(row[:i]) for i, row in enumerate(matrix.rows())])

    def build(self, _: Any) -> DistanceMatrix:
        require(all(len(row) == i for i, row in enumerate(self.lower)), "rows of distances")
        return DistanceMatrix.from_lower(len(self.lower), self.lower)


class MixtureForm(NamedTuple):
    """A Mixture holds whatever sequences its maker chose, and comes back with the same."""

    weights: Any
    means: Any
    covariances: Any
    noise_weight: Any

    @classmethod
    def of(cls, mixture: Any) -> "MixtureForm":
        return cls(*(to_python(part, "the mixture") for part in mixture))

    def build(self, kind: Any) -> Any:
        return kind(*self)


FORMS = {
    "Schema": SchemaForm,
    "Ordinal": OrdinalForm,
    "Gower": GowerForm,
    "MinkovDM": MinkovDMForm,
    "Mahalanobis": MahalanobisForm,
    "Scaler": ScalerForm,
    "MixedPoints": MixedPointsForm,
    "DistanceMatrix": MatrixForm,
    "Mixture": MixtureForm,
}
