// The decoder of format 1 of saved worlds, which rewrites the old bytes as the sections that today's reader takes. It
// uses none of today's structs or limits, and nothing here may ever change.
//
// Format 1 is the first release's structs as they lay in memory, in the order of thg_decode_world_format_1. A list is
// its length in 4 bytes, and then its items.
#include "persist/format_1_world.h"

#include "base/serialize/frozen_record.h"
#include "base/serialize/sections.h"
#include "persist/format_1_defs.h"

#include <stdio.h>

static const record_field vec2_fields[] = {F32_AT(0, "x"), F32_AT(4, "z")};
static const record_type old_vec2 = FROZEN_TYPE(8, vec2_fields);

static const record_field world_pos_fields[] = {
    I32_AT(0, "fixed_x"),
    I32_AT(4, "fixed_z"),
    F32_AT(8, "y"),
};
static const record_type old_world_pos = FROZEN_TYPE(12, world_pos_fields);

static const record_field transform_fields[] = {
    STRUCT_AT(0, "position", thg_format_1_vec3, 12),
    STRUCT_AT(12, "x_axis", thg_format_1_vec3, 12),
    STRUCT_AT(24, "y_axis", thg_format_1_vec3, 12),
    STRUCT_AT(36, "z_axis", thg_format_1_vec3, 12),
};
static const record_type old_transform = FROZEN_TYPE(48, transform_fields);

static const record_field bounds_fields[] = {STRUCT_AT(0, "min", thg_format_1_vec3, 12),
                                             STRUCT_AT(12, "max", thg_format_1_vec3, 12)};
static const record_type old_bounds = FROZEN_TYPE(24, bounds_fields);

static const record_field outline_fields[] = {
    STRUCT_AT(0, "centre", old_world_pos, 12),
    STRUCT_AT(12, "forward", old_vec2, 8),
    STRUCT_AT(20, "half_extents", old_vec2, 8),
    F32_AT(28, "radius"),
    U32_AT(32, "owner"),
};
static const record_type old_outline = FROZEN_TYPE(36, outline_fields);

static const record_field arrival_event_fields[] = {
    U64_AT(0, "step"),
    U64_AT(8, "user_data"),
    STRUCT_AT(16, "agent", thg_format_1_id, 8),
    STRUCT_AT(24, "target", thg_format_1_id, 8),
    STRUCT_AT(32, "order", thg_format_1_id, 8),
};
static const record_type old_arrival_event = FROZEN_TYPE(40, arrival_event_fields);

static const record_field crush_event_fields[] = {
    U64_AT(0, "step"),
    U64_AT(8, "user_data"),
    STRUCT_AT(16, "agent", thg_format_1_id, 8),
    STRUCT_AT(24, "collider", thg_format_1_id, 8),
};
static const record_type old_crush_event = FROZEN_TYPE(32, crush_event_fields);

static const record_field fall_event_fields[] = {
    U64_AT(0, "step"),
    U64_AT(8, "user_data"),
    STRUCT_AT(16, "agent", thg_format_1_id, 8),
};
static const record_type old_fall_event = FROZEN_TYPE(24, fall_event_fields);

static const record_field attack_event_fields[] = {
    U64_AT(0, "step"),
    STRUCT_AT(8, "attacker", thg_format_1_ref, 12),
    STRUCT_AT(20, "victim", thg_format_1_ref, 12),
    STRUCT_AT(32, "from", thg_format_1_vec3, 12),
    STRUCT_AT(44, "to", thg_format_1_vec3, 12),
};
static const record_type old_attack_event = FROZEN_TYPE(56, attack_event_fields);

static const record_field damage_event_fields[] = {
    U64_AT(0, "step"),
    U64_AT(8, "user_data"),
    STRUCT_AT(16, "victim", thg_format_1_ref, 12),
    STRUCT_AT(28, "source", thg_format_1_ref, 12),
    STRUCT_AT(40, "owner", thg_format_1_ref, 12),
    I32_AT(52, "tag"),
    I32_AT(56, "hitbox"),
    F32_AT(60, "amount"),
    F32_AT(64, "knockback"),
    STRUCT_AT(68, "point", thg_format_1_vec3, 12),
    STRUCT_AT(80, "direction", thg_format_1_vec3, 12),
};
static const record_type old_damage_event = FROZEN_TYPE(96, damage_event_fields);

static const record_field death_event_fields[] = {
    U64_AT(0, "step"),
    U64_AT(8, "user_data"),
    STRUCT_AT(16, "agent", thg_format_1_id, 8),
    STRUCT_AT(24, "archetype", thg_format_1_archetype_id, 4),
    STRUCT_AT(28, "position", thg_format_1_vec3, 12),
    STRUCT_AT(40, "source", thg_format_1_ref, 12),
    STRUCT_AT(52, "owner", thg_format_1_ref, 12),
    I32_AT(64, "tag"),
    I32_AT(68, "hitbox"),
    STRUCT_AT(72, "target", thg_format_1_id, 8),
};
static const record_type old_death_event = FROZEN_TYPE(80, death_event_fields);

static const record_field impact_event_fields[] = {
    U64_AT(0, "step"),
    STRUCT_AT(8, "source", thg_format_1_ref, 12),
    STRUCT_AT(20, "owner", thg_format_1_ref, 12),
    STRUCT_AT(32, "what", thg_format_1_ref, 12),
    I32_AT(44, "tag"),
    STRUCT_AT(48, "point", thg_format_1_vec3, 12),
    STRUCT_AT(60, "normal", thg_format_1_vec3, 12),
};
static const record_type old_impact_event = FROZEN_TYPE(72, impact_event_fields);

static const record_field trigger_event_fields[] = {
    U64_AT(0, "step"),
    U64_AT(8, "user_data"),
    STRUCT_AT(16, "agent", thg_format_1_id, 8),
    STRUCT_AT(24, "trigger", thg_format_1_id, 8),
    I32_AT(32, "entered"),
};
static const record_type old_trigger_event = FROZEN_TYPE(40, trigger_event_fields);

static const record_field break_event_fields[] = {
    U64_AT(0, "step"),
    U64_AT(8, "user_data"),
    STRUCT_AT(16, "prop", thg_format_1_id, 8),
    STRUCT_AT(24, "source", thg_format_1_ref, 12),
    STRUCT_AT(36, "owner", thg_format_1_ref, 12),
};
static const record_type old_break_event = FROZEN_TYPE(48, break_event_fields);

static const record_field population_event_fields[] = {
    U64_AT(0, "step"),
    U64_AT(8, "user_data"),
    STRUCT_AT(16, "agent", thg_format_1_id, 8),
    STRUCT_AT(24, "archetype", thg_format_1_archetype_id, 4),
    STRUCT_AT(28, "position", thg_format_1_vec3, 12),
    STRUCT_AT(40, "director", thg_format_1_id, 8),
};
static const record_type old_population_event = FROZEN_TYPE(48, population_event_fields);

static const record_field encounter_event_fields[] = {U64_AT(0, "step"), STRUCT_AT(8, "director", thg_format_1_id, 8)};
static const record_type old_encounter_event = FROZEN_TYPE(16, encounter_event_fields);

static const record_field link_event_fields[] = {
    U64_AT(0, "step"),
    U64_AT(8, "user_data"),
    STRUCT_AT(16, "agent", thg_format_1_id, 8),
    STRUCT_AT(24, "link", thg_format_1_id, 8),
    I32_AT(32, "entered"),
    I32_AT(36, "backward"),
};
static const record_type old_link_event = FROZEN_TYPE(40, link_event_fields);

static const record_field attention_event_fields[] = {
    U64_AT(0, "step"),
    U64_AT(8, "user_data"),
    STRUCT_AT(16, "agent", thg_format_1_id, 8),
    STRUCT_AT(24, "quarry", thg_format_1_ref, 12),
    I32_AT(36, "acquired"),
};
static const record_type old_attention_event = FROZEN_TYPE(40, attention_event_fields);

static const record_field status_effects_fields[] = {
    U32_AT(0, "agent"),
    BITS_AT(4, "attacking", U32, 0x1),
    BITS_AT(4, "recovering", U32, 0x2),
    BITS_AT(4, "knocked_back", U32, 0x4),
    BITS_AT(4, "agent_removed", U32, 0x8),
    BITS_AT(4, "ranged_attack", U32, 0x10),
    F32_AT(8, "base_speed_multiplier"),
    F32_AT(12, "attack_time"),
    F32_AT(16, "cooldown"),
    F32_AT(20, "contact_cooldown"),
    STRUCT_AT(24, "victim", thg_format_1_ref, 12),
    F32_AT(36, "hit_time"),
    F32_AT(40, "stun_time"),
    F32_AT(44, "invulnerable_time"),
    F32_AT(48, "slow"),
    F32_AT(52, "slow_time"),
    F32_AT(56, "burn"),
    F32_AT(60, "burn_time"),
    F32_AT(64, "burn_unapplied_time"),
    STRUCT_AT(68, "burn_source", thg_format_1_ref, 12),
    STRUCT_AT(80, "burn_owner", thg_format_1_ref, 12),
    I32_AT(92, "burn_tag"),
};
static const record_type old_status_effects = FROZEN_TYPE(96, status_effects_fields);

static const record_field corpse_fields[] = {
    STRUCT_AT(0, "id", thg_format_1_id, 8),
    U32_AT(8, "archetype"),
    STRUCT_AT(12, "position", old_world_pos, 12),
    STRUCT_AT(24, "velocity", thg_format_1_vec3, 12),
    F32_AT(36, "yaw"),
    F32_AT(40, "age"),
    F32_AT(44, "scale"),
    I32_AT(48, "variant"),
};
static const record_type old_corpse = FROZEN_TYPE(52, corpse_fields);

static const record_field projectile_fields[] = {
    STRUCT_AT(0, "weapon", thg_format_1_weapon, 144),
    STRUCT_AT(144, "owner", thg_format_1_ref, 12),
    STRUCT_AT(156, "position", thg_format_1_vec3, 12),
    STRUCT_AT(168, "velocity", thg_format_1_vec3, 12),
    F32_AT(180, "age"),
    I32_AT(184, "pierced"),
};
static const record_type old_projectile = FROZEN_TYPE(188, projectile_fields);

static const record_field turret_fields[] = {STRUCT_AT(0, "def", thg_format_1_turret_def, 180),
                                             F32_AT(180, "cooldown")};
static const record_type old_turret = FROZEN_TYPE(184, turret_fields);

static const record_field trigger_fields[] = {STRUCT_AT(0, "def", thg_format_1_trigger_def, 136),
                                              F32_AT(136, "orbit_angle")};
static const record_type old_trigger = FROZEN_TYPE(140, trigger_fields);

static const record_field prop_fields[] = {
    STRUCT_AT(0, "def", thg_format_1_prop_def, 80), STRUCT_AT(80, "modifier", thg_format_1_id, 8),
    STRUCT_AT(88, "collider", thg_format_1_id, 8),  F32_AT(96, "damage_taken"),
    STRUCT_AT(100, "velocity", old_vec2, 8),        I32_AT(108, "pressing_count"),
};
static const record_type old_prop = FROZEN_TYPE(112, prop_fields);

static const record_field spawner_fields[] = {STRUCT_AT(0, "def", thg_format_1_spawner_def, 836)};
static const record_type old_spawner = FROZEN_TYPE(836, spawner_fields);

static const record_field director_fields[] = {
    STRUCT_AT(0, "def", thg_format_1_director_def, 184),
    F64_AT(184, "pending"),
    F64_AT(192, "age"),
    I32_AT(200, "alive"),
    I32_AT(204, "spawned"),
    I32_AT(208, "failures"),
    I32_AT(212, "finished"),
};
static const record_type old_director = FROZEN_TYPE(216, director_fields);

static const record_field link_fields[] = {STRUCT_AT(0, "def", thg_format_1_link_def, 72),
                                           U64_AT(72, "next_entry_step")};
static const record_type old_link = FROZEN_TYPE(80, link_fields);

static const record_field link_traversal_fields[] = {
    U64_AT(0, "user_data"),
    STRUCT_AT(8, "agent", thg_format_1_id, 8),
    STRUCT_AT(16, "link", thg_format_1_id, 8),
    I32_AT(24, "backward"),
    I32_AT(28, "has_entered"),
    I32_AT(32, "path"),
    F32_AT(36, "duration"),
    F32_AT(40, "arc_height"),
    F32_AT(44, "elapsed"),
    STRUCT_AT(48, "start", old_world_pos, 12),
    STRUCT_AT(60, "entrance", old_world_pos, 12),
    STRUCT_AT(72, "end", old_world_pos, 12),
};
static const record_type old_link_traversal = FROZEN_TYPE(88, link_traversal_fields);

static const record_field trigger_occupant_fields[] = {
    U64_AT(0, "user_data"),
    STRUCT_AT(8, "trigger", thg_format_1_id, 8),
    STRUCT_AT(16, "agent", thg_format_1_id, 8),
    F32_AT(24, "cooldown"),
};
static const record_type old_trigger_occupant = FROZEN_TYPE(32, trigger_occupant_fields);

static const record_field view_fields[] = {ARRAY_AT(0, "matrix", F32, 64)};
static const record_type old_view = FROZEN_TYPE(64, view_fields);

static const record_field player_heading_fields[] = {STRUCT_AT(0, "player", thg_format_1_id, 8),
                                                     STRUCT_AT(8, "direction", old_vec2, 8)};
static const record_type old_player_heading = FROZEN_TYPE(16, player_heading_fields);

static const record_field recycler_counts_fields[] = {
    U32_AT(4, "ticks"),        U64_AT(8, "candidates"), U64_AT(16, "recycled"),  U64_AT(24, "kept_behind"),
    U64_AT(32, "unplaced"),    U64_AT(40, "too_near"),  U64_AT(48, "on_screen"), U64_AT(56, "unwalkable"),
    U64_AT(64, "unreachable"), U64_AT(72, "occupied"),
};
static const record_type old_recycler_counts = FROZEN_TYPE(80, recycler_counts_fields);

static const record_field salts_fields[] = {
    U32_AT(0, "max_speed"),   U32_AT(4, "acceleration"), U32_AT(8, "braking"),
    U32_AT(12, "response"),   U32_AT(16, "turn_speed"),  U32_AT(20, "turn_acceleration"),
    U32_AT(24, "orbit_side"), U32_AT(28, "idle_phase"),  U32_AT(32, "separation"),
    U32_AT(36, "idle_x"),     U32_AT(40, "idle_z"),      U32_AT(44, "wake_probe"),
    U32_AT(48, "fan_out"),    U32_AT(52, "gameplay"),
};
static const record_type old_salts = FROZEN_TYPE(56, salts_fields);

static const record_field archetype_fields[] = {
    STRUCT_AT(0, "def", thg_format_1_archetype_def, 1696),
    I32_AT(1696, "population"),
    I32_AT(1700, "variant.base"),
    I32_AT(1704, "variant.size_step"),
    I32_AT(1708, "variant.drive"),
};
static const record_type old_archetype = FROZEN_TYPE(1712, archetype_fields);

static const record_field target_fields[] = {
    STRUCT_AT(0, "def", thg_format_1_target_def, 124),
    STRUCT_AT(124, "velocity", thg_format_1_vec3, 12),
    STRUCT_AT(136, "last_position", thg_format_1_vec3, 12),
    I32_AT(148, "steps_unmoved"),
    I32_AT(152, "velocity_given"),
    I32_AT(156, "slot"),
    I32_AT(164, "readout.touching"),
    F32_AT(168, "readout.pressure"),
    F32_AT(172, "readout.push.x"),
    F32_AT(176, "readout.push.z"),
    ARRAY_AT(180, "readout.blocked", F32, 32),
};
static const record_type old_target = FROZEN_TYPE(212, target_fields);

static const record_field goal_fields[] = {
    STRUCT_AT(0, "id", thg_format_1_id, 8),
    STRUCT_AT(8, "position", old_world_pos, 12),
    STRUCT_AT(20, "velocity", old_vec2, 8),
    F32_AT(28, "radius"),
    F32_AT(32, "height"),
    F32_AT(36, "priority"),
    U32_AT(40, "layer_bit"),
    I32_AT(44, "destination"),
    STRUCT_AT(48, "announced_position", old_world_pos, 12),
    F32_AT(60, "crowd_area"),
    F32_AT(64, "settled_area"),
    U32_AT(68, "route_version"),
    BITS_AT(72, "is_new", U32, 0x1),
    BITS_AT(72, "has_moved", U32, 0x2),
    BITS_AT(72, "was_rerouted", U32, 0x4),
    I32_AT(76, "first_part"),
    I32_AT(80, "part_count"),
};
static const record_type old_goal = FROZEN_TYPE(84, goal_fields);

static const record_field order_fields[] = {
    STRUCT_AT(0, "goal", old_goal, 84), I32_AT(84, "engage"),     I32_AT(88, "is_noise"), I32_AT(92, "distracts"),
    I32_AT(96, "has_new_followers"),    F32_AT(100, "time_left"),
};
static const record_type old_order = FROZEN_TYPE(104, order_fields);

static const record_field ground_point_fields[] = {I32_AT(0, "fixed_x"), I32_AT(4, "fixed_z")};
static const record_type old_ground_point = FROZEN_TYPE(8, ground_point_fields);

static const record_field bodies_fields[] = {
    I32_AT(0, "position.fixed_x"),
    I32_AT(4, "position.fixed_z"),
    STRUCT_AT(8, "velocity", old_vec2, 8),
    BITS_AT(16, "heading.x", I32, 0xffff),
    BITS_AT(16, "heading.z", I32, 0xffff0000),
    BITS_AT(20, "archetype", U32, 0x3ff),
    BITS_AT(20, "goal", U32, 0xffc00),
    BITS_AT(20, "asleep", U32, 0x100000),
    BITS_AT(20, "holding", U32, 0x200000),
    BITS_AT(20, "steered_externally", U32, 0x400000),
    BITS_AT(20, "fighting", U32, 0x800000),
    BITS_AT(20, "settled", U32, 0x1000000),
    BITS_AT(20, "surrendered", U32, 0x2000000),
    BITS_AT(20, "sees_target", U32, 0x4000000),
    BITS_AT(20, "dodging", U32, 0x8000000),
    BITS_AT(20, "passes_left", U32, 0x10000000),
    BITS_AT(20, "aloft", U32, 0x20000000),
    BITS_AT(20, "climbing", U32, 0x40000000),
    F32_AT(24, "position.y"),
    U32_AT(28, "index"),
};
static const record_type old_bodies = FROZEN_TYPE(32, bodies_fields);

static const record_field steering_states_fields[] = {
    BITS_AT(0, "wait_steps", U32, 0xff),
    BITS_AT(0, "tier", U32, 0x300),
    BITS_AT(0, "state", U32, 0xc00),
    BITS_AT(0, "travel", U32, 0x3000),
    BITS_AT(0, "target_hidden", U32, 0x4000),
    BITS_AT(0, "has_turn", U32, 0x8000),
    BITS_AT(0, "wandering", U32, 0x10000),
    BITS_AT(0, "event_arrived", U32, 0x20000),
    BITS_AT(0, "event_crushed", U32, 0x40000),
    BITS_AT(0, "event_fell", U32, 0x80000),
    BITS_AT(0, "still_crushed", U32, 0x100000),
    BITS_AT(0, "off_route", U32, 0x200000),
    BITS_AT(0, "knocked_back", U32, 0x400000),
    BITS_AT(0, "event_at_link", U32, 0x800000),
    BITS_AT(4, "facing.x", I32, 0xffff),
    BITS_AT(4, "facing.z", I32, 0xffff0000),
    F32_AT(8, "turn_rate"),
    F32_AT(12, "speed_multiplier"),
    BITS_AT(16, "rest_anchor.x", U32, 0xffff),
    BITS_AT(16, "rest_anchor.z", U32, 0xffff0000),
    F32_AT(20, "rest_time"),
    BITS_AT(24, "queue_time", I32, 0xffff),
    BITS_AT(24, "passing_side_time", I32, 0xffff0000),
    BITS_AT(28, "steering_strength", I32, 0xffff),
    BITS_AT(28, "awareness", I32, 0xffff0000),
};
static const record_type old_steering_states = FROZEN_TYPE(32, steering_states_fields);

static const record_field user_data_fields[] = {U64_AT(0, "user_data")};
static const record_type old_user_data = FROZEN_TYPE(8, user_data_fields);

static const record_field target_overrides_fields[] = {STRUCT_AT(0, "target_override", thg_format_1_id, 8)};
static const record_type old_target_overrides = FROZEN_TYPE(8, target_overrides_fields);

static const record_field external_steering_fields[] = {STRUCT_AT(0, "external_steering", old_vec2, 8)};
static const record_type old_external_steering = FROZEN_TYPE(8, external_steering_fields);

static const record_field homes_fields[] = {STRUCT_AT(0, "home", old_ground_point, 8)};
static const record_type old_homes = FROZEN_TYPE(8, homes_fields);

static const record_field target_last_seen_fields[] = {STRUCT_AT(0, "target_last_seen", old_ground_point, 8)};
static const record_type old_target_last_seen = FROZEN_TYPE(8, target_last_seen_fields);

static const record_field vertical_states_fields[] = {F32_AT(0, "fall_speed"), F32_AT(4, "support_y")};
static const record_type old_vertical_states = FROZEN_TYPE(8, vertical_states_fields);

static const record_field gameplay_states_fields[] = {
    F32_AT(0, "damage_taken"),
    U32_AT(4, "status_effects"),
    U32_AT(8, "director"),
    F32_AT(12, "unseen_time"),
};
static const record_type old_gameplay_states = FROZEN_TYPE(16, gameplay_states_fields);

static const record_field perceptions_fields[] = {
    BITS_AT(0, "group_pull.x", I32, 0xffff),
    BITS_AT(0, "group_pull.z", I32, 0xffff0000),
    BITS_AT(4, "follow_direction.x", I32, 0xffff),
    BITS_AT(4, "follow_direction.z", I32, 0xffff0000),
};
static const record_type old_perceptions = FROZEN_TYPE(8, perceptions_fields);

static const record_field turn_change_steps_fields[] = {U32_AT(0, "turn_change_step")};
static const record_type old_turn_change_steps = FROZEN_TYPE(4, turn_change_steps_fields);

static const record_field extras_fields[] = {
    STRUCT_AT(0, "hostile", thg_format_1_id, 8),
    STRUCT_AT(8, "hostile_position", old_ground_point, 8),
    F32_AT(16, "hostile_stop_distance"),
    F32_AT(20, "scale"),
    STRUCT_AT(24, "driven_velocity", old_vec2, 8),
    I32_AT(32, "clip"),
    I32_AT(36, "variant"),
};
static const record_type old_extras = FROZEN_TYPE(40, extras_fields);

static const record_field collider_fields[] = {
    STRUCT_AT(0, "def", thg_format_1_collider_def, 96),
    BITS_AT(96, "baked", U32, 0x1),
    BITS_AT(96, "flat_ends", U32, 0x2),
    BITS_AT(96, "rebake_queued", U32, 0x4),
    STRUCT_AT(100, "previous_transform", old_transform, 48),
};
static const record_type old_collider = FROZEN_TYPE(148, collider_fields);

static const record_field footprint_fields[] = {
    STRUCT_AT(0, "centre", thg_format_1_vec3, 12),
    STRUCT_AT(12, "forward", old_vec2, 8),
    STRUCT_AT(20, "half_extents", thg_format_1_vec3, 12),
    F32_AT(32, "radius"),
    I32_AT(36, "route"),
    F32_AT(40, "cost"),
    U32_AT(44, "exempt_layers"),
};
static const record_type old_footprint = FROZEN_TYPE(48, footprint_fields);

static const record_field modifier_fields[] = {
    STRUCT_AT(0, "def", thg_format_1_modifier_def, 68),
    STRUCT_AT(68, "blocker", thg_format_1_id, 8),
    STRUCT_AT(76, "footprint", old_footprint, 48),
    U32_AT(124, "owner"),
};
static const record_type old_modifier = FROZEN_TYPE(128, modifier_fields);

static const record_field u32_value_fields[] = {U32_AT(0, "value")};
static const record_type old_u32_value = FROZEN_TYPE(4, u32_value_fields);

static const record_field i32_value_fields[] = {I32_AT(0, "value")};
static const record_type old_i32_value = FROZEN_TYPE(4, i32_value_fields);

static const record_field u64_value_fields[] = {U64_AT(0, "value")};
static const record_type old_u64_value = FROZEN_TYPE(8, u64_value_fields);

static const record_field f64_value_fields[] = {F64_AT(0, "value")};
static const record_type old_f64_value = FROZEN_TYPE(8, f64_value_fields);

static const record_field byte_fields[] = {ARRAY_AT(0, "value", U8, 1)};
static const record_type old_byte = FROZEN_TYPE(1, byte_fields);

typedef struct decoder {
    byte_stream input; // after it has overrun, nothing more is written
    byte_stream *sections;
    const char *scope; // the start of the sections' names, with its dot
} decoder;

static uint32_t read_count(decoder *self) { return (uint32_t)stream_number(&self->input, 0, 4); }

static void begin_section(decoder *self, const char *name, const record_type *type, size_t count)
{
    char full_name[MAX_STORED_NAME];
    (void)snprintf(full_name, sizeof full_name, "%s%s", self->scope, name);
    thg_section_begin(self->sections, full_name, type, count);
}

// Makes a section of the next `count` records, and returns where they are in the input.
static const uint8_t *copy_items(decoder *self, const char *name, const record_type *type, uint64_t count)
{
    const uint8_t *records = stream_skip_items(&self->input, count, type->size);
    if (self->input.overran || !count) return records;
    begin_section(self, name, type, (size_t)count);
    stream_write(self->sections, records, (size_t)count * type->size);
    return records;
}

static void copy_record(decoder *self, const char *name, const record_type *type) { copy_items(self, name, type, 1); }

static void copy_list(decoder *self, const char *name, const record_type *type)
{
    copy_items(self, name, type, read_count(self));
}

typedef struct old_id_pool {
    uint32_t used;
    const uint8_t *generations; // 4 bytes each, and odd for an index that is in use
} old_id_pool;

// Starts a scope with the ids of the things in it.
static old_id_pool copy_id_pool(decoder *self, const char *scope)
{
    self->scope = scope;
    old_id_pool pool = {.used = read_count(self)};
    pool.generations = copy_items(self, "generations", &old_u32_value, pool.used);
    copy_items(self, "links", &old_u32_value, pool.used);
    copy_record(self, "free_count", &old_i32_value);
    copy_record(self, "first_free", &old_u32_value);
    if (self->input.overran) pool.used = 0;
    return pool;
}

static void copy_slot_map(decoder *self, const char *scope, const record_type *type)
{
    copy_items(self, "items", type, copy_id_pool(self, scope).used);
    self->scope = "";
}

static void decode_events(decoder *self)
{
    self->scope = "events.";
    copy_list(self, "last_attention", &old_attention_event);
    copy_list(self, "arrivals", &old_arrival_event);
    copy_list(self, "crushed", &old_crush_event);
    copy_list(self, "falls", &old_fall_event);
    copy_list(self, "attacks", &old_attack_event);
    copy_list(self, "damage", &old_damage_event);
    copy_list(self, "deaths", &old_death_event);
    copy_list(self, "impacts", &old_impact_event);
    copy_list(self, "triggers", &old_trigger_event);
    copy_list(self, "breaks", &old_break_event);
    copy_list(self, "spawns", &old_population_event);
    copy_list(self, "despawns", &old_population_event);
    copy_list(self, "relocations", &old_population_event);
    copy_list(self, "encounters", &old_encounter_event);
    copy_list(self, "links", &old_link_event);
    copy_list(self, "attention", &old_attention_event);
    self->scope = "";
}

static void decode_gameplay(decoder *self)
{
    copy_list(self, "status_effects", &old_status_effects);
    copy_list(self, "corpses", &old_corpse);
    copy_slot_map(self, "projectiles.", &old_projectile);
    copy_slot_map(self, "turrets.", &old_turret);
    copy_slot_map(self, "triggers.", &old_trigger);
    copy_slot_map(self, "props.", &old_prop);
    copy_slot_map(self, "spawners.", &old_spawner);
    copy_slot_map(self, "directors.", &old_director);
    copy_slot_map(self, "links.", &old_link);
    copy_list(self, "link_traversals", &old_link_traversal);
    copy_list(self, "trigger_occupants", &old_trigger_occupant);
    copy_list(self, "projectile_victims", &old_u64_value);
    copy_list(self, "views", &old_view);
    copy_list(self, "player_headings", &old_player_heading);
    copy_record(self, "recycler_counts", &old_recycler_counts);
    copy_record(self, "surface_is_bare", &old_i32_value);
}

static void decode_agents(decoder *self)
{
    static const record_type *const indexed_arrays[] = {
        &old_user_data,       &old_target_overrides, &old_external_steering,
        &old_homes,           &old_target_last_seen, &old_vertical_states,
        &old_gameplay_states, &old_perceptions,      &old_turn_change_steps};
    copy_record(self, "agents.capacity", &old_i32_value);
    uint32_t count = read_count(self), used = copy_id_pool(self, "agents.").used;
    copy_items(self, "by_slot", &old_bodies, count);
    copy_items(self, "by_slot", &old_steering_states, count);
    for (int i = 0; i < COUNT_OF(indexed_arrays); i++) copy_items(self, "by_index", indexed_arrays[i], used);
    copy_list(self, "extras", &old_extras);
    self->scope = "";
}

static void decode_crowd(decoder *self)
{
    copy_record(self, "salts", &old_salts);
    copy_record(self, "muted_behaviours", &old_u32_value);
    copy_list(self, "points_of_interest", &old_world_pos);
    copy_list(self, "archetypes.items", &old_archetype);
    copy_record(self, "archetypes.declared_count", &old_i32_value);
    copy_slot_map(self, "targets.", &old_target);
    copy_list(self, "goal_parts", &old_outline);
    copy_slot_map(self, "orders.", &old_order);
    copy_list(self, "goals", &old_goal);
    copy_record(self, "needs_reselection", &old_i32_value);
    decode_agents(self);
}

// A collider is its def without the size at the start, then its geometry, and then the rest of old_collider.
enum { DEF_SIZE_BYTES = 4, COLLIDER_DEF_BYTES = 92, COLLIDER_STATE_BYTES = 52 };

static uint64_t def_number(const uint8_t *def, size_t offset)
{
    return stream_number(&(byte_stream){def + offset - DEF_SIZE_BYTES, .size = 4}, 0, 4);
}

// Passes over a collider's geometry, and returns where it starts.
static const uint8_t *skip_geometry(byte_stream *input, const uint8_t *def)
{
    enum { SHAPE_AT = 4, COLUMNS_AT = 64, ROWS_AT = 68, VERTEX_COUNT_AT = 76, TRIANGLE_COUNT_AT = 80 };
    enum { MESH = 3, HEIGHTFIELD = 4, TILE_GRID = 5 };
    uint64_t cells = def_number(def, COLUMNS_AT) * def_number(def, ROWS_AT);
    switch (def_number(def, SHAPE_AT)) {
    case MESH:
        return stream_skip_items(input, def_number(def, VERTEX_COUNT_AT) + def_number(def, TRIANGLE_COUNT_AT), 12);
    case HEIGHTFIELD: return stream_skip_items(input, cells, 4);
    case TILE_GRID: return stream_skip_items(input, cells, 1);
    default: return stream_skip(input, 0);
    }
}

// Passes over some colliders, and writes their records to one stream and their geometry to another.
static void split_colliders(byte_stream *input, size_t count, byte_stream *records, byte_stream *geometry)
{
    for (size_t i = 0; i < count; i++) {
        const uint8_t *def = stream_skip(input, COLLIDER_DEF_BYTES);
        if (input->overran) return;
        const uint8_t *arrays = skip_geometry(input, def), *state = stream_skip(input, COLLIDER_STATE_BYTES);
        if (input->overran) return;
        stream_number(records, 0, DEF_SIZE_BYTES);
        stream_write(records, def, COLLIDER_DEF_BYTES);
        stream_write(records, state, COLLIDER_STATE_BYTES);
        stream_write(geometry, arrays, (size_t)(state - arrays));
    }
}

static void decode_colliders(decoder *self, const char *scope)
{
    old_id_pool pool = copy_id_pool(self, scope);
    copy_record(self, "bake_count", &old_u32_value);
    size_t count = 0;
    for (size_t index = 0; index < pool.used; index++) count += pool.generations[4 * index] & 1;
    byte_stream first_pass = self->input, geometry = {0};
    begin_section(self, "items", &old_collider, count);
    split_colliders(&first_pass, count, self->sections, &geometry);
    begin_section(self, "geometry", &old_byte, geometry.position);
    split_colliders(&self->input, count, &(byte_stream){0}, self->sections);
    copy_list(self, "movers", &old_i32_value);
    copy_list(self, "tree_order", &old_i32_value);
    self->scope = "";
}

static void decode_modifiers(decoder *self)
{
    uint32_t used = copy_id_pool(self, "modifiers.").used;
    copy_items(self, "items", &old_modifier, used);
    copy_items(self, "applied", &old_footprint, used);
    decode_colliders(self, "modifiers.blockers.");
}

// The surface is a file of its own. All that follows it is the flow fields and the congestion, which only rules 1 read.
static void decode_navigation(decoder *self)
{
    uint32_t has_surface = read_count(self);
    if (has_surface != 1) {
        self->input.overran |= has_surface != 0;
        return;
    }
    uint64_t surface_size = stream_number(&self->input, 0, 8);
    self->input.overran |= !surface_size;
    copy_items(self, "surface", &old_byte, surface_size);
    copy_items(self, "flow_fields", &old_byte, stream_left(&self->input));
}

bool thg_decode_world_format_1(byte_stream contents, byte_stream *sections)
{
    decoder self = {contents, sections, ""};
    copy_record(&self, "settings", &thg_format_1_settings);
    copy_record(&self, "step_count", &old_u64_value);
    copy_record(&self, "step_fraction", &old_f64_value);
    copy_list(&self, "rebake_queue", &old_bounds);
    decode_events(&self);
    decode_gameplay(&self);
    decode_crowd(&self);
    decode_colliders(&self, "colliders.");
    decode_colliders(&self, "prop_colliders.");
    decode_modifiers(&self);
    decode_navigation(&self);
    return !self.input.overran && !stream_left(&self.input);
}
