// A world's flow modifiers. Each has a footprint, which changes routes, and may have a blocker: a hidden collider that
// keeps bodies out. A modifier may ride on a collider of the level, its carrier.
#ifndef THRONG_NAV_MODIFIERS_MODIFIERS_H
#define THRONG_NAV_MODIFIERS_MODIFIERS_H

#include "nav/modifiers/footprints.h"
#include "nav/navigation.h"

typedef struct modifier {
    throng_modifier_def def;
    throng_collider_id blocker;   // null unless it blocks agents
    modifier_footprint footprint; // where the modifier is now; the applied footprint may lag behind
    uint32_t owner;               // the index of its prop, plus 1; 0 for none
    uint32_t padding;
} modifier;

// All zero is an empty set.
typedef struct modifier_set {
    id_pool ids;
    modifier *items;             // by the index of an id
    modifier_footprint *applied; // by the index of an id: the footprints that routes are built with
    int32_t capacity, applied_capacity;
    collider_set blockers; // the user data of each is its modifier's index
} modifier_set;

// The parts of a world that a change of a modifier needs.
typedef struct modifier_context {
    heap *heap;
    const collider_set *colliders;
    navigator *navigator; // may be null
} modifier_context;

// A modifier's footprint in world space. `carrier` is null for a modifier that rides on nothing.
modifier_footprint thg_footprint_of_modifier(const throng_modifier_def *def, const rigid_transform *carrier);

// Reports an id that is null, or whose modifier has been removed.
throng_status thg_modifiers_check_id(const modifier_set *set, uint32_t index, uint32_t generation, throng_error *error);

// Add, change and remove a modifier. A def must have been validated. On failure nothing changes.
throng_status thg_modifiers_add(modifier_set *set, modifier_context context, const throng_modifier_def *def,
                                uint32_t *index, throng_error *error);
throng_status thg_modifiers_change(modifier_set *set, modifier_context context, uint32_t index,
                                   const throng_modifier_def *def, throng_error *error);
void thg_modifiers_remove(modifier_set *set, modifier_context context, uint32_t index);

// Allocates what the modifiers on a collider will need at its next transform. Returns false when out of memory.
bool thg_modifiers_reserve_for_move(modifier_set *set, modifier_context context, throng_collider_id carrier,
                                    const rigid_transform *next);

// Moves the modifiers that ride on a collider after it, or removes them if it is gone. It stops at the first that
// cannot be moved.
throng_status thg_modifiers_follow_collider(modifier_set *set, modifier_context context, throng_collider_id carrier,
                                            throng_error *error);

// Makes an empty set a copy of another. It must be destroyed even after a failure.
bool thg_modifiers_copy(modifier_set *copy, heap *heap, const modifier_set *original);
void thg_modifiers_archive(archive *self, modifier_set *set, const collider_set *colliders);

// Changes a surface from the footprints of one set, which may be empty, to those of another. Returns false, with
// nothing changed, when out of memory.
bool thg_modifiers_reapply(const modifier_set *before, const modifier_set *after, surface *surface);

void thg_modifiers_destroy(modifier_set *set, heap *heap);
uint64_t thg_modifiers_hash(uint64_t hash, const modifier_set *set);

#endif
