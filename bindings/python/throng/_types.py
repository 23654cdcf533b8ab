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
"""The size of a name in bytes, with its terminating zero."""
MESSAGE_SIZE = 508
"""The size of an error's message in bytes, with its terminating zero."""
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
"""The number of directions in a readout."""
MAX_BEHAVIOURS = 16
"""The length of the array of behaviours in SteeringPanel."""
WAKE_DISPLACED = 1
"""The agent was pushed past the distance threshold."""
WAKE_CONE_CLEAR = 2
"""The cone ahead of the agent held too few blockers."""
WAKE_NEIGHBOUR_MOVING = 4
"""A neighbour moved."""
WAKE_PROBE = 8
"""The agent woke at random, to try again."""
WHY_SIZE = 256
"""The size of `why` in Inspection, in bytes, with its terminating zero."""
MIN_UPDATE_SIZE = 64
"""The least room for an update, in bytes."""


class Status(IntEnum):
    """The result of a call. After any of the errors, nothing has changed."""

    OK = 0
    """The call succeeded."""
    PARTIAL = 1
    """The call did part of its work, and reports how much."""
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
    """A replay has reached a different state from the recorded one."""


class Kind(IntEnum):
    """A kind of object in a world."""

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
    """Loop for ever through the position and the points that are queued after it. With none queued, go back
    and forth between the position and the start."""
    FOLLOW = 3
    """Stay near the victim until it is gone."""
    HOLD = 4
    """Hold the present position until the next order."""
    STOP = 5
    """Drop every order, and choose targets again."""


class OrderOutcome(IntEnum):
    """How an order has ended."""

    DONE = 0
    """The agents have arrived, or have gone on to their next order."""
    AS_NEAR_AS_POSSIBLE = 1
    """The point is in a wall, or other bodies kept the agents from it."""
    UNREACHABLE = 2
    """Some of the agents had no route to the point or the victim."""
    VICTIM_GONE = 3
    """The victim has died, broken, been disabled or been removed."""
    REPLACED = 4
    """The order's last agents were given something else to do."""
    AGENTS_GONE = 5
    """The order's last agents have died or been despawned, or none could follow it."""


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
    """What an agent is doing."""

    IDLE = 0
    """The agent has no target, or did not steer."""
    APPROACHING = 1
    """The agent is on its way to its standoff point, beside its target."""
    PRESSING = 2
    """The agent is within the arrival distance of its standoff point."""
    FOLLOWING_CROWD = 3
    """The agent has lost its target, and follows agents that have not."""
    FIGHTING = 4
    """The agent has left its route to fight a hostile agent."""
    ON_LINK = 5
    """The agent is crossing a link, or is next in line for one."""
    DRIVEN = 6
    """The game controls the agent; see Drive."""
    UNLOADED = 7
    """The agent is frozen, because its ground has been unloaded."""
    RETURNING = 8
    """The agent has given up a chase, and is walking back to its post."""


class Drive(IntEnum):
    """Which part of an agent's motion the game controls. The crowd goes round a driven agent, and never
    moves it."""

    NONE = 0
    """Throng controls the agent. When control returns to Throng, the agent moves to the nearest ground
    where it fits, or falls."""
    VELOCITY = 1
    """The agent keeps the velocity that the game writes. Walls and the ground still block it."""
    POSITION = 2
    """The agent is wherever the game writes its position. Nothing blocks it."""


class Travel(IntEnum):
    """The status of an agent's path."""

    MOVING = 0
    """The agent is making progress."""
    ARRIVED = 1
    """The agent has reached its target, has settled behind others who have, or has nowhere to go."""
    BLOCKED = 2
    """The agent wants to move, and cannot."""
    NO_ROUTE = 3
    """No route leads to the agent's target."""


class LodTier(IntEnum):
    """An agent's level of detail: how often it steers."""

    FULL = 0
    """The agent steers every step, with all its behaviours."""
    REDUCED = 1
    """The agent steers less often, without group pull."""
    CHEAP = 2
    """The agent steers rarely, without group pull or catch-up."""


class AgentField(IntEnum):
    """A property of an agent, for throng_agents_read and throng_agents_write. Each comment starts with the
    type of its values."""

    ID = 0
    """AgentId."""
    ARCHETYPE = 1
    """ArchetypeId, writable. The agent keeps its id and its fraction of health."""
    POSITION = 2
    """Vec3: the agent's feet. Writable under Drive.POSITION; otherwise use throng_agent_relocate."""
    VELOCITY = 3
    """Vec3, in m/s; writable in X and Z."""
    YAW = 4
    """float, from -pi to pi; writable."""
    RADIUS = 5
    """float, in metres."""
    MAX_SPEED = 6
    """float: the agent's max speed in m/s, before its multiplier."""
    USER_DATA = 7
    """uint64_t, writable: any value that the game wants to keep."""
    TARGET = 8
    """TargetId: the agent's target, or null."""
    TARGET_OVERRIDE = 9
    """TargetId, writable: the target that the agent must go for, or null to let it choose."""
    SPEED_MULTIPLIER = 10
    """float from 0 (frozen) to 100, writable."""
    HOLD_POSITION = 11
    """throng_bool, writable: the agent steps aside when pushed, then returns."""
    EXTERNAL_STEERING = 12
    """Vec2, writable: added to the agent's steering until changed."""
    STATE = 13
    """AgentState."""
    TRAVEL = 14
    """Travel."""
    AWARENESS = 15
    """float from 0 to 1, writable."""
    LOD_TIER = 16
    """LodTier."""
    DORMANT = 17
    """throng_bool: the agent is asleep in a jam."""
    SURRENDERED = 18
    """throng_bool: the agent has stopped steering in a crush."""
    ALOFT = 19
    """throng_bool: the agent is falling, or has climbed on others and is not down yet."""
    HEALTH = 20
    """float, writable: from just above 0 up to the archetype's health."""
    STUN_TIME = 21
    """float: seconds of stun left."""
    INVULNERABLE_TIME = 22
    """float, writable: seconds for which the agent takes no damage."""
    DRAWN_POSITION = 23
    """Vec3: where throng_write_instances last drew the agent, or else its position."""
    SCALE = 24
    """float from 0.125 to 8, writable. The agent's body, hitboxes, reach and stride scale to within 2.2%,
    and its mass with the cube. Each scale in use counts toward THRONG_MAX_ARCHETYPES."""
    DRIVE = 25
    """Drive, writable."""
    CLIP = 26
    """int32_t, writable: any value, copied into the instance buffer."""
    VARIANT = 27
    """int32_t, writable: any value, copied into the instance buffer."""
    ORDER = 28
    """OrderId, writable: the order or noise that the agent follows. Writing null cancels it."""
    HOSTILE = 29
    """AgentId: the agent that it is fighting, or null."""
    HIDDEN = 30
    """throng_bool, writable: throng_write_instances leaves the agent out. It is still simulated."""


class Orientation(IntEnum):
    """What an agent turns to face."""

    BLEND = 0
    """A weighted blend of the agent's goal and its movement."""
    GOAL = 1
    """The agent's goal."""
    VELOCITY = 2
    """The direction in which the agent moves."""


class OrbitDirection(IntEnum):
    """The way that an agent circles, as it faces its target."""

    PER_AGENT = 0
    """Each agent picks a direction at random."""
    LEFT = 1
    """To the agent's left."""
    RIGHT = 2
    """To the agent's right."""


class Shape(IntEnum):
    """The shape of a collider."""

    BOX = 0
    """A box of `half_extents`, centred on its position."""
    SPHERE = 1
    """A sphere of `radius`."""
    CAPSULE = 2
    """A capsule of `radius`, whose two centres are `length` apart along its local Y."""
    MESH = 3
    """Triangles. They block from both sides, and can be walked on from the front."""
    HEIGHTFIELD = 4
    """A grid of heights, which extends from its position along its local X and Z."""
    TILE_GRID = 5
    """A tile grid, made by throng_world_add_tile_grid."""
    CYLINDER = 6
    """A cylinder of `radius`, and `length` along its local Y, centred on its position."""
    CONVEX_HULL = 7
    """The convex hull of `vertices`, which must not all lie in a plane."""
    POLYGON = 8
    """An outline on the ground, from the X and Z of `vertices`, extruded upward from its position by
    `length`. It may be concave and run either way round, but must not cross itself."""


class EndlessFloor(IntEnum):
    """Whether a level has an endless flat floor at Y = 0, as well as its colliders."""

    AUTO = 0
    """The level has one unless it has ground of its own: a mesh, a heightfield, or a shape that lies wholly
    below half a metre."""
    ON = 1
    """The level has one."""
    OFF = 2
    """The level has none."""


class LinkPath(IntEnum):
    """The path that a body takes from one end to the other."""

    LADDER = 0
    """Straight up or down at the lower end, and level at the upper."""
    JUMP = 1
    """An arc of `arc_height`. With a height of 0, it is a drop."""
    PORTAL = 2
    """The agent waits where it entered, and then appears at the other end."""


class DirectorMode(IntEnum):
    """When a director spawns."""

    ONE_SHOT = 0
    """Spawns a `batch`, and another at each throng_director_trigger."""
    CONTINUOUS = 1
    """Spawns at a `rate`."""
    MAINTAIN = 2
    """Spawns up to `max_alive` agents, and replaces those that are gone."""
    ENCOUNTER = 3
    """Spawns at a `rate` up to a `total`, with an event when the last agent is gone."""


class SpawnerShape(IntEnum):
    """The region from which a spawner picks its points."""

    RING = 0
    """A ring, between the two ends of `radius`."""
    RECTANGLE = 1
    """A rectangle of `half_extents`, in X and Z."""
    POINTS = 2
    """The listed `points`."""


class RecycleMode(IntEnum):
    """How the recycler moves an agent."""

    RELOCATE = 0
    """The agent is relocated, and keeps its id and its state."""
    RESPAWN = 1
    """The agent is despawned, and a new one of its archetype is spawned for the same director. Both raise
    events."""


class ModifierShape(IntEnum):
    """A modifier's outline on the ground."""

    BOX = 0
    """A box of `half_extents`."""
    DISC = 1
    """A disc of `radius`, as high as the box would be."""


class ModifierRoute(IntEnum):
    """How routes treat a modifier."""

    BLOCKED = 0
    """Routes go round the modifier."""
    COSTLY = 1
    """Routes multiply the cost of the modifier's ground by `cost`."""
    FREE = 2
    """Routes ignore the modifier, so the crowd presses on one that blocks agents."""


class PropKind(IntEnum):
    """What the crowd does to a prop."""

    BREAKABLE = 0
    """The agents that the prop blocks attack it, until it breaks and opens."""
    PUSHABLE = 1
    """Agents push the prop. The game reads the force, and moves it."""
    SLIDING = 2
    """Agents push the prop, and it slides without turning until a wall stops it."""
    KINEMATIC = 3
    """The prop takes no force, and moves only when the game moves it."""


class TriggerShape(IntEnum):
    """The shape of a volume."""

    SPHERE = 0
    """A sphere of `radius`."""
    BOX = 1
    """A box of `half_extents` and `yaw`."""


class LogLevel(IntEnum):
    """The severity of a log message."""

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
    """The format of an instance's transform, in floats. A matrix expects a model that stands on the origin
    and faces +Z, or +Y in a world whose plane is XY."""

    POSITION_YAW = 0
    """4 floats: X, Y, Z and the yaw."""
    TRANSFORM_3X4 = 1
    """12 floats: three rows, each ending in its translation."""
    TRANSFORM_4X4 = 2
    """16 floats: four columns, of which the last is the translation."""
    TRANSFORM_2X4 = 3
    """8 floats, for 2D: the first two rows of Transform.TRANSFORM_3X4 in a world whose plane is XY, and the
    same rows for X and Z in any other. The third float of each row is 0."""


class Animation(IntEnum):
    """The animation that an agent should play. Its phase runs from 0 to 1."""

    IDLE = 0
    """The agent stands. The phase loops every two seconds."""
    MOVE = 1
    """The phase loops once in each stride, so feet do not slide."""
    ATTACK = 2
    """The phase runs once, through wind-up and recovery."""
    HIT = 3
    """The phase runs once, through the archetype's hit time."""
    DEATH = 4
    """The agent is a corpse. The phase runs once, through the archetype's corpse time."""


class FlowQuality(IntEnum):
    """How a flow field measures distance and direction."""

    GRID = 0
    """Exact distances over the eight neighbours of each cell."""
    SMOOTH = 1
    """The grid's distances, with blended directions."""
    EIKONAL = 2
    """Distances at any angle, with no bias toward the grid."""


class Unloading(IntEnum):
    """What happens to an agent whose ground a rebake removes."""

    FREEZE = 0
    """The agent is frozen until a rebake brings the ground back."""
    DESPAWN = 1
    """The agent is despawned, with an event."""


class FlowStatus(IntEnum):
    """The status of a field at a point."""

    FLOW = 0
    """A route leads from here to the goal."""
    GOAL = 1
    """This is the goal's cell."""
    UNREACHABLE = 2
    """No route leads to the goal. The field leads to the reachable point nearest to it."""
    UNWALKABLE = 3
    """A wall, or a gap too narrow for the body."""
    OFF_GRID = 4
    """The surface does not cover this place."""
    INVALID = 5
    """The field has not been built, or not as far as this."""


class HeightSource(IntEnum):
    """What gives an agent its height where there is a baked surface."""

    SURFACE = 0
    """The baked surface, which is by far the fastest."""
    PROBE = 1
    """A ground probe against the colliders, as where there is no surface."""
    REFINED = 2
    """The probe where it finds ground within a step of the surface; else the surface."""


class Edges(IntEnum):
    """Which edges of the ground something applies to."""

    ABOVE_GROUND = 0
    """The edges with ground below them, however far down."""
    ALL = 1
    """All edges, including those over the void."""
    NONE = 2
    """No edges."""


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
    """Which behaviours a whole world runs, for debugging. A behaviour that an archetype has turned off
    stays off."""

    NOTHING = 0
    """All behaviours run."""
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
    """The contribution is not zero."""
    OFF = 1
    """The behaviour is turned off, or has no weight."""
    ISOLATED = 2
    """Behaviour isolation has muted the behaviour."""
    SKIPPED_BY_LOD = 3
    """The agent's level of detail skips the behaviour."""
    CONDITION_UNMET = 4
    """The behaviour had nothing to do, such as retreat from a distant target."""
    ASLEEP = 5
    """The agent computed no steering."""
    UNTRACED = 6
    """There is no step to show; see Inspection's `traced`."""


class Candidacy(IntEnum):
    """Whether an agent can fall asleep, and why."""

    BLOCKED = 0
    """The agent can sleep: it wants to move, and cannot."""
    SURRENDERED = 1
    """The agent can sleep: it has surrendered."""
    ASLEEP = 2
    """The agent is asleep already."""
    OFF = 3
    """The agent cannot sleep: dormancy is off."""
    NOT_STEERING = 4
    """The agent cannot sleep: its smoothed steering is too weak."""
    MOVING = 5
    """The agent cannot sleep: it is making progress, or has left its anchor."""
    JUST_WOKEN = 6
    """The agent cannot sleep: it has just woken, and must try to move first."""


class HeightState(IntEnum):
    """An agent's vertical state."""

    GROUNDED = 0
    """The agent is on the ground."""
    FALLING = 1
    """The agent is falling, has been thrown, or is dropping from a ledge."""
    FLYING = 2
    """The agent is flying."""
    DIVING = 3
    """The agent has left its flight height to attack."""
    PULLING_UP = 4
    """The agent is returning to its flight height after a dive."""
    CLIMBING = 5
    """The agent is climbing a pile, or from a pile onto a wall."""
    BRACED = 6
    """The agent is part of a pile, and others climb on it."""
    OVER_WALL = 7
    """The agent is crossing the top of a wall."""


class QueryKind(IntEnum):
    """The kind of a query."""

    FIRST_HIT = 0
    """The first thing on a ray, or in the way of a sphere of `radius`, from `from` to `to`."""
    ALL_HITS = 1
    """Every agent on that ray or sweep up to the first collider, and that collider."""
    SPHERE = 2
    """Everything that overlaps a sphere of `radius` round `from`."""
    CAPSULE = 3
    """Everything within `radius` of the line from `from` to `to`."""
    BOX = 4
    """Everything that overlaps a box of `half_extents` and `rotation` round `from`."""
    CONE = 5
    """Everything within `half_angle_deg` of the line from `from` to `to`, and no farther from `from` than
    `to` is."""
    NEAREST = 6
    """The nearest to `from` within `radius`, as many as the output has room for."""


class Positions(IntEnum):
    """Which of an agent's two positions a query tests."""

    SIMULATED = 0
    """The simulated position, which is the same on every machine."""
    DRAWN = 1
    """Where throng_write_instances last drew the agent, which is what the player saw."""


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
    """An interval from which each agent gets its own random value. Equal ends give every agent that
    value."""

    min: float
    max: float
    _fields_ = (
        ("min", ct.c_float),
        ("max", ct.c_float),
    )


class AgentId(Struct):
    """The id of an agent. It is stale once the agent is gone. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class TargetId(Struct):
    """The id of a target. It is stale once the target is gone. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class ArchetypeId(Struct):
    """An archetype's id. Ids count from 1 in order of creation, but a new archetype reuses the lowest
    destroyed id, if there is one. Zero is null."""

    index: int
    _fields_ = (
        ("index", ct.c_uint32),
    )


class Ref(Struct):
    """A reference to an object of any kind: its kind and its id. All zero is none."""

    kind: int
    """The kind of object."""
    index: int
    """The object's id."""
    generation: int
    """The object's id."""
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
    """Frees a block. `size` is the size that was allocated."""
    context: Any
    """Passed to `allocate` and `release`."""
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
    """Returns once all the tasks behind `handle` have finished."""
    context: Any
    """Passed to `enqueue` and `finish`."""
    _fields_ = (
        ("enqueue", TaskHooksEnqueue),
        ("finish", TaskHooksFinish),
        ("context", ct.c_void_p),
    )


class OrderId(Struct):
    """The id of an order or a noise. It is stale once that has ended. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class Formation(Struct):
    """How the agents of an order stand, on the march and at the end."""

    shape: int
    """The formation's shape."""
    spacing: float
    """Metres between the centres of neighbours. With 0, it is chosen to suit the widest agent."""
    columns: int
    """How many agents stand abreast, or for a wedge the most that do. With 0, the shape decides."""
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
    """Metres from `position` within which an agent has arrived; or the gap that a follower keeps."""
    engage: int
    """Whether the agents stop to fight hostile agents on the way. An attack order ignores this."""
    kind: int
    """What to do."""
    victim: Ref
    """The agent, target or prop to attack or follow. Null for the other kinds."""
    queue: int
    """Whether the order runs after the agents' earlier orders, instead of replacing them."""
    formation: Formation
    """The formation of a move, a patrol or a follow."""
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
    """Where the noise is made."""
    radius: float
    """Metres within which the noise is heard, through walls too."""
    duration: float
    """Seconds for which the noise attracts agents."""
    mask: int
    """The layers of the agents that hear the noise."""
    distracts: int
    """Whether the noise attracts even agents that see their prey, as a decoy does."""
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
    """The properties of the agents that one call spawns."""

    size: int
    """The size of this struct, set by its default function."""
    archetype: ArchetypeId
    """The agents' archetype."""
    target: TargetId
    """The agents' target override, or null to let each choose a target."""
    user_data: int
    """Any value, stored with each agent and repeated in its events."""
    yaw: float
    """The direction that the agents face, in radians."""
    snap_distance: float
    """Metres in X and Z by which a position may move to reach walkable ground."""
    speed_multiplier: float
    """Multiplies the agents' max speed."""
    hold_position: int
    """Whether each agent holds the position where it spawns."""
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
    """What one hit does. Props, and targets that have health, are affected by `amount` alone."""

    amount: float
    """The health that the victim loses."""
    knockback: float
    """The impulse along the hit's direction, in kg m/s. The velocity that it gives decays, ignores max
    speed, and pushes other agents."""
    launch: float
    """The upward impulse, in kg m/s. It needs grounding."""
    stun_time: float
    """Seconds for which the victim neither steers nor attacks. Of two stuns, the one that ends later
    counts."""
    slow: float
    """The fraction of its speed that the victim loses. A weaker slow has no effect while a stronger one
    lasts."""
    slow_time: float
    """Seconds that the slow lasts."""
    burn: float
    """The health that the victim loses each second afterwards. A weaker burn has no effect while a stronger
    one lasts."""
    burn_time: float
    """Seconds that the burn lasts."""
    tag: int
    """Any value. Events repeat it."""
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
    """A gun, a bow or a launcher. Its shots are tested against simulated positions, not drawn ones."""

    damage: Damage
    """The damage to each thing that a shot hits."""
    speed: float
    """The projectile's speed, in m/s. With 0 the weapon is hitscan, and hits at once."""
    range: float
    """How far hitscan reaches, and from how far a turret or an agent fires, in metres."""
    lifetime: float
    """The projectile's lifetime, in seconds."""
    radius: float
    """The radius of the projectile or the beam, in metres."""
    gravity: float
    """The gravity on the projectile, in m/s^2."""
    pierce: int
    """How many bodies a shot passes through before the one that stops it."""
    blast_radius: float
    """Above 0, a shot explodes where it ends, and damages everything in sight within this many metres."""
    blast_falloff: float
    """The fraction of a blast's damage that is lost at the edge."""
    hurt_mask: int
    """The layers of the agents that a shot hurts. It passes through other agents, and through its owner."""
    target_mask: int
    """The layers of the targets that a shot hurts."""
    stop_mask: int
    """The layers of the colliders that stop a shot. Unless this is 0, props and blocking modifiers stop it
    too."""
    hurts_props: int
    """Whether a shot damages breakable props."""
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
    """How agents move and turn. Each agent gets a random value within each range, and keeps it for life."""

    name = Text()
    """Shown by the inspector."""
    max_speed: Range
    """The top speed, in m/s."""
    acceleration: Range
    """The fastest gain of speed while steering, in m/s^2."""
    braking: Range
    """The fastest loss of speed when nothing steers, in m/s^2."""
    steering_response: Range
    """How fast velocity follows steering, per second. Lower feels heavier."""
    max_turn_speed_deg: Range
    """The fastest turn, in degrees a second."""
    max_turn_acceleration_deg: Range
    """The fastest change of turn speed, in degrees/s^2."""
    orientation: int
    """What the agent faces."""
    goal_weight: float
    """The weight of the goal in Orientation.BLEND."""
    velocity_weight: float
    """The weight of the movement in Orientation.BLEND."""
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
    """Whether agents take turns."""
    max_attackers: int
    """How many agents may press on one target at once."""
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
    """The approach behaviour: seeks a standoff point beside the target, and presses there. Blocked agents
    slide round to free ground."""

    enabled: int
    """Whether the behaviour runs."""
    weight: float
    """The behaviour's weight in the sum."""
    standoff: float
    """The gap sought between the agent's body and the target's, in metres."""
    arrival_distance: float
    """Metres from the standoff point within which the agent slows, and presses."""
    press_strength: float
    """The fraction of full steering that the agent keeps while it presses."""
    surround_width: float
    """Metres from the standoff point within which blocked agents try longer to slide."""
    trail: float
    """Seconds by which the standoff point lags behind a moving target."""
    turn_taking: TurnTaking
    """Lets only a few agents press at a time."""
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
    """The personal space behaviour (separation): steers away from neighbours, and more from nearer ones. It
    only steers; body blocking is what removes overlap."""

    enabled: int
    """Whether the behaviour runs."""
    weight: float
    """The behaviour's weight in the sum."""
    radius: float
    """The reach between the centres of equal bodies, in diameters. A larger one costs time."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("radius", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class IdleBehaviour(Struct):
    """The idle behaviour (wander): an agent with no goal strolls about."""

    enabled: int
    """Whether the behaviour runs."""
    weight: float
    """The behaviour's weight in the sum, which is also the fraction of max speed that the agent strolls
    at."""
    pace: float
    """How many times a second the agent changes direction."""
    leash_radius: float
    """How far the agent strays from where it became idle, in metres."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("pace", ct.c_float),
        ("leash_radius", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class RetreatBehaviour(Struct):
    """The retreat behaviour (flee): backs away from the target."""

    enabled: int
    """Whether the behaviour runs."""
    weight: float
    """The behaviour's weight in the sum."""
    start_radius: float
    """Metres from the target within which the retreat has full strength."""
    stop_radius: float
    """Metres from the target at which the retreat has faded to nothing."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("start_radius", ct.c_float),
        ("stop_radius", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class GroupPullBehaviour(Struct):
    """The group pull behaviour (cohesion): steers to the mean position of nearby agents that have the same
    target."""

    enabled: int
    """Whether the behaviour runs."""
    weight: float
    """The behaviour's weight in the sum."""
    radius: float
    """Metres within which other agents count."""
    sample_limit: int
    """The most neighbours that are looked at."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("weight", ct.c_float),
        ("radius", ct.c_float),
        ("sample_limit", ct.c_int32),
        ("reserved", ct.c_uint32 * 4),
    )


class CatchUpBehaviour(Struct):
    """The catch-up behaviour (pursuit): aims at where the target will be, unless a wall is in the way."""

    enabled: int
    """Whether the behaviour runs."""
    weight: float
    """The behaviour's weight in the sum."""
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
    """The orbit behaviour (strafe): circles the target while facing it."""

    enabled: int
    """Whether the behaviour runs."""
    weight: float
    """The behaviour's weight in the sum."""
    radius: float
    """The preferred distance from the target, in metres."""
    direction: int
    """Which way the agent circles."""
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
    """The full angle of the agent's field of view, for prey and hostile agents, in degrees; 0 for all
    round."""
    spread_radius: float
    """Metres within which the agent gains awareness from others that have the same prey; 0 for never."""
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
    """Seconds for which the agent stays aware, at any distance, of a hostile agent or prey that hurt it; 0
    for never."""
    call_radius: float
    """Metres within which the agent's friends learn of its attacker; 0 for no call for help."""
    leash: float
    """How far the agent chases from its post or its route before it returns, in metres; 0 for no limit."""
    hold_fire: int
    """Whether the agent attacks only when ordered to."""
    hold_ground: int
    """Whether the agent chases nothing, and attacks only what is in reach. It still obeys orders."""
    _fields_ = (
        ("retaliation_time", ct.c_float),
        ("call_radius", ct.c_float),
        ("leash", ct.c_float),
        ("hold_fire", ct.c_int32),
        ("hold_ground", ct.c_int32),
        ("reserved", ct.c_uint32 * 7),
    )


class BehaviourProfile(Struct):
    """An archetype's steering behaviours. They are weighted, summed, clamped to length 1, smoothed, and
    scaled by max speed."""

    name = Text()
    """Shown by the inspector."""
    approach: ApproachBehaviour
    """Seeking the target. On by default."""
    personal_space: PersonalSpaceBehaviour
    """Separation. On by default."""
    idle: IdleBehaviour
    """Wandering. On by default."""
    retreat: RetreatBehaviour
    """Fleeing. Off by default."""
    group_pull: GroupPullBehaviour
    """Cohesion. Off by default."""
    catch_up: CatchUpBehaviour
    """Pursuit. Off by default."""
    orbit: OrbitBehaviour
    """Circling the target. Off by default."""
    awareness: Awareness
    """How the agent notices and forgets its prey."""
    stay_without_route: int
    """Whether an agent with no route stays where it is, instead of going as near as possible."""
    ignore_routes: int
    """Whether the agent heads straight for its goal, as a flyer over a maze does."""
    stance: Stance
    """How the agent responds to attacks, and how far it chases."""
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
    """A melee attack: wind-up, one hit, recovery and cooldown. It misses if the victim has left."""

    enabled: int
    """Whether the agent has this attack."""
    damage: Damage
    """The damage of one hit."""
    reach: float
    """The gap between the two bodies within which a swing starts and hits, in metres."""
    wind_up: float
    """Seconds before the hit."""
    recovery: float
    """Seconds after the hit."""
    cooldown: float
    """Further seconds before the next swing."""
    pace: float
    """The fraction of its speed that the agent keeps through wind-up and recovery. Behind a fleeing victim
    it adds the victim's speed, up to twice this fraction."""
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
    """An attack that deals damage at intervals while two bodies touch."""

    enabled: int
    """Whether the agent has this attack."""
    damage: Damage
    """The damage of one tick."""
    interval: float
    """Seconds between ticks."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("damage", Damage),
        ("interval", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class RangedAttack(Struct):
    """A ranged attack on a victim that is in range and in sight: wind-up, one shot, recovery and
    cooldown."""

    enabled: int
    """Whether the agent has this attack."""
    weapon: Weapon
    """The weapon that the agent fires. It hurts the layers in its own masks, and those in the archetype's
    hostile and target masks."""
    muzzle_height: float
    """The height of the muzzle, as a fraction of the body's height."""
    spread_deg: float
    """The most that a shot strays to either side."""
    wind_up: float
    """Seconds before the shot."""
    recovery: float
    """Seconds after the shot."""
    cooldown: float
    """Further seconds before the next attack."""
    pace: float
    """The fraction of its speed that the agent keeps through wind-up and recovery."""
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
    """How agents attack their prey, hostile agents, and the props that block them. An archetype can have
    several kinds of attack. None passes through a wall or a floor."""

    name = Text()
    """Shown by the inspector."""
    swing: SwingAttack
    """Melee. Off by default."""
    contact: ContactAttack
    """Damage by touch. Off by default."""
    ranged: RangedAttack
    """Shooting. Off by default. Where both could begin, a swing is preferred."""
    hostile_mask: int
    """The layers of the agents that this archetype fights. An agent leaves its route for the nearest one
    that it can reach, and resumes afterwards."""
    aggro_radius: float
    """The gap within which an agent notices a hostile agent, in metres."""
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
    """A sphere that turns with an agent, such as its head. A ray that meets a hitbox reports its tag, even
    inside the body."""

    tag: int
    """The number that hits report; 0 for no hitbox."""
    position: Vec3
    """The centre, relative to the agent's feet, with Z forward."""
    radius: float
    """The radius, in metres."""
    damage_factor: float
    """Multiplies the damage of a shot that meets the hitbox."""
    _fields_ = (
        ("tag", ct.c_int32),
        ("position", Vec3),
        ("radius", ct.c_float),
        ("damage_factor", ct.c_float),
        ("reserved", ct.c_uint32 * 2),
    )


class AnimationProfile(Struct):
    """The timing of an agent's animations."""

    stride: float
    """Metres that the agent walks in one loop of its move animation."""
    hit_time: float
    """Seconds of the hit animation, and of the flash."""
    corpse_time: float
    """Seconds for which the agent's corpse is drawn. A corpse blocks nobody."""
    _fields_ = (
        ("stride", ct.c_float),
        ("hit_time", ct.c_float),
        ("corpse_time", ct.c_float),
        ("reserved", ct.c_uint32 * 4),
    )


class FlightProfile(Struct):
    """How a `flying` archetype chooses its height. By default a flyer keeps the height at which it spawned,
    follows the routes on the ground, and rises only over ground that would block it."""

    hover_height: Range
    """Metres from the ground up to the flyer's feet. Each agent gets its own value. With 0, a flyer keeps
    the height at which it spawned."""
    climb_rate: float
    """How fast the flyer gains or loses height, in m/s."""
    ceiling: float
    """The highest wall that the flyer rises to cross, in metres above the ground under it. It goes round
    higher ones."""
    dives: int
    """Whether the flyer dives for each swing or touch, and then climbs again."""
    dive_rate: float
    """How fast the flyer loses height in a dive, in m/s."""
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
    """Whether the archetype climbs. The world's `stacking.enabled` turns climbing on for all."""
    wall_mask: int
    """The layers of the colliders that the archetype can climb."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("wall_mask", ct.c_uint32),
        ("reserved", ct.c_uint32 * 6),
    )


class ArchetypeDef(Struct):
    """A type of agent."""

    size: int
    """The size of this struct, set by its default function."""
    name = Text()
    """Shown in traces and by the inspector."""
    radius: float
    """The body's radius, in metres."""
    height: float
    """The body's height, in metres. Bodies whose heights do not overlap pass each other."""
    mass: float
    """The body's mass, in kilograms. The lighter of two bodies gives way more."""
    immovable: int
    """Whether the agent stays where it is put. It neither steers nor is pushed."""
    flying: int
    """Whether the agent flies. Colliders block a flyer, and the surface does not."""
    layer: int
    """The agent's layer, from 0 to 31."""
    collision_mask: int
    """The layers of the agents that it collides with. Two agents collide only if each has the other's
    layer."""
    target_mask: int
    """The layers of the targets that the agent may choose."""
    movement: MovementProfile
    """How the agent moves."""
    behaviour: BehaviourProfile
    """How the agent steers."""
    health: float
    """The agent's full health."""
    attack: AttackProfile
    """How the agent attacks. By default it is harmless."""
    hitboxes: Any
    """Parts of the body that a hit can report."""
    animation: AnimationProfile
    """The timing of the animations that throng_write_instances reports."""
    passive: int
    """Whether the agent never steers or attacks, like a pickup. It can still be pushed, hit and found by
    queries."""
    flight: FlightProfile
    """How the agent flies, if it is `flying`."""
    climbing: ClimbingProfile
    """Whether the agent piles up against walls."""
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
    """A blow: one hit on chosen victims."""

    size: int
    """The size of this struct, set by its default function."""
    damage: Damage
    """What the hit does."""
    direction: Vec3
    """The direction of the knockback. It need not have length 1."""
    source: Ref
    """Who deals the hit. Events report it."""
    _def_name = "blow_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("damage", Damage),
        ("direction", Vec3),
        ("source", Ref),
    )


class BlastDef(Struct):
    """A blast: damage over a sphere, as from an explosion."""

    size: int
    """The size of this struct, set by its default function."""
    damage: Damage
    """The damage at the centre. Knockback is outward."""
    position: Vec3
    """The centre of the blast."""
    radius: float
    """How far the blast reaches, to the surface of a body, in metres."""
    falloff: float
    """The fraction of the amount and the impulses that is lost at the edge."""
    hurt_mask: int
    """The layers of the agents that the blast hurts."""
    target_mask: int
    """The layers of the targets that the blast hurts."""
    cover_mask: int
    """The layers of the colliders that give cover; 0 for no cover."""
    hurts_props: int
    """Whether the blast damages breakable props."""
    source: Ref
    """Who causes the blast. Events report it."""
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
    """The id of a projectile. It is stale once the projectile is gone. All zero is null."""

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
    """The weapon that is fired."""
    from_: Vec3
    """The position of the muzzle."""
    direction: Vec3
    """The direction of the shot. It need not have length 1."""
    owner: Ref
    """Who fires the shot."""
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
    """The projectile's id."""
    owner: Ref
    """Who fired the projectile."""
    position: Vec3
    """The projectile's motion after the last step."""
    velocity: Vec3
    """The projectile's motion after the last step."""
    radius: float
    """The projectile's radius, in metres."""
    tag: int
    """The tag of the projectile's damage."""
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
    """The id of a turret. It is stale once the turret is gone. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class TurretDef(Struct):
    """A turret: a weapon that fires automatically at the nearest agent that it can hurt, in range and in
    sight. It leads a moving agent."""

    size: int
    """The size of this struct, set by its default function."""
    weapon: Weapon
    """The weapon that the turret fires."""
    position: Vec3
    """The position of the muzzle. With a carrier, it is relative to the carrier's feet."""
    carrier: Ref
    """The agent or target that the turret is attached to and is destroyed with; or none."""
    interval: float
    """Seconds between shots."""
    enabled: int
    """Whether the turret fires."""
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
    """The id of a collider. It is stale once the collider is gone. All zero is null."""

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
    """The collider's shape."""
    position: Vec3
    """The position of the collider's local origin."""
    rotation: Quat
    """The rotation about the local origin."""
    layer: int
    """The collider's layer, from 0 to 31, for the obstacle, ground, walkable and unwalkable masks."""
    trigger: int
    """Whether the collider is only a volume to detect. A trigger is neither ground nor baked."""
    half_extents: Vec3
    """Half the size of a box, in metres."""
    radius: float
    """The radius of a sphere, a capsule or a cylinder, in metres."""
    length: float
    """The length of a capsule, a cylinder or a polygon along its local Y, in metres."""
    columns: int
    """A heightfield's samples along X and Z."""
    rows: int
    """A heightfield's samples along X and Z."""
    spacing: float
    """Metres between a heightfield's samples."""
    vertex_count: int
    """How many vertices a mesh, a convex hull or a polygon has."""
    triangle_count: int
    """How many triangles a mesh has."""
    user_data: int
    """Any value. Hits report it."""
    vertices: Any
    """The corners of a mesh, a convex hull or a polygon."""
    vertex_stride: int
    """Bytes from one vertex to the next; 0 for a plain array."""
    indices: Any
    """Three indices into `vertices` for each triangle. With corners a, b and c, the front faces along the
    cross product of b - a and c - a."""
    heights: Any
    """A heightfield's heights: `columns` of them for each row in turn. See THRONG_HOLE."""
    scale: Vec3
    """The scale along the local axes, applied before the rotation. A negative part mirrors the collider,
    and its front faces stay front faces."""
    reserved_2: int
    """Reserved for later versions."""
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
    """A ray cast, or a sphere cast along a ray."""

    size: int
    """The size of this struct, set by its default function."""
    from_: Vec3
    """The start and the end of the cast."""
    to: Vec3
    """The start and the end of the cast."""
    radius: float
    """The sphere's radius, in metres; 0 for a ray."""
    mask: int
    """The layers that the cast can hit."""
    triggers: int
    """Whether the cast hits triggers too."""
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
    """The first collider that a cast hit."""

    size: int
    """The size of this struct. Set it before the call."""
    collider: ColliderId
    """The collider, or null for a miss. The other fields are then zero."""
    distance: float
    """Metres along the cast. It is 0 if the cast began inside a closed shape, or touching one."""
    point: Vec3
    """The point of contact."""
    normal: Vec3
    """A unit vector out of the collider, toward the cast."""
    user_data: int
    """The collider's user data."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("collider", ColliderId),
        ("distance", ct.c_float),
        ("point", Vec3),
        ("normal", Vec3),
        ("user_data", ct.c_uint64),
    )


class TileGridDef(Struct):
    """A flat rectangle of square tiles. If all grids have the same cell size and height, and lie a whole
    number of cells apart, their tiles become the surface's cells, with walls all round. Where they overlap,
    a solid tile wins, and then the higher cost. Any other grids are baked as meshes are."""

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
    """The height of the solid tiles, in metres, for casts and for agents that fly or climb."""
    layer: int
    """The grid's layer, from 0 to 31, as in ColliderDef."""
    trigger: int
    """Whether the grid is only a volume to detect."""
    user_data: int
    """Any value. Hits report it."""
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
    """The options that are fixed when a level is created."""

    size: int
    """The size of this struct, set by its default function."""
    threads: int
    """How many threads share a bake, or THRONG_THREADS_AUTO. Results do not depend on it."""
    allocator: Allocator
    """The allocator of the level, its surfaces and their fields."""
    tasks: TaskHooks
    """The job system that runs the work."""
    _def_name = "level_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("threads", ct.c_int32),
        ("allocator", Allocator),
        ("tasks", TaskHooks),
    )


class LinkId(Struct):
    """The id of a link. It is stale once the link is gone. All zero is null."""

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
    """How an agent crosses. Nothing blocks it meanwhile, and it can still be hit."""
    from_: Vec3
    """The link's two ends, on the ground."""
    to: Vec3
    """The link's two ends, on the ground."""
    both_ways: int
    """Whether the link also leads from `to` to `from`."""
    radius: float
    """Metres from an end within which agents enter. An agent too large to stand there does not use the
    link."""
    cost: float
    """The link's cost to a route, in metres of open ground."""
    duration: float
    """Seconds that a crossing takes."""
    interval: float
    """Seconds between two agents entering. The others queue."""
    arc_height: float
    """The height of a jump, in metres."""
    mask: int
    """The layers of the agents that use the link."""
    baked: int
    """Whether the link is a drop that the bake found. The next bake of its region removes it."""
    user_data: int
    """Any value that the game wants to keep with the link."""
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
    """The id of a director. It is stale once the director is gone. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class SpawnerId(Struct):
    """The id of a spawner. It is stale once the spawner is gone. All zero is null."""

    index: int
    generation: int
    _fields_ = (
        ("index", ct.c_uint32),
        ("generation", ct.c_uint32),
    )


class MixEntry(Struct):
    """One archetype of a director's mix."""

    archetype: ArchetypeId
    """The archetype, or null for an unused entry."""
    weight: float
    """How often it spawns, relative to the other entries."""
    _fields_ = (
        ("archetype", ArchetypeId),
        ("weight", ct.c_float),
    )


class DirectorDef(Struct):
    """A director (wave manager)."""

    size: int
    """The size of this struct, set by its default function."""
    mode: int
    """When the director spawns."""
    mix: Any
    """The archetypes that the director spawns."""
    target: TargetId
    """The target override of the spawned agents, or null."""
    user_data: int
    """The user data of the spawned agents."""
    batch: int
    """How many agents one shot spawns."""
    rate: float
    """How many agents spawn in a second."""
    total: int
    """How many agents an encounter has."""
    max_alive: int
    """The most of the director's agents that are alive at once; 0 for no limit."""
    max_per_step: int
    """The most agents that spawn in a step. The rest wait."""
    ramp: float
    """The fraction by which `batch`, `rate` and `max_alive` grow each minute."""
    ramp_limit: float
    """The highest factor by which the ramp multiplies them."""
    enabled: int
    """Whether the director runs."""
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
    """A director's counts."""

    size: int
    """The size of this struct. Set it before the call."""
    alive: int
    """How many of the director's agents are alive."""
    spawned: int
    """How many have spawned since the director was created, or its encounter began."""
    waiting: int
    """How many are due, and have not spawned yet."""
    failures: int
    """Steps in which the director found no free point, or the world was full."""
    difficulty: float
    """The factor that the ramp has reached."""
    finished: int
    """Whether the encounter is over."""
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
    """A spawner (spawn area). It uses only points that are walkable and free, and have a route to a target.
    Flyers and climbers need no route."""

    size: int
    """The size of this struct, set by its default function."""
    director: DirectorId
    """The director that uses the spawner."""
    weight: float
    """How often it is used, relative to the director's other spawners."""
    shape: int
    """The spawner's shape."""
    position: Vec3
    """The centre. With `follow`, it is relative to that target."""
    follow: TargetId
    """A target that the spawner moves with, or null. The spawner is idle while that target is gone."""
    radius: Range
    """The inner and outer radius of a ring, in metres."""
    half_extents: Vec3
    """Half the size of a rectangle, in metres."""
    off_screen: int
    """Whether agents must spawn outside every view."""
    point_count: int
    """How many of `points` are used."""
    points: Any
    """The points, relative to the centre."""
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
    """The recycler moves agents that have fallen behind a player to the ground ahead. Each agent is judged
    by the nearest player. `combat_radius`, `support_radius` and `recycle_radius` should rise in that order,
    as should `combat_radius` and the two ends of `front_distance`. A distance that is out of order is
    raised to the one before it."""

    enabled: int
    """Whether the recycler runs."""
    player_mask: int
    """The layers of the prey that are players."""
    mask: int
    """The layers of the agents that the recycler may move."""
    mode: int
    """How the recycler moves agents."""
    tick_interval: float
    """Seconds between the recycler's ticks."""
    combat_radius: float
    """Metres from a player within which no agent is taken or placed."""
    support_radius: float
    """Metres from a player within which no agent is taken."""
    recycle_radius: float
    """Metres from a player beyond which agents are taken first."""
    require_offscreen: int
    """Whether agents are taken and placed only outside every view."""
    grace_time: float
    """Seconds for which an agent must have been out of view."""
    behind_bonus: float
    """Added to the score of an agent that is behind the player."""
    keep_behind_quota: float
    """The fraction of the agents behind the player that always stay there."""
    max_per_tick: int
    """The most agents that are moved in a tick."""
    use_facing: int
    """Whether forward is the player's facing, and not its smoothed direction of travel."""
    front_distance: Range
    """Metres from the player at which agents are placed."""
    front_arc_deg: float
    """The full angle round forward within which agents are placed."""
    viewport_padding: float
    """A margin round the screen where no agent is placed, as a fraction of the screen."""
    max_placement_attempts: int
    """How many points are tried for one agent, before it waits for a later tick."""
    max_failures_per_tick: int
    """How many agents may find no point before the tick ends. This bounds a tick's time."""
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
    """Ticks that have run."""
    candidates: int
    """Agents that could have been taken."""
    recycled: int
    """Agents that were moved."""
    kept_behind: int
    """Agents that were skipped because of `keep_behind_quota`."""
    unplaced: int
    """Agents for which every point was rejected."""
    too_near: int
    """Points rejected for being within a player's combat radius."""
    on_screen: int
    """Points rejected for being in a view."""
    unwalkable: int
    """Points rejected for having no ground or no room."""
    unreachable: int
    """Points rejected for having no route to the player."""
    occupied: int
    """Points rejected because another body was there."""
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
    """The id of a modifier. It is stale once the modifier is gone. All zero is null."""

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
    """The modifier's outline."""
    position: Vec3
    """The centre. With a `collider`, it is in that collider's frame."""
    yaw: float
    """The yaw of a box. With a `collider`, it is in that collider's frame."""
    half_extents: Vec3
    """Half the size, in metres. The modifier acts on the floors that it stands on or reaches."""
    radius: float
    """The radius of a disc, in metres."""
    blocks_agents: int
    """Whether the modifier keeps agents out. Agents under a new one are moved out."""
    route: int
    """How routes treat the modifier."""
    cost: float
    """The cost factor for ModifierRoute.COSTLY. Where several overlap, the highest counts."""
    collider: ColliderId
    """The collider that the modifier is attached to and is destroyed with; or null."""
    move_threshold: float
    """How far any part of the modifier may move before routes are updated, in metres."""
    mask: int
    """The layers of the agents that the modifier affects. The rest pass, on routes of their own."""
    user_data: int
    """Any value. Hits report it."""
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
    """The id of a prop. It is stale once the prop is gone. All zero is null."""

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
    """What the crowd does to the prop. It cannot be changed later."""
    position: Vec3
    """The prop's centre."""
    yaw: float
    """The prop's rotation about its centre, in radians."""
    half_extents: Vec3
    """Half the prop's size, in metres."""
    open: int
    """Whether agents can pass, as through an open door."""
    health: float
    """The full health of a breakable prop."""
    detour: float
    """The longest detour that routes prefer to breaking the prop, in metres. It shrinks with the prop's
    health."""
    blocks_routes: int
    """Whether routes go round a prop that is not breakable, instead of through it."""
    force_per_agent: float
    """Newtons that each pressing agent adds."""
    max_crowd_force: float
    """The most newtons that the crowd adds in all."""
    mass: float
    """The mass of a sliding prop, in kilograms."""
    drag: float
    """How fast a sliding prop loses speed, per second."""
    user_data: int
    """Any value. Hits and events report it."""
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
    """A prop's present state."""

    size: int
    """The size of this struct. Set it before the call."""
    health: float
    """The health that a breakable prop has left; 0 when it is broken."""
    pressing: int
    """How many agents pressed on a pushable or sliding prop in the last step."""
    force: Vec2
    """The crowd's force on the prop, in newtons. It is the mean over the steps of the last step or advance
    call that ran any."""
    torque: float
    """The crowd's mean torque about the centre, in N m. A positive torque increases the yaw."""
    velocity: Vec2
    """The velocity of a sliding prop, in m/s."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("health", ct.c_float),
        ("pressing", ct.c_int32),
        ("force", Vec2),
        ("torque", ct.c_float),
        ("velocity", Vec2),
    )


class TriggerId(Struct):
    """The id of a trigger. It is stale once the trigger is gone. All zero is null."""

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
    """The volume's shape."""
    position: Vec3
    """The centre. With a carrier, it is relative to the carrier's feet."""
    yaw: float
    """The yaw of a box."""
    half_extents: Vec3
    """Half the size of a box, in metres."""
    radius: float
    """The radius of a sphere, in metres."""
    mask: int
    """The layers of the agents that the volume detects."""
    cover_mask: int
    """The layers of the colliders that hide an agent from the centre; 0 for none."""
    damage: Damage
    """The damage to an agent as it enters, and again at each interval. Knockback is outward."""
    interval: float
    """Seconds between hits on an agent that stays inside."""
    carrier: Ref
    """The agent or target that the volume is attached to and is destroyed with; or none."""
    orbit_speed: float
    """How fast the volume circles its carrier, in radians a second."""
    enabled: int
    """Whether the volume detects agents."""
    user_data: int
    """Any value that the game wants to keep with the volume."""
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
    """A trigger volume's present state."""

    size: int
    """The size of this struct. Set it before the call."""
    angle: float
    """How far the volume has orbited its carrier, in radians. This turns both its position and its yaw."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("angle", ct.c_float),
    )


class ArrivalEvent(Struct):
    """An agent has come to rest at its destination, or behind those who have."""

    step: int
    """The step count after the step in which it arrived."""
    user_data: int
    """The agent's user data."""
    agent: AgentId
    """The agent that arrived."""
    target: TargetId
    """The target that the agent reached, or null."""
    order: OrderId
    """The order or noise whose point the agent reached, or null."""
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
    """The agent's user data."""
    agent: AgentId
    """The agent that is caught."""
    collider: ColliderId
    """The collider that presses on it; null for a flow modifier that is attached to no collider."""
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
    """The agent's user data."""
    agent: AgentId
    """The agent that fell."""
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
    """The agent or turret that attacks."""
    victim: Ref
    """What it attacks."""
    from_: Vec3
    """The positions of the attacker and the victim."""
    to: Vec3
    """The positions of the attacker and the victim."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("attacker", Ref),
        ("victim", Ref),
        ("from_", Vec3),
        ("to", Vec3),
    )


class DamageEvent(Struct):
    """An agent, a target or a prop has been hit."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The victim's user data."""
    victim: Ref
    """What was hit."""
    source: Ref
    """What hit it: an agent, a projectile, a trigger, a turret, or what the game named."""
    owner: Ref
    """Who gets the credit: who fired the projectile or carries the source, or else the source."""
    tag: int
    """The tag of the damage."""
    hitbox: int
    """The tag of the hitbox that was hit, or 0."""
    amount: float
    """The damage after falloff and the hitbox's factor."""
    knockback: float
    """The impulse in kg m/s, for the game to apply to a target."""
    point: Vec3
    """Where the hit landed."""
    direction: Vec3
    """The direction of the hit: a unit vector, or zero."""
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
    """An agent's or a target's health has run out. An agent's id is already stale."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The user data of the agent or the target."""
    agent: AgentId
    """The agent that died."""
    archetype: ArchetypeId
    """The agent's archetype."""
    position: Vec3
    """Where it died."""
    source: Ref
    """The cause of the last hit, as in DamageEvent."""
    owner: Ref
    """The cause of the last hit, as in DamageEvent."""
    tag: int
    """The tag of the last hit's damage."""
    hitbox: int
    """The tag of the hitbox that the last hit met, or 0."""
    target: TargetId
    """The target that died, or null. When it is set, `agent` and `archetype` are null."""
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
    """The shot and who fired it, as in DamageEvent."""
    owner: Ref
    """The shot and who fired it, as in DamageEvent."""
    what: Ref
    """What stopped the shot, if anything did."""
    tag: int
    """The tag of the shot's damage."""
    point: Vec3
    """Where the shot ended."""
    normal: Vec3
    """The normal of the surface that stopped the shot, or zero."""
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
    """The agent's user data."""
    agent: AgentId
    """The agent. Its id is stale if it left by dying."""
    trigger: TriggerId
    """The trigger volume."""
    entered: int
    """1 if the agent entered, and 0 if it left."""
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
    """The prop's user data."""
    prop: PropId
    """The prop that broke."""
    source: Ref
    """The cause of the last hit, as in DamageEvent."""
    owner: Ref
    """The cause of the last hit, as in DamageEvent."""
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
    """The agent's user data."""
    agent: AgentId
    """The agent."""
    archetype: ArchetypeId
    """The agent's archetype."""
    position: Vec3
    """Where the agent is, or last was."""
    director: DirectorId
    """The director that the agent belongs to, or null."""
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
    """The director whose encounter has ended."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("director", DirectorId),
    )


class LinkEvent(Struct):
    """An agent has entered a link, or has left it at the other end."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The agent's user data."""
    agent: AgentId
    """The agent. Its id is stale if it left by dying."""
    link: LinkId
    """The link."""
    entered: int
    """1 if the agent entered, and 0 if it left."""
    backward: int
    """Whether the agent goes from the link's `to` to its `from`."""
    _fields_ = (
        ("step", ct.c_uint64),
        ("user_data", ct.c_uint64),
        ("agent", AgentId),
        ("link", LinkId),
        ("entered", ct.c_int32),
        ("backward", ct.c_int32),
    )


class AttentionEvent(Struct):
    """An agent has noticed or lost its prey, or has picked or lost a hostile agent."""

    step: int
    """The step count after the step that reports it."""
    user_data: int
    """The agent's user data."""
    agent: AgentId
    """The agent."""
    quarry: Ref
    """The target or hostile agent, which may be gone by now."""
    acquired: int
    """1 if the agent gained its quarry, and 0 if it lost it."""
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
    """The order that ended."""
    kind: int
    """The kind of order."""
    outcome: int
    """How the order ended."""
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
    """How many events there are."""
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
    """An array of ArrivalEvent."""
    crushed: EventArray
    """An array of CrushEvent."""
    falls: EventArray
    """An array of FallEvent."""
    attacks: EventArray
    """An array of AttackEvent."""
    damage: EventArray
    """An array of DamageEvent."""
    deaths: EventArray
    """An array of DeathEvent."""
    impacts: EventArray
    """An array of ImpactEvent."""
    triggers: EventArray
    """An array of TriggerEvent."""
    breaks: EventArray
    """An array of BreakEvent."""
    spawns: EventArray
    """An array of PopulationEvent: by directors and the recycler."""
    despawns: EventArray
    """An array of PopulationEvent: by the recycler, and with unloaded ground."""
    relocations: EventArray
    """An array of PopulationEvent: by the recycler."""
    encounters: EventArray
    """An array of EncounterEvent."""
    links: EventArray
    """An array of LinkEvent."""
    attention: EventArray
    """An array of AttentionEvent."""
    orders: EventArray
    """An array of OrderEvent."""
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
    """The function that receives a world's log messages. Without one they are dropped."""

    write: Any
    """Receives one line, on the thread that called Throng."""
    context: Any
    """Passed to `write`."""
    _fields_ = (
        ("write", LogHookWrite),
        ("context", ct.c_void_p),
    )


class WorldDef(Struct):
    """The options that are fixed when a world is created."""

    size: int
    """The size of this struct, set by its default function."""
    capacity: int
    """How many agents there is room for. Spare room costs memory, and no time."""
    seed: int
    """The seed of all the world's random numbers."""
    threads: int
    """How many threads share a step, the caller's included, or THRONG_THREADS_AUTO. With task hooks, how
    many workers to split the work for. Results do not depend on it."""
    simd: int
    """The instruction set of the kernels. Results do not depend on it."""
    units_per_metre: float
    """How many of the game's units make a metre, such as 100 for centimetres. Every length, speed, impulse
    and force that goes into or out of the world and its surface is in those units; only messages stay in
    metres. Start defs from throng_world_get_defaults."""
    plane: int
    """Which way is up. Like the units, it is no part of the hash or of a save."""
    allocator: Allocator
    """The world's allocator."""
    tasks: TaskHooks
    """The job system that runs the work."""
    log: LogHook
    """The function that receives log messages."""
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
    """A world's statistics."""

    size: int
    """The size of this struct. Set it before the call."""
    agents: int
    """Live agents."""
    capacity: int
    """How many agents there is room for."""
    agents_in_tier: Any
    """Live agents, by LodTier."""
    dormant: int
    """Agents that sleep."""
    surrendered: int
    """Agents that have stopped steering in a crush."""
    targets: int
    """Registered targets."""
    active_targets: int
    """Targets that hold a slot, and so are chased."""
    threads: int
    """Threads that share a step."""
    simd: int
    """The instruction set in use."""
    memory_bytes: int
    """The memory that the world holds, in bytes."""
    pass_ms: Any
    """Milliseconds by Pass in the last step, with `time_passes` on."""
    mean_pass_ms: Any
    """The rolling mean of `pass_ms`, over about 60 steps."""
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
    """The position of the camera."""
    look_at: Vec3
    """The point in the middle of the screen. Looking straight down, -Z is at the top."""
    orthographic: int
    """Whether the projection is orthographic, and not perspective."""
    field_of_view_deg: float
    """For perspective: the vertical field of view."""
    height: float
    """For orthographic: metres from the top of the screen to the bottom."""
    aspect: float
    """The screen's width divided by its height."""
    near_distance: float
    """The distances of the near and far planes, in metres."""
    far_distance: float
    """The distances of the near and far planes, in metres."""
    plane: int
    """Which way is up. With Plane.XY, looking straight down, +Y is at the top. The camera's lengths may be
    in any one unit."""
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
    """The format of the transform."""
    transform_offset: int
    """The offset of the transform."""
    id_offset: int
    """The offset of a AgentId."""
    archetype_offset: int
    """The offset of a ArchetypeId."""
    animation_offset: int
    """The offset of a Animation."""
    phase_offset: int
    """The offset of the animation's phase, a float from 0 to 1."""
    flash_offset: int
    """The offset of the hit flash, a float that falls from 1 to 0."""
    scale_offset: int
    """The offset of the agent's scale, a float. Matrices include the scale already. By default it is not
    written."""
    clip_offset: int
    """The offset of AgentField.CLIP, an int32_t. By default it is not written."""
    variant_offset: int
    """The offset of AgentField.VARIANT, an int32_t, which a corpse keeps. By default it is not written."""
    interpolation: int
    """Where between steps agents are drawn."""
    smoothing: float
    """Seconds by which a packed crowd lags, to hide its jostling; 0 for none. An agent in the open does not
    lag."""
    max_offset: float
    """The farthest that smoothing moves an agent, in radii of its body."""
    cull: int
    """Whether to leave out the agents that are outside `view`."""
    view: View
    """The view to cull against."""
    group_by_archetype: int
    """Whether to sort the instances into one run for each archetype, in order of archetype id."""
    integers_as_floats: int
    """Whether the animation, the clip and the variant are written as floats, for shaders that can read
    nothing else."""
    step_fraction: float
    """From 0 to 1: how far this frame is through a step, for a game that calls throng_world_step from its
    own fixed loop. The default, -1, stands for throng_world_step_fraction."""
    measure_bounds: int
    """Whether to measure the bounds for throng_get_instance_bounds."""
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
    """One instance, as the default InstanceDef lays it out."""

    position: Vec3
    """The position of the agent's feet."""
    yaw: float
    """The direction that the agent faces, in radians."""
    id: AgentId
    """The agent's id. It is stale for a corpse."""
    archetype: ArchetypeId
    """The agent's archetype."""
    animation: int
    """The animation to play."""
    phase: float
    """How far the animation has run, from 0 to 1."""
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
    """A progress callback for a bake. It is called on the thread that called Throng."""

    report: Any
    """Receives the fraction that is done, from 0 to 1. It returns 0 to cancel the bake, and must not call
    the world."""
    context: Any
    """Passed to `report`."""
    _fields_ = (
        ("report", ProgressHookReport),
        ("context", ct.c_void_p),
    )


class BakeDef(Struct):
    """How to bake."""

    size: int
    """The size of this struct, set by its default function."""
    clearance_radius: float
    """The radius of the smallest body that routes are for, in metres. A gap narrower than twice this is
    closed, and 0 closes none. THRONG_BAKE_AUTO takes the smallest archetype's radius, or 0.5; a tile grid
    then keeps its corridors of one tile."""
    wall_clearance_strength: float
    """The extra cost of ground at a wall, as a fraction of its normal cost, so that routes go round corners
    with room to spare. 0 turns it off, and gives shortest routes."""
    wall_clearance_distance: float
    """Metres from a wall at which that extra cost has faded to nothing."""
    cell_size: float
    """The side of a cell, in metres. THRONG_BAKE_AUTO takes a tile grid's own, or else four fifths of the
    clearance radius, from 0.1 to 1 m, raised if the level would have more than four million cells."""
    agent_height: float
    """The headroom that a floor needs, in metres, for bodies of every height. With 0, a floor needs only
    enough to be told apart from the floor above. With THRONG_BAKE_AUTO each agent needs its own height, and
    the bake leaves out the floors that are too low for the shortest archetype, or for 1.5 m when there is
    none."""
    max_slope_deg: float
    """The steepest ground that can be walked on."""
    max_step_height: float
    """The highest ledge that can be stepped up or down, in metres."""
    walkable_mask: int
    """The layers that can be stood on. They block too."""
    unwalkable_mask: int
    """The layers that only block, even if they are in `walkable_mask`. The bake ignores a layer that is in
    neither mask."""
    floor: int
    """Whether to bake an endless floor round the colliders. With EndlessFloor.AUTO, a tile grid rules it
    out too."""
    bounded: int
    """Whether to bake only what lies between `min` and `max`. If not, the bake takes the whole level, but
    trims a bare plain that is far larger than what stands on it. Agents beyond the bounds steer
    straight."""
    max_drop_height: float
    """The highest ledge that a world's agents may drop from, in metres. The bake turns those ledges into
    links; 0 makes none."""
    min: Vec3
    """The corners of a bounded bake."""
    max: Vec3
    """The corners of a bounded bake."""
    progress: ProgressHook
    """The progress callback."""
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
    """A surface's statistics."""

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
    """The clearance radius that was given or chosen, in metres."""
    min: Vec3
    """The bounds. Column 0 and row 0 begin at `min`."""
    max: Vec3
    """The bounds. Column 0 and row 0 begin at `min`."""
    has_modifiers: int
    """Whether flow modifiers have changed any cells. The islands take no account of modifiers."""
    memory_bytes: int
    """The memory that the surface holds, in bytes."""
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
    """The cell's index, from 0 up to the count of walkable cells."""
    column: int
    """The cell's place in the grid."""
    row: int
    """The cell's place in the grid."""
    floor: int
    """Which of its column's walkable cells this is, from 0 at the bottom."""
    island: int
    """The cell's island, from 0 for the largest."""
    centre: Vec3
    """The cell's centre, on the ground."""
    clearance: float
    """The radius of the largest body that routes lead through the cell, in metres, up to a cap."""
    cost: float
    """The cost of a metre of the cell to a route, including the wall clearance."""
    links: int
    """Bit k is set when the cell links to its neighbour k eighths of a turn from +X toward +Z."""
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
    """The wall's two ends."""
    to: Vec3
    """The wall's two ends."""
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
    """The position of the target's feet."""
    yaw: float
    """The direction that the target faces. The readout's sectors count from it."""
    radius: float
    """The radius of the target's body, or of a destination's area, in metres."""
    height: float
    """The height of the target's body, in metres."""
    priority: float
    """Divides distances when targets are compared: 2 draws agents from twice as far."""
    layer: int
    """The target's layer, from 0 to 31, for archetypes' target masks."""
    enabled: int
    """Whether the target is chased, and solid."""
    destination: int
    """Whether the target is a place to gather and settle at, instead of prey."""
    half_width: float
    """Half the target's size along its local X and Z, in metres. Above 0, they make the target a box, such
    as a building, which `radius` rounds off and `yaw` turns. Routes lead to its nearest side."""
    half_depth: float
    """Half the target's size along its local X and Z, in metres. Above 0, they make the target a box, such
    as a building, which `radius` rounds off and `yaw` turns. Routes lead to its nearest side."""
    group: int
    """Targets with the same group above 0 share one slot and one flow field, and agents go for the nearest
    along the route. A group must be all prey or all destinations."""
    health: float
    """The health that the target has left; 0 leaves its health to the game. Damage lowers it. When it runs
    out, the target is disabled and raises a death event."""
    user_data: int
    """Any value. Damage and death events report it."""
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
    """A target's state after the last step."""

    size: int
    """The size of this struct. Set it before the call."""
    slot: int
    """The slot that the target is chased in, or -1."""
    velocity: Vec3
    """The velocity that the game gave, or that was derived from the target's moves."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("slot", ct.c_int32),
        ("velocity", Vec3),
    )


class Readout(Struct):
    """The crowd's pressure on a target. All fields are zero for a target that is not enabled."""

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
    """Whether agents follow routes. Without routes they steer straight, and walls still block them."""
    quality: int
    """How fields measure distance and direction."""
    cell_budget: int
    """How many cells the flow fields may compute in one step. A higher budget follows a running target
    sooner, and costs more."""
    direct_approach_distance: float
    """Metres along the route within which an agent heads straight for its target, if its whole body can."""
    goal_release_distance: float
    """Metres along the route within which an agent leaves the flow field if it can see its target. Its
    behaviours alone then surround the target."""
    enforce_cell_boundaries: int
    """Whether the surface keeps bodies out of its closed cells."""
    wall_margin: float
    """The gap kept at run time between a body and a wall, in metres. It shrinks where a passage needs
    it."""
    congestion_bias: float
    """How strongly an agent's path bends toward emptier ground beside it; 0 turns that off. The field is
    unchanged."""
    congestion_reroute: int
    """Whether crowded ground costs more, so that routes move to another corridor."""
    congestion_interval: float
    """Seconds between measurements of the crowd, each of which rebuilds the fields when rerouting."""
    congestion_max_cost: float
    """The highest factor by which a jam raises the cost of its ground. No detour is longer than the direct
    route by more than this factor."""
    auto_rebake: int
    """Whether adding, removing or editing a collider has its region baked again, by the steps that
    follow."""
    rebake_budget: int
    """How many cells `auto_rebake` may bake in one step. Larger regions take several steps, however fast
    the machine is."""
    unloading: int
    """What happens to an agent whose ground a rebake removes."""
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
    """How the field measures distance and direction."""
    radius: float
    """The body's radius, in metres. A radius below the surface's clearance radius is raised to it."""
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
    """The field's status at the point."""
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
    """The status at the start. The route has points only for FlowStatus.FLOW and FlowStatus.GOAL."""
    point_count: int
    """How many corners the polyline has, with both ends, whether or not they fitted."""
    length: float
    """The length of the whole polyline in XZ, in metres."""
    link_count: int
    """How many links the route takes. Each is one straight piece of the polyline."""
    _fields_ = (
        ("size", ct.c_uint32),
        ("status", ct.c_int32),
        ("point_count", ct.c_int32),
        ("length", ct.c_float),
        ("link_count", ct.c_int32),
    )


class FollowerDef(Struct):
    """A follower: an object that the game moves along a field itself."""

    size: int
    """The size of this struct, set by its default function."""
    radius: float
    """The follower's radius, in metres. The field should be for a body at least as large."""
    wall_margin: float
    """The gap that the follower keeps from walls where there is room, in metres."""
    speed: float
    """The follower's speed, in m/s."""
    _def_name = "follower_def"
    _fields_ = (
        ("size", ct.c_uint32),
        ("radius", ct.c_float),
        ("wall_margin", ct.c_float),
        ("speed", ct.c_float),
    )


class TrafficSettings(Struct):
    """Local avoidance: how agents give way to each other. These rules keep pressure from building, so that
    bodies barely overlap."""

    time_gap: float
    """Headway kept behind the body in front, in seconds. Lower packs tighter and shoves more."""
    lane_width: float
    """How far to the side a body still counts as in front, as a fraction of the sum of the two radii. Lower
    passes doors faster, with more contact."""
    patience: float
    """Seconds that a queueing agent keeps looking for a way round before it settles."""
    _fields_ = (
        ("time_gap", ct.c_float),
        ("lane_width", ct.c_float),
        ("patience", ct.c_float),
        ("reserved", ct.c_uint32 * 8),
    )


class BodyBlockingSettings(Struct):
    """Body blocking (collision resolution) removes the overlap that steering leaves between agents. The
    lighter agent moves more."""

    enabled: int
    """Whether agents push each other apart."""
    strength: float
    """The fraction of an overlap that each body gives up in a pass. Higher is firmer, and closer to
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
    """Obstacle blocking keeps agents out of colliders. A baked wall is enforced by the surface only, so
    obstacle blocking skips its collider."""

    enabled: int
    """Whether colliders block agents."""
    mask: int
    """The layers of the colliders that block."""
    triggers: int
    """Whether trigger colliders block too."""
    query_interval: int
    """Steps for which an agent in the open goes without a check, unless it or a collider moves too far.
    This changes only the time that a step takes: no agent ever ends a step beyond a wall."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("mask", ct.c_uint32),
        ("triggers", ct.c_int32),
        ("query_interval", ct.c_int32),
        ("reserved", ct.c_uint32 * 8),
    )


class GroundingSettings(Struct):
    """Grounding stands agents on the best ground below them, and lets them fall where there is none."""

    enabled: int
    """Whether agents probe for ground, and fall. If not, a baked surface still sets their height, and off
    the surface they keep it."""
    mask: int
    """The layers that are ground."""
    floor: int
    """Whether there is an endless floor too."""
    source: int
    """What gives the height on a baked surface."""
    max_slope_deg: float
    """The steepest ground that an agent walks up. On a baked surface, the bake's limit applies instead."""
    max_step_height: float
    """The highest ledge that an agent steps onto, in metres. Anything higher is an obstacle. On a baked
    surface, the bake's limit applies instead."""
    probe_radius: float
    """The radius of the sphere that bridges cracks where a ray finds no ground, in metres; 0 uses only the
    ray."""
    gravity: float
    """The gravity on falling agents, in m/s^2."""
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
    """How fast agents climb, in m/s."""
    max_height: float
    """The highest wall that climbers pile up against, in metres."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("climb_speed", ct.c_float),
        ("max_height", ct.c_float),
        ("reserved", ct.c_uint32 * 8),
    )


class ReadoutSettings(Struct):
    """The readout measures the crowd round each target, for throng_target_get_readout. It moves nobody."""

    enabled: int
    """Whether the readout is measured."""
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
    """How much better another target must be, as a fraction, to take a slot or an agent from the present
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
    """Surrender: an agent among more bodies than could fit stops steering, and is carried by the crowd."""

    enabled: int
    """Whether agents surrender."""
    counting_radius: float
    """Bodies are counted when their centres lie within this share of the two radii's sum."""
    enter_count: int
    """An agent surrenders above this count. Six equal bodies fit round a seventh."""
    exit_count: int
    """A surrendered agent steers again at or below this count."""
    _fields_ = (
        ("enabled", ct.c_int32),
        ("counting_radius", ct.c_float),
        ("enter_count", ct.c_int32),
        ("exit_count", ct.c_int32),
        ("reserved", ct.c_uint32 * 4),
    )


class DormancySettings(Struct):
    """Dormancy puts blocked agents to sleep, so that a jammed crowd is still and cheap. An agent's anchor
    is the point where it last stopped making progress."""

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
    """The settings that apply to all damage."""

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
    """Whether an agent raises an event when it is caught between a moving collider and a wall."""
    falls: int
    """Whether an agent raises an event when it falls to the kill height."""
    attacks: int
    """Whether to report swings and shots as they begin."""
    damage: int
    """Whether to report hits."""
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
    """The handle monitor checks, while the game runs, that ids keep naming the right agents. Only
    development builds have it."""

    enabled: int
    """Whether the monitor runs. A release build refuses this."""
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
    """How agents give way to each other."""
    body_blocking: BodyBlockingSettings
    """Collisions between agents."""
    target_blocking: TargetBlockingSettings
    """Collisions between agents and targets."""
    obstacle_blocking: ObstacleSettings
    """Collisions between agents and colliders."""
    grounding: GroundingSettings
    """Standing and falling."""
    stacking: StackingSettings
    """Climbing on each other."""
    readout: ReadoutSettings
    """Measuring the crowd round each target."""
    targeting: TargetingSettings
    """Choosing targets."""
    navigation: NavigationSettings
    """Routes and walls."""
    surrender: SurrenderSettings
    """Giving up in a crush."""
    dormancy: DormancySettings
    """Sleeping in a jam."""
    lod: LodSettings
    """Level of detail."""
    combat: CombatSettings
    """Damage and knockback."""
    recycler: RecyclerSettings
    """Keeping the horde ahead of the player."""
    events: EventSettings
    """The events that steps report."""
    handle_monitor: MonitorSettings
    """Checks on ids, in development builds."""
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
    """The agent's id."""
    storage_slot: int
    """The agent's index in storage order, which changes with every step."""
    target: TargetId
    """The agent's target, or null."""
    target_slot: int
    """The slot of the agent's target, or -1."""
    archetype = Text()
    """The name of the agent's archetype."""
    movement_profile = Text()
    """The name of the agent's movement profile."""
    behaviour_profile = Text()
    """The name of the agent's behaviour profile."""
    attack_profile = Text()
    """The name of the agent's attack profile."""
    state: int
    """What the agent is doing."""
    travel: int
    """The status of the agent's path."""
    tier: int
    """The agent's level of detail."""
    facing_source: int
    """The behaviour that supplied the goal facing."""
    orientation: int
    """What the agent turns to face."""
    target_distance: float
    """Metres in a straight line to the centre of the agent's target or order, or -1."""
    has_standoff: int
    """Whether the step sought a standoff point."""
    standoff_distance: float
    """Metres to the standoff point along the route; negative inside it."""
    standoff_point: Vec3
    """The standoff point, on the straight line to the target."""
    awareness: float
    """The agent's awareness of its target, from 0 to 1."""
    position: Vec3
    """The position of the agent's feet."""
    velocity: Vec3
    """The agent's velocity, in m/s."""
    order: OrderId
    """The order or noise that the agent follows instead of a target, or null."""
    hostile: AgentId
    """The agent that it is fighting, or null."""
    link: LinkId
    """The link that the agent is crossing or is next in line for, or null."""
    drive: int
    """Which part of the agent's motion the game controls."""
    health: float
    """The agent's health and scale."""
    scale: float
    """The agent's health and scale."""
    clip: int
    """The clip and variant that the game set."""
    variant: int
    """The clip and variant that the game set."""
    order_kind: int
    """The kind of the agent's order, if it has one."""
    victim: Ref
    """What the order has the agent attack or follow, or null."""
    queued_orders: int
    """How many more orders the agent has queued."""
    has_slot: int
    """Whether the agent has a slot in a formation."""
    slot: Vec3
    """The present position of that slot."""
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
    """The facing that the behaviour with the highest priority asks for."""
    movement: Vec2
    """The final steering, else the sum of the behaviours, else the velocity."""
    desired: Vec2
    """The blend of goal and movement."""
    forward: Vec2
    """The direction that the agent faces: `desired`, after the turn limits."""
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
    """The weighted strength; 1 is max speed."""
    direction: Vec2
    """The direction: a unit vector, or zero."""
    silence: int
    """Why the contribution is zero."""
    _fields_ = (
        ("magnitude", ct.c_float),
        ("direction", Vec2),
        ("silence", ct.c_int32),
    )


class SteeringPanel(Struct):
    """What steers an agent in which direction, and what slows it."""

    behaviours: Any
    """Each behaviour's part, indexed by Behaviour."""
    control: Contribution
    """The part from holding position and from the game's external steering."""
    result: Contribution
    """The final steering, after giving way."""
    wanted_speed: float
    """What the behaviours asked for, in metres a second."""
    allowed_speed: float
    """The speed that the agent in front allows, in m/s."""
    slide_speed: float
    """The sideways speed added to get round it, in m/s."""
    blocker: AgentId
    """The agent in front, or null."""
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
    """How near an agent is to sleep, or to waking. Its anchor is the point where it last stopped making
    progress."""

    asleep: int
    """Whether the agent is asleep."""
    candidacy: int
    """Whether the agent can fall asleep, and why."""
    window_steps: int
    """Steps for which the agent has stayed near its anchor."""
    steps_needed: int
    """Steps after which the agent falls asleep."""
    smoothed_steering: float
    """The strength of the agent's recent steering, from 0 to 1."""
    wants_to_move: int
    """Whether the smoothed steering is above 0.1, or the agent has surrendered."""
    movement: float
    """Metres that the agent moved in the last step."""
    anchor_distance: float
    """Metres from the anchor at the start of the last step."""
    frozen_direction: Vec2
    """The way that a sleeper wants to go: a unit vector, or zero."""
    woken_by: int
    """THRONG_WAKE_ bits, if the agent woke in the last step."""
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
    """Whether the agent has stopped steering, and is carried by the crowd."""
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
    """The agent or target that hurt this agent, or a friend who called it; or null."""
    retaliation_time: float
    """Seconds for which the agent will still remember that attacker."""
    has_post: int
    """Whether the agent is on a leash."""
    post: Vec3
    """Where the agent stands guard, or where it left its route."""
    post_distance: float
    """Metres from the post, in a straight line."""
    settings: Stance
    """The stance of the agent's archetype."""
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
    """The field's status at the agent. FlowStatus.INVALID when the agent follows no field."""
    field_slot: int
    """The slot whose field the agent follows, or -1."""
    goal_cell: int
    """The index of the cell that the field leads to, or -1."""
    reachable_cells: int
    """How many cells have a route to the goal."""
    unreachable_cells: int
    """How many walkable cells have none."""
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
    """The index of the walkable cell under the agent, or -1."""
    surface_height: float
    """The height of that cell."""
    height_above: float
    """Metres from that cell up to the agent's feet."""
    links: int
    """That cell's links to its neighbours, as in Cell."""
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
    """The agent's vertical state."""
    planned_rise: float
    """Metres from the agent's feet up to the height that it wants; negative for down."""
    wall_rise: float
    """In a pile: metres from the agent's feet up to the top of the wall."""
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
    """How many targets there are."""
    active: int
    """How many targets hold a slot, and so are chased."""
    max_active: int
    """How many targets can hold a slot."""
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
    """The world's behaviour isolation. Show a warning unless it is Isolation.NOTHING."""
    targets: TargetsPanel
    """The world's targets."""
    has_agent: int
    """Whether the fields below are filled."""
    traced: int
    """Whether there is a step to show. There is none for a new agent, nor between a change to the capacity,
    the rules, the surface or the chased targets and the next step. What only a step computes is then
    zero."""
    coasted: int
    """Whether the agent skipped the last step's update, because of its level of detail or its sleep. The
    panels then show what an update would have found."""
    intent: IntentPanel
    """What the agent is trying to do."""
    facing: FacingPanel
    """Which way the agent turns."""
    steering: SteeringPanel
    """What steers the agent."""
    dormancy: DormancyPanel
    """How near the agent is to sleep."""
    surrender: SurrenderPanel
    """How near the agent is to giving up in a crush."""
    flow: FlowPanel
    """The agent's route."""
    why = Text()
    """One sentence on why the agent is not moving, or is going where it is."""
    stance: StancePanel
    """The agent's attacker and leash."""
    height: HeightPanel
    """The agent's flight, fall or climb."""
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
    """The functions that draw overlays. Any of them may be null. They are called on the calling thread, and
    must not change the world. Colours are 0xRRGGBBAA. Shapes lie at the height of the ground, so draw them
    with a depth bias."""

    line: Any
    """Draws a straight line."""
    arc: Any
    """Draws a horizontal arc, from one yaw up to a greater one. A whole turn is a circle."""
    fill: Any
    """Draws a filled convex polygon, whose corners run anticlockwise as seen from above."""
    label: Any
    """Draws a short text."""
    context: Any
    """Passed to each of the functions."""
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
    """Whether to draw the agent overlays for all agents, instead of the selected ones."""
    hooks: OverlayHooks
    """The functions that draw the shapes."""
    view_centre: Vec3
    """The middle of the square to draw in."""
    view_reach: float
    """Half the square's side, in metres. Agents, cells and walls outside it are left out."""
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
    """The length of the velocity arrow, in metres."""
    personal_space: int
    """The reach of personal space, and the part of the neighbour grid that the agent searches."""
    dormancy: int
    """A tint on sleeping agents, and a ring that fills as an agent nears sleep."""
    colliders: int
    """The level's colliders."""
    modifiers: int
    """The outlines of flow modifiers: red when blocked, orange when costly, green when free."""
    surface: int
    """The walkable cells, coloured by island, and the walls."""
    field_distances: int
    """A field's distances, as bands of colour."""
    field_directions: int
    """A field's directions, as arrows."""
    field_target: TargetId
    """The target whose field is drawn. Null for the field that the first selected agent follows."""
    field_radius: float
    """The size of body that the field of `field_target` is for, in metres."""
    play: int
    """Props, trigger volumes, turrets, projectiles, spawners, links and orders."""
    recycler: int
    """The recycler's three zones round each player, the arc that it places agents in, and its forward
    direction."""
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
    """The kind of query."""
    from_: Vec3
    """The start and the end. Some kinds use only `from`."""
    to: Vec3
    """The start and the end. Some kinds use only `from`."""
    radius: float
    """The radius, in metres; 0 makes a ray."""
    half_extents: Vec3
    """Half the size of a box, in metres."""
    rotation: Quat
    """The rotation of a box."""
    half_angle_deg: float
    """Half the angle of a cone."""
    mask: int
    """The layers of the agents that the query finds."""
    collider_mask: int
    """The layers of the colliders that the query finds; none by default. Unless this is 0, it also finds
    props, and the flow modifiers that block agents."""
    positions: int
    """Which position of each agent is tested."""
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
    """What was found: an agent, a collider, a prop or a flow modifier; none for the walls of a surface
    without colliders."""
    user_data: int
    """The user data of what was found."""
    distance: float
    """Metres along a ray or a sweep. For other kinds, metres from `from` to the surface that was found, or
    0 inside it."""
    point: Vec3
    """The point on that surface."""
    normal: Vec3
    """The outward normal there, a unit vector."""
    hitbox: int
    """The tag of the agent's nearest hitbox that the query met, or 0."""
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
    """The position of the player's feet."""
    move: Vec3
    """The move that the player wants to make, in metres."""
    seconds: float
    """How long the move takes."""
    radius: float
    """The size of the player's body, in metres."""
    height: float
    """The size of the player's body, in metres."""
    mask: int
    """The layers of the agents that are solid to the player. The rest pass through."""
    crowd_radius: float
    """The gap within which agents ahead slow the player, in metres."""
    crowd_strength: float
    """The fraction of the move that is lost to one agent of the player's mass, touching and straight ahead.
    With 0, agents neither slow the player nor give way."""
    push_speed: float
    """The speed at which agents that press on one side push the player, in m/s; 0 turns that off."""
    slide_off_speed: float
    """The speed at which the player leaves agents that it overlaps, as after landing on them, in m/s."""
    obstacle_mask: int
    """The layers of the colliders that the player slides along. Unless this is 0, it slides along props and
    blocking modifiers too."""
    ground_mask: int
    """The layers that the player stands on. With 0, the game controls its height."""
    mass: float
    """The player's mass, in kilograms. An agent's resistance to a push is its own mass divided by this."""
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
    """The allowed move, in metres. Agents never change its Y."""
    touching: int
    """How many solid agents the player touches after the move."""
    grounded: int
    """Whether the player ends on ground in `ground_mask`."""
    hit_ceiling: int
    """Whether something in `obstacle_mask` stopped the player's rise."""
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
    """The layers of the agents that are sent."""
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
    """Whether the worlds differ. If not, the other fields are zero."""
    agent: AgentId
    """The agent of lowest index that differs; null when the difference is elsewhere."""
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
    """The function that stores a recording's bytes."""

    write: Any
    """Receives the next bytes, on the thread that called Throng. It returns 0 if it could not keep them,
    which ends the recording."""
    context: Any
    """Passed to `write`."""
    _fields_ = (
        ("write", WriteHookWrite),
        ("context", ct.c_void_p),
    )


class RecordingDef(Struct):
    """How to record."""

    size: int
    """The size of this struct, set by its default function."""
    hash_interval: int
    """Steps between hashes, which a replay checks itself against; 0 for none."""
    key_frame_interval: int
    """Steps between saves, from which a replay can seek; 0 for none."""
    output: WriteHook
    """The function that stores the recording."""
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
    """Passed to `read` and `close`."""
    _fields_ = (
        ("length", ct.c_uint64),
        ("read", ReadHookRead),
        ("close", ReadHookClose),
        ("context", ct.c_void_p),
    )


class ReplayInfo(Struct):
    """A replay's statistics. It counts the steps that were run, so steps that were rolled back and repeated
    count twice."""

    size: int
    """The size of this struct. Set it before the call."""
    whole: int
    """Whether the recording was ended, and not cut off."""
    steps: int
    """How many steps the recording holds."""
    position: int
    """How many steps have been played."""
    hashes: int
    """How many hashes the recording holds."""
    key_frames: int
    """How many saves the recording holds, including the first."""
    rules_version: int
    """The throng_rules_version of the library that recorded it."""
    checks_hashes: int
    """Whether the recording has this library's rules. If not, the world drifts from the recorded one, so
    the replay checks no hash, skips the calls that no longer apply, and returns to each key frame."""
    skipped_calls: int
    """How many calls have been skipped so far. A call that is played again after a seek counts again."""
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
    """An array of ArrivalEvent."""
    crushed: Any
    """An array of CrushEvent."""
    falls: Any
    """An array of FallEvent."""
    attacks: Any
    """An array of AttackEvent."""
    damage: Any
    """An array of DamageEvent."""
    deaths: Any
    """An array of DeathEvent."""
    impacts: Any
    """An array of ImpactEvent."""
    triggers: Any
    """An array of TriggerEvent."""
    breaks: Any
    """An array of BreakEvent."""
    spawns: Any
    """An array of PopulationEvent: by directors and the recycler."""
    despawns: Any
    """An array of PopulationEvent: by the recycler, and with unloaded ground."""
    relocations: Any
    """An array of PopulationEvent: by the recycler."""
    encounters: Any
    """An array of EncounterEvent."""
    links: Any
    """An array of LinkEvent."""
    attention: Any
    """An array of AttentionEvent."""
    orders: Any
    """An array of OrderEvent."""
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
