// Forms: the keys that an object of a scene may have. Reading, the JSON Schema and the reference page all follow them.
#ifndef THRONG_IO_JSON_OBJECT_SCHEMA_H
#define THRONG_IO_JSON_OBJECT_SCHEMA_H

#include "throng/reflect.h"
#include "json/document.h"

// What a key holds. The first three are stored by thg_io_read_object; of the others it checks only the outer type.
typedef enum key_shape {
    SHAPE_PARAM,  // As its row's type says.
    SHAPE_TEXT,   // A string, stored as a pointer into the document.
    SHAPE_VEC2,   // [x, z].
    SHAPE_TEXTS,  // An array of strings.
    SHAPE_POINTS, // An array of [x, y, z].
    SHAPE_OBJECT, // One object of the key's form.
    SHAPE_LIST,   // An array of them.
    SHAPE_MAP,    // An object that holds them by name.
} key_shape;

// What may stand for an object of SHAPE_OBJECT or an array of SHAPE_TEXTS.
enum { OR_TEXT = 1, OR_BOOL = 2 };

typedef struct form form;

typedef struct key_schema {
    throng_param row; // Its offset is into the `own` of thg_io_read_object.
    key_shape shape;
    unsigned shorthands;
    bool required;
    const char *absent; // What happens without the key, where no default value says it.
    const form *form;
} key_schema;

struct form {
    const char *name;
    const char *help;
    const key_schema *keys;
    size_t key_count;
    // A def of the core whose rows are keys too, and the group within it if not the whole. A key of the form's own
    // hides a row of the same name.
    const char *def;
    const char *group;
    const char *const *omitted; // Rows that are not keys, closed by a null.
};

#define KEYS(array) .keys = (array), .key_count = COUNT_OF(array)

// For the keys of a struct named OWNER.
#define STORED(field, text) \
    .name = #field, .help = (text), .offset = offsetof(OWNER, field), .size = sizeof(((OWNER *)0)->field)
#define PARAM_ROW(field, kind, unit_name, value, low, high, text)                                                    \
    .row = {STORED(field, text), .type = THRONG_PARAM_##kind, .unit = (unit_name), .initial = (value), .min = (low), \
            .max = (high)}
#define BOOL_KEY(field, value, text) PARAM_ROW(field, BOOL, "", value, 0, 1, text)
#define INT_KEY(field, value, low, high, text) PARAM_ROW(field, INT, "", value, low, high, text)
#define FLOAT_KEY(field, unit, value, low, high, text) PARAM_ROW(field, FLOAT, unit, value, low, high, text)
#define POINT_KEY(field, text) PARAM_ROW(field, VEC3, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE, text)
#define ENUM_KEY(field, value, names, text) \
    .row = {STORED(field, text), .type = THRONG_PARAM_ENUM, .unit = "", .initial = (value), .choices = (names)}
#define TEXT_KEY(field, text) .row = {STORED(field, text), .unit = ""}, .shape = SHAPE_TEXT
#define VEC2_KEY(field, unit_name, limit, text) \
    .row = {STORED(field, text), .unit = (unit_name), .min = -(limit), .max = (limit)}, .shape = SHAPE_VEC2
#define SHAPED_KEY(key, kind, text) .row = {.name = (key), .help = (text), .unit = ""}, .shape = SHAPE_##kind

// The rows that a form takes from the core, or null.
const throng_param_table *thg_io_schema_param_table(const form *shape);

// The keys of a form in turn from 0, its own and then the table's. Returns false past the last.
bool thg_io_schema_key_at(const form *shape, const throng_param_table *table, size_t index, key_schema *key);

// Whether a row is a group that is written as an array.
bool thg_io_param_is_array(const throng_param *row);

// Gives the stored keys in `own` their defaults.
void thg_io_schema_set_defaults(const form *shape, void *own);

// Reads an object over what `own` and `def` hold, refuses unknown keys, and validates `def`. An absent object reads as
// an empty one.
throng_status thg_io_read_object(const node *at, const form *shape, void *own, void *def);

// thg_io_schema_set_defaults, then thg_io_read_object.
throng_status thg_io_read_new_object(const node *at, const form *shape, void *own, void *def);

// Checks a def, and blames the key that is wrong.
throng_status thg_io_validate_def(const node *at, const throng_param_table *table, const void *def);

// Finds which one of some keys, closed by a null, an object has. With none, `which` is -1, unless one is required.
throng_status thg_io_find_exclusive_key(const node *at, const char *const *names, bool required, int *which);

// Refuses a key that would be ignored, with the reason why.
throng_status thg_io_forbid_key(const node *at, const char *key, const char *reason);

static inline bool node_has(const node *at, const char *key) { return json_object_get(at->value, key) != NULL; }

#endif
