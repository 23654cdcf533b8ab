// The public functions of throng/prop.h.
#include "base/error.h"
#include "gameplay/props/props.h"
#include "world/command.h"
#include "world/commands/entities.h"
#include "world/commands/gameplay.h"

void throng_prop_def_init(throng_prop_def *def, size_t size) { thg_params_init(&thg_prop_def_table, def, size); }

throng_status throng_prop_create(throng_world *world, const throng_prop_def *def, throng_prop_id *prop)
{
    if (prop) *prop = (throng_prop_id){0};
    return thg_world_create_entity(world, THRONG_KIND_PROP, def, prop);
}

throng_status throng_prop_set(throng_world *world, throng_prop_id prop, const throng_prop_def *def)
{
    return thg_world_set_entity(world, (throng_ref){THRONG_KIND_PROP, prop.index, prop.generation}, def);
}

throng_status throng_prop_get(const throng_world *world, throng_prop_id prop, throng_prop_def *def, throng_error *error)
{
    REQUIRE(error, world);
    return thg_world_get_entity_def(world, (throng_ref){THRONG_KIND_PROP, prop.index, prop.generation}, def, error);
}

throng_status throng_prop_destroy(throng_world *world, throng_prop_id prop)
{
    return thg_world_destroy_entity(world, (throng_ref){THRONG_KIND_PROP, prop.index, prop.generation});
}

throng_status throng_prop_damage(throng_world *world, throng_prop_id prop, const throng_blow_def *def)
{
    return thg_command_run(
        world,
        &(command){.kind = &thg_damage_prop_command, .subject = {prop.index, prop.generation}, .arguments = def});
}

throng_status throng_prop_repair(throng_world *world, throng_prop_id prop, float health)
{
    return thg_command_run(world, &(command){.kind = &thg_repair_prop_command,
                                             .subject = {prop.index, prop.generation},
                                             .arguments = &(repair_arguments){health}});
}

throng_status throng_prop_get_state(const throng_world *world, throng_prop_id id, throng_prop_state *state,
                                    throng_error *error)
{
    REQUIRE(error, world);
    TRY(thg_check_entity(&world->gameplay, (throng_ref){THRONG_KIND_PROP, id.index, id.generation}, error));
    const prop *found = ITEM_AT(prop, &world->gameplay.props, id.index);
    prop_load load = prop_load_at(&world->gameplay.prop_loads, id.index);
    throng_prop_state full = {0,
                              max_float(found->def.health - found->damage_taken, 0),
                              found->pressing_count,
                              load.force,
                              load.torque,
                              found->velocity};
    // A torque is a force times a length, so it is converted twice.
    static const unit_field fields[] = {UNIT_FIELD(throng_prop_state, force, PAIR),
                                        UNIT_FIELD(throng_prop_state, torque, LENGTH),
                                        UNIT_FIELD(throng_prop_state, torque, LENGTH),
                                        UNIT_FIELD(throng_prop_state, velocity, PAIR),
                                        {0}};
    thg_fields_to_game(world->units, fields, &full);
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_prop_state, velocity), state, error);
}
