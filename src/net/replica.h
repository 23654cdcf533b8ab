// A replica: a thin client's copy of the server's agents, in a world of its own.
#ifndef THRONG_NET_REPLICA_H
#define THRONG_NET_REPLICA_H

#include "net/update_format.h"

struct throng_replica {
    throng_world *world;
    float delay;                                // seconds by which it shows the past
    net_snapshot history[UPDATE_HISTORY];       // a ring of the latest updates, indexed by their numbers
    uint32_t latest;                            // the number of the newest update, or 0
    double latest_seconds;                      // the server's time when it wrote the newest update
    double server_seconds;                      // an estimate of the time that an update would carry if it came now
    net_agent_list baseline_agents, new_agents; // scratch for the update that is being read
};

static inline const net_snapshot *latest_net_snapshot(const throng_replica *replica)
{
    return &replica->history[replica->latest % UPDATE_HISTORY];
}

// The server time that a replica shows, in seconds. It is 0 before the first update.
static inline double replica_shown_time(const throng_replica *replica)
{
    return replica->latest ? replica->server_seconds - replica->delay : 0;
}

// Reads an update and shows it. One that is repeated or late changes nothing, and neither does one that is refused.
throng_status thg_replica_apply(throng_replica *replica, const uint8_t *bytes, size_t size, throng_error *error);

// Frees the updates that a replica keeps, and its scratch.
void thg_replica_free_updates(throng_replica *replica);

// Moves the shown time on by a frame, and the agents and corpses with it. False, with nothing changed, when out of
// memory.
bool thg_replica_advance(throng_replica *replica, float frame_seconds);

// Reserves the memory to show `count` agents, so that thg_replica_sync_agents and thg_replica_interpolate cannot fail.
bool thg_replica_reserve(throng_replica *replica, int32_t count);

// Spawns and removes agents until the world has those of the latest update. Agents that have died leave corpses.
void thg_replica_sync_agents(throng_replica *replica);

// Puts each agent where it was at the shown time, between the updates before and after that time.
void thg_replica_interpolate(throng_replica *replica);

#endif
