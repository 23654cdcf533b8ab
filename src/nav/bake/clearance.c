// Measures which bodies fit in a layer's cells and between them, by exact distances to the wall segments.
//
// The distance at a cell's centre is too little in a passage, whose middle seldom runs through the centres. So a cell
// beside the *medial axis*, the line midway between facing walls, takes the distance on that axis. Those cells form an
// unbroken chain, so a passage is open to every body that fits it. The axis is found by shrinking a circle that touches
// the nearest wall: Ma, Bae and Choi, "3D medial axis point approximation using nearest neighbors and the normal field"
// (2012).
//
// A passage can be narrowest between two cells. So each connection that crosses a *throat*, the shortest line from a
// corner to another wall, is at most half as wide as that throat. A body that is too large then has no way across.
//
//        #####|  .  .  .  |#####
//        #####+--:--:--:--+#####      the throat, and the connections that it limits
//                .  .  .
#include "nav/bake/wall_segments.h"

// Cells are measured in square blocks, each against the few walls that can be nearest to it.
enum { BLOCK_SIDE = 4, BLOCK_CELLS = BLOCK_SIDE * BLOCK_SIDE };
// In cells: the radius round a block's middle that holds its centres, their points on the medial axis, and the middles
// of the throats that matter to it.
#define BLOCK_RADIUS 3.5f
// In cells: how far the medial axis is looked for, straight out from the nearest wall.
#define AXIS_REACH 1.4f
// In cells: a cell this near the medial axis takes its clearance. It exceeds HALF_DIAGONAL, so that those cells include
// all that the axis crosses.
#define AXIS_BAND 0.715f
// In cells: a wall this little inside a circle only touches it.
#define TOUCH_TOLERANCE 0.004f
enum { MAX_SHRINKS = 5 };

// The cells of a block, in rows, and the walls that can be nearest to them.
typedef struct cell_block {
    int32_t corner; // the window index of its first cell
    const segment *walls;
    int32_t wall_count;
    float height[BLOCK_CELLS]; // infinite for an empty entry, which no wall then affects
} cell_block;

// A point for each cell of a block, and the vector to it from the nearest wall, with that vector's length.
typedef struct block_probes {
    float x[BLOCK_CELLS], z[BLOCK_CELLS];
    float away_x[BLOCK_CELLS], away_z[BLOCK_CELLS], distance[BLOCK_CELLS];
} block_probes;

// By window index, in cells.
typedef struct window_distances {
    float centre[WINDOW_CELLS];                  // from the cell's centre to a wall
    float clearance[WINDOW_CELLS + WINDOW_SIDE]; // the same, or from the medial axis beside it; and a spare row
    float throat_x[WINDOW_CELLS], throat_z[WINDOW_CELLS]; // half the least throat that a connection crosses
} window_distances;

static int32_t window_index_in_block(int32_t corner, int32_t i)
{
    return corner + i / BLOCK_SIDE * WINDOW_SIDE + i % BLOCK_SIDE;
}

static vec2 block_middle(int32_t corner)
{
    return (vec2){(float)window_x(corner) + BLOCK_SIDE / 2.0f, (float)window_z(corner) + BLOCK_SIDE / 2.0f};
}

// Copies to `walls->scratch` the walls that can be nearest to a point near a block, and returns how many.
static int32_t cull_walls(const wall_segments *walls, int32_t corner, height_range range, float max_clearance)
{
    float nearest = INFINITY;
    vec2 middle = block_middle(corner);
    segment *end = walls->segments + walls->count;
    for (segment *wall = walls->segments; wall < end; wall++) {
        float squared = segment_distance_squared(wall, middle.x, middle.z);
        wall->block_distance_squared = ((wall->low < range.high) & (wall->high > range.low)) ? squared : INFINITY;
        nearest = min_float(nearest, ((wall->low < range.low) & (wall->high > range.high)) ? squared : INFINITY);
    }
    float bound = min_float(sqrtf(nearest) + BLOCK_RADIUS, max_clearance) + BLOCK_RADIUS;
    int32_t count = 0;
    for (const segment *wall = walls->segments; wall < end; wall++) {
        walls->scratch[count] = *wall;
        count += wall->block_distance_squared <= bound * bound;
    }
    return count;
}

// Returns `first ? a : b`, without a branch.
FORCE_INLINE float choose(bool first, float a, float b)
{
    uint32_t mask = 0u - first;
    return float_from_bits((float_bits(a) & mask) | (float_bits(b) & ~mask));
}

// Finds the nearest wall to each probe, up to `limit` cells away.
static void find_nearest_walls(const cell_block *restrict block, block_probes *restrict probes, float limit)
{
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        probes->distance[i] = limit * limit;
        probes->away_x[i] = probes->away_z[i] = 0;
    }
    for (int32_t k = 0; k < block->wall_count; k++) {
        const segment wall = block->walls[k];
        KEEP_LOOP
        for (int32_t i = 0; i < BLOCK_CELLS; i++) {
            vec2 away = segment_offset(&wall, probes->x[i], probes->z[i]);
            float squared = away.x * away.x + away.z * away.z;
            bool is_nearer =
                (squared < probes->distance[i]) & (wall.low < block->height[i]) & (wall.high > block->height[i]);
            probes->distance[i] = choose(is_nearer, squared, probes->distance[i]);
            probes->away_x[i] = choose(is_nearer, away.x, probes->away_x[i]);
            probes->away_z[i] = choose(is_nearer, away.z, probes->away_z[i]);
        }
    }
    for (int32_t i = 0; i < BLOCK_CELLS; i++) probes->distance[i] = sqrtf(probes->distance[i]);
}

// Raises the clearance of each cell that is near the medial axis. A circle touches the cell's nearest wall,
// with its centre beyond the cell's. While another wall cuts it, it shrinks to pass through that wall's nearest point.
static void raise_to_medial_axis(const cell_block *block, const block_probes *centres, float limit, float *clearances)
{
    float normal_x[BLOCK_CELLS], normal_z[BLOCK_CELLS], radius[BLOCK_CELLS];
    float sine_squared[BLOCK_CELLS]; // of the angle between the normal and the medial axis; 0 while no axis is found
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        float inverse = 1 / max_float(centres->distance[i], 1e-6f);
        normal_x[i] = centres->away_x[i] * inverse;
        normal_z[i] = centres->away_z[i] * inverse;
        radius[i] = min_float(centres->distance[i] + AXIS_REACH, limit);
        sine_squared[i] = 0;
    }
    block_probes circles;
    for (int32_t shrinks = 0, cut = 1; cut && shrinks < MAX_SHRINKS; shrinks++) {
        for (int32_t i = 0; i < BLOCK_CELLS; i++) {
            circles.x[i] = centres->x[i] + normal_x[i] * (radius[i] - centres->distance[i]);
            circles.z[i] = centres->z[i] + normal_z[i] * (radius[i] - centres->distance[i]);
        }
        find_nearest_walls(block, &circles, limit);
        cut = 0;
        for (int32_t i = 0; i < BLOCK_CELLS; i++) {
            // The chord runs from where the circle touches to the point that cuts it: radius = |chord|^2 / (2 chord .
            // normal).
            float chord_x = normal_x[i] * radius[i] - circles.away_x[i],
                  chord_z = normal_z[i] * radius[i] - circles.away_z[i];
            float depth = max_float(chord_x * normal_x[i] + chord_z * normal_z[i], 1e-6f);
            float shrunk = max_float((chord_x * chord_x + chord_z * chord_z) / (2 * depth), centres->distance[i]);
            bool is_cut = circles.distance[i] < radius[i] - TOUCH_TOLERANCE;
            sine_squared[i] = choose(is_cut, min_float(depth / max_float(2 * shrunk, 1e-6f), 1), sine_squared[i]);
            radius[i] = choose(is_cut, shrunk, radius[i]);
            cut += is_cut;
        }
    }
    // The axis is gain * sine from the centre, and its nearest point is gain * sine^2 further from the wall.
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        float gain = max_float(circles.distance[i] - centres->distance[i], 0);
        bool is_near = gain * gain * sine_squared[i] <= AXIS_BAND * AXIS_BAND;
        clearances[i] = centres->distance[i] + choose(is_near, gain * sine_squared[i], 0);
    }
}

// The shortest line from a corner to a wall, and the heights of the floors that both affect.
typedef struct throat {
    vec2 from, along;
    float half_width, low, high;
} throat;

// Whether no wall of a block comes nearer to a throat's middle than the throat's ends are.
static bool throat_is_clear(const cell_block *block, const throat *line, float height)
{
    vec2 middle = vec2_add(line->from, vec2_scale(line->along, 0.5f));
    float least = max_float(line->half_width - 4 * TOUCH_TOLERANCE, 0);
    for (const segment *wall = block->walls; wall < block->walls + block->wall_count; wall++)
        if (segment_affects_height(wall, height) && segment_distance_squared(wall, middle.x, middle.z) < least * least)
            return false;
    return true;
}

// Whether the connection from a cell's centre along a unit axis crosses or touches a throat.
static bool crosses_throat(const throat *line, vec2 centre, vec2 axis)
{
    vec2 offset = vec2_sub(centre, line->from);
    float before = vec2_cross(line->along, offset), after = before + vec2_cross(line->along, axis);
    if (min_float(before, after) > 1e-4f || max_float(before, after) < -1e-4f) return false;
    float first_end = vec2_cross(axis, offset), second_end = first_end - vec2_cross(axis, line->along);
    return first_end * second_end < 0;
}

// Limits the connections that leave a block's cells toward +X and +Z across a throat.
static void apply_throat(const cell_block *block, const throat *line, window_distances *found)
{
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        int32_t at = window_index_in_block(block->corner, i);
        if (found->clearance[at] <= line->half_width || block->height[i] <= line->low || block->height[i] >= line->high)
            continue;
        bool crosses_x =
            found->throat_x[at] > line->half_width && crosses_throat(line, window_centre(at), (vec2){1, 0});
        bool crosses_z =
            found->throat_z[at] > line->half_width && crosses_throat(line, window_centre(at), (vec2){0, 1});
        if (!(crosses_x || crosses_z) || !throat_is_clear(block, line, block->height[i])) continue;
        if (crosses_x) found->throat_x[at] = line->half_width;
        if (crosses_z) found->throat_z[at] = line->half_width;
    }
}

// Finds the throats near a block that are narrower than `widest`, its greatest clearance. Every corner is where some
// wall begins.
static void limit_by_throats(const cell_block *block, float widest, window_distances *found)
{
    vec2 middle = block_middle(block->corner);
    const segment *end = block->walls + block->wall_count;
    for (const segment *first = block->walls; first < end; first++) {
        vec2 corner = first->from, to_middle = vec2_sub(middle, corner);
        if (vec2_dot(to_middle, to_middle) > (widest + BLOCK_RADIUS) * (widest + BLOCK_RADIUS)) continue;
        for (const segment *other = block->walls; other < end; other++) {
            if (vec2_cross(other->along, vec2_sub(corner, other->from)) <= 0) continue;
            vec2 along = vec2_scale(segment_offset(other, corner.x, corner.z), -1);
            vec2 off_middle = vec2_sub(vec2_scale(along, 0.5f), to_middle);
            float squared = vec2_dot(along, along), into_own_wall = vec2_dot(along, first->along);
            if (squared >= 4 * widest * widest || squared < 1e-6f ||
                vec2_dot(off_middle, off_middle) > BLOCK_RADIUS * BLOCK_RADIUS ||
                (into_own_wall > 0 && into_own_wall * into_own_wall * first->inverse_length_squared > 0.01f * squared))
                continue;
            apply_throat(block,
                         &(throat){corner, along, sqrtf(squared) / 2, max_float(first->low, other->low),
                                   min_float(first->high, other->high)},
                         found);
        }
    }
}

static void measure_block(const surface *surface, const wall_segments *walls, const tile_layer *layer, int32_t corner,
                          window_distances *found)
{
    height_range range = heights_in(layer, corner, BLOCK_SIDE);
    if (range.low > range.high) return;
    cell_block block = {corner, walls->scratch, cull_walls(walls, corner, range, surface->max_clearance), {0}};
    if (!block.wall_count) return;
    block_probes centres;
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        int32_t at = window_index_in_block(corner, i);
        centres.x[i] = window_centre(at).x;
        centres.z[i] = window_centre(at).z;
        block.height[i] = layer->owner[at] == EMPTY_ENTRY ? INFINITY : layer->height[at];
    }
    find_nearest_walls(&block, &centres, surface->max_clearance);
    float clearances[BLOCK_CELLS], widest = 0;
    memcpy(clearances, centres.distance, sizeof clearances);
    if (block.wall_count > 1) raise_to_medial_axis(&block, &centres, surface->max_clearance, clearances);
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        found->centre[window_index_in_block(corner, i)] = centres.distance[i];
        found->clearance[window_index_in_block(corner, i)] = clearances[i];
        widest = max_float(widest, block.height[i] < INFINITY ? clearances[i] : 0);
    }
    limit_by_throats(&block, widest, found);
}

// Converts cells to CLEARANCE_STEPS, or gives 0 for what is closed. The result is otherwise at least 1.
FORCE_INLINE uint16_t to_clearance_steps(bool is_open, float cells)
{
    return (uint16_t)(max_int((int32_t)(cells * CLEARANCE_STEPS + 0.01f), 1) & -(int32_t)is_open);
}

// The loops have no branches, so that they vectorise.
static void store_clearances(const surface *surface, const window_distances *restrict found, tile_layer *restrict layer)
{
    for (int32_t at = 0; at < WINDOW_CELLS; at++) {
        float own = found->clearance[at];
        float along_x = min_float(min_float(own, found->clearance[at + 1]), found->throat_x[at]);
        float along_z = min_float(min_float(own, found->clearance[at + WINDOW_SIDE]), found->throat_z[at]);
        int32_t free_radius = (int32_t)((found->centre[at] - HALF_DIAGONAL) * FREE_RADIUS_STEPS);
        layer->wall_distance[at] = to_clearance_steps(layer->owner[at] != EMPTY_ENTRY, found->centre[at]);
        layer->clearance[at] = to_clearance_steps(layer->owner[at] != EMPTY_ENTRY, own);
        layer->clearance_x[at] = to_clearance_steps(layer->clearance_x[at] != 0, along_x);
        layer->clearance_z[at] = to_clearance_steps(layer->clearance_z[at] != 0, along_z);
        layer->free_radius[at] =
            (uint8_t)(min_int(max_int(free_radius, 0), UINT8_MAX) & -(int32_t)(layer->owner[at] == OWNER_SELF));
    }
    wall_cost curve = surface->wall_cost;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) layer->cost[at] *= wall_cost_at(curve, layer->wall_distance[at]);
}

void thg_measure_clearances(const surface *surface, const wall_segments *walls, tile_layer *layer)
{
    window_distances found;
    float limit = surface->max_clearance;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) found.centre[at] = found.throat_x[at] = found.throat_z[at] = limit;
    for (int32_t at = 0; at < COUNT_OF(found.clearance); at++) found.clearance[at] = limit;
    for (int32_t z = 0; walls->count && z < WINDOW_SIDE; z += BLOCK_SIDE)
        for (int32_t x = 0; x < WINDOW_SIDE; x += BLOCK_SIDE)
            measure_block(surface, walls, layer, z * WINDOW_SIDE + x, &found);
    store_clearances(surface, &found, layer);
}
