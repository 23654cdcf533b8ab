// Pictures of a stage, and the agent that they single out.
#include "options.h"

static throng_agent_id selected_agent(const arguments *given, const throng_stage *stage)
{
    int32_t count;
    const throng_agent_id *ids = throng_stage_agents(stage, &count);
    return given->agent != NOT_GIVEN && given->agent < count ? ids[given->agent] : (throng_agent_id){0};
}

throng_status find_agent(const arguments *given, const throng_stage *stage, throng_agent_id *agent, throng_error *error)
{
    *agent = selected_agent(given, stage);
    if (given->agent == NOT_GIVEN) return THRONG_OK;
    const throng_world *world = throng_stage_world(stage);
    unsigned long long step = throng_world_step_count(world);
    int32_t count;
    throng_stage_agents(stage, &count);
    if (given->agent >= count)
        return FAIL(error, THRONG_ERROR_ARGUMENT,
                    "there is no agent %d: by step %llu the scene has spawned %d, numbered from 0", given->agent, step,
                    count);
    throng_vec3 position;
    if (throng_agents_read(world, agent, 0, 1, THRONG_AGENT_POSITION, &position, 0, NULL) == THRONG_OK)
        return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "agent %d was despawned before step %llu", given->agent, step);
}

throng_status draw_stage(const arguments *given, const throng_stage *stage, throng_picture_def def, const char *path,
                         throng_error *error)
{
    throng_overlay_def overlays = given->overlays;
    throng_agent_id agent = selected_agent(given, stage);
    if (given->agent == NOT_GIVEN) {
        overlays.all_agents = true;
        overlays.field_target = throng_stage_target(stage, 0);
    }
    if (given->overlays_given || given->agent != NOT_GIVEN) def.overlays = &overlays;
    def.selected = &agent;
    def.selected_count = agent.generation != 0;
    throng_canvas *canvas;
    TRY(throng_picture_of_world(throng_stage_world(stage), &def, &canvas, error));
    return save_canvas(canvas, path, error);
}
