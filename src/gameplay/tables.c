// Those of queries, combat, props and the player.
#include "gameplay/tables.h"

#include "base/error.h"
#include "collision/collider_params.h"
#include "gameplay/gameplay.h"
#include "throng/player.h"

#define DIRECTION_ROW(help) VEC3_ROW(direction, "", 0, -1e6, 1e6, help)

static const char *const query_names[] = {"first_hit", "all_hits", "sphere", "capsule", "box", "cone", "nearest", NULL};
static const char *const positions_names[] = {"simulated", "drawn", NULL};

#define OWNER throng_query_def
static const throng_param query_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(kind, THRONG_QUERY_FIRST_HIT, query_names, "What it asks."),
    POSITION_ROW(from, "Where it starts."),
    POSITION_ROW(to, "Where it ends."),
    FLOAT_ROW(radius, "m", 0, 0, THRONG_UNLIMITED_SIGHT, "0 makes a ray."),
    VEC3_ROW(half_extents, "m", 0.5, 0, THRONG_MAX_COORDINATE, "Of a box."),
    GROUP_ROW(rotation, thg_quat_table, "Of a box."),
    FLOAT_ROW(half_angle_deg, "deg", 30, 0, 90, "Of a cone."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that it finds."),
    MASK_ROW(collider_mask, 0, "The layers of the colliders that it finds."),
    ENUM_ROW(positions, THRONG_POSITIONS_SIMULATED, positions_names, "Where it takes agents to be."),
};
const throng_param_table thg_query_def_table = DEF_TABLE("query_def", query_rows, positions, NULL);
#undef OWNER

#define OWNER throng_combat_settings
static const throng_param combat_rows[] = {
    FLOAT_ROW(knockback_decay, "1/s", 5, 0.1, 100, "How fast knockback fades."),
    MASK_ROW(cover_mask, UINT32_MAX, "The layers of the colliders that agents cannot strike through."),
    BOOL_ROW(report_only, 0,
             "Whether attacks, weapons and triggers only raise events, and the game applies the damage."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_combat_settings_table = GROUP_TABLE("combat_settings", combat_rows, NULL);
#undef OWNER

#define OWNER throng_blow_def
static const throng_param blow_rows[] = {
    OPAQUE_ROW(size),
    GROUP_ROW(damage, thg_damage_table, "What it does."),
    DIRECTION_ROW("Of its knockback."),
    OPAQUE_ROW(source),
};
const throng_param_table thg_blow_def_table = DEF_TABLE("blow_def", blow_rows, source, NULL);
#undef OWNER

#define OWNER throng_blast_def
static const throng_param blast_rows[] = {
    OPAQUE_ROW(size),
    GROUP_ROW(damage, thg_damage_table, "What it does at its centre. Knockback is outward."),
    POSITION_ROW(position, "Of its centre."),
    FLOAT_ROW(radius, "m", 3, 0, THRONG_UNLIMITED_SIGHT, "How far it reaches, to the surface of a body."),
    FLOAT_ROW(falloff, "", 0.5, 0, 1, "The share of its amount and its impulses that is lost at the edge."),
    MASK_ROW(hurt_mask, UINT32_MAX, "The layers of the agents that it hurts."),
    MASK_ROW(target_mask, 0, "The layers of the targets that it hurts."),
    MASK_ROW(cover_mask, UINT32_MAX, "The layers of the colliders that shelter from it; 0 for no cover."),
    BOOL_ROW(hurts_props, 0, "Whether breakable props take its damage."),
    OPAQUE_ROW(source),
};
const throng_param_table thg_blast_def_table = DEF_TABLE("blast_def", blast_rows, source, NULL);
#undef OWNER

#define OWNER throng_shot_def
static const throng_param shot_rows[] = {
    OPAQUE_ROW(size),
    GROUP_ROW(weapon, thg_weapon_table, "What is fired."),
    POSITION_ROW(from, "The muzzle."),
    DIRECTION_ROW("The way that it goes."),
    OPAQUE_ROW(owner),
};
const throng_param_table thg_shot_def_table = DEF_TABLE("shot_def", shot_rows, owner, NULL);
#undef OWNER

#define OWNER throng_turret_def
static const throng_param turret_rows[] = {
    OPAQUE_ROW(size),
    GROUP_ROW(weapon, thg_weapon_table, "What it fires."),
    POSITION_ROW(position, "Of its muzzle; from the feet of what it rides on."),
    OPAQUE_ROW(carrier),
    FLOAT_ROW(interval, "s", 0.5, 0, 3600, "Time between shots."),
    BOOL_ROW(enabled, 1, "Whether it fires."),
};
const throng_param_table thg_turret_def_table = DEF_TABLE("turret_def", turret_rows, enabled, NULL);
#undef OWNER

static const char *const trigger_shape_names[] = {"sphere", "box", NULL};

#define OWNER throng_trigger_def
static const throng_param trigger_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(shape, THRONG_TRIGGER_SPHERE, trigger_shape_names, "Its outline."),
    POSITION_ROW(position, "Of its centre; from the feet of what it rides on."),
    FLOAT_ROW(yaw, "rad", 0, -1000, 1000, "Of a box."),
    VEC3_ROW(half_extents, "m", 1, 0, THRONG_MAX_COORDINATE, "Of a box."),
    FLOAT_ROW(radius, "m", 1, 0, THRONG_UNLIMITED_SIGHT, "Of a sphere."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that it notices."),
    MASK_ROW(cover_mask, UINT32_MAX, "The layers of the colliders that hide an agent from its centre; 0 for none."),
    GROUP_ROW(damage, thg_zero_damage_table,
              "To an agent as it enters, and again at each interval. Knockback is outward."),
    FLOAT_ROW(interval, "s", 0.5, 0, 3600, "Time between blows to one agent."),
    OPAQUE_ROW(carrier),
    FLOAT_ROW(orbit_speed, "rad/s", 0, -100, 100, "How fast it circles its carrier."),
    BOOL_ROW(enabled, 1, "Whether it notices anyone."),
};
const throng_param_table thg_trigger_def_table = DEF_TABLE("trigger_def", trigger_rows, enabled, NULL);
#undef OWNER

static const char *const prop_kind_names[] = {"breakable", "pushable", "sliding", "kinematic", NULL};

#define OWNER throng_prop_def
static const throng_param prop_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(kind, THRONG_PROP_BREAKABLE, prop_kind_names, "What the crowd does to it."),
    VEC3_ROW(position, "m", 0, 200 - THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE - 200, "Of its centre."),
    FLOAT_ROW(yaw, "rad", 0, -1000, 1000, "About that."),
    VEC3_ROW(half_extents, "m", 0.5, 0.01, 100, "Of its box."),
    BOOL_ROW(open, 0, "Whether it is out of the way, as an open door is."),
    FLOAT_ROW(health, "", 500, MIN_HEALTH, MAX_HEALTH, "Of a breakable one, when it is whole."),
    FLOAT_ROW(detour, "m", 20, 0, 200, "The longest way round that routes prefer to breaking it, when it is whole."),
    BOOL_ROW(blocks_routes, 0, "Whether routes go round one that is not breakable, instead of through it."),
    FLOAT_ROW(force_per_agent, "N", 100, 0, 1e9, "What each pressing agent adds."),
    FLOAT_ROW(max_crowd_force, "N", 1000, 0, 1e9, "The cap on their sum."),
    FLOAT_ROW(mass, "kg", 50, 0.001, 1e9, "Of a sliding one."),
    FLOAT_ROW(drag, "1/s", 4, 0, 1000, "How fast that loses speed."),
    OPAQUE_ROW(reserved),
    UINT64_ROW(user_data, 0, "The game's own."),
};
const throng_param_table thg_prop_def_table = DEF_TABLE("prop_def", prop_rows, user_data, NULL);
#undef OWNER

#define OWNER throng_player_def
static const throng_param player_rows[] = {
    OPAQUE_ROW(size),
    POSITION_ROW(position, "Of its feet."),
    VEC3_ROW(move, "m", 0, -100, 100, "That it wants to make."),
    FLOAT_ROW(seconds, "s", 1.0 / 60, 0, 10, "That the move takes."),
    FLOAT_ROW(radius, "m", 0.5, 0.05, 25, "Of its body."),
    FLOAT_ROW(height, "m", 1.8, 0.01, 1000, "Of its body."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that are solid to it."),
    FLOAT_ROW(crowd_radius, "m", 0.5, 0.01, 25, "The gap within which bodies ahead slow it."),
    FLOAT_ROW(crowd_strength, "", 0.3, 0, 1, "The share of its move that one body, touching and dead ahead, takes."),
    FLOAT_ROW(push_speed, "m/s", 0, 0, 100, "How fast bodies that press on one side push it."),
    FLOAT_ROW(slide_off_speed, "m/s", 4, 0, 100, "How fast it leaves bodies that it overlaps."),
    MASK_ROW(obstacle_mask, 0, "The layers of the colliders that it slides along."),
    MASK_ROW(ground_mask, 0, "The layers that it stands on."),
};
const throng_param_table thg_player_def_table = DEF_TABLE("player_def", player_rows, ground_mask, NULL);
#undef OWNER
