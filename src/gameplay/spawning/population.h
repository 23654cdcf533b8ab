// Spawning and removing agents, so that their directors' counts and their status effects stay in step.
#ifndef THRONG_GAMEPLAY_SPAWNING_POPULATION_H
#define THRONG_GAMEPLAY_SPAWNING_POPULATION_H

#include "gameplay/combat/status_effects.h"
#include "gameplay/events.h"

// What spawning, moving or removing an agent changes.
typedef struct population_context {
    crowd *crowd;
    const crowd_step *step;
    status_effects_list *status_effects;
    slot_map *directors;
    event_writer events;
    step_allocator allocator;
} population_context;

// Removes an agent from the crowd, from the status effects and from its director's count. The last agent takes its
// slot.
void thg_remove_agent(crowd *crowd, status_effects_list *effects, slot_map *directors, int32_t slot);

// Removes an agent likewise, and raises a despawn event.
void thg_despawn_and_report(const population_context *population, int32_t slot);

// Spawns an agent, for which the crowd must have room, and raises a spawn event. `director_number` is its director's
// index plus one, or 0 for none.
void thg_spawn_and_report(const population_context *population, const throng_spawn_def *def, uint32_t director_number,
                          world_pos position, vec2 facing);

// Raises a spawn, despawn or relocation event for an agent.
void thg_raise_population_event(const population_context *population, event_kind kind, int32_t slot);

#endif
