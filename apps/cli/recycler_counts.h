// The recycler's counters by name, for the report of `throng run` and the viewer's statistics.
#ifndef THRONG_CLI_RECYCLER_COUNTS_H
#define THRONG_CLI_RECYCLER_COUNTS_H

#include "throng/throng.h"

enum { RECYCLER_COUNTERS = 10 };

typedef struct recycler_counts {
    int count; // 0 when the recycler has never run.
    struct {
        const char *name; // That of its field in throng_recycler_counts.
        uint64_t value;
    } items[RECYCLER_COUNTERS];
} recycler_counts;

static inline recycler_counts read_recycler_counts(const throng_world *world)
{
    throng_recycler_counts read;
    read.size = sizeof read;
    (void)throng_world_get_recycler_counts(world, &read, NULL);
    recycler_counts named = {read.ticks ? RECYCLER_COUNTERS : 0,
                             {{"ticks", read.ticks},
                              {"candidates", read.candidates},
                              {"recycled", read.recycled},
                              {"kept_behind", read.kept_behind},
                              {"unplaced", read.unplaced},
                              {"too_near", read.too_near},
                              {"on_screen", read.on_screen},
                              {"unwalkable", read.unwalkable},
                              {"unreachable", read.unreachable},
                              {"occupied", read.occupied}}};
    return named;
}

#endif
