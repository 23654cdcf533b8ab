// The parameter tables of the game's rules.
#ifndef THRONG_GAMEPLAY_TABLES_H
#define THRONG_GAMEPLAY_TABLES_H

#include "base/params/params.h"

extern const throng_param_table thg_query_def_table, thg_blow_def_table, thg_blast_def_table, thg_shot_def_table,
    thg_turret_def_table, thg_trigger_def_table, thg_prop_def_table, thg_player_def_table, thg_combat_settings_table;
extern const throng_param_table thg_director_def_table, thg_spawner_def_table, thg_recycler_settings_table;

// Defines a def's public init function.
#define DEFINE_INIT(name) \
    void throng_##name##_init(throng_##name *def, size_t size) { throng_params_init(&thg_##name##_table, def, size); }

#endif
