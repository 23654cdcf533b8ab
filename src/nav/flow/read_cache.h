// Lets the game read a navigator's field anywhere, though the navigator keeps it fresh only where bodies are.
//
// A read whose route is missing or too old is answered from a private field, which the first such read builds. That
// field depends only on the navigator's state, and not on earlier reads, so a read gives the same bits after a restore.
// No step reads it, and it is in no hash, snapshot or save.
//
// To spare a build at every move of the goal, private fields lead to a *checkpoint*: a place where the goal was not
// long ago. There are a few *tiers* of them. A higher tier reaches farther, and has an older checkpoint.
#ifndef THRONG_NAV_FLOW_READ_CACHE_H
#define THRONG_NAV_FLOW_READ_CACHE_H

#include "nav/navigation.h"

enum { READ_TIERS = 3 };

// Where a field's goal was at one of its revisions. The struct has no padding, since it is hashed as bytes.
typedef struct goal_checkpoint {
    uint64_t revision;
    world_pos at;
    int32_t unused;
} goal_checkpoint;

typedef struct read_cache {
    volatile int32_t next_ticket, serving; // a ticket lock, since threads may read one field together
    // By the tier of the checkpoint, and then by that of the reach: a field or null, and a hash of its inputs.
    flow_field *fields[READ_TIERS][READ_TIERS];
    uint64_t keys[READ_TIERS][READ_TIERS];
} read_cache;

// Frees a cache's fields.
void thg_read_cache_destroy(read_cache *cache);

// Moves on the checkpoints that a field's goal has left too far behind.
struct managed_field;
void thg_update_checkpoints(struct managed_field *managed);

// What a read needs: a good direction at its point, or good directions all the way from there to the goal.
typedef enum read_kind { READ_POINT, READ_ROUTE } read_kind;

// The field to answer a read from: `field` itself if that is standalone or fresh enough at the point, and otherwise
// `view`, which is filled in to share a private field's routes. Returns null when out of memory.
const flow_field *thg_field_for_read(const flow_field *field, world_pos at, read_kind kind, flow_field *view);

#endif
