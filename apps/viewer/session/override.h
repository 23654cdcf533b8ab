// Writes edited values as scene overrides, KEY.PATH=VALUE.
#ifndef THRONG_VIEWER_SESSION_OVERRIDE_H
#define THRONG_VIEWER_SESSION_OVERRIDE_H

#include "session/editable.h"

#include <jansson.h>

// A float as JSON, with as few digits as read back to the same float.
json_t *number_json(float value);

// The value that an object's def has at a dotted path.
json_t *parameter_json(throng_ref object, const any_def *def, const char *path);

// The override KEY.NAME=VALUE, or KEY=VALUE if `name` is null. It releases the value. Free the result.
char *make_override(const char *key, const char *name, json_t *value);

// The override that gives a scene the value which `def` has at a dotted path. `entity_key` is where the scene has the
// object, if that is an entity. Free the result, which is null for an entity with an empty key.
char *parameter_override(const throng_world *world, throng_ref object, const char *entity_key, const any_def *def,
                         const char *path);

#endif
