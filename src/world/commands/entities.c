// The public calls that create, change, read and destroy a world's triggers, turrets, props, spawners, directors and
// links.
#include "world/commands/entities.h"
#include "base/error.h"
#include "gameplay/links/links.h"
#include "gameplay/props/props.h"
#include "gameplay/spawning/spawn_points.h"
#include "gameplay/tables.h"
#include "world/command.h"

// Each checks a def against the world, and stores it at an index, in an item that is all zero when it is new.

static throng_status check_carrier(const playing *game, throng_ref carrier, throng_error *error)
{
    vec3 feet;
    if (thg_find_carrier(game->crowd, carrier, &feet)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STALE_ID, "carrier must be a live agent, a target, or none");
}

static throng_status store_trigger(throng_world *world, const playing *game, uint32_t index, const void *def)
{
    TRY(check_carrier(game, ((const throng_trigger_def *)def)->carrier, &world->error));
    ITEM_AT(trigger, &world->gameplay.triggers, index)->def = *(const throng_trigger_def *)def;
    return THRONG_OK;
}

static throng_status store_turret(throng_world *world, const playing *game, uint32_t index, const void *def)
{
    TRY(check_carrier(game, ((const throng_turret_def *)def)->carrier, &world->error));
    ITEM_AT(turret, &world->gameplay.turrets, index)->def = *(const throng_turret_def *)def;
    return THRONG_OK;
}

static throng_status store_prop(throng_world *world, const playing *game, uint32_t index, const void *def)
{
    prop next = *ITEM_AT(prop, &world->gameplay.props, index);
    if (next.def.size && next.def.kind != ((const throng_prop_def *)def)->kind)
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "kind cannot be changed; create another prop");
    if (!next.def.size && (int32_t)index < world->gameplay.prop_loads.capacity)
        world->gameplay.prop_loads.items[index] = (prop_load){{0, 0}, 0};
    next.def = *(const throng_prop_def *)def;
    return thg_store_prop_state(game, index, next, &world->error);
}

// One that has gone may stay, so that a def can be read, changed and set.
static throng_status check_new_target(throng_world *world, throng_target_id old, throng_target_id given)
{
    bool is_kept = old.index == given.index && old.generation == given.generation;
    return is_kept ? THRONG_OK : thg_world_check_target_override(world, given, &world->error);
}

static throng_status store_spawner(throng_world *world, const playing *game, uint32_t index, const void *value)
{
    (void)game;
    const throng_spawner_def *def = value;
    TRY(thg_check_entity_id(world, THRONG_KIND_DIRECTOR, def->director.index, def->director.generation, &world->error));
    throng_spawner_def *spawner = ITEM_AT(throng_spawner_def, &world->gameplay.spawners, index);
    TRY(check_new_target(world, spawner->follow, def->follow));
    *spawner = *def;
    return THRONG_OK;
}

static throng_status store_director(throng_world *world, const playing *game, uint32_t index, const void *value)
{
    (void)game;
    const throng_director_def *def = value;
    director *boss = ITEM_AT(director, &world->gameplay.directors, index);
    TRY(check_new_target(world, boss->def.target, def->target));
    for (int i = 0; i < THRONG_MAX_MIX; i++)
        if (def->mix[i].archetype.index && !thg_world_find_archetype(world, def->mix[i].archetype, &world->error))
            return THRONG_ERROR_STALE_ID;
    if (!boss->def.size && def->mode == THRONG_DIRECT_ONE_SHOT) boss->pending = def->batch;
    boss->def = *def;
    return THRONG_OK;
}

static void drop_link(const playing *game, uint32_t index)
{
    (void)index;
    if (game->host.navigator) thg_navigator_invalidate_links(game->host.navigator);
}

static throng_status store_link(throng_world *world, const playing *game, uint32_t index, const void *def)
{
    ITEM_AT(nav_link, &world->gameplay.links, index)->def = *(const throng_link_def *)def;
    drop_link(game, index);
    return THRONG_OK;
}

static void drop_prop(const playing *game, uint32_t index)
{
    thg_remove_prop_from_level(game, ITEM_AT(prop, &game->play->props, index));
}

static void drop_director(const playing *game, uint32_t director_index)
{
    const agents *agents = &game->crowd->agents;
    for (int32_t index = 0; index < agents->ids.used; index++)
        if (agents->gameplay_states[index].director == director_index + 1) agents->gameplay_states[index].director = 0;
    slot_map *spawners = &game->play->spawners;
    FOR_EACH_INDEX(index, spawners) {
        if (ITEM_AT(throng_spawner_def, spawners, index)->director.index == director_index)
            thg_slot_map_remove(spawners, index, sizeof(throng_spawner_def));
    }
}

typedef struct device_kind {
    const throng_param_table *table; // of its def, with which its item begins
    size_t roster_offset, item_size;
    throng_status (*store)(throng_world *world, const playing *game, uint32_t index, const void *def);
    void (*drop)(const playing *game, uint32_t index); // or null
} device_kind;

static const device_kind device_kinds[] = {
    [THRONG_KIND_PROP] = {&thg_prop_def_table, offsetof(gameplay, props), sizeof(prop), store_prop, drop_prop},
    [THRONG_KIND_PROJECTILE] = {NULL, offsetof(gameplay, projectiles), sizeof(projectile), NULL, NULL},
    [THRONG_KIND_TRIGGER] = {&thg_trigger_def_table, offsetof(gameplay, triggers), sizeof(trigger), store_trigger,
                             NULL},
    [THRONG_KIND_TURRET] = {&thg_turret_def_table, offsetof(gameplay, turrets), sizeof(turret), store_turret, NULL},
    [THRONG_KIND_SPAWNER] = {&thg_spawner_def_table, offsetof(gameplay, spawners), sizeof(throng_spawner_def),
                             store_spawner, NULL},
    [THRONG_KIND_DIRECTOR] = {&thg_director_def_table, offsetof(gameplay, directors), sizeof(director), store_director,
                              drop_director},
    [THRONG_KIND_LINK] = {&thg_link_def_table, offsetof(gameplay, links), sizeof(nav_link), store_link, drop_link},
};

slot_map *thg_entity_slot_map(const throng_world *world, throng_kind kind)
{
    return (slot_map *)(void *)((char *)&world->gameplay + device_kinds[kind].roster_offset);
}

throng_status thg_check_entity_id(const throng_world *world, throng_kind kind, uint32_t index, uint32_t generation,
                                  throng_error *error)
{
    REQUIRE(error, world);
    if (id_pool_is_live(&thg_entity_slot_map(world, kind)->ids, index, generation)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STALE_ID, "%s %u:%u is null, or has been removed", throng_kind_name(kind), index,
                generation);
}

static throng_status create_device(throng_world *world, throng_kind kind, const command *command)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    slot_map *all = thg_entity_slot_map(world, kind);
    if (!thg_slot_map_reserve(all, &world->heap, device_kinds[kind].item_size))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for a %s", throng_kind_name(kind));
    TRY(device_kinds[kind].store(world, &game, all->ids.free_count ? all->ids.first_free : (uint32_t)all->ids.used,
                                 command->arguments));
    uint32_t index = thg_id_pool_acquire(&all->ids), id[2] = {index, all->ids.generations[index]};
    if (command->created_ids) memcpy(command->created_ids, id, sizeof id);
    return THRONG_OK;
}

// With no arguments, it destroys it.
static throng_status change_device(throng_world *world, throng_kind kind, const command *command)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    uint32_t index = command->subject.index;
    TRY(thg_check_entity_id(world, kind, index, command->subject.generation, &world->error));
    if (command->kind->table) return device_kinds[kind].store(world, &game, index, command->arguments);
    if (device_kinds[kind].drop) device_kinds[kind].drop(&game, index);
    thg_slot_map_remove(thg_entity_slot_map(world, kind), index, device_kinds[kind].item_size);
    return THRONG_OK;
}

static throng_status read_device(const throng_world *world, throng_ref which, void *def, throng_error *error)
{
    TRY(thg_check_entity_id(world, which.kind, which.index, which.generation, error));
    const device_kind *kind = &device_kinds[which.kind];
    return thg_export_def(world->units, kind->table,
                          (const char *)thg_entity_slot_map(world, which.kind)->items + which.index * kind->item_size,
                          def, error);
}

#define DEFINE_DEVICE_CALLS(UPPER, name)                                                                               \
    static throng_status create_##name(throng_world *world, const command *command)                                    \
    {                                                                                                                  \
        return create_device(world, THRONG_KIND_##UPPER, command);                                                     \
    }                                                                                                                  \
    static throng_status change_##name(throng_world *world, const command *command)                                    \
    {                                                                                                                  \
        return change_device(world, THRONG_KIND_##UPPER, command);                                                     \
    }                                                                                                                  \
    const command_kind thg_create_##name##_command = {OP_CREATE_##UPPER, &thg_##name##_def_table, create_##name};      \
    const command_kind thg_set_##name##_command = {OP_SET_##UPPER, &thg_##name##_def_table, change_##name};            \
    const command_kind thg_destroy_##name##_command = {OP_DESTROY_##UPPER, NULL, change_##name};                       \
    throng_status throng_##name##_create(throng_world *world, const throng_##name##_def *def, throng_##name##_id *id)  \
    {                                                                                                                  \
        if (id) *id = (throng_##name##_id){0};                                                                         \
        return thg_command_run(world,                                                                                  \
                               &(command){.kind = &thg_create_##name##_command, .arguments = def, .created_ids = id}); \
    }                                                                                                                  \
    throng_status throng_##name##_set(throng_world *world, throng_##name##_id id, const throng_##name##_def *def)      \
    {                                                                                                                  \
        return thg_command_run(                                                                                        \
            world,                                                                                                     \
            &(command){.kind = &thg_set_##name##_command, .subject = {id.index, id.generation}, .arguments = def});    \
    }                                                                                                                  \
    throng_status throng_##name##_get(const throng_world *world, throng_##name##_id id, throng_##name##_def *def,      \
                                      throng_error *error)                                                             \
    {                                                                                                                  \
        return read_device(world, (throng_ref){THRONG_KIND_##UPPER, id.index, id.generation}, def, error);             \
    }                                                                                                                  \
    throng_status throng_##name##_destroy(throng_world *world, throng_##name##_id id)                                  \
    {                                                                                                                  \
        return thg_command_run(                                                                                        \
            world, &(command){.kind = &thg_destroy_##name##_command, .subject = {id.index, id.generation}});           \
    }

DEFINE_DEVICE_CALLS(TRIGGER, trigger)
DEFINE_DEVICE_CALLS(TURRET, turret)
DEFINE_DEVICE_CALLS(PROP, prop)
DEFINE_DEVICE_CALLS(SPAWNER, spawner)
DEFINE_DEVICE_CALLS(DIRECTOR, director)
DEFINE_DEVICE_CALLS(LINK, link)
