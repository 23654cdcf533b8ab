// The parameter tables of navigation.
#ifndef THRONG_NAV_TABLES_H
#define THRONG_NAV_TABLES_H

#include "base/params/params.h"

extern const throng_param_table thg_navigation_settings_table;
extern const throng_param_table thg_bake_def_table;
extern const throng_param_table thg_field_def_table;
extern const throng_param_table thg_follower_def_table;
extern const throng_param_table thg_modifier_def_table;

// In metres.
#define MIN_CELL_SIZE 0.05f

#endif
