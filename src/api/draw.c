// The functions of throng/draw.h: cameras, and the instance buffer.
#include "base/error.h"
#include "base/platform/float_mode.h"
#include "render/camera.h"
#include "render/instances.h"
#include "world/world.h"

void throng_camera_def_init(throng_camera_def *def, size_t size) { thg_params_init(&thg_camera_def_table, def, size); }

throng_status throng_camera_view(const throng_camera_def *def, throng_view *view, throng_error *error)
{
    REQUIRE(error, view);
    throng_camera_def full;
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_params_import(&thg_camera_def_table, def, &full, error);
    if (status == THRONG_OK) thg_camera_make_view(&full, view);
    thg_float_mode_leave(caller);
    return status;
}

void throng_instance_def_init(throng_instance_def *def, size_t size)
{
    thg_params_init(&thg_instance_def_table, def, size);
}

// NOLINTBEGIN(readability-non-const-parameter): the buffer that is given `group_counts` writes through it
throng_status throng_write_instances(throng_world *world, const throng_instance_def *def, void *instances,
                                     int32_t capacity, int32_t *count, int32_t *group_counts)
// NOLINTEND(readability-non-const-parameter)
{
    if (!world) return THRONG_ERROR_ARGUMENT;
    REQUIRE(&world->error, count);
    throng_instance_def full;
    TRY(thg_import_def(world->units, &thg_instance_def_table, def, &full, &world->error));
    if (capacity < 0 || (capacity && !instances))
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT,
                    "capacity is %d; it must be 0 or more, and 0 with no instances", capacity);
    drawn_positions *drawn = &world->drawn_positions;
    if (!thg_heap_grow(&world->heap, &drawn->items, &drawn->capacity, world->crowd.agents.capacity,
                       sizeof(drawn_position)))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the drawn positions");

    float_mode caller = thg_float_mode_enter();
    frame_time time = {world->step_count, full.step_fraction < 0 ? (float)world->step_fraction : full.step_fraction,
                       world->settings.timestep};
    instance_buffer out = {&full, world->units, instances, capacity, group_counts, drawn->bounds, {0}};
    *count = thg_write_instances(&world->crowd, &world->gameplay, drawn, time, world->simd, &out);
    thg_float_mode_leave(caller);
    return !instances || *count <= capacity
               ? THRONG_OK
               : FAIL(&world->error, THRONG_PARTIAL, "%d of %d instances fitted", capacity, *count);
}

throng_status throng_get_instance_bounds(const throng_world *world, throng_archetype_id archetype, throng_vec3 *min,
                                         throng_vec3 *max, throng_error *error)
{
    REQUIRE(error, world);
    REQUIRE(error, min);
    REQUIRE(error, max);
    const archetypes *archetypes = &world->crowd.archetypes;
    if (archetype.index) TRY(thg_archetypes_check_id(archetypes, archetype, error));
    if (!world->drawn_positions.has_bounds)
        return FAIL(error, THRONG_ERROR_STATE, "the last throng_write_instances did not have measure_bounds");
    int32_t first = archetype.index ? (int32_t)archetype.index - 1 : 0;
    int32_t end = archetype.index ? first + 1 : archetypes->declared_count;
    float_mode caller = thg_float_mode_enter();
    bounds box = EMPTY_BOUNDS;
    for (int32_t i = first; i < end; i++)
        box = bounds_union(box, thg_bounds_of_instances(archetypes, &world->drawn_positions, i));
    bool is_empty = bounds_are_empty(box);
    if (!is_empty) {
        *min = point_to_game(world->units, box.min);
        *max = point_to_game(world->units, box.max);
    }
    thg_float_mode_leave(caller);
    return is_empty ? FAIL(error, THRONG_ERROR_NOT_FOUND, "no such instances were written") : THRONG_OK;
}
