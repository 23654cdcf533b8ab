// Directors, which decide what to spawn and when. Their spawners decide where.
#ifndef THRONG_GAMEPLAY_SPAWNING_DIRECTORS_H
#define THRONG_GAMEPLAY_SPAWNING_DIRECTORS_H

#include "gameplay/entity_kind.h"
#include "gameplay/spawning/population.h"
#include "gameplay/spawning/spawn_points.h"

typedef struct director {
    throng_director_def def;
    double pending;       // How many agents are due and have not been spawned yet.
    double age;           // Seconds for which it has run.
    int32_t alive;        // How many of its agents are alive.
    int32_t spawned;      // How many it has spawned, since an encounter was last triggered.
    int32_t failures;     // In how many steps it could not place all that were due.
    throng_bool finished; // Whether it has reported the end of its encounter.
} director;

extern const throng_param_table thg_director_def_table;
extern const entity_kind thg_director_kind;

// The factor by which a director's ramp has raised its batch, its rate and its max_alive.
static inline float director_difficulty(const director *self)
{
    return min_float(1 + self->def.ramp * (float)(self->age / 60), self->def.ramp_limit);
}

// The target that a director may yet send agents to, or null.
static inline target *director_target(const director *self, const targets *targets)
{
    return self->def.enabled && !self->finished ? targets_find(targets, self->def.target) : NULL;
}

// Queues another batch of a one-shot director, or restarts an encounter. It refuses any other mode.
throng_status thg_trigger_director(director *self, throng_error *error);

// Spawns the agents that are due, and reports the encounters that have ended. This pass runs before the crowd is
// sorted.
void thg_update_directors(const population_context *population, const slot_map *spawners, const spawn_scene *scene);

// Sets the flag of each archetype that a director may spawn. Such an archetype needs flow fields even while it has no
// agents, because its spawn points are tested against them.
void thg_flag_director_archetypes(const slot_map *directors, bool may_spawn[THRONG_MAX_ARCHETYPES]);

// Checks that loaded agents name live directors, and that the directors' counts add up to those agents.
bool thg_validate_directed_agents(const slot_map *directors, const agents *agents);

#endif
