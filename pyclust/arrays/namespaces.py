"""Checking the caller's namespace, and choosing the one that does the work.

That is the caller's own, unless it is JAX's. JAX compiles each operation anew for each shape of
array, which takes far longer than the operation itself, and our loops make arrays of many shapes.
So OPTICS on 42 rows would take most of a minute. JAX has imported NumPy, which reads its arrays
directly, so we let NumPy do the work.
"""

import sys
import warnings
from typing import Any

from ..core.errors import InputError, brief

# If a namespace has these, we trust that it has the rest of the standard.
NEEDED = ("asarray", "astype", "concat", "cumulative_sum", "float64", "isdtype", "linalg", "vecdot")

# From this many rows on, an accelerator can win back the seconds that JAX spends on compiling.
FEWEST_ROWS_TO_COMPILE = 10_000


def working_namespace(xp: Any, data: object) -> Any:
    """The namespace in which to work on the data, if the caller has passed xp."""
    _check_namespace(xp)
    if getattr(xp, "__name__", "") != "jax.numpy" or _is_worth_compiling(data):
        return xp
    numpy = sys.modules["numpy"]
    is_new_enough = all(hasattr(numpy, name) for name in NEEDED)
    return numpy if is_new_enough else xp


def _is_worth_compiling(data: Any) -> bool:
    """Is the data a large array on an accelerator? On a CPU, NumPy is faster at any size."""
    platform = getattr(getattr(data, "device", None), "platform", "cpu")
    return platform != "cpu" and data.ndim > 0 and len(data) >= FEWEST_ROWS_TO_COMPILE


def _check_namespace(xp: Any) -> None:
    """Refuse a namespace that lacks what we use, or whose arrays cannot hold 64-bit floats."""
    for name in NEEDED:
        if not hasattr(xp, name):
            raise _not_a_namespace(xp, missing=name)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # JAX warns if it must use float32. We refuse that below.
        sample = xp.asarray(0.1, dtype=xp.float64)
    if not hasattr(sample, "device"):  # as with Dask
        raise _not_a_namespace(xp, missing="device on its arrays")
    if sample.dtype != xp.float64:
        raise InputError(
            "xp turns float64 into float32: for JAX, first call "
            "jax.config.update('jax_enable_x64', True), or set JAX_ENABLE_X64=1"
        )


def _not_a_namespace(xp: object, missing: str) -> InputError:
    name = getattr(xp, "__name__", brief(xp))
    return InputError(
        f"xp must be an array API namespace, but {name} has no {missing}: pass numpy (2.1 or "
        "later), jax.numpy, array_api_compat.torch or array_api_compat.cupy"
    )
