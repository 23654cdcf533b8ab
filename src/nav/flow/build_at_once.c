// Builds a whole flow field in one call, for a game that uses fields without a world.
#include "nav/flow/flow_field.h"
#include "nav/query/describe.h"
#include "nav/query/walls.h"

// Advances the far wavefront until it reaches a cell, and limits it to just beyond that cell's distance.
static void spread_to(flow_field *field, cell_id cell)
{
    wavefront *front = &field->far;
    while (front->state.phase == WAVEFRONT_SPREADING) {
        float distance = wavefront_distance(front, cell);
        if (distance < MAX_REACHED_DISTANCE) {
            front->state.max_distance = distance + 1;
            return;
        }
        thg_wavefront_advance(field, front, &(int32_t){ROUND_SIZE}, NULL);
    }
}

bool thg_field_build(flow_field *field, const outline *goals, int32_t goal_count, const vec3 *start)
{
    // With every tile reserved, nothing below can fail and leave the field half built.
    const surface *surface = field->surface;
    tile_store *store = field->store;
    int32_t tiles = surface->layer_count + ROUND_SIZE;
    if (!thg_tile_pool_reserve(&store->wavefront_tiles, field->heap, tiles) ||
        !thg_tile_pool_reserve(&store->flow_tiles, field->heap, tiles - store->flow_tiles.used))
        return false;

    thg_field_clear(field);
    thg_field_set_goal(field, goals[0].centre, goals, goal_count > 1 ? goal_count : 0);
    thg_wavefront_start(field, &field->far, INFINITY);
    if (start) {
        cell_id cell = surface_cell_under(surface, *start);
        if (cell != NO_CELL) cell = thg_surface_seek_clearance(surface, cell, field->state.clearance);
        if (cell != NO_CELL)
            spread_to(field, cell);
        else
            thg_wavefront_stop(field, &field->far);
    }
    thg_wavefront_advance(field, &field->far, &(int32_t){INT32_MAX}, NULL);
    return true;
}
