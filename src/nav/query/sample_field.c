// Reading a field, at one point or for whole spans of a crowd.
#include "nav/flow/flow_field.h"
#include "nav/query/cell_lookup.h"
#include "nav/query/walls.h"

// Going straight is given up for a route that is this much dearer than the straight line, which may cross costly
// ground.
#define DIRECT_COST_SLACK 1.01f

// A cell's direction and state in one word, so that the loop which reads them vectorises.
static uint32_t packed_way(flow_cell flow)
{
    return (uint32_t)(uint8_t)(flow.x ^ INT8_MIN) | (uint32_t)(uint8_t)(flow.z ^ INT8_MIN) << 8 |
           (uint32_t)flow.state << 16;
}

// The direction for a body this far from a cell's centre. Returns how much further along the route it is.
FORCE_INLINE float read_way(uint32_t packed, vec2 off_centre, vec2 *direction)
{
    vec2 way = {(float)((int32_t)(packed & 0xff) + INT8_MIN), (float)((int32_t)(packed >> 8 & 0xff) + INT8_MIN)};
    way = vec2_scale(way, 1 / DIRECTION_STEPS);
    float along = vec2_dot(way, off_centre);
    // In a tight spot, aim for the line through the cell's centre, one cell on.
    float pull = (float)(int32_t)(packed >> 16 & FLOW_NEAR_WALL) * (1.0f / FLOW_NEAR_WALL);
    way = vec2_sub(way, vec2_scale(vec2_sub(off_centre, vec2_scale(way, along)), pull));
    *direction = vec2_scale(way, 1 / sqrtf(vec2_dot(way, way) + 1e-12f));
    return along;
}

// The nearest cell with a route, for a body beside a partial stamp, whose outline the surface does not know.
static cell_id nearest_known(const flow_field *field, grid_point where, float y)
{
    const surface *surface = field->surface;
    int32_t reach = min_int((int32_t)(field->state.radius * surface->cells_per_metre) + 1, TILE_SIDE);
    cell_id best = NO_CELL;
    float least = INFINITY;
    for (int32_t z = -reach; z <= reach; z++)
        for (int32_t x = -reach; x <= reach; x++) {
            cell_id cell = surface_locate(surface, grid_point_moved(where, (vec2){(float)x, (float)z}), y);
            if (cell == NO_CELL || !field_cell(field, cell).state) continue;
            float distance = vec2_length(grid_point_offset(where, thg_cell_grid_point(surface, cell)));
            if (distance < least) best = cell;
            least = min_float(least, distance);
        }
    return best;
}

cell_id thg_field_cell_under(const flow_field *field, grid_point where, float y)
{
    cell_id cell = surface_locate(field->surface, where, y);
    // Beside a wall, a body can stand in a cell whose centre it could not.
    if (cell != NO_CELL) cell = thg_surface_seek_clearance(field->surface, cell, field->state.clearance);
    if (cell == NO_CELL || !field->rules->masked_footprints.count || field_cell(field, cell).state) return cell;
    cell_id known = nearest_known(field, where, y);
    return known == NO_CELL ? cell : known;
}

const crossing *thg_field_link_from_cell(const flow_field *field, cell_id cell)
{
    const link_table *table = field->rules->links;
    const crossing *best = NULL;
    float least = INFINITY;
    traversal_range beginning = thg_link_traversals_in_layer(field_cell(field, cell).state & FLOW_LINK ? table : NULL,
                                                             cell_layer_index(cell), false);
    for (const uint64_t *key = beginning.begin; key != beginning.end; key++) {
        const crossing *way = &table->traversals.items[(uint32_t)*key];
        const link_cell *entry = table->cells.items + way->entry.begin, *last = table->cells.items + way->entry.end;
        while (entry < last && entry->cell != cell) entry++;
        for (int32_t i = way->exit.begin;
             entry < last && (way->mask >> field->state.agent_layer & 1) && i < way->exit.end; i++) {
            flow_cell beyond = field_cell(field, table->cells.items[i].cell);
            float total = beyond.distance * field->surface->cells_per_metre + way->cost + entry->offset;
            if ((beyond.state & (FLOW_KNOWN | FLOW_CUT_OFF)) != FLOW_KNOWN || total >= least) continue;
            least = total;
            best = way;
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
    float stray = vec2_length(off_centre);
    flow_sample reading = {flow.state & FLOW_CUT_OFF ? THRONG_FLOW_STATUS_UNREACHABLE : THRONG_FLOW_STATUS_FLOW,
                           .cell = cell};
    float along = read_way(packed_way(flow), vec2_scale(off_centre, 1 / max_float(stray, 1)), &reading.direction);
    reading.distance = max_float(flow.distance - along * max_float(stray, 1) * surface->frame.cell_size, 0);
    if (flow.state & FLOW_END) {
        vec2 to_goal = world_pos_delta(at, field_nearest_goal_point(field, at));
        reading.direction = vec2_normalize(to_goal);
        if (!(flow.state & FLOW_CUT_OFF)) {
            reading.status = THRONG_FLOW_STATUS_GOAL;
            reading.distance = vec2_length(to_goal);
        }
    }
    return reading;
}

static bool can_go_straight(const flow_field *field, world_pos at, float radius, cell_id cell)
{
    const surface *surface = field->surface;
    const flow_field_state *state = &field->state;
    world_pos goal = field_nearest_goal_point(field, at);
    // A box may stand on a wall of its own, so the line stops where the body would touch it.
    vec2 way = world_pos_delta(at, goal);
    if (state->part_count)
        goal = world_pos_moved(at, vec2_scale(vec2_normalize(way), max_float(vec2_length(way) - state->radius, 0)));
    float dearest = max_float(cell_ground_cost(surface, cell), cell_ground_cost(surface, state->goal_cell));
    return thg_surface_line_is_clear(surface, (line_query){at, goal, radius, true, dearest * DIRECT_COST_SLACK}) &&
           !thg_footprints_intersect_line(field_masked_footprints(field), state->agent_layer, at, goal, radius);
}

// All but the common case of a body on a route, far from its goal.
static int32_t guide_with_care(const flow_field *field, world_pos at, float radius, flow_sample *reading)
{
    *reading = thg_field_sample(field, at);
    if (reading->cell == NO_CELL) return ZONE_NO_FIELD;
    bool has_direction = reading->direction.x != 0 || reading->direction.z != 0;
    if (reading->status == THRONG_FLOW_STATUS_UNREACHABLE) return has_direction ? ZONE_NO_ROUTE : ZONE_NO_FIELD;
    const flow_field_state *state = &field->state;
    // The last stretch needs only a line of sight; the approach needs room for the whole body.
    bool released = reading->distance <= state->release_distance;
    if ((released || reading->distance <= state->direct_distance) && state->goal_cell != NO_CELL &&
        can_go_straight(field, at, released ? 0 : radius, reading->cell)) {
        reading->distance = vec2_length(world_pos_delta(at, field_nearest_goal_point(field, at)));
        return released ? ZONE_RELEASE : ZONE_DIRECT;
    }
    if (field_cell(field, reading->cell).state & FLOW_LINK) return ZONE_LINK;
    return has_direction ? ZONE_FIELD : ZONE_NO_FIELD;
}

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
        // The move that follows will want this, and it is as far from the cache.
        if (tile && surface->ground_samples) PREFETCH(&surface->ground_samples[found.cells[i]]);
    }
    float distances[LOOKUP_CHUNK], way_x[LOOKUP_CHUNK], way_z[LOOKUP_CHUNK], cell_size = surface->frame.cell_size;
    uint32_t ways[LOOKUP_CHUNK];
    for (int32_t i = 0; i < bodies.count; i++) {
        distances[i] = cells[i]->distance;
        ways[i] = packed_way(*cells[i]);
    }
    for (int32_t i = 0; i < bodies.count; i++) {
        vec2 direction;
        distances[i] -= cell_size * read_way(ways[i], (vec2){found.offset_x[i], found.offset_z[i]}, &direction);
        way_x[i] = direction.x;
        way_z[i] = direction.z;
    }

    bool is_biased = field->rules->congestion.bias > 0;
    float near = max_float(field->state.direct_distance, field->state.release_distance) + 2 * cell_size;
    for (int32_t i = 0; i < bodies.count; i++) {
        flow_sample reading = {.distance = distances[i], .direction = {way_x[i], way_z[i]}};
        int32_t zone = cells[i]->state & FLOW_CUT_OFF ? ZONE_NO_ROUTE : ZONE_FIELD;
        if (UNLIKELY(reading.distance <= near || (cells[i]->state & FLOW_LINK))) {
            world_pos at = {bodies.x[i], bodies.z[i], bodies.y[i]};
            // Only beside a wall can a body in a sheet with no routes find one in the next.
            cell_id cell = found.cells[i];
            bool hopeless =
                cell == NO_CELL ||
                (cells[i] == &unknown &&
                 surface->free_radii[cell] * (int32_t)(CLEARANCE_STEPS / FREE_RADIUS_STEPS) >= field->state.clearance);
            zone = hopeless ? ZONE_NO_FIELD : guide_with_care(field, at, bodies.radius[i], &reading);
            if (zone != ZONE_FIELD && zone != ZONE_NO_ROUTE && zone != ZONE_LINK) reading.direction = (vec2){0, 0};
            if (zone == ZONE_NO_FIELD) reading.distance = 0;
        }
        if (UNLIKELY(is_biased) && zone == ZONE_FIELD)
            reading.direction =
                thg_congestion_bias_direction(&field->rules->congestion, surface,
                                              (world_pos){bodies.x[i], bodies.z[i], bodies.y[i]}, reading.direction);
        guidance.direction_x[i] = reading.direction.x;
        guidance.direction_z[i] = reading.direction.z;
        guidance.distance[i] = reading.distance;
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
