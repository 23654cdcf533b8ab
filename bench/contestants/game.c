// Throng playing a workload. "game" times the whole frame: the script's calls, the step, and reading its events.
// "script" times only the calls before the step.
#include "contestant.h"
#include "support.h"
#include "workloads.h"

#include <math.h>
#include <stdlib.h>
#include <throng/io/stage.h>
#include <throng/throng.h>

// The distance to the targets is sampled once in this many steps, so that sampling seldom disturbs the caches.
enum { SAMPLE_PERIOD = 30 };

typedef struct game {
    throng_scene *scene;
    throng_stage *stage;
    throng_world *world;
    throng_error error;
    int frames;
    int hits_on_targets, hits_on_agents;
    int samples;
    double first_distance, last_distance, distance_sum; // of the samples, in metres
} game;

static void check(const game *self, throng_status status)
{
    if (status != THRONG_OK) quit(EXIT_FAILURE, "%s", self->error.message);
}

static entry resolve(entry entry)
{
    const workload *workload = find_workload(entry.scene);
    entry.scene = workload->name;
    entry.agents = workload->agents;
    return entry;
}

static const char *lacks(const entry *entry, const conditions *conditions)
{
    const workload *workload = find_workload(entry->scene);
    return workload_has_level(workload, conditions) ? NULL : workload->mesh;
}

static void *create(const entry *entry, const conditions *conditions)
{
    game *self = allocate(1, sizeof *self);
    self->scene = load_workload(find_workload(entry->scene), conditions);
    throng_world_def def = throng_default_world_def();
    check(self, throng_scene_get_world_def(self->scene, &def, &self->error));
    def.threads = entry->threads;
    def.simd = conditions->simd;
    check(self, throng_stage_create(self->scene, &def, &self->stage, &self->error));
    self->world = throng_stage_world(self->stage);
    int agents = throng_agent_count(self->world);
    if (agents != entry->agents)
        quit(EXIT_FAILURE, "%s starts with %d agents, not %d", entry->scene, agents, entry->agents);
    return self;
}

static void play_frame(void *state)
{
    game *self = state;
    check(self, throng_stage_step(self->stage, &self->error));
    throng_event_array damage = throng_world_events(self->world)->damage;
    for (int32_t i = 0; i < damage.count; i++) {
        const throng_damage_event *hit = throng_event_at(damage, i);
        self->hits_on_targets += hit->victim.kind == THRONG_KIND_TARGET;
        self->hits_on_agents += hit->victim.kind == THRONG_KIND_AGENT;
    }
}

static float distance_between(throng_vec3 a, throng_vec3 b) { return hypotf(hypotf(a.x - b.x, a.z - b.z), a.y - b.y); }

// Samples the agents' mean straight distance to the nearest of the scene's targets.
static void sample_distances(void *state)
{
    game *self = state;
    if (self->frames++ % SAMPLE_PERIOD || !throng_stage_target(self->stage, 0).generation) return;
    int count = throng_agent_count(self->world);
    throng_vec3 *positions = allocate(count, sizeof *positions);
    check(self, throng_agents_read(self->world, NULL, 0, count, THRONG_AGENT_POSITION, positions, sizeof *positions,
                                   &self->error));
    double sum = 0;
    for (int i = 0; i < count; i++) {
        float nearest = INFINITY;
        throng_target_id id;
        for (int32_t index = 0; (id = throng_stage_target(self->stage, index)).generation; index++) {
            throng_target_def target = throng_default_target_def();
            check(self, throng_target_get(self->world, id, &target, &self->error));
            nearest = fminf(nearest, distance_between(positions[i], target.position));
        }
        sum += nearest;
    }
    free(positions);
    self->last_distance = sum / count;
    if (self->samples++ == 0) self->first_distance = self->last_distance;
    self->distance_sum += self->last_distance;
}

static findings report(void *state)
{
    const game *self = state;
    return (findings){.hits_on_targets = self->hits_on_targets,
                      .hits_on_agents = self->hits_on_agents,
                      .target_distance = self->samples ? self->distance_sum / self->samples : 0,
                      .distance_gained = self->first_distance - self->last_distance};
}

// Ends the frame whose calls were timed last, if there is one.
static void finish_frame(void *state)
{
    game *self = state;
    if (self->frames++) play_frame(self);
}

static void run_script(void *state)
{
    game *self = state;
    check(self, throng_stage_cue(self->stage, &self->error));
}

static throng_stats stats(void *state)
{
    game *self = state;
    throng_stats stats = {.size = sizeof stats};
    check(self, throng_world_get_stats(self->world, &stats, &self->error));
    return stats;
}

static void destroy(void *state)
{
    game *self = state;
    throng_stage_destroy(self->stage);
    throng_scene_destroy(self->scene);
    free(self);
}

const contestant game_contestant = {"game",
                                    "Throng, a game's frame",
                                    THRONG_MAX_AGENTS,
                                    create,
                                    play_frame,
                                    .destroy = destroy,
                                    .stats = stats,
                                    .prepare = sample_distances,
                                    .findings = report,
                                    .resolve = resolve,
                                    .lacks = lacks,
                                    .fixed_size = true};
const contestant script_contestant = {
    "script",       "Throng, a game's calls", THRONG_MAX_AGENTS,  create,         run_script,        .destroy = destroy,
    .stats = stats, .prepare = finish_frame,  .resolve = resolve, .lacks = lacks, .fixed_size = true};
