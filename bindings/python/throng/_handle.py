"""Native objects and their lifetimes, and errors."""

from __future__ import annotations

import ctypes
import weakref
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from ._library import Library, library
from ._types import Error, Status

Self = TypeVar("Self", bound="Handle")


class ThrongError(Exception):
    """The library refused a call, which changed nothing. The message is the library's."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(message)
        self.status = status


class ClosedError(ValueError):
    """An object was used after it was closed, or after what it depends on was."""


def check(status: int, error: Error) -> None:
    if status > Status.PARTIAL:
        raise ThrongError(Status(status), error.message)


class Resource:
    """What a handle owns, kept apart so that children are freed first, however garbage is collected."""

    def __init__(self, pointer: int | None, destroy: Callable[[int | None], None], parent: Resource | None) -> None:
        self.pointer, self.destroy, self.parent = pointer, destroy, parent
        self.children: set[Resource] = set()
        self.kept: dict[str, object] = {}  # what the library points to, by the call that gave it
        if parent:
            parent.children.add(self)

    def release(self) -> None:
        for child in list(self.children):
            child.release()
        pointer, self.pointer = self.pointer, None
        self.destroy(pointer)
        self.kept.clear()
        if self.parent:
            self.parent.children.discard(self)


class Handle:
    """A native object, which is freed by close(), by the end of a `with`, or as garbage."""

    _library: ClassVar[Library] = library
    _destroy: ClassVar[str]
    _resource: Resource | None = None
    _writable = True
    _find: Callable[[], int | None]

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from another object's method")

    @classmethod
    def _new(cls: type[Self]) -> Self:
        return cls.__new__(cls)

    @classmethod
    def _lent(cls: type[Self], find: Callable[[], int | None], writable: bool) -> Self:
        """One that another owns. It is looked up at each use, so it never dangles."""
        handle = cls._new()
        handle._find, handle._writable = find, writable
        if not find():
            raise ThrongError(Status.ERROR_STATE, f"there is no {cls.__name__.lower()} yet")
        return handle

    def _own(self: Self, pointer: ctypes.c_void_p, parent: Handle | None, *kept: object) -> Self:
        destroy = getattr(self._library, self._destroy)
        resource = self._resource = Resource(pointer.value, destroy, parent._resource if parent else None)
        if parent and not parent._resource:
            resource.release()
            message = f"a {type(self).__name__} needs a {type(parent).__name__} of your own, not one that is lent"
            raise ThrongError(Status.ERROR_STATE, message)
        self._parent, self._find = parent, lambda: resource.pointer
        self._keep("create", *kept)
        weakref.finalize(self, resource.release)
        return self

    def _keep(self, call: str, *kept: object) -> None:
        if not self._resource:
            self._kept_while_lent = kept
        else:
            self._resource.kept[call] = kept

    @property
    def _pointer(self) -> int:
        pointer = self._find()
        if not pointer:
            raise ClosedError(f"the {type(self).__name__} has been closed")
        return pointer

    @property
    def _mutable(self) -> int:
        if not self._writable:
            raise ThrongError(Status.ERROR_STATE, f"this {type(self).__name__} is a world's, and can only be read")
        return self._pointer

    def close(self) -> None:
        """Frees it, and the objects that depend on it. It does nothing the second time, or to one that is lent."""
        if self._resource:
            self._resource.release()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")


def pointer_of(handle: Handle, kind: str) -> int:
    if not any(base.__name__ == kind for base in type(handle).__mro__):
        raise TypeError(f"expected a {kind}, not {type(handle).__name__}")
    return handle._pointer
