// The parameter tables of navigation.
#ifndef THRONG_NAV_TABLES_H
#define THRONG_NAV_TABLES_H

#include "base/params.h"

extern const throng_param_table navigation_settings_table;
extern const throng_param_table bake_def_table;
extern const throng_param_table field_def_table;
extern const throng_param_table follower_def_table;
extern const throng_param_table modifier_def_table;

// In metres.
#define LEAST_CELL_SIZE 0.05f

#endif
