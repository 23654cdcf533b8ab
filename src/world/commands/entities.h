// Devices: the things of the game's rules that have ids. Their kinds run from THRONG_KIND_PROP on.
#ifndef THRONG_WORLD_COMMANDS_ENTITIES_H
#define THRONG_WORLD_COMMANDS_ENTITIES_H

#include "world/command.h"
#include "world/world.h"

slot_map *thg_entity_slot_map(const throng_world *world, throng_kind kind);

// Reports a null or stale id.
throng_status thg_check_entity_id(const throng_world *world, throng_kind kind, uint32_t index, uint32_t generation,
                                  throng_error *error);

const char *thg_kind_name(throng_kind kind);

// Each runs a command. `id` receives the new entity's typed id, and may be null.
throng_status thg_world_create_entity(throng_world *world, throng_kind kind, const void *def, void *id);
throng_status thg_world_set_entity(throng_world *world, throng_ref entity, const void *def);
throng_status thg_world_destroy_entity(throng_world *world, throng_ref entity);

// Copies an entity's def into the caller's, in the game's units.
throng_status thg_world_get_entity_def(const throng_world *world, throng_ref entity, void *def, throng_error *error);

// Finds the command that creates, sets or destroys an entity. False for any other opcode.
bool thg_find_entity_command_kind(uint32_t opcode, command_kind *found);

#endif
