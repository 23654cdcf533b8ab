// Loading a scene, and its top level.
#include "scene/scene.h"

#include "level/level_file.h"
#include "scene/builtin.h"
#include "scene/devices.h"
#include "throng/io/editing.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct scene_keys {
    int32_t version, steps, capacity;
    const char *description, *schema;
} scene_keys;

const form settings_form = {"settings", "The settings of the whole world.", .def = "settings"};

#define OWNER scene_keys
static const form_key scene_key_list[] = {
    {INT_KEY(version, THRONG_SCENE_VERSION, 1, THRONG_SCENE_VERSION, "The version of the format.")},
    {.row = {.name = "$schema",
             .help = "Tells an editor where the JSON Schema is.",
             .unit = "",
             .offset = offsetof(OWNER, schema),
             .size = sizeof(char *)},
     .shape = SHAPE_TEXT},
    {TEXT_KEY(description, "What the scene shows, for its reader.")},
    {INT_KEY(steps, 600, 0, INT32_MAX, "How many steps a run takes, unless it is told otherwise.")},
    {INT_KEY(capacity, 0, 1, THRONG_MAX_AGENTS, "How many agents there is room for."),
     .absent = "what the scene needs"},
    {SHAPED_KEY("settings", OBJECT, "The settings of the world."), .form = &settings_form},
    {SHAPED_KEY("level", OBJECT, "The walls and the ground."), .form = &level_form, .absent = "an endless flat floor"},
    {SHAPED_KEY("profiles", OBJECT, "Profiles that archetypes share."), .form = &profiles_form},
    {SHAPED_KEY("archetypes", MAP, "The kinds of agent, by name."), .form = &archetype_form},
    {SHAPED_KEY("targets", LIST, "What agents go for."), .form = &target_form},
    {SHAPED_KEY("agents", LIST, "The groups that are there at the start."), .form = &agents_form},
    {SHAPED_KEY("props", LIST, "Things to break and to push."), .form = &prop_form},
    {SHAPED_KEY("triggers", LIST, "Trigger volumes."), .form = &trigger_form},
    {SHAPED_KEY("turrets", LIST, "Weapons that fire by themselves."), .form = &turret_form},
    {SHAPED_KEY("directors", LIST, "What is spawned, and when."), .form = &director_form},
    {SHAPED_KEY("spawners", LIST, "Where."), .form = &spawner_form},
    {SHAPED_KEY("links", LIST, "Ways between places that the ground does not join."), .form = &link_form},
    {SHAPED_KEY("cameras", LIST, "What is on screen."), .form = &camera_form, .absent = "nothing is"},
    {SHAPED_KEY("points_of_interest", POINTS, "Places, such as cameras, near which agents keep full detail.")},
    {SHAPED_KEY("timeline", LIST, "What happens later. Entries of one step run in their order."), .form = &action_form},
};
#undef OWNER
const form scene_form = {"scene", "The top level of a scene file. Scenes are in metres, with Y up.",
                         KEYS(scene_key_list), .def = "world_def",
                         .omitted = (const char *const[]){"units_per_metre", "plane", NULL}};

static throng_status read_archetypes(throng_scene *scene, const node *at)
{
    size_t count = json_object_size(at->value);
    if (count > THRONG_MAX_ARCHETYPES)
        return NODE_FAIL(at, THRONG_ERROR_LIMIT, " has %zu entries; the limit is %d", count, THRONG_MAX_ARCHETYPES);
    scene->archetypes = scene_allocate(scene, count, sizeof *scene->archetypes);
    if (!scene->archetypes) return NO_MEMORY(at->error);
    for (node member = {0}; node_next_member(at, &member);) {
        int32_t index;
        TRY(names_add(&scene->archetype_names, &member, member.key, &index));
        throng_archetype_def *def = &scene->archetypes[index];
        *def = throng_default_archetype_def();
        TRY(value_copy_name(&member, member.key, def->name));
        TRY(archetype_read(&member, def));
    }
    return THRONG_OK;
}

typedef throng_status add_fn(throng_scene *scene, const node *at, int32_t *index);

static throng_status add_each(throng_scene *scene, const node *list, add_fn *add)
{
    for (size_t i = 0; i < json_array_size(list->value); i++) {
        node element = node_element(list, i);
        int32_t index;
        TRY(add(scene, &element, &index));
    }
    return THRONG_OK;
}

static throng_status read_fixtures(throng_scene *scene, const node *level, size_t later)
{
    node colliders = node_member(level, "colliders"), modifiers = node_member(level, "modifiers");
    size_t modifier_room = json_array_size(modifiers.value) + later;
    scene->colliders = scene_allocate(scene, json_array_size(colliders.value) + later, sizeof *scene->colliders);
    scene->modifiers = scene_allocate(scene, modifier_room, sizeof *scene->modifiers);
    scene->latest_modifiers = scene_allocate(scene, modifier_room, sizeof *scene->modifiers);
    if (!scene->colliders || !scene->modifiers || !scene->latest_modifiers) return NO_MEMORY(level->error);
    TRY(add_each(scene, &colliders, collider_add));
    TRY(add_each(scene, &modifiers, modifier_add));
    scene->starting_colliders = scene->collider_names.count;
    scene->starting_modifiers = scene->modifier_names.count;
    return THRONG_OK;
}

static throng_status read_devices(throng_scene *scene, const node *root, size_t later)
{
    for (device_kind kind = 0; kind < DEVICE_KINDS; kind++) {
        device_list *list = &scene->devices[kind];
        node given = node_member(root, device_types[kind].key);
        list->names.kind = device_types[kind].form->name;
        list->items = scene_allocate(scene, json_array_size(given.value) + later, sizeof *list->items);
        if (!list->items) return NO_MEMORY(root->error);
        for (size_t i = 0; i < json_array_size(given.value); i++) {
            node element = node_element(&given, i);
            TRY(device_add(scene, kind, &element, &(int32_t){0}));
        }
        list->starting = list->names.count;
    }
    node cameras = node_member(root, "cameras");
    return cameras_read(scene, &cameras, &scene->cameras);
}

static throng_status read_cast(throng_scene *scene, const node *root)
{
    node targets = node_member(root, "targets"), agents = node_member(root, "agents");
    node timeline = node_member(root, "timeline"), level = node_member(root, "level");
    size_t later = json_array_size(timeline.value);
    TRY(read_fixtures(scene, &level, later));
    scene->targets = scene_allocate(scene, json_array_size(targets.value) + later, sizeof *scene->targets);
    scene->groups = scene_allocate(scene, json_array_size(agents.value) + later, sizeof *scene->groups);
    if (!scene->targets || !scene->groups) return NO_MEMORY(root->error);
    TRY(add_each(scene, &targets, target_add));
    scene->starting_targets = scene->target_names.count;
    TRY(add_each(scene, &agents, group_add));
    scene->starting_groups = scene->group_names.count;
    TRY(read_devices(scene, root, later));
    return timeline_read(scene, &timeline);
}

static throng_status read_scene(throng_scene *scene, const node *root)
{
    // A later version may have keys that this one lacks, so its number is the first thing to say.
    node version = node_member(root, "version");
    if (json_number_value(version.value) > THRONG_SCENE_VERSION)
        return BAD_NODE(&version, " is %s; this release of Throng reads scenes up to version %d",
                        node_value(&version).text, THRONG_SCENE_VERSION);
    scene_keys own;
    scene->world = throng_default_world_def();
    scene->settings = throng_default_settings();
    scene->level.bake = throng_default_bake_def();
    TRY(form_read_new(root, &scene_form, &own, &scene->world));
    scene->steps = own.steps;

    node settings = node_member(root, "settings"), level = node_member(root, "level");
    node profiles = node_member(root, "profiles"), archetypes = node_member(root, "archetypes");
    node interest = node_member(root, "points_of_interest");
    TRY(form_read(&settings, &settings_form, NULL, &scene->settings));
    TRY(profiles_check(&profiles));
    TRY(read_archetypes(scene, &archetypes));
    TRY(scene_read_interest(scene, &interest, &scene->points_of_interest));
    if (level.value) TRY(level_read(scene, &level));
    TRY(read_cast(scene, root));
    int64_t needed = scene->agent_total + scene->director_room;
    scene->world.capacity = own.capacity                 ? own.capacity
                            : needed > THRONG_MAX_AGENTS ? THRONG_MAX_AGENTS
                            : needed                     ? (int32_t)needed
                                                         : 1;
    return THRONG_OK;
}

static throng_status check_arguments(const char *const *overrides, int32_t count, throng_scene **scene,
                                     throng_error *error)
{
    REQUIRE(error, scene);
    *scene = NULL;
    if (count < 0) return FAIL(error, THRONG_ERROR_ARGUMENT, "override_count is %d; it must be 0 or more", count);
    for (int32_t i = 0; i < count; i++) REQUIRE(error, overrides && overrides[i]);
    return THRONG_OK;
}

// Takes over the document, whose parsing gave `status`.
static throng_status create(document doc, throng_status status, const char *const *overrides, int32_t count,
                            throng_scene **created, throng_error *error)
{
    throng_scene *scene = status == THRONG_OK ? io_allocate(1, sizeof *scene) : NULL;
    if (!scene) {
        document_free(&doc);
        return status == THRONG_OK ? NO_MEMORY(error) : status;
    }
    *scene = (throng_scene){.doc = doc,
                            .archetype_names.kind = "archetype",
                            .target_names.kind = "target",
                            .collider_names.kind = "collider",
                            .modifier_names.kind = "modifier",
                            .group_names.kind = "group of agents"};
    node root = node_root(&scene->doc, error);
    if (!json_is_object(root.value)) status = MUST_BE(&root, "an object, in { }");
    for (int32_t i = 0; status == THRONG_OK && i < count; i++)
        status = document_override(&scene->doc, overrides[i], error);
    if (status == THRONG_OK) status = read_scene(scene, &root);
    if (status == THRONG_OK)
        *created = scene;
    else
        throng_scene_destroy(scene);
    return status;
}

throng_status throng_scene_parse(const char *name, const char *text, size_t length, const char *const *overrides,
                                 int32_t override_count, throng_scene **scene, throng_error *error)
{
    TRY(check_arguments(overrides, override_count, scene, error));
    REQUIRE(error, name);
    REQUIRE(error, text);
    buffer copy;
    TRY(input_copy(name, text, length, &copy, error));
    TRY(input_decode(name, &copy, error));
    document doc;
    throng_status status = document_parse(&doc, name, copy, error);
    return create(doc, status, overrides, override_count, scene, error);
}

const char *throng_scene_builtin_name(int32_t index)
{
    return index >= 0 && (size_t)index < builtin_scene_count ? builtin_scenes[index].name : NULL;
}

static throng_status read_builtin(const char *path, buffer *text, throng_error *error)
{
    suggestion hint = {.given = path + strlen(THRONG_BUILTIN_PREFIX)};
    for (const builtin_scene *builtin = builtin_scenes; builtin < builtin_scenes + builtin_scene_count; builtin++) {
        if (strcmp(builtin->name, hint.given) == 0)
            return input_copy(path, builtin->text, builtin->length, text, error);
        suggestion_offer(&hint, builtin->name);
    }
    return BAD_FILE(error, "%s: there is no such built-in scene; %s", path_for_message(path),
                    suggestion_phrase(&hint).text);
}

// The level's path is the document's name, since a path need not be the UTF-8 that JSON asks for.
throng_status scene_wrap_level(document *doc, const char *path, throng_error *error)
{
    const char *slash = strrchr(path, '/');
    *doc = (document){.name = strdup(path), .text.data = strdup("")};
    doc->root = json_pack("{s{so}}", "level", level_kind_of(path) ? "file" : "surface",
                          json_string_nocheck(slash ? slash + 1 : path));
    return doc->name && doc->text.data && doc->root ? THRONG_OK : NO_MEMORY(error);
}

static bool is_builtin(const char *path)
{
    return strncmp(path, THRONG_BUILTIN_PREFIX, strlen(THRONG_BUILTIN_PREFIX)) == 0;
}

throng_bool throng_path_is_level(const char *path) { return path && !is_builtin(path) && level_is_file(path); }

throng_status scene_read_file(const char *path, buffer *bytes, throng_error *error)
{
    return is_builtin(path) ? read_builtin(path, bytes, error) : input_read(path, bytes, error);
}

static throng_status open_document(document *doc, const char *path, throng_error *error)
{
    if (throng_path_is_level(path)) return scene_wrap_level(doc, path, error);
    buffer text;
    TRY(scene_read_file(path, &text, error));
    TRY(input_decode(path, &text, error));
    return document_parse(doc, path, text, error);
}

throng_status throng_scene_load(const char *path, const char *const *overrides, int32_t override_count,
                                throng_scene **scene, throng_error *error)
{
    TRY(check_arguments(overrides, override_count, scene, error));
    REQUIRE(error, path);
    document doc = {0};
    throng_status status = open_document(&doc, path, error);
    return create(doc, status, overrides, override_count, scene, error);
}

void throng_scene_destroy(throng_scene *scene)
{
    if (!scene) return;
    for (size_t i = 0; i < scene->block_count; i++) free(scene->blocks[i]);
    free(scene->blocks);
    level_free(&scene->level);
    json_decref(scene->archetype_names.indices);
    json_decref(scene->target_names.indices);
    json_decref(scene->group_names.indices);
    json_decref(scene->collider_names.indices);
    json_decref(scene->modifier_names.indices);
    for (device_kind kind = 0; kind < DEVICE_KINDS; kind++) json_decref(scene->devices[kind].names.indices);
    document_free(&scene->doc);
    free(scene);
}

int32_t throng_scene_steps(const throng_scene *scene) { return scene ? scene->steps : 0; }

throng_status throng_scene_get_world_def(const throng_scene *scene, throng_world_def *def, throng_error *error)
{
    REQUIRE(error, scene);
    return io_export_def(&scene->world, sizeof scene->world, def, error);
}

throng_status throng_scene_get_settings(const throng_scene *scene, throng_settings *settings, throng_error *error)
{
    REQUIRE(error, scene);
    return io_export_def(&scene->settings, sizeof scene->settings, settings, error);
}

throng_status throng_scene_get_bake_def(const throng_scene *scene, throng_bake_def *def, throng_error *error)
{
    REQUIRE(error, scene);
    return io_export_def(&scene->level.bake, sizeof scene->level.bake, def, error);
}

throng_bool throng_scene_gives(const throng_scene *scene, const char *path)
{
    if (!scene || !path) return false;
    const json_t *value = scene->doc.root;
    for (span rest = span_of(path); value && rest.length;) {
        span key = span_take_until(&rest, '.');
        value = json_object_getn(value, key.data, key.length);
    }
    return value != NULL;
}
