// The least work that gives a calm, non-overlapping crowd: sort, steer, separate.
// One radius, one target, no level, no facing, one thread. Its time per agent is the floor that the library is compared
// with, so its code must stay as it is. -DLANES=4, 8 or 16 overrides the vector width.
#include "contestant.h"
#include "support.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifndef LANES
#if defined(__AVX512F__)
#define LANES 16
#elif defined(__AVX2__)
#define LANES 8
#else
#define LANES 4
#endif
#endif

typedef float wide __attribute__((vector_size(LANES * 4), aligned(4)));
typedef int32_t mask __attribute__((vector_size(LANES * 4), aligned(4)));

#define DIAMETER 0.8f
#define MAX_SPEED 3.5f
#define DT (1.0f / 60.0f)
#define STANDOFF 1.0f
#define REACH 1.0f          // personal-space radius, and the height of a row
#define COLUMNS_PER_REACH 2 // finer columns narrow a block's candidate range
#define TIME_GAP 0.25f      // seconds of headway kept behind the body in front
#define LANE_WIDTH 0.72f    // sideways offset under which a body counts as in front
#define FOLLOW 0.9f         // share of that body's speed that is matched
#define RESPONSE 0.2f       // share of the velocity error removed in a step
#define RELAXATION 0.2f     // share of an overlap removed in a step; 0.3 already shakes

enum { X, Z, VX, VZ, FIELDS };

typedef struct {
    int count, columns, rows;
    float half_extent;
    float *field[FIELDS], *spare[FIELDS];
    int *cell, *order, *cell_start;
} crowd;

typedef struct {
    int first_column, end_column;
} window;

static wide load(const float *p) { return *(const wide *)p; }
static void store(float *p, wide v) { *(wide *)p = v; }
static wide splat(float x) { return (wide){0} + x; }
static wide pick(mask m, wide a, wide b) { return (wide)((m & (mask)a) | (~m & (mask)b)); }
static wide lesser(wide a, wide b) { return pick(a < b, a, b); }
static wide greater(wide a, wide b) { return pick(a > b, a, b); }

// Plain integer and float operations, so every processor gives the same bits (error about 0.2%).
static wide inverse_root(wide x)
{
    wide y = (wide)(0x5f3759df - ((mask)x >> 1));
    return y * (1.5f - 0.5f * x * y * y);
}

static int column_of(const crowd *c, float x) { return (int)((x + c->half_extent) * (COLUMNS_PER_REACH / REACH)); }
static int row_of(const crowd *c, float z) { return (int)((z + c->half_extent) / REACH); }
static int start_of(const crowd *c, int row, int column) { return c->cell_start[row * c->columns + column]; }

// The columns that can hold a neighbour of any agent in the block that begins at `first`.
static window block_window(const crowd *c, int first, int row_end)
{
    int last = (first + LANES < row_end ? first + LANES : row_end) - 1;
    return (window){column_of(c, c->field[X][first]) - COLUMNS_PER_REACH,
                    column_of(c, c->field[X][last]) + COLUMNS_PER_REACH + 1};
}

static void sort_by_cell(crowd *c)
{
    int cells = c->columns * c->rows;
    memset(c->cell_start, 0, (size_t)(cells + 2) * sizeof(int));
    for (int i = 0; i < c->count; i++)
        c->cell[i] = row_of(c, c->field[Z][i]) * c->columns + column_of(c, c->field[X][i]);
    for (int i = 0; i < c->count; i++) c->cell_start[c->cell[i] + 2]++;
    for (int k = 0; k < cells; k++) c->cell_start[k + 2] += c->cell_start[k + 1];
    for (int i = 0; i < c->count; i++) c->order[c->cell_start[c->cell[i] + 1]++] = i;
    for (int f = 0; f < FIELDS; f++) {
        float *from = c->field[f], *to = c->spare[f];
        for (int i = 0; i < c->count; i++) to[i] = from[c->order[i]];
        c->field[f] = to;
        c->spare[f] = from;
    }
}

// Writes each agent's intended position to the spare X and Z arrays.
static void steer_block(crowd *c, int row, int first, window w)
{
    const float *xs = c->field[X], *zs = c->field[Z], *vxs = c->field[VX], *vzs = c->field[VZ];
    wide x = load(xs + first), z = load(zs + first);
    wide range2 = x * x + z * z + 1e-12f, inverse = inverse_root(range2);
    wide ex = -x * inverse, ez = -z * inverse;
    wide allowed = splat(MAX_SPEED), push_x = {0}, push_z = {0};
    for (int r = row - 1; r <= row + 1; r++) {
        for (int j = start_of(c, r, w.first_column), end = start_of(c, r, w.end_column); j < end; j++) {
            wide dx = xs[j] - x, dz = zs[j] - z, d2 = dx * dx + dz * dz;
            wide nearness = greater(REACH * REACH - d2, splat(0));
            push_x -= dx * (nearness * nearness);
            push_z -= dz * (nearness * nearness);
            wide ahead = dx * ex + dz * ez;
            mask in_front = (ahead > 0.0f) & (d2 < REACH * REACH) & (d2 - ahead * ahead < LANE_WIDTH * LANE_WIDTH);
            wide its_speed = greater((vxs[j] * ex + vzs[j] * ez) * FOLLOW, splat(0));
            wide gap_speed = (d2 - DIAMETER * DIAMETER) * (1 / (2 * DIAMETER * TIME_GAP));
            allowed = lesser(allowed, pick(in_front, its_speed + gap_speed, allowed));
        }
    }
    wide speed = lesser((range2 * inverse - STANDOFF) * 4.0f, greater(allowed, splat(0)));
    wide vx = load(vxs + first), vz = load(vzs + first);
    store(c->spare[X] + first, x + (vx + (ex * speed + push_x - vx) * RESPONSE) * DT);
    store(c->spare[Z] + first, z + (vz + (ez * speed + push_z - vz) * RESPONSE) * DT);
}

// Writes each agent's velocity after contacts to the spare VX and VZ arrays.
static void separate_block(crowd *c, int row, int first, window w)
{
    const float *xs = c->spare[X], *zs = c->spare[Z];
    wide x = load(xs + first), z = load(zs + first), push_x = {0}, push_z = {0};
    for (int r = row - 1; r <= row + 1; r++) {
        for (int j = start_of(c, r, w.first_column), end = start_of(c, r, w.end_column); j < end; j++) {
            wide dx = x - xs[j], dz = z - zs[j];
            wide overlap = greater(DIAMETER * inverse_root(dx * dx + dz * dz + 1e-12f) - 1.0f, splat(0));
            push_x += dx * overlap;
            push_z += dz * overlap;
        }
    }
    store(c->spare[VX] + first, (x + push_x * RELAXATION - load(c->field[X] + first)) * (1 / DT));
    store(c->spare[VZ] + first, (z + push_z * RELAXATION - load(c->field[Z] + first)) * (1 / DT));
}

// A row's last block spills into the next row, which then overwrites it; threads would mask the store.
static inline void for_each_block(crowd *c, void (*kernel)(crowd *, int, int, window))
{
    for (int row = 1; row < c->rows - 1; row++)
        for (int i = start_of(c, row, 0), end = start_of(c, row + 1, 0); i < end; i += LANES)
            kernel(c, row, i, block_window(c, i, end));
}

static void step(crowd *c)
{
    sort_by_cell(c);
    for_each_block(c, steer_block);
    for_each_block(c, separate_block);
    for (int i = 0; i < c->count; i++) {
        c->field[X][i] += (c->field[VX][i] = c->spare[VX][i]) * DT;
        c->field[Z][i] += (c->field[VZ][i] = c->spare[VZ][i]) * DT;
    }
}

// Fills the ring from 5 m out to `outer` with a 1.2 m hex lattice; returns how many points it holds.
static int fill_ring(crowd *c, float outer)
{
    int n = 0, span = (int)outer + 2;
    for (int row = -span; row <= span; row++) {
        for (int column = -span; column <= span; column++) {
            float x = ((float)column + 0.5f * (float)(row & 1)) * 1.2f, z = (float)row * 1.0392305f;
            float d = sqrtf(x * x + z * z);
            if (d < 5 || d > outer) continue;
            if (n < c->count) c->field[X][n] = x, c->field[Z][n] = z;
            n++;
        }
    }
    return n;
}

static void *zeroed(int count)
{
    void *p = calloc((size_t)count + LANES, 4);
    if (!p) exit(1);
    return p;
}

static crowd make_ring(int count)
{
    float low = 5, high = sqrtf((float)count * 0.397f + 25) + 2;
    crowd c = {.count = count, .half_extent = ceilf(high + 8)};
    c.rows = (int)(2 * c.half_extent / REACH);
    c.columns = c.rows * COLUMNS_PER_REACH;
    for (int f = 0; f < FIELDS; f++) c.field[f] = zeroed(count), c.spare[f] = zeroed(count);
    c.cell = zeroed(count), c.order = zeroed(count), c.cell_start = zeroed(c.rows * c.columns);
    for (int i = 0; i < 24; i++) {
        float middle = (low + high) / 2;
        if (fill_ring(&c, middle) >= count)
            high = middle;
        else
            low = middle;
    }
    fill_ring(&c, high);
    return c;
}

static void *floor_create(const entry *entry, const conditions *conditions)
{
    (void)conditions;
    crowd *c = allocate(1, sizeof *c);
    *c = make_ring(entry->agents);
    return c;
}

static void floor_step(void *state) { step(state); }

static crowd_view floor_view(void *state)
{
    const crowd *c = state;
    crowd_view view = {.bodies = allocate(c->count, sizeof(body)), .count = c->count};
    for (int i = 0; i < c->count; i++) view.bodies[i] = (body){{c->field[X][i], 0, c->field[Z][i]}, DIAMETER / 2};
    return view;
}

static void floor_destroy(void *state)
{
    crowd *c = state;
    for (int f = 0; f < FIELDS; f++) free(c->field[f]), free(c->spare[f]);
    free(c->cell), free(c->order), free(c->cell_start), free(c);
}

// floor_avx2.c compiles this file again, as another contestant.
#ifndef FLOOR_ON_AVX2
const contestant floor_contestant = {
    "floor", "Floor", 4000000, floor_create, floor_step, floor_view, .destroy = floor_destroy};
#endif
