// Reading a scene's cameras.
#include "scene/entities.h"

typedef struct camera_values {
    const char *follow;
} camera_values;

#define KEY_STRUCT camera_values
static const key_schema camera_keys[] = {
    {TEXT_KEY(follow, "A target from which its two points count."), .when_absent = "it stays"}};
static const char *const omitted_params[] = {"plane", NULL};
const object_schema thg_io_camera_schema = {"camera", "A view that spawners and the recycler keep out of.",
                                            KEYS(camera_keys), .def = "camera_def", .omitted = omitted_params};
#undef KEY_STRUCT

throng_status thg_io_cameras_read(throng_scene *scene, const doc_node *node, camera_list *list)
{
    size_t count = json_array_size(node->value);
    if (count > THRONG_MAX_VIEWS)
        return NODE_FAIL(node, THRONG_ERROR_LIMIT, " has %zu entries; the limit is %d", count, THRONG_MAX_VIEWS);
    *list = (camera_list){thg_io_arena_allocate(&scene->arena, count, sizeof *list->items), (int32_t)count};
    if (!list->items) return NO_MEMORY(node->error);
    for (size_t i = 0; i < count; i++) {
        doc_node entry = thg_io_node_element(node, i);
        throng_camera_def *def = &list->items[i].def;
        scene_references references = NO_REFERENCES;
        throng_camera_def_init(def, sizeof *def);
        TRY(thg_io_read_object(&entry, &thg_io_camera_schema, &(camera_values){0}, def));
        TRY(def->orthographic ? thg_io_forbid_key(&entry, "field_of_view_deg", "the camera is orthographic")
                              : thg_io_forbid_key(&entry, "height", "the camera is not orthographic"));
        TRY(thg_io_read_reference(scene, &entry, "follow", false, &references));
        list->items[i].target = references.target;
    }
    return THRONG_OK;
}
