// The public functions of throng/trigger.h.
#include "base/error.h"
#include "gameplay/triggers/triggers.h"
#include "world/commands/entities.h"

void throng_trigger_def_init(throng_trigger_def *def, size_t size)
{
    thg_params_init(&thg_trigger_def_table, def, size);
}

throng_status throng_trigger_create(throng_world *world, const throng_trigger_def *def, throng_trigger_id *trigger)
{
    if (trigger) *trigger = (throng_trigger_id){0};
    return thg_world_create_entity(world, THRONG_KIND_TRIGGER, def, trigger);
}

throng_status throng_trigger_set(throng_world *world, throng_trigger_id trigger, const throng_trigger_def *def)
{
    return thg_world_set_entity(world, (throng_ref){THRONG_KIND_TRIGGER, trigger.index, trigger.generation}, def);
}

throng_status throng_trigger_get(const throng_world *world, throng_trigger_id trigger, throng_trigger_def *def,
                                 throng_error *error)
{
    REQUIRE(error, world);
    return thg_world_get_entity_def(world, (throng_ref){THRONG_KIND_TRIGGER, trigger.index, trigger.generation}, def,
                                    error);
}

throng_status throng_trigger_get_state(const throng_world *world, throng_trigger_id id, throng_trigger_state *state,
                                       throng_error *error)
{
    REQUIRE(error, world);
    TRY(thg_check_entity(&world->gameplay, (throng_ref){THRONG_KIND_TRIGGER, id.index, id.generation}, error));
    throng_trigger_state full = {0, ITEM_AT(trigger, &world->gameplay.triggers, id.index)->orbit_angle};
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_trigger_state, angle), state, error);
}

throng_status throng_trigger_destroy(throng_world *world, throng_trigger_id trigger)
{
    return thg_world_destroy_entity(world, (throng_ref){THRONG_KIND_TRIGGER, trigger.index, trigger.generation});
}
