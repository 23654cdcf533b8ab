// The description of a kind of entity. An entity is a gameplay object with an id: a projectile, a turret, a trigger, a
// prop, a spawner, a director or a link. Each kind defines its row in its own file, and entities.c lists the rows.
#ifndef THRONG_GAMEPLAY_ENTITY_KIND_H
#define THRONG_GAMEPLAY_ENTITY_KIND_H

#include "base/debug_draw.h"
#include "base/origin_shift.h"
#include "base/params/params.h"
#include "crowd/crowd.h"
#include "nav/modifiers/modifiers.h"

struct gameplay;

// The parts of the world outside gameplay that an entity may change as it is created, set or destroyed.
typedef struct entity_host {
    crowd *crowd;
    const crowd_step *step;
    modifier_set *modifiers;
    modifier_context modifier_context;
} entity_host;

// The entities of a kind are the items of a slot map. An item has no padding and no pointers, and begins with its def,
// if the kind has one. Every function is optional.
typedef struct entity_kind {
    throng_kind id;
    const char *name;
    // The name of the kind's sections in a save, which never changes, and the size and the fields of its item.
    const char *stored_name;
    const record_type *record;
    // The table of the kind's def. It is null for a kind that has none, which has no commands either.
    const throng_param_table *def_table;
    // The opcode of the command that creates one. Those that set and destroy one follow it. Recordings hold these
    // numbers, so they never change. Each kind takes the next free multiple of 4.
    uint32_t first_opcode;

    // Checks a def, which has passed its table, against the world. `item` is the entity that is to get the def, and is
    // all zero when it is new.
    throng_status (*check_def)(const void *item, const void *def, const struct gameplay *gameplay, const crowd *crowd,
                               throng_error *error);
    // Gives a checked def to the item at an index, and changes nothing if it fails. Without it, the def is copied.
    throng_status (*set_def)(struct gameplay *gameplay, const entity_host *host, uint32_t index, const void *def,
                             throng_error *error);
    // Undoes the entity's effects on the rest of the world, just before the game destroys it.
    void (*on_destroy)(struct gameplay *gameplay, const entity_host *host, uint32_t index);
    // Checks an item that was loaded from a file, and whose def has passed its table.
    bool (*validate)(const void *item, const crowd *crowd);

    // Shifts each of the item's positions that is relative to the world's origin.
    void (*shift_origin)(void *item, origin_shift *shift);
    // Draws the item in the `play` overlay.
    void (*draw)(const void *item, const crowd *crowd, const debug_draw *draw);
} entity_kind;

// A pointer to the item at an index of a slot map.
#define ITEM_AT(type, map, index) (&((type *)(map)->items)[index]) // NOLINT(bugprone-macro-parentheses): a type

static inline throng_ref entity_ref(const slot_map *entities, throng_kind kind, uint32_t index)
{
    return (throng_ref){kind, index, entities->ids.generations[index]};
}

static inline bool refs_equal(throng_ref a, throng_ref b)
{
    return a.kind == b.kind && a.index == b.index && a.generation == b.generation;
}

#endif
