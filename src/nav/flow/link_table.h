// A world's links, as the cells of one surface know them. It is derived from the two, and never changes.
#ifndef THRONG_NAV_FLOW_LINK_TABLE_H
#define THRONG_NAV_FLOW_LINK_TABLE_H

#include "base/slot_map.h"
#include "nav/surface/surface.h"
#include "throng/link.h"

// An item of the world's roster of links.
typedef struct nav_link {
    throng_link_def def;
    uint64_t next_entry_step; // the step in which the next agent may enter
} nav_link;

// A cell at one end of a link.
typedef struct link_cell {
    cell_id cell;
    float offset; // from that end, in cells
} link_cell;

typedef struct link_cell_range {
    int32_t begin, end;
} link_cell_range;

// One way across a link.
typedef struct crossing {
    uint32_t link; // its index
    bool backward;
    uint32_t mask;
    float cost; // in cells
    world_pos from;
    link_cell_range entry, exit;
} crossing;

typedef struct link_table {
    int32_t references;
    LIST_OF(crossing) traversals;
    LIST_OF(link_cell) cells;
    LIST_OF(uint64_t) entries, exits; // sheet << 32 | way, sorted
} link_table;

// False when out of memory. With no links there is no table.
bool thg_link_table_create(heap *heap, const surface *surface, const slot_map *links, link_table **created);
// Null is allowed.
void thg_link_table_release(heap *heap, link_table *table);

// The ways that begin or end in a sheet.
typedef struct traversal_range {
    const uint64_t *begin, *end;
} traversal_range;
traversal_range thg_link_traversals_in_layer(const link_table *table, int32_t sheet, bool ending);

#endif
