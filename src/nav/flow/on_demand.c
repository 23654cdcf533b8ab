// Fields that are built only as far as their agents need: each makes for those who have asked, and then pauses.
#include "base/error.h"
#include "nav/navigator.h"
#include "nav/query/walls.h"

// Making a field counts as one sheet of the budget for this many of the surface.
enum { SHEETS_PER_OPENING = 64 };

static bool is_resting(const managed_field *kept)
{
    return !kept->field || kept->field->far.state.phase == WAVEFRONT_IDLE ||
           kept->field->far.state.phase == WAVEFRONT_PAUSED;
}

static bool has_route_from(const managed_field *kept, cell_id cell)
{
    if (!kept->field || kept->freshness == ROUTES_STALE || kept->congestion_changed) return false;
    return kept->field->far.state.phase == WAVEFRONT_IDLE
               ? kept->freshness == ROUTES_FRESH
               : wavefront_distance(&kept->field->far, cell) < MAX_REACHED_DISTANCE;
}

void thg_navigator_request_route(navigator *navigator, int32_t slot, body_class who, world_pos at)
{
    managed_field *kept = thg_navigator_find_field(navigator, slot, who);
    if (!kept) return;
    const surface *surface = navigator->surface;
    grid_point where = surface_grid_point(surface, at.x, at.z);
    cell_id cell = kept->field ? thg_field_cell_under(kept->field, where, at.y) : surface_locate(surface, where, at.y);
    float radius = navigator->classes[(kept - navigator->fields) % navigator->class_count].radius;
    if (!kept->field && cell != NO_CELL)
        cell = thg_surface_seek_clearance(surface, cell, thg_surface_clearance_for(surface, radius));
    if (cell == NO_CELL || has_route_from(kept, cell)) return;
    wavefront_focus *aim = &kept->demand;
    vec2 point = grid_point_offset((grid_point){0}, where);
    if (!aim->is_set) *aim = (wavefront_focus){true, cell, point, point};
    aim->low = (vec2){min_float(aim->low.x, point.x), min_float(aim->low.z, point.z)};
    aim->high = (vec2){max_float(aim->high.x, point.x), max_float(aim->high.z, point.z)};
    float distance = vec2_length(world_pos_delta(navigator->slots[slot].goal, at));
    if (distance > kept->farthest_distance) aim->farthest = cell;
    kept->farthest_distance = max_float(kept->farthest_distance, distance);
}

static throng_status take_up_demand(navigator *navigator, int32_t number, const throng_navigation_settings *settings,
                                    int32_t *budget, throng_error *error)
{
    managed_field *kept = &navigator->fields[number];
    if (!kept->field) *budget -= navigator->surface->layer_count / SHEETS_PER_OPENING;
    TRY(thg_navigator_ensure_field(navigator, number, settings, error));
    flow_field *field = kept->field;
    if (kept->freshness == ROUTES_STALE || kept->congestion_changed) {
        thg_field_set_goal(field, navigator->slots[number / navigator->class_count].goal, NULL, 0);
        if (!thg_wavefront_start(field, &field->far, INFINITY))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
        if (kept->freshness == ROUTES_STALE) kept->freshness = ROUTES_REBUILDING;
        kept->congestion_changed = false;
    }
    if (field->far.state.phase != WAVEFRONT_IDLE) thg_wavefront_set_focus(field, &field->far, kept->demand);
    kept->demand = (wavefront_focus){0};
    kept->farthest_distance = 0;
    return THRONG_OK;
}

throng_status thg_navigator_advance_on_demand_fields(navigator *navigator, const throng_navigation_settings *settings,
                                                     int32_t *budget, const scheduler *scheduler, throng_error *error)
{
    uint32_t count = (uint32_t)navigator_field_count(navigator), first = navigator->on_demand_round_robin;
    for (uint32_t served = 0; served<count && * budget> 0; served++) {
        int32_t number = (int32_t)((first + served) % count);
        goal_slot *slot = &navigator->slots[number / navigator->class_count];
        managed_field *kept = &navigator->fields[number];
        if (!slot->on_demand || (is_resting(kept) && !kept->demand.is_set)) continue;
        navigator->on_demand_round_robin = (uint32_t)number;
        if (is_resting(kept)) TRY(take_up_demand(navigator, number, settings, budget, error));
        if (!thg_wavefront_advance(kept->field, &kept->field->far, budget, scheduler))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
        if (!is_resting(kept)) continue;
        navigator->on_demand_round_robin++;
        if (kept->freshness != ROUTES_REBUILDING) continue;
        kept->freshness = ROUTES_FRESH;
        slot->route_version++;
    }
    return THRONG_OK;
}
