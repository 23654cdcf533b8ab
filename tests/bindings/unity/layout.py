"""Checks the unpacked Unity package, in the folder given, against the rules of Unity's Package Manager."""

import json
import re
import sys
from pathlib import Path

package = Path(sys.argv[1])
manifest = json.loads((package / "package.json").read_text())
assert re.fullmatch(r"com\.[a-z0-9_-]+\.[a-z0-9_.-]+", manifest["name"]), manifest["name"]
assert re.fullmatch(r"\d+\.\d+\.\d+", manifest["version"]), manifest["version"]
assert re.fullmatch(r"\d{4}\.\d", manifest["unity"]), manifest["unity"]

# Unity compiles a package's scripts only under an assembly definition. Windows ignores case, so an assembly named
# Throng would be the same file as the native throng.dll.
(definition,) = package.glob("Runtime/*.asmdef")
assembly = json.loads(definition.read_text())
assert assembly["allowUnsafeCode"] and assembly["name"] == definition.stem and assembly["name"].lower() != "throng"

paths = {path for path in package.rglob("*") if not path.relative_to(package).parts[0].endswith("~")}
metas = {path for path in paths if path.suffix == ".meta"}
assert metas == {path.with_name(f"{path.name}.meta") for path in paths - metas}, "each asset has one .meta file"
guids = {re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text(), re.M)[1] for meta in metas}
assert len(guids) == len(metas), "each asset has its own GUID"

# Unity passes over a plug-in whose platform it does not know, and refuses two of one name for the same processor.
PLATFORMS = {".dll": ("Windows", "Win64"), ".dylib": ("OSX", "OSXUniversal"), ".so": ("Linux", "Linux64")}
plugins = [path for path in paths if path.suffix in PLATFORMS]
assert plugins
for plugin in plugins:
    settings = plugin.with_name(f"{plugin.name}.meta").read_text()
    assert tuple(re.findall(r"\b(?:OS|Standalone): (\w+)", settings)) == PLATFORMS[plugin.suffix], plugin
    processor = "AnyCPU" if plugin.suffix == ".dylib" else plugin.parent.name
    assert re.findall(r"CPU: (\w+)", settings) == [processor, processor], plugin
