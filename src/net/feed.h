// A feed: what a server keeps for one thin client.
#ifndef THRONG_NET_FEED_H
#define THRONG_NET_FEED_H

#include "base/params/params.h"
#include "net/update_format.h"

struct throng_feed {
    heap heap; // its own, so that feeds of one world can run on different threads
    const throng_world *world;
    throng_feed_def def;
    net_snapshot history[UPDATE_HISTORY]; // a ring of the latest updates, indexed by their numbers
    uint32_t latest;                      // the number of the last update that was written
    uint32_t acknowledged;                // the highest number that the client has acknowledged, or 0
    LIST_OF(uint64_t) keys;               // scratch for sorting, and then for the table of removed agents
    net_agent_list nearby;                // scratch: the agents in range, each with the status that it will be given
};

extern const throng_param_table thg_feed_def_table;

// Frees a feed and all that it holds.
void thg_feed_destroy(throng_feed *feed);

// Writes the next update. `capacity` must be at least THRONG_MIN_UPDATE_SIZE. THRONG_PARTIAL means that some agents
// were skipped for lack of room.
throng_status thg_feed_write(throng_feed *feed, world_pos viewer, uint8_t *bytes, size_t capacity, size_t *size,
                             throng_error *error);

#endif
