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
    frame_time time = {world->step_count, (float)world->step_fraction, world->settings.timestep};
    instance_buffer out = {&full, world->units, instances, capacity, group_counts, {0}};
    *count = thg_write_instances(&world->crowd, &world->gameplay, drawn, time, world->simd, &out);
    thg_float_mode_leave(caller);
    return !instances || *count <= capacity
               ? THRONG_OK
               : FAIL(&world->error, THRONG_PARTIAL, "%d of %d instances fitted", capacity, *count);
}
