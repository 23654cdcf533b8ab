// The commands that create, set and destroy entities. They are the same for every kind, and take their opcodes and
// their parameter table from the kind's row.
#ifndef THRONG_WORLD_COMMANDS_ENTITIES_H
#define THRONG_WORLD_COMMANDS_ENTITIES_H

#include "gameplay/entities.h"
#include "world/command.h"
#include "world/world.h"

// Each runs a command on a world, which may be null. `id` gets the new entity's typed id, and may be null too.
throng_status thg_world_create_entity(throng_world *world, throng_kind kind, const void *def, void *id);
throng_status thg_world_set_entity(throng_world *world, throng_ref entity, const void *def);
throng_status thg_world_destroy_entity(throng_world *world, throng_ref entity);

// Copies an entity's def into the caller's, in the game's units.
throng_status thg_world_get_entity_def(const throng_world *world, throng_ref entity, void *def, throng_error *error);

// Finds the command that creates, sets or destroys an entity. False for any other opcode.
bool thg_find_entity_command_kind(uint32_t opcode, command_kind *found);

// The entity of a kind that a command acts on.
static inline throng_ref command_subject_ref(const command *command, throng_kind kind)
{
    return (throng_ref){kind, command->subject.index, command->subject.generation};
}

#endif
