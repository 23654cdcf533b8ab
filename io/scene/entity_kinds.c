// The table of the kinds of entity, with each kind's schema and whatever else is particular to it.
#include "scene/entity_kinds.h"

#include "json/values.h"

#include <math.h>
#include <string.h>

// Defines `name`_calls, an entity_calls that forwards to the four given public functions.
#define DEFINE_ENTITY_CALLS(name, id_type, create_fn, get_fn, set_fn, destroy_fn)                       \
    static throng_status create_##name(throng_world *world, const entity_def *def, throng_ref *created) \
    {                                                                                                   \
        id_type id = {0};                                                                               \
        throng_status status = create_fn(world, &def->name, &id);                                       \
        created->index = id.index;                                                                      \
        created->generation = id.generation;                                                            \
        return status;                                                                                  \
    }                                                                                                   \
    static throng_status get_##name(const throng_world *world, throng_ref entity, entity_def *def)      \
    {                                                                                                   \
        return get_fn(world, (id_type){entity.index, entity.generation}, &def->name, NULL);             \
    }                                                                                                   \
    static throng_status set_##name(throng_world *world, throng_ref entity, const entity_def *def)      \
    {                                                                                                   \
        return set_fn(world, (id_type){entity.index, entity.generation}, &def->name);                   \
    }                                                                                                   \
    static throng_status destroy_##name(throng_world *world, throng_ref entity)                         \
    {                                                                                                   \
        return destroy_fn(world, (id_type){entity.index, entity.generation});                           \
    }                                                                                                   \
    static const entity_calls name##_calls = {create_##name, get_##name, set_##name, destroy_##name}

DEFINE_ENTITY_CALLS(prop, throng_prop_id, throng_prop_create, throng_prop_get, throng_prop_set, throng_prop_destroy);
DEFINE_ENTITY_CALLS(trigger, throng_trigger_id, throng_trigger_create, throng_trigger_get, throng_trigger_set,
                    throng_trigger_destroy);
DEFINE_ENTITY_CALLS(turret, throng_turret_id, throng_turret_create, throng_turret_get, throng_turret_set,
                    throng_turret_destroy);
DEFINE_ENTITY_CALLS(director, throng_director_id, throng_director_create, throng_director_get, throng_director_set,
                    throng_director_destroy);
DEFINE_ENTITY_CALLS(spawner, throng_spawner_id, throng_spawner_create, throng_spawner_get, throng_spawner_set,
                    throng_spawner_destroy);
DEFINE_ENTITY_CALLS(link, throng_link_id, throng_link_create, throng_link_get, throng_link_set, throng_link_destroy);

typedef struct mix_values {
    const char *archetype;
    float weight;
} mix_values;

#define KEY_STRUCT mix_values
static const key_schema mix_keys[] = {
    {TEXT_KEY(archetype, "The archetype's name."), .required = true},
    {FLOAT_KEY(weight, "", 1, 0, 1e9, "Against the others'.")},
};
static const object_schema mix_schema = {"mix", "An archetype's part in what a director spawns.", KEYS(mix_keys)};
#undef KEY_STRUCT

#define KEY_STRUCT entity_keys
#define NAME_KEY TEXT_KEY(name, "What the timeline and the events know it by.")

static const key_schema name_keys[] = {{NAME_KEY}};
const object_schema thg_io_prop_schema = {"prop", "A door or a barricade to break, or a crate to push.",
                                          KEYS(name_keys), .def = "prop_def"};
const object_schema thg_io_link_schema = {"link", "A ladder, a jump, a drop or a portal.", KEYS(name_keys),
                                          .def = "link_def", .omitted = (const char *const[]){"baked", NULL}};

static const key_schema carried_keys[] = {{NAME_KEY}, {TARGET_OR_GROUP_KEY(carrier, "What it rides on.")}};
const object_schema thg_io_trigger_schema = {"trigger", "A volume that tells who enters and leaves, and can hurt them.",
                                             KEYS(carried_keys), .def = "trigger_def"};
const object_schema thg_io_turret_schema = {"turret", "A weapon that fires at the nearest agent in sight.",
                                            KEYS(carried_keys), .def = "turret_def"};

static const key_schema director_keys[] = {
    {NAME_KEY},
    {COMPOUND_KEY("mix", LIST, "What it spawns, or the name of one archetype."), .schema = &mix_schema,
     .shorthands = OR_TEXT},
    {TEXT_KEY(target, "The target that its agents must go for."), .when_absent = "each chooses"},
};
const object_schema thg_io_director_schema = {"director", "What is spawned, and when.", KEYS(director_keys),
                                              .def = "director_def"};

static const key_schema spawner_keys[] = {
    {NAME_KEY},
    {TEXT_KEY(director, "The director that it serves."), .when_absent = "the first"},
    {TEXT_KEY(follow, "A target that it moves with."), .when_absent = "it stays"},
    {TEXT_KEY(marker, "Markers of the level file, which give its place and its shape."), .when_absent = "none"},
    {COMPOUND_KEY("points", POINTS, "From its centre, for the shape points.")},
};
const object_schema thg_io_spawner_schema = {"spawner", "Where a director spawns.", KEYS(spawner_keys),
                                             .def = "spawner_def"};
#undef KEY_STRUCT

static throng_status read_director_mix(const name_index *archetypes, const doc_node *director, entity_def *def)
{
    doc_node node = thg_io_node_member(director, "mix");
    size_t count = json_is_string(node.value) ? 1 : json_array_size(node.value);
    if (count > THRONG_MAX_MIX)
        return NODE_FAIL(&node, THRONG_ERROR_LIMIT, " has %zu entries; the limit is %d", count, THRONG_MAX_MIX);
    if (node.value) memset(def->director.mix, 0, sizeof def->director.mix);
    for (size_t i = 0; i < count; i++) {
        doc_node entry = json_is_string(node.value) ? node : thg_io_node_element(&node, i);
        mix_values values = {.archetype = json_string_value(node.value), .weight = 1};
        int32_t index;
        if (!values.archetype) TRY(thg_io_read_new_object(&entry, &mix_schema, &values, NULL));
        TRY(thg_io_names_find(archetypes, &entry, values.archetype, &index));
        def->director.mix[i] = (throng_mix_entry){{(uint32_t)index + 1}, values.weight};
    }
    return THRONG_OK;
}

static int32_t estimate_director_agents(const entity_def *def)
{
    enum { ASSUMED_WITHOUT_LIMIT = 10000 };
    const throng_director_def *director = &def->director;
    double growth = director->ramp > 0 ? director->ramp_limit : 1;
    double agents = director->max_alive                         ? director->max_alive * growth
                    : director->mode == THRONG_DIRECT_ONE_SHOT  ? director->batch * growth
                    : director->mode == THRONG_DIRECT_ENCOUNTER ? director->total
                                                                : ASSUMED_WITHOUT_LIMIT;
    return (int32_t)fmin(ceil(agents), THRONG_MAX_AGENTS);
}

static throng_status read_spawn_points(const doc_node *spawner, entity_def *def)
{
    TRY(thg_io_forbid_key(spawner, "marker", "the scene has no level file"));
    doc_node node = thg_io_node_member(spawner, "points");
    size_t count = json_array_size(node.value);
    if (count > THRONG_MAX_SPAWN_POINTS)
        return NODE_FAIL(&node, THRONG_ERROR_LIMIT, " has %zu points; the limit is %d", count, THRONG_MAX_SPAWN_POINTS);
    if (node.value) def->spawner.point_count = (int32_t)count;
    for (size_t i = 0; i < count; i++) {
        doc_node element = thg_io_node_element(&node, i);
        TRY(thg_io_value_read_point(&element, &def->spawner.points[i]));
    }
    return THRONG_OK;
}

static const variant_key prop_variant_keys[] = {
    {"health", 1 << THRONG_PROP_BREAKABLE},
    {"detour", 1 << THRONG_PROP_BREAKABLE},
    {"blocks_routes", ~(1 << THRONG_PROP_BREAKABLE)},
    {"force_per_agent", 1 << THRONG_PROP_SLIDING | 1 << THRONG_PROP_PUSHABLE},
    {"max_crowd_force", 1 << THRONG_PROP_SLIDING | 1 << THRONG_PROP_PUSHABLE},
    {"mass", 1 << THRONG_PROP_SLIDING},
    {"drag", 1 << THRONG_PROP_SLIDING},
    {0},
};

static const variant_key trigger_variant_keys[] = {
    {"radius", 1 << THRONG_TRIGGER_SPHERE},
    {"half_extents", 1 << THRONG_TRIGGER_BOX},
    {"yaw", 1 << THRONG_TRIGGER_BOX},
    {0},
};

static const variant_key director_variant_keys[] = {
    {"batch", 1 << THRONG_DIRECT_ONE_SHOT},
    {"rate", 1 << THRONG_DIRECT_CONTINUOUS | 1 << THRONG_DIRECT_ENCOUNTER},
    {"total", 1 << THRONG_DIRECT_ENCOUNTER},
    {0},
};

static const variant_key spawner_variant_keys[] = {
    {"radius", 1 << THRONG_SPAWNER_RING},
    {"half_extents", 1 << THRONG_SPAWNER_RECTANGLE},
    {"points", 1 << THRONG_SPAWNER_POINTS},
    {0},
};

static const variant_key link_variant_keys[] = {{"arc_height", 1 << THRONG_LINK_JUMP}, {0}};

const entity_type thg_io_entity_types[ENTITY_KIND_COUNT] = {
    [ENTITY_PROP] = {THRONG_KIND_PROP, &thg_io_prop_schema, &prop_calls,
                     .variant = {"kind", offsetof(throng_prop_def, kind), prop_variant_keys, .is_fixed = true}},
    [ENTITY_TRIGGER] = {THRONG_KIND_TRIGGER, &thg_io_trigger_schema, &trigger_calls,
                        .variant = {"shape", offsetof(throng_trigger_def, shape), trigger_variant_keys},
                        .reference = {"carrier", offsetof(throng_trigger_def, carrier), .is_carrier = true}},
    [ENTITY_TURRET] = {THRONG_KIND_TURRET, &thg_io_turret_schema, &turret_calls,
                       .reference = {"carrier", offsetof(throng_turret_def, carrier), .is_carrier = true}},
    [ENTITY_DIRECTOR] = {THRONG_KIND_DIRECTOR, &thg_io_director_schema, &director_calls, .required_keys = {"mix"},
                         .variant = {"mode", offsetof(throng_director_def, mode), director_variant_keys},
                         .reference = {"target", offsetof(throng_director_def, target)},
                         .read_after_validation = read_director_mix, .agent_capacity = estimate_director_agents},
    [ENTITY_SPAWNER] = {THRONG_KIND_SPAWNER, &thg_io_spawner_schema, &spawner_calls,
                        .variant = {"shape", offsetof(throng_spawner_def, shape), spawner_variant_keys},
                        .reference = {"follow", offsetof(throng_spawner_def, follow)},
                        .director_offset = offsetof(throng_spawner_def, director),
                        .read_before_validation = read_spawn_points},
    [ENTITY_LINK] = {THRONG_KIND_LINK, &thg_io_link_schema, &link_calls, .required_keys = {"from", "to"},
                     .variant = {"path", offsetof(throng_link_def, path), link_variant_keys}},
};
