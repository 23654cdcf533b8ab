#include "race.h"

#include "scenes.h"
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// An entry whose first repeat takes longer than this is not repeated, unless asked.
#define SLOW_SECONDS 30.0

const contestant *const contestants[] = {
    &full_contestant,
    &defaults_contestant,
    &floor_contestant,
    &box2d_contestant,
    &detour_contestant,
    &detour_avoiding_contestant,
    &bake_contestant,
    &recast_contestant,
    &door_contestant,
    &rays_contestant,
    &box2d_rays_contestant,
    &overlaps_contestant,
    &box2d_overlaps_contestant,
    &instances_contestant,
    &recycler_contestant,
    &snapshot_contestant,
    &restore_contestant,
    &feed_contestant,
    &split_contestant,
    &floor_avx2_contestant,
    &full_avx2_contestant,
    &defaults_avx2_contestant,
    &twins_contestant,
    &game_contestant,
    &script_contestant,
    &blast_contestant,
    &blast_feeds_contestant,
    &tile_edit_contestant,
    &create_obstacles_contestant,
    &step_obstacles_contestant,
    &restore_obstacles_contestant,
    &shift_obstacles_contestant,
};
const int contestant_count = COUNT_OF(contestants);

// An entry during the race.
typedef struct runner {
    result *result;
    void *state; // null while it sits a repeat out
    double *step_ms;
    double seconds;
    bool slow;
} runner;

const contestant *find_contestant(const char *name)
{
    for (int i = 0; i < contestant_count; i++)
        if (strcmp(contestants[i]->name, name) == 0) return contestants[i];
    quit(EXIT_USAGE, "there is no contestant '%s'; --list names them", name);
}

const char *race_lacks(const race *race, const entry *entry)
{
    const contestant *contestant = find_contestant(entry->contestant);
    return contestant->lacks ? contestant->lacks(entry, &race->conditions) : NULL;
}

const result *race_enter(race *race, entry entry)
{
    const contestant *contestant = find_contestant(entry.contestant);
    entry.contestant = contestant->name;
    if (contestant->resolve)
        entry = contestant->resolve(entry);
    else
        entry.scene = find_scene(entry.scene)->name;
    const char *need = race_lacks(race, &entry);
    if (need) quit(EXIT_USAGE, "%s:%s needs %s", contestant->name, entry.scene, need);
    const char *own_scene = contestant->own_scene ? contestant->own_scene : "ring";
    if (!contestant->stats && (strcmp(entry.scene, own_scene) != 0 || entry.threads != 1))
        quit(EXIT_USAGE, "%s plays only the %s, on one thread", contestant->name, own_scene);
    if (race->cpu_time && entry.threads != 1) quit(EXIT_USAGE, "--cpu-time cannot time more than one thread");
    if (entry.agents > contestant->most_agents)
        quit(EXIT_USAGE, "%s takes at most %d agents, not %d", contestant->name, contestant->most_agents, entry.agents);
    for (int i = 0; i < race->result_count; i++) {
        const result *old = &race->results[i];
        if (old->contestant == contestant && old->entry.scene == entry.scene && old->entry.agents == entry.agents &&
            old->entry.threads == entry.threads)
            return old;
    }
    if (race->result_count == MOST_RESULTS) quit(EXIT_USAGE, "a run takes at most %d entries", MOST_RESULTS);
    race->results[race->result_count] = (result){.entry = entry, .contestant = contestant};
    return &race->results[race->result_count++];
}

static int steps_of(const race *race, const result *result)
{
    return (race->steps + result->contestant->rest) / (result->contestant->rest + 1);
}

static void take_turn(const race *race, runner *runner, int first_step, int end_step)
{
    result *result = runner->result;
    for (int step = first_step; step < end_step; step++) {
        int period = result->contestant->rest + 1;
        if (step % period) continue;
        if (result->contestant->prepare) result->contestant->prepare(runner->state);
        double start = read_seconds(race->cpu_time);
        result->contestant->step(runner->state);
        double seconds = read_seconds(race->cpu_time) - start;
        if (result->contestant->part_ms) seconds = result->contestant->part_ms(runner->state) / 1e3;
        runner->step_ms[result->repeats * steps_of(race, result) + step / period] = seconds * 1e3;
        runner->seconds += seconds;
        if (!race->conditions.time_passes || !result->contestant->stats) continue;
        throng_stats stats = result->contestant->stats(runner->state);
        for (int pass = 0; pass < THRONG_MAX_PASSES; pass++) result->pass_ms[pass] += stats.pass_ms[pass];
    }
}

// Every repeat ends in the same state, so only the first is looked at.
static void judge(race *race, const runner *runner)
{
    result *result = runner->result;
    if (result->contestant->view) {
        crowd_view crowd = result->contestant->view(runner->state);
        result->quality = measure_quality(&crowd);
        free(crowd.bodies);
    }
    if (result->contestant->findings) result->findings = result->contestant->findings(runner->state);
    if (!result->contestant->stats) return;
    throng_stats stats = result->contestant->stats(runner->state);
    result->bytes_per_agent = (double)stats.memory_bytes / result->entry.agents;
    if (stats.simd > race->simd) race->simd = stats.simd;
}

static void finish_repeat(race *race, runner *runner)
{
    if (runner->result->repeats++ == 0) {
        judge(race, runner);
        runner->slow = runner->seconds > SLOW_SECONDS && !race->repeat_slow;
    }
    runner->result->contestant->destroy(runner->state);
    runner->state = NULL;
}

static void show_progress(const race *race, int repeat, int step)
{
    if (!isatty(STDERR_FILENO)) return;
    fputs("\r\033[K", stderr);
    if (step < race->steps)
        fprintf(stderr, "Repeat %d of %d, step %d of %d", repeat + 1, race->repeats, step, race->steps);
}

static void run_repeat(race *race, runner *runners, int repeat)
{
    int count = race->result_count;
    show_progress(race, repeat, 0);
    for (int i = 0; i < count; i++) {
        const result *result = runners[i].result;
        if (!runners[i].slow) runners[i].state = result->contestant->create(&result->entry, &race->conditions);
    }
    // A turn starts on cold caches, so each repeat starts its turns at other steps.
    int length = race->slice - race->slice * repeat / race->repeats;
    for (int step = 0; step < race->steps; step += length, length = race->slice) {
        int end = step + length < race->steps ? step + length : race->steps;
        for (int i = 0; i < count; i++)
            if (runners[i].state) take_turn(race, &runners[i], step, end);
        show_progress(race, repeat, end);
    }
    for (int i = 0; i < count; i++)
        if (runners[i].state) finish_repeat(race, &runners[i]);
}

void race_run(race *race)
{
    int count = race->result_count;
    runner *runners = allocate(count, sizeof *runners);
    for (int i = 0; i < count; i++) {
        runners[i].result = &race->results[i];
        runners[i].step_ms = allocate(race->steps * race->repeats, sizeof(double));
    }
    for (int repeat = 0; repeat < race->repeats; repeat++) run_repeat(race, runners, repeat);
    for (int i = 0; i < count; i++) {
        result *result = runners[i].result;
        result->time = summarise_times(runners[i].step_ms, steps_of(race, result), result->repeats);
        result->ns_per_agent_step = result->time.mean_ms * 1e6 / result->entry.agents;
        for (int pass = 0; pass < THRONG_MAX_PASSES; pass++)
            result->pass_ms[pass] /= steps_of(race, result) * result->repeats;
        free(runners[i].step_ms);
    }
    free(runners);
}
