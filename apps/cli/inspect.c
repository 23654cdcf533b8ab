// throng inspect: runs a scene to a step, and prints the debugger's panels for one agent.
#include "options.h"

#include <math.h>
#include <string.h>

enum { VALUE_COLUMN = 24 };
// The width of the picture round an agent, in its radii.
#define CLOSE_UP 35

static void print_key(const char *key)
{
    for (; *key; key++) putchar(*key == '_' ? ' ' : *key);
}

static void print_value(const json_t *value)
{
    if (json_is_string(value))
        print_text(json_string_value(value));
    else if (json_is_integer(value))
        printf("%lld", (long long)json_integer_value(value));
    else if (json_is_real(value))
        printf("%.3f", fabs(json_real_value(value)) < 5e-4 ? 0 : json_real_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "yes" : "no", stdout);
    else if (!json_array_size(value))
        putchar('-');
    for (size_t i = 0; i < json_array_size(value); i++) {
        const json_t *part = json_array_get(value, i);
        if (i && json_is_string(part)) printf("\n%*s", VALUE_COLUMN, "");
        if (json_is_real(part)) fputs(i ? ", " : "(", stdout);
        print_value(part);
        if (json_is_real(part) && i + 1 == json_array_size(value)) putchar(')');
    }
}

static void print_contribution(const json_t *pull)
{
    const json_t *silence = json_object_get(pull, "silence");
    print_value(json_object_get(pull, "magnitude"));
    fputs("  ", stdout);
    if (json_is_string(silence))
        print_key(json_string_value(silence));
    else
        print_value(json_object_get(pull, "direction"));
}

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

static throng_status draw_close_up(const arguments *given, const throng_stage *stage, const throng_inspection *panels,
                                   throng_error *error)
{
    throng_picture_def def = given->picture_def;
    if (panels->has_agent && !given->view_given) {
        float radius;
        TRY(throng_agents_read(throng_stage_world(stage), &panels->intent.agent, 0, 1, THRONG_AGENT_RADIUS, &radius, 0,
                               error));
        def.view = THRONG_VIEW_AREA;
        def.centre = (throng_vec2){panels->intent.position.x, panels->intent.position.z};
        def.extent = fmaxf(CLOSE_UP * radius, 8);
    }
    return draw_stage(given, stage, def, given->picture, error);
}

static throng_status inspect(const arguments *given, throng_stage *stage, int32_t step, throng_error *error)
{
    TRY(run_to_step(stage, step, error));
    throng_agent_id agent;
    TRY(find_agent(given, stage, &agent, error));
    throng_inspection panels = {.size = sizeof panels};
    TRY(throng_world_inspect(throng_stage_world(stage), agent, &panels, error));
    if (given->picture) TRY(draw_close_up(given, stage, &panels, error));
    json_t *report = panels_json(throng_stage_world(stage), stage, &panels);
    if (given->json || !report) return print_json(report, error);
    print_rows(report, 0);
    json_decref(report);
    return THRONG_OK;
}

throng_status command_inspect(const arguments *given, throng_error *error)
{
    throng_scene *scene;
    throng_stage *stage = NULL;
    TRY(check_outputs(given, error));
    TRY(load_scene(given, &scene, error));
    throng_status status = create_stage(given, scene, &stage, error);
    int32_t step = given->load ? given->steps : given_or(given->steps, throng_scene_steps(scene));
    if (status == THRONG_OK) status = inspect(given, stage, step, error);
    throng_stage_destroy(stage);
    throng_scene_destroy(scene);
    return status;
}
