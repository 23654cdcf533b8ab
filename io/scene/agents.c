// Groups of agents: what they are, where they go, and their controls.
#include "scene/scene.h"

#include <string.h>

#define WIDEST (2.0 * THRONG_MAX_COORDINATE)

#define OWNER region
static const key_schema region_keys[] = {
    {POINT_KEY(min, "The corner of a box with the least X and Z."), .absent = "no box"},
    {POINT_KEY(max, "The opposite corner."), .absent = "no box"},
    {POINT_KEY(centre, "The middle of a disc."), .absent = "no disc"},
    {FLOAT_KEY(radius, "m", 0, 0.001, WIDEST, "The radius of the disc."), .absent = "as large as the agents need"},
    {FLOAT_KEY(inner_radius, "m", 0, 0, WIDEST, "The radius of a hole in the disc.")},
    {PARAM_ROW(heights, RANGE, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE,
               "Keeps only the baked ground whose Y lies in this range."),
     .absent = "every floor"},
    {TEXT_KEY(reachable_from, "Keeps only the ground with a route to this target."), .absent = "all ground"},
};
#undef OWNER
static const form region_form = {
    "region",
    "Ground to place agents on: a box, a disc, or else the whole level. Walls and other bodies are left clear.",
    KEYS(region_keys)};

// The keys of a group's nested structs, under their own names.
#define NESTED(parent, field, text)                                                                             \
    .name = #field, .help = (text), .offset = offsetof(agent_group, parent) + offsetof(NESTED_##parent, field), \
    .size = sizeof(((NESTED_##parent *)0)->field)
#define NESTED_place placement
#define NESTED_controls agent_controls

#define PLACEMENT_KEYS                                                                                              \
    {SHAPED_KEY("positions", POINTS,                                                                                \
                "Where the agents go, in order. With more agents than points, the list repeats.")},                 \
        {SHAPED_KEY("region", OBJECT,                                                                               \
                    "Ground to spread them over. \"reachable\" is all with a route to the first target, and "       \
                    "\"walkable\" the whole level."),                                                               \
         .form = &region_form, .shorthands = OR_TEXT},                                                              \
    {                                                                                                               \
        .row = {NESTED(place, spacing, "Puts them on a hexagonal lattice, from the middle of the region outward."), \
                .type = THRONG_PARAM_FLOAT, .unit = "m", .min = 0.01, .max = 1000},                                 \
        .absent = "scattered evenly"                                                                                \
    }

static const char *const drive_names[] = {"none", "velocity", "position", NULL};

#define CONTROL_KEYS                                                                                                   \
    {.row = {NESTED(controls, target, "The target that they must go for. \"\" lets each choose."), .unit = ""},        \
     .shape = SHAPE_TEXT,                                                                                              \
     .absent = "\"\""},                                                                                                \
        {.row = {NESTED(controls, velocity, "Their velocity."), .unit = "m/s", .min = -1000, .max = 1000},             \
         .shape = SHAPE_VEC2},                                                                                         \
        {.row = {NESTED(controls, health, "What they have left, up to their archetype's."),                            \
                 .type = THRONG_PARAM_FLOAT, .unit = "", .min = 0.001, .max = 1e9},                                    \
         .absent = "all"},                                                                                             \
        {.row = {NESTED(controls, invulnerable_time, "How long blows do nothing to them."),                            \
                 .type = THRONG_PARAM_FLOAT, .unit = "s", .max = 3600}},                                               \
        {.row = {NESTED(controls, scale, "Their size against their archetype's."), .type = THRONG_PARAM_FLOAT,         \
                 .unit = "", .initial = 1, .min = 0.125, .max = 8}},                                                   \
        {.row = {NESTED(controls, awareness, "Of their prey."), .type = THRONG_PARAM_FLOAT, .unit = "", .max = 1},     \
         .absent = "their own"},                                                                                       \
        {.row = {NESTED(controls, drive, "What the scene takes over of them."), .type = THRONG_PARAM_ENUM, .unit = "", \
                 .choices = drive_names}},                                                                             \
        {.row = {NESTED(controls, clip, "The game's own, for drawing."), .type = THRONG_PARAM_INT, .unit = "",         \
                 .min = INT32_MIN, .max = INT32_MAX}},                                                                 \
        {.row = {NESTED(controls, variant, "Likewise."), .type = THRONG_PARAM_INT, .unit = "", .min = INT32_MIN,       \
                 .max = INT32_MAX}},                                                                                   \
    {                                                                                                                  \
        .row = {NESTED(controls, external_steering, "Added to their behaviours. A length of 1 is full steering."),     \
                .unit = "", .min = -100, .max = 100},                                                                  \
        .shape = SHAPE_VEC2                                                                                            \
    }

#define GROUP_KEY                                         \
    {                                                     \
        .row = {.name = "group",                          \
                .help = "The name of the agents' group.", \
                .unit = "",                               \
                .offset = offsetof(agent_group, name),    \
                .size = sizeof(char *)},                  \
        .shape = SHAPE_TEXT, .required = true             \
    }

#define OWNER agent_group
static const key_schema agents_keys[] = {
    {TEXT_KEY(archetype, "The name of their archetype."), .required = true},
    {TEXT_KEY(name, "A name for the group, for the timeline and for --set."), .absent = "none"},
    {INT_KEY(count, 0, 0, THRONG_MAX_AGENTS, "How many there are."), .absent = "one for each position"},
    PLACEMENT_KEYS,
    CONTROL_KEYS,
};
#undef OWNER
const form thg_io_agents_schema = {"agents", "A group of agents, spawned together.", KEYS(agents_keys),
                                   .def = "spawn_def"};

static const key_schema relocation_keys[] = {GROUP_KEY, PLACEMENT_KEYS};
const form thg_io_relocation_schema = {
    "relocation", "Puts a group's live agents somewhere else, at rest.", KEYS(relocation_keys), .def = "spawn_def",
    .omitted = (const char *const[]){"user_data", "yaw", "speed_multiplier", "hold_position", NULL}};

static const key_schema agent_change_keys[] = {
    GROUP_KEY,
    CONTROL_KEYS,
    {.row = {NESTED(controls, archetype, "The archetype that they become."), .unit = ""},
     .shape = SHAPE_TEXT,
     .absent = "their own"},
    {.row = {NESTED(controls, position, "Where those whose position is driven are."), .type = THRONG_PARAM_VEC3,
             .unit = "m", .min = -THRONG_MAX_COORDINATE, .max = THRONG_MAX_COORDINATE},
     .absent = "their own"},
};
const form thg_io_agent_change_schema = {
    "agent_change", "Writes the given fields of a group's live agents, and leaves the rest.", KEYS(agent_change_keys),
    .def = "spawn_def", .omitted = (const char *const[]){"snap_distance", NULL}};

static const key_schema order_keys[] = {GROUP_KEY};
const form thg_io_order_schema = {"order", "Sends a group's live agents to a point.", KEYS(order_keys),
                                  .def = "order_def"};

static throng_status read_outline(const node *at, region *area)
{
    if (node_has(at, "min") != node_has(at, "max")) return BAD_NODE(at, " needs both \"min\" and \"max\", or neither");
    int which;
    TRY(thg_io_find_exclusive_key(at, (const char *[]){"min", "centre", NULL}, false, &which));
    area->outline = which < 0 ? OUTLINE_NONE : which == 0 ? OUTLINE_BOX : OUTLINE_DISC;
    if (area->outline != OUTLINE_DISC) {
        TRY(thg_io_forbid_key(at, "radius", "the region has no \"centre\""));
        TRY(thg_io_forbid_key(at, "inner_radius", "the region has no \"centre\""));
    }
    node max = thg_io_node_member(at, "max"), inner = thg_io_node_member(at, "inner_radius");
    if (max.value && (area->max.x <= area->min.x || area->max.z <= area->min.z))
        return MUST_BE(&max, "beyond \"min\" in both X and Z");
    if (area->radius > 0 && area->inner_radius >= area->radius) return MUST_BE(&inner, "less than the radius");
    return THRONG_OK;
}

static throng_status read_region(const throng_scene *scene, const node *at, region *area)
{
    const char *word = json_string_value(at->value);
    *area = (region){.heights = {-THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE}, .target = NONE};
    if (!word) {
        TRY(thg_io_read_object(at, &region_form, area, NULL));
        TRY(read_outline(at, area));
        if (area->reachable_from)
            TRY(thg_io_names_find_member(&scene->target_names, at, "reachable_from", &area->target));
        if (!scene->level.at) TRY(thg_io_forbid_key(at, "heights", "the scene has no level"));
    } else if (strcmp(word, "reachable") == 0) {
        if (!scene->target_names.count) return BAD_NODE(at, " is \"reachable\", but there is no target to reach");
        area->target = 0;
    } else if (strcmp(word, "walkable") != 0) {
        return MUST_BE(at, "\"reachable\", \"walkable\", a box {\"min\", \"max\"} or a disc {\"centre\", \"radius\"}");
    }
    return THRONG_OK;
}

static throng_status read_placement(throng_scene *scene, const node *at, placement *place)
{
    int which;
    TRY(thg_io_find_exclusive_key(at, (const char *[]){"positions", "region", NULL}, true, &which));
    node area = thg_io_node_member(at, "region");
    if (area.value) return read_region(scene, &area, &place->region);
    TRY(thg_io_forbid_key(at, "spacing", "it is for a region, and the positions are given"));
    return thg_io_read_points(scene, at, "positions", &place->positions);
}

static throng_status read_group(throng_scene *scene, const node *at, const form *shape, agent_group *group)
{
    *group =
        (agent_group){.at = thg_io_keep_node(scene, at), .def = throng_default_spawn_def((throng_archetype_id){1})};
    if (!group->at) return NO_MEMORY(at->error);
    TRY(thg_io_read_new_object(at, shape, group, &group->def));
    agent_controls *controls = &group->controls;
    controls->target_index = NONE;
    if (controls->target && *controls->target)
        TRY(thg_io_names_find_member(&scene->target_names, at, "target", &controls->target_index));
    if (controls->archetype)
        TRY(thg_io_names_find_member(&scene->archetype_names, at, "archetype", &controls->archetype_index));
    return shape == &thg_io_agent_change_schema ? THRONG_OK : read_placement(scene, at, &group->place);
}

static throng_status check_positions(const node *at, const agent_group *group, int32_t count)
{
    node positions = thg_io_node_member(at, "positions");
    if (!positions.value || group->place.positions.count || !count) return THRONG_OK;
    return BAD_NODE(&positions, " is empty; %d agents need at least one point", count);
}

throng_status thg_io_group_add(throng_scene *scene, const node *at, int32_t *index)
{
    agent_group *group = &scene->groups[scene->group_names.count];
    TRY(read_group(scene, at, &thg_io_agents_schema, group));
    TRY(thg_io_names_find_member(&scene->archetype_names, at, "archetype", &group->archetype_index));
    if (!node_has(at, "count")) {
        if (node_has(at, "region")) return BAD_NODE(at, " needs the key \"count\" beside its region");
        group->count = group->place.positions.count;
    }
    TRY(check_positions(at, group, group->count));
    if (group->count > THRONG_MAX_AGENTS - scene->agent_total)
        return NODE_FAIL(at, THRONG_ERROR_LIMIT, " brings the scene to %d agents; the limit is %d",
                         scene->agent_total + group->count, THRONG_MAX_AGENTS);
    scene->agent_total += group->count;
    return thg_io_names_add(&scene->group_names, at, group->name, index);
}

throng_status thg_io_group_read_change(throng_scene *scene, const node *at, const form *shape, agent_group *change,
                                       int32_t *subject)
{
    TRY(read_group(scene, at, shape, change));
    TRY(thg_io_names_find_member(&scene->group_names, at, "group", subject));
    change->archetype_index = scene->groups[*subject].archetype_index;
    return check_positions(at, change, scene->groups[*subject].count);
}

throng_status thg_io_group_read_order(const throng_scene *scene, const node *at, throng_order_def *def,
                                      int32_t *subject)
{
    throng_order_def_init(def, sizeof *def);
    TRY(thg_io_read_new_object(at, &thg_io_order_schema, &(agent_group){0}, def));
    if (!node_has(at, "position")) return BAD_NODE(at, " needs the key \"position\"");
    return thg_io_names_find_member(&scene->group_names, at, "group", subject);
}
