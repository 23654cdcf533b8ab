// The arguments of each command, as format 1 of recordings stores them. Nothing here may ever change.
#include "persist/recording/format_1_commands.h"

#include "base/serialize/frozen_record.h"
#include "persist/format_1_defs.h"
#include "world/command.h"

static const record_field reserve_fields[] = {I32_AT(0, "capacity")};
static const record_type reserve = FROZEN_TYPE(4, reserve_fields);

static const record_field isolation_fields[] = {I32_AT(0, "isolation")};
static const record_type isolation = FROZEN_TYPE(4, isolation_fields);

static const record_field origin_fields[] = {F32_AT(0, "x"), F32_AT(4, "z")};
static const record_type origin = FROZEN_TYPE(8, origin_fields);

static const record_field target_position_fields[] = {ARRAY_AT(0, "position", F32, 12)};
static const record_type target_position = FROZEN_TYPE(12, target_position_fields);

static const record_field target_motion_fields[] = {
    ARRAY_AT(0, "position", F32, 12),
    ARRAY_AT(12, "velocity", F32, 12),
    F32_AT(24, "yaw"),
};
static const record_type target_motion = FROZEN_TYPE(28, target_motion_fields);

static const record_field relocate_fields[] = {F32_AT(0, "snap_distance")};
static const record_type relocate = FROZEN_TYPE(4, relocate_fields);

static const record_field agent_field_fields[] = {I32_AT(0, "field")};
static const record_type agent_field = FROZEN_TYPE(4, agent_field_fields);

static const record_field placement_fields[] = {
    ARRAY_AT(0, "position", F32, 12), F32_AT(12, "rotation.x"), F32_AT(16, "rotation.y"),
    F32_AT(20, "rotation.z"),         F32_AT(24, "rotation.w"),
};
static const record_type placement = FROZEN_TYPE(28, placement_fields);

static const record_field region_fields[] = {ARRAY_AT(0, "min", F32, 12), ARRAY_AT(12, "max", F32, 12)};
static const record_type region = FROZEN_TYPE(24, region_fields);

static const record_field tile_patch_fields[] = {
    I32_AT(0, "first_column"),
    I32_AT(4, "first_row"),
    I32_AT(8, "columns"),
    I32_AT(12, "rows"),
};
static const record_type tile_patch = FROZEN_TYPE(16, tile_patch_fields);

static const record_field repair_fields[] = {F32_AT(0, "health")};
static const record_type repair = FROZEN_TYPE(4, repair_fields);

static const record_type *const argument_types[] = {
    [OP_RESERVE] = &reserve,
    [OP_SET_SETTINGS] = &thg_format_1_recorded_settings,
    [OP_ISOLATE_BEHAVIOURS] = &isolation,
    [OP_SHIFT_ORIGIN] = &origin,
    [OP_CREATE_ARCHETYPE] = &thg_format_1_archetype_def,
    [OP_SET_ARCHETYPE] = &thg_format_1_archetype_def,
    [OP_CREATE_TARGET] = &thg_format_1_target_def,
    [OP_SET_TARGET] = &thg_format_1_target_def,
    [OP_SET_TARGET_POSITION] = &target_position,
    [OP_SET_TARGET_MOTION] = &target_motion,
    [OP_SPAWN] = &thg_format_1_spawn_def,
    [OP_RELOCATE] = &relocate,
    [OP_WRITE_AGENTS] = &agent_field,
    [OP_ORDER_AGENTS] = &thg_format_1_order_def,
    [OP_MAKE_NOISE] = &thg_format_1_noise_def,
    [OP_ADD_TILE_GRID] = &thg_format_1_tile_grid_def,
    [OP_BAKE] = &thg_format_1_bake_def,
    [OP_ADD_COLLIDER] = &thg_format_1_collider_def,
    [OP_MOVE_COLLIDER] = &placement,
    [OP_REBAKE] = &region,
    [OP_SET_TILES] = &tile_patch,
    [OP_CREATE_MODIFIER] = &thg_format_1_modifier_def,
    [OP_SET_MODIFIER] = &thg_format_1_modifier_def,
    [OP_DAMAGE_AGENTS] = &thg_format_1_blow_def,
    [OP_BLAST] = &thg_format_1_blast_def,
    [OP_FIRE] = &thg_format_1_shot_def,
    [OP_DAMAGE_PROP] = &thg_format_1_blow_def,
    [OP_REPAIR_PROP] = &repair,
    // Each kind of entity has one command that creates it, and then one that sets it.
    [112] = &thg_format_1_trigger_def,
    [113] = &thg_format_1_trigger_def,
    [116] = &thg_format_1_turret_def,
    [117] = &thg_format_1_turret_def,
    [120] = &thg_format_1_prop_def,
    [121] = &thg_format_1_prop_def,
    [124] = &thg_format_1_spawner_def,
    [125] = &thg_format_1_spawner_def,
    [128] = &thg_format_1_director_def,
    [129] = &thg_format_1_director_def,
    [132] = &thg_format_1_link_def,
    [133] = &thg_format_1_link_def,
};

const record_type *thg_format_1_argument_type(uint32_t opcode)
{
    return opcode < COUNT_OF(argument_types) ? argument_types[opcode] : NULL;
}
