"""Level files, scenes and pictures. Importing this module raises ImportError where the I/O library is not built."""

from __future__ import annotations

import ctypes as ct
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any

import numpy as np

from . import _io_types
from ._arrays import Array, Many, address, dtype_of, many
from ._calls import Level, Surface, World
from ._handle import Handle, check, pointer_of
from ._io_library import library as library
from ._io_types import *
from ._io_types import LayerRule, LevelFileDef, Marker, MarkerShape, PictureDef
from ._struct import Struct, one
from ._types import AgentId, BakeDef, Error, Kind, OverlayDef, Ref, Settings, TargetId, Vec3, WorldDef

__all__ = ["Canvas", "LevelFile", "LevelMarker", "Scene", "Stage", "builtin_scenes", "library", "picture"]
__all__ += _io_types.__all__

FilePath = str | os.PathLike[str]


def _call(function: str, *arguments: Any) -> None:
    """Calls a function whose last parameter is an error, and raises that error."""
    error = Error()
    check(getattr(library, f"throng_{function}")(*arguments, ct.byref(error)), error)


def _make(function: str, *arguments: Any) -> ct.c_void_p:
    """Calls a function that makes a handle, and returns that."""
    made = ct.c_void_p()
    _call(function, *arguments, ct.byref(made))
    return made


def _terminated(text: bytes) -> bytes:
    if 0 in text:
        raise ValueError(f"{text!r} holds a zero byte, at which the library would cut it short")
    return text


def _path(path: FilePath) -> bytes:
    return _terminated(os.fsencode(path))


def _texts(texts: Iterable[str], name: str) -> ct.Array[ct.c_char_p]:
    if isinstance(texts, str):
        raise TypeError(f"{name} must be a list of strings, not one string")
    encoded = [_terminated(text.encode()) for text in texts]
    return (ct.c_char_p * len(encoded))(*encoded)


def _changed(definition: Struct | None, kind: type[Struct], members: Mapping[str, Any]) -> Any:
    """A copy of a def, or the default one, with some members set."""
    changed = kind() if definition is None else kind.from_buffer_copy(one(definition, kind, "definition"))
    for name, value in members.items():
        setattr(changed, name, value)
    return changed


@dataclass(frozen=True, eq=False)
class LevelMarker:
    """A named point or region of a level file: a copy of a Marker, with its points, that outlives the file."""

    name: str
    type: str
    layer: str
    shape: MarkerShape
    position: Vec3
    yaw: float
    half_extents: Vec3
    points: Array
    """The corners of its outline, or the points of its path, shaped (count, 3)."""


class LevelFile(Handle):
    """The colliders and the markers that a mesh, a heightmap or a tile map describes."""

    _library, _destroy = library, "throng_level_file_destroy"

    def __init__(
        self,
        path: FilePath,
        definition: LevelFileDef | None = None,
        *,
        rules: Mapping[str, int] | None = None,
        solid_layers: Iterable[str] | None = None,
        solid_values: Iterable[str | int] | None = None,
        world: str | None = None,
        depth: int | None = None,
        **members: Any,
    ) -> None:
        """Reads a file in the format that its extension names. Keywords set members of the def.

        `rules` gives the layer of the meshes that have a text in their name, and the first that fits decides.
        `solid_layers` names the layers of a Tiled or LDtk map that are walls.
        For LDtk, `solid_values` gives the IntGrid values that are walls by name or number, and `world` and `depth`
        choose the levels to read.
        """
        changed = _changed(definition, LevelFileDef, members)
        if rules is not None:
            texts = _texts(rules, "rules")
            table = (LayerRule * len(rules))(*map(LayerRule, texts, rules.values()))
            changed.rules, changed.rule_count = ct.addressof(table), len(table)
        if solid_layers is not None:
            names = _texts(solid_layers, "solid_layers")
            changed.solid_layers, changed.solid_layer_count = ct.addressof(names), len(names)
        if solid_values is not None:
            values = _texts(solid_values if isinstance(solid_values, str) else map(str, solid_values), "solid_values")
            changed.solid_values, changed.solid_value_count = ct.addressof(values), len(values)
        if world is not None:
            changed.world = _terminated(world.encode())
        if depth is not None:
            changed.one_depth, changed.depth = True, depth
        self._own(_make("level_file_load", _path(path), ct.byref(changed)), None)

    def add_to(self, owner: World | Level) -> None:
        """Adds the colliders to a world, or to a level that stands alone: all of them, or after a failure none."""
        if not isinstance(owner, (World, Level)):
            raise TypeError(f"expected a World or a Level, not {type(owner).__name__}")
        _call(f"level_file_add_to_{'world' if isinstance(owner, World) else 'level'}", self._pointer, owner._mutable)

    def notes(self) -> list[str]:
        """What the reader left out, rounded or guessed, each with the option that settles it."""
        notes = (library.throng_level_file_note(self._pointer, index) for index in count())
        return [note.decode(errors="replace") for note in takewhile(bool, notes)]

    def markers(self, name: str | None = None, *, world: World | None = None) -> list[LevelMarker]:
        """The markers with a name, or all of them, in the units and plane of `world`, or else in metres with Y up."""
        units = None if world is None else pointer_of(world, "World")
        found = (self._marker(index, units) for index in range(library.throng_level_file_marker_count(self._pointer)))
        return [marker for marker in found if name in (None, marker.name)]

    def _marker(self, index: int, world: int | None) -> LevelMarker:
        _call("level_file_get_marker", self._pointer, index, world, ct.byref(raw := Marker()))
        points = np.empty((raw.point_count, 3), np.float32)
        _call("level_file_get_marker_points", self._pointer, index, world, address(points), len(points))
        name, kind, layer = ((text or b"").decode(errors="replace") for text in (raw.name, raw.type, raw.layer))
        return LevelMarker(name, kind, layer, MarkerShape(raw.shape), raw.position, raw.yaw, raw.half_extents, points)


def builtin_scenes() -> list[str]:
    """The names that may follow "builtin:" in the path of a scene."""
    return [name.decode() for name in takewhile(bool, map(library.throng_scene_builtin_name, count()))]


def _overrides(overrides: Mapping[str, Any] | None) -> tuple[ct.Array[ct.c_char_p], int]:
    def plain(value: Any) -> Any:
        if isinstance(value, (np.ndarray, np.generic)):
            return value.tolist()
        return os.fspath(value) if isinstance(value, os.PathLike) else list(value)

    pairs = [f"{key}={json.dumps(value, default=plain, allow_nan=False)}" for key, value in (overrides or {}).items()]
    return _texts(pairs, "overrides"), len(pairs)


class Scene(Handle):
    """A scene that has been read and checked, with its level. It never changes. To run it, make a Stage."""

    _library, _destroy = library, "throng_scene_destroy"

    def __init__(self, path: FilePath, overrides: Mapping[str, Any] | None = None) -> None:
        """Reads a scene file, a level file, or a built-in scene such as "builtin:door".

        `overrides` maps dotted keys to new values, as in {"agents.0.count": 50}. None removes a key.
        """
        self._own(_make("scene_load", _path(path), *_overrides(overrides)), None)

    @classmethod
    def parse(cls, text: str, name: FilePath = "scene.json", overrides: Mapping[str, Any] | None = None) -> Scene:
        """Reads a scene from JSON. `name` stands for its path, in messages and for finding the files that it names."""
        encoded = text.encode()
        return cls._new()._own(_make("scene_parse", _path(name), encoded, len(encoded), *_overrides(overrides)), None)

    def level_file(self) -> LevelFile | None:
        """The file that the scene's level comes from, if any, for its markers and notes. It closes with the scene."""
        if not library.throng_scene_level_file(self._pointer):
            return None
        return LevelFile._lent(lambda: int(library.throng_scene_level_file(self._pointer)), writable=False)

    def steps(self) -> int:
        """How many steps a run of the scene should take."""
        return int(library.throng_scene_steps(self._pointer))

    def get_world_def(self) -> WorldDef:
        """The scene's seed, capacity, threads and instruction set."""
        _call("scene_get_world_def", self._pointer, ct.byref(definition := WorldDef()))
        return definition

    def get_settings(self) -> Settings:
        """The settings that the scene starts with."""
        _call("scene_get_settings", self._pointer, ct.byref(settings := Settings()))
        return settings

    def get_bake_def(self) -> BakeDef:
        """How the scene bakes its level."""
        _call("scene_get_bake_def", self._pointer, ct.byref(definition := BakeDef()))
        return definition

    def bake(self, definition: BakeDef | None = None, threads: int = 1) -> Surface:
        """Bakes the scene's level without a world, by the scene's own def unless another is given."""
        given = None if definition is None else ct.byref(one(definition, BakeDef, "definition"))
        return Surface._new()._own(_make("scene_bake", self._pointer, given, one(threads, ct.c_int32, "threads")), None)


class Stage(Handle):
    """A scene being played: its world, and the script that drives it. Closing the scene closes its stages."""

    _library, _destroy = library, "throng_stage_destroy"

    def __init__(self, scene: Scene, definition: WorldDef | None = None) -> None:
        """Builds the scene's world. To choose threads or hooks, start the def from Scene.get_world_def."""
        given = None if definition is None else ct.byref(one(definition, WorldDef, "definition"))
        self._own(_make("stage_create", pointer_of(scene, "Scene"), given), scene, definition)

    @property
    def world(self) -> World:
        """The stage's world. It keeps the stage alive, and closing either closes both."""
        world = World._lent(lambda: int(library.throng_stage_world(self._pointer)), writable=True)
        world._resource = self._resource
        return world

    def step(self, steps: int = 1) -> None:
        """Does what the script has for the next step, such as moving targets, and then steps the world."""
        for _ in range(steps):
            _call("stage_step", self._pointer)

    def agents(self) -> Array:
        """The ids of the agents that the scene has spawned, living or not, in their order."""
        length = ct.c_int32()
        ids = library.throng_stage_agents(self._pointer, ct.byref(length))
        return np.frombuffer(bytearray(ct.string_at(ids, length.value * ct.sizeof(AgentId))), dtype_of(AgentId))

    def find_target(self, name: str) -> TargetId:
        """The target with this name."""
        _call("stage_find_target", self._pointer, _terminated(name.encode()), ct.byref(target := TargetId()))
        return target

    def find(self, kind: Kind, name: str) -> Ref:
        """The prop, trigger, turret, director, spawner or link with this name."""
        _call("stage_find", self._pointer, Kind(kind), _terminated(name.encode()), ct.byref(found := Ref()))
        return found

    def save(self, path: FilePath) -> None:
        """Saves the world and the state of the script."""
        _call("stage_save", self._pointer, _path(path))

    def load(self, path: FilePath) -> None:
        """Takes the stage to what was saved from the same scene. After a failure the stage is as it was."""
        _call("stage_load", self._pointer, _path(path))


class Canvas(Handle):
    """An image that the function `picture` has drawn."""

    _library, _destroy = library, "throng_canvas_destroy"

    def pixels(self) -> Array:
        """A copy of the red, green and blue bytes, shaped (height, width, 3)."""
        width, height = ct.c_int32(), ct.c_int32()
        pixels = library.throng_canvas_pixels(self._pointer, ct.byref(width), ct.byref(height))
        shape = height.value, width.value, 3
        return np.ctypeslib.as_array(ct.cast(pixels, ct.POINTER(ct.c_uint8)), shape).copy()

    def save(self, path: FilePath) -> None:
        """Writes a PNG."""
        _call("canvas_save", self._pointer, _path(path))


def picture(
    subject: World | Surface,
    definition: PictureDef | None = None,
    *,
    overlays: OverlayDef | None = None,
    selected: Many | None = None,
    **members: Any,
) -> Canvas:
    """Draws a world's walls, agents and targets from above, or a surface's cells. Keywords set members of the def.

    `overlays` are the debugger's, and cover the `selected` agents. With only `selected`, they are the default ones.
    """
    if not isinstance(subject, (World, Surface)):
        raise TypeError(f"expected a World or a Surface, not {type(subject).__name__}")
    changed = _changed(definition, PictureDef, members)
    if overlays is None and selected is not None and not changed.overlays:
        overlays = OverlayDef()
    if overlays is not None:
        changed.overlays = ct.addressof(one(overlays, OverlayDef, "overlays"))
    if selected is not None:
        ids = many(selected, AgentId, "selected")
        changed.selected, changed.selected_count = address(ids), len(ids)
    function = f"picture_of_{'world' if isinstance(subject, World) else 'surface'}"
    return Canvas._new()._own(_make(function, subject._pointer, ct.byref(changed)), None)
