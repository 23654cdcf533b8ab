// Written by scripts/bindings from the C headers; do not edit.

import { AgentField } from "./types.g.js";
import type { Layout, StructLayout } from "./values.js";

export const error: StructLayout = {
  name: "error",
  size: 512,
  members: {
    status: [0, "i32"],
    message: [4, { text: 508 }],
  },
};

export const vec2: StructLayout = {
  name: "vec2",
  size: 8,
  lane: "f32",
  members: {
    x: [0, "f32"],
    z: [4, "f32"],
  },
};

export const vec3: StructLayout = {
  name: "vec3",
  size: 12,
  lane: "f32",
  members: {
    x: [0, "f32"],
    y: [4, "f32"],
    z: [8, "f32"],
  },
};

export const quat: StructLayout = {
  name: "quat",
  size: 16,
  lane: "f32",
  members: {
    x: [0, "f32"],
    y: [4, "f32"],
    z: [8, "f32"],
    w: [12, "f32"],
  },
};

export const range: StructLayout = {
  name: "range",
  size: 8,
  lane: "f32",
  members: {
    min: [0, "f32"],
    max: [4, "f32"],
  },
};

export const agentId: StructLayout = {
  name: "agent_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const targetId: StructLayout = {
  name: "target_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const archetypeId: StructLayout = {
  name: "archetype_id",
  size: 4,
  lane: "u32",
  members: {
    index: [0, "u32"],
  },
};

export const ref: StructLayout = {
  name: "ref",
  size: 12,
  members: {
    kind: [0, "i32"],
    index: [4, "u32"],
    generation: [8, "u32"],
  },
};

export const view: StructLayout = {
  name: "view",
  size: 64,
  members: {
    matrix: [0, { length: 16, of: "f32" }],
  },
};

export const allocator: StructLayout = {
  name: "allocator",
  size: 12,
  members: {
    allocate: [0, "pointer"],
    release: [4, "pointer"],
    context: [8, "pointer"],
  },
};

export const taskHooks: StructLayout = {
  name: "task_hooks",
  size: 12,
  members: {
    enqueue: [0, "pointer"],
    finish: [4, "pointer"],
    context: [8, "pointer"],
  },
};

export const orderId: StructLayout = {
  name: "order_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const formation: StructLayout = {
  name: "formation",
  size: 32,
  members: {
    shape: [0, "i32"],
    spacing: [4, "f32"],
    columns: [8, "i32"],
    reserved: [12, "hidden"],
  },
};

export const orderDef: StructLayout = {
  name: "order_def",
  size: 84,
  isDef: true,
  members: {
    size: [0, "hidden"],
    position: [4, vec3],
    radius: [16, "f32"],
    engage: [20, "bool"],
    kind: [24, "i32"],
    victim: [28, ref],
    queue: [40, "bool"],
    formation: [44, formation],
    facingDeg: [76, "f32"],
    matchSpeed: [80, "bool"],
  },
};

export const noiseDef: StructLayout = {
  name: "noise_def",
  size: 32,
  isDef: true,
  members: {
    size: [0, "hidden"],
    position: [4, vec3],
    radius: [16, "f32"],
    duration: [20, "f32"],
    mask: [24, "u32"],
    distracts: [28, "bool"],
  },
};

export const spawnDef: StructLayout = {
  name: "spawn_def",
  size: 48,
  isDef: true,
  members: {
    size: [0, "hidden"],
    archetype: [4, archetypeId],
    target: [8, targetId],
    userData: [16, "u64"],
    yaw: [24, "f32"],
    snapDistance: [28, "f32"],
    speedMultiplier: [32, "f32"],
    holdPosition: [36, "bool"],
    skipBadPositions: [40, "bool"],
    reserved: [44, "hidden"],
  },
};

export const damage: StructLayout = {
  name: "damage",
  size: 64,
  members: {
    amount: [0, "f32"],
    knockback: [4, "f32"],
    launch: [8, "f32"],
    stunTime: [12, "f32"],
    slow: [16, "f32"],
    slowTime: [20, "f32"],
    burn: [24, "f32"],
    burnTime: [28, "f32"],
    tag: [32, "i32"],
    reserved: [36, "hidden"],
  },
};

export const weapon: StructLayout = {
  name: "weapon",
  size: 144,
  members: {
    damage: [0, damage],
    speed: [64, "f32"],
    range: [68, "f32"],
    lifetime: [72, "f32"],
    radius: [76, "f32"],
    gravity: [80, "f32"],
    pierce: [84, "i32"],
    blastRadius: [88, "f32"],
    blastFalloff: [92, "f32"],
    hurtMask: [96, "u32"],
    targetMask: [100, "u32"],
    stopMask: [104, "u32"],
    hurtsProps: [108, "bool"],
    reserved: [112, "hidden"],
  },
};

export const movementProfile: StructLayout = {
  name: "movement_profile",
  size: 188,
  members: {
    name: [0, { text: 64 }],
    maxSpeed: [64, range],
    acceleration: [72, range],
    braking: [80, range],
    steeringResponse: [88, range],
    maxTurnSpeedDeg: [96, range],
    maxTurnAccelerationDeg: [104, range],
    orientation: [112, "i32"],
    goalWeight: [116, "f32"],
    velocityWeight: [120, "f32"],
    reserved: [124, "hidden"],
  },
};

export const turnTaking: StructLayout = {
  name: "turn_taking",
  size: 32,
  members: {
    enabled: [0, "bool"],
    maxAttackers: [4, "i32"],
    cycleTime: [8, "f32"],
    queueDistance: [12, "f32"],
    reserved: [16, "hidden"],
  },
};

export const approachBehaviour: StructLayout = {
  name: "approach_behaviour",
  size: 92,
  members: {
    enabled: [0, "bool"],
    weight: [4, "f32"],
    standoff: [8, "f32"],
    arrivalDistance: [12, "f32"],
    pressStrength: [16, "f32"],
    surroundWidth: [20, "f32"],
    trail: [24, "f32"],
    turnTaking: [28, turnTaking],
    reserved: [60, "hidden"],
  },
};

export const personalSpaceBehaviour: StructLayout = {
  name: "personal_space_behaviour",
  size: 28,
  members: {
    enabled: [0, "bool"],
    weight: [4, "f32"],
    radius: [8, "f32"],
    reserved: [12, "hidden"],
  },
};

export const idleBehaviour: StructLayout = {
  name: "idle_behaviour",
  size: 32,
  members: {
    enabled: [0, "bool"],
    weight: [4, "f32"],
    pace: [8, "f32"],
    leashRadius: [12, "f32"],
    reserved: [16, "hidden"],
  },
};

export const retreatBehaviour: StructLayout = {
  name: "retreat_behaviour",
  size: 32,
  members: {
    enabled: [0, "bool"],
    weight: [4, "f32"],
    startRadius: [8, "f32"],
    stopRadius: [12, "f32"],
    reserved: [16, "hidden"],
  },
};

export const groupPullBehaviour: StructLayout = {
  name: "group_pull_behaviour",
  size: 32,
  members: {
    enabled: [0, "bool"],
    weight: [4, "f32"],
    radius: [8, "f32"],
    sampleLimit: [12, "i32"],
    reserved: [16, "hidden"],
  },
};

export const catchUpBehaviour: StructLayout = {
  name: "catch_up_behaviour",
  size: 36,
  members: {
    enabled: [0, "bool"],
    weight: [4, "f32"],
    lookAhead: [8, "f32"],
    lookAheadPerMetre: [12, "f32"],
    maxLead: [16, "f32"],
    reserved: [20, "hidden"],
  },
};

export const orbitBehaviour: StructLayout = {
  name: "orbit_behaviour",
  size: 32,
  members: {
    enabled: [0, "bool"],
    weight: [4, "f32"],
    radius: [8, "f32"],
    direction: [12, "i32"],
    reserved: [16, "hidden"],
  },
};

export const awareness: StructLayout = {
  name: "awareness",
  size: 56,
  members: {
    sightDistance: [0, "f32"],
    riseTime: [4, "f32"],
    decayTime: [8, "f32"],
    wallsBlockSight: [12, "bool"],
    followCrowd: [16, "bool"],
    followRadius: [20, "f32"],
    sightConeDeg: [24, "f32"],
    spreadRadius: [28, "f32"],
    reserved: [32, "hidden"],
  },
};

export const stance: StructLayout = {
  name: "stance",
  size: 48,
  members: {
    retaliationTime: [0, "f32"],
    callRadius: [4, "f32"],
    leash: [8, "f32"],
    holdFire: [12, "bool"],
    holdGround: [16, "bool"],
    reserved: [20, "hidden"],
  },
};

export const behaviourProfile: StructLayout = {
  name: "behaviour_profile",
  size: 664,
  members: {
    name: [0, { text: 64 }],
    approach: [64, approachBehaviour],
    personalSpace: [156, personalSpaceBehaviour],
    idle: [184, idleBehaviour],
    retreat: [216, retreatBehaviour],
    groupPull: [248, groupPullBehaviour],
    catchUp: [280, catchUpBehaviour],
    orbit: [316, orbitBehaviour],
    awareness: [348, awareness],
    stayWithoutRoute: [404, "bool"],
    ignoreRoutes: [408, "bool"],
    stance: [412, stance],
    reserved: [460, "hidden"],
  },
};

export const swingAttack: StructLayout = {
  name: "swing_attack",
  size: 104,
  members: {
    enabled: [0, "bool"],
    damage: [4, damage],
    reach: [68, "f32"],
    windUp: [72, "f32"],
    recovery: [76, "f32"],
    cooldown: [80, "f32"],
    pace: [84, "f32"],
    reserved: [88, "hidden"],
  },
};

export const contactAttack: StructLayout = {
  name: "contact_attack",
  size: 88,
  members: {
    enabled: [0, "bool"],
    damage: [4, damage],
    interval: [68, "f32"],
    reserved: [72, "hidden"],
  },
};

export const rangedAttack: StructLayout = {
  name: "ranged_attack",
  size: 188,
  members: {
    enabled: [0, "bool"],
    weapon: [4, weapon],
    muzzleHeight: [148, "f32"],
    spreadDeg: [152, "f32"],
    windUp: [156, "f32"],
    recovery: [160, "f32"],
    cooldown: [164, "f32"],
    pace: [168, "f32"],
    reserved: [172, "hidden"],
  },
};

export const attackProfile: StructLayout = {
  name: "attack_profile",
  size: 580,
  members: {
    name: [0, { text: 64 }],
    swing: [64, swingAttack],
    contact: [168, contactAttack],
    ranged: [256, rangedAttack],
    hostileMask: [444, "u32"],
    aggroRadius: [448, "f32"],
    reserved: [452, "hidden"],
  },
};

export const hitbox: StructLayout = {
  name: "hitbox",
  size: 32,
  members: {
    tag: [0, "i32"],
    position: [4, vec3],
    radius: [16, "f32"],
    damageFactor: [20, "f32"],
    reserved: [24, "hidden"],
  },
};

export const animationProfile: StructLayout = {
  name: "animation_profile",
  size: 28,
  members: {
    stride: [0, "f32"],
    hitTime: [4, "f32"],
    corpseTime: [8, "f32"],
    reserved: [12, "hidden"],
  },
};

export const flightProfile: StructLayout = {
  name: "flight_profile",
  size: 56,
  members: {
    hoverHeight: [0, range],
    climbRate: [8, "f32"],
    ceiling: [12, "f32"],
    dives: [16, "bool"],
    diveRate: [20, "f32"],
    reserved: [24, "hidden"],
  },
};

export const climbingProfile: StructLayout = {
  name: "climbing_profile",
  size: 32,
  members: {
    enabled: [0, "bool"],
    wallMask: [4, "u32"],
    reserved: [8, "hidden"],
  },
};

export const archetypeDef: StructLayout = {
  name: "archetype_def",
  size: 1784,
  isDef: true,
  members: {
    size: [0, "hidden"],
    name: [4, { text: 64 }],
    radius: [68, "f32"],
    height: [72, "f32"],
    mass: [76, "f32"],
    immovable: [80, "bool"],
    flying: [84, "bool"],
    layer: [88, "i32"],
    collisionMask: [92, "u32"],
    targetMask: [96, "u32"],
    movement: [100, movementProfile],
    behaviour: [288, behaviourProfile],
    health: [952, "f32"],
    attack: [956, attackProfile],
    hitboxes: [1536, { length: 4, of: hitbox }],
    animation: [1664, animationProfile],
    passive: [1692, "bool"],
    flight: [1696, flightProfile],
    climbing: [1752, climbingProfile],
  },
};

export const blowDef: StructLayout = {
  name: "blow_def",
  size: 92,
  isDef: true,
  members: {
    size: [0, "hidden"],
    damage: [4, damage],
    direction: [68, vec3],
    source: [80, ref],
  },
};

export const blastDef: StructLayout = {
  name: "blast_def",
  size: 116,
  isDef: true,
  members: {
    size: [0, "hidden"],
    damage: [4, damage],
    position: [68, vec3],
    radius: [80, "f32"],
    falloff: [84, "f32"],
    hurtMask: [88, "u32"],
    targetMask: [92, "u32"],
    coverMask: [96, "u32"],
    hurtsProps: [100, "bool"],
    source: [104, ref],
  },
};

export const projectileId: StructLayout = {
  name: "projectile_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const shotDef: StructLayout = {
  name: "shot_def",
  size: 184,
  isDef: true,
  members: {
    size: [0, "hidden"],
    weapon: [4, weapon],
    from: [148, vec3],
    direction: [160, vec3],
    owner: [172, ref],
  },
};

export const projectile: StructLayout = {
  name: "projectile",
  size: 56,
  members: {
    size: [0, "hidden"],
    id: [4, projectileId],
    owner: [12, ref],
    position: [24, vec3],
    velocity: [36, vec3],
    radius: [48, "f32"],
    tag: [52, "i32"],
  },
};

export const turretId: StructLayout = {
  name: "turret_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const turretDef: StructLayout = {
  name: "turret_def",
  size: 180,
  isDef: true,
  members: {
    size: [0, "hidden"],
    weapon: [4, weapon],
    position: [148, vec3],
    carrier: [160, ref],
    interval: [172, "f32"],
    enabled: [176, "bool"],
  },
};

export const colliderId: StructLayout = {
  name: "collider_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const colliderDef: StructLayout = {
  name: "collider_def",
  size: 128,
  isDef: true,
  members: {
    size: [0, "hidden"],
    shape: [4, "i32"],
    position: [8, vec3],
    rotation: [20, quat],
    layer: [36, "i32"],
    trigger: [40, "bool"],
    halfExtents: [44, vec3],
    radius: [56, "f32"],
    length: [60, "f32"],
    columns: [64, "i32"],
    rows: [68, "i32"],
    spacing: [72, "f32"],
    vertexCount: [76, "i32"],
    triangleCount: [80, "i32"],
    reserved: [84, "hidden"],
    userData: [88, "u64"],
    vertices: [96, "pointer"],
    vertexStride: [100, "u32"],
    indices: [104, "pointer"],
    heights: [108, "pointer"],
    scale: [112, vec3],
    reserved2: [124, "u32"],
  },
};

export const castDef: StructLayout = {
  name: "cast_def",
  size: 40,
  isDef: true,
  members: {
    size: [0, "hidden"],
    from: [4, vec3],
    to: [16, vec3],
    radius: [28, "f32"],
    mask: [32, "u32"],
    triggers: [36, "bool"],
  },
};

export const colliderHit: StructLayout = {
  name: "collider_hit",
  size: 48,
  members: {
    size: [0, "hidden"],
    collider: [4, colliderId],
    distance: [12, "f32"],
    point: [16, vec3],
    normal: [28, vec3],
    userData: [40, "u64"],
  },
};

export const tileGridDef: StructLayout = {
  name: "tile_grid_def",
  size: 48,
  isDef: true,
  members: {
    size: [0, "hidden"],
    columns: [4, "i32"],
    rows: [8, "i32"],
    cellSize: [12, "f32"],
    origin: [16, vec3],
    wallHeight: [28, "f32"],
    layer: [32, "i32"],
    trigger: [36, "bool"],
    userData: [40, "u64"],
  },
};

export const levelDef: StructLayout = {
  name: "level_def",
  size: 32,
  isDef: true,
  members: {
    size: [0, "hidden"],
    threads: [4, "i32"],
    allocator: [8, "hidden"],
    tasks: [20, "hidden"],
  },
};

export const linkId: StructLayout = {
  name: "link_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const linkDef: StructLayout = {
  name: "link_def",
  size: 72,
  isDef: true,
  members: {
    size: [0, "hidden"],
    path: [4, "i32"],
    from: [8, vec3],
    to: [20, vec3],
    bothWays: [32, "bool"],
    radius: [36, "f32"],
    cost: [40, "f32"],
    duration: [44, "f32"],
    interval: [48, "f32"],
    arcHeight: [52, "f32"],
    mask: [56, "u32"],
    baked: [60, "bool"],
    userData: [64, "u64"],
  },
};

export const directorId: StructLayout = {
  name: "director_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const spawnerId: StructLayout = {
  name: "spawner_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const mixEntry: StructLayout = {
  name: "mix_entry",
  size: 8,
  members: {
    archetype: [0, archetypeId],
    weight: [4, "f32"],
  },
};

export const directorDef: StructLayout = {
  name: "director_def",
  size: 184,
  isDef: true,
  members: {
    size: [0, "hidden"],
    mode: [4, "i32"],
    mix: [8, { length: 16, of: mixEntry }],
    target: [136, targetId],
    userData: [144, "u64"],
    batch: [152, "i32"],
    rate: [156, "f32"],
    total: [160, "i32"],
    maxAlive: [164, "i32"],
    maxPerStep: [168, "i32"],
    ramp: [172, "f32"],
    rampLimit: [176, "f32"],
    enabled: [180, "bool"],
  },
};

export const directorState: StructLayout = {
  name: "director_state",
  size: 28,
  members: {
    size: [0, "hidden"],
    alive: [4, "i32"],
    spawned: [8, "i32"],
    waiting: [12, "i32"],
    failures: [16, "i32"],
    difficulty: [20, "f32"],
    finished: [24, "bool"],
  },
};

export const spawnerDef: StructLayout = {
  name: "spawner_def",
  size: 836,
  isDef: true,
  members: {
    size: [0, "hidden"],
    director: [4, directorId],
    weight: [12, "f32"],
    shape: [16, "i32"],
    position: [20, vec3],
    follow: [32, targetId],
    radius: [40, range],
    halfExtents: [48, vec3],
    offScreen: [60, "bool"],
    pointCount: [64, "i32"],
    points: [68, { length: 64, of: vec3 }],
  },
};

export const recyclerSettings: StructLayout = {
  name: "recycler_settings",
  size: 112,
  members: {
    enabled: [0, "bool"],
    playerMask: [4, "u32"],
    mask: [8, "u32"],
    mode: [12, "i32"],
    tickInterval: [16, "f32"],
    combatRadius: [20, "f32"],
    supportRadius: [24, "f32"],
    recycleRadius: [28, "f32"],
    requireOffscreen: [32, "bool"],
    graceTime: [36, "f32"],
    behindBonus: [40, "f32"],
    keepBehindQuota: [44, "f32"],
    maxPerTick: [48, "i32"],
    useFacing: [52, "bool"],
    frontDistance: [56, range],
    frontArcDeg: [64, "f32"],
    viewportPadding: [68, "f32"],
    maxPlacementAttempts: [72, "i32"],
    maxFailuresPerTick: [76, "i32"],
    reserved: [80, "hidden"],
  },
};

export const recyclerCounts: StructLayout = {
  name: "recycler_counts",
  size: 80,
  members: {
    size: [0, "hidden"],
    ticks: [4, "u32"],
    candidates: [8, "u64"],
    recycled: [16, "u64"],
    keptBehind: [24, "u64"],
    unplaced: [32, "u64"],
    tooNear: [40, "u64"],
    onScreen: [48, "u64"],
    unwalkable: [56, "u64"],
    unreachable: [64, "u64"],
    occupied: [72, "u64"],
  },
};

export const modifierId: StructLayout = {
  name: "modifier_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const modifierDef: StructLayout = {
  name: "modifier_def",
  size: 80,
  isDef: true,
  members: {
    size: [0, "hidden"],
    shape: [4, "i32"],
    position: [8, vec3],
    yaw: [20, "f32"],
    halfExtents: [24, vec3],
    radius: [36, "f32"],
    blocksAgents: [40, "bool"],
    route: [44, "i32"],
    cost: [48, "f32"],
    collider: [52, colliderId],
    moveThreshold: [60, "f32"],
    mask: [64, "u32"],
    reserved: [68, "hidden"],
    userData: [72, "u64"],
  },
};

export const propId: StructLayout = {
  name: "prop_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const propDef: StructLayout = {
  name: "prop_def",
  size: 80,
  isDef: true,
  members: {
    size: [0, "hidden"],
    kind: [4, "i32"],
    position: [8, vec3],
    yaw: [20, "f32"],
    halfExtents: [24, vec3],
    open: [36, "bool"],
    health: [40, "f32"],
    detour: [44, "f32"],
    blocksRoutes: [48, "bool"],
    forcePerAgent: [52, "f32"],
    maxCrowdForce: [56, "f32"],
    mass: [60, "f32"],
    drag: [64, "f32"],
    reserved: [68, "hidden"],
    userData: [72, "u64"],
  },
};

export const propState: StructLayout = {
  name: "prop_state",
  size: 32,
  members: {
    size: [0, "hidden"],
    health: [4, "f32"],
    pressing: [8, "i32"],
    force: [12, vec2],
    torque: [20, "f32"],
    velocity: [24, vec2],
  },
};

export const triggerId: StructLayout = {
  name: "trigger_id",
  size: 8,
  lane: "u32",
  members: {
    index: [0, "u32"],
    generation: [4, "u32"],
  },
};

export const triggerDef: StructLayout = {
  name: "trigger_def",
  size: 144,
  isDef: true,
  members: {
    size: [0, "hidden"],
    shape: [4, "i32"],
    position: [8, vec3],
    yaw: [20, "f32"],
    halfExtents: [24, vec3],
    radius: [36, "f32"],
    mask: [40, "u32"],
    coverMask: [44, "u32"],
    damage: [48, damage],
    interval: [112, "f32"],
    carrier: [116, ref],
    orbitSpeed: [128, "f32"],
    enabled: [132, "bool"],
    userData: [136, "u64"],
  },
};

export const triggerState: StructLayout = {
  name: "trigger_state",
  size: 8,
  members: {
    size: [0, "hidden"],
    angle: [4, "f32"],
  },
};

export const arrivalEvent: StructLayout = {
  name: "arrival_event",
  size: 40,
  members: {
    step: [0, "u64"],
    userData: [8, "u64"],
    agent: [16, agentId],
    target: [24, targetId],
    order: [32, orderId],
  },
};

export const crushEvent: StructLayout = {
  name: "crush_event",
  size: 32,
  members: {
    step: [0, "u64"],
    userData: [8, "u64"],
    agent: [16, agentId],
    collider: [24, colliderId],
  },
};

export const fallEvent: StructLayout = {
  name: "fall_event",
  size: 24,
  members: {
    step: [0, "u64"],
    userData: [8, "u64"],
    agent: [16, agentId],
  },
};

export const attackEvent: StructLayout = {
  name: "attack_event",
  size: 56,
  members: {
    step: [0, "u64"],
    attacker: [8, ref],
    victim: [20, ref],
    from: [32, vec3],
    to: [44, vec3],
  },
};

export const damageEvent: StructLayout = {
  name: "damage_event",
  size: 96,
  members: {
    step: [0, "u64"],
    userData: [8, "u64"],
    victim: [16, ref],
    source: [28, ref],
    owner: [40, ref],
    tag: [52, "i32"],
    hitbox: [56, "i32"],
    amount: [60, "f32"],
    knockback: [64, "f32"],
    point: [68, vec3],
    direction: [80, vec3],
    reserved: [92, "hidden"],
  },
};

export const deathEvent: StructLayout = {
  name: "death_event",
  size: 80,
  members: {
    step: [0, "u64"],
    userData: [8, "u64"],
    agent: [16, agentId],
    archetype: [24, archetypeId],
    position: [28, vec3],
    source: [40, ref],
    owner: [52, ref],
    tag: [64, "i32"],
    hitbox: [68, "i32"],
    target: [72, targetId],
  },
};

export const impactEvent: StructLayout = {
  name: "impact_event",
  size: 72,
  members: {
    step: [0, "u64"],
    source: [8, ref],
    owner: [20, ref],
    what: [32, ref],
    tag: [44, "i32"],
    point: [48, vec3],
    normal: [60, vec3],
  },
};

export const triggerEvent: StructLayout = {
  name: "trigger_event",
  size: 40,
  members: {
    step: [0, "u64"],
    userData: [8, "u64"],
    agent: [16, agentId],
    trigger: [24, triggerId],
    entered: [32, "bool"],
    reserved: [36, "hidden"],
  },
};

export const breakEvent: StructLayout = {
  name: "break_event",
  size: 48,
  members: {
    step: [0, "u64"],
    userData: [8, "u64"],
    prop: [16, propId],
    source: [24, ref],
    owner: [36, ref],
  },
};

export const populationEvent: StructLayout = {
  name: "population_event",
  size: 48,
  members: {
    step: [0, "u64"],
    userData: [8, "u64"],
    agent: [16, agentId],
    archetype: [24, archetypeId],
    position: [28, vec3],
    director: [40, directorId],
  },
};

export const encounterEvent: StructLayout = {
  name: "encounter_event",
  size: 16,
  members: {
    step: [0, "u64"],
    director: [8, directorId],
  },
};

export const linkEvent: StructLayout = {
  name: "link_event",
  size: 40,
  members: {
    step: [0, "u64"],
    userData: [8, "u64"],
    agent: [16, agentId],
    link: [24, linkId],
    entered: [32, "bool"],
    backward: [36, "bool"],
  },
};

export const attentionEvent: StructLayout = {
  name: "attention_event",
  size: 40,
  members: {
    step: [0, "u64"],
    userData: [8, "u64"],
    agent: [16, agentId],
    quarry: [24, ref],
    acquired: [36, "bool"],
  },
};

export const orderEvent: StructLayout = {
  name: "order_event",
  size: 24,
  members: {
    step: [0, "u64"],
    order: [8, orderId],
    kind: [16, "i32"],
    outcome: [20, "i32"],
  },
};

export const eventArray: StructLayout = {
  name: "event_array",
  size: 12,
  members: {
    data: [0, "pointer"],
    count: [4, "i32"],
    stride: [8, "u32"],
  },
};

export const events: StructLayout = {
  name: "events",
  size: 192,
  members: {
    arrivals: [0, eventArray],
    crushed: [12, eventArray],
    falls: [24, eventArray],
    attacks: [36, eventArray],
    damage: [48, eventArray],
    deaths: [60, eventArray],
    impacts: [72, eventArray],
    triggers: [84, eventArray],
    breaks: [96, eventArray],
    spawns: [108, eventArray],
    despawns: [120, eventArray],
    relocations: [132, eventArray],
    encounters: [144, eventArray],
    links: [156, eventArray],
    attention: [168, eventArray],
    orders: [180, eventArray],
  },
};

export const logHook: StructLayout = {
  name: "log_hook",
  size: 8,
  members: {
    write: [0, "pointer"],
    context: [4, "pointer"],
  },
};

export const worldDef: StructLayout = {
  name: "world_def",
  size: 64,
  isDef: true,
  members: {
    size: [0, "hidden"],
    capacity: [4, "i32"],
    seed: [8, "u64"],
    threads: [16, "i32"],
    simd: [20, "i32"],
    unitsPerMetre: [24, "f32"],
    plane: [28, "i32"],
    allocator: [32, "hidden"],
    tasks: [44, "hidden"],
    log: [56, "hidden"],
  },
};

export const units: StructLayout = {
  name: "units",
  size: 8,
  members: {
    perMetre: [0, "f32"],
    plane: [4, "i32"],
  },
};

export const stats: StructLayout = {
  name: "stats",
  size: 312,
  members: {
    size: [0, "hidden"],
    agents: [4, "i32"],
    capacity: [8, "i32"],
    agentsInTier: [12, { length: 3, of: "i32" }],
    dormant: [24, "i32"],
    surrendered: [28, "i32"],
    targets: [32, "i32"],
    activeTargets: [36, "i32"],
    threads: [40, "i32"],
    simd: [44, "i32"],
    memoryBytes: [48, "u64"],
    passMs: [56, { length: 32, of: "f32" }],
    meanPassMs: [184, { length: 32, of: "f32" }],
  },
};

export const cameraDef: StructLayout = {
  name: "camera_def",
  size: 56,
  isDef: true,
  members: {
    size: [0, "hidden"],
    position: [4, vec3],
    lookAt: [16, vec3],
    orthographic: [28, "bool"],
    fieldOfViewDeg: [32, "f32"],
    height: [36, "f32"],
    aspect: [40, "f32"],
    nearDistance: [44, "f32"],
    farDistance: [48, "f32"],
    plane: [52, "i32"],
  },
};

export const instanceDef: StructLayout = {
  name: "instance_def",
  size: 144,
  isDef: true,
  members: {
    size: [0, "hidden"],
    stride: [4, "i32"],
    transform: [8, "i32"],
    transformOffset: [12, "i32"],
    idOffset: [16, "i32"],
    archetypeOffset: [20, "i32"],
    animationOffset: [24, "i32"],
    phaseOffset: [28, "i32"],
    flashOffset: [32, "i32"],
    scaleOffset: [36, "i32"],
    clipOffset: [40, "i32"],
    variantOffset: [44, "i32"],
    interpolation: [48, "i32"],
    smoothing: [52, "f32"],
    maxOffset: [56, "f32"],
    cull: [60, "bool"],
    view: [64, view],
    groupByArchetype: [128, "bool"],
    integersAsFloats: [132, "bool"],
    stepFraction: [136, "f32"],
    measureBounds: [140, "bool"],
  },
};

export const instance: StructLayout = {
  name: "instance",
  size: 40,
  members: {
    position: [0, vec3],
    yaw: [12, "f32"],
    id: [16, agentId],
    archetype: [24, archetypeId],
    animation: [28, "i32"],
    phase: [32, "f32"],
    flash: [36, "f32"],
  },
};

export const progressHook: StructLayout = {
  name: "progress_hook",
  size: 8,
  members: {
    report: [0, "pointer"],
    context: [4, "pointer"],
  },
};

export const bakeDef: StructLayout = {
  name: "bake_def",
  size: 88,
  isDef: true,
  members: {
    size: [0, "hidden"],
    clearanceRadius: [4, "f32"],
    wallClearanceStrength: [8, "f32"],
    wallClearanceDistance: [12, "f32"],
    cellSize: [16, "f32"],
    agentHeight: [20, "f32"],
    maxSlopeDeg: [24, "f32"],
    maxStepHeight: [28, "f32"],
    walkableMask: [32, "u32"],
    unwalkableMask: [36, "u32"],
    floor: [40, "i32"],
    bounded: [44, "bool"],
    maxDropHeight: [48, "f32"],
    reserved: [52, "hidden"],
    min: [56, vec3],
    max: [68, vec3],
    progress: [80, "hidden"],
  },
};

export const surfaceInfo: StructLayout = {
  name: "surface_info",
  size: 80,
  members: {
    size: [0, "hidden"],
    version: [4, "u32"],
    columns: [8, "i32"],
    rows: [12, "i32"],
    cells: [16, "i32"],
    walkableCells: [20, "i32"],
    floors: [24, "i32"],
    islands: [28, "i32"],
    walls: [32, "i32"],
    cellSize: [36, "f32"],
    clearanceRadius: [40, "f32"],
    min: [44, vec3],
    max: [56, vec3],
    hasModifiers: [68, "bool"],
    memoryBytes: [72, "u64"],
  },
};

export const cell: StructLayout = {
  name: "cell",
  size: 48,
  members: {
    size: [0, "hidden"],
    index: [4, "i32"],
    column: [8, "i32"],
    row: [12, "i32"],
    floor: [16, "i32"],
    island: [20, "i32"],
    centre: [24, vec3],
    clearance: [36, "f32"],
    cost: [40, "f32"],
    links: [44, "u32"],
  },
};

export const wall: StructLayout = {
  name: "wall",
  size: 28,
  members: {
    size: [0, "hidden"],
    from: [4, vec3],
    to: [16, vec3],
  },
};

export const targetDef: StructLayout = {
  name: "target_def",
  size: 136,
  isDef: true,
  members: {
    size: [0, "hidden"],
    name: [4, { text: 64 }],
    position: [68, vec3],
    yaw: [80, "f32"],
    radius: [84, "f32"],
    height: [88, "f32"],
    priority: [92, "f32"],
    layer: [96, "i32"],
    enabled: [100, "bool"],
    destination: [104, "bool"],
    halfWidth: [108, "f32"],
    halfDepth: [112, "f32"],
    group: [116, "i32"],
    health: [120, "f32"],
    reserved: [124, "hidden"],
    userData: [128, "u64"],
  },
};

export const targetState: StructLayout = {
  name: "target_state",
  size: 20,
  members: {
    size: [0, "hidden"],
    slot: [4, "i32"],
    velocity: [8, vec3],
  },
};

export const readout: StructLayout = {
  name: "readout",
  size: 52,
  members: {
    size: [0, "hidden"],
    touching: [4, "i32"],
    pressure: [8, "f32"],
    push: [12, vec2],
    blocked: [20, { length: 8, of: "f32" }],
  },
};

export const navigationSettings: StructLayout = {
  name: "navigation_settings",
  size: 140,
  members: {
    enabled: [0, "bool"],
    quality: [4, "i32"],
    cellBudget: [8, "i32"],
    directApproachDistance: [12, "f32"],
    goalReleaseDistance: [16, "f32"],
    enforceCellBoundaries: [20, "bool"],
    wallMargin: [24, "f32"],
    congestionBias: [28, "f32"],
    congestionReroute: [32, "bool"],
    congestionInterval: [36, "f32"],
    congestionMaxCost: [40, "f32"],
    autoRebake: [44, "bool"],
    rebakeBudget: [48, "i32"],
    unloading: [52, "i32"],
    reserved: [56, "hidden"],
  },
};

export const fieldDef: StructLayout = {
  name: "field_def",
  size: 12,
  isDef: true,
  members: {
    size: [0, "hidden"],
    quality: [4, "i32"],
    radius: [8, "f32"],
  },
};

export const flowSample: StructLayout = {
  name: "flow_sample",
  size: 24,
  members: {
    size: [0, "hidden"],
    status: [4, "i32"],
    distance: [8, "f32"],
    direction: [12, vec2],
    length: [20, "f32"],
  },
};

export const route: StructLayout = {
  name: "route",
  size: 20,
  members: {
    size: [0, "hidden"],
    status: [4, "i32"],
    pointCount: [8, "i32"],
    length: [12, "f32"],
    linkCount: [16, "i32"],
  },
};

export const followerDef: StructLayout = {
  name: "follower_def",
  size: 16,
  isDef: true,
  members: {
    size: [0, "hidden"],
    radius: [4, "f32"],
    wallMargin: [8, "f32"],
    speed: [12, "f32"],
  },
};

export const trafficSettings: StructLayout = {
  name: "traffic_settings",
  size: 44,
  members: {
    timeGap: [0, "f32"],
    laneWidth: [4, "f32"],
    patience: [8, "f32"],
    reserved: [12, "hidden"],
  },
};

export const bodyBlockingSettings: StructLayout = {
  name: "body_blocking_settings",
  size: 44,
  members: {
    enabled: [0, "bool"],
    strength: [4, "f32"],
    iterations: [8, "i32"],
    reserved: [12, "hidden"],
  },
};

export const targetBlockingSettings: StructLayout = {
  name: "target_blocking_settings",
  size: 20,
  members: {
    enabled: [0, "bool"],
    reserved: [4, "hidden"],
  },
};

export const obstacleSettings: StructLayout = {
  name: "obstacle_settings",
  size: 48,
  members: {
    enabled: [0, "bool"],
    mask: [4, "u32"],
    triggers: [8, "bool"],
    queryInterval: [12, "i32"],
    reserved: [16, "hidden"],
  },
};

export const groundingSettings: StructLayout = {
  name: "grounding_settings",
  size: 68,
  members: {
    enabled: [0, "bool"],
    mask: [4, "u32"],
    floor: [8, "i32"],
    source: [12, "i32"],
    maxSlopeDeg: [16, "f32"],
    maxStepHeight: [20, "f32"],
    probeRadius: [24, "f32"],
    gravity: [28, "f32"],
    killHeight: [32, "f32"],
    knockbackEdges: [36, "i32"],
    reserved: [40, "hidden"],
  },
};

export const stackingSettings: StructLayout = {
  name: "stacking_settings",
  size: 44,
  members: {
    enabled: [0, "bool"],
    climbSpeed: [4, "f32"],
    maxHeight: [8, "f32"],
    reserved: [12, "hidden"],
  },
};

export const readoutSettings: StructLayout = {
  name: "readout_settings",
  size: 24,
  members: {
    enabled: [0, "bool"],
    radius: [4, "f32"],
    reserved: [8, "hidden"],
  },
};

export const targetingSettings: StructLayout = {
  name: "targeting_settings",
  size: 44,
  members: {
    maxActiveTargets: [0, "i32"],
    hysteresis: [4, "f32"],
    interval: [8, "f32"],
    reserved: [12, "hidden"],
  },
};

export const surrenderSettings: StructLayout = {
  name: "surrender_settings",
  size: 32,
  members: {
    enabled: [0, "bool"],
    countingRadius: [4, "f32"],
    enterCount: [8, "i32"],
    exitCount: [12, "i32"],
    reserved: [16, "hidden"],
  },
};

export const dormancySettings: StructLayout = {
  name: "dormancy_settings",
  size: 72,
  members: {
    enabled: [0, "bool"],
    window: [4, "f32"],
    distanceThreshold: [8, "f32"],
    wakeLookAhead: [12, "f32"],
    wakeHalfAngleDeg: [16, "f32"],
    requiredBlockers: [20, "i32"],
    wakeOnTargetMove: [24, "bool"],
    wakeMotionRadius: [28, "f32"],
    wakeMotionSpeed: [32, "f32"],
    probeInterval: [36, "f32"],
    reserved: [40, "hidden"],
  },
};

export const lodSettings: StructLayout = {
  name: "lod_settings",
  size: 56,
  members: {
    enabled: [0, "bool"],
    reducedDistance: [4, "f32"],
    cheapDistance: [8, "f32"],
    hysteresis: [12, "f32"],
    reducedInterval: [16, "f32"],
    cheapInterval: [20, "f32"],
    reserved: [24, "hidden"],
  },
};

export const combatSettings: StructLayout = {
  name: "combat_settings",
  size: 44,
  members: {
    knockbackDecay: [0, "f32"],
    coverMask: [4, "u32"],
    reportOnly: [8, "bool"],
    reserved: [12, "hidden"],
  },
};

export const eventSettings: StructLayout = {
  name: "event_settings",
  size: 128,
  members: {
    arrivals: [0, "bool"],
    crushed: [4, "bool"],
    falls: [8, "bool"],
    attacks: [12, "bool"],
    damage: [16, "bool"],
    deaths: [20, "bool"],
    impacts: [24, "bool"],
    triggers: [28, "bool"],
    breaks: [32, "bool"],
    spawns: [36, "bool"],
    despawns: [40, "bool"],
    relocations: [44, "bool"],
    encounters: [48, "bool"],
    links: [52, "bool"],
    attention: [56, "bool"],
    orders: [60, "bool"],
    reserved: [64, "hidden"],
  },
};

export const monitorSettings: StructLayout = {
  name: "monitor_settings",
  size: 36,
  members: {
    enabled: [0, "bool"],
    sampleSize: [4, "i32"],
    checkInterval: [8, "f32"],
    fullSweep: [12, "bool"],
    logInterval: [16, "f32"],
    reserved: [20, "hidden"],
  },
};

export const settings: StructLayout = {
  name: "settings",
  size: 976,
  isDef: true,
  members: {
    size: [0, "hidden"],
    timestep: [4, "f32"],
    catchUpLimit: [8, "f32"],
    timeScale: [12, "f32"],
    timePasses: [16, "bool"],
    traffic: [20, trafficSettings],
    bodyBlocking: [64, bodyBlockingSettings],
    targetBlocking: [108, targetBlockingSettings],
    obstacleBlocking: [128, obstacleSettings],
    grounding: [176, groundingSettings],
    stacking: [244, stackingSettings],
    readout: [288, readoutSettings],
    targeting: [312, targetingSettings],
    navigation: [356, navigationSettings],
    surrender: [496, surrenderSettings],
    dormancy: [528, dormancySettings],
    lod: [600, lodSettings],
    combat: [656, combatSettings],
    recycler: [700, recyclerSettings],
    events: [812, eventSettings],
    handleMonitor: [940, monitorSettings],
  },
};

export const intentPanel: StructLayout = {
  name: "intent_panel",
  size: 460,
  members: {
    agent: [0, agentId],
    storageSlot: [8, "i32"],
    target: [12, targetId],
    targetSlot: [20, "i32"],
    archetype: [24, { text: 64 }],
    movementProfile: [88, { text: 64 }],
    behaviourProfile: [152, { text: 64 }],
    attackProfile: [216, { text: 64 }],
    state: [280, "i32"],
    travel: [284, "i32"],
    tier: [288, "i32"],
    facingSource: [292, "i32"],
    orientation: [296, "i32"],
    targetDistance: [300, "f32"],
    hasStandoff: [304, "bool"],
    standoffDistance: [308, "f32"],
    standoffPoint: [312, vec3],
    awareness: [324, "f32"],
    position: [328, vec3],
    velocity: [340, vec3],
    order: [352, orderId],
    hostile: [360, agentId],
    link: [368, linkId],
    drive: [376, "i32"],
    health: [380, "f32"],
    scale: [384, "f32"],
    clip: [388, "i32"],
    variant: [392, "i32"],
    orderKind: [396, "i32"],
    victim: [400, ref],
    queuedOrders: [412, "i32"],
    hasSlot: [416, "bool"],
    slot: [420, vec3],
    reserved: [432, "hidden"],
  },
};

export const facingPanel: StructLayout = {
  name: "facing_panel",
  size: 48,
  members: {
    goal: [0, vec2],
    movement: [8, vec2],
    desired: [16, vec2],
    forward: [24, vec2],
    reserved: [32, "hidden"],
  },
};

export const contribution: StructLayout = {
  name: "contribution",
  size: 16,
  members: {
    magnitude: [0, "f32"],
    direction: [4, vec2],
    silence: [12, "i32"],
  },
};

export const steeringPanel: StructLayout = {
  name: "steering_panel",
  size: 372,
  members: {
    behaviours: [0, { length: 16, of: contribution }],
    control: [256, contribution],
    result: [272, contribution],
    wantedSpeed: [288, "f32"],
    allowedSpeed: [292, "f32"],
    slideSpeed: [296, "f32"],
    blocker: [300, agentId],
    reserved: [308, "hidden"],
  },
};

export const dormancyPanel: StructLayout = {
  name: "dormancy_panel",
  size: 148,
  members: {
    asleep: [0, "bool"],
    candidacy: [4, "i32"],
    windowSteps: [8, "i32"],
    stepsNeeded: [12, "i32"],
    smoothedSteering: [16, "f32"],
    wantsToMove: [20, "bool"],
    movement: [24, "f32"],
    anchorDistance: [28, "f32"],
    frozenDirection: [32, vec2],
    wokenBy: [40, "u32"],
    settings: [44, dormancySettings],
    reserved: [116, "hidden"],
  },
};

export const surrenderPanel: StructLayout = {
  name: "surrender_panel",
  size: 56,
  members: {
    surrendered: [0, "bool"],
    neighbours: [4, "f32"],
    settings: [8, surrenderSettings],
    reserved: [40, "hidden"],
  },
};

export const stancePanel: StructLayout = {
  name: "stance_panel",
  size: 112,
  members: {
    attacker: [0, ref],
    retaliationTime: [12, "f32"],
    hasPost: [16, "bool"],
    post: [20, vec3],
    postDistance: [32, "f32"],
    settings: [36, stance],
    reserved: [84, "hidden"],
  },
};

export const flowPanel: StructLayout = {
  name: "flow_panel",
  size: 140,
  members: {
    status: [0, "i32"],
    fieldSlot: [4, "i32"],
    goalCell: [8, "i32"],
    reachableCells: [12, "i32"],
    unreachableCells: [16, "i32"],
    building: [20, "bool"],
    distance: [24, "f32"],
    direction: [28, vec2],
    bakeVersion: [36, "u32"],
    columns: [40, "i32"],
    rows: [44, "i32"],
    cellSize: [48, "f32"],
    column: [52, "i32"],
    row: [56, "i32"],
    cell: [60, "i32"],
    surfaceHeight: [64, "f32"],
    heightAbove: [68, "f32"],
    links: [72, "u32"],
    length: [76, "f32"],
    reserved: [80, "hidden"],
  },
};

export const heightPanel: StructLayout = {
  name: "height_panel",
  size: 48,
  members: {
    state: [0, "i32"],
    plannedRise: [4, "f32"],
    wallRise: [8, "f32"],
    fliesStraight: [12, "bool"],
    reserved: [16, "hidden"],
  },
};

export const targetsPanel: StructLayout = {
  name: "targets_panel",
  size: 28,
  members: {
    registered: [0, "i32"],
    active: [4, "i32"],
    maxActive: [8, "i32"],
    reserved: [12, "hidden"],
  },
};

export const inspection: StructLayout = {
  name: "inspection",
  size: 1688,
  members: {
    size: [0, "hidden"],
    isolation: [4, "i32"],
    targets: [8, targetsPanel],
    hasAgent: [36, "bool"],
    traced: [40, "bool"],
    coasted: [44, "bool"],
    intent: [48, intentPanel],
    facing: [508, facingPanel],
    steering: [556, steeringPanel],
    dormancy: [928, dormancyPanel],
    surrender: [1076, surrenderPanel],
    flow: [1132, flowPanel],
    why: [1272, { text: 256 }],
    stance: [1528, stancePanel],
    height: [1640, heightPanel],
  },
};

export const overlayHooks: StructLayout = {
  name: "overlay_hooks",
  size: 20,
  members: {
    line: [0, "pointer"],
    arc: [4, "pointer"],
    fill: [8, "pointer"],
    label: [12, "pointer"],
    context: [16, "pointer"],
  },
};

export const overlayDef: StructLayout = {
  name: "overlay_def",
  size: 132,
  isDef: true,
  members: {
    size: [0, "hidden"],
    allAgents: [4, "bool"],
    hooks: [8, "hidden"],
    viewCentre: [28, vec3],
    viewReach: [40, "f32"],
    steering: [44, "bool"],
    steeringScale: [48, "f32"],
    flowCell: [52, "bool"],
    standoff: [56, "bool"],
    velocity: [60, "bool"],
    velocityLength: [64, "f32"],
    personalSpace: [68, "bool"],
    dormancy: [72, "bool"],
    colliders: [76, "bool"],
    modifiers: [80, "bool"],
    surface: [84, "bool"],
    fieldDistances: [88, "bool"],
    fieldDirections: [92, "bool"],
    fieldTarget: [96, targetId],
    fieldRadius: [104, "f32"],
    play: [108, "bool"],
    recycler: [112, "bool"],
    labels: [116, "bool"],
    stance: [120, "bool"],
    heights: [124, "bool"],
    reserved: [128, "hidden"],
  },
};

export const queryDef: StructLayout = {
  name: "query_def",
  size: 80,
  isDef: true,
  members: {
    size: [0, "hidden"],
    kind: [4, "i32"],
    from: [8, vec3],
    to: [20, vec3],
    radius: [32, "f32"],
    halfExtents: [36, vec3],
    rotation: [48, quat],
    halfAngleDeg: [64, "f32"],
    mask: [68, "u32"],
    colliderMask: [72, "u32"],
    positions: [76, "i32"],
  },
};

export const hit: StructLayout = {
  name: "hit",
  size: 56,
  members: {
    size: [0, "hidden"],
    what: [4, ref],
    userData: [16, "u64"],
    distance: [24, "f32"],
    point: [28, vec3],
    normal: [40, vec3],
    hitbox: [52, "i32"],
  },
};

export const playerDef: StructLayout = {
  name: "player_def",
  size: 72,
  isDef: true,
  members: {
    size: [0, "hidden"],
    position: [4, vec3],
    move: [16, vec3],
    seconds: [28, "f32"],
    radius: [32, "f32"],
    height: [36, "f32"],
    mask: [40, "u32"],
    crowdRadius: [44, "f32"],
    crowdStrength: [48, "f32"],
    pushSpeed: [52, "f32"],
    slideOffSpeed: [56, "f32"],
    obstacleMask: [60, "u32"],
    groundMask: [64, "u32"],
    mass: [68, "f32"],
  },
};

export const playerMove: StructLayout = {
  name: "player_move",
  size: 28,
  members: {
    size: [0, "hidden"],
    move: [4, vec3],
    touching: [16, "i32"],
    grounded: [20, "bool"],
    hitCeiling: [24, "bool"],
  },
};

export const param: StructLayout = {
  name: "param",
  size: 72,
  members: {
    name: [0, "pointer"],
    unit: [4, "pointer"],
    help: [8, "pointer"],
    choices: [12, "pointer"],
    table: [16, "pointer"],
    initial: [24, "f64"],
    min: [32, "f64"],
    max: [40, "f64"],
    type: [48, "i32"],
    offset: [52, "u32"],
    size: [56, "hidden"],
    acceptsReversed: [60, "bool"],
    initialWidth: [64, "f64"],
  },
};

export const slider: StructLayout = {
  name: "slider",
  size: 32,
  members: {
    size: [0, "hidden"],
    reserved: [4, "hidden"],
    min: [8, "f64"],
    max: [16, "f64"],
    step: [24, "f64"],
  },
};

export const feedDef: StructLayout = {
  name: "feed_def",
  size: 12,
  isDef: true,
  members: {
    size: [0, "hidden"],
    radius: [4, "f32"],
    mask: [8, "u32"],
  },
};

export const difference: StructLayout = {
  name: "difference",
  size: 208,
  members: {
    size: [0, "hidden"],
    found: [4, "bool"],
    agent: [8, agentId],
    field: [16, { text: 64 }],
    values: [80, { length: 2, of: { text: 64 } }],
  },
};

export const writeHook: StructLayout = {
  name: "write_hook",
  size: 8,
  members: {
    write: [0, "pointer"],
    context: [4, "pointer"],
  },
};

export const recordingDef: StructLayout = {
  name: "recording_def",
  size: 24,
  isDef: true,
  members: {
    size: [0, "hidden"],
    hashInterval: [4, "i32"],
    keyFrameInterval: [8, "i32"],
    reserved: [12, "hidden"],
    output: [16, "hidden"],
  },
};

export const readHook: StructLayout = {
  name: "read_hook",
  size: 24,
  members: {
    length: [0, "u64"],
    read: [8, "pointer"],
    close: [12, "pointer"],
    context: [16, "pointer"],
  },
};

export const replayInfo: StructLayout = {
  name: "replay_info",
  size: 56,
  members: {
    size: [0, "hidden"],
    whole: [4, "bool"],
    steps: [8, "i64"],
    position: [16, "i64"],
    hashes: [24, "i64"],
    keyFrames: [32, "i64"],
    rulesVersion: [40, "u32"],
    checksHashes: [44, "bool"],
    skippedCalls: [48, "i64"],
  },
};

export const agentFields: Record<AgentField, Layout> = {
  [AgentField.Id]: agentId,
  [AgentField.Archetype]: archetypeId,
  [AgentField.Position]: vec3,
  [AgentField.Velocity]: vec3,
  [AgentField.Yaw]: "f32",
  [AgentField.Radius]: "f32",
  [AgentField.MaxSpeed]: "f32",
  [AgentField.UserData]: "u64",
  [AgentField.Target]: targetId,
  [AgentField.TargetOverride]: targetId,
  [AgentField.SpeedMultiplier]: "f32",
  [AgentField.HoldPosition]: "bool",
  [AgentField.ExternalSteering]: vec2,
  [AgentField.State]: "i32",
  [AgentField.Travel]: "i32",
  [AgentField.Awareness]: "f32",
  [AgentField.LodTier]: "i32",
  [AgentField.Dormant]: "bool",
  [AgentField.Surrendered]: "bool",
  [AgentField.Aloft]: "bool",
  [AgentField.Health]: "f32",
  [AgentField.StunTime]: "f32",
  [AgentField.InvulnerableTime]: "f32",
  [AgentField.DrawnPosition]: vec3,
  [AgentField.Scale]: "f32",
  [AgentField.Drive]: "i32",
  [AgentField.Clip]: "i32",
  [AgentField.Variant]: "i32",
  [AgentField.Order]: orderId,
  [AgentField.Hostile]: agentId,
  [AgentField.Hidden]: "bool",
};

export const eventKinds: Record<string, StructLayout> = {
  arrivals: arrivalEvent,
  crushed: crushEvent,
  falls: fallEvent,
  attacks: attackEvent,
  damage: damageEvent,
  deaths: deathEvent,
  impacts: impactEvent,
  triggers: triggerEvent,
  breaks: breakEvent,
  spawns: populationEvent,
  despawns: populationEvent,
  relocations: populationEvent,
  encounters: encounterEvent,
  links: linkEvent,
  attention: attentionEvent,
  orders: orderEvent,
};
