// A world's links, as the cells of one surface know them. It is derived from the two, and never changes.
#ifndef THRONG_NAV_CROSSINGS_H
#define THRONG_NAV_CROSSINGS_H

#include "base/roster.h"
#include "nav/surface.h"
#include "throng/link.h"

// An item of the world's roster of links.
typedef struct level_link {
    throng_link_def def;
    uint64_t free_from; // the step in which the next agent may enter
} level_link;

// A cell at one end of a link.
typedef struct pad {
    cell_id cell;
    float offset; // from that end, in cells
} pad;

typedef struct pad_range {
    int32_t begin, end;
} pad_range;

// One way across a link.
typedef struct crossing {
    uint32_t link; // its index
    bool backward;
    uint32_t mask;
    float cost; // in cells
    place from;
    pad_range entry, exit;
} crossing;

typedef struct crossings {
    int32_t references;
    LIST_OF(crossing) ways;
    LIST_OF(pad) pads;
    LIST_OF(uint64_t) entries, exits; // sheet << 32 | way, sorted
} crossings;

// False when out of memory. With no links there is no table.
bool crossings_create(heap *heap, const surface *surface, const roster *links, crossings **created);
// Null is allowed.
void crossings_release(heap *heap, crossings *table);

// The ways that begin or end in a sheet.
typedef struct way_range {
    const uint64_t *begin, *end;
} way_range;
way_range crossings_in(const crossings *table, int32_t sheet, bool ending);

#endif
