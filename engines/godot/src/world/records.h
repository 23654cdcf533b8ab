// Turns the structs that the C API fills into Dictionaries, from lists of their members.
#ifndef THRONG_GODOT_WORLD_RECORDS_H
#define THRONG_GODOT_WORLD_RECORDS_H

#include "world/world.h"

// The C type of a value, and what a script sees.
typedef enum value_kind {
    VALUE_END,
    VALUE_BOOL,
    VALUE_INT,
    VALUE_INT64, // or the id of an agent or of an order
    VALUE_FLOAT,
    VALUE_POINT,
    VALUE_PLANAR, // a throng_vec2
    VALUE_ARCHETYPE,
    VALUE_REF,
    VALUE_ID_OF, // plus a throng_kind: the id of a thing of that kind, as its node
} value_kind;
#define VALUE_TARGET (VALUE_ID_OF + THRONG_KIND_TARGET)

// A list of members ends in one that is all zero.
typedef struct record_member {
    const char *name;
    size_t offset;
    int kind;
} record_member;

// Each describes a member of the struct that RECORD names where it is used.
#define MEMBER(name, kind)                          \
    {                                               \
#name, offsetof(RECORD, name), VALUE_##kind \
    }
#define NODE_MEMBER(name, kind)                                         \
    {                                                                   \
#name, offsetof(RECORD, name), VALUE_ID_OF + THRONG_KIND_##kind \
    }

gd_value value_at(const world_node *world, int kind, const void *at);
gd_value record_value(const world_node *world, const record_member *members, const void *record);
// An Array[Dictionary] of records.
gd_value records_value(const world_node *world, const record_member *members, throng_event_array records);

// A help text, followed by the keys of a record.
const char *with_keys(const char *help, const record_member *members);

#endif
