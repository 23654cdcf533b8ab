// The public functions of throng/query.h.
#include "gameplay/query/query.h"
#include "api/output_array.h"
#include "base/platform/float_mode.h"
#include "world/gameplay_contexts.h"

void throng_query_def_init(throng_query_def *def, size_t size) { thg_params_init(&thg_query_def_table, def, size); }

throng_status throng_world_query(const throng_world *world, const throng_query_def *def, throng_hit *hits,
                                 int32_t capacity, int32_t *count, throng_error *error)
{
    REQUIRE(error, world);
    TRY(check_output_array(hits, capacity, sizeof *hits, count, error));
    query request = {.drawn = NULL};
    TRY(thg_import_def(world->units, &thg_query_def_table, def, &request.def, error));
    if (request.def.positions == THRONG_POSITIONS_DRAWN) request.drawn = &world->drawn_positions;
    float_mode caller = thg_float_mode_enter();
    const crowd_step step = thg_world_make_crowd_step(world);
    const scenery scenery = world_scenery(world, &step);
    *count = thg_run_query(&world->crowd, &scenery, &request, hits, hits ? capacity : 0);
    static const unit_field fields[] = {UNIT_FIELD(throng_hit, distance, LENGTH),
                                        UNIT_FIELD(throng_hit, point, POINT),
                                        UNIT_FIELD(throng_hit, normal, DIRECTION),
                                        {0}};
    for (int32_t i = 0; hits && units_need_conversion(world->units) && i < min_int(*count, capacity); i++)
        thg_fields_to_game(world->units, fields, &hits[i]);
    thg_float_mode_leave(caller);
    return output_array_status(hits, *count, capacity, error);
}
