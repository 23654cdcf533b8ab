// Turns over the double-sided floors of a mesh that face down. The core walks on a triangle only from its front, and a
// modeller who sees both sides never notices which that is.
//
// Exporters mark most materials as double-sided, so the undersides of crates and the ceilings of rooms are too, and
// those must stay as they are. Triangles are therefore joined into surfaces, across the edges that they wind alike. A
// crate or a room faces up as much as it faces down. A floor that is upside down does not.
#include "level/double_sided.h"

#include "level/weld.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>

// A closed surface that is inside out is a slab if it is thinner than this, in metres, and otherwise a room.
#define THICKEST_SLAB 1.0

typedef struct edge {
    uint32_t low, high; // Its two welded vertices.
    uint32_t triangle;
    bool runs_down; // Whether the triangle runs along it from `high` to `low`.
} edge;

// A triangle, in a union-find forest whose roots hold the sums for their surfaces.
typedef struct surface_part {
    uint32_t parent;
    double own_area; // The area of the triangle as seen from above. It is negative if that shows its back.
    double area_up, area_down, volume;
} surface_part;

static uint32_t find_root(surface_part *parts, uint32_t at)
{
    while (parts[at].parent != at) at = parts[at].parent = parts[parts[at].parent].parent;
    return at;
}

static int compare_edges(const void *first, const void *second)
{
    const edge *a = first, *b = second;
    return a->low != b->low ? (a->low > b->low) - (a->low < b->low) : (a->high > b->high) - (a->high < b->high);
}

// Joins the triangles round each edge that is run along both ways.
static void join_neighbours(edge *edges, size_t count, surface_part *parts)
{
    qsort(edges, count, sizeof *edges, compare_edges);
    for (size_t first = 0, end = 0; first < count; first = end) {
        bool has_both_ways = false;
        for (; end < count && compare_edges(&edges[first], &edges[end]) == 0; end++)
            has_both_ways |= edges[end].runs_down != edges[first].runs_down;
        for (size_t i = first + 1; has_both_ways && i < end; i++) {
            uint32_t root = find_root(parts, edges[i].triangle);
            parts[root].parent = find_root(parts, edges[first].triangle);
        }
    }
}

static void sum_surfaces(const throng_vec3 *vertices, const uint32_t *indices, size_t count, surface_part *parts)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *corners = indices + 3 * (size_t)i;
        throng_vec3 a = vertices[corners[0]], b = vertices[corners[1]], c = vertices[corners[2]];
        double area = (((double)b.z - a.z) * ((double)c.x - a.x) - ((double)b.x - a.x) * ((double)c.z - a.z)) / 2;
        uint32_t root = find_root(parts, i);
        parts[i].own_area = area;
        *(area > 0 ? &parts[root].area_up : &parts[root].area_down) += fabs(area);
        parts[root].volume += area * (((double)a.y + b.y + c.y) / 3 - vertices[indices[3 * (size_t)root]].y);
    }
}

static bool is_upside_down(const surface_part *surface, double metre)
{
    if (surface->area_down > 2 * surface->area_up) return true;
    bool is_closed = fabs(surface->area_up - surface->area_down) < 1e-3 * surface->area_down;
    double thickness = -surface->volume / surface->area_down / metre;
    return is_closed && thickness > 1e-3 && thickness < THICKEST_SLAB;
}

bool thg_io_turn_floors_up(const throng_vec3 *vertices, size_t vertex_count, uint32_t *indices,
                           const bool *is_double_sided, size_t triangle_count, double metre)
{
    unsigned *welded = thg_io_allocate_zeroed(vertex_count, sizeof *welded);
    edge *edges = thg_io_allocate_zeroed(triangle_count, 3 * sizeof *edges);
    surface_part *parts = thg_io_allocate_zeroed(triangle_count, sizeof *parts);
    bool has_memory =
        welded && edges && parts && thg_io_weld(vertices, vertex_count, sizeof *vertices, sizeof *vertices, welded);
    if (has_memory) {
        for (size_t i = 0; i < 3 * triangle_count; i++) {
            uint32_t from = welded[indices[i]], to = welded[indices[i - i % 3 + (i + 1) % 3]];
            edges[i] = (edge){from < to ? from : to, from < to ? to : from, (uint32_t)(i / 3), from > to};
            parts[i / 3].parent = (uint32_t)(i / 3);
        }
        join_neighbours(edges, 3 * triangle_count, parts);
        sum_surfaces(vertices, indices, triangle_count, parts);
    }
    for (uint32_t i = 0; has_memory && i < triangle_count; i++) {
        if (!is_double_sided[i] || parts[i].own_area >= 0 || !is_upside_down(&parts[find_root(parts, i)], metre))
            continue;
        uint32_t *corners = indices + 3 * (size_t)i, first = corners[0];
        corners[0] = corners[2];
        corners[2] = first;
    }
    free(welded);
    free(edges);
    free(parts);
    return has_memory;
}
