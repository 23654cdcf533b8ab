// Creating, growing, hashing and destroying a world.
#include "world/world.h"

#include "base/cpu.h"
#include "base/error.h"
#include "base/hash.h"
#include "crowd/kernels.h"
#include "play/tables.h"
#include "throng/draw.h"
#include "world/command.h"
#include "world/recording.h"

#define CAPACITY_ROW \
    INT_ROW(capacity, "agents", 10000, 1, THRONG_MAX_AGENTS, "Room for agents. Spare room costs memory, and no time.")

#define OWNER throng_world_def
static const throng_param world_rows[] = {
    OPAQUE_ROW(size),
    CAPACITY_ROW,
    UINT64_ROW(seed, 1, "Decides every random draw."),
    INT_ROW(threads, "", THRONG_THREADS_AUTO, THRONG_THREADS_AUTO, MAX_THREADS,
            "How many threads share a step, or -1 for one for each processor. Results do not depend on it."),
    ENUM_ROW(simd, THRONG_SIMD_AUTO, simd_names, "The instruction set of the kernels. Results do not depend on it."),
    FLOAT_ROW(units_per_metre, "", 1, 0.001, 100000, "The game's lengths in a metre, such as 100 for centimetres."),
    ENUM_ROW(plane, THRONG_PLANE_XZ, plane_names, "The plane that agents move in."),
    OPAQUE_ROW(allocator),
    OPAQUE_ROW(tasks),
    OPAQUE_ROW(log),
};
const throng_param_table world_def_table = DEF_TABLE("world_def", world_rows, log, NULL);
#undef OWNER

const char *throng_version(void) { return THRONG_VERSION; }

void throng_world_def_init(throng_world_def *def, size_t size) { throng_params_init(&world_def_table, def, size); }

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
    if (size < table->least_size || size > table->size)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "size is %u; a throng_%s has %u bytes", (unsigned)size, table->name,
                    table->size);
    throng_params_init(table, def, size);
    def_out(world->units, table, def, size);
    if (table == &camera_def_table && world->units.swaps) ((throng_camera_def *)def)->plane = THRONG_PLANE_XY;
    return THRONG_OK;
}

static throng_status reserve(throng_world *world, int32_t capacity, throng_error *error)
{
    if (capacity <= world->crowd.agents.capacity) return THRONG_OK;
    world->trace_valid = false;
    if (crowd_reserve(&world->crowd, &world->heap, capacity)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for %d agents", capacity);
}

static throng_status start_world(throng_world *world, const throng_world_def *def, throng_error *error)
{
    world->log = def->log;
    world->units = (units){def->units_per_metre == 1 ? 0 : def->units_per_metre, def->plane == THRONG_PLANE_XY};
    world->simd = def->simd == THRONG_SIMD_AUTO ? cpu_widest_simd() : def->simd;
    world->kernels = kernels_for(world->simd);
    if (!world->kernels)
        return FAIL(error, THRONG_ERROR_UNSUPPORTED, "simd is %s, which this processor cannot run; its widest is %s",
                    simd_names[world->simd], simd_names[cpu_widest_simd()]);
    throng_settings_init(&world->settings, sizeof world->settings);
    crowd_init(&world->crowd, def->seed);
    world->recent_changes = EMPTY_BOUNDS;
    events_publish(&world->events, world->units);
    TRY(scheduler_init(&world->scheduler, &world->heap, &def->tasks, def->threads, error));
    return reserve(world, def->capacity, error);
}

throng_status throng_world_create(const throng_world_def *def, throng_world **world, throng_error *error)
{
    REQUIRE(error, world);
    *world = NULL;
    throng_world_def full;
    TRY(params_import(&world_def_table, def, &full, error));
    heap heap;
    TRY(heap_init(&heap, &full.allocator, error));
    throng_world *created = heap_allocate(&heap, 1, sizeof *created);
    if (!created) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a world");
    created->heap = heap;
    throng_status status = start_world(created, &full, error);
    if (status == THRONG_OK)
        *world = created;
    else
        throng_world_destroy(created);
    return status;
}

void throng_world_destroy(throng_world *world)
{
    if (!world) return;
    recorder_destroy(world);
    while (world->snapshots) throng_snapshot_destroy(world->snapshots);
    navigator_destroy(world->navigator);
    colliders_destroy(&world->colliders, &world->heap);
    modifiers_destroy(&world->modifiers, &world->heap);
    crowd_destroy(&world->crowd, &world->heap);
    play_destroy(&world->play, &world->heap);
    heap_free(&world->heap, world->looks.items);
    heap_free(&world->heap, world->rebakes.items);
    heap_free(&world->heap, world->converted.items);
    events_destroy(&world->events, &world->heap);
    monitor_destroy(&world->monitor, &world->heap);
    scheduler_destroy(&world->scheduler, &world->heap);
    heap heap = world->heap;
    heap_free(&heap, world);
}

const throng_error *throng_world_error(const throng_world *world)
{
    static const throng_error no_world = {THRONG_ERROR_ARGUMENT, "world must not be null"};
    return world ? &world->error : &no_world;
}

uint64_t throng_world_hash(const throng_world *world)
{
    if (!world) return 0;
    uint64_t hash = settings_hash(hash_add(0, world->step_count), &world->settings);
    hash = modifiers_hash(colliders_hash(hash, &world->colliders), &world->modifiers);
    hash = hash_bytes(hash, world->rebakes.items, (size_t)world->rebakes.count * sizeof(bounds));
    if (world->navigator) hash = navigator_hash(hash, world->navigator);
    return play_hash(crowd_hash(hash, &world->crowd), &world->play);
}

typedef struct reserve_arguments {
    int32_t capacity;
} reserve_arguments;

#define OWNER reserve_arguments
static const throng_param reserve_rows[] = {CAPACITY_ROW};
static const throng_param_table reserve_table = GROUP_TABLE("reserve", reserve_rows, NULL);
#undef OWNER

static throng_status apply_reserve(throng_world *world, const command *command)
{
    const reserve_arguments *arguments = command->arguments;
    return reserve(world, arguments->capacity, &world->error);
}

const command_kind reserve_command = {OP_RESERVE, &reserve_table, apply_reserve};

throng_status throng_world_reserve(throng_world *world, int32_t capacity)
{
    return command_run(world, &(command){.kind = &reserve_command, .arguments = &(reserve_arguments){capacity}});
}

static throng_status apply_points_of_interest(throng_world *world, const command *command)
{
    command_array points = command->arrays[0];
    if (points.count > THRONG_MAX_POINTS_OF_INTEREST)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "count is %d; a world takes at most %d points of interest",
                    points.count, THRONG_MAX_POINTS_OF_INTEREST);
    TRY(check_positions(points, &world->error));
    for (int32_t i = 0; i < points.count; i++) world->crowd.interests[i] = place_of(position_at(points, i));
    world->crowd.interest_count = points.count;
    return THRONG_OK;
}

const command_kind set_points_of_interest_command = {OP_SET_POINTS_OF_INTEREST, NULL, apply_points_of_interest};

throng_status throng_world_set_points_of_interest(throng_world *world, const throng_vec3 *points, size_t stride,
                                                  int32_t count)
{
    return command_run(world,
                       &(command){.kind = &set_points_of_interest_command,
                                  .arrays = {{"points", {points, stride}, sizeof *points, count, MEASURE_POINT}}});
}
