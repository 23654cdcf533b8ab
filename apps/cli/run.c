// throng run: steps a scene, times the steps alone, and writes what it is asked to.
#include "options.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct run {
    const arguments *given;
    throng_stage *stage;
    throng_world *world;
    throng_trace *trace;
    throng_event_file *events;
    throng_recording_file *recording;
    throng_picture_def picture;
    int32_t steps;
    float *step_ms;
    double total_ms, agent_steps, pass_ms[THRONG_MAX_PASSES];
} run;

static volatile sig_atomic_t interrupted;

// A second signal ends the program at once.
static void on_interrupt(int number)
{
    interrupted = 1;
    (void)signal(number, SIG_DFL);
}

static throng_status draw_frame(const run *self, long long step, throng_error *error)
{
    const char *path = self->given->picture, *extension = strrchr(path, '.');
    size_t room = strlen(path) + sizeof "-9223372036854775807";
    char *name = malloc(room);
    if (!name) return NO_MEMORY(error);
    (void)snprintf(name, room, "%.*s-%06lld%s", (int)(extension - path), path, step, extension);
    throng_status status = draw_stage(self->given, self->stage, self->picture, name, error);
    free(name);
    return status;
}

// The world's own, so that the files of a loaded run line up with those of the run that was saved.
static long long step_count(const run *self) { return (long long)throng_world_step_count(self->world); }

static throng_status observe(const run *self, int32_t done, throng_error *error)
{
    const arguments *given = self->given;
    long long step = step_count(self);
    TRY(throng_stage_review(self->stage, error));
    if (self->events && done) TRY(throng_event_file_write(self->events, self->stage, error));
    if (self->trace && (step % given->trace_every == 0 || !done || done == self->steps))
        TRY(throng_trace_write(self->trace, self->stage, error));
    return given->picture_every && step % given->picture_every == 0 ? draw_frame(self, step, error) : THRONG_OK;
}

static throng_status timed_step(run *self, int32_t index, throng_error *error)
{
    if (interrupted)
        return FAIL(error, THRONG_ERROR_CANCELLED, "interrupted after step %lld; no trace, events or save were written",
                    step_count(self));
    long long next = step_count(self) + 1;
    TRY(throng_stage_cue(self->stage, error));
    self->agent_steps += throng_agent_count(self->world);
    double start = seconds_now();
    throng_status status = throng_world_step(self->world);
    double milliseconds = (seconds_now() - start) * 1e3;
    if (status != THRONG_OK)
        return FAIL(error, status, "step %lld: %s", next, throng_world_error(self->world)->message);
    self->step_ms[index] = (float)milliseconds;
    self->total_ms += milliseconds;
    if (!self->given->passes) return THRONG_OK;
    throng_stats stats = {.size = sizeof stats};
    TRY(throng_world_get_stats(self->world, &stats, error));
    for (size_t i = 0; i < THRONG_MAX_PASSES; i++) self->pass_ms[i] += (double)stats.pass_ms[i] / self->steps;
    return THRONG_OK;
}

static throng_status simulate(run *self, throng_error *error)
{
    // Stopping between steps lets partial files be removed.
    bool writes = self->trace || self->events;
    if (writes && signal(SIGINT, on_interrupt) == SIG_IGN) (void)signal(SIGINT, SIG_IGN);
    if (writes) (void)signal(SIGTERM, on_interrupt);
    progress bar = progress_start("step", self->steps);
    throng_status status = observe(self, 0, error);
    for (int32_t done = 0; status == THRONG_OK && done < self->steps; done++) {
        status = timed_step(self, done, error);
        if (status == THRONG_OK) status = observe(self, done + 1, error);
        progress_update(&bar, done + 1);
    }
    progress_end(&bar);
    return status;
}

static int ascending(const void *first, const void *second)
{
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

// By nearest rank, of times that have been sorted.
static double percentile(const run *self, int percent)
{
    return self->steps ? self->step_ms[((int64_t)self->steps * percent + 99) / 100 - 1] : 0;
}

static double mean_ms(const run *self) { return self->steps ? self->total_ms / self->steps : 0; }
static double ns_per_agent_step(const run *self)
{
    return self->agent_steps > 0 ? self->total_ms * 1e6 / self->agent_steps : 0;
}

static json_t *report_json(const run *self, const throng_stats *stats, const char *hash)
{
    json_t *tiers = json_object(), *passes = self->given->passes ? json_object() : NULL;
    for (throng_lod_tier tier = 0; throng_lod_tier_name(tier); tier++)
        json_object_set_new(tiers, throng_lod_tier_name(tier), json_integer(stats->agents_in_tier[tier]));
    for (throng_pass pass = 0; passes && throng_pass_name(pass); pass++)
        json_object_set_new(passes, throng_pass_name(pass), json_real(self->pass_ms[pass]));
    return json_pack("{si si si ss ss sf s{sf sf sf sf} so* so si si si si sI}", "steps", self->steps, "agents",
                     stats->agents, "threads", stats->threads, "simd", throng_simd_name(stats->simd), "hash", hash,
                     "ns_per_agent_step", ns_per_agent_step(self), "step_ms", "mean", mean_ms(self), "p50",
                     percentile(self, 50), "p99", percentile(self, 99), "max", percentile(self, 100), "pass_ms", passes,
                     "agents_in_tier", tiers, "dormant", stats->dormant, "surrendered", stats->surrendered, "targets",
                     stats->targets, "active_targets", stats->active_targets, "memory_bytes",
                     (json_int_t)stats->memory_bytes);
}

static void report_text(const run *self, const throng_stats *stats, const char *hash)
{
    printf("steps    %d on %d thread%s, %s\n", self->steps, stats->threads, stats->threads == 1 ? "" : "s",
           throng_simd_name(stats->simd));
    printf("agents   %d (", stats->agents);
    for (throng_lod_tier tier = 0; throng_lod_tier_name(tier); tier++)
        printf("%s%d %s", tier ? ", " : "", stats->agents_in_tier[tier], throng_lod_tier_name(tier));
    printf("; %d dormant, %d surrendered)\n", stats->dormant, stats->surrendered);
    printf("step     %.3f ms mean, %.3f p50, %.3f p99, %.3f max\n", mean_ms(self), percentile(self, 50),
           percentile(self, 99), percentile(self, 100));
    for (throng_pass pass = 0; self->given->passes && throng_pass_name(pass); pass++)
        printf("         %.3f ms %s\n", self->pass_ms[pass], throng_pass_name(pass));
    printf("agent    %.1f ns a step\n", ns_per_agent_step(self));
    printf("memory   %.1f MB\n", (double)stats->memory_bytes / 1e6);
    printf("hash     %s\n", hash);
}

static throng_status report(run *self, throng_error *error)
{
    throng_stats stats = {.size = sizeof stats};
    TRY(throng_world_get_stats(self->world, &stats, error));
    hash_text hash = hash_of(self->world);
    qsort(self->step_ms, (size_t)self->steps, sizeof *self->step_ms, ascending);
    if (self->given->json) return print_json(report_json(self, &stats, hash.digits), error);
    report_text(self, &stats, hash.digits);
    return THRONG_OK;
}

static throng_status time_passes(throng_world *world, throng_error *error)
{
    throng_settings settings = throng_default_settings();
    TRY(throng_world_get_settings(world, &settings, error));
    settings.time_passes = true;
    throng_status status = throng_world_set_settings(world, &settings);
    if (status != THRONG_OK) *error = *throng_world_error(world);
    return status;
}

static throng_status finish_files(run *self, throng_error *error)
{
    throng_recording_file *recording = self->recording;
    self->recording = NULL;
    TRY(throng_file_stop_recording(recording, error));
    throng_trace *trace = self->trace;
    self->trace = NULL;
    if (trace) TRY(throng_trace_finish(trace, error));
    throng_event_file *events = self->events;
    self->events = NULL;
    if (events) TRY(throng_event_file_finish(events, error));
    return self->given->save ? throng_stage_save(self->stage, self->given->save, error) : THRONG_OK;
}

static throng_status play(run *self, const throng_scene *scene, throng_error *error)
{
    const arguments *given = self->given;
    self->steps = given_or(given->steps, throng_scene_steps(scene));
    self->step_ms = malloc(((size_t)self->steps + 1) * sizeof *self->step_ms);
    if (!self->step_ms) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the times of %d steps", self->steps);
    TRY(create_stage(given, scene, &self->stage, error));
    self->world = throng_stage_world(self->stage);
    if (given->passes) TRY(time_passes(self->world, error));
    if (given->picture_every) TRY(throng_picture_fit(self->world, &self->picture, error));
    if (given->trace) TRY(throng_trace_open(given->trace, &self->trace, error));
    if (given->events) TRY(throng_event_file_open(given->events, &self->events, error));
    if (given->record)
        TRY(throng_file_start_recording(given->record, self->world, &given->recording, &self->recording, error));
    TRY(simulate(self, error));
    throng_agent_id selected;
    // Frames may show an agent that is gone by the end.
    if (find_agent(given, self->stage, &selected, error) != THRONG_OK && !(given->picture_every && selected.generation))
        return error->status;
    TRY(finish_files(self, error));
    if (given->picture) TRY(draw_stage(given, self->stage, self->picture, given->picture, error));
    return report(self, error);
}

throng_status command_run(const arguments *given, throng_error *error)
{
    throng_scene *scene;
    TRY(check_outputs(given, error));
    TRY(load_scene(given, &scene, error));
    run self = {.given = given, .picture = given->picture_def};
    throng_status status = play(&self, scene, error);
    throng_trace_discard(self.trace);
    throng_event_file_discard(self.events);
    throng_file_stop_recording(self.recording, NULL);
    throng_stage_destroy(self.stage);
    throng_scene_destroy(scene);
    free(self.step_ms);
    return status;
}
