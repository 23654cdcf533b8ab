// A thin client's copy of the agents.
#ifndef THRONG_WORLD_REPLICA_H
#define THRONG_WORLD_REPLICA_H

#include "world/updates.h"

struct throng_replica {
    throng_world *world;
    float delay;
    outlook taken[KEPT_UPDATES]; // by their numbers, round and round
    uint32_t latest;
    double latest_seconds;          // the server's, when it wrote that
    double server_seconds;          // about what an update that came now would say
    sighting_list known, newcomers; // scratch for the update being read
};

static inline const outlook *latest_outlook(const throng_replica *replica)
{
    return &replica->taken[replica->latest % KEPT_UPDATES];
}

// Takes the memory to show this many agents. After it, the next two cannot fail.
bool replica_make_room(throng_replica *replica, int32_t count);

// Gives the world the agents of the latest update. Those in `known` who have died leave corpses.
void replica_cast(throng_replica *replica);

// Puts them where they were at the time that it shows.
void replica_pose(throng_replica *replica);

#endif
