// throng replay: plays a recording, which needs no scene, and checks its hashes.
#include "commands.h"
#include "output.h"
#include "progress.h"
#include "world_file.h"

// Plays a recording to its end, or for `max_steps` unless that is NOT_GIVEN. The library checks each hash on the way.
static throng_status play_and_verify(world_file *file, int32_t max_steps, throng_error *error)
{
    int64_t steps = max_steps != NOT_GIVEN && max_steps < file->info.steps ? max_steps : file->info.steps;
    progress bar = progress_start("step", steps);
    throng_status status = file->info.steps
                               ? THRONG_OK
                               : prefix_error_with_path(file->path, throng_replay_seek(file->replay, 0, error), error);
    while (status == THRONG_OK && file->info.position < steps) {
        status = world_file_step(file, error);
        progress_update(&bar, file->info.position);
    }
    progress_end(&bar);
    return status;
}

// Prints the recording's rules, and what the replay could check under them.
static void print_checks(const throng_replay_info *info)
{
    if (info->checks_hashes) {
        printf("rules    %u\n", info->rules_version);
        printf("checks   %s\n", info->hashes ? "every hash on the way agrees" : "none: the recording holds no hash");
        return;
    }
    printf("rules    %u, and this version runs %u\n", info->rules_version, throng_rules_version());
    printf("checks   none: the hashes of other rules were not checked, and the replay returned to each key frame\n");
    printf("skipped  %lld (calls that no longer apply)\n", (long long)info->skipped_calls);
}

// Writes the save and the picture that were asked for, and prints a summary.
static throng_status write_results(const world_file *file, const cli_options *options, throng_error *error)
{
    const throng_replay_info *info = &file->info;
    throng_canvas *canvas;
    if (options->outputs.save) TRY(throng_file_save_world(options->outputs.save, file->world, error));
    if (options->outputs.picture) {
        TRY(throng_picture_of_world(file->world, &options->picture.def, &canvas, error));
        TRY(save_canvas(canvas, options->outputs.picture, error));
    }
    hash_text hash = format_world_hash(file->world);
    if (options->json)
        return print_json(json_pack("{sI sI sb sI sI si ss sI sb sI}", "steps", (json_int_t)info->position,
                                    "recorded_steps", (json_int_t)info->steps, "whole", info->whole, "hashes",
                                    (json_int_t)info->hashes, "key_frames", (json_int_t)info->key_frames, "agents",
                                    throng_agent_count(file->world), "hash", hash.digits, "rules_version",
                                    (json_int_t)info->rules_version, "checks_hashes", info->checks_hashes,
                                    "skipped_calls", (json_int_t)info->skipped_calls),
                          error);
    printf("steps    %lld of %lld%s\n", (long long)info->position, (long long)info->steps,
           info->whole ? "" : ", after which the recording is cut off");
    print_checks(info);
    printf("agents   %d\nhash     %s\n", throng_agent_count(file->world), hash.digits);
    return THRONG_OK;
}

throng_status command_replay(const cli_options *options, throng_error *error)
{
    TRY(check_outputs(&options->outputs, options->operand, options->world.load_path, error));
    world_file file;
    throng_status status = world_file_open(&file, options->operand, &options->world, false, error);
    if (status == THRONG_OK) status = play_and_verify(&file, options->steps, error);
    if (status == THRONG_OK) status = throng_replay_get_info(file.replay, &file.info, error);
    if (status == THRONG_OK) status = write_results(&file, options, error);
    world_file_close(&file);
    return status;
}
