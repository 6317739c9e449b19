"""The value difference metric, and MinkovDM. The rules are in lessons/vdm.py."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from ..core.cells import as_category
from ..core.checks import Point, Where
from ..core.errors import InputError, brief
from ..core.labels import Labels, as_labels, members
from ..core.options import as_amount
from ..lessons import vdm as lesson
from .distances import minkowski_formula
from .measure import Fitted, Measure
from .schema import Kinds, Schema, fit_schema


def vdm(values: Iterable[Any], groups: Labels, a: Any, b: Any, p: float = 2) -> float:
    """VDM_p(a, b) for one column of values. No root is taken."""
    column, power = as_labels(values, name="values"), as_amount(p, "p")
    names = as_labels(groups, len(column), "groups")
    for value in a, b:
        if as_category(value) not in set(column):
            raise InputError(f"{brief(value)} is not among the values, so it has no profile")
    return lesson.vdm(column, names, a, b, power)


class MinkovDM(Fitted):
    """Fit it to a table and its groups, and then pass it as a `metric`."""

    def __init__(
        self, rows: Iterable[Any], groups: Labels, *, kinds: Kinds = None, p: float = 2
    ) -> None:
        schema, columns = fit_schema(rows, kinds)
        p, table = as_amount(p, "p", infinite=True), schema.encode(zip(*columns))
        names = as_labels(groups, len(table), "groups")
        order = [row for own in members(names).values() for row in own]  # the groups, sorted
        profiles = {
            u: lesson.profiles([table[row][u] for row in order], [names[row] for row in order])
            for u, scale in enumerate(schema.scales)
            if scale.span is None
        }
        self._set_up(schema, p, profiles)

    def _set_up(self, schema: Schema, p: float, profiles: dict[int, lesson.Profiles]) -> None:
        self._schema, self.kinds, self.p, self._profiles = schema, schema.kinds, p, profiles
        self.measure = Measure(
            self._prepare, partial(minkowski_formula, self.p, ()), name="minkowski",
            settings=(self.p, ()),
        )  # fmt: skip

    def _prepare(self, rows: Any, name: str, where: Where) -> list[Point]:
        table = self._schema.encode(rows, name, where)
        for i, codes in enumerate(table):
            for u, (code, column) in enumerate(zip(codes, self._schema.places)):
                if code is None or (u in self._profiles and code not in self._profiles[u]):
                    fault = "is missing" if code is None else "is a category with no profile"
                    raise InputError(where(i), ", ", column, f" {fault}; Gower allows that")
        return [lesson.coordinates(codes, self._profiles) for codes in table]
