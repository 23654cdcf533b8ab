/// Damage, and the weapons that deal it at a distance.
#ifndef THRONG_DAMAGE_H
#define THRONG_DAMAGE_H

#include "types.h"

/// What one hit does. Props, and targets that have health, are affected by `amount` alone.
typedef struct throng_damage {
    float amount; ///< The health that the victim loses.
    /// The impulse along the hit's direction, in kg m/s. The velocity that it gives decays, ignores max speed, and
    /// pushes other agents.
    float knockback;
    float launch; ///< The upward impulse, in kg m/s. It needs grounding.
    /// Seconds for which the victim neither steers nor attacks. Of two stuns, the one that ends later counts.
    float stun_time;
    /// The fraction of its speed that the victim loses. A weaker slow has no effect while a stronger one lasts.
    float slow;
    float slow_time; ///< Seconds that the slow lasts.
    /// The health that the victim loses each second afterwards. A weaker burn has no effect while a stronger one lasts.
    float burn;
    float burn_time;      ///< Seconds that the burn lasts.
    int32_t tag;          ///< Any value. Events repeat it.
    uint32_t reserved[7]; ///< Reserved for later versions.
} throng_damage;

/// A gun, a bow or a launcher. Its shots are tested against simulated positions, not drawn ones.
typedef struct throng_weapon {
    throng_damage damage; ///< The damage to each thing that a shot hits.
    float speed;          ///< The projectile's speed, in m/s. With 0 the weapon is hitscan, and hits at once.
    float range;          ///< How far hitscan reaches, and from how far a turret or an agent fires, in metres.
    float lifetime;       ///< The projectile's lifetime, in seconds.
    float radius;         ///< The radius of the projectile or the beam, in metres.
    float gravity;        ///< The gravity on the projectile, in m/s^2.
    int32_t pierce;       ///< How many bodies a shot passes through before the one that stops it.
    /// Above 0, a shot explodes where it ends, and damages everything in sight within this many metres.
    float blast_radius;
    float blast_falloff; ///< The fraction of a blast's damage that is lost at the edge.
    /// The layers of the agents that a shot hurts. It passes through other agents, and through its owner.
    uint32_t hurt_mask;
    uint32_t target_mask; ///< The layers of the targets that a shot hurts.
    /// The layers of the colliders that stop a shot. Unless this is 0, props and blocking modifiers stop it too.
    uint32_t stop_mask;
    throng_bool hurts_props; ///< Whether a shot damages breakable props.
    uint32_t reserved[8];    ///< Reserved for later versions.
} throng_weapon;

#endif
