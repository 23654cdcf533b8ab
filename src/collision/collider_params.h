// The parameter tables of the level's defs.
#ifndef THRONG_LEVEL_TABLES_H
#define THRONG_LEVEL_TABLES_H

#include "base/params.h"

extern const throng_param_table collider_def_table, tile_grid_def_table, cast_def_table, level_def_table;
extern const throng_param_table placement_table, quat_table;

// For rows of throng_endless_floor.
extern const char *const endless_floor_names[4];

#endif
