// Archetypes, and the named profiles that they share.
#include "scene/scene.h"
#include "throng/io/editing.h"
#include "throng/io/file.h"
#include "json/values.h"

#include <stdlib.h>
#include <string.h>

static const char *const name_row[] = {"name", NULL};

typedef struct profile_keys {
    const char *profile;
} profile_keys;

#define OWNER profile_keys
static const key_schema profile_key_list[] = {
    {TEXT_KEY(profile, "A shared profile to start from, which the other keys then change."), .absent = "the defaults"},
};
#undef OWNER

static const form movement_form = {"movement", "How agents move and turn. Each draws its own value from a range.",
                                   KEYS(profile_key_list), .def = "archetype_def", .group = "movement"};
static const form behaviour_form = {"behaviour", "What agents want. The weighted behaviours are summed.",
                                    KEYS(profile_key_list), .def = "archetype_def", .group = "behaviour"};
static const form attack_form = {"attack", "How agents hurt their prey, their hostiles and props. The kinds combine.",
                                 KEYS(profile_key_list), .def = "archetype_def", .group = "attack"};

static const key_schema profiles_keys[] = {
    {SHAPED_KEY("movement", MAP, "Movement profiles, by name."), .form = &movement_form},
    {SHAPED_KEY("behaviour", MAP, "Behaviour profiles, by name."), .form = &behaviour_form},
    {SHAPED_KEY("attack", MAP, "Attack profiles, by name."), .form = &attack_form},
};
const form thg_io_profiles_schema = {"profiles", "Profiles that archetypes share.", KEYS(profiles_keys)};

typedef struct look_keys {
    const char *character, *colour;
} look_keys;

#define OWNER look_keys
static const key_schema archetype_keys[] = {
    {SHAPED_KEY("movement", OBJECT, "How it moves, or the name of a shared profile."), .form = &movement_form,
     .shorthands = OR_TEXT},
    {SHAPED_KEY("behaviour", OBJECT, "What it wants, or the name of a shared profile."), .form = &behaviour_form,
     .shorthands = OR_TEXT},
    {SHAPED_KEY("attack", OBJECT, "How it hurts, or the name of a shared profile."), .form = &attack_form,
     .shorthands = OR_TEXT},
    {TEXT_KEY(character, "What the viewer draws: the .json that throng bake-animation writes."),
     .absent = "the built-in character"},
    {TEXT_KEY(colour, "What the viewer tints it with, as #RRGGBB."), .absent = "one of the viewer's"},
};
#undef OWNER
// The keys that are profiles come first.
enum { PROFILE_KEYS = 3 };
const form thg_io_archetype_schema = {"archetype", "A kind of agent. Its key is its name.", KEYS(archetype_keys),
                                      .def = "archetype_def", .omitted = name_row};

static throng_status read_profile(const node *at, const form *shape, void *profile, int depth);

static throng_status read_shared(const node *at, const form *shape, void *profile, int depth)
{
    const throng_param_table *table = thg_io_schema_param_table(shape);
    throng_params_init(table, profile, throng_param_table_size(table));
    TRY(read_profile(at, shape, profile, depth));
    if (node_has(at, "name")) return THRONG_OK;
    return thg_io_value_copy_name(at, at->key, (char *)profile + throng_param_find(table, "name", NULL)->offset);
}

static throng_status read_named(const node *name, const form *shape, void *profile, int depth)
{
    if (depth >= THRONG_MAX_NESTING)
        return BAD_NODE(name, " leads through more than %d profiles, or round in a circle", THRONG_MAX_NESTING);
    node root = thg_io_node_root(name->doc, name->error), profiles = thg_io_node_member(&root, "profiles");
    node kind = thg_io_node_member(&profiles, shape->group),
         shared = thg_io_node_member(&kind, json_string_value(name->value));
    if (shared.value) return read_shared(&shared, shape, profile, depth + 1);
    suggestion hint = {.given = shared.key};
    for (node member = {0}; thg_io_node_next_member(&kind, &member);)
        thg_io_suggestion_add_candidate(&hint, member.key);
    return BAD_NODE(name, ": no %s profile is named \"%.64s\"; %s", shape->group, shared.key,
                    thg_io_suggestion_text(&hint).text);
}

static throng_status read_profile(const node *at, const form *shape, void *profile, int depth)
{
    if (json_is_string(at->value)) return read_named(at, shape, profile, depth);
    node base = thg_io_node_member(at, "profile");
    if (json_is_string(base.value)) TRY(read_named(&base, shape, profile, depth));
    return thg_io_read_object(at, shape, &(profile_keys){0}, profile);
}

static void *profile_in(throng_archetype_def *def, const form *shape)
{
    return (char *)def +
           throng_param_find(thg_io_schema_param_table(&thg_io_archetype_schema), shape->group, NULL)->offset;
}

throng_status thg_io_profiles_check(const node *profiles)
{
    TRY(thg_io_read_object(profiles, &thg_io_profiles_schema, NULL, NULL));
    throng_archetype_def scratch;
    for (const key_schema *key = profiles_keys; key < profiles_keys + COUNT_OF(profiles_keys); key++) {
        node kind = thg_io_node_member(profiles, key->row.name);
        for (node member = {0}; thg_io_node_next_member(&kind, &member);)
            TRY(read_shared(&member, key->form, profile_in(&scratch, key->form), 0));
    }
    return THRONG_OK;
}

static throng_status read_colour(const node *archetype, uint32_t *colour)
{
    node at = thg_io_node_member(archetype, "colour");
    const char *text = json_string_value(at.value);
    if (!text) return THRONG_OK;
    if (*text != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7])
        return BAD_NODE(&at, "is \"%.40s\"; it must be # and six hexadecimal digits, such as \"#ff8000\"", text);
    *colour = (uint32_t)strtoul(text + 1, NULL, 16) << 8 | 0xff;
    return THRONG_OK;
}

uint32_t throng_scene_archetype_colour(const throng_scene *scene, int32_t archetype)
{
    uint32_t colour = 0;
    if (!scene || archetype < 0 || archetype >= scene->archetype_names.count) return colour;
    node root = thg_io_node_root(&scene->doc, NULL), all = thg_io_node_member(&root, "archetypes");
    node own = thg_io_node_member(&all, scene->archetypes[archetype].name);
    return read_colour(&own, &colour) == THRONG_OK ? colour : 0;
}

throng_status thg_io_archetype_read(const node *at, throng_archetype_def *def)
{
    TRY(thg_io_read_object(at, &thg_io_archetype_schema, &(look_keys){0}, def));
    TRY(read_colour(at, &(uint32_t){0}));
    for (const key_schema *key = archetype_keys; key < archetype_keys + PROFILE_KEYS; key++) {
        node member = thg_io_node_member(at, key->row.name);
        TRY(read_profile(&member, key->form, profile_in(def, key->form), 0));
    }
    return thg_io_validate_def(at, thg_io_schema_param_table(&thg_io_archetype_schema), def);
}
