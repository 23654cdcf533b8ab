// Agents on links, and the drops that a bake finds.
#ifndef THRONG_GAMEPLAY_LINKS_LINKS_H
#define THRONG_GAMEPLAY_LINKS_LINKS_H

#include "gameplay/gameplay.h"

extern const throng_param_table thg_link_def_table;

// Moves those who are on links, and lets the next enter. It runs after the move.
void thg_update_link_traversals(const playing *game);

// Has an agent whose route goes on by a link enter it, or wait as the next to, unless another does.
void thg_start_link_traversal(const playing *game, int32_t slot);

typedef LIST_OF(throng_link_def) link_def_list;

// Lists the drops from the ledges of a new surface that lie in a region, and makes room for them. False when out of
// memory; the list must be freed even so.
bool thg_find_drop_links(const playing *game, const surface *baked, bounds region, link_def_list *found);

// Puts them in place of the region's baked links.
void thg_replace_drop_links(gameplay *play, bounds region, const link_def_list *found);

#endif
