// The public calls of a level that stands alone.
#include "collision/colliders.h"

#include "base/error.h"
#include "base/platform/float_mode.h"
#include "collision/cast.h"
#include "collision/collider_params.h"

#define OWNER throng_level_def
static const throng_param level_rows[] = {
    OPAQUE_ROW(size),
    INT_ROW(threads, "", THRONG_THREADS_AUTO, THRONG_THREADS_AUTO, MAX_THREADS,
            "How many threads share a bake, or -1 for one for each processor. Results do not depend on it."),
    OPAQUE_ROW(allocator),
    OPAQUE_ROW(tasks),
};
const throng_param_table thg_level_def_table = DEF_TABLE("level_def", level_rows, tasks, NULL);
#undef OWNER

void throng_level_def_init(throng_level_def *def, size_t size) { throng_params_init(&thg_level_def_table, def, size); }

throng_status throng_level_create(const throng_level_def *def, throng_level **level, throng_error *error)
{
    REQUIRE(error, level);
    *level = NULL;
    throng_level_def full;
    TRY(thg_params_import(&thg_level_def_table, def, &full, error));
    heap heap;
    TRY(thg_heap_init(&heap, &full.allocator, error));
    throng_level *created = thg_heap_allocate(&heap, 1, sizeof *created);
    if (!created) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for a level");
    created->heap = heap;
    throng_status status = thg_scheduler_init(&created->scheduler, &created->heap, &full.tasks, full.threads, error);
    if (status == THRONG_OK)
        *level = created;
    else
        thg_heap_free(&heap, created);
    return status;
}

void throng_level_destroy(throng_level *level)
{
    if (!level) return;
    thg_colliders_destroy(&level->colliders, &level->heap);
    thg_scheduler_destroy(&level->scheduler, &level->heap);
    heap heap = level->heap;
    thg_heap_free(&heap, level);
}

throng_status throng_level_add_tile_grid(throng_level *level, const throng_tile_grid_def *def, const uint8_t *tiles,
                                         throng_collider_id *collider, throng_error *error)
{
    REQUIRE(error, level);
    throng_tile_grid_def full;
    TRY(thg_params_import(&thg_tile_grid_def_table, def, &full, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_colliders_add_tile_grid(&level->colliders, &level->heap, &full, tiles, collider, error);
    thg_float_mode_leave(caller);
    return status;
}

throng_status throng_level_add_collider(throng_level *level, const throng_collider_def *def,
                                        throng_collider_id *collider, throng_error *error)
{
    REQUIRE(error, level);
    throng_collider_def full;
    TRY(thg_params_import(&thg_collider_def_table, def, &full, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_colliders_add(&level->colliders, &level->heap, &full, collider, error);
    thg_float_mode_leave(caller);
    return status;
}

throng_status throng_level_move_collider(throng_level *level, throng_collider_id collider, throng_vec3 position,
                                         throng_quat rotation, throng_error *error)
{
    REQUIRE(error, level);
    collider_placement to = {position, rotation};
    TRY(throng_params_validate(&thg_placement_table, &to, error));
    float_mode caller = thg_float_mode_enter();
    throng_status status = thg_colliders_move(&level->colliders, collider, to, error);
    thg_colliders_end_step(&level->colliders);
    thg_float_mode_leave(caller);
    return status;
}

throng_status throng_level_cast_colliders(const throng_level *level, const throng_cast_def *def,
                                          throng_collider_hit *hit, throng_error *error)
{
    REQUIRE(error, level);
    return thg_colliders_query_cast(&level->colliders, (game_units){0}, def, hit, error);
}

throng_status throng_level_remove_collider(throng_level *level, throng_collider_id collider, throng_error *error)
{
    REQUIRE(error, level);
    return thg_colliders_remove(&level->colliders, &level->heap, collider, error);
}
