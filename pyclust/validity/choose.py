"""Choosing k. The criteria are in lessons/choosing_k.py, and trials.py applies them.

>>> choose_k([[x % 5 + 100 * (x % 3)] for x in range(15)], range(2, 6)).k
3

Cost: one run for each k; eleven for the gap. A tree is built once and cut many times.
Conventions: of equal scores, the smallest k wins. Noise rows are left out, but the gap counts
them as a cluster. Past `sample` rows, the silhouette is that of a random sample. The elbow's
scores are the SSE, or the method's own cost if it has one.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ..core.checks import as_list
from ..core.errors import InputError
from ..core.options import as_choice, as_integer
from .automatic import search
from .eigengap import eigengaps
from .fits import Fits
from .reference import BOXES
from .trials import FROM_ONE, Trials

CRITERIA = ("silhouette", "gap", "bic", "calinski_harabasz", "elbow", "eigengap")


class Choice(NamedTuple):
    """The chosen k, the score of every k that has one, and the method's result at the chosen."""

    k: int
    scores: dict[int, float]
    best: Any


def choose_k(
    data: Any, ks: Iterable[int] | None = None, *, method: str | Callable[..., Any] = "kmeans",
    by: str = "silhouette", sample: int = 5000, box: str = "smallest", **options: Any,
) -> Choice:  # fmt: skip
    """Try each k, or with no ks, search from 1 up to about the square root of n (automatic.py).

    method is a function that takes a k, or its name, and gets the options. box="columns" makes the
    gap's uniform points fill the box that the columns span, and makes no allowance for rounding.
    """
    by, fits = as_choice(by, "by", CRITERIA), Fits(method, options)
    data = as_list(data, "data") if isinstance(data, Iterator) else data
    trials = Trials(data, fits, by, as_integer(sample, "sample", 3), as_choice(box, "box", BOXES))
    if ks is None and by == "eigengap":
        return _by_eigengap(trials, None)
    if ks is None:
        k = search(trials)
        return Choice(k, trials.scores, trials.results.get(k) or trials.fit(k))
    counts = {as_integer(k, "each k in ks") for k in as_list(ks, "ks", ordered=False)}
    if 1 in counts and by not in FROM_ONE:
        raise InputError(f"{by} cannot score one cluster: start ks at 2, or leave ks out")
    if by == "elbow" and len(counts) < 3:
        raise InputError("an elbow lies between two other ks: give three or more")
    if by == "eigengap":
        return _by_eigengap(trials, counts)
    trials.run(counts)
    return Choice(trials.best(), trials.scores, trials.results[trials.best()])


def _by_eigengap(trials: Trials, ks: set[int] | None) -> Choice:
    """The eigenvalues score every k at once, so the method runs only at the best."""
    scores = eigengaps(trials.data, ks, trials.fits)
    return Choice(k := max(scores, key=scores.__getitem__), scores, trials.fit(k))
