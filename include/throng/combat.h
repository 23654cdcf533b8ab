/// Combat: dealing damage, firing weapons, and turrets. The results are in the next step's events.
///
/// An agent whose health runs out is removed at once, and its id becomes stale. Its corpse is only drawn.
#ifndef THRONG_COMBAT_H
#define THRONG_COMBAT_H

#include "damage.h"
#include "types.h"

/// A blow: one hit on chosen victims. Start from throng_default_blow_def.
typedef struct throng_blow_def {
    uint32_t size;         ///< The size of this struct, set by its default function.
    throng_damage damage;  ///< What the hit does.
    throng_vec3 direction; ///< The direction of the knockback. It need not have length 1.
    throng_ref source;     ///< Who deals the hit. Events report it.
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

/// Damages one agent.
THRONG_API throng_status throng_agent_damage(throng_world *world, throng_agent_id agent, const throng_blow_def *def);

/// Damages agents. `shares`, unless null, has a factor for each agent, which scales the amount and the impulses.
THRONG_API throng_status throng_agents_damage(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                              int32_t count, const throng_blow_def *def, const float *shares,
                                              size_t share_stride);

/// A blast: damage over a sphere, as from an explosion. Start from throng_default_blast_def.
typedef struct throng_blast_def {
    uint32_t size;           ///< The size of this struct, set by its default function.
    throng_damage damage;    ///< The damage at the centre. Knockback is outward.
    throng_vec3 position;    ///< The centre of the blast.
    float radius;            ///< How far the blast reaches, to the surface of a body, in metres.
    float falloff;           ///< The fraction of the amount and the impulses that is lost at the edge.
    uint32_t hurt_mask;      ///< The layers of the agents that the blast hurts.
    uint32_t target_mask;    ///< The layers of the targets that the blast hurts.
    uint32_t cover_mask;     ///< The layers of the colliders that give cover; 0 for no cover.
    throng_bool hurts_props; ///< Whether the blast damages breakable props.
    throng_ref source;       ///< Who causes the blast. Events report it.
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

/// The id of a projectile. It is stale once the projectile is gone. All zero is null.
typedef struct throng_projectile_id {
    uint32_t index, generation;
} throng_projectile_id;

/// One shot. Start from throng_default_shot_def.
typedef struct throng_shot_def {
    uint32_t size;         ///< The size of this struct, set by its default function.
    throng_weapon weapon;  ///< The weapon that is fired.
    throng_vec3 from;      ///< The position of the muzzle.
    throng_vec3 direction; ///< The direction of the shot. It need not have length 1.
    throng_ref owner;      ///< Who fires the shot.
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
    throng_projectile_id id;        ///< The projectile's id.
    throng_ref owner;               ///< Who fired the projectile.
    throng_vec3 position, velocity; ///< The projectile's motion after the last step.
    float radius;                   ///< The projectile's radius, in metres.
    int32_t tag;                    ///< The tag of the projectile's damage.
} throng_projectile;

/// Reads up to `capacity` projectiles, in index order, into an array whose stride is the size in its first element.
/// `count` receives how many there are in all, and THRONG_PARTIAL means that they did not fit.
THRONG_API throng_status throng_projectiles_read(const throng_world *world, throng_projectile *projectiles,
                                                 int32_t capacity, int32_t *count, throng_error *error);

/// The id of a turret. It is stale once the turret is gone. All zero is null.
typedef struct throng_turret_id {
    uint32_t index, generation;
} throng_turret_id;

/// A turret: a weapon that fires automatically at the nearest agent that it can hurt, in range and in sight. It leads a
/// moving agent. Start from throng_default_turret_def.
typedef struct throng_turret_def {
    uint32_t size;        ///< The size of this struct, set by its default function.
    throng_weapon weapon; ///< The weapon that the turret fires.
    throng_vec3 position; ///< The position of the muzzle. With a carrier, it is relative to the carrier's feet.
    throng_ref carrier;   ///< The agent or target that the turret is attached to and is destroyed with; or none.
    float interval;       ///< Seconds between shots.
    throng_bool enabled;  ///< Whether the turret fires.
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
