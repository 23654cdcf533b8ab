// throng route: measures the route between each start and goal of a list. Each thread builds fields of its own.
#include "commands.h"
#include "progress.h"
#include "stage.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

// The routes to measure, which all workers share.
typedef struct route_job {
    const throng_surface *surface;
    throng_field_def field_def;
    float snap_distance; // How far a start or a goal may lie from walkable ground, in metres.
    throng_route_list list;
    float *lengths;        // For each route, in metres; -1 where there is none.
    atomic_int next_route; // The first route that no worker has taken.
} route_job;

typedef struct worker {
    route_job *job;
    progress bar;
    pthread_t thread;
    throng_error error;
} worker;

// Moves a point that is over no walkable cell to the nearest walkable point. Returns false if none is near enough.
static bool snap_to_ground(const route_job *job, throng_vec3 *point)
{
    throng_cell cell = {.size = sizeof cell};
    if (throng_surface_find_cell(job->surface, *point, &cell, NULL) == THRONG_OK) return true;
    return throng_surface_nearest_point(job->surface, *point, 0, job->snap_distance, point, NULL) == THRONG_OK;
}

static throng_status measure_route(const route_job *job, throng_field *field, int index, throng_error *error)
{
    throng_listed_route ends = job->list.routes[index];
    throng_route route = {.size = sizeof route};
    job->lengths[index] = -1;
    if (!snap_to_ground(job, &ends.from) || !snap_to_ground(job, &ends.to)) return THRONG_OK;
    TRY(throng_field_build_from(field, ends.to, ends.from, error));
    TRY(throng_field_route(field, ends.from, NULL, 0, &route, error));
    if (route.status == THRONG_FLOW_STATUS_FLOW || route.status == THRONG_FLOW_STATUS_GOAL)
        job->lengths[index] = route.length;
    return THRONG_OK;
}

static void *run_worker(void *context)
{
    worker *self = context;
    route_job *job = self->job;
    throng_field *field = NULL;
    throng_status status = throng_field_create(job->surface, &job->field_def, &field, &self->error);
    while (status == THRONG_OK) {
        int index = atomic_fetch_add(&job->next_route, 1);
        if (index >= job->list.count) break;
        status = measure_route(job, field, index, &self->error);
        progress_update(&self->bar, index + 1);
    }
    progress_end(&self->bar);
    throng_field_destroy(field);
    self->error.status = status;
    return NULL;
}

// Shares the routes among threads. The calling thread is the first worker, and shows the progress.
static throng_status measure_all_routes(route_job *job, int32_t threads, throng_error *error)
{
    long worker_count = threads == THRONG_THREADS_AUTO ? sysconf(_SC_NPROCESSORS_ONLN) : threads;
    if (worker_count > job->list.count) worker_count = job->list.count;
    worker *workers = calloc(worker_count > 1 ? (size_t)worker_count : 1, sizeof *workers);
    if (!workers) return NO_MEMORY(error);
    workers[0] = (worker){.job = job, .bar = progress_start("route", job->list.count)};
    long started = 1;
    for (; started < worker_count; started++) {
        workers[started].job = job;
        if (pthread_create(&workers[started].thread, NULL, run_worker, &workers[started]) != 0) break;
    }
    run_worker(workers);
    error->status = THRONG_OK;
    for (long i = 0; i < started; i++) {
        if (i) pthread_join(workers[i].thread, NULL);
        if (workers[i].error.status != THRONG_OK) *error = workers[i].error;
    }
    free(workers);
    return error->status;
}

// Bakes the level, and loads the list of routes.
static throng_status prepare_job(const cli_options *options, const throng_scene *scene, route_job *job,
                                 throng_surface **surface, throng_error *error)
{
    throng_settings settings = throng_default_settings();
    throng_bake_def bake = throng_default_bake_def();
    TRY(throng_scene_get_settings(scene, &settings, error));
    TRY(throng_scene_get_bake_def(scene, &bake, error));
    // Routes hug corners, and so are the shortest, unless the scene asks for clearance from walls.
    if (!throng_scene_gives(scene, "level.bake.wall_clearance_strength")) bake.wall_clearance_strength = 0;
    TRY(throng_scene_bake(scene, &bake, given_or(options->world.threads, THRONG_THREADS_AUTO), surface, error));
    throng_surface_info info = {.size = sizeof info};
    TRY(throng_surface_get_info(*surface, &info, error));
    job->surface = *surface;
    job->snap_distance = info.max.y > info.min.y ? info.cell_size + info.clearance_radius : 0;
    job->field_def = throng_default_field_def();
    job->field_def.quality = given_or(options->route_quality, settings.navigation.quality);
    TRY(throng_route_list_load(options->route_list_path, *surface, &job->list, error));
    job->lengths = calloc((size_t)job->list.count + 1, sizeof *job->lengths);
    return job->lengths ? THRONG_OK : NO_MEMORY(error);
}

throng_status command_route(const cli_options *options, throng_error *error)
{
    throng_scene *scene;
    TRY(load_scene(options->operand, options->overrides, &scene, error));
    log_level_notes(scene);
    route_job job = {0};
    throng_surface *surface = NULL;
    throng_status status = prepare_job(options, scene, &job, &surface, error);
    if (status == THRONG_OK)
        status = measure_all_routes(&job, given_or(options->world.threads, THRONG_THREADS_AUTO), error);
    for (int32_t i = 0; status == THRONG_OK && i < job.list.count; i++)
        printf(job.lengths[i] < 0 ? "%d,%.0f\n" : "%d,%.5f\n", i, (double)job.lengths[i]);
    free(job.lengths);
    throng_route_list_free(&job.list);
    throng_surface_destroy(surface);
    throng_scene_destroy(scene);
    return status;
}
