// Baking a scene's level without a world.
#include "level/level_file.h"
#include "scene/scene.h"
#include "support/defs.h"

#include <math.h>

static throng_status bake_level(const throng_scene *scene, throng_bake_def def, throng_level *level,
                                throng_surface **surface, throng_error *error)
{
    const scene_level *source = &scene->level;
    if (source->saved_surface.data)
        return throng_level_load_surface(level, source->saved_surface.data, source->saved_surface.length, surface,
                                         error);
    if (source->file) TRY(throng_level_file_add_to_level(source->file, level, error));
    for (int32_t i = 0; i < scene->initial_collider_count; i++)
        TRY(throng_level_add_collider(level, &scene->colliders[i].def, NULL, error));
    // Choose the clearance as a world would: the radius of the smallest archetype. A level of tiles alone needs none,
    // since it keeps its corridors either way.
    bool has_only_tiles = source->file && source->file->colliders[0].tiles && !scene->initial_collider_count;
    float smallest = INFINITY;
    for (int32_t i = 0; i < scene->archetype_names.count; i++) smallest = fminf(smallest, scene->archetypes[i].radius);
    if (def.clearance_radius < 0 && !has_only_tiles && isfinite(smallest)) def.clearance_radius = smallest;
    return throng_level_bake(level, &def, surface, error);
}

throng_status throng_scene_bake(const throng_scene *scene, const throng_bake_def *def, int32_t threads,
                                throng_surface **surface, throng_error *error)
{
    REQUIRE(error, scene);
    if (!scene->level.node)
        return FAIL(error, THRONG_ERROR_STATE, "%s: the scene has no level", thg_io_path_for_message(scene->doc.name));
    throng_bake_def bake = scene->level.bake;
    if (def) TRY(thg_io_import_def(def, sizeof bake, &bake, sizeof bake, error));
    throng_level_def level_def = throng_default_level_def();
    level_def.threads = threads;
    throng_level *level;
    TRY(throng_level_create(&level_def, &level, error));
    doc_node node = node_with_error(scene->level.node, error);
    throng_status status = thg_io_node_prefix_error(&node, bake_level(scene, bake, level, surface, error));
    throng_level_destroy(level);
    return status;
}
