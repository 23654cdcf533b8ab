// Samples a flow field, at one point or for a batch of bodies, and decides when a body can head straight for its goal.
#include "nav/flow/flow_field.h"
#include "nav/query/cell_lookup.h"
#include "nav/query/walls.h"

// A body does not go straight across ground that costs more than this many times the ground at either end of the line.
#define DIRECT_COST_SLACK 1.01f

// A body on a straight route aims at the goal itself while that is within about 30 degrees of the route.
#define AIM_COSINE 0.87f
// Near a wall, a body aims at a point this many metres ahead, or one cell if that is more.
#define LOOK_AHEAD 1.0f
// Bodies report that they have no route when they cannot get within this many metres of a destination's radius.
#define MAX_SHORTFALL 1.0f
// The most cells that a body with no route in its own cell searches for one.
enum { MAX_SEARCHED_CELLS = 96 };

// Finds the direction for a body that is `off_centre` cells from the centre of a route's cell. Returns how many cells
// further along the route than the centre the body is.
FORCE_INLINE float direction_in_cell(packed_route route, vec2 off_centre, float cell_size, vec2 *direction)
{
    vec2 heading = route_direction(route);
    float along = vec2_dot(heading, off_centre);
    // Near a wall, aim for the line through the cell's centre, some way on.
    float pull = (float)(int32_t)(route & FLOW_NEAR_WALL) * (min_float(cell_size / LOOK_AHEAD, 1) / FLOW_NEAR_WALL);
    heading = vec2_sub(heading, vec2_scale(vec2_sub(off_centre, vec2_scale(heading, along)), pull));
    *direction = vec2_scale(heading, 1 / sqrtf(vec2_dot(heading, heading) + 1e-12f));
    return along;
}

// Corrects a route's direction and length for how its goal has moved since it was built. `to_goal` is in metres.
FORCE_INLINE void aim_at_goal(packed_route route, vec2 to_goal, vec2 *direction, float *length)
{
    float straight = vec2_length(to_goal), scale = 1 / (straight + 1e-12f);
    bool aims = ((route & FLOW_STRAIGHT) != 0) & (vec2_dot(*direction, to_goal) > AIM_COSINE * straight);
    direction->x = select_float(aims, to_goal.x * scale, direction->x);
    direction->z = select_float(aims, to_goal.z * scale, direction->z);
    *length = select_float(aims, straight, max_float(*length, select_float(route & FLOW_CUT_OFF, 0, straight)));
}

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

// Samples the field for one body, and returns its ZONE_. This is the slow path, for a body that is near its goal, at a
// link, or on a cell with no route.
static int32_t guide_one_body(const flow_field *field, world_pos at, float radius, flow_sample *sample)
{
    *sample = thg_field_sample(field, at);
    if (sample->cell == NO_CELL) return ZONE_NO_FIELD;
    bool has_direction = sample->direction.x != 0 || sample->direction.z != 0;
    if (sample->status == THRONG_FLOW_STATUS_UNREACHABLE) return has_direction ? ZONE_NO_ROUTE : ZONE_NO_FIELD;
    const flow_field_state *state = &field->state;
    // The last stretch needs only a line of sight; the approach needs room for the whole body.
    bool released = sample->length <= state->release_distance;
    if ((released || sample->length <= state->direct_distance) && state->goal_cell != NO_CELL) {
        vec2 to_goal = world_pos_delta(at, field_nearest_goal_point(field, at));
        bool goes_straight = can_go_straight(field, at, released && state->shortfall == 0 ? 0 : radius, sample->cell);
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

// Guides up to LOOKUP_CHUNK bodies in stages: finds their cells, reads those in a loop that vectorises, and then takes
// the slow path for the few that need it.
static void guide_chunk(const flow_field *field, body_span bodies, guidance_span guidance)
{
    static const packed_route unknown;
    const surface *surface = field->surface;
    const flow_field_state *state = &field->state;
    cell_lookup found;
    look_up_cells(surface, bodies.x, bodies.z, bodies.y, bodies.count, &found);
    const packed_route *sources[LOOKUP_CHUNK];
    for (int32_t i = 0; i < bodies.count; i++) {
        cell_id cell = found.cells[i];
        const flow_tile *tile = cell == NO_CELL ? NULL : tile_map_find(&field->tiles, cell_layer_index(cell));
        sources[i] = tile ? &tile->routes[column_of_window_index(cell_window_index(cell))] : &unknown;
        PREFETCH(sources[i]);
        // The move that follows will read this sample, which is as unlikely to be in the cache.
        if (tile && surface->ground_samples) PREFETCH(&surface->ground_samples[cell]);
    }
    float lengths[LOOKUP_CHUNK], direction_x_of[LOOKUP_CHUNK], direction_z_of[LOOKUP_CHUNK],
        cell_size = surface->frame.cell_size;
    packed_route routes[LOOKUP_CHUNK];
    for (int32_t i = 0; i < bodies.count; i++) routes[i] = *sources[i];
    for (int32_t i = 0; i < bodies.count; i++) {
        vec2 direction;
        float along = direction_in_cell(routes[i], (vec2){found.offset_x[i], found.offset_z[i]}, cell_size, &direction);
        lengths[i] = (route_length(routes[i]) - along) * cell_size;
        direction_x_of[i] = direction.x;
        direction_z_of[i] = direction.z;
    }
    world_pos goal = state->goal;
    for (int32_t i = 0, count = state->goal_has_moved && !state->part_count ? bodies.count : 0; i < count; i++) {
        vec2 direction = {direction_x_of[i], direction_z_of[i]};
        aim_at_goal(routes[i], world_pos_delta((world_pos){bodies.x[i], bodies.z[i], 0}, goal), &direction,
                    &lengths[i]);
        direction_x_of[i] = direction.x;
        direction_z_of[i] = direction.z;
    }

    bool is_biased = field->rules->congestion.bias > 0;
    float near = max_float(state->direct_distance, state->release_distance) + 2 * cell_size;
    for (int32_t i = 0; i < bodies.count; i++) {
        flow_sample sample = {.length = lengths[i], .direction = {direction_x_of[i], direction_z_of[i]}};
        int32_t zone = routes[i] & FLOW_CUT_OFF ? ZONE_NO_ROUTE : ZONE_FIELD;
        if (UNLIKELY(sample.length <= near || (routes[i] & (FLOW_KNOWN | FLOW_LINK | FLOW_END)) != FLOW_KNOWN)) {
            world_pos at = {bodies.x[i], bodies.z[i], bodies.y[i]};
            // A body in a layer with no routes can find one in the next layer only if it is beside a wall.
            cell_id cell = found.cells[i];
            bool has_no_route_nearby =
                cell == NO_CELL ||
                (sources[i] == &unknown &&
                 surface->free_radii[cell] * (int32_t)(CLEARANCE_STEPS / FREE_RADIUS_STEPS) >= state->clearance);
            zone = has_no_route_nearby ? ZONE_NO_FIELD : guide_one_body(field, at, bodies.radius[i], &sample);
            if (zone != ZONE_FIELD && zone != ZONE_NO_ROUTE && zone != ZONE_LINK) sample.direction = (vec2){0, 0};
            if (zone == ZONE_NO_FIELD) sample.length = 0;
        }
        if (UNLIKELY(is_biased) && zone == ZONE_FIELD)
            sample.direction =
                thg_congestion_bias_direction(&field->rules->congestion, surface,
                                              (world_pos){bodies.x[i], bodies.z[i], bodies.y[i]}, sample.direction);
        guidance.direction_x[i] = sample.direction.x;
        guidance.direction_z[i] = sample.direction.z;
        guidance.distance[i] = sample.length;
        guidance.zone[i] = zone;
    }
}

void thg_field_guide_bodies(const flow_field *flow, body_span bodies, guidance_span guidance)
{
    for (int32_t first = 0; first < bodies.count; first += LOOKUP_CHUNK)
        guide_chunk(flow, body_span_chunk(bodies, first),
                    (guidance_span){guidance.direction_x + first, guidance.direction_z + first,
                                    guidance.distance + first, guidance.zone + first});
}
