// The arguments of the command that runs a world with only some of the behaviours.
#ifndef THRONG_WORLD_COMMANDS_ISOLATION_H
#define THRONG_WORLD_COMMANDS_ISOLATION_H

#include "throng/inspect.h"
#include "world/command.h"

typedef struct isolate_arguments {
    throng_isolation isolation;
} isolate_arguments;

#endif
