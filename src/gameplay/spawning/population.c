// Spawns and removes agents, and raises the events that say so.
#include "gameplay/spawning/population.h"

#include "crowd/storage/lifecycle.h"
#include "gameplay/spawning/directors.h"

void thg_remove_agent(crowd *crowd, status_effects_list *effects, slot_map *directors, int32_t slot)
{
    const agent_gameplay_state *state = &crowd->agents.gameplay_states[crowd->agents.now.bodies[slot].index];
    if (state->status_effects)
        effects->items[state->status_effects - 1] = (status_effects){.flags = EFFECT_AGENT_REMOVED};
    if (state->director) ITEM_AT(director, directors, state->director - 1)->alive--;
    thg_crowd_despawn(crowd, slot);
}

void thg_despawn_and_report(const population_context *population, int32_t slot)
{
    thg_raise_population_event(population, EVENT_DESPAWNS, slot);
    thg_remove_agent(population->crowd, population->status_effects, population->directors, slot);
}

void thg_spawn_and_report(const population_context *population, const throng_spawn_def *def, uint32_t director_number,
                          world_pos position, vec2 facing)
{
    crowd *crowd = population->crowd;
    facing = vec2_normalize(facing);
    throng_agent_id id = thg_crowd_spawn(crowd, population->step, def,
                                         pack_vec2(facing.x == 0 && facing.z == 0 ? (vec2){0, 1} : facing), position);
    crowd->agents.gameplay_states[id.index].director = director_number;
    if (director_number) ITEM_AT(director, population->directors, director_number - 1)->alive++;
    thg_raise_population_event(population, EVENT_SPAWNS, crowd->agents.count - 1);
}

void thg_raise_population_event(const population_context *population, event_kind kind, int32_t slot)
{
    const agents *agents = &population->crowd->agents;
    const body *body = &agents->now.bodies[slot];
    uint32_t number = agents->gameplay_states[body->index].director;
    throng_director_id director_id = {0};
    if (number) director_id = (throng_director_id){number - 1, population->directors->ids.generations[number - 1]};
    raise_event(&population->events, kind,
                &(throng_population_event){0, agents->user_data[body->index], agents_id_at(agents, slot),
                                           declared_archetype(&population->crowd->archetypes, body),
                                           world_pos_to_vec3(body_place(body)), director_id});
}
