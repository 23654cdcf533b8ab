#include "quality.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

// A body in a grid whose cells are as wide as the widest body. Cells are numbered along rows.
typedef struct filed_body {
    int64_t cell;
    body body;
} filed_body;

static const int64_t ROW_LENGTH = INT64_C(1) << 32;

static int compare_cells(const void *left, const void *right)
{
    int64_t a = ((const filed_body *)left)->cell, b = ((const filed_body *)right)->cell;
    return (a > b) - (a < b);
}

static double distance(throng_vec3 a, throng_vec3 b)
{
    double dx = (double)a.x - b.x, dz = (double)a.z - b.z;
    return sqrt(dx * dx + dz * dz);
}

static filed_body *file_bodies(const crowd_view *crowd)
{
    double cell_size = 0;
    for (int i = 0; i < crowd->count; i++) cell_size = fmax(cell_size, 2.0 * crowd->bodies[i].radius);
    filed_body *filed = allocate(crowd->count, sizeof *filed);
    for (int i = 0; i < crowd->count; i++) {
        throng_vec3 at = crowd->bodies[i].position;
        if (!isfinite(at.x) || !isfinite(at.z)) quit(EXIT_FAILURE, "a body's position is not finite");
        filed[i].cell = (int64_t)floor(at.z / cell_size) * ROW_LENGTH + (int64_t)floor(at.x / cell_size);
        filed[i].body = crowd->bodies[i];
    }
    qsort(filed, (size_t)crowd->count, sizeof *filed, compare_cells);
    return filed;
}

// `first` holds where the search of each of the three rows began for the body before, and only ever moves on.
static double deepest_overlap(const filed_body *filed, int count, int index, int first[3])
{
    body self = filed[index].body;
    double deepest = 0;
    for (int row = 0; row < 3; row++) {
        int64_t middle = filed[index].cell + (row - 1) * ROW_LENGTH;
        while (first[row] < count && filed[first[row]].cell < middle - 1) first[row]++;
        for (int i = first[row]; i < count && filed[i].cell <= middle + 1; i++) {
            double reach = (double)self.radius + filed[i].body.radius;
            if (i != index) deepest = fmax(deepest, 1 - distance(self.position, filed[i].body.position) / reach);
        }
    }
    return deepest;
}

quality measure_quality(const crowd_view *crowd)
{
    quality result = {0};
    if (crowd->count == 0) return result;
    filed_body *filed = file_bodies(crowd);
    double *overlaps = allocate(crowd->count, sizeof *overlaps);
    int first[3] = {0};
    for (int i = 0; i < crowd->count; i++) {
        overlaps[i] = deepest_overlap(filed, crowd->count, i, first);
        result.within_10m += distance(filed[i].body.position, crowd->target) < 10;
    }
    result.overlap_p99 = quantile(overlaps, crowd->count, 0.99);
    free(overlaps);
    free(filed);
    return result;
}
