// Moving bodies, and then keeping them out of targets and walls, and on the ground. Walls are applied last, so they
// always hold.
#ifndef THRONG_CROWD_MOVEMENT_MOVEMENT_H
#define THRONG_CROWD_MOVEMENT_MOVEMENT_H

#include "collision/character.h"
#include "crowd/crowd.h"

typedef struct move_result {
    bool has_events;        // Whether any agent has an event to report.
    fixed max_displacement; // The farthest that any body moved along either axis.
} move_result;

static inline move_result merge_move_results(move_result a, move_result b)
{
    return (move_result){a.has_events || b.has_events, max_int(a.max_displacement, b.max_displacement)};
}

// Moves the agents in a range of slots with no time passing. `shifts` holds metres for each.
void thg_shift_bodies(crowd *crowd, const crowd_step *step, slot_range slots, const vec2 *shifts);

enum { MOVE_BATCH_SIZE = 64 };

// Bodies in consecutive slots that are moved together. The result for one body never depends on the others, since
// different thread counts cut the batches differently.
typedef struct move_batch {
    int32_t count;
    bool is_whole_step;   // False in an extra contact pass, in which no time passes.
    bool may_meet_ground; // Whether any collider lies over or under the bodies. Set before the ground probes.
    body *bodies;
    steering_state *steering_states;
    const body_shape *shapes[MOVE_BATCH_SIZE];
    fixed from_x[MOVE_BATCH_SIZE], from_z[MOVE_BATCH_SIZE], to_x[MOVE_BATCH_SIZE], to_z[MOVE_BATCH_SIZE];
    float y[MOVE_BATCH_SIZE], radius[MOVE_BATCH_SIZE];
    float surface_y[MOVE_BATCH_SIZE];     // The baked height. Valid unless the constraint is CONSTRAINT_NONE.
    uint8_t constraints[MOVE_BATCH_SIZE]; // How far the baked surface constrains each body: a CONSTRAINT_ value.
} move_batch;

static inline world_pos move_start(const move_batch *batch, int32_t i)
{
    return (world_pos){batch->from_x[i], batch->from_z[i], batch->y[i]};
}
static inline world_pos move_end(const move_batch *batch, int32_t i)
{
    return (world_pos){batch->to_x[i], batch->to_z[i], batch->y[i]};
}

static inline fixed clamp_fixed_to_world(fixed coordinate) { return clamp_int(coordinate, -FIXED_LIMIT, FIXED_LIMIT); }

// Starts a batch with the first slots of a range. The caller then fills in the heights, and where the bodies go from
// and to.
static inline void move_batch_init(const crowd *crowd, slot_range slots, move_batch *batch)
{
    batch->count = min_int(slots.end - slots.begin, MOVE_BATCH_SIZE);
    batch->bodies = crowd->agents.now.bodies + slots.begin;
    batch->steering_states = crowd->agents.now.steering_states + slots.begin;
}

// A rectangle on the ground plane.
typedef struct fixed_rect {
    fixed low_x, high_x, low_z, high_z;
} fixed_rect;

static inline fixed_rect rect_with_point(fixed_rect rect, fixed x, fixed z)
{
    return (fixed_rect){min_int(rect.low_x, x), max_int(rect.high_x, x), min_int(rect.low_z, z),
                        max_int(rect.high_z, z)};
}

// Cuts moves short at targets and at the level. `ends` bounds the ends of all the moves, and `is_off_floor` says
// whether any body is aloft or away from Y = 0. Returns whether any body has an event to report.
bool thg_constrain_moves(crowd *crowd, const crowd_step *step, move_batch *batch, fixed_rect ends, bool is_off_floor);

// Constrains a batch's moves, and stores the new positions. It is inline so that each kernel compiles its loops at its
// own vector width.
FORCE_INLINE move_result apply_moves(crowd *crowd, const crowd_step *step, move_batch *batch, bool is_off_floor)
{
    int32_t count = batch->count;
    fixed_rect ends = {INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN};
    for (int32_t i = 0; i < count; i++) {
        batch->to_x[i] = clamp_fixed_to_world(batch->to_x[i]);
        batch->to_z[i] = clamp_fixed_to_world(batch->to_z[i]);
        ends = rect_with_point(ends, batch->to_x[i], batch->to_z[i]);
    }
    move_result result = {thg_constrain_moves(crowd, step, batch, ends, is_off_floor), 0};
    for (int32_t i = 0; i < count; i++) {
        batch->bodies[i].x = batch->to_x[i];
        batch->bodies[i].z = batch->to_z[i];
    }
    for (int32_t i = 0; i < count; i++) {
        fixed x = batch->to_x[i] - batch->from_x[i], z = batch->to_z[i] - batch->from_z[i];
        result.max_displacement = max_int(result.max_displacement, max_int(max_int(x, -x), max_int(z, -z)));
    }
    return result;
}

// How far a point is from a target's rectangle, which is negative inside it. `outward` receives the way out, which for
// a point exactly on a round target depends on the agent's `index`.
float thg_distance_from_target(const target_body *target, world_pos point, uint32_t index, vec2 *outward);

// Whether a target and a body whose feet are at `y` overlap in height.
static inline bool target_shares_height(const target_body *target, float y, const body_shape *shape)
{
    return y < target->position.y + target->height && target->position.y < y + shape->height;
}

// Whether a target is only in a body's way, and not what the body goes for.
static inline bool target_is_obstacle(const target_body *target, const body *body)
{
    return target->goal_slot != status_goal_slot(body->status) || (body->status & STATUS_FIGHTING);
}

// The bounds of all that the bodies touch on their way, widened by a margin.
bounds thg_move_batch_bounds(const move_batch *batch, vec3 margin);

// A body as a character for queries against a collider set. A ground probe uses the same, with other layers.
character thg_character_of_body(const crowd_step *step, const body_shape *shape, const collider_set *set, int subset);

// Keeps the bodies out of colliders and walls. Returns whether any has an event to report.
bool thg_block_bodies(crowd *crowd, const crowd_step *step, move_batch *batch);
// Gives the bodies their heights, after thg_block_bodies. Returns whether any has an event to report.
bool thg_ground_bodies(crowd *crowd, const crowd_step *step, move_batch *batch);

// Whether a body that has been knocked back, and that the surface would stop at `held`, goes over an edge instead.
bool thg_is_knocked_over_edge(const crowd_step *step, const move_batch *batch, int32_t i, world_pos held);

// The moving collider that overlaps a body most, if that is enough to crush it; otherwise null.
const collider *thg_find_crushing_collider(const crowd_step *step, const collider_set *set, const body_shape *shape,
                                           world_pos at);

#endif
