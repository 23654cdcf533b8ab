/// What a blow does, and the weapons that deal one from afar.
#ifndef THRONG_DAMAGE_H
#define THRONG_DAMAGE_H

#include "types.h"

/// What a blow does. A prop, and a target that has health, take only the amount.
typedef struct throng_damage {
    float amount;    ///< Health that it takes.
    float knockback; ///< The impulse along its direction, in kg m/s. It decays, ignores max speed, and shoves others.
    float launch;    ///< The impulse upward. It needs grounding.
    float stun_time; ///< Seconds without steering or attacking. Of two stuns, the later end counts.
    float slow;      ///< The share of its speed that an agent loses. A weaker slow does nothing while a stronger lasts.
    float slow_time; ///< Seconds that the slow lasts.
    float burn;      ///< Further health lost each second. A weaker burn does nothing while a stronger lasts.
    float burn_time; ///< Seconds that the burn lasts.
    int32_t tag;     ///< The game's own, repeated in events.
    uint32_t reserved[7]; ///< Room to grow.
} throng_damage;

/// A gun, a bow or a launcher. It tests simulated positions.
typedef struct throng_weapon {
    throng_damage damage; ///< To each thing that it hits.
    float speed;          ///< Of its projectile, in metres a second. With 0 it is hitscan, and hits at once.
    float range;          ///< How far hitscan reaches, and from how far a turret or an agent fires, in metres.
    float lifetime;       ///< Of its projectile, in seconds.
    float radius;         ///< Of its projectile or its beam, in metres.
    float gravity;        ///< On its projectile, in m/s^2.
    int32_t pierce;       ///< How many bodies it passes through before the one that stops it.
    /// Above 0, its damage falls on all that is within this many metres of where it ends, and in sight.
    float blast_radius;
    float blast_falloff;  ///< The share of a blast's damage that is lost at the edge.
    uint32_t hurt_mask;   ///< The layers of the agents that it hurts. It passes through the others, and its owner.
    uint32_t target_mask; ///< The layers of the targets that it hurts.
    uint32_t stop_mask;   ///< The layers of the colliders that stop it. With any, props and blocking modifiers do too.
    throng_bool hurts_props; ///< Whether breakable props take its damage.
    uint32_t reserved[8];    ///< Room to grow.
} throng_weapon;

#endif
