#include "scenarios/trial.h"

#include "throng/io/picture.h"

#include <stdio.h>
#include <string.h>

static rig *open_turned(const trial *trial, double turn_deg)
{
    const variant *variant = trial->variant;
    throng_world_def def = throng_default_world_def();
    def.seed = variant->seed;
    def.threads = trial->threads;
    def.simd = trial->simd;
    rig *rig = rig_open_in(&def, frame_make(turn_deg, variant->mirrored, variant->origin));
    rig->jitter = variant->jitter;
    rig->settings.timestep = 1.0f / (float)trial->steps_per_second;
    rig_apply_settings(rig);
    return rig;
}

rig *trial_open(const trial *trial) { return open_turned(trial, trial->variant->turn_deg); }

rig *trial_open_at(const trial *trial, double turn_deg)
{
    return open_turned(trial, trial->variant->turn_deg + turn_deg);
}

rig *trial_open_on(const trial *trial, plan plan)
{
    rig *rig = trial->variant->meshes ? trial_open(trial) : open_turned(trial, 90 * trial->variant->quarter_turns);
    (trial->variant->meshes ? rig_build_mesh : rig_build)(rig, plan);
    return rig;
}

void trial_close(trial *trial, rig *rig)
{
    trial_picture(trial, rig);
    trial->hash = trial->hash * 31 + throng_world_hash(rig->world);
    trial->not_finite += rig->not_finite;
    trial->intrusion = fmax(trial->intrusion, rig->intrusion);
    rig_free(rig);
}

int trial_count(const trial *trial, int plain_count) { return (int)lround(plain_count * trial->variant->scale); }

void figure(trial *trial, const char *what, double value, bound bound, double limit)
{
    static const char *const signs[] = {[AT_LEAST] = ">=", [AT_MOST] = "<=", [UNDER] = "<", [EXACTLY] = "="};
    const bool met[] = {
        [AT_LEAST] = value >= limit, [AT_MOST] = value <= limit, [UNDER] = value < limit, [EXACTLY] = value == limit};
    if (trial->silent) return;
    trial->misses += !met[bound];
    print_message("%-4s %-30s %-46s %10.4g %2s %.4g\n", met[bound] ? "met" : "MISS", trial->name, what, value,
                  signs[bound], limit);
}

double time_to_arrive(rig *rig, group agents, double patience)
{
    double start = rig->time;
    while (count_with_arrivals(rig, agents, 0) > 0) {
        if (rig->time - start > patience) return INFINITY;
        rig_step(rig);
    }
    return rig->time - start;
}

void trial_picture(const trial *trial, const rig *rig)
{
    const char *folder = getenv("THRONG_TEST_PICTURES");
    if (!folder || trial->silent) return;
    char name[128], path[1024];
    snprintf(name, sizeof name, "%s-%06.1f.png", trial->name, rig->time);
    for (char *slash = name; (slash = strchr(slash, '/')) != NULL;) *slash = '-';
    snprintf(path, sizeof path, "%s/%s", folder, name);

    throng_picture_def def = throng_default_picture_def();
    def.width = 1000;
    def.view = THRONG_VIEW_CROWD;
    def.colouring = THRONG_COLOUR_TRAVEL;
    throng_canvas *canvas = NULL;
    throng_error error;
    throng_status status = throng_picture_of_world(rig->world, &def, &canvas, &error);
    if (status == THRONG_OK) status = throng_canvas_save(canvas, path, &error);
    throng_canvas_destroy(canvas);
    if (status != THRONG_OK) fail_msg("%s", error.message);
}

void trial_picture_every(const trial *trial, const rig *rig, double interval, double stride)
{
    if (fmod(rig->time + stride / 2, interval) < stride) trial_picture(trial, rig);
}
