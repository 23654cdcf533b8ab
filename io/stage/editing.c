// Moments of a stage, held targets, and where in its scene each thing comes from.
#include "throng/io/editing.h"

#include "scene/entities.h"
#include "stage/stage.h"
#include "support/defs.h"
#include "support/memory.h"

#include <stdio.h>
#include <stdlib.h>

struct throng_stage_moment {
    throng_snapshot *world;
    buffer script;
    bool held[]; // For each target.
};

throng_status throng_stage_snapshot(throng_stage *stage, throng_stage_moment **moment, throng_error *error)
{
    REQUIRE(error, moment);
    *moment = NULL;
    REQUIRE(error, stage);
    int32_t targets = stage->scene->target_names.count;
    throng_stage_moment *self = thg_io_allocate_zeroed(1, sizeof *self + (size_t)targets * sizeof(bool));
    throng_status status =
        self && thg_io_stage_write_script(stage, &self->script)
            ? thg_io_copy_world_error(stage->world, throng_world_snapshot(stage->world, &self->world), error)
            : NO_MEMORY(error);
    if (status != THRONG_OK) {
        throng_stage_moment_destroy(self);
        return status;
    }
    for (int32_t i = 0; i < targets; i++) self->held[i] = stage->targets[i].held;
    *moment = self;
    return THRONG_OK;
}

throng_status throng_stage_restore(throng_stage *stage, const throng_stage_moment *moment, throng_error *error)
{
    REQUIRE(error, stage);
    REQUIRE(error, moment);
    throng_stage fresh = {stage->scene, stage->world, stage->log, stage->seed};
    throng_status status =
        thg_io_stage_allocate(&fresh)
            ? thg_io_stage_read_script(&fresh, (span){moment->script.data, moment->script.length}, error)
            : NO_MEMORY(error);
    if (status == THRONG_OK)
        status = thg_io_copy_world_error(stage->world, throng_world_restore(stage->world, moment->world), error);
    thg_io_stage_free_script(status == THRONG_OK ? stage : &fresh);
    TRY(status);
    *stage = fresh;
    for (int32_t i = 0; i < stage->scene->target_names.count; i++) stage->targets[i].held = moment->held[i];
    return THRONG_OK;
}

void throng_stage_moment_destroy(throng_stage_moment *moment)
{
    if (!moment) return;
    throng_snapshot_destroy(moment->world);
    free(moment->script.data);
    free(moment);
}

#define IS_THING(id, thing) ((thing).generation && (id).index == (thing).index && (id).generation == (thing).generation)

static int32_t index_of_target(const throng_stage *stage, throng_target_id target)
{
    for (int32_t i = 0; i < stage->scene->target_names.count; i++)
        if (IS_THING(stage->targets[i].id, target)) return i;
    return NONE;
}

throng_status throng_stage_hold_target(throng_stage *stage, throng_target_id target, throng_bool held,
                                       throng_error *error)
{
    REQUIRE(error, stage);
    int32_t index = index_of_target(stage, target);
    if (index == NONE) return FAIL(error, THRONG_ERROR_NOT_FOUND, "the target is not one of the scene's");
    stage_target *own = &stage->targets[index];
    own->held = held;
    if (held) thg_io_mover_free(&own->mover);
    return THRONG_OK;
}

static const node *node_of_thing(const throng_stage *stage, throng_ref thing)
{
    const throng_scene *scene = stage->scene;
    for (int32_t i = 0; thing.kind == THRONG_KIND_MODIFIER && i < scene->modifier_names.count; i++)
        if (IS_THING(stage->modifiers[i], thing)) return scene->modifiers[i].at;
    for (device_kind kind = 0; kind < DEVICE_KINDS; kind++)
        for (int32_t i = 0; thg_io_device_types[kind].kind == thing.kind && i < scene->devices[kind].names.count; i++)
            if (IS_THING(stage->devices[kind][i], thing)) return scene->devices[kind].items[i].at;
    for (const action *act = scene->actions; act < scene->actions + scene->action_count; act++)
        if (thing.kind == THRONG_KIND_TARGET && act->kind == ACTION_ADD_TARGET &&
            IS_THING(stage->targets[act->subject].id, thing))
            return act->at;
    return NULL;
}

throng_status throng_stage_locate(const throng_stage *stage, throng_ref thing, throng_scene_place *place,
                                  throng_error *error)
{
    REQUIRE(error, stage);
    REQUIRE(error, place);
    const node *at = node_of_thing(stage, thing);
    int32_t index = thing.kind == THRONG_KIND_TARGET
                        ? index_of_target(stage, (throng_target_id){thing.index, thing.generation})
                        : NONE;
    if (!at && index == NONE) return FAIL(error, THRONG_ERROR_NOT_FOUND, "the scene did not add this");
    node root = thg_io_node_root(&stage->scene->doc, error), targets = thg_io_node_member(&root, "targets");
    node found = at ? *at : thg_io_node_element(&targets, (size_t)index);
    const char *name = json_string_value(json_object_get(found.value, "name"));
    throng_scene_place full = {.size = sizeof full};
    (void)snprintf(full.key, sizeof full.key, "%.63s", thg_io_node_path_text(&found).text);
    (void)snprintf(full.name, sizeof full.name, "%s", name ? name : "");
    return thg_io_export_def(&full, sizeof full, place, error);
}
