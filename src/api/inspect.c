// The functions of throng/inspect.h.
#include "base/error.h"
#include "debug/enum_names.h"
#include "debug/overlays.h"
#include "world/commands/isolation.h"

const char *throng_behaviour_name(throng_behaviour behaviour)
{
    return behaviour >= 0 && behaviour < BEHAVIOUR_COUNT ? thg_behaviour_kinds[behaviour].name : NULL;
}

uint32_t throng_behaviour_colour(throng_behaviour behaviour)
{
    return behaviour >= 0 && behaviour < BEHAVIOUR_COUNT ? thg_behaviour_kinds[behaviour].colour : 0;
}

const char *throng_isolation_name(throng_isolation isolation) { return NAME_OF(thg_isolation_names, isolation); }

throng_status throng_world_isolate(throng_world *world, throng_isolation isolation)
{
    return thg_command_run(
        world, &(command){.kind = &thg_isolate_behaviours_command, .arguments = &(isolate_arguments){isolation}});
}

const char *throng_silence_name(throng_silence silence) { return NAME_OF(silence_names, silence); }

const char *throng_candidacy_name(throng_candidacy candidacy) { return NAME_OF(candidacy_names, candidacy); }

const char *throng_height_state_name(throng_height_state state) { return NAME_OF(height_state_names, state); }

throng_status throng_world_inspect(const throng_world *world, throng_agent_id agent, throng_inspection *inspection,
                                   throng_error *error)
{
    REQUIRE(error, world);
    return thg_inspect(world, agent, inspection, error);
}

void throng_overlay_def_init(throng_overlay_def *def, size_t size)
{
    thg_params_init(&thg_overlay_def_table, def, size);
}

throng_status throng_world_draw_overlays(const throng_world *world, const throng_overlay_def *def,
                                         const throng_agent_id *selected, size_t stride, int32_t count,
                                         throng_error *error)
{
    REQUIRE(error, world);
    return thg_draw_overlays(world, def, selected, stride, count, error);
}
