// Measures how far a sheet's cells are from the walls.
//
// Each cell is sampled at its centre and half a cell further along X, Z and both. A link is as wide as the widest of
// the four lines that those give, so that a body finds the middle of a corridor that is an even number of cells wide.
#include "nav/bake.h"
#include "nav/walls.h"

// Cells are measured in square blocks, each against the few walls that can be nearest to it.
enum { BLOCK_SIDE = 4, SAMPLES = 4 };
#define BLOCK_MIDDLE 2.25f
#define BLOCK_RADIUS 2.5f

typedef struct measurer {
    const surface *surface;
    sheet *sheet;
    wall *walls;
    int32_t wall_count;
    float samples[WINDOW_CELLS][SAMPLES];
} measurer;

typedef struct height_range {
    float low, high;
} height_range;

// The heights in a square of the window; inside out when it is empty.
static height_range heights_in(const sheet *sheet, int32_t corner, int32_t side)
{
    height_range range = {INFINITY, -INFINITY};
    for (int32_t row = corner; row < corner + side * WINDOW_SIDE; row += WINDOW_SIDE)
        for (int32_t at = row; at < row + side; at++)
            if (sheet->owner[at] != VACANT)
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
    for (int32_t z = -surface->rings; z <= surface->rings; z++)
        for (int32_t x = -surface->rings; x <= surface->rings; x++) {
            int32_t tile = surface_tile(surface, home->x + x, home->z + z);
            for (int32_t i = 0; tile >= 0 && i < surface->layouts[tile]->wall_count; i++) {
                wall wall = wall_shifted(layout_walls(surface->layouts[tile])[i], x, z);
                if (!wall_is_between(&wall, range.low, range.high, surface->frame.storey) ||
                    !is_near_window(&wall, surface->reach))
                    continue;
                if (measurer->wall_count == capacity) return false;
                measurer->walls[measurer->wall_count++] = wall;
            }
        }
    return true;
}

static void lower_samples(measurer *measurer, int32_t corner, const wall *wall)
{
    static const float shift_x[SAMPLES] = {0, 0.5f, 0, 0.5f}, shift_z[SAMPLES] = {0, 0, 0.5f, 0.5f};
    vec2 along = vec2_sub(wall->to, wall->from);
    float scale = 1 / max_float(vec2_dot(along, along), 1e-12f), storey = measurer->surface->frame.storey;
    for (int32_t row = corner; row < corner + BLOCK_SIDE * WINDOW_SIDE; row += WINDOW_SIDE)
        for (int32_t at = row; at < row + BLOCK_SIDE; at++) {
            if (!wall_is_between(wall, measurer->sheet->height[at], measurer->sheet->height[at], storey)) continue;
            vec2 centre = vec2_sub(window_centre(at), wall->from);
            float *least = measurer->samples[at];
            for (int32_t i = 0; i < SAMPLES; i++) {
                float x = centre.x + shift_x[i], z = centre.z + shift_z[i];
                // The share along the wall, clamped without a branch.
                float share = (x * along.x + z * along.z) * scale;
                share = (fabsf(share) - fabsf(share - 1) + 1) * 0.5f;
                x -= along.x * share;
                z -= along.z * share;
                least[i] = min_float(least[i], x * x + z * z);
            }
        }
}

static void sample_block(measurer *measurer, int32_t corner)
{
    height_range range = heights_in(measurer->sheet, corner, BLOCK_SIDE);
    if (range.low > range.high) return;
    float storey = measurer->surface->frame.storey, reach = measurer->surface->reach;
    vec2 middle = {(float)window_x(corner) + BLOCK_MIDDLE, (float)window_z(corner) + BLOCK_MIDDLE};
    const wall *end = measurer->walls + measurer->wall_count;
    float nearest = INFINITY;
    for (const wall *wall = measurer->walls; wall < end; wall++)
        if (wall_is_between(wall, range.high, range.low, storey))
            nearest = min_float(nearest, wall_distance_squared(wall, middle));
    float bound = min_float(sqrtf(nearest) + BLOCK_RADIUS, reach) + BLOCK_RADIUS;
    for (const wall *wall = measurer->walls; wall < end; wall++)
        if (wall_distance_squared(wall, middle) <= bound * bound) lower_samples(measurer, corner, wall);
}

static void sample_window(measurer *measurer)
{
    float reach = measurer->surface->reach;
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        for (int32_t i = 0; i < SAMPLES; i++) measurer->samples[at][i] = reach * reach;
    for (int32_t z = 0; z < WINDOW_SIDE; z += BLOCK_SIDE)
        for (int32_t x = 0; x < WINDOW_SIDE; x += BLOCK_SIDE) sample_block(measurer, z * WINDOW_SIDE + x);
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
    sheet *sheet = measurer->sheet;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        if (sheet->owner[at] == VACANT) continue;
        const float *own = measurer->samples[at];
        sheet->wall_distance[at] = in_steps(own[0]);
        sheet->clearance[at] = in_steps(widest(own[0], max_float(own[1], max_float(own[2], own[3]))));
        if (sheet->east[at]) sheet->east[at] = link_clearance(own, measurer->samples[at + 1], 1, 2);
        if (sheet->south[at]) sheet->south[at] = link_clearance(own, measurer->samples[at + WINDOW_SIDE], 2, 1);
        if (sheet->owner[at] == OWN)
            sheet->room[at] = (uint8_t)clamp_float((own[0] - HALF_DIAGONAL) * ROOM_STEPS, 0, UINT8_MAX);
        sheet->cost[at] *= wall_cost_factor(surface, sheet->wall_distance[at]);
    }
}

static bool is_near_cell(const measurer *measurer, const wall *wall, int32_t at)
{
    float reach = measurer->surface->near_reach, height = measurer->sheet->height[at];
    return wall_distance_squared(wall, window_centre(at)) <= reach * reach &&
           wall_is_between(wall, height, height, measurer->surface->frame.storey);
}

// Keeps the walls that are near the tile, and lists for each cell those that are near it.
static bool list_near_walls(measurer *measurer, arena *scratch)
{
    sheet *sheet = measurer->sheet;
    float reach = measurer->surface->near_reach;
    int32_t kept = 0;
    for (int32_t i = 0; i < measurer->wall_count && kept < UINT16_MAX; i++)
        if (is_near_window(&measurer->walls[i], reach - 1.5f)) measurer->walls[kept++] = measurer->walls[i];
    sheet->walls_offset = arena_offset(scratch, sheet);
    arena_claim(scratch, (size_t)kept, sizeof(wall));
    sheet->near_offset = arena_offset(scratch, sheet);
    uint16_t *near = arena_top(scratch);
    int32_t count = 0, capacity = arena_room(scratch, sizeof *near);
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        sheet->first_near[at] = (uint16_t)count;
        if (sheet->owner[at] != OWN || measurer->samples[at][0] > reach) continue;
        if (count + kept > capacity) return false;
        for (int32_t i = 0; i < kept; i++)
            if (is_near_cell(measurer, &measurer->walls[i], at)) near[count++] = (uint16_t)i;
    }
    if (count > UINT16_MAX)
        sheet->near_offset = 0;
    else
        arena_claim(scratch, (size_t)count, sizeof *near);
    return true;
}

bool measure_sheet(const surface *surface, const tile *home, sheet *sheet, arena *scratch)
{
    measurer measurer = {.surface = surface, .sheet = sheet, .walls = arena_top(scratch)};
    if (!collect_walls(&measurer, home, arena_room(scratch, sizeof(wall)))) return false;
    sample_window(&measurer);
    store_clearances(&measurer);
    return list_near_walls(&measurer, scratch);
}
