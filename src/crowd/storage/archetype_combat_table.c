// The parameter tables of an archetype's attacks, hitboxes and animation, and of the damage and weapons that they use.
#include "crowd/storage/archetypes.h"

#define SECONDS_ROW(field, value, help) FLOAT_ROW(field, "s", value, 0, 3600, help)

#define OWNER throng_damage
#define DAMAGE_ROWS(default_amount)                                                                                    \
    FLOAT_ROW(amount, "", default_amount, 0, 1e9, "The health that the victim loses."),                                \
        FLOAT_ROW(knockback, "kg m/s", 0, 0, 1e9,                                                                      \
                  "The impulse along the hit's direction. The velocity that it gives decays, ignores max speed, and "  \
                  "pushes other agents."),                                                                             \
        FLOAT_ROW(launch, "kg m/s", 0, 0, 1e9, "The impulse upward. It needs grounding."),                             \
        SECONDS_ROW(stun_time, 0, "Time without steering or attacking. Of two stuns, the later end counts."),          \
        FLOAT_ROW(slow, "", 0, 0, 1,                                                                                   \
                  "The fraction of its speed that the victim loses. A weaker slow has no effect while a stronger one " \
                  "lasts."),                                                                                           \
        SECONDS_ROW(slow_time, 1, "How long that lasts."),                                                             \
        FLOAT_ROW(burn, "1/s", 0, 0, 1e9, "Further health lost each second. The strongest burn counts."),              \
        SECONDS_ROW(burn_time, 1, "How long that lasts."),                                                             \
        INT_ROW(tag, "", 0, INT32_MIN, INT32_MAX, "The game's own, repeated in events."), OPAQUE_ROW(reserved)
static const throng_param damage_rows[] = {DAMAGE_ROWS(10)}, zero_damage_rows[] = {DAMAGE_ROWS(0)};
const throng_param_table thg_zero_damage_table = GROUP_TABLE("harmless_damage", zero_damage_rows, NULL);
const throng_param_table thg_damage_table = GROUP_TABLE("damage", damage_rows, NULL);
#undef OWNER

#define OWNER throng_weapon
#define WEAPON_ROWS(default_speed, default_range, default_mask)                                                       \
    GROUP_ROW(damage, thg_damage_table, "The damage to each thing that a shot hits."),                                \
        FLOAT_ROW(speed, "m/s", default_speed, 0, 10000,                                                              \
                  "The projectile's speed. With 0 the weapon is hitscan, and hits at once."),                         \
        FLOAT_ROW(range, "m", default_range, 0.01, 10000,                                                             \
                  "How far hitscan reaches, and from how far a turret or an agent fires."),                           \
        SECONDS_ROW(lifetime, 3, "The projectile's lifetime."),                                                       \
        FLOAT_ROW(radius, "m", 0, 0, 100, "The radius of the projectile or the beam."),                               \
        FLOAT_ROW(gravity, "m/s^2", 0, 0, 1000, "The gravity on the projectile."),                                    \
        INT_ROW(pierce, "", 0, 0, THRONG_MAX_AGENTS,                                                                  \
                "How many bodies a shot passes through before the one that stops it."),                               \
        FLOAT_ROW(blast_radius, "m", 0, 0, 10000,                                                                     \
                  "Above 0, its damage falls on all that is this near to where it ends."),                            \
        FLOAT_ROW(blast_falloff, "", 0.5, 0, 1, "The share of that damage which is lost at the edge."),               \
        MASK_ROW(                                                                                                     \
            hurt_mask, default_mask,                                                                                  \
            "The layers of the agents that a shot hurts. It passes through other agents, and through its owner."),    \
        MASK_ROW(target_mask, 0, "The layers of the targets that a shot hurts."),                                     \
        MASK_ROW(stop_mask, UINT32_MAX,                                                                               \
                 "The layers of the colliders that stop a shot. Unless this is 0, props and blocking modifiers stop " \
                 "it too."),                                                                                          \
        BOOL_ROW(hurts_props, 0, "Whether a shot damages breakable props."), OPAQUE_ROW(reserved)
static const throng_param weapon_rows[] = {WEAPON_ROWS(0, 50, UINT32_MAX)},
                          agent_weapon_rows[] = {WEAPON_ROWS(20, 12, 0)};
static const throng_param_table agent_weapon_table = GROUP_TABLE("agent_weapon", agent_weapon_rows, NULL);
const throng_param_table thg_weapon_table = GROUP_TABLE("weapon", weapon_rows, NULL);
#undef OWNER

#define OWNER throng_swing_attack
static const throng_param swing_rows[] = {
    BOOL_ROW(enabled, 0, "Whether the agent has this attack."),
    GROUP_ROW(damage, thg_damage_table, "The damage of one hit."),
    FLOAT_ROW(reach, "m", 0.5, 0, 100, "The gap between the two bodies within which a swing starts and hits."),
    SECONDS_ROW(wind_up, 0.3, "Time before the hit."),
    SECONDS_ROW(recovery, 0.3, "The time after the hit."),
    SECONDS_ROW(cooldown, 0.4, "Further time before the next swing."),
    FLOAT_ROW(pace, "", 0.5, 0, 1,
              "The fraction of its speed that the agent keeps through wind-up and recovery. Behind a fleeing victim it "
              "adds the victim's speed, up to twice this fraction."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table swing_table = GROUP_TABLE("swing_attack", swing_rows, NULL);
#undef OWNER

#define OWNER throng_contact_attack
static const throng_param contact_rows[] = {
    BOOL_ROW(enabled, 0, "Whether the agent has this attack."),
    GROUP_ROW(damage, thg_damage_table, "The damage of one tick."),
    SECONDS_ROW(interval, 0.5, "Time between ticks."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table contact_table = GROUP_TABLE("contact_attack", contact_rows, NULL);
#undef OWNER

#define OWNER throng_ranged_attack
static const throng_param ranged_rows[] = {
    BOOL_ROW(enabled, 0, "Whether the agent has this attack."),
    GROUP_ROW(weapon, agent_weapon_table,
              "The weapon that the agent fires. It hurts the layers in its own masks, and those in the archetype's "
              "hostile and target masks."),
    FLOAT_ROW(muzzle_height, "", 0.75, 0, 2, "The height of the muzzle, as a fraction of the body's height."),
    FLOAT_ROW(spread_deg, "deg", 2, 0, 90, "The most that a shot strays to either side."),
    SECONDS_ROW(wind_up, 0.5, "Time before the shot."),
    SECONDS_ROW(recovery, 0.3, "The time after the shot."),
    SECONDS_ROW(cooldown, 1, "Further time before the next attack."),
    FLOAT_ROW(pace, "", 0, 0, 1, "The fraction of its speed that the agent keeps through wind-up and recovery."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table ranged_table = GROUP_TABLE("ranged_attack", ranged_rows, NULL);
#undef OWNER

#define OWNER throng_attack_profile
static const throng_param attack_rows[] = {
    NAME_ROW(name, "Shown by the inspector."),
    GROUP_ROW(swing, swing_table, "Wind-up, one hit, recovery and cooldown. It misses if the victim has left."),
    GROUP_ROW(contact, contact_table, "Damage that ticks while two bodies touch."),
    GROUP_ROW(ranged, ranged_table, "A shot at a victim in range and in sight. A swing comes first."),
    MASK_ROW(hostile_mask, 0,
             "The layers of the agents that this archetype fights. An agent leaves its route for the nearest one that "
             "it can reach, and resumes afterwards."),
    FLOAT_ROW(aggro_radius, "m", 6, 0, 100, "The gap within which an agent notices a hostile agent."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_attack_table = GROUP_TABLE("attack_profile", attack_rows, NULL);
#undef OWNER

#define OWNER throng_hitbox
static const throng_param hitbox_rows[] = {
    INT_ROW(tag, "", 0, 0, INT32_MAX, "The number that hits report; 0 for no hitbox."),
    VEC3_ROW(position, "m", 0, -1000, 1000, "The centre, relative to the agent's feet, with Z forward."),
    FLOAT_ROW(radius, "m", 0.15, 0.001, 100, "The radius."),
    FLOAT_ROW(damage_factor, "", 1, 0, 1000, "Multiplies the damage of a shot that meets the hitbox."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table hitbox_table = GROUP_TABLE("hitbox", hitbox_rows, NULL);
#undef OWNER

#define OWNER throng_hitbox[THRONG_MAX_HITBOXES]
static const throng_param hitboxes_rows[THRONG_MAX_HITBOXES] = {
    ELEMENT_ROW(0, throng_hitbox, hitbox_table, "A hitbox."),
    ELEMENT_ROW(1, throng_hitbox, hitbox_table, "A hitbox."),
    ELEMENT_ROW(2, throng_hitbox, hitbox_table, "A hitbox."),
    ELEMENT_ROW(3, throng_hitbox, hitbox_table, "A hitbox."),
};
const throng_param_table thg_hitboxes_table = GROUP_TABLE("hitboxes", hitboxes_rows, NULL);
#undef OWNER

#define OWNER throng_animation_profile
static const throng_param animation_rows[] = {
    FLOAT_ROW(stride, "m", 2, 0.01, 1000, "The distance that the agent walks in one loop of its move animation."),
    SECONDS_ROW(hit_time, 0.2, "The length of the hit animation, and of the flash."),
    SECONDS_ROW(corpse_time, 0, "The time for which the agent's corpse is drawn. A corpse blocks nobody."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_animation_table = GROUP_TABLE("animation_profile", animation_rows, NULL);
#undef OWNER
