// Loading a scene, and reading its top-level keys.
#include "scene/scene.h"

#include "level/json_map.h"
#include "scene/builtin.h"
#include "scene/entities.h"
#include "support/defs.h"
#include "support/memory.h"
#include "throng/io/editing.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct scene_keys {
    int32_t version, steps, capacity;
    const char *description, *schema;
} scene_keys;

const object_schema thg_io_settings_schema = {"settings", "The settings of the whole world.", .def = "settings"};

#define ENTITY_LIST_SCHEMA(enumerator, name, def_type, entity_schema, list_key, help) \
    {COMPOUND_KEY(list_key, LIST, help), .schema = &(entity_schema)},

#define KEY_STRUCT scene_keys
static const key_schema scene_key_list[] = {
    {INT_KEY(version, THRONG_SCENE_VERSION, 1, THRONG_SCENE_VERSION, "The version of the format.")},
    {RENAMED_TEXT_KEY("$schema", schema, "Tells an editor where the JSON Schema is.")},
    {TEXT_KEY(description, "What the scene shows, for its reader.")},
    {INT_KEY(steps, 600, 0, INT32_MAX, "How many steps a run takes, unless it is told otherwise.")},
    {INT_KEY(capacity, 0, 1, THRONG_MAX_AGENTS, "How many agents there is room for."),
     .when_absent = "what the scene needs"},
    {COMPOUND_KEY("settings", OBJECT, "The settings of the world."), .schema = &thg_io_settings_schema},
    {COMPOUND_KEY("level", OBJECT, "The walls and the ground."), .schema = &thg_io_level_schema,
     .when_absent = "an endless flat floor"},
    {COMPOUND_KEY("profiles", OBJECT, "Profiles that archetypes share."), .schema = &thg_io_profiles_schema},
    {COMPOUND_KEY("archetypes", MAP, "The kinds of agent, by name."), .schema = &thg_io_archetype_schema},
    {COMPOUND_KEY("targets", LIST, "What agents go for."), .schema = &thg_io_target_schema},
    {COMPOUND_KEY("agents", LIST, "The groups that are there at the start."), .schema = &thg_io_agents_schema},
    // clang-format off
    FOR_EACH_ENTITY_KIND(ENTITY_LIST_SCHEMA)
    // clang-format on
    {COMPOUND_KEY("cameras", LIST, "What is on screen."), .schema = &thg_io_camera_schema, .when_absent = "nothing is"},
    {COMPOUND_KEY("points_of_interest", POINTS, "Places, such as cameras, near which agents keep full detail.")},
    {COMPOUND_KEY("timeline", LIST, "What happens later. Entries of one step run in their order."),
     .schema = &thg_io_action_schema},
};
#undef KEY_STRUCT
const object_schema thg_io_scene_schema = {"scene", "The top level of a scene file. Scenes are in metres, with Y up.",
                                           KEYS(scene_key_list), .def = "world_def",
                                           .omitted = (const char *const[]){"units_per_metre", "plane", NULL}};

static throng_status read_archetypes(throng_scene *scene, const doc_node *node)
{
    size_t count = json_object_size(node->value);
    if (count > THRONG_MAX_ARCHETYPES)
        return NODE_FAIL(node, THRONG_ERROR_LIMIT, " has %zu entries; the limit is %d", count, THRONG_MAX_ARCHETYPES);
    scene->archetypes = thg_io_arena_allocate(&scene->arena, count, sizeof *scene->archetypes);
    if (!scene->archetypes) return NO_MEMORY(node->error);
    for (doc_node member = {0}; thg_io_node_next_member(node, &member);) {
        int32_t index;
        TRY(thg_io_names_add(&scene->archetype_names, &member, member.key, &index));
        throng_archetype_def *def = &scene->archetypes[index];
        *def = throng_default_archetype_def();
        TRY(thg_io_value_copy_name(&member, member.key, def->name));
        TRY(thg_io_archetype_read(&member, def));
    }
    return THRONG_OK;
}

typedef throng_status add_fn(throng_scene *scene, const doc_node *node, int32_t *index);

static throng_status add_each(throng_scene *scene, const doc_node *list, add_fn *add)
{
    for (size_t i = 0; i < json_array_size(list->value); i++) {
        doc_node element = thg_io_node_element(list, i);
        int32_t index;
        TRY(add(scene, &element, &index));
    }
    return THRONG_OK;
}

// Reads the level's colliders and modifiers. `timeline_length` is the most things that the timeline can add.
static throng_status read_colliders_and_modifiers(throng_scene *scene, const doc_node *level, size_t timeline_length)
{
    doc_node colliders = thg_io_node_member(level, "colliders"), modifiers = thg_io_node_member(level, "modifiers");
    size_t modifier_capacity = json_array_size(modifiers.value) + timeline_length;
    scene->colliders = thg_io_arena_allocate(&scene->arena, json_array_size(colliders.value) + timeline_length,
                                             sizeof *scene->colliders);
    scene->modifiers = thg_io_arena_allocate(&scene->arena, modifier_capacity, sizeof *scene->modifiers);
    scene->latest_modifiers = thg_io_arena_allocate(&scene->arena, modifier_capacity, sizeof *scene->modifiers);
    if (!scene->colliders || !scene->modifiers || !scene->latest_modifiers) return NO_MEMORY(level->error);
    TRY(add_each(scene, &colliders, thg_io_collider_add));
    TRY(add_each(scene, &modifiers, thg_io_modifier_add));
    scene->initial_collider_count = scene->collider_names.count;
    scene->initial_modifier_count = scene->modifier_names.count;
    return THRONG_OK;
}

static throng_status read_entities_and_cameras(throng_scene *scene, const doc_node *root, size_t timeline_length)
{
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        entity_list *list = &scene->entities[kind];
        doc_node given = thg_io_node_member(root, entity_list_key(kind));
        list->names.kind = thg_io_entity_types[kind].schema->name;
        list->items =
            thg_io_arena_allocate(&scene->arena, json_array_size(given.value) + timeline_length, sizeof *list->items);
        if (!list->items) return NO_MEMORY(root->error);
        for (size_t i = 0; i < json_array_size(given.value); i++) {
            doc_node element = thg_io_node_element(&given, i);
            TRY(thg_io_entity_add(scene, kind, &element, &(int32_t){0}));
        }
        list->initial_count = list->names.count;
    }
    doc_node cameras = thg_io_node_member(root, "cameras");
    return thg_io_cameras_read(scene, &cameras, &scene->cameras);
}

// Reads everything that the timeline can add to or change, and then the timeline.
static throng_status read_contents(throng_scene *scene, const doc_node *root)
{
    doc_node targets = thg_io_node_member(root, "targets"), agents = thg_io_node_member(root, "agents");
    doc_node timeline = thg_io_node_member(root, "timeline"), level = thg_io_node_member(root, "level");
    size_t timeline_length = json_array_size(timeline.value);
    TRY(read_colliders_and_modifiers(scene, &level, timeline_length));
    scene->targets =
        thg_io_arena_allocate(&scene->arena, json_array_size(targets.value) + timeline_length, sizeof *scene->targets);
    scene->groups =
        thg_io_arena_allocate(&scene->arena, json_array_size(agents.value) + timeline_length, sizeof *scene->groups);
    if (!scene->targets || !scene->groups) return NO_MEMORY(root->error);
    TRY(add_each(scene, &targets, thg_io_target_add));
    scene->initial_target_count = scene->target_names.count;
    TRY(add_each(scene, &agents, thg_io_group_add));
    scene->initial_group_count = scene->group_names.count;
    TRY(read_entities_and_cameras(scene, root, timeline_length));
    return thg_io_timeline_read(scene, &timeline);
}

static throng_status read_scene(throng_scene *scene, const doc_node *root)
{
    // Check the version first, since a later one may have keys that would only be reported as unknown.
    doc_node version = thg_io_node_member(root, "version");
    if (json_number_value(version.value) > THRONG_SCENE_VERSION)
        return BAD_NODE(&version, " is %s; this release of Throng reads scenes up to version %d",
                        thg_io_node_value_text(&version).text, THRONG_SCENE_VERSION);
    scene_keys keys;
    scene->world = throng_default_world_def();
    scene->settings = throng_default_settings();
    scene->level.bake = throng_default_bake_def();
    // The level comes first, since any position in the rest may be the name of one of its markers.
    doc_node level = thg_io_node_member(root, "level");
    if (json_is_object(level.value)) TRY(thg_io_level_read(scene, &level));
    TRY(thg_io_resolve_markers(scene, root));
    TRY(thg_io_read_new_object(root, &thg_io_scene_schema, &keys, &scene->world));
    scene->steps = keys.steps;

    doc_node settings = thg_io_node_member(root, "settings");
    doc_node profiles = thg_io_node_member(root, "profiles"), archetypes = thg_io_node_member(root, "archetypes");
    doc_node interest = thg_io_node_member(root, "points_of_interest");
    TRY(thg_io_read_object(&settings, &thg_io_settings_schema, NULL, &scene->settings));
    TRY(thg_io_profiles_check(&profiles));
    TRY(read_archetypes(scene, &archetypes));
    TRY(thg_io_read_points_of_interest(&scene->arena, &interest, &scene->points_of_interest));
    TRY(read_contents(scene, root));
    int64_t needed = scene->agent_total + scene->thg_io_director_capacity;
    scene->world.capacity = keys.capacity                ? keys.capacity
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

// Creates a scene from a document, which it takes ownership of. `status` is the result of parsing that document.
static throng_status create_scene(document doc, throng_status status, const char *const *overrides, int32_t count,
                                  throng_scene **created, throng_error *error)
{
    throng_scene *scene = status == THRONG_OK ? thg_io_allocate_zeroed(1, sizeof *scene) : NULL;
    if (!scene) {
        thg_io_document_free(&doc);
        return status == THRONG_OK ? NO_MEMORY(error) : status;
    }
    *scene = (throng_scene){.doc = doc,
                            .archetype_names.kind = "archetype",
                            .target_names.kind = "target",
                            .collider_names.kind = "collider",
                            .modifier_names.kind = "modifier",
                            .group_names.kind = "group of agents"};
    doc_node root = thg_io_node_root(&scene->doc, error);
    if (!json_is_object(root.value)) status = MUST_BE(&root, "an object, in { }");
    for (int32_t i = 0; status == THRONG_OK && i < count; i++)
        status = thg_io_document_override(&scene->doc, overrides[i], error);
    scene->digest = thg_io_scene_digest(scene->doc.root);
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
    TRY(thg_io_input_copy(name, text, length, &copy, error));
    TRY(thg_io_input_decode(name, &copy, error));
    document doc;
    throng_status status = thg_io_document_parse(&doc, name, copy, error);
    return create_scene(doc, status, overrides, override_count, scene, error);
}

const char *throng_scene_builtin_name(int32_t index)
{
    return index >= 0 && (size_t)index < thg_io_builtin_scene_count ? thg_io_builtin_scenes[index].name : NULL;
}

static throng_status read_builtin(const char *path, buffer *text, throng_error *error)
{
    suggestion hint = {.given = path + strlen(THRONG_BUILTIN_PREFIX)};
    for (const builtin_scene *builtin = thg_io_builtin_scenes;
         builtin < thg_io_builtin_scenes + thg_io_builtin_scene_count; builtin++) {
        if (strcmp(builtin->name, hint.given) == 0)
            return thg_io_input_copy(path, builtin->text, builtin->length, text, error);
        thg_io_suggestion_add_candidate(&hint, builtin->name);
    }
    return BAD_FILE(error, "%s: there is no such built-in scene; %s", thg_io_path_for_message(path),
                    thg_io_suggestion_text(&hint).text);
}

// The level's folder goes into the document's name and not into its JSON, because a path need not be UTF-8.
throng_status thg_io_document_from_level_path(document *doc, const char *path, throng_error *error)
{
    const char *slash = strrchr(path, '/');
    *doc = (document){.name = strdup(path), .text.data = strdup("")};
    doc->root = json_pack("{s{so}}", "level", thg_io_level_kind_of(path) ? "file" : "surface",
                          json_string_nocheck(slash ? slash + 1 : path));
    return doc->name && doc->text.data && doc->root ? THRONG_OK : NO_MEMORY(error);
}

static bool is_builtin(const char *path)
{
    return strncmp(path, THRONG_BUILTIN_PREFIX, strlen(THRONG_BUILTIN_PREFIX)) == 0;
}

throng_bool throng_path_is_level(const char *path)
{
    if (!path || is_builtin(path)) return false;
    if (!thg_io_path_has_extension(path, ".json")) return thg_io_has_level_extension(path);
    json_t *root;
    bool is_level = thg_io_read_json_file(path, &root, NULL) == THRONG_OK && thg_io_json_is_level(root);
    json_decref(root);
    return is_level;
}

throng_status thg_io_scene_read_file(const char *path, buffer *bytes, throng_error *error)
{
    return is_builtin(path) ? read_builtin(path, bytes, error) : thg_io_input_read(path, bytes, error);
}

static throng_status open_document(document *doc, const char *path, throng_error *error)
{
    if (!is_builtin(path) && thg_io_has_level_extension(path)) return thg_io_document_from_level_path(doc, path, error);
    buffer text;
    TRY(thg_io_scene_read_file(path, &text, error));
    TRY(thg_io_input_decode(path, &text, error));
    TRY(thg_io_document_parse(doc, path, text, error));
    if (!thg_io_path_has_extension(path, ".json") || !thg_io_json_is_level(doc->root)) return THRONG_OK;
    thg_io_document_free(doc);
    return thg_io_document_from_level_path(doc, path, error);
}

throng_status throng_scene_load(const char *path, const char *const *overrides, int32_t override_count,
                                throng_scene **scene, throng_error *error)
{
    TRY(check_arguments(overrides, override_count, scene, error));
    REQUIRE(error, path);
    document doc = {0};
    throng_status status = open_document(&doc, path, error);
    return create_scene(doc, status, overrides, override_count, scene, error);
}

void throng_scene_destroy(throng_scene *scene)
{
    if (!scene) return;
    thg_io_arena_free(&scene->arena);
    thg_io_level_free(&scene->level);
    json_decref(scene->archetype_names.indices);
    json_decref(scene->target_names.indices);
    json_decref(scene->group_names.indices);
    json_decref(scene->collider_names.indices);
    json_decref(scene->modifier_names.indices);
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) json_decref(scene->entities[kind].names.indices);
    thg_io_document_free(&scene->doc);
    free(scene);
}

int32_t throng_scene_steps(const throng_scene *scene) { return scene ? scene->steps : 0; }

throng_status throng_scene_get_world_def(const throng_scene *scene, throng_world_def *def, throng_error *error)
{
    REQUIRE(error, scene);
    return thg_io_export_def(&scene->world, sizeof scene->world, def, error);
}

throng_status throng_scene_get_settings(const throng_scene *scene, throng_settings *settings, throng_error *error)
{
    REQUIRE(error, scene);
    return thg_io_export_def(&scene->settings, sizeof scene->settings, settings, error);
}

throng_status throng_scene_get_bake_def(const throng_scene *scene, throng_bake_def *def, throng_error *error)
{
    REQUIRE(error, scene);
    return thg_io_export_def(&scene->level.bake, sizeof scene->level.bake, def, error);
}

// The value at a dotted path of objects, or null.
static const json_t *value_at(const throng_scene *scene, const char *path)
{
    const json_t *value = scene->doc.root;
    for (span rest = thg_io_span_from_string(path); value && rest.length;) {
        span key = thg_io_span_take_until(&rest, '.');
        value = json_object_getn(value, key.data, key.length);
    }
    return value;
}

throng_bool throng_scene_gives(const throng_scene *scene, const char *path)
{
    return scene && path && value_at(scene, path);
}

throng_status throng_scene_write_value(const throng_scene *scene, const char *path, throng_write_fn *write,
                                       void *context, throng_error *error)
{
    REQUIRE(error, scene);
    REQUIRE(error, path);
    REQUIRE(error, write);
    const json_t *value = value_at(scene, path);
    if (!value) return FAIL(error, THRONG_ERROR_NOT_FOUND, "the scene does not give %.80s", path);
    char *text = json_dumps(value, JSON_ENCODE_ANY);
    if (!text) return FAIL(error, THRONG_ERROR_MEMORY, "out of memory, or %.80s holds a path that is not UTF-8", path);
    write(text, strlen(text), context);
    free(text);
    return THRONG_OK;
}
