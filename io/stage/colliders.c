// Adding, moving and removing a scene's colliders and flow modifiers.
#include "stage/stage.h"

#include <math.h>

throng_status thg_io_stage_add_collider(throng_stage *stage, int32_t index, throng_error *error)
{
    const scene_collider *from = &stage->scene->colliders[index];
    node at = node_with_error(from->at, error);
    return thg_io_check_world_call(stage, &at,
                                   throng_world_add_collider(stage->world, &from->def, &stage->colliders[index].id));
}

throng_status thg_io_stage_add_or_set_modifier(throng_stage *stage, int32_t index, const scene_modifier *from,
                                               throng_error *error)
{
    throng_modifier_def def = from->def;
    if (from->collider != NONE) def.collider = stage->colliders[from->collider].id;
    throng_modifier_id *id = &stage->modifiers[index];
    node at = node_with_error(from->at, error);
    return thg_io_check_world_call(stage, &at,
                                   id->generation ? throng_modifier_set(stage->world, *id, &def)
                                                  : throng_modifier_create(stage->world, &def, id));
}

static throng_quat of_length_one(throng_quat q, float sign)
{
    float scale = sign / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (throng_quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

throng_status thg_io_start_collider_move(throng_stage *stage, const node *at, const action *act)
{
    stage_collider *moved = &stage->colliders[act->subject];
    throng_collider_def now = throng_default_collider_def(THRONG_SHAPE_BOX);
    TRY(thg_io_node_prefix_error(at, throng_world_get_collider(stage->world, moved->id, &now, at->error)));
    throng_quat from = now.rotation,
                to = node_has(at, "rotation_deg") ? thg_io_quat_from_euler_degrees(act->move.rotation_deg) : from;
    float agreement = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    *moved = (stage_collider){
        moved->id,
        act->at,
        {now.position, node_has(at, "position") ? act->move.position : now.position},
        {of_length_one(from, 1), of_length_one(to, agreement < 0 ? -1 : 1)},
        0,
        (int32_t)fmax(fmin(floor((double)act->move.duration / stage->scene->settings.timestep + 0.5), INT32_MAX), 1)};
    return THRONG_OK;
}

static float between(float from, float to, float share) { return share == 1 ? to : from + (to - from) * share; }

throng_status thg_io_stage_move_colliders(throng_stage *stage, throng_error *error)
{
    for (int32_t i = 0; i < stage->scene->collider_names.count; i++) {
        stage_collider *moved = &stage->colliders[i];
        if (moved->steps_done == moved->steps) continue;
        float share = (float)++moved->steps_done / (float)moved->steps;
        const throng_vec3 *ends = moved->positions;
        const throng_quat *turns = moved->rotations;
        throng_vec3 position = {between(ends[0].x, ends[1].x, share), between(ends[0].y, ends[1].y, share),
                                between(ends[0].z, ends[1].z, share)};
        throng_quat rotation = {between(turns[0].x, turns[1].x, share), between(turns[0].y, turns[1].y, share),
                                between(turns[0].z, turns[1].z, share), between(turns[0].w, turns[1].w, share)};
        node at = node_with_error(moved->move, error);
        TRY(thg_io_check_world_call(stage, &at,
                                    throng_world_move_collider(stage->world, moved->id, position, rotation)));
    }
    return THRONG_OK;
}
