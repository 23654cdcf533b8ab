// Keeps the moves of a batch of bodies on the ground and out of the walls. Most bodies are far from any wall, and need
// only one look at their cell's free radius.
#include "nav/navigator.h"
#include "nav/query/cell_lookup.h"
#include "nav/query/describe.h"
#include "nav/query/walls.h"
#include "nav/surface/variants.h"

static bool is_on_storey(const surface *surface, surface_point at, float y)
{
    return at.cell != NO_CELL && (surface->frame.is_tile_grid || fabsf(at.y - y) <= surface->frame.storey_height);
}

// Puts a body on the ground, and ignores walls. Returns a CONSTRAINT_ value.
static uint8_t constrain_height(const surface *surface, world_pos *at)
{
    surface_point ground = thg_find_surface_point(surface, surface_grid_point(surface, at->x, at->z), at->y);
    if (!is_on_storey(surface, ground, at->y)) return CONSTRAINT_NONE;
    at->y = ground.y;
    return CONSTRAINT_HEIGHT;
}

// Moves a body out of a wall if there is ground within a few cells. Otherwise the body is free to leave by itself.
static uint8_t escape_wall(const surface *surface, world_pos from, float radius, world_pos *to)
{
    world_pos out = from;
    bool found = thg_surface_snap_to_walkable(surface, &out, radius, radius + 2 * surface->frame.cell_size);
    if (!surface->frame.is_tile_grid && (!found || fabsf(out.y - from.y) > surface->frame.storey_height))
        return CONSTRAINT_NONE;
    if (found) *to = out;
    return CONSTRAINT_FULL;
}

// Whether a whole move stays more than a tile and `reach` metres beyond one side of the tiles.
static bool move_misses_grid(const surface *surface, world_pos from, world_pos to, float reach)
{
    const surface_frame *frame = &surface->frame;
    float side = frame->cell_size * TILE_SIDE, gap = reach + side;
    float left = (float)frame->origin_x - gap, right = (float)frame->origin_x + (float)surface->tiles_x * side + gap;
    float top = (float)frame->origin_z - gap, bottom = (float)frame->origin_z + (float)surface->tiles_z * side + gap;
    vec2 low = {to_metres(min_int(from.x, to.x)), to_metres(min_int(from.z, to.z))};
    vec2 high = {to_metres(max_int(from.x, to.x)), to_metres(max_int(from.z, to.z))};
    rect_margins margins = margins_in_rect((ground_rect){left, top, right, bottom}, high, low);
    return margins.from_min < 0 || margins.to_max < 0;
}

// The slow path, which slides one body along the walls. Returns a CONSTRAINT_ value.
static uint8_t constrain_one_move(const surface *surface, world_pos from, float radius, float margin, world_pos *to)
{
    surface_point start = thg_find_surface_point(surface, surface_grid_point(surface, from.x, from.z), from.y);
    if (!is_on_storey(surface, start, from.y)) {
        // The body may be off the grid, or beside a ledge whose last cell it has passed.
        start = (surface_point){start.where, NO_CELL, from.y};
        if (thg_surface_point_is_in_wall(surface, start)) return escape_wall(surface, from, radius, to);
    }
    float scale = surface->cells_per_metre;
    vec2 move = vec2_scale(world_pos_delta(from, *to), scale);
    surface_point end = thg_slide_along_walls(surface, start, move, radius * scale, margin * scale);
    vec2 correction = vec2_sub(grid_point_offset(start.where, end.where), move);
    if (vec2_dot(correction, correction) > 1e-10f) *to = thg_grid_point_to_world(surface, end.where, 0);
    to->y = end.y;
    return end.cell != NO_CELL || thg_surface_covers(surface, end.where) ? CONSTRAINT_FULL : CONSTRAINT_NONE;
}

static void constrain_chunk(const navigator *navigator, body_span bodies, const float *heights, fixed *to_x,
                            fixed *to_z, float *to_y, uint8_t *constraints)
{
    const surface *surface = navigator->surface;
    float margin = navigator->wall_margin, steps_per_metre = surface->cells_per_metre * FREE_RADIUS_STEPS;
    float rise_per_step = surface->frame.cell_size * (1 / SLOPE_STEPS);
    float step_height = surface->frame.is_tile_grid ? INFINITY : surface->frame.step_height;
    memset(constraints, navigator->enforces_walls ? CONSTRAINT_FULL : CONSTRAINT_HEIGHT, (size_t)bodies.count);
    cell_lookup found;
    look_up_cells(surface, to_x, to_z, bodies.y, bodies.count, &found);
    for (int32_t i = 0; i < bodies.count; i++) {
        if (found.cells[i] == NO_CELL) continue;
        if (surface->tiles[found.tiles[i]].is_level || !surface->ground_samples)
            PREFETCH(&surface->free_radii[found.cells[i]]);
        else
            PREFETCH(&surface->ground_samples[found.cells[i]]);
    }

    // A body is free if its whole move lies within the free radius of the cell where it ends.
    int32_t near_walls[LOOKUP_CHUNK], near_count = 0;
    for (int32_t i = 0; i < bodies.count; i++) {
        cell_id cell = found.cells[i];
        near_walls[near_count] = i;
        if (cell == NO_CELL) {
            near_count++;
            continue;
        }
        const tile *tile = &surface->tiles[found.tiles[i]];
        ground_sample ground = tile->is_level || !surface->ground_samples
                                   ? (ground_sample){tile->level_height, .free_radius = surface->free_radii[cell]}
                                   : surface->ground_samples[cell];
        if (UNLIKELY(surface->next_variant) && heights[i] > surface->frame.headroom)
            ground.free_radius = surface_for_height(surface, heights[i])->free_radii[cell];
        float y =
            ground.height +
            ((float)ground.slope_x * found.offset_x[i] + (float)ground.slope_z * found.offset_z[i]) * rise_per_step;
        float move = fabsf(to_metres(to_x[i] - bodies.x[i])) + fabsf(to_metres(to_z[i] - bodies.z[i]));
        float needed = (bodies.radius[i] + margin + move) * steps_per_metre;
        bool free = ((float)ground.free_radius >= needed) & (fabsf(y - bodies.y[i]) <= step_height);
        to_y[i] = free ? y : bodies.y[i];
        near_count += !free;
    }

    for (int32_t k = 0; k < near_count; k++)
        if (found.cells[near_walls[k]] != NO_CELL) prefetch_near_walls(surface, found.cells[near_walls[k]]);
    for (int32_t k = 0; k < near_count; k++) {
        int32_t i = near_walls[k];
        world_pos from = {bodies.x[i], bodies.z[i], bodies.y[i]}, to = {to_x[i], to_z[i], from.y};
        const struct throng_surface *own = surface_for_height(surface, heights[i]);
        if (found.cells[i] == NO_CELL && move_misses_grid(surface, from, to, bodies.radius[i] + margin))
            constraints[i] = CONSTRAINT_NONE;
        else
            constraints[i] = navigator->enforces_walls ? constrain_one_move(own, from, bodies.radius[i], margin, &to)
                                                       : constrain_height(surface, &to);
        to_x[i] = to.x;
        to_z[i] = to.z;
        to_y[i] = to.y;
    }
}

// Reports only CONSTRAINT_HEIGHT for bodies near the bounds of a bake, since the walls just beyond are not on the
// surface.
static void release_at_bounds(const surface_frame *frame, body_span bodies, const fixed *to_x, const fixed *to_z,
                              uint8_t *constraints)
{
    float half_x = (float)frame->columns * frame->cell_size / 2, half_z = (float)frame->rows * frame->cell_size / 2;
    float centre_x = (float)frame->origin_x + half_x, centre_z = (float)frame->origin_z + half_z;
    for (int32_t i = 0; i < bodies.count; i++) {
        float distance_inside =
            min_float(half_x - fabsf(to_metres(to_x[i]) - centre_x), half_z - fabsf(to_metres(to_z[i]) - centre_z));
        if (distance_inside < bodies.radius[i] + 2 * frame->cell_size && constraints[i] == CONSTRAINT_FULL)
            constraints[i] = CONSTRAINT_HEIGHT;
    }
}

void thg_navigator_constrain_moves(const navigator *navigator, body_span bodies, const float *heights, fixed *to_x,
                                   fixed *to_z, float *to_y, uint8_t *constraints)
{
    for (int32_t first = 0; first < bodies.count; first += LOOKUP_CHUNK)
        constrain_chunk(navigator, body_span_chunk(bodies, first), heights + first, to_x + first, to_z + first,
                        to_y + first, constraints + first);
    if (!navigator->surface->frame.is_tile_grid)
        release_at_bounds(&navigator->surface->frame, bodies, to_x, to_z, constraints);
}

bool thg_navigator_line_is_clear(const navigator *navigator, world_pos from, world_pos to, float radius)
{
    return thg_surface_line_is_clear(navigator->surface, (line_query){from, to, .radius = radius});
}

bool thg_navigator_snap_to_walkable(const navigator *navigator, world_pos *at, float radius, float reach)
{
    return thg_surface_snap_to_walkable(navigator->surface, at, radius, reach);
}

// The island that a position is on, or -1.
static int32_t island_at(const surface *surface, world_pos at)
{
    cell_id cell = surface_locate(surface, surface_grid_point(surface, at.x, at.z), at.y);
    if (cell != NO_CELL) cell = thg_surface_seek_clearance(surface, cell, surface->walkable_clearance);
    if (cell == NO_CELL || !layer_is_walkable(layer_of_cell(surface, cell), cell_window_index(cell))) return -1;
    return cell_island(surface, cell);
}

bool thg_navigator_may_connect(const navigator *navigator, world_pos first, world_pos second)
{
    int32_t one = island_at(navigator->surface, first), other = island_at(navigator->surface, second);
    return navigator->has_links || one == other || one < 0 || other < 0;
}
