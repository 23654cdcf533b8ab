"""NumPy arrays of C types. Vectors are rows of float32; ids and other structs are structured elements."""

import ctypes
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._struct import Struct, one

Array = NDArray[Any]
Many = ArrayLike | Sequence[Struct]


@cache
def dtype_of(kind: Any) -> np.dtype[Any]:
    if issubclass(kind, Struct) and all(field[1] is ctypes.c_float for field in kind._fields_):
        return np.dtype((np.float32, (len(kind._fields_),)))
    dtype: np.dtype[Any] = np.dtype(kind)
    return dtype


def many(values: Any, kind: Any, name: str) -> Array:
    """Checks the shape and the type of an input, and copies it only if it is not already as C wants it."""
    dtype = dtype_of(kind)
    if isinstance(values, (list, tuple)) and (not values or isinstance(values[0], Struct)):
        return np.frombuffer(b"".join(bytes(one(each, kind, name)) for each in values), dtype)
    array = np.asarray(values)
    if array.ndim == 0 or array.shape[1:] != dtype.shape:
        raise ValueError(f"{name} has shape {array.shape}; it must be {str(('n', *dtype.shape)).replace(chr(39), '')}")
    fits = array.dtype == dtype if dtype.names else array.dtype.kind in ("biuf" if dtype.base.kind == "f" else "biu")
    if not fits:
        raise TypeError(f"{name} holds {array.dtype}; it must hold {dtype.base}")
    if dtype.kind in "iu" and array.size and array.dtype != dtype:
        one(array.min(), kind, name)
        one(array.max(), kind, name)
    return np.ascontiguousarray(array, dtype.base)


def rectangle(values: Any, columns: int, rows: int, name: str, kind: Any = ctypes.c_uint8) -> Array:
    if np.shape(values) != (rows, columns):
        raise ValueError(f"{name} has shape {np.shape(values)}; it must be (rows, columns), {(rows, columns)}")
    return many(np.ravel(values), kind, name)


def room(kind: Any, length: int) -> Array:
    """An array for the library to fill."""
    array = np.zeros(length, dtype_of(kind))
    if "size" in (array.dtype.names or ()):
        array["size"] = array.itemsize
    return array


def shared_length(**arrays: Array | None) -> int:
    lengths = {name: len(array) for name, array in arrays.items() if array is not None}
    if len(set(lengths.values())) > 1:
        raise ValueError(f"the arrays must have one length, and have {lengths}")
    return int(one(max(lengths.values()), ctypes.c_int32, "the length"))


def address(array: Array | None) -> int | None:
    return None if array is None or array.size == 0 else int(array.ctypes.data)
