// Building a stage, and stepping it.
#include "stage/stage.h"

#include "support/memory.h"
#include "support/units.h"

#include <stdlib.h>

throng_status thg_io_check_world_call(const throng_world *world, const doc_node *node, throng_status status)
{
    return thg_io_node_prefix_error(node, thg_io_copy_world_error(world, status, node->error));
}

throng_status thg_io_stage_add_target(throng_stage *stage, const doc_node *node, int32_t index)
{
    const scene_target *source = &stage->scene->targets[index];
    stage_target *target = &stage->script.targets[index];
    target->mover.random = random_stream_create(stage->script.seed, RANDOM_ROAMING, (uint64_t)index);
    thg_io_mover_restart(&target->mover, &source->motion);
    return thg_io_check_world_call(stage->world, node, throng_target_create(stage->world, &source->def, &target->id));
}

static throng_status build_level(throng_stage *stage, throng_error *error)
{
    const throng_scene *scene = stage->scene;
    const scene_level *level = &scene->level;
    doc_node node = node_with_error(level->node, error);
    const char *note;
    for (int32_t i = 0; stage->log.write && (note = throng_level_file_note(level->file, i)); i++)
        stage->log.write(THRONG_LOG_INFO, note, stage->log.context);
    if (level->file)
        TRY(thg_io_node_prefix_error(&node, throng_level_file_add_to_world(level->file, stage->world, error)));
    for (int32_t i = 0; i < scene->initial_collider_count; i++) TRY(thg_io_stage_add_collider(stage, i, error));
    if (level->saved_surface.data)
        TRY(thg_io_check_world_call(
            stage->world, &node,
            throng_world_load_surface(stage->world, level->saved_surface.data, level->saved_surface.length)));
    else if (level->baked)
        TRY(thg_io_check_world_call(stage->world, &node, throng_world_bake(stage->world, &level->bake)));
    for (int32_t i = 0; i < scene->initial_modifier_count; i++)
        TRY(thg_io_stage_add_or_set_modifier(stage, i, &scene->modifiers[i], error));
    return THRONG_OK;
}

// Adds everything that a scene starts with to the world. Archetypes come before the bake, which takes its clearance
// from the smallest of them.
static throng_status populate_world(throng_stage *stage, throng_error *error)
{
    const throng_scene *scene = stage->scene;
    throng_world *world = stage->world;
    doc_node root = thg_io_node_root(&scene->doc, error), settings = thg_io_node_member(&root, "settings");
    doc_node archetypes = thg_io_node_member(&root, "archetypes"), targets = thg_io_node_member(&root, "targets");
    TRY(thg_io_check_world_call(stage->world, &settings, throng_world_set_settings(world, &scene->settings)));
    for (int32_t i = 0; i < scene->archetype_names.count; i++) {
        doc_node node = thg_io_node_member(&archetypes, scene->archetypes[i].name);
        TRY(thg_io_check_world_call(stage->world, &node,
                                    throng_archetype_create(world, &scene->archetypes[i], &(throng_archetype_id){0})));
    }
    if (scene->level.node) TRY(build_level(stage, error));
    for (int32_t i = 0; i < scene->initial_target_count; i++) {
        doc_node node = thg_io_node_element(&targets, (size_t)i);
        TRY(thg_io_stage_add_target(stage, &node, i));
    }
    const point_list *interest = &scene->points_of_interest;
    if (interest->count)
        TRY(thg_io_check_world_call(
            stage->world, &root,
            throng_world_set_points_of_interest(world, interest->points, sizeof(throng_vec3), interest->count)));
    for (int32_t i = 0; i < scene->initial_group_count; i++) TRY(thg_io_stage_spawn_group(stage, i, error));
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++)
        for (int32_t i = 0; i < scene->entities[kind].initial_count; i++) {
            doc_node node = node_with_error(scene->entities[kind].items[i].node, error);
            TRY(thg_io_stage_add_or_set_entity(stage, kind, i, &node));
        }
    TRY(thg_io_update_camera_views(stage, error));
    return thg_io_stage_run_timeline(stage, error);
}

throng_status throng_stage_create(const throng_scene *scene, const throng_world_def *def, throng_stage **created,
                                  throng_error *error)
{
    REQUIRE(error, created);
    *created = NULL;
    REQUIRE(error, scene);
    throng_world *world;
    if (!def) def = &scene->world;
    TRY(throng_world_create(def, &world, error));
    throng_stage *stage = thg_io_allocate_zeroed(1, sizeof *stage);
    if (!stage) {
        throng_world_destroy(world);
        return NO_MEMORY(error);
    }
    *stage = (throng_stage){scene, world, def->log};
    throng_status status = thg_io_script_state_create(&stage->script, scene, def->seed, error);
    throng_units units = switch_to_metres(world);
    if (status == THRONG_OK) status = populate_world(stage, error);
    restore_units(world, units);
    if (status == THRONG_OK)
        *created = stage;
    else
        throng_stage_destroy(stage);
    return status;
}

void throng_stage_destroy(throng_stage *stage)
{
    if (!stage) return;
    thg_io_script_state_free(&stage->script, stage->scene);
    throng_world_destroy(stage->world);
    free(stage);
}

throng_world *throng_stage_world(const throng_stage *stage) { return stage ? stage->world : NULL; }

throng_status throng_stage_review(throng_stage *stage, throng_error *error)
{
    REQUIRE(error, stage);
    if (stage->script.reviewed_steps == throng_world_step_count(stage->world)) return THRONG_OK;
    throng_event_array spawns = throng_world_events(stage->world)->spawns;
    if (!thg_io_script_reserve_agents(&stage->script, spawns.count)) return NO_MEMORY(error);
    for (int32_t i = 0; i < spawns.count; i++)
        stage->script.agents[stage->script.agent_count++] =
            ((const throng_population_event *)throng_event_at(spawns, i))->agent;
    stage->script.reviewed_steps = throng_world_step_count(stage->world);
    return THRONG_OK;
}

// Does what the script has for the next step, in a world that takes metres.
static throng_status run_script(throng_stage *stage, throng_error *error)
{
    TRY(thg_io_stage_run_timeline(stage, error));
    TRY(thg_io_stage_move_colliders(stage, error));
    throng_settings settings = {.size = sizeof settings};
    TRY(throng_world_get_settings(stage->world, &settings, error));
    for (int32_t i = 0; i < stage->scene->target_names.count; i++) {
        stage_target *target = &stage->script.targets[i];
        if (!target->id.generation || target->held) continue;
        throng_status status = thg_io_mover_advance(&target->mover, stage->world, target->id, settings.timestep, error);
        if (status != THRONG_OK)
            return FAIL(error, status, "%s: the target \"%s\" cannot move on: %s",
                        thg_io_path_for_message(stage->scene->doc.name), stage->scene->targets[i].def.name,
                        error ? error->message : "");
    }
    return thg_io_update_camera_views(stage, error);
}

throng_status throng_stage_cue(throng_stage *stage, throng_error *error)
{
    REQUIRE(error, stage);
    uint64_t next = throng_world_step_count(stage->world) + 1;
    if (stage->script.cued_steps == next) return THRONG_OK;
    TRY(throng_stage_review(stage, error));
    stage->script.cued_steps = next;
    throng_units units = switch_to_metres(stage->world);
    throng_status status = run_script(stage, error);
    restore_units(stage->world, units);
    return status;
}

throng_status throng_stage_step(throng_stage *stage, throng_error *error)
{
    TRY(throng_stage_cue(stage, error));
    TRY(thg_io_copy_world_error(stage->world, throng_world_step(stage->world), error));
    return throng_stage_review(stage, error);
}

throng_target_id throng_stage_target(const throng_stage *stage, int32_t index)
{
    bool exists = stage && index >= 0 && index < stage->scene->target_names.count;
    return exists ? stage->script.targets[index].id : (throng_target_id){0};
}

throng_status throng_stage_find_target(const throng_stage *stage, const char *name, throng_target_id *target,
                                       throng_error *error)
{
    REQUIRE(error, stage);
    REQUIRE(error, name);
    REQUIRE(error, target);
    const json_t *index = json_object_get(stage->scene->target_names.indices, name);
    *target = throng_stage_target(stage, index ? (int32_t)json_integer_value(index) : NO_INDEX);
    if (target->generation) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_NOT_FOUND, "no target in the world is named \"%.64s\"", name);
}

const throng_agent_id *throng_stage_agents(const throng_stage *stage, int32_t *count)
{
    if (count) *count = stage ? stage->script.agent_count : 0;
    return stage ? stage->script.agents : NULL;
}
