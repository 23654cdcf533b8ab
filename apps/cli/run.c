// throng run: steps a scene, times the steps alone, and writes what it is asked to.
#include "commands.h"
#include "horde.h"
#include "output.h"
#include "progress.h"
#include "recycler_counts.h"
#include "stage.h"

#include <signal.h>
#include <stdlib.h>

// The times of a run's steps, in milliseconds.
typedef struct step_times {
    int32_t steps;
    float *step_ms; // For each step. Sorted once the run is over.
    double total_ms;
    double agent_steps;                // The sum of each step's live agents.
    double pass_ms[THRONG_MAX_PASSES]; // The mean of each pass.
    bool has_passes;
} step_times;

// The files that are written as the run goes. Each is null unless it was asked for and is still open.
typedef struct run_files {
    throng_trace *trace;
    throng_event_file *events;
    throng_recording_file *recording;
} run_files;

typedef struct run_state {
    const cli_options *options;
    throng_stage *stage;
    picture_options picture; // The options, with the view that all numbered pictures keep.
    run_files files;
    step_times times;
} run_state;

static volatile sig_atomic_t interrupted;

// Asks the run to stop after this step. A second signal ends the program at once.
static void on_interrupt(int number)
{
    interrupted = 1;
    (void)signal(number, SIG_DFL);
}

// The world's own count, so that the files of a loaded run line up with those of the run that was saved.
static long long step_count(const throng_stage *stage)
{
    return (long long)throng_world_step_count(throng_stage_world(stage));
}

static throng_status draw_numbered_picture(const run_state *run, long long step, throng_error *error)
{
    char *path = numbered_path(run->options->outputs.picture, step);
    if (!path) return NO_MEMORY(error);
    throng_status status = draw_stage(run->stage, &run->picture, run->options->agent, path, error);
    free(path);
    return status;
}

// Writes the events, the rows of the trace and the picture that are due after `done` steps of this run.
static throng_status write_step_outputs(const run_state *run, int32_t done, throng_error *error)
{
    long long step = step_count(run->stage);
    TRY(throng_stage_review(run->stage, error));
    if (run->files.events && done) TRY(throng_event_file_write(run->files.events, run->stage, error));
    if (run->files.trace && (step % run->options->trace_interval == 0 || !done || done == run->times.steps))
        TRY(throng_trace_write(run->files.trace, run->stage, error));
    return run->picture.interval && step % run->picture.interval == 0 ? draw_numbered_picture(run, step, error)
                                                                      : THRONG_OK;
}

// Runs the scene's script and then one step, and times the step alone.
static throng_status timed_step(throng_stage *stage, step_times *times, int32_t index, throng_error *error)
{
    if (interrupted)
        return FAIL(error, THRONG_ERROR_CANCELLED, "interrupted after step %lld; no trace, events or save were written",
                    step_count(stage));
    throng_world *world = throng_stage_world(stage);
    long long next = step_count(stage) + 1;
    TRY(throng_stage_cue(stage, error));
    times->agent_steps += throng_agent_count(world);
    double start = seconds_now();
    throng_status status = throng_world_step(world);
    double milliseconds = (seconds_now() - start) * 1e3;
    if (status != THRONG_OK) return FAIL(error, status, "step %lld: %s", next, throng_world_error(world)->message);
    times->step_ms[index] = (float)milliseconds;
    times->total_ms += milliseconds;
    if (!times->has_passes) return THRONG_OK;
    throng_stats stats = {.size = sizeof stats};
    TRY(throng_world_get_stats(world, &stats, error));
    for (size_t i = 0; i < THRONG_MAX_PASSES; i++) times->pass_ms[i] += (double)stats.pass_ms[i] / times->steps;
    return THRONG_OK;
}

static throng_status run_steps(run_state *run, throng_error *error)
{
    // A signal stops the run between steps, so that partial files can be removed.
    bool has_partial_files = run->files.trace || run->files.events;
    if (has_partial_files && signal(SIGINT, on_interrupt) == SIG_IGN) (void)signal(SIGINT, SIG_IGN);
    if (has_partial_files) (void)signal(SIGTERM, on_interrupt);
    progress bar = progress_start("step", run->times.steps);
    throng_status status = write_step_outputs(run, 0, error);
    for (int32_t done = 0; status == THRONG_OK && done < run->times.steps; done++) {
        status = timed_step(run->stage, &run->times, done, error);
        if (status == THRONG_OK) status = write_step_outputs(run, done + 1, error);
        progress_update(&bar, done + 1);
    }
    progress_end(&bar);
    return status;
}

static int compare_floats(const void *first, const void *second)
{
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

// A percentile of the step times, by the nearest-rank method. The times must be sorted.
static double percentile(const step_times *times, int percent)
{
    return times->steps ? times->step_ms[((int64_t)times->steps * percent + 99) / 100 - 1] : 0;
}

static double mean_ms(const step_times *times) { return times->steps ? times->total_ms / times->steps : 0; }
static double ns_per_agent_step(const step_times *times)
{
    return times->agent_steps > 0 ? times->total_ms * 1e6 / times->agent_steps : 0;
}

// Null when there are no counts.
static json_t *recycler_json(const recycler_counts *recycler)
{
    json_t *object = recycler->count ? json_object() : NULL;
    for (int i = 0; object && i < recycler->count; i++)
        json_object_set_new(object, recycler->items[i].name, json_integer((json_int_t)recycler->items[i].value));
    return object;
}

static json_t *report_json(const step_times *times, const throng_stats *stats, const recycler_counts *recycler,
                           const char *hash)
{
    json_t *tiers = json_object(), *passes = times->has_passes ? json_object() : NULL;
    for (throng_lod_tier tier = 0; throng_lod_tier_name(tier); tier++)
        json_object_set_new(tiers, throng_lod_tier_name(tier), json_integer(stats->agents_in_tier[tier]));
    for (throng_pass pass = 0; passes && throng_pass_name(pass); pass++)
        json_object_set_new(passes, throng_pass_name(pass), json_real(times->pass_ms[pass]));
    return json_pack("{si si si ss ss sf s{sf sf sf sf} so* so si si si si sI so*}", "steps", times->steps, "agents",
                     stats->agents, "threads", stats->threads, "simd", throng_simd_name(stats->simd), "hash", hash,
                     "ns_per_agent_step", ns_per_agent_step(times), "step_ms", "mean", mean_ms(times), "p50",
                     percentile(times, 50), "p99", percentile(times, 99), "max", percentile(times, 100), "pass_ms",
                     passes, "agents_in_tier", tiers, "dormant", stats->dormant, "surrendered", stats->surrendered,
                     "targets", stats->targets, "active_targets", stats->active_targets, "memory_bytes",
                     (json_int_t)stats->memory_bytes, "recycler", recycler_json(recycler));
}

static void print_report_text(const step_times *times, const throng_stats *stats, const recycler_counts *recycler,
                              const char *hash)
{
    printf("steps    %d on %d thread%s, %s\n", times->steps, stats->threads, stats->threads == 1 ? "" : "s",
           throng_simd_name(stats->simd));
    printf("agents   %d (", stats->agents);
    for (throng_lod_tier tier = 0; throng_lod_tier_name(tier); tier++)
        printf("%s%d %s", tier ? ", " : "", stats->agents_in_tier[tier], throng_lod_tier_name(tier));
    printf("; %d dormant, %d surrendered)\n", stats->dormant, stats->surrendered);
    printf("step     %.3f ms mean, %.3f p50, %.3f p99, %.3f max\n", mean_ms(times), percentile(times, 50),
           percentile(times, 99), percentile(times, 100));
    for (throng_pass pass = 0; times->has_passes && throng_pass_name(pass); pass++)
        printf("         %.3f ms %s\n", times->pass_ms[pass], throng_pass_name(pass));
    printf("agent    %.1f ns a step\n", ns_per_agent_step(times));
    for (int i = 0; i < recycler->count; i++)
        printf("%-8s %llu %s\n", i ? "" : "recycler", (unsigned long long)recycler->items[i].value,
               recycler->items[i].name);
    printf("memory   %.1f MB\n", (double)stats->memory_bytes / 1e6);
    printf("hash     %s\n", hash);
}

static throng_status print_report(const throng_world *world, step_times *times, bool as_json, throng_error *error)
{
    throng_stats stats = {.size = sizeof stats};
    TRY(throng_world_get_stats(world, &stats, error));
    hash_text hash = format_world_hash(world);
    recycler_counts recycler = read_recycler_counts(world);
    qsort(times->step_ms, (size_t)times->steps, sizeof *times->step_ms, compare_floats);
    if (as_json) return print_json(report_json(times, &stats, &recycler, hash.digits), error);
    print_report_text(times, &stats, &recycler, hash.digits);
    return THRONG_OK;
}

static throng_status enable_pass_timing(throng_world *world, throng_error *error)
{
    throng_settings settings = throng_default_settings();
    TRY(throng_world_get_settings(world, &settings, error));
    settings.time_passes = true;
    return world_status(world, throng_world_set_settings(world, &settings), error);
}

// Completes the files one by one. After a failure, those that are still open are left for discard_files.
static throng_status finish_files(run_files *files, throng_error *error)
{
    throng_recording_file *recording = files->recording;
    files->recording = NULL;
    TRY(throng_file_stop_recording(recording, error));
    throng_trace *trace = files->trace;
    files->trace = NULL;
    if (trace) TRY(throng_trace_finish(trace, error));
    throng_event_file *events = files->events;
    files->events = NULL;
    return events ? throng_event_file_finish(events, error) : THRONG_OK;
}

// Removes an unfinished trace and event file. An unfinished recording is closed and kept.
static void discard_files(const run_files *files)
{
    throng_trace_discard(files->trace);
    throng_event_file_discard(files->events);
    throng_file_stop_recording(files->recording, NULL);
}

static throng_status run_scene(run_state *run, const throng_scene *scene, throng_error *error)
{
    const cli_options *options = run->options;
    const output_paths *paths = &options->outputs;
    step_times *times = &run->times;
    times->steps = given_or(options->steps, throng_scene_steps(scene));
    times->step_ms = malloc(((size_t)times->steps + 1) * sizeof *times->step_ms);
    if (!times->step_ms)
        return FAIL(error, THRONG_ERROR_MEMORY, "out of memory for the times of %d steps", times->steps);
    TRY(create_stage(scene, &options->world, &run->stage, error));
    throng_world *world = throng_stage_world(run->stage);
    if (times->has_passes) TRY(enable_pass_timing(world, error));
    if (run->picture.interval) TRY(throng_picture_fit(world, &run->picture.def, error));
    if (paths->trace) TRY(throng_trace_open(paths->trace, &run->files.trace, error));
    if (paths->events) TRY(throng_event_file_open(paths->events, &run->files.events, error));
    if (paths->recording)
        TRY(throng_file_start_recording(paths->recording, world, &options->recording, &run->files.recording, error));
    TRY(run_steps(run, error));
    throng_agent_id selected;
    // An agent that is gone by the end is no error if the numbered pictures could show it.
    if (find_agent(run->stage, options->agent, &selected, error) != THRONG_OK &&
        !(run->picture.interval && selected.generation))
        return error->status;
    TRY(finish_files(&run->files, error));
    if (paths->save) TRY(throng_stage_save(run->stage, paths->save, error));
    if (paths->picture) TRY(draw_stage(run->stage, &run->picture, options->agent, paths->picture, error));
    return print_report(world, times, options->json, error);
}

throng_status command_run(const cli_options *options, throng_error *error)
{
    throng_scene *scene;
    TRY(check_outputs(&options->outputs, options->operand, options->world.load_path, error));
    TRY(options->horde == NOT_GIVEN ? load_scene(options->operand, options->overrides, &scene, error)
                                    : load_scene_with_horde(options, &scene, error));
    run_state run = {.options = options, .picture = options->picture, .times.has_passes = options->passes};
    throng_status status = run_scene(&run, scene, error);
    discard_files(&run.files);
    throng_stage_destroy(run.stage);
    throng_scene_destroy(scene);
    free(run.times.step_ms);
    return status;
}
