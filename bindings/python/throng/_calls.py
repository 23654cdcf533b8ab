"""The handles and the functions. Written by scripts/bindings from the C headers; do not edit."""

from __future__ import annotations

import ctypes as ct
from typing import Any

import numpy as np

from ._arrays import Array, Many, address, many, rectangle, room, shared_length
from ._handle import Handle, check, pointer_of
from ._library import library
from ._struct import Vector, one, text
from ._types import *
from ._world import WorldBase


class World(WorldBase):
    """A simulation. Worlds share nothing. Calls that take a `const` world may run on many threads at once,
    as long as no other call on that world does."""

    _destroy = "throng_world_destroy"

    def agents_order(self, agents: Many, definition: OrderDef) -> OrderId:
        """Gives agents an order, which replaces their targets, overrides and held positions. When the order
        ends it raises a OrderEvent, and its agents go on to their next order or choose targets again. Moves to
        the same place with no queue, formation, facing or matched speed are merged into one order. `order` may
        be null."""
        agents_ = many(agents, AgentId, "agents")
        order_ = OrderId()
        count = shared_length(agents=agents_)
        result: Any = library.throng_agents_order(self._mutable, address(agents_), ct.sizeof(AgentId), count, ct.byref(one(definition, OrderDef, "definition")), ct.byref(order_))
        self._check(result)
        return order_

    def agents_order_with_offsets(self, agents: Many, offsets: Many, definition: OrderDef) -> OrderId:
        """Like throng_agents_order, but in a custom formation, so the def must have none. Pass `count` offsets
        from the order's point, for a yaw of 0, with +Z ahead. Throng assigns an offset to each agent. As agents
        die, the last offsets are left empty."""
        agents_ = many(agents, AgentId, "agents")
        offsets_ = many(offsets, Vec2, "offsets")
        order_ = OrderId()
        count = shared_length(agents=agents_, offsets=offsets_)
        result: Any = library.throng_agents_order_with_offsets(self._mutable, address(agents_), ct.sizeof(AgentId), count, address(offsets_), ct.sizeof(Vec2), ct.byref(one(definition, OrderDef, "definition")), ct.byref(order_))
        self._check(result)
        return order_

    def make_noise(self, definition: NoiseDef) -> Status:
        """Makes a noise. The agents that hear it become fully aware, and go toward it until they see their
        prey. It does not attract agents that have an order, a target override, a destination or a position to
        hold."""
        result: Any = library.throng_world_make_noise(self._mutable, ct.byref(one(definition, NoiseDef, "definition")))
        self._check(result)
        return Status(result)

    def agent_spawn(self, definition: SpawnDef, position: Vec3 | Vector) -> AgentId:
        """Spawns one agent on the walkable ground nearest a position. `agent` may be null.
        Status.ERROR_NOT_FOUND when there is no such ground within the snap distance, and Status.ERROR_LIMIT
        when the world is full."""
        agent_ = AgentId()
        result: Any = library.throng_agent_spawn(self._mutable, ct.byref(one(definition, SpawnDef, "definition")), one(position, Vec3, "position"), ct.byref(agent_))
        self._check(result)
        return agent_

    def agents_spawn(self, definition: SpawnDef, positions: Many) -> tuple[Array, int]:
        """Spawns agents in order. When the world fills up, or the def skips a position, it returns
        Status.PARTIAL, and null ids for those left out. `spawned` receives how many were spawned. It and
        `agents` may be null."""
        positions_ = many(positions, Vec3, "positions")
        spawned_ = ct.c_int32()
        count = shared_length(positions=positions_)
        agents_ = room(AgentId, count)
        result: Any = library.throng_agents_spawn(self._mutable, ct.byref(one(definition, SpawnDef, "definition")), address(positions_), ct.sizeof(Vec3), count, address(agents_), ct.sizeof(AgentId), ct.byref(spawned_))
        self._check(result)
        return agents_, int(spawned_.value)

    def agent_despawn(self, agent: AgentId | np.void) -> Status:
        """Removes one agent."""
        result: Any = library.throng_agent_despawn(self._mutable, one(agent, AgentId, "agent"))
        self._check(result)
        return Status(result)

    def agents_despawn(self, agents: Many) -> Status:
        """Removes agents. The list may contain an id more than once."""
        agents_ = many(agents, AgentId, "agents")
        count = shared_length(agents=agents_)
        result: Any = library.throng_agents_despawn(self._mutable, address(agents_), ct.sizeof(AgentId), count)
        self._check(result)
        return Status(result)

    def agent_relocate(self, agent: AgentId | np.void, position: Vec3 | Vector, snap_distance: float) -> Status:
        """Puts one agent, at rest, on the walkable ground nearest a position, within `snap_distance` metres in
        X and Z."""
        result: Any = library.throng_agent_relocate(self._mutable, one(agent, AgentId, "agent"), one(position, Vec3, "position"), one(snap_distance, ct.c_float, "snap_distance"))
        self._check(result)
        return Status(result)

    def agents_relocate(self, agents: Many, positions: Many, snap_distance: float) -> Status:
        """Relocates agents, each as by throng_agent_relocate."""
        agents_ = many(agents, AgentId, "agents")
        positions_ = many(positions, Vec3, "positions")
        count = shared_length(agents=agents_, positions=positions_)
        result: Any = library.throng_agents_relocate(self._mutable, address(agents_), ct.sizeof(AgentId), count, address(positions_), ct.sizeof(Vec3), one(snap_distance, ct.c_float, "snap_distance"))
        self._check(result)
        return Status(result)

    def agent_alive(self, agent: AgentId | np.void) -> bool:
        """Whether an id names a live agent."""
        result: Any = library.throng_agent_alive(self._pointer, one(agent, AgentId, "agent"))
        return bool(result)

    def agent_count(self) -> int:
        """How many agents are alive."""
        result: Any = library.throng_agent_count(self._pointer)
        return int(result)

    def agent_get_archetype(self, agent: AgentId | np.void) -> ArchetypeId:
        """Gives an agent's archetype."""
        value_ = ArchetypeId()
        error_ = Error()
        result: Any = library.throng_agent_get_archetype(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return value_

    def agent_set_archetype(self, agent: AgentId | np.void, archetype: ArchetypeId | np.void) -> Status:
        """Changes an agent's archetype. The agent keeps its id and its fraction of health."""
        result: Any = library.throng_agent_set_archetype(self._mutable, one(agent, AgentId, "agent"), one(archetype, ArchetypeId, "archetype"))
        self._check(result)
        return Status(result)

    def agent_get_position(self, agent: AgentId | np.void) -> Vec3:
        """Gives the position of an agent's feet at the last step."""
        value_ = Vec3()
        error_ = Error()
        result: Any = library.throng_agent_get_position(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return value_

    def agent_set_position(self, agent: AgentId | np.void, position: Vec3 | Vector) -> Status:
        """Moves an agent whose drive is Drive.POSITION. Any other gives Status.ERROR_STATE: relocate it
        instead."""
        result: Any = library.throng_agent_set_position(self._mutable, one(agent, AgentId, "agent"), one(position, Vec3, "position"))
        self._check(result)
        return Status(result)

    def agent_get_velocity(self, agent: AgentId | np.void) -> Vec3:
        """Gives an agent's velocity, in m/s."""
        value_ = Vec3()
        error_ = Error()
        result: Any = library.throng_agent_get_velocity(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return value_

    def agent_set_velocity(self, agent: AgentId | np.void, velocity: Vec3 | Vector) -> Status:
        """Sets an agent's velocity along the ground, up to 1,000 m/s. The vertical part is ignored."""
        result: Any = library.throng_agent_set_velocity(self._mutable, one(agent, AgentId, "agent"), one(velocity, Vec3, "velocity"))
        self._check(result)
        return Status(result)

    def agent_get_yaw(self, agent: AgentId | np.void) -> float:
        """Gives an agent's facing, in radians from -pi to pi."""
        value_ = ct.c_float()
        error_ = Error()
        result: Any = library.throng_agent_get_yaw(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return float(value_.value)

    def agent_set_yaw(self, agent: AgentId | np.void, yaw: float) -> Status:
        """Turns an agent at once to a facing, in radians from -1,000 to 1,000."""
        result: Any = library.throng_agent_set_yaw(self._mutable, one(agent, AgentId, "agent"), one(yaw, ct.c_float, "yaw"))
        self._check(result)
        return Status(result)

    def agent_get_radius(self, agent: AgentId | np.void) -> float:
        """Gives the radius of an agent's body, in metres, at its present scale."""
        value_ = ct.c_float()
        error_ = Error()
        result: Any = library.throng_agent_get_radius(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return float(value_.value)

    def agent_get_max_speed(self, agent: AgentId | np.void) -> float:
        """Gives an agent's max speed in m/s, before its multiplier. Each agent has its own, within its
        archetype's range."""
        value_ = ct.c_float()
        error_ = Error()
        result: Any = library.throng_agent_get_max_speed(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return float(value_.value)

    def agent_get_user_data(self, agent: AgentId | np.void) -> int:
        """Gives the number that the game keeps with an agent."""
        value_ = ct.c_uint64()
        error_ = Error()
        result: Any = library.throng_agent_get_user_data(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return int(value_.value)

    def agent_set_user_data(self, agent: AgentId | np.void, user_data: int) -> Status:
        """Stores any value with an agent. The agent's events repeat it."""
        result: Any = library.throng_agent_set_user_data(self._mutable, one(agent, AgentId, "agent"), one(user_data, ct.c_uint64, "user_data"))
        self._check(result)
        return Status(result)

    def agent_get_target(self, agent: AgentId | np.void) -> TargetId:
        """Gives the target that an agent is going for, or null."""
        value_ = TargetId()
        error_ = Error()
        result: Any = library.throng_agent_get_target(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return value_

    def agent_get_target_override(self, agent: AgentId | np.void) -> TargetId:
        """Gives the target that an agent must go for, or null when it chooses for itself."""
        value_ = TargetId()
        error_ = Error()
        result: Any = library.throng_agent_get_target_override(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return value_

    def agent_set_target_override(self, agent: AgentId | np.void, target: TargetId | np.void) -> Status:
        """Sends an agent to a target, whatever it would choose. With null it chooses for itself again."""
        result: Any = library.throng_agent_set_target_override(self._mutable, one(agent, AgentId, "agent"), one(target, TargetId, "target"))
        self._check(result)
        return Status(result)

    def agent_get_speed_multiplier(self, agent: AgentId | np.void) -> float:
        """Gives the speed multiplier that the game set for an agent, without slows and stuns."""
        value_ = ct.c_float()
        error_ = Error()
        result: Any = library.throng_agent_get_speed_multiplier(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return float(value_.value)

    def agent_set_speed_multiplier(self, agent: AgentId | np.void, multiplier: float) -> Status:
        """Scales an agent's max speed, by 0 (frozen) to 100."""
        result: Any = library.throng_agent_set_speed_multiplier(self._mutable, one(agent, AgentId, "agent"), one(multiplier, ct.c_float, "multiplier"))
        self._check(result)
        return Status(result)

    def agent_get_hold_position(self, agent: AgentId | np.void) -> bool:
        """Gives whether an agent holds its position."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_hold_position(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return bool(value_.value)

    def agent_set_hold_position(self, agent: AgentId | np.void, hold: bool) -> Status:
        """Makes an agent hold the spot where it stands, or releases it. It steps aside when shoved, then
        returns."""
        result: Any = library.throng_agent_set_hold_position(self._mutable, one(agent, AgentId, "agent"), one(hold, ct.c_int32, "hold"))
        self._check(result)
        return Status(result)

    def agent_get_external_steering(self, agent: AgentId | np.void) -> Vec2:
        """Gives the steering that the game adds to an agent's behaviours."""
        value_ = Vec2()
        error_ = Error()
        result: Any = library.throng_agent_get_external_steering(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return value_

    def agent_set_external_steering(self, agent: AgentId | np.void, steering: Vec2 | Vector) -> Status:
        """Adds a vector to an agent's behaviours until it is changed. A length of 1 is max speed; at most
        1,000."""
        result: Any = library.throng_agent_set_external_steering(self._mutable, one(agent, AgentId, "agent"), one(steering, Vec2, "steering"))
        self._check(result)
        return Status(result)

    def agent_get_state(self, agent: AgentId | np.void) -> AgentState:
        """Gives what an agent is doing."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_state(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return AgentState(value_.value)

    def agent_get_travel(self, agent: AgentId | np.void) -> Travel:
        """Gives the status of an agent's path."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_travel(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return Travel(value_.value)

    def agent_get_awareness(self, agent: AgentId | np.void) -> float:
        """Gives how aware an agent is of its prey, from 0 to 1."""
        value_ = ct.c_float()
        error_ = Error()
        result: Any = library.throng_agent_get_awareness(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return float(value_.value)

    def agent_set_awareness(self, agent: AgentId | np.void, awareness: float) -> Status:
        """Sets how aware an agent is of its prey, from 0 to 1. It goes on rising and decaying from there."""
        result: Any = library.throng_agent_set_awareness(self._mutable, one(agent, AgentId, "agent"), one(awareness, ct.c_float, "awareness"))
        self._check(result)
        return Status(result)

    def agent_get_lod_tier(self, agent: AgentId | np.void) -> LodTier:
        """Gives an agent's level of detail."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_lod_tier(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return LodTier(value_.value)

    def agent_get_dormant(self, agent: AgentId | np.void) -> bool:
        """Gives whether an agent sleeps in a jam."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_dormant(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return bool(value_.value)

    def agent_get_surrendered(self, agent: AgentId | np.void) -> bool:
        """Gives whether an agent has stopped steering in a crush."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_surrendered(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return bool(value_.value)

    def agent_get_aloft(self, agent: AgentId | np.void) -> bool:
        """Gives whether an agent is falling, or has climbed on others and not yet found its way down."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_aloft(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return bool(value_.value)

    def agent_get_health(self, agent: AgentId | np.void) -> float:
        """Gives the health that an agent has left."""
        value_ = ct.c_float()
        error_ = Error()
        result: Any = library.throng_agent_get_health(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return float(value_.value)

    def agent_set_health(self, agent: AgentId | np.void, health: float) -> Status:
        """Sets an agent's health, which must be above 0. A value above its archetype's health gives it full
        health."""
        result: Any = library.throng_agent_set_health(self._mutable, one(agent, AgentId, "agent"), one(health, ct.c_float, "health"))
        self._check(result)
        return Status(result)

    def agent_get_stun_time(self, agent: AgentId | np.void) -> float:
        """Gives the seconds of stun that an agent has left."""
        value_ = ct.c_float()
        error_ = Error()
        result: Any = library.throng_agent_get_stun_time(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return float(value_.value)

    def agent_get_invulnerable_time(self, agent: AgentId | np.void) -> float:
        """Gives the seconds for which an agent will take no damage."""
        value_ = ct.c_float()
        error_ = Error()
        result: Any = library.throng_agent_get_invulnerable_time(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return float(value_.value)

    def agent_set_invulnerable_time(self, agent: AgentId | np.void, seconds: float) -> Status:
        """Makes an agent take no damage for this many seconds, up to 3,600."""
        result: Any = library.throng_agent_set_invulnerable_time(self._mutable, one(agent, AgentId, "agent"), one(seconds, ct.c_float, "seconds"))
        self._check(result)
        return Status(result)

    def agent_get_drawn_position(self, agent: AgentId | np.void) -> Vec3:
        """Gives where throng_write_instances last put an agent, or else its position."""
        value_ = Vec3()
        error_ = Error()
        result: Any = library.throng_agent_get_drawn_position(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return value_

    def agent_get_scale(self, agent: AgentId | np.void) -> float:
        """Gives an agent's scale."""
        value_ = ct.c_float()
        error_ = Error()
        result: Any = library.throng_agent_get_scale(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return float(value_.value)

    def agent_set_scale(self, agent: AgentId | np.void, scale: float) -> Status:
        """Scales an agent by 0.125 to 8. Its body, hitboxes, reach and stride scale to within 2.2%, and its
        mass with the cube. Each scale in use counts toward THRONG_MAX_ARCHETYPES."""
        result: Any = library.throng_agent_set_scale(self._mutable, one(agent, AgentId, "agent"), one(scale, ct.c_float, "scale"))
        self._check(result)
        return Status(result)

    def agent_get_drive(self, agent: AgentId | np.void) -> Drive:
        """Gives which part of an agent's motion the game controls."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_drive(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return Drive(value_.value)

    def agent_set_drive(self, agent: AgentId | np.void, drive: Drive) -> Status:
        """Gives the game control of an agent's velocity or position. Drive.NONE returns control to Throng."""
        result: Any = library.throng_agent_set_drive(self._mutable, one(agent, AgentId, "agent"), one(drive, ct.c_int32, "drive"))
        self._check(result)
        return Status(result)

    def agent_get_clip(self, agent: AgentId | np.void) -> int:
        """Gives the clip number that the game set for an agent."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_clip(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return int(value_.value)

    def agent_set_clip(self, agent: AgentId | np.void, clip: int) -> Status:
        """Sets an agent's clip: any number, which is copied into the instance buffer."""
        result: Any = library.throng_agent_set_clip(self._mutable, one(agent, AgentId, "agent"), one(clip, ct.c_int32, "clip"))
        self._check(result)
        return Status(result)

    def agent_get_variant(self, agent: AgentId | np.void) -> int:
        """Gives the variant number that the game set for an agent."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_variant(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return int(value_.value)

    def agent_set_variant(self, agent: AgentId | np.void, variant: int) -> Status:
        """Sets an agent's variant: any number, which is copied into the instance buffer."""
        result: Any = library.throng_agent_set_variant(self._mutable, one(agent, AgentId, "agent"), one(variant, ct.c_int32, "variant"))
        self._check(result)
        return Status(result)

    def agent_get_hidden(self, agent: AgentId | np.void) -> bool:
        """Gives whether an agent is hidden."""
        value_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_agent_get_hidden(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return bool(value_.value)

    def agent_set_hidden(self, agent: AgentId | np.void, hidden: bool) -> Status:
        """Hides an agent from throng_write_instances, or shows it again. Its corpse is drawn either way."""
        result: Any = library.throng_agent_set_hidden(self._mutable, one(agent, AgentId, "agent"), one(hidden, ct.c_int32, "hidden"))
        self._check(result)
        return Status(result)

    def agent_get_order(self, agent: AgentId | np.void) -> OrderId:
        """Gives the order or noise that an agent follows, or null."""
        value_ = OrderId()
        error_ = Error()
        result: Any = library.throng_agent_get_order(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return value_

    def agent_set_order(self, agent: AgentId | np.void, order: OrderId | np.void) -> Status:
        """Has an agent follow an order or noise that is under way. Either that or a null id cancels its other
        orders."""
        result: Any = library.throng_agent_set_order(self._mutable, one(agent, AgentId, "agent"), one(order, OrderId, "order"))
        self._check(result)
        return Status(result)

    def agent_get_hostile(self, agent: AgentId | np.void) -> AgentId:
        """Gives the agent that an agent is fighting, or null."""
        value_ = AgentId()
        error_ = Error()
        result: Any = library.throng_agent_get_hostile(self._pointer, one(agent, AgentId, "agent"), ct.byref(value_), ct.byref(error_))
        check(result, error_)
        return value_

    def archetype_create(self, definition: ArchetypeDef) -> ArchetypeId:
        """Adds an archetype. `archetype` may be null."""
        archetype_ = ArchetypeId()
        result: Any = library.throng_archetype_create(self._mutable, ct.byref(one(definition, ArchetypeDef, "definition")), ct.byref(archetype_))
        self._check(result)
        return archetype_

    def archetype_set(self, archetype: ArchetypeId | np.void, definition: ArchetypeDef) -> Status:
        """Changes an archetype, and so all its agents, from the next step."""
        result: Any = library.throng_archetype_set(self._mutable, one(archetype, ArchetypeId, "archetype"), ct.byref(one(definition, ArchetypeDef, "definition")))
        self._check(result)
        return Status(result)

    def archetype_get(self, archetype: ArchetypeId | np.void) -> ArchetypeDef:
        """Reads an archetype into an initialised def."""
        definition_ = ArchetypeDef()
        error_ = Error()
        result: Any = library.throng_archetype_get(self._pointer, one(archetype, ArchetypeId, "archetype"), ct.byref(definition_), ct.byref(error_))
        check(result, error_)
        return definition_

    def archetype_destroy(self, archetype: ArchetypeId | np.void) -> Status:
        """Removes an archetype and its corpses, and frees its id for a later one. Status.ERROR_STATE while an
        agent has it, or a director's mix names it."""
        result: Any = library.throng_archetype_destroy(self._mutable, one(archetype, ArchetypeId, "archetype"))
        self._check(result)
        return Status(result)

    def archetype_count(self) -> int:
        """The highest id that a world has given to an archetype. That is how many it has, unless some were
        destroyed."""
        result: Any = library.throng_archetype_count(self._pointer)
        return int(result)

    def agent_damage(self, agent: AgentId | np.void, definition: BlowDef) -> Status:
        """Damages one agent."""
        result: Any = library.throng_agent_damage(self._mutable, one(agent, AgentId, "agent"), ct.byref(one(definition, BlowDef, "definition")))
        self._check(result)
        return Status(result)

    def agents_damage(self, agents: Many, definition: BlowDef, shares: Many | None = None) -> Status:
        """Damages agents. `shares`, unless null, has a factor for each agent, which scales the amount and the
        impulses."""
        agents_ = many(agents, AgentId, "agents")
        shares_ = None if shares is None else many(shares, ct.c_float, "shares")
        count = shared_length(agents=agents_, shares=shares_)
        result: Any = library.throng_agents_damage(self._mutable, address(agents_), ct.sizeof(AgentId), count, ct.byref(one(definition, BlowDef, "definition")), address(shares_), ct.sizeof(ct.c_float))
        self._check(result)
        return Status(result)

    def blast(self, definition: BlastDef) -> Status:
        """Deals damage over an area."""
        result: Any = library.throng_world_blast(self._mutable, ct.byref(one(definition, BlastDef, "definition")))
        self._check(result)
        return Status(result)

    def fire(self, definition: ShotDef) -> ProjectileId:
        """Fires a shot. `projectile` may be null, and receives a null id for hitscan."""
        projectile_ = ProjectileId()
        result: Any = library.throng_world_fire(self._mutable, ct.byref(one(definition, ShotDef, "definition")), ct.byref(projectile_))
        self._check(result)
        return projectile_

    def projectiles_read(self, capacity: int | None = None) -> Array:
        """Reads up to `capacity` projectiles, in index order, into an array whose stride is the size in its
        first element. `count` receives how many there are in all, and Status.PARTIAL means that they did not
        fit."""
        count_ = ct.c_int32()
        error_ = Error()
        projectiles_ = room(Projectile, capacity or 0)
        result: Any = library.throng_projectiles_read(self._pointer, address(projectiles_), len(projectiles_), ct.byref(count_), ct.byref(error_))
        check(result, error_)
        if capacity is None:
            return self.projectiles_read(count_.value)
        return projectiles_[: count_.value]

    def turret_create(self, definition: TurretDef) -> TurretId:
        """Adds a turret. `turret` may be null."""
        turret_ = TurretId()
        result: Any = library.throng_turret_create(self._mutable, ct.byref(one(definition, TurretDef, "definition")), ct.byref(turret_))
        self._check(result)
        return turret_

    def turret_set(self, turret: TurretId | np.void, definition: TurretDef) -> Status:
        """Changes a turret."""
        result: Any = library.throng_turret_set(self._mutable, one(turret, TurretId, "turret"), ct.byref(one(definition, TurretDef, "definition")))
        self._check(result)
        return Status(result)

    def turret_get(self, turret: TurretId | np.void) -> TurretDef:
        """Reads a turret into an initialised def."""
        definition_ = TurretDef()
        error_ = Error()
        result: Any = library.throng_turret_get(self._pointer, one(turret, TurretId, "turret"), ct.byref(definition_), ct.byref(error_))
        check(result, error_)
        return definition_

    def turret_destroy(self, turret: TurretId | np.void) -> Status:
        """Removes a turret. Its projectiles fly on."""
        result: Any = library.throng_turret_destroy(self._mutable, one(turret, TurretId, "turret"))
        self._check(result)
        return Status(result)

    def add_collider(self, definition: ColliderDef) -> ColliderId:
        """Adds a collider to a world. `collider` may be null."""
        collider_ = ColliderId()
        result: Any = library.throng_world_add_collider(self._mutable, ct.byref(one(definition, ColliderDef, "definition")), ct.byref(collider_))
        self._check(result)
        return collider_

    def move_collider(self, collider: ColliderId | np.void, position: Vec3 | Vector, rotation: Quat | Vector) -> Status:
        """Moves a collider, which sweeps agents ahead of it in the next step. If it was baked, the surface
        keeps it where it was until the next bake."""
        result: Any = library.throng_world_move_collider(self._mutable, one(collider, ColliderId, "collider"), one(position, Vec3, "position"), one(rotation, Quat, "rotation"))
        self._check(result)
        return Status(result)

    def get_collider(self, collider: ColliderId | np.void) -> ColliderDef:
        """Reads a collider into an initialised def. The def's arrays then point into the world. They are in
        metres with Y up, and are valid until the collider is removed."""
        definition_ = ColliderDef()
        error_ = Error()
        result: Any = library.throng_world_get_collider(self._pointer, one(collider, ColliderId, "collider"), ct.byref(definition_), ct.byref(error_))
        check(result, error_)
        return definition_

    def get_collider_triangles(self, collider: ColliderId | np.void, capacity: int | None = None) -> Array:
        """Writes three corners for each of up to `capacity` triangles of a collider, where it stands in the
        world, as for drawing it. `count` receives how many there are in all, and Status.PARTIAL means that they
        did not fit. With null `corners` and no capacity, it only counts them."""
        count_ = ct.c_int32()
        error_ = Error()
        corners_ = room(Vec3, capacity or 0)
        result: Any = library.throng_world_get_collider_triangles(self._pointer, one(collider, ColliderId, "collider"), address(corners_), len(corners_), ct.byref(count_), ct.byref(error_))
        check(result, error_)
        if capacity is None:
            return self.get_collider_triangles(collider, count_.value)
        return corners_[: count_.value]

    def cast_colliders(self, definition: CastDef) -> ColliderHit:
        """Casts against a world's colliders."""
        hit_ = ColliderHit()
        error_ = Error()
        result: Any = library.throng_world_cast_colliders(self._pointer, ct.byref(one(definition, CastDef, "definition")), ct.byref(hit_), ct.byref(error_))
        check(result, error_)
        return hit_

    def add_tile_grid(self, definition: TileGridDef, tiles: Many) -> ColliderId:
        """Adds a tile grid to a world. `tiles` holds `columns` bytes for each row in turn, and is copied.
        `collider` may be null."""
        tiles_ = rectangle(tiles, definition.columns, definition.rows, "tiles")
        collider_ = ColliderId()
        result: Any = library.throng_world_add_tile_grid(self._mutable, ct.byref(one(definition, TileGridDef, "definition")), address(tiles_), ct.byref(collider_))
        self._check(result)
        return collider_

    def set_tiles(self, grid: ColliderId | np.void, first_column: int, first_row: int, columns: int, rows: int, tiles: Many) -> Status:
        """Replaces a rectangle of a tile grid's tiles. `tiles` holds `columns` bytes for each row in turn. New
        walls block at once, and the surface follows at the next bake of that region."""
        tiles_ = rectangle(tiles, columns, rows, "tiles")
        result: Any = library.throng_world_set_tiles(self._mutable, one(grid, ColliderId, "grid"), one(first_column, ct.c_int32, "first_column"), one(first_row, ct.c_int32, "first_row"), one(columns, ct.c_int32, "columns"), one(rows, ct.c_int32, "rows"), address(tiles_))
        self._check(result)
        return Status(result)

    def remove_collider(self, collider: ColliderId | np.void) -> Status:
        """Removes a collider from a world. The surface keeps it until the next bake."""
        result: Any = library.throng_world_remove_collider(self._mutable, one(collider, ColliderId, "collider"))
        self._check(result)
        return Status(result)

    def link_create(self, definition: LinkDef) -> LinkId:
        """Adds a link. `link` may be null."""
        link_ = LinkId()
        result: Any = library.throng_link_create(self._mutable, ct.byref(one(definition, LinkDef, "definition")), ct.byref(link_))
        self._check(result)
        return link_

    def link_set(self, link: LinkId | np.void, definition: LinkDef) -> Status:
        """Changes a link. Agents that are on it finish the crossing that they began."""
        result: Any = library.throng_link_set(self._mutable, one(link, LinkId, "link"), ct.byref(one(definition, LinkDef, "definition")))
        self._check(result)
        return Status(result)

    def link_get(self, link: LinkId | np.void) -> LinkDef:
        """Reads a link into an initialised def."""
        definition_ = LinkDef()
        error_ = Error()
        result: Any = library.throng_link_get(self._pointer, one(link, LinkId, "link"), ct.byref(definition_), ct.byref(error_))
        check(result, error_)
        return definition_

    def link_destroy(self, link: LinkId | np.void) -> Status:
        """Removes a link. Agents that are on it still get across."""
        result: Any = library.throng_link_destroy(self._mutable, one(link, LinkId, "link"))
        self._check(result)
        return Status(result)

    def set_views(self, views: Many) -> Status:
        """Replaces the camera views that spawners and the recycler keep out of. With no views, everything is
        off screen. Views are inputs to the simulation, so lockstep peers must pass the same ones. `stride` is
        in bytes."""
        views_ = many(views, View, "views")
        count = shared_length(views=views_)
        result: Any = library.throng_world_set_views(self._mutable, address(views_), ct.sizeof(View), count)
        self._check(result)
        return Status(result)

    def director_create(self, definition: DirectorDef) -> DirectorId:
        """Adds a director, which needs a spawner to act. `director` may be null."""
        director_ = DirectorId()
        result: Any = library.throng_director_create(self._mutable, ct.byref(one(definition, DirectorDef, "definition")), ct.byref(director_))
        self._check(result)
        return director_

    def director_set(self, director: DirectorId | np.void, definition: DirectorDef) -> Status:
        """Changes a director. It keeps its counts."""
        result: Any = library.throng_director_set(self._mutable, one(director, DirectorId, "director"), ct.byref(one(definition, DirectorDef, "definition")))
        self._check(result)
        return Status(result)

    def director_get(self, director: DirectorId | np.void) -> DirectorDef:
        """Reads a director into an initialised def."""
        definition_ = DirectorDef()
        error_ = Error()
        result: Any = library.throng_director_get(self._pointer, one(director, DirectorId, "director"), ct.byref(definition_), ct.byref(error_))
        check(result, error_)
        return definition_

    def director_destroy(self, director: DirectorId | np.void) -> Status:
        """Removes a director and its spawners. Its agents live on."""
        result: Any = library.throng_director_destroy(self._mutable, one(director, DirectorId, "director"))
        self._check(result)
        return Status(result)

    def director_trigger(self, director: DirectorId | np.void) -> Status:
        """Has a one-shot director spawn another batch, or an encounter begin again."""
        result: Any = library.throng_director_trigger(self._mutable, one(director, DirectorId, "director"))
        self._check(result)
        return Status(result)

    def director_get_state(self, director: DirectorId | np.void) -> DirectorState:
        """Reads a director's counts."""
        state_ = DirectorState()
        error_ = Error()
        result: Any = library.throng_director_get_state(self._pointer, one(director, DirectorId, "director"), ct.byref(state_), ct.byref(error_))
        check(result, error_)
        return state_

    def spawner_create(self, definition: SpawnerDef) -> SpawnerId:
        """Adds a spawner. `spawner` may be null."""
        spawner_ = SpawnerId()
        result: Any = library.throng_spawner_create(self._mutable, ct.byref(one(definition, SpawnerDef, "definition")), ct.byref(spawner_))
        self._check(result)
        return spawner_

    def spawner_set(self, spawner: SpawnerId | np.void, definition: SpawnerDef) -> Status:
        """Changes a spawner."""
        result: Any = library.throng_spawner_set(self._mutable, one(spawner, SpawnerId, "spawner"), ct.byref(one(definition, SpawnerDef, "definition")))
        self._check(result)
        return Status(result)

    def spawner_get(self, spawner: SpawnerId | np.void) -> SpawnerDef:
        """Reads a spawner into an initialised def."""
        definition_ = SpawnerDef()
        error_ = Error()
        result: Any = library.throng_spawner_get(self._pointer, one(spawner, SpawnerId, "spawner"), ct.byref(definition_), ct.byref(error_))
        check(result, error_)
        return definition_

    def spawner_destroy(self, spawner: SpawnerId | np.void) -> Status:
        """Removes a spawner."""
        result: Any = library.throng_spawner_destroy(self._mutable, one(spawner, SpawnerId, "spawner"))
        self._check(result)
        return Status(result)

    def get_recycler_counts(self) -> RecyclerCounts:
        """Reads the recycler's counters."""
        counts_ = RecyclerCounts()
        error_ = Error()
        result: Any = library.throng_world_get_recycler_counts(self._pointer, ct.byref(counts_), ct.byref(error_))
        check(result, error_)
        return counts_

    def modifier_create(self, definition: ModifierDef) -> ModifierId:
        """Adds a modifier. `modifier` may be null."""
        modifier_ = ModifierId()
        result: Any = library.throng_modifier_create(self._mutable, ct.byref(one(definition, ModifierDef, "definition")), ct.byref(modifier_))
        self._check(result)
        return modifier_

    def modifier_set(self, modifier: ModifierId | np.void, definition: ModifierDef) -> Status:
        """Changes a modifier. If only its position or yaw changes, it sweeps agents ahead of it."""
        result: Any = library.throng_modifier_set(self._mutable, one(modifier, ModifierId, "modifier"), ct.byref(one(definition, ModifierDef, "definition")))
        self._check(result)
        return Status(result)

    def modifier_get(self, modifier: ModifierId | np.void) -> ModifierDef:
        """Reads a modifier into an initialised def."""
        definition_ = ModifierDef()
        error_ = Error()
        result: Any = library.throng_modifier_get(self._pointer, one(modifier, ModifierId, "modifier"), ct.byref(definition_), ct.byref(error_))
        check(result, error_)
        return definition_

    def modifier_destroy(self, modifier: ModifierId | np.void) -> Status:
        """Removes a modifier."""
        result: Any = library.throng_modifier_destroy(self._mutable, one(modifier, ModifierId, "modifier"))
        self._check(result)
        return Status(result)

    def modifier_would_cut(self, definition: ModifierDef, target: TargetId | np.void, archetype: ArchetypeId | np.void, points: Many) -> int:
        """Tells whether adding a modifier would cut any of the points off from a target, for agents of an
        archetype. `cut_off` receives the index of the first such point, or -1. A point that has no route now
        does not count. The call builds a whole flow field, on the calling thread."""
        points_ = many(points, Vec3, "points")
        cut_off_ = ct.c_int32()
        error_ = Error()
        count = shared_length(points=points_)
        result: Any = library.throng_modifier_would_cut(self._pointer, ct.byref(one(definition, ModifierDef, "definition")), one(target, TargetId, "target"), one(archetype, ArchetypeId, "archetype"), address(points_), ct.sizeof(Vec3), count, ct.byref(cut_off_), ct.byref(error_))
        check(result, error_)
        return int(cut_off_.value)

    def prop_create(self, definition: PropDef) -> PropId:
        """Adds a prop. `prop` may be null."""
        prop_ = PropId()
        result: Any = library.throng_prop_create(self._mutable, ct.byref(one(definition, PropDef, "definition")), ct.byref(prop_))
        self._check(result)
        return prop_

    def prop_set(self, prop: PropId | np.void, definition: PropDef) -> Status:
        """Changes a prop, which is also how to move, open and close it. It keeps the damage that it has
        taken."""
        result: Any = library.throng_prop_set(self._mutable, one(prop, PropId, "prop"), ct.byref(one(definition, PropDef, "definition")))
        self._check(result)
        return Status(result)

    def prop_get(self, prop: PropId | np.void) -> PropDef:
        """Reads a prop into an initialised def."""
        definition_ = PropDef()
        error_ = Error()
        result: Any = library.throng_prop_get(self._pointer, one(prop, PropId, "prop"), ct.byref(definition_), ct.byref(error_))
        check(result, error_)
        return definition_

    def prop_destroy(self, prop: PropId | np.void) -> Status:
        """Removes a prop."""
        result: Any = library.throng_prop_destroy(self._mutable, one(prop, PropId, "prop"))
        self._check(result)
        return Status(result)

    def prop_damage(self, prop: PropId | np.void, definition: BlowDef) -> Status:
        """Damages a breakable prop by the def's amount."""
        result: Any = library.throng_prop_damage(self._mutable, one(prop, PropId, "prop"), ct.byref(one(definition, BlowDef, "definition")))
        self._check(result)
        return Status(result)

    def prop_repair(self, prop: PropId | np.void, health: float) -> Status:
        """Restores health to a breakable prop, up to its full health. A broken prop stands again, and agents in
        it are moved out."""
        result: Any = library.throng_prop_repair(self._mutable, one(prop, PropId, "prop"), one(health, ct.c_float, "health"))
        self._check(result)
        return Status(result)

    def prop_get_state(self, prop: PropId | np.void) -> PropState:
        """Reads a prop's state."""
        state_ = PropState()
        error_ = Error()
        result: Any = library.throng_prop_get_state(self._pointer, one(prop, PropId, "prop"), ct.byref(state_), ct.byref(error_))
        check(result, error_)
        return state_

    def trigger_create(self, definition: TriggerDef) -> TriggerId:
        """Adds a trigger volume. `trigger` may be null."""
        trigger_ = TriggerId()
        result: Any = library.throng_trigger_create(self._mutable, ct.byref(one(definition, TriggerDef, "definition")), ct.byref(trigger_))
        self._check(result)
        return trigger_

    def trigger_set(self, trigger: TriggerId | np.void, definition: TriggerDef) -> Status:
        """Changes a trigger volume."""
        result: Any = library.throng_trigger_set(self._mutable, one(trigger, TriggerId, "trigger"), ct.byref(one(definition, TriggerDef, "definition")))
        self._check(result)
        return Status(result)

    def trigger_get(self, trigger: TriggerId | np.void) -> TriggerDef:
        """Reads a trigger into an initialised def."""
        definition_ = TriggerDef()
        error_ = Error()
        result: Any = library.throng_trigger_get(self._pointer, one(trigger, TriggerId, "trigger"), ct.byref(definition_), ct.byref(error_))
        check(result, error_)
        return definition_

    def trigger_get_state(self, trigger: TriggerId | np.void) -> TriggerState:
        """Reads a trigger's state, as for drawing a blade that circles the player."""
        state_ = TriggerState()
        error_ = Error()
        result: Any = library.throng_trigger_get_state(self._pointer, one(trigger, TriggerId, "trigger"), ct.byref(state_), ct.byref(error_))
        check(result, error_)
        return state_

    def trigger_destroy(self, trigger: TriggerId | np.void) -> Status:
        """Removes a trigger volume."""
        result: Any = library.throng_trigger_destroy(self._mutable, one(trigger, TriggerId, "trigger"))
        self._check(result)
        return Status(result)

    def __init__(self, definition: WorldDef | None = None) -> None:
        """Creates a world with the default settings: an endless flat floor at Y = 0, with nothing on it."""
        definition = definition or WorldDef()
        world_ = ct.c_void_p()
        error_ = Error()
        result: Any = library.throng_world_create(ct.byref(one(definition, WorldDef, "definition")), ct.byref(world_), ct.byref(error_))
        check(result, error_)
        self._own(world_, None, definition)

    def units(self) -> Units:
        """A world's units. Null gives metres with Y up."""
        result: Units = library.throng_world_units(self._pointer)
        return result

    def set_units(self, units: Units) -> Status:
        """Changes the units of later calls on a world, its surface and their fields, such as for a tool that
        works in metres. Nothing in the world changes, and events that can already be read keep their units."""
        result: Any = library.throng_world_set_units(self._mutable, one(units, Units, "units"))
        self._check(result)
        return Status(result)

    def reserve(self, capacity: int) -> Status:
        """Raises the capacity to at least this many agents."""
        result: Any = library.throng_world_reserve(self._mutable, one(capacity, ct.c_int32, "capacity"))
        self._check(result)
        return Status(result)

    def step(self) -> Status:
        """Simulates one timestep, whatever the time scale. Status.PARTIAL means that the step ran, but lacked
        the memory for some of its events and shots, or for newer flow fields. Later steps try the fields
        again."""
        result: Any = library.throng_world_step(self._mutable)
        self._check(result)
        return Status(result)

    def advance(self, frame_seconds: float) -> Status:
        """Runs the steps that fall due in a frame of this length, up to the catch-up limit, and keeps the
        remainder. Returns Status.PARTIAL if any of them does."""
        result: Any = library.throng_world_advance(self._mutable, one(frame_seconds, ct.c_float, "frame_seconds"))
        self._check(result)
        return Status(result)

    def step_fraction(self) -> float:
        """The remainder kept by throng_world_advance, as a fraction of a step from 0 to 1: how far to
        interpolate when drawing."""
        result: Any = library.throng_world_step_fraction(self._pointer)
        return float(result)

    def step_count(self) -> int:
        """How many steps have run."""
        result: Any = library.throng_world_step_count(self._pointer)
        return int(result)

    def hash(self) -> int:
        """A hash of everything that affects later steps. The same calls give the same hash on every compiler,
        processor, instruction set and thread count. Settings that only pace steps or report on them are left
        out, so peers may differ in frame rate, time scale, capacity, events, timing and monitoring."""
        result: Any = library.throng_world_hash(self._pointer)
        return int(result)

    def set_points_of_interest(self, points: Many) -> Status:
        """Replaces the points, such as cameras, near which agents keep full detail. They are inputs to the
        simulation, so lockstep peers must pass the same ones. `stride` is in bytes."""
        points_ = many(points, Vec3, "points")
        count = shared_length(points=points_)
        result: Any = library.throng_world_set_points_of_interest(self._mutable, address(points_), ct.sizeof(Vec3), count)
        self._check(result)
        return Status(result)

    def shift_origin(self, origin: Vec2 | Vector) -> Status:
        """Moves the origin to a point on the ground plane, which subtracts that point from every position in
        the world. Events that have been raised keep the old positions."""
        result: Any = library.throng_world_shift_origin(self._mutable, one(origin, Vec2, "origin"))
        self._check(result)
        return Status(result)

    def list(self, kind: Kind, capacity: int | None = None) -> Array:
        """Writes references to up to `capacity` objects of a kind, and returns how many the world has. Agents
        are in storage order, and the rest in index order."""
        things_ = room(Ref, capacity or 0)
        result: Any = library.throng_world_list(self._pointer, one(kind, ct.c_int32, "kind"), address(things_), len(things_))
        if capacity is None:
            return self.list(kind, result)
        return things_[: result]

    def get_stats(self) -> Stats:
        """Fills the statistics. It counts through all the agents, so keep it out of timed code."""
        stats_ = Stats()
        error_ = Error()
        result: Any = library.throng_world_get_stats(self._pointer, ct.byref(stats_), ct.byref(error_))
        check(result, error_)
        return stats_

    def get_instance_bounds(self, archetype: ArchetypeId | np.void) -> tuple[Vec3, Vec3]:
        """Gives a box round the bodies of one archetype's instances, or of all with a null id, as the last
        throng_write_instances wrote them. Status.ERROR_STATE unless its def had `measure_bounds`, and
        Status.ERROR_NOT_FOUND when it wrote none."""
        min_ = Vec3()
        max_ = Vec3()
        error_ = Error()
        result: Any = library.throng_get_instance_bounds(self._pointer, one(archetype, ArchetypeId, "archetype"), ct.byref(min_), ct.byref(max_), ct.byref(error_))
        check(result, error_)
        return min_, max_

    def bake(self, definition: BakeDef) -> Status:
        """Bakes a world's colliders, and replaces its surface. Agents that are then in a wall move to the
        nearest walkable ground. With no colliders, the world loses its surface."""
        result: Any = library.throng_world_bake(self._mutable, ct.byref(one(definition, BakeDef, "definition")))
        self._check(result)
        self._keep("bake", definition)
        return Status(result)

    def rebake(self, min: Vec3 | Vector, max: Vec3 | Vector) -> Status:
        """Bakes again the region between two corners in X and Z, with the last bake's def. The surface grows to
        cover the region, unless that bake was bounded, was trimmed or had an endless floor. The call takes time
        in proportion to the region; if floors appear or vanish, it may also make one quick pass over the rest.
        Agents follow the old routes until the new ones are built."""
        result: Any = library.throng_world_rebake(self._mutable, one(min, Vec3, "min"), one(max, Vec3, "max"))
        self._check(result)
        return Status(result)

    def load_surface(self, bytes: bytes) -> Status:
        """Replaces a world's surface with one from throng_surface_save, as if the world's colliders had been
        baked to it."""
        bytes_ = np.frombuffer(bytes, np.uint8)
        size = shared_length(bytes=bytes_)
        result: Any = library.throng_world_load_surface(self._mutable, address(bytes_), size)
        self._check(result)
        return Status(result)

    def surface(self) -> Surface:
        """A world's surface, or null when it has none. It is valid until the next bake, rebake, restore or
        load, and with `auto_rebake` until the next step."""
        def find() -> Any:
            result: Any = library.throng_world_surface(self._pointer)
            return result

        return Surface._lent(find, writable=False)

    def target_create(self, definition: TargetDef) -> TargetId:
        """Registers a target. `target` may be null."""
        target_ = TargetId()
        result: Any = library.throng_target_create(self._mutable, ct.byref(one(definition, TargetDef, "definition")), ct.byref(target_))
        self._check(result)
        return target_

    def target_destroy(self, target: TargetId | np.void) -> Status:
        """Removes a target. Its agents are at once free to choose another."""
        result: Any = library.throng_target_destroy(self._mutable, one(target, TargetId, "target"))
        self._check(result)
        return Status(result)

    def target_set(self, target: TargetId | np.void, definition: TargetDef) -> Status:
        """Changes everything about a target. A change of position here is a teleport, which gives the target no
        velocity."""
        result: Any = library.throng_target_set(self._mutable, one(target, TargetId, "target"), ct.byref(one(definition, TargetDef, "definition")))
        self._check(result)
        return Status(result)

    def target_get(self, target: TargetId | np.void) -> TargetDef:
        """Reads a target into an initialised def."""
        definition_ = TargetDef()
        error_ = Error()
        result: Any = library.throng_target_get(self._pointer, one(target, TargetId, "target"), ct.byref(definition_), ct.byref(error_))
        check(result, error_)
        return definition_

    def target_set_position(self, target: TargetId | np.void, position: Vec3 | Vector) -> Status:
        """Moves a target. Its velocity is derived from its moves."""
        result: Any = library.throng_target_set_position(self._mutable, one(target, TargetId, "target"), one(position, Vec3, "position"))
        self._check(result)
        return Status(result)

    def target_set_motion(self, target: TargetId | np.void, position: Vec3 | Vector, velocity: Vec3 | Vector, yaw: float) -> Status:
        """Moves and turns a target, and gives its velocity, which holds until it is next moved."""
        result: Any = library.throng_target_set_motion(self._mutable, one(target, TargetId, "target"), one(position, Vec3, "position"), one(velocity, Vec3, "velocity"), one(yaw, ct.c_float, "yaw"))
        self._check(result)
        return Status(result)

    def target_get_state(self, target: TargetId | np.void) -> TargetState:
        """Reads a target's slot and velocity."""
        state_ = TargetState()
        error_ = Error()
        result: Any = library.throng_target_get_state(self._pointer, one(target, TargetId, "target"), ct.byref(state_), ct.byref(error_))
        check(result, error_)
        return state_

    def targets_list(self, capacity: int | None = None) -> Array:
        """Writes the ids of up to `capacity` registered targets in index order, and returns how many are
        registered."""
        targets_ = room(TargetId, capacity or 0)
        result: Any = library.throng_targets_list(self._pointer, address(targets_), len(targets_))
        if capacity is None:
            return self.targets_list(result)
        return targets_[: result]

    def target_get_readout(self, target: TargetId | np.void) -> Readout:
        """Reads the crowd readout of the last step. It must be enabled in the settings."""
        readout_ = Readout()
        error_ = Error()
        result: Any = library.throng_target_get_readout(self._pointer, one(target, TargetId, "target"), ct.byref(readout_), ct.byref(error_))
        check(result, error_)
        return readout_

    def target_get_field(self, target: TargetId | np.void, radius: float) -> Field:
        """Gives the field that agents of this radius follow to a target. It is valid until the next call that
        changes the world. A field exists from the first step in which the target holds a slot on a baked
        surface, for the radii of the archetypes that have agents. Otherwise the call returns
        Status.ERROR_STATE. Where masks give layers different routes, it gives the lowest layer's field. The
        field can be read anywhere. Steps keep it up to date only where agents are, so a read elsewhere may
        first build the routes out to its point. That takes longer, and changes nothing in the world."""
        def find() -> Any:
            field_ = ct.c_void_p()
            error_ = Error()
            result: Any = library.throng_target_get_field(self._pointer, one(target, TargetId, "target"), one(radius, ct.c_float, "radius"), ct.byref(field_), ct.byref(error_))
            check(result, error_)
            return field_.value

        return Field._lent(find, writable=False)

    def set_settings(self, settings: Settings) -> Status:
        """Replaces a world's settings."""
        result: Any = library.throng_world_set_settings(self._mutable, ct.byref(one(settings, Settings, "settings")))
        self._check(result)
        return Status(result)

    def get_settings(self) -> Settings:
        """Reads a world's settings into an initialised struct."""
        settings_ = Settings()
        error_ = Error()
        result: Any = library.throng_world_get_settings(self._pointer, ct.byref(settings_), ct.byref(error_))
        check(result, error_)
        return settings_

    def effective_obstacle_mask(self) -> int:
        """Gives the layers whose baked colliders still block an agent that is on the surface. They are the
        obstacle mask, less the bake's two masks while cell boundaries are enforced. A collider that has been
        added or moved since the bake always blocks."""
        result: Any = library.throng_world_effective_obstacle_mask(self._pointer)
        return int(result)

    def isolate(self, isolation: Isolation) -> Status:
        """Runs a world with a subset of the behaviours from the next step. This changes the simulation, and its
        hash, but is no part of the settings."""
        result: Any = library.throng_world_isolate(self._mutable, one(isolation, ct.c_int32, "isolation"))
        self._check(result)
        return Status(result)

    def inspect(self, agent: AgentId | np.void) -> Inspection:
        """Fills the panels for an agent. With a null id it fills only those about the world."""
        inspection_ = Inspection()
        error_ = Error()
        result: Any = library.throng_world_inspect(self._pointer, one(agent, AgentId, "agent"), ct.byref(inspection_), ct.byref(error_))
        check(result, error_)
        return inspection_

    def draw_overlays(self, definition: OverlayDef, selected: Many) -> Status:
        """Draws the overlays: the level's first, and then the agents'. It skips selected agents that have died,
        and a field that does not exist. `stride` is in bytes."""
        selected_ = many(selected, AgentId, "selected")
        error_ = Error()
        count = shared_length(selected=selected_)
        result: Any = library.throng_world_draw_overlays(self._pointer, ct.byref(one(definition, OverlayDef, "definition")), address(selected_), ct.sizeof(AgentId), count, ct.byref(error_))
        check(result, error_)
        self._keep("draw_overlays", definition)
        return Status(result)

    def query(self, definition: QueryDef, capacity: int | None = None) -> Array:
        """Runs a query, and writes up to `capacity` hits, sorted by distance, then kind, then index. The
        array's stride is the `size` in its first element. `count` receives how many hits there are in all, and
        Status.PARTIAL means that only the nearest fitted. With `hits` null, the call only counts."""
        count_ = ct.c_int32()
        error_ = Error()
        hits_ = room(Hit, capacity or 0)
        result: Any = library.throng_world_query(self._pointer, ct.byref(one(definition, QueryDef, "definition")), address(hits_), len(hits_), ct.byref(count_), ct.byref(error_))
        check(result, error_)
        if capacity is None:
            return self.query(definition, count_.value)
        return hits_[: count_.value]

    def resolve_player_move(self, definition: PlayerDef) -> PlayerMove:
        """Finds the move that the crowd allows, and the level too if the def has masks for it. The call changes
        nothing, so move the player's target yourself. The target's body pushes aside the agents that the player
        has walked into, so give it the player's radius."""
        allowed_ = PlayerMove()
        error_ = Error()
        result: Any = library.throng_world_resolve_player_move(self._pointer, ct.byref(one(definition, PlayerDef, "definition")), ct.byref(allowed_), ct.byref(error_))
        check(result, error_)
        return allowed_

    def snapshot(self) -> Snapshot:
        """Takes a snapshot into `*snapshot`. Pass null there for a new snapshot, or one of this world's
        snapshots to reuse its memory. After a failure, that snapshot is unchanged."""
        snapshot_ = ct.c_void_p()
        result: Any = library.throng_world_snapshot(self._mutable, ct.byref(snapshot_))
        self._check(result)
        return Snapshot._new()._own(snapshot_, self)

    def snapshot_into(self, snapshot: Snapshot) -> Status:
        """Takes a snapshot in the memory of an earlier one."""
        result: Any = library.throng_world_snapshot(self._mutable, ct.byref(ct.c_void_p(pointer_of(snapshot, "Snapshot"))))
        self._check(result)
        return Status(result)

    def restore(self, snapshot: Snapshot) -> Status:
        """Restores a world to one of its own snapshots, earlier or later. The snapshot is unchanged."""
        result: Any = library.throng_world_restore(self._mutable, pointer_of(snapshot, "Snapshot"))
        self._check(result)
        return Status(result)

    def save(self, capacity: int | None = None) -> bytes:
        """Writes a world as bytes that any platform and any later version can load. `size` receives how many it
        takes. With `bytes` null it writes none, and Status.ERROR_LIMIT means that they did not fit."""
        size_ = ct.c_size_t()
        error_ = Error()
        bytes_ = room(ct.c_uint8, capacity or 0)
        result: Any = library.throng_world_save(self._pointer, address(bytes_), len(bytes_), ct.byref(size_), ct.byref(error_))
        check(result, error_)
        if capacity is None:
            return self.save(size_.value)
        return bytes_[: size_.value].tobytes()

    def load(self, bytes: bytes) -> Status:
        """Replaces everything in a world, including its seed and capacity, with a save. Bytes after the end of
        the save are ignored."""
        bytes_ = np.frombuffer(bytes, np.uint8)
        size = shared_length(bytes=bytes_)
        result: Any = library.throng_world_load(self._mutable, address(bytes_), size)
        self._check(result)
        return Status(result)

    def compare(self, second: World) -> Difference:
        """Compares everything that the hash covers. Rules and inputs come first, since they are likelier to be
        the cause."""
        difference_ = Difference()
        error_ = Error()
        result: Any = library.throng_worlds_compare(self._pointer, pointer_of(second, "World"), ct.byref(difference_), ct.byref(error_))
        check(result, error_)
        return difference_

    def start_recording(self, definition: RecordingDef) -> Status:
        """Records a save of the world, and then every call that changes it. A load records another save. A
        restore takes a few bytes, except that the first restore of a snapshot from before the last key frame or
        load records a save."""
        result: Any = library.throng_world_start_recording(self._mutable, ct.byref(one(definition, RecordingDef, "definition")))
        self._check(result)
        self._keep("start_recording", definition)
        return Status(result)

    def stop_recording(self) -> Status:
        """Ends the recording with a last hash. If a failure ended the recording earlier, this call reports it.
        What was written until then can be replayed, as can a recording that a crash cut off."""
        result: Any = library.throng_world_stop_recording(self._mutable)
        self._check(result)
        return Status(result)


class Level(Handle):
    """Colliders without a world, for tools and for games that only want routes."""

    _destroy = "throng_level_destroy"

    def __init__(self, definition: LevelDef | None = None) -> None:
        """Creates an empty level."""
        definition = definition or LevelDef()
        level_ = ct.c_void_p()
        error_ = Error()
        result: Any = library.throng_level_create(ct.byref(one(definition, LevelDef, "definition")), ct.byref(level_), ct.byref(error_))
        check(result, error_)
        self._own(level_, None, definition)

    def add_collider(self, definition: ColliderDef) -> ColliderId:
        """Adds a collider to a level, as throng_world_add_collider does to a world."""
        collider_ = ColliderId()
        error_ = Error()
        result: Any = library.throng_level_add_collider(self._mutable, ct.byref(one(definition, ColliderDef, "definition")), ct.byref(collider_), ct.byref(error_))
        check(result, error_)
        return collider_

    def move_collider(self, collider: ColliderId | np.void, position: Vec3 | Vector, rotation: Quat | Vector) -> Status:
        """Moves a level's collider, as throng_world_move_collider does a world's."""
        error_ = Error()
        result: Any = library.throng_level_move_collider(self._mutable, one(collider, ColliderId, "collider"), one(position, Vec3, "position"), one(rotation, Quat, "rotation"), ct.byref(error_))
        check(result, error_)
        return Status(result)

    def cast_colliders(self, definition: CastDef) -> ColliderHit:
        """Casts against a level's colliders, as throng_world_cast_colliders does against a world's."""
        hit_ = ColliderHit()
        error_ = Error()
        result: Any = library.throng_level_cast_colliders(self._pointer, ct.byref(one(definition, CastDef, "definition")), ct.byref(hit_), ct.byref(error_))
        check(result, error_)
        return hit_

    def add_tile_grid(self, definition: TileGridDef, tiles: Many) -> ColliderId:
        """Adds a tile grid to a level, as throng_world_add_tile_grid does to a world."""
        tiles_ = rectangle(tiles, definition.columns, definition.rows, "tiles")
        collider_ = ColliderId()
        error_ = Error()
        result: Any = library.throng_level_add_tile_grid(self._mutable, ct.byref(one(definition, TileGridDef, "definition")), address(tiles_), ct.byref(collider_), ct.byref(error_))
        check(result, error_)
        return collider_

    def remove_collider(self, collider: ColliderId | np.void) -> Status:
        """Removes a collider from a level, as throng_world_remove_collider does from a world."""
        error_ = Error()
        result: Any = library.throng_level_remove_collider(self._mutable, one(collider, ColliderId, "collider"), ct.byref(error_))
        check(result, error_)
        return Status(result)

    def bake(self, definition: BakeDef) -> Surface:
        """Bakes a level, which must have a collider, into a new surface."""
        surface_ = ct.c_void_p()
        error_ = Error()
        result: Any = library.throng_level_bake(self._mutable, ct.byref(one(definition, BakeDef, "definition")), ct.byref(surface_), ct.byref(error_))
        check(result, error_)
        self._keep("bake", definition)
        return Surface._new()._own(surface_, None)

    def load_surface(self, bytes: bytes) -> Surface:
        """Loads a saved surface, with the threads and memory of a level, which may be empty."""
        bytes_ = np.frombuffer(bytes, np.uint8)
        surface_ = ct.c_void_p()
        error_ = Error()
        size = shared_length(bytes=bytes_)
        result: Any = library.throng_level_load_surface(self._mutable, address(bytes_), size, ct.byref(surface_), ct.byref(error_))
        check(result, error_)
        return Surface._new()._own(surface_, None)


class Surface(Handle):
    """A baked surface. Any number of threads may query it, except while a call is changing the world that
    it belongs to."""

    _destroy = "throng_surface_destroy"

    def save(self, capacity: int | None = None) -> bytes:
        """Writes a surface, without its flow modifiers, as bytes that any platform and any later version can
        load. `size` receives how many it takes. With `bytes` null it writes none, and Status.ERROR_LIMIT means
        that they did not fit."""
        size_ = ct.c_size_t()
        error_ = Error()
        bytes_ = room(ct.c_uint8, capacity or 0)
        result: Any = library.throng_surface_save(self._pointer, address(bytes_), len(bytes_), ct.byref(size_), ct.byref(error_))
        check(result, error_)
        if capacity is None:
            return self.save(size_.value)
        return bytes_[: size_.value].tobytes()

    def get_info(self) -> SurfaceInfo:
        """Describes a surface."""
        info_ = SurfaceInfo()
        error_ = Error()
        result: Any = library.throng_surface_get_info(self._pointer, ct.byref(info_), ct.byref(error_))
        check(result, error_)
        return info_

    def units(self) -> Units:
        """The units of a surface, which are its world's. One that has no world, and null, give metres with Y
        up."""
        result: Units = library.throng_surface_units(self._pointer)
        return result

    def read_cells(self, first: int, count: int) -> Array:
        """Reads `count` walkable cells from index `first` on, into an array whose stride is the size in its
        first element."""
        error_ = Error()
        cells_ = room(Cell, count)
        result: Any = library.throng_surface_read_cells(self._pointer, one(first, ct.c_int32, "first"), one(count, ct.c_int32, "count"), address(cells_), ct.byref(error_))
        check(result, error_)
        return cells_

    def find_cell(self, point: Vec3 | Vector) -> Cell:
        """Reads the walkable cell under a point. Status.ERROR_NOT_FOUND when there is none."""
        cell_ = Cell()
        error_ = Error()
        result: Any = library.throng_surface_find_cell(self._pointer, one(point, Vec3, "point"), ct.byref(cell_), ct.byref(error_))
        check(result, error_)
        return cell_

    def read_walls(self, first: int, count: int) -> Array:
        """Reads `count` walls from index `first` on, into an array whose stride is the size in its first
        element."""
        error_ = Error()
        walls_ = room(Wall, count)
        result: Any = library.throng_surface_read_walls(self._pointer, one(first, ct.c_int32, "first"), one(count, ct.c_int32, "count"), address(walls_), ct.byref(error_))
        check(result, error_)
        return walls_

    def nearest_point(self, point: Vec3 | Vector, radius: float, reach: float) -> Vec3:
        """Finds the nearest walkable point where a body of this radius fits, within `reach` metres of `point`
        in X and Z. Status.ERROR_NOT_FOUND when there is none."""
        nearest_ = Vec3()
        error_ = Error()
        result: Any = library.throng_surface_nearest_point(self._pointer, one(point, Vec3, "point"), one(radius, ct.c_float, "radius"), one(reach, ct.c_float, "reach"), ct.byref(nearest_), ct.byref(error_))
        check(result, error_)
        return nearest_

    def random_point(self, from_: Vec3 | Vector, radius: float, seed: int) -> Vec3:
        """Picks a uniformly random point where a body of this radius fits, on the island that `from` is on. The
        same seed gives the same point. Status.ERROR_NOT_FOUND when `from` is not on walkable ground, or the
        body fits nowhere."""
        point_ = Vec3()
        error_ = Error()
        result: Any = library.throng_surface_random_point(self._pointer, one(from_, Vec3, "from_"), one(radius, ct.c_float, "radius"), one(seed, ct.c_uint64, "seed"), ct.byref(point_), ct.byref(error_))
        check(result, error_)
        return point_

    def line_is_clear(self, from_: Vec3 | Vector, to: Vec3 | Vector, radius: float) -> bool:
        """Tells whether a body of this radius, 0 for a line of sight, can go straight from one point to the
        other."""
        clear_ = ct.c_int32()
        error_ = Error()
        result: Any = library.throng_surface_line_is_clear(self._pointer, one(from_, Vec3, "from_"), one(to, Vec3, "to"), one(radius, ct.c_float, "radius"), ct.byref(clear_), ct.byref(error_))
        check(result, error_)
        return bool(clear_.value)


class Field(Handle):
    """A flow field: the routes from everywhere on a surface to one goal, for one size of body."""

    _destroy = "throng_field_destroy"

    def __init__(self, surface: Surface, definition: FieldDef) -> None:
        """Creates a field with no goal yet. The surface must outlive it. Fields share nothing that changes, so
        several threads may each build their own on one surface."""
        field_ = ct.c_void_p()
        error_ = Error()
        result: Any = library.throng_field_create(pointer_of(surface, "Surface"), ct.byref(one(definition, FieldDef, "definition")), ct.byref(field_), ct.byref(error_))
        check(result, error_)
        self._own(field_, surface)

    def build(self, goal: Vec3 | Vector) -> Status:
        """Builds the whole field toward a goal, on the calling thread. A goal that is not on walkable ground is
        moved to the nearest cell that is."""
        error_ = Error()
        result: Any = library.throng_field_build(self._mutable, one(goal, Vec3, "goal"), ct.byref(error_))
        check(result, error_)
        return Status(result)

    def build_many(self, goals: Many) -> Status:
        """Builds the whole field toward whichever of up to THRONG_MAX_GROUP_SIZE goals is nearest along the
        route."""
        goals_ = many(goals, Vec3, "goals")
        error_ = Error()
        count = shared_length(goals=goals_)
        result: Any = library.throng_field_build_many(self._mutable, address(goals_), count, ct.byref(error_))
        check(result, error_)
        return Status(result)

    def build_from(self, goal: Vec3 | Vector, start: Vec3 | Vector) -> Status:
        """Builds only the part of the field that the route from `start` needs, which is much faster.
        Afterwards, query the field only at `start`."""
        error_ = Error()
        result: Any = library.throng_field_build_from(self._mutable, one(goal, Vec3, "goal"), one(start, Vec3, "start"), ct.byref(error_))
        check(result, error_)
        return Status(result)

    def sample(self, point: Vec3 | Vector) -> FlowSample:
        """Reads a field at a point."""
        sample_ = FlowSample()
        error_ = Error()
        result: Any = library.throng_field_sample(self._pointer, one(point, Vec3, "point"), ct.byref(sample_), ct.byref(error_))
        check(result, error_)
        return sample_

    def route(self, from_: Vec3 | Vector, capacity: int | None = None) -> tuple[Array, Route]:
        """Follows a field from a point to its goal, and writes up to `capacity` corners of that polyline.
        Returns Status.PARTIAL when there are more, unless `points` is null, which asks only for the count and
        the length. At grid and smooth quality the polyline runs through cell centres; at eikonal quality it is
        pulled taut."""
        route_ = Route()
        error_ = Error()
        points_ = room(Vec3, capacity or 0)
        result: Any = library.throng_field_route(self._pointer, one(from_, Vec3, "from_"), address(points_), len(points_), ct.byref(route_), ct.byref(error_))
        check(result, error_)
        if capacity is None:
            return self.route(from_, route_.point_count)
        return points_[: route_.point_count], route_

    def follow(self, definition: FollowerDef, seconds: float, position: Vec3 | Vector) -> tuple[Vec3, FlowSample]:
        """Moves a position along a field for up to a minute, on the ground and clear of walls. The position
        stops at the goal, or as near as a route leads, and stays put where the field has no direction.
        `sample`, unless null, receives the field at the final position."""
        position_ = Vec3(*one(position, Vec3, "position"))
        sample_ = FlowSample()
        error_ = Error()
        result: Any = library.throng_field_follow(self._pointer, ct.byref(one(definition, FollowerDef, "definition")), one(seconds, ct.c_float, "seconds"), ct.byref(position_), ct.byref(sample_), ct.byref(error_))
        check(result, error_)
        return position_, sample_


class Feed(Handle):
    """A feed (replication stream): what a server keeps for one client. It is no part of the world's
    state."""

    _destroy = "throng_feed_destroy"

    def __init__(self, world: World, definition: FeedDef) -> None:
        """Creates a feed of a world, which must outlive it. Feeds only read their world, so each may run on its
        own thread."""
        feed_ = ct.c_void_p()
        error_ = Error()
        result: Any = library.throng_feed_create(pointer_of(world, "World"), ct.byref(one(definition, FeedDef, "definition")), ct.byref(feed_), ct.byref(error_))
        check(result, error_)
        self._own(feed_, world)

    def write(self, viewer: Vec3 | Vector, capacity: int) -> bytes:
        """Writes the next update, as changes since the latest acknowledged one. Positions are accurate to 5 cm.
        Status.PARTIAL means that some agents did not fit in `capacity`. The nearest agents, and those that have
        waited longest, go first."""
        size_ = ct.c_size_t()
        error_ = Error()
        bytes_ = room(ct.c_uint8, capacity or 0)
        result: Any = library.throng_feed_write(self._mutable, one(viewer, Vec3, "viewer"), address(bytes_), len(bytes_), ct.byref(size_), ct.byref(error_))
        check(result, error_)
        return bytes_[: size_.value].tobytes()

    def acknowledge(self, acknowledgement: int) -> None:
        """Tells a feed which update its client has, with the number from throng_replica_acknowledgement. An old
        or unknown number is ignored."""
        library.throng_feed_acknowledge(self._mutable, one(acknowledgement, ct.c_uint32, "acknowledgement"))


class Replica(Handle):
    """A client's copy of the agents that a feed sends."""

    _destroy = "throng_replica_destroy"

    def __init__(self, definition: WorldDef, delay: float) -> None:
        """Creates a replica with a world of its own, whose capacity must be at least the server's. The replica
        shows the past by `delay` seconds, so that it has two updates to interpolate between. Use two or three
        update intervals."""
        replica_ = ct.c_void_p()
        error_ = Error()
        result: Any = library.throng_replica_create(ct.byref(one(definition, WorldDef, "definition")), one(delay, ct.c_float, "delay"), ct.byref(replica_), ct.byref(error_))
        check(result, error_)
        self._own(replica_, None, definition)

    def world(self) -> World:
        """A replica's world, whose agents have the server's ids. Give it the server's archetypes, in order, and
        any colliders; then query it and draw it, but do not step it."""
        def find() -> Any:
            result: Any = library.throng_replica_world(self._pointer)
            return result

        return World._lent(find, writable=True)

    def apply(self, bytes: bytes) -> Status:
        """Applies an update. A repeated or late update changes nothing. A damaged one is refused with
        Status.ERROR_FILE."""
        bytes_ = np.frombuffer(bytes, np.uint8)
        error_ = Error()
        size = shared_length(bytes=bytes_)
        result: Any = library.throng_replica_apply(self._mutable, address(bytes_), size, ct.byref(error_))
        check(result, error_)
        return Status(result)

    def acknowledgement(self) -> int:
        """The number to send back to the server: that of the latest update that was applied, or 0."""
        result: Any = library.throng_replica_acknowledgement(self._pointer)
        return int(result)

    def advance(self, frame_seconds: float) -> Status:
        """Advances a replica by a frame, and interpolates its agents between updates. An agent with no later
        update stays where it is."""
        error_ = Error()
        result: Any = library.throng_replica_advance(self._mutable, one(frame_seconds, ct.c_float, "frame_seconds"), ct.byref(error_))
        check(result, error_)
        return Status(result)

    def time(self) -> float:
        """The time that a replica shows, in seconds: the server's step count times its timestep. A server needs
        it to judge a client's shot."""
        result: Any = library.throng_replica_time(self._pointer)
        return float(result)


class Snapshot(Handle):
    """A world at one moment, in memory, for rollback. It shares with its world what has not changed
    since."""

    _destroy = "throng_snapshot_destroy"


class Replay(Handle):
    """A recording being played."""

    _destroy = "throng_replay_destroy"

    def __init__(self, definition: WorldDef, bytes: bytes) -> None:
        """Opens a recording at its start, in a world of its own. The def's seed and capacity are ignored. The
        bytes must outlive the replay."""
        bytes_ = np.frombuffer(bytes, np.uint8).copy()
        replay_ = ct.c_void_p()
        error_ = Error()
        size = shared_length(bytes=bytes_)
        result: Any = library.throng_replay_create(ct.byref(one(definition, WorldDef, "definition")), address(bytes_), size, ct.byref(replay_), ct.byref(error_))
        check(result, error_)
        self._own(replay_, None, bytes_, definition)

    def world(self) -> World:
        """A replay's world, to be read and drawn. Changing it makes the replay diverge."""
        def find() -> Any:
            result: Any = library.throng_replay_world(self._pointer)
            return result

        return World._lent(find, writable=True)

    def get_info(self) -> ReplayInfo:
        """Describes a replay."""
        info_ = ReplayInfo()
        error_ = Error()
        result: Any = library.throng_replay_get_info(self._pointer, ct.byref(info_), ct.byref(error_))
        check(result, error_)
        return info_

    def step(self) -> Status:
        """Plays the calls up to the next step, and that step. The last step also plays the calls after it.
        Returns Status.ERROR_NOT_FOUND at the end. When a hash differs it returns Status.ERROR_DIVERGED, with
        the steps in its message, and the replay can still go on. A recording from other rules never gives
        Status.ERROR_DIVERGED; see ReplayInfo."""
        error_ = Error()
        result: Any = library.throng_replay_step(self._mutable, ct.byref(error_))
        check(result, error_)
        return Status(result)

    def seek(self, position: int) -> Status:
        """Seeks to a position, starting from the last key frame before it."""
        error_ = Error()
        result: Any = library.throng_replay_seek(self._mutable, one(position, ct.c_int64, "position"), ct.byref(error_))
        check(result, error_)
        return Status(result)


def kind_name(kind: Kind) -> str | None:
    """The lower-case name of a kind, or null past the last."""
    result: Any = library.throng_kind_name(one(kind, ct.c_int32, "kind"))
    return text(result)


def version() -> str | None:
    """The version of the library that is running, in the form of THRONG_VERSION."""
    result: Any = library.throng_version()
    return text(result)


def rules_version() -> int:
    """The version of the simulation's rules, from 1. Libraries with the same number turn the same calls
    into the same bits, so lockstep peers should compare it. Saves and recordings carry it."""
    result: Any = library.throng_rules_version()
    return int(result)


def simd_supported(simd: Simd) -> bool:
    """Whether this build and this processor can run an instruction set."""
    result: Any = library.throng_simd_supported(one(simd, ct.c_int32, "simd"))
    return bool(result)


def simd_name(simd: Simd) -> str | None:
    """The lower-case name of an instruction set, or null when there is no such set."""
    result: Any = library.throng_simd_name(one(simd, ct.c_int32, "simd"))
    return text(result)


def order_kind_name(kind: OrderKind) -> str | None:
    """The lower-case name of a kind of order, as scenes spell it, or null past the last."""
    result: Any = library.throng_order_kind_name(one(kind, ct.c_int32, "kind"))
    return text(result)


def order_outcome_name(outcome: OrderOutcome) -> str | None:
    """The lower-case name of an outcome, or null past the last."""
    result: Any = library.throng_order_outcome_name(one(outcome, ct.c_int32, "outcome"))
    return text(result)


def agent_state_name(state: AgentState) -> str | None:
    """The lower-case name of a state, or null when there is no such state."""
    result: Any = library.throng_agent_state_name(one(state, ct.c_int32, "state"))
    return text(result)


def travel_name(travel: Travel) -> str | None:
    """The lower-case name of a travel status, or null when there is no such status."""
    result: Any = library.throng_travel_name(one(travel, ct.c_int32, "travel"))
    return text(result)


def lod_tier_name(tier: LodTier) -> str | None:
    """The lower-case name of a tier, or null when there is no such tier."""
    result: Any = library.throng_lod_tier_name(one(tier, ct.c_int32, "tier"))
    return text(result)


def quat_of_yaw(yaw: float) -> Quat:
    """The rotation that turns +Z to face a yaw."""
    result: Quat = library.throng_quat_of_yaw(one(yaw, ct.c_float, "yaw"))
    return result


def pass_name(pass_: Pass) -> str | None:
    """The lower-case name of a pass, or null past the last."""
    result: Any = library.throng_pass_name(one(pass_, ct.c_int32, "pass_"))
    return text(result)


def camera_view(definition: CameraDef) -> View:
    """Computes a camera's view-projection matrix, with the same bits on every machine. It is right-handed,
    with depth from -1 to 1."""
    view_ = View()
    error_ = Error()
    result: Any = library.throng_camera_view(ct.byref(one(definition, CameraDef, "definition")), ct.byref(view_), ct.byref(error_))
    check(result, error_)
    return view_


def flow_status_name(status: FlowStatus) -> str | None:
    """The lower-case name of a status, or null when there is no such status."""
    result: Any = library.throng_flow_status_name(one(status, ct.c_int32, "status"))
    return text(result)


def behaviour_name(behaviour: Behaviour) -> str | None:
    """A behaviour's key in BehaviourProfile, or null past the last."""
    result: Any = library.throng_behaviour_name(one(behaviour, ct.c_int32, "behaviour"))
    return text(result)


def behaviour_colour(behaviour: Behaviour) -> int:
    """The colour of a behaviour's arrow as 0xRRGGBBAA, for a legend; 0 past the last."""
    result: Any = library.throng_behaviour_colour(one(behaviour, ct.c_int32, "behaviour"))
    return int(result)


def isolation_name(isolation: Isolation) -> str | None:
    """The lower-case name of an isolation, or null past the last."""
    result: Any = library.throng_isolation_name(one(isolation, ct.c_int32, "isolation"))
    return text(result)


def silence_name(silence: Silence) -> str | None:
    """The lower-case name of a reason, or null past the last."""
    result: Any = library.throng_silence_name(one(silence, ct.c_int32, "silence"))
    return text(result)


def candidacy_name(candidacy: Candidacy) -> str | None:
    """The lower-case name of a candidacy, or null past the last."""
    result: Any = library.throng_candidacy_name(one(candidacy, ct.c_int32, "candidacy"))
    return text(result)


def height_state_name(state: HeightState) -> str | None:
    """The lower-case name of a height state, or null past the last."""
    result: Any = library.throng_height_state_name(one(state, ct.c_int32, "state"))
    return text(result)


def save_rules_version(bytes: bytes) -> int:
    """Checks a save's header and checksum, and gives the throng_rules_version of the library that wrote it.
    A save from another version of the rules still loads, and continues under this library's rules."""
    bytes_ = np.frombuffer(bytes, np.uint8)
    rules_version_ = ct.c_uint32()
    error_ = Error()
    size = shared_length(bytes=bytes_)
    result: Any = library.throng_save_rules_version(address(bytes_), size, ct.byref(rules_version_), ct.byref(error_))
    check(result, error_)
    return int(rules_version_.value)


def replay_open(definition: WorldDef, input: ReadHook) -> Replay:
    """Like throng_replay_create, for a recording that is read through a hook. Opening reads the recording
    through once, to check it. Whatever its size, the replay holds only a world, one save, and the snapshots
    that the game held."""
    replay_ = ct.c_void_p()
    error_ = Error()
    result: Any = library.throng_replay_open(ct.byref(one(definition, WorldDef, "definition")), ct.byref(one(input, ReadHook, "input")), ct.byref(replay_), ct.byref(error_))
    check(result, error_)
    return Replay._new()._own(replay_, None, definition, input)
