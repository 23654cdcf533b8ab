// The fields of agents that the game reads and writes.
#ifndef THRONG_WORLD_AGENT_FIELDS_H
#define THRONG_WORLD_AGENT_FIELDS_H

#include "base/params/params.h"
#include "world/command_array.h"

// One value of any field.
typedef union agent_field_value {
    throng_agent_id agent;
    throng_target_id target;
    throng_order_id order;
    throng_vec3 vec3;
    vec2 vec2;
    uint64_t bits;
    int32_t integer;
    float number;
} agent_field_value;

// Every field, with the member of field_value that holds it, and whether it can be written.
#define AGENT_FIELDS(X)                \
    X(ID, agent, false)                \
    X(ARCHETYPE, integer, true)        \
    X(POSITION, vec3, true)            \
    X(VELOCITY, vec3, true)            \
    X(YAW, number, true)               \
    X(RADIUS, number, false)           \
    X(MAX_SPEED, number, false)        \
    X(USER_DATA, bits, true)           \
    X(TARGET, target, false)           \
    X(TARGET_OVERRIDE, target, true)   \
    X(SPEED_MULTIPLIER, number, true)  \
    X(HOLD_POSITION, integer, true)    \
    X(EXTERNAL_STEERING, vec2, true)   \
    X(STATE, integer, false)           \
    X(TRAVEL, integer, false)          \
    X(AWARENESS, number, true)         \
    X(LOD_TIER, integer, false)        \
    X(DORMANT, integer, false)         \
    X(SURRENDERED, integer, false)     \
    X(ALOFT, integer, false)           \
    X(HEALTH, number, true)            \
    X(STUN_TIME, number, false)        \
    X(INVULNERABLE_TIME, number, true) \
    X(DRAWN_POSITION, vec3, false)     \
    X(SCALE, number, true)             \
    X(DRIVE, integer, true)            \
    X(CLIP, integer, true)             \
    X(VARIANT, integer, true)          \
    X(ORDER, order, true)              \
    X(HOSTILE, agent, false)

typedef struct agent_field_arguments {
    throng_agent_field field;
} agent_field_arguments;

extern const throng_param_table thg_agent_field_arguments_table;

// Null for a field that can be written; otherwise its name.
const char *thg_read_only_name(throng_agent_field field);

#endif
