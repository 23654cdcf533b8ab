// A proximity query searches the grid's rows that its segment crosses, and then the agents that are not in the grid.
#include "crowd/grid/proximity_query.h"

// Metres added to a radius, to cover the rounding of a long segment and of the grid.
#define ROUNDING 0.04f
enum { ROWS_AT_ONCE = 8, PREFETCHED_BODIES = 6 };

FORCE_INLINE void visit_if_near(const crowd *crowd, proximity_query *query, float inverse_length_squared, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const body_shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
    vec2 offset = world_pos_delta(query->from, body_place(body));
    offset = vec2_sub(
        offset, vec2_scale(query->along, clamp_float(vec2_dot(offset, query->along) * inverse_length_squared, 0, 1)));
    float radius = query->radius + shape->bounding_radius + ROUNDING;
    if (vec2_dot(offset, offset) <= radius * radius && (shape->layer_bit & query->mask)) query->visit(query, slot);
}

// A query's segment and radius, in grid units.
typedef struct grid_capsule {
    float x, z, along_x, along_z, radius;
} grid_capsule;

static grid_capsule capsule_of_query(const proximity_query *query, float margin)
{
    return (grid_capsule){(float)grid_units(query->from.x), (float)grid_units(query->from.z),
                          query->along.x * GRID_UNITS_PER_METRE, query->along.z * GRID_UNITS_PER_METRE,
                          (query->radius + margin + 2 * ROUNDING) * GRID_UNITS_PER_METRE};
}

typedef struct interval {
    float low, high;
} interval;

// The interval between two grid coordinates, widened by a radius and kept within the world.
static interval widened_interval(float first, float second, float radius)
{
    const float last = (1 << 21) - 1;
    return (interval){clamp_float(min_float(first, second) - radius, 0, last),
                      clamp_float(max_float(first, second) + radius, 0, last)};
}

static interval z_interval(grid_capsule capsule)
{
    return widened_interval(capsule.z, capsule.z + capsule.along_z, capsule.radius);
}

// The interval of X that a capsule covers within a band of Z.
static interval x_interval_in_band(grid_capsule capsule, int32_t low_z, int32_t height)
{
    float first = 0, second = 1;
    if (fabsf(capsule.along_z) > 1) {
        first = clamp_float(((float)low_z - capsule.radius - capsule.z) / capsule.along_z, 0, 1);
        second = clamp_float(((float)(low_z + height) + capsule.radius - capsule.z) / capsule.along_z, 0, 1);
    }
    return widened_interval(capsule.x + capsule.along_x * first, capsule.x + capsule.along_x * second, capsule.radius);
}

// How many of some ascending values are below a bound. It bisects without a branch, since any answer is as likely.
static int32_t count_below(const float *values, int32_t count, float bound)
{
    int32_t first = 0;
    for (; count > 1; count -= count / 2) first += values[first + count / 2 - 1] < bound ? count / 2 : 0;
    return first + (count > 0 && values[first] < bound);
}

// The search of the part of a row that a capsule crosses.
typedef struct row_search {
    slot_range row;
    interval x_range;
    int32_t guess; // An estimate of the first slot in `x_range`.
} row_search;

// Estimates a search's first slot from the X samples on either side, and prefetches what is there.
static void guess_start(const crowd *crowd, row_search *search)
{
    const grid *grid = &crowd->grid;
    int32_t first = (search->row.begin + X_SAMPLE_STRIDE - 1) / X_SAMPLE_STRIDE,
            end = (search->row.end + X_SAMPLE_STRIDE - 1) / X_SAMPLE_STRIDE;
    int32_t after = first + count_below(grid->x_samples + first, end - first, search->x_range.low);
    if (after > first && after < end) {
        float low = grid->x_samples[after - 1], share = (search->x_range.low - low) / (grid->x_samples[after] - low);
        search->guess = (after - 1) * X_SAMPLE_STRIDE + (int32_t)(share * X_SAMPLE_STRIDE);
    } else {
        int32_t begin = after > first ? (after - 1) * X_SAMPLE_STRIDE : search->row.begin;
        search->guess = begin + count_below(grid->x + begin, min_int(after * X_SAMPLE_STRIDE, search->row.end) - begin,
                                            search->x_range.low);
    }
    PREFETCH(&grid->x[max_int(search->guess - 1, 0)]);
    PREFETCH(&grid->x[search->guess + PREFETCHED_BODIES]);
    for (int32_t i = 0; i < PREFETCHED_BODIES; i += 2)
        PREFETCH(&crowd->agents.now.bodies[min_int(search->guess + i, grid->count - 1)]);
}

static void search_row(const crowd *crowd, proximity_query *query, float inverse_length_squared,
                       const row_search *search)
{
    const float *x = crowd->grid.x;
    int32_t slot = search->guess, end = min_int(search->row.end, crowd->agents.count);
    while (slot > search->row.begin && x[slot - 1] >= search->x_range.low) slot--;
    for (; slot < end && x[slot] <= search->x_range.high; slot++)
        if (x[slot] >= search->x_range.low && !is_unsorted(&crowd->unsorted, slot))
            visit_if_near(crowd, query, inverse_length_squared, slot);
}

// Searches the rows of one size class. In a large crowd each row misses the cache, so several are prefetched at once.
static void query_size_class(const crowd *crowd, proximity_query *query, float inverse_length_squared,
                             const size_class *size_class)
{
    const grid *grid = &crowd->grid;
    grid_capsule capsule = capsule_of_query(query, size_class->max_bounding_radius + grid->drift);
    interval z_range = z_interval(capsule);
    int32_t number = grid_row(size_class, (int32_t)z_range.low), last_row = grid_row(size_class, (int32_t)z_range.high);
    const int32_t *starts = grid->row_starts + size_class->row_starts_offset;
    if (size_class->row_count) {
        number = max_int(number, size_class->first_row);
        last_row = min_int(last_row, size_class->first_row + size_class->row_count - 1);
    }
    slot_range row = {0};
    if (!size_class->row_count)
        row.end =
            lower_bound_slot(grid->z, size_class->begin, size_class->end, (float)(number * size_class->row_height));
    while (number <= last_row) {
        row_search searches[ROWS_AT_ONCE];
        int32_t count = 0;
        for (; number <= last_row && count < ROWS_AT_ONCE; number++) {
            if (size_class->row_count) {
                row = (slot_range){starts[number - size_class->first_row], starts[number + 1 - size_class->first_row]};
            } else {
                number = row.end < size_class->end ? grid_row(size_class, (int32_t)grid->z[row.end]) : last_row + 1;
                if (number > last_row) break;
                row = (slot_range){row.end, grid_row_end(grid, size_class, row.end)};
            }
            if (row.begin < row.end)
                searches[count++] = (row_search){
                    row, x_interval_in_band(capsule, number * size_class->row_height, size_class->row_height), 0};
        }
        for (int32_t i = 0; i < count; i++) guess_start(crowd, &searches[i]);
        for (int32_t i = 0; i < count; i++) search_row(crowd, query, inverse_length_squared, &searches[i]);
    }
}

// Searches the unsorted agents: by the cells that the capsule covers, or all of them when that is quicker.
static void query_unsorted(const crowd *crowd, proximity_query *query, float inverse_length_squared)
{
    enum { SHIFT = UNSORTED_CELL_SHIFT - GRID_SHIFT, SIDE = 1 << SHIFT };
    const unsorted_agents *unsorted = &crowd->unsorted;
    grid_capsule capsule = capsule_of_query(query, crowd->archetypes.max_bounding_radius);
    float cells_across = 2 * capsule.radius / SIDE + 2,
          cells = (cells_across + (fabsf(capsule.along_x) + fabsf(capsule.along_z)) / SIDE) * cells_across;
    if (cells > (float)unsorted->count + (float)unsorted->word_count) {
        for (int32_t word = 0; word < unsorted->word_count; word++)
            for (uint32_t bits = unsorted->slot_bits[word]; bits; bits &= bits - 1)
                visit_if_near(crowd, query, inverse_length_squared, word * 32 + lowest_set_bit(bits));
        return;
    }
    interval z_range = z_interval(capsule);
    for (int32_t z = (int32_t)z_range.low >> SHIFT; z <= (int32_t)z_range.high >> SHIFT; z++) {
        interval x_range = x_interval_in_band(capsule, z * SIDE, SIDE);
        for (int32_t x = (int32_t)x_range.low >> SHIFT; x <= (int32_t)x_range.high >> SHIFT; x++)
            for (int32_t next = unsorted->bucket_heads[unsorted_bucket(unsorted, x, z)]; next;
                 next = unsorted->links[next - 1].next) {
                const body *body = &crowd->agents.now.bodies[next - 1];
                if (unsorted_cell(body->x) == x && unsorted_cell(body->z) == z)
                    visit_if_near(crowd, query, inverse_length_squared, next - 1);
            }
    }
}

void thg_crowd_query_proximity(const crowd *crowd, proximity_query *query)
{
    float inverse_length_squared = 1 / max_float(vec2_dot(query->along, query->along), 1e-12f);
    for (int32_t i = 0; query->mask && i < crowd->grid.class_count; i++)
        query_size_class(crowd, query, inverse_length_squared, &crowd->grid.classes[i]);
    if (query->mask && crowd->unsorted.count) query_unsorted(crowd, query, inverse_length_squared);
}
