// Resolving the archetype ids that the game passes.
#ifndef THRONG_WORLD_COMMANDS_ARCHETYPES_H
#define THRONG_WORLD_COMMANDS_ARCHETYPES_H

#include "crowd/storage/archetypes.h"

// Reports an id that names no archetype, and returns null.
archetype *thg_world_find_archetype(const throng_world *world, throng_archetype_id id, throng_error *error);

#endif
