// Draws a random point on an island, by rejection sampling. When that fails, as on a small island, every suitable cell
// gets a random key, and the lowest wins.
#include "nav/query/random_point.h"

#include "base/hash.h"
#include "nav/query/describe.h"
#include "nav/query/walls.h"

// The cells that are drawn from the whole surface before rejection sampling gives up.
enum { REJECTION_DRAWS = 64 };

static bool is_candidate(const surface *surface, cell_id cell, int32_t island, int32_t clearance)
{
    const tile_layer *layer = layer_of_cell(surface, cell);
    return layer_is_walkable(layer, cell_window_index(cell)) &&
           layer->clearance[cell_window_index(cell)] >= clearance && cell_island(surface, cell) == island;
}

static cell_id draw_cell(const surface *surface, int32_t island, int32_t clearance, uint64_t seed)
{
    for (uint64_t draw = 0; draw < REJECTION_DRAWS; draw++) {
        cell_id cell =
            thg_cell_of_index(surface, (int32_t)(hash_add(seed, draw) % (uint32_t)surface->index.walkable_cells));
        if (is_candidate(surface, cell, island, clearance)) return cell;
    }
    cell_id best = NO_CELL;
    uint64_t lowest_key = UINT64_MAX;
    for (cell_id cell = 0; cell < make_cell_id(surface->layer_count, 0); cell++) {
        if (!is_candidate(surface, cell, island, clearance)) continue;
        uint64_t key = hash_add(~seed, (uint32_t)cell);
        if (key < lowest_key) best = cell;
        if (key < lowest_key) lowest_key = key;
    }
    return best;
}

bool thg_surface_random_point(const surface *surface, int32_t island, float radius, uint64_t seed, world_pos *point)
{
    cell_id cell = draw_cell(surface, island, thg_surface_clearance_for(surface, radius), seed);
    if (cell == NO_CELL) return false;
    vec2 shift = {random_unit(hash_add(seed, REJECTION_DRAWS)) - 0.5f,
                  random_unit(hash_add(seed, REJECTION_DRAWS + 1)) - 0.5f};
    surface_point centre = {thg_cell_grid_point(surface, cell), cell, cell_height(surface, cell)};
    surface_point drawn = thg_slide_along_walls(surface, centre, vec2_scale(shift, 0.999f),
                                                max_float(radius * surface->cells_per_metre, 0.01f), 0);
    *point = thg_grid_point_to_world(surface, drawn.where, drawn.y);
    return true;
}
