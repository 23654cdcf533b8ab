// The parameter tables of colliders, casts and levels.
#ifndef THRONG_COLLISION_COLLIDER_PARAMS_H
#define THRONG_COLLISION_COLLIDER_PARAMS_H

#include "base/params/params.h"

extern const throng_param_table thg_collider_def_table, thg_tile_grid_def_table, thg_cast_def_table,
    thg_level_def_table;
extern const throng_param_table thg_placement_table, thg_quat_table;

// The names of throng_endless_floor, for the tables that have such a row.
extern const char *const thg_endless_floor_names[4];

#endif
