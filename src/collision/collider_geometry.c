// Checks and copies the arrays of a new collider.
#include "base/error.h"
#include "base/hash.h"
#include "base/strided.h"
#include "collision/colliders.h"
#include "collision/solids.h"

// A mesh's local coordinates may run further than the world's, since its position may bring them back.
#define MAX_LOCAL_COORDINATE (2 * THRONG_MAX_COORDINATE)
enum { TILES_PER_HASH = 256 };

typedef struct indexed_triangles {
    const vec3 *vertices;
    const uint32_t *indices;
} indexed_triangles;

// An aabb_item_fn for a tree of triangles, whose context is an indexed_triangles.
static aabb_node describe_triangle(int32_t triangle, const void *context)
{
    const indexed_triangles *mesh = context;
    const uint32_t *corners = mesh->indices + 3 * (size_t)triangle;
    return (aabb_node){
        bounds_of_triangle(mesh->vertices[corners[0]], mesh->vertices[corners[1]], mesh->vertices[corners[2]]), {1, 1}};
}

static throng_status build_triangle_tree(collider *collider, heap *heap, indexed_triangles mesh, int32_t count,
                                         throng_error *error)
{
    if (!thg_aabb_tree_build(&collider->triangle_tree, heap, count, describe_triangle, &mesh))
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a mesh of %d triangles", count);
    collider->local_box = collider->triangle_tree.nodes[0].box;
    return THRONG_OK;
}

throng_status thg_triangle_mesh_allocate(triangle_mesh *mesh, heap *heap, int32_t vertex_count, int32_t max_triangles,
                                         throng_error *error)
{
    _Static_assert(sizeof(vec3) == 3 * sizeof(uint32_t), "a vertex and a triangle take the same room");
    mesh->vertices = thg_heap_allocate(heap, (size_t)vertex_count + (size_t)max_triangles, sizeof(vec3));
    if (!mesh->vertices) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for %d triangles", max_triangles);
    mesh->indices = (uint32_t *)(void *)(mesh->vertices + vertex_count);
    mesh->triangle_count = 0;
    return THRONG_OK;
}

// Notes the scale of a mesh or a heightfield, whose arrays stay as they were given, and scales its local box.
static void apply_scale_to_bounds(collider *collider)
{
    vec3 scale = collider->def.scale;
    bounds box = collider->unscaled_box = collider->local_box;
    collider->scales_arrays = scale.x != 1 || scale.y != 1 || scale.z != 1;
    collider->local_box =
        bounds_add_point(bounds_add_point(EMPTY_BOUNDS, vec3_multiply(box.min, scale)), vec3_multiply(box.max, scale));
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

// Copies a def's vertices to the start of new geometry, which has `more_bytes` of room after them.
static throng_status copy_vertices(collider *collider, heap *heap, size_t more_bytes, throng_error *error)
{
    throng_collider_def *def = &collider->def;
    TRY(allocate_geometry(collider, heap, (size_t)def->vertex_count * sizeof(vec3) + more_bytes, error));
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
    def->vertices = vertices;
    def->vertex_stride = 0;
    return THRONG_OK;
}

static throng_status copy_mesh(collider *collider, heap *heap, throng_error *error)
{
    throng_collider_def *def = &collider->def;
    size_t index_count = 3 * (size_t)def->triangle_count, vertex_bytes = (size_t)def->vertex_count * sizeof(vec3);
    TRY(copy_vertices(collider, heap, index_count * sizeof(uint32_t), error));
    for (size_t i = 0; i < index_count; i++)
        if (def->indices[i] >= (uint32_t)def->vertex_count)
            return FAIL(error, THRONG_ERROR_ARGUMENT, "indices[%zu] is %u; it must be below vertex_count, %d", i,
                        def->indices[i], def->vertex_count);
    def->indices = memcpy((char *)collider->geometry + vertex_bytes, def->indices, index_count * sizeof(uint32_t));
    TRY(build_triangle_tree(collider, heap, (indexed_triangles){def->vertices, def->indices}, def->triangle_count,
                            error));
    apply_scale_to_bounds(collider);
    collider->geometry_hash = hash_bytes(0, def->vertices, vertex_bytes + index_count * sizeof(uint32_t));
    return THRONG_OK;
}

static throng_status copy_solid(collider *collider, heap *heap, throng_error *error)
{
    const throng_collider_def *def = &collider->def;
    const triangle_mesh *solid = &collider->solid;
    if (shape_is_outlined(def->shape)) {
        TRY(copy_vertices(collider, heap, 0, error));
        collider->geometry_hash = hash_bytes(0, def->vertices, (size_t)def->vertex_count * sizeof(vec3));
    } else {
        // It has no arrays, but its mesh is shared by the same count of references.
        TRY(allocate_geometry(collider, heap, 0, error));
    }
    TRY(thg_make_solid(&collider->solid, heap, def, error));
    return build_triangle_tree(collider, heap, (indexed_triangles){solid->vertices, solid->indices},
                               solid->triangle_count, error);
}

static throng_status copy_heightfield(collider *collider, heap *heap, throng_error *error)
{
    throng_collider_def *def = &collider->def;
    size_t count = (size_t)def->columns * (size_t)def->rows;
    bounds box = {{0, INFINITY, 0},
                  {(float)(def->columns - 1) * def->spacing, -INFINITY, (float)(def->rows - 1) * def->spacing}};
    for (size_t i = 0; i < count; i++) {
        if (def->heights[i] == THRONG_HOLE) continue;
        if (!is_in_range(def->heights[i]))
            return FAIL(error, THRONG_ERROR_LIMIT,
                        "heights[%zu] is %g; a level must lie within %g m of the origin along each axis", i,
                        (double)def->heights[i], (double)THRONG_MAX_COORDINATE);
        box = bounds_add_point(box, (vec3){0, def->heights[i], 0});
    }
    if (box.min.y > box.max.y) return FAIL(error, THRONG_ERROR_ARGUMENT, "heights are all holes");
    TRY(allocate_geometry(collider, heap, count * sizeof(float), error));
    def->heights = memcpy(collider->geometry, def->heights, count * sizeof(float));
    collider->local_box = box;
    apply_scale_to_bounds(collider);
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
    if (thg_def_is_solid(def)) return copy_solid(collider, heap, error);
    vec3 half = def->shape == THRONG_SHAPE_BOX ? def->half_extents : vec3_splat(def->radius);
    switch (def->shape) {
    case THRONG_SHAPE_MESH: return copy_mesh(collider, heap, error);
    case THRONG_SHAPE_HEIGHTFIELD: return copy_heightfield(collider, heap, error);
    case THRONG_SHAPE_TILE_GRID: return copy_tiles(collider, heap, tiles, error);
    case THRONG_SHAPE_CAPSULE: half.y += def->length / 2; break;
    default: break;
    }
    collider->local_box = bounds_around((vec3){0, 0, 0}, vec3_multiply(half, vec3_abs(def->scale)));
    return THRONG_OK;
}

void thg_collider_release_geometry(collider *collider, heap *heap)
{
    if (collider->ref_count && --*collider->ref_count) return;
    thg_heap_free(heap, collider->ref_count);
    thg_heap_free(heap, collider->solid.vertices);
    thg_aabb_tree_destroy(&collider->triangle_tree, heap);
}
