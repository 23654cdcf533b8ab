// Adding and moving a scene's colliders, and adding and changing the flow modifiers that may ride on them.
#include "stage/stage.h"

#include <math.h>

throng_status thg_io_stage_add_collider(throng_stage *stage, int32_t index, throng_error *error)
{
    const scene_collider *collider = &stage->scene->colliders[index];
    doc_node node = node_with_error(collider->node, error);
    return thg_io_check_world_call(
        stage->world, &node,
        throng_world_add_collider(stage->world, &collider->def, &stage->script.colliders[index].id));
}

throng_status thg_io_stage_add_or_set_modifier(throng_stage *stage, int32_t index, const scene_modifier *modifier,
                                               throng_error *error)
{
    throng_modifier_def def = modifier->def;
    if (modifier->collider != NO_INDEX) def.collider = stage->script.colliders[modifier->collider].id;
    throng_modifier_id *id = &stage->script.modifiers[index];
    doc_node node = node_with_error(modifier->node, error);
    return thg_io_check_world_call(stage->world, &node,
                                   id->generation ? throng_modifier_set(stage->world, *id, &def)
                                                  : throng_modifier_create(stage->world, &def, id));
}

// Returns a quaternion scaled to length 1, and multiplied by `sign`.
static throng_quat quat_normalize(throng_quat q, float sign)
{
    float scale = sign / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (throng_quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

throng_status thg_io_start_collider_move(throng_stage *stage, const doc_node *node, const timeline_action *action)
{
    stage_collider *collider = &stage->script.colliders[action->subject];
    throng_collider_def current = throng_default_collider_def(THRONG_SHAPE_BOX);
    TRY(thg_io_node_prefix_error(node, throng_world_get_collider(stage->world, collider->id, &current, node->error)));
    throng_quat from = current.rotation,
                to = node_has(node, "rotation_deg") ? thg_io_quat_from_euler_degrees(action->move.rotation_deg) : from;
    // A quaternion and its negation are the same rotation. Choose the one nearer the start, to turn the shorter way.
    float dot = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    *collider = (stage_collider){
        collider->id,
        action->node,
        {current.position, node_has(node, "position") ? action->move.position : current.position},
        {quat_normalize(from, 1), quat_normalize(to, dot < 0 ? -1 : 1)},
        0,
        (int32_t)fmax(fmin(floor((double)action->move.duration / stage->scene->settings.timestep + 0.5), INT32_MAX),
                      1)};
    return THRONG_OK;
}

static float lerp(float from, float to, float fraction) { return fraction == 1 ? to : from + (to - from) * fraction; }

throng_status thg_io_stage_move_colliders(throng_stage *stage, throng_error *error)
{
    for (int32_t i = 0; i < stage->scene->collider_names.count; i++) {
        stage_collider *collider = &stage->script.colliders[i];
        if (collider->steps_done == collider->steps) continue;
        float fraction = (float)++collider->steps_done / (float)collider->steps;
        const throng_vec3 *positions = collider->positions;
        const throng_quat *rotations = collider->rotations;
        throng_vec3 position = {lerp(positions[0].x, positions[1].x, fraction),
                                lerp(positions[0].y, positions[1].y, fraction),
                                lerp(positions[0].z, positions[1].z, fraction)};
        throng_quat rotation = {
            lerp(rotations[0].x, rotations[1].x, fraction), lerp(rotations[0].y, rotations[1].y, fraction),
            lerp(rotations[0].z, rotations[1].z, fraction), lerp(rotations[0].w, rotations[1].w, fraction)};
        doc_node node = node_with_error(collider->move, error);
        TRY(thg_io_check_world_call(stage->world, &node,
                                    throng_world_move_collider(stage->world, collider->id, position, rotation)));
    }
    return THRONG_OK;
}
