// The arguments of the gameplay commands that take no def.
#ifndef THRONG_WORLD_COMMANDS_GAMEPLAY_H
#define THRONG_WORLD_COMMANDS_GAMEPLAY_H

#include "base/compiler.h"

typedef struct repair_arguments {
    float health;
} repair_arguments;

#endif
