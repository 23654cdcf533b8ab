// Links: the ladders, jumps and portals that join two points of the surface. Their items are `nav_link`s, which the
// flow fields read. traversal.h takes agents across them, and drop_links.h makes them from a surface's ledges.
#ifndef THRONG_GAMEPLAY_LINKS_LINKS_H
#define THRONG_GAMEPLAY_LINKS_LINKS_H

#include "gameplay/entity_kind.h"
#include "nav/flow/link_table.h"

extern const throng_param_table thg_link_def_table;
extern const entity_kind thg_link_kind;

#endif
