"""Finds the native library, and declares its functions."""

import ctypes
import os
import sys
from pathlib import Path
from typing import Any


class Library(ctypes.CDLL):
    """The raw C functions, under their C names. Pointers are addresses, and nothing is checked."""

    def declare(self, name: str, result: Any, *params: Any) -> None:
        function = getattr(self, name)
        function.restype, function.argtypes = result, params

    def expect_version(self, version: str) -> None:
        found = self.throng_version().decode()
        if found != version:
            raise ImportError(f"{self._name} is Throng {found}, and this binding is for {version}")


def _load() -> Library:
    name = {"win32": "throng.dll", "darwin": "libthrong.dylib"}.get(sys.platform, "libthrong.so")
    path = os.environ.get("THRONG_LIBRARY") or str(Path(__file__).with_name(name))
    try:
        return Library(path)
    except OSError as error:
        raise ImportError(f"{error}. Install the wheel, or set THRONG_LIBRARY to the path of {name}.") from error


library = _load()
