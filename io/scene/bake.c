// Baking a scene's level without a world.
#include "level/level_file.h"
#include "scene/scene.h"
#include "support/defs.h"

#include <math.h>

static throng_status bake_alone(const throng_scene *scene, throng_bake_def def, throng_level *level,
                                throng_surface **surface, throng_error *error)
{
    const scene_level *from = &scene->level;
    if (from->saved_surface.data)
        return throng_level_load_surface(level, from->saved_surface.data, from->saved_surface.length, surface, error);
    if (from->file) TRY(throng_level_file_add_to_level(from->file, level, error));
    for (int32_t i = 0; i < scene->starting_colliders; i++)
        TRY(throng_level_add_collider(level, &scene->colliders[i].def, NULL, error));
    // As a world would choose it. Tiles alone keep their corridors either way.
    bool has_tiles_alone = from->file && from->file->pieces[0].tiles && !scene->starting_colliders;
    float smallest = INFINITY;
    for (int32_t i = 0; i < scene->archetype_names.count; i++) smallest = fminf(smallest, scene->archetypes[i].radius);
    if (def.clearance_radius < 0 && !has_tiles_alone && isfinite(smallest)) def.clearance_radius = smallest;
    return throng_level_bake(level, &def, surface, error);
}

throng_status throng_scene_bake(const throng_scene *scene, const throng_bake_def *def, int32_t threads,
                                throng_surface **surface, throng_error *error)
{
    REQUIRE(error, scene);
    if (!scene->level.at)
        return FAIL(error, THRONG_ERROR_STATE, "%s: the scene has no level", thg_io_path_for_message(scene->doc.name));
    throng_bake_def bake = scene->level.bake;
    if (def) TRY(thg_io_import_def(def, sizeof bake, &bake, sizeof bake, error));
    throng_level_def level_def = throng_default_level_def();
    level_def.threads = threads;
    throng_level *level;
    TRY(throng_level_create(&level_def, &level, error));
    node at = node_with_error(scene->level.at, error);
    throng_status status = thg_io_node_prefix_error(&at, bake_alone(scene, bake, level, surface, error));
    throng_level_destroy(level);
    return status;
}
