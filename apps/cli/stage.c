// Loads scenes, builds their stages, finds agents by spawn number, and draws pictures of them.
#include "stage.h"

#include "output.h"

#include <ctype.h>

throng_status load_scene(const char *path, string_array overrides, throng_scene **scene, throng_error *error)
{
    return throng_scene_load(path, overrides.items, overrides.count, scene, error);
}

// Parses a value that throng_scene_write_value has written, which it does in one piece.
static void parse_value(const char *text, size_t length, void *value)
{
    *(json_t **)value = json_loadb(text, length, JSON_DECODE_ANY, NULL);
}

json_t *read_scene_value(const throng_scene *scene, const char *path)
{
    json_t *value = NULL;
    throng_scene_write_value(scene, path, parse_value, (void *)&value, NULL);
    return value;
}

void write_log(throng_log_level level, const char *message, void *context)
{
    (void)context;
    // A message can quote names from a file, which must not drive the terminal.
    char text[THRONG_MESSAGE_SIZE];
    (void)snprintf(text, sizeof text, "%s", message);
    for (char *at = text; *at; at++)
        if (iscntrl((unsigned char)*at)) *at = '?';
    fprintf(stderr, "throng: %s: %s\n", level == THRONG_LOG_FAULT ? "fault" : "note", text);
}

void log_level_notes(const throng_scene *scene)
{
    const char *note;
    for (int32_t i = 0; (note = throng_level_file_note(throng_scene_level_file(scene), i)); i++)
        write_log(THRONG_LOG_INFO, note, NULL);
}

throng_status create_stage(const throng_scene *scene, const world_options *options, throng_stage **stage,
                           throng_error *error)
{
    throng_world_def def = throng_default_world_def();
    TRY(throng_scene_get_world_def(scene, &def, error));
    def.threads = given_or(options->threads, throng_scene_gives(scene, "threads") ? def.threads : THRONG_THREADS_AUTO);
    def.simd = given_or(options->simd, def.simd);
    def.log.write = write_log;
    TRY(throng_stage_create(scene, &def, stage, error));
    if (options->load_path) TRY(throng_stage_load(*stage, options->load_path, error));
    throng_world *world = throng_stage_world(*stage);
    if (options->isolation == THRONG_ISOLATE_NOTHING) return THRONG_OK;
    return world_status(world, throng_world_isolate(world, options->isolation), error);
}

// Returns the id of the agent with a spawn number, alive or not, or the null id if no such agent has spawned.
static throng_agent_id spawned_agent(const throng_stage *stage, int32_t spawn_number)
{
    int32_t count;
    const throng_agent_id *ids = throng_stage_agents(stage, &count);
    return spawn_number != NOT_GIVEN && spawn_number < count ? ids[spawn_number] : (throng_agent_id){0};
}

throng_status find_agent(const throng_stage *stage, int32_t spawn_number, throng_agent_id *agent, throng_error *error)
{
    *agent = spawned_agent(stage, spawn_number);
    if (spawn_number == NOT_GIVEN) return THRONG_OK;
    const throng_world *world = throng_stage_world(stage);
    unsigned long long step = throng_world_step_count(world);
    int32_t count;
    throng_stage_agents(stage, &count);
    if (spawn_number >= count)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "there is no agent %d: by step %llu the scene has spawned %d, numbered from 0", spawn_number, step,
                    count);
    throng_vec3 position;
    if (throng_agent_get_position(world, *agent, &position, NULL) == THRONG_OK) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "agent %d was despawned before step %llu", spawn_number, step);
}

throng_status draw_stage(const throng_stage *stage, const picture_options *options, int32_t spawn_number,
                         const char *path, throng_error *error)
{
    throng_picture_def def = options->def;
    throng_overlay_def overlays = options->overlays;
    throng_agent_id agent = spawned_agent(stage, spawn_number);
    if (spawn_number == NOT_GIVEN) {
        overlays.all_agents = true;
        overlays.field_target = throng_stage_target(stage, 0);
    }
    if (options->overlays_given || spawn_number != NOT_GIVEN) def.overlays = &overlays;
    def.selected = &agent;
    def.selected_count = agent.generation != 0;
    throng_canvas *canvas;
    TRY(throng_picture_of_world(throng_stage_world(stage), &def, &canvas, error));
    return save_canvas(canvas, path, error);
}
