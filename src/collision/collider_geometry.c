// Checks and copies the arrays of a new collider.
#include "base/error.h"
#include "base/hash.h"
#include "base/strided.h"
#include "collision/colliders.h"

// A mesh's local coordinates may run further than the world's, since its position may bring them back.
#define MAX_LOCAL_COORDINATE (2 * THRONG_MAX_COORDINATE)
enum { TILES_PER_HASH = 256 };

// An aabb_item_fn for a mesh's tree, whose context is the collider's def.
static aabb_node describe_triangle(int32_t triangle, const void *context)
{
    const throng_collider_def *def = context;
    const uint32_t *corners = def->indices + 3 * (size_t)triangle;
    return (aabb_node){
        bounds_of_triangle(def->vertices[corners[0]], def->vertices[corners[1]], def->vertices[corners[2]]), {1, 1}};
}

static bool is_in_range(float coordinate) { return fabsf(coordinate) <= MAX_LOCAL_COORDINATE; }

// Allocates one block: the reference count in its first cache line, and then the geometry.
static throng_status allocate_geometry(collider *collider, heap *heap, size_t bytes, throng_error *error)
{
    collider->ref_count = thg_heap_allocate(heap, CACHE_LINE + bytes, 1);
    if (collider->ref_count) *collider->ref_count = 1;
    collider->geometry = collider->ref_count ? (char *)collider->ref_count + CACHE_LINE : NULL;
    return collider->geometry ? THRONG_OK
                              : FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a collider of %zu bytes", bytes);
}

static throng_status copy_mesh(collider *collider, heap *heap, throng_error *error)
{
    throng_collider_def *def = &collider->def;
    size_t index_count = 3 * (size_t)def->triangle_count, vertex_bytes = (size_t)def->vertex_count * sizeof(vec3);
    size_t bytes = vertex_bytes + index_count * sizeof(uint32_t);
    TRY(allocate_geometry(collider, heap, bytes, error));
    vec3 *vertices = collider->geometry;
    strided_array given = {def->vertices, def->vertex_stride ? def->vertex_stride : sizeof(vec3)};
    for (int32_t i = 0; i < def->vertex_count; i++) {
        strided_get(given, i, &vertices[i], sizeof(vec3));
        if (!is_in_range(vertices[i].x) || !is_in_range(vertices[i].y) || !is_in_range(vertices[i].z))
            return FAIL(error, THRONG_ERROR_LIMIT,
                        "vertices[%d] is (%g, %g, %g); a level must lie within %g m of the origin along each axis", i,
                        (double)vertices[i].x, (double)vertices[i].y, (double)vertices[i].z,
                        (double)THRONG_MAX_COORDINATE);
    }
    for (size_t i = 0; i < index_count; i++)
        if (def->indices[i] >= (uint32_t)def->vertex_count)
            return FAIL(error, THRONG_ERROR_ARGUMENT, "indices[%zu] is %u; it must be below vertex_count, %d", i,
                        def->indices[i], def->vertex_count);
    def->indices = memcpy(vertices + def->vertex_count, def->indices, index_count * sizeof(uint32_t));
    def->vertices = vertices;
    def->vertex_stride = 0;
    if (!thg_aabb_tree_build(&collider->triangle_tree, heap, def->triangle_count, describe_triangle, def))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a mesh of %d triangles", def->triangle_count);
    collider->local_box = collider->triangle_tree.nodes[0].box;
    collider->geometry_hash = hash_bytes(0, vertices, bytes);
    return THRONG_OK;
}

static throng_status copy_heightfield(collider *collider, heap *heap, throng_error *error)
{
    throng_collider_def *def = &collider->def;
    size_t count = (size_t)def->columns * (size_t)def->rows;
    bounds box = {{0, INFINITY, 0},
                  {(float)(def->columns - 1) * def->spacing, -INFINITY, (float)(def->rows - 1) * def->spacing}};
    for (size_t i = 0; i < count; i++) {
        if (!is_in_range(def->heights[i]))
            return FAIL(error, THRONG_ERROR_LIMIT,
                        "heights[%zu] is %g; a level must lie within %g m of the origin along each axis", i,
                        (double)def->heights[i], (double)THRONG_MAX_COORDINATE);
        box = bounds_add_point(box, (vec3){0, def->heights[i], 0});
    }
    TRY(allocate_geometry(collider, heap, count * sizeof(float), error));
    def->heights = memcpy(collider->geometry, def->heights, count * sizeof(float));
    collider->local_box = box;
    collider->geometry_hash = hash_bytes(0, def->heights, count * sizeof(float));
    return THRONG_OK;
}

uint64_t thg_hash_tiles(const collider *grid, size_t first, size_t end)
{
    size_t count = (size_t)grid->def.columns * (size_t)grid->def.rows;
    uint64_t sum = 0;
    for (size_t at = first - first % TILES_PER_HASH; at < end; at += TILES_PER_HASH)
        sum += hash_bytes(hash_add(0, at), collider_tiles(grid) + at,
                          count - at < TILES_PER_HASH ? count - at : TILES_PER_HASH);
    return sum;
}

static throng_status copy_tiles(collider *collider, heap *heap, const uint8_t *tiles, throng_error *error)
{
    const throng_collider_def *def = &collider->def;
    size_t count = (size_t)def->columns * (size_t)def->rows;
    TRY(allocate_geometry(collider, heap, count, error));
    memcpy(collider->geometry, tiles, count);
    collider->geometry_hash = thg_hash_tiles(collider, 0, count);
    collider->local_box =
        (bounds){{0, 0, 0}, {(float)def->columns * def->spacing, def->length, (float)def->rows * def->spacing}};
    return THRONG_OK;
}

throng_status thg_collider_copy_geometry(collider *collider, heap *heap, const uint8_t *tiles, throng_error *error)
{
    const throng_collider_def *def = &collider->def;
    vec3 half = def->shape == THRONG_SHAPE_BOX ? def->half_extents : vec3_splat(def->radius);
    switch (def->shape) {
    case THRONG_SHAPE_MESH: return copy_mesh(collider, heap, error);
    case THRONG_SHAPE_HEIGHTFIELD: return copy_heightfield(collider, heap, error);
    case THRONG_SHAPE_TILE_GRID: return copy_tiles(collider, heap, tiles, error);
    case THRONG_SHAPE_CAPSULE: half.y += def->length / 2; break;
    default: break;
    }
    collider->local_box = bounds_around((vec3){0, 0, 0}, half);
    return THRONG_OK;
}

void thg_collider_release_geometry(collider *collider, heap *heap)
{
    if (collider->ref_count && --*collider->ref_count) return;
    thg_heap_free(heap, collider->ref_count);
    thg_aabb_tree_destroy(&collider->triangle_tree, heap);
}
