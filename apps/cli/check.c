// throng check: builds a scene, and prints the library's warnings.
#include "commands.h"
#include "output.h"
#include "stage.h"

static void print_warning(const char *warning, void *context)
{
    (void)context;
    printf("warning: %s\n", warning);
}

static void append_warning(const char *warning, void *list) { json_array_append_new(list, json_string(warning)); }

static throng_status print_warnings(const throng_world *world, bool as_json, bool strict, throng_error *error)
{
    json_t *list = as_json ? json_array() : NULL;
    int32_t count = throng_world_check(world, as_json ? append_warning : print_warning, list);
    if (as_json) TRY(print_json(json_pack("{so}", "warnings", list), error));
    if (!as_json && !count) puts("valid, with no warnings");
    return count && strict ? FAIL(error, THRONG_ERROR_FILE, "%d warning%s", count, count == 1 ? "" : "s") : THRONG_OK;
}

throng_status command_check(const cli_options *options, throng_error *error)
{
    throng_scene *scene;
    throng_stage *stage = NULL;
    TRY(load_scene(options->operand, options->overrides, &scene, error));
    throng_status status = create_stage(scene, &options->world, &stage, error);
    // Characters are loaded only to find those that are broken.
    for (int32_t i = 0; status == THRONG_OK && i < throng_archetype_count(throng_stage_world(stage)); i++) {
        throng_character *character;
        status = throng_scene_load_character(scene, i, &character, error);
        throng_character_destroy(character);
    }
    if (status == THRONG_OK) status = print_warnings(throng_stage_world(stage), options->json, options->strict, error);
    throng_stage_destroy(stage);
    throng_scene_destroy(scene);
    return status;
}
