"""--weights: how much each column counts, and noticing when one column alone makes the clusters."""

from argparse import Namespace
from collections import Counter
from math import sqrt

from .. import NOISE, InputError, purity
from ..dissimilarity.kinds import Interval, Kind
from .selection import Selection

MOST = 1e12
SUMS_OF_SQUARES = ("euclidean", "squared_euclidean", "cosine", "cosine_distance")


def is_unit_free(args: Namespace) -> bool:
    """Does the method give the same clusters however a column is stretched?"""
    is_mixture = args.command == "gaussian_mixture"
    return bool(args.command == "clique" or (is_mixture and args.covariance != "spherical"))


def read_weights(table: Selection, texts: list[str]) -> dict[int, float]:
    """The weight of each column that is given one."""
    weights = {}
    for text in texts:
        name, _, value = text.rpartition("=")
        try:
            weight = float(value)
        except ValueError:
            weight = -1.0
        if not name or not (weight == 0 or 1 / MOST <= weight <= MOST):
            allowed = f"0 or from {1 / MOST:g} to {MOST:g}"
            raise InputError(f"--weights takes COLUMN=W, where W is {allowed}, not {text!r}")
        if (name := table.source.find(name)) not in table.names:
            raise InputError(f"--weights names column {name!r}, which is not clustered on")
        weights[table.names.index(name)] = weight
    return weights


def refusal(args: Namespace, metric: str, is_number: bool) -> str | None:
    """Why a column can have no weight here, and what to do instead. None if it can have one."""
    if args.command == "kmodes":
        return "kmodes counts every mismatch as 1, but kmedoids takes --weights"
    if args.command == "kprototypes":
        together = "kprototypes weighs its categories together, by --gamma; kmedoids weighs each"
        return None if is_number else together
    if is_unit_free(args):
        return f"{args.command} fits each column's scale by itself, but kmeans takes --weights"
    if metric not in ("gower", "manhattan", *SUMS_OF_SQUARES):
        return f"--metric {metric} has no weights, but euclidean, manhattan, cosine and gower have"
    return None


def stretch(weight: float, metric: str) -> float:
    """What to multiply a column by, so that its term in the metric's sum has the weight."""
    if weight == 0:
        raise InputError("only Gower's distance takes a weight of 0: use --ignore for that column")
    return weight if metric == "manhattan" else sqrt(weight)


def restated(table: Selection, kinds: list[Kind], labels: list[int]) -> int | None:
    """A column of a few categories that is enough to tell which cluster a row is in.

    Guessing each row's cluster from its category must avoid 95% of the errors that always
    guessing the largest cluster makes (Goodman and Kruskal's lambda).
    """
    shares = {}
    for u, cells in enumerate(zip(*table.rows) if len(kinds) > 1 else []):
        pairs = [(x, j) for x, j in zip(cells, labels) if x is not None and j != NOISE]
        sizes, levels = Counter(j for _, j in pairs), len({x for x, _ in pairs})
        most = 2 if isinstance(kinds[u], Interval) else 3 * len(sizes)  # 0 and 1 are categories
        if len(sizes) > 1 and levels <= min(most, len(pairs) / 2) and len(pairs) > len(cells) / 2:
            blind = max(sizes.values()) / len(pairs)
            shares[u] = (purity(*zip(*pairs)) - blind) / (1 - blind)
    return max((u for u in shares if shares[u] >= 0.95), key=shares.__getitem__, default=None)
