// A world's archetypes, and what the kernels derive from them.
#ifndef THRONG_CROWD_STORAGE_ARCHETYPES_H
#define THRONG_CROWD_STORAGE_ARCHETYPES_H

#include "base/memory.h"
#include "base/params/params.h"
#include "throng/agent.h"
#include "throng/archetype.h"

// What a neighbour needs to know of an archetype. Kernels gather it four words at a time.
typedef struct body_shape {
    float radius, height;
    float inverse_mass; // zero when immovable
    uint32_t size_class;
    uint32_t layer_bit, collision_mask;
    uint32_t flying;
    float bounding_radius; // of its body and its hitboxes, from its axis
} body_shape;

// Of a body, in metres.
#define MIN_AGENT_RADIUS 0.05f
#define MAX_AGENT_RADIUS 25.0f
#define MAX_AGENT_SCALE 8.0f
// Sizes come in steps of a sixteenth of a doubling.
enum { MAX_SIZE_STEP = 48 };

// Who moves an agent, if it does not itself.
enum { DRIVE_LINK = THRONG_DRIVE_POSITION + 1, DRIVE_UNLOADED };

// An agent that is scaled or driven has an archetype of its own, derived from the one that the game declared, so that
// the kernels need know of nothing else.
typedef struct archetype_variant {
    int32_t base; // the index of that one
    int32_t size_step;
    int32_t drive;
} archetype_variant;

typedef struct archetype {
    throng_archetype_def def;
    int32_t population;
    archetype_variant variant;
} archetype;

typedef struct archetypes {
    archetype *items;
    body_shape *shapes;
    int32_t count, capacity, shape_capacity;
    int32_t declared_count;    // those from here on are derived
    float max_bounding_radius; // that any has ever had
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

extern const throng_param_table thg_archetype_def_table;
extern const throng_param_table thg_damage_table, thg_zero_damage_table, thg_weapon_table, thg_attack_table,
    thg_hitboxes_table, thg_animation_table;

// Declares a valid def. A derived one that was in its place moves to the end. On failure nothing changes.
bool thg_archetypes_add(archetypes *archetypes, heap *heap, const throng_archetype_def *def);
// Changes a declared one, and those derived from it.
void thg_archetypes_set(archetypes *archetypes, int32_t index, const throng_archetype_def *def);

// The index of the archetype of a form, or -1.
int32_t thg_archetypes_find_variant(const archetypes *archetypes, archetype_variant wanted);
// Makes room to derive this many more, beside those that nobody needs any longer.
throng_status thg_archetypes_reserve_variants(archetypes *archetypes, heap *heap, int32_t more, throng_error *error);
// Finds a form, or derives it. There must be room for two, since a driven form keeps its free one.
int32_t thg_archetypes_add_variant(archetypes *archetypes, archetype_variant wanted);
int32_t thg_size_step_of(float scale);

void thg_archetypes_destroy(archetypes *archetypes, heap *heap);
uint64_t thg_archetypes_hash(uint64_t hash, const archetypes *archetypes);

// An agent's own value within a range, as the kernels draw it.
float thg_random_trait(throng_range range, uint32_t salt, uint32_t agent_index);

#endif
