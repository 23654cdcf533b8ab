// Measures how far a sheet's cells are from the walls.
//
// Each cell is sampled at its centre and half a cell further along X, Z and both. A link is as wide as the widest of
// the four lines that those give, so that a body finds the middle of a corridor that is an even number of cells wide.
#include "nav/bake/bake.h"
#include "nav/query/walls.h"

// Cells are measured in square blocks, each against the few walls that can be nearest to it.
enum { BLOCK_SIDE = 4, BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE, SAMPLES = 4 };
#define BLOCK_MIDDLE 2.25f
#define BLOCK_RADIUS 2.5f

// A wall, made ready to be measured against.
typedef struct segment {
    vec2 from, along;
    float per_square; // of its length
    float low, high;  // the heights of the floors that it belongs to lie between these
    float to_block;   // squared, from the middle of the block in hand
} segment;

typedef struct measurer {
    const surface *surface;
    tile_layer *sheet;
    wall *walls;
    segment *segments;
    int32_t wall_count;
    float samples[WINDOW_CELLS][SAMPLES];
} measurer;

// The cells of a block, in rows.
typedef struct block_samples {
    float x[BLOCK_CELLS], z[BLOCK_CELLS], height[BLOCK_CELLS];
    float least[SAMPLES][BLOCK_CELLS]; // squared
} block_samples;

typedef struct height_range {
    float low, high;
} height_range;

// The heights in a square of the window; inside out when it is empty.
static height_range heights_in(const tile_layer *sheet, int32_t corner, int32_t side)
{
    height_range range = {INFINITY, -INFINITY};
    for (int32_t row = corner; row < corner + side * WINDOW_SIDE; row += WINDOW_SIDE)
        for (int32_t at = row; at < row + side; at++)
            if (sheet->owner[at] != EMPTY_ENTRY)
                range =
                    (height_range){min_float(range.low, sheet->height[at]), max_float(range.high, sheet->height[at])};
    return range;
}

static bool is_near_window(const wall *wall, float reach)
{
    return min_float(wall->from.x, wall->to.x) < TILE_SIDE + 1 + reach &&
           max_float(wall->from.x, wall->to.x) > -1 - reach &&
           min_float(wall->from.z, wall->to.z) < TILE_SIDE + 1 + reach &&
           max_float(wall->from.z, wall->to.z) > -1 - reach;
}

static bool collect_walls(measurer *measurer, const tile *home, int32_t capacity)
{
    const surface *surface = measurer->surface;
    height_range range = heights_in(measurer->sheet, 0, WINDOW_SIDE);
    for (int32_t z = -surface->clearance_tile_rings; z <= surface->clearance_tile_rings; z++)
        for (int32_t x = -surface->clearance_tile_rings; x <= surface->clearance_tile_rings; x++) {
            int32_t tile = surface_find_tile(surface, home->x + x, home->z + z);
            for (int32_t i = 0; tile >= 0 && i < surface->layouts[tile]->wall_count; i++) {
                wall wall = wall_shifted(layout_walls(surface->layouts[tile])[i], x, z);
                if (!wall_in_height_range(&wall, range.low, range.high, surface->frame.storey_height) ||
                    !is_near_window(&wall, surface->max_clearance))
                    continue;
                if (measurer->wall_count == capacity) return false;
                measurer->walls[measurer->wall_count++] = wall;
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

FORCE_INLINE float segment_distance_squared(const segment *wall, float x, float z)
{
    x -= wall->from.x;
    z -= wall->from.z;
    // The share along the wall, clamped without a branch.
    float share = (x * wall->along.x + z * wall->along.z) * wall->per_square;
    share = (fabsf(share) - fabsf(share - 1) + 1) * 0.5f;
    x -= wall->along.x * share;
    z -= wall->along.z * share;
    return x * x + z * z;
}

// Lowers one of each cell's samples.
FORCE_INLINE void lower_samples(const block_samples *restrict block, float *restrict least, segment wall, vec2 shift)
{
    wall.from = vec2_sub(wall.from, shift);
    KEEP_LOOP
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        float other_storey = (float)((block->height[i] <= wall.low) | (block->height[i] >= wall.high));
        float squared = segment_distance_squared(&wall, block->x[i], block->z[i]) + other_storey * 1e9f;
        least[i] = min_float(least[i], squared);
    }
}

static int32_t place_in_block(int32_t corner, int32_t i)
{
    return corner + i / BLOCK_SIDE * WINDOW_SIDE + i % BLOCK_SIDE;
}

// Returns the squared distance from a block's middle beyond which no wall can be nearest to it.
static float range_block(measurer *measurer, int32_t corner)
{
    height_range range = heights_in(measurer->sheet, corner, BLOCK_SIDE);
    float nearest = INFINITY;
    vec2 middle = {(float)window_x(corner) + BLOCK_MIDDLE, (float)window_z(corner) + BLOCK_MIDDLE};
    for (segment *wall = measurer->segments; wall < measurer->segments + measurer->wall_count; wall++) {
        float squared = segment_distance_squared(wall, middle.x, middle.z);
        wall->to_block = ((wall->low < range.high) & (wall->high > range.low)) ? squared : INFINITY;
        nearest = min_float(nearest, ((wall->low < range.low) & (wall->high > range.high)) ? wall->to_block : INFINITY);
    }
    float bound = min_float(sqrtf(nearest) + BLOCK_RADIUS, measurer->surface->max_clearance) + BLOCK_RADIUS;
    return bound * bound;
}

static void sample_block(measurer *measurer, int32_t corner)
{
    float bound = range_block(measurer, corner), reach = measurer->surface->max_clearance;
    block_samples block;
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        int32_t at = place_in_block(corner, i);
        block.x[i] = window_centre(at).x;
        block.z[i] = window_centre(at).z;
        block.height[i] = measurer->sheet->owner[at] == EMPTY_ENTRY ? INFINITY : measurer->sheet->height[at];
        for (int32_t sample = 0; sample < SAMPLES; sample++) block.least[sample][i] = reach * reach;
    }
    const segment *end = measurer->segments + measurer->wall_count;
    for (const segment *wall = measurer->segments; wall < end; wall++) {
        if (wall->to_block > bound) continue;
        lower_samples(&block, block.least[0], *wall, (vec2){0, 0});
        lower_samples(&block, block.least[1], *wall, (vec2){0.5f, 0});
        lower_samples(&block, block.least[2], *wall, (vec2){0, 0.5f});
        lower_samples(&block, block.least[3], *wall, (vec2){0.5f, 0.5f});
    }
    for (int32_t i = 0; i < BLOCK_CELLS; i++)
        for (int32_t sample = 0; sample < SAMPLES; sample++)
            measurer->samples[place_in_block(corner, i)][sample] = block.least[sample][i];
}

static void sample_window(measurer *measurer)
{
    float reach = measurer->surface->max_clearance;
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        for (int32_t i = 0; i < SAMPLES; i++) measurer->samples[at][i] = reach * reach;
    for (int32_t z = 0; measurer->wall_count && z < WINDOW_SIDE; z += BLOCK_SIDE)
        for (int32_t x = 0; x < WINDOW_SIDE; x += BLOCK_SIDE) {
            height_range range = heights_in(measurer->sheet, z * WINDOW_SIDE + x, BLOCK_SIDE);
            if (range.low <= range.high) sample_block(measurer, z * WINDOW_SIDE + x);
        }
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        for (int32_t i = 0; i < SAMPLES; i++) measurer->samples[at][i] = sqrtf(measurer->samples[at][i]);
}

static uint16_t in_steps(float cells) { return (uint16_t)max_float(cells * CLEARANCE_STEPS + 0.01f, 1); }

// A shifted sample this near a wall may be on its far side.
static float widest(float centred, float shifted)
{
    return shifted > HALF_DIAGONAL + 0.01f ? max_float(centred, shifted) : centred;
}

// `along` is the sample half a cell toward the second cell, and `across` the one half a cell to the side.
static uint16_t link_clearance(const float *first, const float *second, int32_t along, int32_t across)
{
    float middle = min_float(first[along], second[0]), side = min_float(first[3], second[across]);
    float shifted = max_float(min_float(middle, second[along]), min_float(side, max_float(first[across], second[3])));
    return in_steps(widest(min_float(middle, first[0]), shifted));
}

static void store_clearances(const measurer *measurer)
{
    const surface *surface = measurer->surface;
    tile_layer *sheet = measurer->sheet;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (sheet->owner[at] == EMPTY_ENTRY) continue;
        const float *own = measurer->samples[at];
        sheet->wall_distance[at] = in_steps(own[0]);
        sheet->clearance[at] = in_steps(widest(own[0], max_float(own[1], max_float(own[2], own[3]))));
        if (sheet->clearance_x[at]) sheet->clearance_x[at] = link_clearance(own, measurer->samples[at + 1], 1, 2);
        if (sheet->clearance_z[at])
            sheet->clearance_z[at] = link_clearance(own, measurer->samples[at + WINDOW_SIDE], 2, 1);
        if (sheet->owner[at] == OWNER_SELF)
            sheet->free_radius[at] = (uint8_t)clamp_float((own[0] - HALF_DIAGONAL) * FREE_RADIUS_STEPS, 0, UINT8_MAX);
        sheet->cost[at] *= wall_cost_factor(surface, sheet->wall_distance[at]);
    }
}

// Counts a wall in each own cell that is near it, and writes it to their lists unless those are null.
static void visit_near_cells(const measurer *measurer, int32_t index, int32_t *next, uint16_t *lists)
{
    const segment wall = measurer->segments[index];
    const tile_layer *sheet = measurer->sheet;
    float reach = measurer->surface->near_wall_range;
    vec2 middle = vec2_add(wall.from, vec2_scale(wall.along, 0.5f)),
         half = {fabsf(wall.along.x) / 2 + reach, fabsf(wall.along.z) / 2 + reach};
    int32_t left = max_int((int32_t)(middle.x - half.x + 0.49f), 0),
            right = min_int((int32_t)(middle.x + half.x + 0.51f), TILE_SIDE);
    int32_t top = max_int((int32_t)(middle.z - half.z + 0.49f), 0),
            bottom = min_int((int32_t)(middle.z + half.z + 0.51f), TILE_SIDE);
    for (int32_t z = top; z < bottom; z++)
        for (int32_t x = left, at = window_index(x, z); x < right; x++, at++) {
            bool is_near = (sheet->owner[at] == OWNER_SELF) & (wall.low < sheet->height[at]) &
                           (wall.high > sheet->height[at]) &
                           (segment_distance_squared(&wall, (float)x + 0.5f, (float)z + 0.5f) <= reach * reach);
            if (lists && is_near) lists[next[at]] = (uint16_t)index;
            next[at] += is_near;
        }
}

// Keeps the walls that are near the tile, and lists for each cell those that are near it.
static bool list_near_walls(measurer *measurer, arena *scratch)
{
    tile_layer *sheet = measurer->sheet;
    float reach = measurer->surface->near_wall_range;
    int32_t kept = 0;
    for (int32_t i = 0; i < measurer->wall_count && kept < UINT16_MAX; i++) {
        if (!is_near_window(&measurer->walls[i], reach - 1.5f)) continue;
        measurer->segments[kept] = measurer->segments[i];
        measurer->walls[kept++] = measurer->walls[i];
    }
    sheet->walls_offset = arena_offset(scratch, sheet);
    thg_arena_commit(scratch, (size_t)kept, sizeof(wall));
    sheet->near_walls_offset = arena_offset(scratch, sheet);
    uint16_t *near = arena_top(scratch);
    int32_t next[WINDOW_CELLS] = {0}, count = 0;
    for (int32_t i = 0; i < kept; i++) visit_near_cells(measurer, i, next, NULL);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        sheet->first_near_wall[at] = (uint16_t)count;
        count += next[at];
        next[at] = count - next[at];
    }
    if (count > UINT16_MAX) {
        sheet->near_walls_offset = 0;
        return true;
    }
    if (count > thg_arena_capacity_left(scratch, sizeof *near)) return false;
    for (int32_t i = 0; i < kept; i++) visit_near_cells(measurer, i, next, near);
    thg_arena_commit(scratch, (size_t)count, sizeof *near);
    return true;
}

bool thg_compute_clearances(const surface *surface, const tile *home, tile_layer *sheet, arena *scratch)
{
    measurer measurer;
    measurer.surface = surface;
    measurer.sheet = sheet;
    measurer.walls = arena_top(scratch);
    measurer.wall_count = 0;
    if (!collect_walls(&measurer, home, thg_arena_capacity_left(scratch, sizeof(wall) + sizeof(segment)))) return false;
    // The segments are no part of the sheet, so they borrow the far end of the arena.
    arena rest = {scratch->base, scratch->used, scratch->size - (size_t)measurer.wall_count * sizeof(segment)};
    measurer.segments = (segment *)(void *)(rest.base + rest.size);
    for (int32_t i = 0; i < measurer.wall_count; i++)
        measurer.segments[i] = segment_of(&measurer.walls[i], surface->frame.storey_height);
    sample_window(&measurer);
    store_clearances(&measurer);
    bool listed = list_near_walls(&measurer, &rest);
    scratch->used = rest.used;
    return listed;
}
