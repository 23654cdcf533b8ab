// Samples a flow field, at one point, and decides when a body can head straight for its goal.
#include "nav/query/sample_field.h"

#include "nav/query/walls.h"

// A body does not go straight across ground that costs more than this many times the ground at either end of the line.
#define DIRECT_COST_SLACK 1.01f

// A straight route shows that the line to the goal is clear, until the goal has moved by this many metres.
#define TRUSTED_LAG 1.5f
// Bodies report that they have no route when they cannot get within this many metres of a destination's radius.
#define MAX_SHORTFALL 1.0f
// A body at a tight gap aims this many cells ahead.
enum { GAP_LOOK_AHEAD = 3 };
// The most cells that a body with no route in its own cell searches for one.
enum { MAX_SEARCHED_CELLS = 96 };

// The nearest cell that has a route, by a breadth-first search along the open connections; NO_CELL if there is none
// nearby. A body needs this when it has been pushed into a nook that is too tight for it, or is beside a masked
// footprint, which the surface's clearances do not show.
static cell_id nearest_cell_with_route(const flow_field *field, cell_id start)
{
    cell_id cells[MAX_SEARCHED_CELLS] = {start};
    for (int32_t next = 0, count = 1; next < count; next++) {
        const tile_layer *layer = layer_of_cell(field->surface, cells[next]);
        for (int32_t direction = 0; direction < DIRECTIONS; direction += 2) {
            if (!thg_connection_clearance(layer, cell_window_index(cells[next]), direction)) continue;
            cell_id cell = surface_adjacent_cell(field->surface, cells[next], direction);
            int32_t seen = count - 1;
            while (seen >= 0 && cells[seen] != cell) seen--;
            if (seen >= 0) continue;
            if (field_cell(field, cell).route) return cell;
            if (count < MAX_SEARCHED_CELLS) cells[count++] = cell;
        }
    }
    return NO_CELL;
}

cell_id thg_field_cell_under(const flow_field *field, grid_point where, float y)
{
    cell_id own = surface_locate(field->surface, where, y);
    if (own == NO_CELL) return NO_CELL;
    // Beside a wall, a body can stand in a cell whose centre it could not.
    cell_id cell = thg_surface_seek_clearance(field->surface, own, field->state.clearance);
    if (cell != NO_CELL && (!field->rules->masked_footprints.count || field_cell(field, cell).route)) return cell;
    // A standalone field tells the game that such a place is unwalkable.
    if (cell == NO_CELL && field->wavefront) return NO_CELL;
    cell_id known = tile_map_find(&field->tiles, cell_layer_index(own)) ? nearest_cell_with_route(field, own) : NO_CELL;
    return known == NO_CELL ? cell : known;
}

float thg_field_route_length_from(const flow_field *field, world_pos at, cell_id entry)
{
    if (entry == NO_CELL || !field->tiles.count) return 0;
    packed_route route = field_cell(field, entry).route;
    if (!route) {
        cell_id cell = thg_field_cell_under(field, surface_grid_point(field->surface, at.x, at.z), at.y);
        route = cell == NO_CELL ? 0 : field_cell(field, cell).route;
    }
    return route & FLOW_CUT_OFF ? INFINITY : route_length(route) * field->surface->frame.cell_size;
}

float thg_field_route_length(const flow_field *field, world_pos at)
{
    grid_point where = surface_grid_point(field->surface, at.x, at.z);
    return thg_field_route_length_from(field, at, surface_locate_entry(field->surface, where, at.y));
}

const directed_link *thg_field_link_from_cell(const flow_field *field, cell_id cell)
{
    const link_table *table = field->rules->links;
    const directed_link *best = NULL;
    float best_distance = INFINITY;
    link_key_range beginning = thg_link_table_keys_in_layer(field_cell(field, cell).route & FLOW_LINK ? table : NULL,
                                                            cell_layer_index(cell), false);
    for (const uint64_t *key = beginning.begin; key != beginning.end; key++) {
        const directed_link *link = &table->directed_links.items[(uint32_t)*key];
        const link_cell *entry = table->cells.items + link->entry.begin, *last = table->cells.items + link->entry.end;
        while (entry < last && entry->cell != cell) entry++;
        for (int32_t i = link->exit.begin;
             entry < last && (link->mask >> field->state.agent_layer & 1) && i < link->exit.end; i++) {
            flow_cell beyond = field_cell(field, table->cells.items[i].cell);
            float total = beyond.distance + link->cost + entry->offset;
            if (!route_reaches_goal(beyond.route) || total >= best_distance) continue;
            best_distance = total;
            best = link;
        }
    }
    return best;
}

// The one of the eight DIRECTIONS that is nearest to a route's.
static int32_t grid_direction(packed_route route)
{
    static const int8_t by_signs[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    vec2 direction = route_direction(route);
    return by_signs[1 + (direction.z > HALF_OCTANT_SINE) - (direction.z < -HALF_OCTANT_SINE)]
                   [1 + (direction.x > HALF_OCTANT_SINE) - (direction.x < -HALF_OCTANT_SINE)];
}

// The direction for a body at a tight gap: toward the middle of the gap a few cells further along the route. That leads
// to the gap's mouth, and then along it at its true angle.
static vec2 direction_through_gap(const flow_field *field, cell_id cell, packed_route route, world_pos at)
{
    const surface *surface = field->surface;
    for (int32_t steps = 0; steps < GAP_LOOK_AHEAD && (route & (FLOW_KNOWN | FLOW_END | FLOW_LINK)) == FLOW_KNOWN;
         steps++) {
        int32_t direction = grid_direction(route);
        if (!thg_connection_clearance(layer_of_cell(surface, cell), cell_window_index(cell), direction)) break;
        cell = surface_adjacent_cell(surface, cell, direction);
        route = field_cell(field, cell).route;
    }
    return vec2_normalize(world_pos_delta(at, thg_cell_standing_point(surface, cell, field->state.radius)));
}

flow_sample thg_field_sample(const flow_field *field, world_pos at)
{
    const surface *surface = field->surface;
    grid_point where = surface_grid_point(surface, at.x, at.z);
    cell_id cell = thg_field_cell_under(field, where, at.y);
    if (cell == NO_CELL)
        return (flow_sample){thg_surface_covers(surface, where) || surface_locate(surface, where, at.y) != NO_CELL
                                 ? THRONG_FLOW_STATUS_UNWALKABLE
                                 : THRONG_FLOW_STATUS_OFF_GRID,
                             .cell = NO_CELL};
    flow_cell flow = field_cell(field, cell);
    if (!flow.route) return (flow_sample){THRONG_FLOW_STATUS_INVALID, .cell = NO_CELL};

    vec2 off_centre = grid_point_offset(thg_cell_grid_point(surface, cell), where);
    float scale = max_float(vec2_length(off_centre), 1), cell_size = surface->frame.cell_size;
    flow_sample sample = {flow.route & FLOW_CUT_OFF ? THRONG_FLOW_STATUS_UNREACHABLE : THRONG_FLOW_STATUS_FLOW,
                          .cell = cell};
    // A body that is outside its route's cell makes for the line through that cell.
    packed_route route = fabsf(off_centre.x) > 0.51f || fabsf(off_centre.z) > 0.51f
                             ? (flow.route | FLOW_NEAR_WALL) & ~(uint32_t)FLOW_STRAIGHT
                             : flow.route;
    float along = direction_in_cell(route, vec2_scale(off_centre, 1 / scale), cell_size, &sample.direction) * scale;
    sample.distance = max_float(flow.distance - along, 0) * cell_size;
    sample.length = max_float(route_length(route) - along, 0) * cell_size;
    if ((route & (FLOW_TIGHT | FLOW_END | FLOW_LINK)) == FLOW_TIGHT && field->state.quality != THRONG_FLOW_GRID) {
        sample.direction = direction_through_gap(field, cell, route, at);
        route &= ~(uint32_t)FLOW_STRAIGHT;
    }
    if (!(route & FLOW_END) && !field->state.goal_has_moved) return sample;
    vec2 to_goal = world_pos_delta(at, field_nearest_goal_point(field, at));
    if (field->state.goal_has_moved) aim_at_goal(route, to_goal, &sample.direction, &sample.length);
    if (route & FLOW_END) {
        sample.direction = vec2_normalize(to_goal);
        if (!(route & FLOW_CUT_OFF)) {
            sample.status = THRONG_FLOW_STATUS_GOAL;
            sample.distance = sample.length = vec2_length(to_goal);
        }
    }
    return sample;
}

// Whether the straight line to the goal is free of walls, modifiers, obstacles and costlier ground, and ends on the
// goal's floor.
static bool can_go_straight(const flow_field *field, world_pos at, float radius, cell_id cell)
{
    const surface *surface = field->surface;
    const flow_field_state *state = &field->state;
    world_pos goal = field_nearest_goal_point(field, at);
    // A box may stand on a wall of its own, so the line stops where the body would touch it.
    vec2 heading = world_pos_delta(at, goal);
    if (state->part_count)
        goal = world_pos_moved(at,
                               vec2_scale(vec2_normalize(heading), max_float(vec2_length(heading) - state->radius, 0)));
    float max_cost = max_float(cell_ground_cost(surface, cell), cell_ground_cost(surface, state->goal_cell));
    return thg_surface_line_is_clear(surface, (line_query){at, goal, radius, true, max_cost * DIRECT_COST_SLACK}) &&
           !thg_footprints_intersect_line(field_masked_footprints(field), state->agent_layer, at, goal, radius) &&
           !thg_obstacles_intersect_line(field_obstacles(field), at, goal, radius);
}

// Whether a cell's route is so straight and so new that its line to the goal needs no test.
static bool is_known_to_be_clear(const flow_field *field, cell_id cell)
{
    flow_cell flow = field_cell(field, cell);
    return (flow.route & FLOW_STRAIGHT) &&
           (float)(field->state.revision - flow.revision) <= TRUSTED_LAG * REVISIONS_PER_METRE;
}

int32_t thg_field_guide_one_body(const flow_field *field, world_pos at, float radius, flow_sample *sample)
{
    if (sample->cell == NO_CELL) *sample = thg_field_sample(field, at);
    if (sample->cell == NO_CELL) return ZONE_NO_FIELD;
    bool has_direction = sample->direction.x != 0 || sample->direction.z != 0;
    if (sample->status == THRONG_FLOW_STATUS_UNREACHABLE) return has_direction ? ZONE_NO_ROUTE : ZONE_NO_FIELD;
    const flow_field_state *state = &field->state;
    // The last stretch needs only a line of sight; the approach needs room for the whole body.
    bool released = sample->length <= state->release_distance;
    if ((released || sample->length <= state->direct_distance) && state->goal_cell != NO_CELL) {
        vec2 to_goal = world_pos_delta(at, field_nearest_goal_point(field, at));
        bool goes_straight = (!released && is_known_to_be_clear(field, sample->cell)) ||
                             can_go_straight(field, at, released && state->shortfall == 0 ? 0 : radius, sample->cell);
        if (goes_straight)
            *sample = (flow_sample){
                .cell = sample->cell, .length = vec2_length(to_goal), .direction = vec2_normalize(to_goal)};
        // The direct zones would send a body on to the point that it cannot reach.
        if (state->shortfall > 0 && (goes_straight || !(field_cell(field, sample->cell).route & FLOW_LINK)))
            return state->shortfall > MAX_SHORTFALL ? ZONE_NO_ROUTE : ZONE_FIELD;
        if (goes_straight) return released ? ZONE_RELEASE : ZONE_DIRECT;
    }
    if (field_cell(field, sample->cell).route & FLOW_LINK) return ZONE_LINK;
    return has_direction ? ZONE_FIELD : ZONE_NO_FIELD;
}
