// Holding whole spans of a crowd at the walls.
#include "nav/describe.h"
#include "nav/lookup.h"
#include "nav/navigator.h"
#include "nav/walls.h"

static bool is_on_storey(const surface *surface, footing at, float y)
{
    return at.cell != NO_CELL && (surface->frame.flat || fabsf(at.y - y) <= surface->frame.storey);
}

static uint8_t give_height(const surface *surface, place *at)
{
    footing ground = find_footing(surface, surface_spot(surface, at->x, at->z), at->y);
    if (!is_on_storey(surface, ground, at->y)) return HOLD_NONE;
    at->y = ground.y;
    return HOLD_HEIGHT;
}

// A body in a wall comes out if there is ground within a few cells, and is otherwise free to leave.
static uint8_t dig_out(const surface *surface, place from, float radius, place *to)
{
    place out = from;
    bool found = surface_settle(surface, &out, radius, radius + 2 * surface->frame.cell_size);
    if (!surface->frame.flat && (!found || fabsf(out.y - from.y) > surface->frame.storey)) return HOLD_NONE;
    if (found) *to = out;
    return HOLD_FULL;
}

// Whether a whole move stays more than `reach` metres beyond one side of the grid, where there is nothing to meet.
static bool passes_by(const surface *surface, place from, place to, float reach)
{
    const surface_frame *frame = &surface->frame;
    float side = frame->cell_size * TILE_SIDE, gap = reach + side;
    float left = (float)frame->origin_x - gap, right = (float)frame->origin_x + (float)surface->tiles_x * side + gap;
    float top = (float)frame->origin_z - gap, bottom = (float)frame->origin_z + (float)surface->tiles_z * side + gap;
    return to_metres(max_int(from.x, to.x)) < left || to_metres(min_int(from.x, to.x)) > right ||
           to_metres(max_int(from.z, to.z)) < top || to_metres(min_int(from.z, to.z)) > bottom;
}

static uint8_t hold_with_care(const surface *surface, place from, float radius, float margin, place *to)
{
    footing start = find_footing(surface, surface_spot(surface, from.x, from.z), from.y);
    if (!is_on_storey(surface, start, from.y)) {
        // It may be off the grid, or beside a ledge whose last cell it has passed.
        start = (footing){start.where, NO_CELL, from.y};
        if (footing_is_buried(surface, start)) return dig_out(surface, from, radius, to);
    }
    float scale = surface->cells_per_metre;
    vec2 move = vec2_scale(place_offset(from, *to), scale);
    footing end = slide_along_walls(surface, start, move, radius * scale, margin * scale);
    vec2 held_back = vec2_sub(spot_offset(start.where, end.where), move);
    if (vec2_dot(held_back, held_back) > 1e-10f) *to = spot_place(surface, end.where, 0);
    to->y = end.y;
    return end.cell != NO_CELL || surface_covers(surface, end.where) ? HOLD_FULL : HOLD_NONE;
}

static void hold_chunk(const navigator *navigator, body_span bodies, fixed *to_x, fixed *to_z, float *to_y,
                       uint8_t *holds)
{
    const surface *surface = navigator->surface;
    float margin = navigator->wall_margin, room_per_metre = surface->cells_per_metre * ROOM_STEPS;
    float rise_per_step = surface->frame.cell_size * (1 / SLOPE_STEPS);
    float climb = surface->frame.flat ? INFINITY : surface->frame.climb;
    memset(holds, navigator->holds_bodies ? HOLD_FULL : HOLD_HEIGHT, (size_t)bodies.count);
    lookup found;
    look_up(surface, to_x, to_z, bodies.y, bodies.count, &found);
    for (int32_t i = 0; i < bodies.count; i++) {
        if (found.cells[i] == NO_CELL) continue;
        if (surface->tiles[found.tiles[i]].level || !surface->footprints)
            PREFETCH(&surface->rooms[found.cells[i]]);
        else
            PREFETCH(&surface->footprints[found.cells[i]]);
    }

    // A body whose whole move lies within the room round its end is free.
    int32_t near_walls[CHUNK], near_count = 0;
    for (int32_t i = 0; i < bodies.count; i++) {
        cell_id cell = found.cells[i];
        near_walls[near_count] = i;
        if (cell == NO_CELL) {
            near_count++;
            continue;
        }
        const tile *tile = &surface->tiles[found.tiles[i]];
        footprint ground = tile->level || !surface->footprints
                               ? (footprint){tile->level_height, .room = surface->rooms[cell]}
                               : surface->footprints[cell];
        float y = ground.height +
                  ((float)ground.slope_x * found.off_x[i] + (float)ground.slope_z * found.off_z[i]) * rise_per_step;
        float move = fabsf(to_metres(to_x[i] - bodies.x[i])) + fabsf(to_metres(to_z[i] - bodies.z[i]));
        float needed = (bodies.radius[i] + margin + move) * room_per_metre;
        bool free = ((float)ground.room >= needed) & (fabsf(y - bodies.y[i]) <= climb);
        to_y[i] = free ? y : bodies.y[i];
        near_count += !free;
    }

    for (int32_t k = 0; k < near_count; k++)
        if (found.cells[near_walls[k]] != NO_CELL) prefetch_near_walls(surface, found.cells[near_walls[k]]);
    for (int32_t k = 0; k < near_count; k++) {
        int32_t i = near_walls[k];
        place from = {bodies.x[i], bodies.z[i], bodies.y[i]}, to = {to_x[i], to_z[i], from.y};
        if (found.cells[i] == NO_CELL && passes_by(surface, from, to, bodies.radius[i] + margin))
            holds[i] = HOLD_NONE;
        else
            holds[i] = navigator->holds_bodies ? hold_with_care(surface, from, bodies.radius[i], margin, &to)
                                               : give_height(surface, &to);
        to_x[i] = to.x;
        to_z[i] = to.z;
        to_y[i] = to.y;
    }
}

// The walls just beyond the bounds of a bake are not on the surface.
static void release_at_bounds(const surface_frame *frame, body_span bodies, const fixed *to_x, const fixed *to_z,
                              uint8_t *holds)
{
    float half_x = (float)frame->columns * frame->cell_size / 2, half_z = (float)frame->rows * frame->cell_size / 2;
    float centre_x = (float)frame->origin_x + half_x, centre_z = (float)frame->origin_z + half_z;
    for (int32_t i = 0; i < bodies.count; i++) {
        float room =
            min_float(half_x - fabsf(to_metres(to_x[i]) - centre_x), half_z - fabsf(to_metres(to_z[i]) - centre_z));
        if (room < bodies.radius[i] + 2 * frame->cell_size && holds[i] == HOLD_FULL) holds[i] = HOLD_HEIGHT;
    }
}

void navigator_hold(const navigator *navigator, body_span bodies, fixed *to_x, fixed *to_z, float *to_y, uint8_t *holds)
{
    for (int32_t first = 0; first < bodies.count; first += CHUNK)
        hold_chunk(navigator, chunk_of(bodies, first), to_x + first, to_z + first, to_y + first, holds + first);
    if (!navigator->surface->frame.flat) release_at_bounds(&navigator->surface->frame, bodies, to_x, to_z, holds);
}

bool navigator_line_is_clear(const navigator *navigator, place from, place to, float radius)
{
    return surface_line_is_clear(navigator->surface, (line_query){from, to, .radius = radius});
}

bool navigator_settle(const navigator *navigator, place *at, float radius, float reach)
{
    return surface_settle(navigator->surface, at, radius, reach);
}

static int32_t island_at(const surface *surface, place at)
{
    cell_id cell = surface_locate(surface, surface_spot(surface, at.x, at.z), at.y);
    if (cell != NO_CELL) cell = surface_climb(surface, cell, surface->least_clearance);
    if (cell == NO_CELL || !is_walkable(sheet_of(surface, cell), cell_place(cell))) return -1;
    return island_of(surface, cell);
}

bool navigator_connects(const navigator *navigator, place first, place second)
{
    int32_t one = island_at(navigator->surface, first), other = island_at(navigator->surface, second);
    return navigator->has_links || one == other || one < 0 || other < 0;
}
