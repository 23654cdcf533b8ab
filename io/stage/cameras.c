// Keeping the world's views in step with a scene's cameras.
#include "stage/stage.h"

static throng_vec3 translate(throng_vec3 point, throng_vec3 offset)
{
    return (throng_vec3){point.x + offset.x, point.y + offset.y, point.z + offset.z};
}

throng_status thg_io_update_camera_views(throng_stage *stage, throng_error *error)
{
    throng_view views[THRONG_MAX_VIEWS];
    int32_t count = 0;
    const camera_list *cameras = stage->script.cameras;
    if (!cameras->count) return THRONG_OK;
    for (const scene_camera *camera = cameras->items; camera < cameras->items + cameras->count; camera++) {
        throng_target_def followed = throng_default_target_def();
        if (camera->target != NO_INDEX &&
            throng_target_get(stage->world, stage->script.targets[camera->target].id, &followed, NULL) != THRONG_OK)
            continue;
        throng_camera_def def = camera->def;
        def.position = translate(def.position, followed.position);
        def.look_at = translate(def.look_at, followed.position);
        TRY(throng_camera_view(&def, &views[count++], error));
    }
    return thg_io_copy_world_error(stage->world, throng_world_set_views(stage->world, views, sizeof *views, count),
                                   error);
}

throng_status thg_io_stage_set_cameras(throng_stage *stage, const doc_node *node, const camera_list *cameras)
{
    stage->script.cameras = cameras;
    if (cameras->count) return thg_io_update_camera_views(stage, node->error);
    return thg_io_check_world_call(stage->world, node, throng_world_set_views(stage->world, NULL, 0, 0));
}
