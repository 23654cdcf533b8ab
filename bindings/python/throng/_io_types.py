"""The constants, enums and structs of the I/O library. Written by scripts/bindings from the C headers; do not edit."""

import ctypes as ct
from enum import IntEnum
from typing import Any

from ._io_library import IoStruct, library
from ._struct import Text
from ._types import AgentState, LodTier, Range, TargetId, TileGridDef, Travel, Vec2, Vec3

__all__ = [
    "BUILTIN_PREFIX",
    "LAYER_NONE",
    "LayerRule",
    "LevelFileDef",
    "MAX_CANVAS_SIDE",
    "MAX_SUBDIVISIONS",
    "MIN_PICTURE_SIDE",
    "Marker",
    "MarkerShape",
    "PICTURE_AUTO",
    "PictureColouring",
    "PictureDef",
    "PictureView",
    "Pixel",
    "SCENE_VERSION",
    "TEXT_HEIGHT",
    "UpAxis",
]

LAYER_NONE = -1
"""As a layer in a rule: leave it out of the level."""
MAX_SUBDIVISIONS = 16
"""The most cells along a side of one tile of a Tiled or LDtk map."""
MAX_CANVAS_SIDE = 16384
"""The most pixels along a side of a canvas."""
TEXT_HEIGHT = 9
"""The height of a line of text at a scale of 1, in pixels."""
PICTURE_AUTO = -1
"""As a height: whatever suits the view, with the width then taken as the longer side."""
MIN_PICTURE_SIDE = 16
"""The fewest pixels along a side of a picture."""
SCENE_VERSION = 1
"""The newest version of the format that this library reads."""
BUILTIN_PREFIX = 'builtin:'
"""What a path starts with to name a built-in scene, as in "builtin:city"."""


class UpAxis(IntEnum):
    """Which of a mesh file's axes points up."""

    AUTO = 0
    """What an FBX file says; Y for the others."""
    Y = 1
    """The Y axis."""
    Z = 2
    """The Z axis. The file's Y then becomes -Z."""


class MarkerShape(IntEnum):
    """The shape of a marker."""

    POINT = 0
    """Only a position and a yaw."""
    BOX = 1
    """A rectangle of `half_extents`, turned by the yaw."""
    ELLIPSE = 2
    """The ellipse within such a rectangle."""
    POLYGON = 3
    """What its points enclose."""
    PATH = 4
    """A line through its points."""


class PictureView(IntEnum):
    """What a picture shows."""

    ALL = 0
    """The level, the agents and the targets."""
    CROWD = 1
    """The agents and the targets."""
    AREA = 2
    """The def's `centre` and `extent`."""


class PictureColouring(IntEnum):
    """What decides the colour of a body."""

    ARCHETYPE = 0
    """The agent's archetype."""
    STATE = 1
    """The agent's AgentState."""
    SPEED = 2
    """The agent's speed, as a fraction of its max speed."""
    TRAVEL = 3
    """The agent's Travel."""
    REST = 4
    """Whether the agent is awake, dormant or surrendered."""
    LOD = 5
    """The agent's LodTier."""
    TARGET = 6
    """The agent's target."""


WriteFn = ct.CFUNCTYPE(None, ct.c_char_p, ct.c_size_t, ct.c_void_p)


class LayerRule(IoStruct):
    """Assigns a layer to the meshes whose material, node or any parent node has a text in its name. Case is
    ignored."""

    text: bytes | None
    """The text to look for, in UTF-8."""
    layer: int
    """The layer, from 0 to 31, or THRONG_LAYER_NONE."""
    _fields_ = (
        ("text", ct.c_char_p),
        ("layer", ct.c_int32),
        ("reserved", ct.c_uint32 * 3),
    )


class LevelFileDef(IoStruct):
    """How to read a level file. Each field says which formats it is for. A length that you set is in the
    units of the world that the file is added to, and `origin` is in its plane too. A length that is left at
    its default is in metres, so the default def suits every world."""

    size: int
    """The size of this struct, set by its default function."""
    origin: Vec3
    """All: where the file's own origin goes."""
    layer: int
    """All: the layer of what no rule names."""
    cell_size: float
    """Tile maps and heightmaps: the side of a tile or a pixel."""
    wall_height: float
    """Tile maps: as in TileGridDef."""
    scale: float
    """Meshes: the length of one of the file's metres."""
    up_axis: int
    """Meshes: which axis points up."""
    heightmap: int
    """PNG: whether it holds heights, and not a mask in which dark is solid."""
    heights: Range
    """Heightmaps: the heights of black and of white."""
    rule_count: int
    """Meshes: how many rules there are."""
    solid_layer_count: int
    """Tiled and LDtk: how many names there are."""
    rules: Any
    """Meshes: the first that fits decides. One that fits nothing is refused."""
    solid_layers: Any
    """Tiled and LDtk: the layers or groups whose tiles and objects are the only walls. With none, the walls
    are what the map marks as colliding, and the layers named like "collision", or else like "wall"."""
    solid_values: Any
    """LDtk: the IntGrid values that are walls, each by its name, its group's name or its number. With none,
    they are the values of the solid layers that are not named like a floor or a door."""
    world: bytes | None
    """LDtk: the name of the world to read. It may be null if there is only one."""
    solid_value_count: int
    """LDtk: the length of `solid_values`."""
    one_depth: int
    """LDtk: whether to read only the levels at `depth`, and put them at the origin's height."""
    depth: int
    """LDtk: the depth that `one_depth` reads."""
    subdivisions: int
    """Tiled and LDtk: the cells along a side of a tile, up to THRONG_MAX_SUBDIVISIONS. With 0 it is 1, 2 or
    4, as the map's shapes need. With more than 1, the solid layers too follow their tiles' own shapes, and
    their offsets."""
    double_sided: int
    """Meshes: whether to take every material as double-sided."""
    in_world_units: int
    """All: whether the lengths that have their default values are in the world's units too."""
    _def_name = "level_file_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("origin", Vec3),
        ("layer", ct.c_int32),
        ("cell_size", ct.c_float),
        ("wall_height", ct.c_float),
        ("scale", ct.c_float),
        ("up_axis", ct.c_int32),
        ("heightmap", ct.c_int32),
        ("heights", Range),
        ("rule_count", ct.c_int32),
        ("solid_layer_count", ct.c_int32),
        ("rules", ct.c_void_p),
        ("solid_layers", ct.c_void_p),
        ("solid_values", ct.c_void_p),
        ("world", ct.c_char_p),
        ("solid_value_count", ct.c_int32),
        ("one_depth", ct.c_int32),
        ("depth", ct.c_int32),
        ("subdivisions", ct.c_int32),
        ("double_sided", ct.c_int32),
        ("in_world_units", ct.c_int32),
    )


class Marker(IoStruct):
    """A named point or region: a Tiled object, an LDtk entity, or an empty node of a glTF or FBX file. Its
    texts are in UTF-8, may be empty, and live as long as the file."""

    size: int
    """The size of this struct. Set it before the call."""
    shape: int
    """The marker's shape."""
    name: bytes | None
    """An object's or a node's name. An entity's is its field "name", or else its type."""
    type: bytes | None
    """An object's class, or an entity's identifier."""
    layer: bytes | None
    """The name of its layer, or of a node's parent."""
    position: Vec3
    """The centre. For a polygon or a path, it is the centre of its bounds."""
    yaw: float
    """The marker's rotation, in radians."""
    half_extents: Vec3
    """Half the size along the local axes. Only a node has a height."""
    point_count: int
    """How many points its outline has. Every shape but a point has some."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("shape", ct.c_int32),
        ("name", ct.c_char_p),
        ("type", ct.c_char_p),
        ("layer", ct.c_char_p),
        ("position", Vec3),
        ("yaw", ct.c_float),
        ("half_extents", Vec3),
        ("point_count", ct.c_int32),
    )


class Pixel(IoStruct):
    """A point on a canvas."""

    x: float
    y: float
    _fields_ = (
        ("x", ct.c_float),
        ("y", ct.c_float),
    )


class PictureDef(IoStruct):
    """How to draw."""

    size: int
    """The size of this struct, set by its default function."""
    width: int
    """The width, in pixels."""
    height: int
    """The height in pixels, or THRONG_PICTURE_AUTO."""
    view: int
    """What to show."""
    centre: Vec2
    """The middle of PictureView.AREA."""
    extent: float
    """The width of that area. Like `centre`, it is in the world's units."""
    colouring: int
    """What decides the colour of a body."""
    annotated: int
    """Whether to add names, a legend and a scale bar."""
    selected_count: int
    """The length of `selected`."""
    overlays: Any
    """The debugger's overlays to draw on a world, or null. The picture supplies their hooks and their
    view."""
    selected: Any
    """The agents that the overlays cover. All others are dimmed."""
    _def_name = "picture_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("width", ct.c_int32),
        ("height", ct.c_int32),
        ("view", ct.c_int32),
        ("centre", Vec2),
        ("extent", ct.c_float),
        ("colouring", ct.c_int32),
        ("annotated", ct.c_int32),
        ("selected_count", ct.c_int32),
        ("overlays", ct.c_void_p),
        ("selected", ct.c_void_p),
    )


library.declare("throng_level_file_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_level_file_load", ct.c_int32, ct.c_char_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_level_file_destroy", None, ct.c_void_p)
library.declare("throng_level_file_note", ct.c_char_p, ct.c_void_p, ct.c_int32)
library.declare("throng_level_file_add_to_world", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_level_file_add_to_level", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_level_file_marker_count", ct.c_int32, ct.c_void_p)
library.declare("throng_level_file_find_marker", ct.c_int32, ct.c_void_p, ct.c_char_p, ct.c_int32)
library.declare("throng_level_file_get_marker", ct.c_int32, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_level_file_get_marker_points", ct.c_int32, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_int32, ct.c_void_p)
library.declare("throng_canvas_create", ct.c_int32, ct.c_int32, ct.c_int32, ct.c_uint32, ct.c_void_p, ct.c_void_p)
library.declare("throng_canvas_destroy", None, ct.c_void_p)
library.declare("throng_canvas_pixels", ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_canvas_save", ct.c_int32, ct.c_void_p, ct.c_char_p, ct.c_void_p)
library.declare("throng_canvas_set_view", None, ct.c_void_p, Vec2, ct.c_float)
library.declare("throng_canvas_scale", ct.c_float, ct.c_void_p)
library.declare("throng_canvas_project", Pixel, ct.c_void_p, Vec3)
library.declare("throng_canvas_fill_rectangle", None, ct.c_void_p, Pixel, Pixel, ct.c_uint32)
library.declare("throng_canvas_fill_disc", None, ct.c_void_p, Pixel, ct.c_float, ct.c_uint32)
library.declare("throng_canvas_fill_polygon", None, ct.c_void_p, ct.c_void_p, ct.c_int32, ct.c_uint32)
library.declare("throng_canvas_line", None, ct.c_void_p, Pixel, Pixel, ct.c_float, ct.c_uint32)
library.declare("throng_canvas_arc", None, ct.c_void_p, Pixel, ct.c_float, ct.c_float, ct.c_float, ct.c_float, ct.c_uint32)
library.declare("throng_canvas_text", None, ct.c_void_p, Pixel, ct.c_char_p, ct.c_float, ct.c_uint32)
library.declare("throng_canvas_text_width", ct.c_float, ct.c_char_p)
library.declare("throng_picture_colouring_name", ct.c_char_p, ct.c_int32)
library.declare("throng_picture_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_picture_fit", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_picture_of_world", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_picture_of_surface", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_scene_builtin_name", ct.c_char_p, ct.c_int32)
library.declare("throng_scene_load", ct.c_int32, ct.c_char_p, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_scene_parse", ct.c_int32, ct.c_char_p, ct.c_char_p, ct.c_size_t, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_scene_destroy", None, ct.c_void_p)
library.declare("throng_scene_level_file", ct.c_void_p, ct.c_void_p)
library.declare("throng_scene_steps", ct.c_int32, ct.c_void_p)
library.declare("throng_scene_get_world_def", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_scene_get_settings", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_scene_get_bake_def", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_scene_gives", ct.c_int32, ct.c_void_p, ct.c_char_p)
library.declare("throng_scene_bake", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_scene_write_schema", ct.c_int32, WriteFn, ct.c_void_p, ct.c_void_p)
library.declare("throng_scene_write_reference", ct.c_int32, WriteFn, ct.c_void_p, ct.c_void_p)
library.declare("throng_stage_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_stage_destroy", None, ct.c_void_p)
library.declare("throng_stage_world", ct.c_void_p, ct.c_void_p)
library.declare("throng_stage_cue", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_stage_review", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_stage_step", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_stage_target", TargetId, ct.c_void_p, ct.c_int32)
library.declare("throng_stage_find_target", ct.c_int32, ct.c_void_p, ct.c_char_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_stage_find", ct.c_int32, ct.c_void_p, ct.c_int32, ct.c_char_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_stage_save", ct.c_int32, ct.c_void_p, ct.c_char_p, ct.c_void_p)
library.declare("throng_stage_load", ct.c_int32, ct.c_void_p, ct.c_char_p, ct.c_void_p)
library.declare("throng_stage_agents", ct.c_void_p, ct.c_void_p, ct.c_void_p)
