// The one way to change a world. Each public call that does so packs a command and hands it to command_run:
//
//     static throng_status apply_bake(throng_world *world, const command *command) { ... }
//     static const command_kind bake_kind = {OP_BAKE, &bake_def_table, apply_bake};
//
//     return command_run(world, &(command){.kind = &bake_kind, .arguments = def});
//
// A command's opcode, subject, arguments and arrays are all that it takes to repeat it.
#ifndef THRONG_WORLD_COMMAND_H
#define THRONG_WORLD_COMMAND_H

#include "base/params.h"
#include "world/arrays.h"

// These numbers are for ever: add new ones, and never reuse one.
typedef enum opcode {
    OP_STEP = 1,
    OP_ADVANCE = 2,
    OP_RESERVE = 3,
    OP_SET_SETTINGS = 4,
    OP_SET_POINTS_OF_INTEREST = 5,
    OP_ISOLATE_BEHAVIOURS = 6,

    OP_CREATE_ARCHETYPE = 16,
    OP_SET_ARCHETYPE = 17,

    OP_CREATE_TARGET = 32,
    OP_DESTROY_TARGET = 33,
    OP_SET_TARGET = 34,
    OP_SET_TARGET_POSITION = 35,
    OP_SET_TARGET_MOTION = 36,

    OP_SPAWN = 48,
    OP_DESPAWN = 49,
    OP_RELOCATE = 50,
    OP_WRITE_AGENTS = 51,

    OP_ADD_TILE_GRID = 64,
    OP_REMOVE_COLLIDER = 65,
    OP_BAKE = 66,
    OP_ADD_COLLIDER = 67,
    OP_MOVE_COLLIDER = 68,
    OP_REBAKE = 69,
    OP_LOAD_SURFACE = 70,

    OP_CREATE_MODIFIER = 80,
    OP_SET_MODIFIER = 81,
    OP_DESTROY_MODIFIER = 82,
} opcode;

enum { COMMAND_ARRAYS = 2, MAX_ARGUMENTS_SIZE = 4096 };

typedef struct command command;

typedef struct command_kind {
    opcode opcode;
    const throng_param_table *table; // of its arguments; null when it has none
    // Runs in the standard floating-point mode, on full-sized arguments that have passed the table, and on arrays that
    // are there. It checks whatever depends on the world before it changes anything, and reports to the world's error.
    throng_status (*apply)(throng_world *world, const command *command);
} command_kind;

struct command {
    const command_kind *kind;
    struct {
        uint32_t index, generation;
    } subject;             // the id of what it acts on, if anything
    const void *arguments; // may be a caller's def, which may be older and shorter
    command_array arrays[COMMAND_ARRAYS];
    // Results, which are no part of what the command means. Either may be null.
    void *created; // ids
    size_t created_stride;
    int32_t *created_count;
};

// Validates a command and applies it. `world` may be null, which is refused.
throng_status command_run(throng_world *world, const command *command);

#endif
