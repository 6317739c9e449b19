"""compare: the methods that suit a table, side by side.

>>> rows = [(x + shift, x % 3) for shift in (0, 20) for x in range(8)]
>>> comparison = compare(rows, methods=["kmeans", "agnes"], k=2)
>>> [(row.method, row.k, row.stability) for row in comparison.rows]
[('kmeans', 2, 1.0), ('agnes', 2, 1.0)]
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from ..catalogue import METHODS, unknown_option
from ..core.display import aligned, listed
from ..core.errors import InputError
from ..core.labels import NOISE
from ..core.options import as_choice
from ..neighbors.inputs import point_space
from ..validity.internal import dbcv
from ..validity.progress import report, within
from ..validity.sampling import sample_rows
from .distance_file import TAKE_SIMILARITIES
from .features import Features
from .model import TableModel, model_of
from .preparing import Prepared
from .settings import SHARED_OPTIONS, column_list, option_names, settings_for
from .sources import open_table
from .summary import as_text, columns_and_rows
from .wording import counted

if TYPE_CHECKING:
    from ..draw import Svg

# A method of each family that takes such rows.
FOR_POINTS = ("kmeans", "kmedoids", "gaussian_mixture", "agnes", "spectral", "dbscan", "hdbscan")
FOR_ANY_METRIC = ("kmedoids", "agnes", "spectral", "dbscan", "hdbscan")
FOR_MIXED_ROWS = ("kmedoids", "kprototypes", "agnes", "hdbscan")
FOR_CATEGORIES = ("kmedoids", "kmodes", "agnes")
# With more rows, the methods that need every distance take minutes. Some have a stand-in.
MANY_ROWS = 5000
STAND_INS = {"kmedoids": "clara", "agnes": None, "spectral": None}
DBCV_ROWS = 1000  # DBCV measures every pair, so a larger table is sampled.
LEGEND = (
    "The silhouette favours round clusters, and leaves the noise out. DBCV favours dense clusters",
    "of any shape, and counts the noise against them. Both run from -1 to 1. The stability is a",
    "mean over the clusters, and 0.75 or more is stable.",
)


class Compared(NamedTuple):
    """One method's row. A score that does not apply is None."""

    method: str
    k: int
    noise: int  # the number of rows
    silhouette: float | None
    dbcv: float | None
    stability: float | None


class Comparison:
    """Printing it gives a row for each method. `models` has their TableModels, by name.

    `refused` says, by name, why a method could not cluster the table.
    """

    def __init__(self, models: dict[str, TableModel], refused: dict[str, str]) -> None:
        self.models = models
        self.refused = refused
        self.rows: list[Compared] = []
        for name, model in models.items():
            with within(f"compare: {name}"):
                self.rows.append(_row(model))

    def plot(self) -> "Svg":
        """Each method's clusters, side by side."""
        from ..draw.sheets import side_by_side  # A pruned copy may be without draw/.

        pictures = {}
        for name, model in self.models.items():
            pictures[f"{name}: {counted(model.study.k, 'cluster')}"] = model.plot("scatter")
        return side_by_side(pictures)

    def __repr__(self) -> str:
        first = next(iter(self.models.values())).study
        heading = f"{counted(len(self.models), 'method')} on {len(first.labels):,} rows"
        refusals = [f"{name} was left out: {reason}" for name, reason in self.refused.items()]
        return as_text([[heading, *columns_and_rows(first)], self._table(), LEGEND, refusals])

    def _repr_html_(self) -> str:
        html = f"<pre>{escape(repr(self))}</pre>"
        with suppress(InputError, ImportError):
            html += str(self.plot())
        return html

    def _table(self) -> Iterator[str]:
        table = [["method", "k", "noise", "silhouette", "DBCV", "stability"]]
        for method, k, noise, *scores in self.rows:
            cells = ["-" if score is None else f"{score:.2f}" for score in scores]
            table.append([method, str(k), f"{noise:,}", *cells])
        yield from aligned(table)


def compare(
    table: object,
    *,
    methods: str | Iterable[str] | None = None,
    k: int | Iterable[int] | None = None,
    **options: Any,
) -> Comparison:
    """Run several methods on one table, with the same columns and scaling, and score each.

    By default, the methods are those that suit the table, and each chooses its own k. The options
    are those of cluster_table. One such as min_points goes to the methods that take it.
    """
    given = options | {"k": k}
    given = {name: list(x) if isinstance(x, Iterator) else x for name, x in given.items()}
    own = {name: x for name, x in given.items() if name not in SHARED_OPTIONS and x is not None}
    shared = {name: x for name, x in given.items() if name in SHARED_OPTIONS}

    # k-medoids takes any table, so its view of the table settles what all the methods share.
    # The exception is a square of similarities.
    reader = "spectral" if shared.get("metric") == "similarity" else "kmedoids"
    settings = settings_for(reader, shared)
    report("reading the table")
    source = open_table(table, settings.reading)
    features = Prepared(source, settings._replace(options=settings.options | own)).features
    if features.scaling:
        shared["scale"] = features.scale or "none"
    names = _suitable(features) if methods is None else _named(methods)
    _check_options(names, own)

    models = {}
    refused = {}
    for name in names:
        options = {x: own[x] for x in option_names(METHODS[name]) if x in own}
        if name == "agnes" and features.metric_name == "euclidean":
            options.setdefault("linkage", "ward")  # The others tend to split off outliers.
        try:
            with within(f"compare: {name}"):
                models[name] = model_of(source, settings_for(name, shared | options))
        except InputError as error:
            refused[name] = str(error)
    if not models:
        raise InputError(f"{names[0]} cannot cluster this table: {refused[names[0]]}")
    return Comparison(models, refused)


def _suitable(features: Features) -> list[str]:
    names: tuple[str, ...] = FOR_ANY_METRIC
    if features.metric_name == "similarity":
        return list(TAKE_SIMILARITIES)
    if features.metric_name == "euclidean":
        names = FOR_POINTS
    elif features.metric_name == "gower":
        has_numbers = any(scale.span is not None for scale in features.schema.scales)
        names = FOR_MIXED_ROWS if has_numbers else FOR_CATEGORIES
    if len(features.data) <= MANY_ROWS:
        return list(names)
    quick = [STAND_INS.get(name, name) for name in names]
    return [name for name in quick if name]


def _named(methods: str | Iterable[str]) -> list[str]:
    names = ",".join(column_list(methods, "methods")).replace("-", "_").split(",")
    return list(dict.fromkeys(as_choice(name.strip(), "each method", METHODS) for name in names))


def _check_options(names: list[str], own: dict[str, Any]) -> None:
    known = dict.fromkeys(option for name in names for option in option_names(METHODS[name]))
    for option in own:
        if option not in known:
            raise InputError(unknown_option(f"a comparison of {listed(names, 8)}", option, known))


def _row(model: TableModel) -> Compared:
    study = model.study
    return Compared(
        method=model.method,
        k=study.k,
        noise=study.labels.count(NOISE),
        silhouette=study.scores.get("silhouette"),
        dbcv=_sampled_dbcv(study.features, study.labels) if study.k > 1 else None,
        stability=fmean(study.stability.jaccard) if study.stability else None,
    )


def _sampled_dbcv(features: Features, labels: list[int]) -> float | None:
    """DBCV needs points, and two clusters that each have several rows in the sample."""
    if features.metric_name != "euclidean":
        return None
    try:
        rows = sample_rows(point_space(features.data), DBCV_ROWS)
        points = [features.data[row] for row in rows]
        return dbcv(points, [labels[row] for row in rows], noise="penalize")
    except InputError:
        return None
