// The public calls that read through the game's rules, and change nothing.
#include "gameplay/query/query.h"
#include "base/error.h"
#include "base/platform/float_mode.h"
#include "gameplay/player/player.h"
#include "gameplay/spawning/spawn_points.h"
#include "gameplay/tables.h"
#include "gameplay/triggers/triggers.h"
#include "world/commands/entities.h"

// Checks an array of outputs, whose first element gives the size of each.
static throng_status check_outputs(const void *first, int32_t capacity, size_t size, const int32_t *count,
                                   throng_error *error)
{
    REQUIRE(error, count);
    if (capacity < 0) return FAIL(error, THRONG_ERROR_ARGUMENT, "capacity is %d; it must be 0 or more", capacity);
    uint32_t given = first && capacity ? *(const uint32_t *)first : (uint32_t)size;
    if (given == size) return THRONG_OK;
    return FAIL(error, THRONG_ERROR_ARGUMENT, "size is %u, not %zu: set it in the first element before the call", given,
                size);
}

static throng_status fitting_status(const void *outputs, int32_t count, int32_t capacity, throng_error *error)
{
    return !outputs || count <= capacity ? THRONG_OK : FAIL(error, THRONG_PARTIAL, "%d of %d fitted", capacity, count);
}

throng_status throng_world_query(const throng_world *world, const throng_query_def *def, throng_hit *hits,
                                 int32_t capacity, int32_t *count, throng_error *error)
{
    REQUIRE(error, world);
    TRY(check_outputs(hits, capacity, sizeof *hits, count, error));
    query asked = {.looks = NULL};
    TRY(thg_import_def(world->units, &thg_query_def_table, def, &asked.def, error));
    if (asked.def.positions == THRONG_POSITIONS_DRAWN) asked.looks = &world->looks;
    float_mode caller = thg_float_mode_enter();
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    *count = thg_run_query(&game, &asked, hits, hits ? capacity : 0);
    static const unit_field members[] = {UNIT_FIELD(throng_hit, distance, LENGTH),
                                         UNIT_FIELD(throng_hit, point, POINT),
                                         UNIT_FIELD(throng_hit, normal, WAY),
                                         {0}};
    for (int32_t i = 0; hits && units_need_conversion(world->units) && i < min_int(*count, capacity); i++)
        thg_fields_to_game(world->units, members, &hits[i]);
    thg_float_mode_leave(caller);
    return fitting_status(hits, *count, capacity, error);
}

throng_status throng_world_resolve_player_move(const throng_world *world, const throng_player_def *def,
                                               throng_player_move *allowed, throng_error *error)
{
    REQUIRE(error, world);
    throng_player_def full;
    TRY(thg_import_def(world->units, &thg_player_def_table, def, &full, error));
    float_mode caller = thg_float_mode_enter();
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    throng_player_move found = thg_resolve_player_move(&game, &full);
    found.move = point_to_game(world->units, found.move);
    thg_float_mode_leave(caller);
    return thg_params_export(&found, sizeof found, END_OF_FIELD(throng_player_move, hit_ceiling), allowed, error);
}

throng_status throng_projectiles_read(const throng_world *world, throng_projectile *projectiles, int32_t capacity,
                                      int32_t *count, throng_error *error)
{
    REQUIRE(error, world);
    TRY(check_outputs(projectiles, capacity, sizeof *projectiles, count, error));
    const slot_map *flying = &world->gameplay.projectiles;
    *count = 0;
    FOR_EACH_INDEX(index, flying) {
        const projectile *shot = ITEM_AT(projectile, flying, index);
        if (projectiles && *count < capacity)
            projectiles[*count] = (throng_projectile){sizeof *projectiles,
                                                      {index, flying->ids.generations[index]},
                                                      shot->owner,
                                                      point_to_game(world->units, shot->position),
                                                      point_to_game(world->units, shot->velocity),
                                                      length_to_game(world->units, shot->weapon.radius),
                                                      shot->weapon.damage.tag};
        ++*count;
    }
    return fitting_status(projectiles, *count, capacity, error);
}

throng_status throng_prop_get_state(const throng_world *world, throng_prop_id id, throng_prop_state *state,
                                    throng_error *error)
{
    TRY(thg_check_entity_id(world, THRONG_KIND_PROP, id.index, id.generation, error));
    const prop *own = ITEM_AT(prop, &world->gameplay.props, id.index);
    prop_load load = (int32_t)id.index < world->gameplay.prop_loads.capacity
                         ? world->gameplay.prop_loads.items[id.index]
                         : (prop_load){{0, 0}, 0};
    throng_prop_state full = {0,
                              max_float(own->def.health - own->damage_taken, 0),
                              own->pressing_count,
                              load.force,
                              load.torque,
                              own->velocity};
    // A torque has a length twice over.
    static const unit_field members[] = {UNIT_FIELD(throng_prop_state, force, PAIR),
                                         UNIT_FIELD(throng_prop_state, torque, LENGTH),
                                         UNIT_FIELD(throng_prop_state, torque, LENGTH),
                                         UNIT_FIELD(throng_prop_state, velocity, PAIR),
                                         {0}};
    thg_fields_to_game(world->units, members, &full);
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_prop_state, velocity), state, error);
}

throng_status throng_trigger_get_state(const throng_world *world, throng_trigger_id id, throng_trigger_state *state,
                                       throng_error *error)
{
    TRY(thg_check_entity_id(world, THRONG_KIND_TRIGGER, id.index, id.generation, error));
    throng_trigger_state full = {0, ITEM_AT(trigger, &world->gameplay.triggers, id.index)->orbit_angle};
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_trigger_state, angle), state, error);
}

throng_status throng_director_get_state(const throng_world *world, throng_director_id id, throng_director_state *state,
                                        throng_error *error)
{
    TRY(thg_check_entity_id(world, THRONG_KIND_DIRECTOR, id.index, id.generation, error));
    const director *boss = ITEM_AT(director, &world->gameplay.directors, id.index);
    throng_director_state full = {0,
                                  boss->alive,
                                  boss->spawned,
                                  (int32_t)boss->pending,
                                  boss->failures,
                                  director_difficulty(boss),
                                  boss->finished};
    return thg_params_export(&full, sizeof full, END_OF_FIELD(throng_director_state, finished), state, error);
}

throng_status throng_world_get_recycler_counts(const throng_world *world, throng_recycler_counts *counts,
                                               throng_error *error)
{
    REQUIRE(error, world);
    return thg_params_export(&world->gameplay.recycler_counts, sizeof *counts,
                             END_OF_FIELD(throng_recycler_counts, occupied), counts, error);
}

static const char *const kind_names[] = {"none",    "agent",  "target",  "collider", "modifier", "prop", "projectile",
                                         "trigger", "turret", "spawner", "director", "link",     "order"};

const char *throng_kind_name(throng_kind kind) { return NAME_OF(kind_names, kind); }

int32_t throng_world_list(const throng_world *world, throng_kind kind, throng_ref *things, int32_t capacity)
{
    if (!world || kind == THRONG_KIND_NONE || !throng_kind_name(kind)) return 0;
    const agents *agents = &world->crowd.agents;
    if (kind == THRONG_KIND_AGENT) {
        for (int32_t slot = 0; things && slot < min_int(capacity, agents->count); slot++)
            things[slot] = throng_agent_ref(agents_id_at(agents, slot));
        return agents->count;
    }
    const id_pool *ids = kind == THRONG_KIND_TARGET     ? &world->crowd.targets.ids
                         : kind == THRONG_KIND_COLLIDER ? &world->colliders.ids
                         : kind == THRONG_KIND_MODIFIER ? &world->modifiers.ids
                         : kind == THRONG_KIND_ORDER    ? &world->crowd.targets.orders.ids
                                                        : &thg_entity_slot_map(world, kind)->ids;
    int32_t written = 0;
    for (uint32_t index = 0; things && written < capacity && index < (uint32_t)ids->used; index++)
        if (id_pool_in_use(ids, index)) things[written++] = (throng_ref){kind, index, ids->generations[index]};
    return ids->used - ids->free_count;
}
