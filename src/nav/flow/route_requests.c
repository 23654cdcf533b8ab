// Decides whether a body's route is new enough, and turns those that are not into demands on their fields.
#include "nav/navigator.h"

#include <float.h>

// Bodies on a straight route aim at the goal itself, and can wait longer than MAX_LAG_SHARE allows.
#define MAX_STRAIGHT_LAG_SHARE 0.4f
// A refresh is urgent once the goal has moved by this share of the route's length, and by this many metres.
#define URGENT_LAG_SHARE 0.6f
#define URGENT_LAG 4.0f
// A near or a middle build is asked to reach only this share of its limit, which leaves it room to go beyond.
#define LIMIT_SHARE 0.75f
// A cell with no route at all comes before any other in a demand, as if it were this many cells further.
#define UNKNOWN_PRECEDENCE 1e6f

// A band disagrees where its largest body's route is longer than its smallest's by this factor, plus some metres.
#define BAND_STRETCH 1.05f
#define BAND_SLACK 2.0f
// One in this many requests of bodies that borrow compares their band. It is prime, so that no body is always missed.
enum { BAND_COMPARISON_INTERVAL = 7 };

static float metres_to_goal(const flow_field *field, world_pos at)
{
    return vec2_length(world_pos_delta(at, field_nearest_goal_point(field, at)));
}

route_need thg_route_need(const managed_field *managed, flow_cell flow, world_pos at)
{
    const flow_field *field = managed->field;
    if (flow.revision < managed->schedule.valid_from) return NEED_URGENT;
    if (flow.revision == field->state.revision) return NEED_NONE;
    float lag = field_lag_since(field, flow.revision),
          length = route_length(flow.route) * field->surface->frame.cell_size;
    // An island's routes change only when the goal passes by it, and to refresh them takes a search of the whole map.
    if (flow.route & FLOW_CUT_OFF)
        return flow.revision < managed->schedule.refresh_from || lag > metres_to_goal(field, at) + URGENT_LAG
                   ? NEED_ROUTINE
                   : NEED_NONE;
    if (lag > max_float(length * URGENT_LAG_SHARE, URGENT_LAG)) return NEED_URGENT;
    float share = flow.route & FLOW_STRAIGHT ? MAX_STRAIGHT_LAG_SHARE : MAX_LAG_SHARE;
    return flow.revision < managed->schedule.refresh_from || lag > max_float(length * share, MIN_LAG) ? NEED_ROUTINE
                                                                                                      : NEED_NONE;
}

void thg_demand_add(route_demand *demand, cell_id cell, float distance, bool is_urgent)
{
    demand->is_urgent |= is_urgent;
    int32_t nearest = 0;
    for (int32_t i = 0; i < demand->count; i++) {
        if (demand->cells[i] == cell) return;
        if (demand->distances[i] < demand->distances[nearest]) nearest = i;
    }
    if (demand->count < MAX_DEMAND_CELLS)
        nearest = demand->count++;
    else if (distance <= demand->distances[nearest])
        return;
    demand->cells[nearest] = cell;
    demand->distances[nearest] = distance;
}

// The cell of the same layer nearest to `cell` that no masked footprint closes, or NO_CELL. A build would search the
// whole map for a closed one.
static cell_id nearest_open_cell(const flow_field *field, cell_id cell)
{
    tile_layer scratch;
    const tile_layer *layer = field_layer(field, cell_layer_index(cell), &scratch);
    int32_t own = cell_window_index(cell);
    if (layer->clearance[own] >= field->state.clearance) return cell;
    cell_id best = NO_CELL;
    float least = INFINITY;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        float squared = cell_distance_squared(field->surface, layer, at, window_centre(own), layer->height[own]);
        if (layer->owner[at] != OWNER_SELF || layer->clearance[at] < field->state.clearance || squared >= least)
            continue;
        least = squared;
        best = make_cell_id(cell_layer_index(cell), at);
    }
    return best;
}

static void widen_focus(wavefront_focus *focus, grid_point where)
{
    vec2 point = grid_point_offset((grid_point){0}, where);
    if (!focus->is_set) *focus = (wavefront_focus){true, point, point};
    focus->low = (vec2){min_float(focus->low.x, point.x), min_float(focus->low.z, point.z)};
    focus->high = (vec2){max_float(focus->high.x, point.x), max_float(focus->high.z, point.z)};
}

// Adds a cell to the demand of the builder that can reach it soonest.
static void demand_route(const navigator *navigator, managed_field *managed, cell_id cell, flow_cell flow, world_pos at,
                         bool is_urgent)
{
    const flow_field *field = managed->field;
    float scale = field->surface->cells_per_metre,
          distance = flow.distance + field_lag_since(field, flow.revision) * scale;
    if (!route_reaches_goal(flow.route)) distance = metres_to_goal(field, at) * scale + UNKNOWN_PRECEDENCE;
    builder_kind kind = BUILDER_FAR;
    if (field_is_focused(navigator, field))
        widen_focus(&managed->schedule.focus, thg_cell_grid_point(field->surface, cell));
    else if (flow.revision >= managed->schedule.valid_from)
        while (kind > BUILDER_NEAR && distance < LIMIT_SHARE * thg_builder_limit(field, kind - 1)) kind--;
    thg_demand_add(&managed->schedule.demands[kind], cell, distance, is_urgent);
}

// What a request has found.
typedef struct found_route {
    float length, lag; // metres; the length is INFINITY where the body is cut off, and 0 where there is no route
    bool fits;         // the field has a cell for the body
    bool is_valid;     // the route is from after the last edit or jump
} found_route;

// Looks up a body's route in one field, and demands a newer one if it needs that.
static found_route request_from_field(const navigator *navigator, managed_field *managed, const located_body *located,
                                      float within)
{
    const flow_field *field = managed->field;
    world_pos at = located->at;
    cell_id cell = located->cell;
    flow_cell flow = cell == NO_CELL ? (flow_cell){0} : field_cell(field, cell);
    if (!flow.route) {
        cell = thg_field_cell_under(field, surface_grid_point(field->surface, at.x, at.z), at.y);
        if (cell != NO_CELL && field->rules->masked_footprints.count && !field_cell(field, cell).route)
            cell = nearest_open_cell(field, cell);
        if (cell == NO_CELL) return (found_route){0};
        flow = field_cell(field, cell);
    }
    found_route found = {flow.route & FLOW_CUT_OFF ? INFINITY
                                                   : route_length(flow.route) * field->surface->frame.cell_size,
                         field_lag_since(field, flow.revision), true, flow.revision >= managed->schedule.valid_from};
    bool is_own_goal = within == INFINITY;
    route_need need = is_own_goal || !found.is_valid || found.length - found.lag < within
                          ? thg_route_need(managed, flow, at)
                          : NEED_NONE;
    // A body that only compares this route with its own is content with a rough one.
    if (need == NEED_URGENT ||
        (need == NEED_ROUTINE && (is_own_goal || flow.revision < managed->schedule.refresh_from)))
        demand_route(navigator, managed, cell, flow, at, need == NEED_URGENT && is_own_goal);
    return found;
}

// Whether the smallest body of a band has a way that its largest lacks, or a clearly shorter one.
static bool band_disagrees(found_route smallest, found_route largest)
{
    if (!smallest.fits || !largest.fits) return smallest.fits;
    return smallest.is_valid && largest.is_valid &&
           largest.length - largest.lag > (smallest.length + smallest.lag) * BAND_STRETCH + BAND_SLACK;
}

// Does the work of thg_navigator_request_route for a class that borrows.
static float request_borrowed_route(navigator *navigator, int32_t slot, const located_body *located, float within)
{
    int32_t class_index = located->class_index;
    const field_class *borrower = &navigator->classes.items[class_index];
    managed_field *own = navigator_field_of_class(navigator, slot, class_index);
    managed_field *smallest = navigator_field_of_class(navigator, slot, borrower->band_first);
    managed_field *largest = navigator_field_of_class(navigator, slot, borrower->band_last);
    if (!smallest || !largest) return -1;
    bool follows_own = own && own->schedule.is_ready;
    found_route followed = request_from_field(navigator, follows_own ? own : largest, located, within);
    if (within < INFINITY) return followed.length;
    if (own && !follows_own) request_from_field(navigator, own, located, within);
    bool is_lost = !follows_own && (!followed.fits || followed.length == INFINITY);
    if (!is_lost && ++navigator->slots.items[slot].borrowed_requests % BAND_COMPARISON_INTERVAL) return followed.length;

    if (!band_disagrees(request_from_field(navigator, smallest, located, FLT_MAX),
                        follows_own ? request_from_field(navigator, largest, located, FLT_MAX) : followed))
        return followed.length;
    if (!own) own = thg_navigator_add_field(navigator, slot, class_index);
    if (own) own->schedule.steps_unneeded = 0;
    return own ? followed.length : -1;
}

float thg_navigator_request_located_route(navigator *navigator, int32_t slot, const located_body *located, float within)
{
    int32_t class_index = located->class_index;
    if (class_index < 0 || slot >= navigator->slots.count || !navigator->slots.items[slot].key) return 0;
    if (class_borrows(navigator, slot, class_index)) return request_borrowed_route(navigator, slot, located, within);
    managed_field *managed = navigator_field_of_class(navigator, slot, class_index);
    if (!managed) managed = thg_navigator_add_field(navigator, slot, class_index);
    return managed ? request_from_field(navigator, managed, located, within).length : -1;
}

float thg_navigator_request_route(navigator *navigator, int32_t slot, body_class body, world_pos at, float within)
{
    const surface *surface = navigator->surface;
    located_body located = {body, at, thg_navigator_find_class(navigator, body),
                            surface_locate_entry(surface, surface_grid_point(surface, at.x, at.z), at.y)};
    return thg_navigator_request_located_route(navigator, slot, &located, within);
}

bool thg_navigator_wants_requests(const navigator *navigator)
{
    for (int32_t i = 0; i < navigator->classes.count; i++)
        if (navigator->classes.items[i].band_last >= 0) return true;
    for (int32_t i = 0; i < navigator->slots.count; i++)
        if (navigator->slots.items[i].on_demand) return true;
    for (int32_t i = 0; i < navigator->fields.count; i++)
        if (navigator->fields.items[i].schedule.whole_revision != navigator->fields.items[i].field->state.revision)
            return true;
    return false;
}
