#include "crowd/probe.h"

// In metres: the rounding of a long line, and of the grid.
#define ROUNDING 0.04f

FORCE_INLINE void consider(const crowd *crowd, probe *probe, float per_square, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
    vec2 offset = place_offset(probe->from, body_place(body));
    offset = vec2_sub(offset, vec2_scale(probe->along, clamp_float(vec2_dot(offset, probe->along) * per_square, 0, 1)));
    float reach = probe->reach + shape->reach + ROUNDING;
    if (vec2_dot(offset, offset) <= reach * reach && (shape->layer_bit & probe->mask)) probe->visit(probe, slot);
}

// A line in grid units, widened by a reach.
typedef struct track {
    float x, z, along_x, along_z, reach;
} track;

static track track_of(const probe *probe, float extra)
{
    return (track){(float)grid_units(probe->from.x), (float)grid_units(probe->from.z),
                   probe->along.x * GRID_UNITS_PER_METRE, probe->along.z * GRID_UNITS_PER_METRE,
                   (probe->reach + extra + 2 * ROUNDING) * GRID_UNITS_PER_METRE};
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

// By bisection without a branch, since the answer is as likely anywhere in the row.
static int32_t first_from(const float *values, slot_range row, float bound)
{
    int32_t first = row.begin;
    for (int32_t count = row.end - row.begin; count > 1; count -= count / 2)
        first += values[first + count / 2 - 1] < bound ? count / 2 : 0;
    return first;
}

static void probe_class(const crowd *crowd, probe *probe, float per_square, const size_class *own)
{
    const grid *grid = &crowd->grid;
    track line = track_of(probe, own->body_reach + grid->drift);
    extent depth = depth_of(line);
    int32_t first_row = grid_row(own, (int32_t)depth.low), last_row = grid_row(own, (int32_t)depth.high);
    const int32_t *starts = grid->row_starts + own->first_start;
    slot_range row = {0};
    row.begin = own->row_count ? starts[clamp_int(first_row - own->first_row, 0, own->row_count)]
                               : first_slot_from(grid->z, own->begin, own->end, (float)(first_row * own->row_height));
    for (; row.begin < own->end; row.begin = row.end) {
        int32_t number = grid_row(own, (int32_t)grid->z[row.begin]);
        if (number > last_row) return;
        row.end = own->row_count ? starts[number + 1 - own->first_row] : grid_row_end(grid, own, row.begin);
        extent width = width_in(line, number * own->row_height, own->row_height);
        for (int32_t slot = first_from(grid->x, row, width.low), end = min_int(row.end, crowd->agents.count);
             slot < end && grid->x[slot] <= width.high; slot++)
            if (!is_stray(&crowd->strays, slot)) consider(crowd, probe, per_square, slot);
    }
}

static void probe_strays(const crowd *crowd, probe *probe, float per_square)
{
    enum { SHIFT = STRAY_SHIFT - GRID_SHIFT, SIDE = 1 << SHIFT };
    const strays *strays = &crowd->strays;
    track line = track_of(probe, crowd->archetypes.longest_reach);
    float span = 2 * line.reach / SIDE + 2,
          squares = (span + (fabsf(line.along_x) + fabsf(line.along_z)) / SIDE) * span;
    if (squares > (float)strays->count + (float)strays->words) {
        for (int32_t word = 0; word < strays->words; word++)
            for (uint32_t marks = strays->marks[word]; marks; marks &= marks - 1)
                consider(crowd, probe, per_square, word * 32 + lowest_set_bit(marks));
        return;
    }
    extent depth = depth_of(line);
    for (int32_t z = (int32_t)depth.low >> SHIFT; z <= (int32_t)depth.high >> SHIFT; z++) {
        extent width = width_in(line, z * SIDE, SIDE);
        for (int32_t x = (int32_t)width.low >> SHIFT; x <= (int32_t)width.high >> SHIFT; x++)
            for (int32_t next = strays->firsts[stray_bucket(strays, x, z)]; next;
                 next = strays->links[next - 1].after) {
                const body *body = &crowd->agents.now.bodies[next - 1];
                if (stray_square(body->x) == x && stray_square(body->z) == z)
                    consider(crowd, probe, per_square, next - 1);
            }
    }
}

void crowd_probe(const crowd *crowd, probe *probe)
{
    float per_square = 1 / max_float(vec2_dot(probe->along, probe->along), 1e-12f);
    for (int32_t i = 0; probe->mask && i < crowd->grid.class_count; i++)
        probe_class(crowd, probe, per_square, &crowd->grid.classes[i]);
    if (probe->mask && crowd->strays.count) probe_strays(crowd, probe, per_square);
}
