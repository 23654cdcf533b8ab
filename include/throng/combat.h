/// Combat: dealing damage, firing weapons, and turrets. What comes of it is in the next step's events.
///
/// An agent whose health runs out is gone at once, and its id is stale. Its corpse is only drawn.
#ifndef THRONG_COMBAT_H
#define THRONG_COMBAT_H

#include "damage.h"
#include "types.h"

/// A blow to chosen victims. Start from throng_default_blow_def.
typedef struct throng_blow_def {
    uint32_t size;         ///< The size of this struct, set by its default function.
    throng_damage damage;  ///< What it does.
    throng_vec3 direction; ///< Of its knockback. It need not have length 1.
    throng_ref source;     ///< Who deals it, for events.
} throng_blow_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_blow_def_init(throng_blow_def *def, size_t size);

/// The default def for an amount of damage.
static inline throng_blow_def throng_default_blow_def(float amount)
{
    throng_blow_def def;
    throng_blow_def_init(&def, sizeof def);
    def.damage.amount = amount;
    return def;
}

/// Deals a blow to one agent.
THRONG_API throng_status throng_agent_damage(throng_world *world, throng_agent_id agent, const throng_blow_def *def);

/// Deals a blow to agents. `shares`, unless null, scales its amount and its impulses for each.
THRONG_API throng_status throng_agents_damage(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                              int32_t count, const throng_blow_def *def, const float *shares,
                                              size_t share_stride);

/// Damage over an area. Start from throng_default_blast_def.
typedef struct throng_blast_def {
    uint32_t size;           ///< The size of this struct, set by its default function.
    throng_damage damage;    ///< What it does at its centre. Knockback is outward.
    throng_vec3 position;    ///< Of its centre.
    float radius;            ///< How far it reaches, to the surface of a body, in metres.
    float falloff;           ///< The share of its amount and its impulses that is lost at the edge.
    uint32_t hurt_mask;      ///< The layers of the agents that it hurts.
    uint32_t target_mask;    ///< The layers of the targets that it hurts.
    uint32_t cover_mask;     ///< The layers of the colliders that shelter from it; 0 for no cover.
    throng_bool hurts_props; ///< Whether breakable props take its damage.
    throng_ref source;       ///< Who deals it, for events.
} throng_blast_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_blast_def_init(throng_blast_def *def, size_t size);

/// The default def for a place and a radius.
static inline throng_blast_def throng_default_blast_def(throng_vec3 position, float radius)
{
    throng_blast_def def;
    throng_blast_def_init(&def, sizeof def);
    def.position = position;
    def.radius = radius;
    return def;
}

/// Deals damage over an area.
THRONG_API throng_status throng_world_blast(throng_world *world, const throng_blast_def *def);

/// Names one projectile for its whole life, and nothing afterwards. All zero is null.
typedef struct throng_projectile_id {
    uint32_t index, generation;
} throng_projectile_id;

/// One shot. Start from throng_default_shot_def.
typedef struct throng_shot_def {
    uint32_t size;         ///< The size of this struct, set by its default function.
    throng_weapon weapon;  ///< What is fired.
    throng_vec3 from;      ///< The muzzle.
    throng_vec3 direction; ///< It need not have length 1.
    throng_ref owner;      ///< Who fires it.
} throng_shot_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_shot_def_init(throng_shot_def *def, size_t size);

/// The default def: hitscan from a point.
static inline throng_shot_def throng_default_shot_def(throng_vec3 from, throng_vec3 direction)
{
    throng_shot_def def;
    throng_shot_def_init(&def, sizeof def);
    def.from = from;
    def.direction = direction;
    return def;
}

/// Fires a shot. `projectile` may be null, and receives a null id for hitscan.
THRONG_API throng_status throng_world_fire(throng_world *world, const throng_shot_def *def,
                                           throng_projectile_id *projectile);

/// A projectile in flight.
typedef struct throng_projectile {
    uint32_t size;                  ///< The size of this struct. Set it in the first element before the call.
    throng_projectile_id id;        ///< Its id.
    throng_ref owner;               ///< Who fired it.
    throng_vec3 position, velocity; ///< As of the last step.
    float radius;                   ///< In metres.
    int32_t tag;                    ///< Of its damage.
} throng_projectile;

/// Reads up to `capacity` projectiles, in index order, into an array whose stride is the size in its first element.
/// `count` receives how many there are in all, and THRONG_PARTIAL means that they did not fit.
THRONG_API throng_status throng_projectiles_read(const throng_world *world, throng_projectile *projectiles,
                                                 int32_t capacity, int32_t *count, throng_error *error);

/// Names one turret for its whole life, and nothing afterwards. All zero is null.
typedef struct throng_turret_id {
    uint32_t index, generation;
} throng_turret_id;

/// A weapon that fires by itself, at the nearest agent in range and in sight that it can hurt. It leads one that moves.
/// Start from throng_default_turret_def.
typedef struct throng_turret_def {
    uint32_t size;        ///< The size of this struct, set by its default function.
    throng_weapon weapon; ///< What it fires.
    throng_vec3 position; ///< Of its muzzle; from the feet of what it rides on.
    throng_ref carrier;   ///< An agent or a target that it rides on, and is destroyed with; or none.
    float interval;       ///< Seconds between shots.
    throng_bool enabled;  ///< Whether it fires.
} throng_turret_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_turret_def_init(throng_turret_def *def, size_t size);

/// The default def.
static inline throng_turret_def throng_default_turret_def(void)
{
    throng_turret_def def;
    throng_turret_def_init(&def, sizeof def);
    return def;
}

/// Adds a turret. `turret` may be null.
THRONG_API throng_status throng_turret_create(throng_world *world, const throng_turret_def *def,
                                              throng_turret_id *turret);

/// Changes a turret.
THRONG_API throng_status throng_turret_set(throng_world *world, throng_turret_id turret, const throng_turret_def *def);

/// Reads a turret into an initialised def.
THRONG_API throng_status throng_turret_get(const throng_world *world, throng_turret_id turret, throng_turret_def *def,
                                           throng_error *error);

/// Removes a turret. Its projectiles fly on.
THRONG_API throng_status throng_turret_destroy(throng_world *world, throng_turret_id turret);

#endif
