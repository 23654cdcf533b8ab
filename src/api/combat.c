// The public functions of throng/combat.h.
#include "api/output_array.h"
#include "base/error.h"
#include "gameplay/combat/blasts.h"
#include "gameplay/combat/turrets.h"
#include "world/command.h"
#include "world/commands/entities.h"

void throng_blow_def_init(throng_blow_def *def, size_t size) { thg_params_init(&thg_blow_def_table, def, size); }

throng_status throng_agent_damage(throng_world *world, throng_agent_id agent, const throng_blow_def *def)
{
    return throng_agents_damage(world, &agent, 0, 1, def, NULL, 0);
}

throng_status throng_agents_damage(throng_world *world, const throng_agent_id *agents, size_t agent_stride,
                                   int32_t count, const throng_blow_def *def, const float *shares, size_t share_stride)
{
    return thg_command_run(
        world,
        &(command){
            .kind = &thg_damage_agents_command,
            .arguments = def,
            .arrays = {agent_array(agents, agent_stride, count),
                       {shares ? "shares" : NULL, {shares, share_stride}, sizeof *shares, count, MEASURE_NONE}}});
}

void throng_blast_def_init(throng_blast_def *def, size_t size) { thg_params_init(&thg_blast_def_table, def, size); }

throng_status throng_world_blast(throng_world *world, const throng_blast_def *def)
{
    return thg_command_run(world, &(command){.kind = &thg_blast_command, .arguments = def});
}

void throng_shot_def_init(throng_shot_def *def, size_t size) { thg_params_init(&thg_shot_def_table, def, size); }

throng_status throng_world_fire(throng_world *world, const throng_shot_def *def, throng_projectile_id *projectile)
{
    if (projectile) *projectile = (throng_projectile_id){0};
    return thg_command_run(world, &(command){.kind = &thg_fire_command, .arguments = def, .created_ids = projectile});
}

throng_status throng_projectiles_read(const throng_world *world, throng_projectile *projectiles, int32_t capacity,
                                      int32_t *count, throng_error *error)
{
    REQUIRE(error, world);
    TRY(check_output_array(projectiles, capacity, sizeof *projectiles, count, error));
    const slot_map *all = &world->gameplay.projectiles;
    *count = 0;
    FOR_EACH_INDEX(index, all) {
        const projectile *shot = ITEM_AT(projectile, all, index);
        if (projectiles && *count < capacity)
            projectiles[*count] = (throng_projectile){sizeof *projectiles,
                                                      {index, all->ids.generations[index]},
                                                      shot->owner,
                                                      point_to_game(world->units, shot->position),
                                                      point_to_game(world->units, shot->velocity),
                                                      length_to_game(world->units, shot->weapon.radius),
                                                      shot->weapon.damage.tag};
        ++*count;
    }
    return output_array_status(projectiles, *count, capacity, error);
}

void throng_turret_def_init(throng_turret_def *def, size_t size) { thg_params_init(&thg_turret_def_table, def, size); }

throng_status throng_turret_create(throng_world *world, const throng_turret_def *def, throng_turret_id *turret)
{
    if (turret) *turret = (throng_turret_id){0};
    return thg_world_create_entity(world, THRONG_KIND_TURRET, def, turret);
}

throng_status throng_turret_set(throng_world *world, throng_turret_id turret, const throng_turret_def *def)
{
    return thg_world_set_entity(world, (throng_ref){THRONG_KIND_TURRET, turret.index, turret.generation}, def);
}

throng_status throng_turret_get(const throng_world *world, throng_turret_id turret, throng_turret_def *def,
                                throng_error *error)
{
    REQUIRE(error, world);
    return thg_world_get_entity_def(world, (throng_ref){THRONG_KIND_TURRET, turret.index, turret.generation}, def,
                                    error);
}

throng_status throng_turret_destroy(throng_world *world, throng_turret_id turret)
{
    return thg_world_destroy_entity(world, (throng_ref){THRONG_KIND_TURRET, turret.index, turret.generation});
}
