// Holding whole spans of a crowd at the walls.
#include "nav/lookup.h"
#include "nav/navigator.h"
#include "nav/walls.h"

static void hold_with_care(const surface *surface, place from, float radius, float margin, place *to)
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

static void hold_chunk(const navigator *navigator, body_span bodies, fixed *to_x, fixed *to_z, float *to_y)
{
    const surface *surface = navigator->surface;
    float margin = navigator->wall_margin, room_per_metre = surface->cells_per_metre * ROOM_STEPS;
    float climb = surface->frame.flat ? INFINITY : surface->frame.climb;
    lookup found;
    look_up(surface, to_x, to_z, bodies.y, bodies.count, &found);
    for (int32_t i = 0; i < bodies.count; i++) {
        if (found.cells[i] == NO_CELL) continue;
        PREFETCH(&surface->rooms[found.cells[i]]);
        if (!surface->tiles[found.tiles[i]].level) prefetch_height(surface, found.cells[i]);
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
        vec2 point = vec2_add(window_centre(cell_place(cell)), (vec2){found.off_x[i], found.off_z[i]});
        float y = tile->level ? tile->level_height : cell_height_at(surface, cell, point);
        float move = fabsf(to_metres(to_x[i] - bodies.x[i])) + fabsf(to_metres(to_z[i] - bodies.z[i]));
        float needed = (bodies.radius[i] + margin + move) * room_per_metre;
        bool free = ((float)surface->rooms[cell] >= needed) & (fabsf(y - bodies.y[i]) <= climb);
        to_y[i] = free ? y : bodies.y[i];
        near_count += !free;
    }

    for (int32_t k = 0; k < near_count; k++)
        if (found.cells[near_walls[k]] != NO_CELL) prefetch_near_walls(surface, found.cells[near_walls[k]]);
    for (int32_t k = 0; k < near_count; k++) {
        int32_t i = near_walls[k];
        place from = {bodies.x[i], bodies.z[i], bodies.y[i]}, to = {to_x[i], to_z[i], from.y};
        if (navigator->holds_bodies)
            hold_with_care(surface, from, bodies.radius[i], margin, &to);
        else
            to.y = find_footing(surface, surface_spot(surface, to.x, to.z), from.y).y;
        to_x[i] = to.x;
        to_z[i] = to.z;
        to_y[i] = to.y;
    }
}

void navigator_hold(const navigator *navigator, body_span bodies, fixed *to_x, fixed *to_z, float *to_y)
{
    for (int32_t first = 0; first < bodies.count; first += CHUNK)
        hold_chunk(navigator, chunk_of(bodies, first), to_x + first, to_z + first, to_y + first);
}

bool navigator_line_is_clear(const navigator *navigator, place from, place to, float radius)
{
    return surface_line_is_clear(navigator->surface, (line_query){from, to, .radius = radius});
}

bool navigator_settle(const navigator *navigator, place *at, float radius, float reach)
{
    return surface_settle(navigator->surface, at, radius, reach);
}
