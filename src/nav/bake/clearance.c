// Computes how far a layer's cells are from the walls, by exact distances to the wall segments.
//
// Each cell has four samples: 0 at its centre, and 1, 2 and 3 half a cell further along X, along Z and along both. A
// connection is as wide as the widest of the four lines that those give, so that a body finds the middle of a corridor
// that is an even number of cells wide.
#include "nav/bake/bake.h"
#include "nav/query/walls.h"

// Cells are measured in square blocks, each against the few walls that can be nearest to it.
enum { BLOCK_SIDE = 4, BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE, SAMPLES = 4 };
// In cells: the middle of a block's samples from its corner, and the radius of a circle that holds them all.
#define BLOCK_MIDDLE 2.25f
#define BLOCK_RADIUS 2.5f

// A wall, prepared for distance tests.
typedef struct segment {
    vec2 from, along;
    float inverse_length_squared; // 1 / |along|^2
    float low, high;              // the wall affects floors between these heights
    float block_distance_squared; // the squared distance from the middle of the present block
} segment;

typedef struct clearance_builder {
    const surface *surface;
    tile_layer *layer;
    wall *walls;
    segment *segments;
    int32_t wall_count;
    float samples[WINDOW_CELLS][SAMPLES];
} clearance_builder;

// The cells of a block, in rows.
typedef struct block_samples {
    float x[BLOCK_CELLS], z[BLOCK_CELLS], height[BLOCK_CELLS];
    float nearest_squared[SAMPLES][BLOCK_CELLS]; // squared distances to the nearest wall
} block_samples;

typedef struct height_range {
    float low, high;
} height_range;

// The range of heights in a square of the window. `low` exceeds `high` when the square is empty.
static height_range heights_in(const tile_layer *layer, int32_t corner, int32_t side)
{
    height_range range = {INFINITY, -INFINITY};
    for (int32_t row = corner; row < corner + side * WINDOW_SIDE; row += WINDOW_SIDE)
        for (int32_t at = row; at < row + side; at++)
            if (layer->owner[at] != EMPTY_ENTRY)
                range =
                    (height_range){min_float(range.low, layer->height[at]), max_float(range.high, layer->height[at])};
    return range;
}

static bool is_near_window(const wall *wall, float reach)
{
    return min_float(wall->from.x, wall->to.x) < TILE_SIDE + 1 + reach &&
           max_float(wall->from.x, wall->to.x) > -1 - reach &&
           min_float(wall->from.z, wall->to.z) < TILE_SIDE + 1 + reach &&
           max_float(wall->from.z, wall->to.z) > -1 - reach;
}

// Copies the walls that can affect the layer, in its tile's coordinates. Returns false when they exceed the capacity.
static bool collect_walls(clearance_builder *builder, const tile *own_tile, int32_t capacity)
{
    const surface *surface = builder->surface;
    height_range range = heights_in(builder->layer, 0, WINDOW_SIDE);
    for (int32_t z = -surface->clearance_tile_rings; z <= surface->clearance_tile_rings; z++)
        for (int32_t x = -surface->clearance_tile_rings; x <= surface->clearance_tile_rings; x++) {
            int32_t tile = surface_find_tile(surface, own_tile->x + x, own_tile->z + z);
            for (int32_t i = 0; tile >= 0 && i < surface->layouts[tile]->wall_count; i++) {
                wall wall = wall_shifted(layout_walls(surface->layouts[tile])[i], x, z);
                if (!wall_in_height_range(&wall, range.low, range.high, surface->frame.storey_height) ||
                    !is_near_window(&wall, surface->max_clearance))
                    continue;
                if (builder->wall_count == capacity) return false;
                builder->walls[builder->wall_count++] = wall;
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
    // The fraction along the wall, clamped to [0, 1] without a branch.
    float fraction = (x * wall->along.x + z * wall->along.z) * wall->inverse_length_squared;
    fraction = (fabsf(fraction) - fabsf(fraction - 1) + 1) * 0.5f;
    x -= wall->along.x * fraction;
    z -= wall->along.z * fraction;
    return x * x + z * z;
}

// Lowers one sample of each cell in a block to its squared distance from a wall, if that is less.
FORCE_INLINE void lower_samples(const block_samples *restrict block, float *restrict nearest_squared, segment wall,
                                vec2 shift)
{
    wall.from = vec2_sub(wall.from, shift);
    KEEP_LOOP
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        float other_storey = (float)((block->height[i] <= wall.low) | (block->height[i] >= wall.high));
        float squared = segment_distance_squared(&wall, block->x[i], block->z[i]) + other_storey * 1e9f;
        nearest_squared[i] = min_float(nearest_squared[i], squared);
    }
}

static int32_t window_index_in_block(int32_t corner, int32_t i)
{
    return corner + i / BLOCK_SIDE * WINDOW_SIDE + i % BLOCK_SIDE;
}

// Measures each wall's distance from a block's middle. Returns the squared distance beyond which a wall cannot be the
// nearest to any of the block's samples.
static float block_cull_distance(clearance_builder *builder, int32_t corner)
{
    height_range range = heights_in(builder->layer, corner, BLOCK_SIDE);
    float nearest = INFINITY;
    vec2 middle = {(float)window_x(corner) + BLOCK_MIDDLE, (float)window_z(corner) + BLOCK_MIDDLE};
    for (segment *wall = builder->segments; wall < builder->segments + builder->wall_count; wall++) {
        float squared = segment_distance_squared(wall, middle.x, middle.z);
        wall->block_distance_squared = ((wall->low < range.high) & (wall->high > range.low)) ? squared : INFINITY;
        nearest = min_float(
            nearest, ((wall->low < range.low) & (wall->high > range.high)) ? wall->block_distance_squared : INFINITY);
    }
    float bound = min_float(sqrtf(nearest) + BLOCK_RADIUS, builder->surface->max_clearance) + BLOCK_RADIUS;
    return bound * bound;
}

static void sample_block(clearance_builder *builder, int32_t corner)
{
    float bound = block_cull_distance(builder, corner), reach = builder->surface->max_clearance;
    block_samples block;
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        int32_t at = window_index_in_block(corner, i);
        block.x[i] = window_centre(at).x;
        block.z[i] = window_centre(at).z;
        block.height[i] = builder->layer->owner[at] == EMPTY_ENTRY ? INFINITY : builder->layer->height[at];
        for (int32_t sample = 0; sample < SAMPLES; sample++) block.nearest_squared[sample][i] = reach * reach;
    }
    const segment *end = builder->segments + builder->wall_count;
    for (const segment *wall = builder->segments; wall < end; wall++) {
        if (wall->block_distance_squared > bound) continue;
        lower_samples(&block, block.nearest_squared[0], *wall, (vec2){0, 0});
        lower_samples(&block, block.nearest_squared[1], *wall, (vec2){0.5f, 0});
        lower_samples(&block, block.nearest_squared[2], *wall, (vec2){0, 0.5f});
        lower_samples(&block, block.nearest_squared[3], *wall, (vec2){0.5f, 0.5f});
    }
    for (int32_t i = 0; i < BLOCK_CELLS; i++)
        for (int32_t sample = 0; sample < SAMPLES; sample++)
            builder->samples[window_index_in_block(corner, i)][sample] = block.nearest_squared[sample][i];
}

static void sample_window(clearance_builder *builder)
{
    float reach = builder->surface->max_clearance;
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        for (int32_t i = 0; i < SAMPLES; i++) builder->samples[at][i] = reach * reach;
    for (int32_t z = 0; builder->wall_count && z < WINDOW_SIDE; z += BLOCK_SIDE)
        for (int32_t x = 0; x < WINDOW_SIDE; x += BLOCK_SIDE) {
            height_range range = heights_in(builder->layer, z * WINDOW_SIDE + x, BLOCK_SIDE);
            if (range.low <= range.high) sample_block(builder, z * WINDOW_SIDE + x);
        }
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        for (int32_t i = 0; i < SAMPLES; i++) builder->samples[at][i] = sqrtf(builder->samples[at][i]);
}

// Converts cells to CLEARANCE_STEPS. The result is at least 1, since 0 means closed.
static uint16_t to_clearance_steps(float cells) { return (uint16_t)max_float(cells * CLEARANCE_STEPS + 0.01f, 1); }

// The larger of a centred and a shifted sample. A shifted one within HALF_DIAGONAL of a wall may be on the wall's far
// side, and is ignored.
static float wider_sample(float centred, float shifted)
{
    return shifted > HALF_DIAGONAL + 0.01f ? max_float(centred, shifted) : centred;
}

// The clearance between two adjacent cells, from their samples. `along` is the index of the sample half a cell toward
// the second cell, and `across` that of the one half a cell to the side.
static uint16_t clearance_between(const float *first, const float *second, int32_t along, int32_t across)
{
    float middle = min_float(first[along], second[0]), side = min_float(first[3], second[across]);
    float shifted = max_float(min_float(middle, second[along]), min_float(side, max_float(first[across], second[3])));
    return to_clearance_steps(wider_sample(min_float(middle, first[0]), shifted));
}

static void store_clearances(const clearance_builder *builder)
{
    const surface *surface = builder->surface;
    tile_layer *layer = builder->layer;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (layer->owner[at] == EMPTY_ENTRY) continue;
        const float *own = builder->samples[at];
        layer->wall_distance[at] = to_clearance_steps(own[0]);
        layer->clearance[at] = to_clearance_steps(wider_sample(own[0], max_float(own[1], max_float(own[2], own[3]))));
        if (layer->clearance_x[at]) layer->clearance_x[at] = clearance_between(own, builder->samples[at + 1], 1, 2);
        if (layer->clearance_z[at])
            layer->clearance_z[at] = clearance_between(own, builder->samples[at + WINDOW_SIDE], 2, 1);
        if (layer->owner[at] == OWNER_SELF)
            layer->free_radius[at] = (uint8_t)clamp_float((own[0] - HALF_DIAGONAL) * FREE_RADIUS_STEPS, 0, UINT8_MAX);
        layer->cost[at] *= wall_cost_factor(surface, layer->wall_distance[at]);
    }
}

// Advances `next` for each own cell that is near a wall. Unless `lists` is null, it also writes the wall to those
// cells' lists.
static void visit_near_cells(const clearance_builder *builder, int32_t index, int32_t *next, uint16_t *lists)
{
    const segment wall = builder->segments[index];
    const tile_layer *layer = builder->layer;
    float reach = builder->surface->near_wall_range;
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

// Keeps the walls that are near the tile, and lists for each cell the ones near it. Returns false when the arena is too
// small.
static bool list_near_walls(clearance_builder *builder, arena *scratch)
{
    tile_layer *layer = builder->layer;
    float reach = builder->surface->near_wall_range;
    int32_t kept = 0;
    for (int32_t i = 0; i < builder->wall_count && kept < UINT16_MAX; i++) {
        if (!is_near_window(&builder->walls[i], reach - 1.5f)) continue;
        builder->segments[kept] = builder->segments[i];
        builder->walls[kept++] = builder->walls[i];
    }
    layer->walls_offset = arena_offset(scratch, layer);
    thg_arena_commit(scratch, (size_t)kept, sizeof(wall));
    layer->near_walls_offset = arena_offset(scratch, layer);
    uint16_t *near = arena_top(scratch);
    int32_t next[WINDOW_CELLS] = {0}, count = 0;
    for (int32_t i = 0; i < kept; i++) visit_near_cells(builder, i, next, NULL);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        layer->first_near_wall[at] = (uint16_t)count;
        count += next[at];
        next[at] = count - next[at];
    }
    if (count > UINT16_MAX) {
        layer->near_walls_offset = 0;
        return true;
    }
    if (count > thg_arena_capacity_left(scratch, sizeof *near)) return false;
    for (int32_t i = 0; i < kept; i++) visit_near_cells(builder, i, next, near);
    thg_arena_commit(scratch, (size_t)count, sizeof *near);
    return true;
}

bool thg_compute_clearances(const surface *surface, const tile *own_tile, tile_layer *layer, arena *scratch)
{
    clearance_builder builder;
    builder.surface = surface;
    builder.layer = layer;
    builder.walls = arena_top(scratch);
    builder.wall_count = 0;
    if (!collect_walls(&builder, own_tile, thg_arena_capacity_left(scratch, sizeof(wall) + sizeof(segment))))
        return false;
    // The segments are no part of the layer, so they borrow the far end of the arena.
    arena rest = {scratch->base, scratch->used, scratch->size - (size_t)builder.wall_count * sizeof(segment)};
    builder.segments = (segment *)(void *)(rest.base + rest.size);
    for (int32_t i = 0; i < builder.wall_count; i++)
        builder.segments[i] = segment_of(&builder.walls[i], surface->frame.storey_height);
    sample_window(&builder);
    store_clearances(&builder);
    bool listed = list_near_walls(&builder, &rest);
    scratch->used = rest.used;
    return listed;
}
