"""The arrays, data frames and scalars of other libraries, as plain Python values.

Looping over such an object is not safe. A pandas frame gives its columns' names, an Arrow table
its columns, and a numpy.matrix rows that are matrices again. So we read each kind that we know in
its own way, and refuse the rest by name. They are recognised by their methods, and no library is
imported.

>>> from array import array
>>> to_python(array("b", [1, 2]), "x"), to_python("text", "x")
([1, 2], 'text')
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from .errors import InputError, Place

# An object with the first method is sparse, lazy or has named axes. The second gives what we read.
_CONVERSIONS = {
    "toarray": "toarray",  # SciPy's sparse matrices
    "todense": "todense",  # other sparse arrays
    "isel": "to_pandas",  # xarray
    "compute": "compute",  # Dask
    "collect": "collect",  # Polars' lazy frames
    "read_all": "read_all",  # Arrow's streams
}
_PLAIN = {list, tuple, float, int, str}
_SIGNS = ("shape", "columns", "tolist", "to_pylist", "as_py", "__array__", "__arrow_c_stream__")


def to_python(value: Any, name: str | Place) -> Any:
    """A frame or an array as a list of its rows, and a scalar as Python's own. The rest is kept."""
    if type(value) in _PLAIN:
        return value
    if type(value).__module__ == "numpy" and hasattr(value, "dtype") and value.dtype.kind in "fiub":
        return value.tolist()  # the commonest kind, which needs none of the questions below
    if not is_foreign(value):
        return value
    if method := conversion_for(value):
        raise InputError(name, f" is {_type_name(value)}: pass the result of its {method}()")
    try:
        return _read(value, name)
    except InputError:
        raise
    except (AttributeError, TypeError, ValueError, RuntimeError, OverflowError) as error:
        remedy = "convert it to lists, a NumPy array or a pandas frame"
        raise InputError(name, f" is {_type_name(value)}, and cannot be read: {remedy}") from error


def to_scalars(cells: Sequence[Any], name: str | Place) -> Sequence[Any]:
    """The same for each cell of a list. One look at each type is enough to clear most lists."""
    if any(map(_is_foreign_type, set(map(type, cells)))):
        return [to_python(cell, name) for cell in cells]
    return cells


def is_foreign(value: Any) -> bool:
    """True for anything that looks like an array, a frame or one of their scalars."""
    kind: type = type(value)
    return _is_foreign_type(kind) or "columns" in getattr(value, "__dict__", ())


def conversion_for(value: Any) -> str | None:
    """The method that the user must call first, if this is a kind that we do not read."""
    kind: type = type(value)
    return _conversion_for_type(kind)


def column_names(table: Any) -> tuple[Any, ...]:
    """Those of a frame, an Arrow table or a structured array. Anything else has none."""
    if type(table) in _PLAIN or not is_foreign(table) or conversion_for(table):
        return ()
    if _is_arrow_table(table):
        return tuple(table.column_names)
    if hasattr(table, "columns") and not hasattr(type(table), "dtype"):
        return tuple(table.columns)
    return getattr(getattr(table, "dtype", None), "names", None) or ()


def cell_names(row: Any) -> tuple[Any, ...]:
    """The same for one row of a table: a pandas series, a named tuple or an array's record."""
    if type(row) in _PLAIN:
        return ()
    return tuple(row.keys()) if is_series(row) else getattr(row, "_fields", ()) or column_names(row)


def is_series(value: Any) -> bool:
    """True for a pandas series, whose values have names."""
    return hasattr(type(value), "keys") and hasattr(type(value), "tolist")


def categoricals(table: Any) -> dict[int, list[Any] | None]:
    """The columns that a frame marks as categories, each with its levels if they are ordered."""
    if not column_names(table):
        return {}
    if _is_arrow_table(table):
        coded = ((u, xs) for u, xs in enumerate(table.columns) if hasattr(xs.type, "ordered"))
        return {u: _arrow_levels(xs) if xs.type.ordered else None for u, xs in coded}
    dtypes = ((u, t) for u, t in enumerate(getattr(table, "dtypes", ())) if hasattr(t, "ordered"))
    return {u: list(dtype.categories) if dtype.ordered else None for u, dtype in dtypes}


def _read(value: Any, name: str | Place) -> Any:
    kind, dtype = type(value), getattr(value, "dtype", None)
    if hasattr(kind, "itertuples"):  # pandas
        return list(value.itertuples(index=False, name=None))
    if hasattr(kind, "iter_rows"):  # Polars
        return list(value.iter_rows())
    if _is_arrow_table(value):
        return list(zip(*(column.to_pylist() for column in value.columns)))
    if hasattr(value, "columns") and isinstance(getattr(value, "rows", None), Iterable):
        return value.rows  # read_table's result
    if getattr(dtype, "names", None):  # a structured array, or one of its records
        fields = (to_python(value[field], name) for field in value.dtype.names)
        return list(zip(*fields)) if value.ndim else tuple(fields)
    if getattr(dtype, "kind", None) in ("M", "m"):  # whose tolist() gives some units as integers
        return _times(without_matrix(value), name)
    for method in "tolist", "to_list", "to_pylist", "as_py":  # a masked cell or a null gives None
        if hasattr(kind, method):
            return getattr(value, method)()
    if not hasattr(kind, "__array_namespace__"):
        return _read(value.__array__(), name)
    if value.ndim:  # the array standard has no tolist
        return [_read(value[i, ...], name) for i in range(value.shape[0])]
    return float(value) if "float" in str(dtype) else int(value)


def without_matrix(array: Any) -> Any:
    """The array, unless it is a numpy.matrix: then a plain one, whose rows have one dimension."""
    return array.getA() if hasattr(type(array), "getA") else array


def _times(value: Any, name: str | Place) -> Any:
    """Each datetime64 or timedelta64 as the equal date or timedelta. NaT gives None."""
    if value.ndim:
        return [to_python(part, name) for part in value]
    if not isinstance(value.item(), int):
        return value.item()
    rounded = value.astype(value.dtype.kind + "8[us]")
    if rounded.astype(value.dtype) == value and not isinstance(rounded.item(), int):
        return rounded.item()
    fault = "but Python's times are whole microseconds, in the years 1 to 9999"
    raise InputError(name, f" holds the {value.dtype} {value}, {fault}: round it, or pass numbers")


def _is_arrow_table(value: Any) -> bool:
    return hasattr(type(value), "column_names")


def _arrow_levels(column: Any) -> list[Any]:
    whole = column.combine_chunks() if hasattr(column, "combine_chunks") else column
    return list(whole.dictionary.to_pylist())


# We ask the type, because a pandas frame also answers to the name of each of its columns.


@lru_cache
def _is_foreign_type(kind: type) -> bool:
    if getattr(kind, "__iter__", True) is None:  # it says that it holds no rows
        return False
    return any(hasattr(kind, sign) for sign in _SIGNS) or bool(_conversion_for_type(kind))


@lru_cache
def _conversion_for_type(kind: type) -> str | None:
    if not hasattr(kind, "__iter__") and not hasattr(kind, "__getitem__"):
        return None
    return next((method for sign, method in _CONVERSIONS.items() if hasattr(kind, sign)), None)


def _type_name(value: Any) -> str:
    return f"of type {type(value).__module__.partition('.')[0]}.{type(value).__name__}"
