// Collects the walls round a layer, has its clearances measured, and lists for each of its cells the walls near it.
#include "nav/bake/wall_segments.h"
#include "nav/query/walls.h"

static bool is_near_window(const wall *wall, float reach)
{
    return min_float(wall->from.x, wall->to.x) < TILE_SIDE + 1 + reach &&
           max_float(wall->from.x, wall->to.x) > -1 - reach &&
           min_float(wall->from.z, wall->to.z) < TILE_SIDE + 1 + reach &&
           max_float(wall->from.z, wall->to.z) > -1 - reach;
}

// Copies the walls that can affect the layer, in its tile's coordinates. Returns false when they exceed the capacity.
static bool collect_walls(const surface *surface, const tile *own_tile, const tile_layer *layer, int32_t capacity,
                          wall_segments *found)
{
    height_range range = heights_in(layer, 0, WINDOW_SIDE);
    for (int32_t z = -surface->fit.tile_rings; z <= surface->fit.tile_rings; z++)
        for (int32_t x = -surface->fit.tile_rings; x <= surface->fit.tile_rings; x++) {
            int32_t tile = surface_find_tile(surface, own_tile->x + x, own_tile->z + z);
            for (int32_t i = 0; tile >= 0 && i < surface->layouts[tile]->wall_count; i++) {
                wall wall = wall_shifted(layout_walls(surface->layouts[tile])[i], x, z);
                if (!wall_in_height_range(&wall, range.low, range.high, surface->frame.storey_height) ||
                    !is_near_window(&wall, surface->max_clearance))
                    continue;
                if (found->count == capacity) return false;
                found->walls[found->count++] = wall;
            }
        }
    return true;
}

static segment segment_of(const wall *wall, float storey)
{
    vec2 along = vec2_sub(wall->to, wall->from);
    return (segment){wall->from,
                     along,
                     1 / max_float(vec2_dot(along, along), 1e-12f),
                     min_float(wall->from_y, wall->to_y) - storey,
                     max_float(wall->from_y, wall->to_y) + storey,
                     0};
}

// Advances `next` for each own cell within `reach` of a wall. Unless `lists` is null, it also writes the wall's index
// to those cells' lists.
static void visit_near_cells(const tile_layer *layer, segment wall, int32_t index, float reach, int32_t *next,
                             uint16_t *lists)
{
    vec2 middle = vec2_add(wall.from, vec2_scale(wall.along, 0.5f)),
         half = {fabsf(wall.along.x) / 2 + reach, fabsf(wall.along.z) / 2 + reach};
    int32_t left = max_int((int32_t)(middle.x - half.x + 0.49f), 0),
            right = min_int((int32_t)(middle.x + half.x + 0.51f), TILE_SIDE);
    int32_t top = max_int((int32_t)(middle.z - half.z + 0.49f), 0),
            bottom = min_int((int32_t)(middle.z + half.z + 0.51f), TILE_SIDE);
    for (int32_t z = top; z < bottom; z++)
        for (int32_t x = left, at = window_index(x, z); x < right; x++, at++) {
            bool is_near = (layer->owner[at] == OWNER_SELF) & (wall.low < layer->height[at]) &
                           (wall.high > layer->height[at]) &
                           (segment_distance_squared(&wall, (float)x + 0.5f, (float)z + 0.5f) <= reach * reach);
            if (lists && is_near) lists[next[at]] = (uint16_t)index;
            next[at] += is_near;
        }
}

// Keeps the walls that are near the tile, and lists for each cell the ones near it. When there are too many to number
// in 16 bits there are no lists, and queries read the tiles' walls. Returns false when the arena is too small.
static bool list_near_walls(const surface *surface, wall_segments *found, tile_layer *layer, arena *scratch)
{
    float reach = surface->near_wall_range;
    int32_t kept = 0;
    for (int32_t i = 0; i < found->count; i++) {
        if (!is_near_window(&found->walls[i], reach - 1.5f)) continue;
        found->segments[kept] = found->segments[i];
        found->walls[kept++] = found->walls[i];
    }
    int32_t next[WINDOW_CELLS] = {0}, count = 0;
    for (int32_t i = 0; i < kept; i++) visit_near_cells(layer, found->segments[i], i, reach, next, NULL);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        layer->first_near_wall[at] = (uint16_t)count;
        count += next[at];
        next[at] = count - next[at];
    }
    if (max_int(count, kept) > UINT16_MAX) return true;
    layer->walls_offset = arena_offset(scratch, layer);
    thg_arena_commit(scratch, (size_t)kept, sizeof(wall));
    layer->near_walls_offset = arena_offset(scratch, layer);
    uint16_t *near = arena_top(scratch);
    if (count > thg_arena_capacity_left(scratch, sizeof *near)) return false;
    for (int32_t i = 0; i < kept; i++) visit_near_cells(layer, found->segments[i], i, reach, next, near);
    thg_arena_commit(scratch, (size_t)count, sizeof *near);
    return true;
}

bool thg_add_walls_to_layer(const surface *surface, const tile *own_tile, tile_layer *layer, arena *scratch)
{
    wall_segments found = {.walls = arena_top(scratch)};
    if (!collect_walls(surface, own_tile, layer, thg_arena_capacity_left(scratch, sizeof(wall) + 2 * sizeof(segment)),
                       &found))
        return false;
    // The segments are no part of the layer, so they borrow the far end of the arena.
    arena rest = {scratch->base, scratch->used, scratch->size - (size_t)found.count * 2 * sizeof(segment)};
    found.segments = (segment *)(void *)(rest.base + rest.size);
    found.scratch = found.segments + found.count;
    for (int32_t i = 0; i < found.count; i++)
        found.segments[i] = segment_of(&found.walls[i], surface->frame.storey_height);
    thg_measure_clearances(surface, &found, layer);
    bool listed = list_near_walls(surface, &found, layer, &rest);
    scratch->used = rest.used;
    return listed;
}
