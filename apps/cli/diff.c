// throng diff: finds where two saves or recordings first differ.
#include "commands.h"
#include "output.h"
#include "world_file.h"

// Steps the file that is behind, or both when they are level, until their worlds differ or neither can go on.
static throng_status find_difference(world_file files[2], throng_difference *difference, throng_error *error)
{
    for (;;) {
        uint64_t steps[] = {throng_world_step_count(files[0].world), throng_world_step_count(files[1].world)};
        world_file *behind = &files[steps[1] < steps[0]];
        if (steps[0] != steps[1] && world_file_can_step(behind)) {
            TRY(world_file_step(behind, error));
            continue;
        }
        if (throng_world_hash(files[0].world) != throng_world_hash(files[1].world))
            return throng_worlds_compare(files[0].world, files[1].world, difference, error);
        if (!world_file_can_step(&files[0]) || !world_file_can_step(&files[1])) return THRONG_OK;
        for (int i = 0; i < 2; i++) TRY(world_file_step(&files[i], error));
    }
}

// Prints the result. A difference counts as a failure, so that the exit status is 1.
static throng_status print_difference(const world_file files[2], const throng_difference *difference, bool as_json,
                                      throng_error *error)
{
    json_int_t step = (json_int_t)throng_world_step_count(files[0].world);
    const uint32_t rules_a = files[0].info.rules_version, rules_b = files[1].info.rules_version;
    if (as_json) {
        json_t *agent = difference->agent.generation ? json_integer(difference->agent.index) : NULL;
        json_t *rules = json_pack("[II]", (json_int_t)rules_a, (json_int_t)rules_b);
        TRY(print_json(difference->found ? json_pack("{sb sI so? ss s[ss] so}", "same", false, "step", step, "agent",
                                                     agent, "field", difference->field, "values", difference->values[0],
                                                     difference->values[1], "rules_versions", rules)
                                         : json_pack("{sb sI so}", "same", true, "step", step, "rules_versions", rules),
                       error));
    } else if (difference->found) {
        printf("step     %lld\n", (long long)step);
        if (difference->agent.generation) printf("agent    %u\n", difference->agent.index);
        printf("field    %s\nA        %s\nB        %s\n", difference->field, difference->values[0],
               difference->values[1]);
    } else {
        printf("the same at step %lld%s\n", (long long)step,
               world_file_can_step(&files[0])   ? ", where B ends"
               : world_file_can_step(&files[1]) ? ", where A ends"
                                                : "");
    }
    const uint32_t rules_here = throng_rules_version();
    if (!as_json && (rules_a != rules_here || rules_b != rules_here))
        printf("rules    %u in A and %u in B, and this version runs %u\n", rules_a, rules_b, rules_here);
    return difference->found ? FAIL(error, THRONG_ERROR_DIVERGED, "they differ") : THRONG_OK;
}

throng_status command_diff(const cli_options *options, throng_error *error)
{
    world_file files[2] = {0};
    throng_difference difference = {.size = sizeof difference};
    throng_status status = world_file_open(&files[0], options->operand, &options->world, true, error);
    if (status == THRONG_OK) status = world_file_open(&files[1], options->second_operand, &options->world, true, error);
    if (status == THRONG_OK) status = find_difference(files, &difference, error);
    if (status == THRONG_OK) status = print_difference(files, &difference, options->json, error);
    for (int i = 0; i < 2; i++) world_file_close(&files[i]);
    return status;
}
