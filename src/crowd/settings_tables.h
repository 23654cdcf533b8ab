// The parameter tables of the crowd's groups of settings. Each is defined beside the code that it tunes.
#ifndef THRONG_CROWD_SETTINGS_TABLES_H
#define THRONG_CROWD_SETTINGS_TABLES_H

#include "base/params/params.h"
#include "throng/settings.h"

// The most steps for which an agent may go without an obstacle query.
enum { MAX_QUERY_INTERVAL = 60 };

// In steering/.
extern const throng_param_table thg_traffic_settings_table, thg_body_blocking_settings_table,
    thg_surrender_settings_table, thg_dormancy_settings_table, thg_lod_settings_table;
// In movement/.
extern const throng_param_table thg_target_blocking_settings_table, thg_obstacle_settings_table,
    thg_grounding_settings_table, thg_stacking_settings_table;
// In targets/.
extern const throng_param_table thg_targeting_settings_table, thg_readout_settings_table;

#endif
