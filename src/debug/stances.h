// The inspector's panel and the overlay for an agent's stance: its sight, its attacker and its leash.
#ifndef THRONG_DEBUG_STANCES_H
#define THRONG_DEBUG_STANCES_H

#include "base/debug_draw.h"
#include "debug/inspector.h"

// The panel's lengths are in metres.
throng_stance_panel thg_stance_panel(const inspected_agent *agent);

void thg_draw_stance(const debug_draw *draw, const inspected_agent *agent);

#endif
