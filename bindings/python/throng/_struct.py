"""Structs that start from their defaults, and refuse what ctypes would silently cut short or ignore."""

import ctypes
import operator
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

import numpy as np

from ._library import Library, library

Vector = Iterable[float]


def one(value: Any, kind: Any, name: str) -> Any:
    """Checks a value against a C type. A vector or an id may be any sequence of its members."""
    if issubclass(kind, Struct):
        if isinstance(value, kind):
            return value
        if isinstance(value, Struct) or kind._def_name or not isinstance(value, (Iterable, np.void)):
            raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
        parts = tuple(value.item() if isinstance(value, np.void) else value)
        if len(parts) != len(kind._fields_):
            raise ValueError(f"{name} has {len(parts)} values; a {kind.__name__} has {len(kind._fields_)}")
        return kind(*parts)
    if kind in (ctypes.c_float, ctypes.c_double):
        return kind(value).value
    if getattr(kind, "_type_", None) in tuple("BiIlLqQ"):
        whole = int(value) if isinstance(value, np.bool_) else operator.index(value)
        if kind(whole).value != whole:
            raise OverflowError(f"{name} is {whole}, which does not fit its {8 * ctypes.sizeof(kind)} bits")
        return whole
    if issubclass(kind, ctypes.Array) and not isinstance(value, kind):
        return kind(*(one(each, kind._type_, name) for each in value))
    return kind(value) if hasattr(kind, "_restype_") and callable(value) and not isinstance(value, kind) else value


def text(value: bytes | None) -> str | None:
    return None if value is None else value.decode(errors="replace")


class Struct(ctypes.Structure):
    """A C struct. A def starts from its defaults, and any struct takes its members as arguments."""

    _library: ClassVar[Library] = library
    _def_name: ClassVar[str] = ""
    _kept: object

    def __init__(self, *members: Any, **named: Any) -> None:
        if self._def_name:
            getattr(self._library, f"throng_{self._def_name}_init")(ctypes.byref(self), ctypes.sizeof(self))
        elif self._fields_[0][0] == "size":
            self.size = ctypes.sizeof(self)
        super().__init__(*members, **named)

    def __setattr__(self, name: str, value: Any) -> None:
        kind = next((field[1] for field in self._fields_ if field[0] == name), None)
        if kind is not None and not isinstance(value, bytes):
            value = one(value, kind, name)
        elif name != "_kept" and not hasattr(type(self), name):
            raise AttributeError(f"{type(self).__name__} has no member '{name}'")
        super().__setattr__(name, value)

    def __iter__(self) -> Iterator[Any]:
        return (getattr(self, field[0]) for field in self._fields_)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(bytes(self))

    def __repr__(self) -> str:
        names = [field[0].lstrip("_") for field in self._fields_ if field[0] != "reserved"]
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"


class Text:
    """Shows an array of characters as a string."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, struct: Struct | None, owner: type) -> str:
        return "" if struct is None else str(text(getattr(struct, f"_{self.name}")))

    def __set__(self, struct: Struct, value: str) -> None:
        encoded, limit = value.encode(), getattr(type(struct), f"_{self.name}").size - 1
        if len(encoded) > limit or 0 in encoded:
            raise ValueError(f"{self.name} must be at most {limit} bytes of UTF-8, none of them zero")
        setattr(struct, f"_{self.name}", encoded)
