// A world's state, in two parts. The flat part is arrays of plain data. The shared part is the level and its routes,
// which a snapshot refers to and a save writes out.
#ifndef THRONG_PERSIST_WORLD_STATE_H
#define THRONG_PERSIST_WORLD_STATE_H

#include "world/world.h"

// All zero is an empty one.
typedef struct shared_state {
    collider_set colliders, crates;
    modifier_set modifiers;
    navigator *navigator;
} shared_state;

// A view of a world's own, which is not to be destroyed.
static inline shared_state shared_state_of(const throng_world *world)
{
    return (shared_state){world->colliders, world->gameplay.prop_colliders, world->modifiers, world->navigator};
}

void thg_shared_state_destroy(shared_state *shared, heap *heap);

// Gives a world another, and frees its last. The new one's surface must have its stamps.
void thg_adopt_shared_state(throng_world *world, shared_state shared);

void thg_archive_flat_state(archive *self, throng_world *world);

// To be called once a world has another state. It brings back the settings that are the world's own.
void thg_world_resume_after_restore(throng_world *world, const throng_settings *own);

#endif
