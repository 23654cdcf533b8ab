// Reads the instances of a glTF node, from the extension EXT_mesh_gpu_instancing.
#include "level/mesh_import.h"
#include "support/memory.h"

#include <stdlib.h>

// Composes the instances from their translations, rotations and scales, any of which may be missing.
static throng_status compose_instances(const gltf_file *gltf, const float_array parts[3], transform **instances,
                                       size_t *count)
{
    static const float defaults[3][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    *count = 1;
    for (int i = 0; i < 3; i++)
        if (parts[i].values) *count = parts[i].count;
    for (int i = 0; i < 3; i++)
        if (parts[i].values && (parts[i].count != *count || parts[i].components != (i == 1 ? 4 : 3)))
            return BAD_FILE(gltf->error, "%s: the file is damaged: the attributes of a node's instances do not match",
                            thg_io_path_for_message(gltf->path));
    *instances = thg_io_allocate_zeroed(*count, sizeof **instances);
    if (!*instances) return NO_MEMORY(gltf->error);
    for (size_t k = 0; k < *count; k++) {
        const float *values[3];
        for (int i = 0; i < 3; i++)
            values[i] = parts[i].values ? parts[i].values + k * parts[i].components : defaults[i];
        (*instances)[k] = thg_io_transform_from_parts(values[0], values[1], values[2]);
    }
    return THRONG_OK;
}

throng_status thg_io_mesh_instances(imported_mesh *self, const struct aiNode *node, transform **instances,
                                    size_t *count, throng_error *error)
{
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    const json_t *attributes =
        json_object_get(gltf_extension(thg_io_gltf_node(self, node), "EXT_mesh_gpu_instancing"), "attributes");
    *instances = NULL;
    *count = 0;
    self->gltf.error = error;
    float_array parts[3] = {0};
    throng_status status = THRONG_OK;
    for (int i = 0; status == THRONG_OK && i < 3; i++) {
        const json_t *index = json_object_get(attributes, names[i]);
        if (index)
            status = thg_io_gltf_read_floats(&self->gltf, gltf_element(self->gltf.root, "accessors", index), &parts[i]);
    }
    if (status == THRONG_OK) status = compose_instances(&self->gltf, parts, instances, count);
    for (int i = 0; i < 3; i++) free(parts[i].values);
    return status;
}
