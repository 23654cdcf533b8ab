// The handle monitor checks, while the game runs, that ids keep naming the right agents. Only development builds have
// its code. It changes nothing that is simulated.
#ifndef THRONG_DEBUG_HANDLE_MONITOR_H
#define THRONG_DEBUG_HANDLE_MONITOR_H

#include "world/world.h"

// A world's configure_monitor_fn. A release build refuses to turn the monitor on.
throng_status thg_monitor_configure(throng_world *world, const throng_monitor_settings *settings);

// Turns the monitor off, if it is on, and frees it.
void thg_monitor_destroy(throng_world *world);

// Writes one line on what the monitor has checked and found.
throng_status thg_monitor_summary(const throng_world *world, char *line, size_t capacity, throng_error *error);

#endif
