// Looks up the routes of bodies that are far apart, in stages, so that their cache misses overlap.
#include "nav/navigator.h"
#include "nav/query/cell_lookup.h"

_Static_assert((int)MAX_LOCATED_BODIES <= (int)LOOKUP_CHUNK, "one look-up serves all the bodies");

void thg_navigator_locate_bodies(const navigator *navigator, located_body *bodies, int32_t count)
{
    fixed x[MAX_LOCATED_BODIES] = {0}, z[MAX_LOCATED_BODIES] = {0};
    float y[MAX_LOCATED_BODIES] = {0};
    for (int32_t i = 0; i < count; i++) {
        x[i] = bodies[i].at.x;
        z[i] = bodies[i].at.z;
        y[i] = bodies[i].at.y;
        bodies[i].class_index = thg_navigator_find_class(navigator, bodies[i].body);
    }
    // Every variant of the surface numbers its cells as the base does.
    cell_lookup found;
    look_up_cells(navigator->surface, x, z, y, count, &found);
    for (int32_t i = 0; i < count; i++) bodies[i].cell = found.cells[i];
}

void thg_navigator_prefetch_route(const navigator *navigator, int32_t slot, const located_body *located,
                                  bool for_request)
{
    const managed_field *managed = navigator_followed_field(navigator, slot, located->class_index);
    if (!managed || located->cell == NO_CELL) return;
    const flow_tile *tile = tile_map_find(&managed->field->tiles, cell_layer_index(located->cell));
    if (!tile) return;
    int32_t column = column_of_window_index(cell_window_index(located->cell));
    PREFETCH(&tile->routes[column]);
    if (!for_request) return;
    PREFETCH(&tile->revision);
    PREFETCH(&tile->ages[column]);
    PREFETCH(&tile->distances[column]);
}

float thg_navigator_route_length(const navigator *navigator, int32_t slot, const located_body *located)
{
    const managed_field *managed = navigator_followed_field(navigator, slot, located->class_index);
    return managed ? thg_field_route_length_from(managed->field, located->at, located->cell) : 0;
}
