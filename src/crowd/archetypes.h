// A world's archetypes, and what the kernels derive from them.
#ifndef THRONG_CROWD_ARCHETYPES_H
#define THRONG_CROWD_ARCHETYPES_H

#include "base/memory.h"
#include "base/params.h"
#include "throng/archetype.h"

// What a neighbour needs to know of an archetype. Kernels gather it four words at a time.
typedef struct shape {
    float radius, height;
    float inverse_mass; // zero when immovable
    uint32_t size_class;
    uint32_t layer_bit, collision_mask;
    uint32_t flying;
    float reach; // of its body and its hitboxes, from its axis
} shape;

typedef struct archetype {
    throng_archetype_def def;
    int32_t population;
} archetype;

typedef struct archetypes {
    archetype *items;
    shape *shapes;
    int32_t count, capacity, shape_capacity;
    float longest_reach; // that any has ever had
} archetypes;

// The draws that each agent makes once, from its archetype's ranges.
typedef enum trait {
    TRAIT_MAX_SPEED,
    TRAIT_ACCELERATION,
    TRAIT_BRAKING,
    TRAIT_RESPONSE,
    TRAIT_TURN_SPEED,
    TRAIT_TURN_ACCELERATION,
    TRAIT_ORBIT_SIDE,
    TRAIT_IDLE_PHASE,
    TRAIT_COUNT
} trait;

extern const throng_param_table archetype_def_table;
extern const throng_param_table damage_table, harmless_table, weapon_table, attack_table, hitboxes_table,
    animation_table;

// Appends a valid def. On failure nothing changes.
bool archetypes_add(archetypes *archetypes, heap *heap, const throng_archetype_def *def);
void archetypes_set(archetypes *archetypes, int32_t index, const throng_archetype_def *def);
void archetypes_destroy(archetypes *archetypes, heap *heap);
uint64_t archetypes_hash(uint64_t hash, const archetypes *archetypes);

// An agent's own value within a range, as the kernels draw it.
float draw_trait(throng_range range, uint32_t salt, uint32_t agent_index);

#endif
