#include "ring.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

#define SPACING 1.2f
#define ROW_SPACING 1.0392305f
#define HOLE_RADIUS 5.0f

float ring_extent(int count)
{
    return sqrtf((float)count * SPACING * ROW_SPACING / 3.14159265f + HOLE_RADIUS * HOLE_RADIUS);
}

// Writes the first `count` lattice points within `outer` metres, and returns how many there were to write.
static int fill(throng_vec3 *points, int count, float outer, throng_vec3 gap, float gap_radius)
{
    int filled = 0, span = (int)outer + 2;
    for (int row = -span; row <= span; row++) {
        for (int column = -span; column <= span && filled < count; column++) {
            float x = ((float)column + 0.5f * (float)(row & 1)) * SPACING, z = (float)row * ROW_SPACING;
            float range = sqrtf(x * x + z * z), dx = x - gap.x, dz = z - gap.z;
            if (range >= HOLE_RADIUS && range <= outer && dx * dx + dz * dz >= gap_radius * gap_radius)
                points[filled++] = (throng_vec3){x, 0, z};
        }
    }
    return filled;
}

throng_vec3 *ring_points_with_gap(int count, throng_vec3 gap, float gap_radius)
{
    throng_vec3 *points = allocate(count, sizeof *points);
    float too_small = HOLE_RADIUS, enough = ring_extent(count) + gap_radius + 2;
    for (int i = 0; i < 24; i++) {
        float middle = (too_small + enough) / 2;
        if (fill(points, count, middle, gap, gap_radius) == count)
            enough = middle;
        else
            too_small = middle;
    }
    if (fill(points, count, enough, gap, gap_radius) < count) quit(EXIT_FAILURE, "the ring cannot hold %d", count);
    return points;
}

throng_vec3 *ring_points(int count) { return ring_points_with_gap(count, (throng_vec3){0}, 0); }
