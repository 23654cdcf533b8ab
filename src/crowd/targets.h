// The registered targets, and the slots in which some of them are chased.
#ifndef THRONG_CROWD_TARGETS_H
#define THRONG_CROWD_TARGETS_H

#include "base/id_pool.h"
#include "base/params.h"
#include "crowd/agents.h"
#include "throng/settings.h"
#include "throng/target.h"

// The part of a target that is not its def. It has no padding, and is hashed as bytes.
typedef struct target_motion {
    throng_vec3 velocity;
    throng_vec3 last_position; // at the last step
    int32_t steps_unmoved;
    throng_bool velocity_given;
} target_motion;

typedef struct target {
    throng_target_def def;
    target_motion motion;
    int32_t slot; // or -1
} target;

// What has happened to a goal since the last step.
enum { NEWS_NEW = 1, NEWS_MOVED = 2, NEWS_REROUTED = 4 };

// A target in a slot, as agents see it. All zero for an empty slot. It has no padding, and is hashed as bytes.
typedef struct goal {
    throng_target_id id;
    place at;
    vec2 velocity;
    float radius, height, priority;
    uint32_t layer_bit;
    throng_bool destination;
    place announced; // where it was at the last NEWS_MOVED
    // Rough sums of the squared radii of those who go for it, and of those among them who have settled.
    float crowd_area, settled_area;
    uint32_t route_version;
    uint32_t news;
} goal;

// A target's body, which agents are kept out of.
typedef struct solid {
    place at;
    vec2 velocity;
    float radius, height;
} solid;

typedef struct targets {
    id_pool ids;
    target *items; // by index
    solid *solids;
    uint64_t *ranking; // scratch: two keys for each target
    int32_t capacity, solid_capacity, ranking_capacity;
    int32_t solid_count;
    goal goals[THRONG_MAX_ACTIVE_TARGETS];
    int32_t goal_count;     // slots from here on are empty
    throng_bool reassigned; // every agent must choose again
} targets;

extern const throng_param_table target_def_table;

// Registers a valid def. On failure nothing changes.
bool targets_add(targets *targets, heap *heap, const throng_target_def *def, throng_target_id *id);
void targets_remove(targets *targets, uint32_t index);
void targets_set(targets *targets, target *target, const throng_target_def *def);
void targets_destroy(targets *targets, heap *heap);

// Null for a stale or null id.
static inline target *targets_find(const targets *targets, throng_target_id id)
{
    return id_pool_resolves(&targets->ids, id.index, id.generation) ? &targets->items[id.index] : NULL;
}

static inline bool goal_is_live(const goal *goal) { return goal->id.generation != 0; }

// Begins a step: derives velocities, hands out the slots, and fills the goals and the solids.
void targets_update(targets *targets, const agents *agents, const throng_settings *settings);

uint64_t targets_hash(uint64_t hash, const targets *targets);

#endif
