// A world's archetypes: those that the game declared, and the variants derived from them for scaled or driven agents.
#ifndef THRONG_CROWD_STORAGE_ARCHETYPES_H
#define THRONG_CROWD_STORAGE_ARCHETYPES_H

#include "base/memory.h"
#include "base/params/params.h"
#include "throng/agent.h"
#include "throng/archetype.h"

// What a neighbour needs to know of an archetype's body. The kernels gather it four words at a time.
typedef struct body_shape {
    float radius, height;
    float inverse_mass; // Zero when immovable.
    float sight_gap;    // How far from its body it heeds another of its size.
    uint32_t layer_bit, collision_mask, hostile_mask;
    uint32_t flying;
    float bounding_radius; // From its axis, round its body and its hitboxes.
    uint32_t size_class;   // In the neighbour grid.
    // A hash of the parameters that the steering kernels take as scalars. Archetypes that agree on it can share a SIMD
    // batch.
    uint64_t batch_key;
    uint32_t enabled_behaviours; // One bit for each.
} body_shape;

// The limits of a body's radius, in metres, and of an agent's scale either way.
#define MIN_AGENT_RADIUS 0.05f
#define MAX_AGENT_RADIUS 25.0f
#define MAX_AGENT_SCALE 8.0f
// A scale is rounded to a size step, of which 16 make a doubling. The steps run from minus this to this.
enum { MAX_SIZE_STEP = 48 };

// Drives beyond the public throng_drive: a link moves the agent, or it is frozen because its ground is unloaded.
enum { DRIVE_LINK = THRONG_DRIVE_POSITION + 1, DRIVE_UNLOADED };

// How an archetype differs from a declared one. A scaled or driven agent gets a derived archetype, so that the kernels
// need know nothing of scale. A declared archetype is its own base, with no size step and no drive.
typedef struct archetype_variant {
    int32_t base; // The index of the declared archetype.
    int32_t size_step;
    int32_t drive; // A throng_drive, DRIVE_LINK or DRIVE_UNLOADED.
} archetype_variant;

static inline bool same_variant(archetype_variant a, archetype_variant b)
{
    return a.base == b.base && a.size_step == b.size_step && a.drive == b.drive;
}

typedef struct archetype {
    throng_archetype_def def;
    int32_t population; // How many live agents have it.
    archetype_variant variant;
    throng_bool is_destroyed; // Its place is free for the next archetype, and its def is the default.
} archetype;

typedef struct archetypes {
    archetype *items;
    body_shape *shapes; // One for each item.
    int32_t count, capacity, shape_capacity;
    int32_t declared_count;    // The declared archetypes come first, and the variants follow.
    float max_bounding_radius; // The largest that any archetype has ever had.
} archetypes;

// The random values that an agent keeps for life, most of them within a range of its archetype.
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

// The name of each throng_orientation, and then a null.
extern const char *const thg_orientation_names[4];
extern const throng_param_table thg_archetype_def_table;
extern const throng_param_table thg_damage_table, thg_zero_damage_table, thg_weapon_table, thg_attack_table,
    thg_hitboxes_table, thg_animation_table;

// Declares an archetype from a valid def. A variant that was at its index moves to the end. On failure nothing changes.
bool thg_archetypes_add(archetypes *archetypes, heap *heap, const throng_archetype_def *def);
// The index of the first destroyed archetype; -1 when there is none.
int32_t thg_archetypes_first_destroyed(const archetypes *archetypes);
// How many agents have a declared archetype, or a variant of it.
int32_t thg_archetypes_population(const archetypes *archetypes, int32_t index);
// Changes a declared archetype, and the variants derived from it.
void thg_archetypes_set(archetypes *archetypes, int32_t index, const throng_archetype_def *def);

// The index of the archetype for a variant; -1 when it has not been derived.
int32_t thg_archetypes_find_variant(const archetypes *archetypes, archetype_variant wanted);
// Makes room for `more` variants, counting the places of those that no agent needs any longer.
throng_status thg_archetypes_reserve_variants(archetypes *archetypes, heap *heap, int32_t more, throng_error *error);
// Finds a variant or derives it, and returns its index. There must be room for two, since a driven variant keeps an
// undriven twin for when the agent is handed back.
int32_t thg_archetypes_add_variant(archetypes *archetypes, archetype_variant wanted);
// The size step nearest to a scale.
int32_t thg_size_step_of(float scale);

void thg_archetypes_destroy(archetypes *archetypes, heap *heap);
uint64_t thg_archetypes_hash(uint64_t hash, const archetypes *archetypes);

// An agent's own value within a range. It matches what the kernels compute.
float thg_random_trait(throng_range range, uint32_t salt, uint32_t agent_index);

// Reports an id that names no declared archetype.
throng_status thg_archetypes_check_id(const archetypes *archetypes, throng_archetype_id id, throng_error *error);

#endif
