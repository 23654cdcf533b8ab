// Reports the orders that have ended.
#ifndef THRONG_GAMEPLAY_ORDER_EVENTS_H
#define THRONG_GAMEPLAY_ORDER_EVENTS_H

#include "crowd/crowd.h"
#include "gameplay/events.h"

// Raises an event for each order that is marked as ended, and removes those and the noises that have ended.
void thg_report_ended_orders(crowd *crowd, const event_writer *events);

#endif
