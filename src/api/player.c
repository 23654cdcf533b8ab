// The public functions of throng/player.h.
#include "gameplay/player/player.h"
#include "base/error.h"
#include "base/platform/float_mode.h"
#include "world/gameplay_contexts.h"

void throng_player_def_init(throng_player_def *def, size_t size) { thg_params_init(&thg_player_def_table, def, size); }

throng_status throng_world_resolve_player_move(const throng_world *world, const throng_player_def *def,
                                               throng_player_move *allowed, throng_error *error)
{
    REQUIRE(error, world);
    throng_player_def full;
    TRY(thg_import_def(world->units, &thg_player_def_table, def, &full, error));
    float_mode caller = thg_float_mode_enter();
    const crowd_step step = thg_world_make_crowd_step(world);
    const scenery scenery = world_scenery(world, &step);
    throng_player_move found = thg_resolve_player_move(&world->crowd, &scenery, &full);
    found.move = point_to_game(world->units, found.move);
    thg_float_mode_leave(caller);
    return thg_params_export(&found, sizeof found, END_OF_FIELD(throng_player_move, hit_ceiling), allowed, error);
}
