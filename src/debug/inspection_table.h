// The parameter table of throng_inspection, from which a debugger can build its panels.
#ifndef THRONG_DEBUG_INSPECTION_TABLE_H
#define THRONG_DEBUG_INSPECTION_TABLE_H

#include "base/params/params.h"

extern const throng_param_table thg_inspection_table;

#endif
