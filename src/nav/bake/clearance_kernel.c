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
#include "base/simd/wide.h"
#include "nav/bake/clearance.h"
#include "nav/flow/flow_kernels.h"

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

// Walls, prepared for distance tests, as parallel arrays. The last vector is filled up with walls that affect nothing.
typedef struct segment_table {
    int32_t count;
    float *from_x, *from_z, *along_x, *along_z;
    float *inverse_length_squared; // 1 / |along|^2
    float *low, *high;             // a wall affects floors between these heights
    float *squared_distance;       // from the middle of the block that is being measured
} segment_table;
_Static_assert((int)SPARE_WALLS >= (int)LANES, "a table has room to fill up its last vector");

// A wall of a table in each lane.
typedef struct segments {
    wide2 from, along;
    wide inverse_length_squared, low, high;
} segments;

// The cells of a block, in rows, and the walls that can be nearest to them.
typedef struct cell_block {
    int32_t corner; // the window index of its first cell
    const segment_table *walls;
    float height[BLOCK_CELLS]; // infinite for an empty entry, which no wall then affects
    float clearance[BLOCK_CELLS], throat_x[BLOCK_CELLS], throat_z[BLOCK_CELLS]; // as in window_distances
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

// An empty table in half of the working memory for `capacity` walls.
static segment_table empty_table(float *memory, int32_t capacity)
{
    size_t size = (size_t)capacity + SPARE_WALLS;
    return (segment_table){0,
                           memory,
                           memory + size,
                           memory + 2 * size,
                           memory + 3 * size,
                           memory + 4 * size,
                           memory + 5 * size,
                           memory + 6 * size,
                           memory + 7 * size};
}

static void fill_last_vector(const segment_table *table)
{
    float *const zeroed[] = {table->from_x, table->from_z, table->along_x, table->along_z,
                             table->inverse_length_squared};
    for (int32_t i = 0; i < COUNT_OF(zeroed); i++) w_store(zeroed[i] + table->count, w_zero());
    w_store(table->low + table->count, w_splat(INFINITY));
    w_store(table->high + table->count, w_splat(-INFINITY));
}

static void add_wall(segment_table *table, const wall *wall, float storey)
{
    vec2 along = vec2_sub(wall->to, wall->from);
    int32_t i = table->count++;
    table->from_x[i] = wall->from.x;
    table->from_z[i] = wall->from.z;
    table->along_x[i] = along.x;
    table->along_z[i] = along.z;
    table->inverse_length_squared[i] = 1 / max_float(vec2_dot(along, along), 1e-12f);
    table->low[i] = min_float(wall->from_y, wall->to_y) - storey;
    table->high[i] = max_float(wall->from_y, wall->to_y) + storey;
}

static void copy_wall(segment_table *to, const segment_table *from, int32_t index)
{
    int32_t i = to->count++;
    to->from_x[i] = from->from_x[index];
    to->from_z[i] = from->from_z[index];
    to->along_x[i] = from->along_x[index];
    to->along_z[i] = from->along_z[index];
    to->inverse_length_squared[i] = from->inverse_length_squared[index];
    to->low[i] = from->low[index];
    to->high[i] = from->high[index];
}

// The walls from an index on, one in each lane.
FORCE_INLINE segments load_segments(const segment_table *table, int32_t first)
{
    return (segments){{w_load(table->from_x + first), w_load(table->from_z + first)},
                      {w_load(table->along_x + first), w_load(table->along_z + first)},
                      w_load(table->inverse_length_squared + first),
                      w_load(table->low + first),
                      w_load(table->high + first)};
}

// One wall in every lane.
FORCE_INLINE segments splat_segment(const segment_table *table, int32_t i)
{
    return (segments){{w_splat(table->from_x[i]), w_splat(table->from_z[i])},
                      {w_splat(table->along_x[i]), w_splat(table->along_z[i])},
                      w_splat(table->inverse_length_squared[i]),
                      w_splat(table->low[i]),
                      w_splat(table->high[i])};
}

// The vector to a point from the nearest point of a wall.
FORCE_INLINE wide2 segment_offset(const segments *wall, wide2 point)
{
    wide2 offset = w2_sub(point, wall->from);
    // The fraction along the wall, clamped to [0, 1]: (|f| - |f - 1| + 1) / 2
    wide fraction = w_mul(w2_dot(offset, wall->along), wall->inverse_length_squared);
    fraction = w_scale(w_add_scalar(w_sub(w_abs(fraction), w_abs(w_add_scalar(fraction, -1))), 1), 0.5f);
    return w2_sub(offset, w2_mul(wall->along, fraction));
}

FORCE_INLINE wide segment_distance_squared(const segments *wall, wide2 point)
{
    wide2 offset = segment_offset(wall, point);
    return w2_dot(offset, offset);
}

FORCE_INLINE wide_mask affects_height(const segments *wall, wide height)
{
    return wm_and(w_less(wall->low, height), w_less(height, wall->high));
}

// Copies to `near` the walls that can be nearest to a point near a block.
static void cull_walls(const segment_table *all, int32_t corner, height_range range, float max_clearance,
                       segment_table *near)
{
    wide least = w_splat(INFINITY), never = least;
    wide2 middle = w2_splat(block_middle(corner));
    for (int32_t first = 0; first < all->count; first += LANES) {
        segments walls = load_segments(all, first);
        wide squared = segment_distance_squared(&walls, middle);
        wide_mask affects_any = wm_and(w_below(walls.low, range.high), w_above(walls.high, range.low));
        wide_mask affects_all = wm_and(w_below(walls.low, range.low), w_above(walls.high, range.high));
        w_store(all->squared_distance + first, w_select(affects_any, squared, never));
        least = w_min(least, w_select(affects_all, squared, never));
    }
    float lanes[LANES], nearest = INFINITY;
    w_store(lanes, least);
    for (int32_t i = 0; i < LANES; i++) nearest = min_float(nearest, lanes[i]);
    float bound = min_float(sqrtf(nearest) + BLOCK_RADIUS, max_clearance) + BLOCK_RADIUS;
    near->count = 0;
    for (int32_t first = 0; first < all->count; first += LANES)
        for (uint32_t kept = wm_to_bits(wm_not(w_above(w_load(all->squared_distance + first), bound * bound))); kept;
             kept &= kept - 1)
            copy_wall(near, all, first + lowest_set_bit(kept));
    fill_last_vector(near);
}

// Finds the nearest wall to each probe, up to `limit` cells away.
static void find_nearest_walls(const cell_block *restrict block, block_probes *restrict probes, float limit)
{
    for (int32_t first = 0; first < BLOCK_CELLS; first += LANES) {
        wide2 point = {w_load(probes->x + first), w_load(probes->z + first)}, nearest = w2_zero();
        wide height = w_load(block->height + first), least = w_splat(limit * limit);
        for (int32_t k = 0; k < block->walls->count; k++) {
            segments wall = splat_segment(block->walls, k);
            wide2 away = segment_offset(&wall, point);
            wide squared = w_select(affects_height(&wall, height), w2_dot(away, away), w_splat(INFINITY));
            nearest = w2_select(w_less(squared, least), away, nearest);
            least = w_min(squared, least);
        }
        w_store(probes->away_x + first, nearest.x);
        w_store(probes->away_z + first, nearest.z);
        w_store(probes->distance + first, w_sqrt(least));
    }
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
            sine_squared[i] = select_float(is_cut, min_float(depth / max_float(2 * shrunk, 1e-6f), 1), sine_squared[i]);
            radius[i] = select_float(is_cut, shrunk, radius[i]);
            cut += is_cut;
        }
    }
    // The axis is gain * sine from the centre, and its nearest point is gain * sine^2 further from the wall.
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        float gain = max_float(circles.distance[i] - centres->distance[i], 0);
        bool is_near = gain * gain * sine_squared[i] <= AXIS_BAND * AXIS_BAND;
        clearances[i] = centres->distance[i] + select_float(is_near, gain * sine_squared[i], 0);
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
    for (int32_t first = 0; first < block->walls->count; first += LANES) {
        segments walls = load_segments(block->walls, first);
        if (wm_any(wm_and(affects_height(&walls, w_splat(height)),
                          w_below(segment_distance_squared(&walls, w2_splat(middle)), least * least))))
            return false;
    }
    return true;
}

// Whether the connection from a cell's centre along a unit axis crosses or touches a throat.
FORCE_INLINE wide_mask crosses_throat(const throat *line, wide2 centre, vec2 axis)
{
    wide2 offset = w2_sub(centre, w2_splat(line->from));
    wide before = w2_cross(w2_splat(line->along), offset), after = w_add_scalar(before, vec2_cross(line->along, axis));
    wide_mask is_aside = wm_or(w_above(w_min(before, after), 1e-4f), w_below(w_max(before, after), -1e-4f));
    wide first_end = w2_cross(w2_splat(axis), offset),
         second_end = w_add_scalar(first_end, -vec2_cross(axis, line->along));
    return wm_and_not(w_below(w_mul(first_end, second_end), 0), is_aside);
}

// Limits the connections that leave a block's cells toward +X and +Z across a throat.
static void apply_throat(cell_block *block, const block_probes *centres, const throat *line)
{
    uint32_t across_x = 0, across_z = 0;
    for (int32_t first = 0; first < BLOCK_CELLS; first += LANES) {
        wide2 centre = {w_load(centres->x + first), w_load(centres->z + first)};
        wide height = w_load(block->height + first);
        wide_mask matters = wm_and(w_above(w_load(block->clearance + first), line->half_width),
                                   wm_and(w_above(height, line->low), w_below(height, line->high)));
        wide_mask wider_x = wm_and(matters, w_above(w_load(block->throat_x + first), line->half_width));
        wide_mask wider_z = wm_and(matters, w_above(w_load(block->throat_z + first), line->half_width));
        across_x |= wm_to_bits(wm_and(wider_x, crosses_throat(line, centre, (vec2){1, 0}))) << first;
        across_z |= wm_to_bits(wm_and(wider_z, crosses_throat(line, centre, (vec2){0, 1}))) << first;
    }
    // Most cells of a block are at one height, and share one test.
    float tested_height = INFINITY;
    bool is_clear = false;
    for (uint32_t cells = across_x | across_z; cells; cells &= cells - 1) {
        int32_t i = lowest_set_bit(cells);
        if (block->height[i] != tested_height) is_clear = throat_is_clear(block, line, block->height[i]);
        tested_height = block->height[i];
        if (is_clear && (across_x >> i & 1)) block->throat_x[i] = line->half_width;
        if (is_clear && (across_z >> i & 1)) block->throat_z[i] = line->half_width;
    }
}

// Applies the throats from the corner at which one wall begins. See limit_by_throats.
static void limit_from_corner(cell_block *block, const block_probes *centres, int32_t index, float widest)
{
    const segment_table *walls = block->walls;
    vec2 corner = {walls->from_x[index], walls->from_z[index]},
         to_middle = vec2_sub(block_middle(block->corner), corner);
    if (vec2_dot(to_middle, to_middle) > (widest + BLOCK_RADIUS) * (widest + BLOCK_RADIUS)) return;
    segments own = splat_segment(walls, index);
    for (int32_t first = 0; first < walls->count; first += LANES) {
        segments others = load_segments(walls, first);
        wide2 along = w2_scale(segment_offset(&others, own.from), -1);
        wide2 off_middle = w2_sub(w2_scale(along, 0.5f), w2_splat(to_middle));
        wide squared = w2_dot(along, along), into_own_wall = w2_dot(along, own.along);
        wide_mask faces = w_above(w2_cross(others.along, w2_sub(own.from, others.from)), 0);
        wide_mask is_narrow = wm_and_not(w_below(squared, 4 * widest * widest), w_below(squared, 1e-6f));
        wide_mask is_far = w_above(w2_dot(off_middle, off_middle), BLOCK_RADIUS * BLOCK_RADIUS);
        wide_mask leans_into_wall = wm_and(
            w_above(into_own_wall, 0),
            w_less(w_scale(squared, 0.01f), w_mul(w_mul(into_own_wall, into_own_wall), own.inverse_length_squared)));
        uint32_t throats = wm_to_bits(wm_and_not(wm_and(faces, is_narrow), wm_or(is_far, leans_into_wall)));
        if (!throats) continue;
        float x[LANES], z[LANES], half_width[LANES];
        w_store(x, along.x);
        w_store(z, along.z);
        w_store(half_width, w_scale(w_sqrt(squared), 0.5f));
        for (; throats; throats &= throats - 1) {
            int32_t lane = lowest_set_bit(throats);
            apply_throat(block, centres,
                         &(throat){corner,
                                   {x[lane], z[lane]},
                                   half_width[lane],
                                   max_float(walls->low[index], walls->low[first + lane]),
                                   min_float(walls->high[index], walls->high[first + lane])});
        }
    }
}

// Applies the throats near a block that are narrower than its greatest clearance. Every corner is where some wall
// begins.
static void limit_by_throats(cell_block *block, const block_probes *centres)
{
    float widest = 0;
    for (int32_t i = 0; i < BLOCK_CELLS; i++)
        widest = max_float(widest, block->height[i] < INFINITY ? block->clearance[i] : 0);
    for (int32_t i = 0; i < block->walls->count; i++) limit_from_corner(block, centres, i, widest);
}

// Measures the block whose first cell is at `corner`. `near` is working memory.
static void measure_block(const surface *surface, const segment_table *all, segment_table *near,
                          const tile_layer *layer, int32_t corner, window_distances *found)
{
    height_range range = heights_in(layer, corner, BLOCK_SIDE);
    if (range.low > range.high) return;
    cull_walls(all, corner, range, surface->max_clearance, near);
    if (!near->count) return;
    cell_block block = {corner, .walls = near};
    block_probes centres;
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        int32_t at = window_index_in_block(corner, i);
        centres.x[i] = window_centre(at).x;
        centres.z[i] = window_centre(at).z;
        block.height[i] = layer->owner[at] == EMPTY_ENTRY ? INFINITY : layer->height[at];
        block.throat_x[i] = block.throat_z[i] = surface->max_clearance;
    }
    find_nearest_walls(&block, &centres, surface->max_clearance);
    memcpy(block.clearance, centres.distance, sizeof block.clearance);
    if (near->count > 1) raise_to_medial_axis(&block, &centres, surface->max_clearance, block.clearance);
    limit_by_throats(&block, &centres);
    for (int32_t i = 0; i < BLOCK_CELLS; i++) {
        int32_t at = window_index_in_block(corner, i);
        found->centre[at] = centres.distance[i];
        found->clearance[at] = block.clearance[i];
        found->throat_x[at] = block.throat_x[i];
        found->throat_z[at] = block.throat_z[i];
    }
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

static void measure(const surface *surface, const wall *walls, int32_t count, float *working, tile_layer *layer)
{
    segment_table all = empty_table(working, count);
    segment_table near = empty_table(working + (size_t)(count + SPARE_WALLS) * (FLOATS_PER_WALL / 2), count);
    for (int32_t i = 0; i < count; i++) add_wall(&all, &walls[i], surface->frame.storey_height);
    fill_last_vector(&all);
    window_distances found;
    float limit = surface->max_clearance;
    for (int32_t at = 0; at < WINDOW_CELLS; at++) found.centre[at] = found.throat_x[at] = found.throat_z[at] = limit;
    for (int32_t at = 0; at < COUNT_OF(found.clearance); at++) found.clearance[at] = limit;
    for (int32_t z = 0; count && z < WINDOW_SIDE; z += BLOCK_SIDE)
        for (int32_t x = 0; x < WINDOW_SIDE; x += BLOCK_SIDE)
            measure_block(surface, &all, &near, layer, z * WINDOW_SIDE + x, &found);
    store_clearances(surface, &found, layer);
}

static void mark_near_cells(const surface *surface, const wall *walls, int32_t count, const tile_layer *layer,
                            window_mask *near)
{
    float reach = surface->near_wall_range, heights[WINDOW_CELLS], centres_x[WINDOW_SIDE];
    float memory[(1 + SPARE_WALLS) * FLOATS_PER_WALL / 2];
    for (int32_t at = 0; at < WINDOW_CELLS; at++)
        heights[at] = select_float(layer->owner[at] == OWNER_SELF, layer->height[at], INFINITY);
    for (int32_t at = 0; at < WINDOW_SIDE; at++) centres_x[at] = window_centre(at).x;
    for (int32_t i = 0; i < count; i++) {
        segment_table table = empty_table(memory, 1);
        add_wall(&table, &walls[i], surface->frame.storey_height);
        segments wall = splat_segment(&table, 0);
        near[i] = (window_mask){{0}};
        int32_t top = max_int((int32_t)(min_float(walls[i].from.z, walls[i].to.z) - reach), 0);
        int32_t bottom = min_int((int32_t)(max_float(walls[i].from.z, walls[i].to.z) + reach + 1), TILE_SIDE);
        for (int32_t z = top; z < bottom; z++)
            for (int32_t first = 0; first < WINDOW_SIDE; first += LANES) {
                wide squared =
                    segment_distance_squared(&wall, (wide2){w_load(centres_x + first), w_splat((float)z + 0.5f)});
                wide_mask is_near = wm_and_not(affects_height(&wall, w_load(heights + window_index(first - 1, z))),
                                               w_above(squared, reach * reach));
                near[i].rows[z + 1] |= (uint16_t)(wm_to_bits(is_near) << first);
            }
    }
}

const clearance_kernels FLOW_KERNEL(KERNELS_NAME, clearance) = {measure, mark_near_cells};
