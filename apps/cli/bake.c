// throng bake: bakes a level, describes the surface, and draws it.
#include "commands.h"
#include "output.h"
#include "progress.h"
#include "stage.h"

static json_t *summary_json(const throng_surface_info *info, double milliseconds)
{
    return json_pack("{si si si si si si si sf sf s[fff] s[fff] sI sf}", "columns", info->columns, "rows", info->rows,
                     "cells", info->cells, "walkable_cells", info->walkable_cells, "floors", info->floors, "islands",
                     info->islands, "walls", info->walls, "cell_size", (double)info->cell_size, "clearance_radius",
                     (double)info->clearance_radius, "min", (double)info->min.x, (double)info->min.y,
                     (double)info->min.z, "max", (double)info->max.x, (double)info->max.y, (double)info->max.z,
                     "memory_bytes", (json_int_t)info->memory_bytes, "bake_ms", milliseconds);
}

static void print_summary(const throng_surface_info *info, double milliseconds)
{
    printf("grid       %d by %d cells of %g m\n", info->columns, info->rows, (double)info->cell_size);
    printf("bounds     (%g, %g, %g) to (%g, %g, %g)\n", (double)info->min.x, (double)info->min.y, (double)info->min.z,
           (double)info->max.x, (double)info->max.y, (double)info->max.z);
    printf("cells      %d, of which %d are walkable\n", info->cells, info->walkable_cells);
    printf("floors     %d\n", info->floors);
    printf("islands    %d\n", info->islands);
    printf("walls      %d segments\n", info->walls);
    printf("clearance  %g m\n", (double)info->clearance_radius);
    printf("memory     %.1f MB\n", (double)info->memory_bytes / 1e6);
    printf("time       %.1f ms\n", milliseconds);
}

// Writes the surface and the picture that were asked for, and prints a summary.
static throng_status write_results(const cli_options *options, const throng_surface *surface, double milliseconds,
                                   throng_error *error)
{
    throng_surface_info info = {.size = sizeof info};
    TRY(throng_surface_get_info(surface, &info, error));
    if (!info.walkable_cells)
        fprintf(stderr, "throng: note: the level has no walkable ground; a mesh may need level.scale, level.up_axis or "
                        "level.double_sided\n");
    if (options->outputs.save) TRY(throng_file_save_surface(options->outputs.save, surface, error));
    if (options->outputs.picture) {
        throng_canvas *canvas;
        TRY(throng_picture_of_surface(surface, &options->picture.def, &canvas, error));
        TRY(save_canvas(canvas, options->outputs.picture, error));
    }
    if (options->json) return print_json(summary_json(&info, milliseconds), error);
    print_summary(&info, milliseconds);
    return THRONG_OK;
}

static throng_bool show_progress(float fraction, void *bar)
{
    progress_update(bar, (int64_t)(100 * fraction));
    return true;
}

throng_status command_bake(const cli_options *options, throng_error *error)
{
    throng_scene *scene;
    TRY(check_outputs(&options->outputs, options->operand, options->world.load_path, error));
    TRY(load_scene(options->operand, options->overrides, &scene, error));
    log_level_notes(scene);
    throng_surface *surface = NULL;
    double start = seconds_now();
    progress bar = progress_start("per cent:", 100);
    throng_bake_def def = throng_default_bake_def();
    throng_status status = throng_scene_get_bake_def(scene, &def, error);
    def.progress = (throng_progress_hook){show_progress, &bar};
    if (status == THRONG_OK)
        status = throng_scene_bake(scene, &def, given_or(options->world.threads, THRONG_THREADS_AUTO), &surface, error);
    progress_end(&bar);
    if (status == THRONG_OK) status = write_results(options, surface, (seconds_now() - start) * 1e3, error);
    throng_surface_destroy(surface);
    throng_scene_destroy(scene);
    return status;
}
