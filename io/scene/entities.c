#include "scene/entities.h"

#include "json/values.h"

#include <math.h>
#include <string.h>

// The room that is left for a director with no limit of its own.
enum { UNLIMITED_ROOM = 10000 };

typedef struct device_keys {
    const char *name, *carrier, *target, *follow, *director, *source, *owner, *group, *prop, *archetype;
    float weight;
} device_keys;

#define OWNER device_keys
#define NAME_KEY                                                       \
    {                                                                  \
        TEXT_KEY(name, "What the timeline and the events know it by.") \
    }
#define WHO_KEY(field, text)                                                                                      \
    {                                                                                                             \
        TEXT_KEY(field, text " The name of a target, or else of a group, for its first agent."), .absent = "none" \
    }

static const key_schema named_keys[] = {NAME_KEY};
const form thg_io_prop_schema = {"prop", "A door or a barricade to break, or a crate to push.", KEYS(named_keys),
                                 .def = "prop_def"};
const form thg_io_link_schema = {"link", "A ladder, a jump, a drop or a portal.", KEYS(named_keys), .def = "link_def",
                                 .omitted = (const char *const[]){"baked", NULL}};

static const key_schema rider_keys[] = {NAME_KEY, WHO_KEY(carrier, "What it rides on.")};
const form thg_io_trigger_schema = {"trigger", "A volume that tells who enters and leaves, and can hurt them.",
                                    KEYS(rider_keys), .def = "trigger_def"};
const form thg_io_turret_schema = {"turret", "A weapon that fires at the nearest agent in sight.", KEYS(rider_keys),
                                   .def = "turret_def"};

static const key_schema mix_keys[] = {
    {TEXT_KEY(archetype, "Its name."), .required = true},
    {FLOAT_KEY(weight, "", 1, 0, 1e9, "Against the others'.")},
};
static const form mix_form = {"mix", "An archetype's part in what a director spawns.", KEYS(mix_keys)};

static const key_schema director_keys[] = {
    NAME_KEY,
    {SHAPED_KEY("mix", LIST, "What it spawns, or the name of one archetype."), .form = &mix_form,
     .shorthands = OR_TEXT},
    {TEXT_KEY(target, "The target that its agents must go for."), .absent = "each chooses"},
};
const form thg_io_director_schema = {"director", "What is spawned, and when.", KEYS(director_keys),
                                     .def = "director_def"};

static const key_schema spawner_keys[] = {
    NAME_KEY,
    {TEXT_KEY(director, "The director that it serves."), .absent = "the first"},
    {TEXT_KEY(follow, "A target that it moves with."), .absent = "it stays"},
    {SHAPED_KEY("points", POINTS, "From its centre, for the shape points.")},
};
const form thg_io_spawner_schema = {"spawner", "Where a director spawns.", KEYS(spawner_keys), .def = "spawner_def"};

static const key_schema camera_keys[] = {
    {TEXT_KEY(follow, "A target from which its two points count."), .absent = "it stays"}};
static const char *const plane_row[] = {"plane", NULL};
const form thg_io_camera_schema = {"camera", "A view that spawners and the recycler keep out of.", KEYS(camera_keys),
                                   .def = "camera_def", .omitted = plane_row};

static const key_schema damage_keys[] = {
    {TEXT_KEY(group, "The group whose agents it hits."), .absent = "see prop"},
    {TEXT_KEY(prop, "The prop that it hits."), .absent = "see group"},
    WHO_KEY(source, "Who deals it."),
};
const form thg_io_damage_schema = {"blow", "A blow to chosen victims.", KEYS(damage_keys), .def = "blow_def"};

static const key_schema blast_keys[] = {WHO_KEY(source, "Who deals it.")},
                        shot_keys[] = {WHO_KEY(owner, "Who fires it.")};
const form thg_io_blast_schema = {"blast", "Damage over an area.", KEYS(blast_keys), .def = "blast_def"};
const form thg_io_shot_schema = {"shot", "One shot of a weapon.", KEYS(shot_keys), .def = "shot_def"};
#undef OWNER

#define OWNER repair_keys
static const key_schema repair_key_list[] = {
    {TEXT_KEY(name, "Which prop."), .required = true},
    {FLOAT_KEY(health, "", 1e9, 0, 1e9, "What it gets back."), .absent = "all"},
};
#undef OWNER
const form thg_io_repair_schema = {"repair", "The repair of a breakable prop.", KEYS(repair_key_list)};

const device_type thg_io_device_types[DEVICE_KINDS] = {
    {"props", NULL, &thg_io_prop_schema, THRONG_KIND_PROP},
    {"triggers", "carrier", &thg_io_trigger_schema, THRONG_KIND_TRIGGER},
    {"turrets", "carrier", &thg_io_turret_schema, THRONG_KIND_TURRET},
    {"directors", "target", &thg_io_director_schema, THRONG_KIND_DIRECTOR},
    {"spawners", "follow", &thg_io_spawner_schema, THRONG_KIND_SPAWNER},
    {"links", NULL, &thg_io_link_schema, THRONG_KIND_LINK},
};

static throng_status read_referent(const throng_scene *scene, const node *parent, const char *key, bool takes_group,
                                   referents *named)
{
    node at = thg_io_node_member(parent, key);
    const char *name = json_string_value(at.value);
    if (!name || !*name) return THRONG_OK;
    if (takes_group && !json_object_get(scene->target_names.indices, name) &&
        json_object_get(scene->group_names.indices, name))
        return thg_io_names_find(&scene->group_names, &at, name, &named->group);
    return thg_io_names_find(&scene->target_names, &at, name, &named->target);
}

static throng_status read_mix(const throng_scene *scene, const node *at, throng_mix_entry *mix)
{
    size_t count = json_is_string(at->value) ? 1 : json_array_size(at->value);
    if (count > THRONG_MAX_MIX)
        return NODE_FAIL(at, THRONG_ERROR_LIMIT, " has %zu entries; the limit is %d", count, THRONG_MAX_MIX);
    if (at->value) memset(mix, 0, THRONG_MAX_MIX * sizeof *mix);
    for (size_t i = 0; i < count; i++) {
        node entry = json_is_string(at->value) ? *at : thg_io_node_element(at, i);
        device_keys own = {.archetype = json_string_value(at->value), .weight = 1};
        int32_t index;
        if (!own.archetype) TRY(thg_io_read_new_object(&entry, &mix_form, &own, NULL));
        TRY(thg_io_names_find(&scene->archetype_names, &entry, own.archetype, &index));
        mix[i] = (throng_mix_entry){{(uint32_t)index + 1}, own.weight};
    }
    return THRONG_OK;
}

static throng_status read_spawn_points(const node *at, throng_spawner_def *def)
{
    size_t count = json_array_size(at->value);
    if (count > THRONG_MAX_SPAWN_POINTS)
        return NODE_FAIL(at, THRONG_ERROR_LIMIT, " has %zu points; the limit is %d", count, THRONG_MAX_SPAWN_POINTS);
    if (at->value) def->point_count = (int32_t)count;
    for (size_t i = 0; i < count; i++) {
        node element = thg_io_node_element(at, i);
        TRY(thg_io_value_read_point(&element, &def->points[i]));
    }
    return THRONG_OK;
}

// Refuses the keys of other kinds, shapes and modes.
static throng_status check_unused(const node *at, device_kind kind, const device_def *def)
{
    enum {
        BREAKABLE = 1 << THRONG_PROP_BREAKABLE,
        SLIDING = 1 << THRONG_PROP_SLIDING,
        PUSHED = SLIDING | 1 << THRONG_PROP_PUSHABLE,
        ENCOUNTER = 1 << THRONG_DIRECT_ENCOUNTER
    };
    static const struct {
        const char *key;
        device_kind kind;
        int uses;
    } keys[] = {
        {"health", DEVICE_PROP, BREAKABLE},
        {"detour", DEVICE_PROP, BREAKABLE},
        {"blocks_routes", DEVICE_PROP, ~BREAKABLE},
        {"force_per_agent", DEVICE_PROP, PUSHED},
        {"max_crowd_force", DEVICE_PROP, PUSHED},
        {"mass", DEVICE_PROP, SLIDING},
        {"drag", DEVICE_PROP, SLIDING},
        {"radius", DEVICE_TRIGGER, 1 << THRONG_TRIGGER_SPHERE},
        {"half_extents", DEVICE_TRIGGER, 1 << THRONG_TRIGGER_BOX},
        {"yaw", DEVICE_TRIGGER, 1 << THRONG_TRIGGER_BOX},
        {"batch", DEVICE_DIRECTOR, 1 << THRONG_DIRECT_ONE_SHOT},
        {"rate", DEVICE_DIRECTOR, 1 << THRONG_DIRECT_CONTINUOUS | ENCOUNTER},
        {"total", DEVICE_DIRECTOR, ENCOUNTER},
        {"radius", DEVICE_SPAWNER, 1 << THRONG_SPAWNER_RING},
        {"half_extents", DEVICE_SPAWNER, 1 << THRONG_SPAWNER_RECTANGLE},
        {"points", DEVICE_SPAWNER, 1 << THRONG_SPAWNER_POINTS},
        {"arc_height", DEVICE_LINK, 1 << THRONG_LINK_JUMP},
    };
    int32_t choice = kind == DEVICE_PROP       ? def->prop.kind
                     : kind == DEVICE_TRIGGER  ? def->trigger.shape
                     : kind == DEVICE_LINK     ? def->link.path
                     : kind == DEVICE_DIRECTOR ? def->director.mode
                                               : def->spawner.shape;
    const char *reason = kind == DEVICE_PROP       ? "it is for another \"kind\""
                         : kind == DEVICE_LINK     ? "it is for another \"path\""
                         : kind == DEVICE_DIRECTOR ? "it is for another \"mode\""
                                                   : "it is for another \"shape\"";
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i].kind == kind && !(keys[i].uses & 1 << choice)) TRY(thg_io_forbid_key(at, keys[i].key, reason));
    return THRONG_OK;
}

throng_status thg_io_device_read(const throng_scene *scene, device_kind kind, const node *at, device_def *def,
                                 referents *named)
{
    const device_type *type = &thg_io_device_types[kind];
    node mix = thg_io_node_member(at, "mix"), points = thg_io_node_member(at, "points"),
         director = thg_io_node_member(at, "director");
    *named = (referents){NONE, NONE, NONE};
    if (kind == DEVICE_SPAWNER) TRY(read_spawn_points(&points, &def->spawner));
    TRY(thg_io_read_object(at, type->form, &(device_keys){0}, def));
    TRY(check_unused(at, kind, def));
    if (kind == DEVICE_DIRECTOR) TRY(read_mix(scene, &mix, def->director.mix));
    if (director.value)
        TRY(thg_io_names_find_member(&scene->devices[DEVICE_DIRECTOR].names, at, "director", &named->director));
    return type->target_key ? read_referent(scene, at, type->target_key, kind <= DEVICE_TURRET, named) : THRONG_OK;
}

throng_status thg_io_blow_read(const throng_scene *scene, const node *at, const form *shape, void *def,
                               referents *named)
{
    const throng_param_table *table = thg_io_schema_param_table(shape);
    throng_params_init(table, def, throng_param_table_size(table));
    *named = (referents){NONE, NONE, NONE};
    TRY(thg_io_read_object(at, shape, &(device_keys){0}, def));
    return read_referent(scene, at, shape == &thg_io_shot_schema ? "owner" : "source", true, named);
}

void thg_io_device_init(device_kind kind, device_def *def)
{
    const throng_param_table *table = thg_io_schema_param_table(thg_io_device_types[kind].form);
    memset(def, 0, sizeof *def);
    throng_params_init(table, def, throng_param_table_size(table));
}

throng_status thg_io_device_add(throng_scene *scene, device_kind kind, const node *at, int32_t *index)
{
    device_list *list = &scene->devices[kind];
    scene_device *added = &list->items[list->names.count];
    referents named;
    thg_io_device_init(kind, &added->def);
    TRY(thg_io_device_read(scene, kind, at, &added->def, &named));
    if (kind == DEVICE_DIRECTOR && !node_has(at, "mix")) return BAD_NODE(at, " needs the key \"mix\"");
    if (kind == DEVICE_LINK && !(node_has(at, "from") && node_has(at, "to")))
        return BAD_NODE(at, " needs the keys \"from\" and \"to\"");
    added->director = named.director == NONE ? 0 : named.director;
    const device_list *directors = &scene->devices[DEVICE_DIRECTOR];
    if (kind == DEVICE_SPAWNER && (!directors->names.count || directors->items[added->director].removed))
        return BAD_NODE(at, " has no director to serve");
    if (kind == DEVICE_DIRECTOR) scene->thg_io_director_room += thg_io_director_room(&added->def.director);
    added->at = thg_io_keep_node(scene, at);
    return added->at ? thg_io_names_add(&list->names, at, json_string_value(json_object_get(at->value, "name")), index)
                     : NO_MEMORY(at->error);
}

throng_status thg_io_device_find(const throng_scene *scene, device_kind kind, const node *at, int32_t *index)
{
    const device_list *list = &scene->devices[kind];
    if (!json_is_string(at->value))
        return BAD_NODE(at, " is %s; it must name a %s", thg_io_node_value_text(at).text, list->names.kind);
    TRY(thg_io_names_find(&list->names, at, json_string_value(at->value), index));
    const scene_device *found = &list->items[*index];
    bool is_gone =
        found->removed || (kind == DEVICE_SPAWNER && scene->devices[DEVICE_DIRECTOR].items[found->director].removed);
    return is_gone ? BAD_NODE(at, " is %s, which has been removed by then", thg_io_node_value_text(at).text)
                   : THRONG_OK;
}

int32_t thg_io_director_room(const throng_director_def *def)
{
    double growth = def->ramp > 0 ? def->ramp_limit : 1;
    double room = def->max_alive                         ? def->max_alive * growth
                  : def->mode == THRONG_DIRECT_ONE_SHOT  ? def->batch * growth
                  : def->mode == THRONG_DIRECT_ENCOUNTER ? def->total
                                                         : UNLIMITED_ROOM;
    return (int32_t)fmin(ceil(room), THRONG_MAX_AGENTS);
}

throng_status thg_io_cameras_read(throng_scene *scene, const node *at, camera_list *list)
{
    size_t count = json_array_size(at->value);
    if (count > THRONG_MAX_VIEWS)
        return NODE_FAIL(at, THRONG_ERROR_LIMIT, " has %zu entries; the limit is %d", count, THRONG_MAX_VIEWS);
    *list = (camera_list){thg_io_scene_allocate(scene, count, sizeof *list->items), (int32_t)count};
    if (!list->items) return NO_MEMORY(at->error);
    for (size_t i = 0; i < count; i++) {
        node entry = thg_io_node_element(at, i);
        throng_camera_def *def = &list->items[i].def;
        referents named = {NONE, NONE, NONE};
        throng_camera_def_init(def, sizeof *def);
        TRY(thg_io_read_object(&entry, &thg_io_camera_schema, &(device_keys){0}, def));
        TRY(def->orthographic ? thg_io_forbid_key(&entry, "field_of_view_deg", "the camera is orthographic")
                              : thg_io_forbid_key(&entry, "height", "the camera is not orthographic"));
        TRY(read_referent(scene, &entry, "follow", false, &named));
        list->items[i].target = named.target;
    }
    return THRONG_OK;
}
