// Godot's 3D shapes, CSG and grid maps as Throng's colliders.
#include "level/shapes.h"

#include <math.h>

// How far an endless plane reaches from its origin, in metres.
#define PLANE_REACH 2000.0f

static void add_faces(const collider_source *source, gd_value faces, const gd_transform3d *transform)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_MESH);
    def.triangle_count = gd_size(faces) / 3;
    uint32_t count = 3 * (uint32_t)def.triangle_count, *indices = gd_scratch(count, sizeof *indices);
    // Godot's front faces run the other way round, unless the transform mirrors them.
    bool is_mirrored = gd_to_float(gd_call(gd_from_bytes(GD_BASIS, transform->rows), "determinant")) < 0;
    for (uint32_t i = 0; i < count; i++) indices[i] = is_mirrored ? i : count - 1 - i;
    def.indices = indices;
    add_vertex_collider(source, &def, transform, gd_read(faces), (int32_t)count);
}

static void add_height_map(const collider_source *source, gd_value shape, const gd_transform3d *transform)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_HEIGHTFIELD);
    def.columns = (int32_t)gd_to_int(gd_get(shape, "map_width"));
    def.rows = (int32_t)gd_to_int(gd_get(shape, "map_depth"));
    def.spacing = 1;
    gd_value data = gd_get(shape, "map_data");
    const float *given = gd_read(data);
    size_t count = (size_t)gd_size(data);
    float *heights = gd_scratch(count, sizeof *heights), highest = 0;
    for (size_t i = 0; i < count; i++) {
        // Godot's own physics takes NaN for a hole, and Jolt the largest float too.
        heights[i] = fabsf(given[i]) < THRONG_HOLE ? given[i] : THRONG_HOLE;
        if (heights[i] != THRONG_HOLE) highest = fmaxf(highest, fabsf(heights[i]));
    }
    def.heights = heights;
    // Godot centres a height map on its origin.
    gd_transform3d corner = *transform;
    corner.origin =
        transform_point(transform, (throng_vec3){(float)(1 - def.columns) / 2, 0, (float)(1 - def.rows) / 2});
    add_collider(source, &def, &corner, (throng_vec3){(float)def.columns, highest, (float)def.rows});
}

// An endless plane becomes a very wide slab below it.
static void add_boundary(const collider_source *source, gd_value shape, const gd_transform3d *transform)
{
    gd_value plane = gd_call(gd_get(shape, "plane"), "normalized"), normal = gd_get(plane, "normal");
    gd_value rotation = gd_construct(GD_QUATERNION, (gd_value[]){gd_vector3((throng_vec3){0, 1, 0}), normal}, 2);
    gd_transform3d on_plane;
    gd_to_bytes(gd_construct(GD_BASIS, &rotation, 1), GD_BASIS, on_plane.rows, sizeof on_plane.rows);
    throng_vec3 up = gd_to_vector3(normal);
    float depth = gd_to_float(gd_get(plane, "d")) - 0.5f;
    on_plane.origin = (throng_vec3){up.x * depth, up.y * depth, up.z * depth};
    gd_transform3d placed = multiply_transforms(transform, &on_plane);
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    def.half_extents = (throng_vec3){PLANE_REACH, 0.5f, PLANE_REACH};
    add_collider(source, &def, &placed, def.half_extents);
}

void add_shape_3d(const collider_source *source, gd_value shape, const gd_transform3d *transform)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    if (gd_is(shape, "BoxShape3D")) {
        throng_vec3 size = gd_to_vector3(gd_get(shape, "size"));
        const float least = 0.001f;
        def.half_extents = (throng_vec3){fmaxf(size.x / 2, least), fmaxf(size.y / 2, least), fmaxf(size.z / 2, least)};
        add_collider(source, &def, transform, def.half_extents);
    } else if (gd_is(shape, "SphereShape3D") || gd_is(shape, "CapsuleShape3D") || gd_is(shape, "CylinderShape3D")) {
        def.shape = gd_is(shape, "SphereShape3D")    ? THRONG_SHAPE_SPHERE
                    : gd_is(shape, "CapsuleShape3D") ? THRONG_SHAPE_CAPSULE
                                                     : THRONG_SHAPE_CYLINDER;
        def.radius = gd_to_float(gd_get(shape, "radius"));
        float height = def.shape == THRONG_SHAPE_SPHERE ? 2 * def.radius : gd_to_float(gd_get(shape, "height"));
        if (def.shape != THRONG_SHAPE_SPHERE)
            def.length = def.shape == THRONG_SHAPE_CAPSULE ? fmaxf(height - 2 * def.radius, 0) : height;
        add_collider(source, &def, transform, (throng_vec3){def.radius, height / 2, def.radius});
    } else if (gd_is(shape, "ConvexPolygonShape3D")) {
        gd_value points = gd_get(shape, "points");
        def.shape = THRONG_SHAPE_CONVEX_HULL;
        add_vertex_collider(source, &def, transform, gd_read(points), gd_size(points));
    } else if (gd_is(shape, "ConcavePolygonShape3D")) {
        add_faces(source, gd_call(shape, "get_faces"), transform);
    } else if (gd_is(shape, "HeightMapShape3D")) {
        add_height_map(source, shape, transform);
    } else if (gd_is(shape, "WorldBoundaryShape3D")) {
        add_boundary(source, shape, transform);
    }
    // The one shape that is left, a separation ray, has no volume.
}

void add_csg(collider_source *source)
{
    gd_value node = source->node;
    if (!gd_to_bool(gd_call(node, "is_root_shape")) || !gd_to_bool(gd_get(node, "use_collision")) ||
        !choose_layer(source, gd_call(node, "get_collision_layer")))
        return;
    gd_transform3d transform = global_transform_of(node);
    // Godot would build its faces only at the end of the frame.
    gd_call(node, "_update_shape");
    add_shape_3d(source, gd_call(node, "bake_collision_shape"), &transform);
}

void add_grid_map(collider_source *source)
{
    gd_value node = source->node, library = gd_get(node, "mesh_library");
    if (gd_is_nil(library) || !choose_layer(source, gd_get(node, "collision_layer"))) return;
    gd_transform3d map = global_transform_of(node);
    gd_value cells = gd_call(node, "get_used_cells"), items = gd_call(library, "get_item_list");
    float scale = gd_to_float(gd_get(node, "cell_scale"));
    for (int32_t i = 0, count = gd_size(cells); i < count; i++) {
        gd_scope scope = gd_open_scope(NULL);
        gd_value cell = gd_at(cells, i), item = gd_call(node, "get_cell_item", cell);
        gd_transform3d local = {.origin = gd_to_vector3(gd_call(node, "map_to_local", cell))};
        gd_value basis = gd_call(gd_call(node, "get_cell_item_basis", cell), "scaled",
                                 gd_vector3((throng_vec3){scale, scale, scale}));
        gd_to_bytes(basis, GD_BASIS, local.rows, sizeof local.rows);
        gd_transform3d in_cell = multiply_transforms(&map, &local);
        // An item's list holds each shape and then its transform.
        gd_value shapes =
            gd_to_bool(gd_call(items, "has", item)) ? gd_call(library, "get_item_shapes", item) : gd_nil();
        for (int32_t k = 0, size = gd_size(shapes); k + 1 < size; k += 2) {
            gd_transform3d in_item = transform_of(gd_at(shapes, k + 1)),
                           placed = multiply_transforms(&in_cell, &in_item);
            add_shape_3d(source, gd_at(shapes, k), &placed);
        }
        gd_close_scope(scope);
    }
}
