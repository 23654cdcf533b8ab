// The checks that the state of the game's rules must pass when it comes from a file.
#include "gameplay/links/links.h"
#include "gameplay/tables.h"

static bool lie_in(const float *values, int count, float most)
{
    for (int i = 0; i < count; i++)
        if (!(values[i] >= 0 && values[i] <= most)) return false;
    return true;
}

static bool condition_is_sound(const gameplay *play, const agents *agents, int32_t number)
{
    const status_effects *state = &play->status_effects.items[number];
    if (state->flags & EFFECT_AGENT_REMOVED) return true;
    const float timers[] = {state->attack_time, state->cooldown,  state->contact_cooldown,
                            state->hit_time,    state->stun_time, state->invulnerable_time,
                            state->slow_time,   state->burn_time, state->burn_unapplied_time};
    return id_pool_in_use(&agents->ids, state->agent) &&
           agents->gameplay_states[state->agent].status_effects == (uint32_t)number + 1 &&
           lie_in(timers, COUNT_OF(timers), MAX_EFFECT_DURATION) && lie_in(&state->base_speed_multiplier, 1, 100) &&
           lie_in(&state->slow, 1, 1) && lie_in(&state->burn, 1, MAX_HEALTH) && state->victim.kind >= 0 &&
           state->victim.kind <= THRONG_KIND_PROP;
}

static bool agents_are_sound(const gameplay *play, const crowd *crowd)
{
    const agents *agents = &crowd->agents;
    int64_t directed = 0;
    FOR_EACH_INDEX(index, agents) {
        const agent_gameplay_state *own = &agents->gameplay_states[index];
        if (own->status_effects > (uint32_t)play->status_effects.count ||
            (own->director && !id_pool_in_use(&play->directors.ids, own->director - 1)))
            return false;
        directed += own->director != 0;
        if (!own->status_effects) continue;
        const status_effects *state = &play->status_effects.items[own->status_effects - 1];
        if (state->agent != index || (state->flags & EFFECT_AGENT_REMOVED)) return false;
    }
    FOR_EACH_INDEX(index, &play->directors) directed -= ITEM_AT(director, &play->directors, index)->alive;
    for (int32_t i = 0; i < play->status_effects.count; i++)
        if (!condition_is_sound(play, agents, i)) return false;
    for (int32_t i = 0; i < play->corpses.count; i++) {
        const corpse *dead = &play->corpses.items[i];
        if (dead->archetype >= (uint32_t)crowd->archetypes.declared_count || !IS_WITHIN(dead->scale, MAX_AGENT_SCALE) ||
            !place_is_valid(dead->position) || !IS_WITHIN(dead->velocity, 2 * SPEED_LIMIT) ||
            !IS_WITHIN(dead->yaw, 4) || !lie_in(&dead->age, 1, MAX_EFFECT_DURATION))
            return false;
    }
    return directed == 0;
}

static bool weapons_are_sound(const gameplay *play)
{
    int64_t victims = 0;
    FOR_EACH_INDEX(index, &play->projectiles) {
        const projectile *shot = ITEM_AT(projectile, &play->projectiles, index);
        if (!thg_params_are_valid(&thg_weapon_table, &shot->weapon) || !within_world(shot->position) ||
            !IS_WITHIN(shot->velocity, 1e7f) || !lie_in(&shot->age, 1, MAX_EFFECT_DURATION) || shot->pierced < 0 ||
            shot->pierced > shot->weapon.pierce)
            return false;
        victims += shot->pierced;
    }
    if (victims != play->victims.count) return false;
    FOR_EACH_INDEX(index, &play->turrets) {
        const turret *gun = ITEM_AT(turret, &play->turrets, index);
        if (!thg_params_are_valid(&thg_turret_def_table, &gun->def) || !lie_in(&gun->cooldown, 1, MAX_EFFECT_DURATION))
            return false;
    }
    FOR_EACH_INDEX(index, &play->triggers) {
        const trigger *volume = ITEM_AT(trigger, &play->triggers, index);
        if (!thg_params_are_valid(&thg_trigger_def_table, &volume->def) || !IS_WITHIN(volume->orbit_angle, 7))
            return false;
    }
    for (int32_t i = 0; i < play->occupants.count; i++)
        if (!lie_in(&play->occupants.items[i].cooldown, 1, MAX_EFFECT_DURATION) ||
            play->occupants.items[i].trigger.index >= (uint32_t)play->triggers.ids.used)
            return false;
    return true;
}

static bool props_are_sound(const gameplay *play, const modifier_set *modifiers)
{
    int32_t crates = 0, owned = 0;
    FOR_EACH_INDEX(index, &play->props) {
        const prop *own = ITEM_AT(prop, &play->props, index);
        const collider *crate = thg_colliders_find(&play->prop_colliders, own->collider, NULL);
        if (!thg_params_are_valid(&thg_prop_def_table, &own->def) || !lie_in(&own->damage_taken, 1, MAX_HEALTH) ||
            !IS_WITHIN(own->velocity, SPEED_LIMIT) ||
            !id_pool_is_live(&modifiers->ids, own->modifier.index, own->modifier.generation) ||
            modifiers->items[own->modifier.index].owner != index + 1 ||
            (crate ? crate->def.user_data != index : own->collider.generation != 0))
            return false;
        crates += crate != NULL;
    }
    FOR_EACH_INDEX(index, modifiers) owned += modifiers->items[index].owner != 0;
    return crates == play->prop_colliders.count && owned == slot_map_count(&play->props);
}

static bool population_is_sound(const gameplay *play, const crowd *crowd)
{
    FOR_EACH_INDEX(index, &play->spawners) {
        const throng_spawner_def *def = ITEM_AT(throng_spawner_def, &play->spawners, index);
        if (!thg_params_are_valid(&thg_spawner_def_table, def)) return false;
    }
    FOR_EACH_INDEX(index, &play->directors) {
        const director *boss = ITEM_AT(director, &play->directors, index);
        if (!thg_params_are_valid(&thg_director_def_table, &boss->def) ||
            !(boss->pending >= 0 && boss->pending <= THRONG_MAX_AGENTS && boss->age >= 0 && boss->age < 1e15) ||
            boss->alive < 0 || boss->spawned < 0)
            return false;
        for (int i = 0; i < THRONG_MAX_MIX; i++)
            if (boss->def.mix[i].archetype.index > (uint32_t)crowd->archetypes.declared_count) return false;
    }
    for (int32_t i = 0; i < play->player_headings.count; i++)
        if (!IS_WITHIN(play->player_headings.items[i].direction, 2)) return false;
    return play->views.count <= THRONG_MAX_VIEWS &&
           thg_floats_are_within(play->views.items, (size_t)play->views.count * sizeof(throng_view),
                                 MAX_VIEW_MATRIX_ENTRY);
}

static bool links_are_sound(const gameplay *play)
{
    FOR_EACH_INDEX(index, &play->links) {
        if (!thg_params_are_valid(&thg_link_def_table, &ITEM_AT(nav_link, &play->links, index)->def)) return false;
    }
    for (int32_t i = 0; i < play->traversals.count; i++) {
        const link_traversal *own = &play->traversals.items[i];
        const float amounts[] = {own->duration, own->arc_height, own->elapsed};
        if (!lie_in(amounts, COUNT_OF(amounts), 2 * MAX_EFFECT_DURATION) || !place_is_valid(own->start) ||
            !place_is_valid(own->entrance) || !place_is_valid(own->end))
            return false;
    }
    return true;
}

static bool roster_is_sound(const slot_map *all, size_t item_size)
{
    const char *bytes = all->items;
    for (size_t at = 0; at < (size_t)all->ids.used * item_size; at++)
        if (bytes[at] && !id_pool_in_use(&all->ids, (uint32_t)(at / item_size))) return false;
    return thg_id_pool_validate(&all->ids);
}

bool thg_gameplay_validate(const gameplay *play, const crowd *crowd, const modifier_set *modifiers)
{
    return roster_is_sound(&play->projectiles, sizeof(projectile)) && roster_is_sound(&play->turrets, sizeof(turret)) &&
           roster_is_sound(&play->triggers, sizeof(trigger)) && roster_is_sound(&play->props, sizeof(prop)) &&
           roster_is_sound(&play->spawners, sizeof(throng_spawner_def)) &&
           roster_is_sound(&play->directors, sizeof(director)) && roster_is_sound(&play->links, sizeof(nav_link)) &&
           links_are_sound(play) && agents_are_sound(play, crowd) && weapons_are_sound(play) &&
           props_are_sound(play, modifiers) && population_is_sound(play, crowd);
}
