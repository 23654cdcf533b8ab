"""Makes wheels of the Python binding.

For pip, this is a build backend (PEP 517) that compiles the library with CMake. As a program, it wraps a library that
is already built, which is how scripts/package makes a wheel for each platform:

    wheels.py FOLDER PLATFORM_TAG LIBRARY
"""

import base64
import hashlib
import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "bindings/python/throng"
VERSION = re.findall(r'#define THRONG_VERSION "(.+)"', (ROOT / "include/throng/types.h").read_text("utf-8"))[0]
NAME = f"throng-{VERSION}"

METADATA = f"""\
Metadata-Version: 2.2
Name: throng
Version: {VERSION}
Summary: Moves, routes and fights hordes of agents
License: MIT
Requires-Python: >=3.10
Requires-Dist: numpy>=1.24
"""

# What a source distribution needs in order to build a wheel.
SOURCES = "CMakeLists.txt LICENSE pyproject.toml apps/cli bindings/python cmake include io scenes src"


def write_wheel(folder: Path, platform: str, libraries: dict[str, Path]) -> str:
    """Writes a wheel that holds the libraries under the names given, and returns its file name."""
    files = {f"throng/{path.name}": path.read_bytes() for path in (*sorted(PACKAGE.glob("*.py")), PACKAGE / "py.typed")}
    files |= {f"throng/{name}": path.read_bytes() for name, path in libraries.items()}
    # The library is native code, but it does not depend on the version of Python.
    tag = f"py3-none-{platform}"
    info = f"{NAME}.dist-info"
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = METADATA.encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: throng\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = ""
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        record += f"{name},sha256={digest},{len(content)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    with zipfile.ZipFile(folder / f"{NAME}-{tag}.whl", "w") as wheel:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return f"{NAME}-{tag}.whl"


def configure(build: Path, with_io: bool) -> bool:
    """Configures a build whose libraries all go to one folder. CMAKE_ARGS in the environment adds options."""
    # A generator expression keeps Visual Studio and Xcode from adding a folder for the configuration.
    output = f"$<1:{(build / 'libraries').as_posix()}>"
    settings = {
        "BUILD_SHARED_LIBS": "ON",
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_LIBRARY_OUTPUT_DIRECTORY": output,
        "CMAKE_RUNTIME_OUTPUT_DIRECTORY": output,
        "CMAKE_BUILD_WITH_INSTALL_RPATH": "ON",
        "CMAKE_INSTALL_RPATH_USE_LINK_PATH": "ON",
        "THRONG_BUILD_TOOLS": "ON" if with_io else "OFF",
        "THRONG_BUILD_VIEWER": "OFF",
    }
    if sys.platform == "darwin":
        settings |= {"CMAKE_OSX_ARCHITECTURES": os.uname().machine, "CMAKE_OSX_DEPLOYMENT_TARGET": "11.0"}
    options = [f"-D{name}={value}" for name, value in settings.items()] + shlex.split(os.environ.get("CMAKE_ARGS", ""))
    return subprocess.run(["cmake", "-S", ROOT, "-B", build, *options], check=False).returncode == 0


def compile_libraries(build: Path) -> dict[str, Path]:
    """Builds the core, and on Linux the I/O library too if the packages that it needs are installed."""
    with_io = sys.platform == "linux" and configure(build, with_io=True)
    if not with_io:
        print("Building Throng without its I/O library, so throng.io will be missing.", flush=True)
        if not configure(build, with_io=False):
            raise SystemExit("Throng needs CMake 3.21 or later and a C11 compiler. CMake's own message is above.")
    with_io = "THRONG_BUILD_TOOLS:BOOL=ON" in (build / "CMakeCache.txt").read_text("utf-8", "replace")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    target = "throng_io" if with_io else "throng"
    subprocess.run(["cmake", "--build", build, "--config", "Release", "--target", target, "-j", jobs], check=True)

    built = build / "libraries"
    if sys.platform == "win32":
        return {"throng.dll": next(built.glob("*throng.dll"))}  # MinGW puts "lib" before the name.
    names = ["libthrong.dylib"] if sys.platform == "darwin" else ["libthrong.so", *["libthrong_io.so"] * with_io]
    return {name: built / name for name in names}


def host_platform() -> str:
    """The tag of a library that was compiled on this machine."""
    if sys.platform == "darwin":
        return f"macosx_11_0_{os.uname().machine}"
    return re.sub(r"[-.]", "_", sysconfig.get_platform())


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    return [] if shutil.which("cmake") else ["cmake>=3.21"]


def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    info = Path(metadata_directory, f"{NAME}.dist-info")
    info.mkdir()
    (info / "METADATA").write_bytes(METADATA.encode())
    return info.name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as build:
        return write_wheel(Path(wheel_directory), host_platform(), compile_libraries(Path(build)))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with tarfile.open(Path(sdist_directory, f"{NAME}.tar.gz"), "w:gz") as archive:
        for source in SOURCES.split():
            archive.add(ROOT / source, f"{NAME}/{source}", filter=lambda it: None if "__pycache__" in it.name else it)
        info = tarfile.TarInfo(f"{NAME}/PKG-INFO")
        info.size = len(METADATA.encode())
        archive.addfile(info, io.BytesIO(METADATA.encode()))
    return f"{NAME}.tar.gz"


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    write_wheel(Path(sys.argv[1]), sys.argv[2], {Path(sys.argv[3]).name: Path(sys.argv[3])})
