// The registered targets, and the slots in which some of them are chased.
#ifndef THRONG_CROWD_TARGETS_TARGETS_H
#define THRONG_CROWD_TARGETS_TARGETS_H

#include "base/outline.h"
#include "base/params/params.h"
#include "base/slot_map.h"
#include "crowd/storage/agents.h"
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
enum { GOAL_NEW = 1, GOAL_MOVED = 2, GOAL_REROUTED = 4 };

// A target in a slot, as agents see it. All zero for an empty slot. It has no padding, and is hashed as bytes.
typedef struct goal {
    throng_target_id id;
    world_pos position;
    vec2 velocity;
    float radius, height, priority;
    uint32_t layer_bit;
    throng_bool destination;
    world_pos announced_position; // where it was at the last NEWS_MOVED
    // Rough sums of the squared radii of those who go for it, and of those among them who have settled.
    float crowd_area, settled_area;
    uint32_t route_version;
    uint32_t changes;
    int32_t first_part, part_count; // of a box or a group, in the targets' `parts`; none for any other
} goal;

// The slots from here on are those of orders, by their index.
enum { FIRST_ORDER_SLOT = THRONG_MAX_ACTIVE_TARGETS };

// A move order or a noise. It has no padding, and is hashed as bytes.
typedef struct order {
    goal goal; // its id is the order's
    throng_bool engage, is_noise, distracts;
    throng_bool has_new_followers; // who have yet to ask for their routes
    float time_left;               // of a noise
} order;

// A target's body, which agents are kept out of.
typedef struct target_body {
    world_pos position;
    vec2 velocity;
    float radius, height;
    vec2 forward, half_extents; // of a box
} target_body;

typedef struct targets {
    id_pool ids;
    target *items; // by index
    target_body *bodies;
    uint64_t *ranking; // scratch: two keys for each target
    int32_t capacity, body_capacity, ranking_capacity;
    int32_t body_count;
    LIST_OF(outline) parts; // their owners are targets
    slot_map orders;
    goal goals[THRONG_MAX_ACTIVE_TARGETS];
    int32_t goal_count;            // slots from here on are empty
    throng_bool needs_reselection; // every agent must choose again
} targets;

extern const throng_param_table thg_target_def_table;

// Registers a valid def. On failure nothing changes.
bool thg_targets_add(targets *targets, heap *heap, const throng_target_def *def, throng_target_id *id);
void thg_targets_remove(targets *targets, uint32_t index);
void thg_targets_set(targets *targets, target *target, const throng_target_def *def);
void thg_targets_destroy(targets *targets, heap *heap);

// Null for a stale or null id.
static inline target *targets_find(const targets *targets, throng_target_id id)
{
    return id_pool_is_live(&targets->ids, id.index, id.generation) ? &targets->items[id.index] : NULL;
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
    return body->status & STATUS_GOAL ? goal_in_slot(targets, status_goal_slot(body->status)) : NULL;
}

static inline outline outline_of_target(const throng_target_def *def, uint32_t index)
{
    return (outline){world_pos_from_vec3(def->position),
                     thg_direction_of_yaw(def->yaw),
                     {def->half_width, def->half_depth},
                     def->radius,
                     index};
}

// The part of a goal that is nearest to a place.
static inline outline goal_nearest_part(const targets *targets, const goal *goal, world_pos from)
{
    return goal->part_count ? *nearest_outline(targets->parts.items + goal->first_part, goal->part_count, from)
                            : (outline){goal->position, {0, 1}, {0, 0}, goal->radius, goal->id.index};
}

static inline world_pos goal_nearest_point(const targets *targets, const goal *goal, world_pos from)
{
    if (!goal->part_count) return goal->position;
    outline part = goal_nearest_part(targets, goal, from);
    return outline_nearest_point(&part, from);
}

// The point to look at. It is a little short of a box, which may stand on a wall of its own.
static inline world_pos goal_sight_point(const targets *targets, const goal *goal, world_pos from)
{
    world_pos point = goal_nearest_point(targets, goal, from);
    return goal->part_count ? world_pos_moved(point, vec2_scale(vec2_normalize(world_pos_delta(point, from)), 0.1f))
                            : point;
}

// The target that an agent goes for, and the order or noise that it follows. Either may be null.
throng_target_id thg_agent_target_id(const targets *targets, const body *body);
throng_order_id thg_agent_order_id(const targets *targets, const body *body);

// Checks a def against the others of its group. `self` is null for a new target.
throng_status thg_targets_check_group(const targets *targets, const target *self, const throng_target_def *def,
                                      throng_error *error);

// Begins a step: derives velocities, hands out the slots, and fills the goals and the solids.
void thg_targets_update(targets *targets, const agents *agents, const throng_settings *settings);

uint64_t thg_targets_hash(uint64_t hash, const targets *targets);

#endif
