// Samples a flow field for a batch of bodies, in stages: finds their cells, fetches those cells' routes, turns the
// routes into directions in loops that vectorise, and then takes the slow path for the few bodies that need it.
#include "nav/flow/flow_kernels.h"
#include "nav/query/cell_lookup.h"
#include "nav/query/sample_field.h"

// Reads the route of each body's cell, or 0.
static void fetch_routes(const flow_field *field, const cell_lookup *found, int32_t count,
                         packed_route *restrict routes)
{
    const cell_id *cells = found->cells;
    static const packed_route unknown;
    const packed_route *sources[LOOKUP_CHUNK];
    const ground_sample *ground = field->surface->ground_samples;
    const tile_map map = field->tiles;
    for (int32_t i = 0; i < count; i++) {
        const flow_tile *tile = cells[i] == NO_CELL ? NULL : tile_map_find(&map, cell_layer_index(cells[i]));
        sources[i] = tile ? &tile->routes[column_of_window_index(cell_window_index(cells[i]))] : &unknown;
        PREFETCH(sources[i]);
    }
    // The move that follows will read these samples. Among several storeys, the look-up has read them already.
    for (int32_t i = 0; ground && i < count; i++) {
        const tile *under = cells[i] == NO_CELL ? NULL : &field->surface->tiles[found->tiles[i]];
        PREFETCH(&ground[under ? cells[i] & -((under->layer_count == 1) & !under->is_level) : 0]);
    }
    for (int32_t i = 0; i < count; i++) routes[i] = *sources[i];
}

static void unpack_routes(const packed_route *restrict routes, const cell_lookup *restrict found, int32_t count,
                          float cell_size, float *restrict x, float *restrict z, float *restrict lengths,
                          int32_t *restrict zones)
{
    for (int32_t i = 0; i < count; i++) {
        vec2 direction;
        float along =
            direction_in_cell(routes[i], (vec2){found->offset_x[i], found->offset_z[i]}, cell_size, &direction);
        x[i] = direction.x;
        z[i] = direction.z;
        lengths[i] = (route_length(routes[i]) - along) * cell_size;
        zones[i] = routes[i] & FLOW_CUT_OFF ? ZONE_NO_ROUTE : ZONE_FIELD;
    }
}

static void aim_bodies(const packed_route *restrict routes, body_span bodies, world_pos goal, float *restrict x,
                       float *restrict z, float *restrict lengths)
{
    for (int32_t i = 0; i < bodies.count; i++) {
        vec2 direction = {x[i], z[i]};
        aim_at_goal(routes[i], world_pos_delta((world_pos){bodies.x[i], bodies.z[i], 0}, goal), &direction,
                    &lengths[i]);
        x[i] = direction.x;
        z[i] = direction.z;
    }
}

// Whether a route leads on from its cell, with no link or tight gap, and toward the goal or an island's end.
FORCE_INLINE bool is_plain(packed_route route)
{
    return (route & (FLOW_KNOWN | FLOW_LINK | FLOW_END | FLOW_TIGHT)) == FLOW_KNOWN;
}

// Takes the slow path for the body at index `i`.
static void guide_slowly(const flow_field *field, body_span bodies, int32_t i, cell_id cell, packed_route route,
                         guidance_span guidance)
{
    flow_sample sample = {route & FLOW_CUT_OFF ? THRONG_FLOW_STATUS_UNREACHABLE : THRONG_FLOW_STATUS_FLOW,
                          is_plain(route) && !field->state.part_count ? cell : NO_CELL, .length = guidance.distance[i],
                          .direction = {guidance.direction_x[i], guidance.direction_z[i]}};
    // A body in a layer with no routes can find one in the next layer only if it is beside a wall.
    bool has_no_route_nearby =
        cell == NO_CELL ||
        (!route && !tile_map_find(&field->tiles, cell_layer_index(cell)) &&
         field->surface->free_radii[cell] * (int32_t)(CLEARANCE_STEPS / FREE_RADIUS_STEPS) >= field->state.clearance);
    world_pos at = {bodies.x[i], bodies.z[i], bodies.y[i]};
    int32_t zone = has_no_route_nearby ? ZONE_NO_FIELD : thg_field_guide_one_body(field, at, bodies.radius[i], &sample);
    bool has_direction = zone == ZONE_FIELD || zone == ZONE_NO_ROUTE || zone == ZONE_LINK;
    guidance.direction_x[i] = has_direction ? sample.direction.x : 0;
    guidance.direction_z[i] = has_direction ? sample.direction.z : 0;
    guidance.distance[i] = zone == ZONE_NO_FIELD ? 0 : sample.length;
    guidance.zone[i] = zone;
}

static void bias_directions(const flow_field *field, body_span bodies, guidance_span guidance)
{
    for (int32_t i = 0; i < bodies.count; i++) {
        if (guidance.zone[i] != ZONE_FIELD) continue;
        vec2 direction = thg_congestion_bias_direction(&field->rules->congestion, field->surface,
                                                       (world_pos){bodies.x[i], bodies.z[i], bodies.y[i]},
                                                       (vec2){guidance.direction_x[i], guidance.direction_z[i]});
        guidance.direction_x[i] = direction.x;
        guidance.direction_z[i] = direction.z;
    }
}

// Guides up to LOOKUP_CHUNK bodies.
static void guide_chunk(const flow_field *field, body_span bodies, guidance_span guidance)
{
    const flow_field_state *state = &field->state;
    float cell_size = field->surface->frame.cell_size;
    cell_lookup found;
    packed_route routes[LOOKUP_CHUNK];
    look_up_cells(field->surface, bodies.x, bodies.z, bodies.y, bodies.count, &found);
    fetch_routes(field, &found, bodies.count, routes);
    unpack_routes(routes, &found, bodies.count, cell_size, guidance.direction_x, guidance.direction_z,
                  guidance.distance, guidance.zone);
    if (state->goal_has_moved && !state->part_count)
        aim_bodies(routes, bodies, state->goal, guidance.direction_x, guidance.direction_z, guidance.distance);

    float near = max_float(state->direct_distance, state->release_distance) + 2 * cell_size;
    int32_t slow_count = 0;
    for (int32_t i = 0; i < bodies.count; i++) slow_count += (guidance.distance[i] <= near) | !is_plain(routes[i]);
    for (int32_t i = 0; slow_count && i < bodies.count; i++)
        if (guidance.distance[i] <= near || !is_plain(routes[i]))
            guide_slowly(field, bodies, i, found.cells[i], routes[i], guidance);
    if (UNLIKELY(field->rules->congestion.bias > 0)) bias_directions(field, bodies, guidance);
}

void FLOW_KERNEL(KERNELS_NAME, guide)(const flow_field *field, body_span bodies, guidance_span guidance)
{
    for (int32_t first = 0; first < bodies.count; first += LOOKUP_CHUNK)
        guide_chunk(field, body_span_chunk(bodies, first),
                    (guidance_span){guidance.direction_x + first, guidance.direction_z + first,
                                    guidance.distance + first, guidance.zone + first});
}
