// Samples a flow field, at one point or for a batch of bodies, and decides when a body can head straight for its goal.
#include "nav/flow/flow_field.h"
#include "nav/query/cell_lookup.h"
#include "nav/query/walls.h"

// A body does not go straight across ground that costs more than this many times the ground at either end of the line.
#define DIRECT_COST_SLACK 1.01f

// Packs a cell's direction and state into one word, so that the loop which reads them vectorises.
static uint32_t pack_direction(flow_cell flow)
{
    return (uint32_t)(uint8_t)(flow.x ^ INT8_MIN) | (uint32_t)(uint8_t)(flow.z ^ INT8_MIN) << 8 |
           (uint32_t)flow.state << 16;
}

// Unpacks the direction for a body that is `off_centre` cells from a cell's centre. Returns how many cells further
// along the route than the centre the body is.
FORCE_INLINE float unpack_direction(uint32_t packed, vec2 off_centre, vec2 *direction)
{
    vec2 heading = {(float)((int32_t)(packed & 0xff) + INT8_MIN), (float)((int32_t)(packed >> 8 & 0xff) + INT8_MIN)};
    heading = vec2_scale(heading, 1 / DIRECTION_STEPS);
    float along = vec2_dot(heading, off_centre);
    // Near a wall, aim for the line through the cell's centre, one cell on.
    float pull = (float)(int32_t)(packed >> 16 & FLOW_NEAR_WALL) * (1.0f / FLOW_NEAR_WALL);
    heading = vec2_sub(heading, vec2_scale(vec2_sub(off_centre, vec2_scale(heading, along)), pull));
    *direction = vec2_scale(heading, 1 / sqrtf(vec2_dot(heading, heading) + 1e-12f));
    return along;
}

// The nearest cell that has a route, or NO_CELL. A body beside a masked footprint needs this, since the surface's
// clearances do not show that footprint.
static cell_id nearest_cell_with_route(const flow_field *field, grid_point where, float y)
{
    const surface *surface = field->surface;
    int32_t reach = min_int((int32_t)(field->state.radius * surface->cells_per_metre) + 1, TILE_SIDE);
    cell_id best = NO_CELL;
    float best_distance = INFINITY;
    for (int32_t z = -reach; z <= reach; z++)
        for (int32_t x = -reach; x <= reach; x++) {
            cell_id cell = surface_locate(surface, grid_point_moved(where, (vec2){(float)x, (float)z}), y);
            if (cell == NO_CELL || !field_cell(field, cell).state) continue;
            float distance = vec2_length(grid_point_offset(where, thg_cell_grid_point(surface, cell)));
            if (distance < best_distance) best = cell;
            best_distance = min_float(best_distance, distance);
        }
    return best;
}

cell_id thg_field_cell_under(const flow_field *field, grid_point where, float y)
{
    cell_id cell = surface_locate(field->surface, where, y);
    // Beside a wall, a body can stand in a cell whose centre it could not.
    if (cell != NO_CELL) cell = thg_surface_seek_clearance(field->surface, cell, field->state.clearance);
    if (cell == NO_CELL || !field->rules->masked_footprints.count || field_cell(field, cell).state) return cell;
    cell_id known = nearest_cell_with_route(field, where, y);
    return known == NO_CELL ? cell : known;
}

const directed_link *thg_field_link_from_cell(const flow_field *field, cell_id cell)
{
    const link_table *table = field->rules->links;
    const directed_link *best = NULL;
    float best_distance = INFINITY;
    link_key_range beginning = thg_link_table_keys_in_layer(field_cell(field, cell).state & FLOW_LINK ? table : NULL,
                                                            cell_layer_index(cell), false);
    for (const uint64_t *key = beginning.begin; key != beginning.end; key++) {
        const directed_link *link = &table->directed_links.items[(uint32_t)*key];
        const link_cell *entry = table->cells.items + link->entry.begin, *last = table->cells.items + link->entry.end;
        while (entry < last && entry->cell != cell) entry++;
        for (int32_t i = link->exit.begin;
             entry < last && (link->mask >> field->state.agent_layer & 1) && i < link->exit.end; i++) {
            flow_cell beyond = field_cell(field, table->cells.items[i].cell);
            float total = beyond.distance * field->surface->cells_per_metre + link->cost + entry->offset;
            if ((beyond.state & (FLOW_KNOWN | FLOW_CUT_OFF)) != FLOW_KNOWN || total >= best_distance) continue;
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
    if (!flow.state) return (flow_sample){THRONG_FLOW_STATUS_INVALID, .cell = NO_CELL};

    vec2 off_centre = grid_point_offset(thg_cell_grid_point(surface, cell), where);
    float off_centre_length = vec2_length(off_centre);
    flow_sample sample = {flow.state & FLOW_CUT_OFF ? THRONG_FLOW_STATUS_UNREACHABLE : THRONG_FLOW_STATUS_FLOW,
                          .cell = cell};
    float along = unpack_direction(pack_direction(flow), vec2_scale(off_centre, 1 / max_float(off_centre_length, 1)),
                                   &sample.direction);
    sample.distance = max_float(flow.distance - along * max_float(off_centre_length, 1) * surface->frame.cell_size, 0);
    if (flow.state & FLOW_END) {
        vec2 to_goal = world_pos_delta(at, field_nearest_goal_point(field, at));
        sample.direction = vec2_normalize(to_goal);
        if (!(flow.state & FLOW_CUT_OFF)) {
            sample.status = THRONG_FLOW_STATUS_GOAL;
            sample.distance = vec2_length(to_goal);
        }
    }
    return sample;
}

// Whether the straight line to the goal is free of walls, modifiers and costlier ground.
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
           !thg_footprints_intersect_line(field_masked_footprints(field), state->agent_layer, at, goal, radius);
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
    bool released = sample->distance <= state->release_distance;
    if ((released || sample->distance <= state->direct_distance) && state->goal_cell != NO_CELL &&
        can_go_straight(field, at, released ? 0 : radius, sample->cell)) {
        sample->distance = vec2_length(world_pos_delta(at, field_nearest_goal_point(field, at)));
        return released ? ZONE_RELEASE : ZONE_DIRECT;
    }
    if (field_cell(field, sample->cell).state & FLOW_LINK) return ZONE_LINK;
    return has_direction ? ZONE_FIELD : ZONE_NO_FIELD;
}

// Guides up to LOOKUP_CHUNK bodies in stages: finds their cells, reads those in a loop that vectorises, and then takes
// the slow path for the few that need it.
static void guide_chunk(const flow_field *field, body_span bodies, guidance_span guidance)
{
    static const flow_cell unknown;
    const surface *surface = field->surface;
    cell_lookup found;
    look_up_cells(surface, bodies.x, bodies.z, bodies.y, bodies.count, &found);
    const flow_cell *cells[LOOKUP_CHUNK];
    for (int32_t i = 0; i < bodies.count; i++) {
        const flow_tile *tile = found.cells[i] == NO_CELL ? NULL : field->tiles[cell_layer_index(found.cells[i])];
        cells[i] = tile ? &tile->cells[cell_window_index(found.cells[i])] : &unknown;
        PREFETCH(cells[i]);
        // The move that follows will read this sample, which is as unlikely to be in the cache.
        if (tile && surface->ground_samples) PREFETCH(&surface->ground_samples[found.cells[i]]);
    }
    float distances[LOOKUP_CHUNK], direction_x_of[LOOKUP_CHUNK], direction_z_of[LOOKUP_CHUNK],
        cell_size = surface->frame.cell_size;
    uint32_t packed[LOOKUP_CHUNK];
    for (int32_t i = 0; i < bodies.count; i++) {
        distances[i] = cells[i]->distance;
        packed[i] = pack_direction(*cells[i]);
    }
    for (int32_t i = 0; i < bodies.count; i++) {
        vec2 direction;
        distances[i] -=
            cell_size * unpack_direction(packed[i], (vec2){found.offset_x[i], found.offset_z[i]}, &direction);
        direction_x_of[i] = direction.x;
        direction_z_of[i] = direction.z;
    }

    bool is_biased = field->rules->congestion.bias > 0;
    float near = max_float(field->state.direct_distance, field->state.release_distance) + 2 * cell_size;
    for (int32_t i = 0; i < bodies.count; i++) {
        flow_sample sample = {.distance = distances[i], .direction = {direction_x_of[i], direction_z_of[i]}};
        int32_t zone = cells[i]->state & FLOW_CUT_OFF ? ZONE_NO_ROUTE : ZONE_FIELD;
        if (UNLIKELY(sample.distance <= near || (cells[i]->state & FLOW_LINK))) {
            world_pos at = {bodies.x[i], bodies.z[i], bodies.y[i]};
            // A body in a layer with no routes can find one in the next layer only if it is beside a wall.
            cell_id cell = found.cells[i];
            bool has_no_route_nearby =
                cell == NO_CELL ||
                (cells[i] == &unknown &&
                 surface->free_radii[cell] * (int32_t)(CLEARANCE_STEPS / FREE_RADIUS_STEPS) >= field->state.clearance);
            zone = has_no_route_nearby ? ZONE_NO_FIELD : guide_one_body(field, at, bodies.radius[i], &sample);
            if (zone != ZONE_FIELD && zone != ZONE_NO_ROUTE && zone != ZONE_LINK) sample.direction = (vec2){0, 0};
            if (zone == ZONE_NO_FIELD) sample.distance = 0;
        }
        if (UNLIKELY(is_biased) && zone == ZONE_FIELD)
            sample.direction =
                thg_congestion_bias_direction(&field->rules->congestion, surface,
                                              (world_pos){bodies.x[i], bodies.z[i], bodies.y[i]}, sample.direction);
        guidance.direction_x[i] = sample.direction.x;
        guidance.direction_z[i] = sample.direction.z;
        guidance.distance[i] = sample.distance;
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
