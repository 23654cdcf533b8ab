// Gathers the walls near a point, and tests straight lines against them. A line skips ahead by each cell's free radius,
// and is tested against walls only where that is too short.
#include "nav/query/walls.h"

// A tile's walls reach at most this many cells beyond it.
#define WALL_OVERHANG 1.0f
// A line is tested in pieces this many cells long. Off the level, where there is nothing to hit, they are a tile long.
#define LINE_PIECE 1.0f
// On a mesh, a line skips at most this many cells at once, and only to ground of about the same height.
#define MAX_MESH_RUN 8.0f
// A line that crosses a blocking modifier has a piece that ends in a cell within this many cells of the modifier.
#define MODIFIER_MARGIN 1.25f
// A body may overlap a wall by this many cells, and still pass.
#define GRAZE_TOLERANCE 1e-3f

bool thg_wall_intersects_segment(const wall *wall, vec2 from, vec2 to)
{
    float before = wall_side(wall, from), after = wall_side(wall, to);
    if ((before > 0 && after > 0) || (before < 0 && after < 0) || before == after) return false;
    vec2 intersection = vec2_add(from, vec2_scale(vec2_sub(to, from), before / (before - after)));
    return wall_distance_squared(wall, intersection) < 1e-9f;
}

// Puts a wall in the place of a full list's farthest, if it is nearer.
static void replace_farthest(wall_list *list, const wall *wall, vec2 point)
{
    float squared = wall_distance_squared(wall, point);
    int32_t farthest = -1;
    for (int32_t i = 0; i < MAX_NEAR_WALLS; i++) {
        float other = wall_distance_squared(&list->walls[i], point);
        if (other <= squared) continue;
        squared = other;
        farthest = i;
    }
    if (farthest >= 0) list->walls[farthest] = *wall;
}

// Adds a wall to a list if it is within reach.
FORCE_INLINE void keep_if_near(wall_list *list, const wall *wall, vec2 point, float reach)
{
    bool is_near = wall_distance_squared(wall, point) <= reach * reach;
    if (UNLIKELY(list->count == MAX_NEAR_WALLS)) {
        if (is_near) replace_farthest(list, wall, point);
        return;
    }
    list->walls[list->count] = *wall;
    list->count += is_near;
}

// Gathers walls from a cell's baked list of nearby walls.
static void gather_from_list(const tile_layer *layer, grid_point where, float reach, wall_list *list)
{
    near_walls near = layer_near_walls(layer, where.at);
    for (const uint16_t *index = near.first; index < near.end; index++)
        keep_if_near(list, &near.walls[*index], where.point, reach);
}

static int32_t cells_to_tiles(float cells) { return (int32_t)floorf(cells / TILE_SIDE); }

void thg_gather_walls(const surface *surface, grid_point where, cell_id cell, float y, float reach, wall_list *list)
{
    list->count = 0;
    if (cell != NO_CELL && reach + HALF_DIAGONAL <= surface->near_wall_range &&
        layer_of_cell(surface, cell)->near_walls_offset) {
        gather_from_list(layer_of_cell(surface, cell), where, reach, list);
        return;
    }
    float span = reach + WALL_OVERHANG, storey = surface->frame.is_tile_grid ? INFINITY : surface->frame.storey_height;
    for (int32_t z = cells_to_tiles(where.point.z - span); z <= cells_to_tiles(where.point.z + span); z++)
        for (int32_t x = cells_to_tiles(where.point.x - span); x <= cells_to_tiles(where.point.x + span); x++) {
            int32_t tile = surface_find_tile(surface, where.tile_x + x, where.tile_z + z);
            for (int32_t i = 0; tile >= 0 && i < surface->layouts[tile]->wall_count; i++) {
                wall wall = wall_shifted(layout_walls(surface->layouts[tile])[i], x, z);
                if (wall_in_height_range(&wall, y, y, storey)) keep_if_near(list, &wall, where.point, reach);
            }
        }
}

surface_point thg_find_surface_point(const surface *surface, grid_point where, float y)
{
    // A ground sample has in one cache line what a layer has in five.
    int32_t index = surface->ground_samples ? surface_find_tile(surface, where.tile_x, where.tile_z) : -1;
    if (index >= 0 && surface->tiles[index].layer_count > 1) {
        const ground_sample *ground = pick_ground_sample(surface, &surface->tiles[index], where.at, y);
        cell_id cell = cell_of_ground_sample(surface, &surface->tiles[index], where.at, y, ground);
        vec2 slope = {(float)ground->slope_x, (float)ground->slope_z};
        return (surface_point){
            where, cell, cell == NO_CELL ? y : height_on_slope(surface, ground->height, slope, where.at, where.point)};
    }
    cell_id cell = surface_locate(surface, where, y);
    return (surface_point){where, cell, cell == NO_CELL ? y : cell_height_at(surface, cell, where.point)};
}

surface_point thg_surface_point_moved(const surface *surface, surface_point from, vec2 cells)
{
    // Most moves stay on one layer, and need no search.
    vec2 point = vec2_add(from.where.point, cells);
    if (from.cell != NO_CELL && min_float(point.x, point.z) >= 0 && max_float(point.x, point.z) < TILE_SIDE) {
        int32_t at = window_index((int32_t)point.x, (int32_t)point.z);
        cell_id cell = make_cell_id(cell_layer_index(from.cell), at);
        if (layer_of_cell(surface, cell)->owner[at] == OWNER_SELF) {
            float y = cell_height_at(surface, cell, point);
            if (fabsf(y - from.y) <= surface->frame.step_height)
                return (surface_point){{from.where.tile_x, from.where.tile_z, at, point}, cell, y};
        }
    }
    surface_point to = thg_find_surface_point(surface, grid_point_moved(from.where, cells), from.y);
    if (surface->frame.is_tile_grid || fabsf(to.y - from.y) <= surface->frame.storey_height) return to;
    return (surface_point){to.where, NO_CELL, from.y};
}

bool thg_surface_point_is_in_wall(const surface *surface, surface_point at)
{
    if (at.cell != NO_CELL || !thg_surface_covers(surface, at.where)) return false;
    if (surface->frame.is_tile_grid) return true;
    wall_list list;
    thg_gather_walls(surface, at.where, NO_CELL, at.y, 1, &list);
    float nearest = INFINITY;
    bool buried = true;
    for (const wall *wall = list.walls; wall < list.walls + list.count; wall++) {
        float squared = wall_distance_squared(wall, at.where.point);
        if (squared >= nearest) continue;
        nearest = squared;
        buried = wall_side(wall, at.where.point) < 0;
    }
    return buried;
}

typedef struct line_walk {
    const surface *surface;
    line_query query;
    float radius;
    grid_point start, end;
    bool is_on_slope; // heights are followed cell by cell from here on
} line_walk;

// The squared distance between a wall and a line segment that does not cross it.
static float line_distance_squared(const wall *other, vec2 from, vec2 to)
{
    wall line = {.from = from, .to = to};
    return min_float(min_float(wall_distance_squared(other, from), wall_distance_squared(other, to)),
                     min_float(wall_distance_squared(&line, other->from), wall_distance_squared(&line, other->to)));
}

static bool piece_is_clear(const line_walk *walk, surface_point at, vec2 piece)
{
    wall_list list;
    thg_gather_walls(walk->surface, at.where, at.cell, at.y, vec2_length(piece) + walk->radius + GRAZE_TOLERANCE,
                     &list);
    vec2 from = at.where.point, to = vec2_add(from, piece);
    for (const wall *wall = list.walls; wall < list.walls + list.count; wall++) {
        if (thg_wall_intersects_segment(wall, from, to)) return false;
        float needed = walk->radius;
        if (walk->query.ignore_walls_at_ends) {
            float start = wall_distance_squared(wall, vec2_add(from, grid_point_offset(at.where, walk->start)));
            float end = wall_distance_squared(wall, vec2_add(from, grid_point_offset(at.where, walk->end)));
            needed = min_float(needed, sqrtf(min_float(start, end)));
        }
        needed -= GRAZE_TOLERANCE;
        if (needed > 0 && line_distance_squared(wall, from, to) < needed * needed) return false;
    }
    return true;
}

// How far a line can go on from a point without a test of the walls.
static float free_run(const line_walk *walk, surface_point at, vec2 heading)
{
    const surface *surface = walk->surface;
    if (at.cell == NO_CELL) return 0;
    float run = surface_point_free_radius(surface, at) - walk->radius;
    if (!surface->frame.is_tile_grid) run = min_float(run, walk->is_on_slope ? LINE_PIECE : MAX_MESH_RUN);
    if (run <= LINE_PIECE || walk->query.max_cost == 0) return run;
    // Costs are followed cell by cell, unless this layer has none that matter. The run then ends in the layer's rim.
    const tile_layer *layer = layer_of_cell(surface, at.cell);
    if (layer->blocked_distance_offset || layer->max_ground_cost > walk->query.max_cost) return LINE_PIECE;
    vec2 point = at.where.point;
    float to_rim_x = ((heading.x > 0 ? TILE_SIDE - point.x : point.x) + 0.5f) / max_float(fabsf(heading.x), 1e-6f);
    float to_rim_z = ((heading.z > 0 ? TILE_SIDE - point.z : point.z) + 0.5f) / max_float(fabsf(heading.z), 1e-6f);
    return min_float(run, max_float(min_float(to_rim_x, to_rim_z), LINE_PIECE));
}

// Whether a point's ground costs more than the query allows, or is too near a blocking modifier.
static bool is_too_costly(const line_walk *walk, surface_point at)
{
    if (walk->query.max_cost == 0 || at.cell == NO_CELL) return false;
    const tile_layer *layer = layer_of_cell(walk->surface, at.cell);
    const uint8_t *blocked_distances = (const uint8_t *)layer + layer->blocked_distance_offset;
    if (layer->blocked_distance_offset && (float)blocked_distances[cell_window_index(at.cell)] <
                                              max_float(walk->radius, MODIFIER_MARGIN) * FREE_RADIUS_STEPS)
        return true;
    return (layer->blocked_distance_offset || layer->max_ground_cost > walk->query.max_cost) &&
           cell_ground_cost(walk->surface, at.cell) > walk->query.max_cost;
}

bool thg_surface_line_is_clear(const surface *surface, line_query query)
{
    if (surface->index.max_ground_cost > 0 && !surface->modified_layer_count &&
        query.max_cost >= surface->index.max_ground_cost)
        query.max_cost = 0;
    line_walk walk = {surface,
                      query,
                      query.radius * surface->cells_per_metre,
                      surface_grid_point(surface, query.from.x, query.from.z),
                      surface_grid_point(surface, query.to.x, query.to.z),
                      false};
    surface_point at = thg_find_surface_point(surface, walk.start, query.from.y),
                  end = thg_find_surface_point(surface, walk.end, query.to.y);
    if (thg_surface_point_is_in_wall(surface, at) || thg_surface_point_is_in_wall(surface, end)) return false;
    vec2 heading = vec2_normalize(grid_point_offset(walk.start, walk.end));
    for (bool arrived = false; !arrived;) {
        vec2 remaining = grid_point_offset(at.where, walk.end);
        float length = vec2_length(remaining), run = free_run(&walk, at, heading);
        bool off_level = surface->frame.is_tile_grid && at.cell == NO_CELL &&
                         surface_find_tile(surface, at.where.tile_x, at.where.tile_z) < 0;
        float stride = max_float(run, off_level ? TILE_SIDE : LINE_PIECE);
        arrived = stride >= length;
        vec2 piece = arrived ? remaining : vec2_scale(remaining, stride / length);
        if (run < stride && !piece_is_clear(&walk, at, piece)) return false;
        surface_point next = thg_surface_point_moved(surface, at, piece);
        if (!surface->frame.is_tile_grid && stride > LINE_PIECE &&
            (next.cell == NO_CELL || fabsf(next.y - at.y) > surface->frame.step_height)) {
            walk.is_on_slope = true;
            arrived = false;
            continue;
        }
        at = next;
        if (is_too_costly(&walk, at)) return false;
    }
    return surface->frame.is_tile_grid || end.cell == NO_CELL || fabsf(at.y - end.y) <= surface->frame.step_height;
}
