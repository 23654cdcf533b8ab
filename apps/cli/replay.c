// throng replay and throng diff: what is done with saves and recordings, which need no scene.
#include "options.h"

#include <string.h>

typedef struct stored {
    const char *path;
    void *bytes;
    throng_replay *replay; // Null for a save.
    throng_world *world;
    throng_replay_info info;
} stored;

static throng_status blame(const stored *file, throng_status status, throng_error *error)
{
    if (status == THRONG_OK) return THRONG_OK;
    const throng_error cause = *error;
    return FAIL(error, status, "%.160s: %.340s", file->path, cause.message);
}

// Close it whatever the result.
static throng_status open_stored(stored *file, const arguments *given, bool takes_save, throng_error *error)
{
    size_t size;
    TRY(throng_file_read(file->path, &file->bytes, &size, error));
    throng_world_def def = throng_default_world_def();
    def.capacity = 1;
    def.threads = given_or(given->threads, THRONG_THREADS_AUTO);
    def.simd = given_or(given->simd, def.simd);
    file->info.size = sizeof file->info;
    if (takes_save && !(size >= 8 && memcmp(file->bytes, "THRONGRC", 8) == 0)) {
        TRY(throng_world_create(&def, &file->world, error));
        if (throng_world_load(file->world, file->bytes, size) == THRONG_OK) return THRONG_OK;
        *error = *throng_world_error(file->world);
        return blame(file, error->status, error);
    }
    TRY(blame(file, throng_replay_create(&def, file->bytes, size, &file->replay, error), error));
    file->world = throng_replay_world(file->replay);
    return throng_replay_get_info(file->replay, &file->info, error);
}

static void close_stored(stored *file)
{
    if (!file->replay) throng_world_destroy(file->world);
    throng_replay_destroy(file->replay);
    throng_file_free(file->bytes);
}

static bool can_step(const stored *file) { return file->info.position < file->info.steps; }

static throng_status step_stored(stored *file, throng_error *error)
{
    TRY(blame(file, throng_replay_step(file->replay, error), error));
    return throng_replay_get_info(file->replay, &file->info, error);
}

static throng_status verify(stored *file, const arguments *given, throng_error *error)
{
    int64_t steps = given->steps != NOT_GIVEN && given->steps < file->info.steps ? given->steps : file->info.steps;
    progress bar = progress_start("step", steps);
    throng_status status =
        file->info.steps ? THRONG_OK : blame(file, throng_replay_seek(file->replay, 0, error), error);
    while (status == THRONG_OK && file->info.position < steps) {
        status = step_stored(file, error);
        progress_update(&bar, file->info.position);
    }
    progress_end(&bar);
    return status;
}

static throng_status report_replay(const stored *file, const arguments *given, throng_error *error)
{
    const throng_replay_info *info = &file->info;
    throng_canvas *canvas;
    if (given->save) TRY(throng_file_save_world(given->save, file->world, error));
    if (given->picture) {
        TRY(throng_picture_of_world(file->world, &given->picture_def, &canvas, error));
        TRY(save_canvas(canvas, given->picture, error));
    }
    hash_text hash = hash_of(file->world);
    if (given->json)
        return print_json(json_pack("{sI sI sb sI sI si ss}", "steps", (json_int_t)info->position, "recorded_steps",
                                    (json_int_t)info->steps, "whole", info->whole, "hashes", (json_int_t)info->hashes,
                                    "key_frames", (json_int_t)info->key_frames, "agents",
                                    throng_agent_count(file->world), "hash", hash.digits),
                          error);
    printf("steps    %lld of %lld%s\n", (long long)info->position, (long long)info->steps,
           info->whole ? "" : ", after which the recording is cut off");
    printf("checks   %s\n", info->hashes ? "every hash on the way agrees" : "none: the recording holds no hash");
    printf("agents   %d\nhash     %s\n", throng_agent_count(file->world), hash.digits);
    return THRONG_OK;
}

throng_status command_replay(const arguments *given, throng_error *error)
{
    TRY(check_outputs(given, error));
    stored file = {.path = given->operand};
    throng_status status = open_stored(&file, given, false, error);
    if (status == THRONG_OK) status = verify(&file, given, error);
    if (status == THRONG_OK) status = report_replay(&file, given, error);
    close_stored(&file);
    return status;
}

// Plays whichever is behind, or both, until they differ at one step or neither can go on.
static throng_status find_difference(stored files[2], throng_difference *found, throng_error *error)
{
    for (;;) {
        uint64_t steps[] = {throng_world_step_count(files[0].world), throng_world_step_count(files[1].world)};
        stored *behind = &files[steps[1] < steps[0]];
        if (steps[0] != steps[1] && can_step(behind)) {
            TRY(step_stored(behind, error));
            continue;
        }
        if (throng_world_hash(files[0].world) != throng_world_hash(files[1].world))
            return throng_worlds_compare(files[0].world, files[1].world, found, error);
        if (!can_step(&files[0]) || !can_step(&files[1])) return THRONG_OK;
        for (int i = 0; i < 2; i++) TRY(step_stored(&files[i], error));
    }
}

static throng_status report_difference(const stored files[2], const throng_difference *found, bool as_json,
                                       throng_error *error)
{
    json_int_t step = (json_int_t)throng_world_step_count(files[0].world);
    if (as_json) {
        json_t *agent = found->agent.generation ? json_integer(found->agent.index) : NULL;
        TRY(print_json(found->found ? json_pack("{sb sI so? ss s[ss]}", "same", false, "step", step, "agent", agent,
                                                "field", found->field, "values", found->values[0], found->values[1])
                                    : json_pack("{sb sI}", "same", true, "step", step),
                       error));
    } else if (found->found) {
        printf("step     %lld\n", (long long)step);
        if (found->agent.generation) printf("agent    %u\n", found->agent.index);
        printf("field    %s\nA        %s\nB        %s\n", found->field, found->values[0], found->values[1]);
    } else {
        printf("the same at step %lld%s\n", (long long)step,
               can_step(&files[0])   ? ", where B ends"
               : can_step(&files[1]) ? ", where A ends"
                                     : "");
    }
    return found->found ? FAIL(error, THRONG_ERROR_DIVERGED, "they differ") : THRONG_OK;
}

throng_status command_diff(const arguments *given, throng_error *error)
{
    stored files[2] = {{.path = given->operand}, {.path = given->second_operand}};
    throng_difference found = {.size = sizeof found};
    throng_status status = open_stored(&files[0], given, true, error);
    if (status == THRONG_OK) status = open_stored(&files[1], given, true, error);
    if (status == THRONG_OK) status = find_difference(files, &found, error);
    if (status == THRONG_OK) status = report_difference(files, &found, given->json, error);
    for (int i = 0; i < 2; i++) close_stored(&files[i]);
    return status;
}
