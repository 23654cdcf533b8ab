// Written by scripts/bindings from the C headers; do not edit.

import { ColliderHolder } from "./colliders.js";
import { framed, sharedLength, type Given, type Many } from "./frame.js";
import { Handle, blank, check, pointerOf } from "./handle.js";
import * as layouts from "./layouts.g.js";
import { native, textAt } from "./module.js";
import type * as types from "./types.g.js";
import { WorldBase } from "./world.js";

/**
 * A simulation. Worlds share nothing. Calls that take a `const` world may run on many threads at once, as
 * long as no other call on that world does.
 */
export class World extends WorldBase {
  protected destroy(pointer: number): void {
    native().throng_world_destroy(pointer);
  }

  /**
   * Gives agents an order, which replaces their targets, overrides and held positions. When the order ends
   * it raises a OrderEvent, and its agents go on to their next order or choose targets again. Moves to the
   * same place with no queue, formation, facing or matched speed are merged into one order. `order` may be
   * null.
   */
  agentsOrder(agents: Many<types.AgentId>, def: Given<types.OrderDef> = {}): types.OrderId {
    return framed((frame) => {
      const agentsBlock = frame.many(layouts.agentId, agents, "agents");
      const defBlock = frame.one(layouts.orderDef, def, "def");
      const orderBlock = frame.room(layouts.orderId, 1);
      const count = sharedLength({ agents: agentsBlock });
      const result = native().throng_agents_order(this.mutable, agentsBlock.at, 8, count, defBlock.at, orderBlock.at);
      this.checkOwn(result);
      return orderBlock.one();
    }, this.mutable);
  }

  /**
   * Like throng_agents_order, but in a custom formation, so the def must have none. Pass `count` offsets
   * from the order's point, for a yaw of 0, with +Z ahead. Throng assigns an offset to each agent. As agents
   * die, the last offsets are left empty.
   */
  agentsOrderWithOffsets(agents: Many<types.AgentId>, offsets: Many<types.Vec2>, def: Given<types.OrderDef> = {}): types.OrderId {
    return framed((frame) => {
      const agentsBlock = frame.many(layouts.agentId, agents, "agents");
      const offsetsBlock = frame.many(layouts.vec2, offsets, "offsets");
      const defBlock = frame.one(layouts.orderDef, def, "def");
      const orderBlock = frame.room(layouts.orderId, 1);
      const count = sharedLength({ agents: agentsBlock, offsets: offsetsBlock });
      const result = native().throng_agents_order_with_offsets(this.mutable, agentsBlock.at, 8, count, offsetsBlock.at, 8, defBlock.at, orderBlock.at);
      this.checkOwn(result);
      return orderBlock.one();
    }, this.mutable);
  }

  /**
   * Makes a noise. The agents that hear it become fully aware, and go toward it until they see their prey.
   * It does not attract agents that have an order, a target override, a destination or a position to hold.
   */
  makeNoise(def: Given<types.NoiseDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.noiseDef, def, "def");
      const result = native().throng_world_make_noise(this.mutable, defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Spawns one agent on the walkable ground nearest a position. `agent` may be null. Status.ErrorNotFound
   * when there is no such ground within the snap distance, and Status.ErrorLimit when the world is full.
   */
  agentSpawn(def: Given<types.SpawnDef>, position: Given<types.Vec3>): types.AgentId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.spawnDef, def, "def");
      const agentBlock = frame.room(layouts.agentId, 1);
      const result = native().throng_agent_spawn(this.mutable, defBlock.at, frame.value(layouts.vec3, position, "position"), agentBlock.at);
      this.checkOwn(result);
      return agentBlock.one();
    }, this.mutable);
  }

  /**
   * Spawns agents in order. When the world fills up, or the def skips a position, it returns Status.Partial,
   * and null ids for those left out. `spawned` receives how many were spawned. It and `agents` may be null.
   */
  agentsSpawn(def: Given<types.SpawnDef>, positions: Many<types.Vec3>): { agents: Uint32Array; spawned: number } {
    return framed((frame) => {
      const defBlock = frame.one(layouts.spawnDef, def, "def");
      const positionsBlock = frame.many(layouts.vec3, positions, "positions");
      const spawnedBlock = frame.room("i32", 1);
      const count = sharedLength({ positions: positionsBlock });
      const agentsBlock = frame.room(layouts.agentId, count);
      const result = native().throng_agents_spawn(this.mutable, defBlock.at, positionsBlock.at, 12, count, agentsBlock.at, 8, spawnedBlock.at);
      this.checkOwn(result);
      return { agents: agentsBlock.many(), spawned: spawnedBlock.one() };
    }, this.mutable);
  }

  /** Removes one agent. */
  agentDespawn(agent: Given<types.AgentId>): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_despawn(this.mutable, frame.value(layouts.agentId, agent, "agent"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Removes agents. The list may contain an id more than once. */
  agentsDespawn(agents: Many<types.AgentId>): types.Status {
    return framed((frame) => {
      const agentsBlock = frame.many(layouts.agentId, agents, "agents");
      const count = sharedLength({ agents: agentsBlock });
      const result = native().throng_agents_despawn(this.mutable, agentsBlock.at, 8, count);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Puts one agent, at rest, on the walkable ground nearest a position, within `snap_distance` metres in X
   * and Z.
   */
  agentRelocate(agent: Given<types.AgentId>, position: Given<types.Vec3>, snapDistance: number): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_relocate(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value(layouts.vec3, position, "position"), frame.value("f32", snapDistance, "snapDistance"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Relocates agents, each as by throng_agent_relocate. */
  agentsRelocate(agents: Many<types.AgentId>, positions: Many<types.Vec3>, snapDistance: number): types.Status {
    return framed((frame) => {
      const agentsBlock = frame.many(layouts.agentId, agents, "agents");
      const positionsBlock = frame.many(layouts.vec3, positions, "positions");
      const count = sharedLength({ agents: agentsBlock, positions: positionsBlock });
      const result = native().throng_agents_relocate(this.mutable, agentsBlock.at, 8, count, positionsBlock.at, 12, frame.value("f32", snapDistance, "snapDistance"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Whether an id names a live agent. */
  agentAlive(agent: Given<types.AgentId>): boolean {
    return framed((frame) => {
      const result = native().throng_agent_alive(this.pointer, frame.value(layouts.agentId, agent, "agent"));
      return result !== 0;
    }, this.pointer);
  }

  /** How many agents are alive. */
  agentCount(): number {
    const result = native().throng_agent_count(this.pointer);
    return result;
  }

  /** Gives an agent's archetype. */
  agentGetArchetype(agent: Given<types.AgentId>): types.ArchetypeId {
    return framed((frame) => {
      const valueBlock = frame.room(layouts.archetypeId, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_archetype(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Changes an agent's archetype. The agent keeps its id and its fraction of health. */
  agentSetArchetype(agent: Given<types.AgentId>, archetype: Given<types.ArchetypeId>): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_archetype(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value(layouts.archetypeId, archetype, "archetype"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives the position of an agent's feet at the last step. */
  agentGetPosition(agent: Given<types.AgentId>): types.Vec3 {
    return framed((frame) => {
      const valueBlock = frame.room(layouts.vec3, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_position(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Moves an agent whose drive is Drive.Position. Any other gives Status.ErrorState: relocate it instead. */
  agentSetPosition(agent: Given<types.AgentId>, position: Given<types.Vec3>): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_position(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value(layouts.vec3, position, "position"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives an agent's velocity, in m/s. */
  agentGetVelocity(agent: Given<types.AgentId>): types.Vec3 {
    return framed((frame) => {
      const valueBlock = frame.room(layouts.vec3, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_velocity(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Sets an agent's velocity along the ground, up to 1,000 m/s. The vertical part is ignored. */
  agentSetVelocity(agent: Given<types.AgentId>, velocity: Given<types.Vec3>): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_velocity(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value(layouts.vec3, velocity, "velocity"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives an agent's facing, in radians from -pi to pi. */
  agentGetYaw(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("f32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_yaw(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Turns an agent at once to a facing, in radians from -1,000 to 1,000. */
  agentSetYaw(agent: Given<types.AgentId>, yaw: number): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_yaw(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("f32", yaw, "yaw"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives the radius of an agent's body, in metres, at its present scale. */
  agentGetRadius(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("f32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_radius(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /**
   * Gives an agent's max speed in m/s, before its multiplier. Each agent has its own, within its archetype's
   * range.
   */
  agentGetMaxSpeed(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("f32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_max_speed(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives the number that the game keeps with an agent. */
  agentGetUserData(agent: Given<types.AgentId>): bigint {
    return framed((frame) => {
      const valueBlock = frame.room("u64", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_user_data(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Stores any value with an agent. The agent's events repeat it. */
  agentSetUserData(agent: Given<types.AgentId>, userData: Given<bigint>): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_user_data(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("u64", userData, "userData"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives the target that an agent is going for, or null. */
  agentGetTarget(agent: Given<types.AgentId>): types.TargetId {
    return framed((frame) => {
      const valueBlock = frame.room(layouts.targetId, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_target(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives the target that an agent must go for, or null when it chooses for itself. */
  agentGetTargetOverride(agent: Given<types.AgentId>): types.TargetId {
    return framed((frame) => {
      const valueBlock = frame.room(layouts.targetId, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_target_override(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Sends an agent to a target, whatever it would choose. With null it chooses for itself again. */
  agentSetTargetOverride(agent: Given<types.AgentId>, target: Given<types.TargetId>): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_target_override(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value(layouts.targetId, target, "target"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives the speed multiplier that the game set for an agent, without slows and stuns. */
  agentGetSpeedMultiplier(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("f32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_speed_multiplier(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Scales an agent's max speed, by 0 (frozen) to 100. */
  agentSetSpeedMultiplier(agent: Given<types.AgentId>, multiplier: number): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_speed_multiplier(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("f32", multiplier, "multiplier"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives whether an agent holds its position. */
  agentGetHoldPosition(agent: Given<types.AgentId>): boolean {
    return framed((frame) => {
      const valueBlock = frame.room("bool", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_hold_position(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Makes an agent hold the spot where it stands, or releases it. It steps aside when shoved, then returns. */
  agentSetHoldPosition(agent: Given<types.AgentId>, hold: boolean): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_hold_position(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("bool", hold, "hold"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives the steering that the game adds to an agent's behaviours. */
  agentGetExternalSteering(agent: Given<types.AgentId>): types.Vec2 {
    return framed((frame) => {
      const valueBlock = frame.room(layouts.vec2, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_external_steering(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Adds a vector to an agent's behaviours until it is changed. A length of 1 is max speed; at most 1,000. */
  agentSetExternalSteering(agent: Given<types.AgentId>, steering: Given<types.Vec2>): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_external_steering(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value(layouts.vec2, steering, "steering"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives what an agent is doing. */
  agentGetState(agent: Given<types.AgentId>): types.AgentState {
    return framed((frame) => {
      const valueBlock = frame.room("i32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_state(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives the status of an agent's path. */
  agentGetTravel(agent: Given<types.AgentId>): types.Travel {
    return framed((frame) => {
      const valueBlock = frame.room("i32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_travel(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives how aware an agent is of its prey, from 0 to 1. */
  agentGetAwareness(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("f32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_awareness(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Sets how aware an agent is of its prey, from 0 to 1. It goes on rising and decaying from there. */
  agentSetAwareness(agent: Given<types.AgentId>, awareness: number): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_awareness(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("f32", awareness, "awareness"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives an agent's level of detail. */
  agentGetLodTier(agent: Given<types.AgentId>): types.LodTier {
    return framed((frame) => {
      const valueBlock = frame.room("i32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_lod_tier(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives whether an agent sleeps in a jam. */
  agentGetDormant(agent: Given<types.AgentId>): boolean {
    return framed((frame) => {
      const valueBlock = frame.room("bool", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_dormant(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives whether an agent has stopped steering in a crush. */
  agentGetSurrendered(agent: Given<types.AgentId>): boolean {
    return framed((frame) => {
      const valueBlock = frame.room("bool", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_surrendered(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives whether an agent is falling, or has climbed on others and not yet found its way down. */
  agentGetAloft(agent: Given<types.AgentId>): boolean {
    return framed((frame) => {
      const valueBlock = frame.room("bool", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_aloft(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives the health that an agent has left. */
  agentGetHealth(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("f32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_health(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /**
   * Sets an agent's health, which must be above 0. A value above its archetype's health gives it full
   * health.
   */
  agentSetHealth(agent: Given<types.AgentId>, health: number): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_health(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("f32", health, "health"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives the seconds of stun that an agent has left. */
  agentGetStunTime(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("f32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_stun_time(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives the seconds for which an agent will take no damage. */
  agentGetInvulnerableTime(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("f32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_invulnerable_time(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Makes an agent take no damage for this many seconds, up to 3,600. */
  agentSetInvulnerableTime(agent: Given<types.AgentId>, seconds: number): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_invulnerable_time(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("f32", seconds, "seconds"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives where throng_write_instances last put an agent, or else its position. */
  agentGetDrawnPosition(agent: Given<types.AgentId>): types.Vec3 {
    return framed((frame) => {
      const valueBlock = frame.room(layouts.vec3, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_drawn_position(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives an agent's scale. */
  agentGetScale(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("f32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_scale(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /**
   * Scales an agent by 0.125 to 8. Its body, hitboxes, reach and stride scale to within 2.2%, and its mass
   * with the cube. Each scale in use counts toward THRONG_MAX_ARCHETYPES.
   */
  agentSetScale(agent: Given<types.AgentId>, scale: number): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_scale(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("f32", scale, "scale"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives which part of an agent's motion the game controls. */
  agentGetDrive(agent: Given<types.AgentId>): types.Drive {
    return framed((frame) => {
      const valueBlock = frame.room("i32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_drive(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Gives the game control of an agent's velocity or position. Drive.None returns control to Throng. */
  agentSetDrive(agent: Given<types.AgentId>, drive: types.Drive): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_drive(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("i32", drive, "drive"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives the clip number that the game set for an agent. */
  agentGetClip(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("i32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_clip(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Sets an agent's clip: any number, which is copied into the instance buffer. */
  agentSetClip(agent: Given<types.AgentId>, clip: number): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_clip(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("i32", clip, "clip"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives the variant number that the game set for an agent. */
  agentGetVariant(agent: Given<types.AgentId>): number {
    return framed((frame) => {
      const valueBlock = frame.room("i32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_variant(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Sets an agent's variant: any number, which is copied into the instance buffer. */
  agentSetVariant(agent: Given<types.AgentId>, variant: number): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_variant(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("i32", variant, "variant"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives whether an agent is hidden. */
  agentGetHidden(agent: Given<types.AgentId>): boolean {
    return framed((frame) => {
      const valueBlock = frame.room("bool", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_hidden(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Hides an agent from throng_write_instances, or shows it again. Its corpse is drawn either way. */
  agentSetHidden(agent: Given<types.AgentId>, hidden: boolean): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_hidden(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value("bool", hidden, "hidden"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives the order or noise that an agent follows, or null. */
  agentGetOrder(agent: Given<types.AgentId>): types.OrderId {
    return framed((frame) => {
      const valueBlock = frame.room(layouts.orderId, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_order(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /**
   * Has an agent follow an order or noise that is under way. Either that or a null id cancels its other
   * orders.
   */
  agentSetOrder(agent: Given<types.AgentId>, order: Given<types.OrderId>): types.Status {
    return framed((frame) => {
      const result = native().throng_agent_set_order(this.mutable, frame.value(layouts.agentId, agent, "agent"), frame.value(layouts.orderId, order, "order"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Gives the agent that an agent is fighting, or null. */
  agentGetHostile(agent: Given<types.AgentId>): types.AgentId {
    return framed((frame) => {
      const valueBlock = frame.room(layouts.agentId, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_agent_get_hostile(this.pointer, frame.value(layouts.agentId, agent, "agent"), valueBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return valueBlock.one();
    }, this.pointer);
  }

  /** Adds an archetype. `archetype` may be null. */
  archetypeCreate(def: Given<types.ArchetypeDef> = {}): types.ArchetypeId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.archetypeDef, def, "def");
      const archetypeBlock = frame.room(layouts.archetypeId, 1);
      const result = native().throng_archetype_create(this.mutable, defBlock.at, archetypeBlock.at);
      this.checkOwn(result);
      return archetypeBlock.one();
    }, this.mutable);
  }

  /** Changes an archetype, and so all its agents, from the next step. */
  archetypeSet(archetype: Given<types.ArchetypeId>, def: Given<types.ArchetypeDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.archetypeDef, def, "def");
      const result = native().throng_archetype_set(this.mutable, frame.value(layouts.archetypeId, archetype, "archetype"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads an archetype into an initialised def. */
  archetypeGet(archetype: Given<types.ArchetypeId>): types.ArchetypeDef {
    return framed((frame) => {
      const defBlock = frame.room(layouts.archetypeDef, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_archetype_get(this.pointer, frame.value(layouts.archetypeId, archetype, "archetype"), defBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return defBlock.one();
    }, this.pointer);
  }

  /**
   * Removes an archetype and its corpses, and frees its id for a later one. Status.ErrorState while an agent
   * has it, or a director's mix names it.
   */
  archetypeDestroy(archetype: Given<types.ArchetypeId>): types.Status {
    return framed((frame) => {
      const result = native().throng_archetype_destroy(this.mutable, frame.value(layouts.archetypeId, archetype, "archetype"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * The highest id that a world has given to an archetype. That is how many it has, unless some were
   * destroyed.
   */
  archetypeCount(): number {
    const result = native().throng_archetype_count(this.pointer);
    return result;
  }

  /** Damages one agent. */
  agentDamage(agent: Given<types.AgentId>, def: Given<types.BlowDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.blowDef, def, "def");
      const result = native().throng_agent_damage(this.mutable, frame.value(layouts.agentId, agent, "agent"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Damages agents. `shares`, unless null, has a factor for each agent, which scales the amount and the
   * impulses.
   */
  agentsDamage(agents: Many<types.AgentId>, def: Given<types.BlowDef>, shares?: Many<number>): types.Status {
    return framed((frame) => {
      const agentsBlock = frame.many(layouts.agentId, agents, "agents");
      const defBlock = frame.one(layouts.blowDef, def, "def");
      const sharesBlock = shares && frame.many("f32", shares, "shares");
      const count = sharedLength({ agents: agentsBlock, shares: sharesBlock });
      const result = native().throng_agents_damage(this.mutable, agentsBlock.at, 8, count, defBlock.at, sharesBlock?.at ?? 0, 4);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Deals damage over an area. */
  blast(def: Given<types.BlastDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.blastDef, def, "def");
      const result = native().throng_world_blast(this.mutable, defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Fires a shot. `projectile` may be null, and receives a null id for hitscan. */
  fire(def: Given<types.ShotDef> = {}): types.ProjectileId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.shotDef, def, "def");
      const projectileBlock = frame.room(layouts.projectileId, 1);
      const result = native().throng_world_fire(this.mutable, defBlock.at, projectileBlock.at);
      this.checkOwn(result);
      return projectileBlock.one();
    }, this.mutable);
  }

  /**
   * Reads up to `capacity` projectiles, in index order, into an array whose stride is the size in its first
   * element. `count` receives how many there are in all, and Status.Partial means that they did not fit.
   */
  projectilesRead(capacity?: number): types.Projectile[] {
    return framed((frame) => {
      const countBlock = frame.room("i32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const projectilesBlock = frame.room(layouts.projectile, capacity ?? 0);
      const result = native().throng_projectiles_read(this.pointer, projectilesBlock.at, capacity ?? 0, countBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      if (capacity === undefined) return this.projectilesRead(countBlock.one<number>());
      return projectilesBlock.many(countBlock.one<number>());
    }, this.pointer);
  }

  /** Adds a turret. `turret` may be null. */
  turretCreate(def: Given<types.TurretDef> = {}): types.TurretId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.turretDef, def, "def");
      const turretBlock = frame.room(layouts.turretId, 1);
      const result = native().throng_turret_create(this.mutable, defBlock.at, turretBlock.at);
      this.checkOwn(result);
      return turretBlock.one();
    }, this.mutable);
  }

  /** Changes a turret. */
  turretSet(turret: Given<types.TurretId>, def: Given<types.TurretDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.turretDef, def, "def");
      const result = native().throng_turret_set(this.mutable, frame.value(layouts.turretId, turret, "turret"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a turret into an initialised def. */
  turretGet(turret: Given<types.TurretId>): types.TurretDef {
    return framed((frame) => {
      const defBlock = frame.room(layouts.turretDef, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_turret_get(this.pointer, frame.value(layouts.turretId, turret, "turret"), defBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return defBlock.one();
    }, this.pointer);
  }

  /** Removes a turret. Its projectiles fly on. */
  turretDestroy(turret: Given<types.TurretId>): types.Status {
    return framed((frame) => {
      const result = native().throng_turret_destroy(this.mutable, frame.value(layouts.turretId, turret, "turret"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Adds a collider to a world. `collider` may be null. */
  addCollider(def: Given<types.ColliderDef> = {}): types.ColliderId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.colliderDef, def, "def");
      const colliderBlock = frame.room(layouts.colliderId, 1);
      const result = native().throng_world_add_collider(this.mutable, defBlock.at, colliderBlock.at);
      this.checkOwn(result);
      return colliderBlock.one();
    }, this.mutable);
  }

  /**
   * Moves a collider, which sweeps agents ahead of it in the next step. If it was baked, the surface keeps
   * it where it was until the next bake.
   */
  moveCollider(collider: Given<types.ColliderId>, position: Given<types.Vec3>, rotation: Given<types.Quat>): types.Status {
    return framed((frame) => {
      const result = native().throng_world_move_collider(this.mutable, frame.value(layouts.colliderId, collider, "collider"), frame.value(layouts.vec3, position, "position"), frame.value(layouts.quat, rotation, "rotation"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Reads a collider into an initialised def. The def's arrays then point into the world. They are in metres
   * with Y up, and are valid until the collider is removed.
   */
  getCollider(collider: Given<types.ColliderId>): types.ColliderDef {
    return framed((frame) => {
      const defBlock = frame.room(layouts.colliderDef, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_world_get_collider(this.pointer, frame.value(layouts.colliderId, collider, "collider"), defBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return defBlock.one();
    }, this.pointer);
  }

  /**
   * Writes three corners for each of up to `capacity` triangles of a collider, where it stands in the world,
   * as for drawing it. `count` receives how many there are in all, and Status.Partial means that they did
   * not fit. With null `corners` and no capacity, it only counts them.
   */
  getColliderTriangles(collider: Given<types.ColliderId>, capacity?: number): Float32Array {
    return framed((frame) => {
      const countBlock = frame.room("i32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const cornersBlock = frame.room(layouts.vec3, capacity ?? 0);
      const result = native().throng_world_get_collider_triangles(this.pointer, frame.value(layouts.colliderId, collider, "collider"), cornersBlock.at, capacity ?? 0, countBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      if (capacity === undefined) return this.getColliderTriangles(collider, countBlock.one<number>());
      return cornersBlock.many(countBlock.one<number>());
    }, this.pointer);
  }

  /** Casts against a world's colliders. */
  castColliders(def: Given<types.CastDef> = {}): types.ColliderHit {
    return framed((frame) => {
      const defBlock = frame.one(layouts.castDef, def, "def");
      const hitBlock = frame.room(layouts.colliderHit, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_world_cast_colliders(this.pointer, defBlock.at, hitBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return hitBlock.one();
    }, this.pointer);
  }

  /**
   * Adds a tile grid to a world. `tiles` holds `columns` bytes for each row in turn, and is copied.
   * `collider` may be null.
   */
  addTileGrid(def: Given<types.TileGridDef>, tiles: Many<number>): types.ColliderId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.tileGridDef, def, "def");
      const tilesBlock = frame.many("u8", tiles, "tiles", (def.columns ?? 0) * (def.rows ?? 0));
      const colliderBlock = frame.room(layouts.colliderId, 1);
      const result = native().throng_world_add_tile_grid(this.mutable, defBlock.at, tilesBlock.at, colliderBlock.at);
      this.checkOwn(result);
      return colliderBlock.one();
    }, this.mutable);
  }

  /**
   * Replaces a rectangle of a tile grid's tiles. `tiles` holds `columns` bytes for each row in turn. New
   * walls block at once, and the surface follows at the next bake of that region.
   */
  setTiles(grid: Given<types.ColliderId>, firstColumn: number, firstRow: number, columns: number, rows: number, tiles: Many<number>): types.Status {
    return framed((frame) => {
      const tilesBlock = frame.many("u8", tiles, "tiles", columns * rows);
      const result = native().throng_world_set_tiles(this.mutable, frame.value(layouts.colliderId, grid, "grid"), frame.value("i32", firstColumn, "firstColumn"), frame.value("i32", firstRow, "firstRow"), frame.value("i32", columns, "columns"), frame.value("i32", rows, "rows"), tilesBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Removes a collider from a world. The surface keeps it until the next bake. */
  removeCollider(collider: Given<types.ColliderId>): types.Status {
    return framed((frame) => {
      const result = native().throng_world_remove_collider(this.mutable, frame.value(layouts.colliderId, collider, "collider"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Adds a link. `link` may be null. */
  linkCreate(def: Given<types.LinkDef> = {}): types.LinkId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.linkDef, def, "def");
      const linkBlock = frame.room(layouts.linkId, 1);
      const result = native().throng_link_create(this.mutable, defBlock.at, linkBlock.at);
      this.checkOwn(result);
      return linkBlock.one();
    }, this.mutable);
  }

  /** Changes a link. Agents that are on it finish the crossing that they began. */
  linkSet(link: Given<types.LinkId>, def: Given<types.LinkDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.linkDef, def, "def");
      const result = native().throng_link_set(this.mutable, frame.value(layouts.linkId, link, "link"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a link into an initialised def. */
  linkGet(link: Given<types.LinkId>): types.LinkDef {
    return framed((frame) => {
      const defBlock = frame.room(layouts.linkDef, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_link_get(this.pointer, frame.value(layouts.linkId, link, "link"), defBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return defBlock.one();
    }, this.pointer);
  }

  /** Removes a link. Agents that are on it still get across. */
  linkDestroy(link: Given<types.LinkId>): types.Status {
    return framed((frame) => {
      const result = native().throng_link_destroy(this.mutable, frame.value(layouts.linkId, link, "link"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Replaces the camera views that spawners and the recycler keep out of. With no views, everything is off
   * screen. Views are inputs to the simulation, so lockstep peers must pass the same ones. `stride` is in
   * bytes.
   */
  setViews(views: Many<types.View>): types.Status {
    return framed((frame) => {
      const viewsBlock = frame.many(layouts.view, views, "views");
      const count = sharedLength({ views: viewsBlock });
      const result = native().throng_world_set_views(this.mutable, viewsBlock.at, 64, count);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Adds a director, which needs a spawner to act. `director` may be null. */
  directorCreate(def: Given<types.DirectorDef> = {}): types.DirectorId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.directorDef, def, "def");
      const directorBlock = frame.room(layouts.directorId, 1);
      const result = native().throng_director_create(this.mutable, defBlock.at, directorBlock.at);
      this.checkOwn(result);
      return directorBlock.one();
    }, this.mutable);
  }

  /** Changes a director. It keeps its counts. */
  directorSet(director: Given<types.DirectorId>, def: Given<types.DirectorDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.directorDef, def, "def");
      const result = native().throng_director_set(this.mutable, frame.value(layouts.directorId, director, "director"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a director into an initialised def. */
  directorGet(director: Given<types.DirectorId>): types.DirectorDef {
    return framed((frame) => {
      const defBlock = frame.room(layouts.directorDef, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_director_get(this.pointer, frame.value(layouts.directorId, director, "director"), defBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return defBlock.one();
    }, this.pointer);
  }

  /** Removes a director and its spawners. Its agents live on. */
  directorDestroy(director: Given<types.DirectorId>): types.Status {
    return framed((frame) => {
      const result = native().throng_director_destroy(this.mutable, frame.value(layouts.directorId, director, "director"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Has a one-shot director spawn another batch, or an encounter begin again. */
  directorTrigger(director: Given<types.DirectorId>): types.Status {
    return framed((frame) => {
      const result = native().throng_director_trigger(this.mutable, frame.value(layouts.directorId, director, "director"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a director's counts. */
  directorGetState(director: Given<types.DirectorId>): types.DirectorState {
    return framed((frame) => {
      const stateBlock = frame.room(layouts.directorState, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_director_get_state(this.pointer, frame.value(layouts.directorId, director, "director"), stateBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return stateBlock.one();
    }, this.pointer);
  }

  /** Adds a spawner. `spawner` may be null. */
  spawnerCreate(def: Given<types.SpawnerDef> = {}): types.SpawnerId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.spawnerDef, def, "def");
      const spawnerBlock = frame.room(layouts.spawnerId, 1);
      const result = native().throng_spawner_create(this.mutable, defBlock.at, spawnerBlock.at);
      this.checkOwn(result);
      return spawnerBlock.one();
    }, this.mutable);
  }

  /** Changes a spawner. */
  spawnerSet(spawner: Given<types.SpawnerId>, def: Given<types.SpawnerDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.spawnerDef, def, "def");
      const result = native().throng_spawner_set(this.mutable, frame.value(layouts.spawnerId, spawner, "spawner"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a spawner into an initialised def. */
  spawnerGet(spawner: Given<types.SpawnerId>): types.SpawnerDef {
    return framed((frame) => {
      const defBlock = frame.room(layouts.spawnerDef, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_spawner_get(this.pointer, frame.value(layouts.spawnerId, spawner, "spawner"), defBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return defBlock.one();
    }, this.pointer);
  }

  /** Removes a spawner. */
  spawnerDestroy(spawner: Given<types.SpawnerId>): types.Status {
    return framed((frame) => {
      const result = native().throng_spawner_destroy(this.mutable, frame.value(layouts.spawnerId, spawner, "spawner"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads the recycler's counters. */
  getRecyclerCounts(): types.RecyclerCounts {
    return framed((frame) => {
      const countsBlock = frame.room(layouts.recyclerCounts, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_world_get_recycler_counts(this.pointer, countsBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return countsBlock.one();
    }, this.pointer);
  }

  /** Adds a modifier. `modifier` may be null. */
  modifierCreate(def: Given<types.ModifierDef> = {}): types.ModifierId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.modifierDef, def, "def");
      const modifierBlock = frame.room(layouts.modifierId, 1);
      const result = native().throng_modifier_create(this.mutable, defBlock.at, modifierBlock.at);
      this.checkOwn(result);
      return modifierBlock.one();
    }, this.mutable);
  }

  /** Changes a modifier. If only its position or yaw changes, it sweeps agents ahead of it. */
  modifierSet(modifier: Given<types.ModifierId>, def: Given<types.ModifierDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.modifierDef, def, "def");
      const result = native().throng_modifier_set(this.mutable, frame.value(layouts.modifierId, modifier, "modifier"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a modifier into an initialised def. */
  modifierGet(modifier: Given<types.ModifierId>): types.ModifierDef {
    return framed((frame) => {
      const defBlock = frame.room(layouts.modifierDef, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_modifier_get(this.pointer, frame.value(layouts.modifierId, modifier, "modifier"), defBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return defBlock.one();
    }, this.pointer);
  }

  /** Removes a modifier. */
  modifierDestroy(modifier: Given<types.ModifierId>): types.Status {
    return framed((frame) => {
      const result = native().throng_modifier_destroy(this.mutable, frame.value(layouts.modifierId, modifier, "modifier"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Tells whether adding a modifier would cut any of the points off from a target, for agents of an
   * archetype. `cut_off` receives the index of the first such point, or -1. A point that has no route now
   * does not count. The call builds a whole flow field, on the calling thread.
   */
  modifierWouldCut(def: Given<types.ModifierDef>, target: Given<types.TargetId>, archetype: Given<types.ArchetypeId>, points: Many<types.Vec3>): number {
    return framed((frame) => {
      const defBlock = frame.one(layouts.modifierDef, def, "def");
      const pointsBlock = frame.many(layouts.vec3, points, "points");
      const cutOffBlock = frame.room("i32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const count = sharedLength({ points: pointsBlock });
      const result = native().throng_modifier_would_cut(this.pointer, defBlock.at, frame.value(layouts.targetId, target, "target"), frame.value(layouts.archetypeId, archetype, "archetype"), pointsBlock.at, 12, count, cutOffBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return cutOffBlock.one();
    }, this.pointer);
  }

  /** Adds a prop. `prop` may be null. */
  propCreate(def: Given<types.PropDef> = {}): types.PropId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.propDef, def, "def");
      const propBlock = frame.room(layouts.propId, 1);
      const result = native().throng_prop_create(this.mutable, defBlock.at, propBlock.at);
      this.checkOwn(result);
      return propBlock.one();
    }, this.mutable);
  }

  /** Changes a prop, which is also how to move, open and close it. It keeps the damage that it has taken. */
  propSet(prop: Given<types.PropId>, def: Given<types.PropDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.propDef, def, "def");
      const result = native().throng_prop_set(this.mutable, frame.value(layouts.propId, prop, "prop"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a prop into an initialised def. */
  propGet(prop: Given<types.PropId>): types.PropDef {
    return framed((frame) => {
      const defBlock = frame.room(layouts.propDef, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_prop_get(this.pointer, frame.value(layouts.propId, prop, "prop"), defBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return defBlock.one();
    }, this.pointer);
  }

  /** Removes a prop. */
  propDestroy(prop: Given<types.PropId>): types.Status {
    return framed((frame) => {
      const result = native().throng_prop_destroy(this.mutable, frame.value(layouts.propId, prop, "prop"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Damages a breakable prop by the def's amount. */
  propDamage(prop: Given<types.PropId>, def: Given<types.BlowDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.blowDef, def, "def");
      const result = native().throng_prop_damage(this.mutable, frame.value(layouts.propId, prop, "prop"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Restores health to a breakable prop, up to its full health. A broken prop stands again, and agents in it
   * are moved out.
   */
  propRepair(prop: Given<types.PropId>, health: number): types.Status {
    return framed((frame) => {
      const result = native().throng_prop_repair(this.mutable, frame.value(layouts.propId, prop, "prop"), frame.value("f32", health, "health"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a prop's state. */
  propGetState(prop: Given<types.PropId>): types.PropState {
    return framed((frame) => {
      const stateBlock = frame.room(layouts.propState, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_prop_get_state(this.pointer, frame.value(layouts.propId, prop, "prop"), stateBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return stateBlock.one();
    }, this.pointer);
  }

  /** Adds a trigger volume. `trigger` may be null. */
  triggerCreate(def: Given<types.TriggerDef> = {}): types.TriggerId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.triggerDef, def, "def");
      const triggerBlock = frame.room(layouts.triggerId, 1);
      const result = native().throng_trigger_create(this.mutable, defBlock.at, triggerBlock.at);
      this.checkOwn(result);
      return triggerBlock.one();
    }, this.mutable);
  }

  /** Changes a trigger volume. */
  triggerSet(trigger: Given<types.TriggerId>, def: Given<types.TriggerDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.triggerDef, def, "def");
      const result = native().throng_trigger_set(this.mutable, frame.value(layouts.triggerId, trigger, "trigger"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a trigger into an initialised def. */
  triggerGet(trigger: Given<types.TriggerId>): types.TriggerDef {
    return framed((frame) => {
      const defBlock = frame.room(layouts.triggerDef, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_trigger_get(this.pointer, frame.value(layouts.triggerId, trigger, "trigger"), defBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return defBlock.one();
    }, this.pointer);
  }

  /** Reads a trigger's state, as for drawing a blade that circles the player. */
  triggerGetState(trigger: Given<types.TriggerId>): types.TriggerState {
    return framed((frame) => {
      const stateBlock = frame.room(layouts.triggerState, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_trigger_get_state(this.pointer, frame.value(layouts.triggerId, trigger, "trigger"), stateBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return stateBlock.one();
    }, this.pointer);
  }

  /** Removes a trigger volume. */
  triggerDestroy(trigger: Given<types.TriggerId>): types.Status {
    return framed((frame) => {
      const result = native().throng_trigger_destroy(this.mutable, frame.value(layouts.triggerId, trigger, "trigger"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Creates a world with the default settings: an endless flat floor at Y = 0, with nothing on it. */
  constructor(def: Given<types.WorldDef> = {}) {
    super();
    framed((frame) => {
      const defBlock = frame.one(layouts.worldDef, def, "def");
      const worldBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_world_create(defBlock.at, worldBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      this.own(worldBlock.one(), null);
    });
  }

  /** A world's units. Null gives metres with Y up. */
  units(): types.Units {
    return framed((frame) => {
      const resultBlock = frame.room(layouts.units, 1);
      native().throng_world_units(resultBlock.at, this.pointer);
      return resultBlock.one();
    }, this.pointer);
  }

  /**
   * Changes the units of later calls on a world, its surface and their fields, such as for a tool that works
   * in metres. Nothing in the world changes, and events that can already be read keep their units.
   */
  setUnits(units: Given<types.Units>): types.Status {
    return framed((frame) => {
      const result = native().throng_world_set_units(this.mutable, frame.value(layouts.units, units, "units"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Raises the capacity to at least this many agents. */
  reserve(capacity: number): types.Status {
    return framed((frame) => {
      const result = native().throng_world_reserve(this.mutable, frame.value("i32", capacity, "capacity"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Simulates one timestep, whatever the time scale. Status.Partial means that the step ran, but lacked the
   * memory for some of its events and shots, or for newer flow fields. Later steps try the fields again.
   */
  step(): types.Status {
    const result = native().throng_world_step(this.mutable);
    this.checkOwn(result);
    return result;
  }

  /**
   * Runs the steps that fall due in a frame of this length, up to the catch-up limit, and keeps the
   * remainder. Returns Status.Partial if any of them does.
   */
  advance(frameSeconds: number): types.Status {
    return framed((frame) => {
      const result = native().throng_world_advance(this.mutable, frame.value("f32", frameSeconds, "frameSeconds"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * The remainder kept by throng_world_advance, as a fraction of a step from 0 to 1: how far to interpolate
   * when drawing.
   */
  stepFraction(): number {
    const result = native().throng_world_step_fraction(this.pointer);
    return result;
  }

  /** How many steps have run. */
  stepCount(): bigint {
    const result = native().throng_world_step_count(this.pointer);
    return BigInt.asUintN(64, BigInt(result));
  }

  /**
   * A hash of everything that affects later steps. The same calls give the same hash on every compiler,
   * processor, instruction set and thread count. Settings that only pace steps or report on them are left
   * out, so peers may differ in frame rate, time scale, capacity, events, timing and monitoring.
   */
  hash(): bigint {
    const result = native().throng_world_hash(this.pointer);
    return BigInt.asUintN(64, BigInt(result));
  }

  /**
   * Replaces the points, such as cameras, near which agents keep full detail. They are inputs to the
   * simulation, so lockstep peers must pass the same ones. `stride` is in bytes.
   */
  setPointsOfInterest(points: Many<types.Vec3>): types.Status {
    return framed((frame) => {
      const pointsBlock = frame.many(layouts.vec3, points, "points");
      const count = sharedLength({ points: pointsBlock });
      const result = native().throng_world_set_points_of_interest(this.mutable, pointsBlock.at, 12, count);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Moves the origin to a point on the ground plane, which subtracts that point from every position in the
   * world. Events that have been raised keep the old positions.
   */
  shiftOrigin(origin: Given<types.Vec2>): types.Status {
    return framed((frame) => {
      const result = native().throng_world_shift_origin(this.mutable, frame.value(layouts.vec2, origin, "origin"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Writes references to up to `capacity` objects of a kind, and returns how many the world has. Agents are
   * in storage order, and the rest in index order.
   */
  list(kind: types.Kind, capacity?: number): types.Ref[] {
    return framed((frame) => {
      const thingsBlock = frame.room(layouts.ref, capacity ?? 0);
      const result = native().throng_world_list(this.pointer, frame.value("i32", kind, "kind"), thingsBlock.at, capacity ?? 0);
      if (capacity === undefined) return this.list(kind, result);
      return thingsBlock.many(result);
    }, this.pointer);
  }

  /** Fills the statistics. It counts through all the agents, so keep it out of timed code. */
  getStats(): types.Stats {
    return framed((frame) => {
      const statsBlock = frame.room(layouts.stats, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_world_get_stats(this.pointer, statsBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return statsBlock.one();
    }, this.pointer);
  }

  /**
   * Gives a box round the bodies of one archetype's instances, or of all with a null id, as the last
   * throng_write_instances wrote them. Status.ErrorState unless its def had `measure_bounds`, and
   * Status.ErrorNotFound when it wrote none.
   */
  getInstanceBounds(archetype: Given<types.ArchetypeId>): { min: types.Vec3; max: types.Vec3 } {
    return framed((frame) => {
      const minBlock = frame.room(layouts.vec3, 1);
      const maxBlock = frame.room(layouts.vec3, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_get_instance_bounds(this.pointer, frame.value(layouts.archetypeId, archetype, "archetype"), minBlock.at, maxBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return { min: minBlock.one(), max: maxBlock.one() };
    }, this.pointer);
  }

  /**
   * Bakes a world's colliders, and replaces its surface. Agents that are then in a wall move to the nearest
   * walkable ground. With no colliders, the world loses its surface.
   */
  bake(def: Given<types.BakeDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.bakeDef, def, "def");
      const result = native().throng_world_bake(this.mutable, defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Bakes again the region between two corners in X and Z, with the last bake's def. The surface grows to
   * cover the region, unless that bake was bounded, was trimmed or had an endless floor. The call takes time
   * in proportion to the region; if floors appear or vanish, it may also make one quick pass over the rest.
   * Agents follow the old routes until the new ones are built.
   */
  rebake(min: Given<types.Vec3>, max: Given<types.Vec3>): types.Status {
    return framed((frame) => {
      const result = native().throng_world_rebake(this.mutable, frame.value(layouts.vec3, min, "min"), frame.value(layouts.vec3, max, "max"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Replaces a world's surface with one from throng_surface_save, as if the world's colliders had been baked
   * to it.
   */
  loadSurface(bytes: Uint8Array): types.Status {
    return framed((frame) => {
      const bytesBlock = frame.many("u8", bytes, "bytes");
      const size = sharedLength({ bytes: bytesBlock });
      const result = native().throng_world_load_surface(this.mutable, bytesBlock.at, size);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * A world's surface, or null when it has none. It is valid until the next bake, rebake, restore or load,
   * and with `auto_rebake` until the next step.
   */
  surface(): Surface {
    const find = (): number => {
      const result = native().throng_world_surface(this.pointer);
      return result;
    };
    return blank(Surface).borrow(find, false);
  }

  /** Registers a target. `target` may be null. */
  targetCreate(def: Given<types.TargetDef> = {}): types.TargetId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.targetDef, def, "def");
      const targetBlock = frame.room(layouts.targetId, 1);
      const result = native().throng_target_create(this.mutable, defBlock.at, targetBlock.at);
      this.checkOwn(result);
      return targetBlock.one();
    }, this.mutable);
  }

  /** Removes a target. Its agents are at once free to choose another. */
  targetDestroy(target: Given<types.TargetId>): types.Status {
    return framed((frame) => {
      const result = native().throng_target_destroy(this.mutable, frame.value(layouts.targetId, target, "target"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Changes everything about a target. A change of position here is a teleport, which gives the target no
   * velocity.
   */
  targetSet(target: Given<types.TargetId>, def: Given<types.TargetDef> = {}): types.Status {
    return framed((frame) => {
      const defBlock = frame.one(layouts.targetDef, def, "def");
      const result = native().throng_target_set(this.mutable, frame.value(layouts.targetId, target, "target"), defBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a target into an initialised def. */
  targetGet(target: Given<types.TargetId>): types.TargetDef {
    return framed((frame) => {
      const defBlock = frame.room(layouts.targetDef, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_target_get(this.pointer, frame.value(layouts.targetId, target, "target"), defBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return defBlock.one();
    }, this.pointer);
  }

  /** Moves a target. Its velocity is derived from its moves. */
  targetSetPosition(target: Given<types.TargetId>, position: Given<types.Vec3>): types.Status {
    return framed((frame) => {
      const result = native().throng_target_set_position(this.mutable, frame.value(layouts.targetId, target, "target"), frame.value(layouts.vec3, position, "position"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Moves and turns a target, and gives its velocity, which holds until it is next moved. */
  targetSetMotion(target: Given<types.TargetId>, position: Given<types.Vec3>, velocity: Given<types.Vec3>, yaw: number): types.Status {
    return framed((frame) => {
      const result = native().throng_target_set_motion(this.mutable, frame.value(layouts.targetId, target, "target"), frame.value(layouts.vec3, position, "position"), frame.value(layouts.vec3, velocity, "velocity"), frame.value("f32", yaw, "yaw"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a target's slot and velocity. */
  targetGetState(target: Given<types.TargetId>): types.TargetState {
    return framed((frame) => {
      const stateBlock = frame.room(layouts.targetState, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_target_get_state(this.pointer, frame.value(layouts.targetId, target, "target"), stateBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return stateBlock.one();
    }, this.pointer);
  }

  /**
   * Writes the ids of up to `capacity` registered targets in index order, and returns how many are
   * registered.
   */
  targetsList(capacity?: number): Uint32Array {
    return framed((frame) => {
      const targetsBlock = frame.room(layouts.targetId, capacity ?? 0);
      const result = native().throng_targets_list(this.pointer, targetsBlock.at, capacity ?? 0);
      if (capacity === undefined) return this.targetsList(result);
      return targetsBlock.many(result);
    }, this.pointer);
  }

  /** Reads the crowd readout of the last step. It must be enabled in the settings. */
  targetGetReadout(target: Given<types.TargetId>): types.Readout {
    return framed((frame) => {
      const readoutBlock = frame.room(layouts.readout, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_target_get_readout(this.pointer, frame.value(layouts.targetId, target, "target"), readoutBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return readoutBlock.one();
    }, this.pointer);
  }

  /**
   * Gives the field that agents of this radius follow to a target. It is valid until the next call that
   * changes the world. A field exists from the first step in which the target holds a slot on a baked
   * surface, for the radii of the archetypes that have agents. Otherwise the call returns Status.ErrorState.
   * Where masks give layers different routes, it gives the lowest layer's field. The field can be read
   * anywhere. Steps keep it up to date only where agents are, so a read elsewhere may first build the routes
   * out to its point. That takes longer, and changes nothing in the world.
   */
  targetGetField(target: Given<types.TargetId>, radius: number): Field {
    const find = (): number => framed((frame) => {
      const fieldBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_target_get_field(this.pointer, frame.value(layouts.targetId, target, "target"), frame.value("f32", radius, "radius"), fieldBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return fieldBlock.one<number>();
    }, this.pointer);
    return blank(Field).borrow(find, false);
  }

  /** Replaces a world's settings. */
  setSettings(settings: Given<types.Settings> = {}): types.Status {
    return framed((frame) => {
      const settingsBlock = frame.one(layouts.settings, settings, "settings");
      const result = native().throng_world_set_settings(this.mutable, settingsBlock.at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Reads a world's settings into an initialised struct. */
  getSettings(): types.Settings {
    return framed((frame) => {
      const settingsBlock = frame.room(layouts.settings, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_world_get_settings(this.pointer, settingsBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return settingsBlock.one();
    }, this.pointer);
  }

  /**
   * Gives the layers whose baked colliders still block an agent that is on the surface. They are the
   * obstacle mask, less the bake's two masks while cell boundaries are enforced. A collider that has been
   * added or moved since the bake always blocks.
   */
  effectiveObstacleMask(): number {
    const result = native().throng_world_effective_obstacle_mask(this.pointer);
    return result >>> 0;
  }

  /**
   * Runs a world with a subset of the behaviours from the next step. This changes the simulation, and its
   * hash, but is no part of the settings.
   */
  isolate(isolation: types.Isolation): types.Status {
    return framed((frame) => {
      const result = native().throng_world_isolate(this.mutable, frame.value("i32", isolation, "isolation"));
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Fills the panels for an agent. With a null id it fills only those about the world. */
  inspect(agent: Given<types.AgentId>): types.Inspection {
    return framed((frame) => {
      const inspectionBlock = frame.room(layouts.inspection, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_world_inspect(this.pointer, frame.value(layouts.agentId, agent, "agent"), inspectionBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return inspectionBlock.one();
    }, this.pointer);
  }

  /**
   * Runs a query, and writes up to `capacity` hits, sorted by distance, then kind, then index. The array's
   * stride is the `size` in its first element. `count` receives how many hits there are in all, and
   * Status.Partial means that only the nearest fitted. With `hits` null, the call only counts.
   */
  query(def: Given<types.QueryDef>, capacity?: number): types.Hit[] {
    return framed((frame) => {
      const defBlock = frame.one(layouts.queryDef, def, "def");
      const countBlock = frame.room("i32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const hitsBlock = frame.room(layouts.hit, capacity ?? 0);
      const result = native().throng_world_query(this.pointer, defBlock.at, hitsBlock.at, capacity ?? 0, countBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      if (capacity === undefined) return this.query(def, countBlock.one<number>());
      return hitsBlock.many(countBlock.one<number>());
    }, this.pointer);
  }

  /**
   * Finds the move that the crowd allows, and the level too if the def has masks for it. The call changes
   * nothing, so move the player's target yourself. The target's body pushes aside the agents that the player
   * has walked into, so give it the player's radius.
   */
  resolvePlayerMove(def: Given<types.PlayerDef> = {}): types.PlayerMove {
    return framed((frame) => {
      const defBlock = frame.one(layouts.playerDef, def, "def");
      const allowedBlock = frame.room(layouts.playerMove, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_world_resolve_player_move(this.pointer, defBlock.at, allowedBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return allowedBlock.one();
    }, this.pointer);
  }

  /**
   * Takes a snapshot into `*snapshot`. Pass null there for a new snapshot, or one of this world's snapshots
   * to reuse its memory. After a failure, that snapshot is unchanged.
   */
  snapshot(): Snapshot {
    return framed((frame) => {
      const snapshotBlock = frame.room("u32", 1);
      const result = native().throng_world_snapshot(this.mutable, snapshotBlock.at);
      this.checkOwn(result);
      return blank(Snapshot).own(snapshotBlock.one(), this);
    }, this.mutable);
  }

  /** Takes a snapshot in the memory of an earlier one. */
  snapshotInto(snapshot: Snapshot): types.Status {
    return framed((frame) => {
      const result = native().throng_world_snapshot(this.mutable, frame.one("u32", pointerOf(snapshot, Snapshot), "snapshot").at);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /** Restores a world to one of its own snapshots, earlier or later. The snapshot is unchanged. */
  restore(snapshot: Snapshot): types.Status {
    const result = native().throng_world_restore(this.mutable, pointerOf(snapshot, Snapshot));
    this.checkOwn(result);
    return result;
  }

  /**
   * Writes a world as bytes that any platform and any later version can load. `size` receives how many it
   * takes. With `bytes` null it writes none, and Status.ErrorLimit means that they did not fit.
   */
  save(capacity?: number): Uint8Array {
    return framed((frame) => {
      const sizeBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const bytesBlock = frame.room("u8", capacity ?? 0);
      const result = native().throng_world_save(this.pointer, bytesBlock.at, capacity ?? 0, sizeBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      if (capacity === undefined) return this.save(sizeBlock.one<number>());
      return bytesBlock.many(sizeBlock.one<number>());
    }, this.pointer);
  }

  /**
   * Replaces everything in a world, including its seed and capacity, with a save. Bytes after the end of the
   * save are ignored.
   */
  load(bytes: Uint8Array): types.Status {
    return framed((frame) => {
      const bytesBlock = frame.many("u8", bytes, "bytes");
      const size = sharedLength({ bytes: bytesBlock });
      const result = native().throng_world_load(this.mutable, bytesBlock.at, size);
      this.checkOwn(result);
      return result;
    }, this.mutable);
  }

  /**
   * Compares everything that the hash covers. Rules and inputs come first, since they are likelier to be the
   * cause.
   */
  compare(second: World): types.Difference {
    return framed((frame) => {
      const differenceBlock = frame.room(layouts.difference, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_worlds_compare(this.pointer, pointerOf(second, World), differenceBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return differenceBlock.one();
    }, this.pointer);
  }
}

/** Colliders without a world, for tools and for games that only want routes. */
export class Level extends ColliderHolder {
  protected destroy(pointer: number): void {
    native().throng_level_destroy(pointer);
  }

  /** Creates an empty level. */
  constructor(def: Given<types.LevelDef> = {}) {
    super();
    framed((frame) => {
      const defBlock = frame.one(layouts.levelDef, def, "def");
      const levelBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_level_create(defBlock.at, levelBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      this.own(levelBlock.one(), null);
    });
  }

  /** Adds a collider to a level, as throng_world_add_collider does to a world. */
  addCollider(def: Given<types.ColliderDef> = {}): types.ColliderId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.colliderDef, def, "def");
      const colliderBlock = frame.room(layouts.colliderId, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_level_add_collider(this.mutable, defBlock.at, colliderBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return colliderBlock.one();
    });
  }

  /** Moves a level's collider, as throng_world_move_collider does a world's. */
  moveCollider(collider: Given<types.ColliderId>, position: Given<types.Vec3>, rotation: Given<types.Quat>): types.Status {
    return framed((frame) => {
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_level_move_collider(this.mutable, frame.value(layouts.colliderId, collider, "collider"), frame.value(layouts.vec3, position, "position"), frame.value(layouts.quat, rotation, "rotation"), errorBlock.at);
      check(result, errorBlock.at);
      return result;
    });
  }

  /** Casts against a level's colliders, as throng_world_cast_colliders does against a world's. */
  castColliders(def: Given<types.CastDef> = {}): types.ColliderHit {
    return framed((frame) => {
      const defBlock = frame.one(layouts.castDef, def, "def");
      const hitBlock = frame.room(layouts.colliderHit, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_level_cast_colliders(this.pointer, defBlock.at, hitBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return hitBlock.one();
    });
  }

  /** Adds a tile grid to a level, as throng_world_add_tile_grid does to a world. */
  addTileGrid(def: Given<types.TileGridDef>, tiles: Many<number>): types.ColliderId {
    return framed((frame) => {
      const defBlock = frame.one(layouts.tileGridDef, def, "def");
      const tilesBlock = frame.many("u8", tiles, "tiles", (def.columns ?? 0) * (def.rows ?? 0));
      const colliderBlock = frame.room(layouts.colliderId, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_level_add_tile_grid(this.mutable, defBlock.at, tilesBlock.at, colliderBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return colliderBlock.one();
    });
  }

  /** Removes a collider from a level, as throng_world_remove_collider does from a world. */
  removeCollider(collider: Given<types.ColliderId>): types.Status {
    return framed((frame) => {
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_level_remove_collider(this.mutable, frame.value(layouts.colliderId, collider, "collider"), errorBlock.at);
      check(result, errorBlock.at);
      return result;
    });
  }

  /** Bakes a level, which must have a collider, into a new surface. */
  bake(def: Given<types.BakeDef> = {}): Surface {
    return framed((frame) => {
      const defBlock = frame.one(layouts.bakeDef, def, "def");
      const surfaceBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_level_bake(this.mutable, defBlock.at, surfaceBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return blank(Surface).own(surfaceBlock.one(), null);
    });
  }

  /** Loads a saved surface, with the threads and memory of a level, which may be empty. */
  loadSurface(bytes: Uint8Array): Surface {
    return framed((frame) => {
      const bytesBlock = frame.many("u8", bytes, "bytes");
      const surfaceBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const size = sharedLength({ bytes: bytesBlock });
      const result = native().throng_level_load_surface(this.mutable, bytesBlock.at, size, surfaceBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return blank(Surface).own(surfaceBlock.one(), null);
    });
  }
}

/**
 * A baked surface. Any number of threads may query it, except while a call is changing the world that it
 * belongs to.
 */
export class Surface extends Handle {
  protected destroy(pointer: number): void {
    native().throng_surface_destroy(pointer);
  }

  private constructor() {
    super();
  }

  /**
   * Writes a surface, without its flow modifiers, as bytes that any platform and any later version can load.
   * `size` receives how many it takes. With `bytes` null it writes none, and Status.ErrorLimit means that
   * they did not fit.
   */
  save(capacity?: number): Uint8Array {
    return framed((frame) => {
      const sizeBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const bytesBlock = frame.room("u8", capacity ?? 0);
      const result = native().throng_surface_save(this.pointer, bytesBlock.at, capacity ?? 0, sizeBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      if (capacity === undefined) return this.save(sizeBlock.one<number>());
      return bytesBlock.many(sizeBlock.one<number>());
    });
  }

  /** Describes a surface. */
  getInfo(): types.SurfaceInfo {
    return framed((frame) => {
      const infoBlock = frame.room(layouts.surfaceInfo, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_surface_get_info(this.pointer, infoBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return infoBlock.one();
    });
  }

  /** The units of a surface, which are its world's. One that has no world, and null, give metres with Y up. */
  units(): types.Units {
    return framed((frame) => {
      const resultBlock = frame.room(layouts.units, 1);
      native().throng_surface_units(resultBlock.at, this.pointer);
      return resultBlock.one();
    });
  }

  /**
   * Reads `count` walkable cells from index `first` on, into an array whose stride is the size in its first
   * element.
   */
  readCells(first: number, count: number): types.Cell[] {
    return framed((frame) => {
      const errorBlock = frame.room(layouts.error, 1);
      const cellsBlock = frame.room(layouts.cell, count);
      const result = native().throng_surface_read_cells(this.pointer, frame.value("i32", first, "first"), frame.value("i32", count, "count"), cellsBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return cellsBlock.many();
    });
  }

  /** Reads the walkable cell under a point. Status.ErrorNotFound when there is none. */
  findCell(point: Given<types.Vec3>): types.Cell {
    return framed((frame) => {
      const cellBlock = frame.room(layouts.cell, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_surface_find_cell(this.pointer, frame.value(layouts.vec3, point, "point"), cellBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return cellBlock.one();
    });
  }

  /** Reads `count` walls from index `first` on, into an array whose stride is the size in its first element. */
  readWalls(first: number, count: number): types.Wall[] {
    return framed((frame) => {
      const errorBlock = frame.room(layouts.error, 1);
      const wallsBlock = frame.room(layouts.wall, count);
      const result = native().throng_surface_read_walls(this.pointer, frame.value("i32", first, "first"), frame.value("i32", count, "count"), wallsBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return wallsBlock.many();
    });
  }

  /**
   * Finds the nearest walkable point where a body of this radius fits, within `reach` metres of `point` in X
   * and Z. Status.ErrorNotFound when there is none.
   */
  nearestPoint(point: Given<types.Vec3>, radius: number, reach: number): types.Vec3 {
    return framed((frame) => {
      const nearestBlock = frame.room(layouts.vec3, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_surface_nearest_point(this.pointer, frame.value(layouts.vec3, point, "point"), frame.value("f32", radius, "radius"), frame.value("f32", reach, "reach"), nearestBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return nearestBlock.one();
    });
  }

  /**
   * Picks a uniformly random point where a body of this radius fits, on the island that `from` is on. The
   * same seed gives the same point. Status.ErrorNotFound when `from` is not on walkable ground, or the body
   * fits nowhere.
   */
  randomPoint(from: Given<types.Vec3>, radius: number, seed: Given<bigint>): types.Vec3 {
    return framed((frame) => {
      const pointBlock = frame.room(layouts.vec3, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_surface_random_point(this.pointer, frame.value(layouts.vec3, from, "from"), frame.value("f32", radius, "radius"), frame.value("u64", seed, "seed"), pointBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return pointBlock.one();
    });
  }

  /** Tells whether a body of this radius, 0 for a line of sight, can go straight from one point to the other. */
  lineIsClear(from: Given<types.Vec3>, to: Given<types.Vec3>, radius: number): boolean {
    return framed((frame) => {
      const clearBlock = frame.room("bool", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_surface_line_is_clear(this.pointer, frame.value(layouts.vec3, from, "from"), frame.value(layouts.vec3, to, "to"), frame.value("f32", radius, "radius"), clearBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return clearBlock.one();
    });
  }
}

/** A flow field: the routes from everywhere on a surface to one goal, for one size of body. */
export class Field extends Handle {
  protected destroy(pointer: number): void {
    native().throng_field_destroy(pointer);
  }

  /**
   * Creates a field with no goal yet. The surface must outlive it. Fields share nothing that changes, so
   * several threads may each build their own on one surface.
   */
  constructor(surface: Surface, def: Given<types.FieldDef> = {}) {
    super();
    framed((frame) => {
      const defBlock = frame.one(layouts.fieldDef, def, "def");
      const fieldBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_field_create(pointerOf(surface, Surface), defBlock.at, fieldBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      this.own(fieldBlock.one(), surface);
    });
  }

  /**
   * Builds the whole field toward a goal, on the calling thread. A goal that is not on walkable ground is
   * moved to the nearest cell that is.
   */
  build(goal: Given<types.Vec3>): types.Status {
    return framed((frame) => {
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_field_build(this.mutable, frame.value(layouts.vec3, goal, "goal"), errorBlock.at);
      check(result, errorBlock.at);
      return result;
    });
  }

  /** Builds the whole field toward whichever of up to THRONG_MAX_GROUP_SIZE goals is nearest along the route. */
  buildMany(goals: Many<types.Vec3>): types.Status {
    return framed((frame) => {
      const goalsBlock = frame.many(layouts.vec3, goals, "goals");
      const errorBlock = frame.room(layouts.error, 1);
      const count = sharedLength({ goals: goalsBlock });
      const result = native().throng_field_build_many(this.mutable, goalsBlock.at, count, errorBlock.at);
      check(result, errorBlock.at);
      return result;
    });
  }

  /**
   * Builds only the part of the field that the route from `start` needs, which is much faster. Afterwards,
   * query the field only at `start`.
   */
  buildFrom(goal: Given<types.Vec3>, start: Given<types.Vec3>): types.Status {
    return framed((frame) => {
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_field_build_from(this.mutable, frame.value(layouts.vec3, goal, "goal"), frame.value(layouts.vec3, start, "start"), errorBlock.at);
      check(result, errorBlock.at);
      return result;
    });
  }

  /** Reads a field at a point. */
  sample(point: Given<types.Vec3>): types.FlowSample {
    return framed((frame) => {
      const sampleBlock = frame.room(layouts.flowSample, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_field_sample(this.pointer, frame.value(layouts.vec3, point, "point"), sampleBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return sampleBlock.one();
    });
  }

  /**
   * Follows a field from a point to its goal, and writes up to `capacity` corners of that polyline. Returns
   * Status.Partial when there are more, unless `points` is null, which asks only for the count and the
   * length. At grid and smooth quality the polyline runs through cell centres; at eikonal quality it is
   * pulled taut.
   */
  route(from: Given<types.Vec3>, capacity?: number): { points: Float32Array; route: types.Route } {
    return framed((frame) => {
      const routeBlock = frame.room(layouts.route, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const pointsBlock = frame.room(layouts.vec3, capacity ?? 0);
      const result = native().throng_field_route(this.pointer, frame.value(layouts.vec3, from, "from"), pointsBlock.at, capacity ?? 0, routeBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      if (capacity === undefined) return this.route(from, routeBlock.one<types.Route>().pointCount);
      return { points: pointsBlock.many(routeBlock.one<types.Route>().pointCount), route: routeBlock.one() };
    });
  }

  /**
   * Moves a position along a field for up to a minute, on the ground and clear of walls. The position stops
   * at the goal, or as near as a route leads, and stays put where the field has no direction. `sample`,
   * unless null, receives the field at the final position.
   */
  follow(def: Given<types.FollowerDef>, seconds: number, position: Given<types.Vec3>): { position: types.Vec3; sample: types.FlowSample } {
    return framed((frame) => {
      const defBlock = frame.one(layouts.followerDef, def, "def");
      const positionBlock = frame.one(layouts.vec3, position, "position");
      const sampleBlock = frame.room(layouts.flowSample, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_field_follow(this.pointer, defBlock.at, frame.value("f32", seconds, "seconds"), positionBlock.at, sampleBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return { position: positionBlock.one(), sample: sampleBlock.one() };
    });
  }
}

/** A feed (replication stream): what a server keeps for one client. It is no part of the world's state. */
export class Feed extends Handle {
  protected destroy(pointer: number): void {
    native().throng_feed_destroy(pointer);
  }

  /**
   * Creates a feed of a world, which must outlive it. Feeds only read their world, so each may run on its
   * own thread.
   */
  constructor(world: World, def: Given<types.FeedDef> = {}) {
    super();
    framed((frame) => {
      const defBlock = frame.one(layouts.feedDef, def, "def");
      const feedBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_feed_create(pointerOf(world, World), defBlock.at, feedBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      this.own(feedBlock.one(), world);
    }, pointerOf(world, World));
  }

  /**
   * Writes the next update, as changes since the latest acknowledged one. Positions are accurate to 5 cm.
   * Status.Partial means that some agents did not fit in `capacity`. The nearest agents, and those that have
   * waited longest, go first.
   */
  write(viewer: Given<types.Vec3>, capacity: number): Uint8Array {
    return framed((frame) => {
      const sizeBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const bytesBlock = frame.room("u8", capacity ?? 0);
      const result = native().throng_feed_write(this.mutable, frame.value(layouts.vec3, viewer, "viewer"), bytesBlock.at, capacity ?? 0, sizeBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return bytesBlock.many(sizeBlock.one<number>());
    });
  }

  /**
   * Tells a feed which update its client has, with the number from throng_replica_acknowledgement. An old or
   * unknown number is ignored.
   */
  acknowledge(acknowledgement: number): void {
    return framed((frame) => {
      native().throng_feed_acknowledge(this.mutable, frame.value("u32", acknowledgement, "acknowledgement"));
    });
  }
}

/** A client's copy of the agents that a feed sends. */
export class Replica extends Handle {
  protected destroy(pointer: number): void {
    native().throng_replica_destroy(pointer);
  }

  /**
   * Creates a replica with a world of its own, whose capacity must be at least the server's. The replica
   * shows the past by `delay` seconds, so that it has two updates to interpolate between. Use two or three
   * update intervals.
   */
  constructor(def: Given<types.WorldDef>, delay: number) {
    super();
    framed((frame) => {
      const defBlock = frame.one(layouts.worldDef, def, "def");
      const replicaBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_replica_create(defBlock.at, frame.value("f32", delay, "delay"), replicaBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      this.own(replicaBlock.one(), null);
    });
  }

  /**
   * A replica's world, whose agents have the server's ids. Give it the server's archetypes, in order, and
   * any colliders; then query it and draw it, but do not step it.
   */
  world(): World {
    const find = (): number => {
      const result = native().throng_replica_world(this.pointer);
      return result;
    };
    return blank(World).borrow(find, true);
  }

  /**
   * Applies an update. A repeated or late update changes nothing. A damaged one is refused with
   * Status.ErrorFile.
   */
  apply(bytes: Uint8Array): types.Status {
    return framed((frame) => {
      const bytesBlock = frame.many("u8", bytes, "bytes");
      const errorBlock = frame.room(layouts.error, 1);
      const size = sharedLength({ bytes: bytesBlock });
      const result = native().throng_replica_apply(this.mutable, bytesBlock.at, size, errorBlock.at);
      check(result, errorBlock.at);
      return result;
    });
  }

  /** The number to send back to the server: that of the latest update that was applied, or 0. */
  acknowledgement(): number {
    const result = native().throng_replica_acknowledgement(this.pointer);
    return result >>> 0;
  }

  /**
   * Advances a replica by a frame, and interpolates its agents between updates. An agent with no later
   * update stays where it is.
   */
  advance(frameSeconds: number): types.Status {
    return framed((frame) => {
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_replica_advance(this.mutable, frame.value("f32", frameSeconds, "frameSeconds"), errorBlock.at);
      check(result, errorBlock.at);
      return result;
    });
  }

  /**
   * The time that a replica shows, in seconds: the server's step count times its timestep. A server needs it
   * to judge a client's shot.
   */
  time(): number {
    const result = native().throng_replica_time(this.pointer);
    return result;
  }
}

/** A world at one moment, in memory, for rollback. It shares with its world what has not changed since. */
export class Snapshot extends Handle {
  protected destroy(pointer: number): void {
    native().throng_snapshot_destroy(pointer);
  }

  private constructor() {
    super();
  }
}

/** A recording being played. */
export class Replay extends Handle {
  protected destroy(pointer: number): void {
    native().throng_replay_destroy(pointer);
  }

  /**
   * Opens a recording at its start, in a world of its own. The def's seed and capacity are ignored. The
   * bytes must outlive the replay.
   */
  constructor(def: Given<types.WorldDef>, bytes: Uint8Array) {
    super();
    framed((frame) => {
      const defBlock = frame.one(layouts.worldDef, def, "def");
      const bytesBlock = frame.many("u8", bytes, "bytes");
      const replayBlock = frame.room("u32", 1);
      const errorBlock = frame.room(layouts.error, 1);
      const size = sharedLength({ bytes: bytesBlock });
      const result = native().throng_replay_create(defBlock.at, bytesBlock.at, size, replayBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      this.own(replayBlock.one(), null, frame.keep(bytesBlock));
    });
  }

  /** A replay's world, to be read and drawn. Changing it makes the replay diverge. */
  world(): World {
    const find = (): number => {
      const result = native().throng_replay_world(this.pointer);
      return result;
    };
    return blank(World).borrow(find, true);
  }

  /** Describes a replay. */
  getInfo(): types.ReplayInfo {
    return framed((frame) => {
      const infoBlock = frame.room(layouts.replayInfo, 1);
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_replay_get_info(this.pointer, infoBlock.at, errorBlock.at);
      check(result, errorBlock.at);
      return infoBlock.one();
    });
  }

  /**
   * Plays the calls up to the next step, and that step. The last step also plays the calls after it. Returns
   * Status.ErrorNotFound at the end. When a hash differs it returns Status.ErrorDiverged, with the steps in
   * its message, and the replay can still go on. A recording from other rules never gives
   * Status.ErrorDiverged; see ReplayInfo.
   */
  step(): types.Status {
    return framed((frame) => {
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_replay_step(this.mutable, errorBlock.at);
      check(result, errorBlock.at);
      return result;
    });
  }

  /** Seeks to a position, starting from the last key frame before it. */
  seek(position: Given<bigint>): types.Status {
    return framed((frame) => {
      const errorBlock = frame.room(layouts.error, 1);
      const result = native().throng_replay_seek(this.mutable, frame.value("i64", position, "position"), errorBlock.at);
      check(result, errorBlock.at);
      return result;
    });
  }
}

/** The lower-case name of a kind, or null past the last. */
export function kindName(kind: types.Kind): string | null {
  return framed((frame) => {
    const result = native().throng_kind_name(frame.value("i32", kind, "kind"));
    return textAt(result);
  });
}

/** The version of the library that is running, in the form of THRONG_VERSION. */
export function version(): string | null {
  const result = native().throng_version();
  return textAt(result);
}

/**
 * The version of the simulation's rules, from 1. Libraries with the same number turn the same calls into
 * the same bits, so lockstep peers should compare it. Saves and recordings carry it.
 */
export function rulesVersion(): number {
  const result = native().throng_rules_version();
  return result >>> 0;
}

/** Whether this build and this processor can run an instruction set. */
export function simdSupported(simd: types.Simd): boolean {
  return framed((frame) => {
    const result = native().throng_simd_supported(frame.value("i32", simd, "simd"));
    return result !== 0;
  });
}

/** The lower-case name of an instruction set, or null when there is no such set. */
export function simdName(simd: types.Simd): string | null {
  return framed((frame) => {
    const result = native().throng_simd_name(frame.value("i32", simd, "simd"));
    return textAt(result);
  });
}

/** The lower-case name of a kind of order, as scenes spell it, or null past the last. */
export function orderKindName(kind: types.OrderKind): string | null {
  return framed((frame) => {
    const result = native().throng_order_kind_name(frame.value("i32", kind, "kind"));
    return textAt(result);
  });
}

/** The lower-case name of an outcome, or null past the last. */
export function orderOutcomeName(outcome: types.OrderOutcome): string | null {
  return framed((frame) => {
    const result = native().throng_order_outcome_name(frame.value("i32", outcome, "outcome"));
    return textAt(result);
  });
}

/** The lower-case name of a state, or null when there is no such state. */
export function agentStateName(state: types.AgentState): string | null {
  return framed((frame) => {
    const result = native().throng_agent_state_name(frame.value("i32", state, "state"));
    return textAt(result);
  });
}

/** The lower-case name of a travel status, or null when there is no such status. */
export function travelName(travel: types.Travel): string | null {
  return framed((frame) => {
    const result = native().throng_travel_name(frame.value("i32", travel, "travel"));
    return textAt(result);
  });
}

/** The lower-case name of a tier, or null when there is no such tier. */
export function lodTierName(tier: types.LodTier): string | null {
  return framed((frame) => {
    const result = native().throng_lod_tier_name(frame.value("i32", tier, "tier"));
    return textAt(result);
  });
}

/** The rotation that turns +Z to face a yaw. */
export function quatOfYaw(yaw: number): types.Quat {
  return framed((frame) => {
    const resultBlock = frame.room(layouts.quat, 1);
    native().throng_quat_of_yaw(resultBlock.at, frame.value("f32", yaw, "yaw"));
    return resultBlock.one();
  });
}

/** The lower-case name of a pass, or null past the last. */
export function passName(pass: types.Pass): string | null {
  return framed((frame) => {
    const result = native().throng_pass_name(frame.value("i32", pass, "pass"));
    return textAt(result);
  });
}

/**
 * Computes a camera's view-projection matrix, with the same bits on every machine. It is right-handed,
 * with depth from -1 to 1.
 */
export function cameraView(def: Given<types.CameraDef> = {}): types.View {
  return framed((frame) => {
    const defBlock = frame.one(layouts.cameraDef, def, "def");
    const viewBlock = frame.room(layouts.view, 1);
    const errorBlock = frame.room(layouts.error, 1);
    const result = native().throng_camera_view(defBlock.at, viewBlock.at, errorBlock.at);
    check(result, errorBlock.at);
    return viewBlock.one();
  });
}

/** The lower-case name of a status, or null when there is no such status. */
export function flowStatusName(status: types.FlowStatus): string | null {
  return framed((frame) => {
    const result = native().throng_flow_status_name(frame.value("i32", status, "status"));
    return textAt(result);
  });
}

/** A behaviour's key in BehaviourProfile, or null past the last. */
export function behaviourName(behaviour: types.Behaviour): string | null {
  return framed((frame) => {
    const result = native().throng_behaviour_name(frame.value("i32", behaviour, "behaviour"));
    return textAt(result);
  });
}

/** The colour of a behaviour's arrow as 0xRRGGBBAA, for a legend; 0 past the last. */
export function behaviourColour(behaviour: types.Behaviour): number {
  return framed((frame) => {
    const result = native().throng_behaviour_colour(frame.value("i32", behaviour, "behaviour"));
    return result >>> 0;
  });
}

/** The lower-case name of an isolation, or null past the last. */
export function isolationName(isolation: types.Isolation): string | null {
  return framed((frame) => {
    const result = native().throng_isolation_name(frame.value("i32", isolation, "isolation"));
    return textAt(result);
  });
}

/** The lower-case name of a reason, or null past the last. */
export function silenceName(silence: types.Silence): string | null {
  return framed((frame) => {
    const result = native().throng_silence_name(frame.value("i32", silence, "silence"));
    return textAt(result);
  });
}

/** The lower-case name of a candidacy, or null past the last. */
export function candidacyName(candidacy: types.Candidacy): string | null {
  return framed((frame) => {
    const result = native().throng_candidacy_name(frame.value("i32", candidacy, "candidacy"));
    return textAt(result);
  });
}

/** The lower-case name of a height state, or null past the last. */
export function heightStateName(state: types.HeightState): string | null {
  return framed((frame) => {
    const result = native().throng_height_state_name(frame.value("i32", state, "state"));
    return textAt(result);
  });
}

/**
 * Checks a save's header and checksum, and gives the throng_rules_version of the library that wrote it. A
 * save from another version of the rules still loads, and continues under this library's rules.
 */
export function saveRulesVersion(bytes: Uint8Array): number {
  return framed((frame) => {
    const bytesBlock = frame.many("u8", bytes, "bytes");
    const rulesVersionBlock = frame.room("u32", 1);
    const errorBlock = frame.room(layouts.error, 1);
    const size = sharedLength({ bytes: bytesBlock });
    const result = native().throng_save_rules_version(bytesBlock.at, size, rulesVersionBlock.at, errorBlock.at);
    check(result, errorBlock.at);
    return rulesVersionBlock.one();
  });
}
