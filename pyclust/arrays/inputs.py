"""From the caller's points and weights to a Space on arrays, or to an error that says why not."""

import warnings
from typing import Any

from .. import limits
from ..core.checks import Header, as_points, as_weights, row_at
from .space import ArraySpace
from .standard import checked_namespace, real_array, spans, to_list


def array_space(points: Any, xp: Any, weights: Any, like: Header | None) -> ArraySpace:
    """The checked points and weights. Whatever is wrong, the checks for lists say so."""
    array = real_array(points, checked_namespace(xp))
    if array is not None and array.ndim == 2 and 0 not in array.shape:
        array = xp.reshape(xp.reshape(array, (-1,)), array.shape)  # now stored by rows
    else:
        array = xp.asarray(as_points(points if array is None else to_list(array)), dtype=xp.float64)
    space = ArraySpace(array, xp, Header.of(points, array.shape[1]))
    space.header.check(like, "points")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        in_range = xp.all(space.squares < 1e299)
    for part in [] if in_range else spans(space.n, 2**16):
        (rows,) = xp.nonzero(~xp.all(xp.abs(array[part, :]) <= limits.coordinate, axis=1))
        if rows.shape[0]:
            row = part.start + int(rows[0])
            as_points([to_list(array[row, :])], where=lambda _: row_at(row))  # noqa: B023
    if weights is not None:
        given = real_array(weights, xp)
        fits = given is not None and given.shape == (space.n,)
        if not (fits and xp.min(given) >= 0 and 0 < xp.max(given) <= limits.coordinate):
            given = as_weights(weights if given is None else to_list(given), space.n, "rows")
        space.weighted(given)
    return space
