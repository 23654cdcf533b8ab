// Saving a stage to a file and loading it: the world, followed by the state of the script.
#include "stage/script_format.h"
#include "stage/stage.h"
#include "support/world_file.h"

#include <stdlib.h>

throng_status throng_stage_save(const throng_stage *stage, const char *path, throng_error *error)
{
    REQUIRE(error, stage);
    buffer script;
    TRY(thg_io_script_encode(stage->scene, &stage->script, &script, error));
    throng_status status = thg_io_world_file_save(path, stage->world, (span){script.data, script.length}, error);
    free(script.data);
    return status;
}

static int compare_agent_indices(const void *first, const void *second)
{
    uint32_t a = ((const throng_agent_id *)first)->index, b = ((const throng_agent_id *)second)->index;
    return (a > b) - (a < b);
}

// Loads a world that was saved without a script. The script is left finished, with the world's agents as its own.
static throng_status load_world_alone(const throng_scene *scene, buffer contents, throng_world *world,
                                      script_state *script, throng_error *error)
{
    static const camera_list no_cameras;
    // Nothing may fail once the world has changed, so reserve first for as many agents as the file could hold.
    int32_t max_agents = contents.length < THRONG_MAX_AGENTS ? (int32_t)contents.length : THRONG_MAX_AGENTS;
    if (!thg_io_script_reserve_agents(script, max_agents)) return NO_MEMORY(error);
    TRY(thg_io_copy_world_error(world, throng_world_load(world, contents.data, contents.length), error));
    script->cameras = &no_cameras;
    script->next_action = scene->action_count;
    script->reviewed_steps = throng_world_step_count(world);
    script->agent_count = throng_agent_count(world);
    throng_agents_read(world, NULL, 0, script->agent_count, THRONG_AGENT_ID, script->agents, sizeof *script->agents,
                       NULL);
    qsort(script->agents, (size_t)script->agent_count, sizeof *script->agents, compare_agent_indices);
    return THRONG_OK;
}

// Loads a file into a world and a fresh script. The world is loaded last, so any failure leaves it unchanged.
static throng_status load_contents(const throng_scene *scene, buffer contents, throng_world *world,
                                   script_state *script, throng_error *error)
{
    span script_bytes = thg_io_world_file_tail(contents);
    if (!script_bytes.length) return load_world_alone(scene, contents, world, script, error);
    TRY(thg_io_script_decode(scene, script_bytes, script, error));
    return thg_io_copy_world_error(world, throng_world_load(world, contents.data, contents.length), error);
}

throng_status throng_stage_load(throng_stage *stage, const char *path, throng_error *error)
{
    REQUIRE(error, stage);
    REQUIRE(error, path);
    buffer contents;
    TRY(thg_io_input_read(path, &contents, error));
    script_state loaded;
    throng_status status = thg_io_script_state_create(&loaded, stage->scene, stage->script.seed, error);
    if (status == THRONG_OK) status = load_contents(stage->scene, contents, stage->world, &loaded, error);
    free(contents.data);
    thg_io_script_state_free(status == THRONG_OK ? &stage->script : &loaded, stage->scene);
    if (status == THRONG_OK) stage->script = loaded;
    return thg_io_path_prefix_error(path, status, error);
}
