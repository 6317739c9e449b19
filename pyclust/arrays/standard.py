"""The few things that the array standard lacks, and the check that a namespace keeps to it."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..core.checks import as_points
from ..core.containers import column_names, conversion_for, to_python
from ..core.errors import InputError, brief

Array = Any  # the libraries share no type

NEEDED = ("asarray", "astype", "concat", "cumulative_sum", "float64", "isdtype", "linalg", "vecdot")
EPSILON = 2.0**-52


def to_list(array: Array) -> Any:
    """Plain nested lists. The standard has no tolist, though every real library does."""
    return array.tolist() if hasattr(array, "tolist") else to_python(array, "the array")


def spans(count: int, step: int) -> Iterator[slice]:
    """range(count), in slices. The standard does not promise to clip one that runs over."""
    step = max(1, step)
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


def real_array(values: Any, xp: Any) -> Array:
    """An array or a frame of real numbers, in float64. Anything else gives None."""
    is_known = hasattr(values, "shape") and (hasattr(values, "dtype") or column_names(values))
    if not is_known or conversion_for(values) or hasattr(values, "filled"):  # a mask would be lost
        return None
    with suppress(TypeError, ValueError, RuntimeError):
        if column_names(values):
            as_points(values[:1])  # Polars would turn a column of dates into numbers
        array = xp.asarray(values.to_numpy().copy() if hasattr(values, "to_numpy") else values)
        if xp.isdtype(array.dtype, ("bool", "integral", "real floating")):
            return xp.astype(array, xp.float64, copy=False)
    return None


def checked_namespace(xp: Any) -> Any:
    """The namespace, if it has what we use and its arrays hold 64-bit floats."""
    if not (missing := [name for name in NEEDED if not hasattr(xp, name)]):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            sample = xp.asarray(0.1, dtype=xp.float64)
        missing = [] if hasattr(sample, "device") else ["device on its arrays"]  # as with Dask
    if missing:
        raise InputError(
            f"xp must be an array API namespace, but {getattr(xp, '__name__', brief(xp))} has no "
            f"{missing[0]}: pass numpy (2.1 or later), jax.numpy, array_api_compat.torch or "
            "array_api_compat.cupy"
        )
    if sample.dtype != xp.float64:
        raise InputError(
            "xp turns float64 into float32: for JAX, first call "
            "jax.config.update('jax_enable_x64', True), or set JAX_ENABLE_X64=1"
        )
    return xp
