// The run that the determinism test repeats on each host.
#include "determinism/run.h"

#include "support/bytes.h"
#include "support/scene.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    STEPS_BETWEEN_SAVES = 70,
    CALLS_BETWEEN_SAVES = 150,
    CALLS_IN_THE_CROWD = 45,
    MOST_MONKEYS = 20,
    MONKEY_CALLS = 600
};

typedef struct run {
    throng_world_def def;
    bool reloads;
    outcome *outcome;
    throng_error error;
} run;

static bool checked(run *self, const throng_world *world, throng_status status)
{
    if (status != THRONG_OK) self->error = *throng_world_error(world);
    return status == THRONG_OK;
}

static bool note_save(run *self, throng_world **world)
{
    bytes saved = save_of(*world);
    self->outcome->save_hash = hash_bytes(self->outcome->save_hash, saved.data, saved.size);
    bool loaded = true;
    if (self->reloads) {
        throng_world_destroy(*world);
        loaded = throng_world_create(&self->def, world, &self->error) == THRONG_OK &&
                 checked(self, *world, throng_world_load(*world, saved.data, saved.size));
    }
    free(saved.data);
    return loaded;
}

// Folds in the state after a step, and what the step reported.
static void note_step(const scene *scene, outcome *outcome)
{
    throng_event_array arrivals = throng_world_events(scene->world)->arrivals;
    throng_readout readout = {.size = sizeof readout};
    throng_stats stats = {.size = sizeof stats};
    throng_target_get_readout(scene->world, scene->targets[0], &readout, NULL);
    throng_world_get_stats(scene->world, &stats, NULL);
    outcome->state_hash = hash_add(outcome->state_hash, throng_world_hash(scene->world));
    outcome->state_hash = hash_bytes(outcome->state_hash, arrivals.data, (size_t)arrivals.count * arrivals.stride);
    outcome->state_hash = hash_bytes(outcome->state_hash, &readout, sizeof readout);
    outcome->counts[DORMANT] += stats.dormant;
    outcome->counts[SURRENDERED] += stats.surrendered;
    outcome->counts[REDUCED_TIER] += stats.agents_in_tier[THRONG_LOD_REDUCED];
    outcome->counts[CHEAP_TIER] += stats.agents_in_tier[THRONG_LOD_CHEAP];
    outcome->counts[ARRIVALS] += arrivals.count;
    outcome->counts[TOUCHING] += readout.touching;
}

static bool play_scene(run *self, scene *scene)
{
    while (!scene_is_over(scene)) {
        uint64_t steps = throng_world_step_count(scene->world);
        if (!checked(self, scene->world, scene_continue(scene))) return false;
        if (throng_world_step_count(scene->world) == steps) continue;
        note_step(scene, self->outcome);
        if ((steps + 1) % STEPS_BETWEEN_SAVES == 0 && !note_save(self, &scene->world)) return false;
    }
    return true;
}

static bool play_monkey(run *self, monkey ape, throng_world **world, int32_t calls)
{
    for (int32_t call = 1; call <= calls; call++) {
        monkey_call(&ape, *world);
        if (call % CALLS_BETWEEN_SAVES == 0 && !note_save(self, world)) return false;
    }
    self->outcome->state_hash = hash_add(self->outcome->state_hash, ape.digest);
    for (int kind = 0; kind < EVENT_ARRAYS; kind++) self->outcome->events[kind] += ape.events[kind];
    return true;
}

static bool lacks_events(const outcome *outcome)
{
    for (int kind = 0; kind < EVENT_ARRAYS; kind++)
        if (!outcome->events[kind]) return true;
    return false;
}

bool run_everything(throng_world_def def, bool reloads, outcome *outcome)
{
    run self = {def, reloads, outcome, {0}};
    scene scene = {.thinning = 1};
    def.capacity = SCENE_CAPACITY;
    // Only the scene's crowd is large enough to be split over threads, so a monkey gets that too.
    bool played =
        throng_world_create(&def, &scene.world, &self.error) == THRONG_OK && play_scene(&self, &scene) &&
        play_monkey(&self, (monkey){.calls = MONKEY_OPENING, .seldom_steps = true}, &scene.world, CALLS_IN_THE_CROWD);
    throng_world_destroy(scene.world);
    def.capacity = MONKEY_CAPACITY;
    for (def.seed = 1; played && def.seed <= MOST_MONKEYS && (def.seed == 1 || lacks_events(outcome)); def.seed++) {
        throng_world *world;
        played = throng_world_create(&def, &world, &self.error) == THRONG_OK &&
                 play_monkey(&self, (monkey){.dice = def.seed << 32}, &world, MONKEY_CALLS);
        throng_world_destroy(world);
    }
    if (!played) printf("FAILED: %s\n", self.error.message);
    return played;
}
