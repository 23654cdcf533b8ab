"""The constants, enums and structs. Written by scripts/bindings from the C headers; do not edit."""

import ctypes as ct
from enum import IntEnum
from typing import Any

from ._library import library
from ._struct import Struct, Text

VERSION = '0.2.0'
"""The version of these headers."""
MAX_AGENTS = 4194304
"""The most agents that a world can hold."""
MAX_COORDINATE = 16000.0
"""How far from the origin a point may lie along each axis, in metres."""
NAME_SIZE = 64
"""The room for a name in bytes, its closing zero included."""
MESSAGE_SIZE = 508
"""The room for an error's message in bytes, its closing zero included."""
THREADS_AUTO = -1
"""As a thread count: one for each processor."""
MAX_ORDERS = 767
"""A new order or noise has an index below this, as long as fewer than this many others are under
way."""
ORDER_LIMIT = 65536
"""The most orders and noises that can be under way at once, queued ones included."""
FACING_OF_TRAVEL = 1000.0
"""As an order's `facing_deg`: the direction of travel."""
MAX_ARCHETYPES = 1024
"""The most archetypes that a world can hold."""
UNLIMITED_SIGHT = 50000.0
"""A sight distance that takes in the whole world, in metres."""
MAX_HITBOXES = 4
"""The most hitboxes that an archetype has."""
MAX_CELLS = 67108864
"""The most cells that a tile grid or a surface can have."""
MAX_TRIANGLES = 16777216
"""The most triangles that one level can have in all. Boxes, tile grids, and spheres and capsules with
an even scale count as none."""
MAX_SHAPE_VERTICES = 4096
"""The most vertices that a convex hull or a polygon can be given."""
TILE_SOLID = 0
"""A wall."""
TILE_OPEN = 1
"""Ordinary ground."""
MAX_VIEWS = 16
"""The most views that a world takes."""
MAX_MIX = 16
"""The most archetypes in a director's mix."""
MAX_SPAWN_POINTS = 64
"""The most points that one spawner has."""
MAX_POINTS_OF_INTEREST = 16
"""The most points of interest that a world takes."""
MAX_PASSES = 32
"""The room for passes in Stats."""
NO_OFFSET = -1
"""As an offset: the instance has no such part."""
BAKE_AUTO = -1.0
"""As a length in a bake def: chosen from the level and the archetypes."""
MAX_ACTIVE_TARGETS = 256
"""The most targets that can hold a slot at once. Any number can be registered."""
MAX_GROUP_SIZE = 32
"""The most targets in one group."""
READOUT_SECTORS = 8
"""The directions in a readout."""
MAX_BEHAVIOURS = 16
"""The room for behaviours in SteeringPanel."""
WAKE_DISPLACED = 1
"""It was pushed past the threshold."""
WAKE_CONE_CLEAR = 2
"""The cone ahead of it held too few blockers."""
WAKE_NEIGHBOUR_MOVING = 4
"""A neighbour moved."""
WAKE_PROBE = 8
"""It woke at random, to try again."""
WHY_SIZE = 256
"""The room for the sentence in Inspection, its closing zero included."""
MIN_UPDATE_SIZE = 64
"""The least room for an update, in bytes."""


class Status(IntEnum):
    """What became of a call. After any of the errors, nothing has changed."""

    OK = 0
    """Done."""
    PARTIAL = 1
    """Partly done; the call reports how much."""
    ERROR_ARGUMENT = 2
    """A value is missing or out of range, or a def was never initialised."""
    ERROR_STALE_ID = 3
    """The id is null, or what it named is gone."""
    ERROR_LIMIT = 4
    """A capacity or a stated limit would be passed."""
    ERROR_MEMORY = 5
    """The allocator or the system refused."""
    ERROR_STATE = 6
    """The call does not apply now, such as a route query before a bake."""
    ERROR_NOT_FOUND = 7
    """There is no such point, route or name."""
    ERROR_UNSUPPORTED = 8
    """This build or processor cannot do it."""
    ERROR_CANCELLED = 9
    """The caller asked to stop."""
    ERROR_FILE = 10
    """A file cannot be read or written, or stored bytes are damaged."""
    ERROR_DIVERGED = 11
    """A replay has come to another state than the one that was recorded."""


class Kind(IntEnum):
    """A kind of thing in a world."""

    NONE = 0
    """Nothing; in an impact, maybe the endless floor."""
    AGENT = 1
    """An agent."""
    TARGET = 2
    """A target."""
    COLLIDER = 3
    """A collider."""
    MODIFIER = 4
    """A flow modifier."""
    PROP = 5
    """A prop."""
    PROJECTILE = 6
    """A projectile."""
    TRIGGER = 7
    """A trigger volume."""
    TURRET = 8
    """A turret."""
    SPAWNER = 9
    """A spawner."""
    DIRECTOR = 10
    """A director."""
    LINK = 11
    """A link."""
    ORDER = 12
    """An order, or a noise."""


class Simd(IntEnum):
    """An instruction set for the kernels. All give the same bits."""

    AUTO = 0
    """The widest that the processor has."""
    SCALAR = 1
    """Plain C: the reference."""
    SSE2 = 2
    """4 lanes on x86."""
    AVX2 = 3
    """8 lanes on x86."""
    AVX512 = 4
    """16 lanes on x86."""
    NEON = 5
    """4 lanes on 64-bit Arm."""
    WASM = 6
    """4 lanes in WebAssembly."""


class OrderKind(IntEnum):
    """What an order asks of its agents."""

    MOVE = 0
    """Go to the position. With `engage` it is an attack-move."""
    ATTACK = 1
    """Go to the victim and attack it, and nothing else, until it is gone."""
    PATROL = 2
    """Go round the position and the points that are queued behind it for ever. With none queued, go to and
    fro between the position and the start."""
    FOLLOW = 3
    """Stay near the victim until it is gone."""
    HOLD = 4
    """Hold the present position until the next order."""
    STOP = 5
    """Drop every order, and choose targets again."""


class OrderOutcome(IntEnum):
    """How an order has ended."""

    DONE = 0
    """Its agents have arrived, or have gone on to their next order."""
    AS_NEAR_AS_POSSIBLE = 1
    """The point is in a wall, or other bodies kept its agents from it."""
    UNREACHABLE = 2
    """No route led to the point, or to the victim, for some of its agents."""
    VICTIM_GONE = 3
    """Its victim has died, broken, been disabled or been removed."""
    REPLACED = 4
    """Its last agents were given something else to do."""
    AGENTS_GONE = 5
    """Its last agents have died or been despawned, or none could follow it."""


class FormationShape(IntEnum):
    """The shape of a formation."""

    NONE = 0
    """No formation: the agents go as a crowd, and gather round the point."""
    KEEP = 1
    """As the agents stand when the order begins."""
    LINE = 2
    """One rank, or one of melee agents and one of ranged ones."""
    BOX = 3
    """As many ranks as columns."""
    WEDGE = 4
    """One agent in the first rank, and one more in each of the next."""
    COLUMN = 5
    """Up to four abreast. It bends along its route, and its head stops at the point."""


class AgentState(IntEnum):
    """What an agent is doing, in a word."""

    IDLE = 0
    """It has no target, or did not steer."""
    APPROACHING = 1
    """It is on its way to its standoff point."""
    PRESSING = 2
    """It is within the arrival distance of its standoff point."""
    FOLLOWING_CROWD = 3
    """It has lost its target, and follows those who have not."""
    FIGHTING = 4
    """It has broken off for a hostile."""
    ON_LINK = 5
    """It is crossing a link, or is next in line for one."""
    DRIVEN = 6
    """The game has taken it over."""
    UNLOADED = 7
    """It is frozen, since its ground has been unloaded."""
    RETURNING = 8
    """Its chase is over, and it is walking back to the post that it is leashed to."""


class Drive(IntEnum):
    """What the game has taken over of an agent. The crowd parts round it, and never moves it."""

    NONE = 0
    """Nothing. Handed back, it goes to the nearest ground where it fits, or falls."""
    VELOCITY = 1
    """It keeps the velocity that the game writes. Walls and the ground still hold it."""
    POSITION = 2
    """It is wherever the game writes its position. Nothing holds it."""


class Travel(IntEnum):
    """How an agent's journey is going."""

    MOVING = 0
    """It is making progress."""
    ARRIVED = 1
    """It has reached its target, settled behind others who have, or has nowhere to go."""
    BLOCKED = 2
    """It wants to move, and cannot."""
    NO_ROUTE = 3
    """No route leads to its target."""


class LodTier(IntEnum):
    """How much attention an agent gets."""

    FULL = 0
    """It steers every step, with all its behaviours."""
    REDUCED = 1
    """It steers less often, without group pull."""
    CHEAP = 2
    """It steers seldom, without group pull or catch-up."""


class AgentField(IntEnum):
    """One property of an agent, with the type of its values."""

    ID = 0
    """AgentId."""
    ARCHETYPE = 1
    """ArchetypeId, writable: it keeps its id and its share of health."""
    POSITION = 2
    """Vec3: its feet. Writable while that is driven; otherwise relocate it."""
    VELOCITY = 3
    """Vec3, in m/s; writable in X and Z."""
    YAW = 4
    """float, from -pi to pi; writable."""
    RADIUS = 5
    """float, in metres."""
    MAX_SPEED = 6
    """float: its own draw, before the multiplier."""
    USER_DATA = 7
    """uint64_t, writable."""
    TARGET = 8
    """TargetId: what it is going for, or null."""
    TARGET_OVERRIDE = 9
    """TargetId, writable: what it must go for, or null to choose."""
    SPEED_MULTIPLIER = 10
    """float from 0 (frozen) to 100, writable."""
    HOLD_POSITION = 11
    """throng_bool, writable: it steps aside when shoved, then returns."""
    EXTERNAL_STEERING = 12
    """Vec2, writable: added to its behaviours until changed."""
    STATE = 13
    """AgentState."""
    TRAVEL = 14
    """Travel."""
    AWARENESS = 15
    """float from 0 to 1, writable."""
    LOD_TIER = 16
    """LodTier."""
    DORMANT = 17
    """throng_bool: it sleeps in a jam."""
    SURRENDERED = 18
    """throng_bool: it has stopped steering in a crush."""
    ALOFT = 19
    """throng_bool: it is falling, or has climbed on others and not yet found its way down."""
    HEALTH = 20
    """float, writable from just above 0 up to its archetype's."""
    STUN_TIME = 21
    """float: seconds of stun left."""
    INVULNERABLE_TIME = 22
    """float, writable: seconds for which blows do nothing to it."""
    DRAWN_POSITION = 23
    """Vec3: where throng_write_instances last put it, or else its position."""
    SCALE = 24
    """float from 0.125 to 8, writable. Its body, hitboxes, reach and stride follow to within 2.2%, and its
    mass as the cube. Each size in use takes the room of an archetype."""
    DRIVE = 25
    """Drive, writable."""
    CLIP = 26
    """int32_t, writable: the game's own, for the instance buffer."""
    VARIANT = 27
    """int32_t, writable: the game's own, for the instance buffer."""
    ORDER = 28
    """OrderId, writable: the order or noise that it follows. Null cancels that."""
    HOSTILE = 29
    """AgentId: whom it is fighting, or null."""
    HIDDEN = 30
    """throng_bool, writable: throng_write_instances leaves it out. It acts as ever."""


class Orientation(IntEnum):
    """What an agent turns to face."""

    BLEND = 0
    """A weighted blend of its goal and its movement."""
    GOAL = 1
    """Its goal."""
    VELOCITY = 2
    """The way that it moves."""


class OrbitDirection(IntEnum):
    """The way that an agent circles, as it faces its target."""

    PER_AGENT = 0
    """Each agent draws its own."""
    LEFT = 1
    """To its left."""
    RIGHT = 2
    """To its right."""


class Shape(IntEnum):
    """The shape of a collider."""

    BOX = 0
    """Of `half_extents`, round its position."""
    SPHERE = 1
    """Of `radius`."""
    CAPSULE = 2
    """Two spheres of `radius`, `length` apart along its own Y, and what lies between."""
    MESH = 3
    """Triangles. They block from both sides, and can be walked on from the front."""
    HEIGHTFIELD = 4
    """A grid of heights, from its position along its own X and Z."""
    TILE_GRID = 5
    """Made by throng_world_add_tile_grid."""
    CYLINDER = 6
    """Of `radius`, and `length` along its own Y, round its position."""
    CONVEX_HULL = 7
    """The least convex solid that holds its `vertices`, which must not be flat."""
    POLYGON = 8
    """An outline on the ground, from the X and Z of its `vertices`, that rises from its position by
    `length`. It may be concave and run either way round, but must not cross itself."""


class EndlessFloor(IntEnum):
    """Whether a level has an endless flat floor at Y = 0 beside its colliders."""

    AUTO = 0
    """Unless it brings ground of its own: a mesh, a heightfield, or a shape that lies wholly below half a
    metre."""
    ON = 1
    """It has."""
    OFF = 2
    """It has not."""


class LinkPath(IntEnum):
    """The path that a body takes from one end to the other."""

    LADDER = 0
    """Straight up or down at the lower end, and level at the upper."""
    JUMP = 1
    """An arc of `arc_height`. With none, it is a drop."""
    PORTAL = 2
    """It waits where it entered, and is then at the other end."""


class DirectorMode(IntEnum):
    """When a director spawns."""

    ONE_SHOT = 0
    """A `batch`, and another at each throng_director_trigger."""
    CONTINUOUS = 1
    """At a `rate`."""
    MAINTAIN = 2
    """Up to `max_alive`, replacing its own agents as they go."""
    ENCOUNTER = 3
    """At a `rate` up to a `total`, with an event when the last is gone."""


class SpawnerShape(IntEnum):
    """Where a spawner draws its spots from."""

    RING = 0
    """Between the two ends of `radius`."""
    RECTANGLE = 1
    """Within `half_extents`, in X and Z."""
    POINTS = 2
    """Among `points`."""


class RecycleMode(IntEnum):
    """How the recycler moves an agent."""

    RELOCATE = 0
    """It keeps its id and its state."""
    RESPAWN = 1
    """It is despawned, and a fresh one of its kind is spawned for the same director, with both events."""


class ModifierShape(IntEnum):
    """A modifier's outline on the ground."""

    BOX = 0
    """Of `half_extents`."""
    DISC = 1
    """Of `radius`, and as high as a box would be."""


class ModifierRoute(IntEnum):
    """What routes make of a modifier."""

    BLOCKED = 0
    """Routes go round it."""
    COSTLY = 1
    """Routes count its ground `cost` times."""
    FREE = 2
    """Routes go through it, so the crowd presses on one that blocks agents."""


class PropKind(IntEnum):
    """What the crowd does to a prop."""

    BREAKABLE = 0
    """The agents that it stops attack it, until it breaks and opens."""
    PUSHABLE = 1
    """Agents push it; the game reads the force, and moves it."""
    SLIDING = 2
    """Agents push it, and it slides without turning until a wall stops it."""
    KINEMATIC = 3
    """It takes no force, and moves only as the game moves it."""


class TriggerShape(IntEnum):
    """The shape of a volume."""

    SPHERE = 0
    """Of `radius`."""
    BOX = 1
    """Of `half_extents` and `yaw`."""


class LogLevel(IntEnum):
    """How much a line of the log matters."""

    INFO = 0
    """A summary."""
    FAULT = 1
    """Something is broken."""


class Plane(IntEnum):
    """The plane that agents move in."""

    XZ = 0
    """Y is up."""
    XY = 1
    """Z is up. Wherever these headers say Y, read Z, and the other way round, so the `z` of a Vec2 holds
    Y."""


class Pass(IntEnum):
    """A part of a step that can be timed."""

    TARGETS = 0
    """Giving slots to targets."""
    FIELDS = 1
    """Building flow fields."""
    SORT = 2
    """Sorting agents into the neighbour grid."""
    MOVE = 3
    """Steering, the first contact pass, walls, facing and rest, in one sweep."""
    CONTACTS = 4
    """Further contact passes."""
    REPORT = 5
    """Events, turn-taking and the crowd readout."""
    POPULATION = 6
    """Directors and the recycler."""
    COMBAT = 7
    """Props, attacks, weapons and triggers."""
    LEVEL = 8
    """Baking the regions that edits have changed."""


class Interpolation(IntEnum):
    """Where between steps agents are drawn."""

    INTERPOLATE = 0
    """Between the last two steps, by the def's step fraction."""
    EXTRAPOLATE = 1
    """Past the last step, by the def's step fraction."""
    NO_INTERPOLATION = 2
    """At the last step."""


class Transform(IntEnum):
    """How an instance is placed, in floats. A matrix takes a model that stands on the origin and faces +Z,
    or +Y in a world whose plane is XY."""

    POSITION_YAW = 0
    """Four: X, Y, Z and the yaw."""
    TRANSFORM_3X4 = 1
    """Twelve: three rows, each ending in its translation."""
    TRANSFORM_4X4 = 2
    """Sixteen: four columns, of which the last is the translation."""
    TRANSFORM_2X4 = 3
    """Eight, for 2D: the first two rows of Transform.TRANSFORM_3X4 in a world whose plane is XY, and the
    same rows for X and Z in any other. The third float of each row is 0."""


class Animation(IntEnum):
    """What an agent is seen to do."""

    IDLE = 0
    """It stands. The phase loops once in two seconds."""
    MOVE = 1
    """The phase loops once in each stride, so feet do not slide."""
    ATTACK = 2
    """The phase runs once, through wind-up and recovery."""
    HIT = 3
    """The phase runs once, through its archetype's hit time."""
    DEATH = 4
    """It is a corpse. The phase runs once, through its archetype's corpse time."""


class FlowQuality(IntEnum):
    """How a flow field measures distance and direction."""

    GRID = 0
    """Exact distances over the eight neighbours of each cell."""
    SMOOTH = 1
    """The grid's distances, with blended directions."""
    EIKONAL = 2
    """Distances at any angle, with no bias toward the grid."""


class Unloading(IntEnum):
    """What becomes of an agent whose ground a rebake takes away."""

    FREEZE = 0
    """It stays as it is, until a rebake brings the ground back."""
    DESPAWN = 1
    """It is despawned, with an event."""


class FlowStatus(IntEnum):
    """What a field knows about a place."""

    FLOW = 0
    """A route leads from here to the goal."""
    GOAL = 1
    """This is the goal's cell."""
    UNREACHABLE = 2
    """No route does. The field leads to the reachable point nearest the goal."""
    UNWALKABLE = 3
    """A wall, or a gap too narrow for the body."""
    OFF_GRID = 4
    """The surface does not cover this place."""
    INVALID = 5
    """The field has not been built, or not as far as this."""


class HeightSource(IntEnum):
    """What gives an agent its height where there is a baked surface."""

    SURFACE = 0
    """The surface, which is by far the fastest."""
    PROBE = 1
    """The probe, as where there is none."""
    REFINED = 2
    """The probe where it finds ground within a step of the surface; else the surface."""


class Edges(IntEnum):
    """Which edges of the ground something applies to."""

    ABOVE_GROUND = 0
    """Those with ground below them, however far down."""
    ALL = 1
    """Those over the void too."""
    NONE = 2
    """None."""


class Behaviour(IntEnum):
    """One of the behaviours that steer an agent."""

    NONE = -1
    """No behaviour."""
    APPROACH = 0
    """Approach and press."""
    PERSONAL_SPACE = 1
    """Personal space."""
    IDLE = 2
    """Idle motion."""
    RETREAT = 3
    """Retreat."""
    GROUP_PULL = 4
    """Group pull."""
    CATCH_UP = 5
    """Predictive catch-up."""
    ORBIT = 6
    """Orbit style."""


class Isolation(IntEnum):
    """Which behaviours a whole world runs. One that an archetype has turned off stays off."""

    NOTHING = 0
    """All of them run."""
    APPROACH = 1
    """Approach and press alone."""
    PERSONAL_SPACE = 2
    """Personal space alone."""
    IDLE = 3
    """Idle motion alone."""
    RETREAT = 4
    """Retreat alone."""
    GROUP_PULL = 5
    """Group pull alone."""
    CATCH_UP = 6
    """Predictive catch-up alone."""
    ORBIT = 7
    """Orbit style alone."""
    ALL_BUT_APPROACH = 8
    """All but approach and press."""
    ALL_BUT_PERSONAL_SPACE = 9
    """All but personal space."""


class Silence(IntEnum):
    """Why a contribution to steering is zero."""

    NONE = 0
    """It is not."""
    OFF = 1
    """It is turned off, or has no weight."""
    ISOLATED = 2
    """Behaviour isolation has muted it."""
    SKIPPED_BY_LOD = 3
    """The agent's tier does without it."""
    CONDITION_UNMET = 4
    """It had nothing to do, such as retreat from a target that is far away."""
    ASLEEP = 5
    """The agent computed no steering."""
    UNTRACED = 6
    """There is no step to show; see Inspection's `traced`."""


class Candidacy(IntEnum):
    """Why an agent is or is not a candidate for sleep."""

    BLOCKED = 0
    """It is: it wants to move, and cannot."""
    SURRENDERED = 1
    """It is: it has surrendered."""
    ASLEEP = 2
    """It sleeps already."""
    OFF = 3
    """It is not: dormancy is off."""
    NOT_STEERING = 4
    """It is not: its smoothed steering is too weak."""
    MOVING = 5
    """It is not: it is making headway, or has left its anchor."""
    JUST_WOKEN = 6
    """It is not: it has yet to try again."""


class HeightState(IntEnum):
    """What an agent does about its height."""

    GROUNDED = 0
    """It is on the ground."""
    FALLING = 1
    """It falls, has been thrown, or drops from a ledge."""
    FLYING = 2
    """It flies."""
    DIVING = 3
    """It has left its height to strike."""
    PULLING_UP = 4
    """It goes back to its height after a dive."""
    CLIMBING = 5
    """It climbs a pile, or from one onto a wall."""
    BRACED = 6
    """It is part of a pile, and others climb on it."""
    OVER_WALL = 7
    """It goes straight on across the top of a wall."""


class QueryKind(IntEnum):
    """What a query asks."""

    FIRST_HIT = 0
    """The first thing on a ray, or in the way of a sphere of `radius`, from `from` to `to`."""
    ALL_HITS = 1
    """Every agent on such a ray or sweep up to the first collider, and that."""
    SPHERE = 2
    """All that overlaps a sphere of `radius` round `from`."""
    CAPSULE = 3
    """All within `radius` of the line from `from` to `to`."""
    BOX = 4
    """All that overlaps a box of `half_extents` and `rotation` round `from`."""
    CONE = 5
    """All within `half_angle_deg` of the line from `from` to `to`, and no further from `from` than `to`
    is."""
    NEAREST = 6
    """As many as there is room for of the nearest to `from`, within `radius`."""


class Positions(IntEnum):
    """One of an agent's two positions."""

    SIMULATED = 0
    """The truth, which is the same on every machine."""
    DRAWN = 1
    """Where throng_write_instances last put it, which is what the player saw."""


class ParamType(IntEnum):
    """The C type of a field."""

    BOOL = 1
    """throng_bool."""
    INT = 2
    """int32_t, from `min` to `max`."""
    MASK = 3
    """uint32_t: one bit for each layer."""
    UINT64 = 4
    """uint64_t, any value."""
    FLOAT = 5
    """float, from `min` to `max`."""
    RANGE = 6
    """Range: both ends from `min` to `max`, and in order."""
    VEC3 = 7
    """Vec3: each part from `min` to `max`."""
    ENUM = 8
    """int32_t: an index into `choices`, or -1 for none if `min` is -1."""
    NAME = 9
    """char[THRONG_NAME_SIZE], closed by a zero."""
    GROUP = 10
    """A nested struct, described by `table`; or an array, whose rows are named "0", "1" and so on."""
    OPAQUE = 11
    """Not a tunable: a size, an id, a pointer or reserved space. Defaults to zero bytes."""
    VEC2 = 12
    """Vec2. Only the table of Inspection has this type and the next three."""
    ID = 13
    """An id: a uint32_t index and a uint32_t generation. All zero is null."""
    TEXT = 14
    """char[`size`], closed by a zero."""
    REF = 15
    """Ref."""


TaskFn = ct.CFUNCTYPE(None, ct.c_int32, ct.c_void_p)
WorldCheckWarn = ct.CFUNCTYPE(None, ct.c_char_p, ct.c_void_p)


class Error(Struct):
    """Why a call failed. Wherever a call takes one, it may be null."""

    status: int
    """The status that the call returned."""
    message = Text()
    """One sentence that names the field and what is allowed."""
    _fields_ = (
        ("status", ct.c_int32),
        ("_message", ct.c_char * 508),
    )


class Vec2(Struct):
    """A point or direction on the ground plane."""

    x: float
    z: float
    _fields_ = (
        ("x", ct.c_float),
        ("z", ct.c_float),
    )


class Vec3(Struct):
    """A point or direction in space."""

    x: float
    y: float
    z: float
    _fields_ = (
        ("x", ct.c_float),
        ("y", ct.c_float),
        ("z", ct.c_float),
    )


class Quat(Struct):
    """A rotation, as a quaternion. It need not have length 1."""

    x: float
    y: float
    z: float
    w: float
    _fields_ = (
        ("x", ct.c_float),
        ("y", ct.c_float),
        ("z", ct.c_float),
        ("w", ct.c_float),
    )


class Range(Struct):
    """An interval from which each agent draws its own value. Equal ends give every agent that value."""

    min: float
    max: float
    _fields_ = (
        ("min", ct.c_float),
        ("max", ct.c_float),
    )


class AgentId(Struct):
    """Names one agent for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class TargetId(Struct):
    """Names one target for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class ArchetypeId(Struct):
    """Names an archetype. They count from 1 in order of creation, but a new one takes the lowest id that
    has been destroyed, if there is one. Zero is null."""

    index: int
    _fields_ = (
        ("index", ct.c_uint32),
    )


class Ref(Struct):
    """Names a thing of any kind, by the two numbers of its id. All zero is none."""

    kind: int
    """What it is."""
    index: int
    """Its id."""
    generation: int
    """Its id."""
    _fields_ = (
        ("kind", ct.c_int32),
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class View(Struct):
    """What a camera sees: its view-projection matrix, perspective or orthographic, column by column, so
    that clip space is the matrix times a point. Any depth convention will do."""

    matrix: Any
    _fields_ = (
        ("matrix", ct.c_float * 16),
    )


AllocatorAllocate = ct.CFUNCTYPE(ct.c_void_p, ct.c_size_t, ct.c_void_p)
AllocatorRelease = ct.CFUNCTYPE(None, ct.c_void_p, ct.c_size_t, ct.c_void_p)


class Allocator(Struct):
    """Where memory comes from. Set both functions, or neither for the C library's. They are called only on
    the thread that called Throng."""

    allocate: Any
    """Returns `size` bytes aligned as by malloc, or null."""
    release: Any
    """Takes back a block, with the size that it was asked for."""
    context: Any
    """Passed to both."""
    _fields_ = (
        ("allocate", AllocatorAllocate),
        ("release", AllocatorRelease),
        ("context", ct.c_void_p),
    )


TaskHooksEnqueue = ct.CFUNCTYPE(ct.c_void_p, TaskFn, ct.c_int32, ct.c_void_p, ct.c_void_p)
TaskHooksFinish = ct.CFUNCTYPE(None, ct.c_void_p, ct.c_void_p)


class TaskHooks(Struct):
    """Lets an engine's job system run Throng's work. Set both functions, or neither for the built-in
    pool."""

    enqueue: Any
    """Arranges for `task(i, task_context)` to run once for each i below `count`, in any order and on any
    threads. Returns a handle for `finish`."""
    finish: Any
    """Returns once all the tasks behind `handle` have."""
    context: Any
    """Passed to both."""
    _fields_ = (
        ("enqueue", TaskHooksEnqueue),
        ("finish", TaskHooksFinish),
        ("context", ct.c_void_p),
    )


class OrderId(Struct):
    """Names one order or noise while it is under way, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class Formation(Struct):
    """How the agents of an order stand, on the march and at the end."""

    shape: int
    """Its shape."""
    spacing: float
    """Metres between the centres of neighbours. 0 suits it to the widest agent."""
    columns: int
    """The number abreast, or for a wedge the most. 0 leaves that to the shape."""
    _fields_ = (
        ("shape", ct.c_int32),
        ("spacing", ct.c_float),
        ("columns", ct.c_int32),
        ("reserved", ct.c_uint32 * 5),
    )


class OrderDef(Struct):
    """An order."""

    size: int
    """The size of this struct, set by its default function."""
    position: Vec3
    """Where a move or a patrol leads."""
    radius: float
    """Metres from it within which an agent has arrived; or the gap that a follower keeps."""
    engage: int
    """Whether they break off for hostiles on the way. An attack never does."""
    kind: int
    """What to do."""
    victim: Ref
    """The agent, target or prop to attack or follow. Null for the other kinds."""
    queue: int
    """Whether it runs after the agents' earlier orders, in place of replacing them."""
    formation: Formation
    """For a move, a patrol or a follow."""
    facing_deg: float
    """For a move: the yaw of the formation and of the agents at the end, in degrees; or
    THRONG_FACING_OF_TRAVEL."""
    match_speed: int
    """Whether the group goes at the pace of its slowest. A formation always does."""
    _def_name = "order_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("position", Vec3),
        ("radius", ct.c_float),
        ("engage", ct.c_int32),
        ("kind", ct.c_int32),
        ("victim", Ref),
        ("queue", ct.c_int32),
        ("formation", Formation),
        ("facing_deg", ct.c_float),
        ("match_speed", ct.c_int32),
    )


class NoiseDef(Struct):
    """A noise."""

    size: int
    """The size of this struct, set by its default function."""
    position: Vec3
    """Where it is made."""
    radius: float
    """Metres within which it is heard, through walls too."""
    duration: float
    """Seconds for which it draws agents."""
    mask: int
    """The layers of the agents that hear it."""
    distracts: int
    """Whether it draws even those who see their prey, as a decoy does."""
    _def_name = "noise_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("position", Vec3),
        ("radius", ct.c_float),
        ("duration", ct.c_float),
        ("mask", ct.c_uint32),
        ("distracts", ct.c_int32),
    )


class SpawnDef(Struct):
    """What the agents of one spawn share."""

    size: int
    """The size of this struct, set by its default function."""
    archetype: ArchetypeId
    """Their kind."""
    target: TargetId
    """Their target override, or null to let each choose."""
    user_data: int
    """The game's own."""
    yaw: float
    """Their facing."""
    snap_distance: float
    """Metres in X and Z by which a position may move to reach walkable ground."""
    speed_multiplier: float
    """Scales their max speed."""
    hold_position: int
    """Whether they hold the spot where they start."""
    skip_bad_positions: int
    """Whether throng_agents_spawn leaves out the positions that have no walkable ground within the snap
    distance, or lie outside the world. Otherwise one such position refuses the whole call."""
    _def_name = "spawn_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("archetype", ArchetypeId),
        ("target", TargetId),
        ("user_data", ct.c_uint64),
        ("yaw", ct.c_float),
        ("snap_distance", ct.c_float),
        ("speed_multiplier", ct.c_float),
        ("hold_position", ct.c_int32),
        ("skip_bad_positions", ct.c_int32),
        ("reserved", ct.c_uint32),
    )


class Damage(Struct):
    """What a blow does. A prop, and a target that has health, take only the amount."""

    amount: float
    """Health that it takes."""
    knockback: float
    """The impulse along its direction, in kg m/s. It decays, ignores max speed, and shoves others."""
    launch: float
    """The impulse upward. It needs grounding."""
    stun_time: float
    """Seconds without steering or attacking. Of two stuns, the later end counts."""
    slow: float
    """The share of its speed that an agent loses. A weaker slow does nothing while a stronger lasts."""
    slow_time: float
    """Seconds that the slow lasts."""
    burn: float
    """Further health lost each second. A weaker burn does nothing while a stronger lasts."""
    burn_time: float
    """Seconds that the burn lasts."""
    tag: int
    """The game's own, repeated in events."""
    _fields_ = (
        ("amount", ct.c_float),
        ("knockback", ct.c_float),
        ("launch", ct.c_float),
        ("stun_time", ct.c_float),
        ("slow", ct.c_float),
        ("slow_time", ct.c_float),
        ("burn", ct.c_float),
        ("burn_time", ct.c_float),
        ("tag", ct.c_int32),
        ("reserved", ct.c_uint32 * 7),
    )


class Weapon(Struct):
    """A gun, a bow or a launcher. It tests simulated positions."""

    damage: Damage
    """To each thing that it hits."""
    speed: float
    """Of its projectile, in metres a second. With 0 it is hitscan, and hits at once."""
    range: float
    """How far hitscan reaches, and from how far a turret or an agent fires, in metres."""
    lifetime: float
    """Of its projectile, in seconds."""
    radius: float
    """Of its projectile or its beam, in metres."""
    gravity: float
    """On its projectile, in m/s^2."""
    pierce: int
    """How many bodies it passes through before the one that stops it."""
    blast_radius: float
    """Above 0, its damage falls on all that is within this many metres of where it ends, and in sight."""
    blast_falloff: float
    """The share of a blast's damage that is lost at the edge."""
    hurt_mask: int
    """The layers of the agents that it hurts. It passes through the others, and its owner."""
    target_mask: int
    """The layers of the targets that it hurts."""
    stop_mask: int
    """The layers of the colliders that stop it. With any, props and blocking modifiers do too."""
    hurts_props: int
    """Whether breakable props take its damage."""
    _fields_ = (
        ("damage", Damage),
        ("speed", ct.c_float),
        ("range", ct.c_float),
        ("lifetime", ct.c_float),
        ("radius", ct.c_float),
        ("gravity", ct.c_float),
        ("pierce", ct.c_int32),
        ("blast_radius", ct.c_float),
        ("blast_falloff", ct.c_float),
        ("hurt_mask", ct.c_uint32),
        ("target_mask", ct.c_uint32),
        ("stop_mask", ct.c_uint32),
        ("hurts_props", ct.c_int32),
        ("reserved", ct.c_uint32 * 8),
    )


class MovementProfile(Struct):
    """How agents move and turn. Each agent keeps its own place within each range for life."""

    name = Text()
    """Shown by the inspector."""
    max_speed: Range
    """Metres a second."""
    acceleration: Range
    """The fastest gain of speed while steering, in m/s^2."""
    braking: Range
    """The fastest loss of speed when nothing steers, in m/s^2."""
    steering_response: Range
    """How fast velocity follows steering, per second. Lower feels heavier."""
    max_turn_speed_deg: Range
    """Degrees a second."""
    max_turn_acceleration_deg: Range
    """Degrees a second, each second."""
    orientation: int
    """What to face."""
    goal_weight: float
    """The goal's part in a blended facing."""
    velocity_weight: float
    """The movement's part in a blended facing."""
    _fields_ = (
        ("_name", ct.c_char * 64),
        ("max_speed", Range),
        ("acceleration", Range),
        ("braking", Range),
        ("steering_response", Range),
        ("max_turn_speed_deg", Range),
        ("max_turn_acceleration_deg", Range),
        ("orientation", ct.c_int32),
        ("goal_weight", ct.c_float),
        ("velocity_weight", ct.c_float),
        ("reserved", ct.c_uint32 * 16),
    )


class TurnTaking(Struct):
    """Lets only a few agents press on a target at once, while the others wait in a ring."""

    enabled: int
    """Whether to take turns."""
    max_attackers: int
    """How many may press on one target at once."""
    cycle_time: float
    """Seconds before the turn passes to others."""
    queue_distance: float
    """Metres beyond the standoff point at which the others wait."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("max_attackers", ct.c_int32),
        ("cycle_time", ct.c_float),
        ("queue_distance", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class ApproachBehaviour(Struct):
    """Seeks a standoff point by the target, and presses there. Blocked agents slide round to free
    ground."""

    enabled: int
    """Whether it runs."""
    weight: float
    """Its part in the sum."""
    standoff: float
    """The gap sought between the agent's body and the target's, in metres."""
    arrival_distance: float
    """Metres from the standoff point within which the agent slows, and presses."""
    press_strength: float
    """The share of full steering that it keeps up there."""
    surround_width: float
    """Metres from the standoff point within which blocked agents try longer to slide."""
    trail: float
    """Seconds by which the standoff point lags behind a moving target."""
    turn_taking: TurnTaking
    """Pressing a few at a time."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("standoff", ct.c_float),
        ("arrival_distance", ct.c_float),
        ("press_strength", ct.c_float),
        ("surround_width", ct.c_float),
        ("trail", ct.c_float),
        ("turn_taking", TurnTaking),
        ("reserved", ct.c_uint32 * 8),
    )


class PersonalSpaceBehaviour(Struct):
    """Pushes away from neighbours, the nearer ones more. It suggests; body blocking enforces."""

    enabled: int
    """Whether it runs."""
    weight: float
    """Its part in the sum."""
    radius: float
    """Its reach in diameters, between the centres of equal bodies. Larger costs time."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("radius", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class IdleBehaviour(Struct):
    """Gentle wandering for an agent with no goal."""

    enabled: int
    """Whether it runs."""
    weight: float
    """Its part in the sum, which is also its share of max speed."""
    pace: float
    """Changes of mind a second."""
    leash_radius: float
    """How far it strays from where it fell idle, in metres."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("pace", ct.c_float),
        ("leash_radius", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class RetreatBehaviour(Struct):
    """Backs away from the target."""

    enabled: int
    """Whether it runs."""
    weight: float
    """Its part in the sum."""
    start_radius: float
    """Metres from the target within which it is at full strength."""
    stop_radius: float
    """Metres at which it has faded to nothing."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("start_radius", ct.c_float),
        ("stop_radius", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class GroupPullBehaviour(Struct):
    """Steers to the mean position of nearby agents that share the target."""

    enabled: int
    """Whether it runs."""
    weight: float
    """Its part in the sum."""
    radius: float
    """Metres within which agents count."""
    sample_limit: int
    """The most that are looked at."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("radius", ct.c_float),
        ("sample_limit", ct.c_int32),
        ("reserved", ct.c_uint32 * 4),
    )


class CatchUpBehaviour(Struct):
    """Aims at where the target will be, unless a wall is in the way."""

    enabled: int
    """Whether it runs."""
    weight: float
    """Its part in the sum."""
    look_ahead: float
    """Seconds of the target's velocity to lead by."""
    look_ahead_per_metre: float
    """Further seconds for each metre to the target."""
    max_lead: float
    """The longest lead, in metres."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("look_ahead", ct.c_float),
        ("look_ahead_per_metre", ct.c_float),
        ("max_lead", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class OrbitBehaviour(Struct):
    """Circles the target, facing it."""

    enabled: int
    """Whether it runs."""
    weight: float
    """Its part in the sum."""
    radius: float
    """The preferred distance from the target, in metres."""
    direction: int
    """Which way round."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("radius", ct.c_float),
        ("direction", ct.c_int32),
        ("reserved", ct.c_uint32 * 4),
    )


class Awareness(Struct):
    """How an agent notices and forgets its prey. It is always aware of a destination."""

    sight_distance: float
    """Metres within which awareness rises."""
    rise_time: float
    """Seconds from 0 to 1 with the target in sight."""
    decay_time: float
    """Seconds from 1 to 0 with it out of sight."""
    walls_block_sight: int
    """Whether a wall hides the target."""
    follow_crowd: int
    """Whether an agent that has lost its target follows neighbours that have not."""
    follow_radius: float
    """Metres within which those neighbours must be."""
    sight_cone_deg: float
    """The whole angle round its facing within which it notices prey and hostiles, in degrees; 0 for all
    round."""
    spread_radius: float
    """Metres within which it catches the awareness of others that have the same prey; 0 for never."""
    _fields_ = (
        ("sight_distance", ct.c_float),
        ("rise_time", ct.c_float),
        ("decay_time", ct.c_float),
        ("walls_block_sight", ct.c_int32),
        ("follow_crowd", ct.c_int32),
        ("follow_radius", ct.c_float),
        ("sight_cone_deg", ct.c_float),
        ("spread_radius", ct.c_float),
        ("reserved", ct.c_uint32 * 6),
    )


class Stance(Struct):
    """How an agent answers an attack, and how far it goes to fight."""

    retaliation_time: float
    """Seconds for which it is aware, from any distance, of a hostile or of prey that has hurt it; 0 for
    never."""
    call_radius: float
    """Metres within which its friends learn of its attacker when it is hurt; 0 for no call."""
    leash: float
    """Metres from its post or its route to which it chases before it returns; 0 for no limit."""
    hold_fire: int
    """Whether it attacks nothing of its own accord."""
    hold_ground: int
    """Whether it chases nothing, and attacks only what is in reach. It still obeys orders."""
    _fields_ = (
        ("retaliation_time", ct.c_float),
        ("call_radius", ct.c_float),
        ("leash", ct.c_float),
        ("hold_fire", ct.c_int32),
        ("hold_ground", ct.c_int32),
        ("reserved", ct.c_uint32 * 7),
    )


class BehaviourProfile(Struct):
    """What agents want. The weighted behaviours are summed, clamped to length 1, smoothed, and scaled by
    max speed."""

    name = Text()
    """Shown by the inspector."""
    approach: ApproachBehaviour
    """On by default."""
    personal_space: PersonalSpaceBehaviour
    """On by default."""
    idle: IdleBehaviour
    """On by default."""
    retreat: RetreatBehaviour
    """Off by default."""
    group_pull: GroupPullBehaviour
    """Off by default."""
    catch_up: CatchUpBehaviour
    """Off by default."""
    orbit: OrbitBehaviour
    """Off by default."""
    awareness: Awareness
    """Noticing the target."""
    stay_without_route: int
    """With no route, stay instead of going as near as possible."""
    ignore_routes: int
    """Whether it makes straight for its goal, as a flyer over a maze does."""
    stance: Stance
    """Answering attacks, and how far it chases."""
    _fields_ = (
        ("_name", ct.c_char * 64),
        ("approach", ApproachBehaviour),
        ("personal_space", PersonalSpaceBehaviour),
        ("idle", IdleBehaviour),
        ("retreat", RetreatBehaviour),
        ("group_pull", GroupPullBehaviour),
        ("catch_up", CatchUpBehaviour),
        ("orbit", OrbitBehaviour),
        ("awareness", Awareness),
        ("stay_without_route", ct.c_int32),
        ("ignore_routes", ct.c_int32),
        ("stance", Stance),
        ("reserved", ct.c_uint32 * 51),
    )


class SwingAttack(Struct):
    """A blow at arm's length: wind-up, one hit, recovery, cooldown. It misses if the victim has left."""

    enabled: int
    """Whether it swings."""
    damage: Damage
    """Of a hit."""
    reach: float
    """The gap between the two bodies within which it starts and hits, in metres."""
    wind_up: float
    """Seconds before the hit."""
    recovery: float
    """Seconds after it."""
    cooldown: float
    """Further seconds before the next swing."""
    pace: float
    """The share of its speed that it keeps through wind-up and recovery; up to twice in pursuit."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("damage", Damage),
        ("reach", ct.c_float),
        ("wind_up", ct.c_float),
        ("recovery", ct.c_float),
        ("cooldown", ct.c_float),
        ("pace", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class ContactAttack(Struct):
    """Damage that ticks while two bodies touch."""

    enabled: int
    """Whether its touch hurts."""
    damage: Damage
    """Of a tick."""
    interval: float
    """Seconds between ticks."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("damage", Damage),
        ("interval", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class RangedAttack(Struct):
    """A shot from afar, at a victim in range and in sight: wind-up, one shot, recovery, cooldown."""

    enabled: int
    """Whether it shoots."""
    weapon: Weapon
    """What it fires. Beside the layers in its own masks, that hurts those in the archetype's hostile and
    target masks."""
    muzzle_height: float
    """As a share of the body's height."""
    spread_deg: float
    """The most that a shot strays to either side."""
    wind_up: float
    """Seconds before the shot."""
    recovery: float
    """Seconds after it."""
    cooldown: float
    """Further seconds before the next attack."""
    pace: float
    """The share of its speed that it keeps through wind-up and recovery."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weapon", Weapon),
        ("muzzle_height", ct.c_float),
        ("spread_deg", ct.c_float),
        ("wind_up", ct.c_float),
        ("recovery", ct.c_float),
        ("cooldown", ct.c_float),
        ("pace", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class AttackProfile(Struct):
    """How agents hurt their prey, their hostiles, and the props that stop them. The kinds combine, and none
    passes a wall or a floor."""

    name = Text()
    """Shown by the inspector."""
    swing: SwingAttack
    """Off by default."""
    contact: ContactAttack
    """Off by default."""
    ranged: RangedAttack
    """Off by default. A swing comes first, where both could begin."""
    hostile_mask: int
    """The layers of the agents that it fights. It breaks off for the nearest that it can get at, and then
    resumes."""
    aggro_radius: float
    """The gap within which it notices one, in metres."""
    _fields_ = (
        ("_name", ct.c_char * 64),
        ("swing", SwingAttack),
        ("contact", ContactAttack),
        ("ranged", RangedAttack),
        ("hostile_mask", ct.c_uint32),
        ("aggro_radius", ct.c_float),
        ("reserved", ct.c_uint32 * 32),
    )


class Hitbox(Struct):
    """A sphere that turns with an agent, such as its head. A ray that meets it names it, even inside the
    body."""

    tag: int
    """What hits call it; 0 for no hitbox."""
    position: Vec3
    """From the feet, with Z forward."""
    radius: float
    """In metres."""
    damage_factor: float
    """Multiplies the amount of a shot that meets it."""
    _fields_ = (
        ("tag", ct.c_int32),
        ("position", Vec3),
        ("radius", ct.c_float),
        ("damage_factor", ct.c_float),
        ("reserved", ct.c_uint32 * 2),
    )


class AnimationProfile(Struct):
    """The timing of what an agent is seen to do."""

    stride: float
    """Metres that it walks in one loop of its move animation."""
    hit_time: float
    """Seconds of the hit animation, and of the flash."""
    corpse_time: float
    """Seconds for which its corpse is drawn. A corpse blocks nobody."""
    _fields_ = (
        ("stride", ct.c_float),
        ("hit_time", ct.c_float),
        ("corpse_time", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class FlightProfile(Struct):
    """How a `flying` archetype chooses its height. By default it keeps the height at which it was put,
    follows the routes on the ground, and rises only over ground that would stop it."""

    hover_height: Range
    """Metres from the ground up to its feet, drawn for each agent. At 0 it keeps the height at which it was
    put."""
    climb_rate: float
    """Metres a second at which it gains or loses height."""
    ceiling: float
    """The highest wall that it rises to fly over, in metres above the ground under it. It goes round higher
    ones."""
    dives: int
    """Whether it leaves its height for each swing or touch, and climbs again."""
    dive_rate: float
    """Metres a second at which it loses height in a dive."""
    _fields_ = (
        ("hover_height", Range),
        ("climb_rate", ct.c_float),
        ("ceiling", ct.c_float),
        ("dives", ct.c_int32),
        ("dive_rate", ct.c_float),
        ("reserved", ct.c_uint32 * 8),
    )


class ClimbingProfile(Struct):
    """Whether an archetype piles up against a wall that no route leads round, and spills over it. It needs
    grounding. StackingSettings has the speed of the climb and the highest wall."""

    enabled: int
    """Whether it climbs. The world's `stacking.enabled` turns that on for all."""
    wall_mask: int
    """The layers of the colliders that it can climb."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("wall_mask", ct.c_uint32),
        ("reserved", ct.c_uint32 * 6),
    )


class ArchetypeDef(Struct):
    """A kind of agent."""

    size: int
    """The size of this struct, set by its default function."""
    name = Text()
    """Shown in traces and by the inspector."""
    radius: float
    """Of the body, in metres."""
    height: float
    """Of the body, in metres. Bodies whose heights do not overlap pass."""
    mass: float
    """Kilograms. The lighter of two bodies gives way more."""
    immovable: int
    """Whether it stays where it is put: it neither steers nor is pushed."""
    flying: int
    """Whether it keeps its own height, where colliders block it and the surface does not."""
    layer: int
    """Its layer, from 0 to 31."""
    collision_mask: int
    """The layers of the agents that it collides with. Both sides must agree."""
    target_mask: int
    """The layers of the targets that it may choose."""
    movement: MovementProfile
    """How it moves."""
    behaviour: BehaviourProfile
    """What it wants."""
    health: float
    """When it is whole."""
    attack: AttackProfile
    """How it hurts; by default it is harmless."""
    hitboxes: Any
    """Parts that a hit can name."""
    animation: AnimationProfile
    """For throng_write_instances."""
    passive: int
    """Whether it never steers or attacks, as a pickup. It can be pushed, hit and found."""
    flight: FlightProfile
    """How it flies, if it is `flying`."""
    climbing: ClimbingProfile
    """Whether it piles up against walls."""
    _def_name = "archetype_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("_name", ct.c_char * 64),
        ("radius", ct.c_float),
        ("height", ct.c_float),
        ("mass", ct.c_float),
        ("immovable", ct.c_int32),
        ("flying", ct.c_int32),
        ("layer", ct.c_int32),
        ("collision_mask", ct.c_uint32),
        ("target_mask", ct.c_uint32),
        ("movement", MovementProfile),
        ("behaviour", BehaviourProfile),
        ("health", ct.c_float),
        ("attack", AttackProfile),
        ("hitboxes", Hitbox * 4),
        ("animation", AnimationProfile),
        ("passive", ct.c_int32),
        ("flight", FlightProfile),
        ("climbing", ClimbingProfile),
    )


class BlowDef(Struct):
    """A blow to chosen victims."""

    size: int
    """The size of this struct, set by its default function."""
    damage: Damage
    """What it does."""
    direction: Vec3
    """Of its knockback. It need not have length 1."""
    source: Ref
    """Who deals it, for events."""
    _def_name = "blow_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("damage", Damage),
        ("direction", Vec3),
        ("source", Ref),
    )


class BlastDef(Struct):
    """Damage over an area."""

    size: int
    """The size of this struct, set by its default function."""
    damage: Damage
    """What it does at its centre. Knockback is outward."""
    position: Vec3
    """Of its centre."""
    radius: float
    """How far it reaches, to the surface of a body, in metres."""
    falloff: float
    """The share of its amount and its impulses that is lost at the edge."""
    hurt_mask: int
    """The layers of the agents that it hurts."""
    target_mask: int
    """The layers of the targets that it hurts."""
    cover_mask: int
    """The layers of the colliders that shelter from it; 0 for no cover."""
    hurts_props: int
    """Whether breakable props take its damage."""
    source: Ref
    """Who deals it, for events."""
    _def_name = "blast_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("damage", Damage),
        ("position", Vec3),
        ("radius", ct.c_float),
        ("falloff", ct.c_float),
        ("hurt_mask", ct.c_uint32),
        ("target_mask", ct.c_uint32),
        ("cover_mask", ct.c_uint32),
        ("hurts_props", ct.c_int32),
        ("source", Ref),
    )


class ProjectileId(Struct):
    """Names one projectile for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class ShotDef(Struct):
    """One shot."""

    size: int
    """The size of this struct, set by its default function."""
    weapon: Weapon
    """What is fired."""
    from_: Vec3
    """The muzzle."""
    direction: Vec3
    """It need not have length 1."""
    owner: Ref
    """Who fires it."""
    _def_name = "shot_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("weapon", Weapon),
        ("from_", Vec3),
        ("direction", Vec3),
        ("owner", Ref),
    )


class Projectile(Struct):
    """A projectile in flight."""

    size: int
    """The size of this struct. Set it in the first element before the call."""
    id: ProjectileId
    """Its id."""
    owner: Ref
    """Who fired it."""
    position: Vec3
    """As of the last step."""
    velocity: Vec3
    """As of the last step."""
    radius: float
    """In metres."""
    tag: int
    """Of its damage."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("id", ProjectileId),
        ("owner", Ref),
        ("position", Vec3),
        ("velocity", Vec3),
        ("radius", ct.c_float),
        ("tag", ct.c_int32),
    )


class TurretId(Struct):
    """Names one turret for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class TurretDef(Struct):
    """A weapon that fires by itself, at the nearest agent in range and in sight that it can hurt. It leads
    one that moves."""

    size: int
    """The size of this struct, set by its default function."""
    weapon: Weapon
    """What it fires."""
    position: Vec3
    """Of its muzzle; from the feet of what it rides on."""
    carrier: Ref
    """An agent or a target that it rides on, and is destroyed with; or none."""
    interval: float
    """Seconds between shots."""
    enabled: int
    """Whether it fires."""
    _def_name = "turret_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("weapon", Weapon),
        ("position", Vec3),
        ("carrier", Ref),
        ("interval", ct.c_float),
        ("enabled", ct.c_int32),
    )


class ColliderId(Struct):
    """Names one collider for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class ColliderDef(Struct):
    """A collider. Fill the fields that its shape names. Arrays are copied."""

    size: int
    """The size of this struct, set by its default function."""
    shape: int
    """What it is."""
    position: Vec3
    """Of its own origin."""
    rotation: Quat
    """About its own origin."""
    layer: int
    """From 0 to 31, for the obstacle, ground, walkable and unwalkable masks."""
    trigger: int
    """Whether it is only a volume to detect, which is neither ground nor baked."""
    half_extents: Vec3
    """Of a box, in metres."""
    radius: float
    """Of a sphere, a capsule or a cylinder, in metres."""
    length: float
    """Of a capsule, a cylinder or a polygon, along its own Y, in metres."""
    columns: int
    """A heightfield's samples along X and Z."""
    rows: int
    """A heightfield's samples along X and Z."""
    spacing: float
    """Metres between a heightfield's samples."""
    vertex_count: int
    """Of a mesh, a convex hull or a polygon."""
    triangle_count: int
    """Of a mesh."""
    user_data: int
    """The game's own."""
    vertices: Any
    """The corners of a mesh, a convex hull or a polygon."""
    vertex_stride: int
    """Bytes from one to the next; 0 for a plain array."""
    indices: Any
    """Three for each triangle. With corners a, b and c, its front faces along the cross product of b - a
    and c - a."""
    heights: Any
    """A heightfield's: `columns` for each row in turn. See THRONG_HOLE."""
    scale: Vec3
    """Along its own axes, before it is rotated. A negative part mirrors it, and its fronts stay fronts."""
    reserved_2: int
    """Room to grow."""
    _def_name = "collider_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("shape", ct.c_int32),
        ("position", Vec3),
        ("rotation", Quat),
        ("layer", ct.c_int32),
        ("trigger", ct.c_int32),
        ("half_extents", Vec3),
        ("radius", ct.c_float),
        ("length", ct.c_float),
        ("columns", ct.c_int32),
        ("rows", ct.c_int32),
        ("spacing", ct.c_float),
        ("vertex_count", ct.c_int32),
        ("triangle_count", ct.c_int32),
        ("reserved", ct.c_uint32),
        ("user_data", ct.c_uint64),
        ("vertices", ct.c_void_p),
        ("vertex_stride", ct.c_size_t),
        ("indices", ct.c_void_p),
        ("heights", ct.c_void_p),
        ("scale", Vec3),
        ("reserved_2", ct.c_uint32),
    )


class CastDef(Struct):
    """A ray, or a sphere that is swept along one."""

    size: int
    """The size of this struct, set by its default function."""
    from_: Vec3
    """Its ends."""
    to: Vec3
    """Its ends."""
    radius: float
    """Of the sphere, in metres; 0 for a ray."""
    mask: int
    """The layers that it can hit."""
    triggers: int
    """Whether it hits triggers too."""
    _def_name = "cast_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("from_", Vec3),
        ("to", Vec3),
        ("radius", ct.c_float),
        ("mask", ct.c_uint32),
        ("triggers", ct.c_int32),
    )


class ColliderHit(Struct):
    """What a cast met first."""

    size: int
    """The size of this struct. Set it before the call."""
    collider: ColliderId
    """Null when it met nothing; the rest is then zero."""
    distance: float
    """Metres that it went. 0 when it began inside a closed shape, or touching."""
    point: Vec3
    """Where they touch."""
    normal: Vec3
    """A unit vector out of the collider, toward the cast."""
    user_data: int
    """The collider's."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("collider", ColliderId),
        ("distance", ct.c_float),
        ("point", Vec3),
        ("normal", Vec3),
        ("user_data", ct.c_uint64),
    )


class TileGridDef(Struct):
    """A flat rectangle of square tiles. Grids that have one cell size and one height, and lie a whole
    number of cells apart, are their own surface, with walls all round. Where they overlap, solid wins, and
    then the higher cost. Any others bake as meshes do."""

    size: int
    """The size of this struct, set by its default function."""
    columns: int
    """Tiles along X."""
    rows: int
    """Tiles along Z."""
    cell_size: float
    """The side of a tile, in metres."""
    origin: Vec3
    """The corner with the least X and Z, at the height of the ground."""
    wall_height: float
    """Of the solid tiles, in metres, for casts and for agents that fly or climb."""
    layer: int
    """From 0 to 31, as in ColliderDef."""
    trigger: int
    """Whether it is only a volume to detect."""
    user_data: int
    """The game's own."""
    _def_name = "tile_grid_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("columns", ct.c_int32),
        ("rows", ct.c_int32),
        ("cell_size", ct.c_float),
        ("origin", Vec3),
        ("wall_height", ct.c_float),
        ("layer", ct.c_int32),
        ("trigger", ct.c_int32),
        ("user_data", ct.c_uint64),
    )


class LevelDef(Struct):
    """What is fixed when a level is created."""

    size: int
    """The size of this struct, set by its default function."""
    threads: int
    """How many threads share a bake, or THRONG_THREADS_AUTO. Results do not depend on it."""
    allocator: Allocator
    """Where memory comes from, for the level's surfaces and their fields too."""
    tasks: TaskHooks
    """Who runs the work."""
    _def_name = "level_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("threads", ct.c_int32),
        ("allocator", Allocator),
        ("tasks", TaskHooks),
    )


class LinkId(Struct):
    """Names one link for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class LinkDef(Struct):
    """A link."""

    size: int
    """The size of this struct, set by its default function."""
    path: int
    """How a body crosses. Nothing blocks it meanwhile, and it can still be hit."""
    from_: Vec3
    """Its ends, on the ground."""
    to: Vec3
    """Its ends, on the ground."""
    both_ways: int
    """Whether it leads back too."""
    radius: float
    """Metres from an end within which agents enter. One that fits nowhere there does not use it."""
    cost: float
    """The metres of open ground that it is worth to a route."""
    duration: float
    """Seconds that a crossing takes."""
    interval: float
    """Seconds between one agent's entering and the next's. The others queue."""
    arc_height: float
    """Of a jump, in metres."""
    mask: int
    """The layers of the agents that use it."""
    baked: int
    """Whether it is a drop that the bake found. The next bake of its place removes it."""
    user_data: int
    """The game's own."""
    _def_name = "link_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("path", ct.c_int32),
        ("from_", Vec3),
        ("to", Vec3),
        ("both_ways", ct.c_int32),
        ("radius", ct.c_float),
        ("cost", ct.c_float),
        ("duration", ct.c_float),
        ("interval", ct.c_float),
        ("arc_height", ct.c_float),
        ("mask", ct.c_uint32),
        ("baked", ct.c_int32),
        ("user_data", ct.c_uint64),
    )


class DirectorId(Struct):
    """Names one director for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class SpawnerId(Struct):
    """Names one spawner for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class MixEntry(Struct):
    """An archetype's part in a mix."""

    archetype: ArchetypeId
    """Null for none."""
    weight: float
    """Against the others'."""
    _fields_ = (
        ("archetype", ArchetypeId),
        ("weight", ct.c_float),
    )


class DirectorDef(Struct):
    """A director."""

    size: int
    """The size of this struct, set by its default function."""
    mode: int
    """When it spawns."""
    mix: Any
    """What it spawns."""
    target: TargetId
    """Its agents' target override, or null."""
    user_data: int
    """Given to each agent that it spawns."""
    batch: int
    """Agents in one shot."""
    rate: float
    """Agents a second."""
    total: int
    """Agents in an encounter."""
    max_alive: int
    """The most of its agents that live at once; 0 for no limit."""
    max_per_step: int
    """The most that it spawns in a step. The surplus waits."""
    ramp: float
    """The share by which its batch, its rate and `max_alive` grow in each minute."""
    ramp_limit: float
    """The most times over that the ramp multiplies them."""
    enabled: int
    """Whether it runs."""
    _def_name = "director_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("mode", ct.c_int32),
        ("mix", MixEntry * 16),
        ("target", TargetId),
        ("user_data", ct.c_uint64),
        ("batch", ct.c_int32),
        ("rate", ct.c_float),
        ("total", ct.c_int32),
        ("max_alive", ct.c_int32),
        ("max_per_step", ct.c_int32),
        ("ramp", ct.c_float),
        ("ramp_limit", ct.c_float),
        ("enabled", ct.c_int32),
    )


class DirectorState(Struct):
    """How a director is doing."""

    size: int
    """The size of this struct. Set it before the call."""
    alive: int
    """Its agents, wherever they are."""
    spawned: int
    """Since it was created, or its encounter began."""
    waiting: int
    """Due, and not yet spawned."""
    failures: int
    """Steps in which it found no free spot, or the world was full."""
    difficulty: float
    """How many times over its ramp has grown."""
    finished: int
    """Whether its encounter is over."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("alive", ct.c_int32),
        ("spawned", ct.c_int32),
        ("waiting", ct.c_int32),
        ("failures", ct.c_int32),
        ("difficulty", ct.c_float),
        ("finished", ct.c_int32),
    )


class SpawnerDef(Struct):
    """A spawner. It takes only spots that are walkable, free, and have a route to a target."""

    size: int
    """The size of this struct, set by its default function."""
    director: DirectorId
    """Whom it serves."""
    weight: float
    """Against that director's other spawners."""
    shape: int
    """Its outline."""
    position: Vec3
    """Of its centre; from the target, if it follows one."""
    follow: TargetId
    """A target that it moves with, or null. It rests while that is gone."""
    radius: Range
    """Of a ring, in metres."""
    half_extents: Vec3
    """Of a rectangle, in metres."""
    off_screen: int
    """Whether its spots must be out of every view."""
    point_count: int
    """How many points it has."""
    points: Any
    """From its centre."""
    _def_name = "spawner_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("director", DirectorId),
        ("weight", ct.c_float),
        ("shape", ct.c_int32),
        ("position", Vec3),
        ("follow", TargetId),
        ("radius", Range),
        ("half_extents", Vec3),
        ("off_screen", ct.c_int32),
        ("point_count", ct.c_int32),
        ("points", Vec3 * 64),
    )


class RecyclerSettings(Struct):
    """The pressure recycler: moves agents that have fallen behind a player to the ground ahead. Each goes
    by the nearest player. A distance that is out of order counts as the one before it: `combat_radius`,
    `support_radius` and `recycle_radius` rise in that order, as do `combat_radius` and the two ends of
    `front_distance`."""

    enabled: int
    """Whether it runs."""
    player_mask: int
    """The layers of the prey that are players."""
    mask: int
    """The layers of the agents that it may move."""
    mode: int
    """How it moves them."""
    tick_interval: float
    """Seconds between its ticks."""
    combat_radius: float
    """Metres within which no agent is taken or placed."""
    support_radius: float
    """Metres within which none is taken."""
    recycle_radius: float
    """Metres beyond which an agent is taken first."""
    require_offscreen: int
    """Whether it acts only out of every view."""
    grace_time: float
    """Seconds for which an agent must have been out of view."""
    behind_bonus: float
    """Added to the score of an agent that is behind."""
    keep_behind_quota: float
    """The share of those agents that always stay behind."""
    max_per_tick: int
    """The most that it moves in a tick."""
    use_facing: int
    """Whether forward is the player's facing, and not its smoothed direction of travel."""
    front_distance: Range
    """Metres from the player at which it places them."""
    front_arc_deg: float
    """The whole angle round forward in which it does."""
    viewport_padding: float
    """The share of the screen round it that counts as on it, for placing."""
    max_placement_attempts: int
    """Spots tried for one agent, which then waits for a later tick."""
    max_failures_per_tick: int
    """Agents that find no spot before the tick gives up, which bounds its time."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("player_mask", ct.c_uint32),
        ("mask", ct.c_uint32),
        ("mode", ct.c_int32),
        ("tick_interval", ct.c_float),
        ("combat_radius", ct.c_float),
        ("support_radius", ct.c_float),
        ("recycle_radius", ct.c_float),
        ("require_offscreen", ct.c_int32),
        ("grace_time", ct.c_float),
        ("behind_bonus", ct.c_float),
        ("keep_behind_quota", ct.c_float),
        ("max_per_tick", ct.c_int32),
        ("use_facing", ct.c_int32),
        ("front_distance", Range),
        ("front_arc_deg", ct.c_float),
        ("viewport_padding", ct.c_float),
        ("max_placement_attempts", ct.c_int32),
        ("max_failures_per_tick", ct.c_int32),
        ("reserved", ct.c_uint32 * 8),
    )


class RecyclerCounts(Struct):
    """What the recycler has done, summed over all its ticks."""

    size: int
    """The size of this struct. Set it before the call."""
    ticks: int
    """Ticks that it has run."""
    candidates: int
    """Agents that it could have taken."""
    recycled: int
    """Agents that it moved."""
    kept_behind: int
    """Agents that the quota made it pass over."""
    unplaced: int
    """Agents for which every spot was rejected."""
    too_near: int
    """Spots rejected as within a player's combat radius."""
    on_screen: int
    """Spots rejected as in a view."""
    unwalkable: int
    """Spots rejected as having no ground or no room."""
    unreachable: int
    """Spots rejected as having no route to the player."""
    occupied: int
    """Spots rejected as taken by another body."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("ticks", ct.c_uint32),
        ("candidates", ct.c_uint64),
        ("recycled", ct.c_uint64),
        ("kept_behind", ct.c_uint64),
        ("unplaced", ct.c_uint64),
        ("too_near", ct.c_uint64),
        ("on_screen", ct.c_uint64),
        ("unwalkable", ct.c_uint64),
        ("unreachable", ct.c_uint64),
        ("occupied", ct.c_uint64),
    )


class ModifierId(Struct):
    """Names one modifier for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class ModifierDef(Struct):
    """A modifier."""

    size: int
    """The size of this struct, set by its default function."""
    shape: int
    """Its outline."""
    position: Vec3
    """Of its centre; in the collider's own frame when it rides on one."""
    yaw: float
    """Of a box; in the collider's own frame when it rides on one."""
    half_extents: Vec3
    """In metres. It acts on the floors that it stands on or reaches."""
    radius: float
    """Of a disc, in metres."""
    blocks_agents: int
    """Whether bodies are kept out of it. Those under a new one are moved out."""
    route: int
    """What routes make of it."""
    cost: float
    """For ModifierRoute.COSTLY. Where several overlap, the highest counts."""
    collider: ColliderId
    """What it rides on, and is destroyed with; or null."""
    move_threshold: float
    """Metres that any part of it moves before the routes are stamped again."""
    mask: int
    """The layers of the agents that heed it. The rest pass, on routes of their own."""
    user_data: int
    """The game's own. Hits carry it."""
    _def_name = "modifier_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("shape", ct.c_int32),
        ("position", Vec3),
        ("yaw", ct.c_float),
        ("half_extents", Vec3),
        ("radius", ct.c_float),
        ("blocks_agents", ct.c_int32),
        ("route", ct.c_int32),
        ("cost", ct.c_float),
        ("collider", ColliderId),
        ("move_threshold", ct.c_float),
        ("mask", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("user_data", ct.c_uint64),
    )


class PropId(Struct):
    """Names one prop for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class PropDef(Struct):
    """A prop: an upright box, which needs no baked surface."""

    size: int
    """The size of this struct, set by its default function."""
    kind: int
    """What the crowd does to it. It cannot be changed."""
    position: Vec3
    """Of its centre."""
    yaw: float
    """About its centre."""
    half_extents: Vec3
    """In metres."""
    open: int
    """Whether it is out of the way, as an open door is."""
    health: float
    """Of a breakable one, when it is whole."""
    detour: float
    """The longest way round that routes prefer to breaking it, in metres. It shrinks with its health."""
    blocks_routes: int
    """Whether routes go round one that is not breakable, instead of through it."""
    force_per_agent: float
    """Newtons that each pressing agent adds."""
    max_crowd_force: float
    """The most newtons that the crowd adds in all."""
    mass: float
    """Of a sliding one, in kilograms."""
    drag: float
    """How fast a sliding one loses speed, per second."""
    user_data: int
    """The game's own."""
    _def_name = "prop_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("kind", ct.c_int32),
        ("position", Vec3),
        ("yaw", ct.c_float),
        ("half_extents", Vec3),
        ("open", ct.c_int32),
        ("health", ct.c_float),
        ("detour", ct.c_float),
        ("blocks_routes", ct.c_int32),
        ("force_per_agent", ct.c_float),
        ("max_crowd_force", ct.c_float),
        ("mass", ct.c_float),
        ("drag", ct.c_float),
        ("reserved", ct.c_uint32),
        ("user_data", ct.c_uint64),
    )


class PropState(Struct):
    """What has become of a prop."""

    size: int
    """The size of this struct. Set it before the call."""
    health: float
    """What a breakable one has left; 0 when it is broken."""
    pressing: int
    """Agents that pressed on a pushable or sliding one in the last step."""
    force: Vec2
    """The crowd's, in newtons: the mean over the steps of the last step or advance that ran any."""
    torque: float
    """Its mean torque about the centre, in the sense of the yaw, in N m."""
    velocity: Vec2
    """Of a sliding one."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("health", ct.c_float),
        ("pressing", ct.c_int32),
        ("force", Vec2),
        ("torque", ct.c_float),
        ("velocity", Vec2),
    )


class TriggerId(Struct):
    """Names one trigger for its whole life, and nothing afterwards. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class TriggerDef(Struct):
    """A trigger volume."""

    size: int
    """The size of this struct, set by its default function."""
    shape: int
    """Its outline."""
    position: Vec3
    """Of its centre; from the feet of what it rides on."""
    yaw: float
    """Of a box."""
    half_extents: Vec3
    """Of a box, in metres."""
    radius: float
    """Of a sphere, in metres."""
    mask: int
    """The layers of the agents that it notices."""
    cover_mask: int
    """The layers of the colliders that hide an agent from its centre; 0 for none."""
    damage: Damage
    """To an agent as it enters, and again at each interval. Knockback is outward."""
    interval: float
    """In seconds."""
    carrier: Ref
    """An agent or a target that it rides on, and is destroyed with; or none."""
    orbit_speed: float
    """Radians a second at which it circles its carrier."""
    enabled: int
    """Whether it notices anyone."""
    user_data: int
    """The game's own."""
    _def_name = "trigger_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("shape", ct.c_int32),
        ("position", Vec3),
        ("yaw", ct.c_float),
        ("half_extents", Vec3),
        ("radius", ct.c_float),
        ("mask", ct.c_uint32),
        ("cover_mask", ct.c_uint32),
        ("damage", Damage),
        ("interval", ct.c_float),
        ("carrier", Ref),
        ("orbit_speed", ct.c_float),
        ("enabled", ct.c_int32),
        ("user_data", ct.c_uint64),
    )


class TriggerState(Struct):
    """What has become of a trigger."""

    size: int
    """The size of this struct. Set it before the call."""
    angle: float
    """The yaw by which its orbit has turned it, and its position, about its carrier."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("angle", ct.c_float),
    )


class ArrivalEvent(Struct):
    """An agent has come to rest at its destination, or behind those who have."""

    step: int
    """The step count after the step in which it arrived."""
    user_data: int
    """The agent's."""
    agent: AgentId
    """Who arrived."""
    target: TargetId
    """The target that it came to, or null."""
    order: OrderId
    """The order or noise that it came to, or null."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("agent", AgentId),
        ("target", TargetId),
        ("order", OrderId),
    )


class CrushEvent(Struct):
    """A moving collider has pressed an agent against a wall. It is raised again only after the agent has
    come free."""

    step: int
    """The step count after the step in which it happened."""
    user_data: int
    """The agent's."""
    agent: AgentId
    """Who is caught."""
    collider: ColliderId
    """By what; null for a flow modifier that rides on none."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("agent", AgentId),
        ("collider", ColliderId),
    )


class FallEvent(Struct):
    """An agent has fallen to the kill height. It stays there until the game despawns or relocates it."""

    step: int
    """The step count after the step in which it happened."""
    user_data: int
    """The agent's."""
    agent: AgentId
    """Who fell."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("agent", AgentId),
    )


class AttackEvent(Struct):
    """An agent has begun to wind up a swing, or an agent or a turret has fired."""

    step: int
    """The step count after the step that reports it."""
    attacker: Ref
    """Who."""
    victim: Ref
    """At whom."""
    from_: Vec3
    """Where each is."""
    to: Vec3
    """Where each is."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("attacker", Ref),
        ("victim", Ref),
        ("from_", Vec3),
        ("to", Vec3),
    )


class DamageEvent(Struct):
    """An agent, a target or a prop has been dealt a blow."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The victim's."""
    victim: Ref
    """Who was hit."""
    source: Ref
    """By what: an agent, a projectile, a trigger, a turret, or what the game named."""
    owner: Ref
    """Who gets the credit: who fired the projectile or carries the source, or else the source."""
    tag: int
    """Of the damage."""
    hitbox: int
    """The tag of the hitbox that was hit, or 0."""
    amount: float
    """After falloff, and the hitbox's factor."""
    knockback: float
    """The impulse in kg m/s, for the game to apply to a target."""
    point: Vec3
    """Where it landed."""
    direction: Vec3
    """A unit vector, or zero."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("victim", Ref),
        ("source", Ref),
        ("owner", Ref),
        ("tag", ct.c_int32),
        ("hitbox", ct.c_int32),
        ("amount", ct.c_float),
        ("knockback", ct.c_float),
        ("point", Vec3),
        ("direction", Vec3),
        ("reserved", ct.c_uint32),
    )


class DeathEvent(Struct):
    """An agent's health has run out. Its id is stale by now."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The agent's, or the target's."""
    agent: AgentId
    """Who died."""
    archetype: ArchetypeId
    """Its kind."""
    position: Vec3
    """Its last."""
    source: Ref
    """As in DamageEvent, of the last blow."""
    owner: Ref
    """As in DamageEvent, of the last blow."""
    tag: int
    """Of the last blow."""
    hitbox: int
    """The tag of the hitbox that the last blow hit, or 0."""
    target: TargetId
    """A target whose health has run out, in place of the agent and its kind; or null."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("agent", AgentId),
        ("archetype", ArchetypeId),
        ("position", Vec3),
        ("source", Ref),
        ("owner", Ref),
        ("tag", ct.c_int32),
        ("hitbox", ct.c_int32),
        ("target", TargetId),
    )


class ImpactEvent(Struct):
    """A shot has ended: on something, or at the end of its range or lifetime."""

    step: int
    """The step count after the step that reports it."""
    source: Ref
    """As in DamageEvent."""
    owner: Ref
    """As in DamageEvent."""
    what: Ref
    """What stopped it, if anything did."""
    tag: int
    """Of its damage."""
    point: Vec3
    """Where it ended."""
    normal: Vec3
    """Of what stopped it, or zero."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("source", Ref),
        ("owner", Ref),
        ("what", Ref),
        ("tag", ct.c_int32),
        ("point", Vec3),
        ("normal", Vec3),
    )


class TriggerEvent(Struct):
    """An agent has entered or left a trigger volume."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The agent's."""
    agent: AgentId
    """Who. It is stale for one that left by dying."""
    trigger: TriggerId
    """The volume."""
    entered: int
    """Whether it entered; otherwise it left."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("agent", AgentId),
        ("trigger", TriggerId),
        ("entered", ct.c_int32),
        ("reserved", ct.c_uint32),
    )


class BreakEvent(Struct):
    """A prop has broken."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The prop's."""
    prop: PropId
    """The one that broke."""
    source: Ref
    """As in DamageEvent, of the last blow."""
    owner: Ref
    """As in DamageEvent, of the last blow."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("prop", PropId),
        ("source", Ref),
        ("owner", Ref),
    )


class PopulationEvent(Struct):
    """A director or the recycler has spawned, despawned or relocated an agent, or its ground has been
    unloaded."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The agent's."""
    agent: AgentId
    """Who."""
    archetype: ArchetypeId
    """Its kind."""
    position: Vec3
    """Where it is, or last was."""
    director: DirectorId
    """Whose it is, or null."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("agent", AgentId),
        ("archetype", ArchetypeId),
        ("position", Vec3),
        ("director", DirectorId),
    )


class EncounterEvent(Struct):
    """The last agent of a director's encounter is gone."""

    step: int
    """The step count after the step that reports it."""
    director: DirectorId
    """Whose."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("director", DirectorId),
    )


class LinkEvent(Struct):
    """An agent has entered a link, or has left it at the other end."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The agent's."""
    agent: AgentId
    """Who. It is stale for one that left by dying."""
    link: LinkId
    """The link."""
    entered: int
    """Whether it entered; otherwise it left."""
    backward: int
    """Whether it goes from `to` to `from`."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("agent", AgentId),
        ("link", LinkId),
        ("entered", ct.c_int32),
        ("backward", ct.c_int32),
    )


class AttentionEvent(Struct):
    """An agent has become aware of prey or has picked a hostile, or has lost it."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The agent's."""
    agent: AgentId
    """Who."""
    quarry: Ref
    """A target or an agent, which may be gone by now."""
    acquired: int
    """Whether it gained its quarry; otherwise it lost it."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("agent", AgentId),
        ("quarry", Ref),
        ("acquired", ct.c_int32),
    )


class OrderEvent(Struct):
    """An order has ended. Its id is stale by now."""

    step: int
    """The step count after the step in which it ended."""
    order: OrderId
    """Which."""
    kind: int
    """What it asked for."""
    outcome: int
    """How it ended."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("order", OrderId),
        ("kind", ct.c_int32),
        ("outcome", ct.c_int32),
    )


class EventArray(Struct):
    """Events of one kind, in the order of their steps, and within a step in an order that every run
    repeats."""

    data: Any
    """The first event."""
    count: int
    """How many there are."""
    stride: int
    """Bytes from one to the next; later versions may lengthen events."""
    _fields_ = (
        ("data", ct.c_void_p),
        ("count", ct.c_int32),
        ("stride", ct.c_uint32),
    )


class Events(Struct):
    """What happened in all the steps of the last throng_world_step or throng_world_advance, and in the
    calls before it. Each kind is turned on or off in the settings. Later versions add kinds at the end."""

    arrivals: EventArray
    """Of ArrivalEvent."""
    crushed: EventArray
    """Of CrushEvent."""
    falls: EventArray
    """Of FallEvent."""
    attacks: EventArray
    """Of AttackEvent."""
    damage: EventArray
    """Of DamageEvent."""
    deaths: EventArray
    """Of DeathEvent."""
    impacts: EventArray
    """Of ImpactEvent."""
    triggers: EventArray
    """Of TriggerEvent."""
    breaks: EventArray
    """Of BreakEvent."""
    spawns: EventArray
    """Of PopulationEvent: by directors and the recycler."""
    despawns: EventArray
    """Of PopulationEvent: by the recycler, and with unloaded ground."""
    relocations: EventArray
    """Of PopulationEvent: by the recycler."""
    encounters: EventArray
    """Of EncounterEvent."""
    links: EventArray
    """Of LinkEvent."""
    attention: EventArray
    """Of AttentionEvent."""
    orders: EventArray
    """Of OrderEvent."""
    _fields_ = (
        ("arrivals", EventArray),
        ("crushed", EventArray),
        ("falls", EventArray),
        ("attacks", EventArray),
        ("damage", EventArray),
        ("deaths", EventArray),
        ("impacts", EventArray),
        ("triggers", EventArray),
        ("breaks", EventArray),
        ("spawns", EventArray),
        ("despawns", EventArray),
        ("relocations", EventArray),
        ("encounters", EventArray),
        ("links", EventArray),
        ("attention", EventArray),
        ("orders", EventArray),
    )


LogHookWrite = ct.CFUNCTYPE(None, ct.c_int32, ct.c_char_p, ct.c_void_p)


class LogHook(Struct):
    """Where a world's messages go. Without a function they are dropped."""

    write: Any
    """Receives one line, on the thread that called Throng."""
    context: Any
    """Passed to it."""
    _fields_ = (
        ("write", LogHookWrite),
        ("context", ct.c_void_p),
    )


class WorldDef(Struct):
    """What is fixed when a world is created."""

    size: int
    """The size of this struct, set by its default function."""
    capacity: int
    """How many agents there is room for. Spare room costs memory, and no time."""
    seed: int
    """Decides every random draw."""
    threads: int
    """How many threads share a step, the caller's included, or THRONG_THREADS_AUTO. With task hooks, how
    many workers to split the work for. Results do not depend on it."""
    simd: int
    """The instruction set of the kernels. Results do not depend on it."""
    units_per_metre: float
    """The game's lengths in a metre, such as 100 for centimetres. Every length, speed, impulse and force
    that goes into the world and its surface, or comes out, is in those; only messages stay in metres. Start
    defs from throng_world_get_defaults."""
    plane: int
    """Which way is up. Like the units, it is no part of the hash or of a save."""
    allocator: Allocator
    """Where memory comes from."""
    tasks: TaskHooks
    """Who runs the work."""
    log: LogHook
    """Where messages go."""
    _def_name = "world_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("capacity", ct.c_int32),
        ("seed", ct.c_uint64),
        ("threads", ct.c_int32),
        ("simd", ct.c_int32),
        ("units_per_metre", ct.c_float),
        ("plane", ct.c_int32),
        ("allocator", Allocator),
        ("tasks", TaskHooks),
        ("log", LogHook),
    )


class Units(Struct):
    """The lengths and the plane that a world's calls take and give."""

    per_metre: float
    """As `units_per_metre` in WorldDef."""
    plane: int
    """Which way is up."""
    _fields_ = (
        ("per_metre", ct.c_float),
        ("plane", ct.c_int32),
    )


class Stats(Struct):
    """A world in numbers."""

    size: int
    """The size of this struct. Set it before the call."""
    agents: int
    """Live agents."""
    capacity: int
    """How many there is room for."""
    agents_in_tier: Any
    """Live agents, by LodTier."""
    dormant: int
    """Agents that sleep."""
    surrendered: int
    """Agents that are being carried."""
    targets: int
    """Registered targets."""
    active_targets: int
    """Targets that hold a slot, and so are chased."""
    threads: int
    """Threads that share a step."""
    simd: int
    """The instruction set in use."""
    memory_bytes: int
    """All that the world holds from its allocator."""
    pass_ms: Any
    """Milliseconds by Pass in the last step, with `time_passes` on."""
    mean_pass_ms: Any
    """Their rolling mean over about 60 steps."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("agents", ct.c_int32),
        ("capacity", ct.c_int32),
        ("agents_in_tier", ct.c_int32 * 3),
        ("dormant", ct.c_int32),
        ("surrendered", ct.c_int32),
        ("targets", ct.c_int32),
        ("active_targets", ct.c_int32),
        ("threads", ct.c_int32),
        ("simd", ct.c_int32),
        ("memory_bytes", ct.c_uint64),
        ("pass_ms", ct.c_float * 32),
        ("mean_pass_ms", ct.c_float * 32),
    )


class CameraDef(Struct):
    """A camera, for games that have no view matrix to hand."""

    size: int
    """The size of this struct, set by its default function."""
    position: Vec3
    """Of its eye."""
    look_at: Vec3
    """The point in the middle of its screen. Looking straight down, it has -Z at the top."""
    orthographic: int
    """Whether it has no perspective."""
    field_of_view_deg: float
    """With perspective: from the top of its screen to the bottom."""
    height: float
    """With no perspective: metres from the top of its screen to the bottom."""
    aspect: float
    """The width of its screen over the height."""
    near_distance: float
    """Metres from which and to which it sees."""
    far_distance: float
    """Metres from which and to which it sees."""
    plane: int
    """Which way is up. With Plane.XY, looking straight down, it has +Y at the top. Its lengths may be in
    any one unit."""
    _def_name = "camera_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("position", Vec3),
        ("look_at", Vec3),
        ("orthographic", ct.c_int32),
        ("field_of_view_deg", ct.c_float),
        ("height", ct.c_float),
        ("aspect", ct.c_float),
        ("near_distance", ct.c_float),
        ("far_distance", ct.c_float),
        ("plane", ct.c_int32),
    )


class InstanceDef(Struct):
    """The layout of an instance buffer, and how to fill it. Offsets are in bytes from the start of an
    instance."""

    size: int
    """The size of this struct, set by its default function."""
    stride: int
    """Bytes from one instance to the next."""
    transform: int
    """How it is placed."""
    transform_offset: int
    """Of the transform."""
    id_offset: int
    """Of a AgentId."""
    archetype_offset: int
    """Of a ArchetypeId."""
    animation_offset: int
    """Of a Animation."""
    phase_offset: int
    """Of a float from 0 to 1."""
    flash_offset: int
    """Of a float that falls from 1 to 0 after a hit."""
    scale_offset: int
    """Of a float: its agent's scale, which the matrices include. By default there is none."""
    clip_offset: int
    """Of an int32_t: AgentField.CLIP. By default there is none."""
    variant_offset: int
    """Of an int32_t: AgentField.VARIANT, which a corpse keeps. By default there is none."""
    interpolation: int
    """Where between steps."""
    smoothing: float
    """Seconds by which a packed crowd lags, to hide its jostling; 0 for none. An agent in the open does not
    lag."""
    max_offset: float
    """The most that smoothing moves an agent, in its radii."""
    cull: int
    """Whether to leave out those that are not in `view`."""
    view: View
    """What to cull against."""
    group_by_archetype: int
    """Whether each archetype's instances stand together, in order of their ids."""
    integers_as_floats: int
    """Whether the animation, the clip and the variant are written as floats, for shaders that can read
    nothing else."""
    step_fraction: float
    """From 0 to 1: how far this frame is through a step, for a game that calls throng_world_step from its
    own fixed loop. The default, -1, stands for throng_world_step_fraction."""
    measure_bounds: int
    """Whether to keep what throng_get_instance_bounds gives."""
    _def_name = "instance_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("stride", ct.c_int32),
        ("transform", ct.c_int32),
        ("transform_offset", ct.c_int32),
        ("id_offset", ct.c_int32),
        ("archetype_offset", ct.c_int32),
        ("animation_offset", ct.c_int32),
        ("phase_offset", ct.c_int32),
        ("flash_offset", ct.c_int32),
        ("scale_offset", ct.c_int32),
        ("clip_offset", ct.c_int32),
        ("variant_offset", ct.c_int32),
        ("interpolation", ct.c_int32),
        ("smoothing", ct.c_float),
        ("max_offset", ct.c_float),
        ("cull", ct.c_int32),
        ("view", View),
        ("group_by_archetype", ct.c_int32),
        ("integers_as_floats", ct.c_int32),
        ("step_fraction", ct.c_float),
        ("measure_bounds", ct.c_int32),
    )


class Instance(Struct):
    """The layout of the default def."""

    position: Vec3
    """Of its feet."""
    yaw: float
    """Its facing."""
    id: AgentId
    """Stale for a corpse."""
    archetype: ArchetypeId
    """Its kind."""
    animation: int
    """What it is seen to do."""
    phase: float
    """Of the animation, from 0 to 1."""
    flash: float
    """Falls from 1 to 0 after a hit."""
    _fields_ = (
        ("position", Vec3),
        ("yaw", ct.c_float),
        ("id", AgentId),
        ("archetype", ArchetypeId),
        ("animation", ct.c_int32),
        ("phase", ct.c_float),
        ("flash", ct.c_float),
    )


ProgressHookReport = ct.CFUNCTYPE(ct.c_int32, ct.c_float, ct.c_void_p)


class ProgressHook(Struct):
    """Hears how a bake is going, on the thread that called Throng."""

    report: Any
    """Receives the share that is done, from 0 to 1. It returns 0 to cancel the bake, and must not call the
    world."""
    context: Any
    """Passed to it."""
    _fields_ = (
        ("report", ProgressHookReport),
        ("context", ct.c_void_p),
    )


class BakeDef(Struct):
    """How to bake."""

    size: int
    """The size of this struct, set by its default function."""
    clearance_radius: float
    """The smallest body that routes are for, in metres: a gap narrower than twice this is closed. 0 skips
    the check. THRONG_BAKE_AUTO takes the smallest archetype's, or 0.5; a tile grid then keeps its corridors
    of one tile."""
    wall_clearance_strength: float
    """The extra cost of ground at a wall, as a share of its own, so that routes round corners with room to
    spare. 0 turns it off, and gives shortest routes."""
    wall_clearance_distance: float
    """Metres from a wall at which that extra cost has faded to nothing."""
    cell_size: float
    """The side of a cell, in metres. THRONG_BAKE_AUTO takes a tile grid's own, or else four fifths of the
    clearance radius, from 0.1 to 1 m, raised if the level would have more than four million cells."""
    agent_height: float
    """The headroom that a floor needs, in metres, for bodies of every height. With 0, it needs only to be
    told apart from the floor above. With THRONG_BAKE_AUTO each agent needs its own height, and the bake
    leaves out the floors that are too low for the shortest archetype, or for 1.5 m when there is none."""
    max_slope_deg: float
    """The steepest ground that can be walked on."""
    max_step_height: float
    """The highest ledge that can be stepped up or down, in metres."""
    walkable_mask: int
    """The layers that can be stood on. They block too."""
    unwalkable_mask: int
    """The layers that only block, even if they are in the other mask. The bake ignores a layer that is in
    neither."""
    floor: int
    """Whether to bake an endless floor round the colliders. With EndlessFloor.AUTO, a tile grid rules it
    out too."""
    bounded: int
    """Whether to bake only what lies between `min` and `max`. Otherwise it takes all of the level, but
    trims a bare plain that is far larger than what stands on it. Agents beyond the bounds steer
    straight."""
    max_drop_height: float
    """The highest ledge that a world's agents may drop from, in metres. The bake makes links of those; 0
    finds none."""
    min: Vec3
    """The corners of what a bounded bake takes."""
    max: Vec3
    """The corners of what a bounded bake takes."""
    progress: ProgressHook
    """Who hears how it is going."""
    _def_name = "bake_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("clearance_radius", ct.c_float),
        ("wall_clearance_strength", ct.c_float),
        ("wall_clearance_distance", ct.c_float),
        ("cell_size", ct.c_float),
        ("agent_height", ct.c_float),
        ("max_slope_deg", ct.c_float),
        ("max_step_height", ct.c_float),
        ("walkable_mask", ct.c_uint32),
        ("unwalkable_mask", ct.c_uint32),
        ("floor", ct.c_int32),
        ("bounded", ct.c_int32),
        ("max_drop_height", ct.c_float),
        ("reserved", ct.c_uint32),
        ("min", Vec3),
        ("max", Vec3),
        ("progress", ProgressHook),
    )


class SurfaceInfo(Struct):
    """A surface in numbers."""

    size: int
    """The size of this struct. Set it before the call."""
    version: int
    """1 for the first bake of a world or level, and higher for each later one."""
    columns: int
    """The extent of the grid along X and Z, in cells."""
    rows: int
    """The extent of the grid along X and Z, in cells."""
    cells: int
    """Cells that the level covers, solid ones included."""
    walkable_cells: int
    """Cells that a body of the clearance radius can use."""
    floors: int
    """The most walkable cells in any one column."""
    islands: int
    """Sets of walkable cells with no route between them."""
    walls: int
    """Wall segments."""
    cell_size: float
    """The side of a cell, in metres."""
    clearance_radius: float
    """As given or chosen, in metres."""
    min: Vec3
    """The bounds. Column 0 and row 0 begin at `min`."""
    max: Vec3
    """The bounds. Column 0 and row 0 begin at `min`."""
    has_modifiers: int
    """Whether flow modifiers have changed any of its cells. The islands take no account of them."""
    memory_bytes: int
    """What the surface holds from its allocator."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("version", ct.c_uint32),
        ("columns", ct.c_int32),
        ("rows", ct.c_int32),
        ("cells", ct.c_int32),
        ("walkable_cells", ct.c_int32),
        ("floors", ct.c_int32),
        ("islands", ct.c_int32),
        ("walls", ct.c_int32),
        ("cell_size", ct.c_float),
        ("clearance_radius", ct.c_float),
        ("min", Vec3),
        ("max", Vec3),
        ("has_modifiers", ct.c_int32),
        ("memory_bytes", ct.c_uint64),
    )


class Cell(Struct):
    """One walkable cell."""

    size: int
    """The size of this struct. Set it before the call; in an array, that of the first is enough."""
    index: int
    """From 0 up to the count of walkable cells."""
    column: int
    """Where it is in the grid."""
    row: int
    """Where it is in the grid."""
    floor: int
    """Which of its column's walkable cells it is, from 0 at the bottom."""
    island: int
    """From 0 for the largest."""
    centre: Vec3
    """On the ground."""
    clearance: float
    """The radius of the largest body that routes lead through it, in metres, up to a cap."""
    cost: float
    """What a metre of it is worth to a route, the wall clearance included."""
    links: int
    """Bit k is set when it links to the cell k eighths of a turn from +X toward +Z."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("index", ct.c_int32),
        ("column", ct.c_int32),
        ("row", ct.c_int32),
        ("floor", ct.c_int32),
        ("island", ct.c_int32),
        ("centre", Vec3),
        ("clearance", ct.c_float),
        ("cost", ct.c_float),
        ("links", ct.c_uint32),
    )


class Wall(Struct):
    """The foot of a straight piece of wall. With d = `to` - `from`, the open side lies toward (-d.z,
    d.x)."""

    size: int
    """The size of this struct. Set it in the first element before the call."""
    from_: Vec3
    """Its ends."""
    to: Vec3
    """Its ends."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("from_", Vec3),
        ("to", Vec3),
    )


class TargetDef(Struct):
    """A target."""

    size: int
    """The size of this struct, set by its default function."""
    name = Text()
    """Shown by the inspector."""
    position: Vec3
    """Of its feet."""
    yaw: float
    """Its facing, from which the readout's sectors count."""
    radius: float
    """Of its body, or of a destination's area, in metres."""
    height: float
    """Of its body, in metres."""
    priority: float
    """Divides distances when targets are compared: 2 draws agents from twice as far."""
    layer: int
    """From 0 to 31, for archetypes' target masks."""
    enabled: int
    """Whether it is chased, and solid."""
    destination: int
    """Whether it is a place to gather and settle at, instead of prey."""
    half_width: float
    """Along its own X and Z, in metres. They make it a box, such as a building, which `radius` rounds off
    and `yaw` turns. Routes lead to its nearest side."""
    half_depth: float
    """Along its own X and Z, in metres. They make it a box, such as a building, which `radius` rounds off
    and `yaw` turns. Routes lead to its nearest side."""
    group: int
    """Above 0, it shares one slot and one field with the others of that group, and agents go for whichever
    is nearest along the route. All must be prey, or all destinations."""
    health: float
    """What it has left; 0 leaves its health to the game. Blows lower it. When it runs out the target is no
    longer enabled, and raises a death event."""
    user_data: int
    """The game's own. Damage and death events carry it."""
    _def_name = "target_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("_name", ct.c_char * 64),
        ("position", Vec3),
        ("yaw", ct.c_float),
        ("radius", ct.c_float),
        ("height", ct.c_float),
        ("priority", ct.c_float),
        ("layer", ct.c_int32),
        ("enabled", ct.c_int32),
        ("destination", ct.c_int32),
        ("half_width", ct.c_float),
        ("half_depth", ct.c_float),
        ("group", ct.c_int32),
        ("health", ct.c_float),
        ("reserved", ct.c_uint32),
        ("user_data", ct.c_uint64),
    )


class TargetState(Struct):
    """What the last step made of a target."""

    size: int
    """The size of this struct. Set it before the call."""
    slot: int
    """The slot that it is chased in, or -1."""
    velocity: Vec3
    """As given or derived."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("slot", ct.c_int32),
        ("velocity", Vec3),
    )


class Readout(Struct):
    """How the crowd bears on a target. All zero for one that is not enabled."""

    size: int
    """The size of this struct. Set it before the call."""
    touching: int
    """Agents whose bodies touch the target's, or are pressing on it."""
    pressure: float
    """The sum of their masses, each weighted by how squarely it heads at the target, in kilograms."""
    push: Vec2
    """The same sum as a vector: the net push on the target."""
    blocked: Any
    """How blocked each direction is, from 0 to 1. Sector 0 is straight ahead of the target, and each next
    one lies an eighth of a turn further in the sense of the yaw."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("touching", ct.c_int32),
        ("pressure", ct.c_float),
        ("push", Vec2),
        ("blocked", ct.c_float * 8),
    )


class NavigationSettings(Struct):
    """How a world's agents use its baked surface."""

    enabled: int
    """Whether agents follow routes. Without them they steer straight, and walls still hold them."""
    quality: int
    """How fields measure distance and direction."""
    cell_budget: int
    """Cells that field builds may settle in one step. Higher follows a running target sooner, and costs
    more."""
    direct_approach_distance: float
    """Metres along the route within which an agent heads straight for its target, if its whole body can."""
    goal_release_distance: float
    """Metres along the route within which a line of sight is enough, and the behaviours alone run the
    surround."""
    enforce_cell_boundaries: int
    """Whether the surface keeps bodies out of its closed cells."""
    wall_margin: float
    """The gap kept at run time between a body and a wall, in metres. It shrinks where a passage needs
    it."""
    congestion_bias: float
    """How strongly an agent's way bends toward emptier ground beside it; 0 turns that off. The field is
    unchanged."""
    congestion_reroute: int
    """Whether crowded ground costs more, so that routes move to another corridor."""
    congestion_interval: float
    """Seconds between measurements of the crowd, each of which rebuilds the fields when rerouting."""
    congestion_max_cost: float
    """The most that a jam multiplies the cost of its ground by. No detour is taken that is longer by more
    than that."""
    auto_rebake: int
    """Whether adding, removing or editing a collider has its region baked again, by the steps that
    follow."""
    rebake_budget: int
    """Cells that one step may bake for that. Larger regions take several steps, however fast the machine
    is."""
    unloading: int
    """What becomes of an agent whose ground a rebake takes away."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("quality", ct.c_int32),
        ("cell_budget", ct.c_int32),
        ("direct_approach_distance", ct.c_float),
        ("goal_release_distance", ct.c_float),
        ("enforce_cell_boundaries", ct.c_int32),
        ("wall_margin", ct.c_float),
        ("congestion_bias", ct.c_float),
        ("congestion_reroute", ct.c_int32),
        ("congestion_interval", ct.c_float),
        ("congestion_max_cost", ct.c_float),
        ("auto_rebake", ct.c_int32),
        ("rebake_budget", ct.c_int32),
        ("unloading", ct.c_int32),
        ("reserved", ct.c_uint32 * 21),
    )


class FieldDef(Struct):
    """A field without a world."""

    size: int
    """The size of this struct, set by its default function."""
    quality: int
    """How it measures distance and direction."""
    radius: float
    """Of the body, in metres. One below the surface's clearance radius counts as that."""
    _def_name = "field_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("quality", ct.c_int32),
        ("radius", ct.c_float),
    )


class FlowSample(Struct):
    """A field at one point."""

    size: int
    """The size of this struct. Set it before the call."""
    status: int
    """What the field knows."""
    distance: float
    """Metres along the route, each weighted by the cost of its ground; 0 where the field leads nowhere. At
    grid quality it runs from cell centre to cell centre."""
    direction: Vec2
    """The way to go: a unit vector, or zero where there is none."""
    length: float
    """Metres along the same route, whatever its ground costs. It is an estimate, to about 5%."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("status", ct.c_int32),
        ("distance", ct.c_float),
        ("direction", Vec2),
        ("length", ct.c_float),
    )


class Route(Struct):
    """A whole route."""

    size: int
    """The size of this struct. Set it before the call."""
    status: int
    """At the start. There are points only for FlowStatus.FLOW and _GOAL."""
    point_count: int
    """The corners of the polyline, both ends included, whether or not they fitted."""
    length: float
    """Of the whole polyline in XZ, in metres."""
    link_count: int
    """The links that it takes, each as one straight piece."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("status", ct.c_int32),
        ("point_count", ct.c_int32),
        ("length", ct.c_float),
        ("link_count", ct.c_int32),
    )


class FollowerDef(Struct):
    """One object of the game's own that moves along a field."""

    size: int
    """The size of this struct, set by its default function."""
    radius: float
    """Of its body, in metres. The field should be for one at least as large."""
    wall_margin: float
    """The gap that it keeps from walls where there is room, in metres."""
    speed: float
    """Metres a second."""
    _def_name = "follower_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("radius", ct.c_float),
        ("wall_margin", ct.c_float),
        ("speed", ct.c_float),
    )


class TrafficSettings(Struct):
    """How agents give way to each other. These rules keep pressure from building, so that bodies barely
    overlap."""

    time_gap: float
    """Headway kept behind the body in front, in seconds. Lower packs tighter and shoves more."""
    lane_width: float
    """How far to the side a body still counts as in front, as a share of the two radii's sum. Lower passes
    doors faster, with more contact."""
    patience: float
    """Seconds that a queueing agent keeps looking for a way round before it settles."""
    _fields_ = (
        ("time_gap", ct.c_float),
        ("lane_width", ct.c_float),
        ("patience", ct.c_float),
        ("reserved", ct.c_uint32 * 8),
    )


class BodyBlockingSettings(Struct):
    """Removes the overlap between agents that steering leaves, shared by mass."""

    enabled: int
    """Whether agents push each other apart."""
    strength: float
    """The share of an overlap that each body gives up in a pass. Higher is firmer, and nearer to
    shaking."""
    iterations: int
    """Passes in a step. The first is almost free; each further one costs about half a step."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("strength", ct.c_float),
        ("iterations", ct.c_int32),
        ("reserved", ct.c_uint32 * 8),
    )


class TargetBlockingSettings(Struct):
    """Moves agents out of the bodies of targets."""

    enabled: int
    """Whether targets are solid. A destination never is."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("reserved", ct.c_uint32 * 4),
    )


class ObstacleSettings(Struct):
    """Keeps agents out of colliders. Where the surface holds an agent, it leaves out those that were
    baked."""

    enabled: int
    """Whether colliders block."""
    mask: int
    """The layers that do."""
    triggers: int
    """Whether triggers do."""
    query_interval: int
    """Steps for which an agent in the open goes without a check, unless it or a collider moves too far. It
    changes only the time that a step takes: no agent ever ends one beyond a wall."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("mask", ct.c_uint32),
        ("triggers", ct.c_int32),
        ("query_interval", ct.c_int32),
        ("reserved", ct.c_uint32 * 8),
    )


class GroundingSettings(Struct):
    """Stands agents on the best ground below them, and lets them fall where there is none."""

    enabled: int
    """Whether to probe and to fall. Otherwise a baked surface still sets the height, and off it agents keep
    theirs."""
    mask: int
    """The layers that are ground."""
    floor: int
    """Whether there is an endless floor too."""
    source: int
    """What gives the height on a baked surface."""
    max_slope_deg: float
    """The steepest ground that an agent walks up. On a surface, its bake's counts instead."""
    max_step_height: float
    """The highest ledge that it steps onto, in metres. Anything higher is an obstacle. On a surface, its
    bake's counts instead."""
    probe_radius: float
    """The sphere that bridges cracks where a ray finds nothing, in metres; 0 leaves only the ray."""
    gravity: float
    """On falling agents, in m/s^2."""
    kill_height: float
    """The Y at which a falling agent stops, and raises an event."""
    knockback_edges: int
    """The edges of a baked surface over which knockback can push an agent."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("mask", ct.c_uint32),
        ("floor", ct.c_int32),
        ("source", ct.c_int32),
        ("max_slope_deg", ct.c_float),
        ("max_step_height", ct.c_float),
        ("probe_radius", ct.c_float),
        ("gravity", ct.c_float),
        ("kill_height", ct.c_float),
        ("knockback_edges", ct.c_int32),
        ("reserved", ct.c_uint32 * 7),
    )


class StackingSettings(Struct):
    """How agents pile up against a wall that no route leads round, and spill over it. It needs
    grounding."""

    enabled: int
    """Whether all agents that walk climb, whatever their archetypes say."""
    climb_speed: float
    """Metres a second."""
    max_height: float
    """The highest wall that climbers pile up against, in metres."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("climb_speed", ct.c_float),
        ("max_height", ct.c_float),
        ("reserved", ct.c_uint32 * 8),
    )


class ReadoutSettings(Struct):
    """Measures the crowd round each target, for throng_target_get_readout. Moves nobody."""

    enabled: int
    """Whether to measure."""
    radius: float
    """The gap to the target's body within which an agent blocks its way, in metres."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("radius", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class TargetingSettings(Struct):
    """Which targets are chased, and by whom."""

    max_active_targets: int
    """How many targets agents choose among. Each costs a flow field, as does any other that agents are sent
    to."""
    hysteresis: float
    """How much better, as a share, another target must be to take a slot or an agent from the present
    one."""
    interval: float
    """Seconds between an agent's choices of target. One with no target chooses at once."""
    _fields_ = (
        ("max_active_targets", ct.c_int32),
        ("hysteresis", ct.c_float),
        ("interval", ct.c_float),
        ("reserved", ct.c_uint32 * 8),
    )


class SurrenderSettings(Struct):
    """Stops the steering of an agent among more bodies than could fit, so that it is carried."""

    enabled: int
    """Whether agents surrender."""
    counting_radius: float
    """Bodies are counted when their centres lie within this share of the two radii's sum."""
    enter_count: int
    """An agent surrenders above this count. Six equal bodies fit round a seventh."""
    exit_count: int
    """It steers again at or below this count."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("counting_radius", ct.c_float),
        ("enter_count", ct.c_int32),
        ("exit_count", ct.c_int32),
        ("reserved", ct.c_uint32 * 4),
    )


class DormancySettings(Struct):
    """Puts blocked agents to sleep, so that a jammed crowd is still and cheap."""

    enabled: int
    """Whether agents sleep."""
    window: float
    """Seconds for which a blocked agent must stay near its anchor before it sleeps."""
    distance_threshold: float
    """Metres from the anchor that restart the window, or wake a sleeper."""
    wake_look_ahead: float
    """The length of the cone ahead of a sleeper, as a gap between bodies in metres."""
    wake_half_angle_deg: float
    """Half the angle of that cone."""
    required_blockers: int
    """A sleeper wakes when the cone holds fewer bodies than this; 0 turns the rule off."""
    wake_on_target_move: int
    """Whether a sleeper wakes when its target moves."""
    wake_motion_radius: float
    """A moving neighbour wakes a sleeper from within this gap between bodies, in metres; 0 turns the rule
    off."""
    wake_motion_speed: float
    """The speed above which that neighbour counts as moving, in metres a second."""
    probe_interval: float
    """Mean seconds between random wakings, on which a sleeper tries again; 0 turns the rule off."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("window", ct.c_float),
        ("distance_threshold", ct.c_float),
        ("wake_look_ahead", ct.c_float),
        ("wake_half_angle_deg", ct.c_float),
        ("required_blockers", ct.c_int32),
        ("wake_on_target_move", ct.c_int32),
        ("wake_motion_radius", ct.c_float),
        ("wake_motion_speed", ct.c_float),
        ("probe_interval", ct.c_float),
        ("reserved", ct.c_uint32 * 8),
    )


class LodSettings(Struct):
    """Level of detail: agents far from their target, and from every point of interest, steer less often."""

    enabled: int
    """Whether there are tiers below full."""
    reduced_distance: float
    """Metres beyond which an agent is in the reduced tier."""
    cheap_distance: float
    """Metres beyond which an agent is in the cheap tier."""
    hysteresis: float
    """Metres by which an agent must pass a boundary to drop a tier."""
    reduced_interval: float
    """Seconds between steering updates in the reduced tier, rounded to a power of two steps."""
    cheap_interval: float
    """Seconds between steering updates in the cheap tier, rounded to a power of two steps."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("reduced_distance", ct.c_float),
        ("cheap_distance", ct.c_float),
        ("hysteresis", ct.c_float),
        ("reduced_interval", ct.c_float),
        ("cheap_interval", ct.c_float),
        ("reserved", ct.c_uint32 * 8),
    )


class CombatSettings(Struct):
    """What all blows share."""

    knockback_decay: float
    """How fast knockback fades, per second."""
    cover_mask: int
    """The layers of the colliders that agents cannot strike through."""
    report_only: int
    """Whether attacks, weapons and triggers only raise their events, so that the game applies the damage
    itself."""
    _fields_ = (
        ("knockback_decay", ct.c_float),
        ("cover_mask", ct.c_uint32),
        ("report_only", ct.c_int32),
        ("reserved", ct.c_uint32 * 8),
    )


class EventSettings(Struct):
    """The kinds of event that steps report."""

    arrivals: int
    """Whether an agent raises an event on arriving at a destination."""
    crushed: int
    """Whether one raises an event on being caught between a moving collider and a wall."""
    falls: int
    """Whether one raises an event on falling to the kill height."""
    attacks: int
    """Whether to report swings and shots as they begin."""
    damage: int
    """Whether to report blows."""
    deaths: int
    """Whether to report deaths."""
    impacts: int
    """Whether to report where shots end."""
    triggers: int
    """Whether to report who enters and leaves trigger volumes."""
    breaks: int
    """Whether to report props that break."""
    spawns: int
    """Whether to report the agents that directors and the recycler spawn."""
    despawns: int
    """Whether to report the agents that the recycler despawns, or that go with unloaded ground."""
    relocations: int
    """Whether to report the agents that the recycler relocates."""
    encounters: int
    """Whether to report the ends of encounters."""
    links: int
    """Whether to report who enters and leaves links."""
    attention: int
    """Whether to report who acquires and loses prey or a hostile. It costs a pass over the agents."""
    orders: int
    """Whether to report how each order ends."""
    _fields_ = (
        ("arrivals", ct.c_int32),
        ("crushed", ct.c_int32),
        ("falls", ct.c_int32),
        ("attacks", ct.c_int32),
        ("damage", ct.c_int32),
        ("deaths", ct.c_int32),
        ("impacts", ct.c_int32),
        ("triggers", ct.c_int32),
        ("breaks", ct.c_int32),
        ("spawns", ct.c_int32),
        ("despawns", ct.c_int32),
        ("relocations", ct.c_int32),
        ("encounters", ct.c_int32),
        ("links", ct.c_int32),
        ("attention", ct.c_int32),
        ("orders", ct.c_int32),
        ("reserved", ct.c_uint32 * 16),
    )


class MonitorSettings(Struct):
    """Checks, while the game runs, that ids keep naming the right agents. Only development builds have
    it."""

    enabled: int
    """Whether to check. A release build refuses this."""
    sample_size: int
    """How many live ids are held from one check to the next."""
    check_interval: float
    """Simulated seconds between checks."""
    full_sweep: int
    """Whether each check also goes through the whole id table."""
    log_interval: float
    """Simulated seconds between summaries in the log; 0 for none. Faults are logged at once."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("sample_size", ct.c_int32),
        ("check_interval", ct.c_float),
        ("full_sweep", ct.c_int32),
        ("log_interval", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class Settings(Struct):
    """Everything about a world that can change while it runs. Start from throng_default_settings or
    throng_world_get_settings."""

    size: int
    """The size of this struct, set by its default function."""
    timestep: float
    """Seconds simulated by one step."""
    catch_up_limit: float
    """The most seconds that one call of throng_world_advance simulates; the rest of a long frame is
    dropped."""
    time_scale: float
    """Simulated seconds for each second given to throng_world_advance; 0 pauses."""
    time_passes: int
    """Whether to time each pass for throng_world_get_stats."""
    traffic: TrafficSettings
    """Giving way."""
    body_blocking: BodyBlockingSettings
    """Agents against agents."""
    target_blocking: TargetBlockingSettings
    """Agents against targets."""
    obstacle_blocking: ObstacleSettings
    """Agents against colliders."""
    grounding: GroundingSettings
    """Standing and falling."""
    stacking: StackingSettings
    """Climbing on each other."""
    readout: ReadoutSettings
    """The crowd round each target."""
    targeting: TargetingSettings
    """Choosing targets."""
    navigation: NavigationSettings
    """Routes and walls."""
    surrender: SurrenderSettings
    """Giving up in a crush."""
    dormancy: DormancySettings
    """Sleeping in a jam."""
    lod: LodSettings
    """Doing less far away."""
    combat: CombatSettings
    """Blows."""
    recycler: RecyclerSettings
    """Keeping the horde ahead of the player."""
    events: EventSettings
    """What steps report."""
    handle_monitor: MonitorSettings
    """Watching ids."""
    _def_name = "settings"
    _fields_ = (
        ("size", ct.c_uint32),
        ("timestep", ct.c_float),
        ("catch_up_limit", ct.c_float),
        ("time_scale", ct.c_float),
        ("time_passes", ct.c_int32),
        ("traffic", TrafficSettings),
        ("body_blocking", BodyBlockingSettings),
        ("target_blocking", TargetBlockingSettings),
        ("obstacle_blocking", ObstacleSettings),
        ("grounding", GroundingSettings),
        ("stacking", StackingSettings),
        ("readout", ReadoutSettings),
        ("targeting", TargetingSettings),
        ("navigation", NavigationSettings),
        ("surrender", SurrenderSettings),
        ("dormancy", DormancySettings),
        ("lod", LodSettings),
        ("combat", CombatSettings),
        ("recycler", RecyclerSettings),
        ("events", EventSettings),
        ("handle_monitor", MonitorSettings),
    )


class IntentPanel(Struct):
    """What an agent is trying to do."""

    agent: AgentId
    """Its id."""
    storage_slot: int
    """Its place in storage order, which changes with every step."""
    target: TargetId
    """What it is going for, or null."""
    target_slot: int
    """The slot that its target is chased in, or -1."""
    archetype = Text()
    """The name of its archetype."""
    movement_profile = Text()
    """The name of its movement profile."""
    behaviour_profile = Text()
    """The name of its behaviour profile."""
    attack_profile = Text()
    """The name of its attack profile."""
    state: int
    """What it is doing, in a word."""
    travel: int
    """How its journey is going."""
    tier: int
    """How much attention it gets."""
    facing_source: int
    """The behaviour that supplied the goal facing."""
    orientation: int
    """What it turns to face."""
    target_distance: float
    """Metres to its target's centre, or its order's, in a straight line, or -1."""
    has_standoff: int
    """Whether the step sought a standoff point."""
    standoff_distance: float
    """Metres to the standoff point along the route; negative inside it."""
    standoff_point: Vec3
    """Where it lies, on the straight line to the target."""
    awareness: float
    """Of its target, from 0 to 1."""
    position: Vec3
    """Of its feet."""
    velocity: Vec3
    """In metres a second."""
    order: OrderId
    """The order or noise that it follows in place of a target, or null."""
    hostile: AgentId
    """Whom it has broken off to fight, or null."""
    link: LinkId
    """The link that it is crossing or is next in line for, or null."""
    drive: int
    """What the game has taken over of it."""
    health: float
    """Its own."""
    scale: float
    """Its own."""
    clip: int
    """As the game wrote them."""
    variant: int
    """As the game wrote them."""
    order_kind: int
    """What its order asks, if it has one."""
    victim: Ref
    """Whom its order has it attack or follow, or null."""
    queued_orders: int
    """How many orders wait behind that one."""
    has_slot: int
    """Whether it has a slot in a formation."""
    slot: Vec3
    """Where that is now."""
    _fields_ = (
        ("agent", AgentId),
        ("storage_slot", ct.c_int32),
        ("target", TargetId),
        ("target_slot", ct.c_int32),
        ("_archetype", ct.c_char * 64),
        ("_movement_profile", ct.c_char * 64),
        ("_behaviour_profile", ct.c_char * 64),
        ("_attack_profile", ct.c_char * 64),
        ("state", ct.c_int32),
        ("travel", ct.c_int32),
        ("tier", ct.c_int32),
        ("facing_source", ct.c_int32),
        ("orientation", ct.c_int32),
        ("target_distance", ct.c_float),
        ("has_standoff", ct.c_int32),
        ("standoff_distance", ct.c_float),
        ("standoff_point", Vec3),
        ("awareness", ct.c_float),
        ("position", Vec3),
        ("velocity", Vec3),
        ("order", OrderId),
        ("hostile", AgentId),
        ("link", LinkId),
        ("drive", ct.c_int32),
        ("health", ct.c_float),
        ("scale", ct.c_float),
        ("clip", ct.c_int32),
        ("variant", ct.c_int32),
        ("order_kind", ct.c_int32),
        ("victim", Ref),
        ("queued_orders", ct.c_int32),
        ("has_slot", ct.c_int32),
        ("slot", Vec3),
        ("reserved", ct.c_uint32 * 7),
    )


class FacingPanel(Struct):
    """The four stages of facing. Each is a unit vector, or zero."""

    goal: Vec2
    """Claimed by the behaviour with the highest facing priority."""
    movement: Vec2
    """The final steering, else the sum of the behaviours, else the velocity."""
    desired: Vec2
    """The blend of goal and movement."""
    forward: Vec2
    """The way that it faces: the desired, after the turn limits."""
    _fields_ = (
        ("goal", Vec2),
        ("movement", Vec2),
        ("desired", Vec2),
        ("forward", Vec2),
        ("reserved", ct.c_uint32 * 4),
    )


class Contribution(Struct):
    """One contribution to steering."""

    magnitude: float
    """Weighted; 1 is max speed."""
    direction: Vec2
    """A unit vector, or zero."""
    silence: int
    """Why it is zero."""
    _fields_ = (
        ("magnitude", ct.c_float),
        ("direction", Vec2),
        ("silence", ct.c_int32),
    )


class SteeringPanel(Struct):
    """What pulls an agent which way, and what holds it up."""

    behaviours: Any
    """By Behaviour."""
    control: Contribution
    """From holding position, and the game's own steering."""
    result: Contribution
    """The final steering, after giving way."""
    wanted_speed: float
    """What the behaviours asked for, in metres a second."""
    allowed_speed: float
    """What the body in front leaves of the wanted speed."""
    slide_speed: float
    """What it adds sideways, to get round."""
    blocker: AgentId
    """The body in front, or null."""
    _fields_ = (
        ("behaviours", Contribution * 16),
        ("control", Contribution),
        ("result", Contribution),
        ("wanted_speed", ct.c_float),
        ("allowed_speed", ct.c_float),
        ("slide_speed", ct.c_float),
        ("blocker", AgentId),
        ("reserved", ct.c_uint32 * 16),
    )


class DormancyPanel(Struct):
    """How near an agent is to sleep, or to waking."""

    asleep: int
    """Whether it sleeps."""
    candidacy: int
    """Why it is or is not a candidate."""
    window_steps: int
    """Steps for which it has stayed near its anchor."""
    steps_needed: int
    """Steps after which it sleeps."""
    smoothed_steering: float
    """From 0 to 1."""
    wants_to_move: int
    """Whether the smoothed steering is above 0.1, or it has surrendered."""
    movement: float
    """Metres from where it began the last step."""
    anchor_distance: float
    """Metres from its anchor at that time."""
    frozen_direction: Vec2
    """The way that a sleeper wants to go: a unit vector, or zero."""
    woken_by: int
    """THRONG_WAKE_ bits, when it woke in the last step."""
    settings: DormancySettings
    """The threshold, and every wake setting."""
    _fields_ = (
        ("asleep", ct.c_int32),
        ("candidacy", ct.c_int32),
        ("window_steps", ct.c_int32),
        ("steps_needed", ct.c_int32),
        ("smoothed_steering", ct.c_float),
        ("wants_to_move", ct.c_int32),
        ("movement", ct.c_float),
        ("anchor_distance", ct.c_float),
        ("frozen_direction", Vec2),
        ("woken_by", ct.c_uint32),
        ("settings", DormancySettings),
        ("reserved", ct.c_uint32 * 8),
    )


class SurrenderPanel(Struct):
    """How near an agent is to giving up in a crush."""

    surrendered: int
    """Whether it is being carried."""
    neighbours: float
    """Bodies within the counting radius. Smaller ones count for less than 1."""
    settings: SurrenderSettings
    """The counts to enter and to leave."""
    _fields_ = (
        ("surrendered", ct.c_int32),
        ("neighbours", ct.c_float),
        ("settings", SurrenderSettings),
        ("reserved", ct.c_uint32 * 4),
    )


class StancePanel(Struct):
    """Who has hurt an agent, and how far it is from its post."""

    attacker: Ref
    """The agent or the target that has hurt it, or a friend who called it; or null."""
    retaliation_time: float
    """Seconds for which it will still remember that attacker."""
    has_post: int
    """Whether it is on a leash."""
    post: Vec3
    """Where it stands guard, or where it left its route."""
    post_distance: float
    """Metres from there, in a straight line."""
    settings: Stance
    """Its archetype's."""
    _fields_ = (
        ("attacker", Ref),
        ("retaliation_time", ct.c_float),
        ("has_post", ct.c_int32),
        ("post", Vec3),
        ("post_distance", ct.c_float),
        ("settings", Stance),
        ("reserved", ct.c_uint32 * 7),
    )


class FlowPanel(Struct):
    """The surface under an agent, and the field that it follows."""

    status: int
    """At the agent. FlowStatus.INVALID when it follows no field."""
    field_slot: int
    """The slot whose field it follows, or -1."""
    goal_cell: int
    """The index of the cell that this leads to, or -1."""
    reachable_cells: int
    """Cells with a route there."""
    unreachable_cells: int
    """Walkable cells without one."""
    building: int
    """Whether a newer field is being built."""
    distance: float
    """Metres along the route, weighted by cost, as in FlowSample."""
    direction: Vec2
    """The way to go: a unit vector, or zero."""
    bake_version: int
    """As in SurfaceInfo; 0 with no surface."""
    columns: int
    """The extent of the grid, in cells."""
    rows: int
    """The extent of the grid, in cells."""
    cell_size: float
    """The side of a cell, in metres."""
    column: int
    """Where the agent is in the grid, or would be if that went so far."""
    row: int
    """Where the agent is in the grid, or would be if that went so far."""
    cell: int
    """The index of the walkable cell under it, or -1."""
    surface_height: float
    """Of the cell under it."""
    height_above: float
    """Of the agent's feet over it, in metres."""
    links: int
    """Those of the cell under it, as in Cell."""
    length: float
    """Metres along the route, whatever its ground costs."""
    _fields_ = (
        ("status", ct.c_int32),
        ("field_slot", ct.c_int32),
        ("goal_cell", ct.c_int32),
        ("reachable_cells", ct.c_int32),
        ("unreachable_cells", ct.c_int32),
        ("building", ct.c_int32),
        ("distance", ct.c_float),
        ("direction", Vec2),
        ("bake_version", ct.c_uint32),
        ("columns", ct.c_int32),
        ("rows", ct.c_int32),
        ("cell_size", ct.c_float),
        ("column", ct.c_int32),
        ("row", ct.c_int32),
        ("cell", ct.c_int32),
        ("surface_height", ct.c_float),
        ("height_above", ct.c_float),
        ("links", ct.c_uint32),
        ("length", ct.c_float),
        ("reserved", ct.c_uint32 * 15),
    )


class HeightPanel(Struct):
    """An agent's flight, fall or climb."""

    state: int
    """What it does."""
    planned_rise: float
    """Metres from its feet up to the height that it makes for; negative for down."""
    wall_rise: float
    """In a pile: metres from its feet up to the top of the wall."""
    flies_straight: int
    """Whether a flyer has found a free straight line to its goal."""
    _fields_ = (
        ("state", ct.c_int32),
        ("planned_rise", ct.c_float),
        ("wall_rise", ct.c_float),
        ("flies_straight", ct.c_int32),
        ("reserved", ct.c_uint32 * 8),
    )


class TargetsPanel(Struct):
    """The world's targets. throng_targets_list and throng_target_get_state give each one and its slot."""

    registered: int
    """How many there are."""
    active: int
    """How many hold a slot, and are chased."""
    max_active: int
    """How many could."""
    _fields_ = (
        ("registered", ct.c_int32),
        ("active", ct.c_int32),
        ("max_active", ct.c_int32),
        ("reserved", ct.c_uint32 * 4),
    )


class Inspection(Struct):
    """Every panel of a debugger."""

    size: int
    """The size of this struct. Set it before the call."""
    isolation: int
    """The world's. Show a warning unless it is Isolation.NOTHING."""
    targets: TargetsPanel
    """The world's."""
    has_agent: int
    """Whether the rest is filled."""
    traced: int
    """Whether there is a step to show. There is none for a new agent, nor between a change to the capacity,
    the rules, the surface or the chased targets and the next step. What only a step computes is then
    zero."""
    coasted: int
    """Whether its tier or its sleep let it skip the last step's update. The panels then show what one would
    have found."""
    intent: IntentPanel
    """What it is trying to do."""
    facing: FacingPanel
    """Which way it turns."""
    steering: SteeringPanel
    """What pulls it."""
    dormancy: DormancyPanel
    """Sleep."""
    surrender: SurrenderPanel
    """Crush."""
    flow: FlowPanel
    """Its route."""
    why = Text()
    """One sentence on why it is not moving, or is going where it is."""
    stance: StancePanel
    """Its attacker and its leash."""
    height: HeightPanel
    """Its flight, fall or climb."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("isolation", ct.c_int32),
        ("targets", TargetsPanel),
        ("has_agent", ct.c_int32),
        ("traced", ct.c_int32),
        ("coasted", ct.c_int32),
        ("intent", IntentPanel),
        ("facing", FacingPanel),
        ("steering", SteeringPanel),
        ("dormancy", DormancyPanel),
        ("surrender", SurrenderPanel),
        ("flow", FlowPanel),
        ("_why", ct.c_char * 256),
        ("stance", StancePanel),
        ("height", HeightPanel),
    )


OverlayHooksLine = ct.CFUNCTYPE(None, Vec3, Vec3, ct.c_uint32, ct.c_void_p)
OverlayHooksArc = ct.CFUNCTYPE(None, Vec3, ct.c_float, ct.c_float, ct.c_float, ct.c_uint32, ct.c_void_p)
OverlayHooksFill = ct.CFUNCTYPE(None, ct.c_void_p, ct.c_int32, ct.c_uint32, ct.c_void_p)
OverlayHooksLabel = ct.CFUNCTYPE(None, Vec3, ct.c_char_p, ct.c_uint32, ct.c_void_p)


class OverlayHooks(Struct):
    """Where overlays go. Any function may be null. They are called on the calling thread, and must not
    change the world. Colours are 0xRRGGBBAA. Shapes lie at the height of the ground, so draw them with a
    depth bias."""

    line: Any
    """A straight line."""
    arc: Any
    """A level arc, from one yaw up to a greater. A whole turn is a circle."""
    fill: Any
    """A filled convex polygon, whose corners run anticlockwise as seen from above."""
    label: Any
    """A short text."""
    context: Any
    """Passed to each."""
    _fields_ = (
        ("line", OverlayHooksLine),
        ("arc", OverlayHooksArc),
        ("fill", OverlayHooksFill),
        ("label", OverlayHooksLabel),
        ("context", ct.c_void_p),
    )


class OverlayDef(Struct):
    """Which overlays to draw."""

    size: int
    """The size of this struct, set by its default function."""
    all_agents: int
    """Whether the agents' overlays cover them all, instead of the selected."""
    hooks: OverlayHooks
    """Where the shapes go."""
    view_centre: Vec3
    """The middle of the square to draw in."""
    view_reach: float
    """Half its side, in metres. Agents, cells and walls outside it are left out."""
    steering: int
    """A labelled arrow for each behaviour, the final steering and the desired facing."""
    steering_scale: float
    """Scales the steering arrows. At 1, full steering is 2 m long."""
    flow_cell: int
    """The agent's cell, its open and closed links, and the flow there."""
    standoff: int
    """A dotted line to the standoff point."""
    velocity: int
    """An arrow along the velocity."""
    velocity_length: float
    """Of the velocity's arrow, in metres."""
    personal_space: int
    """Its reach, and the agent's stretch of its row in the neighbour grid."""
    dormancy: int
    """A tint on sleepers, and a ring for the progress of the window."""
    colliders: int
    """The level as it was given."""
    modifiers: int
    """The outlines of flow modifiers: red when blocked, orange when costly, green when free."""
    surface: int
    """The walkable cells, coloured by island, and the walls."""
    field_distances: int
    """A field's distances, as bands of colour."""
    field_directions: int
    """Its directions, as arrows."""
    field_target: TargetId
    """Whose field. Null for the one that the first selected agent follows."""
    field_radius: float
    """The size of body that the field of `field_target` is for, in metres."""
    play: int
    """Props, trigger volumes, turrets, projectiles, spawners, links and orders."""
    recycler: int
    """Its three zones round each player, the arc that it places in, and forward."""
    labels: int
    """Whether arrows and zones are labelled."""
    stance: int
    """An agent's sight, its leash and trail, its attacker, and its calls for help."""
    heights: int
    """The planned height and the course of a flyer or a climber, and the columns of the piles."""
    _def_name = "overlay_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("all_agents", ct.c_int32),
        ("hooks", OverlayHooks),
        ("view_centre", Vec3),
        ("view_reach", ct.c_float),
        ("steering", ct.c_int32),
        ("steering_scale", ct.c_float),
        ("flow_cell", ct.c_int32),
        ("standoff", ct.c_int32),
        ("velocity", ct.c_int32),
        ("velocity_length", ct.c_float),
        ("personal_space", ct.c_int32),
        ("dormancy", ct.c_int32),
        ("colliders", ct.c_int32),
        ("modifiers", ct.c_int32),
        ("surface", ct.c_int32),
        ("field_distances", ct.c_int32),
        ("field_directions", ct.c_int32),
        ("field_target", TargetId),
        ("field_radius", ct.c_float),
        ("play", ct.c_int32),
        ("recycler", ct.c_int32),
        ("labels", ct.c_int32),
        ("stance", ct.c_int32),
        ("heights", ct.c_int32),
        ("reserved", ct.c_uint32),
    )


class QueryDef(Struct):
    """A query. Fill the fields that its kind names."""

    size: int
    """The size of this struct, set by its default function."""
    kind: int
    """What it asks."""
    from_: Vec3
    """Its ends."""
    to: Vec3
    """Its ends."""
    radius: float
    """In metres; 0 makes a ray."""
    half_extents: Vec3
    """Of a box, in metres."""
    rotation: Quat
    """Of a box."""
    half_angle_deg: float
    """Of a cone."""
    mask: int
    """The layers of the agents that it finds."""
    collider_mask: int
    """The layers of the colliders that it finds; none by default. With any, it finds props and the flow
    modifiers that block agents too."""
    positions: int
    """Where it takes agents to be."""
    _def_name = "query_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("kind", ct.c_int32),
        ("from_", Vec3),
        ("to", Vec3),
        ("radius", ct.c_float),
        ("half_extents", Vec3),
        ("rotation", Quat),
        ("half_angle_deg", ct.c_float),
        ("mask", ct.c_uint32),
        ("collider_mask", ct.c_uint32),
        ("positions", ct.c_int32),
    )


class Hit(Struct):
    """One thing that a query found."""

    size: int
    """The size of this struct. Set it in the first element before the call."""
    what: Ref
    """An agent, a collider, a prop or a flow modifier; none for the walls of a surface without
    colliders."""
    user_data: int
    """Its own."""
    distance: float
    """Metres that a ray or a sweep went; otherwise from `from` to its surface. 0 inside it."""
    point: Vec3
    """On its surface there."""
    normal: Vec3
    """A unit vector out of it."""
    hitbox: int
    """The tag of the nearest of an agent's hitboxes that were met, or 0."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("what", Ref),
        ("user_data", ct.c_uint64),
        ("distance", ct.c_float),
        ("point", Vec3),
        ("normal", Vec3),
        ("hitbox", ct.c_int32),
    )


class PlayerDef(Struct):
    """One move of a player."""

    size: int
    """The size of this struct, set by its default function."""
    position: Vec3
    """Of its feet."""
    move: Vec3
    """The move that it wants to make, in metres."""
    seconds: float
    """How long the move takes."""
    radius: float
    """Of its body, in metres."""
    height: float
    """Of its body, in metres."""
    mask: int
    """The layers of the agents that are solid to it. The rest pass through."""
    crowd_radius: float
    """The gap within which bodies ahead slow it, in metres."""
    crowd_strength: float
    """The share of its move that one body of its own mass, touching and dead ahead, takes. With 0, bodies
    neither slow it nor give way."""
    push_speed: float
    """Metres a second at which bodies that press on one side push it; 0 turns that off."""
    slide_off_speed: float
    """Metres a second at which it leaves bodies that it overlaps, as after landing on them."""
    obstacle_mask: int
    """The layers of the colliders that it slides along; with any, props and blocking modifiers too."""
    ground_mask: int
    """The layers that it stands on. With none, the game sees to its height."""
    mass: float
    """Kilograms, as an archetype's. A body resists a shove by its mass over this."""
    _def_name = "player_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("position", Vec3),
        ("move", Vec3),
        ("seconds", ct.c_float),
        ("radius", ct.c_float),
        ("height", ct.c_float),
        ("mask", ct.c_uint32),
        ("crowd_radius", ct.c_float),
        ("crowd_strength", ct.c_float),
        ("push_speed", ct.c_float),
        ("slide_off_speed", ct.c_float),
        ("obstacle_mask", ct.c_uint32),
        ("ground_mask", ct.c_uint32),
        ("mass", ct.c_float),
    )


class PlayerMove(Struct):
    """The move that a player may make."""

    size: int
    """The size of this struct. Set it before the call."""
    move: Vec3
    """In metres. Agents never change its Y."""
    touching: int
    """Solid agents that it touches at the end."""
    grounded: int
    """Whether it ends on ground in its mask."""
    hit_ceiling: int
    """Whether something in its obstacle mask cut its rise short."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("move", Vec3),
        ("touching", ct.c_int32),
        ("grounded", ct.c_int32),
        ("hit_ceiling", ct.c_int32),
    )


class Param(Struct):
    """One field. Later versions may add members, so reach rows only through throng_param_at."""

    name: bytes | None
    """The C field's name, which is also its key in scenes."""
    unit: bytes | None
    """Such as "m/s"; empty for a pure number."""
    help: bytes | None
    """What the field does, for a tooltip."""
    choices: Any
    """For an enum: the name of each value from 0, closed by a null."""
    table: Any
    """For a group: its rows."""
    initial: float
    """The default of a number, of the `min` of a range, or of each part of a vector."""
    min: float
    """The least and the greatest value allowed."""
    max: float
    """The least and the greatest value allowed."""
    type: int
    """How to read the field."""
    offset: int
    """Where the field lies in its struct, and its length, in bytes."""
    size: int
    """Where the field lies in its struct, and its length, in bytes."""
    accepts_reversed: int
    """For a range: whether a `max` below its `min` is accepted, and counts as equal to it."""
    initial_width: float
    """For a range: how far the default of its `max` lies above `initial`."""
    _fields_ = (
        ("name", ct.c_char_p),
        ("unit", ct.c_char_p),
        ("help", ct.c_char_p),
        ("choices", ct.c_void_p),
        ("table", ct.c_void_p),
        ("initial", ct.c_double),
        ("min", ct.c_double),
        ("max", ct.c_double),
        ("type", ct.c_int32),
        ("offset", ct.c_uint32),
        ("size", ct.c_uint32),
        ("accepts_reversed", ct.c_int32),
        ("initial_width", ct.c_double),
    )


class Slider(Struct):
    """The soft range of a field: the part of its range that a slider should span. Values beyond it can
    still be typed."""

    size: int
    """The size of this struct. Set it before the call."""
    min: float
    """In the row's unit. They lie within its range, with its default between them."""
    max: float
    """In the row's unit. They lie within its range, with its default between them."""
    step: float
    """A power of ten, of which both ends and the default are multiples."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("reserved", ct.c_uint32),
        ("min", ct.c_double),
        ("max", ct.c_double),
        ("step", ct.c_double),
    )


class FeedDef(Struct):
    """A feed."""

    size: int
    """The size of this struct, set by its default function."""
    radius: float
    """Metres from the viewer within which agents are sent."""
    mask: int
    """The layers of those that are."""
    _def_name = "feed_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("radius", ct.c_float),
        ("mask", ct.c_uint32),
    )


class Difference(Struct):
    """Where two worlds first differ."""

    size: int
    """The size of this struct. Set it before the call."""
    found: int
    """Whether they do. If not, the rest is zero."""
    agent: AgentId
    """The one of lowest index that differs; null when the difference is elsewhere."""
    field = Text()
    """The agent's field, or the part of the world."""
    values: Any
    """What each world has there."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("found", ct.c_int32),
        ("agent", AgentId),
        ("_field", ct.c_char * 64),
        ("values", ct.c_char * 64 * 2),
    )


WriteHookWrite = ct.CFUNCTYPE(ct.c_int32, ct.c_void_p, ct.c_size_t, ct.c_void_p)


class WriteHook(Struct):
    """Where a recording goes."""

    write: Any
    """Receives the next bytes, on the thread that called Throng. It returns 0 if it could not keep them,
    which ends the recording."""
    context: Any
    """Passed to it."""
    _fields_ = (
        ("write", WriteHookWrite),
        ("context", ct.c_void_p),
    )


class RecordingDef(Struct):
    """How to record."""

    size: int
    """The size of this struct, set by its default function."""
    hash_interval: int
    """Steps between hashes, by which a replay knows that it is right; 0 for none."""
    key_frame_interval: int
    """Steps between saves, from which a replay can seek; 0 for none."""
    output: WriteHook
    """Where it goes."""
    _def_name = "recording_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("hash_interval", ct.c_int32),
        ("key_frame_interval", ct.c_int32),
        ("reserved", ct.c_uint32),
        ("output", WriteHook),
    )


ReadHookRead = ct.CFUNCTYPE(ct.c_int32, ct.c_uint64, ct.c_void_p, ct.c_size_t, ct.c_void_p)
ReadHookClose = ct.CFUNCTYPE(None, ct.c_void_p)


class ReadHook(Struct):
    """Where a recording is read from. Its functions are called on the thread that called Throng."""

    length: int
    """The length of the recording, in bytes."""
    read: Any
    """Copies the `size` bytes at `offset`, which lie within the recording, into `bytes`. It returns 0 if it
    could not, and the replay's call then fails with Status.ERROR_FILE and can be tried again."""
    close: Any
    """Unless null, it is called when the replay is destroyed. It is not called when opening fails."""
    context: Any
    """Passed to both."""
    _fields_ = (
        ("length", ct.c_uint64),
        ("read", ReadHookRead),
        ("close", ReadHookClose),
        ("context", ct.c_void_p),
    )


class ReplayInfo(Struct):
    """A replay in numbers. It counts the steps that were run, so those that were rolled back and repeated
    count twice."""

    size: int
    """The size of this struct. Set it before the call."""
    whole: int
    """Whether the recording was ended, and not cut off."""
    steps: int
    """Steps that it holds."""
    position: int
    """Steps that have been played."""
    hashes: int
    """Hashes that it holds."""
    key_frames: int
    """Saves that it holds, the first included."""
    rules_version: int
    """The throng_rules_version of the library that recorded it."""
    checks_hashes: int
    """Whether those are this library's rules. If not, the world drifts from the recorded one, so the replay
    checks no hash, skips the calls that no longer apply, and returns to each key frame."""
    skipped_calls: int
    """Calls that it has skipped so far. One that is played again after a seek counts again."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("whole", ct.c_int32),
        ("steps", ct.c_int64),
        ("position", ct.c_int64),
        ("hashes", ct.c_int64),
        ("key_frames", ct.c_int64),
        ("rules_version", ct.c_uint32),
        ("checks_hashes", ct.c_int32),
        ("skipped_calls", ct.c_int64),
    )


class EventArrays:
    """What happened in the last step or advance, as structured arrays."""

    arrivals: Any
    """Of ArrivalEvent."""
    crushed: Any
    """Of CrushEvent."""
    falls: Any
    """Of FallEvent."""
    attacks: Any
    """Of AttackEvent."""
    damage: Any
    """Of DamageEvent."""
    deaths: Any
    """Of DeathEvent."""
    impacts: Any
    """Of ImpactEvent."""
    triggers: Any
    """Of TriggerEvent."""
    breaks: Any
    """Of BreakEvent."""
    spawns: Any
    """Of PopulationEvent: by directors and the recycler."""
    despawns: Any
    """Of PopulationEvent: by the recycler, and with unloaded ground."""
    relocations: Any
    """Of PopulationEvent: by the recycler."""
    encounters: Any
    """Of EncounterEvent."""
    links: Any
    """Of LinkEvent."""
    attention: Any
    """Of AttentionEvent."""
    orders: Any
    """Of OrderEvent."""
    _kinds = (
        ("arrivals", ArrivalEvent),
        ("crushed", CrushEvent),
        ("falls", FallEvent),
        ("attacks", AttackEvent),
        ("damage", DamageEvent),
        ("deaths", DeathEvent),
        ("impacts", ImpactEvent),
        ("triggers", TriggerEvent),
        ("breaks", BreakEvent),
        ("spawns", PopulationEvent),
        ("despawns", PopulationEvent),
        ("relocations", PopulationEvent),
        ("encounters", EncounterEvent),
        ("links", LinkEvent),
        ("attention", AttentionEvent),
        ("orders", OrderEvent),
    )


FIELD_TYPES: dict[int, Any] = {
    AgentField.ID: AgentId,
    AgentField.ARCHETYPE: ArchetypeId,
    AgentField.POSITION: Vec3,
    AgentField.VELOCITY: Vec3,
    AgentField.YAW: ct.c_float,
    AgentField.RADIUS: ct.c_float,
    AgentField.MAX_SPEED: ct.c_float,
    AgentField.USER_DATA: ct.c_uint64,
    AgentField.TARGET: TargetId,
    AgentField.TARGET_OVERRIDE: TargetId,
    AgentField.SPEED_MULTIPLIER: ct.c_float,
    AgentField.HOLD_POSITION: bool,
    AgentField.EXTERNAL_STEERING: Vec2,
    AgentField.STATE: AgentState,
    AgentField.TRAVEL: Travel,
    AgentField.AWARENESS: ct.c_float,
    AgentField.LOD_TIER: LodTier,
    AgentField.DORMANT: bool,
    AgentField.SURRENDERED: bool,
    AgentField.ALOFT: bool,
    AgentField.HEALTH: ct.c_float,
    AgentField.STUN_TIME: ct.c_float,
    AgentField.INVULNERABLE_TIME: ct.c_float,
    AgentField.DRAWN_POSITION: Vec3,
    AgentField.SCALE: ct.c_float,
    AgentField.DRIVE: Drive,
    AgentField.CLIP: ct.c_int32,
    AgentField.VARIANT: ct.c_int32,
    AgentField.ORDER: OrderId,
    AgentField.HOSTILE: AgentId,
    AgentField.HIDDEN: bool,
}


library.declare("throng_kind_name", ct.c_char_p, ct.c_int32)
library.declare("throng_version", ct.c_char_p)
library.declare("throng_rules_version", ct.c_uint32)
library.declare("throng_simd_supported", ct.c_int32, ct.c_int32)
library.declare("throng_simd_name", ct.c_char_p, ct.c_int32)
library.declare("throng_order_kind_name", ct.c_char_p, ct.c_int32)
library.declare("throng_order_outcome_name", ct.c_char_p, ct.c_int32)
library.declare("throng_order_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_agents_order", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_agents_order_with_offsets", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32, ct.c_void_p, ct.c_size_t, ct.c_void_p, ct.c_void_p)
library.declare("throng_noise_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_make_noise", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_state_name", ct.c_char_p, ct.c_int32)
library.declare("throng_travel_name", ct.c_char_p, ct.c_int32)
library.declare("throng_lod_tier_name", ct.c_char_p, ct.c_int32)
library.declare("throng_spawn_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_agent_spawn", ct.c_int32, ct.c_void_p, ct.c_void_p, Vec3, ct.c_void_p)
library.declare("throng_agents_spawn", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32, ct.c_void_p, ct.c_size_t, ct.c_void_p)
library.declare("throng_agent_despawn", ct.c_int32, ct.c_void_p, AgentId)
library.declare("throng_agents_despawn", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32)
library.declare("throng_agent_relocate", ct.c_int32, ct.c_void_p, AgentId, Vec3, ct.c_float)
library.declare("throng_agents_relocate", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32, ct.c_void_p, ct.c_size_t, ct.c_float)
library.declare("throng_agent_alive", ct.c_int32, ct.c_void_p, AgentId)
library.declare("throng_agent_count", ct.c_int32, ct.c_void_p)
library.declare("throng_agents_read", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32, ct.c_int32, ct.c_void_p, ct.c_size_t, ct.c_void_p)
library.declare("throng_agents_write", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32, ct.c_int32, ct.c_void_p, ct.c_size_t)
library.declare("throng_agent_read", ct.c_int32, ct.c_void_p, AgentId, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_write", ct.c_int32, ct.c_void_p, AgentId, ct.c_int32, ct.c_void_p)
library.declare("throng_agent_get_archetype", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_archetype", ct.c_int32, ct.c_void_p, AgentId, ArchetypeId)
library.declare("throng_agent_get_position", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_position", ct.c_int32, ct.c_void_p, AgentId, Vec3)
library.declare("throng_agent_get_velocity", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_velocity", ct.c_int32, ct.c_void_p, AgentId, Vec3)
library.declare("throng_agent_get_yaw", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_yaw", ct.c_int32, ct.c_void_p, AgentId, ct.c_float)
library.declare("throng_agent_get_radius", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_max_speed", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_user_data", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_user_data", ct.c_int32, ct.c_void_p, AgentId, ct.c_uint64)
library.declare("throng_agent_get_target", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_target_override", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_target_override", ct.c_int32, ct.c_void_p, AgentId, TargetId)
library.declare("throng_agent_get_speed_multiplier", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_speed_multiplier", ct.c_int32, ct.c_void_p, AgentId, ct.c_float)
library.declare("throng_agent_get_hold_position", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_hold_position", ct.c_int32, ct.c_void_p, AgentId, ct.c_int32)
library.declare("throng_agent_get_external_steering", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_external_steering", ct.c_int32, ct.c_void_p, AgentId, Vec2)
library.declare("throng_agent_get_state", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_travel", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_awareness", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_awareness", ct.c_int32, ct.c_void_p, AgentId, ct.c_float)
library.declare("throng_agent_get_lod_tier", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_dormant", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_surrendered", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_aloft", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_health", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_health", ct.c_int32, ct.c_void_p, AgentId, ct.c_float)
library.declare("throng_agent_get_stun_time", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_invulnerable_time", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_invulnerable_time", ct.c_int32, ct.c_void_p, AgentId, ct.c_float)
library.declare("throng_agent_get_drawn_position", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_get_scale", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_scale", ct.c_int32, ct.c_void_p, AgentId, ct.c_float)
library.declare("throng_agent_get_drive", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_drive", ct.c_int32, ct.c_void_p, AgentId, ct.c_int32)
library.declare("throng_agent_get_clip", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_clip", ct.c_int32, ct.c_void_p, AgentId, ct.c_int32)
library.declare("throng_agent_get_variant", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_variant", ct.c_int32, ct.c_void_p, AgentId, ct.c_int32)
library.declare("throng_agent_get_hidden", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_hidden", ct.c_int32, ct.c_void_p, AgentId, ct.c_int32)
library.declare("throng_agent_get_order", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_agent_set_order", ct.c_int32, ct.c_void_p, AgentId, OrderId)
library.declare("throng_agent_get_hostile", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_archetype_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_archetype_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_archetype_set", ct.c_int32, ct.c_void_p, ArchetypeId, ct.c_void_p)
library.declare("throng_archetype_get", ct.c_int32, ct.c_void_p, ArchetypeId, ct.c_void_p, ct.c_void_p)
library.declare("throng_archetype_destroy", ct.c_int32, ct.c_void_p, ArchetypeId)
library.declare("throng_archetype_count", ct.c_int32, ct.c_void_p)
library.declare("throng_blow_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_agent_damage", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p)
library.declare("throng_agents_damage", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t)
library.declare("throng_blast_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_blast", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_shot_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_fire", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_projectiles_read", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_turret_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_turret_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_turret_set", ct.c_int32, ct.c_void_p, TurretId, ct.c_void_p)
library.declare("throng_turret_get", ct.c_int32, ct.c_void_p, TurretId, ct.c_void_p, ct.c_void_p)
library.declare("throng_turret_destroy", ct.c_int32, ct.c_void_p, TurretId)
library.declare("throng_collider_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_quat_of_yaw", Quat, ct.c_float)
library.declare("throng_world_add_collider", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_move_collider", ct.c_int32, ct.c_void_p, ColliderId, Vec3, Quat)
library.declare("throng_world_get_collider", ct.c_int32, ct.c_void_p, ColliderId, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_get_collider_triangles", ct.c_int32, ct.c_void_p, ColliderId, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_cast_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_cast_colliders", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_tile_grid_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_add_tile_grid", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_get_tiles", ct.c_int32, ct.c_void_p, ColliderId, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_set_tiles", ct.c_int32, ct.c_void_p, ColliderId, ct.c_int32, ct.c_int32, ct.c_int32, ct.c_int32, ct.c_void_p)
library.declare("throng_world_remove_collider", ct.c_int32, ct.c_void_p, ColliderId)
library.declare("throng_level_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_level_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_level_destroy", None, ct.c_void_p)
library.declare("throng_level_add_collider", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_level_move_collider", ct.c_int32, ct.c_void_p, ColliderId, Vec3, Quat, ct.c_void_p)
library.declare("throng_level_cast_colliders", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_level_add_tile_grid", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_level_remove_collider", ct.c_int32, ct.c_void_p, ColliderId, ct.c_void_p)
library.declare("throng_link_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_link_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_link_set", ct.c_int32, ct.c_void_p, LinkId, ct.c_void_p)
library.declare("throng_link_get", ct.c_int32, ct.c_void_p, LinkId, ct.c_void_p, ct.c_void_p)
library.declare("throng_link_destroy", ct.c_int32, ct.c_void_p, LinkId)
library.declare("throng_world_set_views", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32)
library.declare("throng_director_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_director_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_director_set", ct.c_int32, ct.c_void_p, DirectorId, ct.c_void_p)
library.declare("throng_director_get", ct.c_int32, ct.c_void_p, DirectorId, ct.c_void_p, ct.c_void_p)
library.declare("throng_director_destroy", ct.c_int32, ct.c_void_p, DirectorId)
library.declare("throng_director_trigger", ct.c_int32, ct.c_void_p, DirectorId)
library.declare("throng_director_get_state", ct.c_int32, ct.c_void_p, DirectorId, ct.c_void_p, ct.c_void_p)
library.declare("throng_spawner_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_spawner_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_spawner_set", ct.c_int32, ct.c_void_p, SpawnerId, ct.c_void_p)
library.declare("throng_spawner_get", ct.c_int32, ct.c_void_p, SpawnerId, ct.c_void_p, ct.c_void_p)
library.declare("throng_spawner_destroy", ct.c_int32, ct.c_void_p, SpawnerId)
library.declare("throng_world_get_recycler_counts", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_modifier_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_modifier_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_modifier_set", ct.c_int32, ct.c_void_p, ModifierId, ct.c_void_p)
library.declare("throng_modifier_get", ct.c_int32, ct.c_void_p, ModifierId, ct.c_void_p, ct.c_void_p)
library.declare("throng_modifier_destroy", ct.c_int32, ct.c_void_p, ModifierId)
library.declare("throng_modifier_would_cut", ct.c_int32, ct.c_void_p, ct.c_void_p, TargetId, ArchetypeId, ct.c_void_p, ct.c_size_t, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_prop_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_prop_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_prop_set", ct.c_int32, ct.c_void_p, PropId, ct.c_void_p)
library.declare("throng_prop_get", ct.c_int32, ct.c_void_p, PropId, ct.c_void_p, ct.c_void_p)
library.declare("throng_prop_destroy", ct.c_int32, ct.c_void_p, PropId)
library.declare("throng_prop_damage", ct.c_int32, ct.c_void_p, PropId, ct.c_void_p)
library.declare("throng_prop_repair", ct.c_int32, ct.c_void_p, PropId, ct.c_float)
library.declare("throng_prop_get_state", ct.c_int32, ct.c_void_p, PropId, ct.c_void_p, ct.c_void_p)
library.declare("throng_trigger_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_trigger_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_trigger_set", ct.c_int32, ct.c_void_p, TriggerId, ct.c_void_p)
library.declare("throng_trigger_get", ct.c_int32, ct.c_void_p, TriggerId, ct.c_void_p, ct.c_void_p)
library.declare("throng_trigger_get_state", ct.c_int32, ct.c_void_p, TriggerId, ct.c_void_p, ct.c_void_p)
library.declare("throng_trigger_destroy", ct.c_int32, ct.c_void_p, TriggerId)
library.declare("throng_world_events", ct.c_void_p, ct.c_void_p)
library.declare("throng_world_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_get_defaults", ct.c_int32, ct.c_void_p, ct.c_char_p, ct.c_void_p, ct.c_size_t, ct.c_void_p)
library.declare("throng_world_units", Units, ct.c_void_p)
library.declare("throng_world_set_units", ct.c_int32, ct.c_void_p, Units)
library.declare("throng_world_destroy", None, ct.c_void_p)
library.declare("throng_world_error", ct.c_void_p, ct.c_void_p)
library.declare("throng_world_reserve", ct.c_int32, ct.c_void_p, ct.c_int32)
library.declare("throng_world_step", ct.c_int32, ct.c_void_p)
library.declare("throng_world_advance", ct.c_int32, ct.c_void_p, ct.c_float)
library.declare("throng_world_step_fraction", ct.c_float, ct.c_void_p)
library.declare("throng_world_step_count", ct.c_uint64, ct.c_void_p)
library.declare("throng_world_hash", ct.c_uint64, ct.c_void_p)
library.declare("throng_world_set_points_of_interest", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32)
library.declare("throng_world_shift_origin", ct.c_int32, ct.c_void_p, Vec2)
library.declare("throng_world_list", ct.c_int32, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_int32)
library.declare("throng_world_check", ct.c_int32, ct.c_void_p, WorldCheckWarn, ct.c_void_p)
library.declare("throng_pass_name", ct.c_char_p, ct.c_int32)
library.declare("throng_world_get_stats", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_monitor_summary", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_void_p)
library.declare("throng_camera_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_camera_view", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_instance_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_write_instances", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_get_instance_bounds", ct.c_int32, ct.c_void_p, ArchetypeId, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_bake_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_bake", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_rebake", ct.c_int32, ct.c_void_p, Vec3, Vec3)
library.declare("throng_world_load_surface", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_surface", ct.c_void_p, ct.c_void_p)
library.declare("throng_level_bake", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_surface_save", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_void_p, ct.c_void_p)
library.declare("throng_level_load_surface", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_void_p, ct.c_void_p)
library.declare("throng_surface_destroy", None, ct.c_void_p)
library.declare("throng_surface_get_info", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_surface_units", Units, ct.c_void_p)
library.declare("throng_surface_read_cells", ct.c_int32, ct.c_void_p, ct.c_int32, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_surface_find_cell", ct.c_int32, ct.c_void_p, Vec3, ct.c_void_p, ct.c_void_p)
library.declare("throng_surface_read_walls", ct.c_int32, ct.c_void_p, ct.c_int32, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_surface_nearest_point", ct.c_int32, ct.c_void_p, Vec3, ct.c_float, ct.c_float, ct.c_void_p, ct.c_void_p)
library.declare("throng_surface_random_point", ct.c_int32, ct.c_void_p, Vec3, ct.c_float, ct.c_uint64, ct.c_void_p, ct.c_void_p)
library.declare("throng_surface_line_is_clear", ct.c_int32, ct.c_void_p, Vec3, Vec3, ct.c_float, ct.c_void_p, ct.c_void_p)
library.declare("throng_target_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_target_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_target_destroy", ct.c_int32, ct.c_void_p, TargetId)
library.declare("throng_target_set", ct.c_int32, ct.c_void_p, TargetId, ct.c_void_p)
library.declare("throng_target_get", ct.c_int32, ct.c_void_p, TargetId, ct.c_void_p, ct.c_void_p)
library.declare("throng_target_set_position", ct.c_int32, ct.c_void_p, TargetId, Vec3)
library.declare("throng_target_set_motion", ct.c_int32, ct.c_void_p, TargetId, Vec3, Vec3, ct.c_float)
library.declare("throng_target_get_state", ct.c_int32, ct.c_void_p, TargetId, ct.c_void_p, ct.c_void_p)
library.declare("throng_targets_list", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_int32)
library.declare("throng_target_get_readout", ct.c_int32, ct.c_void_p, TargetId, ct.c_void_p, ct.c_void_p)
library.declare("throng_target_get_field", ct.c_int32, ct.c_void_p, TargetId, ct.c_float, ct.c_void_p, ct.c_void_p)
library.declare("throng_field_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_field_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_field_destroy", None, ct.c_void_p)
library.declare("throng_field_build", ct.c_int32, ct.c_void_p, Vec3, ct.c_void_p)
library.declare("throng_field_build_many", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_int32, ct.c_void_p)
library.declare("throng_field_build_from", ct.c_int32, ct.c_void_p, Vec3, Vec3, ct.c_void_p)
library.declare("throng_flow_status_name", ct.c_char_p, ct.c_int32)
library.declare("throng_field_sample", ct.c_int32, ct.c_void_p, Vec3, ct.c_void_p, ct.c_void_p)
library.declare("throng_field_route", ct.c_int32, ct.c_void_p, Vec3, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_follower_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_field_follow", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_float, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_settings_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_set_settings", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_get_settings", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_effective_obstacle_mask", ct.c_uint32, ct.c_void_p)
library.declare("throng_behaviour_name", ct.c_char_p, ct.c_int32)
library.declare("throng_behaviour_colour", ct.c_uint32, ct.c_int32)
library.declare("throng_isolation_name", ct.c_char_p, ct.c_int32)
library.declare("throng_world_isolate", ct.c_int32, ct.c_void_p, ct.c_int32)
library.declare("throng_silence_name", ct.c_char_p, ct.c_int32)
library.declare("throng_candidacy_name", ct.c_char_p, ct.c_int32)
library.declare("throng_height_state_name", ct.c_char_p, ct.c_int32)
library.declare("throng_world_inspect", ct.c_int32, ct.c_void_p, AgentId, ct.c_void_p, ct.c_void_p)
library.declare("throng_overlay_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_draw_overlays", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_int32, ct.c_void_p)
library.declare("throng_query_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_query", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_player_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_resolve_player_move", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_param_table_find", ct.c_void_p, ct.c_char_p)
library.declare("throng_param_table_at", ct.c_void_p, ct.c_int32)
library.declare("throng_param_table_name", ct.c_char_p, ct.c_void_p)
library.declare("throng_param_table_size", ct.c_uint32, ct.c_void_p)
library.declare("throng_param_at", ct.c_void_p, ct.c_void_p, ct.c_int32)
library.declare("throng_param_find", ct.c_void_p, ct.c_void_p, ct.c_char_p, ct.c_void_p)
library.declare("throng_param_get_slider", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_params_init", None, ct.c_void_p, ct.c_void_p, ct.c_size_t)
library.declare("throng_params_validate", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_feed_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_feed_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_feed_destroy", None, ct.c_void_p)
library.declare("throng_feed_write", ct.c_int32, ct.c_void_p, Vec3, ct.c_void_p, ct.c_size_t, ct.c_void_p, ct.c_void_p)
library.declare("throng_feed_acknowledge", None, ct.c_void_p, ct.c_uint32)
library.declare("throng_replica_create", ct.c_int32, ct.c_void_p, ct.c_float, ct.c_void_p, ct.c_void_p)
library.declare("throng_replica_destroy", None, ct.c_void_p)
library.declare("throng_replica_world", ct.c_void_p, ct.c_void_p)
library.declare("throng_replica_apply", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_void_p)
library.declare("throng_replica_acknowledgement", ct.c_uint32, ct.c_void_p)
library.declare("throng_replica_advance", ct.c_int32, ct.c_void_p, ct.c_float, ct.c_void_p)
library.declare("throng_replica_time", ct.c_double, ct.c_void_p)
library.declare("throng_world_snapshot", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_restore", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_snapshot_destroy", None, ct.c_void_p)
library.declare("throng_world_save", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_load", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t)
library.declare("throng_save_rules_version", ct.c_int32, ct.c_void_p, ct.c_size_t, ct.c_void_p, ct.c_void_p)
library.declare("throng_worlds_compare", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_recording_def_init", None, ct.c_void_p, ct.c_size_t)
library.declare("throng_world_start_recording", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_world_stop_recording", ct.c_int32, ct.c_void_p)
library.declare("throng_replay_create", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_size_t, ct.c_void_p, ct.c_void_p)
library.declare("throng_replay_open", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_replay_destroy", None, ct.c_void_p)
library.declare("throng_replay_world", ct.c_void_p, ct.c_void_p)
library.declare("throng_replay_get_info", ct.c_int32, ct.c_void_p, ct.c_void_p, ct.c_void_p)
library.declare("throng_replay_step", ct.c_int32, ct.c_void_p, ct.c_void_p)
library.declare("throng_replay_seek", ct.c_int32, ct.c_void_p, ct.c_int64, ct.c_void_p)
