// The public functions of throng/population.h.
#include "base/error.h"
#include "gameplay/spawning/directors.h"
#include "gameplay/spawning/spawners.h"
#include "world/command.h"
#include "world/commands/entities.h"

throng_status throng_world_set_views(throng_world *world, const throng_view *views, size_t stride, int32_t count)
{
    return thg_command_run(world,
                           &(command){.kind = &thg_set_views_command,
                                      .arrays = {{"views", {views, stride}, sizeof *views, count, MEASURE_VIEW}}});
}

void throng_director_def_init(throng_director_def *def, size_t size)
{
    thg_params_init(&thg_director_def_table, def, size);
}

throng_status throng_director_create(throng_world *world, const throng_director_def *def, throng_director_id *director)
{
    if (director) *director = (throng_director_id){0};
    return thg_world_create_entity(world, THRONG_KIND_DIRECTOR, def, director);
}

throng_status throng_director_set(throng_world *world, throng_director_id director, const throng_director_def *def)
{
    return thg_world_set_entity(world, (throng_ref){THRONG_KIND_DIRECTOR, director.index, director.generation}, def);
}

throng_status throng_director_get(const throng_world *world, throng_director_id director, throng_director_def *def,
                                  throng_error *error)
{
    REQUIRE(error, world);
    return thg_world_get_entity_def(world, (throng_ref){THRONG_KIND_DIRECTOR, director.index, director.generation}, def,
                                    error);
}

throng_status throng_director_destroy(throng_world *world, throng_director_id director)
{
    return thg_world_destroy_entity(world, (throng_ref){THRONG_KIND_DIRECTOR, director.index, director.generation});
}

throng_status throng_director_trigger(throng_world *world, throng_director_id director)
{
    return thg_command_run(
        world, &(command){.kind = &thg_trigger_director_command, .subject = {director.index, director.generation}});
}

throng_status throng_director_get_state(const throng_world *world, throng_director_id id, throng_director_state *state,
                                        throng_error *error)
{
    REQUIRE(error, world);
    TRY(thg_check_entity(&world->gameplay, (throng_ref){THRONG_KIND_DIRECTOR, id.index, id.generation}, error));
    const director *found = ITEM_AT(director, &world->gameplay.directors, id.index);
    throng_director_state full = {0,
                                  found->alive,
                                  found->spawned,
                                  (int32_t)found->pending,
                                  found->failures,
                                  director_difficulty(found),
                                  found->finished};
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_director_state, finished), state, error);
}

void throng_spawner_def_init(throng_spawner_def *def, size_t size)
{
    thg_params_init(&thg_spawner_def_table, def, size);
}

throng_status throng_spawner_create(throng_world *world, const throng_spawner_def *def, throng_spawner_id *spawner)
{
    if (spawner) *spawner = (throng_spawner_id){0};
    return thg_world_create_entity(world, THRONG_KIND_SPAWNER, def, spawner);
}

throng_status throng_spawner_set(throng_world *world, throng_spawner_id spawner, const throng_spawner_def *def)
{
    return thg_world_set_entity(world, (throng_ref){THRONG_KIND_SPAWNER, spawner.index, spawner.generation}, def);
}

throng_status throng_spawner_get(const throng_world *world, throng_spawner_id spawner, throng_spawner_def *def,
                                 throng_error *error)
{
    REQUIRE(error, world);
    return thg_world_get_entity_def(world, (throng_ref){THRONG_KIND_SPAWNER, spawner.index, spawner.generation}, def,
                                    error);
}

throng_status throng_spawner_destroy(throng_world *world, throng_spawner_id spawner)
{
    return thg_world_destroy_entity(world, (throng_ref){THRONG_KIND_SPAWNER, spawner.index, spawner.generation});
}

throng_status throng_world_get_recycler_counts(const throng_world *world, throng_recycler_counts *counts,
                                               throng_error *error)
{
    REQUIRE(error, world);
    return thg_params_export(&world->gameplay.recycler_counts, sizeof *counts,
                             END_OF_FIELD(throng_recycler_counts, occupied), counts, error);
}
