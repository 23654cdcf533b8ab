// Moving bodies, and then keeping them out of targets and walls, and on the ground. Walls have the last word.
#ifndef THRONG_CROWD_MOTION_H
#define THRONG_CROWD_MOTION_H

#include "crowd/crowd.h"
#include "level/obstacles.h"

typedef struct move_report {
    bool events;    // whether any agent has one to report
    fixed furthest; // that any moved along either axis
} move_report;

static inline move_report join_reports(move_report a, move_report b)
{
    return (move_report){a.events || b.events, max_int(a.furthest, b.furthest)};
}

// Moves the agents in a range of slots with no time passing. `shifts` holds metres for each.
void shift_bodies(crowd *crowd, const crowd_step *step, slot_range slots, const vec2 *shifts);

enum { SPAN = 64 };

// Bodies that are moved together. What becomes of one never depends on the others, since threads cut spans differently.
typedef struct move_span {
    int32_t count;
    bool is_whole_step;   // false in a further contact pass, in which no time passes
    bool may_meet_ground; // whether any collider lies over or under the bodies; set before they are probed
    body *bodies;
    mind *minds;
    const shape *shapes[SPAN];
    fixed from_x[SPAN], from_z[SPAN], to_x[SPAN], to_z[SPAN];
    float y[SPAN], radius[SPAN];
    float surface_y[SPAN]; // where the next is not HOLD_NONE
    uint8_t holds[SPAN];
} move_span;

static inline place span_from(const move_span *span, int32_t i)
{
    return (place){span->from_x[i], span->from_z[i], span->y[i]};
}
static inline place span_to(const move_span *span, int32_t i)
{
    return (place){span->to_x[i], span->to_z[i], span->y[i]};
}

static inline fixed in_world(fixed coordinate) { return clamp_int(coordinate, -FIXED_LIMIT, FIXED_LIMIT); }

// Takes the first slots of a range. The caller then fills in the heights, and where the bodies go from and to.
static inline void open_span(const crowd *crowd, slot_range slots, move_span *span)
{
    span->count = min_int(slots.end - slots.begin, SPAN);
    span->bodies = crowd->agents.now.bodies + slots.begin;
    span->minds = crowd->agents.now.minds + slots.begin;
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
bool restrain_moves(crowd *crowd, const crowd_step *step, move_span *span, extent ends, bool is_off_floor);

// It is inline so that each kernel has its loops at its own width.
FORCE_INLINE move_report make_moves(crowd *crowd, const crowd_step *step, move_span *span, bool is_off_floor)
{
    int32_t count = span->count;
    extent ends = {INT32_MAX, INT32_MIN, INT32_MAX, INT32_MIN};
    for (int32_t i = 0; i < count; i++) {
        span->to_x[i] = in_world(span->to_x[i]);
        span->to_z[i] = in_world(span->to_z[i]);
        ends = extent_with(ends, span->to_x[i], span->to_z[i]);
    }
    move_report report = {restrain_moves(crowd, step, span, ends, is_off_floor), 0};
    for (int32_t i = 0; i < count; i++) {
        span->bodies[i].x = span->to_x[i];
        span->bodies[i].z = span->to_z[i];
    }
    for (int32_t i = 0; i < count; i++) {
        fixed x = span->to_x[i] - span->from_x[i], z = span->to_z[i] - span->from_z[i];
        report.furthest = max_int(report.furthest, max_int(max_int(x, -x), max_int(z, -z)));
    }
    return report;
}

// All that the bodies touch on their way, widened by a margin.
bounds span_bounds(const move_span *span, vec3 margin);

// A body as the obstacles see it; the probe for ground differs only in its layers.
walker walker_for(const crowd_step *step, const shape *shape, const collider_set *set, int tag);

// The two stages that follow the move. Each returns whether any body has an event to report.
bool block_bodies(crowd *crowd, const crowd_step *step, move_span *span);
bool ground_bodies(crowd *crowd, const crowd_step *step, move_span *span);

// The collider that has moved, and overlaps a body most, if that is enough to crush it; or null.
const collider *find_crusher(const crowd_step *step, const collider_set *set, const shape *shape, place at);

#endif
