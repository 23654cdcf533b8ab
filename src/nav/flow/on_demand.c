// Fields that are built only as far as their agents need: each makes for those who have asked, and then pauses.
#include "base/error.h"
#include "nav/navigator.h"
#include "nav/walls.h"

// Making a field counts as one sheet of the budget for this many of the surface.
enum { SHEETS_PER_OPENING = 64 };

static bool is_resting(const kept_field *kept)
{
    return !kept->field || kept->field->far.state.phase == WAVE_IDLE || kept->field->far.state.phase == WAVE_PAUSED;
}

static bool has_route_from(const kept_field *kept, cell_id cell)
{
    if (!kept->field || kept->routes == ROUTES_STALE || kept->recosted) return false;
    return kept->field->far.state.phase == WAVE_IDLE ? kept->routes == ROUTES_FRESH
                                                     : wave_distance(&kept->field->far, cell) < REACHED;
}

void navigator_demand(navigator *navigator, int32_t slot, traveller who, place at)
{
    kept_field *kept = find_kept_field(navigator, slot, who);
    if (!kept) return;
    const surface *surface = navigator->surface;
    spot where = surface_spot(surface, at.x, at.z);
    cell_id cell = kept->field ? field_cell_under(kept->field, where, at.y) : surface_locate(surface, where, at.y);
    float radius = navigator->classes[(kept - navigator->fields) % navigator->class_count].radius;
    if (!kept->field && cell != NO_CELL) cell = surface_climb(surface, cell, surface_clearance_for(surface, radius));
    if (cell == NO_CELL || has_route_from(kept, cell)) return;
    wave_aim *aim = &kept->demand;
    vec2 point = spot_offset((spot){0}, where);
    if (!aim->is_set) *aim = (wave_aim){true, cell, point, point};
    aim->low = (vec2){min_float(aim->low.x, point.x), min_float(aim->low.z, point.z)};
    aim->high = (vec2){max_float(aim->high.x, point.x), max_float(aim->high.z, point.z)};
    float distance = vec2_length(place_offset(navigator->slots[slot].goal, at));
    if (distance > kept->farthest) aim->farthest = cell;
    kept->farthest = max_float(kept->farthest, distance);
}

static throng_status take_up_demand(navigator *navigator, int32_t number, const throng_navigation_settings *settings,
                                    int32_t *budget, throng_error *error)
{
    kept_field *kept = &navigator->fields[number];
    if (!kept->field) *budget -= navigator->surface->sheet_count / SHEETS_PER_OPENING;
    TRY(open_field(navigator, number, settings, error));
    field *field = kept->field;
    if (kept->routes == ROUTES_STALE || kept->recosted) {
        field_set_goal(field, navigator->slots[number / navigator->class_count].goal, NULL, 0);
        if (!wave_start(field, &field->far, INFINITY))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
        if (kept->routes == ROUTES_STALE) kept->routes = ROUTES_RENEWING;
        kept->recosted = false;
    }
    if (field->far.state.phase != WAVE_IDLE) wave_aim_at(field, &field->far, kept->demand);
    kept->demand = (wave_aim){0};
    kept->farthest = 0;
    return THRONG_OK;
}

throng_status serve_demands(navigator *navigator, const throng_navigation_settings *settings, int32_t *budget,
                            const scheduler *scheduler, throng_error *error)
{
    uint32_t count = (uint32_t)field_count(navigator), first = navigator->order_turn;
    for (uint32_t served = 0; served<count && * budget> 0; served++) {
        int32_t number = (int32_t)((first + served) % count);
        goal_slot *slot = &navigator->slots[number / navigator->class_count];
        kept_field *kept = &navigator->fields[number];
        if (!slot->on_demand || (is_resting(kept) && !kept->demand.is_set)) continue;
        navigator->order_turn = (uint32_t)number;
        if (is_resting(kept)) TRY(take_up_demand(navigator, number, settings, budget, error));
        if (!wave_advance(kept->field, &kept->field->far, budget, scheduler))
            return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the tiles of a flow field");
        if (!is_resting(kept)) continue;
        navigator->order_turn++;
        if (kept->routes != ROUTES_RENEWING) continue;
        kept->routes = ROUTES_FRESH;
        slot->route_version++;
    }
    return THRONG_OK;
}
