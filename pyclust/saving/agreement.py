"""The lengths and numbers in a result that must agree.

The checksum finds any accident. This is for a file that another program wrote, checksum and all.
Fields are known by their names and meanings, so a new result gets the checks that apply to it.
"""

from typing import Any

from ..core.labels import NOISE
from ..core.results import Result, public_fields

_BY_CLUSTER = (
    "centers prototypes prototype_classes means weights covariances medoids exemplars _numbering "
    "_clusters _centers _space _predictor.centers _predictor.numbering _model.mixture "
    "_model.numbering _fitted.reaches"
)
_BY_ROW = "order _fitted.rows _fitted.cores"
_NUMBERINGS = "order _numbering _predictor.numbering _model.numbering"
_POINTS = "centers prototypes means _centers _predictor.centers"
_HEADERS = "_header _predictor.header _coding.schema.header"


def require(holds: bool, what: str) -> None:
    if not holds:
        raise ValueError(f"its {what} do not agree")


def check_agreement(result: Any) -> None:
    if not isinstance(result, Result):
        return
    by_row = [value for _, meaning, value in public_fields(result) if "by row" in str(meaning)]
    require(len(set(map(len, by_row + _found(result, _BY_ROW)))) <= 1, "numbers of rows")
    counts = set(map(len, _found(result, _BY_CLUSTER)))
    counts |= {len(splits) + 1 for splits in _found(result, "_splits")}
    counts |= {len(xs) for xs in _found(result, "_distances _fitted") if type(xs) is list and xs}
    for borders in _found(result, "_borders"):
        require(len(borders.clusters) == len(borders.core), "core rows and their clusters")
        counts.add(len(set(borders.clusters)))
    require(len(counts) <= 1, "numbers of clusters")
    for k in counts:
        labels = set(getattr(result, "labels", ()))
        require(labels <= {NOISE, *range(k)}, "labels and clusters")
    for numbers in _found(result, _NUMBERINGS):
        require(sorted(numbers) == list(range(len(numbers))), "numbers and places")
    widths = set(map(len, _points(result))) | {h.width for h in _found(result, _HEADERS)}
    require(len(widths) <= 1, "numbers of columns")


def _points(result: Any) -> list[Any]:
    """All that must have a value for each column."""
    points = [point for listed in _found(result, _POINTS) for point in listed]
    for clusters in _found(result, "_clusters"):
        points += [point for cluster in clusters for point in (cluster.center, cluster.offset)]
    for splits in _found(result, "_splits"):
        require(all(len(split.centers) == 2 for split in splits), "splits and their centres")
        points += [center for split in splits for center in split.centers]
    for clusters in _found(result, "_fitted"):
        points += [point for rows in clusters for point in rows] if type(clusters) is list else []
    for mixture in _found(result, "_model.mixture"):
        for _, mean, covariance in mixture:
            points += [mean, covariance, *(covariance if type(covariance) is list else ())]
    return points


def _found(result: Any, paths: str) -> list[Any]:
    """Those of these fields that the result has."""
    found = []
    for path in paths.split():
        value = result
        for name in path.split("."):
            value = getattr(value, name, None)
        found += [] if value is None else [value]
    return found
