// A world's off-mesh links, mapped onto the cells of one surface. The table is derived from the links and the surface,
// and never changes once it is built.
#ifndef THRONG_NAV_FLOW_LINK_TABLE_H
#define THRONG_NAV_FLOW_LINK_TABLE_H

#include "base/slot_map.h"
#include "nav/surface/surface.h"
#include "throng/link.h"

// An item of the world's slot map of links.
typedef struct nav_link {
    throng_link_def def;
    uint64_t next_entry_step; // the step in which the next agent may enter
} nav_link;

// A cell at one end of a link.
typedef struct link_cell {
    cell_id cell;
    float offset; // the distance from that end, in cells
} link_cell;

// A range of `link_table.cells`.
typedef struct link_cell_range {
    int32_t begin, end;
} link_cell_range;

// One direction of travel across a link. A two-way link has two of these.
typedef struct directed_link {
    uint32_t link; // the link's index in the slot map
    bool backward;
    uint32_t mask;
    float cost, length; // in cells
    world_pos from;
    link_cell_range entry, exit;
} directed_link;

typedef struct link_table {
    int32_t references;
    LIST_OF(directed_link) directed_links;
    LIST_OF(link_cell) cells;
    LIST_OF(uint64_t) entries, exits; // a layer's index << 32 | a directed link's, sorted
} link_table;

// Builds the table, which is null when there are no links. Returns false when out of memory.
bool thg_link_table_create(heap *heap, const surface *surface, const slot_map *links, link_table **created);
// Drops one reference to a table, and frees it with the last. Null is allowed.
void thg_link_table_release(heap *heap, link_table *table);

// The keys of the directed links that begin, or with `ending` end, in a layer. The low 32 bits of a key index
// `directed_links`.
typedef struct link_key_range {
    const uint64_t *begin, *end;
} link_key_range;
link_key_range thg_link_table_keys_in_layer(const link_table *table, int32_t layer, bool ending);

#endif
