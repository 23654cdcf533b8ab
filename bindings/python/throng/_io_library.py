"""Finds the I/O library. It calls the core that is already loaded, so the two share their worlds."""

import os
from pathlib import Path

from ._library import Library
from ._library import library as core
from ._struct import Struct


def _load() -> Library:
    beside = Path(core._name).with_name("libthrong_io.so")
    path = os.environ.get("THRONG_IO_LIBRARY") or (str(beside) if beside.exists() else "libthrong_io.so.0")
    try:
        return Library(path)
    except OSError as error:
        raise ImportError(
            f"{error}. throng.io needs Throng's I/O library, which is built for Linux only. Install Throng's Debian "
            "package; or install pkg-config and the development packages of assimp, expat, jansson, libpng, "
            "meshoptimizer, nettle, stb, zlib and zstd, and then this package from git; or set THRONG_IO_LIBRARY to "
            "libthrong_io.so."
        ) from error


library = _load()


class IoStruct(Struct):
    """A struct whose defaults come from the I/O library."""

    _library = library
