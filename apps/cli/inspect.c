// throng inspect: runs a scene to a step, and prints the debugger's panels for one agent.
#include "commands.h"
#include "inspection_json.h"
#include "output.h"
#include "progress.h"
#include "stage.h"

#include <math.h>
#include <string.h>

enum { VALUE_COLUMN = 24 };
// The width of a close-up picture, in radii of its agent.
#define CLOSE_UP_RADII 35

// Prints a JSON key with spaces for its underscores.
static void print_key(const char *key)
{
    for (; *key; key++) putchar(*key == '_' ? ' ' : *key);
}

// Prints a JSON value as text: numbers in an array as (x, y, z), strings in an array on a line each, and null as a
// dash.
static void print_value(const json_t *value)
{
    if (json_is_string(value))
        print_untrusted(json_string_value(value));
    else if (json_is_integer(value))
        printf("%lld", (long long)json_integer_value(value));
    else if (json_is_real(value))
        printf("%.3f", fabs(json_real_value(value)) < 5e-4 ? 0 : json_real_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "yes" : "no", stdout);
    else if (!json_array_size(value))
        putchar('-');
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *element = json_array_get(value, i);
        if (i && json_is_string(element)) printf("\n%*s", VALUE_COLUMN, "");
        if (json_is_real(element)) fputs(i ? ", " : "(", stdout);
        print_value(element);
        if (json_is_real(element) && i + 1 == json_array_size(value)) putchar(')');
    }
}

// Prints a steering contribution: its magnitude, and then its direction or the reason why it is zero.
static void print_contribution(const json_t *contribution)
{
    const json_t *silence = json_object_get(contribution, "silence");
    print_value(json_object_get(contribution, "magnitude"));
    fputs("  ", stdout);
    if (json_is_string(silence))
        print_key(json_string_value(silence));
    else
        print_value(json_object_get(contribution, "direction"));
}

// Prints a JSON object as lines of key and value, with nested objects indented under their keys.
static void print_rows(json_t *rows, int indent)
{
    const char *key;
    json_t *value;
    json_object_foreach(rows, key, value)
    {
        if (json_is_object(json_array_get(value, 0))) {
            for (size_t i = 0; i < json_array_size(value); i++) print_rows(json_array_get(value, i), indent + 2);
            continue;
        }
        bool is_group = json_is_object(value) && !json_object_get(value, "magnitude");
        printf("%s%*s", is_group && !indent ? "\n" : "", indent, "");
        print_key(key);
        if (is_group) {
            putchar('\n');
            print_rows(value, indent + 2);
            continue;
        }
        int used = indent + (int)strlen(key);
        printf("%*s", used < VALUE_COLUMN ? VALUE_COLUMN - used : 1, "");
        (json_is_object(value) ? print_contribution : print_value)(value);
        putchar('\n');
    }
}

static throng_status run_to_step(throng_stage *stage, int32_t step, throng_error *error)
{
    long long start = (long long)throng_world_step_count(throng_stage_world(stage));
    if (step == NOT_GIVEN) return THRONG_OK;
    if (step < start)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "--at-step is %d, and the save is from step %lld", step, start);
    int32_t steps = step - (int32_t)start;
    progress bar = progress_start("step", steps);
    throng_status status = THRONG_OK;
    for (int32_t done = 0; status == THRONG_OK && done < steps; done++) {
        status = throng_stage_step(stage, error);
        progress_update(&bar, done + 1);
    }
    progress_end(&bar);
    return status;
}

// Points a picture at the inspected agent, close up.
static throng_status frame_agent(const throng_world *world, const throng_intent_panel *intent, throng_picture_def *def,
                                 throng_error *error)
{
    float radius;
    TRY(throng_agent_get_radius(world, intent->agent, &radius, error));
    def->view = THRONG_VIEW_AREA;
    def->centre = (throng_vec2){intent->position.x, intent->position.z};
    def->extent = fmaxf(CLOSE_UP_RADII * radius, 8);
    return THRONG_OK;
}

static throng_status inspect(const cli_options *options, throng_stage *stage, int32_t step, throng_error *error)
{
    TRY(run_to_step(stage, step, error));
    throng_agent_id agent;
    TRY(find_agent(stage, options->agent, &agent, error));
    throng_inspection inspection = {.size = sizeof inspection};
    TRY(throng_world_inspect(throng_stage_world(stage), agent, &inspection, error));
    if (options->outputs.picture) {
        picture_options picture = options->picture;
        if (inspection.has_agent && !picture.view_given)
            TRY(frame_agent(throng_stage_world(stage), &inspection.intent, &picture.def, error));
        TRY(draw_stage(stage, &picture, options->agent, options->outputs.picture, error));
    }
    json_t *report = inspection_to_json(throng_stage_world(stage), stage, &inspection);
    if (options->json || !report) return print_json(report, error);
    print_rows(report, 0);
    json_decref(report);
    return THRONG_OK;
}

throng_status command_inspect(const cli_options *options, throng_error *error)
{
    throng_scene *scene;
    throng_stage *stage = NULL;
    TRY(check_outputs(&options->outputs, options->operand, options->world.load_path, error));
    TRY(load_scene(options->operand, options->overrides, &scene, error));
    throng_status status = create_stage(scene, &options->world, &stage, error);
    int32_t step = options->world.load_path ? options->steps : given_or(options->steps, throng_scene_steps(scene));
    if (status == THRONG_OK) status = inspect(options, stage, step, error);
    throng_stage_destroy(stage);
    throng_scene_destroy(scene);
    return status;
}
