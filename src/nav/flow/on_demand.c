// Fields that are built only as far as their bodies need. Each one's wavefront heads for the bodies that have asked for
// a route, and then pauses.
#include "base/error.h"
#include "nav/navigator.h"
#include "nav/query/walls.h"

// Creating a field costs one layer of the budget for this many layers of the surface.
enum { LAYERS_PER_CREATION_COST = 64 };

static bool is_idle_or_paused(const managed_field *managed)
{
    return !managed->field || managed->field->far.state.phase == WAVEFRONT_IDLE ||
           managed->field->far.state.phase == WAVEFRONT_PAUSED;
}

// Whether a field's present build has reached a cell, and is up to date.
static bool has_route_from(const managed_field *managed, cell_id cell)
{
    if (!managed->field || managed->freshness == ROUTES_STALE || managed->congestion_changed) return false;
    return managed->field->far.state.phase == WAVEFRONT_IDLE
               ? managed->freshness == ROUTES_FRESH
               : wavefront_distance(&managed->field->far, cell) < MAX_REACHED_DISTANCE;
}

void thg_navigator_request_route(navigator *navigator, int32_t slot, body_class body, world_pos at)
{
    managed_field *managed = thg_navigator_find_field(navigator, slot, body);
    if (!managed) return;
    const surface *surface = navigator->surface;
    grid_point where = surface_grid_point(surface, at.x, at.z);
    cell_id cell =
        managed->field ? thg_field_cell_under(managed->field, where, at.y) : surface_locate(surface, where, at.y);
    float radius = navigator->classes[(managed - navigator->fields) % navigator->class_count].radius;
    if (!managed->field && cell != NO_CELL)
        cell = thg_surface_seek_clearance(surface, cell, thg_surface_clearance_for(surface, radius));
    if (cell == NO_CELL || has_route_from(managed, cell)) return;
    wavefront_focus *focus = &managed->demand;
    vec2 point = grid_point_offset((grid_point){0}, where);
    if (!focus->is_set) *focus = (wavefront_focus){true, cell, point, point};
    focus->low = (vec2){min_float(focus->low.x, point.x), min_float(focus->low.z, point.z)};
    focus->high = (vec2){max_float(focus->high.x, point.x), max_float(focus->high.z, point.z)};
    float distance = vec2_length(world_pos_delta(navigator->slots[slot].goal, at));
    if (distance > managed->farthest_distance) focus->farthest = cell;
    managed->farthest_distance = max_float(managed->farthest_distance, distance);
}

// Creates or restarts a field if it needs that, and focuses its wavefront on the bodies that have asked for a route.
static throng_status focus_on_demand(navigator *navigator, int32_t field_index,
                                     const throng_navigation_settings *settings, int32_t *budget, throng_error *error)
{
    managed_field *managed = &navigator->fields[field_index];
    if (!managed->field) *budget -= navigator->surface->layer_count / LAYERS_PER_CREATION_COST;
    TRY(thg_navigator_ensure_field(navigator, field_index, settings, error));
    flow_field *field = managed->field;
    if (managed->freshness == ROUTES_STALE || managed->congestion_changed) {
        thg_field_set_goal(field, navigator->slots[field_index / navigator->class_count].goal, NULL, 0);
        if (!thg_wavefront_start(field, &field->far, INFINITY))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
        if (managed->freshness == ROUTES_STALE) managed->freshness = ROUTES_REBUILDING;
        managed->congestion_changed = false;
    }
    if (field->far.state.phase != WAVEFRONT_IDLE) thg_wavefront_set_focus(field, &field->far, managed->demand);
    managed->demand = (wavefront_focus){0};
    managed->farthest_distance = 0;
    return THRONG_OK;
}

throng_status thg_navigator_advance_on_demand_fields(navigator *navigator, const throng_navigation_settings *settings,
                                                     int32_t *budget, const scheduler *scheduler, throng_error *error)
{
    uint32_t count = (uint32_t)navigator_field_count(navigator), first = navigator->on_demand_round_robin;
    for (uint32_t served = 0; (served < count) && (*budget > 0); served++) {
        int32_t field_index = (int32_t)((first + served) % count);
        goal_slot *slot = &navigator->slots[field_index / navigator->class_count];
        managed_field *managed = &navigator->fields[field_index];
        if (!slot->on_demand || (is_idle_or_paused(managed) && !managed->demand.is_set)) continue;
        navigator->on_demand_round_robin = (uint32_t)field_index;
        if (is_idle_or_paused(managed)) TRY(focus_on_demand(navigator, field_index, settings, budget, error));
        if (!thg_wavefront_advance(managed->field, &managed->field->far, budget, scheduler))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
        if (!is_idle_or_paused(managed)) continue;
        navigator->on_demand_round_robin++;
        if (managed->freshness != ROUTES_REBUILDING) continue;
        managed->freshness = ROUTES_FRESH;
        slot->route_version++;
    }
    return THRONG_OK;
}
