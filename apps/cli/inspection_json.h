// An inspection as JSON, which throng inspect prints and the viewer shows.
#ifndef THRONG_CLI_INSPECTION_JSON_H
#define THRONG_CLI_INSPECTION_JSON_H

#include "support.h"

#include <jansson.h>

// Returns null if memory ran out. `stage` may be null, and agents then have no spawn numbers.
json_t *inspection_to_json(const throng_world *world, const throng_stage *stage, const throng_inspection *inspection);

#endif
