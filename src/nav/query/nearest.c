// Finds the nearest ground where a body fits: by climbing the distance from the walls, or by searching rings of tiles.
#include "nav/query/walls.h"

// A search for clearance gives up after this many cells beyond what the clearance could need.
enum { SPARE_SEEK_STEPS = 2 };
// A body is pushed out of the walls this many times before a cell counts as too tight.
enum { MAX_PUSH_ATTEMPTS = 2 };
// A body fits where no wall is within this fraction of its radius.
#define FIT_FRACTION 0.98f

typedef struct search {
    const surface *surface;
    grid_point where;
    float y;
    int32_t clearance;
    cell_id best;
    float best_squared;
} search;

// The distance along one axis from a point to the nearest cell centre of a tile; 0 between its centres.
static float gap_to_tile(float point) { return max_float(max_float(0.5f - point, point - (TILE_SIDE - 0.5f)), 0); }

static void search_tile(search *search, int32_t index)
{
    const surface *surface = search->surface;
    const tile *tile = &surface->tiles[index];
    vec2 point = grid_point_offset((grid_point){.tile_x = tile->x, .tile_z = tile->z}, search->where);
    vec2 gap = {gap_to_tile(point.x), gap_to_tile(point.z)};
    if (vec2_dot(gap, gap) >= search->best_squared) return;
    for (int32_t i = tile->first_layer; i < tile->first_layer + tile->layer_count; i++)
        for (int32_t at = 0; at < WINDOW_CELLS; at++) {
            const tile_layer *layer = surface->layers[i];
            if (layer->owner[at] != OWNER_SELF || layer->clearance[at] < search->clearance) continue;
            float squared = cell_distance_squared(surface, layer, at, point, search->y);
            if (squared >= search->best_squared) continue;
            search->best_squared = squared;
            search->best = make_cell_id(i, at);
        }
}

static void search_ring(search *search, int32_t ring)
{
    for (int32_t z = -ring; z <= ring; z++)
        for (int32_t x = -ring; x <= ring; x += z == -ring || z == ring ? 1 : 2 * ring) {
            int32_t tile = surface_find_tile(search->surface, search->where.tile_x + x, search->where.tile_z + z);
            if (tile >= 0) search_tile(search, tile);
        }
}

cell_id thg_surface_nearest_cell(const surface *surface, grid_point where, float y, int32_t clearance, float reach)
{
    search search = {surface, where, y, clearance, NO_CELL, reach * reach};
    // Search rings of tiles, until it would be quicker to go through all the tiles.
    for (int32_t ring = 0; ring * ring * 4 <= surface->tile_count; ring++) {
        float gap = (float)(max_int(ring - 1, 0) * TILE_SIDE);
        if (gap * gap >= search.best_squared) return search.best;
        search_ring(&search, ring);
    }
    for (int32_t tile = 0; tile < surface->tile_count; tile++) search_tile(&search, tile);
    return search.best;
}

cell_id thg_surface_seek_clearance(const surface *surface, cell_id from, int32_t clearance)
{
    for (int32_t steps = clearance / (int32_t)CLEARANCE_STEPS + SPARE_SEEK_STEPS; steps >= 0; steps--) {
        const tile_layer *layer = layer_of_cell(surface, from);
        int32_t at = cell_window_index(from), best = -1, widest = layer->wall_distance[at];
        if (layer->clearance[at] >= clearance) return from;
        for (int32_t direction = 0; direction < DIRECTIONS; direction++) {
            int32_t next = at + direction_offset(direction);
            int32_t width = layer->wall_distance[next] + (layer->clearance[next] >= clearance) * UINT16_MAX;
            if (width <= widest || !thg_connection_clearance(layer, at, direction)) continue;
            widest = width;
            best = direction;
        }
        if (best < 0) break;
        from = surface_adjacent_cell(surface, from, best);
    }
    return NO_CELL;
}

static bool body_fits(const surface *surface, surface_point at, float radius)
{
    if (at.cell == NO_CELL || !layer_of_cell(surface, at.cell)->clearance[cell_window_index(at.cell)]) return false;
    if (surface_point_free_radius(surface, at) >= radius) return true;
    wall_list list;
    thg_gather_walls(surface, at.where, at.cell, at.y, radius * FIT_FRACTION, &list);
    return !list.count;
}

// Pushes a body out of the walls that it overlaps. Returns false when it still does not fit.
static bool push_out_of_walls(const surface *surface, surface_point *at, float radius)
{
    if (at->cell == NO_CELL) return false;
    if (body_fits(surface, *at, radius)) return true;
    *at = thg_slide_along_walls(surface, *at, (vec2){0, 0}, radius, 0);
    return body_fits(surface, *at, radius);
}

// Finds where a body fits at a cell. In a passage that is not the centre, but the passage's middle beside it.
static bool stand_in_cell(const surface *surface, cell_id cell, float radius, surface_point *found)
{
    *found = (surface_point){thg_cell_grid_point(surface, cell), cell, cell_height(surface, cell)};
    for (int attempt = 0; attempt < MAX_PUSH_ATTEMPTS; attempt++)
        if (push_out_of_walls(surface, found, radius)) return true;
    return false;
}

world_pos thg_cell_standing_point(const surface *surface, cell_id cell, float radius)
{
    surface_point found;
    if (!stand_in_cell(surface, cell, radius * surface->cells_per_metre, &found)) return cell_centre(surface, cell);
    return thg_grid_point_to_world(surface, found.where, found.y);
}

// Puts a body in the nearest cell that it fits in, and slides it toward the point as far as it gets.
static bool approach_from_nearest_cell(const surface *surface, world_pos point, float radius, float reach,
                                       surface_point *found)
{
    grid_point where = surface_grid_point(surface, point.x, point.z);
    int32_t clearance = max_int(thg_surface_clearance_for(surface, radius), surface->walkable_clearance);
    float cells = radius * surface->cells_per_metre;
    // On a slope, the walls of one storey can differ a little between points in a cell. A roomier cell settles that.
    for (int attempt = 0;; attempt++, clearance += (int32_t)CLEARANCE_STEPS / 2) {
        cell_id cell = attempt < 3 ? thg_surface_nearest_cell(surface, where, point.y, clearance,
                                                              reach * surface->cells_per_metre + 2)
                                   : NO_CELL;
        if (cell == NO_CELL) return false;
        if (stand_in_cell(surface, cell, cells, found)) break;
    }
    vec2 toward = grid_point_offset(found->where, where);
    toward = (vec2){clamp_float(toward.x, -1, 1), clamp_float(toward.z, -1, 1)};
    surface_point nearer = thg_slide_along_walls(surface, *found, toward, max_float(cells, 0.01f), 0);
    if (body_fits(surface, nearer, cells)) *found = nearer;
    return true;
}

bool thg_surface_snap_to_walkable(const surface *surface, world_pos *at, float radius, float reach)
{
    surface_point found = thg_find_surface_point(surface, surface_grid_point(surface, at->x, at->z), at->y);
    float cells = radius * surface->cells_per_metre;
    // Ground overhead is no answer while there is any nearer.
    bool below = surface->frame.is_tile_grid || found.y <= at->y + surface->frame.storey_height;
    if (below && body_fits(surface, found, cells)) {
        at->y = found.y;
        return true;
    }
    if (!(below && push_out_of_walls(surface, &found, cells)) &&
        !approach_from_nearest_cell(surface, *at, radius, reach, &found))
        return false;
    world_pos snapped = thg_grid_point_to_world(surface, found.where, found.y);
    if (vec2_length(world_pos_delta(*at, snapped)) > reach) return false;
    *at = snapped;
    return true;
}
