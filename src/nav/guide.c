// Reading fields, and holding bodies, for whole spans of a crowd.
#include "nav/navigator.h"
#include "nav/walls.h"

// Going straight is given up for a route that is this much dearer than the straight line, which may cross costly
// ground.
#define DIRECT_COST_SLACK 1.01f

FORCE_INLINE flow_reading read_cell(const field *field, flow_cell flow, cell_id cell, vec2 off_centre)
{
    vec2 way = {(float)flow.x * (1 / DIRECTION_STEPS), (float)flow.z * (1 / DIRECTION_STEPS)};
    float along = vec2_dot(way, off_centre);
    // In a tight spot, aim for the line through the cell's centre, one cell on.
    float pull = (float)(flow.state & FLOW_TIGHT) * (1.0f / FLOW_TIGHT);
    way = vec2_sub(way, vec2_scale(vec2_sub(off_centre, vec2_scale(way, along)), pull));
    return (flow_reading){flow.state & FLOW_CUT_OFF ? THRONG_FLOW_STATUS_UNREACHABLE : THRONG_FLOW_STATUS_FLOW, cell,
                          max_float(flow.distance - along * field->surface->frame.cell_size, 0),
                          vec2_scale(way, 1 / sqrtf(max_float(vec2_dot(way, way), 1e-12f)))};
}

flow_reading field_read(const field *field, place at)
{
    const surface *surface = field->surface;
    spot where = surface_spot(surface, at.x, at.z);
    cell_id cell = surface_locate(surface, where, at.y);
    if (cell == NO_CELL)
        return (flow_reading){surface_covers(surface, where) ? THRONG_FLOW_STATUS_UNWALKABLE
                                                             : THRONG_FLOW_STATUS_OFF_GRID,
                              .cell = NO_CELL};
    // Beside a wall, a body can stand in a cell whose centre it could not.
    cell = surface_climb(surface, cell, field->state.clearance);
    if (cell == NO_CELL) return (flow_reading){THRONG_FLOW_STATUS_UNWALKABLE, .cell = NO_CELL};
    flow_cell flow = field_cell(field, cell);
    if (!flow.state) return (flow_reading){THRONG_FLOW_STATUS_INVALID, .cell = NO_CELL};

    vec2 off_centre = spot_offset(cell_spot(surface, cell), where);
    float stray = vec2_length(off_centre);
    flow_reading reading = read_cell(field, flow, cell, vec2_scale(off_centre, 1 / max_float(stray, 1)));
    if (flow.state & FLOW_END) {
        vec2 to_goal = place_offset(at, field->state.goal);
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
    float dearest = max_float(cell_ground_cost(surface, cell), cell_ground_cost(surface, field->state.goal_cell));
    return surface_line_is_clear(surface,
                                 (line_query){at, field->state.goal, radius, true, dearest * DIRECT_COST_SLACK});
}

// All but the common case of a body on a route, far from its goal.
static NO_INLINE int32_t guide_with_care(const field *field, place at, float radius, flow_reading *reading)
{
    *reading = field_read(field, at);
    if (reading->cell == NO_CELL) return ZONE_NO_FIELD;
    bool has_direction = reading->direction.x != 0 || reading->direction.z != 0;
    if (reading->status == THRONG_FLOW_STATUS_UNREACHABLE) return has_direction ? ZONE_NO_ROUTE : ZONE_NO_FIELD;
    const field_state *state = &field->state;
    if (reading->distance <= max_float(state->direct_distance, state->release_distance) &&
        state->goal_cell != NO_CELL && can_go_straight(field, at, radius, reading->cell)) {
        reading->distance = vec2_length(place_offset(at, state->goal));
        return reading->distance <= state->release_distance ? ZONE_RELEASE : ZONE_DIRECT;
    }
    return has_direction ? ZONE_FIELD : ZONE_NO_FIELD;
}

void flow_guide(const flow *field, body_span bodies, guidance_span guidance)
{
    const surface *surface = field->surface;
    float near = max_float(field->state.direct_distance, field->state.release_distance) + surface->frame.cell_size;
    for (int32_t i = 0; i < bodies.count; i++) {
        spot where = surface_spot(surface, bodies.x[i], bodies.z[i]);
        cell_id cell = surface_locate(surface, where, bodies.y[i]);
        flow_cell flow = cell == NO_CELL ? (flow_cell){0} : field_cell(field, cell);
        flow_reading reading;
        int32_t zone = flow.state & FLOW_CUT_OFF ? ZONE_NO_ROUTE : ZONE_FIELD;
        if (UNLIKELY(flow.distance <= near)) {
            zone = guide_with_care(field, (place){bodies.x[i], bodies.z[i], bodies.y[i]}, bodies.radius[i], &reading);
            if (zone != ZONE_FIELD && zone != ZONE_NO_ROUTE) reading.direction = (vec2){0, 0};
            if (zone == ZONE_NO_FIELD) reading.distance = 0;
        } else {
            reading = read_cell(field, flow, cell, vec2_sub(where.point, window_centre(where.at)));
        }
        guidance.direction_x[i] = reading.direction.x;
        guidance.direction_z[i] = reading.direction.z;
        guidance.distance[i] = reading.distance;
        guidance.zone[i] = zone;
    }
}

static NO_INLINE void hold_with_care(const surface *surface, place from, float radius, float margin, place *to)
{
    footing start = find_footing(surface, surface_spot(surface, from.x, from.z), from.y);
    if (start.cell == NO_CELL || (!surface->frame.flat && fabsf(start.y - from.y) > surface->frame.storey)) {
        if (start.cell == NO_CELL && footing_is_buried(surface, start)) {
            // It comes out if there is ground within a few cells, and is otherwise free to leave.
            if (surface_settle(surface, &from, radius, radius + 2 * surface->frame.cell_size)) *to = from;
            return;
        }
        // Over the ground, or beside a ledge whose last cell it has passed.
        footing ledge = {start.where, NO_CELL, from.y};
        if (start.cell != NO_CELL && !footing_is_buried(surface, ledge)) start = ledge;
    }
    float scale = surface->cells_per_metre;
    vec2 move = vec2_scale(place_offset(from, *to), scale);
    footing end = slide_along_walls(surface, start, move, radius * scale, margin * scale);
    vec2 held_back = vec2_sub(spot_offset(start.where, end.where), move);
    if (vec2_dot(held_back, held_back) > 1e-10f) *to = spot_place(surface, end.where, 0);
    to->y = end.y;
}

void navigator_hold(const navigator *navigator, body_span bodies, fixed *to_x, fixed *to_z, float *to_y)
{
    const surface *surface = navigator->surface;
    float margin = navigator->wall_margin, room_per_metre = surface->cells_per_metre * ROOM_STEPS;
    float climb = surface->frame.flat ? INFINITY : surface->frame.climb;
    for (int32_t i = 0; i < bodies.count; i++) {
        place from = {bodies.x[i], bodies.z[i], bodies.y[i]}, to = {to_x[i], to_z[i], from.y};
        spot where = surface_spot(surface, to.x, to.z);
        cell_id cell = surface_locate(surface, where, from.y);
        if (cell != NO_CELL) {
            vec2 move = place_offset(from, to);
            float needed = (bodies.radius[i] + margin + fabsf(move.x) + fabsf(move.z)) * room_per_metre;
            float y = cell_height_at(surface, cell, where.point);
            if (!navigator->holds_bodies ||
                ((float)sheet_of(surface, cell)->room[where.at] >= needed && fabsf(y - from.y) <= climb)) {
                to_y[i] = y;
                continue;
            }
        }
        if (navigator->holds_bodies) hold_with_care(surface, from, bodies.radius[i], margin, &to);
        to_x[i] = to.x;
        to_z[i] = to.z;
        to_y[i] = to.y;
    }
}

bool navigator_line_is_clear(const navigator *navigator, place from, place to, float radius)
{
    return surface_line_is_clear(navigator->surface, (line_query){from, to, .radius = radius});
}

bool navigator_settle(const navigator *navigator, place *at, float radius, float reach)
{
    return surface_settle(navigator->surface, at, radius, reach);
}
