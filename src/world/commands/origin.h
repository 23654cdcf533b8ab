// The arguments of the command that moves the origin.
#ifndef THRONG_WORLD_COMMANDS_ORIGIN_H
#define THRONG_WORLD_COMMANDS_ORIGIN_H

#include "base/compiler.h"

typedef struct origin_arguments {
    float x, z;
} origin_arguments;

#endif
