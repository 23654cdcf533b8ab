// The public defs as format 1 of saves and recordings stores them. Nothing here may ever change.
#include "persist/format_1_defs.h"

#include "base/serialize/frozen_record.h"

static const record_field id_fields[] = {
    U32_AT(0, "index"),
    U32_AT(4, "generation"),
};
const record_type thg_format_1_id = FROZEN_TYPE(8, id_fields);

static const record_field archetype_id_fields[] = {
    U32_AT(0, "index"),
};
const record_type thg_format_1_archetype_id = FROZEN_TYPE(4, archetype_id_fields);

static const record_field ref_fields[] = {
    I32_AT(0, "kind"),
    U32_AT(4, "index"),
    U32_AT(8, "generation"),
};
const record_type thg_format_1_ref = FROZEN_TYPE(12, ref_fields);

static const record_field vec3_fields[] = {
    F32_AT(0, "x"),
    F32_AT(4, "y"),
    F32_AT(8, "z"),
};
const record_type thg_format_1_vec3 = FROZEN_TYPE(12, vec3_fields);

static const record_field mix_entry_fields[] = {
    STRUCT_AT(0, "archetype", thg_format_1_archetype_id, 4),
    F32_AT(4, "weight"),
};
static const record_type mix_entry = FROZEN_TYPE(8, mix_entry_fields);

static const record_field traffic_settings_fields[] = {
    F32_AT(0, "time_gap"),
    F32_AT(4, "lane_width"),
    F32_AT(8, "patience"),
};
static const record_type traffic_settings = FROZEN_TYPE(44, traffic_settings_fields);

static const record_field body_blocking_settings_fields[] = {
    I32_AT(0, "enabled"),
    F32_AT(4, "strength"),
    I32_AT(8, "iterations"),
};
static const record_type body_blocking_settings = FROZEN_TYPE(44, body_blocking_settings_fields);

static const record_field target_blocking_settings_fields[] = {
    I32_AT(0, "enabled"),
};
static const record_type target_blocking_settings = FROZEN_TYPE(20, target_blocking_settings_fields);

static const record_field obstacle_settings_fields[] = {
    I32_AT(0, "enabled"),
    U32_AT(4, "mask"),
    I32_AT(8, "triggers"),
    I32_AT(12, "query_interval"),
};
static const record_type obstacle_settings = FROZEN_TYPE(48, obstacle_settings_fields);

static const record_field grounding_settings_fields[] = {
    I32_AT(0, "enabled"),       U32_AT(4, "mask"),           I32_AT(8, "floor"),
    I32_AT(12, "source"),       F32_AT(16, "max_slope_deg"), F32_AT(20, "max_step_height"),
    F32_AT(24, "probe_radius"), F32_AT(28, "gravity"),       F32_AT(32, "kill_height"),
};
static const record_type grounding_settings = FROZEN_TYPE(68, grounding_settings_fields);

static const record_field stacking_settings_fields[] = {
    I32_AT(0, "enabled"),
    F32_AT(4, "climb_speed"),
    F32_AT(8, "max_height"),
};
static const record_type stacking_settings = FROZEN_TYPE(44, stacking_settings_fields);

static const record_field readout_settings_fields[] = {
    I32_AT(0, "enabled"),
    F32_AT(4, "radius"),
};
static const record_type readout_settings = FROZEN_TYPE(24, readout_settings_fields);

static const record_field targeting_settings_fields[] = {
    I32_AT(0, "max_active_targets"),
    F32_AT(4, "hysteresis"),
    F32_AT(8, "interval"),
};
static const record_type targeting_settings = FROZEN_TYPE(44, targeting_settings_fields);

static const record_field navigation_settings_fields[] = {
    I32_AT(0, "enabled"),
    I32_AT(4, "quality"),
    I32_AT(8, "cell_budget"),
    F32_AT(12, "direct_approach_distance"),
    F32_AT(16, "goal_release_distance"),
    I32_AT(20, "enforce_cell_boundaries"),
    F32_AT(24, "wall_margin"),
    F32_AT(28, "congestion_bias"),
    I32_AT(32, "congestion_reroute"),
    F32_AT(36, "congestion_interval"),
    F32_AT(40, "congestion_max_cost"),
    I32_AT(44, "auto_rebake"),
    I32_AT(48, "rebake_budget"),
    I32_AT(52, "unloading"),
};
static const record_type navigation_settings = FROZEN_TYPE(140, navigation_settings_fields);

static const record_field surrender_settings_fields[] = {
    I32_AT(0, "enabled"),
    F32_AT(4, "counting_radius"),
    I32_AT(8, "enter_count"),
    I32_AT(12, "exit_count"),
};
static const record_type surrender_settings = FROZEN_TYPE(32, surrender_settings_fields);

static const record_field dormancy_settings_fields[] = {
    I32_AT(0, "enabled"),
    F32_AT(4, "window"),
    F32_AT(8, "distance_threshold"),
    F32_AT(12, "wake_look_ahead"),
    F32_AT(16, "wake_half_angle_deg"),
    I32_AT(20, "required_blockers"),
    I32_AT(24, "wake_on_target_move"),
    F32_AT(28, "wake_motion_radius"),
    F32_AT(32, "wake_motion_speed"),
    F32_AT(36, "probe_interval"),
};
static const record_type dormancy_settings = FROZEN_TYPE(72, dormancy_settings_fields);

static const record_field lod_settings_fields[] = {
    I32_AT(0, "enabled"),     F32_AT(4, "reduced_distance"),  F32_AT(8, "cheap_distance"),
    F32_AT(12, "hysteresis"), F32_AT(16, "reduced_interval"), F32_AT(20, "cheap_interval"),
};
static const record_type lod_settings = FROZEN_TYPE(56, lod_settings_fields);

static const record_field combat_settings_fields[] = {
    F32_AT(0, "knockback_decay"),
    U32_AT(4, "cover_mask"),
    I32_AT(8, "report_only"),
};
static const record_type combat_settings = FROZEN_TYPE(44, combat_settings_fields);

static const record_field recycler_settings_fields[] = {
    I32_AT(0, "enabled"),
    U32_AT(4, "player_mask"),
    U32_AT(8, "mask"),
    I32_AT(12, "mode"),
    F32_AT(16, "tick_interval"),
    F32_AT(20, "combat_radius"),
    F32_AT(24, "support_radius"),
    F32_AT(28, "recycle_radius"),
    I32_AT(32, "require_offscreen"),
    F32_AT(36, "grace_time"),
    F32_AT(40, "behind_bonus"),
    F32_AT(44, "keep_behind_quota"),
    I32_AT(48, "max_per_tick"),
    I32_AT(52, "use_facing"),
    ARRAY_AT(56, "front_distance", F32, 8),
    F32_AT(64, "front_arc_deg"),
    F32_AT(68, "viewport_padding"),
    I32_AT(72, "max_placement_attempts"),
    I32_AT(76, "max_failures_per_tick"),
};
static const record_type recycler_settings = FROZEN_TYPE(112, recycler_settings_fields);

static const record_field event_settings_fields[] = {
    I32_AT(0, "arrivals"),    I32_AT(4, "crushed"), I32_AT(8, "falls"),      I32_AT(12, "attacks"),
    I32_AT(16, "damage"),     I32_AT(20, "deaths"), I32_AT(24, "impacts"),   I32_AT(28, "triggers"),
    I32_AT(32, "breaks"),     I32_AT(36, "spawns"), I32_AT(40, "despawns"),  I32_AT(44, "relocations"),
    I32_AT(48, "encounters"), I32_AT(52, "links"),  I32_AT(56, "attention"),
};
static const record_type event_settings = FROZEN_TYPE(128, event_settings_fields);

static const record_field monitor_settings_fields[] = {
    I32_AT(0, "enabled"),     I32_AT(4, "sample_size"),   F32_AT(8, "check_interval"),
    I32_AT(12, "full_sweep"), F32_AT(16, "log_interval"),
};
static const record_type monitor_settings = FROZEN_TYPE(36, monitor_settings_fields);

static const record_field settings_fields[] = {
    F32_AT(4, "timestep"),
    F32_AT(8, "catch_up_limit"),
    F32_AT(12, "time_scale"),
    I32_AT(16, "time_passes"),
    STRUCT_AT(20, "traffic", traffic_settings, 44),
    STRUCT_AT(64, "body_blocking", body_blocking_settings, 44),
    STRUCT_AT(108, "target_blocking", target_blocking_settings, 20),
    STRUCT_AT(128, "obstacle_blocking", obstacle_settings, 48),
    STRUCT_AT(176, "grounding", grounding_settings, 68),
    STRUCT_AT(244, "stacking", stacking_settings, 44),
    STRUCT_AT(288, "readout", readout_settings, 24),
    STRUCT_AT(312, "targeting", targeting_settings, 44),
    STRUCT_AT(356, "navigation", navigation_settings, 140),
    STRUCT_AT(496, "surrender", surrender_settings, 32),
    STRUCT_AT(528, "dormancy", dormancy_settings, 72),
    STRUCT_AT(600, "lod", lod_settings, 56),
    STRUCT_AT(656, "combat", combat_settings, 44),
    STRUCT_AT(700, "recycler", recycler_settings, 112),
    STRUCT_AT(812, "events", event_settings, 128),
    STRUCT_AT(940, "handle_monitor", monitor_settings, 36),
};
const record_type thg_format_1_settings = FROZEN_TYPE(976, settings_fields);
const record_type thg_format_1_recorded_settings = {
    .size = 940, .fields = settings_fields, .field_count = COUNT_OF(settings_fields) - 1};

static const record_field movement_profile_fields[] = {
    ARRAY_AT(0, "name", U8, 64),
    ARRAY_AT(64, "max_speed", F32, 8),
    ARRAY_AT(72, "acceleration", F32, 8),
    ARRAY_AT(80, "braking", F32, 8),
    ARRAY_AT(88, "steering_response", F32, 8),
    ARRAY_AT(96, "max_turn_speed_deg", F32, 8),
    ARRAY_AT(104, "max_turn_acceleration_deg", F32, 8),
    I32_AT(112, "orientation"),
    F32_AT(116, "goal_weight"),
    F32_AT(120, "velocity_weight"),
};
static const record_type movement_profile = FROZEN_TYPE(188, movement_profile_fields);

static const record_field turn_taking_fields[] = {
    I32_AT(0, "enabled"),
    I32_AT(4, "max_attackers"),
    F32_AT(8, "cycle_time"),
    F32_AT(12, "queue_distance"),
};
static const record_type turn_taking = FROZEN_TYPE(32, turn_taking_fields);

static const record_field approach_behaviour_fields[] = {
    I32_AT(0, "enabled"),         F32_AT(4, "weight"),
    F32_AT(8, "standoff"),        F32_AT(12, "arrival_distance"),
    F32_AT(16, "press_strength"), F32_AT(20, "surround_width"),
    F32_AT(24, "trail"),          STRUCT_AT(28, "turn_taking", turn_taking, 32),
};
static const record_type approach_behaviour = FROZEN_TYPE(92, approach_behaviour_fields);

static const record_field personal_space_behaviour_fields[] = {
    I32_AT(0, "enabled"),
    F32_AT(4, "weight"),
    F32_AT(8, "radius"),
};
static const record_type personal_space_behaviour = FROZEN_TYPE(28, personal_space_behaviour_fields);

static const record_field idle_behaviour_fields[] = {
    I32_AT(0, "enabled"),
    F32_AT(4, "weight"),
    F32_AT(8, "pace"),
    F32_AT(12, "leash_radius"),
};
static const record_type idle_behaviour = FROZEN_TYPE(32, idle_behaviour_fields);

static const record_field retreat_behaviour_fields[] = {
    I32_AT(0, "enabled"),
    F32_AT(4, "weight"),
    F32_AT(8, "start_radius"),
    F32_AT(12, "stop_radius"),
};
static const record_type retreat_behaviour = FROZEN_TYPE(32, retreat_behaviour_fields);

static const record_field group_pull_behaviour_fields[] = {
    I32_AT(0, "enabled"),
    F32_AT(4, "weight"),
    F32_AT(8, "radius"),
    I32_AT(12, "sample_limit"),
};
static const record_type group_pull_behaviour = FROZEN_TYPE(32, group_pull_behaviour_fields);

static const record_field catch_up_behaviour_fields[] = {
    I32_AT(0, "enabled"),   F32_AT(4, "weight"), F32_AT(8, "look_ahead"), F32_AT(12, "look_ahead_per_metre"),
    F32_AT(16, "max_lead"),
};
static const record_type catch_up_behaviour = FROZEN_TYPE(36, catch_up_behaviour_fields);

static const record_field orbit_behaviour_fields[] = {
    I32_AT(0, "enabled"),
    F32_AT(4, "weight"),
    F32_AT(8, "radius"),
    I32_AT(12, "direction"),
};
static const record_type orbit_behaviour = FROZEN_TYPE(32, orbit_behaviour_fields);

static const record_field awareness_fields[] = {
    F32_AT(0, "sight_distance"),     F32_AT(4, "rise_time"),     F32_AT(8, "decay_time"),
    I32_AT(12, "walls_block_sight"), I32_AT(16, "follow_crowd"), F32_AT(20, "follow_radius"),
};
static const record_type awareness = FROZEN_TYPE(56, awareness_fields);

static const record_field behaviour_profile_fields[] = {
    ARRAY_AT(0, "name", U8, 64),
    STRUCT_AT(64, "approach", approach_behaviour, 92),
    STRUCT_AT(156, "personal_space", personal_space_behaviour, 28),
    STRUCT_AT(184, "idle", idle_behaviour, 32),
    STRUCT_AT(216, "retreat", retreat_behaviour, 32),
    STRUCT_AT(248, "group_pull", group_pull_behaviour, 32),
    STRUCT_AT(280, "catch_up", catch_up_behaviour, 36),
    STRUCT_AT(316, "orbit", orbit_behaviour, 32),
    STRUCT_AT(348, "awareness", awareness, 56),
    I32_AT(404, "stay_without_route"),
    I32_AT(408, "ignore_routes"),
};
static const record_type behaviour_profile = FROZEN_TYPE(664, behaviour_profile_fields);

static const record_field damage_fields[] = {
    F32_AT(0, "amount"),     F32_AT(4, "knockback"),  F32_AT(8, "launch"),
    F32_AT(12, "stun_time"), F32_AT(16, "slow"),      F32_AT(20, "slow_time"),
    F32_AT(24, "burn"),      F32_AT(28, "burn_time"), I32_AT(32, "tag"),
};
static const record_type damage = FROZEN_TYPE(64, damage_fields);

static const record_field swing_attack_fields[] = {
    I32_AT(0, "enabled"),   STRUCT_AT(4, "damage", damage, 64),
    F32_AT(68, "reach"),    F32_AT(72, "wind_up"),
    F32_AT(76, "recovery"), F32_AT(80, "cooldown"),
    F32_AT(84, "pace"),
};
static const record_type swing_attack = FROZEN_TYPE(104, swing_attack_fields);

static const record_field contact_attack_fields[] = {
    I32_AT(0, "enabled"),
    STRUCT_AT(4, "damage", damage, 64),
    F32_AT(68, "interval"),
};
static const record_type contact_attack = FROZEN_TYPE(88, contact_attack_fields);

static const record_field weapon_fields[] = {
    STRUCT_AT(0, "damage", damage, 64),
    F32_AT(64, "speed"),
    F32_AT(68, "range"),
    F32_AT(72, "lifetime"),
    F32_AT(76, "radius"),
    F32_AT(80, "gravity"),
    I32_AT(84, "pierce"),
    F32_AT(88, "blast_radius"),
    F32_AT(92, "blast_falloff"),
    U32_AT(96, "hurt_mask"),
    U32_AT(100, "target_mask"),
    U32_AT(104, "stop_mask"),
    I32_AT(108, "hurts_props"),
};
const record_type thg_format_1_weapon = FROZEN_TYPE(144, weapon_fields);

static const record_field ranged_attack_fields[] = {
    I32_AT(0, "enabled"),         STRUCT_AT(4, "weapon", thg_format_1_weapon, 144),
    F32_AT(148, "muzzle_height"), F32_AT(152, "spread_deg"),
    F32_AT(156, "wind_up"),       F32_AT(160, "recovery"),
    F32_AT(164, "cooldown"),      F32_AT(168, "pace"),
};
static const record_type ranged_attack = FROZEN_TYPE(188, ranged_attack_fields);

static const record_field attack_profile_fields[] = {
    ARRAY_AT(0, "name", U8, 64),
    STRUCT_AT(64, "swing", swing_attack, 104),
    STRUCT_AT(168, "contact", contact_attack, 88),
    STRUCT_AT(256, "ranged", ranged_attack, 188),
    U32_AT(444, "hostile_mask"),
    F32_AT(448, "aggro_radius"),
};
static const record_type attack_profile = FROZEN_TYPE(580, attack_profile_fields);

static const record_field hitbox_fields[] = {
    I32_AT(0, "tag"),
    ARRAY_AT(4, "position", F32, 12),
    F32_AT(16, "radius"),
    F32_AT(20, "damage_factor"),
};
static const record_type hitbox = FROZEN_TYPE(32, hitbox_fields);

static const record_field animation_profile_fields[] = {
    F32_AT(0, "stride"),
    F32_AT(4, "hit_time"),
    F32_AT(8, "corpse_time"),
};
static const record_type animation_profile = FROZEN_TYPE(28, animation_profile_fields);

static const record_field archetype_def_fields[] = {
    ARRAY_AT(4, "name", U8, 64),
    F32_AT(68, "radius"),
    F32_AT(72, "height"),
    F32_AT(76, "mass"),
    I32_AT(80, "immovable"),
    I32_AT(84, "flying"),
    I32_AT(88, "layer"),
    U32_AT(92, "collision_mask"),
    U32_AT(96, "target_mask"),
    STRUCT_AT(100, "movement", movement_profile, 188),
    STRUCT_AT(288, "behaviour", behaviour_profile, 664),
    F32_AT(952, "health"),
    STRUCT_AT(956, "attack", attack_profile, 580),
    STRUCT_AT(1536, "hitboxes", hitbox, 128),
    STRUCT_AT(1664, "animation", animation_profile, 28),
    I32_AT(1692, "passive"),
};
const record_type thg_format_1_archetype_def = FROZEN_TYPE(1696, archetype_def_fields);

static const record_field target_def_fields[] = {
    ARRAY_AT(4, "name", U8, 64), ARRAY_AT(68, "position", F32, 12),
    F32_AT(80, "yaw"),           F32_AT(84, "radius"),
    F32_AT(88, "height"),        F32_AT(92, "priority"),
    I32_AT(96, "layer"),         I32_AT(100, "enabled"),
    I32_AT(104, "destination"),  F32_AT(108, "half_width"),
    F32_AT(112, "half_depth"),   I32_AT(116, "group"),
    F32_AT(120, "health"),
};
const record_type thg_format_1_target_def = FROZEN_TYPE(124, target_def_fields);

static const record_field spawn_def_fields[] = {
    STRUCT_AT(4, "archetype", thg_format_1_archetype_id, 4),
    STRUCT_AT(8, "target", thg_format_1_id, 8),
    U64_AT(16, "user_data"),
    F32_AT(24, "yaw"),
    F32_AT(28, "snap_distance"),
    F32_AT(32, "speed_multiplier"),
    I32_AT(36, "hold_position"),
};
const record_type thg_format_1_spawn_def = FROZEN_TYPE(40, spawn_def_fields);

static const record_field order_def_fields[] = {
    ARRAY_AT(4, "position", F32, 12),
    F32_AT(16, "radius"),
    I32_AT(20, "engage"),
};
const record_type thg_format_1_order_def = FROZEN_TYPE(24, order_def_fields);

static const record_field noise_def_fields[] = {
    ARRAY_AT(4, "position", F32, 12), F32_AT(16, "radius"), F32_AT(20, "duration"), U32_AT(24, "mask"),
    I32_AT(28, "distracts"),
};
const record_type thg_format_1_noise_def = FROZEN_TYPE(32, noise_def_fields);

static const record_field quat_fields[] = {
    F32_AT(0, "x"),
    F32_AT(4, "y"),
    F32_AT(8, "z"),
    F32_AT(12, "w"),
};
static const record_type quat = FROZEN_TYPE(16, quat_fields);

static const record_field collider_def_fields[] = {
    I32_AT(4, "shape"),
    ARRAY_AT(8, "position", F32, 12),
    STRUCT_AT(20, "rotation", quat, 16),
    I32_AT(36, "layer"),
    I32_AT(40, "trigger"),
    ARRAY_AT(44, "half_extents", F32, 12),
    F32_AT(56, "radius"),
    F32_AT(60, "length"),
    I32_AT(64, "columns"),
    I32_AT(68, "rows"),
    F32_AT(72, "spacing"),
    I32_AT(76, "vertex_count"),
    I32_AT(80, "triangle_count"),
    U64_AT(88, "user_data"),
};
const record_type thg_format_1_collider_def = FROZEN_TYPE(96, collider_def_fields);

static const record_field tile_grid_def_fields[] = {
    I32_AT(4, "columns"),      I32_AT(8, "rows"),   F32_AT(12, "cell_size"), ARRAY_AT(16, "origin", F32, 12),
    F32_AT(28, "wall_height"), I32_AT(32, "layer"), I32_AT(36, "trigger"),   U64_AT(40, "user_data"),
};
const record_type thg_format_1_tile_grid_def = FROZEN_TYPE(48, tile_grid_def_fields);

static const record_field bake_def_fields[] = {
    F32_AT(4, "clearance_radius"),
    F32_AT(8, "wall_clearance_strength"),
    F32_AT(12, "wall_clearance_distance"),
    F32_AT(16, "cell_size"),
    F32_AT(20, "agent_height"),
    F32_AT(24, "max_slope_deg"),
    F32_AT(28, "max_step_height"),
    U32_AT(32, "walkable_mask"),
    U32_AT(36, "unwalkable_mask"),
    I32_AT(40, "floor"),
    I32_AT(44, "bounded"),
    F32_AT(48, "max_drop_height"),
    ARRAY_AT(56, "min", F32, 12),
    ARRAY_AT(68, "max", F32, 12),
};
const record_type thg_format_1_bake_def = FROZEN_TYPE(80, bake_def_fields);

static const record_field modifier_def_fields[] = {
    I32_AT(4, "shape"),
    ARRAY_AT(8, "position", F32, 12),
    F32_AT(20, "yaw"),
    ARRAY_AT(24, "half_extents", F32, 12),
    F32_AT(36, "radius"),
    I32_AT(40, "blocks_agents"),
    I32_AT(44, "route"),
    F32_AT(48, "cost"),
    STRUCT_AT(52, "collider", thg_format_1_id, 8),
    F32_AT(60, "move_threshold"),
    U32_AT(64, "mask"),
};
const record_type thg_format_1_modifier_def = FROZEN_TYPE(68, modifier_def_fields);

static const record_field link_def_fields[] = {
    I32_AT(4, "path"),        ARRAY_AT(8, "from", F32, 12), ARRAY_AT(20, "to", F32, 12), I32_AT(32, "both_ways"),
    F32_AT(36, "radius"),     F32_AT(40, "cost"),           F32_AT(44, "duration"),      F32_AT(48, "interval"),
    F32_AT(52, "arc_height"), U32_AT(56, "mask"),           I32_AT(60, "baked"),         U64_AT(64, "user_data"),
};
const record_type thg_format_1_link_def = FROZEN_TYPE(72, link_def_fields);

static const record_field blow_def_fields[] = {
    STRUCT_AT(4, "damage", damage, 64),
    ARRAY_AT(68, "direction", F32, 12),
    STRUCT_AT(80, "source", thg_format_1_ref, 12),
};
const record_type thg_format_1_blow_def = FROZEN_TYPE(92, blow_def_fields);

static const record_field blast_def_fields[] = {
    STRUCT_AT(4, "damage", damage, 64),
    ARRAY_AT(68, "position", F32, 12),
    F32_AT(80, "radius"),
    F32_AT(84, "falloff"),
    U32_AT(88, "hurt_mask"),
    U32_AT(92, "target_mask"),
    U32_AT(96, "cover_mask"),
    I32_AT(100, "hurts_props"),
    STRUCT_AT(104, "source", thg_format_1_ref, 12),
};
const record_type thg_format_1_blast_def = FROZEN_TYPE(116, blast_def_fields);

static const record_field shot_def_fields[] = {
    STRUCT_AT(4, "weapon", thg_format_1_weapon, 144),
    ARRAY_AT(148, "from", F32, 12),
    ARRAY_AT(160, "direction", F32, 12),
    STRUCT_AT(172, "owner", thg_format_1_ref, 12),
};
const record_type thg_format_1_shot_def = FROZEN_TYPE(184, shot_def_fields);

static const record_field turret_def_fields[] = {
    STRUCT_AT(4, "weapon", thg_format_1_weapon, 144),
    ARRAY_AT(148, "position", F32, 12),
    STRUCT_AT(160, "carrier", thg_format_1_ref, 12),
    F32_AT(172, "interval"),
    I32_AT(176, "enabled"),
};
const record_type thg_format_1_turret_def = FROZEN_TYPE(180, turret_def_fields);

static const record_field trigger_def_fields[] = {
    I32_AT(4, "shape"),         ARRAY_AT(8, "position", F32, 12),
    F32_AT(20, "yaw"),          ARRAY_AT(24, "half_extents", F32, 12),
    F32_AT(36, "radius"),       U32_AT(40, "mask"),
    U32_AT(44, "cover_mask"),   STRUCT_AT(48, "damage", damage, 64),
    F32_AT(112, "interval"),    STRUCT_AT(116, "carrier", thg_format_1_ref, 12),
    F32_AT(128, "orbit_speed"), I32_AT(132, "enabled"),
};
const record_type thg_format_1_trigger_def = FROZEN_TYPE(136, trigger_def_fields);

static const record_field prop_def_fields[] = {
    I32_AT(4, "kind"),
    ARRAY_AT(8, "position", F32, 12),
    F32_AT(20, "yaw"),
    ARRAY_AT(24, "half_extents", F32, 12),
    I32_AT(36, "open"),
    F32_AT(40, "health"),
    F32_AT(44, "detour"),
    I32_AT(48, "blocks_routes"),
    F32_AT(52, "force_per_agent"),
    F32_AT(56, "max_crowd_force"),
    F32_AT(60, "mass"),
    F32_AT(64, "drag"),
    U64_AT(72, "user_data"),
};
const record_type thg_format_1_prop_def = FROZEN_TYPE(80, prop_def_fields);

static const record_field director_def_fields[] = {
    I32_AT(4, "mode"),
    STRUCT_AT(8, "mix", mix_entry, 128),
    STRUCT_AT(136, "target", thg_format_1_id, 8),
    U64_AT(144, "user_data"),
    I32_AT(152, "batch"),
    F32_AT(156, "rate"),
    I32_AT(160, "total"),
    I32_AT(164, "max_alive"),
    I32_AT(168, "max_per_step"),
    F32_AT(172, "ramp"),
    F32_AT(176, "ramp_limit"),
    I32_AT(180, "enabled"),
};
const record_type thg_format_1_director_def = FROZEN_TYPE(184, director_def_fields);

static const record_field spawner_def_fields[] = {
    STRUCT_AT(4, "director", thg_format_1_id, 8),
    F32_AT(12, "weight"),
    I32_AT(16, "shape"),
    ARRAY_AT(20, "position", F32, 12),
    STRUCT_AT(32, "follow", thg_format_1_id, 8),
    ARRAY_AT(40, "radius", F32, 8),
    ARRAY_AT(48, "half_extents", F32, 12),
    I32_AT(60, "off_screen"),
    I32_AT(64, "point_count"),
    ARRAY_AT(68, "points", F32, 768),
};
const record_type thg_format_1_spawner_def = FROZEN_TYPE(836, spawner_def_fields);
