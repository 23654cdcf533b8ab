// What an editor needs of a stage: snapshots in memory, holding targets still, and finding things in the scene.
#include "throng/io/editing.h"

#include "stage/script_format.h"
#include "stage/stage.h"
#include "support/defs.h"
#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>

struct throng_stage_moment {
    throng_snapshot *world;
    buffer script;
    bool held[]; // Whether each target is held, which the encoded script leaves out.
};

throng_status throng_stage_snapshot(throng_stage *stage, throng_stage_moment **moment, throng_error *error)
{
    REQUIRE(error, moment);
    *moment = NULL;
    REQUIRE(error, stage);
    int32_t targets = stage->scene->target_names.count;
    throng_stage_moment *self = thg_io_allocate_zeroed(1, sizeof *self + (size_t)targets * sizeof(bool));
    throng_status status =
        self ? thg_io_script_encode(stage->scene, &stage->script, &self->script, error) : NO_MEMORY(error);
    if (status == THRONG_OK)
        status = thg_io_copy_world_error(stage->world, throng_world_snapshot(stage->world, &self->world), error);
    if (status != THRONG_OK) {
        throng_stage_moment_destroy(self);
        return status;
    }
    for (int32_t i = 0; i < targets; i++) self->held[i] = stage->script.targets[i].held;
    *moment = self;
    return THRONG_OK;
}

throng_status throng_stage_restore(throng_stage *stage, const throng_stage_moment *moment, throng_error *error)
{
    REQUIRE(error, stage);
    REQUIRE(error, moment);
    script_state restored;
    throng_status status = thg_io_script_state_create(&restored, stage->scene, stage->script.seed, error);
    if (status == THRONG_OK)
        status =
            thg_io_script_decode(stage->scene, (span){moment->script.data, moment->script.length}, &restored, error);
    if (status == THRONG_OK)
        status = thg_io_copy_world_error(stage->world, throng_world_restore(stage->world, moment->world), error);
    thg_io_script_state_free(status == THRONG_OK ? &stage->script : &restored, stage->scene);
    TRY(status);
    stage->script = restored;
    for (int32_t i = 0; i < stage->scene->target_names.count; i++) stage->script.targets[i].held = moment->held[i];
    return THRONG_OK;
}

void throng_stage_moment_destroy(throng_stage_moment *moment)
{
    if (!moment) return;
    throng_snapshot_destroy(moment->world);
    free(moment->script.data);
    free(moment);
}

static int32_t index_of_target(const throng_stage *stage, throng_target_id target)
{
    for (int32_t i = 0; i < stage->scene->target_names.count; i++)
        if (IS_SAME_ID(stage->script.targets[i].id, target)) return i;
    return NO_INDEX;
}

throng_status throng_stage_hold_target(throng_stage *stage, throng_target_id target, throng_bool held,
                                       throng_error *error)
{
    REQUIRE(error, stage);
    int32_t index = index_of_target(stage, target);
    if (index == NO_INDEX) return FAIL(error, THRONG_ERROR_NOT_FOUND, "the target is not one of the scene's");
    stage_target *state = &stage->script.targets[index];
    state->held = held;
    if (held) thg_io_mover_free(&state->mover);
    return THRONG_OK;
}

// Returns the node that added a modifier, an entity or a timeline's target to the scene, or null.
static const doc_node *find_scene_node(const throng_stage *stage, throng_ref thing)
{
    const throng_scene *scene = stage->scene;
    for (int32_t i = 0; thing.kind == THRONG_KIND_MODIFIER && i < scene->modifier_names.count; i++)
        if (IS_SAME_ID(stage->script.modifiers[i], thing)) return scene->modifiers[i].node;
    for (const timeline_action *action = scene->actions; action < scene->actions + scene->action_count; action++)
        if (thing.kind == THRONG_KIND_TARGET && action->kind == ACTION_ADD_TARGET &&
            IS_SAME_ID(stage->script.targets[action->subject].id, thing))
            return action->node;
    return thg_io_stage_find_entity_node(stage, thing);
}

throng_status throng_stage_locate(const throng_stage *stage, throng_ref thing, throng_scene_place *place,
                                  throng_error *error)
{
    REQUIRE(error, stage);
    REQUIRE(error, place);
    const doc_node *node = find_scene_node(stage, thing);
    int32_t index = thing.kind == THRONG_KIND_TARGET
                        ? index_of_target(stage, (throng_target_id){thing.index, thing.generation})
                        : NO_INDEX;
    if (!node && index == NO_INDEX) return FAIL(error, THRONG_ERROR_NOT_FOUND, "the scene did not add this");
    doc_node root = thg_io_node_root(&stage->scene->doc, error), targets = thg_io_node_member(&root, "targets");
    doc_node found = node ? *node : thg_io_node_element(&targets, (size_t)index);
    const char *name = node_string(&found, "name");
    throng_scene_place full = {.size = sizeof full};
    (void)snprintf(full.key, sizeof full.key, "%.63s", thg_io_node_path_text(&found).text);
    (void)snprintf(full.name, sizeof full.name, "%s", name ? name : "");
    return thg_io_export_def(&full, sizeof full, place, error);
}
