// The arguments of the commands that spawn and relocate agents, and waking all agents.
#ifndef THRONG_WORLD_COMMANDS_AGENTS_H
#define THRONG_WORLD_COMMANDS_AGENTS_H

#include "base/params/params.h"

extern const throng_param_table thg_spawn_def_table;

typedef struct relocate_arguments {
    float snap_distance;
} relocate_arguments;

// Wakes every agent, and gives up the trace of the last step. Call it when the rules change.
void thg_world_wake_all_agents(throng_world *world);

#endif
