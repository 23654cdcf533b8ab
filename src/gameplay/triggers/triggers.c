// Each step lists who is in each volume, in the order of the last step's list, and walks the two side by side.
#include "gameplay/triggers/triggers.h"

#include "gameplay/combat/status_effects.h"
#include "gameplay/query/proximity.h"
#include "gameplay/query/query.h"
#include "gameplay/query/scenery.h"

bool thg_find_trigger_centre(const crowd *crowd, const trigger *volume, vec3 *centre)
{
    vec2 turn = thg_direction_of_yaw(volume->orbit_angle);
    vec3 own = volume->def.position, feet;
    bool is_carried = thg_find_carrier(crowd, volume->def.carrier, &feet);
    if (volume->orbit_angle != 0) own = (vec3){own.x * turn.z + own.z * turn.x, own.y, own.z * turn.z - own.x * turn.x};
    *centre = clamp_to_world(vec3_add(feet, own));
    return is_carried;
}

static bool list_occupants(const playing *game, uint32_t index, vec3 centre)
{
    gameplay *play = game->play;
    const trigger *volume = ITEM_AT(trigger, &play->triggers, index);
    const throng_trigger_def *def = &volume->def;
    query inside = make_query(def->shape == THRONG_TRIGGER_BOX ? THRONG_QUERY_BOX : THRONG_QUERY_SPHERE, centre, centre,
                              def->radius, def->mask);
    inside.def.half_extents = def->half_extents;
    inside.def.rotation = throng_quat_of_yaw(def->yaw + volume->orbit_angle);
    inside.ignored = def->carrier;
    play->keys.count = 0;
    if (!thg_query_all_hits(game, &inside) ||
        !note_memory(game, LIST_RESERVE(&play->keys, game->heap, play->hits.count) &&
                               LIST_RESERVE(&play->next_occupants, game->heap, play->hits.count)))
        return false;
    const agents *agents = &game->crowd->agents;
    for (int32_t i = 0; i < play->hits.count; i++) {
        throng_ref who = play->hits.items[i].what;
        if (thg_has_line_of_sight(game, centre, agent_centre(game->crowd, (int32_t)agents->ids.links[who.index]),
                                  def->cover_mask, who))
            play->keys.items[play->keys.count++] = who.index;
    }
    if (!thg_sort_scratch_keys(game)) return false;
    for (int32_t i = 0; i < play->keys.count; i++) {
        uint32_t agent = (uint32_t)play->keys.items[i];
        play->next_occupants.items[play->next_occupants.count++] =
            (trigger_occupant){agents->user_data[agent],
                               {index, play->triggers.ids.generations[index]},
                               {agent, agents->ids.generations[agent]},
                               0,
                               0};
    }
    return true;
}

static uint64_t sort_key_of(const trigger_occupant *entry)
{
    return (uint64_t)entry->trigger.index << 32 | entry->agent.index;
}

static void announce(const playing *game, const trigger_occupant *entry, bool entered)
{
    raise_event(game, EVENT_TRIGGERS,
                &(throng_trigger_event){0, entry->user_data, entry->agent, entry->trigger, entered, 0});
}

static void compare_occupants(const playing *game)
{
    const trigger_occupant_list *before = &game->play->occupants, *now = &game->play->next_occupants;
    for (int32_t old = 0, next = 0; old < before->count || next < now->count;) {
        uint64_t left = old < before->count ? sort_key_of(&before->items[old]) : UINT64_MAX,
                 right = next < now->count ? sort_key_of(&now->items[next]) : UINT64_MAX;
        if (left == right && before->items[old].agent.generation == now->items[next].agent.generation &&
            before->items[old].trigger.generation == now->items[next].trigger.generation)
            now->items[next++].cooldown = count_down(before->items[old++].cooldown, game->step->settings->timestep);
        else if (old < before->count && left <= right)
            announce(game, &before->items[old++], false);
        else
            announce(game, &now->items[next++], true);
    }
}

static void strike_occupant(const playing *game, trigger_occupant *entry)
{
    const trigger *volume = ITEM_AT(trigger, &game->play->triggers, entry->trigger.index);
    int32_t slot = agents_slot_of(&game->crowd->agents, entry->agent);
    vec3 centre;
    if (entry->cooldown > 0 || slot < 0 || is_harmless(&volume->def.damage) ||
        !thg_find_trigger_centre(game->crowd, volume, &centre) || !thg_reserve_for_hits(game, 1))
        return;
    entry->cooldown = volume->def.interval;
    throng_ref self = {THRONG_KIND_TRIGGER, entry->trigger.index, entry->trigger.generation};
    vec3 middle = agent_centre(game->crowd, slot);
    thg_apply_hit(game, throng_agent_ref(entry->agent),
                  &(damage_hit){&volume->def.damage,
                                {self, volume->def.carrier.kind ? volume->def.carrier : self},
                                1,
                                middle,
                                vec3_normalize(vec3_sub(middle, centre)),
                                0,
                                false});
}

void thg_update_triggers(const playing *game)
{
    gameplay *play = game->play;
    play->next_occupants.count = 0;
    FOR_EACH_INDEX(index, &play->triggers) {
        trigger *volume = ITEM_AT(trigger, &play->triggers, index);
        if (volume->def.carrier.kind) volume->orbit_angle += volume->def.orbit_speed * game->step->settings->timestep;
        volume->orbit_angle -= 2 * PI * (float)(int32_t)(volume->orbit_angle / (2 * PI));
        vec3 centre;
        if (!thg_find_trigger_centre(game->crowd, volume, &centre))
            thg_slot_map_remove(&play->triggers, index, sizeof *volume);
        else if (volume->def.enabled && !list_occupants(game, index, centre))
            return;
    }
    compare_occupants(game);
    trigger_occupant_list spare = play->occupants;
    play->occupants = play->next_occupants;
    play->next_occupants = spare;
    for (int32_t i = 0; i < play->occupants.count; i++) strike_occupant(game, &play->occupants.items[i]);
}
