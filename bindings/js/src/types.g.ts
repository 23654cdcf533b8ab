// Written by scripts/bindings from the C headers; do not edit.

/** The version of these headers. */
export const VERSION = "0.2.0";

/** The most agents that a world can hold. */
export const MAX_AGENTS = 4194304;

/** How far from the origin a point may lie along each axis, in metres. */
export const MAX_COORDINATE = 16000.0;

/** The room for a name in bytes, its closing zero included. */
export const NAME_SIZE = 64;

/** The room for an error's message in bytes, its closing zero included. */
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

/** The directions in a readout. */
export const READOUT_SECTORS = 8;

/** The room for behaviours in SteeringPanel. */
export const MAX_BEHAVIOURS = 16;

/** It was pushed past the threshold. */
export const WAKE_DISPLACED = 1;

/** The cone ahead of it held too few blockers. */
export const WAKE_CONE_CLEAR = 2;

/** A neighbour moved. */
export const WAKE_NEIGHBOUR_MOVING = 4;

/** It woke at random, to try again. */
export const WAKE_PROBE = 8;

/** The room for the sentence in Inspection, its closing zero included. */
export const WHY_SIZE = 256;

/** The least room for an update, in bytes. */
export const MIN_UPDATE_SIZE = 64;

/** What became of a call. After any of the errors, nothing has changed. */
export enum Status {
  /** Done. */
  Ok = 0,
  /** Partly done; the call reports how much. */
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
  /** A replay has come to another state than the one that was recorded. */
  ErrorDiverged = 11,
}

/** A kind of thing in a world. */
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
   * Go round the position and the points that are queued behind it for ever. With none queued, go to and fro
   * between the position and the start.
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
  /** Its agents have arrived, or have gone on to their next order. */
  Done = 0,
  /** The point is in a wall, or other bodies kept its agents from it. */
  AsNearAsPossible = 1,
  /** No route led to the point, or to the victim, for some of its agents. */
  Unreachable = 2,
  /** Its victim has died, broken, been disabled or been removed. */
  VictimGone = 3,
  /** Its last agents were given something else to do. */
  Replaced = 4,
  /** Its last agents have died or been despawned, or none could follow it. */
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

/** What an agent is doing, in a word. */
export enum AgentState {
  /** It has no target, or did not steer. */
  Idle = 0,
  /** It is on its way to its standoff point. */
  Approaching = 1,
  /** It is within the arrival distance of its standoff point. */
  Pressing = 2,
  /** It has lost its target, and follows those who have not. */
  FollowingCrowd = 3,
  /** It has broken off for a hostile. */
  Fighting = 4,
  /** It is crossing a link, or is next in line for one. */
  OnLink = 5,
  /** The game has taken it over. */
  Driven = 6,
  /** It is frozen, since its ground has been unloaded. */
  Unloaded = 7,
  /** Its chase is over, and it is walking back to the post that it is leashed to. */
  Returning = 8,
}

/** What the game has taken over of an agent. The crowd parts round it, and never moves it. */
export enum Drive {
  /** Nothing. Handed back, it goes to the nearest ground where it fits, or falls. */
  None = 0,
  /** It keeps the velocity that the game writes. Walls and the ground still hold it. */
  Velocity = 1,
  /** It is wherever the game writes its position. Nothing holds it. */
  Position = 2,
}

/** How an agent's journey is going. */
export enum Travel {
  /** It is making progress. */
  Moving = 0,
  /** It has reached its target, settled behind others who have, or has nowhere to go. */
  Arrived = 1,
  /** It wants to move, and cannot. */
  Blocked = 2,
  /** No route leads to its target. */
  NoRoute = 3,
}

/** How much attention an agent gets. */
export enum LodTier {
  /** It steers every step, with all its behaviours. */
  Full = 0,
  /** It steers less often, without group pull. */
  Reduced = 1,
  /** It steers seldom, without group pull or catch-up. */
  Cheap = 2,
}

/** One property of an agent, with the type of its values. */
export enum AgentField {
  /** AgentId. */
  Id = 0,
  /** ArchetypeId, writable: it keeps its id and its share of health. */
  Archetype = 1,
  /** Vec3: its feet. Writable while that is driven; otherwise relocate it. */
  Position = 2,
  /** Vec3, in m/s; writable in X and Z. */
  Velocity = 3,
  /** float, from -pi to pi; writable. */
  Yaw = 4,
  /** float, in metres. */
  Radius = 5,
  /** float: its own draw, before the multiplier. */
  MaxSpeed = 6,
  /** uint64_t, writable. */
  UserData = 7,
  /** TargetId: what it is going for, or null. */
  Target = 8,
  /** TargetId, writable: what it must go for, or null to choose. */
  TargetOverride = 9,
  /** float from 0 (frozen) to 100, writable. */
  SpeedMultiplier = 10,
  /** throng_bool, writable: it steps aside when shoved, then returns. */
  HoldPosition = 11,
  /** Vec2, writable: added to its behaviours until changed. */
  ExternalSteering = 12,
  /** AgentState. */
  State = 13,
  /** Travel. */
  Travel = 14,
  /** float from 0 to 1, writable. */
  Awareness = 15,
  /** LodTier. */
  LodTier = 16,
  /** throng_bool: it sleeps in a jam. */
  Dormant = 17,
  /** throng_bool: it has stopped steering in a crush. */
  Surrendered = 18,
  /** throng_bool: it is falling, or has climbed on others and not yet found its way down. */
  Aloft = 19,
  /** float, writable from just above 0 up to its archetype's. */
  Health = 20,
  /** float: seconds of stun left. */
  StunTime = 21,
  /** float, writable: seconds for which blows do nothing to it. */
  InvulnerableTime = 22,
  /** Vec3: where throng_write_instances last put it, or else its position. */
  DrawnPosition = 23,
  /**
   * float from 0.125 to 8, writable. Its body, hitboxes, reach and stride follow to within 2.2%, and its
   * mass as the cube. Each size in use takes the room of an archetype.
   */
  Scale = 24,
  /** Drive, writable. */
  Drive = 25,
  /** int32_t, writable: the game's own, for the instance buffer. */
  Clip = 26,
  /** int32_t, writable: the game's own, for the instance buffer. */
  Variant = 27,
  /** OrderId, writable: the order or noise that it follows. Null cancels that. */
  Order = 28,
  /** AgentId: whom it is fighting, or null. */
  Hostile = 29,
  /** throng_bool, writable: throng_write_instances leaves it out. It acts as ever. */
  Hidden = 30,
}

/** What an agent turns to face. */
export enum Orientation {
  /** A weighted blend of its goal and its movement. */
  Blend = 0,
  /** Its goal. */
  Goal = 1,
  /** The way that it moves. */
  Velocity = 2,
}

/** The way that an agent circles, as it faces its target. */
export enum OrbitDirection {
  /** Each agent draws its own. */
  PerAgent = 0,
  /** To its left. */
  Left = 1,
  /** To its right. */
  Right = 2,
}

/** The shape of a collider. */
export enum Shape {
  /** Of `half_extents`, round its position. */
  Box = 0,
  /** Of `radius`. */
  Sphere = 1,
  /** Two spheres of `radius`, `length` apart along its own Y, and what lies between. */
  Capsule = 2,
  /** Triangles. They block from both sides, and can be walked on from the front. */
  Mesh = 3,
  /** A grid of heights, from its position along its own X and Z. */
  Heightfield = 4,
  /** Made by throng_world_add_tile_grid. */
  TileGrid = 5,
  /** Of `radius`, and `length` along its own Y, round its position. */
  Cylinder = 6,
  /** The least convex solid that holds its `vertices`, which must not be flat. */
  ConvexHull = 7,
  /**
   * An outline on the ground, from the X and Z of its `vertices`, that rises from its position by `length`.
   * It may be concave and run either way round, but must not cross itself.
   */
  Polygon = 8,
}

/** Whether a level has an endless flat floor at Y = 0 beside its colliders. */
export enum EndlessFloor {
  /**
   * Unless it brings ground of its own: a mesh, a heightfield, or a shape that lies wholly below half a
   * metre.
   */
  Auto = 0,
  /** It has. */
  On = 1,
  /** It has not. */
  Off = 2,
}

/** The path that a body takes from one end to the other. */
export enum LinkPath {
  /** Straight up or down at the lower end, and level at the upper. */
  Ladder = 0,
  /** An arc of `arc_height`. With none, it is a drop. */
  Jump = 1,
  /** It waits where it entered, and is then at the other end. */
  Portal = 2,
}

/** When a director spawns. */
export enum DirectorMode {
  /** A `batch`, and another at each throng_director_trigger. */
  OneShot = 0,
  /** At a `rate`. */
  Continuous = 1,
  /** Up to `max_alive`, replacing its own agents as they go. */
  Maintain = 2,
  /** At a `rate` up to a `total`, with an event when the last is gone. */
  Encounter = 3,
}

/** Where a spawner draws its spots from. */
export enum SpawnerShape {
  /** Between the two ends of `radius`. */
  Ring = 0,
  /** Within `half_extents`, in X and Z. */
  Rectangle = 1,
  /** Among `points`. */
  Points = 2,
}

/** How the recycler moves an agent. */
export enum RecycleMode {
  /** It keeps its id and its state. */
  Relocate = 0,
  /** It is despawned, and a fresh one of its kind is spawned for the same director, with both events. */
  Respawn = 1,
}

/** A modifier's outline on the ground. */
export enum ModifierShape {
  /** Of `half_extents`. */
  Box = 0,
  /** Of `radius`, and as high as a box would be. */
  Disc = 1,
}

/** What routes make of a modifier. */
export enum ModifierRoute {
  /** Routes go round it. */
  Blocked = 0,
  /** Routes count its ground `cost` times. */
  Costly = 1,
  /** Routes go through it, so the crowd presses on one that blocks agents. */
  Free = 2,
}

/** What the crowd does to a prop. */
export enum PropKind {
  /** The agents that it stops attack it, until it breaks and opens. */
  Breakable = 0,
  /** Agents push it; the game reads the force, and moves it. */
  Pushable = 1,
  /** Agents push it, and it slides without turning until a wall stops it. */
  Sliding = 2,
  /** It takes no force, and moves only as the game moves it. */
  Kinematic = 3,
}

/** The shape of a volume. */
export enum TriggerShape {
  /** Of `radius`. */
  Sphere = 0,
  /** Of `half_extents` and `yaw`. */
  Box = 1,
}

/** How much a line of the log matters. */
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
 * How an instance is placed, in floats. A matrix takes a model that stands on the origin and faces +Z, or
 * +Y in a world whose plane is XY.
 */
export enum Transform {
  /** Four: X, Y, Z and the yaw. */
  PositionYaw = 0,
  /** Twelve: three rows, each ending in its translation. */
  Transform3x4 = 1,
  /** Sixteen: four columns, of which the last is the translation. */
  Transform4x4 = 2,
  /**
   * Eight, for 2D: the first two rows of Transform.Transform3x4 in a world whose plane is XY, and the same
   * rows for X and Z in any other. The third float of each row is 0.
   */
  Transform2x4 = 3,
}

/** What an agent is seen to do. */
export enum Animation {
  /** It stands. The phase loops once in two seconds. */
  Idle = 0,
  /** The phase loops once in each stride, so feet do not slide. */
  Move = 1,
  /** The phase runs once, through wind-up and recovery. */
  Attack = 2,
  /** The phase runs once, through its archetype's hit time. */
  Hit = 3,
  /** It is a corpse. The phase runs once, through its archetype's corpse time. */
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

/** What becomes of an agent whose ground a rebake takes away. */
export enum Unloading {
  /** It stays as it is, until a rebake brings the ground back. */
  Freeze = 0,
  /** It is despawned, with an event. */
  Despawn = 1,
}

/** What a field knows about a place. */
export enum FlowStatus {
  /** A route leads from here to the goal. */
  Flow = 0,
  /** This is the goal's cell. */
  Goal = 1,
  /** No route does. The field leads to the reachable point nearest the goal. */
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
  /** The surface, which is by far the fastest. */
  Surface = 0,
  /** The probe, as where there is none. */
  Probe = 1,
  /** The probe where it finds ground within a step of the surface; else the surface. */
  Refined = 2,
}

/** Which edges of the ground something applies to. */
export enum Edges {
  /** Those with ground below them, however far down. */
  AboveGround = 0,
  /** Those over the void too. */
  All = 1,
  /** None. */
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

/** Which behaviours a whole world runs. One that an archetype has turned off stays off. */
export enum Isolation {
  /** All of them run. */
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
  /** It is not. */
  None = 0,
  /** It is turned off, or has no weight. */
  Off = 1,
  /** Behaviour isolation has muted it. */
  Isolated = 2,
  /** The agent's tier does without it. */
  SkippedByLod = 3,
  /** It had nothing to do, such as retreat from a target that is far away. */
  ConditionUnmet = 4,
  /** The agent computed no steering. */
  Asleep = 5,
  /** There is no step to show; see Inspection's `traced`. */
  Untraced = 6,
}

/** Why an agent is or is not a candidate for sleep. */
export enum Candidacy {
  /** It is: it wants to move, and cannot. */
  Blocked = 0,
  /** It is: it has surrendered. */
  Surrendered = 1,
  /** It sleeps already. */
  Asleep = 2,
  /** It is not: dormancy is off. */
  Off = 3,
  /** It is not: its smoothed steering is too weak. */
  NotSteering = 4,
  /** It is not: it is making headway, or has left its anchor. */
  Moving = 5,
  /** It is not: it has yet to try again. */
  JustWoken = 6,
}

/** What an agent does about its height. */
export enum HeightState {
  /** It is on the ground. */
  Grounded = 0,
  /** It falls, has been thrown, or drops from a ledge. */
  Falling = 1,
  /** It flies. */
  Flying = 2,
  /** It has left its height to strike. */
  Diving = 3,
  /** It goes back to its height after a dive. */
  PullingUp = 4,
  /** It climbs a pile, or from one onto a wall. */
  Climbing = 5,
  /** It is part of a pile, and others climb on it. */
  Braced = 6,
  /** It goes straight on across the top of a wall. */
  OverWall = 7,
}

/** What a query asks. */
export enum QueryKind {
  /** The first thing on a ray, or in the way of a sphere of `radius`, from `from` to `to`. */
  FirstHit = 0,
  /** Every agent on such a ray or sweep up to the first collider, and that. */
  AllHits = 1,
  /** All that overlaps a sphere of `radius` round `from`. */
  Sphere = 2,
  /** All within `radius` of the line from `from` to `to`. */
  Capsule = 3,
  /** All that overlaps a box of `half_extents` and `rotation` round `from`. */
  Box = 4,
  /** All within `half_angle_deg` of the line from `from` to `to`, and no further from `from` than `to` is. */
  Cone = 5,
  /** As many as there is room for of the nearest to `from`, within `radius`. */
  Nearest = 6,
}

/** One of an agent's two positions. */
export enum Positions {
  /** The truth, which is the same on every machine. */
  Simulated = 0,
  /** Where throng_write_instances last put it, which is what the player saw. */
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

/** An interval from which each agent draws its own value. Equal ends give every agent that value. */
export interface Range {
  min: number;
  max: number;
}

/** Names one agent for its whole life, and nothing afterwards. All zero is null. */
export interface AgentId {
  index: number;
  generation: number;
}

/** Names one target for its whole life, and nothing afterwards. All zero is null. */
export interface TargetId {
  index: number;
  generation: number;
}

/**
 * Names an archetype. They count from 1 in order of creation, but a new one takes the lowest id that has
 * been destroyed, if there is one. Zero is null.
 */
export interface ArchetypeId {
  index: number;
}

/** Names a thing of any kind, by the two numbers of its id. All zero is none. */
export interface Ref {
  /** What it is. */
  kind: Kind;
  /** Its id. */
  index: number;
  /** Its id. */
  generation: number;
}

/**
 * What a camera sees: its view-projection matrix, perspective or orthographic, column by column, so that
 * clip space is the matrix times a point. Any depth convention will do.
 */
export interface View {
  matrix: number[];
}

/** Names one order or noise while it is under way, and nothing afterwards. All zero is null. */
export interface OrderId {
  index: number;
  generation: number;
}

/** How the agents of an order stand, on the march and at the end. */
export interface Formation {
  /** Its shape. */
  shape: FormationShape;
  /** Metres between the centres of neighbours. 0 suits it to the widest agent. */
  spacing: number;
  /** The number abreast, or for a wedge the most. 0 leaves that to the shape. */
  columns: number;
}

/** An order. */
export interface OrderDef {
  /** Where a move or a patrol leads. */
  position: Vec3;
  /** Metres from it within which an agent has arrived; or the gap that a follower keeps. */
  radius: number;
  /** Whether they break off for hostiles on the way. An attack never does. */
  engage: boolean;
  /** What to do. */
  kind: OrderKind;
  /** The agent, target or prop to attack or follow. Null for the other kinds. */
  victim: Ref;
  /** Whether it runs after the agents' earlier orders, in place of replacing them. */
  queue: boolean;
  /** For a move, a patrol or a follow. */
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
  /** Where it is made. */
  position: Vec3;
  /** Metres within which it is heard, through walls too. */
  radius: number;
  /** Seconds for which it draws agents. */
  duration: number;
  /** The layers of the agents that hear it. */
  mask: number;
  /** Whether it draws even those who see their prey, as a decoy does. */
  distracts: boolean;
}

/** What the agents of one spawn share. */
export interface SpawnDef {
  /** Their kind. */
  archetype: ArchetypeId;
  /** Their target override, or null to let each choose. */
  target: TargetId;
  /** The game's own. */
  userData: bigint;
  /** Their facing. */
  yaw: number;
  /** Metres in X and Z by which a position may move to reach walkable ground. */
  snapDistance: number;
  /** Scales their max speed. */
  speedMultiplier: number;
  /** Whether they hold the spot where they start. */
  holdPosition: boolean;
  /**
   * Whether throng_agents_spawn leaves out the positions that have no walkable ground within the snap
   * distance, or lie outside the world. Otherwise one such position refuses the whole call.
   */
  skipBadPositions: boolean;
}

/** What a blow does. A prop, and a target that has health, take only the amount. */
export interface Damage {
  /** Health that it takes. */
  amount: number;
  /** The impulse along its direction, in kg m/s. It decays, ignores max speed, and shoves others. */
  knockback: number;
  /** The impulse upward. It needs grounding. */
  launch: number;
  /** Seconds without steering or attacking. Of two stuns, the later end counts. */
  stunTime: number;
  /** The share of its speed that an agent loses. A weaker slow does nothing while a stronger lasts. */
  slow: number;
  /** Seconds that the slow lasts. */
  slowTime: number;
  /** Further health lost each second. A weaker burn does nothing while a stronger lasts. */
  burn: number;
  /** Seconds that the burn lasts. */
  burnTime: number;
  /** The game's own, repeated in events. */
  tag: number;
}

/** A gun, a bow or a launcher. It tests simulated positions. */
export interface Weapon {
  /** To each thing that it hits. */
  damage: Damage;
  /** Of its projectile, in metres a second. With 0 it is hitscan, and hits at once. */
  speed: number;
  /** How far hitscan reaches, and from how far a turret or an agent fires, in metres. */
  range: number;
  /** Of its projectile, in seconds. */
  lifetime: number;
  /** Of its projectile or its beam, in metres. */
  radius: number;
  /** On its projectile, in m/s^2. */
  gravity: number;
  /** How many bodies it passes through before the one that stops it. */
  pierce: number;
  /** Above 0, its damage falls on all that is within this many metres of where it ends, and in sight. */
  blastRadius: number;
  /** The share of a blast's damage that is lost at the edge. */
  blastFalloff: number;
  /** The layers of the agents that it hurts. It passes through the others, and its owner. */
  hurtMask: number;
  /** The layers of the targets that it hurts. */
  targetMask: number;
  /** The layers of the colliders that stop it. With any, props and blocking modifiers do too. */
  stopMask: number;
  /** Whether breakable props take its damage. */
  hurtsProps: boolean;
}

/** How agents move and turn. Each agent keeps its own place within each range for life. */
export interface MovementProfile {
  /** Shown by the inspector. */
  name: string;
  /** Metres a second. */
  maxSpeed: Range;
  /** The fastest gain of speed while steering, in m/s^2. */
  acceleration: Range;
  /** The fastest loss of speed when nothing steers, in m/s^2. */
  braking: Range;
  /** How fast velocity follows steering, per second. Lower feels heavier. */
  steeringResponse: Range;
  /** Degrees a second. */
  maxTurnSpeedDeg: Range;
  /** Degrees a second, each second. */
  maxTurnAccelerationDeg: Range;
  /** What to face. */
  orientation: Orientation;
  /** The goal's part in a blended facing. */
  goalWeight: number;
  /** The movement's part in a blended facing. */
  velocityWeight: number;
}

/** Lets only a few agents press on a target at once, while the others wait in a ring. */
export interface TurnTaking {
  /** Whether to take turns. */
  enabled: boolean;
  /** How many may press on one target at once. */
  maxAttackers: number;
  /** Seconds before the turn passes to others. */
  cycleTime: number;
  /** Metres beyond the standoff point at which the others wait. */
  queueDistance: number;
}

/** Seeks a standoff point by the target, and presses there. Blocked agents slide round to free ground. */
export interface ApproachBehaviour {
  /** Whether it runs. */
  enabled: boolean;
  /** Its part in the sum. */
  weight: number;
  /** The gap sought between the agent's body and the target's, in metres. */
  standoff: number;
  /** Metres from the standoff point within which the agent slows, and presses. */
  arrivalDistance: number;
  /** The share of full steering that it keeps up there. */
  pressStrength: number;
  /** Metres from the standoff point within which blocked agents try longer to slide. */
  surroundWidth: number;
  /** Seconds by which the standoff point lags behind a moving target. */
  trail: number;
  /** Pressing a few at a time. */
  turnTaking: TurnTaking;
}

/** Pushes away from neighbours, the nearer ones more. It suggests; body blocking enforces. */
export interface PersonalSpaceBehaviour {
  /** Whether it runs. */
  enabled: boolean;
  /** Its part in the sum. */
  weight: number;
  /** Its reach in diameters, between the centres of equal bodies. Larger costs time. */
  radius: number;
}

/** Gentle wandering for an agent with no goal. */
export interface IdleBehaviour {
  /** Whether it runs. */
  enabled: boolean;
  /** Its part in the sum, which is also its share of max speed. */
  weight: number;
  /** Changes of mind a second. */
  pace: number;
  /** How far it strays from where it fell idle, in metres. */
  leashRadius: number;
}

/** Backs away from the target. */
export interface RetreatBehaviour {
  /** Whether it runs. */
  enabled: boolean;
  /** Its part in the sum. */
  weight: number;
  /** Metres from the target within which it is at full strength. */
  startRadius: number;
  /** Metres at which it has faded to nothing. */
  stopRadius: number;
}

/** Steers to the mean position of nearby agents that share the target. */
export interface GroupPullBehaviour {
  /** Whether it runs. */
  enabled: boolean;
  /** Its part in the sum. */
  weight: number;
  /** Metres within which agents count. */
  radius: number;
  /** The most that are looked at. */
  sampleLimit: number;
}

/** Aims at where the target will be, unless a wall is in the way. */
export interface CatchUpBehaviour {
  /** Whether it runs. */
  enabled: boolean;
  /** Its part in the sum. */
  weight: number;
  /** Seconds of the target's velocity to lead by. */
  lookAhead: number;
  /** Further seconds for each metre to the target. */
  lookAheadPerMetre: number;
  /** The longest lead, in metres. */
  maxLead: number;
}

/** Circles the target, facing it. */
export interface OrbitBehaviour {
  /** Whether it runs. */
  enabled: boolean;
  /** Its part in the sum. */
  weight: number;
  /** The preferred distance from the target, in metres. */
  radius: number;
  /** Which way round. */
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
  /** The whole angle round its facing within which it notices prey and hostiles, in degrees; 0 for all round. */
  sightConeDeg: number;
  /** Metres within which it catches the awareness of others that have the same prey; 0 for never. */
  spreadRadius: number;
}

/** How an agent answers an attack, and how far it goes to fight. */
export interface Stance {
  /** Seconds for which it is aware, from any distance, of a hostile or of prey that has hurt it; 0 for never. */
  retaliationTime: number;
  /** Metres within which its friends learn of its attacker when it is hurt; 0 for no call. */
  callRadius: number;
  /** Metres from its post or its route to which it chases before it returns; 0 for no limit. */
  leash: number;
  /** Whether it attacks nothing of its own accord. */
  holdFire: boolean;
  /** Whether it chases nothing, and attacks only what is in reach. It still obeys orders. */
  holdGround: boolean;
}

/**
 * What agents want. The weighted behaviours are summed, clamped to length 1, smoothed, and scaled by max
 * speed.
 */
export interface BehaviourProfile {
  /** Shown by the inspector. */
  name: string;
  /** On by default. */
  approach: ApproachBehaviour;
  /** On by default. */
  personalSpace: PersonalSpaceBehaviour;
  /** On by default. */
  idle: IdleBehaviour;
  /** Off by default. */
  retreat: RetreatBehaviour;
  /** Off by default. */
  groupPull: GroupPullBehaviour;
  /** Off by default. */
  catchUp: CatchUpBehaviour;
  /** Off by default. */
  orbit: OrbitBehaviour;
  /** Noticing the target. */
  awareness: Awareness;
  /** With no route, stay instead of going as near as possible. */
  stayWithoutRoute: boolean;
  /** Whether it makes straight for its goal, as a flyer over a maze does. */
  ignoreRoutes: boolean;
  /** Answering attacks, and how far it chases. */
  stance: Stance;
}

/** A blow at arm's length: wind-up, one hit, recovery, cooldown. It misses if the victim has left. */
export interface SwingAttack {
  /** Whether it swings. */
  enabled: boolean;
  /** Of a hit. */
  damage: Damage;
  /** The gap between the two bodies within which it starts and hits, in metres. */
  reach: number;
  /** Seconds before the hit. */
  windUp: number;
  /** Seconds after it. */
  recovery: number;
  /** Further seconds before the next swing. */
  cooldown: number;
  /** The share of its speed that it keeps through wind-up and recovery; up to twice in pursuit. */
  pace: number;
}

/** Damage that ticks while two bodies touch. */
export interface ContactAttack {
  /** Whether its touch hurts. */
  enabled: boolean;
  /** Of a tick. */
  damage: Damage;
  /** Seconds between ticks. */
  interval: number;
}

/** A shot from afar, at a victim in range and in sight: wind-up, one shot, recovery, cooldown. */
export interface RangedAttack {
  /** Whether it shoots. */
  enabled: boolean;
  /**
   * What it fires. Beside the layers in its own masks, that hurts those in the archetype's hostile and
   * target masks.
   */
  weapon: Weapon;
  /** As a share of the body's height. */
  muzzleHeight: number;
  /** The most that a shot strays to either side. */
  spreadDeg: number;
  /** Seconds before the shot. */
  windUp: number;
  /** Seconds after it. */
  recovery: number;
  /** Further seconds before the next attack. */
  cooldown: number;
  /** The share of its speed that it keeps through wind-up and recovery. */
  pace: number;
}

/**
 * How agents hurt their prey, their hostiles, and the props that stop them. The kinds combine, and none
 * passes a wall or a floor.
 */
export interface AttackProfile {
  /** Shown by the inspector. */
  name: string;
  /** Off by default. */
  swing: SwingAttack;
  /** Off by default. */
  contact: ContactAttack;
  /** Off by default. A swing comes first, where both could begin. */
  ranged: RangedAttack;
  /**
   * The layers of the agents that it fights. It breaks off for the nearest that it can get at, and then
   * resumes.
   */
  hostileMask: number;
  /** The gap within which it notices one, in metres. */
  aggroRadius: number;
}

/** A sphere that turns with an agent, such as its head. A ray that meets it names it, even inside the body. */
export interface Hitbox {
  /** What hits call it; 0 for no hitbox. */
  tag: number;
  /** From the feet, with Z forward. */
  position: Vec3;
  /** In metres. */
  radius: number;
  /** Multiplies the amount of a shot that meets it. */
  damageFactor: number;
}

/** The timing of what an agent is seen to do. */
export interface AnimationProfile {
  /** Metres that it walks in one loop of its move animation. */
  stride: number;
  /** Seconds of the hit animation, and of the flash. */
  hitTime: number;
  /** Seconds for which its corpse is drawn. A corpse blocks nobody. */
  corpseTime: number;
}

/**
 * How a `flying` archetype chooses its height. By default it keeps the height at which it was put, follows
 * the routes on the ground, and rises only over ground that would stop it.
 */
export interface FlightProfile {
  /**
   * Metres from the ground up to its feet, drawn for each agent. At 0 it keeps the height at which it was
   * put.
   */
  hoverHeight: Range;
  /** Metres a second at which it gains or loses height. */
  climbRate: number;
  /**
   * The highest wall that it rises to fly over, in metres above the ground under it. It goes round higher
   * ones.
   */
  ceiling: number;
  /** Whether it leaves its height for each swing or touch, and climbs again. */
  dives: boolean;
  /** Metres a second at which it loses height in a dive. */
  diveRate: number;
}

/**
 * Whether an archetype piles up against a wall that no route leads round, and spills over it. It needs
 * grounding. StackingSettings has the speed of the climb and the highest wall.
 */
export interface ClimbingProfile {
  /** Whether it climbs. The world's `stacking.enabled` turns that on for all. */
  enabled: boolean;
  /** The layers of the colliders that it can climb. */
  wallMask: number;
}

/** A kind of agent. */
export interface ArchetypeDef {
  /** Shown in traces and by the inspector. */
  name: string;
  /** Of the body, in metres. */
  radius: number;
  /** Of the body, in metres. Bodies whose heights do not overlap pass. */
  height: number;
  /** Kilograms. The lighter of two bodies gives way more. */
  mass: number;
  /** Whether it stays where it is put: it neither steers nor is pushed. */
  immovable: boolean;
  /** Whether it keeps its own height, where colliders block it and the surface does not. */
  flying: boolean;
  /** Its layer, from 0 to 31. */
  layer: number;
  /** The layers of the agents that it collides with. Both sides must agree. */
  collisionMask: number;
  /** The layers of the targets that it may choose. */
  targetMask: number;
  /** How it moves. */
  movement: MovementProfile;
  /** What it wants. */
  behaviour: BehaviourProfile;
  /** When it is whole. */
  health: number;
  /** How it hurts; by default it is harmless. */
  attack: AttackProfile;
  /** Parts that a hit can name. */
  hitboxes: Hitbox[];
  /** For throng_write_instances. */
  animation: AnimationProfile;
  /** Whether it never steers or attacks, as a pickup. It can be pushed, hit and found. */
  passive: boolean;
  /** How it flies, if it is `flying`. */
  flight: FlightProfile;
  /** Whether it piles up against walls. */
  climbing: ClimbingProfile;
}

/** A blow to chosen victims. */
export interface BlowDef {
  /** What it does. */
  damage: Damage;
  /** Of its knockback. It need not have length 1. */
  direction: Vec3;
  /** Who deals it, for events. */
  source: Ref;
}

/** Damage over an area. */
export interface BlastDef {
  /** What it does at its centre. Knockback is outward. */
  damage: Damage;
  /** Of its centre. */
  position: Vec3;
  /** How far it reaches, to the surface of a body, in metres. */
  radius: number;
  /** The share of its amount and its impulses that is lost at the edge. */
  falloff: number;
  /** The layers of the agents that it hurts. */
  hurtMask: number;
  /** The layers of the targets that it hurts. */
  targetMask: number;
  /** The layers of the colliders that shelter from it; 0 for no cover. */
  coverMask: number;
  /** Whether breakable props take its damage. */
  hurtsProps: boolean;
  /** Who deals it, for events. */
  source: Ref;
}

/** Names one projectile for its whole life, and nothing afterwards. All zero is null. */
export interface ProjectileId {
  index: number;
  generation: number;
}

/** One shot. */
export interface ShotDef {
  /** What is fired. */
  weapon: Weapon;
  /** The muzzle. */
  from: Vec3;
  /** It need not have length 1. */
  direction: Vec3;
  /** Who fires it. */
  owner: Ref;
}

/** A projectile in flight. */
export interface Projectile {
  /** Its id. */
  id: ProjectileId;
  /** Who fired it. */
  owner: Ref;
  /** As of the last step. */
  position: Vec3;
  /** As of the last step. */
  velocity: Vec3;
  /** In metres. */
  radius: number;
  /** Of its damage. */
  tag: number;
}

/** Names one turret for its whole life, and nothing afterwards. All zero is null. */
export interface TurretId {
  index: number;
  generation: number;
}

/**
 * A weapon that fires by itself, at the nearest agent in range and in sight that it can hurt. It leads one
 * that moves.
 */
export interface TurretDef {
  /** What it fires. */
  weapon: Weapon;
  /** Of its muzzle; from the feet of what it rides on. */
  position: Vec3;
  /** An agent or a target that it rides on, and is destroyed with; or none. */
  carrier: Ref;
  /** Seconds between shots. */
  interval: number;
  /** Whether it fires. */
  enabled: boolean;
}

/** Names one collider for its whole life, and nothing afterwards. All zero is null. */
export interface ColliderId {
  index: number;
  generation: number;
}

/** A collider. Fill the fields that its shape names. Arrays are copied. */
export interface ColliderDef {
  /** What it is. */
  shape: Shape;
  /** Of its own origin. */
  position: Vec3;
  /** About its own origin. */
  rotation: Quat;
  /** From 0 to 31, for the obstacle, ground, walkable and unwalkable masks. */
  layer: number;
  /** Whether it is only a volume to detect, which is neither ground nor baked. */
  trigger: boolean;
  /** Of a box, in metres. */
  halfExtents: Vec3;
  /** Of a sphere, a capsule or a cylinder, in metres. */
  radius: number;
  /** Of a capsule, a cylinder or a polygon, along its own Y, in metres. */
  length: number;
  /** A heightfield's samples along X and Z. */
  columns: number;
  /** A heightfield's samples along X and Z. */
  rows: number;
  /** Metres between a heightfield's samples. */
  spacing: number;
  /** Of a mesh, a convex hull or a polygon. */
  vertexCount: number;
  /** Of a mesh. */
  triangleCount: number;
  /** The game's own. */
  userData: bigint;
  /** Bytes from one to the next; 0 for a plain array. */
  vertexStride: number;
  /** Along its own axes, before it is rotated. A negative part mirrors it, and its fronts stay fronts. */
  scale: Vec3;
  /** Room to grow. */
  reserved2: number;
}

/** A ray, or a sphere that is swept along one. */
export interface CastDef {
  /** Its ends. */
  from: Vec3;
  /** Its ends. */
  to: Vec3;
  /** Of the sphere, in metres; 0 for a ray. */
  radius: number;
  /** The layers that it can hit. */
  mask: number;
  /** Whether it hits triggers too. */
  triggers: boolean;
}

/** What a cast met first. */
export interface ColliderHit {
  /** Null when it met nothing; the rest is then zero. */
  collider: ColliderId;
  /** Metres that it went. 0 when it began inside a closed shape, or touching. */
  distance: number;
  /** Where they touch. */
  point: Vec3;
  /** A unit vector out of the collider, toward the cast. */
  normal: Vec3;
  /** The collider's. */
  userData: bigint;
}

/**
 * A flat rectangle of square tiles. Grids that have one cell size and one height, and lie a whole number
 * of cells apart, are their own surface, with walls all round. Where they overlap, solid wins, and then
 * the higher cost. Any others bake as meshes do.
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
  /** Of the solid tiles, in metres, for casts and for agents that fly or climb. */
  wallHeight: number;
  /** From 0 to 31, as in ColliderDef. */
  layer: number;
  /** Whether it is only a volume to detect. */
  trigger: boolean;
  /** The game's own. */
  userData: bigint;
}

/** What is fixed when a level is created. */
export interface LevelDef {
  /** How many threads share a bake, or THRONG_THREADS_AUTO. Results do not depend on it. */
  threads: number;
}

/** Names one link for its whole life, and nothing afterwards. All zero is null. */
export interface LinkId {
  index: number;
  generation: number;
}

/** A link. */
export interface LinkDef {
  /** How a body crosses. Nothing blocks it meanwhile, and it can still be hit. */
  path: LinkPath;
  /** Its ends, on the ground. */
  from: Vec3;
  /** Its ends, on the ground. */
  to: Vec3;
  /** Whether it leads back too. */
  bothWays: boolean;
  /** Metres from an end within which agents enter. One that fits nowhere there does not use it. */
  radius: number;
  /** The metres of open ground that it is worth to a route. */
  cost: number;
  /** Seconds that a crossing takes. */
  duration: number;
  /** Seconds between one agent's entering and the next's. The others queue. */
  interval: number;
  /** Of a jump, in metres. */
  arcHeight: number;
  /** The layers of the agents that use it. */
  mask: number;
  /** Whether it is a drop that the bake found. The next bake of its place removes it. */
  baked: boolean;
  /** The game's own. */
  userData: bigint;
}

/** Names one director for its whole life, and nothing afterwards. All zero is null. */
export interface DirectorId {
  index: number;
  generation: number;
}

/** Names one spawner for its whole life, and nothing afterwards. All zero is null. */
export interface SpawnerId {
  index: number;
  generation: number;
}

/** An archetype's part in a mix. */
export interface MixEntry {
  /** Null for none. */
  archetype: ArchetypeId;
  /** Against the others'. */
  weight: number;
}

/** A director. */
export interface DirectorDef {
  /** When it spawns. */
  mode: DirectorMode;
  /** What it spawns. */
  mix: MixEntry[];
  /** Its agents' target override, or null. */
  target: TargetId;
  /** Given to each agent that it spawns. */
  userData: bigint;
  /** Agents in one shot. */
  batch: number;
  /** Agents a second. */
  rate: number;
  /** Agents in an encounter. */
  total: number;
  /** The most of its agents that live at once; 0 for no limit. */
  maxAlive: number;
  /** The most that it spawns in a step. The surplus waits. */
  maxPerStep: number;
  /** The share by which its batch, its rate and `max_alive` grow in each minute. */
  ramp: number;
  /** The most times over that the ramp multiplies them. */
  rampLimit: number;
  /** Whether it runs. */
  enabled: boolean;
}

/** How a director is doing. */
export interface DirectorState {
  /** Its agents, wherever they are. */
  alive: number;
  /** Since it was created, or its encounter began. */
  spawned: number;
  /** Due, and not yet spawned. */
  waiting: number;
  /** Steps in which it found no free spot, or the world was full. */
  failures: number;
  /** How many times over its ramp has grown. */
  difficulty: number;
  /** Whether its encounter is over. */
  finished: boolean;
}

/** A spawner. It takes only spots that are walkable, free, and have a route to a target. */
export interface SpawnerDef {
  /** Whom it serves. */
  director: DirectorId;
  /** Against that director's other spawners. */
  weight: number;
  /** Its outline. */
  shape: SpawnerShape;
  /** Of its centre; from the target, if it follows one. */
  position: Vec3;
  /** A target that it moves with, or null. It rests while that is gone. */
  follow: TargetId;
  /** Of a ring, in metres. */
  radius: Range;
  /** Of a rectangle, in metres. */
  halfExtents: Vec3;
  /** Whether its spots must be out of every view. */
  offScreen: boolean;
  /** How many points it has. */
  pointCount: number;
  /** From its centre. */
  points: Vec3[];
}

/**
 * The pressure recycler: moves agents that have fallen behind a player to the ground ahead. Each goes by
 * the nearest player. A distance that is out of order counts as the one before it: `combat_radius`,
 * `support_radius` and `recycle_radius` rise in that order, as do `combat_radius` and the two ends of
 * `front_distance`.
 */
export interface RecyclerSettings {
  /** Whether it runs. */
  enabled: boolean;
  /** The layers of the prey that are players. */
  playerMask: number;
  /** The layers of the agents that it may move. */
  mask: number;
  /** How it moves them. */
  mode: RecycleMode;
  /** Seconds between its ticks. */
  tickInterval: number;
  /** Metres within which no agent is taken or placed. */
  combatRadius: number;
  /** Metres within which none is taken. */
  supportRadius: number;
  /** Metres beyond which an agent is taken first. */
  recycleRadius: number;
  /** Whether it acts only out of every view. */
  requireOffscreen: boolean;
  /** Seconds for which an agent must have been out of view. */
  graceTime: number;
  /** Added to the score of an agent that is behind. */
  behindBonus: number;
  /** The share of those agents that always stay behind. */
  keepBehindQuota: number;
  /** The most that it moves in a tick. */
  maxPerTick: number;
  /** Whether forward is the player's facing, and not its smoothed direction of travel. */
  useFacing: boolean;
  /** Metres from the player at which it places them. */
  frontDistance: Range;
  /** The whole angle round forward in which it does. */
  frontArcDeg: number;
  /** The share of the screen round it that counts as on it, for placing. */
  viewportPadding: number;
  /** Spots tried for one agent, which then waits for a later tick. */
  maxPlacementAttempts: number;
  /** Agents that find no spot before the tick gives up, which bounds its time. */
  maxFailuresPerTick: number;
}

/** What the recycler has done, summed over all its ticks. */
export interface RecyclerCounts {
  /** Ticks that it has run. */
  ticks: number;
  /** Agents that it could have taken. */
  candidates: bigint;
  /** Agents that it moved. */
  recycled: bigint;
  /** Agents that the quota made it pass over. */
  keptBehind: bigint;
  /** Agents for which every spot was rejected. */
  unplaced: bigint;
  /** Spots rejected as within a player's combat radius. */
  tooNear: bigint;
  /** Spots rejected as in a view. */
  onScreen: bigint;
  /** Spots rejected as having no ground or no room. */
  unwalkable: bigint;
  /** Spots rejected as having no route to the player. */
  unreachable: bigint;
  /** Spots rejected as taken by another body. */
  occupied: bigint;
}

/** Names one modifier for its whole life, and nothing afterwards. All zero is null. */
export interface ModifierId {
  index: number;
  generation: number;
}

/** A modifier. */
export interface ModifierDef {
  /** Its outline. */
  shape: ModifierShape;
  /** Of its centre; in the collider's own frame when it rides on one. */
  position: Vec3;
  /** Of a box; in the collider's own frame when it rides on one. */
  yaw: number;
  /** In metres. It acts on the floors that it stands on or reaches. */
  halfExtents: Vec3;
  /** Of a disc, in metres. */
  radius: number;
  /** Whether bodies are kept out of it. Those under a new one are moved out. */
  blocksAgents: boolean;
  /** What routes make of it. */
  route: ModifierRoute;
  /** For ModifierRoute.Costly. Where several overlap, the highest counts. */
  cost: number;
  /** What it rides on, and is destroyed with; or null. */
  collider: ColliderId;
  /** Metres that any part of it moves before the routes are stamped again. */
  moveThreshold: number;
  /** The layers of the agents that heed it. The rest pass, on routes of their own. */
  mask: number;
  /** The game's own. Hits carry it. */
  userData: bigint;
}

/** Names one prop for its whole life, and nothing afterwards. All zero is null. */
export interface PropId {
  index: number;
  generation: number;
}

/** A prop: an upright box, which needs no baked surface. */
export interface PropDef {
  /** What the crowd does to it. It cannot be changed. */
  kind: PropKind;
  /** Of its centre. */
  position: Vec3;
  /** About its centre. */
  yaw: number;
  /** In metres. */
  halfExtents: Vec3;
  /** Whether it is out of the way, as an open door is. */
  open: boolean;
  /** Of a breakable one, when it is whole. */
  health: number;
  /** The longest way round that routes prefer to breaking it, in metres. It shrinks with its health. */
  detour: number;
  /** Whether routes go round one that is not breakable, instead of through it. */
  blocksRoutes: boolean;
  /** Newtons that each pressing agent adds. */
  forcePerAgent: number;
  /** The most newtons that the crowd adds in all. */
  maxCrowdForce: number;
  /** Of a sliding one, in kilograms. */
  mass: number;
  /** How fast a sliding one loses speed, per second. */
  drag: number;
  /** The game's own. */
  userData: bigint;
}

/** What has become of a prop. */
export interface PropState {
  /** What a breakable one has left; 0 when it is broken. */
  health: number;
  /** Agents that pressed on a pushable or sliding one in the last step. */
  pressing: number;
  /** The crowd's, in newtons: the mean over the steps of the last step or advance that ran any. */
  force: Vec2;
  /** Its mean torque about the centre, in the sense of the yaw, in N m. */
  torque: number;
  /** Of a sliding one. */
  velocity: Vec2;
}

/** Names one trigger for its whole life, and nothing afterwards. All zero is null. */
export interface TriggerId {
  index: number;
  generation: number;
}

/** A trigger volume. */
export interface TriggerDef {
  /** Its outline. */
  shape: TriggerShape;
  /** Of its centre; from the feet of what it rides on. */
  position: Vec3;
  /** Of a box. */
  yaw: number;
  /** Of a box, in metres. */
  halfExtents: Vec3;
  /** Of a sphere, in metres. */
  radius: number;
  /** The layers of the agents that it notices. */
  mask: number;
  /** The layers of the colliders that hide an agent from its centre; 0 for none. */
  coverMask: number;
  /** To an agent as it enters, and again at each interval. Knockback is outward. */
  damage: Damage;
  /** In seconds. */
  interval: number;
  /** An agent or a target that it rides on, and is destroyed with; or none. */
  carrier: Ref;
  /** Radians a second at which it circles its carrier. */
  orbitSpeed: number;
  /** Whether it notices anyone. */
  enabled: boolean;
  /** The game's own. */
  userData: bigint;
}

/** What has become of a trigger. */
export interface TriggerState {
  /** The yaw by which its orbit has turned it, and its position, about its carrier. */
  angle: number;
}

/** An agent has come to rest at its destination, or behind those who have. */
export interface ArrivalEvent {
  /** The step count after the step in which it arrived. */
  step: bigint;
  /** The agent's. */
  userData: bigint;
  /** Who arrived. */
  agent: AgentId;
  /** The target that it came to, or null. */
  target: TargetId;
  /** The order or noise that it came to, or null. */
  order: OrderId;
}

/**
 * A moving collider has pressed an agent against a wall. It is raised again only after the agent has come
 * free.
 */
export interface CrushEvent {
  /** The step count after the step in which it happened. */
  step: bigint;
  /** The agent's. */
  userData: bigint;
  /** Who is caught. */
  agent: AgentId;
  /** By what; null for a flow modifier that rides on none. */
  collider: ColliderId;
}

/** An agent has fallen to the kill height. It stays there until the game despawns or relocates it. */
export interface FallEvent {
  /** The step count after the step in which it happened. */
  step: bigint;
  /** The agent's. */
  userData: bigint;
  /** Who fell. */
  agent: AgentId;
}

/** An agent has begun to wind up a swing, or an agent or a turret has fired. */
export interface AttackEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** Who. */
  attacker: Ref;
  /** At whom. */
  victim: Ref;
  /** Where each is. */
  from: Vec3;
  /** Where each is. */
  to: Vec3;
}

/** An agent, a target or a prop has been dealt a blow. */
export interface DamageEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The victim's. */
  userData: bigint;
  /** Who was hit. */
  victim: Ref;
  /** By what: an agent, a projectile, a trigger, a turret, or what the game named. */
  source: Ref;
  /** Who gets the credit: who fired the projectile or carries the source, or else the source. */
  owner: Ref;
  /** Of the damage. */
  tag: number;
  /** The tag of the hitbox that was hit, or 0. */
  hitbox: number;
  /** After falloff, and the hitbox's factor. */
  amount: number;
  /** The impulse in kg m/s, for the game to apply to a target. */
  knockback: number;
  /** Where it landed. */
  point: Vec3;
  /** A unit vector, or zero. */
  direction: Vec3;
}

/** An agent's health has run out. Its id is stale by now. */
export interface DeathEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The agent's, or the target's. */
  userData: bigint;
  /** Who died. */
  agent: AgentId;
  /** Its kind. */
  archetype: ArchetypeId;
  /** Its last. */
  position: Vec3;
  /** As in DamageEvent, of the last blow. */
  source: Ref;
  /** As in DamageEvent, of the last blow. */
  owner: Ref;
  /** Of the last blow. */
  tag: number;
  /** The tag of the hitbox that the last blow hit, or 0. */
  hitbox: number;
  /** A target whose health has run out, in place of the agent and its kind; or null. */
  target: TargetId;
}

/** A shot has ended: on something, or at the end of its range or lifetime. */
export interface ImpactEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** As in DamageEvent. */
  source: Ref;
  /** As in DamageEvent. */
  owner: Ref;
  /** What stopped it, if anything did. */
  what: Ref;
  /** Of its damage. */
  tag: number;
  /** Where it ended. */
  point: Vec3;
  /** Of what stopped it, or zero. */
  normal: Vec3;
}

/** An agent has entered or left a trigger volume. */
export interface TriggerEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The agent's. */
  userData: bigint;
  /** Who. It is stale for one that left by dying. */
  agent: AgentId;
  /** The volume. */
  trigger: TriggerId;
  /** Whether it entered; otherwise it left. */
  entered: boolean;
}

/** A prop has broken. */
export interface BreakEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The prop's. */
  userData: bigint;
  /** The one that broke. */
  prop: PropId;
  /** As in DamageEvent, of the last blow. */
  source: Ref;
  /** As in DamageEvent, of the last blow. */
  owner: Ref;
}

/**
 * A director or the recycler has spawned, despawned or relocated an agent, or its ground has been
 * unloaded.
 */
export interface PopulationEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The agent's. */
  userData: bigint;
  /** Who. */
  agent: AgentId;
  /** Its kind. */
  archetype: ArchetypeId;
  /** Where it is, or last was. */
  position: Vec3;
  /** Whose it is, or null. */
  director: DirectorId;
}

/** The last agent of a director's encounter is gone. */
export interface EncounterEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** Whose. */
  director: DirectorId;
}

/** An agent has entered a link, or has left it at the other end. */
export interface LinkEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The agent's. */
  userData: bigint;
  /** Who. It is stale for one that left by dying. */
  agent: AgentId;
  /** The link. */
  link: LinkId;
  /** Whether it entered; otherwise it left. */
  entered: boolean;
  /** Whether it goes from `to` to `from`. */
  backward: boolean;
}

/** An agent has become aware of prey or has picked a hostile, or has lost it. */
export interface AttentionEvent {
  /** The step count after the step that reports it. */
  step: bigint;
  /** The agent's. */
  userData: bigint;
  /** Who. */
  agent: AgentId;
  /** A target or an agent, which may be gone by now. */
  quarry: Ref;
  /** Whether it gained its quarry; otherwise it lost it. */
  acquired: boolean;
}

/** An order has ended. Its id is stale by now. */
export interface OrderEvent {
  /** The step count after the step in which it ended. */
  step: bigint;
  /** Which. */
  order: OrderId;
  /** What it asked for. */
  kind: OrderKind;
  /** How it ended. */
  outcome: OrderOutcome;
}

/**
 * What happened in all the steps of the last throng_world_step or throng_world_advance, and in the calls
 * before it. Each kind is turned on or off in the settings. Later versions add kinds at the end.
 */
export interface Events {
  /** Of ArrivalEvent. */
  arrivals: ArrivalEvent[];
  /** Of CrushEvent. */
  crushed: CrushEvent[];
  /** Of FallEvent. */
  falls: FallEvent[];
  /** Of AttackEvent. */
  attacks: AttackEvent[];
  /** Of DamageEvent. */
  damage: DamageEvent[];
  /** Of DeathEvent. */
  deaths: DeathEvent[];
  /** Of ImpactEvent. */
  impacts: ImpactEvent[];
  /** Of TriggerEvent. */
  triggers: TriggerEvent[];
  /** Of BreakEvent. */
  breaks: BreakEvent[];
  /** Of PopulationEvent: by directors and the recycler. */
  spawns: PopulationEvent[];
  /** Of PopulationEvent: by the recycler, and with unloaded ground. */
  despawns: PopulationEvent[];
  /** Of PopulationEvent: by the recycler. */
  relocations: PopulationEvent[];
  /** Of EncounterEvent. */
  encounters: EncounterEvent[];
  /** Of LinkEvent. */
  links: LinkEvent[];
  /** Of AttentionEvent. */
  attention: AttentionEvent[];
  /** Of OrderEvent. */
  orders: OrderEvent[];
}

/** What is fixed when a world is created. */
export interface WorldDef {
  /** How many agents there is room for. Spare room costs memory, and no time. */
  capacity: number;
  /** Decides every random draw. */
  seed: bigint;
  /**
   * How many threads share a step, the caller's included, or THRONG_THREADS_AUTO. With task hooks, how many
   * workers to split the work for. Results do not depend on it.
   */
  threads: number;
  /** The instruction set of the kernels. Results do not depend on it. */
  simd: Simd;
  /**
   * The game's lengths in a metre, such as 100 for centimetres. Every length, speed, impulse and force that
   * goes into the world and its surface, or comes out, is in those; only messages stay in metres. Start defs
   * from throng_world_get_defaults.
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

/** A world in numbers. */
export interface Stats {
  /** Live agents. */
  agents: number;
  /** How many there is room for. */
  capacity: number;
  /** Live agents, by LodTier. */
  agentsInTier: number[];
  /** Agents that sleep. */
  dormant: number;
  /** Agents that are being carried. */
  surrendered: number;
  /** Registered targets. */
  targets: number;
  /** Targets that hold a slot, and so are chased. */
  activeTargets: number;
  /** Threads that share a step. */
  threads: number;
  /** The instruction set in use. */
  simd: Simd;
  /** All that the world holds from its allocator. */
  memoryBytes: bigint;
  /** Milliseconds by Pass in the last step, with `time_passes` on. */
  passMs: number[];
  /** Their rolling mean over about 60 steps. */
  meanPassMs: number[];
}

/** A camera, for games that have no view matrix to hand. */
export interface CameraDef {
  /** Of its eye. */
  position: Vec3;
  /** The point in the middle of its screen. Looking straight down, it has -Z at the top. */
  lookAt: Vec3;
  /** Whether it has no perspective. */
  orthographic: boolean;
  /** With perspective: from the top of its screen to the bottom. */
  fieldOfViewDeg: number;
  /** With no perspective: metres from the top of its screen to the bottom. */
  height: number;
  /** The width of its screen over the height. */
  aspect: number;
  /** Metres from which and to which it sees. */
  nearDistance: number;
  /** Metres from which and to which it sees. */
  farDistance: number;
  /**
   * Which way is up. With Plane.Xy, looking straight down, it has +Y at the top. Its lengths may be in any
   * one unit.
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
  /** How it is placed. */
  transform: Transform;
  /** Of the transform. */
  transformOffset: number;
  /** Of a AgentId. */
  idOffset: number;
  /** Of a ArchetypeId. */
  archetypeOffset: number;
  /** Of a Animation. */
  animationOffset: number;
  /** Of a float from 0 to 1. */
  phaseOffset: number;
  /** Of a float that falls from 1 to 0 after a hit. */
  flashOffset: number;
  /** Of a float: its agent's scale, which the matrices include. By default there is none. */
  scaleOffset: number;
  /** Of an int32_t: AgentField.Clip. By default there is none. */
  clipOffset: number;
  /** Of an int32_t: AgentField.Variant, which a corpse keeps. By default there is none. */
  variantOffset: number;
  /** Where between steps. */
  interpolation: Interpolation;
  /**
   * Seconds by which a packed crowd lags, to hide its jostling; 0 for none. An agent in the open does not
   * lag.
   */
  smoothing: number;
  /** The most that smoothing moves an agent, in its radii. */
  maxOffset: number;
  /** Whether to leave out those that are not in `view`. */
  cull: boolean;
  /** What to cull against. */
  view: View;
  /** Whether each archetype's instances stand together, in order of their ids. */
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
  /** Whether to keep what throng_get_instance_bounds gives. */
  measureBounds: boolean;
}

/** The layout of the default def. */
export interface Instance {
  /** Of its feet. */
  position: Vec3;
  /** Its facing. */
  yaw: number;
  /** Stale for a corpse. */
  id: AgentId;
  /** Its kind. */
  archetype: ArchetypeId;
  /** What it is seen to do. */
  animation: Animation;
  /** Of the animation, from 0 to 1. */
  phase: number;
  /** Falls from 1 to 0 after a hit. */
  flash: number;
}

/** How to bake. */
export interface BakeDef {
  /**
   * The smallest body that routes are for, in metres: a gap narrower than twice this is closed. 0 skips the
   * check. THRONG_BAKE_AUTO takes the smallest archetype's, or 0.5; a tile grid then keeps its corridors of
   * one tile.
   */
  clearanceRadius: number;
  /**
   * The extra cost of ground at a wall, as a share of its own, so that routes round corners with room to
   * spare. 0 turns it off, and gives shortest routes.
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
   * The headroom that a floor needs, in metres, for bodies of every height. With 0, it needs only to be told
   * apart from the floor above. With THRONG_BAKE_AUTO each agent needs its own height, and the bake leaves
   * out the floors that are too low for the shortest archetype, or for 1.5 m when there is none.
   */
  agentHeight: number;
  /** The steepest ground that can be walked on. */
  maxSlopeDeg: number;
  /** The highest ledge that can be stepped up or down, in metres. */
  maxStepHeight: number;
  /** The layers that can be stood on. They block too. */
  walkableMask: number;
  /**
   * The layers that only block, even if they are in the other mask. The bake ignores a layer that is in
   * neither.
   */
  unwalkableMask: number;
  /**
   * Whether to bake an endless floor round the colliders. With EndlessFloor.Auto, a tile grid rules it out
   * too.
   */
  floor: EndlessFloor;
  /**
   * Whether to bake only what lies between `min` and `max`. Otherwise it takes all of the level, but trims a
   * bare plain that is far larger than what stands on it. Agents beyond the bounds steer straight.
   */
  bounded: boolean;
  /**
   * The highest ledge that a world's agents may drop from, in metres. The bake makes links of those; 0 finds
   * none.
   */
  maxDropHeight: number;
  /** The corners of what a bounded bake takes. */
  min: Vec3;
  /** The corners of what a bounded bake takes. */
  max: Vec3;
}

/** A surface in numbers. */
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
  /** As given or chosen, in metres. */
  clearanceRadius: number;
  /** The bounds. Column 0 and row 0 begin at `min`. */
  min: Vec3;
  /** The bounds. Column 0 and row 0 begin at `min`. */
  max: Vec3;
  /** Whether flow modifiers have changed any of its cells. The islands take no account of them. */
  hasModifiers: boolean;
  /** What the surface holds from its allocator. */
  memoryBytes: bigint;
}

/** One walkable cell. */
export interface Cell {
  /** From 0 up to the count of walkable cells. */
  index: number;
  /** Where it is in the grid. */
  column: number;
  /** Where it is in the grid. */
  row: number;
  /** Which of its column's walkable cells it is, from 0 at the bottom. */
  floor: number;
  /** From 0 for the largest. */
  island: number;
  /** On the ground. */
  centre: Vec3;
  /** The radius of the largest body that routes lead through it, in metres, up to a cap. */
  clearance: number;
  /** What a metre of it is worth to a route, the wall clearance included. */
  cost: number;
  /** Bit k is set when it links to the cell k eighths of a turn from +X toward +Z. */
  links: number;
}

/** The foot of a straight piece of wall. With d = `to` - `from`, the open side lies toward (-d.z, d.x). */
export interface Wall {
  /** Its ends. */
  from: Vec3;
  /** Its ends. */
  to: Vec3;
}

/** A target. */
export interface TargetDef {
  /** Shown by the inspector. */
  name: string;
  /** Of its feet. */
  position: Vec3;
  /** Its facing, from which the readout's sectors count. */
  yaw: number;
  /** Of its body, or of a destination's area, in metres. */
  radius: number;
  /** Of its body, in metres. */
  height: number;
  /** Divides distances when targets are compared: 2 draws agents from twice as far. */
  priority: number;
  /** From 0 to 31, for archetypes' target masks. */
  layer: number;
  /** Whether it is chased, and solid. */
  enabled: boolean;
  /** Whether it is a place to gather and settle at, instead of prey. */
  destination: boolean;
  /**
   * Along its own X and Z, in metres. They make it a box, such as a building, which `radius` rounds off and
   * `yaw` turns. Routes lead to its nearest side.
   */
  halfWidth: number;
  /**
   * Along its own X and Z, in metres. They make it a box, such as a building, which `radius` rounds off and
   * `yaw` turns. Routes lead to its nearest side.
   */
  halfDepth: number;
  /**
   * Above 0, it shares one slot and one field with the others of that group, and agents go for whichever is
   * nearest along the route. All must be prey, or all destinations.
   */
  group: number;
  /**
   * What it has left; 0 leaves its health to the game. Blows lower it. When it runs out the target is no
   * longer enabled, and raises a death event.
   */
  health: number;
  /** The game's own. Damage and death events carry it. */
  userData: bigint;
}

/** What the last step made of a target. */
export interface TargetState {
  /** The slot that it is chased in, or -1. */
  slot: number;
  /** As given or derived. */
  velocity: Vec3;
}

/** How the crowd bears on a target. All zero for one that is not enabled. */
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
  /** Whether agents follow routes. Without them they steer straight, and walls still hold them. */
  enabled: boolean;
  /** How fields measure distance and direction. */
  quality: FlowQuality;
  /** Cells that field builds may settle in one step. Higher follows a running target sooner, and costs more. */
  cellBudget: number;
  /** Metres along the route within which an agent heads straight for its target, if its whole body can. */
  directApproachDistance: number;
  /**
   * Metres along the route within which a line of sight is enough, and the behaviours alone run the
   * surround.
   */
  goalReleaseDistance: number;
  /** Whether the surface keeps bodies out of its closed cells. */
  enforceCellBoundaries: boolean;
  /** The gap kept at run time between a body and a wall, in metres. It shrinks where a passage needs it. */
  wallMargin: number;
  /**
   * How strongly an agent's way bends toward emptier ground beside it; 0 turns that off. The field is
   * unchanged.
   */
  congestionBias: number;
  /** Whether crowded ground costs more, so that routes move to another corridor. */
  congestionReroute: boolean;
  /** Seconds between measurements of the crowd, each of which rebuilds the fields when rerouting. */
  congestionInterval: number;
  /**
   * The most that a jam multiplies the cost of its ground by. No detour is taken that is longer by more than
   * that.
   */
  congestionMaxCost: number;
  /** Whether adding, removing or editing a collider has its region baked again, by the steps that follow. */
  autoRebake: boolean;
  /** Cells that one step may bake for that. Larger regions take several steps, however fast the machine is. */
  rebakeBudget: number;
  /** What becomes of an agent whose ground a rebake takes away. */
  unloading: Unloading;
}

/** A field without a world. */
export interface FieldDef {
  /** How it measures distance and direction. */
  quality: FlowQuality;
  /** Of the body, in metres. One below the surface's clearance radius counts as that. */
  radius: number;
}

/** A field at one point. */
export interface FlowSample {
  /** What the field knows. */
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
  /** At the start. There are points only for FlowStatus.Flow and _GOAL. */
  status: FlowStatus;
  /** The corners of the polyline, both ends included, whether or not they fitted. */
  pointCount: number;
  /** Of the whole polyline in XZ, in metres. */
  length: number;
  /** The links that it takes, each as one straight piece. */
  linkCount: number;
}

/** One object of the game's own that moves along a field. */
export interface FollowerDef {
  /** Of its body, in metres. The field should be for one at least as large. */
  radius: number;
  /** The gap that it keeps from walls where there is room, in metres. */
  wallMargin: number;
  /** Metres a second. */
  speed: number;
}

/**
 * How agents give way to each other. These rules keep pressure from building, so that bodies barely
 * overlap.
 */
export interface TrafficSettings {
  /** Headway kept behind the body in front, in seconds. Lower packs tighter and shoves more. */
  timeGap: number;
  /**
   * How far to the side a body still counts as in front, as a share of the two radii's sum. Lower passes
   * doors faster, with more contact.
   */
  laneWidth: number;
  /** Seconds that a queueing agent keeps looking for a way round before it settles. */
  patience: number;
}

/** Removes the overlap between agents that steering leaves, shared by mass. */
export interface BodyBlockingSettings {
  /** Whether agents push each other apart. */
  enabled: boolean;
  /** The share of an overlap that each body gives up in a pass. Higher is firmer, and nearer to shaking. */
  strength: number;
  /** Passes in a step. The first is almost free; each further one costs about half a step. */
  iterations: number;
}

/** Moves agents out of the bodies of targets. */
export interface TargetBlockingSettings {
  /** Whether targets are solid. A destination never is. */
  enabled: boolean;
}

/** Keeps agents out of colliders. Where the surface holds an agent, it leaves out those that were baked. */
export interface ObstacleSettings {
  /** Whether colliders block. */
  enabled: boolean;
  /** The layers that do. */
  mask: number;
  /** Whether triggers do. */
  triggers: boolean;
  /**
   * Steps for which an agent in the open goes without a check, unless it or a collider moves too far. It
   * changes only the time that a step takes: no agent ever ends one beyond a wall.
   */
  queryInterval: number;
}

/** Stands agents on the best ground below them, and lets them fall where there is none. */
export interface GroundingSettings {
  /**
   * Whether to probe and to fall. Otherwise a baked surface still sets the height, and off it agents keep
   * theirs.
   */
  enabled: boolean;
  /** The layers that are ground. */
  mask: number;
  /** Whether there is an endless floor too. */
  floor: EndlessFloor;
  /** What gives the height on a baked surface. */
  source: HeightSource;
  /** The steepest ground that an agent walks up. On a surface, its bake's counts instead. */
  maxSlopeDeg: number;
  /**
   * The highest ledge that it steps onto, in metres. Anything higher is an obstacle. On a surface, its
   * bake's counts instead.
   */
  maxStepHeight: number;
  /** The sphere that bridges cracks where a ray finds nothing, in metres; 0 leaves only the ray. */
  probeRadius: number;
  /** On falling agents, in m/s^2. */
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
  /** Metres a second. */
  climbSpeed: number;
  /** The highest wall that climbers pile up against, in metres. */
  maxHeight: number;
}

/** Measures the crowd round each target, for throng_target_get_readout. Moves nobody. */
export interface ReadoutSettings {
  /** Whether to measure. */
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
  /** How much better, as a share, another target must be to take a slot or an agent from the present one. */
  hysteresis: number;
  /** Seconds between an agent's choices of target. One with no target chooses at once. */
  interval: number;
}

/** Stops the steering of an agent among more bodies than could fit, so that it is carried. */
export interface SurrenderSettings {
  /** Whether agents surrender. */
  enabled: boolean;
  /** Bodies are counted when their centres lie within this share of the two radii's sum. */
  countingRadius: number;
  /** An agent surrenders above this count. Six equal bodies fit round a seventh. */
  enterCount: number;
  /** It steers again at or below this count. */
  exitCount: number;
}

/** Puts blocked agents to sleep, so that a jammed crowd is still and cheap. */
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

/** What all blows share. */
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
  /** Whether one raises an event on being caught between a moving collider and a wall. */
  crushed: boolean;
  /** Whether one raises an event on falling to the kill height. */
  falls: boolean;
  /** Whether to report swings and shots as they begin. */
  attacks: boolean;
  /** Whether to report blows. */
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

/** Checks, while the game runs, that ids keep naming the right agents. Only development builds have it. */
export interface MonitorSettings {
  /** Whether to check. A release build refuses this. */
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
  /** Giving way. */
  traffic: TrafficSettings;
  /** Agents against agents. */
  bodyBlocking: BodyBlockingSettings;
  /** Agents against targets. */
  targetBlocking: TargetBlockingSettings;
  /** Agents against colliders. */
  obstacleBlocking: ObstacleSettings;
  /** Standing and falling. */
  grounding: GroundingSettings;
  /** Climbing on each other. */
  stacking: StackingSettings;
  /** The crowd round each target. */
  readout: ReadoutSettings;
  /** Choosing targets. */
  targeting: TargetingSettings;
  /** Routes and walls. */
  navigation: NavigationSettings;
  /** Giving up in a crush. */
  surrender: SurrenderSettings;
  /** Sleeping in a jam. */
  dormancy: DormancySettings;
  /** Doing less far away. */
  lod: LodSettings;
  /** Blows. */
  combat: CombatSettings;
  /** Keeping the horde ahead of the player. */
  recycler: RecyclerSettings;
  /** What steps report. */
  events: EventSettings;
  /** Watching ids. */
  handleMonitor: MonitorSettings;
}

/** What an agent is trying to do. */
export interface IntentPanel {
  /** Its id. */
  agent: AgentId;
  /** Its place in storage order, which changes with every step. */
  storageSlot: number;
  /** What it is going for, or null. */
  target: TargetId;
  /** The slot that its target is chased in, or -1. */
  targetSlot: number;
  /** The name of its archetype. */
  archetype: string;
  /** The name of its movement profile. */
  movementProfile: string;
  /** The name of its behaviour profile. */
  behaviourProfile: string;
  /** The name of its attack profile. */
  attackProfile: string;
  /** What it is doing, in a word. */
  state: AgentState;
  /** How its journey is going. */
  travel: Travel;
  /** How much attention it gets. */
  tier: LodTier;
  /** The behaviour that supplied the goal facing. */
  facingSource: Behaviour;
  /** What it turns to face. */
  orientation: Orientation;
  /** Metres to its target's centre, or its order's, in a straight line, or -1. */
  targetDistance: number;
  /** Whether the step sought a standoff point. */
  hasStandoff: boolean;
  /** Metres to the standoff point along the route; negative inside it. */
  standoffDistance: number;
  /** Where it lies, on the straight line to the target. */
  standoffPoint: Vec3;
  /** Of its target, from 0 to 1. */
  awareness: number;
  /** Of its feet. */
  position: Vec3;
  /** In metres a second. */
  velocity: Vec3;
  /** The order or noise that it follows in place of a target, or null. */
  order: OrderId;
  /** Whom it has broken off to fight, or null. */
  hostile: AgentId;
  /** The link that it is crossing or is next in line for, or null. */
  link: LinkId;
  /** What the game has taken over of it. */
  drive: Drive;
  /** Its own. */
  health: number;
  /** Its own. */
  scale: number;
  /** As the game wrote them. */
  clip: number;
  /** As the game wrote them. */
  variant: number;
  /** What its order asks, if it has one. */
  orderKind: OrderKind;
  /** Whom its order has it attack or follow, or null. */
  victim: Ref;
  /** How many orders wait behind that one. */
  queuedOrders: number;
  /** Whether it has a slot in a formation. */
  hasSlot: boolean;
  /** Where that is now. */
  slot: Vec3;
}

/** The four stages of facing. Each is a unit vector, or zero. */
export interface FacingPanel {
  /** Claimed by the behaviour with the highest facing priority. */
  goal: Vec2;
  /** The final steering, else the sum of the behaviours, else the velocity. */
  movement: Vec2;
  /** The blend of goal and movement. */
  desired: Vec2;
  /** The way that it faces: the desired, after the turn limits. */
  forward: Vec2;
}

/** One contribution to steering. */
export interface Contribution {
  /** Weighted; 1 is max speed. */
  magnitude: number;
  /** A unit vector, or zero. */
  direction: Vec2;
  /** Why it is zero. */
  silence: Silence;
}

/** What pulls an agent which way, and what holds it up. */
export interface SteeringPanel {
  /** By Behaviour. */
  behaviours: Contribution[];
  /** From holding position, and the game's own steering. */
  control: Contribution;
  /** The final steering, after giving way. */
  result: Contribution;
  /** What the behaviours asked for, in metres a second. */
  wantedSpeed: number;
  /** What the body in front leaves of the wanted speed. */
  allowedSpeed: number;
  /** What it adds sideways, to get round. */
  slideSpeed: number;
  /** The body in front, or null. */
  blocker: AgentId;
}

/** How near an agent is to sleep, or to waking. */
export interface DormancyPanel {
  /** Whether it sleeps. */
  asleep: boolean;
  /** Why it is or is not a candidate. */
  candidacy: Candidacy;
  /** Steps for which it has stayed near its anchor. */
  windowSteps: number;
  /** Steps after which it sleeps. */
  stepsNeeded: number;
  /** From 0 to 1. */
  smoothedSteering: number;
  /** Whether the smoothed steering is above 0.1, or it has surrendered. */
  wantsToMove: boolean;
  /** Metres from where it began the last step. */
  movement: number;
  /** Metres from its anchor at that time. */
  anchorDistance: number;
  /** The way that a sleeper wants to go: a unit vector, or zero. */
  frozenDirection: Vec2;
  /** THRONG_WAKE_ bits, when it woke in the last step. */
  wokenBy: number;
  /** The threshold, and every wake setting. */
  settings: DormancySettings;
}

/** How near an agent is to giving up in a crush. */
export interface SurrenderPanel {
  /** Whether it is being carried. */
  surrendered: boolean;
  /** Bodies within the counting radius. Smaller ones count for less than 1. */
  neighbours: number;
  /** The counts to enter and to leave. */
  settings: SurrenderSettings;
}

/** Who has hurt an agent, and how far it is from its post. */
export interface StancePanel {
  /** The agent or the target that has hurt it, or a friend who called it; or null. */
  attacker: Ref;
  /** Seconds for which it will still remember that attacker. */
  retaliationTime: number;
  /** Whether it is on a leash. */
  hasPost: boolean;
  /** Where it stands guard, or where it left its route. */
  post: Vec3;
  /** Metres from there, in a straight line. */
  postDistance: number;
  /** Its archetype's. */
  settings: Stance;
}

/** The surface under an agent, and the field that it follows. */
export interface FlowPanel {
  /** At the agent. FlowStatus.Invalid when it follows no field. */
  status: FlowStatus;
  /** The slot whose field it follows, or -1. */
  fieldSlot: number;
  /** The index of the cell that this leads to, or -1. */
  goalCell: number;
  /** Cells with a route there. */
  reachableCells: number;
  /** Walkable cells without one. */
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
  /** The index of the walkable cell under it, or -1. */
  cell: number;
  /** Of the cell under it. */
  surfaceHeight: number;
  /** Of the agent's feet over it, in metres. */
  heightAbove: number;
  /** Those of the cell under it, as in Cell. */
  links: number;
  /** Metres along the route, whatever its ground costs. */
  length: number;
}

/** An agent's flight, fall or climb. */
export interface HeightPanel {
  /** What it does. */
  state: HeightState;
  /** Metres from its feet up to the height that it makes for; negative for down. */
  plannedRise: number;
  /** In a pile: metres from its feet up to the top of the wall. */
  wallRise: number;
  /** Whether a flyer has found a free straight line to its goal. */
  fliesStraight: boolean;
}

/** The world's targets. throng_targets_list and throng_target_get_state give each one and its slot. */
export interface TargetsPanel {
  /** How many there are. */
  registered: number;
  /** How many hold a slot, and are chased. */
  active: number;
  /** How many could. */
  maxActive: number;
}

/** Every panel of a debugger. */
export interface Inspection {
  /** The world's. Show a warning unless it is Isolation.Nothing. */
  isolation: Isolation;
  /** The world's. */
  targets: TargetsPanel;
  /** Whether the rest is filled. */
  hasAgent: boolean;
  /**
   * Whether there is a step to show. There is none for a new agent, nor between a change to the capacity,
   * the rules, the surface or the chased targets and the next step. What only a step computes is then zero.
   */
  traced: boolean;
  /**
   * Whether its tier or its sleep let it skip the last step's update. The panels then show what one would
   * have found.
   */
  coasted: boolean;
  /** What it is trying to do. */
  intent: IntentPanel;
  /** Which way it turns. */
  facing: FacingPanel;
  /** What pulls it. */
  steering: SteeringPanel;
  /** Sleep. */
  dormancy: DormancyPanel;
  /** Crush. */
  surrender: SurrenderPanel;
  /** Its route. */
  flow: FlowPanel;
  /** One sentence on why it is not moving, or is going where it is. */
  why: string;
  /** Its attacker and its leash. */
  stance: StancePanel;
  /** Its flight, fall or climb. */
  height: HeightPanel;
}

/** Which overlays to draw. */
export interface OverlayDef {
  /** Whether the agents' overlays cover them all, instead of the selected. */
  allAgents: boolean;
  /** The middle of the square to draw in. */
  viewCentre: Vec3;
  /** Half its side, in metres. Agents, cells and walls outside it are left out. */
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
  /** Of the velocity's arrow, in metres. */
  velocityLength: number;
  /** Its reach, and the agent's stretch of its row in the neighbour grid. */
  personalSpace: boolean;
  /** A tint on sleepers, and a ring for the progress of the window. */
  dormancy: boolean;
  /** The level as it was given. */
  colliders: boolean;
  /** The outlines of flow modifiers: red when blocked, orange when costly, green when free. */
  modifiers: boolean;
  /** The walkable cells, coloured by island, and the walls. */
  surface: boolean;
  /** A field's distances, as bands of colour. */
  fieldDistances: boolean;
  /** Its directions, as arrows. */
  fieldDirections: boolean;
  /** Whose field. Null for the one that the first selected agent follows. */
  fieldTarget: TargetId;
  /** The size of body that the field of `field_target` is for, in metres. */
  fieldRadius: number;
  /** Props, trigger volumes, turrets, projectiles, spawners, links and orders. */
  play: boolean;
  /** Its three zones round each player, the arc that it places in, and forward. */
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
  /** What it asks. */
  kind: QueryKind;
  /** Its ends. */
  from: Vec3;
  /** Its ends. */
  to: Vec3;
  /** In metres; 0 makes a ray. */
  radius: number;
  /** Of a box, in metres. */
  halfExtents: Vec3;
  /** Of a box. */
  rotation: Quat;
  /** Of a cone. */
  halfAngleDeg: number;
  /** The layers of the agents that it finds. */
  mask: number;
  /**
   * The layers of the colliders that it finds; none by default. With any, it finds props and the flow
   * modifiers that block agents too.
   */
  colliderMask: number;
  /** Where it takes agents to be. */
  positions: Positions;
}

/** One thing that a query found. */
export interface Hit {
  /** An agent, a collider, a prop or a flow modifier; none for the walls of a surface without colliders. */
  what: Ref;
  /** Its own. */
  userData: bigint;
  /** Metres that a ray or a sweep went; otherwise from `from` to its surface. 0 inside it. */
  distance: number;
  /** On its surface there. */
  point: Vec3;
  /** A unit vector out of it. */
  normal: Vec3;
  /** The tag of the nearest of an agent's hitboxes that were met, or 0. */
  hitbox: number;
}

/** One move of a player. */
export interface PlayerDef {
  /** Of its feet. */
  position: Vec3;
  /** The move that it wants to make, in metres. */
  move: Vec3;
  /** How long the move takes. */
  seconds: number;
  /** Of its body, in metres. */
  radius: number;
  /** Of its body, in metres. */
  height: number;
  /** The layers of the agents that are solid to it. The rest pass through. */
  mask: number;
  /** The gap within which bodies ahead slow it, in metres. */
  crowdRadius: number;
  /**
   * The share of its move that one body of its own mass, touching and dead ahead, takes. With 0, bodies
   * neither slow it nor give way.
   */
  crowdStrength: number;
  /** Metres a second at which bodies that press on one side push it; 0 turns that off. */
  pushSpeed: number;
  /** Metres a second at which it leaves bodies that it overlaps, as after landing on them. */
  slideOffSpeed: number;
  /** The layers of the colliders that it slides along; with any, props and blocking modifiers too. */
  obstacleMask: number;
  /** The layers that it stands on. With none, the game sees to its height. */
  groundMask: number;
  /** Kilograms, as an archetype's. A body resists a shove by its mass over this. */
  mass: number;
}

/** The move that a player may make. */
export interface PlayerMove {
  /** In metres. Agents never change its Y. */
  move: Vec3;
  /** Solid agents that it touches at the end. */
  touching: number;
  /** Whether it ends on ground in its mask. */
  grounded: boolean;
  /** Whether something in its obstacle mask cut its rise short. */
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
  /** The layers of those that are. */
  mask: number;
}

/** Where two worlds first differ. */
export interface Difference {
  /** Whether they do. If not, the rest is zero. */
  found: boolean;
  /** The one of lowest index that differs; null when the difference is elsewhere. */
  agent: AgentId;
  /** The agent's field, or the part of the world. */
  field: string;
  /** What each world has there. */
  values: string[];
}

/** How to record. */
export interface RecordingDef {
  /** Steps between hashes, by which a replay knows that it is right; 0 for none. */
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
 * A replay in numbers. It counts the steps that were run, so those that were rolled back and repeated
 * count twice.
 */
export interface ReplayInfo {
  /** Whether the recording was ended, and not cut off. */
  whole: boolean;
  /** Steps that it holds. */
  steps: bigint;
  /** Steps that have been played. */
  position: bigint;
  /** Hashes that it holds. */
  hashes: bigint;
  /** Saves that it holds, the first included. */
  keyFrames: bigint;
  /** The throng_rules_version of the library that recorded it. */
  rulesVersion: number;
  /**
   * Whether those are this library's rules. If not, the world drifts from the recorded one, so the replay
   * checks no hash, skips the calls that no longer apply, and returns to each key frame.
   */
  checksHashes: boolean;
  /** Calls that it has skipped so far. One that is played again after a seek counts again. */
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
