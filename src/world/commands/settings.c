// The command that replaces the settings.
#include "world/settings.h"
#include "base/error.h"
#include "world/command.h"
#include "world/commands/agents.h"
#include "world/world.h"

static throng_status apply_settings(throng_world *world, const command *command)
{
    const throng_settings *settings = command->arguments;
    TRY(world->configure_monitor(world, &settings->handle_monitor));
    if (thg_settings_hash(0, settings) != thg_settings_hash(0, &world->settings)) thg_world_wake_all_agents(world);
    if (!settings->time_passes) world->pass_times = (pass_times){0};
    for (int32_t i = 0; !settings->readout.enabled && i < world->crowd.targets.ids.used; i++)
        world->crowd.targets.items[i].readout = (throng_readout){0};
    world->settings = *settings;
    return THRONG_OK;
}

const command_kind thg_set_settings_command = {OP_SET_SETTINGS, &thg_settings_table, apply_settings};
