// The colliders and the flow modifiers that a scene describes itself.
#include "scene/scene.h"

#include <string.h>

#define RADIANS_PER_DEGREE 0.017453292519943295

#define ROTATION_KEY                                                                                    \
    PARAM_ROW(rotation_deg, VEC3, "deg", 0, -3600, 3600,                                                \
              "Its rotation as angles about X, Y and Z, which turn it about Z first, then X, then Y."), \
        .absent = "see rotation"

#define OWNER collider_keys
static const key_schema collider_key_list[] = {
    {TEXT_KEY(name, "What the timeline and flow modifiers know it by.")},
    {ROTATION_KEY},
    {SHAPED_KEY("vertices", POINTS, "A mesh's corners.")},
    {SHAPED_KEY("triangles", POINTS,
                "A mesh's triangles, each as three indices of vertices, anticlockwise seen from its front.")},
};
const form thg_io_collider_schema = {"collider", "A box, a sphere, a capsule or a small mesh.", KEYS(collider_key_list),
                                     .def = "collider_def",
                                     .omitted = (const char *const[]){"columns", "rows", "spacing", NULL}};

static const key_schema collider_move_keys[] = {
    {TEXT_KEY(name, "Which collider."), .required = true},
    {POINT_KEY(position, "Where it goes."), .absent = "it stays"},
    {PARAM_ROW(rotation_deg, VEC3, "deg", 0, -3600, 3600, "The rotation that it turns to, by the shortest way."),
     .absent = "it does not turn"},
    {FLOAT_KEY(duration, "s", 0, 0, 1e6, "How long it takes, at an even speed; 0 is one step.")},
};
#undef OWNER
const form thg_io_collider_move_schema = {"collider_move", "A move of a collider, which sweeps agents ahead of it.",
                                          KEYS(collider_move_keys)};

typedef struct modifier_keys {
    const char *name, *collider;
} modifier_keys;

#define OWNER modifier_keys
static const key_schema modifier_key_list[] = {
    {TEXT_KEY(name, "What the timeline knows it by.")},
    {TEXT_KEY(collider, "The name of a collider that it rides on.")},
};
#undef OWNER
const form thg_io_modifier_schema = {"modifier", "A box or a disc that blocks agents, changes routes, or both.",
                                     KEYS(modifier_key_list), .def = "modifier_def"};

static throng_quat product(throng_quat a, throng_quat b)
{
    return (throng_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                         a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

// By way of the core's own sine, which is the same on every system.
throng_quat thg_io_quat_from_euler_degrees(throng_vec3 angles)
{
    throng_quat x = throng_quat_of_yaw((float)(angles.x * RADIANS_PER_DEGREE)),
                y = throng_quat_of_yaw((float)(angles.y * RADIANS_PER_DEGREE));
    throng_quat z = throng_quat_of_yaw((float)(angles.z * RADIANS_PER_DEGREE));
    return product(product(y, (throng_quat){x.y, 0, 0, x.w}), (throng_quat){0, 0, z.y, z.w});
}

static throng_status read_mesh(throng_scene *scene, const node *at, throng_collider_def *def)
{
    point_list vertices, triangles;
    TRY(thg_io_read_points(scene, at, "vertices", &vertices));
    TRY(thg_io_read_points(scene, at, "triangles", &triangles));
    if (!triangles.count) return BAD_NODE(at, " needs \"vertices\" and \"triangles\", since it is a mesh");
    uint32_t *indices = thg_io_scene_allocate(scene, 3 * (size_t)triangles.count, sizeof *indices);
    if (!indices) return NO_MEMORY(at->error);
    node list = thg_io_node_member(at, "triangles");
    for (int32_t i = 0; i < 3 * triangles.count; i++) {
        const throng_vec3 *corners = &triangles.points[i / 3];
        float index = i % 3 == 0 ? corners->x : i % 3 == 1 ? corners->y : corners->z;
        node triangle = thg_io_node_element(&list, (size_t)i / 3);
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

// Refuses the keys of other shapes.
static throng_status check_shape(const node *at, throng_shape shape)
{
    static const struct {
        const char *key;
        unsigned shapes;
    } uses[] = {{"half_extents", 1 << THRONG_SHAPE_BOX},
                {"radius", 1 << THRONG_SHAPE_SPHERE | 1 << THRONG_SHAPE_CAPSULE},
                {"length", 1 << THRONG_SHAPE_CAPSULE},
                {"vertices", 1 << THRONG_SHAPE_MESH},
                {"triangles", 1 << THRONG_SHAPE_MESH}};
    node given = thg_io_node_member(at, "shape");
    if (shape > THRONG_SHAPE_MESH)
        return MUST_BE(&given, "box, sphere, capsule or mesh; the others come from the level's \"file\" or \"rows\"");
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (!(uses[i].shapes >> shape & 1)) TRY(thg_io_forbid_key(at, uses[i].key, "it is for another \"shape\""));
    return THRONG_OK;
}

throng_status thg_io_collider_add(throng_scene *scene, const node *at, int32_t *index)
{
    scene_collider *added = &scene->colliders[scene->collider_names.count];
    collider_keys own;
    int which;
    added->def = throng_default_collider_def(THRONG_SHAPE_BOX);
    TRY(thg_io_read_new_object(at, &thg_io_collider_schema, &own, &added->def));
    TRY(check_shape(at, added->def.shape));
    TRY(thg_io_find_exclusive_key(at, (const char *[]){"rotation_deg", "rotation", NULL}, false, &which));
    if (which == 0) added->def.rotation = thg_io_quat_from_euler_degrees(own.rotation_deg);
    if (added->def.shape == THRONG_SHAPE_MESH) TRY(read_mesh(scene, at, &added->def));
    added->at = thg_io_keep_node(scene, at);
    return added->at ? thg_io_names_add(&scene->collider_names, at, own.name, index) : NO_MEMORY(at->error);
}

throng_status thg_io_collider_find(const throng_scene *scene, const node *at, int32_t *index)
{
    TRY(thg_io_names_find(&scene->collider_names, at, json_string_value(at->value), index));
    return scene->colliders[*index].removed
               ? BAD_NODE(at, " is %s, which has been removed by then", thg_io_node_value_text(at).text)
               : THRONG_OK;
}

throng_status thg_io_modifier_find(const throng_scene *scene, const node *at, int32_t *index)
{
    TRY(thg_io_names_find(&scene->modifier_names, at, json_string_value(at->value), index));
    const scene_modifier *found = &scene->latest_modifiers[*index];
    bool is_gone = found->removed || (found->collider != NONE && scene->colliders[found->collider].removed);
    return is_gone ? BAD_NODE(at, " is %s, which has been removed by then", thg_io_node_value_text(at).text)
                   : THRONG_OK;
}

throng_status thg_io_modifier_read(throng_scene *scene, const node *at, scene_modifier *modifier)
{
    TRY(thg_io_read_object(at, &thg_io_modifier_schema, &(modifier_keys){0}, &modifier->def));
    if (modifier->def.shape != THRONG_MODIFIER_DISC)
        TRY(thg_io_forbid_key(at, "radius", "it is for the \"shape\" disc"));
    if (modifier->def.route != THRONG_ROUTE_COSTLY)
        TRY(thg_io_forbid_key(at, "cost", "it is for the \"route\" costly"));
    node carrier = thg_io_node_member(at, "collider");
    if (carrier.value) TRY(thg_io_collider_find(scene, &carrier, &modifier->collider));
    modifier->at = thg_io_keep_node(scene, at);
    return modifier->at ? THRONG_OK : NO_MEMORY(at->error);
}

throng_status thg_io_modifier_add(throng_scene *scene, const node *at, int32_t *index)
{
    scene_modifier *added = &scene->modifiers[scene->modifier_names.count];
    *added = (scene_modifier){.def = throng_default_modifier_def(), .collider = NONE};
    TRY(thg_io_modifier_read(scene, at, added));
    TRY(thg_io_names_add(&scene->modifier_names, at, json_string_value(json_object_get(at->value, "name")), index));
    scene->latest_modifiers[*index] = *added;
    return THRONG_OK;
}
