#include "crowd/grid/proximity_query.h"

// In metres: the rounding of a long line, and of the grid.
#define ROUNDING 0.04f
enum { ROWS_AT_ONCE = 8, FETCHED_BODIES = 6 };

FORCE_INLINE void consider(const crowd *crowd, proximity_query *probe, float per_square, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const body_shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
    vec2 offset = world_pos_delta(probe->from, body_place(body));
    offset = vec2_sub(offset, vec2_scale(probe->along, clamp_float(vec2_dot(offset, probe->along) * per_square, 0, 1)));
    float reach = probe->radius + shape->bounding_radius + ROUNDING;
    if (vec2_dot(offset, offset) <= reach * reach && (shape->layer_bit & probe->mask)) probe->visit(probe, slot);
}

// A line in grid units, widened by a reach.
typedef struct track {
    float x, z, along_x, along_z, reach;
} track;

static track track_of(const proximity_query *probe, float extra)
{
    return (track){(float)grid_units(probe->from.x), (float)grid_units(probe->from.z),
                   probe->along.x * GRID_UNITS_PER_METRE, probe->along.z * GRID_UNITS_PER_METRE,
                   (probe->radius + extra + 2 * ROUNDING) * GRID_UNITS_PER_METRE};
}

typedef struct extent {
    float low, high;
} extent;

static extent kept_in_world(float first, float second, float reach)
{
    const float last = (1 << 21) - 1;
    return (extent){clamp_float(min_float(first, second) - reach, 0, last),
                    clamp_float(max_float(first, second) + reach, 0, last)};
}

static extent depth_of(track line) { return kept_in_world(line.z, line.z + line.along_z, line.reach); }

// Where a track crosses a band of Z.
static extent width_in(track line, int32_t low_z, int32_t height)
{
    float first = 0, second = 1;
    if (fabsf(line.along_z) > 1) {
        first = clamp_float(((float)low_z - line.reach - line.z) / line.along_z, 0, 1);
        second = clamp_float(((float)(low_z + height) + line.reach - line.z) / line.along_z, 0, 1);
    }
    return kept_in_world(line.x + line.along_x * first, line.x + line.along_x * second, line.reach);
}

// How many of some rising values are below a bound. By bisection without a branch, since any answer is as likely.
static int32_t count_below(const float *values, int32_t count, float bound)
{
    int32_t first = 0;
    for (; count > 1; count -= count / 2) first += values[first + count / 2 - 1] < bound ? count / 2 : 0;
    return first + (count > 0 && values[first] < bound);
}

// The part of a row that a track crosses.
typedef struct crossing {
    slot_range row;
    extent width;
    int32_t guess; // at its first slot
} crossing;

// Guesses from the milestones on either side, and starts to fetch what is there.
static void guess_start(const crowd *crowd, crossing *self)
{
    const grid *grid = &crowd->grid;
    int32_t first = (self->row.begin + X_SAMPLE_STRIDE - 1) / X_SAMPLE_STRIDE,
            end = (self->row.end + X_SAMPLE_STRIDE - 1) / X_SAMPLE_STRIDE;
    int32_t after = first + count_below(grid->x_samples + first, end - first, self->width.low);
    if (after > first && after < end) {
        float low = grid->x_samples[after - 1], share = (self->width.low - low) / (grid->x_samples[after] - low);
        self->guess = (after - 1) * X_SAMPLE_STRIDE + (int32_t)(share * X_SAMPLE_STRIDE);
    } else {
        int32_t begin = after > first ? (after - 1) * X_SAMPLE_STRIDE : self->row.begin;
        self->guess = begin + count_below(grid->x + begin, min_int(after * X_SAMPLE_STRIDE, self->row.end) - begin,
                                          self->width.low);
    }
    PREFETCH(&grid->x[max_int(self->guess - 1, 0)]);
    PREFETCH(&grid->x[self->guess + FETCHED_BODIES]);
    for (int32_t i = 0; i < FETCHED_BODIES; i += 2)
        PREFETCH(&crowd->agents.now.bodies[min_int(self->guess + i, grid->count - 1)]);
}

static void walk_crossing(const crowd *crowd, proximity_query *probe, float per_square, const crossing *self)
{
    const float *x = crowd->grid.x;
    int32_t slot = self->guess, end = min_int(self->row.end, crowd->agents.count);
    while (slot > self->row.begin && x[slot - 1] >= self->width.low) slot--;
    for (; slot < end && x[slot] <= self->width.high; slot++)
        if (x[slot] >= self->width.low && !is_unsorted(&crowd->unsorted, slot))
            consider(crowd, probe, per_square, slot);
}

// In a large crowd each row is far from the cache, so several are fetched at once.
static void probe_class(const crowd *crowd, proximity_query *probe, float per_square, const size_class *own)
{
    const grid *grid = &crowd->grid;
    track line = track_of(probe, own->max_bounding_radius + grid->drift);
    extent depth = depth_of(line);
    int32_t number = grid_row(own, (int32_t)depth.low), last_row = grid_row(own, (int32_t)depth.high);
    const int32_t *starts = grid->row_starts + own->row_starts_offset;
    if (own->row_count) {
        number = max_int(number, own->first_row);
        last_row = min_int(last_row, own->first_row + own->row_count - 1);
    }
    slot_range row = {0};
    if (!own->row_count) row.end = lower_bound_slot(grid->z, own->begin, own->end, (float)(number * own->row_height));
    while (number <= last_row) {
        crossing crossings[ROWS_AT_ONCE];
        int32_t count = 0;
        for (; number <= last_row && count < ROWS_AT_ONCE; number++) {
            if (own->row_count) {
                row = (slot_range){starts[number - own->first_row], starts[number + 1 - own->first_row]};
            } else {
                number = row.end < own->end ? grid_row(own, (int32_t)grid->z[row.end]) : last_row + 1;
                if (number > last_row) break;
                row = (slot_range){row.end, grid_row_end(grid, own, row.end)};
            }
            if (row.begin < row.end)
                crossings[count++] = (crossing){row, width_in(line, number * own->row_height, own->row_height), 0};
        }
        for (int32_t i = 0; i < count; i++) guess_start(crowd, &crossings[i]);
        for (int32_t i = 0; i < count; i++) walk_crossing(crowd, probe, per_square, &crossings[i]);
    }
}

static void probe_strays(const crowd *crowd, proximity_query *probe, float per_square)
{
    enum { SHIFT = UNSORTED_CELL_SHIFT - GRID_SHIFT, SIDE = 1 << SHIFT };
    const unsorted_agents *strays = &crowd->unsorted;
    track line = track_of(probe, crowd->archetypes.max_bounding_radius);
    float span = 2 * line.reach / SIDE + 2,
          squares = (span + (fabsf(line.along_x) + fabsf(line.along_z)) / SIDE) * span;
    if (squares > (float)strays->count + (float)strays->word_count) {
        for (int32_t word = 0; word < strays->word_count; word++)
            for (uint32_t marks = strays->slot_bits[word]; marks; marks &= marks - 1)
                consider(crowd, probe, per_square, word * 32 + lowest_set_bit(marks));
        return;
    }
    extent depth = depth_of(line);
    for (int32_t z = (int32_t)depth.low >> SHIFT; z <= (int32_t)depth.high >> SHIFT; z++) {
        extent width = width_in(line, z * SIDE, SIDE);
        for (int32_t x = (int32_t)width.low >> SHIFT; x <= (int32_t)width.high >> SHIFT; x++)
            for (int32_t next = strays->bucket_heads[unsorted_bucket(strays, x, z)]; next;
                 next = strays->links[next - 1].next) {
                const body *body = &crowd->agents.now.bodies[next - 1];
                if (unsorted_cell(body->x) == x && unsorted_cell(body->z) == z)
                    consider(crowd, probe, per_square, next - 1);
            }
    }
}

void thg_crowd_query_proximity(const crowd *crowd, proximity_query *probe)
{
    float per_square = 1 / max_float(vec2_dot(probe->along, probe->along), 1e-12f);
    for (int32_t i = 0; probe->mask && i < crowd->grid.class_count; i++)
        probe_class(crowd, probe, per_square, &crowd->grid.classes[i]);
    if (probe->mask && crowd->unsorted.count) probe_strays(crowd, probe, per_square);
}
