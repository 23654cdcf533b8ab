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

// Moves the agents in a range of slots by their velocities for one step, or, when it is not null, by `shifts`, which
// holds metres for each of the range.
move_report move_bodies(crowd *crowd, const crowd_step *step, slot_range slots, const vec2 *shifts);

enum { SPAN = 64 };

// Bodies that are moved together. What becomes of one never depends on the others, since threads cut spans differently.
typedef struct move_span {
    int32_t count;
    bool is_whole_step; // false in a further contact pass, in which no time passes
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
