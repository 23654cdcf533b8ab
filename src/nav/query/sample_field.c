// Reading a field, at one point or for whole spans of a crowd.
#include "nav/field.h"
#include "nav/lookup.h"
#include "nav/walls.h"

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
    float pull = (float)(int32_t)(packed >> 16 & FLOW_TIGHT) * (1.0f / FLOW_TIGHT);
    way = vec2_sub(way, vec2_scale(vec2_sub(off_centre, vec2_scale(way, along)), pull));
    *direction = vec2_scale(way, 1 / sqrtf(vec2_dot(way, way) + 1e-12f));
    return along;
}

// The nearest cell with a route, for a body beside a partial stamp, whose outline the surface does not know.
static cell_id nearest_known(const field *field, spot where, float y)
{
    const surface *surface = field->surface;
    int32_t reach = min_int((int32_t)(field->state.radius * surface->cells_per_metre) + 1, TILE_SIDE);
    cell_id best = NO_CELL;
    float least = INFINITY;
    for (int32_t z = -reach; z <= reach; z++)
        for (int32_t x = -reach; x <= reach; x++) {
            cell_id cell = surface_locate(surface, spot_moved(where, (vec2){(float)x, (float)z}), y);
            if (cell == NO_CELL || !field_cell(field, cell).state) continue;
            float distance = vec2_length(spot_offset(where, cell_spot(surface, cell)));
            if (distance < least) best = cell;
            least = min_float(least, distance);
        }
    return best;
}

cell_id field_cell_under(const field *field, spot where, float y)
{
    cell_id cell = surface_locate(field->surface, where, y);
    // Beside a wall, a body can stand in a cell whose centre it could not.
    if (cell != NO_CELL) cell = surface_climb(field->surface, cell, field->state.clearance);
    if (cell == NO_CELL || !field->rules->partial.count || field_cell(field, cell).state) return cell;
    cell_id known = nearest_known(field, where, y);
    return known == NO_CELL ? cell : known;
}

const crossing *field_crossing(const field *field, cell_id cell)
{
    const crossings *table = field->rules->links;
    const crossing *best = NULL;
    float least = INFINITY;
    way_range beginning =
        crossings_in(field_cell(field, cell).state & FLOW_LINK ? table : NULL, cell_sheet(cell), false);
    for (const uint64_t *key = beginning.begin; key != beginning.end; key++) {
        const crossing *way = &table->ways.items[(uint32_t)*key];
        const pad *entry = table->pads.items + way->entry.begin, *last = table->pads.items + way->entry.end;
        while (entry < last && entry->cell != cell) entry++;
        for (int32_t i = way->exit.begin; entry < last && (way->mask >> field->state.layer & 1) && i < way->exit.end;
             i++) {
            flow_cell beyond = field_cell(field, table->pads.items[i].cell);
            float total = beyond.distance * field->surface->cells_per_metre + way->cost + entry->offset;
            if ((beyond.state & (FLOW_KNOWN | FLOW_CUT_OFF)) != FLOW_KNOWN || total >= least) continue;
            least = total;
            best = way;
        }
    }
    return best;
}

flow_reading field_read(const field *field, place at)
{
    const surface *surface = field->surface;
    spot where = surface_spot(surface, at.x, at.z);
    cell_id cell = field_cell_under(field, where, at.y);
    if (cell == NO_CELL)
        return (flow_reading){surface_covers(surface, where) || surface_locate(surface, where, at.y) != NO_CELL
                                  ? THRONG_FLOW_STATUS_UNWALKABLE
                                  : THRONG_FLOW_STATUS_OFF_GRID,
                              .cell = NO_CELL};
    flow_cell flow = field_cell(field, cell);
    if (!flow.state) return (flow_reading){THRONG_FLOW_STATUS_INVALID, .cell = NO_CELL};

    vec2 off_centre = spot_offset(cell_spot(surface, cell), where);
    float stray = vec2_length(off_centre);
    flow_reading reading = {flow.state & FLOW_CUT_OFF ? THRONG_FLOW_STATUS_UNREACHABLE : THRONG_FLOW_STATUS_FLOW,
                            .cell = cell};
    float along = read_way(packed_way(flow), vec2_scale(off_centre, 1 / max_float(stray, 1)), &reading.direction);
    reading.distance = max_float(flow.distance - along * max_float(stray, 1) * surface->frame.cell_size, 0);
    if (flow.state & FLOW_END) {
        vec2 to_goal = place_offset(at, field_goal_from(field, at));
        reading.direction = vec2_unit(to_goal);
        if (!(flow.state & FLOW_CUT_OFF)) {
            reading.status = THRONG_FLOW_STATUS_GOAL;
            reading.distance = vec2_length(to_goal);
        }
    }
    return reading;
}

static bool can_go_straight(const field *field, place at, float radius, cell_id cell)
{
    const surface *surface = field->surface;
    const field_state *state = &field->state;
    place goal = field_goal_from(field, at);
    // A box may stand on a wall of its own, so the line stops where the body would touch it.
    vec2 way = place_offset(at, goal);
    if (state->part_count)
        goal = place_moved(at, vec2_scale(vec2_unit(way), max_float(vec2_length(way) - state->radius, 0)));
    float dearest = max_float(cell_ground_cost(surface, cell), cell_ground_cost(surface, state->goal_cell));
    return surface_line_is_clear(surface, (line_query){at, goal, radius, true, dearest * DIRECT_COST_SLACK}) &&
           !stamps_meet_line(field_stamps(field), state->layer, at, goal, radius);
}

// All but the common case of a body on a route, far from its goal.
static int32_t guide_with_care(const field *field, place at, float radius, flow_reading *reading)
{
    *reading = field_read(field, at);
    if (reading->cell == NO_CELL) return ZONE_NO_FIELD;
    bool has_direction = reading->direction.x != 0 || reading->direction.z != 0;
    if (reading->status == THRONG_FLOW_STATUS_UNREACHABLE) return has_direction ? ZONE_NO_ROUTE : ZONE_NO_FIELD;
    const field_state *state = &field->state;
    // The last stretch needs only a line of sight; the approach needs room for the whole body.
    bool released = reading->distance <= state->release_distance;
    if ((released || reading->distance <= state->direct_distance) && state->goal_cell != NO_CELL &&
        can_go_straight(field, at, released ? 0 : radius, reading->cell)) {
        reading->distance = vec2_length(place_offset(at, field_goal_from(field, at)));
        return released ? ZONE_RELEASE : ZONE_DIRECT;
    }
    if (field_cell(field, reading->cell).state & FLOW_LINK) return ZONE_LINK;
    return has_direction ? ZONE_FIELD : ZONE_NO_FIELD;
}

static void guide_chunk(const field *field, body_span bodies, guidance_span guidance)
{
    static const flow_cell unknown;
    const surface *surface = field->surface;
    lookup found;
    look_up(surface, bodies.x, bodies.z, bodies.y, bodies.count, &found);
    const flow_cell *cells[CHUNK];
    for (int32_t i = 0; i < bodies.count; i++) {
        const flow_tile *tile = found.cells[i] == NO_CELL ? NULL : field->tiles[cell_sheet(found.cells[i])];
        cells[i] = tile ? &tile->cells[cell_place(found.cells[i])] : &unknown;
        PREFETCH(cells[i]);
        // The move that follows will want this, and it is as far from the cache.
        if (tile && surface->footprints) PREFETCH(&surface->footprints[found.cells[i]]);
    }
    float distances[CHUNK], way_x[CHUNK], way_z[CHUNK], cell_size = surface->frame.cell_size;
    uint32_t ways[CHUNK];
    for (int32_t i = 0; i < bodies.count; i++) {
        distances[i] = cells[i]->distance;
        ways[i] = packed_way(*cells[i]);
    }
    for (int32_t i = 0; i < bodies.count; i++) {
        vec2 direction;
        distances[i] -= cell_size * read_way(ways[i], (vec2){found.off_x[i], found.off_z[i]}, &direction);
        way_x[i] = direction.x;
        way_z[i] = direction.z;
    }

    bool is_biased = field->rules->congestion.bias > 0;
    float near = max_float(field->state.direct_distance, field->state.release_distance) + 2 * cell_size;
    for (int32_t i = 0; i < bodies.count; i++) {
        flow_reading reading = {.distance = distances[i], .direction = {way_x[i], way_z[i]}};
        int32_t zone = cells[i]->state & FLOW_CUT_OFF ? ZONE_NO_ROUTE : ZONE_FIELD;
        if (UNLIKELY(reading.distance <= near || (cells[i]->state & FLOW_LINK))) {
            place at = {bodies.x[i], bodies.z[i], bodies.y[i]};
            // Only beside a wall can a body in a sheet with no routes find one in the next.
            cell_id cell = found.cells[i];
            bool hopeless = cell == NO_CELL ||
                            (cells[i] == &unknown &&
                             surface->rooms[cell] * (int32_t)(CLEARANCE_STEPS / ROOM_STEPS) >= field->state.clearance);
            zone = hopeless ? ZONE_NO_FIELD : guide_with_care(field, at, bodies.radius[i], &reading);
            if (zone != ZONE_FIELD && zone != ZONE_NO_ROUTE && zone != ZONE_LINK) reading.direction = (vec2){0, 0};
            if (zone == ZONE_NO_FIELD) reading.distance = 0;
        }
        if (UNLIKELY(is_biased) && zone == ZONE_FIELD)
            reading.direction = congestion_bend(&field->rules->congestion, surface,
                                                (place){bodies.x[i], bodies.z[i], bodies.y[i]}, reading.direction);
        guidance.direction_x[i] = reading.direction.x;
        guidance.direction_z[i] = reading.direction.z;
        guidance.distance[i] = reading.distance;
        guidance.zone[i] = zone;
    }
}

void flow_guide(const flow *flow, body_span bodies, guidance_span guidance)
{
    for (int32_t first = 0; first < bodies.count; first += CHUNK)
        guide_chunk(flow, chunk_of(bodies, first),
                    (guidance_span){guidance.direction_x + first, guidance.direction_z + first,
                                    guidance.distance + first, guidance.zone + first});
}
