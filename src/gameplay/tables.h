// The parameter tables of the game's rules.
#ifndef THRONG_PLAY_TABLES_H
#define THRONG_PLAY_TABLES_H

#include "base/params.h"

extern const throng_param_table query_def_table, blow_def_table, blast_def_table, shot_def_table, turret_def_table,
    trigger_def_table, prop_def_table, player_def_table, combat_table;
extern const throng_param_table director_def_table, spawner_def_table, recycler_table, camera_def_table;

// Defines a def's public init function.
#define DEFINE_INIT(name) \
    void throng_##name##_init(throng_##name *def, size_t size) { throng_params_init(&name##_table, def, size); }

#endif
