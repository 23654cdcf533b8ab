// The public functions of throng/settings.h.
#include "world/settings.h"
#include "base/error.h"
#include "nav/bake/bake.h"
#include "nav/navigator.h"
#include "world/command.h"
#include "world/world.h"

void throng_settings_init(throng_settings *settings, size_t size)
{
    throng_params_init(&thg_settings_table, settings, size);
}

throng_status throng_world_set_settings(throng_world *world, const throng_settings *settings)
{
    return thg_command_run(world, &(command){.kind = &thg_set_settings_command, .arguments = settings});
}

throng_status throng_world_get_settings(const throng_world *world, throng_settings *settings, throng_error *error)
{
    REQUIRE(error, world);
    return thg_export_def(world->units, &thg_settings_table, &world->settings, settings, error);
}

uint32_t throng_world_effective_obstacle_mask(const throng_world *world)
{
    if (!world || !world->settings.obstacle_blocking.enabled) return 0;
    bool holds = world->navigator && world->settings.navigation.enforce_cell_boundaries;
    return world->settings.obstacle_blocking.mask &
           ~(holds ? baked_collider_mask(&thg_navigator_surface(world->navigator)->frame) : 0);
}
