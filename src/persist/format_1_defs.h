// The public defs as format 1 of saves and recordings stores them. Each leaves out the def's size and reserved space.
#ifndef THRONG_PERSIST_FORMAT_1_DEFS_H
#define THRONG_PERSIST_FORMAT_1_DEFS_H

#include "base/serialize/record.h"

extern const record_type thg_format_1_id, thg_format_1_archetype_id, thg_format_1_ref, thg_format_1_vec3,
    thg_format_1_weapon;

// A recording's settings end before `handle_monitor`.
extern const record_type thg_format_1_settings, thg_format_1_recorded_settings;

// These two end before their pointers.
extern const record_type thg_format_1_collider_def, thg_format_1_bake_def;

extern const record_type thg_format_1_archetype_def, thg_format_1_target_def, thg_format_1_spawn_def,
    thg_format_1_order_def, thg_format_1_noise_def, thg_format_1_tile_grid_def, thg_format_1_modifier_def,
    thg_format_1_link_def, thg_format_1_blow_def, thg_format_1_blast_def, thg_format_1_shot_def,
    thg_format_1_turret_def, thg_format_1_trigger_def, thg_format_1_prop_def, thg_format_1_director_def,
    thg_format_1_spawner_def;

#endif
