// A world's state, in two parts. The flat part is arrays of plain data. The shared part is the level and its routes,
// which a snapshot refers to and a save writes out.
#ifndef THRONG_PERSIST_WORLD_STATE_H
#define THRONG_PERSIST_WORLD_STATE_H

#include "world/world.h"

// All zero is an empty shared state.
typedef struct shared_state {
    collider_set colliders, prop_colliders;
    modifier_set modifiers;
    navigator *navigator;
} shared_state;

// Returns a view of a world's shared state, which must not be destroyed.
static inline shared_state shared_state_of(const throng_world *world)
{
    return (shared_state){world->colliders, world->gameplay.prop_colliders, world->modifiers, world->navigator};
}

void thg_shared_state_destroy(shared_state *shared, heap *heap);

// Replaces a world's shared state, and frees the old one. The modifiers must have been applied to the new surface.
void thg_adopt_shared_state(throng_world *world, shared_state shared);

// Walks the flat part, for a snapshot or a save.
void thg_archive_flat_state(archive *self, throng_world *world);

// Rebuilds what is derived, once a world's state has been replaced. The settings of timing and of the handle monitor
// belong to the running world, so they are taken from `before`.
void thg_world_resume_after_restore(throng_world *world, const throng_settings *before);

#endif
