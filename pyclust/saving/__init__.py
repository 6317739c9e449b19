"""Keeping a result, a fitted metric or a scaler in a file of plain JSON.

    document    the file: its format, version and checksum, and what is said of a bad one
    fields      results and other records, field by field, as their type hints direct
    cells       the values in users' tables, of which JSON has only a few
    forms       what is kept of objects that also hold functions and caches
    items       the fitted items that `predict` measures to, and their metric
    agreement   the lengths and numbers in a result that must agree

>>> from ..partition.kmeans import kmeans
>>> model, _ = loads(dumps(kmeans([[0], [1], [10], [11]], 2)))
>>> model.centers, model.predict([[9]])
([(0.5,), (10.5,)], [1])
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..core.errors import InputError, brief
from ..core.files import FilePath, write_whole
from .document import dumps, loads

__all__ = ["dumps", "load", "loads", "save"]


def save(result: Any, path: FilePath) -> None:
    """Write a result, a fitted metric, a scaler or a matrix as JSON, whole or not at all."""
    write_whole(_as_path(path), dumps(result))


def load(path: FilePath, metric: Callable[[Any, Any], float] | None = None) -> Any:
    """What `save` wrote. Give `metric` only if it was a function of your own."""
    value, table = loads(Path(_as_path(path)).read_bytes(), metric, os.fspath(path))
    columns = table.get("columns", ()) if isinstance(table, dict) else ()
    if hasattr(value, "predict") and any(map(_is_scaled, columns)):
        raise InputError(
            f"{os.fspath(path)} was fitted to scaled or weighted columns, so its predict would "
            "mislabel plain rows: use the command `pyclust assign`, or read the file as JSON"
        )
    return value


def _is_scaled(column: Any) -> bool:
    return bool(column.get("center")) or column.get("divisor") not in (None, 1)


def _as_path(path: Any) -> FilePath:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise InputError(f"path must be the name of a file, not {brief(path)}")
    return path
