"""The few things that the array standard lacks, and the check that a namespace keeps to it."""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..core.errors import InputError

Array = Any  # the libraries share no type

NEEDED = ("asarray", "astype", "concat", "cumulative_sum", "isdtype", "linalg", "vecdot")
EPSILON = 2.0**-52


def to_list(array: Array) -> Any:
    """Plain nested lists. The standard has no tolist, though every real library does."""
    if hasattr(array, "tolist"):
        return array.tolist()
    if array.ndim > 0:
        return [to_list(array[i, ...]) for i in range(array.shape[0])]
    return float(array) if "float" in str(array.dtype) else int(array)


def spans(count: int, step: int) -> Iterator[slice]:
    """range(count), in slices. The standard does not promise to clip one that runs over."""
    step = max(1, step)
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


def real_array(values: Any, xp: Any) -> Array:
    """An array or a frame of real numbers, in float64. Anything else gives None."""
    if hasattr(values, "shape") and not hasattr(values, "filled"):  # a mask would be lost
        with suppress(TypeError, ValueError, RuntimeError):
            array = xp.asarray(values.to_numpy().copy() if hasattr(values, "to_numpy") else values)
            if xp.isdtype(array.dtype, ("bool", "integral", "real floating")):
                return xp.astype(array, xp.float64, copy=False)
    return None


def checked_namespace(xp: Any) -> Any:
    if missing := [name for name in NEEDED if not hasattr(xp, name)]:
        raise InputError(
            f"xp must be an array API namespace, and has no {missing[0]}: pass numpy (2 or later), "
            "jax.numpy, array_api_compat.torch or array_api_compat.cupy"
        )
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        if xp.asarray(0.1, dtype=xp.float64).dtype != xp.float64:
            raise InputError(
                "xp turns float64 into float32: for JAX, first call "
                "jax.config.update('jax_enable_x64', True), or set JAX_ENABLE_X64=1"
            )
    return xp
