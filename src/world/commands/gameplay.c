// The public calls that act through the game's rules: blows, shots, repairs, views and a director's trigger.
#include "world/commands/gameplay.h"
#include "base/error.h"
#include "gameplay/combat/projectiles.h"
#include "gameplay/combat/status_effects.h"
#include "gameplay/props/props.h"
#include "gameplay/query/query.h"
#include "gameplay/spawning/spawn_points.h"
#include "gameplay/tables.h"
#include "world/command.h"
#include "world/commands/entities.h"

#define MOST_SHARE 1e6f

static throng_status memory_status(throng_world *world, bool granted)
{
    return granted ? THRONG_OK : FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for what the blows would do");
}

static damage_hit blow_of(const throng_blow_def *def, vec3 point, float share)
{
    return (damage_hit){&def->damage, {def->source, def->source}, share, point, vec3_normalize(def->direction), 0,
                        true};
}

static float share_at(command_array shares, int32_t index)
{
    float share = 1;
    if (shares.name) strided_get(shares.elements, index, &share, sizeof share);
    return share;
}

static throng_status apply_damage_agents(throng_world *world, const command *command)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    command_array ids = command->arrays[0], shares = command->arrays[1];
    TRY(thg_check_agents(ids, &world->crowd.agents, &world->error));
    for (int32_t i = 0; i < ids.count; i++)
        if (!(share_at(shares, i) >= 0 && share_at(shares, i) <= MOST_SHARE))
            return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "shares[%d] is %g; it must be from 0 to %g", i,
                        (double)share_at(shares, i), (double)MOST_SHARE);
    TRY(memory_status(world, thg_reserve_for_hits(&game, ids.count)));
    for (int32_t i = 0; i < ids.count; i++) {
        // One that is listed twice may have died of the first.
        int32_t slot = agents_slot_of(&world->crowd.agents, agent_at(ids, i));
        if (slot < 0) continue;
        damage_hit struck = blow_of(command->arguments, agent_centre(&world->crowd, slot), share_at(shares, i));
        thg_apply_hit(&game, throng_agent_ref(agent_at(ids, i)), &struck);
    }
    return THRONG_OK;
}

const command_kind thg_damage_agents_command = {OP_DAMAGE_AGENTS, &thg_blow_def_table, apply_damage_agents};

static throng_status apply_blast(throng_world *world, const command *command)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    const throng_blast_def *def = command->arguments;
    return memory_status(world, thg_apply_blast_damage(&game, def, def->source, true));
}

const command_kind thg_blast_command = {OP_BLAST, &thg_blast_def_table, apply_blast};

static throng_status apply_fire(throng_world *world, const command *command)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    throng_shot_def def = *(const throng_shot_def *)command->arguments;
    def.direction = vec3_normalize(def.direction);
    if (vec3_dot(def.direction, def.direction) == 0)
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "direction must not be zero");
    return memory_status(world, thg_fire_shot(&game, &def, def.owner, command->created_ids));
}

const command_kind thg_fire_command = {OP_FIRE, &thg_shot_def_table, apply_fire};

static throng_status find_breakable(throng_world *world, const command *command, prop **found)
{
    TRY(thg_check_entity_id(world, THRONG_KIND_PROP, command->subject.index, command->subject.generation,
                            &world->error));
    *found = ITEM_AT(prop, &world->gameplay.props, command->subject.index);
    return (*found)->def.kind == THRONG_PROP_BREAKABLE
               ? THRONG_OK
               : FAIL(&world->error, THRONG_ERROR_STATE, "the prop is not breakable");
}

static throng_status apply_damage_prop(throng_world *world, const command *command)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    prop *wall;
    TRY(find_breakable(world, command, &wall));
    TRY(memory_status(world, thg_reserve_for_hits(&game, 1)));
    damage_hit struck = blow_of(command->arguments, wall->def.position, 1);
    thg_apply_hit(&game, entity_ref(&world->gameplay.props, THRONG_KIND_PROP, command->subject.index), &struck);
    return THRONG_OK;
}

const command_kind thg_damage_prop_command = {OP_DAMAGE_PROP, &thg_blow_def_table, apply_damage_prop};

#define OWNER repair_arguments
static const throng_param repair_rows[] = {FLOAT_ROW(health, "", 0, 0, MAX_HEALTH, "What it gets back.")};
static const throng_param_table repair_table = GROUP_TABLE("repair", repair_rows, NULL);
#undef OWNER

static throng_status apply_repair_prop(throng_world *world, const command *command)
{
    const crowd_step step = thg_world_make_crowd_step(world);
    const playing game = thg_world_playing(world, &step);
    prop *wall;
    TRY(find_breakable(world, command, &wall));
    prop next = *wall;
    next.damage_taken = max_float(
        min_float(next.damage_taken, next.def.health) - ((const repair_arguments *)command->arguments)->health, 0);
    return thg_store_prop_state(&game, command->subject.index, next, &world->error);
}

const command_kind thg_repair_prop_command = {OP_REPAIR_PROP, &repair_table, apply_repair_prop};

static throng_status apply_trigger_director(throng_world *world, const command *command)
{
    TRY(thg_check_entity_id(world, THRONG_KIND_DIRECTOR, command->subject.index, command->subject.generation,
                            &world->error));
    director *boss = ITEM_AT(director, &world->gameplay.directors, command->subject.index);
    if (boss->def.mode == THRONG_DIRECT_ONE_SHOT) {
        boss->pending += floor((double)boss->def.batch * director_difficulty(boss) + 0.5);
    } else if (boss->def.mode == THRONG_DIRECT_ENCOUNTER) {
        boss->spawned = 0;
        boss->finished = false;
    } else {
        return FAIL(&world->error, THRONG_ERROR_STATE, "only a one-shot director or an encounter can be triggered");
    }
    if (boss->pending > THRONG_MAX_AGENTS) boss->pending = THRONG_MAX_AGENTS;
    return THRONG_OK;
}

const command_kind thg_trigger_director_command = {OP_TRIGGER_DIRECTOR, NULL, apply_trigger_director};

static throng_status apply_set_views(throng_world *world, const command *command)
{
    command_array given = command->arrays[0];
    throng_view views[THRONG_MAX_VIEWS];
    if (given.count > THRONG_MAX_VIEWS)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "count is %d; a world takes at most %d views", given.count,
                    THRONG_MAX_VIEWS);
    for (int32_t i = 0; i < given.count; i++) {
        strided_get(given.elements, i, &views[i], sizeof *views);
        if (!IS_WITHIN(views[i], MAX_VIEW_MATRIX_ENTRY))
            return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "views[%d] must hold numbers within %g of 0", i,
                        (double)MAX_VIEW_MATRIX_ENTRY);
    }
    gameplay *play = &world->gameplay;
    if (!LIST_RESERVE(&play->views, &world->heap, given.count - play->views.count))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the views");
    for (play->views.count = 0; play->views.count < given.count; play->views.count++)
        play->views.items[play->views.count] = views[play->views.count];
    return THRONG_OK;
}

const command_kind thg_set_views_command = {OP_SET_VIEWS, NULL, apply_set_views};
