// Running the timeline.
#include "stage/stage.h"

static throng_status change_target(throng_stage *stage, const node *at, const action *act)
{
    stage_target *target = &stage->targets[act->subject];
    throng_target_def def = throng_default_target_def();
    TRY(thg_io_node_prefix_error(at, throng_target_get(stage->world, target->id, &def, at->error)));
    TRY(thg_io_read_object(at, &thg_io_target_schema, &(target_motion){0}, &def));
    if (thg_io_target_has_motion_keys(at) || node_has(at, "position"))
        thg_io_mover_restart(&target->mover, &act->motion);
    else
        target->mover.motion = act->motion;
    return thg_io_check_world_call(stage, at, throng_target_set(stage->world, target->id, &def));
}

static throng_status remove_target(throng_stage *stage, const node *at, stage_target *target)
{
    TRY(thg_io_check_world_call(stage, at, throng_target_destroy(stage->world, target->id)));
    target->id = (throng_target_id){0};
    return THRONG_OK;
}

static throng_status change_archetypes(throng_stage *stage, const node *at)
{
    for (node member = {0}; thg_io_node_next_member(at, &member);) {
        int32_t index;
        throng_archetype_def def = throng_default_archetype_def();
        TRY(thg_io_names_find(&stage->scene->archetype_names, &member, member.key, &index));
        TRY(throng_archetype_get(stage->world, stage_archetype(index), &def, at->error));
        TRY(thg_io_archetype_read(&member, &def));
        TRY(thg_io_check_world_call(stage, &member, throng_archetype_set(stage->world, stage_archetype(index), &def)));
    }
    return THRONG_OK;
}

static throng_status change_settings(throng_stage *stage, const node *at)
{
    throng_settings settings = throng_default_settings();
    TRY(throng_world_get_settings(stage->world, &settings, at->error));
    TRY(thg_io_read_object(at, &thg_io_settings_schema, NULL, &settings));
    return thg_io_check_world_call(stage, at, throng_world_set_settings(stage->world, &settings));
}

static void shift_points(throng_vec3 *points, int32_t count, throng_vec2 origin)
{
    for (int32_t i = 0; i < count; i++)
        points[i] = (throng_vec3){points[i].x - origin.x, points[i].y, points[i].z - origin.z};
}

// The paths and moves that are under way go with the world.
static throng_status shift_origin(throng_stage *stage, const node *at, throng_vec2 origin)
{
    TRY(thg_io_check_world_call(stage, at, throng_world_shift_origin(stage->world, origin)));
    for (int32_t i = 0; i < stage->scene->target_names.count; i++)
        shift_points(stage->targets[i].mover.corners, stage->targets[i].mover.corner_count, origin);
    for (int32_t i = 0; i < stage->scene->collider_names.count; i++)
        shift_points(stage->colliders[i].positions, 2, origin);
    return THRONG_OK;
}

// The level's grid is the first collider that a stage adds.
static throng_status set_tiles(throng_stage *stage, const node *at, const tile_patch *patch)
{
    throng_ref grid = {0};
    throng_world_list(stage->world, THRONG_KIND_COLLIDER, &grid, 1);
    return thg_io_check_world_call(
        stage, at,
        throng_world_set_tiles(stage->world, (throng_collider_id){grid.index, grid.generation}, patch->column,
                               patch->row, patch->columns, patch->rows, patch->tiles));
}

static throng_status run_action(throng_stage *stage, const action *act, throng_error *error)
{
    node at = node_with_error(act->at, error);
    switch (act->kind) {
    case ACTION_SPAWN: return thg_io_stage_spawn_group(stage, act->subject, error);
    case ACTION_DESPAWN:
    case ACTION_RELOCATE:
    case ACTION_ORDER:
    case ACTION_SET_AGENTS: return thg_io_stage_change_group(stage, act, error);
    case ACTION_NOISE: return thg_io_check_world_call(stage, &at, throng_world_make_noise(stage->world, &act->noise));
    case ACTION_SHIFT_ORIGIN: return shift_origin(stage, &at, act->origin);
    case ACTION_SET_TILES: return set_tiles(stage, &at, &act->patch);
    case ACTION_ADD_TARGET: return thg_io_stage_add_target(stage, &at, act->subject);
    case ACTION_SET_TARGET: return change_target(stage, &at, act);
    case ACTION_REMOVE_TARGET: return remove_target(stage, &at, &stage->targets[act->subject]);
    case ACTION_SET_ARCHETYPES: return change_archetypes(stage, &at);
    case ACTION_SET_SETTINGS: return change_settings(stage, &at);
    case ACTION_SET_POINTS_OF_INTEREST:
        return thg_io_check_world_call(stage, &at,
                                       throng_world_set_points_of_interest(stage->world, act->points.points,
                                                                           sizeof(throng_vec3), act->points.count));
    case ACTION_BAKE: return thg_io_check_world_call(stage, &at, throng_world_bake(stage->world, &act->bake));
    case ACTION_ISOLATE: return thg_io_check_world_call(stage, &at, throng_world_isolate(stage->world, act->subject));
    case ACTION_REBAKE:
        return thg_io_check_world_call(stage, &at,
                                       throng_world_rebake(stage->world, act->corners.min, act->corners.max));
    case ACTION_ADD_COLLIDER: return thg_io_stage_add_collider(stage, act->subject, error);
    case ACTION_MOVE_COLLIDER: return thg_io_start_collider_move(stage, &at, act);
    case ACTION_REMOVE_COLLIDER:
        stage->colliders[act->subject].steps = stage->colliders[act->subject].steps_done;
        return thg_io_check_world_call(stage, &at,
                                       throng_world_remove_collider(stage->world, stage->colliders[act->subject].id));
    case ACTION_ADD_MODIFIER:
        return thg_io_stage_add_or_set_modifier(stage, act->subject, &stage->scene->modifiers[act->subject], error);
    case ACTION_SET_MODIFIER: return thg_io_stage_add_or_set_modifier(stage, act->subject, &act->modifier, error);
    case ACTION_REMOVE_MODIFIER:
        return thg_io_check_world_call(stage, &at,
                                       throng_modifier_destroy(stage->world, stage->modifiers[act->subject]));
    default: return thg_io_stage_play(stage, &at, act);
    }
}

throng_status thg_io_stage_run_timeline(throng_stage *stage, throng_error *error)
{
    const throng_scene *scene = stage->scene;
    uint64_t now = throng_world_step_count(stage->world);
    while (stage->next_action < scene->action_count && (uint64_t)scene->actions[stage->next_action].step <= now)
        TRY(run_action(stage, &scene->actions[stage->next_action++], error));
    return THRONG_OK;
}
