// Measures of a rig's crowd, taken without the library's help.
#ifndef THRONG_TESTS_RIG_MEASURE_H
#define THRONG_TESTS_RIG_MEASURE_H

#include "rig/rig.h"

// A crowd is still when nobody moves this many metres in this many seconds.
#define STILL_DISTANCE 0.05
#define STILL_TIME 10

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration
#define FOR_EACH(index, group) for (int index = (group).first; (index) < (group).first + (group).count; (index)++)

// Calls `visit` for each agent of a group and each other one whose centre is within `reach` of its own.
typedef void pair_fn(const rig *rig, int agent, int other, void *context);
void visit_pairs(const rig *rig, group agents, double reach, pair_fn *visit, void *context);

// The least value that at least `share` of the values do not exceed. Sorts them.
double percentile(double *values, int count, double share);

// An agent's overlap is its deepest, as a share of the two radii's sum. A share of 1 gives the worst agent's.
double overlap_percentile(const rig *rig, group agents, double share);

int count_within(const rig *rig, group agents, point centre, double radius);
// Those whose flag or enum has this value.
int count_with(const rig *rig, group agents, throng_agent_field field, int32_t value);
// Those that have raised exactly this many arrival events.
int count_with_arrivals(const rig *rig, group agents, int arrivals);

double nearest_distance(const rig *rig, group agents, point from);
double furthest_distance(const rig *rig, group agents, point from);
// The furthest that any has been from its mark.
double furthest_strayed(const rig *rig, group agents);
// Runs for STILL_TIME, and returns the furthest that any moved.
double drift(rig *rig, group agents);

// The radius of the disc that this many default bodies fill when they touch.
double packed_radius(int count);

#endif
