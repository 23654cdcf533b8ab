// Object schemas: the keys that a JSON object may have. The scene reader, the JSON Schema and the reference page are
// all driven by them.
#ifndef THRONG_IO_JSON_OBJECT_SCHEMA_H
#define THRONG_IO_JSON_OBJECT_SCHEMA_H

#include "throng/reflect.h"
#include "json/document.h"

// The kind of value that a key holds. thg_io_read_object stores the first three kinds. For the others it checks only
// the outer JSON type, and the caller reads the contents.
typedef enum key_kind {
    KEY_PARAM,  // A value of the type that its `param` gives.
    KEY_TEXT,   // A string, stored as a pointer into the document.
    KEY_VEC2,   // [x, z].
    KEY_TEXTS,  // An array of strings.
    KEY_POINTS, // An array of [x, y, z].
    KEY_OBJECT, // One object that follows the key's schema.
    KEY_LIST,   // An array of such objects.
    KEY_MAP,    // An object that maps names to such objects.
} key_kind;

// Flags for the shorthands that a key accepts in place of its object or array: a string, or true and false.
enum { OR_TEXT = 1, OR_BOOL = 2 };

typedef struct object_schema object_schema;

typedef struct key_schema {
    // The key's name, type, range, default and help. Its offset is into the `key_values` of thg_io_read_object.
    throng_param param;
    key_kind kind;
    unsigned shorthands;
    bool required;
    const char *when_absent;     // Documents what happens without the key, where a default value cannot.
    const object_schema *schema; // The schema of the objects that the key holds, or null.
} key_schema;

struct object_schema {
    const char *name;
    const char *help;
    const key_schema *keys;
    size_t key_count;
    // The name of a core def whose parameters are keys of the object too, or null. One of `keys` hides a parameter of
    // the same name.
    const char *def;
    const char *group;          // The group of that def to use, or null for the whole def.
    const char *const *omitted; // The def's parameters that are not keys, ended by a null.
};

#define KEYS(array) .keys = (array), .key_count = COUNT_OF(array)

// These macros fill in a key_schema. Those that take a `field` store into that field of the struct that the macro
// KEY_STRUCT names, and use the field's name as the key.
#define FIELD_MEMBERS(field, text) \
    .name = #field, .help = (text), .offset = offsetof(KEY_STRUCT, field), .size = sizeof(((KEY_STRUCT *)0)->field)
#define PARAM_KEY(field, suffix, unit_name, value, low, high, text) \
    .param = {FIELD_MEMBERS(field, text),                           \
              .type = THRONG_PARAM_##suffix,                        \
              .unit = (unit_name),                                  \
              .initial = (value),                                   \
              .min = (low),                                         \
              .max = (high)}
#define BOOL_KEY(field, value, text) PARAM_KEY(field, BOOL, "", value, 0, 1, text)
#define INT_KEY(field, value, low, high, text) PARAM_KEY(field, INT, "", value, low, high, text)
#define FLOAT_KEY(field, unit, value, low, high, text) PARAM_KEY(field, FLOAT, unit, value, low, high, text)
#define POINT_KEY(field, text) PARAM_KEY(field, VEC3, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE, text)
#define ENUM_KEY(field, value, names, text) \
    .param = {FIELD_MEMBERS(field, text), .type = THRONG_PARAM_ENUM, .unit = "", .initial = (value), .choices = (names)}
#define TEXT_KEY(field, text) .param = {FIELD_MEMBERS(field, text), .unit = ""}, .kind = KEY_TEXT
#define RENAMED_TEXT_KEY(key, field, text)           \
    .param = {.name = (key),                         \
              .help = (text),                        \
              .unit = "",                            \
              .offset = offsetof(KEY_STRUCT, field), \
              .size = sizeof(char *)},               \
    .kind = KEY_TEXT
#define VEC2_KEY(field, unit_name, limit, text) \
    .param = {FIELD_MEMBERS(field, text), .unit = (unit_name), .min = -(limit), .max = (limit)}, .kind = KEY_VEC2
#define COMPOUND_KEY(key, suffix, text) .param = {.name = (key), .help = (text), .unit = ""}, .kind = KEY_##suffix

// Returns the core's parameter table that a schema takes keys from, or null.
const throng_param_table *thg_io_schema_param_table(const object_schema *schema);

// Gets a schema's key by index: first its own keys, then the table's. Returns false past the last one.
bool thg_io_schema_key_at(const object_schema *schema, const throng_param_table *table, size_t index, key_schema *key);

// Whether a parameter is a group that JSON writes as an array.
bool thg_io_param_is_array(const throng_param *param);

// Sets the fields of a schema's own keys to their defaults.
void thg_io_schema_set_defaults(const object_schema *schema, void *key_values);

// Reads the schema's own keys into `key_values`, and the table's into `def`. Fields whose keys are absent keep their
// values. Refuses unknown keys, and validates `def`. An absent object reads as an empty one.
throng_status thg_io_read_object(const doc_node *node, const object_schema *schema, void *key_values, void *def);

// Sets the defaults with thg_io_schema_set_defaults, and then calls thg_io_read_object.
throng_status thg_io_read_new_object(const doc_node *node, const object_schema *schema, void *key_values, void *def);

// Validates a def, and points the error at the key that is wrong.
throng_status thg_io_validate_def(const doc_node *node, const throng_param_table *table, const void *def);

// Finds which of some mutually exclusive keys an object has. `names` ends with a null. If the object has none, that is
// an error when `required`, and otherwise `choice` receives -1.
throng_status thg_io_find_exclusive_key(const doc_node *node, const char *const *names, bool required, int *choice);

// Fails if an object has a key that would be ignored, and gives the reason.
throng_status thg_io_forbid_key(const doc_node *node, const char *key, const char *reason);

#endif
