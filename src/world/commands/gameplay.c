// The commands that deal damage, fire shots, repair props, trigger directors and set the views.
#include "world/commands/gameplay.h"

#include "base/error.h"
#include "gameplay/combat/blasts.h"
#include "world/commands/entities.h"
#include "world/gameplay_contexts.h"

// The largest factor by which throng_agents_damage may scale one agent's hit.
#define MAX_SHARE 1e6f

static throng_status check_hit_memory(throng_world *world, bool has_memory)
{
    return has_memory ? THRONG_OK
                      : FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for what the blows would do");
}

static damage_hit hit_from_def(const throng_blow_def *def, vec3 point, float scale)
{
    return (damage_hit){
        .damage = &def->damage,
        .instigator = {def->source, def->source},
        .scale = scale,
        .point = point,
        .direction = vec3_normalize(def->direction),
        .from_game = true,
    };
}

// An element of the optional array of shares, or 1 when there is no array.
static float share_at(command_array shares, int32_t index)
{
    float share = 1;
    if (shares.name) strided_get(shares.elements, index, &share, sizeof share);
    return share;
}

static throng_status apply_damage_agents(throng_world *world, const command *command)
{
    command_array ids = command->arrays[0], shares = command->arrays[1];
    TRY(thg_check_agents(ids, &world->crowd.agents, &world->error));
    for (int32_t i = 0; i < ids.count; i++)
        if (!is_from_zero_to(share_at(shares, i), MAX_SHARE))
            return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "shares[%d] is %g; it must be from 0 to %g", i,
                        (double)share_at(shares, i), (double)MAX_SHARE);
    const crowd_step step = thg_world_make_crowd_step(world);
    const damage_context damage = world_damage_context(world, &step);
    TRY(check_hit_memory(world, thg_reserve_for_hits(&damage, ids.count)));
    for (int32_t i = 0; i < ids.count; i++) {
        // An agent that is listed twice may have died of the first hit.
        int32_t slot = agents_slot_of(&world->crowd.agents, agent_at(ids, i));
        if (slot < 0) continue;
        damage_hit hit = hit_from_def(command->arguments, agent_centre(&world->crowd, slot), share_at(shares, i));
        thg_apply_hit(&damage, throng_agent_ref(agent_at(ids, i)), &hit);
    }
    return THRONG_OK;
}

const command_kind thg_damage_agents_command = {OP_DAMAGE_AGENTS, &thg_blow_def_table, apply_damage_agents};

static throng_status apply_blast(throng_world *world, const command *command)
{
    const throng_blast_def *def = command->arguments;
    const crowd_step step = thg_world_make_crowd_step(world);
    const damage_context damage = world_damage_context(world, &step);
    const scenery scenery = world_scenery(world, &step);
    return check_hit_memory(world, thg_apply_blast_damage(&damage, &scenery, &world->gameplay.scratch_hits,
                                                          &world->gameplay.scratch_slots, def, def->source, true));
}

const command_kind thg_blast_command = {OP_BLAST, &thg_blast_def_table, apply_blast};

static throng_status apply_fire(throng_world *world, const command *command)
{
    throng_shot_def def = *(const throng_shot_def *)command->arguments;
    def.direction = vec3_normalize(def.direction);
    if (vec3_dot(def.direction, def.direction) == 0)
        return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "direction must not be zero");
    const crowd_step step = thg_world_make_crowd_step(world);
    const weapon_context weapons = world_weapon_context(world, &step);
    return check_hit_memory(world, thg_fire_shot(&weapons, &def, def.owner, command->created_ids));
}

const command_kind thg_fire_command = {OP_FIRE, &thg_shot_def_table, apply_fire};

// Reports an id that is stale, or is that of a prop that is not breakable.
static throng_status check_breakable(throng_world *world, throng_ref ref)
{
    TRY(thg_check_entity(&world->gameplay, ref, &world->error));
    if (ITEM_AT(prop, &world->gameplay.props, ref.index)->def.kind == THRONG_PROP_BREAKABLE) return THRONG_OK;
    return FAIL(&world->error, THRONG_ERROR_STATE, "the prop is not breakable");
}

static throng_status apply_damage_prop(throng_world *world, const command *command)
{
    throng_ref victim = command_subject_ref(command, THRONG_KIND_PROP);
    TRY(check_breakable(world, victim));
    const crowd_step step = thg_world_make_crowd_step(world);
    const damage_context damage = world_damage_context(world, &step);
    TRY(check_hit_memory(world, thg_reserve_for_hits(&damage, 1)));
    damage_hit hit =
        hit_from_def(command->arguments, ITEM_AT(prop, &world->gameplay.props, victim.index)->def.position, 1);
    thg_apply_hit(&damage, victim, &hit);
    return THRONG_OK;
}

const command_kind thg_damage_prop_command = {OP_DAMAGE_PROP, &thg_blow_def_table, apply_damage_prop};

#define OWNER repair_arguments
static const throng_param repair_rows[] = {FLOAT_ROW(health, "", 0, 0, MAX_HEALTH, "What it gets back.")};
static const throng_param_table repair_table = GROUP_TABLE("repair", repair_rows, NULL);
#undef OWNER

static throng_status apply_repair_prop(throng_world *world, const command *command)
{
    const repair_arguments *arguments = command->arguments;
    TRY(check_breakable(world, command_subject_ref(command, THRONG_KIND_PROP)));
    const crowd_step step = thg_world_make_crowd_step(world);
    const prop_context props = world_prop_context(world, &step);
    return thg_repair_prop(&props, command->subject.index, arguments->health, &world->error);
}

const command_kind thg_repair_prop_command = {OP_REPAIR_PROP, &repair_table, apply_repair_prop};

static throng_status apply_trigger_director(throng_world *world, const command *command)
{
    TRY(thg_check_entity(&world->gameplay, command_subject_ref(command, THRONG_KIND_DIRECTOR), &world->error));
    return thg_trigger_director(ITEM_AT(director, &world->gameplay.directors, command->subject.index), &world->error);
}

const command_kind thg_trigger_director_command = {OP_TRIGGER_DIRECTOR, NULL, apply_trigger_director};

static throng_status apply_set_views(throng_world *world, const command *command)
{
    command_array given = command->arrays[0];
    throng_view checked[THRONG_MAX_VIEWS];
    if (given.count > THRONG_MAX_VIEWS)
        return FAIL(&world->error, THRONG_ERROR_LIMIT, "count is %d; a world takes at most %d views", given.count,
                    THRONG_MAX_VIEWS);
    for (int32_t i = 0; i < given.count; i++) {
        strided_get(given.elements, i, &checked[i], sizeof *checked);
        if (!IS_WITHIN(checked[i], MAX_VIEW_MATRIX_ENTRY))
            return FAIL(&world->error, THRONG_ERROR_ARGUMENT, "views[%d] must hold numbers within %g of 0", i,
                        (double)MAX_VIEW_MATRIX_ENTRY);
    }
    view_list *views = &world->gameplay.views;
    if (!LIST_RESERVE(views, &world->heap, given.count - views->count))
        return FAIL(&world->error, THRONG_ERROR_MEMORY, "out of memory for the views");
    views->count = given.count;
    for (int32_t i = 0; i < given.count; i++) views->items[i] = checked[i];
    return THRONG_OK;
}

const command_kind thg_set_views_command = {OP_SET_VIEWS, NULL, apply_set_views};
