// Attention events, which say that an agent has acquired or lost prey or a hostile. Nothing in the simulation depends
// on them.
#ifndef THRONG_GAMEPLAY_COMBAT_ATTENTION_H
#define THRONG_GAMEPLAY_COMBAT_ATTENTION_H

#include "crowd/crowd.h"
#include "gameplay/events.h"

// Raises an event for each agent whose prey or hostile differs from the last that was reported.
void thg_report_attention_changes(const crowd *crowd, const event_writer *events);

#endif
