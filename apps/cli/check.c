// throng check: builds a scene, and prints the library's warnings.
#include "options.h"

static void print_warning(const char *warning, void *context)
{
    (void)context;
    printf("warning: %s\n", warning);
}

static void list_warning(const char *warning, void *list) { json_array_append_new(list, json_string(warning)); }

static throng_status report(const arguments *given, const throng_world *world, throng_error *error)
{
    json_t *list = given->json ? json_array() : NULL;
    int32_t count = throng_world_check(world, given->json ? list_warning : print_warning, list);
    if (given->json) TRY(print_json(json_pack("{so}", "warnings", list), error));
    if (!given->json && !count) puts("valid, with no warnings");
    return count && given->strict ? FAIL(error, THRONG_ERROR_FILE, "%d warning%s", count, count == 1 ? "" : "s")
                                  : THRONG_OK;
}

throng_status command_check(const arguments *given, throng_error *error)
{
    throng_scene *scene;
    throng_stage *stage = NULL;
    TRY(load_scene(given, &scene, error));
    throng_status status = create_stage(given, scene, &stage, error);
    for (int32_t i = 0; status == THRONG_OK && i < throng_archetype_count(throng_stage_world(stage)); i++) {
        throng_character *character;
        status = throng_scene_load_character(scene, i, &character, error);
        throng_character_destroy(character);
    }
    if (status == THRONG_OK) status = report(given, throng_stage_world(stage), error);
    throng_stage_destroy(stage);
    throng_scene_destroy(scene);
    return status;
}
