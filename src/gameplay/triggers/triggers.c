// Each step lists who is in each volume, in the order of the last step's list, and walks the two side by side.
#include "play/triggers.h"

#include "play/conditions.h"
#include "play/near.h"
#include "play/query.h"
#include "play/scenery.h"

bool locate_trigger(const crowd *crowd, const trigger *volume, vec3 *centre)
{
    vec2 turn = direction_of_yaw(volume->angle);
    vec3 own = volume->def.position, feet;
    bool is_carried = find_carrier(crowd, volume->def.carrier, &feet);
    if (volume->angle != 0) own = (vec3){own.x * turn.z + own.z * turn.x, own.y, own.z * turn.z - own.x * turn.x};
    *centre = kept_within_world(vec3_add(feet, own));
    return is_carried;
}

static bool list_occupants(const playing *game, uint32_t index, vec3 centre)
{
    play *play = game->play;
    const trigger *volume = ITEM_AT(trigger, &play->triggers, index);
    const throng_trigger_def *def = &volume->def;
    query inside = query_of(def->shape == THRONG_TRIGGER_BOX ? THRONG_QUERY_BOX : THRONG_QUERY_SPHERE, centre, centre,
                            def->radius, def->mask);
    inside.def.half_extents = def->half_extents;
    inside.def.rotation = throng_quat_of_yaw(def->yaw + volume->angle);
    inside.ignored = def->carrier;
    play->keys.count = 0;
    if (!gather_hits(game, &inside) ||
        !note_memory(game, LIST_RESERVE(&play->keys, game->heap, play->hits.count) &&
                               LIST_RESERVE(&play->next_occupants, game->heap, play->hits.count)))
        return false;
    const agents *agents = &game->crowd->agents;
    for (int32_t i = 0; i < play->hits.count; i++) {
        throng_ref who = play->hits.items[i].what;
        if (is_in_sight(game, centre, agent_middle(game->crowd, (int32_t)agents->ids.links[who.index]), def->cover_mask,
                        who))
            play->keys.items[play->keys.count++] = who.index;
    }
    if (!sort_play_keys(game)) return false;
    for (int32_t i = 0; i < play->keys.count; i++) {
        uint32_t agent = (uint32_t)play->keys.items[i];
        play->next_occupants.items[play->next_occupants.count++] =
            (occupant){agents->user_data[agent],
                       {index, play->triggers.ids.generations[index]},
                       {agent, agents->ids.generations[agent]},
                       0,
                       0};
    }
    return true;
}

static uint64_t sort_key_of(const occupant *entry) { return (uint64_t)entry->trigger.index << 32 | entry->agent.index; }

static void announce(const playing *game, const occupant *entry, bool entered)
{
    raise_event(game, EVENT_TRIGGERS,
                &(throng_trigger_event){0, entry->user_data, entry->agent, entry->trigger, entered, 0});
}

static void compare_occupants(const playing *game)
{
    const occupant_list *before = &game->play->occupants, *now = &game->play->next_occupants;
    for (int32_t old = 0, next = 0; old < before->count || next < now->count;) {
        uint64_t left = old < before->count ? sort_key_of(&before->items[old]) : UINT64_MAX,
                 right = next < now->count ? sort_key_of(&now->items[next]) : UINT64_MAX;
        if (left == right && before->items[old].agent.generation == now->items[next].agent.generation &&
            before->items[old].trigger.generation == now->items[next].trigger.generation)
            now->items[next++].wait = count_down(before->items[old++].wait, game->step->settings->timestep);
        else if (old < before->count && left <= right)
            announce(game, &before->items[old++], false);
        else
            announce(game, &now->items[next++], true);
    }
}

static void strike_occupant(const playing *game, occupant *entry)
{
    const trigger *volume = ITEM_AT(trigger, &game->play->triggers, entry->trigger.index);
    int32_t slot = agents_slot_of(&game->crowd->agents, entry->agent);
    vec3 centre;
    if (entry->wait > 0 || slot < 0 || is_harmless(&volume->def.damage) ||
        !locate_trigger(game->crowd, volume, &centre) || !prepare_blows(game, 1))
        return;
    entry->wait = volume->def.interval;
    throng_ref self = {THRONG_KIND_TRIGGER, entry->trigger.index, entry->trigger.generation};
    vec3 middle = agent_middle(game->crowd, slot);
    deal_blow(game, throng_agent_ref(entry->agent),
              &(blow){&volume->def.damage,
                      {self, volume->def.carrier.kind ? volume->def.carrier : self},
                      1,
                      middle,
                      vec3_unit(vec3_sub(middle, centre)),
                      0,
                      false});
}

void run_triggers(const playing *game)
{
    play *play = game->play;
    play->next_occupants.count = 0;
    FOR_EACH_INDEX(index, &play->triggers) {
        trigger *volume = ITEM_AT(trigger, &play->triggers, index);
        if (volume->def.carrier.kind) volume->angle += volume->def.orbit_speed * game->step->settings->timestep;
        volume->angle -= 2 * PI * (float)(int32_t)(volume->angle / (2 * PI));
        vec3 centre;
        if (!locate_trigger(game->crowd, volume, &centre))
            roster_remove(&play->triggers, index, sizeof *volume);
        else if (volume->def.enabled && !list_occupants(game, index, centre))
            return;
    }
    compare_occupants(game);
    occupant_list spare = play->occupants;
    play->occupants = play->next_occupants;
    play->next_occupants = spare;
    for (int32_t i = 0; i < play->occupants.count; i++) strike_occupant(game, &play->occupants.items[i]);
}
