// The one way to change a world. Each public call that does so packs a command and hands it to thg_command_run:
//
//     static throng_status apply_bake(throng_world *world, const command *command) { ... }
//     const command_kind thg_bake_command = {OP_BAKE, &thg_bake_def_table, apply_bake};
//
//     return thg_command_run(world, &(command){.kind = &thg_bake_command, .arguments = def});
//
// A command's opcode, subject, arguments and arrays are all that it takes to repeat it. Recordings store the arguments
// under the names of their table's rows, so those names never change. A command with arrays, or with a new opaque row,
// also needs a line in persist/recording/command_codec.c.
#ifndef THRONG_WORLD_COMMAND_H
#define THRONG_WORLD_COMMAND_H

#include "base/params/params.h"
#include "world/command_array.h"

// The opcodes. These numbers are for ever: add new ones, and never reuse one. 112 to 255 belong to the commands that
// create, set and destroy entities, which come from `first_opcode` in the table of entity kinds.
#define COMMANDS(X)                                      \
    X(STEP, step, 1)                                     \
    X(ADVANCE, advance, 2)                               \
    X(RESERVE, reserve, 3)                               \
    X(SET_SETTINGS, set_settings, 4)                     \
    X(SET_POINTS_OF_INTEREST, set_points_of_interest, 5) \
    X(ISOLATE_BEHAVIOURS, isolate_behaviours, 6)         \
    X(SET_VIEWS, set_views, 7)                           \
    X(SHIFT_ORIGIN, shift_origin, 8)                     \
    X(CREATE_ARCHETYPE, create_archetype, 16)            \
    X(SET_ARCHETYPE, set_archetype, 17)                  \
    X(DESTROY_ARCHETYPE, destroy_archetype, 18)          \
    X(CREATE_TARGET, create_target, 32)                  \
    X(DESTROY_TARGET, destroy_target, 33)                \
    X(SET_TARGET, set_target, 34)                        \
    X(SET_TARGET_POSITION, set_target_position, 35)      \
    X(SET_TARGET_MOTION, set_target_motion, 36)          \
    X(SPAWN, spawn, 48)                                  \
    X(DESPAWN, despawn, 49)                              \
    X(RELOCATE, relocate, 50)                            \
    X(WRITE_AGENTS, write_agents, 51)                    \
    X(ORDER_AGENTS, order_agents, 52)                    \
    X(MAKE_NOISE, make_noise, 53)                        \
    X(ADD_TILE_GRID, add_tile_grid, 64)                  \
    X(REMOVE_COLLIDER, remove_collider, 65)              \
    X(BAKE, bake, 66)                                    \
    X(ADD_COLLIDER, add_collider, 67)                    \
    X(MOVE_COLLIDER, move_collider, 68)                  \
    X(REBAKE, rebake, 69)                                \
    X(LOAD_SURFACE, load_surface, 70)                    \
    X(SET_TILES, set_tiles, 71)                          \
    X(CREATE_MODIFIER, create_modifier, 80)              \
    X(SET_MODIFIER, set_modifier, 81)                    \
    X(DESTROY_MODIFIER, destroy_modifier, 82)            \
    X(DAMAGE_AGENTS, damage_agents, 96)                  \
    X(BLAST, blast, 97)                                  \
    X(FIRE, fire, 98)                                    \
    X(DAMAGE_PROP, damage_prop, 99)                      \
    X(REPAIR_PROP, repair_prop, 100)                     \
    X(TRIGGER_DIRECTOR, trigger_director, 101)

#define DECLARE_OPCODE(upper, lower, number) OP_##upper = (number),
typedef enum opcode { COMMANDS(DECLARE_OPCODE) } opcode;

// Every opcode is below this, so that tables can be indexed by opcode.
enum { OPCODE_LIMIT = 256 };

enum { MAX_COMMAND_ARRAYS = 2, MAX_ARGUMENTS_SIZE = 4096 };

typedef struct command command;

typedef struct command_kind {
    uint32_t opcode;
    const throng_param_table *table; // Describes the arguments; null when there are none.
    // Applies the command. It runs in the standard floating-point mode, on full-sized arguments that the table has
    // validated, and on arrays whose pointers and counts are checked. It checks whatever depends on the world before it
    // changes anything, and reports to the world's error.
    throng_status (*apply)(throng_world *world, const command *command);
} command_kind;

#define DECLARE_COMMAND(upper, lower, number) extern const command_kind thg_##lower##_command;
COMMANDS(DECLARE_COMMAND)

struct command {
    const command_kind *kind;
    struct {
        uint32_t index, generation;
    } subject;             // The id of what the command acts on, if anything.
    const void *arguments; // May be a caller's def, which may be older and shorter.
    command_array arrays[MAX_COMMAND_ARRAYS];
    bool is_in_metres; // Set when the arguments need no conversion from the game's units.
    // Where the ids of what the command creates, and their count, are written. Either pointer may be null. They are
    // not recorded.
    void *created_ids;
    size_t created_stride;
    int32_t *created_count;
};

// Finds the kind of command that has an opcode. False for a number that is no opcode.
bool thg_find_command_kind(uint32_t opcode, command_kind *found);

// Validates a command and applies it. `world` may be null, which is refused.
throng_status thg_command_run(throng_world *world, const command *command);

#endif
