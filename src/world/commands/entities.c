// The public calls that create, change, read and destroy a world's triggers, turrets, props, spawners, directors and
// links.
#include "world/commands/entities.h"
#include "base/error.h"
#include "gameplay/links/links.h"
#include "gameplay/props/props.h"
#include "gameplay/spawning/spawn_points.h"
#include "gameplay/tables.h"
#include "world/command.h"
#include "world/commands/archetypes.h"
#include "world/commands/targets.h"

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
    uint32_t first_opcode;
    const throng_param_table *table; // of its def, with which its item begins
    size_t roster_offset, item_size;
    throng_status (*store)(throng_world *world, const playing *game, uint32_t index, const void *def);
    void (*drop)(const playing *game, uint32_t index); // or null
} device_kind;

static const device_kind device_kinds[] = {
    [THRONG_KIND_PROP] = {120, &thg_prop_def_table, offsetof(gameplay, props), sizeof(prop), store_prop, drop_prop},
    [THRONG_KIND_PROJECTILE] = {0, NULL, offsetof(gameplay, projectiles), sizeof(projectile), NULL, NULL},
    [THRONG_KIND_TRIGGER] = {112, &thg_trigger_def_table, offsetof(gameplay, triggers), sizeof(trigger), store_trigger,
                             NULL},
    [THRONG_KIND_TURRET] = {116, &thg_turret_def_table, offsetof(gameplay, turrets), sizeof(turret), store_turret,
                            NULL},
    [THRONG_KIND_SPAWNER] = {124, &thg_spawner_def_table, offsetof(gameplay, spawners), sizeof(throng_spawner_def),
                             store_spawner, NULL},
    [THRONG_KIND_DIRECTOR] = {128, &thg_director_def_table, offsetof(gameplay, directors), sizeof(director),
                              store_director, drop_director},
    [THRONG_KIND_LINK] = {132, &thg_link_def_table, offsetof(gameplay, links), sizeof(nav_link), store_link, drop_link},
};

slot_map *thg_entity_slot_map(const throng_world *world, throng_kind kind)
{
    return (slot_map *)(void *)((char *)&world->gameplay + device_kinds[kind].roster_offset);
}

throng_status thg_check_entity_id(const throng_world *world, throng_kind kind, uint32_t index, uint32_t generation,
                                  throng_error *error)
{
    if (id_pool_is_live(&thg_entity_slot_map(world, kind)->ids, index, generation)) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_STALE_ID, "%s %u:%u is null, or has been removed", thg_kind_name(kind), index,
                generation);
}

static const char *const kind_names[] = {"none",    "agent",  "target",  "collider", "modifier", "prop", "projectile",
                                         "trigger", "turret", "spawner", "director", "link",     "order"};

const char *thg_kind_name(throng_kind kind) { return NAME_OF(kind_names, kind); }

enum { CREATE, SET, DESTROY };

static throng_kind kind_of_opcode(uint32_t opcode)
{
    for (throng_kind kind = 0; kind < COUNT_OF(device_kinds); kind++)
        if (device_kinds[kind].table && opcode - device_kinds[kind].first_opcode <= DESTROY) return kind;
    return THRONG_KIND_NONE;
}

static throng_status create_device(throng_world *world, const command *command)
{
    throng_kind kind = kind_of_opcode(command->kind->opcode);
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    slot_map *all = thg_entity_slot_map(world, kind);
    if (!thg_slot_map_reserve(all, &world->heap, device_kinds[kind].item_size))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for a %s", thg_kind_name(kind));
    TRY(device_kinds[kind].store(world, &game, all->ids.free_count ? all->ids.first_free : (uint32_t)all->ids.used,
                                 command->arguments));
    uint32_t index = thg_id_pool_acquire(&all->ids), id[2] = {index, all->ids.generations[index]};
    if (command->created_ids) memcpy(command->created_ids, id, sizeof id);
    return THRONG_OK;
}

static throng_status change_device(throng_world *world, const command *command)
{
    throng_kind kind = kind_of_opcode(command->kind->opcode);
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    uint32_t index = command->subject.index;
    TRY(thg_check_entity_id(world, kind, index, command->subject.generation, &world->error));
    if (command->kind->table) return device_kinds[kind].store(world, &game, index, command->arguments);
    if (device_kinds[kind].drop) device_kinds[kind].drop(&game, index);
    thg_slot_map_remove(thg_entity_slot_map(world, kind), index, device_kinds[kind].item_size);
    return THRONG_OK;
}

static command_kind entity_command(throng_kind kind, uint32_t action)
{
    return (command_kind){device_kinds[kind].first_opcode + action, action == DESTROY ? NULL : device_kinds[kind].table,
                          action == CREATE ? create_device : change_device};
}

bool thg_find_entity_command_kind(uint32_t opcode, command_kind *found)
{
    throng_kind kind = kind_of_opcode(opcode);
    if (kind) *found = entity_command(kind, opcode - device_kinds[kind].first_opcode);
    return kind != THRONG_KIND_NONE;
}

throng_status thg_world_create_entity(throng_world *world, throng_kind kind, const void *def, void *id)
{
    const command_kind create = entity_command(kind, CREATE);
    return thg_command_run(world, &(command){.kind = &create, .arguments = def, .created_ids = id});
}

throng_status thg_world_set_entity(throng_world *world, throng_ref entity, const void *def)
{
    const command_kind set = entity_command(entity.kind, SET);
    return thg_command_run(world,
                           &(command){.kind = &set, .subject = {entity.index, entity.generation}, .arguments = def});
}

throng_status thg_world_destroy_entity(throng_world *world, throng_ref entity)
{
    const command_kind destroy = entity_command(entity.kind, DESTROY);
    return thg_command_run(world, &(command){.kind = &destroy, .subject = {entity.index, entity.generation}});
}

throng_status thg_world_get_entity_def(const throng_world *world, throng_ref which, void *def, throng_error *error)
{
    TRY(thg_check_entity_id(world, which.kind, which.index, which.generation, error));
    const device_kind *kind = &device_kinds[which.kind];
    return thg_export_def(world->units, kind->table,
                          (const char *)thg_entity_slot_map(world, which.kind)->items + which.index * kind->item_size,
                          def, error);
}
