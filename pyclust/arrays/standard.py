"""The few things that the array standard lacks.

The standard calls a library's module of functions a namespace, and by custom its name is `xp`.
"""

from collections.abc import Iterator
from math import frexp
from typing import Any

from ..core.checks import as_points
from ..core.containers import column_names, conversion_for, dense, to_python

Array = Any  # The libraries share no type.

EPSILON = 2.0**-52  # the gap between 1 and the next float


def to_list(array: Array) -> Any:
    """The array as nested lists. The standard has no tolist, although every real library has."""
    if hasattr(array, "tolist"):
        return array.tolist()
    return to_python(array, "the array")


def spans(count: int, step: int) -> Iterator[slice]:
    """range(count), in slices of length `step`, or of length 1 if `step` is 0.

    The last slice stops at `count`, because the standard does not promise to clip a longer one.

    >>> list(spans(5, 3))
    [slice(0, 3, None), slice(3, 5, None)]
    """
    step = max(1, step)
    for start in range(0, count, step):
        yield slice(start, min(start + step, count))


def unit_for(array: Array, xp: Any) -> float:
    """A power of two just above every absolute value. To divide by it adds no rounding."""
    _, exponent = frexp(float(xp.max(xp.abs(array))))
    return 2.0**exponent


def real_array(values: Any, xp: Any) -> Array | None:
    """An array or a frame of real numbers, as an array of float64.

    Anything else gives None. The caller then turns to the checks for lists, which either read the
    values or say what is wrong with them.
    """
    values = dense(values, "data")
    if not _may_convert_directly(values):
        return None
    try:
        if column_names(values):
            as_points(values[:1])  # This refuses dates, which Polars would turn into numbers.
        if hasattr(values, "to_numpy"):
            values = values.to_numpy().copy()
        if hasattr(values, "detach"):  # PyTorch would otherwise record every step for a gradient.
            values = values.detach()
        array = xp.asarray(values)
        if xp.isdtype(array.dtype, ("bool", "integral", "real floating")):
            return xp.astype(array, xp.float64, copy=False)
    except (TypeError, ValueError, RuntimeError):
        pass  # The library cannot read these values.
    return None


def _may_convert_directly(values: object) -> bool:
    """Is this an array or a frame that xp.asarray would read with nothing lost?"""
    if not hasattr(values, "shape"):
        return False
    if not hasattr(values, "dtype") and not column_names(values):
        return False
    if conversion_for(values):  # The caller must convert it first, as with a lazy frame.
        return False
    return not hasattr(values, "filled")  # A masked array has this, and its mask would be lost.
