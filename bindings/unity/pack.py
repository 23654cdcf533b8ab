"""Makes the Unity package: the C# binding's sources, and each platform's library as a native plug-in.

    pack.py FOLDER VERSION [PLATFORM=LIBRARY]...

The layout is that of "Package layout" in Unity's manual. Unity cannot write into a package that it has installed, and
ignores any asset there that has no .meta file, so those are written here.
"""

import hashlib
import io
import json
import re
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[2]
NAME = "com.throng.core"


@dataclass(frozen=True)
class Plugin:
    """Where a platform's library goes, and the names that Unity's plug-in importer has for that platform."""

    folder: str
    editor_system: str
    build_target: str
    processor: str


# Unity has no desktop player for Linux on Arm.
PLUGINS = {
    "linux-x86_64": Plugin("Linux/x86_64", "Linux", "Linux64", "x86_64"),
    "windows-x86_64": Plugin("Windows/x86_64", "Windows", "Win64", "x86_64"),
    "windows-arm64": Plugin("Windows/ARM64", "Windows", "Win64", "ARM64"),
    "macos-universal": Plugin("macOS", "OSX", "OSXUniversal", "AnyCPU"),
}

# Unity 6 writes version 3 of these settings, but it reads version 2, which is all that Unity 2022 can read.
PLUGIN_IMPORTER = """\
PluginImporter:
  externalObjects: {{}}
  serializedVersion: 2
  isPreloaded: 0
  isOverridable: 1
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {0.processor}
        DefaultValueInitialized: true
        OS: {0.editor_system}
  - first:
      Standalone: {0.build_target}
    second:
      enabled: 1
      settings:
        CPU: {0.processor}
"""

IMPORTERS = {
    "": "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n",
    ".asmdef": "AssemblyDefinitionImporter:\n  externalObjects: {}\n",
    ".cs": "MonoImporter:\n  externalObjects: {}\n  serializedVersion: 2\n",
    ".json": "PackageManifestImporter:\n  externalObjects: {}\n",
    ".md": "TextScriptImporter:\n  externalObjects: {}\n",
}

README = f"""\
# Throng

Throng moves, routes and fights hordes of agents. This package holds its C# binding, in the namespace `Throng`, and its
native library for Windows, macOS and Linux. [The guide](Documentation~/{NAME}.md) shows how to use it in Unity.
"""


def meta_file(path: str, importer: str) -> bytes:
    """The GUID follows from the path, so that a project's references outlast an upgrade of the package."""
    guid = hashlib.sha256(f"{NAME}/{path}".encode()).hexdigest()[:32]
    return f"fileFormatVersion: 2\nguid: {guid}\n{importer}".encode()


def package_files(version: str, libraries: dict[str, Path]) -> dict[str, bytes]:
    manifest = {
        "name": NAME,
        "version": version,
        "displayName": "Throng",
        "description": "Moves, routes and fights hordes of agents",
        "unity": "2022.3",
        "license": "MIT",
        "author": {"name": "The Throng project"},
    }
    assembly = {"name": "Throng.Core", "rootNamespace": "Throng", "allowUnsafeCode": True, "noEngineReferences": True}
    files = {
        "package.json": f"{json.dumps(manifest, indent=2)}\n".encode(),
        "README.md": README.encode(),
        "LICENSE.md": (ROOT / "LICENSE").read_bytes(),
        "Runtime/Throng.Core.asmdef": f"{json.dumps(assembly, indent=2)}\n".encode(),
    }
    files |= {f"Runtime/{path.name}": path.read_bytes() for path in (ROOT / "bindings/csharp").glob("*.cs")}
    importers = {path: IMPORTERS[PurePosixPath(path).suffix] for path in files}
    for platform in libraries.keys() & PLUGINS.keys():
        path = f"Runtime/Plugins/{PLUGINS[platform].folder}/{libraries[platform].name}"
        files[path] = libraries[platform].read_bytes()
        importers[path] = PLUGIN_IMPORTER.format(PLUGINS[platform])
    importers |= {str(folder): IMPORTERS[""] for path in files for folder in PurePosixPath(path).parents if folder.name}
    files |= {f"{path}.meta": meta_file(path, importer) for path, importer in importers.items()}

    # Unity imports nothing from a folder whose name ends in a tilde. The pages that the guide links to are not here.
    guide = re.sub(r"\[([^]]+)\]\([^)]+\.md[^)]*\)", r"\1", (ROOT / "docs/engines/unity.md").read_text("utf-8"))
    return files | {f"Documentation~/{NAME}.md": guide.encode()}


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    folder, version, *pairs = sys.argv[1:]
    libraries = {platform: Path(path) for platform, path in (pair.split("=", 1) for pair in pairs)}
    # The Package Manager reads tarballs as npm makes them, with everything in a folder named "package".
    with tarfile.open(Path(folder, f"{NAME}-{version}.tgz"), "w:gz") as archive:
        for path, content in sorted(package_files(version, libraries).items()):
            entry = tarfile.TarInfo(f"package/{path}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


if __name__ == "__main__":
    main()
