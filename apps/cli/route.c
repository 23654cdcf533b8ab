// throng route: measures the route between each start and goal of a list. Each thread builds fields of its own.
#include "options.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct survey {
    const throng_surface *surface;
    throng_field_def field;
    float reach; // How far an end may lie from walkable ground, in metres.
    throng_route_list list;
    float *lengths;
    atomic_int next;
} survey;

typedef struct worker {
    survey *shared;
    progress bar;
    pthread_t thread;
    throng_error error;
} worker;

// An end that is over no walkable cell moves to the nearest, if there is one within reach.
static bool find_ground(const survey *self, throng_vec3 *point)
{
    throng_cell cell = {.size = sizeof cell};
    if (throng_surface_find_cell(self->surface, *point, &cell, NULL) == THRONG_OK) return true;
    return throng_surface_nearest_point(self->surface, *point, 0, self->reach, point, NULL) == THRONG_OK;
}

static throng_status measure(const survey *self, throng_field *field, int index, throng_error *error)
{
    throng_listed_route ends = self->list.routes[index];
    throng_route route = {.size = sizeof route};
    self->lengths[index] = -1;
    if (!find_ground(self, &ends.from) || !find_ground(self, &ends.to)) return THRONG_OK;
    TRY(throng_field_build_from(field, ends.to, ends.from, error));
    TRY(throng_field_route(field, ends.from, NULL, 0, &route, error));
    if (route.status == THRONG_FLOW_STATUS_FLOW || route.status == THRONG_FLOW_STATUS_GOAL)
        self->lengths[index] = route.length;
    return THRONG_OK;
}

static void *work(void *context)
{
    worker *self = context;
    survey *shared = self->shared;
    throng_field *field = NULL;
    throng_status status = throng_field_create(shared->surface, &shared->field, &field, &self->error);
    while (status == THRONG_OK) {
        int index = atomic_fetch_add(&shared->next, 1);
        if (index >= shared->list.count) break;
        status = measure(shared, field, index, &self->error);
        progress_update(&self->bar, index + 1);
    }
    progress_end(&self->bar);
    throng_field_destroy(field);
    self->error.status = status;
    return NULL;
}

static throng_status measure_all(survey *shared, int32_t threads, throng_error *error)
{
    long wanted = threads == THRONG_THREADS_AUTO ? sysconf(_SC_NPROCESSORS_ONLN) : threads;
    if (wanted > shared->list.count) wanted = shared->list.count;
    worker *workers = calloc(wanted > 1 ? (size_t)wanted : 1, sizeof *workers);
    if (!workers) return NO_MEMORY(error);
    workers[0] = (worker){.shared = shared, .bar = progress_start("route", shared->list.count)};
    long started = 1;
    for (; started < wanted; started++) {
        workers[started].shared = shared;
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0) break;
    }
    work(workers);
    error->status = THRONG_OK;
    for (long i = 0; i < started; i++) {
        if (i) pthread_join(workers[i].thread, NULL);
        if (workers[i].error.status != THRONG_OK) *error = workers[i].error;
    }
    free(workers);
    return error->status;
}

static throng_status prepare(const arguments *given, const throng_scene *scene, survey *shared,
                             throng_surface **surface, throng_error *error)
{
    throng_settings settings = throng_default_settings();
    throng_bake_def bake = throng_default_bake_def();
    TRY(throng_scene_get_settings(scene, &settings, error));
    TRY(throng_scene_get_bake_def(scene, &bake, error));
    // Unless the scene asks for room by the walls, routes are the shortest.
    if (!throng_scene_gives(scene, "level.bake.wall_clearance_strength")) bake.wall_clearance_strength = 0;
    TRY(throng_scene_bake(scene, &bake, given_or(given->threads, THRONG_THREADS_AUTO), surface, error));
    throng_surface_info info = {.size = sizeof info};
    TRY(throng_surface_get_info(*surface, &info, error));
    shared->surface = *surface;
    shared->reach = info.max.y > info.min.y ? info.cell_size + info.clearance_radius : 0;
    shared->field = throng_default_field_def();
    shared->field.quality = given_or(given->quality, settings.navigation.quality);
    TRY(throng_route_list_load(given->scen, *surface, &shared->list, error));
    shared->lengths = calloc((size_t)shared->list.count + 1, sizeof *shared->lengths);
    return shared->lengths ? THRONG_OK : NO_MEMORY(error);
}

throng_status command_route(const arguments *given, throng_error *error)
{
    throng_scene *scene;
    TRY(load_scene(given, &scene, error));
    survey shared = {0};
    throng_surface *surface = NULL;
    throng_status status = prepare(given, scene, &shared, &surface, error);
    if (status == THRONG_OK) status = measure_all(&shared, given_or(given->threads, THRONG_THREADS_AUTO), error);
    for (int32_t i = 0; status == THRONG_OK && i < shared.list.count; i++)
        printf(shared.lengths[i] < 0 ? "%d,%.0f\n" : "%d,%.5f\n", i, (double)shared.lengths[i]);
    free(shared.lengths);
    throng_route_list_free(&shared.list);
    throng_surface_destroy(surface);
    throng_scene_destroy(scene);
    return status;
}
