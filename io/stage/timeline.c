// Running the actions of the timeline.
#include "stage/stage.h"

static throng_status change_target(throng_stage *stage, const doc_node *node, const timeline_action *action)
{
    stage_target *target = &stage->script.targets[action->subject];
    throng_target_def def = throng_default_target_def();
    TRY(thg_io_node_prefix_error(node, throng_target_get(stage->world, target->id, &def, node->error)));
    TRY(thg_io_read_object(node, &thg_io_target_schema, &(target_motion){0}, &def));
    if (thg_io_target_has_motion_keys(node) || node_has(node, "position"))
        thg_io_mover_restart(&target->mover, &action->motion);
    else
        target->mover.motion = action->motion;
    return thg_io_check_world_call(stage->world, node, throng_target_set(stage->world, target->id, &def));
}

static throng_status remove_target(throng_stage *stage, const doc_node *node, stage_target *target)
{
    TRY(thg_io_check_world_call(stage->world, node, throng_target_destroy(stage->world, target->id)));
    target->id = (throng_target_id){0};
    return THRONG_OK;
}

static throng_status change_archetypes(throng_stage *stage, const doc_node *node)
{
    for (doc_node member = {0}; thg_io_node_next_member(node, &member);) {
        int32_t index;
        throng_archetype_def def = throng_default_archetype_def();
        TRY(thg_io_names_find(&stage->scene->archetype_names, &member, member.key, &index));
        TRY(throng_archetype_get(stage->world, stage_archetype(index), &def, node->error));
        TRY(thg_io_archetype_read(&member, &def));
        TRY(thg_io_check_world_call(stage->world, &member,
                                    throng_archetype_set(stage->world, stage_archetype(index), &def)));
    }
    return THRONG_OK;
}

static throng_status change_settings(throng_stage *stage, const doc_node *node)
{
    throng_settings settings = throng_default_settings();
    TRY(throng_world_get_settings(stage->world, &settings, node->error));
    TRY(thg_io_read_object(node, &thg_io_settings_schema, NULL, &settings));
    return thg_io_check_world_call(stage->world, node, throng_world_set_settings(stage->world, &settings));
}

static void shift_points(throng_vec3 *points, int32_t count, throng_vec2 origin)
{
    for (int32_t i = 0; i < count; i++)
        points[i] = (throng_vec3){points[i].x - origin.x, points[i].y, points[i].z - origin.z};
}

// Shifts the world's origin, and with it the paths of targets and the moves of colliders that are in progress.
static throng_status shift_origin(throng_stage *stage, const doc_node *node, throng_vec2 origin)
{
    TRY(thg_io_check_world_call(stage->world, node, throng_world_shift_origin(stage->world, origin)));
    for (int32_t i = 0; i < stage->scene->target_names.count; i++)
        shift_points(stage->script.targets[i].mover.waypoints, stage->script.targets[i].mover.waypoint_count, origin);
    for (int32_t i = 0; i < stage->scene->collider_names.count; i++)
        shift_points(stage->script.colliders[i].positions, 2, origin);
    return THRONG_OK;
}

// Replaces tiles of the level's grid, which is the first collider that a stage adds.
static throng_status set_tiles(throng_stage *stage, const doc_node *node, const tile_patch *patch)
{
    throng_ref grid = {0};
    throng_world_list(stage->world, THRONG_KIND_COLLIDER, &grid, 1);
    return thg_io_check_world_call(
        stage->world, node,
        throng_world_set_tiles(stage->world, (throng_collider_id){grid.index, grid.generation}, patch->column,
                               patch->row, patch->columns, patch->rows, patch->tiles));
}

static throng_status trigger_director(throng_stage *stage, const doc_node *node, int32_t index)
{
    throng_director_id director = ID_FROM_REF(throng_director_id, stage->script.entities[ENTITY_DIRECTOR][index]);
    return thg_io_check_world_call(stage->world, node, throng_director_trigger(stage->world, director));
}

static throng_status run_action(throng_stage *stage, const timeline_action *action, throng_error *error)
{
    doc_node node = node_with_error(action->node, error);
    switch (action->kind) {
    case ACTION_SPAWN: return thg_io_stage_spawn_group(stage, action->subject, error);
    case ACTION_DESPAWN:
    case ACTION_RELOCATE:
    case ACTION_ORDER:
    case ACTION_SET_AGENTS: return thg_io_stage_change_group(stage, action, error);
    case ACTION_NOISE:
        return thg_io_check_world_call(stage->world, &node, throng_world_make_noise(stage->world, &action->noise));
    case ACTION_SHIFT_ORIGIN: return shift_origin(stage, &node, action->origin);
    case ACTION_SET_TILES: return set_tiles(stage, &node, &action->patch);
    case ACTION_ADD_TARGET: return thg_io_stage_add_target(stage, &node, action->subject);
    case ACTION_SET_TARGET: return change_target(stage, &node, action);
    case ACTION_REMOVE_TARGET: return remove_target(stage, &node, &stage->script.targets[action->subject]);
    case ACTION_SET_ARCHETYPES: return change_archetypes(stage, &node);
    case ACTION_SET_SETTINGS: return change_settings(stage, &node);
    case ACTION_SET_POINTS_OF_INTEREST:
        return thg_io_check_world_call(stage->world, &node,
                                       throng_world_set_points_of_interest(stage->world, action->points.points,
                                                                           sizeof(throng_vec3), action->points.count));
    case ACTION_BAKE:
        return thg_io_check_world_call(stage->world, &node, throng_world_bake(stage->world, &action->bake));
    case ACTION_ISOLATE:
        return thg_io_check_world_call(stage->world, &node, throng_world_isolate(stage->world, action->subject));
    case ACTION_REBAKE:
        return thg_io_check_world_call(stage->world, &node,
                                       throng_world_rebake(stage->world, action->corners.min, action->corners.max));
    case ACTION_ADD_COLLIDER: return thg_io_stage_add_collider(stage, action->subject, error);
    case ACTION_MOVE_COLLIDER: return thg_io_start_collider_move(stage, &node, action);
    case ACTION_REMOVE_COLLIDER:
        stage->script.colliders[action->subject].steps = stage->script.colliders[action->subject].steps_done;
        return thg_io_check_world_call(
            stage->world, &node,
            throng_world_remove_collider(stage->world, stage->script.colliders[action->subject].id));
    case ACTION_ADD_MODIFIER:
        return thg_io_stage_add_or_set_modifier(stage, action->subject, &stage->scene->modifiers[action->subject],
                                                error);
    case ACTION_SET_MODIFIER: return thg_io_stage_add_or_set_modifier(stage, action->subject, &action->modifier, error);
    case ACTION_REMOVE_MODIFIER:
        return thg_io_check_world_call(stage->world, &node,
                                       throng_modifier_destroy(stage->world, stage->script.modifiers[action->subject]));
    case ACTION_SET_CAMERAS: return thg_io_stage_set_cameras(stage, &node, &action->cameras);
    case ACTION_DAMAGE:
    case ACTION_BLAST:
    case ACTION_FIRE:
    case ACTION_REPAIR_PROP: return thg_io_stage_run_combat_action(stage, &node, action);
    case ACTION_TRIGGER_DIRECTOR: return trigger_director(stage, &node, action->subject);
    case ACTION_ADD_ENTITY:
    case ACTION_SET_ENTITY: return thg_io_stage_add_or_set_entity(stage, action->entity, action->subject, &node);
    case ACTION_REMOVE_ENTITY: return thg_io_stage_remove_entity(stage, action->entity, action->subject, &node);
    }
    return THRONG_OK;
}

throng_status thg_io_stage_run_timeline(throng_stage *stage, throng_error *error)
{
    const throng_scene *scene = stage->scene;
    uint64_t now = throng_world_step_count(stage->world);
    while (stage->script.next_action < scene->action_count &&
           (uint64_t)scene->actions[stage->script.next_action].step <= now)
        TRY(run_action(stage, &scene->actions[stage->script.next_action++], error));
    return THRONG_OK;
}
