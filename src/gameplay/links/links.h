// Agents on links, and the drops that a bake finds.
#ifndef THRONG_PLAY_LINKS_H
#define THRONG_PLAY_LINKS_H

#include "play/play.h"

extern const throng_param_table link_def_table;

// Moves those who are on links, and lets the next enter. It runs after the move.
void run_transits(const playing *game);

// Has an agent whose route goes on by a link enter it, or wait as the next to, unless another does.
void offer_link(const playing *game, int32_t slot);

typedef LIST_OF(throng_link_def) drop_list;

// Lists the drops from the ledges of a new surface that lie in a region, and makes room for them. False when out of
// memory; the list must be freed even so.
bool find_drops(const playing *game, const surface *baked, bounds region, drop_list *found);

// Puts them in place of the region's baked links.
void replace_drops(play *play, bounds region, const drop_list *found);

#endif
