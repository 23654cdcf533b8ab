// A world's flow modifiers. Each is a stamp on the routes, and may be a hidden collider that keeps bodies out.
#ifndef THRONG_NAV_MODIFIERS_MODIFIERS_H
#define THRONG_NAV_MODIFIERS_MODIFIERS_H

#include "nav/modifiers/footprints.h"
#include "nav/navigation.h"

typedef struct modifier {
    throng_modifier_def def;
    throng_collider_id blocker;   // null unless it blocks agents
    modifier_footprint footprint; // where it is, which its stamp may trail
    uint32_t owner;               // the index of its prop, plus 1; 0 for none
} modifier;

// All zero is an empty one.
typedef struct modifier_set {
    id_pool ids;
    modifier *items;             // by the index of an id, as is the next
    modifier_footprint *applied; // as the surface has them
    int32_t capacity, applied_capacity;
    collider_set blockers; // the user data of each is its modifier's index
} modifier_set;

// What a change needs of the world.
typedef struct modifier_context {
    heap *heap;
    const collider_set *colliders;
    navigator *navigator; // may be null
} modifier_context;

// `carrier` is null for one that rides on nothing.
modifier_footprint thg_footprint_of_modifier(const throng_modifier_def *def, const rigid_transform *carrier);

// Reports an id that is null, or whose modifier has been removed.
throng_status thg_modifiers_check_id(const modifier_set *set, uint32_t index, uint32_t generation, throng_error *error);

// Defs must have passed their table. On failure nothing changes.
throng_status thg_modifiers_add(modifier_set *set, modifier_context host, const throng_modifier_def *def,
                                uint32_t *index, throng_error *error);
throng_status thg_modifiers_change(modifier_set *set, modifier_context host, uint32_t index,
                                   const throng_modifier_def *def, throng_error *error);
void thg_modifiers_remove(modifier_set *set, modifier_context host, uint32_t index);

// Takes the memory that the riders of a collider will need at its next pose. False when it is refused.
bool thg_modifiers_reserve_for_move(modifier_set *set, modifier_context host, throng_collider_id carrier,
                                    const rigid_transform *next);

// Moves those that ride on a collider after it, or removes them if it is gone. It stops at one that cannot be moved.
throng_status thg_modifiers_follow_collider(modifier_set *set, modifier_context host, throng_collider_id carrier,
                                            throng_error *error);

// Makes an empty set a copy of another. It must be destroyed even after a failure.
bool thg_modifiers_copy(modifier_set *copy, heap *heap, const modifier_set *original);
void thg_modifiers_archive(archive *self, modifier_set *set, const collider_set *colliders);

// Takes a surface from the stamps of one set, which may be empty, to those of another. False when out of memory, and
// nothing has then changed.
bool thg_modifiers_reapply(const modifier_set *before, const modifier_set *after, surface *surface);

void thg_modifiers_destroy(modifier_set *set, heap *heap);
uint64_t thg_modifiers_hash(uint64_t hash, const modifier_set *set);

#endif
