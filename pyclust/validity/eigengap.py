"""Choosing k for spectral clustering: the k after which the Laplacian's eigenvalues leap.

k clusters give k eigenvalues near 0, and then a larger one. But along a ring or a chain they go on
rising like 1, 4, 9, so the widest difference comes last. The score is therefore a ratio:

    eigengap(k) = (eigenvalue k + 1  +  floor) / (eigenvalue k  +  floor)

With no floor the number of pieces would always win, even if some piece holds several clear
clusters. The first eigenvalue is 0 in any graph, so k = 1 has no score.

Cost: one search for the eigenvalues, whatever the number of ks.
Source: von Luxburg, "A tutorial on spectral clustering" (2007), for the gap as a difference.
"""

from collections.abc import Collection
from typing import Any

from ..catalogue import METHODS
from ..core.errors import InputError
from .fits import Fits

FLOOR = 0.002  # as a share of the highest eigenvalue that was found


def eigengaps(data: Any, ks: Collection[int] | None, fits: Fits) -> dict[int, float]:
    """The score of each k. With no ks, from 2 to 19 more than the number of pieces."""
    if fits.method is not METHODS["spectral"].load():
        raise InputError("only spectral clustering has an eigengap: choose k by another score")
    values = METHODS["spectral"].load("_eigenvalues")(data, max(ks) if ks else None, **fits.options)
    if (most := max(ks or [2])) >= len(values):
        raise InputError(
            f"the eigengap at k = {most} needs {most + 1} distinct points, but the data has only "
            f"{len(values)}: try a lower k, or fix it"
        )
    floor = FLOOR * values[-1] or 1.0
    ks = sorted(ks or range(2, len(values)))
    return {k: (values[k] + floor) / (values[k - 1] + floor) for k in ks}
