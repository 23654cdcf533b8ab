// Keeps the moves of a batch of bodies on the ground and out of the walls. Most bodies are far from any wall, and need
// only one look at their cell's free radius.
#include "nav/navigator.h"
#include "nav/query/cell_lookup.h"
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

// The bodies of a chunk that may be near a wall, and what is known of each one's move.
typedef struct bodies_near_walls {
    int32_t count, bodies[LOOKUP_CHUNK];
    // By body: the ground's height at the end of the move, and the length of the move in metres, along X plus along Z.
    float ground_y[LOOKUP_CHUNK], move[LOOKUP_CHUNK];
} bodies_near_walls;

// The ground sample under a body that is on a cell.
static const ground_sample *sample_under(const surface *surface, const cell_lookup *found, int32_t i)
{
    return surface->tiles[found->tiles[i]].layer_count == 1 ? &surface->ground_samples[found->cells[i]]
                                                            : found->samples[i];
}

static bool is_within_step(const surface *surface, float ground, float feet)
{
    return surface->frame.is_tile_grid | (fabsf(ground - feet) <= surface->frame.step_height);
}

// Gives its height to each body whose whole move lies within the free radius of the cell where it ends, and lists the
// rest.
static void pass_free_bodies(const navigator *navigator, body_span bodies, const float *heights, const fixed *to_x,
                             const fixed *to_z, const cell_lookup *found, float *to_y, bodies_near_walls *restrict near)
{
    const surface *surface = navigator->surface;
    float margin = navigator->wall_margin, steps_per_metre = surface->cells_per_metre * FREE_RADIUS_STEPS;
    float rise_per_step = surface->frame.cell_size * (1 / SLOPE_STEPS);
    for (int32_t i = 0; i < bodies.count; i++) {
        if (found->cells[i] == NO_CELL) continue;
        const tile *tile = &surface->tiles[found->tiles[i]];
        if (tile->is_level || !surface->ground_samples)
            PREFETCH(&surface->free_radii[found->cells[i]]);
        else
            PREFETCH(sample_under(surface, found, i));
    }
    for (int32_t i = 0; i < bodies.count; i++)
        near->move[i] = fabsf(to_metres(to_x[i] - bodies.x[i])) + fabsf(to_metres(to_z[i] - bodies.z[i]));
    int32_t count = 0;
    for (int32_t i = 0; i < bodies.count; i++) {
        cell_id cell = found->cells[i];
        near->bodies[count] = i;
        if (cell == NO_CELL) {
            count++;
            continue;
        }
        const tile *tile = &surface->tiles[found->tiles[i]];
        ground_sample ground = tile->is_level || !surface->ground_samples
                                   ? (ground_sample){tile->level_height, .free_radius = surface->free_radii[cell]}
                                   : *sample_under(surface, found, i);
        if (UNLIKELY(surface->next_variant) && heights[i] > surface->frame.headroom)
            ground.free_radius = surface_for_height(surface, heights[i])->free_radii[cell];
        float y = near->ground_y[i] =
            ground.height +
            ((float)ground.slope_x * found->offset_x[i] + (float)ground.slope_z * found->offset_z[i]) * rise_per_step;
        float needed = (bodies.radius[i] + margin + near->move[i]) * steps_per_metre;
        bool free = ((float)ground.free_radius >= needed) & is_within_step(surface, y, bodies.y[i]);
        to_y[i] = free ? y : bodies.y[i];
        count += !free;
    }
    near->count = count;
}

// Holds bodies out of a tile grid's walls by the squares round each one alone. That serves for a short move of a body
// that fits in a square, and is not pressed on a corner. It lists the rest.
static void hold_in_squares(const navigator *navigator, body_span bodies, fixed *to_x, fixed *to_z,
                            const cell_lookup *found, float *to_y, bodies_near_walls *restrict near)
{
    const surface *surface = navigator->surface;
    // Which of the 3 by 3 squares are solid: an octal digit for each row, and in it a bit for each column.
    int32_t solid[LOOKUP_CHUNK], is_held[LOOKUP_CHUNK], push_x[LOOKUP_CHUNK], push_z[LOOKUP_CHUNK];
    for (int32_t i = 0; i < bodies.count; i++) {
        solid[i] = ~0;
        if (found->cells[i] == NO_CELL) continue;
        const uint16_t *row = surface->open_rows + (uint32_t)found->cells[i] / WINDOW_SIDE;
        uint32_t left = (uint32_t)found->cells[i] % WINDOW_SIDE - 1;
        solid[i] = ~((row[-1] >> left & 7) | (row[0] >> left & 7) << 3 | (row[1] >> left & 7) << 6);
    }
    float scale = surface->cells_per_metre, margin = navigator->wall_margin,
          fixed_per_cell = surface->frame.cell_size * FIXED_PER_METRE;
    for (int32_t i = 0; i < bodies.count; i++) {
        // Only the squares on the side of the centre that the body is on can be within half a cell of it.
        float x = found->offset_x[i], z = found->offset_z[i], reach = (bodies.radius[i] + margin) * scale;
        int32_t is_right = x > 0, is_down = z > 0, columns = 0111 + (0333 & -is_right), rows = 0007 + (0671 & -is_down);
        int32_t x_wall = (solid[i] & columns & 0070) != 0, z_wall = (solid[i] & rows & 0222) != 0,
                corner = (solid[i] & columns & rows) != 0;
        float gap_x = 0.5f - fabsf(x), gap_z = 0.5f - fabsf(z);
        int32_t on_corner = corner & !x_wall & !z_wall & (gap_x * gap_x + gap_z * gap_z < reach * reach);
        near->move[i] = fabsf(to_metres(to_x[i] - bodies.x[i])) + fabsf(to_metres(to_z[i] - bodies.z[i]));
        is_held[i] = !(solid[i] & 0020) & !on_corner & (reach <= 0.5f) & (near->move[i] < bodies.radius[i]);
        push_x[i] =
            max_int((int32_t)((reach - gap_x) * fixed_per_cell), 0) * (1 - 2 * is_right) & -(x_wall & is_held[i]);
        push_z[i] =
            max_int((int32_t)((reach - gap_z) * fixed_per_cell), 0) * (1 - 2 * is_down) & -(z_wall & is_held[i]);
    }
    // Adding zero turns a height of -0 into 0, as pass_free_bodies does.
    float ground_y = surface->frame.min_y + 0.0f;
    int32_t count = 0;
    for (int32_t i = 0; i < bodies.count; i++) {
        to_x[i] += push_x[i];
        to_z[i] += push_z[i];
        near->ground_y[i] = ground_y;
        near->bodies[count] = i;
        if (!is_held[i]) {
            float needed = (bodies.radius[i] + margin + near->move[i]) * scale * FREE_RADIUS_STEPS;
            is_held[i] = found->cells[i] != NO_CELL && (float)surface->free_radii[found->cells[i]] >= needed;
        }
        to_y[i] = is_held[i] ? ground_y : bodies.y[i];
        count += !is_held[i];
    }
    near->count = count;
}

// Asks the cache for the walls round the listed bodies. Each of the three reads needs the one before, so each is done
// for all the bodies before the next.
static void prefetch_walls(const surface *surface, const cell_lookup *found, const bodies_near_walls *near)
{
    for (int stage = 0; stage < 3; stage++)
        for (int32_t k = 0; k < near->count; k++) {
            cell_id cell = found->cells[near->bodies[k]];
            if (cell == NO_CELL) continue;
            const tile_layer *layer = layer_of_cell(surface, cell);
            if (stage == 0) {
                PREFETCH(&layer->near_walls_offset);
                PREFETCH(&layer->owner[cell_window_index(cell)]);
                PREFETCH(&layer->first_near_wall[cell_window_index(cell)]);
            } else if (layer->near_walls_offset) {
                near_walls list = layer_near_walls(layer, cell_window_index(cell));
                if (stage == 1) PREFETCH(list.first);
                for (const uint16_t *index = list.first; stage == 2 && index < list.end; index++)
                    PREFETCH(&list.walls[*index]);
            }
        }
}

// Whether a cell's list of walls shows that none is within `reach` cells of a point, which is `offset` from its centre.
static bool is_clear_of_listed_walls(const surface *surface, cell_id cell, vec2 offset, float reach)
{
    const tile_layer *layer = layer_of_cell(surface, cell);
    int32_t at = cell_window_index(cell);
    if (layer->owner[at] != OWNER_SELF || !layer->near_walls_offset || reach + HALF_DIAGONAL > surface->near_wall_range)
        return false;
    near_walls list = layer_near_walls(layer, at);
    vec2 point = vec2_add(window_centre(at), offset);
    bool is_clear = true;
    for (const uint16_t *index = list.first; index < list.end; index++)
        is_clear &= wall_distance_squared(&list.walls[*index], point) >= reach * reach;
    return is_clear;
}

// Whether any body fits in a square. If none does, hold_in_squares has no work, and gives what pass_free_bodies does.
static bool has_small_body(const surface *surface, body_span bodies, float margin)
{
    for (int32_t i = 0; i < bodies.count; i++)
        if ((bodies.radius[i] + margin) * surface->cells_per_metre <= 0.5f) return true;
    return false;
}

static void constrain_chunk(const navigator *navigator, body_span bodies, const float *heights, fixed *to_x,
                            fixed *to_z, float *to_y, uint8_t *constraints)
{
    const surface *base = navigator->surface;
    float margin = navigator->wall_margin;
    memset(constraints, navigator->enforces_walls ? CONSTRAINT_FULL : CONSTRAINT_HEIGHT, (size_t)bodies.count);
    cell_lookup found;
    bodies_near_walls near;
    look_up_cells(base, to_x, to_z, bodies.y, bodies.count, &found);
    if (base->open_rows && navigator->enforces_walls && has_small_body(base, bodies, margin))
        hold_in_squares(navigator, bodies, to_x, to_z, &found, to_y, &near);
    else
        pass_free_bodies(navigator, bodies, heights, to_x, to_z, &found, to_y, &near);
    prefetch_walls(base, &found, &near);
    for (int32_t k = 0; k < near.count; k++) {
        int32_t i = near.bodies[k];
        const surface *own = surface_for_height(base, heights[i]);
        float radius = bodies.radius[i];
        // A move that is shorter than the body's radius, and ends clear of the walls, has crossed none.
        if (found.cells[i] != NO_CELL && near.move[i] < radius && is_within_step(base, near.ground_y[i], bodies.y[i]) &&
            is_clear_of_listed_walls(own, found.cells[i], (vec2){found.offset_x[i], found.offset_z[i]},
                                     (radius + margin) * base->cells_per_metre)) {
            to_y[i] = near.ground_y[i];
            continue;
        }
        world_pos from = {bodies.x[i], bodies.z[i], bodies.y[i]}, to = {to_x[i], to_z[i], from.y};
        if (found.cells[i] == NO_CELL && move_misses_grid(base, from, to, radius + margin))
            constraints[i] = CONSTRAINT_NONE;
        else
            constraints[i] = navigator->enforces_walls ? constrain_one_move(own, from, radius, margin, &to)
                                                       : constrain_height(base, &to);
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

void FLOW_KERNEL(KERNELS_NAME, constrain)(const navigator *navigator, body_span bodies, const float *heights,
                                          fixed *to_x, fixed *to_z, float *to_y, uint8_t *constraints)
{
    for (int32_t first = 0; first < bodies.count; first += LOOKUP_CHUNK)
        constrain_chunk(navigator, body_span_chunk(bodies, first), heights + first, to_x + first, to_z + first,
                        to_y + first, constraints + first);
    if (!navigator->surface->frame.is_tile_grid)
        release_at_bounds(&navigator->surface->frame, bodies, to_x, to_z, constraints);
}
