"""Describing clusters: the few columns that set each one apart, in the user's own terms.

A table of centres leaves the reader to find what matters. We find it by asking, of every column,
how well it tells a cluster's rows from all the others. One yardstick serves every kind of column:
the correlation of "is in the cluster" with

    the value                       for a cluster that is high or low in a number
    its closeness to the mean       for one that holds the middle ground
    "has this category"             for categories

>>> rows = [(1, "tea"), (3, "tea"), (8, "beer"), (9, "beer"), (10, "tea")]
>>> print(describe(rows, [0, 0, 1, 1, 1], columns=["age", "drink"]))
cluster 0: 2 rows (40%)
  age is low: mean 2, against 9 elsewhere
  drink is tea: 100%, against 33% elsewhere
cluster 1: 3 rows (60%)
  age is high: mean 9, against 2 elsewhere
  drink is beer: 67%, against 0% elsewhere

Cost: a few passes over the table.
Conventions: missing cells are passed over. Noise is described like a cluster.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from math import fsum, hypot, sqrt
from typing import Any, NamedTuple

from ..core.cells import as_quantity
from ..core.checks import as_column
from ..core.display import as_date, cluster_name, number
from ..core.labels import Labels, as_labels, members
from ..core.options import as_integer
from ..dissimilarity.kinds import Interval, Ratio
from ..dissimilarity.schema import Kinds, fit_schema
from ..lessons.scaling import deviations, mean


class Trait(NamedTuple):
    """One thing that sets a cluster apart. `inside` and `outside` are means, or shares."""

    column: Any
    value: Any  # "high", "low", "middling", or a category
    strength: float  # a correlation
    inside: float
    outside: float
    text: str
    is_category: bool = False


class Profile(NamedTuple):
    """One cluster, with its strongest traits first."""

    label: Any
    size: int
    traits: list[Trait]

    def texts(self) -> list[str]:
        return [trait.text for trait in self.traits]


@dataclass(frozen=True, repr=False)
class Description:
    """The result of describe. Print it."""

    clusters: list[Profile]

    def lines(
        self, most: int | None = None, texts: Callable[[Profile], list[str]] = Profile.texts
    ) -> Iterator[str]:
        """The text, a line at a time, for all the clusters or for the first few."""
        total = sum(profile.size for profile in self.clusters)
        for profile in self.clusters[:most]:
            label, size, _ = profile
            yield f"{cluster_name(label)}: {size:,} row{'s' * (size > 1)} ({size / total:.0%})"
            yield from (f"  {text}" for text in texts(profile))
        if most and len(self.clusters) > most:
            yield f"and {len(self.clusters) - most:,} more clusters"

    def __repr__(self) -> str:
        return "\n".join(self.lines())


def describe(
    rows: Iterable[Any],
    labels: Labels,
    *,
    columns: Iterable[Any] | None = None,
    kinds: Kinds = None,
    most: int = 4,
) -> Description:
    """Each cluster's size, and up to `most` columns that set it apart. `columns` names them."""
    given = () if columns is None else as_column(columns, "columns")
    (schema, table), most = fit_schema(rows, kinds, given), as_integer(most, "most")
    names = schema.header.names or [f"column {u}" for u in range(len(table))]
    clusters = members(as_labels(labels, len(table[0])))
    found: dict[Any, list[Trait]] = {label: [] for label in clusters}
    for name, cells, kind, scale in zip(names, table, schema.kinds, schema.scales):
        parts = {j: [cells[i] for i in own if cells[i] is not None] for j, own in clusters.items()}
        parts = {label: part for label, part in parts.items() if part}
        if len(parts) > 1:
            known, numeric = list(parts.values()), isinstance(kind, Interval | Ratio)
            traits = _numbers(name, known, scale.code) if numeric else _categories(name, known)
            for label, trait in zip(parts, traits):
                found[label].append(trait)
    return Description([Profile(j, len(clusters[j]), _strongest(found[j], most)) for j in clusters])


def _strongest(traits: list[Trait], most: int) -> list[Trait]:
    """The top few, without those that are weak beside the first."""

    def rank(trait: Trait) -> float:  # a category that all members share is the easiest to grasp
        shared = trait.is_category and trait.inside > 0.95
        return -trait.strength * (1.5 if shared else 1)

    ranked = sorted(sorted(traits, key=rank)[:most], key=lambda trait: -trait.strength)
    return [trait for trait in ranked if trait.strength > max(ranked[0].strength / 3, 0.01)]


def _correlations(parts: list[list[float]]) -> list[float]:
    """For each part, the correlation of the values with being in that part."""
    gaps = deviations([x for part in parts for x in part])
    n, length, stream = len(gaps), hypot(*gaps) or 1.0, iter(gaps)
    sizes = map(len, parts)
    return [fsum(next(stream) for _ in range(m)) / length / sqrt(m * (n - m) / n) for m in sizes]


def _numbers(name: Any, parts: list[list[Any]], code: Callable[[Any], float]) -> Iterator[Trait]:
    places = [list(map(code, part)) for part in parts]
    center = mean([x for part in places for x in part])
    closeness = [[-abs(x - center) for x in part] for part in places]
    values = [list(map(as_quantity, part)) for part in parts]
    means, sizes = list(map(mean, values)), list(map(len, values))
    low, high = min(means), max(means)
    show = as_date if isinstance(parts[0][0], date) else lambda x: number(x, high - low)
    sums = [Fraction(m) * size for m, size in zip(means, sizes)]  # exact, so that 0 stays 0
    n, total = sum(sizes), sum(sums)
    for j, (lean, close) in enumerate(zip(_correlations(places), _correlations(closeness))):
        outside = float((total - sums[j]) / (n - sizes[j]))
        middling = close > abs(lean) and low < means[j] < high
        word = "middling" if middling else "high" if lean > 0 else "low"
        between = f"between others from {show(low)} to {show(high)}"
        against = between if middling else f"against {show(outside)} elsewhere"
        text = f"{name} is {word}: mean {show(means[j])}, {against}"
        yield Trait(name, word, close if middling else abs(lean), means[j], outside, text)


def _categories(name: Any, parts: Sequence[list[Any]]) -> Iterator[Trait]:
    totals = Counter(cell for part in parts for cell in part)
    n = totals.total()
    for part in parts:
        m, options = len(part), []
        for value, count in Counter(part).items():
            spread = sqrt(m * (n - m) * totals[value] * (n - totals[value])) or 1.0
            inside, outside = count / m, (totals[value] - count) / (n - m)
            text = f"{name} is {value}: {inside:.0%}, against {outside:.0%} elsewhere"
            strength = (n * count - m * totals[value]) / spread
            options.append(Trait(name, value, strength, inside, outside, text, True))
        yield max(options, key=lambda trait: (trait.strength, trait.text))
