// Builds a flow field in one call, for a game that uses fields without a world.
#include "nav/flow/wavefront.h"
#include "nav/query/describe.h"
#include "nav/query/walls.h"

bool thg_field_build(flow_field *field, const goal_request *goal, const vec3 *start)
{
    // With every tile reserved, nothing below can fail and leave the field half built.
    const surface *surface = field->surface;
    tile_store *store = field->store;
    int32_t tiles = surface->layer_count + ROUND_SIZE;
    if (!thg_tile_pool_reserve(&store->wavefront_tiles, field->heap, tiles) ||
        !thg_tile_pool_reserve(&store->flow_tiles, field->heap, tiles - store->flow_tiles.used) ||
        !thg_tile_map_reserve(&field->tiles, field->heap, tiles, surface->layer_count))
        return false;

    thg_field_clear(field);
    field->state.revision = 0;
    thg_field_set_goal(field, goal);
    cell_id cell = start ? surface_cell_under(surface, *start) : NO_CELL;
    if (cell != NO_CELL) cell = thg_surface_seek_clearance(surface, cell, field->state.clearance);
    if (start && cell == NO_CELL) return true;
    thg_wavefront_start(field, field->wavefront, (wavefront_extent){INFINITY, .growth = 1, .margin = 1});
    if (start) thg_wavefront_add_probe(field->wavefront, cell);
    thg_wavefront_advance(field, field->wavefront, &(int32_t){INT32_MAX}, NULL);
    thg_wavefront_reset(field->wavefront, store);
    return true;
}
