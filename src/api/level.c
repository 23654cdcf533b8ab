// The public calls of a level that stands alone.
#include "level/level.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "level/cast.h"
#include "level/tables.h"

#define OWNER throng_level_def
static const throng_param level_rows[] = {
    OPAQUE_ROW(size),
    INT_ROW(threads, "", THRONG_THREADS_AUTO, THRONG_THREADS_AUTO, MAX_THREADS,
            "How many threads share a bake, or -1 for one for each processor. Results do not depend on it."),
    OPAQUE_ROW(allocator),
    OPAQUE_ROW(tasks),
};
const throng_param_table level_def_table = DEF_TABLE("level_def", level_rows, tasks, NULL);
#undef OWNER

void throng_level_def_init(throng_level_def *def, size_t size) { throng_params_init(&level_def_table, def, size); }

throng_status throng_level_create(const throng_level_def *def, throng_level **level, throng_error *error)
{
    REQUIRE(error, level);
    *level = NULL;
    throng_level_def full;
    TRY(params_import(&level_def_table, def, &full, error));
    heap heap;
    TRY(heap_init(&heap, &full.allocator, error));
    throng_level *created = heap_allocate(&heap, 1, sizeof *created);
    if (!created) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a level");
    created->heap = heap;
    throng_status status = scheduler_init(&created->scheduler, &created->heap, &full.tasks, full.threads, error);
    if (status == THRONG_OK)
        *level = created;
    else
        heap_free(&heap, created);
    return status;
}

void throng_level_destroy(throng_level *level)
{
    if (!level) return;
    colliders_destroy(&level->colliders, &level->heap);
    scheduler_destroy(&level->scheduler, &level->heap);
    heap heap = level->heap;
    heap_free(&heap, level);
}

throng_status throng_level_add_tile_grid(throng_level *level, const throng_tile_grid_def *def, const uint8_t *tiles,
                                         throng_collider_id *collider, throng_error *error)
{
    REQUIRE(error, level);
    throng_tile_grid_def full;
    TRY(params_import(&tile_grid_def_table, def, &full, error));
    float_mode caller = float_mode_enter();
    throng_status status = colliders_add_tile_grid(&level->colliders, &level->heap, &full, tiles, collider, error);
    float_mode_leave(caller);
    return status;
}

throng_status throng_level_add_collider(throng_level *level, const throng_collider_def *def,
                                        throng_collider_id *collider, throng_error *error)
{
    REQUIRE(error, level);
    throng_collider_def full;
    TRY(params_import(&collider_def_table, def, &full, error));
    float_mode caller = float_mode_enter();
    throng_status status = colliders_add(&level->colliders, &level->heap, &full, collider, error);
    float_mode_leave(caller);
    return status;
}

throng_status throng_level_move_collider(throng_level *level, throng_collider_id collider, throng_vec3 position,
                                         throng_quat rotation, throng_error *error)
{
    REQUIRE(error, level);
    placement to = {position, rotation};
    TRY(throng_params_validate(&placement_table, &to, error));
    float_mode caller = float_mode_enter();
    throng_status status = colliders_move(&level->colliders, collider, to, error);
    colliders_end_step(&level->colliders);
    float_mode_leave(caller);
    return status;
}

throng_status throng_level_cast_colliders(const throng_level *level, const throng_cast_def *def,
                                          throng_collider_hit *hit, throng_error *error)
{
    REQUIRE(error, level);
    return colliders_answer_cast(&level->colliders, (units){0}, def, hit, error);
}

throng_status throng_level_remove_collider(throng_level *level, throng_collider_id collider, throng_error *error)
{
    REQUIRE(error, level);
    return colliders_remove(&level->colliders, &level->heap, collider, error);
}
