// Reading the colliders that a scene describes itself.
#include "scene/scene.h"
#include "support/angles.h"

#define ROTATION_KEY                                                                              \
    PARAM_KEY(rotation_deg, VEC3, "deg", 0, -3600, 3600,                                          \
              "The rotation as angles about X, Y and Z, applied about Z first, then X, then Y."), \
        .when_absent = "see rotation"

#define KEY_STRUCT collider_keys
static const key_schema collider_key_list[] = {
    {TEXT_KEY(name, "What the timeline and flow modifiers know it by.")},
    {ROTATION_KEY},
    {COMPOUND_KEY("vertices", POINTS, "The corners of a mesh, a convex hull or a polygon.")},
    {COMPOUND_KEY("triangles", POINTS,
                  "A mesh's triangles, each as three indices of vertices, anticlockwise seen from its front.")},
};
const object_schema thg_io_collider_schema = {"collider", "A simple shape, a convex hull, a polygon or a small mesh.",
                                              KEYS(collider_key_list), .def = "collider_def",
                                              .omitted = (const char *const[]){"columns", "rows", "spacing", NULL}};

static const key_schema collider_move_keys[] = {
    {TEXT_KEY(name, "Which collider."), .required = true},
    {POINT_KEY(position, "The collider's new position."), .when_absent = "it stays"},
    {PARAM_KEY(rotation_deg, VEC3, "deg", 0, -3600, 3600, "The rotation that it turns to, by the shortest way."),
     .when_absent = "it does not turn"},
    {FLOAT_KEY(duration, "s", 0, 0, 1e6, "How long it takes, at an even speed; 0 is one step.")},
};
#undef KEY_STRUCT
const object_schema thg_io_collider_move_schema = {
    "collider_move", "A move of a collider, which sweeps agents ahead of it.", KEYS(collider_move_keys)};

static throng_quat quat_multiply(throng_quat a, throng_quat b)
{
    return (throng_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                         a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

// Uses throng_quat_of_yaw for its sine and cosine, which unlike the C library's are the same on every system.
throng_quat thg_io_quat_from_euler_degrees(throng_vec3 angles)
{
    throng_quat x = throng_quat_of_yaw((float)(angles.x * RADIANS_PER_DEGREE)),
                y = throng_quat_of_yaw((float)(angles.y * RADIANS_PER_DEGREE));
    throng_quat z = throng_quat_of_yaw((float)(angles.z * RADIANS_PER_DEGREE));
    return quat_multiply(quat_multiply(y, (throng_quat){x.y, 0, 0, x.w}), (throng_quat){0, 0, z.y, z.w});
}

static throng_status read_mesh(memory_arena *arena, const doc_node *node, throng_collider_def *def)
{
    point_list vertices, triangles;
    TRY(thg_io_read_points(arena, node, "vertices", &vertices));
    TRY(thg_io_read_points(arena, node, "triangles", &triangles));
    if (!triangles.count) return BAD_NODE(node, " needs \"vertices\" and \"triangles\", since it is a mesh");
    uint32_t *indices = thg_io_arena_allocate(arena, 3 * (size_t)triangles.count, sizeof *indices);
    if (!indices) return NO_MEMORY(node->error);
    doc_node list = thg_io_node_member(node, "triangles");
    for (int32_t i = 0; i < 3 * triangles.count; i++) {
        const throng_vec3 *corners = &triangles.points[i / 3];
        float index = i % 3 == 0 ? corners->x : i % 3 == 1 ? corners->y : corners->z;
        doc_node triangle = thg_io_node_element(&list, (size_t)i / 3);
        if (index < 0 || index >= (float)vertices.count || index != (float)(uint32_t)index)
            return MUST_BE(&triangle, "three indices of the vertices, counted from 0");
        indices[i] = (uint32_t)index;
    }
    def->vertices = vertices.points;
    def->vertex_count = vertices.count;
    def->indices = indices;
    def->triangle_count = triangles.count;
    return THRONG_OK;
}

static throng_status read_vertices(memory_arena *arena, const doc_node *node, throng_collider_def *def)
{
    point_list vertices;
    TRY(thg_io_read_points(arena, node, "vertices", &vertices));
    if (!vertices.count) return BAD_NODE(node, " needs \"vertices\", since it is a convex hull or a polygon");
    def->vertices = vertices.points;
    def->vertex_count = vertices.count;
    return THRONG_OK;
}

// Refuses the keys that belong to other shapes.
static throng_status check_shape_keys(const doc_node *node, throng_shape shape)
{
    static const struct {
        const char *key;
        unsigned shapes;
    } uses[] = {{"half_extents", 1 << THRONG_SHAPE_BOX},
                {"radius", 1 << THRONG_SHAPE_SPHERE | 1 << THRONG_SHAPE_CAPSULE | 1 << THRONG_SHAPE_CYLINDER},
                {"length", 1 << THRONG_SHAPE_CAPSULE | 1 << THRONG_SHAPE_CYLINDER | 1 << THRONG_SHAPE_POLYGON},
                {"vertices", 1 << THRONG_SHAPE_MESH | 1 << THRONG_SHAPE_CONVEX_HULL | 1 << THRONG_SHAPE_POLYGON},
                {"triangles", 1 << THRONG_SHAPE_MESH}};
    doc_node given = thg_io_node_member(node, "shape");
    if (shape == THRONG_SHAPE_HEIGHTFIELD || shape == THRONG_SHAPE_TILE_GRID)
        return MUST_BE(&given, "box, sphere, capsule, cylinder, convex_hull, polygon or mesh; the others come from the "
                               "level's \"file\" or \"rows\"");
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (!(uses[i].shapes >> shape & 1)) TRY(thg_io_forbid_key(node, uses[i].key, "it is for another \"shape\""));
    return THRONG_OK;
}

throng_status thg_io_collider_add(throng_scene *scene, const doc_node *node, int32_t *index)
{
    scene_collider *added = &scene->colliders[scene->collider_names.count];
    collider_keys keys;
    int choice;
    added->def = throng_default_collider_def(THRONG_SHAPE_BOX);
    TRY(thg_io_read_new_object(node, &thg_io_collider_schema, &keys, &added->def));
    TRY(check_shape_keys(node, added->def.shape));
    TRY(thg_io_find_exclusive_key(node, (const char *[]){"rotation_deg", "rotation", NULL}, false, &choice));
    if (choice == 0) added->def.rotation = thg_io_quat_from_euler_degrees(keys.rotation_deg);
    if (added->def.shape == THRONG_SHAPE_MESH) TRY(read_mesh(&scene->arena, node, &added->def));
    if (added->def.shape == THRONG_SHAPE_CONVEX_HULL || added->def.shape == THRONG_SHAPE_POLYGON)
        TRY(read_vertices(&scene->arena, node, &added->def));
    added->node = thg_io_keep_node(&scene->arena, node);
    return added->node ? thg_io_names_add(&scene->collider_names, node, keys.name, index) : NO_MEMORY(node->error);
}

throng_status thg_io_collider_find(const throng_scene *scene, const doc_node *node, int32_t *index)
{
    TRY(thg_io_names_find(&scene->collider_names, node, json_string_value(node->value), index));
    return scene->colliders[*index].removed ? ALREADY_REMOVED(node) : THRONG_OK;
}
