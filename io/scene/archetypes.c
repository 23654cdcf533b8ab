// Reading archetypes, and the named profiles that they share.
#include "scene/scene.h"
#include "throng/io/editing.h"
#include "throng/io/file.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

static const char *const omitted_params[] = {"name", NULL};

typedef struct profile_keys {
    const char *profile;
} profile_keys;

#define KEY_STRUCT profile_keys
static const key_schema profile_key_list[] = {
    {TEXT_KEY(profile, "A shared profile to start from, which the other keys then change."),
     .when_absent = "the defaults"},
};
#undef KEY_STRUCT

static const object_schema movement_schema = {"movement",
                                              "How agents move and turn. Each draws its own value from a range.",
                                              KEYS(profile_key_list), .def = "archetype_def", .group = "movement"};
static const object_schema behaviour_schema = {"behaviour", "What agents want. The weighted behaviours are summed.",
                                               KEYS(profile_key_list), .def = "archetype_def", .group = "behaviour"};
static const object_schema attack_schema = {"attack",
                                            "How agents hurt their prey, their hostiles and props. The kinds combine.",
                                            KEYS(profile_key_list), .def = "archetype_def", .group = "attack"};

static const key_schema profiles_keys[] = {
    {COMPOUND_KEY("movement", MAP, "Movement profiles, by name."), .schema = &movement_schema},
    {COMPOUND_KEY("behaviour", MAP, "Behaviour profiles, by name."), .schema = &behaviour_schema},
    {COMPOUND_KEY("attack", MAP, "Attack profiles, by name."), .schema = &attack_schema},
};
const object_schema thg_io_profiles_schema = {"profiles", "Profiles that archetypes share.", KEYS(profiles_keys)};

typedef struct appearance_keys {
    const char *character, *colour;
} appearance_keys;

#define KEY_STRUCT appearance_keys
static const key_schema archetype_keys[] = {
    {COMPOUND_KEY("movement", OBJECT, "How it moves, or the name of a shared profile."), .schema = &movement_schema,
     .shorthands = OR_TEXT},
    {COMPOUND_KEY("behaviour", OBJECT, "What it wants, or the name of a shared profile."), .schema = &behaviour_schema,
     .shorthands = OR_TEXT},
    {COMPOUND_KEY("attack", OBJECT, "How it hurts, or the name of a shared profile."), .schema = &attack_schema,
     .shorthands = OR_TEXT},
    {TEXT_KEY(character, "What the viewer draws: the .json that throng bake-animation writes."),
     .when_absent = "the built-in character"},
    {TEXT_KEY(colour, "What the viewer tints it with, as #RRGGBB."), .when_absent = "one of the viewer's"},
};
#undef KEY_STRUCT
// The first of an archetype's keys are its profiles. This is their number.
enum { PROFILE_KEY_COUNT = 3 };
const object_schema thg_io_archetype_schema = {"archetype", "A kind of agent. Its key is its name.",
                                               KEYS(archetype_keys), .def = "archetype_def", .omitted = omitted_params};

static throng_status read_profile(const doc_node *node, const object_schema *schema, void *profile, int depth);

// Reads an entry of the scene's "profiles", starting from the defaults. The profile is named after its key unless it
// has a "name".
static throng_status read_shared_profile(const doc_node *node, const object_schema *schema, void *profile, int depth)
{
    const throng_param_table *table = thg_io_schema_param_table(schema);
    throng_params_init(table, profile, throng_param_table_size(table));
    TRY(read_profile(node, schema, profile, depth));
    if (node_has(node, "name")) return THRONG_OK;
    return thg_io_value_copy_name(node, node->key, (char *)profile + throng_param_find(table, "name", NULL)->offset);
}

// Reads the shared profile that a string names. `depth` counts the profiles that led here.
static throng_status read_profile_by_name(const doc_node *name, const object_schema *schema, void *profile, int depth)
{
    if (depth >= THRONG_MAX_NESTING)
        return BAD_NODE(name, " leads through more than %d profiles, or round in a circle", THRONG_MAX_NESTING);
    doc_node root = thg_io_node_root(name->doc, name->error), profiles = thg_io_node_member(&root, "profiles");
    doc_node kind = thg_io_node_member(&profiles, schema->group),
             shared = thg_io_node_member(&kind, json_string_value(name->value));
    if (shared.value) return read_shared_profile(&shared, schema, profile, depth + 1);
    suggestion hint = {.given = shared.key};
    for (doc_node member = {0}; thg_io_node_next_member(&kind, &member);)
        thg_io_suggestion_add_candidate(&hint, member.key);
    return BAD_NODE(name, ": no %s profile is named \"%.64s\"; %s", schema->group, shared.key,
                    thg_io_suggestion_text(&hint).text);
}

// Reads a profile's name, or an object whose keys change the profile that its "profile" names.
static throng_status read_profile(const doc_node *node, const object_schema *schema, void *profile, int depth)
{
    if (json_is_string(node->value)) return read_profile_by_name(node, schema, profile, depth);
    doc_node base = thg_io_node_member(node, "profile");
    if (json_is_string(base.value)) TRY(read_profile_by_name(&base, schema, profile, depth));
    return thg_io_read_object(node, schema, &(profile_keys){0}, profile);
}

// Returns the profile within an archetype's def that a schema describes.
static void *profile_of_def(throng_archetype_def *def, const object_schema *schema)
{
    return (char *)def +
           throng_param_find(thg_io_schema_param_table(&thg_io_archetype_schema), schema->group, NULL)->offset;
}

throng_status thg_io_profiles_check(const doc_node *profiles)
{
    TRY(thg_io_read_object(profiles, &thg_io_profiles_schema, NULL, NULL));
    throng_archetype_def scratch;
    for (const key_schema *key = profiles_keys; key < profiles_keys + COUNT_OF(profiles_keys); key++) {
        doc_node kind = thg_io_node_member(profiles, key->param.name);
        for (doc_node member = {0}; thg_io_node_next_member(&kind, &member);)
            TRY(read_shared_profile(&member, key->schema, profile_of_def(&scratch, key->schema), 0));
    }
    return THRONG_OK;
}

static throng_status read_colour(const doc_node *archetype, uint32_t *colour)
{
    doc_node node = thg_io_node_member(archetype, "colour");
    const char *text = json_string_value(node.value);
    if (!text) return THRONG_OK;
    if (*text != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7])
        return BAD_NODE(&node, "is \"%.40s\"; it must be # and six hexadecimal digits, such as \"#ff8000\"", text);
    *colour = (uint32_t)strtoul(text + 1, NULL, 16) << 8 | 0xff;
    return THRONG_OK;
}

uint32_t throng_scene_archetype_colour(const throng_scene *scene, int32_t archetype)
{
    uint32_t colour = 0;
    if (!scene || archetype < 0 || archetype >= scene->archetype_names.count) return colour;
    doc_node root = thg_io_node_root(&scene->doc, NULL), archetypes = thg_io_node_member(&root, "archetypes");
    doc_node entry = thg_io_node_member(&archetypes, scene->archetypes[archetype].name);
    return read_colour(&entry, &colour) == THRONG_OK ? colour : 0;
}

throng_status thg_io_archetype_read(const doc_node *node, throng_archetype_def *def)
{
    TRY(thg_io_read_object(node, &thg_io_archetype_schema, &(appearance_keys){0}, def));
    TRY(read_colour(node, &(uint32_t){0}));
    for (const key_schema *key = archetype_keys; key < archetype_keys + PROFILE_KEY_COUNT; key++) {
        doc_node member = thg_io_node_member(node, key->param.name);
        TRY(read_profile(&member, key->schema, profile_of_def(def, key->schema), 0));
    }
    return thg_io_validate_def(node, thg_io_schema_param_table(&thg_io_archetype_schema), def);
}
