// The inspector's view of flying, falling and climbing: a panel, a sentence and an overlay.
#ifndef THRONG_DEBUG_HEIGHTS_H
#define THRONG_DEBUG_HEIGHTS_H

#include "base/debug_draw.h"
#include "debug/inspector.h"

throng_height_panel thg_height_panel(const inspected_agent *agent);

// Writes why an agent dives, climbs or leaves its route, and returns false if it does none of those. `goal` is the name
// of its goal.
bool thg_explain_height(const inspected_agent *agent, const char *goal, char why[THRONG_WHY_SIZE]);

// Draws an agent's planned height and its course.
void thg_draw_height(const debug_draw *draw, const inspected_agent *agent);
// Draws the foot of each column of the piles, and the way over the wall from those that are by one.
void thg_draw_piles(const debug_draw *draw, const piles *piles);

#endif
