// Drop links: one-way jumps that a bake adds at the ledges of a surface.
#ifndef THRONG_GAMEPLAY_LINKS_DROP_LINKS_H
#define THRONG_GAMEPLAY_LINKS_DROP_LINKS_H

#include "gameplay/links/links.h"
#include "gameplay/query/scenery.h"

typedef LIST_OF(throng_link_def) link_def_list;

// Lists the drops that start in a region of a newly baked surface, and makes room for them in `links`. False when out
// of memory. The caller frees the list either way.
bool thg_find_drop_links(slot_map *links, heap *heap, const scenery *scenery, const throng_surface *baked,
                         bounds region, link_def_list *drops);

// Removes the baked links that start in a region, and adds the drops that were found for it.
void thg_replace_drop_links(slot_map *links, bounds region, const link_def_list *drops);

#endif
