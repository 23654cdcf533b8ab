// The registered targets, and the slots in which some of them are chased.
#ifndef THRONG_CROWD_TARGETS_H
#define THRONG_CROWD_TARGETS_H

#include "base/outline.h"
#include "base/params.h"
#include "base/roster.h"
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
    int32_t slot;           // or -1
    throng_readout readout; // of the last step; no part of the hash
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
    int32_t first_part, part_count; // of a box or a group, in the targets' `parts`; none for any other
} goal;

// The slots from here on are those of orders, by their index.
enum { FIRST_ORDER_SLOT = THRONG_MAX_ACTIVE_TARGETS };

// A move order or a noise. It has no padding, and is hashed as bytes.
typedef struct order {
    goal goal; // its id is the order's
    throng_bool engage, is_noise, distracts;
    throng_bool has_recruits; // who have yet to ask for their routes
    float time_left;          // of a noise
} order;

// A target's body, which agents are kept out of.
typedef struct solid {
    place at;
    vec2 velocity;
    float radius, height;
    vec2 forward, half; // of a box
} solid;

typedef struct targets {
    id_pool ids;
    target *items; // by index
    solid *solids;
    uint64_t *ranking; // scratch: two keys for each target
    int32_t capacity, solid_capacity, ranking_capacity;
    int32_t solid_count;
    LIST_OF(outline) parts; // their owners are targets
    roster orders;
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

static inline order *order_in_slot(const targets *targets, int32_t slot)
{
    return slot < FIRST_ORDER_SLOT ? NULL : (order *)targets->orders.items + (slot - FIRST_ORDER_SLOT);
}

static inline goal *goal_in_slot(const targets *targets, int32_t slot)
{
    return slot < FIRST_ORDER_SLOT ? (goal *)&targets->goals[slot] : &order_in_slot(targets, slot)->goal;
}

// Null for none.
static inline goal *goal_of(const targets *targets, const body *body)
{
    return body->status & STATUS_GOAL ? goal_in_slot(targets, status_goal(body->status)) : NULL;
}

static inline outline outline_of_target(const throng_target_def *def, uint32_t index)
{
    return (outline){
        place_of(def->position), direction_of_yaw(def->yaw), {def->half_width, def->half_depth}, def->radius, index};
}

// The part of a goal that is nearest to a place.
static inline outline goal_part(const targets *targets, const goal *goal, place from)
{
    return goal->part_count ? *nearest_outline(targets->parts.items + goal->first_part, goal->part_count, from)
                            : (outline){goal->at, {0, 1}, {0, 0}, goal->radius, goal->id.index};
}

static inline place goal_point(const targets *targets, const goal *goal, place from)
{
    if (!goal->part_count) return goal->at;
    outline part = goal_part(targets, goal, from);
    return outline_point(&part, from);
}

// The point to look at. It is a little short of a box, which may stand on a wall of its own.
static inline place goal_in_view(const targets *targets, const goal *goal, place from)
{
    place point = goal_point(targets, goal, from);
    return goal->part_count ? place_moved(point, vec2_scale(vec2_unit(place_offset(point, from)), 0.1f)) : point;
}

// The target that an agent goes for, and the order or noise that it follows. Either may be null.
throng_target_id target_of(const targets *targets, const body *body);
throng_order_id order_of(const targets *targets, const body *body);

// Checks a def against the others of its group. `self` is null for a new target.
throng_status check_group(const targets *targets, const target *self, const throng_target_def *def,
                          throng_error *error);

// Begins a step: derives velocities, hands out the slots, and fills the goals and the solids.
void targets_update(targets *targets, const agents *agents, const throng_settings *settings);

uint64_t targets_hash(uint64_t hash, const targets *targets);

#endif
