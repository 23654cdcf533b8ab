// The public functions of throng/world.h.
#include "world/world.h"
#include "base/error.h"
#include "debug/handle_monitor.h"
#include "debug/setup_check.h"
#include "debug/stats.h"
#include "gameplay/entities.h"
#include "nav/navigator.h"
#include "persist/recording/recorder.h"
#include "persist/snapshot.h"
#include "render/camera.h"
#include "world/command.h"
#include "world/commands/capacity.h"
#include "world/commands/origin.h"
#include "world/step.h"

void throng_world_def_init(throng_world_def *def, size_t size) { thg_params_init(&thg_world_def_table, def, size); }

throng_status throng_world_create(const throng_world_def *def, throng_world **world, throng_error *error)
{
    REQUIRE(error, world);
    *world = NULL;
    return thg_world_create(def, thg_monitor_configure, world, error);
}

throng_status throng_world_get_defaults(const throng_world *world, const char *name, void *def, size_t size,
                                        throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, name);
    REQUIRE(error, def);
    const throng_param_table *table = throng_param_table_find(name);
    if (!table)
        return FAIL(error, THRONG_ERROR_NOT_FOUND,
                    "there is no def named \"%s\"; give its C name without the prefix, such as \"archetype_def\"",
                    name);
    if (size < table->min_size || size > table->size)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "size is %u; a throng_%s has %u bytes", (unsigned)size, table->name,
                    table->size);
    thg_params_init(table, def, size);
    thg_def_to_game(world->units, table, def, size);
    if (table == &thg_camera_def_table && world->units.swaps_yz) ((throng_camera_def *)def)->plane = THRONG_PLANE_XY;
    return THRONG_OK;
}

throng_units throng_world_units(const throng_world *world)
{
    return thg_units_to_public(world ? world->units : (game_units){0});
}

throng_status throng_world_set_units(throng_world *world, throng_units units)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    throng_world_def def = throng_default_world_def();
    def.units_per_metre = units.per_metre;
    def.plane = units.plane;
    TRY(thg_params_validate(&thg_world_def_table, &def, &world->error));
    world->units = thg_units_from_public(units);
    for (surface *each = world->navigator ? world->navigator->surface : NULL; each; each = each->next_variant)
        each->units = world->units;
    return THRONG_OK;
}

void throng_world_destroy(throng_world *world)
{
    if (!world) return;
    thg_recorder_destroy(world);
    thg_monitor_destroy(world);
    while (world->snapshots) thg_snapshot_destroy(world->snapshots);
    thg_world_destroy(world);
}

const throng_error *throng_world_error(const throng_world *world)
{
    static const throng_error no_world = {THRONG_ERROR_ARGUMENT, "world must not be null"};
    return world ? &world->error : &no_world;
}

throng_status throng_world_reserve(throng_world *world, int32_t capacity)
{
    return thg_command_run(world,
                           &(command){.kind = &thg_reserve_command, .arguments = &(reserve_arguments){capacity}});
}

throng_status throng_world_step(throng_world *world)
{
    return thg_command_run(world, &(command){.kind = &thg_step_command});
}

throng_status throng_world_advance(throng_world *world, float frame_seconds)
{
    return thg_command_run(world,
                           &(command){.kind = &thg_advance_command, .arguments = &(advance_arguments){frame_seconds}});
}

float throng_world_step_fraction(const throng_world *world) { return world ? (float)world->step_fraction : 0; }

uint64_t throng_world_step_count(const throng_world *world) { return world ? world->step_count : 0; }

uint64_t throng_world_hash(const throng_world *world) { return world ? thg_world_hash(world) : 0; }

throng_status throng_world_set_points_of_interest(throng_world *world, const throng_vec3 *points, size_t stride,
                                                  int32_t count)
{
    return thg_command_run(world,
                           &(command){.kind = &thg_set_points_of_interest_command,
                                      .arrays = {{"points", {points, stride}, sizeof *points, count, MEASURE_POINT}}});
}

throng_status throng_world_shift_origin(throng_world *world, throng_vec2 origin)
{
    return thg_command_run(
        world, &(command){.kind = &thg_shift_origin_command, .arguments = &(origin_arguments){origin.x, origin.z}});
}

int32_t throng_world_list(const throng_world *world, throng_kind kind, throng_ref *things, int32_t capacity)
{
    if (!world || kind == THRONG_KIND_NONE || !thg_kind_name(kind)) return 0;
    const agents *agents = &world->crowd.agents;
    if (kind == THRONG_KIND_AGENT) {
        for (int32_t slot = 0; things && slot < min_int(capacity, agents->count); slot++)
            things[slot] = throng_agent_ref(agents_id_at(agents, slot));
        return agents->count;
    }
    const id_pool *ids = kind == THRONG_KIND_TARGET     ? &world->crowd.targets.ids
                         : kind == THRONG_KIND_COLLIDER ? &world->colliders.ids
                         : kind == THRONG_KIND_MODIFIER ? &world->modifiers.ids
                         : kind == THRONG_KIND_ORDER    ? &world->crowd.targets.orders.ids
                                                        : &thg_entities_of_kind(&world->gameplay, kind)->ids;
    int32_t written = 0;
    for (uint32_t index = 0; things && written < capacity && index < (uint32_t)ids->used; index++)
        if (id_pool_in_use(ids, index)) things[written++] = (throng_ref){kind, index, ids->generations[index]};
    return ids->used - ids->free_count;
}

int32_t throng_world_check(const throng_world *world, void (*warn)(const char *warning, void *context), void *context)
{
    return world ? thg_check_setup(world, warn, context) : 0;
}

static const char *const pass_names[PASS_COUNT] = {"targets", "fields",     "sort",   "move", "contacts",
                                                   "report",  "population", "combat", "level"};

const char *throng_pass_name(throng_pass pass) { return NAME_OF(pass_names, pass); }

throng_status throng_world_get_stats(const throng_world *world, throng_stats *stats, throng_error *error)
{
    REQUIRE(error, world);
    const throng_stats full = thg_world_stats(world);
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_stats, mean_pass_ms), stats, error);
}

throng_status throng_world_monitor_summary(const throng_world *world, char *line, size_t capacity, throng_error *error)
{
    return thg_monitor_summary(world, line, capacity, error);
}
