// Written by scripts/bindings from the C headers; do not edit.

/** The version of these headers. */
export const VERSION = "0.2.0";

/** The most agents that a world can hold. */
export const MAX_AGENTS = 4194304;

/** How far from the origin a point may lie along each axis, in metres. */
export const MAX_COORDINATE = 16000.0;

/** The size of a name in bytes, with its terminating zero. */
export const NAME_SIZE = 64;

/** The size of an error's message in bytes, with its terminating zero. */
export const MESSAGE_SIZE = 508;

/** As a thread count: one for each processor. */
export const THREADS_AUTO = -1;

/** A new order or noise has an index below this, as long as fewer than this many others are under way. */
export const MAX_ORDERS = 767;

/** The most orders and noises that can be under way at once, queued ones included. */
export const ORDER_LIMIT = 65536;

/** As an order's `facing_deg`: the direction of travel. */
export const FACING_OF_TRAVEL = 1000.0;

/** The most archetypes that a world can hold. */
export const MAX_ARCHETYPES = 1024;

/** A sight distance that takes in the whole world, in metres. */
export const UNLIMITED_SIGHT = 50000.0;

/** The most hitboxes that an archetype has. */
export const MAX_HITBOXES = 4;

/** The most cells that a tile grid or a surface can have. */
export const MAX_CELLS = 67108864;

/**
 * The most triangles that one level can have in all. Boxes, tile grids, and spheres and capsules with an
 * even scale count as none.
 */
export const MAX_TRIANGLES = 16777216;

/** The most vertices that a convex hull or a polygon can be given. */
export const MAX_SHAPE_VERTICES = 4096;

/** A wall. */
export const TILE_SOLID = 0;

/** Ordinary ground. */
export const TILE_OPEN = 1;

/** The most views that a world takes. */
export const MAX_VIEWS = 16;

/** The most archetypes in a director's mix. */
export const MAX_MIX = 16;

/** The most points that one spawner has. */
export const MAX_SPAWN_POINTS = 64;

/** The most points of interest that a world takes. */
export const MAX_POINTS_OF_INTEREST = 16;

/** The room for passes in Stats. */
export const MAX_PASSES = 32;

/** As an offset: the instance has no such part. */
export const NO_OFFSET = -1;

/** As a length in a bake def: chosen from the level and the archetypes. */
export const BAKE_AUTO = -1.0;

/** The most targets that can hold a slot at once. Any number can be registered. */
export const MAX_ACTIVE_TARGETS = 256;

/** The most targets in one group. */
export const MAX_GROUP_SIZE = 32;

/** The number of directions in a readout. */
export const READOUT_SECTORS = 8;

/** The length of the array of behaviours in SteeringPanel. */
export const MAX_BEHAVIOURS = 16;

/** The agent was pushed past the distance threshold. */
export const WAKE_DISPLACED = 1;

/** The cone ahead of the agent held too few blockers. */
export const WAKE_CONE_CLEAR = 2;

/** A neighbour moved. */
export const WAKE_NEIGHBOUR_MOVING = 4;

/** The agent woke at random, to try again. */
export const WAKE_PROBE = 8;

/** The size of `why` in Inspection, in bytes, with its terminating zero. */
export const WHY_SIZE = 256;

/** The least room for an update, in bytes. */
export const MIN_UPDATE_SIZE = 64;

/** The result of a call. After any of the errors, nothing has changed. */
export enum Status {
  /** The call succeeded. */
  Ok = 0,
  /** The call did part of its work, and reports how much. */
  Partial = 1,
  /** A value is missing or out of range, or a def was never initialised. */
  ErrorArgument = 2,
  /** The id is null, or what it named is gone. */
  ErrorStaleId = 3,
  /** A capacity or a stated limit would be passed. */
  ErrorLimit = 4,
  /** The allocator or the system refused. */
  ErrorMemory = 5,
  /** The call does not apply now, such as a route query before a bake. */
  ErrorState = 6,
  /** There is no such point, route or name. */
  ErrorNotFound = 7,
  /** This build or processor cannot do it. */
  ErrorUnsupported = 8,
  /** The caller asked to stop. */
  ErrorCancelled = 9,
  /** A file cannot be read or written, or stored bytes are damaged. */
  ErrorFile = 10,
  /** A replay has reached a different state from the recorded one. */
  ErrorDiverged = 11,
}

/** A kind of object in a world. */
export enum Kind {
  /** Nothing; in an impact, maybe the endless floor. */
  None = 0,
  /** An agent. */
  Agent = 1,
  /** A target. */
  Target = 2,
  /** A collider. */
  Collider = 3,
  /** A flow modifier. */
  Modifier = 4,
  /** A prop. */
  Prop = 5,
  /** A projectile. */
  Projectile = 6,
  /** A trigger volume. */
  Trigger = 7,
  /** A turret. */
  Turret = 8,
  /** A spawner. */
  Spawner = 9,
  /** A director. */
  Director = 10,
  /** A link. */
  Link = 11,
  /** An order, or a noise. */
  Order = 12,
}

/** An instruction set for the kernels. All give the same bits. */
export enum Simd {
  /** The widest that the processor has. */
  Auto = 0,
  /** Plain C: the reference. */
  Scalar = 1,
  /** 4 lanes on x86. */
  Sse2 = 2,
  /** 8 lanes on x86. */
  Avx2 = 3,
  /** 16 lanes on x86. */
  Avx512 = 4,
  /** 4 lanes on 64-bit Arm. */
  Neon = 5,
  /** 4 lanes in WebAssembly. */
  Wasm = 6,
}

/** What an order asks of its agents. */
export enum OrderKind {
  /** Go to the position. With `engage` it is an attack-move. */
  Move = 0,
  /** Go to the victim and attack it, and nothing else, until it is gone. */
  Attack = 1,
  /**
   * Loop for ever through the position and the points that are queued after it. With none queued, go back
   * and forth between the position and the start.
   */
  Patrol = 2,
  /** Stay near the victim until it is gone. */
  Follow = 3,
  /** Hold the present position until the next order. */
  Hold = 4,
  /** Drop every order, and choose targets again. */
  Stop = 5,
}

/** How an order has ended. */
export enum OrderOutcome {
  /** The agents have arrived, or have gone on to their next order. */
  Done = 0,
  /** The point is in a wall, or other bodies kept the agents from it. */
  AsNearAsPossible = 1,
  /** Some of the agents had no route to the point or the victim. */
  Unreachable = 2,
  /** The victim has died, broken, been disabled or been removed. */
  VictimGone = 3,
  /** The order's last agents were given something else to do. */
  Replaced = 4,
  /** The order's last agents have died or been despawned, or none could follow it. */
  AgentsGone = 5,
}

/** The shape of a formation. */
export enum FormationShape {
  /** No formation: the agents go as a crowd, and gather round the point. */
  None = 0,
  /** As the agents stand when the order begins. */
  Keep = 1,
  /** One rank, or one of melee agents and one of ranged ones. */
  Line = 2,
  /** As many ranks as columns. */
  Box = 3,
  /** One agent in the first rank, and one more in each of the next. */
  Wedge = 4,
  /** Up to four abreast. It bends along its route, and its head stops at the point. */
  Column = 5,
}

/** What an agent is doing. */
export enum AgentState {
  /** The agent has no target, or did not steer. */
  Idle = 0,
  /** The agent is on its way to its standoff point, beside its target. */
  Approaching = 1,
  /** The agent is within the arrival distance of its standoff point. */
  Pressing = 2,
  /** The agent has lost its target, and follows agents that have not. */
  FollowingCrowd = 3,
  /** The agent has left its route to fight a hostile agent. */
  Fighting = 4,
  /** The agent is crossing a link, or is next in line for one. */
  OnLink = 5,
  /** The game controls the agent; see Drive. */
  Driven = 6,
  /** The agent is frozen, because its ground has been unloaded. */
  Unloaded = 7,
  /** The agent has given up a chase, and is walking back to its post. */
  Returning = 8,
}

/**
 * Which part of an agent's motion the game controls. The crowd goes round a driven agent, and never moves
 * it.
 */
export enum Drive {
  /**
   * Throng controls the agent. When control returns to Throng, the agent moves to the nearest ground where
   * it fits, or falls.
   */
  None = 0,
  /** The agent keeps the velocity that the game writes. Walls and the ground still block it. */
  Velocity = 1,
  /** The agent is wherever the game writes its position. Nothing blocks it. */
  Position = 2,
}

/** The status of an agent's path. */
export enum Travel {
  /** The agent is making progress. */
  Moving = 0,
  /** The agent has reached its target, has settled behind others who have, or has nowhere to go. */
  Arrived = 1,
  /** The agent wants to move, and cannot. */
  Blocked = 2,
  /** No route leads to the agent's target. */
  NoRoute = 3,
}

/** An agent's level of detail: how often it steers. */
export enum LodTier {
  /** The agent steers every step, with all its behaviours. */
  Full = 0,
  /** The agent steers less often, without group pull. */
  Reduced = 1,
  /** The agent steers rarely, without group pull or catch-up. */
  Cheap = 2,
}

/**
 * A property of an agent, for throng_agents_read and throng_agents_write. Each comment starts with the
 * type of its values.
 */
export enum AgentField {
  /** AgentId. */
  Id = 0,
  /** ArchetypeId, writable. The agent keeps its id and its fraction of health. */
  Archetype = 1,
  /** Vec3: the agent's feet. Writable under Drive.Position; otherwise use throng_agent_relocate. */
  Position = 2,
  /** Vec3, in m/s; writable in X and Z. */
  Velocity = 3,
  /** float, from -pi to pi; writable. */
  Yaw = 4,
  /** float, in metres. */
  Radius = 5,
  /** float: the agent's max speed in m/s, before its multiplier. */
  MaxSpeed = 6,
  /** uint64_t, writable: any value that the game wants to keep. */
  UserData = 7,
  /** TargetId: the agent's target, or null. */
  Target = 8,
  /** TargetId, writable: the target that the agent must go for, or null to let it choose. */
  TargetOverride = 9,
  /** float from 0 (frozen) to 100, writable. */
  SpeedMultiplier = 10,
  /** throng_bool, writable: the agent steps aside when pushed, then returns. */
  HoldPosition = 11,
  /** Vec2, writable: added to the agent's steering until changed. */
  ExternalSteering = 12,
  /** AgentState. */
  State = 13,
  /** Travel. */
  Travel = 14,
  /** float from 0 to 1, writable. */
  Awareness = 15,
  /** LodTier. */
  LodTier = 16,
  /** throng_bool: the agent is asleep in a jam. */
  Dormant = 17,
  /** throng_bool: the agent has stopped steering in a crush. */
  Surrendered = 18,
  /** throng_bool: the agent is falling, or has climbed on others and is not down yet. */
  Aloft = 19,
  /** float, writable: from just above 0 up to the archetype's health. */
  Health = 20,
  /** float: seconds of stun left. */
  StunTime = 21,
  /** float, writable: seconds for which the agent takes no damage. */
  InvulnerableTime = 22,
  /** Vec3: where throng_write_instances last drew the agent, or else its position. */
  DrawnPosition = 23,
  /**
   * float from 0.125 to 8, writable. The agent's body, hitboxes, reach and stride scale to within 2.2%, and
   * its mass with the cube. Each scale in use counts toward THRONG_MAX_ARCHETYPES.
   */
  Scale = 24,
  /** Drive, writable. */
  Drive = 25,
  /** int32_t, writable: any value, copied into the instance buffer. */
  Clip = 26,
  /** int32_t, writable: any value, copied into the instance buffer. */
  Variant = 27,
  /** OrderId, writable: the order or noise that the agent follows. Writing null cancels it. */
  Order = 28,
  /** AgentId: the agent that it is fighting, or null. */
  Hostile = 29,
  /** throng_bool, writable: throng_write_instances leaves the agent out. It is still simulated. */
  Hidden = 30,
}

/** What an agent turns to face. */
export enum Orientation {
  /** A weighted blend of the agent's goal and its movement. */
  Blend = 0,
  /** The agent's goal. */
  Goal = 1,
  /** The direction in which the agent moves. */
  Velocity = 2,
}

/** The way that an agent circles, as it faces its target. */
export enum OrbitDirection {
  /** Each agent picks a direction at random. */
  PerAgent = 0,
  /** To the agent's left. */
  Left = 1,
  /** To the agent's right. */
  Right = 2,
}

/** The shape of a collider. */
export enum Shape {
  /** A box of `half_extents`, centred on its position. */
  Box = 0,
  /** A sphere of `radius`. */
  Sphere = 1,
  /** A capsule of `radius`, whose two centres are `length` apart along its local Y. */
  Capsule = 2,
  /** Triangles. They block from both sides, and can be walked on from the front. */
  Mesh = 3,
  /** A grid of heights, which extends from its position along its local X and Z. */
  Heightfield = 4,
  /** A tile grid, made by throng_world_add_tile_grid. */
  TileGrid = 5,
  /** A cylinder of `radius`, and `length` along its local Y, centred on its position. */
  Cylinder = 6,
  /** The convex hull of `vertices`, which must not all lie in a plane. */
  ConvexHull = 7,
  /**
   * An outline on the ground, from the X and Z of `vertices`, extruded upward from its position by `length`.
   * It may be concave and run either way round, but must not cross itself.
   */
  Polygon = 8,
}

/** Whether a level has an endless flat floor at Y = 0, as well as its colliders. */
export enum EndlessFloor {
  /**
   * The level has one unless it has ground of its own: a mesh, a heightfield, or a shape that lies wholly
   * below half a metre.
   */
  Auto = 0,
  /** The level has one. */
  On = 1,
  /** The level has none. */
  Off = 2,
}

/** The path that a body takes from one end to the other. */
export enum LinkPath {
  /** Straight up or down at the lower end, and level at the upper. */
  Ladder = 0,
  /** An arc of `arc_height`. With a height of 0, it is a drop. */
  Jump = 1,
  /** The agent waits where it entered, and then appears at the other end. */
  Portal = 2,
}

/** When a director spawns. */
export enum DirectorMode {
  /** Spawns a `batch`, and another at each throng_director_trigger. */
  OneShot = 0,
  /** Spawns at a `rate`. */
  Continuous = 1,
  /** Spawns up to `max_alive` agents, and replaces those that are gone. */
  Maintain = 2,
  /** Spawns at a `rate` up to a `total`, with an event when the last agent is gone. */
  Encounter = 3,
}

/** The region from which a spawner picks its points. */
export enum SpawnerShape {
  /** A ring, between the two ends of `radius`. */
  Ring = 0,
  /** A rectangle of `half_extents`, in X and Z. */
  Rectangle = 1,
  /** The listed `points`. */
  Points = 2,
}

/** How the recycler moves an agent. */
export enum RecycleMode {
  /** The agent is relocated, and keeps its id and its state. */
  Relocate = 0,
  /**
   * The agent is despawned, and a new one of its archetype is spawned for the same director. Both raise
   * events.
   */
  Respawn = 1,
}

/** A modifier's outline on the ground. */
export enum ModifierShape {
  /** A box of `half_extents`. */
  Box = 0,
  /** A disc of `radius`, as high as the box would be. */
  Disc = 1,
}

/** How routes treat a modifier. */
export enum ModifierRoute {
  /** Routes go round the modifier. */
  Blocked = 0,
  /** Routes multiply the cost of the modifier's ground by `cost`. */
  Costly = 1,
  /** Routes ignore the modifier, so the crowd presses on one that blocks agents. */
  Free = 2,
}

/** What the crowd does to a prop. */
export enum PropKind {
  /** The agents that the prop blocks attack it, until it breaks and opens. */
  Breakable = 0,
  /** Agents push the prop. The game reads the force, and moves it. */
  Pushable = 1,
  /** Agents push the prop, and it slides without turning until a wall stops it. */
  Sliding = 2,
  /** The prop takes no force, and moves only when the game moves it. */
  Kinematic = 3,
}

/** The shape of a volume. */
export enum TriggerShape {
  /** A sphere of `radius`. */
  Sphere = 0,
  /** A box of `half_extents` and `yaw`. */
  Box = 1,
}

/** The severity of a log message. */
export enum LogLevel {
  /** A summary. */
  Info = 0,
  /** Something is broken. */
  Fault = 1,
}

/** The plane that agents move in. */
export enum Plane {
  /** Y is up. */
  Xz = 0,
  /** Z is up. Wherever these headers say Y, read Z, and the other way round, so the `z` of a Vec2 holds Y. */
  Xy = 1,
}

/** A part of a step that can be timed. */
export enum Pass {
  /** Giving slots to targets. */
  Targets = 0,
  /** Building flow fields. */
  Fields = 1,
  /** Sorting agents into the neighbour grid. */
  Sort = 2,
  /** Steering, the first contact pass, walls, facing and rest, in one sweep. */
  Move = 3,
  /** Further contact passes. */
  Contacts = 4,
  /** Events, turn-taking and the crowd readout. */
  Report = 5,
  /** Directors and the recycler. */
  Population = 6,
  /** Props, attacks, weapons and triggers. */
  Combat = 7,
  /** Baking the regions that edits have changed. */
  Level = 8,
}

/** Where between steps agents are drawn. */
export enum Interpolation {
  /** Between the last two steps, by the def's step fraction. */
  Interpolate = 0,
  /** Past the last step, by the def's step fraction. */
  Extrapolate = 1,
  /** At the last step. */
  NoInterpolation = 2,
}

/**
 * The format of an instance's transform, in floats. A matrix expects a model that stands on the origin and
 * faces +Z, or +Y in a world whose plane is XY.
 */
export enum Transform {
  /** 4 floats: X, Y, Z and the yaw. */
  PositionYaw = 0,
  /** 12 floats: three rows, each ending in its translation. */
  Transform3x4 = 1,
  /** 16 floats: four columns, of which the last is the translation. */
  Transform4x4 = 2,
  /**
   * 8 floats, for 2D: the first two rows of Transform.Transform3x4 in a world whose plane is XY, and the
   * same rows for X and Z in any other. The third float of each row is 0.
   */
  Transform2x4 = 3,
}

/** The animation that an agent should play. Its phase runs from 0 to 1. */
export enum Animation {
  /** The agent stands. The phase loops every two seconds. */
  Idle = 0,
  /** The phase loops once in each stride, so feet do not slide. */
  Move = 1,
  /** The phase runs once, through wind-up and recovery. */
  Attack = 2,
  /** The phase runs once, through the archetype's hit time. */
  Hit = 3,
  /** The agent is a corpse. The phase runs once, through the archetype's corpse time. */
  Death = 4,
}

/** How a flow field measures distance and direction. */
export enum FlowQuality {
  /** Exact distances over the eight neighbours of each cell. */
  Grid = 0,
  /** The grid's distances, with blended directions. */
  Smooth = 1,
  /** Distances at any angle, with no bias toward the grid. */
  Eikonal = 2,
}

/** What happens to an agent whose ground a rebake removes. */
export enum Unloading {
  /** The agent is frozen until a rebake brings the ground back. */
  Freeze = 0,
  /** The agent is despawned, with an event. */
  Despawn = 1,
}

/** The status of a field at a point. */
export enum FlowStatus {
  /** A route leads from here to the goal. */
  Flow = 0,
  /** This is the goal's cell. */
  Goal = 1,
  /** No route leads to the goal. The field leads to the reachable point nearest to it. */
  Unreachable = 2,
  /** A wall, or a gap too narrow for the body. */
  Unwalkable = 3,
  /** The surface does not cover this place. */
  OffGrid = 4,
  /** The field has not been built, or not as far as this. */
  Invalid = 5,
}

/** What gives an agent its height where there is a baked surface. */
export enum HeightSource {
  /** The baked surface, which is by far the fastest. */
  Surface = 0,
  /** A ground probe against the colliders, as where there is no surface. */
  Probe = 1,
  /** The probe where it finds ground within a step of the surface; else the surface. */
  Refined = 2,
}

/** Which edges of the ground something applies to. */
export enum Edges {
  /** The edges with ground below them, however far down. */
  AboveGround = 0,
  /** All edges, including those over the void. */
  All = 1,
  /** No edges. */
  None = 2,
}

/** One of the behaviours that steer an agent. */
export enum Behaviour {
  /** No behaviour. */
  None = -1,
  /** Approach and press. */
  Approach = 0,
  /** Personal space. */
  PersonalSpace = 1,
  /** Idle motion. */
  Idle = 2,
  /** Retreat. */
  Retreat = 3,
  /** Group pull. */
  GroupPull = 4,
  /** Predictive catch-up. */
  CatchUp = 5,
  /** Orbit style. */
  Orbit = 6,
}

/**
 * Which behaviours a whole world runs, for debugging. A behaviour that an archetype has turned off stays
 * off.
 */
export enum Isolation {
  /** All behaviours run. */
  Nothing = 0,
  /** Approach and press alone. */
  Approach = 1,
  /** Personal space alone. */
  PersonalSpace = 2,
  /** Idle motion alone. */
  Idle = 3,
  /** Retreat alone. */
  Retreat = 4,
  /** Group pull alone. */
  GroupPull = 5,
  /** Predictive catch-up alone. */
  CatchUp = 6,
  /** Orbit style alone. */
  Orbit = 7,
  /** All but approach and press. */
  AllButApproach = 8,
  /** All but personal space. */
  AllButPersonalSpace = 9,
}

/** Why a contribution to steering is zero. */
export enum Silence {
  /** The contribution is not zero. */
  None = 0,
  /** The behaviour is turned off, or has no weight. */
  Off = 1,
  /** Behaviour isolation has muted the behaviour. */
  Isolated = 2,
  /** The agent's level of detail skips the behaviour. */
  SkippedByLod = 3,
  /** The behaviour had nothing to do, such as retreat from a distant target. */
  ConditionUnmet = 4,
  /** The agent computed no steering. */
  Asleep = 5,
  /** There is no step to show; see Inspection's `traced`. */
  Untraced = 6,
}

/** Whether an agent can fall asleep, and why. */
export enum Candidacy {
  /** The agent can sleep: it wants to move, and cannot. */
  Blocked = 0,
  /** The agent can sleep: it has surrendered. */
  Surrendered = 1,
  /** The agent is asleep already. */
  Asleep = 2,
  /** The agent cannot sleep: dormancy is off. */
  Off = 3,
  /** The agent cannot sleep: its smoothed steering is too weak. */
  NotSteering = 4,
  /** The agent cannot sleep: it is making progress, or has left its anchor. */
  Moving = 5,
  /** The agent cannot sleep: it has just woken, and must try to move first. */
  JustWoken = 6,
}

/** An agent's vertical state. */
export enum HeightState {
  /** The agent is on the ground. */
  Grounded = 0,
  /** The agent is falling, has been thrown, or is dropping from a ledge. */
  Falling = 1,
  /** The agent is flying. */
  Flying = 2,
  /** The agent has left its flight height to attack. */
  Diving = 3,
  /** The agent is returning to its flight height after a dive. */
  PullingUp = 4,
  /** The agent is climbing a pile, or from a pile onto a wall. */
  Climbing = 5,
  /** The agent is part of a pile, and others climb on it. */
  Braced = 6,
  /** The agent is crossing the top of a wall. */
  OverWall = 7,
}

/** The kind of a query. */
export enum QueryKind {
  /** The first thing on a ray, or in the way of a sphere of `radius`, from `from` to `to`. */
  FirstHit = 0,
  /** Every agent on that ray or sweep up to the first collider, and that collider. */
  AllHits = 1,
  /** Everything that overlaps a sphere of `radius` round `from`. */
  Sphere = 2,
  /** Everything within `radius` of the line from `from` to `to`. */
  Capsule = 3,
  /** Everything that overlaps a box of `half_extents` and `rotation` round `from`. */
  Box = 4,
  /**
   * Everything within `half_angle_deg` of the line from `from` to `to`, and no farther from `from` than `to`
   * is.
   */
  Cone = 5,
  /** The nearest to `from` within `radius`, as many as the output has room for. */
  Nearest = 6,
}

/** Which of an agent's two positions a query tests. */
export enum Positions {
  /** The simulated position, which is the same on every machine. */
  Simulated = 0,
  /** Where throng_write_instances last drew the agent, which is what the player saw. */
  Drawn = 1,
}

/** The C type of a field. */
export enum ParamType {
  /** throng_bool. */
  Bool = 1,
  /** int32_t, from `min` to `max`. */
  Int = 2,
  /** uint32_t: one bit for each layer. */
  Mask = 3,
  /** uint64_t, any value. */
  Uint64 = 4,
  /** float, from `min` to `max`. */
  Float = 5,
  /** Range: both ends from `min` to `max`, and in order. */
  Range = 6,
  /** Vec3: each part from `min` to `max`. */
  Vec3 = 7,
  /** int32_t: an index into `choices`, or -1 for none if `min` is -1. */
  Enum = 8,
  /** char[THRONG_NAME_SIZE], closed by a zero. */
  Name = 9,
  /** A nested struct, described by `table`; or an array, whose rows are named "0", "1" and so on. */
  Group = 10,
  /** Not a tunable: a size, an id, a pointer or reserved space. Defaults to zero bytes. */
  Opaque = 11,
  /** Vec2. Only the table of Inspection has this type and the next three. */
  Vec2 = 12,
  /** An id: a uint32_t index and a uint32_t generation. All zero is null. */
  Id = 13,
  /** char[`size`], closed by a zero. */
  Text = 14,
  /** Ref. */
  Ref = 15,
}

/** A point or direction on the ground plane. */
export interface Vec2 {
  x: number;
  z: number;
}

/** A point or direction in space. */
export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation, as a quaternion. It need not have length 1. */
export interface Quat {
  x: number;
  y: number;
  z: number;
  w: number;
}

/** An interval from which each agent gets its own random value. Equal ends give every agent that value. */
export interface Range {
  min: number;
  max: number;
}

/** The id of an agent. It is stale once the agent is gone. All zero is null. */
export interface AgentId {
  index: number;
  generation: number;
}

/** The id of a target. It is stale once the target is gone. All zero is null. */
export interface TargetId {
  index: number;
  generation: number;
}

/**
 * An archetype's id. Ids count from 1 in order of creation, but a new archetype reuses the lowest
 * destroyed id, if there is one. Zero is null.
 */
export interface ArchetypeId {
  index: number;
}

/** A reference to an object of any kind: its kind and its id. All zero is none. */
export interface Ref {
  /** The kind of object. */
  kind: Kind;
  /** The object's id. */
  index: number;
  /** The object's id. */
  generation: number;
}

/**
 * What a camera sees: its view-projection matrix, perspective or orthographic, column by column, so that
 * clip space is the matrix times a point. Any depth convention will do.
 */
export interface View {
  matrix: number[];
}

/** The id of an order or a noise. It is stale once that has ended. All zero is null. */
export interface OrderId {
  index: number;
  generation: number;
}

/** How the agents of an order stand, on the march and at the end. */
export interface Formation {
  /** The formation's shape. */
  shape: FormationShape;
  /** Metres between the centres of neighbours. With 0, it is chosen to suit the widest agent. */
  spacing: number;
  /** How many agents stand abreast, or for a wedge the most that do. With 0, the shape decides. */
  columns: number;
}

/** An order. */
export interface OrderDef {
  /** Where a move or a patrol leads. */
  position: Vec3;
  /** Metres from `position` within which an agent has arrived; or the gap that a follower keeps. */
  radius: number;
  /** Whether the agents stop to fight hostile agents on the way. An attack order ignores this. */
  engage: boolean;
  /** What to do. */
  kind: OrderKind;
  /** The agent, target or prop to attack or follow. Null for the other kinds. */
  victim: Ref;
  /** Whether the order runs after the agents' earlier orders, instead of replacing them. */
  queue: boolean;
  /** The formation of a move, a patrol or a follow. */
  formation: Formation;
  /**
   * For a move: the yaw of the formation and of the agents at the end, in degrees; or
   * THRONG_FACING_OF_TRAVEL.
   */
  facingDeg: number;
  /** Whether the group goes at the pace of its slowest. A formation always does. */
  matchSpeed: boolean;
}

/** A noise. */
export interface NoiseDef {
  /** Where the noise is made. */
  position: Vec3;
  /** Metres within which the noise is heard, through walls too. */
  radius: number;
  /** Seconds for which the noise attracts agents. */
  duration: number;
  /** The layers of the agents that hear the noise. */
  mask: number;
  /** Whether the noise attracts even agents that see their prey, as a decoy does. */
  distracts: boolean;
}

/** The properties of the agents that one call spawns. */
export interface SpawnDef {
  /** The agents' archetype. */
  archetype: ArchetypeId;
  /** The agents' target override, or null to let each choose a target. */
  target: TargetId;
  /** Any value, stored with each agent and repeated in its events. */
  userData: bigint;
  /** The direction that the agents face, in radians. */
  yaw: number;
  /** Metres in X and Z by which a position may move to reach walkable ground. */
  snapDistance: number;
  /** Multiplies the agents' max speed. */
  speedMultiplier: number;
  /** Whether each agent holds the position where it spawns. */
  holdPosition: boolean;
  /**
   * Whether throng_agents_spawn leaves out the positions that have no walkable ground within the snap
   * distance, or lie outside the world. Otherwise one such position refuses the whole call.
   */
  skipBadPositions: boolean;
}

/** What one hit does. Props, and targets that have health, are affected by `amount` alone. */
export interface Damage {
  /** The health that the victim loses. */
  amount: number;
  /**
   * The impulse along the hit's direction, in kg m/s. The velocity that it gives decays, ignores max speed,
   * and pushes other agents.
   */
  knockback: number;
  /** The upward impulse, in kg m/s. It needs grounding. */
  launch: number;
  /** Seconds for which the victim neither steers nor attacks. Of two stuns, the one that ends later counts. */
  stunTime: number;
  /** The fraction of its speed that the victim loses. A weaker slow has no effect while a stronger one lasts. */
  slow: number;
  /** Seconds that the slow lasts. */
  slowTime: number;
  /**
   * The health that the victim loses each second afterwards. A weaker burn has no effect while a stronger
   * one lasts.
   */
  burn: number;
  /** Seconds that the burn lasts. */
  burnTime: number;
  /** Any value. Events repeat it. */
  tag: number;
}

/** A gun, a bow or a launcher. Its shots are tested against simulated positions, not drawn ones. */
export interface Weapon {
  /** The damage to each thing that a shot hits. */
  damage: Damage;
  /** The projectile's speed, in m/s. With 0 the weapon is hitscan, and hits at once. */
  speed: number;
  /** How far hitscan reaches, and from how far a turret or an agent fires, in metres. */
  range: number;
  /** The projectile's lifetime, in seconds. */
  lifetime: number;
  /** The radius of the projectile or the beam, in metres. */
  radius: number;
  /** The gravity on the projectile, in m/s^2. */
  gravity: number;
  /** How many bodies a shot passes through before the one that stops it. */
  pierce: number;
  /** Above 0, a shot explodes where it ends, and damages everything in sight within this many metres. */
  blastRadius: number;
  /** The fraction of a blast's damage that is lost at the edge. */
  blastFalloff: number;
  /** The layers of the agents that a shot hurts. It passes through other agents, and through its owner. */
  hurtMask: number;
  /** The layers of the targets that a shot hurts. */
  targetMask: number;
  /**
   * The layers of the colliders that stop a shot. Unless this is 0, props and blocking modifiers stop it
   * too.
   */
  stopMask: number;
  /** Whether a shot damages breakable props. */
  hurtsProps: boolean;
}

/** How agents move and turn. Each agent gets a random value within each range, and keeps it for life. */
export interface MovementProfile {
  /** Shown by the inspector. */
  name: string;
  /** The top speed, in m/s. */
  maxSpeed: Range;
  /** The fastest gain of speed while steering, in m/s^2. */
  acceleration: Range;
  /** The fastest loss of speed when nothing steers, in m/s^2. */
  braking: Range;
  /** How fast velocity follows steering, per second. Lower feels heavier. */
  steeringResponse: Range;
  /** The fastest turn, in degrees a second. */
  maxTurnSpeedDeg: Range;
  /** The fastest change of turn speed, in degrees/s^2. */
  maxTurnAccelerationDeg: Range;
  /** What the agent faces. */
  orientation: Orientation;
  /** The weight of the goal in Orientation.Blend. */
  goalWeight: number;
  /** The weight of the movement in Orientation.Blend. */
  velocityWeight: number;
}

/** Lets only a few agents press on a target at once, while the others wait in a ring. */
export interface TurnTaking {
  /** Whether agents take turns. */
  enabled: boolean;
  /** How many agents may press on one target at once. */
  maxAttackers: number;
  /** Seconds before the turn passes to others. */
  cycleTime: number;
  /** Metres beyond the standoff point at which the others wait. */
  queueDistance: number;
}

/**
 * The approach behaviour: seeks a standoff point beside the target, and presses there. Blocked agents
 * slide round to free ground.
 */
export interface ApproachBehaviour {
  /** Whether the behaviour runs. */
  enabled: boolean;
  /** The behaviour's weight in the sum. */
  weight: number;
  /** The gap sought between the agent's body and the target's, in metres. */
  standoff: number;
  /** Metres from the standoff point within which the agent slows, and presses. */
  arrivalDistance: number;
  /** The fraction of full steering that the agent keeps while it presses. */
  pressStrength: number;
  /** Metres from the standoff point within which blocked agents try longer to slide. */
  surroundWidth: number;
  /** Seconds by which the standoff point lags behind a moving target. */
  trail: number;
  /** Lets only a few agents press at a time. */
  turnTaking: TurnTaking;
}

/**
 * The personal space behaviour (separation): steers away from neighbours, and more from nearer ones. It
 * only steers; body blocking is what removes overlap.
 */
export interface PersonalSpaceBehaviour {
  /** Whether the behaviour runs. */
  enabled: boolean;
  /** The behaviour's weight in the sum. */
  weight: number;
  /** The reach between the centres of equal bodies, in diameters. A larger one costs time. */
  radius: number;
}

/** The idle behaviour (wander): an agent with no goal strolls about. */
export interface IdleBehaviour {
  /** Whether the behaviour runs. */
  enabled: boolean;
  /** The behaviour's weight in the sum, which is also the fraction of max speed that the agent strolls at. */
  weight: number;
  /** How many times a second the agent changes direction. */
  pace: number;
  /** How far the agent strays from where it became idle, in metres. */
  leashRadius: number;
}

/** The retreat behaviour (flee): backs away from the target. */
export interface RetreatBehaviour {
  /** Whether the behaviour runs. */
  enabled: boolean;
  /** The behaviour's weight in the sum. */
  weight: number;
  /** Metres from the target within which the retreat has full strength. */
  startRadius: number;
  /** Metres from the target at which the retreat has faded to nothing. */
  stopRadius: number;
}

/**
 * The group pull behaviour (cohesion): steers to the mean position of nearby agents that have the same
 * target.
 */
export interface GroupPullBehaviour {
  /** Whether the behaviour runs. */
  enabled: boolean;
  /** The behaviour's weight in the sum. */
  weight: number;
  /** Metres within which other agents count. */
  radius: number;
  /** The most neighbours that are looked at. */
  sampleLimit: number;
}

/** The catch-up behaviour (pursuit): aims at where the target will be, unless a wall is in the way. */
export interface CatchUpBehaviour {
  /** Whether the behaviour runs. */
  enabled: boolean;
  /** The behaviour's weight in the sum. */
  weight: number;
  /** Seconds of the target's velocity to lead by. */
  lookAhead: number;
  /** Further seconds for each metre to the target. */
  lookAheadPerMetre: number;
  /** The longest lead, in metres. */
  maxLead: number;
}

/** The orbit behaviour (strafe): circles the target while facing it. */
export interface OrbitBehaviour {
  /** Whether the behaviour runs. */
  enabled: boolean;
  /** The behaviour's weight in the sum. */
  weight: number;
  /** The preferred distance from the target, in metres. */
  radius: number;
  /** Which way the agent circles. */
  direction: OrbitDirection;
}

/** How an agent notices and forgets its prey. It is always aware of a destination. */
export interface Awareness {
  /** Metres within which awareness rises. */
  sightDistance: number;
  /** Seconds from 0 to 1 with the target in sight. */
  riseTime: number;
  /** Seconds from 1 to 0 with it out of sight. */
  decayTime: number;
  /** Whether a wall hides the target. */
  wallsBlockSight: boolean;
  /** Whether an agent that has lost its target follows neighbours that have not. */
  followCrowd: boolean;
  /** Metres within which those neighbours must be. */
  followRadius: number;
  /** The full angle of the agent's field of view, for prey and hostile agents, in degrees; 0 for all round. */
  sightConeDeg: number;
  /** Metres within which the agent gains awareness from others that have the same prey; 0 for never. */
  spreadRadius: number;
}

/** How an agent answers an attack, and how far it goes to fight. */
export interface Stance {
  /**
   * Seconds for which the agent stays aware, at any distance, of a hostile agent or prey that hurt it; 0 for
   * never.
   */
  retaliationTime: number;
  /** Metres within which the agent's friends learn of its attacker; 0 for no call for help. */
  callRadius: number;
  /** How far the agent chases from its post or its route before it returns, in metres; 0 for no limit. */
  leash: number;
  /** Whether the agent attacks only when ordered to. */
  holdFire: boolean;
  /** Whether the agent chases nothing, and attacks only what is in reach. It still obeys orders. */
  holdGround: boolean;
}

/**
 * An archetype's steering behaviours. They are weighted, summed, clamped to length 1, smoothed, and scaled
 * by max speed.
 */
export interface BehaviourProfile {
  /** Shown by the inspector. */
  name: string;
  /** Seeking the target. On by default. */
  approach: ApproachBehaviour;
  /** Separation. On by default. */
  personalSpace: PersonalSpaceBehaviour;
  /** Wandering. On by default. */
  idle: IdleBehaviour;
  /** Fleeing. Off by default. */
  retreat: RetreatBehaviour;
  /** Cohesion. Off by default. */
  groupPull: GroupPullBehaviour;
  /** Pursuit. Off by default. */
  catchUp: CatchUpBehaviour;
  /** Circling the target. Off by default. */
  orbit: OrbitBehaviour;
  /** How the agent notices and forgets its prey. */
  awareness: Awareness;
  /** Whether an agent with no route stays where it is, instead of going as near as possible. */
  stayWithoutRoute: boolean;
  /** Whether the agent heads straight for its goal, as a flyer over a maze does. */
  ignoreRoutes: boolean;
  /** How the agent responds to attacks, and how far it chases. */
  stance: Stance;
}

/** A melee attack: wind-up, one hit, recovery and cooldown. It misses if the victim has left. */
export interface SwingAttack {
  /** Whether the agent has this attack. */
  enabled: boolean;
  /** The damage of one hit. */
  damage: Damage;
  /** The gap between the two bodies within which a swing starts and hits, in metres. */
  reach: number;
  /** Seconds before the hit. */
  windUp: number;
  /** Seconds after the hit. */
  recovery: number;
  /** Further seconds before the next swing. */
  cooldown: number;
  /**
   * The fraction of its speed that the agent keeps through wind-up and recovery. Behind a fleeing victim it
   * adds the victim's speed, up to twice this fraction.
   */
  pace: number;
}

/** An attack that deals damage at intervals while two bodies touch. */
export interface ContactAttack {
  /** Whether the agent has this attack. */
  enabled: boolean;
  /** The damage of one tick. */
  damage: Damage;
  /** Seconds between ticks. */
  interval: number;
}

/** A ranged attack on a victim that is in range and in sight: wind-up, one shot, recovery and cooldown. */
export interface RangedAttack {
  /** Whether the agent has this attack. */
  enabled: boolean;
  /**
   * The weapon that the agent fires. It hurts the layers in its own masks, and those in the archetype's
   * hostile and target masks.
   */
  weapon: Weapon;
  /** The height of the muzzle, as a fraction of the body's height. */
  muzzleHeight: number;
  /** The most that a shot strays to either side. */
  spreadDeg: number;
  /** Seconds before the shot. */
  windUp: number;
  /** Seconds after the shot. */
  recovery: number;
  /** Further seconds before the next attack. */
  cooldown: number;
  /** The fraction of its speed that the agent keeps through wind-up and recovery. */
  pace: number;
}

/**
 * How agents attack their prey, hostile agents, and the props that block them. An archetype can have
 * several kinds of attack. None passes through a wall or a floor.
 */
export interface AttackProfile {
  /** Shown by the inspector. */
  name: string;
  /** Melee. Off by default. */
  swing: SwingAttack;
  /** Damage by touch. Off by default. */
  contact: ContactAttack;
  /** Shooting. Off by default. Where both could begin, a swing is preferred. */
  ranged: RangedAttack;
  /**
   * The layers of the agents that this archetype fights. An agent leaves its route for the nearest one that
   * it can reach, and resumes afterwards.
   */
  hostileMask: number;
  /** The gap within which an agent notices a hostile agent, in metres. */
  aggroRadius: number;
}

/**
 * A sphere that turns with an agent, such as its head. A ray that meets a hitbox reports its tag, even
 * inside the body.
 */
export interface Hitbox {
  /** The number that hits report; 0 for no hitbox. */
  tag: number;
  /** The centre, relative to the agent's feet, with Z forward. */
  position: Vec3;
  /** The radius, in metres. */
  radius: number;
  /** Multiplies the damage of a shot that meets the hitbox. */
  damageFactor: number;
}

/** The timing of an agent's animations. */
export interface AnimationProfile {
  /** Metres that the agent walks in one loop of its move animation. */
  stride: number;
  /** Seconds of the hit animation, and of the flash. */
  hitTime: number;
  /** Seconds for which the agent's corpse is drawn. A corpse blocks nobody. */
  corpseTime: number;
}

/**
 * How a `flying` archetype chooses its height. By default a flyer keeps the height at which it spawned,
 * follows the routes on the ground, and rises only over ground that would block it.
 */
export interface FlightProfile {
  /**
   * Metres from the ground up to the flyer's feet. Each agent gets its own value. With 0, a flyer keeps the
   * height at which it spawned.
   */
  hoverHeight: Range;
  /** How fast the flyer gains or loses height, in m/s. */
  climbRate: number;
  /**
   * The highest wall that the flyer rises to cross, in metres above the ground under it. It goes round
   * higher ones.
   */
  ceiling: number;
  /** Whether the flyer dives for each swing or touch, and then climbs again. */
  dives: boolean;
  /** How fast the flyer loses height in a dive, in m/s. */
  diveRate: number;
}

/**
 * Whether an archetype piles up against a wall that no route leads round, and spills over it. It needs
 * grounding. StackingSettings has the speed of the climb and the highest wall.
 */
export interface ClimbingProfile {
  /** Whether the archetype climbs. The world's `stacking.enabled` turns climbing on for all. */
  enabled: boolean;
  /** The layers of the colliders that the archetype can climb. */
  wallMask: number;
}

/** A type of agent. */
export interface ArchetypeDef {
  /** Shown in traces and by the inspector. */
  name: string;
  /** The body's radius, in metres. */
  radius: number;
  /** The body's height, in metres. Bodies whose heights do not overlap pass each other. */
  height: number;
  /** The body's mass, in kilograms. The lighter of two bodies gives way more. */
  mass: number;
  /** Whether the agent stays where it is put. It neither steers nor is pushed. */
  immovable: boolean;
  /** Whether the agent flies. Colliders block a flyer, and the surface does not. */
  flying: boolean;
  /** The agent's layer, from 0 to 31. */
  layer: number;
  /** The layers of the agents that it collides with. Two agents collide only if each has the other's layer. */
  collisionMask: number;
  /** The layers of the targets that the agent may choose. */
  targetMask: number;
  /** How the agent moves. */
  movement: MovementProfile;
  /** How the agent steers. */
  behaviour: BehaviourProfile;
  /** The agent's full health. */
  health: number;
  /** How the agent attacks. By default it is harmless. */
  attack: AttackProfile;
  /** Parts of the body that a hit can report. */
  hitboxes: Hitbox[];
  /** The timing of the animations that throng_write_instances reports. */
  animation: AnimationProfile;
  /**
   * Whether the agent never steers or attacks, like a pickup. It can still be pushed, hit and found by
   * queries.
   */
  passive: boolean;
  /** How the agent flies, if it is `flying`. */
  flight: FlightProfile;
  /** Whether the agent piles up against walls. */
  climbing: ClimbingProfile;
}

/** A blow: one hit on chosen victims. */
export interface BlowDef {
  /** What the hit does. */
  damage: Damage;
  /** The direction of the knockback. It need not have length 1. */
  direction: Vec3;
  /** Who deals the hit. Events report it. */
  source: Ref;
}

/** A blast: damage over a sphere, as from an explosion. */
export interface BlastDef {
  /** The damage at the centre. Knockback is outward. */
  damage: Damage;
  /** The centre of the blast. */
  position: Vec3;
  /** How far the blast reaches, to the surface of a body, in metres. */
  radius: number;
  /** The fraction of the amount and the impulses that is lost at the edge. */
  falloff: number;
  /** The layers of the agents that the blast hurts. */
  hurtMask: number;
  /** The layers of the targets that the blast hurts. */
  targetMask: number;
  /** The layers of the colliders that give cover; 0 for no cover. */
  coverMask: number;
  /** Whether the blast damages breakable props. */
  hurtsProps: boolean;
  /** Who causes the blast. Events report it. */
  source: Ref;
}

/** The id of a projectile. It is stale once the projectile is gone. All zero is null. */
export interface ProjectileId {
  index: number;
  generation: number;
}

/** One shot. */
export interface ShotDef {
  /** The weapon that is fired. */
  weapon: Weapon;
  /** The position of the muzzle. */
  from: Vec3;
  /** The direction of the shot. It need not have length 1. */
  direction: Vec3;
  /** Who fires the shot. */
  owner: Ref;
}

/** A projectile in flight. */
export interface Projectile {
  /** The projectile's id. */
  id: ProjectileId;
  /** Who fired the projectile. */
  owner: Ref;
  /** The projectile's motion after the last step. */
  position: Vec3;
  /** The projectile's motion after the last step. */
  velocity: Vec3;
  /** The projectile's radius, in metres. */
  radius: number;
  /** The tag of the projectile's damage. */
  tag: number;
}

/** The id of a turret. It is stale once the turret is gone. All zero is null. */
export interface TurretId {
  index: number;
  generation: number;
}

/**
 * A turret: a weapon that fires automatically at the nearest agent that it can hurt, in range and in
 * sight. It leads a moving agent.
 */
export interface TurretDef {
  /** The weapon that the turret fires. */
  weapon: Weapon;
  /** The position of the muzzle. With a carrier, it is relative to the carrier's feet. */
  position: Vec3;
  /** The agent or target that the turret is attached to and is destroyed with; or none. */
  carrier: Ref;
  /** Seconds between shots. */
  interval: number;
  /** Whether the turret fires. */
  enabled: boolean;
}

/** The id of a collider. It is stale once the collider is gone. All zero is null. */
export interface ColliderId {
  index: number;
  generation: number;
}

/** A collider. Fill the fields that its shape names. Arrays are copied. */
export interface ColliderDef {
  /** The collider's shape. */
  shape: Shape;
  /** The position of the collider's local origin. */
  position: Vec3;
  /** The rotation about the local origin. */
  rotation: Quat;
  /** The collider's layer, from 0 to 31, for the obstacle, ground, walkable and unwalkable masks. */
  layer: number;
  /** Whether the collider is only a volume to detect. A trigger is neither ground nor baked. */
  trigger: boolean;
  /** Half the size of a box, in metres. */
  halfExtents: Vec3;
  /** The radius of a sphere, a capsule or a cylinder, in metres. */
  radius: number;
  /** The length of a capsule, a cylinder or a polygon along its local Y, in metres. */
  length: number;
  /** A heightfield's samples along X and Z. */
  columns: number;
  /** A heightfield's samples along X and Z. */
  rows: number;
  /** Metres between a heightfield's samples. */
  spacing: number;
  /** How many vertices a mesh, a convex hull or a polygon has. */
  vertexCount: number;
  /** How many triangles a mesh has. */
  triangleCount: number;
  /** Any value. Hits report it. */
  userData: bigint;
  /** Bytes from one vertex to the next; 0 for a plain array. */
  vertexStride: number;
  /**
   * The scale along the local axes, applied before the rotation. A negative part mirrors the collider, and
   * its front faces stay front faces.
   */
  scale: Vec3;
  /** Reserved for later versions. */
  reserved2: number;
}

/** A ray cast, or a sphere cast along a ray. */
export interface CastDef {
  /** The start and the end of the cast. */
  from: Vec3;
  /** The start and the end of the cast. */
  to: Vec3;
  /** The sphere's radius, in metres; 0 for a ray. */
  radius: number;
  /** The layers that the cast can hit. */
  mask: number;
  /** Whether the cast hits triggers too. */
  triggers: boolean;
}

/** The first collider that a cast hit. */
export interface ColliderHit {
  /** The collider, or null for a miss. The other fields are then zero. */
  collider: ColliderId;
  /** Metres along the cast. It is 0 if the cast began inside a closed shape, or touching one. */
  distance: number;
  /** The point of contact. */
  point: Vec3;
  /** A unit vector out of the collider, toward the cast. */
  normal: Vec3;
  /** The collider's user data. */
  userData: bigint;
}

/**
 * A flat rectangle of square tiles. If all grids have the same cell size and height, and lie a whole
 * number of cells apart, their tiles become the surface's cells, with walls all round. Where they overlap,
 * a solid tile wins, and then the higher cost. Any other grids are baked as meshes are.
 */
export interface TileGridDef {
  /** Tiles along X. */
  columns: number;
  /** Tiles along Z. */
  rows: number;
  /** The side of a tile, in metres. */
  cellSize: number;
  /** The corner with the least X and Z, at the height of the ground. */
  origin: Vec3;
  /** The height of the solid tiles, in metres, for casts and for agents that fly or climb. */
  wallHeight: number;
  /** The grid's layer, from 0 to 31, as in ColliderDef. */
  layer: number;
  /** Whether the grid is only a volume to detect. */
  trigger: boolean;
  /** Any value. Hits report it. */
  userData: bigint;
}

/** The options that are fixed when a level is created. */
export interface LevelDef {
  /** How many threads share a bake, or THRONG_THREADS_AUTO. Results do not depend on it. */
  threads: number;
}

/** The id of a link. It is stale once the link is gone. All zero is null. */
export interface LinkId {
  index: number;
  generation: number;
}

/** A link. */
export interface LinkDef {
  /** How an agent crosses. Nothing blocks it meanwhile, and it can still be hit. */
  path: LinkPath;
  /** The link's two ends, on the ground. */
  from: Vec3;
  /** The link's two ends, on the ground. */
  to: Vec3;
  /** Whether the link also leads from `to` to `from`. */
  bothWays: boolean;
  /** Metres from an end within which agents enter. An agent too large to stand there does not use the link. */
  radius: number;
  /** The link's cost to a route, in metres of open ground. */
  cost: number;
  /** Seconds that a crossing takes. */
  duration: number;
  /** Seconds between two agents entering. The others queue. */
  interval: number;
  /** The height of a jump, in metres. */
  arcHeight: number;
  /** The layers of the agents that use the link. */
  mask: number;
  /** Whether the link is a drop that the bake found. The next bake of its region removes it. */
  baked: boolean;
  /** Any value that the game wants to keep with the link. */
  userData: bigint;
}

/** The id of a director. It is stale once the director is gone. All zero is null. */
export interface DirectorId {
  index: number;
  generation: number;
}

/** The id of a spawner. It is stale once the spawner is gone. All zero is null. */
export interface SpawnerId {
  index: number;
  generation: number;
}

/** One archetype of a director's mix. */
export interface MixEntry {
  /** The archetype, or null for an unused entry. */
  archetype: ArchetypeId;
  /** How often it spawns, relative to the other entries. */
  weight: number;
}

/** A director (wave manager). */
export interface DirectorDef {
  /** When the director spawns. */
  mode: DirectorMode;
  /** The archetypes that the director spawns. */
  mix: MixEntry[];
  /** The target override of the spawned agents, or null. */
  target: TargetId;
  /** The user data of the spawned agents. */
  userData: bigint;
  /** How many agents one shot spawns. */
  batch: number;
  /** How many agents spawn in a second. */
  rate: number;
  /** How many agents an encounter has. */
  total: number;
  /** The most of the director's agents that are alive at once; 0 for no limit. */
  maxAlive: number;
  /** The most agents that spawn in a step. The rest wait. */
  maxPerStep: number;
  /** The fraction by which `batch`, `rate` and `max_alive` grow each minute. */
  ramp: number;
  /** The highest factor by which the ramp multiplies them. */
  rampLimit: number;
  /** Whether the director runs. */
  enabled: boolean;
}

/** A director's counts. */
export interface DirectorState {
  /** How many of the director's agents are alive. */
  alive: number;
  /** How many have spawned since the director was created, or its encounter began. */
  spawned: number;
  /** How many are due, and have not spawned yet. */
  waiting: number;
  /** Steps in which the director found no free point, or the world was full. */
  failures: number;
  /** The factor that the ramp has reached. */
  difficulty: number;
  /** Whether the encounter is over. */
  finished: boolean;
}

/**
 * A spawner (spawn area). It uses only points that are walkable and free, and have a route to a target.
 * Flyers and climbers need no route.
 */
export interface SpawnerDef {
  /** The director that uses the spawner. */
  director: DirectorId;
  /** How often it is used, relative to the director's other spawners. */
  weight: number;
  /** The spawner's shape. */
  shape: SpawnerShape;
  /** The centre. With `follow`, it is relative to that target. */
  position: Vec3;
  /** A target that the spawner moves with, or null. The spawner is idle while that target is gone. */
  follow: TargetId;
  /** The inner and outer radius of a ring, in metres. */
  radius: Range;
  /** Half the size of a rectangle, in metres. */
  halfExtents: Vec3;
  /** Whether agents must spawn outside every view. */
  offScreen: boolean;
  /** How many of `points` are used. */
  pointCount: number;
  /** The points, relative to the centre. */
  points: Vec3[];
}

/**
 * The recycler moves agents that have fallen behind a player to the ground ahead. Each agent is judged by
 * the nearest player. `combat_radius`, `support_radius` and `recycle_radius` should rise in that order, as
 * should `combat_radius` and the two ends of `front_distance`. A distance that is out of order is raised
 * to the one before it.
 */
export interface RecyclerSettings {
  /** Whether the recycler runs. */
  enabled: boolean;
  /** The layers of the prey that are players. */
  playerMask: number;
  /** The layers of the agents that the recycler may move. */
  mask: number;
  /** How the recycler moves agents. */
  mode: RecycleMode;
  /** Seconds between the recycler's ticks. */
  tickInterval: number;
  /** Metres from a player within which no agent is taken or placed. */
  combatRadius: number;
  /** Metres from a player within which no agent is taken. */
  supportRadius: number;
  /** Metres from a player beyond which agents are taken first. */
  recycleRadius: number;
  /** Whether agents are taken and placed only outside every view. */
  requireOffscreen: boolean;
  /** Seconds for which an agent must have been out of view. */
  graceTime: number;
  /** Added to the score of an agent that is behind the player. */
  behindBonus: number;
  /** The fraction of the agents behind the player that always stay there. */
  keepBehindQuota: number;
  /** The most agents that are moved in a tick. */
  maxPerTick: number;
  /** Whether forward is the player's facing, and not its smoothed direction of travel. */
  useFacing: boolean;
  /** Metres from the player at which agents are placed. */
  frontDistance: Range;
  /** The full angle round forward within which agents are placed. */
  frontArcDeg: number;
  /** A margin round the screen where no agent is placed, as a fraction of the screen. */
  viewportPadding: number;
  /** How many points are tried for one agent, before it waits for a later tick. */
  maxPlacementAttempts: number;
  /** How many agents may find no point before the tick ends. This bounds a tick's time. */
  maxFailuresPerTick: number;
}

/** What the recycler has done, summed over all its ticks. */
export interface RecyclerCounts {
  /** Ticks that have run. */
  ticks: number;
  /** Agents that could have been taken. */
  candidates: bigint;
  /** Agents that were moved. */
  recycled: bigint;
  /** Agents that were skipped because of `keep_behind_quota`. */
  keptBehind: bigint;
  /** Agents for which every point was rejected. */
  unplaced: bigint;
  /** Points rejected for being within a player's combat radius. */
  tooNear: bigint;
  /** Points rejected for being in a view. */
  onScreen: bigint;
  /** Points rejected for having no ground or no room. */
  unwalkable: bigint;
  /** Points rejected for having no route to the player. */
  unreachable: bigint;
  /** Points rejected because another body was there. */
  occupied: bigint;
}

/** The id of a modifier. It is stale once the modifier is gone. All zero is null. */
export interface ModifierId {
  index: number;
  generation: number;
}

/** A modifier. */
export interface ModifierDef {
  /** The modifier's outline. */
  shape: ModifierShape;
  /** The centre. With a `collider`, it is in that collider's frame. */
  position: Vec3;
  /** The yaw of a box. With a `collider`, it is in that collider's frame. */
  yaw: number;
  /** Half the size, in metres. The modifier acts on the floors that it stands on or reaches. */
  halfExtents: Vec3;
  /** The radius of a disc, in metres. */
  radius: number;
  /** Whether the modifier keeps agents out. Agents under a new one are moved out. */
  blocksAgents: boolean;
  /** How routes treat the modifier. */
  route: ModifierRoute;
  /** The cost factor for ModifierRoute.Costly. Where several overlap, the highest counts. */
  cost: number;
  /** The collider that the modifier is attached to and is destroyed with; or null. */
  collider: ColliderId;
  /** How far any part of the modifier may move before routes are updated, in metres. */
  moveThreshold: number;
  /** The layers of the agents that the modifier affects. The rest pass, on routes of their own. */
  mask: number;
  /** Any value. Hits report it. */
  userData: bigint;
}

/** The id of a prop. It is stale once the prop is gone. All zero is null. */
export interface PropId {
  index: number;
  generation: number;
}

/** A prop: an upright box, which needs no baked surface. */
export interface PropDef {
  /** What the crowd does to the prop. It cannot be changed later. */
  kind: PropKind;
  /** The prop's centre. */
  position: Vec3;
  /** The prop's rotation about its centre, in radians. */
  yaw: number;
  /** Half the prop's size, in metres. */
  halfExtents: Vec3;
  /** Whether agents can pass, as through an open door. */
  open: boolean;
  /** The full health of a breakable prop. */
  health: number;
  /**
   * The longest detour that routes prefer to breaking the prop, in metres. It shrinks with the prop's
   * health.
   */
  detour: number;
  /** Whether routes go round a prop that is not breakable, instead of through it. */
  blocksRoutes: boolean;
  /** Newtons that each pressing agent adds. */
  forcePerAgent: number;
  /** The most newtons that the crowd adds in all. */
  maxCrowdForce: number;
  /** The mass of a sliding prop, in kilograms. */
  mass: number;
  /** How fast a sliding prop loses speed, per second. */
  drag: number;
  /** Any value. Hits and events report it. */
  userData: bigint;
}

/** A prop's present state. */
export interface PropState {
  /** The health that a breakable prop has left; 0 when it is broken. */
  health: number;
  /** How many agents pressed on a pushable or sliding prop in the last step. */
  pressing: number;
  /**
   * The crowd's force on the prop, in newtons. It is the mean over the steps of the last step or advance
   * call that ran any.
   */
  force: Vec2;
  /** The crowd's mean torque about the centre, in N m. A positive torque increases the yaw. */
  torque: number;
  /** The velocity of a sliding prop, in m/s. */
  velocity: Vec2;
}

/** The id of a trigger. It is stale once the trigger is gone. All zero is null. */
export interface TriggerId {
  index: number;
  generation: number;
}

/** A trigger volume. */
export interface TriggerDef {
  /** The volume's shape. */
  shape: TriggerShape;
  /** The centre. With a carrier, it is relative to the carrier's feet. */
  position: Vec3;
  /** The yaw of a box. */
  yaw: number;
  /** Half the size of a box, in metres. */
  halfExtents: Vec3;
  /** The radius of a sphere, in metres. */
  radius: number;
  /** The layers of the agents that the volume detects. */
  mask: number;
  /** The layers of the colliders that hide an agent from the centre; 0 for none. */
  coverMask: number;
  /** The damage to an agent as it enters, and again at each interval. Knockback is outward. */
  damage: Damage;
  /** Seconds between hits on an agent that stays inside. */
  interval: number;
  /** The agent or target that the volume is attached to and is destroyed with; or none. */
  carrier: Ref;
  /** How fast the volume circles its carrier, in radians a second. */
  orbitSpeed: number;
  /** Whether the volume detects agents. */
  enabled: boolean;
  /** Any value that the game wants to keep with the volume. */
  userData: bigint;
}

/** A trigger volume's present state. */
export interface TriggerState {
  /** How far the volume has orbited its carrier, in radians. This turns both its position and its yaw. */
  angle: number;
}

/** An agent has come to rest at its destination, or behind those who have. */
export interface ArrivalEvent {
  /** The step count after the step in which it arrived. */
  step: bigint;
  /** The agent's user data. */
  userData: bigint;
  /** The agent that arrived. */
  agent: AgentId;
  /** The target that the agent reached, or null. */
  target: TargetId;
  /** The order or noise whose point the agent reached, or null. */
  order: OrderId;
}

/**
 * A moving collider has pressed an agent against a wall. It is raised again only after the agent has come
 * free.
 */
export interface CrushEvent {
  /** The step count after the step in which it happened. */
  step: bigint;
  /** The agent's user data. */
  userData: bigint;
  /** The agent that is caught. */
  agent: AgentId;
  /** The collider that presses on it; null for a flow modifier that is attached to no collider. */
  collider: ColliderId;
}

/** An agent has fallen to the kill height. It stays there until the game despawns or relocates it. */
export interface FallEvent {
  /** The step count after the step in which it happened. */
  step: bigint;
  /** The agent's user data. */
  userData: bigint;
  /** The agent that fell. */
  agent: AgentId;
}

/** An agent has begun to wind up a swing, or an agent or a turret has fired. */
export interface AttackEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The agent or turret that attacks. */
  attacker: Ref;
  /** What it attacks. */
  victim: Ref;
  /** The positions of the attacker and the victim. */
  from: Vec3;
  /** The positions of the attacker and the victim. */
  to: Vec3;
}

/** An agent, a target or a prop has been hit. */
export interface DamageEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The victim's user data. */
  userData: bigint;
  /** What was hit. */
  victim: Ref;
  /** What hit it: an agent, a projectile, a trigger, a turret, or what the game named. */
  source: Ref;
  /** Who gets the credit: who fired the projectile or carries the source, or else the source. */
  owner: Ref;
  /** The tag of the damage. */
  tag: number;
  /** The tag of the hitbox that was hit, or 0. */
  hitbox: number;
  /** The damage after falloff and the hitbox's factor. */
  amount: number;
  /** The impulse in kg m/s, for the game to apply to a target. */
  knockback: number;
  /** Where the hit landed. */
  point: Vec3;
  /** The direction of the hit: a unit vector, or zero. */
  direction: Vec3;
}

/** An agent's or a target's health has run out. An agent's id is already stale. */
export interface DeathEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The user data of the agent or the target. */
  userData: bigint;
  /** The agent that died. */
  agent: AgentId;
  /** The agent's archetype. */
  archetype: ArchetypeId;
  /** Where it died. */
  position: Vec3;
  /** The cause of the last hit, as in DamageEvent. */
  source: Ref;
  /** The cause of the last hit, as in DamageEvent. */
  owner: Ref;
  /** The tag of the last hit's damage. */
  tag: number;
  /** The tag of the hitbox that the last hit met, or 0. */
  hitbox: number;
  /** The target that died, or null. When it is set, `agent` and `archetype` are null. */
  target: TargetId;
}

/** A shot has ended: on something, or at the end of its range or lifetime. */
export interface ImpactEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The shot and who fired it, as in DamageEvent. */
  source: Ref;
  /** The shot and who fired it, as in DamageEvent. */
  owner: Ref;
  /** What stopped the shot, if anything did. */
  what: Ref;
  /** The tag of the shot's damage. */
  tag: number;
  /** Where the shot ended. */
  point: Vec3;
  /** The normal of the surface that stopped the shot, or zero. */
  normal: Vec3;
}

/** An agent has entered or left a trigger volume. */
export interface TriggerEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The agent's user data. */
  userData: bigint;
  /** The agent. Its id is stale if it left by dying. */
  agent: AgentId;
  /** The trigger volume. */
  trigger: TriggerId;
  /** 1 if the agent entered, and 0 if it left. */
  entered: boolean;
}

/** A prop has broken. */
export interface BreakEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The prop's user data. */
  userData: bigint;
  /** The prop that broke. */
  prop: PropId;
  /** The cause of the last hit, as in DamageEvent. */
  source: Ref;
  /** The cause of the last hit, as in DamageEvent. */
  owner: Ref;
}

/**
 * A director or the recycler has spawned, despawned or relocated an agent, or its ground has been
 * unloaded.
 */
export interface PopulationEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The agent's user data. */
  userData: bigint;
  /** The agent. */
  agent: AgentId;
  /** The agent's archetype. */
  archetype: ArchetypeId;
  /** Where the agent is, or last was. */
  position: Vec3;
  /** The director that the agent belongs to, or null. */
  director: DirectorId;
}

/** The last agent of a director's encounter is gone. */
export interface EncounterEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The director whose encounter has ended. */
  director: DirectorId;
}

/** An agent has entered a link, or has left it at the other end. */
export interface LinkEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The agent's user data. */
  userData: bigint;
  /** The agent. Its id is stale if it left by dying. */
  agent: AgentId;
  /** The link. */
  link: LinkId;
  /** 1 if the agent entered, and 0 if it left. */
  entered: boolean;
  /** Whether the agent goes from the link's `to` to its `from`. */
  backward: boolean;
}

/** An agent has noticed or lost its prey, or has picked or lost a hostile agent. */
export interface AttentionEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The agent's user data. */
  userData: bigint;
  /** The agent. */
  agent: AgentId;
  /** The target or hostile agent, which may be gone by now. */
  quarry: Ref;
  /** 1 if the agent gained its quarry, and 0 if it lost it. */
  acquired: boolean;
}

/** An order has ended. Its id is stale by now. */
export interface OrderEvent {
  /** The step count after the step in which it ended. */
  step: bigint;
  /** The order that ended. */
  order: OrderId;
  /** The kind of order. */
  kind: OrderKind;
  /** How the order ended. */
  outcome: OrderOutcome;
}

/**
 * What happened in all the steps of the last throng_world_step or throng_world_advance, and in the calls
 * before it. Each kind is turned on or off in the settings. Later versions add kinds at the end.
 */
export interface Events {
  /** An array of ArrivalEvent. */
  arrivals: ArrivalEvent[];
  /** An array of CrushEvent. */
  crushed: CrushEvent[];
  /** An array of FallEvent. */
  falls: FallEvent[];
  /** An array of AttackEvent. */
  attacks: AttackEvent[];
  /** An array of DamageEvent. */
  damage: DamageEvent[];
  /** An array of DeathEvent. */
  deaths: DeathEvent[];
  /** An array of ImpactEvent. */
  impacts: ImpactEvent[];
  /** An array of TriggerEvent. */
  triggers: TriggerEvent[];
  /** An array of BreakEvent. */
  breaks: BreakEvent[];
  /** An array of PopulationEvent: by directors and the recycler. */
  spawns: PopulationEvent[];
  /** An array of PopulationEvent: by the recycler, and with unloaded ground. */
  despawns: PopulationEvent[];
  /** An array of PopulationEvent: by the recycler. */
  relocations: PopulationEvent[];
  /** An array of EncounterEvent. */
  encounters: EncounterEvent[];
  /** An array of LinkEvent. */
  links: LinkEvent[];
  /** An array of AttentionEvent. */
  attention: AttentionEvent[];
  /** An array of OrderEvent. */
  orders: OrderEvent[];
}

/** The options that are fixed when a world is created. */
export interface WorldDef {
  /** How many agents there is room for. Spare room costs memory, and no time. */
  capacity: number;
  /** The seed of all the world's random numbers. */
  seed: bigint;
  /**
   * How many threads share a step, the caller's included, or THRONG_THREADS_AUTO. With task hooks, how many
   * workers to split the work for. Results do not depend on it.
   */
  threads: number;
  /** The instruction set of the kernels. Results do not depend on it. */
  simd: Simd;
  /**
   * How many of the game's units make a metre, such as 100 for centimetres. Every length, speed, impulse and
   * force that goes into or out of the world and its surface is in those units; only messages stay in
   * metres. Start defs from throng_world_get_defaults.
   */
  unitsPerMetre: number;
  /** Which way is up. Like the units, it is no part of the hash or of a save. */
  plane: Plane;
}

/** The lengths and the plane that a world's calls take and give. */
export interface Units {
  /** As `units_per_metre` in WorldDef. */
  perMetre: number;
  /** Which way is up. */
  plane: Plane;
}

/** A world's statistics. */
export interface Stats {
  /** Live agents. */
  agents: number;
  /** How many agents there is room for. */
  capacity: number;
  /** Live agents, by LodTier. */
  agentsInTier: number[];
  /** Agents that sleep. */
  dormant: number;
  /** Agents that have stopped steering in a crush. */
  surrendered: number;
  /** Registered targets. */
  targets: number;
  /** Targets that hold a slot, and so are chased. */
  activeTargets: number;
  /** Threads that share a step. */
  threads: number;
  /** The instruction set in use. */
  simd: Simd;
  /** The memory that the world holds, in bytes. */
  memoryBytes: bigint;
  /** Milliseconds by Pass in the last step, with `time_passes` on. */
  passMs: number[];
  /** The rolling mean of `pass_ms`, over about 60 steps. */
  meanPassMs: number[];
}

/** A camera, for games that have no view matrix to hand. */
export interface CameraDef {
  /** The position of the camera. */
  position: Vec3;
  /** The point in the middle of the screen. Looking straight down, -Z is at the top. */
  lookAt: Vec3;
  /** Whether the projection is orthographic, and not perspective. */
  orthographic: boolean;
  /** For perspective: the vertical field of view. */
  fieldOfViewDeg: number;
  /** For orthographic: metres from the top of the screen to the bottom. */
  height: number;
  /** The screen's width divided by its height. */
  aspect: number;
  /** The distances of the near and far planes, in metres. */
  nearDistance: number;
  /** The distances of the near and far planes, in metres. */
  farDistance: number;
  /**
   * Which way is up. With Plane.Xy, looking straight down, +Y is at the top. The camera's lengths may be in
   * any one unit.
   */
  plane: Plane;
}

/**
 * The layout of an instance buffer, and how to fill it. Offsets are in bytes from the start of an
 * instance.
 */
export interface InstanceDef {
  /** Bytes from one instance to the next. */
  stride: number;
  /** The format of the transform. */
  transform: Transform;
  /** The offset of the transform. */
  transformOffset: number;
  /** The offset of a AgentId. */
  idOffset: number;
  /** The offset of a ArchetypeId. */
  archetypeOffset: number;
  /** The offset of a Animation. */
  animationOffset: number;
  /** The offset of the animation's phase, a float from 0 to 1. */
  phaseOffset: number;
  /** The offset of the hit flash, a float that falls from 1 to 0. */
  flashOffset: number;
  /**
   * The offset of the agent's scale, a float. Matrices include the scale already. By default it is not
   * written.
   */
  scaleOffset: number;
  /** The offset of AgentField.Clip, an int32_t. By default it is not written. */
  clipOffset: number;
  /** The offset of AgentField.Variant, an int32_t, which a corpse keeps. By default it is not written. */
  variantOffset: number;
  /** Where between steps agents are drawn. */
  interpolation: Interpolation;
  /**
   * Seconds by which a packed crowd lags, to hide its jostling; 0 for none. An agent in the open does not
   * lag.
   */
  smoothing: number;
  /** The farthest that smoothing moves an agent, in radii of its body. */
  maxOffset: number;
  /** Whether to leave out the agents that are outside `view`. */
  cull: boolean;
  /** The view to cull against. */
  view: View;
  /** Whether to sort the instances into one run for each archetype, in order of archetype id. */
  groupByArchetype: boolean;
  /**
   * Whether the animation, the clip and the variant are written as floats, for shaders that can read nothing
   * else.
   */
  integersAsFloats: boolean;
  /**
   * From 0 to 1: how far this frame is through a step, for a game that calls throng_world_step from its own
   * fixed loop. The default, -1, stands for throng_world_step_fraction.
   */
  stepFraction: number;
  /** Whether to measure the bounds for throng_get_instance_bounds. */
  measureBounds: boolean;
}

/** One instance, as the default InstanceDef lays it out. */
export interface Instance {
  /** The position of the agent's feet. */
  position: Vec3;
  /** The direction that the agent faces, in radians. */
  yaw: number;
  /** The agent's id. It is stale for a corpse. */
  id: AgentId;
  /** The agent's archetype. */
  archetype: ArchetypeId;
  /** The animation to play. */
  animation: Animation;
  /** How far the animation has run, from 0 to 1. */
  phase: number;
  /** Falls from 1 to 0 after a hit. */
  flash: number;
}

/** How to bake. */
export interface BakeDef {
  /**
   * The radius of the smallest body that routes are for, in metres. A gap narrower than twice this is
   * closed, and 0 closes none. THRONG_BAKE_AUTO takes the smallest archetype's radius, or 0.5; a tile grid
   * then keeps its corridors of one tile.
   */
  clearanceRadius: number;
  /**
   * The extra cost of ground at a wall, as a fraction of its normal cost, so that routes go round corners
   * with room to spare. 0 turns it off, and gives shortest routes.
   */
  wallClearanceStrength: number;
  /** Metres from a wall at which that extra cost has faded to nothing. */
  wallClearanceDistance: number;
  /**
   * The side of a cell, in metres. THRONG_BAKE_AUTO takes a tile grid's own, or else four fifths of the
   * clearance radius, from 0.1 to 1 m, raised if the level would have more than four million cells.
   */
  cellSize: number;
  /**
   * The headroom that a floor needs, in metres, for bodies of every height. With 0, a floor needs only
   * enough to be told apart from the floor above. With THRONG_BAKE_AUTO each agent needs its own height, and
   * the bake leaves out the floors that are too low for the shortest archetype, or for 1.5 m when there is
   * none.
   */
  agentHeight: number;
  /** The steepest ground that can be walked on. */
  maxSlopeDeg: number;
  /** The highest ledge that can be stepped up or down, in metres. */
  maxStepHeight: number;
  /** The layers that can be stood on. They block too. */
  walkableMask: number;
  /**
   * The layers that only block, even if they are in `walkable_mask`. The bake ignores a layer that is in
   * neither mask.
   */
  unwalkableMask: number;
  /**
   * Whether to bake an endless floor round the colliders. With EndlessFloor.Auto, a tile grid rules it out
   * too.
   */
  floor: EndlessFloor;
  /**
   * Whether to bake only what lies between `min` and `max`. If not, the bake takes the whole level, but
   * trims a bare plain that is far larger than what stands on it. Agents beyond the bounds steer straight.
   */
  bounded: boolean;
  /**
   * The highest ledge that a world's agents may drop from, in metres. The bake turns those ledges into
   * links; 0 makes none.
   */
  maxDropHeight: number;
  /** The corners of a bounded bake. */
  min: Vec3;
  /** The corners of a bounded bake. */
  max: Vec3;
}

/** A surface's statistics. */
export interface SurfaceInfo {
  /** 1 for the first bake of a world or level, and higher for each later one. */
  version: number;
  /** The extent of the grid along X and Z, in cells. */
  columns: number;
  /** The extent of the grid along X and Z, in cells. */
  rows: number;
  /** Cells that the level covers, solid ones included. */
  cells: number;
  /** Cells that a body of the clearance radius can use. */
  walkableCells: number;
  /** The most walkable cells in any one column. */
  floors: number;
  /** Sets of walkable cells with no route between them. */
  islands: number;
  /** Wall segments. */
  walls: number;
  /** The side of a cell, in metres. */
  cellSize: number;
  /** The clearance radius that was given or chosen, in metres. */
  clearanceRadius: number;
  /** The bounds. Column 0 and row 0 begin at `min`. */
  min: Vec3;
  /** The bounds. Column 0 and row 0 begin at `min`. */
  max: Vec3;
  /** Whether flow modifiers have changed any cells. The islands take no account of modifiers. */
  hasModifiers: boolean;
  /** The memory that the surface holds, in bytes. */
  memoryBytes: bigint;
}

/** One walkable cell. */
export interface Cell {
  /** The cell's index, from 0 up to the count of walkable cells. */
  index: number;
  /** The cell's place in the grid. */
  column: number;
  /** The cell's place in the grid. */
  row: number;
  /** Which of its column's walkable cells this is, from 0 at the bottom. */
  floor: number;
  /** The cell's island, from 0 for the largest. */
  island: number;
  /** The cell's centre, on the ground. */
  centre: Vec3;
  /** The radius of the largest body that routes lead through the cell, in metres, up to a cap. */
  clearance: number;
  /** The cost of a metre of the cell to a route, including the wall clearance. */
  cost: number;
  /** Bit k is set when the cell links to its neighbour k eighths of a turn from +X toward +Z. */
  links: number;
}

/** The foot of a straight piece of wall. With d = `to` - `from`, the open side lies toward (-d.z, d.x). */
export interface Wall {
  /** The wall's two ends. */
  from: Vec3;
  /** The wall's two ends. */
  to: Vec3;
}

/** A target. */
export interface TargetDef {
  /** Shown by the inspector. */
  name: string;
  /** The position of the target's feet. */
  position: Vec3;
  /** The direction that the target faces. The readout's sectors count from it. */
  yaw: number;
  /** The radius of the target's body, or of a destination's area, in metres. */
  radius: number;
  /** The height of the target's body, in metres. */
  height: number;
  /** Divides distances when targets are compared: 2 draws agents from twice as far. */
  priority: number;
  /** The target's layer, from 0 to 31, for archetypes' target masks. */
  layer: number;
  /** Whether the target is chased, and solid. */
  enabled: boolean;
  /** Whether the target is a place to gather and settle at, instead of prey. */
  destination: boolean;
  /**
   * Half the target's size along its local X and Z, in metres. Above 0, they make the target a box, such as
   * a building, which `radius` rounds off and `yaw` turns. Routes lead to its nearest side.
   */
  halfWidth: number;
  /**
   * Half the target's size along its local X and Z, in metres. Above 0, they make the target a box, such as
   * a building, which `radius` rounds off and `yaw` turns. Routes lead to its nearest side.
   */
  halfDepth: number;
  /**
   * Targets with the same group above 0 share one slot and one flow field, and agents go for the nearest
   * along the route. A group must be all prey or all destinations.
   */
  group: number;
  /**
   * The health that the target has left; 0 leaves its health to the game. Damage lowers it. When it runs
   * out, the target is disabled and raises a death event.
   */
  health: number;
  /** Any value. Damage and death events report it. */
  userData: bigint;
}

/** A target's state after the last step. */
export interface TargetState {
  /** The slot that the target is chased in, or -1. */
  slot: number;
  /** The velocity that the game gave, or that was derived from the target's moves. */
  velocity: Vec3;
}

/** The crowd's pressure on a target. All fields are zero for a target that is not enabled. */
export interface Readout {
  /** Agents whose bodies touch the target's, or are pressing on it. */
  touching: number;
  /** The sum of their masses, each weighted by how squarely it heads at the target, in kilograms. */
  pressure: number;
  /** The same sum as a vector: the net push on the target. */
  push: Vec2;
  /**
   * How blocked each direction is, from 0 to 1. Sector 0 is straight ahead of the target, and each next one
   * lies an eighth of a turn further in the sense of the yaw.
   */
  blocked: number[];
}

/** How a world's agents use its baked surface. */
export interface NavigationSettings {
  /** Whether agents follow routes. Without routes they steer straight, and walls still block them. */
  enabled: boolean;
  /** How fields measure distance and direction. */
  quality: FlowQuality;
  /**
   * How many cells the flow fields may compute in one step. A higher budget follows a running target sooner,
   * and costs more.
   */
  cellBudget: number;
  /** Metres along the route within which an agent heads straight for its target, if its whole body can. */
  directApproachDistance: number;
  /**
   * Metres along the route within which an agent leaves the flow field if it can see its target. Its
   * behaviours alone then surround the target.
   */
  goalReleaseDistance: number;
  /** Whether the surface keeps bodies out of its closed cells. */
  enforceCellBoundaries: boolean;
  /** The gap kept at run time between a body and a wall, in metres. It shrinks where a passage needs it. */
  wallMargin: number;
  /**
   * How strongly an agent's path bends toward emptier ground beside it; 0 turns that off. The field is
   * unchanged.
   */
  congestionBias: number;
  /** Whether crowded ground costs more, so that routes move to another corridor. */
  congestionReroute: boolean;
  /** Seconds between measurements of the crowd, each of which rebuilds the fields when rerouting. */
  congestionInterval: number;
  /**
   * The highest factor by which a jam raises the cost of its ground. No detour is longer than the direct
   * route by more than this factor.
   */
  congestionMaxCost: number;
  /** Whether adding, removing or editing a collider has its region baked again, by the steps that follow. */
  autoRebake: boolean;
  /**
   * How many cells `auto_rebake` may bake in one step. Larger regions take several steps, however fast the
   * machine is.
   */
  rebakeBudget: number;
  /** What happens to an agent whose ground a rebake removes. */
  unloading: Unloading;
}

/** A field without a world. */
export interface FieldDef {
  /** How the field measures distance and direction. */
  quality: FlowQuality;
  /** The body's radius, in metres. A radius below the surface's clearance radius is raised to it. */
  radius: number;
}

/** A field at one point. */
export interface FlowSample {
  /** The field's status at the point. */
  status: FlowStatus;
  /**
   * Metres along the route, each weighted by the cost of its ground; 0 where the field leads nowhere. At
   * grid quality it runs from cell centre to cell centre.
   */
  distance: number;
  /** The way to go: a unit vector, or zero where there is none. */
  direction: Vec2;
  /** Metres along the same route, whatever its ground costs. It is an estimate, to about 5%. */
  length: number;
}

/** A whole route. */
export interface Route {
  /** The status at the start. The route has points only for FlowStatus.Flow and FlowStatus.Goal. */
  status: FlowStatus;
  /** How many corners the polyline has, with both ends, whether or not they fitted. */
  pointCount: number;
  /** The length of the whole polyline in XZ, in metres. */
  length: number;
  /** How many links the route takes. Each is one straight piece of the polyline. */
  linkCount: number;
}

/** A follower: an object that the game moves along a field itself. */
export interface FollowerDef {
  /** The follower's radius, in metres. The field should be for a body at least as large. */
  radius: number;
  /** The gap that the follower keeps from walls where there is room, in metres. */
  wallMargin: number;
  /** The follower's speed, in m/s. */
  speed: number;
}

/**
 * Local avoidance: how agents give way to each other. These rules keep pressure from building, so that
 * bodies barely overlap.
 */
export interface TrafficSettings {
  /** Headway kept behind the body in front, in seconds. Lower packs tighter and shoves more. */
  timeGap: number;
  /**
   * How far to the side a body still counts as in front, as a fraction of the sum of the two radii. Lower
   * passes doors faster, with more contact.
   */
  laneWidth: number;
  /** Seconds that a queueing agent keeps looking for a way round before it settles. */
  patience: number;
}

/**
 * Body blocking (collision resolution) removes the overlap that steering leaves between agents. The
 * lighter agent moves more.
 */
export interface BodyBlockingSettings {
  /** Whether agents push each other apart. */
  enabled: boolean;
  /** The fraction of an overlap that each body gives up in a pass. Higher is firmer, and closer to shaking. */
  strength: number;
  /** Passes in a step. The first is almost free; each further one costs about half a step. */
  iterations: number;
}

/** Moves agents out of the bodies of targets. */
export interface TargetBlockingSettings {
  /** Whether targets are solid. A destination never is. */
  enabled: boolean;
}

/**
 * Obstacle blocking keeps agents out of colliders. A baked wall is enforced by the surface only, so
 * obstacle blocking skips its collider.
 */
export interface ObstacleSettings {
  /** Whether colliders block agents. */
  enabled: boolean;
  /** The layers of the colliders that block. */
  mask: number;
  /** Whether trigger colliders block too. */
  triggers: boolean;
  /**
   * Steps for which an agent in the open goes without a check, unless it or a collider moves too far. This
   * changes only the time that a step takes: no agent ever ends a step beyond a wall.
   */
  queryInterval: number;
}

/** Grounding stands agents on the best ground below them, and lets them fall where there is none. */
export interface GroundingSettings {
  /**
   * Whether agents probe for ground, and fall. If not, a baked surface still sets their height, and off the
   * surface they keep it.
   */
  enabled: boolean;
  /** The layers that are ground. */
  mask: number;
  /** Whether there is an endless floor too. */
  floor: EndlessFloor;
  /** What gives the height on a baked surface. */
  source: HeightSource;
  /** The steepest ground that an agent walks up. On a baked surface, the bake's limit applies instead. */
  maxSlopeDeg: number;
  /**
   * The highest ledge that an agent steps onto, in metres. Anything higher is an obstacle. On a baked
   * surface, the bake's limit applies instead.
   */
  maxStepHeight: number;
  /**
   * The radius of the sphere that bridges cracks where a ray finds no ground, in metres; 0 uses only the
   * ray.
   */
  probeRadius: number;
  /** The gravity on falling agents, in m/s^2. */
  gravity: number;
  /** The Y at which a falling agent stops, and raises an event. */
  killHeight: number;
  /** The edges of a baked surface over which knockback can push an agent. */
  knockbackEdges: Edges;
}

/** How agents pile up against a wall that no route leads round, and spill over it. It needs grounding. */
export interface StackingSettings {
  /** Whether all agents that walk climb, whatever their archetypes say. */
  enabled: boolean;
  /** How fast agents climb, in m/s. */
  climbSpeed: number;
  /** The highest wall that climbers pile up against, in metres. */
  maxHeight: number;
}

/** The readout measures the crowd round each target, for throng_target_get_readout. It moves nobody. */
export interface ReadoutSettings {
  /** Whether the readout is measured. */
  enabled: boolean;
  /** The gap to the target's body within which an agent blocks its way, in metres. */
  radius: number;
}

/** Which targets are chased, and by whom. */
export interface TargetingSettings {
  /**
   * How many targets agents choose among. Each costs a flow field, as does any other that agents are sent
   * to.
   */
  maxActiveTargets: number;
  /** How much better another target must be, as a fraction, to take a slot or an agent from the present one. */
  hysteresis: number;
  /** Seconds between an agent's choices of target. One with no target chooses at once. */
  interval: number;
}

/** Surrender: an agent among more bodies than could fit stops steering, and is carried by the crowd. */
export interface SurrenderSettings {
  /** Whether agents surrender. */
  enabled: boolean;
  /** Bodies are counted when their centres lie within this share of the two radii's sum. */
  countingRadius: number;
  /** An agent surrenders above this count. Six equal bodies fit round a seventh. */
  enterCount: number;
  /** A surrendered agent steers again at or below this count. */
  exitCount: number;
}

/**
 * Dormancy puts blocked agents to sleep, so that a jammed crowd is still and cheap. An agent's anchor is
 * the point where it last stopped making progress.
 */
export interface DormancySettings {
  /** Whether agents sleep. */
  enabled: boolean;
  /** Seconds for which a blocked agent must stay near its anchor before it sleeps. */
  window: number;
  /** Metres from the anchor that restart the window, or wake a sleeper. */
  distanceThreshold: number;
  /** The length of the cone ahead of a sleeper, as a gap between bodies in metres. */
  wakeLookAhead: number;
  /** Half the angle of that cone. */
  wakeHalfAngleDeg: number;
  /** A sleeper wakes when the cone holds fewer bodies than this; 0 turns the rule off. */
  requiredBlockers: number;
  /** Whether a sleeper wakes when its target moves. */
  wakeOnTargetMove: boolean;
  /** A moving neighbour wakes a sleeper from within this gap between bodies, in metres; 0 turns the rule off. */
  wakeMotionRadius: number;
  /** The speed above which that neighbour counts as moving, in metres a second. */
  wakeMotionSpeed: number;
  /** Mean seconds between random wakings, on which a sleeper tries again; 0 turns the rule off. */
  probeInterval: number;
}

/** Level of detail: agents far from their target, and from every point of interest, steer less often. */
export interface LodSettings {
  /** Whether there are tiers below full. */
  enabled: boolean;
  /** Metres beyond which an agent is in the reduced tier. */
  reducedDistance: number;
  /** Metres beyond which an agent is in the cheap tier. */
  cheapDistance: number;
  /** Metres by which an agent must pass a boundary to drop a tier. */
  hysteresis: number;
  /** Seconds between steering updates in the reduced tier, rounded to a power of two steps. */
  reducedInterval: number;
  /** Seconds between steering updates in the cheap tier, rounded to a power of two steps. */
  cheapInterval: number;
}

/** The settings that apply to all damage. */
export interface CombatSettings {
  /** How fast knockback fades, per second. */
  knockbackDecay: number;
  /** The layers of the colliders that agents cannot strike through. */
  coverMask: number;
  /**
   * Whether attacks, weapons and triggers only raise their events, so that the game applies the damage
   * itself.
   */
  reportOnly: boolean;
}

/** The kinds of event that steps report. */
export interface EventSettings {
  /** Whether an agent raises an event on arriving at a destination. */
  arrivals: boolean;
  /** Whether an agent raises an event when it is caught between a moving collider and a wall. */
  crushed: boolean;
  /** Whether an agent raises an event when it falls to the kill height. */
  falls: boolean;
  /** Whether to report swings and shots as they begin. */
  attacks: boolean;
  /** Whether to report hits. */
  damage: boolean;
  /** Whether to report deaths. */
  deaths: boolean;
  /** Whether to report where shots end. */
  impacts: boolean;
  /** Whether to report who enters and leaves trigger volumes. */
  triggers: boolean;
  /** Whether to report props that break. */
  breaks: boolean;
  /** Whether to report the agents that directors and the recycler spawn. */
  spawns: boolean;
  /** Whether to report the agents that the recycler despawns, or that go with unloaded ground. */
  despawns: boolean;
  /** Whether to report the agents that the recycler relocates. */
  relocations: boolean;
  /** Whether to report the ends of encounters. */
  encounters: boolean;
  /** Whether to report who enters and leaves links. */
  links: boolean;
  /** Whether to report who acquires and loses prey or a hostile. It costs a pass over the agents. */
  attention: boolean;
  /** Whether to report how each order ends. */
  orders: boolean;
}

/**
 * The handle monitor checks, while the game runs, that ids keep naming the right agents. Only development
 * builds have it.
 */
export interface MonitorSettings {
  /** Whether the monitor runs. A release build refuses this. */
  enabled: boolean;
  /** How many live ids are held from one check to the next. */
  sampleSize: number;
  /** Simulated seconds between checks. */
  checkInterval: number;
  /** Whether each check also goes through the whole id table. */
  fullSweep: boolean;
  /** Simulated seconds between summaries in the log; 0 for none. Faults are logged at once. */
  logInterval: number;
}

/**
 * Everything about a world that can change while it runs. Start from throng_default_settings or
 * throng_world_get_settings.
 */
export interface Settings {
  /** Seconds simulated by one step. */
  timestep: number;
  /** The most seconds that one call of throng_world_advance simulates; the rest of a long frame is dropped. */
  catchUpLimit: number;
  /** Simulated seconds for each second given to throng_world_advance; 0 pauses. */
  timeScale: number;
  /** Whether to time each pass for throng_world_get_stats. */
  timePasses: boolean;
  /** How agents give way to each other. */
  traffic: TrafficSettings;
  /** Collisions between agents. */
  bodyBlocking: BodyBlockingSettings;
  /** Collisions between agents and targets. */
  targetBlocking: TargetBlockingSettings;
  /** Collisions between agents and colliders. */
  obstacleBlocking: ObstacleSettings;
  /** Standing and falling. */
  grounding: GroundingSettings;
  /** Climbing on each other. */
  stacking: StackingSettings;
  /** Measuring the crowd round each target. */
  readout: ReadoutSettings;
  /** Choosing targets. */
  targeting: TargetingSettings;
  /** Routes and walls. */
  navigation: NavigationSettings;
  /** Giving up in a crush. */
  surrender: SurrenderSettings;
  /** Sleeping in a jam. */
  dormancy: DormancySettings;
  /** Level of detail. */
  lod: LodSettings;
  /** Damage and knockback. */
  combat: CombatSettings;
  /** Keeping the horde ahead of the player. */
  recycler: RecyclerSettings;
  /** The events that steps report. */
  events: EventSettings;
  /** Checks on ids, in development builds. */
  handleMonitor: MonitorSettings;
}

/** What an agent is trying to do. */
export interface IntentPanel {
  /** The agent's id. */
  agent: AgentId;
  /** The agent's index in storage order, which changes with every step. */
  storageSlot: number;
  /** The agent's target, or null. */
  target: TargetId;
  /** The slot of the agent's target, or -1. */
  targetSlot: number;
  /** The name of the agent's archetype. */
  archetype: string;
  /** The name of the agent's movement profile. */
  movementProfile: string;
  /** The name of the agent's behaviour profile. */
  behaviourProfile: string;
  /** The name of the agent's attack profile. */
  attackProfile: string;
  /** What the agent is doing. */
  state: AgentState;
  /** The status of the agent's path. */
  travel: Travel;
  /** The agent's level of detail. */
  tier: LodTier;
  /** The behaviour that supplied the goal facing. */
  facingSource: Behaviour;
  /** What the agent turns to face. */
  orientation: Orientation;
  /** Metres in a straight line to the centre of the agent's target or order, or -1. */
  targetDistance: number;
  /** Whether the step sought a standoff point. */
  hasStandoff: boolean;
  /** Metres to the standoff point along the route; negative inside it. */
  standoffDistance: number;
  /** The standoff point, on the straight line to the target. */
  standoffPoint: Vec3;
  /** The agent's awareness of its target, from 0 to 1. */
  awareness: number;
  /** The position of the agent's feet. */
  position: Vec3;
  /** The agent's velocity, in m/s. */
  velocity: Vec3;
  /** The order or noise that the agent follows instead of a target, or null. */
  order: OrderId;
  /** The agent that it is fighting, or null. */
  hostile: AgentId;
  /** The link that the agent is crossing or is next in line for, or null. */
  link: LinkId;
  /** Which part of the agent's motion the game controls. */
  drive: Drive;
  /** The agent's health and scale. */
  health: number;
  /** The agent's health and scale. */
  scale: number;
  /** The clip and variant that the game set. */
  clip: number;
  /** The clip and variant that the game set. */
  variant: number;
  /** The kind of the agent's order, if it has one. */
  orderKind: OrderKind;
  /** What the order has the agent attack or follow, or null. */
  victim: Ref;
  /** How many more orders the agent has queued. */
  queuedOrders: number;
  /** Whether the agent has a slot in a formation. */
  hasSlot: boolean;
  /** The present position of that slot. */
  slot: Vec3;
}

/** The four stages of facing. Each is a unit vector, or zero. */
export interface FacingPanel {
  /** The facing that the behaviour with the highest priority asks for. */
  goal: Vec2;
  /** The final steering, else the sum of the behaviours, else the velocity. */
  movement: Vec2;
  /** The blend of goal and movement. */
  desired: Vec2;
  /** The direction that the agent faces: `desired`, after the turn limits. */
  forward: Vec2;
}

/** One contribution to steering. */
export interface Contribution {
  /** The weighted strength; 1 is max speed. */
  magnitude: number;
  /** The direction: a unit vector, or zero. */
  direction: Vec2;
  /** Why the contribution is zero. */
  silence: Silence;
}

/** What steers an agent in which direction, and what slows it. */
export interface SteeringPanel {
  /** Each behaviour's part, indexed by Behaviour. */
  behaviours: Contribution[];
  /** The part from holding position and from the game's external steering. */
  control: Contribution;
  /** The final steering, after giving way. */
  result: Contribution;
  /** What the behaviours asked for, in metres a second. */
  wantedSpeed: number;
  /** The speed that the agent in front allows, in m/s. */
  allowedSpeed: number;
  /** The sideways speed added to get round it, in m/s. */
  slideSpeed: number;
  /** The agent in front, or null. */
  blocker: AgentId;
}

/**
 * How near an agent is to sleep, or to waking. Its anchor is the point where it last stopped making
 * progress.
 */
export interface DormancyPanel {
  /** Whether the agent is asleep. */
  asleep: boolean;
  /** Whether the agent can fall asleep, and why. */
  candidacy: Candidacy;
  /** Steps for which the agent has stayed near its anchor. */
  windowSteps: number;
  /** Steps after which the agent falls asleep. */
  stepsNeeded: number;
  /** The strength of the agent's recent steering, from 0 to 1. */
  smoothedSteering: number;
  /** Whether the smoothed steering is above 0.1, or the agent has surrendered. */
  wantsToMove: boolean;
  /** Metres that the agent moved in the last step. */
  movement: number;
  /** Metres from the anchor at the start of the last step. */
  anchorDistance: number;
  /** The way that a sleeper wants to go: a unit vector, or zero. */
  frozenDirection: Vec2;
  /** THRONG_WAKE_ bits, if the agent woke in the last step. */
  wokenBy: number;
  /** The threshold, and every wake setting. */
  settings: DormancySettings;
}

/** How near an agent is to giving up in a crush. */
export interface SurrenderPanel {
  /** Whether the agent has stopped steering, and is carried by the crowd. */
  surrendered: boolean;
  /** Bodies within the counting radius. Smaller ones count for less than 1. */
  neighbours: number;
  /** The counts to enter and to leave. */
  settings: SurrenderSettings;
}

/** Who has hurt an agent, and how far it is from its post. */
export interface StancePanel {
  /** The agent or target that hurt this agent, or a friend who called it; or null. */
  attacker: Ref;
  /** Seconds for which the agent will still remember that attacker. */
  retaliationTime: number;
  /** Whether the agent is on a leash. */
  hasPost: boolean;
  /** Where the agent stands guard, or where it left its route. */
  post: Vec3;
  /** Metres from the post, in a straight line. */
  postDistance: number;
  /** The stance of the agent's archetype. */
  settings: Stance;
}

/** The surface under an agent, and the field that it follows. */
export interface FlowPanel {
  /** The field's status at the agent. FlowStatus.Invalid when the agent follows no field. */
  status: FlowStatus;
  /** The slot whose field the agent follows, or -1. */
  fieldSlot: number;
  /** The index of the cell that the field leads to, or -1. */
  goalCell: number;
  /** How many cells have a route to the goal. */
  reachableCells: number;
  /** How many walkable cells have none. */
  unreachableCells: number;
  /** Whether a newer field is being built. */
  building: boolean;
  /** Metres along the route, weighted by cost, as in FlowSample. */
  distance: number;
  /** The way to go: a unit vector, or zero. */
  direction: Vec2;
  /** As in SurfaceInfo; 0 with no surface. */
  bakeVersion: number;
  /** The extent of the grid, in cells. */
  columns: number;
  /** The extent of the grid, in cells. */
  rows: number;
  /** The side of a cell, in metres. */
  cellSize: number;
  /** Where the agent is in the grid, or would be if that went so far. */
  column: number;
  /** Where the agent is in the grid, or would be if that went so far. */
  row: number;
  /** The index of the walkable cell under the agent, or -1. */
  cell: number;
  /** The height of that cell. */
  surfaceHeight: number;
  /** Metres from that cell up to the agent's feet. */
  heightAbove: number;
  /** That cell's links to its neighbours, as in Cell. */
  links: number;
  /** Metres along the route, whatever its ground costs. */
  length: number;
}

/** An agent's flight, fall or climb. */
export interface HeightPanel {
  /** The agent's vertical state. */
  state: HeightState;
  /** Metres from the agent's feet up to the height that it wants; negative for down. */
  plannedRise: number;
  /** In a pile: metres from the agent's feet up to the top of the wall. */
  wallRise: number;
  /** Whether a flyer has found a free straight line to its goal. */
  fliesStraight: boolean;
}

/** The world's targets. throng_targets_list and throng_target_get_state give each one and its slot. */
export interface TargetsPanel {
  /** How many targets there are. */
  registered: number;
  /** How many targets hold a slot, and so are chased. */
  active: number;
  /** How many targets can hold a slot. */
  maxActive: number;
}

/** Every panel of a debugger. */
export interface Inspection {
  /** The world's behaviour isolation. Show a warning unless it is Isolation.Nothing. */
  isolation: Isolation;
  /** The world's targets. */
  targets: TargetsPanel;
  /** Whether the fields below are filled. */
  hasAgent: boolean;
  /**
   * Whether there is a step to show. There is none for a new agent, nor between a change to the capacity,
   * the rules, the surface or the chased targets and the next step. What only a step computes is then zero.
   */
  traced: boolean;
  /**
   * Whether the agent skipped the last step's update, because of its level of detail or its sleep. The
   * panels then show what an update would have found.
   */
  coasted: boolean;
  /** What the agent is trying to do. */
  intent: IntentPanel;
  /** Which way the agent turns. */
  facing: FacingPanel;
  /** What steers the agent. */
  steering: SteeringPanel;
  /** How near the agent is to sleep. */
  dormancy: DormancyPanel;
  /** How near the agent is to giving up in a crush. */
  surrender: SurrenderPanel;
  /** The agent's route. */
  flow: FlowPanel;
  /** One sentence on why the agent is not moving, or is going where it is. */
  why: string;
  /** The agent's attacker and leash. */
  stance: StancePanel;
  /** The agent's flight, fall or climb. */
  height: HeightPanel;
}

/** Which overlays to draw. */
export interface OverlayDef {
  /** Whether to draw the agent overlays for all agents, instead of the selected ones. */
  allAgents: boolean;
  /** The middle of the square to draw in. */
  viewCentre: Vec3;
  /** Half the square's side, in metres. Agents, cells and walls outside it are left out. */
  viewReach: number;
  /** A labelled arrow for each behaviour, the final steering and the desired facing. */
  steering: boolean;
  /** Scales the steering arrows. At 1, full steering is 2 m long. */
  steeringScale: number;
  /** The agent's cell, its open and closed links, and the flow there. */
  flowCell: boolean;
  /** A dotted line to the standoff point. */
  standoff: boolean;
  /** An arrow along the velocity. */
  velocity: boolean;
  /** The length of the velocity arrow, in metres. */
  velocityLength: number;
  /** The reach of personal space, and the part of the neighbour grid that the agent searches. */
  personalSpace: boolean;
  /** A tint on sleeping agents, and a ring that fills as an agent nears sleep. */
  dormancy: boolean;
  /** The level's colliders. */
  colliders: boolean;
  /** The outlines of flow modifiers: red when blocked, orange when costly, green when free. */
  modifiers: boolean;
  /** The walkable cells, coloured by island, and the walls. */
  surface: boolean;
  /** A field's distances, as bands of colour. */
  fieldDistances: boolean;
  /** A field's directions, as arrows. */
  fieldDirections: boolean;
  /** The target whose field is drawn. Null for the field that the first selected agent follows. */
  fieldTarget: TargetId;
  /** The size of body that the field of `field_target` is for, in metres. */
  fieldRadius: number;
  /** Props, trigger volumes, turrets, projectiles, spawners, links and orders. */
  play: boolean;
  /**
   * The recycler's three zones round each player, the arc that it places agents in, and its forward
   * direction.
   */
  recycler: boolean;
  /** Whether arrows and zones are labelled. */
  labels: boolean;
  /** An agent's sight, its leash and trail, its attacker, and its calls for help. */
  stance: boolean;
  /** The planned height and the course of a flyer or a climber, and the columns of the piles. */
  heights: boolean;
}

/** A query. Fill the fields that its kind names. */
export interface QueryDef {
  /** The kind of query. */
  kind: QueryKind;
  /** The start and the end. Some kinds use only `from`. */
  from: Vec3;
  /** The start and the end. Some kinds use only `from`. */
  to: Vec3;
  /** The radius, in metres; 0 makes a ray. */
  radius: number;
  /** Half the size of a box, in metres. */
  halfExtents: Vec3;
  /** The rotation of a box. */
  rotation: Quat;
  /** Half the angle of a cone. */
  halfAngleDeg: number;
  /** The layers of the agents that the query finds. */
  mask: number;
  /**
   * The layers of the colliders that the query finds; none by default. Unless this is 0, it also finds
   * props, and the flow modifiers that block agents.
   */
  colliderMask: number;
  /** Which position of each agent is tested. */
  positions: Positions;
}

/** One thing that a query found. */
export interface Hit {
  /**
   * What was found: an agent, a collider, a prop or a flow modifier; none for the walls of a surface without
   * colliders.
   */
  what: Ref;
  /** The user data of what was found. */
  userData: bigint;
  /**
   * Metres along a ray or a sweep. For other kinds, metres from `from` to the surface that was found, or 0
   * inside it.
   */
  distance: number;
  /** The point on that surface. */
  point: Vec3;
  /** The outward normal there, a unit vector. */
  normal: Vec3;
  /** The tag of the agent's nearest hitbox that the query met, or 0. */
  hitbox: number;
}

/** One move of a player. */
export interface PlayerDef {
  /** The position of the player's feet. */
  position: Vec3;
  /** The move that the player wants to make, in metres. */
  move: Vec3;
  /** How long the move takes. */
  seconds: number;
  /** The size of the player's body, in metres. */
  radius: number;
  /** The size of the player's body, in metres. */
  height: number;
  /** The layers of the agents that are solid to the player. The rest pass through. */
  mask: number;
  /** The gap within which agents ahead slow the player, in metres. */
  crowdRadius: number;
  /**
   * The fraction of the move that is lost to one agent of the player's mass, touching and straight ahead.
   * With 0, agents neither slow the player nor give way.
   */
  crowdStrength: number;
  /** The speed at which agents that press on one side push the player, in m/s; 0 turns that off. */
  pushSpeed: number;
  /** The speed at which the player leaves agents that it overlaps, as after landing on them, in m/s. */
  slideOffSpeed: number;
  /**
   * The layers of the colliders that the player slides along. Unless this is 0, it slides along props and
   * blocking modifiers too.
   */
  obstacleMask: number;
  /** The layers that the player stands on. With 0, the game controls its height. */
  groundMask: number;
  /** The player's mass, in kilograms. An agent's resistance to a push is its own mass divided by this. */
  mass: number;
}

/** The move that a player may make. */
export interface PlayerMove {
  /** The allowed move, in metres. Agents never change its Y. */
  move: Vec3;
  /** How many solid agents the player touches after the move. */
  touching: number;
  /** Whether the player ends on ground in `ground_mask`. */
  grounded: boolean;
  /** Whether something in `obstacle_mask` stopped the player's rise. */
  hitCeiling: boolean;
}

/**
 * The soft range of a field: the part of its range that a slider should span. Values beyond it can still
 * be typed.
 */
export interface Slider {
  /** In the row's unit. They lie within its range, with its default between them. */
  min: number;
  /** In the row's unit. They lie within its range, with its default between them. */
  max: number;
  /** A power of ten, of which both ends and the default are multiples. */
  step: number;
}

/** A feed. */
export interface FeedDef {
  /** Metres from the viewer within which agents are sent. */
  radius: number;
  /** The layers of the agents that are sent. */
  mask: number;
}

/** Where two worlds first differ. */
export interface Difference {
  /** Whether the worlds differ. If not, the other fields are zero. */
  found: boolean;
  /** The agent of lowest index that differs; null when the difference is elsewhere. */
  agent: AgentId;
  /** The agent's field, or the part of the world. */
  field: string;
  /** What each world has there. */
  values: string[];
}

/** How to record. */
export interface RecordingDef {
  /** Steps between hashes, which a replay checks itself against; 0 for none. */
  hashInterval: number;
  /** Steps between saves, from which a replay can seek; 0 for none. */
  keyFrameInterval: number;
}

/** Where a recording is read from. Its functions are called on the thread that called Throng. */
export interface ReadHook {
  /** The length of the recording, in bytes. */
  length: bigint;
}

/**
 * A replay's statistics. It counts the steps that were run, so steps that were rolled back and repeated
 * count twice.
 */
export interface ReplayInfo {
  /** Whether the recording was ended, and not cut off. */
  whole: boolean;
  /** How many steps the recording holds. */
  steps: bigint;
  /** How many steps have been played. */
  position: bigint;
  /** How many hashes the recording holds. */
  hashes: bigint;
  /** How many saves the recording holds, including the first. */
  keyFrames: bigint;
  /** The throng_rules_version of the library that recorded it. */
  rulesVersion: number;
  /**
   * Whether the recording has this library's rules. If not, the world drifts from the recorded one, so the
   * replay checks no hash, skips the calls that no longer apply, and returns to each key frame.
   */
  checksHashes: boolean;
  /** How many calls have been skipped so far. A call that is played again after a seek counts again. */
  skippedCalls: bigint;
}

/** The type of each field, for one agent and for many. */
export interface AgentFields {
  [AgentField.Id]: { one: AgentId; many: Uint32Array };
  [AgentField.Archetype]: { one: ArchetypeId; many: Uint32Array };
  [AgentField.Position]: { one: Vec3; many: Float32Array };
  [AgentField.Velocity]: { one: Vec3; many: Float32Array };
  [AgentField.Yaw]: { one: number; many: Float32Array };
  [AgentField.Radius]: { one: number; many: Float32Array };
  [AgentField.MaxSpeed]: { one: number; many: Float32Array };
  [AgentField.UserData]: { one: bigint; many: BigUint64Array };
  [AgentField.Target]: { one: TargetId; many: Uint32Array };
  [AgentField.TargetOverride]: { one: TargetId; many: Uint32Array };
  [AgentField.SpeedMultiplier]: { one: number; many: Float32Array };
  [AgentField.HoldPosition]: { one: boolean; many: Int32Array };
  [AgentField.ExternalSteering]: { one: Vec2; many: Float32Array };
  [AgentField.State]: { one: AgentState; many: Int32Array };
  [AgentField.Travel]: { one: Travel; many: Int32Array };
  [AgentField.Awareness]: { one: number; many: Float32Array };
  [AgentField.LodTier]: { one: LodTier; many: Int32Array };
  [AgentField.Dormant]: { one: boolean; many: Int32Array };
  [AgentField.Surrendered]: { one: boolean; many: Int32Array };
  [AgentField.Aloft]: { one: boolean; many: Int32Array };
  [AgentField.Health]: { one: number; many: Float32Array };
  [AgentField.StunTime]: { one: number; many: Float32Array };
  [AgentField.InvulnerableTime]: { one: number; many: Float32Array };
  [AgentField.DrawnPosition]: { one: Vec3; many: Float32Array };
  [AgentField.Scale]: { one: number; many: Float32Array };
  [AgentField.Drive]: { one: Drive; many: Int32Array };
  [AgentField.Clip]: { one: number; many: Int32Array };
  [AgentField.Variant]: { one: number; many: Int32Array };
  [AgentField.Order]: { one: OrderId; many: Uint32Array };
  [AgentField.Hostile]: { one: AgentId; many: Uint32Array };
  [AgentField.Hidden]: { one: boolean; many: Int32Array };
}

/** The vectors and ids, which are given whole. */
export type Whole = Vec2 | Vec3 | Quat | Range | AgentId | TargetId | ArchetypeId | OrderId | ProjectileId | TurretId | ColliderId | LinkId | DirectorId | SpawnerId | ModifierId | PropId | TriggerId;
