// Moving bodies, and then keeping them out of targets and walls, and on the ground. Walls have the last word.
#ifndef THRONG_CROWD_MOVEMENT_MOVEMENT_H
#define THRONG_CROWD_MOVEMENT_MOVEMENT_H

#include "collision/character.h"
#include "crowd/crowd.h"

typedef struct move_result {
    bool has_events;        // whether any agent has one to report
    fixed max_displacement; // that any moved along either axis
} move_result;

static inline move_result merge_move_results(move_result a, move_result b)
{
    return (move_result){a.has_events || b.has_events, max_int(a.max_displacement, b.max_displacement)};
}

// Moves the agents in a range of slots with no time passing. `shifts` holds metres for each.
void thg_shift_bodies(crowd *crowd, const crowd_step *step, slot_range slots, const vec2 *shifts);

enum { MOVE_BATCH_SIZE = 64 };

// Bodies that are moved together. What becomes of one never depends on the others, since threads cut spans differently.
typedef struct move_batch {
    int32_t count;
    bool is_whole_step;   // false in a further contact pass, in which no time passes
    bool may_meet_ground; // whether any collider lies over or under the bodies; set before they are probed
    body *bodies;
    steering_state *minds;
    const body_shape *shapes[MOVE_BATCH_SIZE];
    fixed from_x[MOVE_BATCH_SIZE], from_z[MOVE_BATCH_SIZE], to_x[MOVE_BATCH_SIZE], to_z[MOVE_BATCH_SIZE];
    float y[MOVE_BATCH_SIZE], radius[MOVE_BATCH_SIZE];
    float surface_y[MOVE_BATCH_SIZE]; // where the next is not HOLD_NONE
    uint8_t holds[MOVE_BATCH_SIZE];
} move_batch;

static inline world_pos move_start(const move_batch *span, int32_t i)
{
    return (world_pos){span->from_x[i], span->from_z[i], span->y[i]};
}
static inline world_pos move_end(const move_batch *span, int32_t i)
{
    return (world_pos){span->to_x[i], span->to_z[i], span->y[i]};
}

static inline fixed clamp_fixed_to_world(fixed coordinate) { return clamp_int(coordinate, -FIXED_LIMIT, FIXED_LIMIT); }

// Takes the first slots of a range. The caller then fills in the heights, and where the bodies go from and to.
static inline void move_batch_init(const crowd *crowd, slot_range slots, move_batch *span)
{
    span->count = min_int(slots.end - slots.begin, MOVE_BATCH_SIZE);
    span->bodies = crowd->agents.now.bodies + slots.begin;
    span->minds = crowd->agents.now.steering_states + slots.begin;
}

typedef struct extent {
    fixed low_x, high_x, low_z, high_z;
} extent;

static inline extent extent_with(extent box, fixed x, fixed z)
{
    return (extent){min_int(box.low_x, x), max_int(box.high_x, x), min_int(box.low_z, z), max_int(box.high_z, z)};
}

// Cuts moves short at targets and at the level. `ends` holds all their ends. Returns whether any body has an event to
// report.
bool thg_constrain_moves(crowd *crowd, const crowd_step *step, move_batch *span, extent ends, bool is_off_floor);

// It is inline so that each kernel has its loops at its own width.
FORCE_INLINE move_result apply_moves(crowd *crowd, const crowd_step *step, move_batch *span, bool is_off_floor)
{
    int32_t count = span->count;
    extent ends = {INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN};
    for (int32_t i = 0; i < count; i++) {
        span->to_x[i] = clamp_fixed_to_world(span->to_x[i]);
        span->to_z[i] = clamp_fixed_to_world(span->to_z[i]);
        ends = extent_with(ends, span->to_x[i], span->to_z[i]);
    }
    move_result report = {thg_constrain_moves(crowd, step, span, ends, is_off_floor), 0};
    for (int32_t i = 0; i < count; i++) {
        span->bodies[i].x = span->to_x[i];
        span->bodies[i].z = span->to_z[i];
    }
    for (int32_t i = 0; i < count; i++) {
        fixed x = span->to_x[i] - span->from_x[i], z = span->to_z[i] - span->from_z[i];
        report.max_displacement = max_int(report.max_displacement, max_int(max_int(x, -x), max_int(z, -z)));
    }
    return report;
}

// All that the bodies touch on their way, widened by a margin.
bounds thg_move_batch_bounds(const move_batch *span, vec3 margin);

// A body as the obstacles see it; the probe for ground differs only in its layers.
character thg_walker_for(const crowd_step *step, const body_shape *shape, const collider_set *set, int tag);

// The two stages that follow the move. Each returns whether any body has an event to report.
bool thg_block_bodies(crowd *crowd, const crowd_step *step, move_batch *span);
bool thg_ground_bodies(crowd *crowd, const crowd_step *step, move_batch *span);

// The collider that has moved, and overlaps a body most, if that is enough to crush it; or null.
const collider *thg_find_crushing_collider(const crowd_step *step, const collider_set *set, const body_shape *shape,
                                           world_pos at);

#endif
