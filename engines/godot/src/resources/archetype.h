// ThrongArchetype: a kind of agent, with its profiles and its look.
#ifndef THRONG_GODOT_RESOURCES_ARCHETYPE_H
#define THRONG_GODOT_RESOURCES_ARCHETYPE_H

#include "resources/tunables.h"

typedef struct archetype_resource {
    tunables body;
    gd_value look;
    gd_value profiles[3]; // movement, behaviour and attack
} archetype_resource;

extern const gd_class_def archetype_class;

// A number that changes with every edit of an archetype or of its profiles.
uint64_t archetype_stamp(gd_value archetype);

// Fills a def from an archetype and its profiles, in a world's units. Returns false after an error.
bool archetype_read(gd_value archetype, const throng_world *world, int dimensions, throng_archetype_def *def);

// A new archetype that holds a world's def.
gd_value archetype_from_def(const throng_archetype_def *def, int dimensions);

#endif
