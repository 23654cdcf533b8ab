// The command that runs a world with only some of the behaviours.
#include "world/commands/isolation.h"

#include "world/commands/agents.h"
#include "world/world.h"

#define OWNER isolate_arguments
static const throng_param isolate_rows[] = {
    ENUM_ROW(isolation, THRONG_ISOLATE_NOTHING, thg_isolation_names, "Which behaviours run."),
};
static const throng_param_table isolate_table = GROUP_TABLE("isolate", isolate_rows, NULL);
#undef OWNER

static throng_status apply_isolate(throng_world *world, const command *command)
{
    const isolate_arguments *arguments = command->arguments;
    if (arguments->isolation != thg_isolation_of(world->crowd.muted_behaviours)) thg_world_wake_all_agents(world);
    world->crowd.muted_behaviours = thg_muted_by_isolation[arguments->isolation];
    return THRONG_OK;
}

const command_kind thg_isolate_behaviours_command = {OP_ISOLATE_BEHAVIOURS, &isolate_table, apply_isolate};
