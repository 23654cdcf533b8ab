// A world's capacity for agents.
#ifndef THRONG_WORLD_COMMANDS_CAPACITY_H
#define THRONG_WORLD_COMMANDS_CAPACITY_H

#include "base/params/params.h"

// The row of a world's def, and of the command that raises the capacity.
#define CAPACITY_ROW \
    INT_ROW(capacity, "agents", 10000, 1, THRONG_MAX_AGENTS, "Room for agents. Spare room costs memory, and no time.")

typedef struct reserve_arguments {
    int32_t capacity;
} reserve_arguments;

// Raises the capacity to at least this many agents.
throng_status thg_world_reserve(throng_world *world, int32_t capacity, throng_error *error);

#endif
