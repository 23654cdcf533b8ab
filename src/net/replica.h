// A thin client's copy of the agents.
#ifndef THRONG_NET_REPLICA_H
#define THRONG_NET_REPLICA_H

#include "net/update_format.h"

struct throng_replica {
    throng_world *world;
    float delay;
    net_snapshot history[UPDATE_HISTORY]; // by their numbers, round and round
    uint32_t latest;
    double latest_seconds;                      // the server's, when it wrote that
    double server_seconds;                      // about what an update that came now would say
    net_agent_list baseline_agents, new_agents; // scratch for the update being read
};

static inline const net_snapshot *latest_net_snapshot(const throng_replica *replica)
{
    return &replica->history[replica->latest % UPDATE_HISTORY];
}

// Takes the memory to show this many agents. After it, the next two cannot fail.
bool thg_replica_reserve(throng_replica *replica, int32_t count);

// Gives the world the agents of the latest update. Those in `known` who have died leave corpses.
void thg_replica_sync_agents(throng_replica *replica);

// Puts them where they were at the time that it shows.
void thg_replica_interpolate(throng_replica *replica);

#endif
