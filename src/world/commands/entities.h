// Devices: the things of the game's rules that have ids. Their kinds run from THRONG_KIND_PROP on.
#ifndef THRONG_WORLD_COMMANDS_ENTITIES_H
#define THRONG_WORLD_COMMANDS_ENTITIES_H

#include "world/world.h"

slot_map *thg_entity_slot_map(const throng_world *world, throng_kind kind);

// Reports a null world, and a null or stale id.
throng_status thg_check_entity_id(const throng_world *world, throng_kind kind, uint32_t index, uint32_t generation,
                                  throng_error *error);

#endif
