// Reading groups of agents: their archetype, their placement and their controls.
#include "scene/scene.h"

#include <math.h>
#include <string.h>

#define MAX_RADIUS (2.0 * THRONG_MAX_COORDINATE)

#define KEY_STRUCT region
static const key_schema region_keys[] = {
    {POINT_KEY(min, "The corner of a box with the least X and Z."), .when_absent = "no box"},
    {POINT_KEY(max, "The opposite corner."), .when_absent = "no box"},
    {POINT_KEY(centre, "The middle of a disc."), .when_absent = "no disc"},
    {FLOAT_KEY(radius, "m", 0, 0.001, MAX_RADIUS, "The radius of the disc."),
     .when_absent = "as large as the agents need"},
    {FLOAT_KEY(inner_radius, "m", 0, 0, MAX_RADIUS, "The radius of a hole in the disc.")},
    {COMPOUND_KEY("outline", POINTS, "The corners of a polygon."), .when_absent = "no polygon"},
    {TEXT_KEY(marker, "A marker of the level file, which gives the shape."), .when_absent = "none"},
    {PARAM_KEY(heights, RANGE, "m", 0, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE,
               "Keeps only the baked ground whose Y lies in this range."),
     .when_absent = "every floor"},
    {TEXT_KEY(reachable_from, "Keeps only the ground with a route to this target."), .when_absent = "all ground"},
};
#undef KEY_STRUCT
const object_schema thg_io_region_schema = {"region",
                                            "Ground to place agents on: a box, a disc, a polygon, or else the whole "
                                            "level. Walls and other bodies are left clear.",
                                            KEYS(region_keys)};

// Fills in a key that is stored in one of an agent_group's nested structs, and named after the field.
#define NESTED(parent, field, text)                                                                             \
    .name = #field, .help = (text), .offset = offsetof(agent_group, parent) + offsetof(NESTED_##parent, field), \
    .size = sizeof(((NESTED_##parent *)0)->field)
#define NESTED_place placement
#define NESTED_controls agent_controls

#define PLACEMENT_KEYS                                                                                                \
    {COMPOUND_KEY("positions", POINTS,                                                                                \
                  "Where the agents go, in order. With more agents than points, the list repeats.")},                 \
        {COMPOUND_KEY("region", OBJECT,                                                                               \
                      "Ground to spread them over. \"reachable\" is all with a route to the first target, and "       \
                      "\"walkable\" the whole level. Any other name is a marker's."),                                 \
         .schema = &thg_io_region_schema, .shorthands = OR_TEXT},                                                     \
    {                                                                                                                 \
        .param = {NESTED(place, spacing, "Puts them on a hexagonal lattice, from the middle of the region outward."), \
                  .type = THRONG_PARAM_FLOAT, .unit = "m", .min = 0.01, .max = 1000},                                 \
        .when_absent = "scattered evenly"                                                                             \
    }

static const char *const drive_names[] = {"none", "velocity", "position", NULL};

#define CONTROL_KEYS                                                                                                 \
    {.param = {NESTED(controls, target, "The target that they must go for. \"\" lets each choose."), .unit = ""},    \
     .kind = KEY_TEXT,                                                                                               \
     .when_absent = "\"\""},                                                                                         \
        {.param = {NESTED(controls, velocity, "Their velocity."), .unit = "m/s", .min = -1000, .max = 1000},         \
         .kind = KEY_VEC2},                                                                                          \
        {.param = {NESTED(controls, health, "What they have left, up to their archetype's."),                        \
                   .type = THRONG_PARAM_FLOAT, .unit = "", .min = 0.001, .max = 1e9},                                \
         .when_absent = "all"},                                                                                      \
        {.param = {NESTED(controls, invulnerable_time, "How long blows do nothing to them."),                        \
                   .type = THRONG_PARAM_FLOAT, .unit = "s", .max = 3600}},                                           \
        {.param = {NESTED(controls, scale, "Their size against their archetype's."), .type = THRONG_PARAM_FLOAT,     \
                   .unit = "", .initial = 1, .min = 0.125, .max = 8}},                                               \
        {.param = {NESTED(controls, awareness, "The agents' awareness of their prey."), .type = THRONG_PARAM_FLOAT,  \
                   .unit = "", .max = 1},                                                                            \
         .when_absent = "their own"},                                                                                \
        {.param = {NESTED(controls, drive, "What the scene takes over of them."), .type = THRONG_PARAM_ENUM,         \
                   .unit = "", .choices = drive_names}},                                                             \
        {.param = {NESTED(controls, clip, "The game's own, for drawing."), .type = THRONG_PARAM_INT, .unit = "",     \
                   .min = INT32_MIN, .max = INT32_MAX}},                                                             \
        {.param = {NESTED(controls, variant, "Any number, for the instance buffer."), .type = THRONG_PARAM_INT,      \
                   .unit = "", .min = INT32_MIN, .max = INT32_MAX}},                                                 \
        {.param = {NESTED(controls, hidden, "Whether they are not drawn."), .type = THRONG_PARAM_BOOL, .unit = "",   \
                   .max = 1}},                                                                                       \
    {                                                                                                                \
        .param = {NESTED(controls, external_steering, "Added to their behaviours. A length of 1 is full steering."), \
                  .unit = "", .min = -100, .max = 100},                                                              \
        .kind = KEY_VEC2                                                                                             \
    }

#define GROUP_KEY RENAMED_TEXT_KEY("group", name, "The name of the agents' group."), .required = true

#define KEY_STRUCT agent_group
static const key_schema agents_keys[] = {
    {TEXT_KEY(archetype, "The name of their archetype."), .required = true},
    {TEXT_KEY(name, "A name for the group, for the timeline and for --set."), .when_absent = "none"},
    {INT_KEY(count, 0, 0, THRONG_MAX_AGENTS, "How many there are."), .when_absent = "one for each position"},
    PLACEMENT_KEYS,
    CONTROL_KEYS,
};
const object_schema thg_io_agents_schema = {"agents", "A group of agents, spawned together.", KEYS(agents_keys),
                                            .def = "spawn_def"};

static const key_schema relocation_keys[] = {{GROUP_KEY}, PLACEMENT_KEYS};
const object_schema thg_io_relocation_schema = {
    "relocation", "Puts a group's live agents somewhere else, at rest.", KEYS(relocation_keys), .def = "spawn_def",
    .omitted =
        (const char *const[]){"user_data", "yaw", "speed_multiplier", "hold_position", "skip_bad_positions", NULL}};

static const key_schema agent_change_keys[] = {
    {GROUP_KEY},
    CONTROL_KEYS,
    {.param = {NESTED(controls, archetype, "The archetype that they become."), .unit = ""},
     .kind = KEY_TEXT,
     .when_absent = "their own"},
    {.param = {NESTED(controls, position, "The position of agents whose position is driven."),
               .type = THRONG_PARAM_VEC3, .unit = "m", .min = -THRONG_MAX_COORDINATE, .max = THRONG_MAX_COORDINATE},
     .when_absent = "their own"},
};
const object_schema thg_io_agent_change_schema = {
    "agent_change", "Writes the given fields of a group's live agents, and leaves the rest.", KEYS(agent_change_keys),
    .def = "spawn_def", .omitted = (const char *const[]){"snap_distance", "skip_bad_positions", NULL}};

#undef KEY_STRUCT

static throng_status read_region_shape(const doc_node *node, region *area)
{
    if (node_has(node, "min") != node_has(node, "max"))
        return BAD_NODE(node, " needs both \"min\" and \"max\", or neither");
    int choice;
    TRY(thg_io_find_exclusive_key(node, (const char *[]){"min", "centre", "outline", NULL}, false, &choice));
    area->shape = choice < 0 ? REGION_WHOLE_LEVEL : choice == 1 ? REGION_DISC : REGION_BOX;
    if (area->shape != REGION_DISC) {
        TRY(thg_io_forbid_key(node, "radius", "the region has no \"centre\""));
        TRY(thg_io_forbid_key(node, "inner_radius", "the region has no \"centre\""));
    }
    doc_node max = thg_io_node_member(node, "max"), inner = thg_io_node_member(node, "inner_radius");
    if (max.value && (area->max.x <= area->min.x || area->max.z <= area->min.z))
        return MUST_BE(&max, "beyond \"min\" in both X and Z");
    if (area->radius > 0 && area->inner_radius >= area->radius) return MUST_BE(&inner, "less than the radius");
    return THRONG_OK;
}

// Reads a region's polygon, if it has one, and makes the region's box its bounds.
static throng_status read_outline(throng_scene *scene, const doc_node *node, region *area)
{
    doc_node outline = thg_io_node_member(node, "outline");
    if (!outline.value) return THRONG_OK;
    TRY(thg_io_read_points(&scene->arena, node, "outline", &area->outline));
    for (int32_t i = 0; i < area->outline.count; i++) {
        throng_vec3 point = area->outline.points[i], low = i ? area->min : point, high = i ? area->max : point;
        area->min = (throng_vec3){fminf(low.x, point.x), low.y, fminf(low.z, point.z)};
        area->max = (throng_vec3){fmaxf(high.x, point.x), high.y, fmaxf(high.z, point.z)};
    }
    bool has_area = area->outline.count >= 3 && area->max.x > area->min.x && area->max.z > area->min.z;
    return has_area ? THRONG_OK : MUST_BE(&outline, "at least three points that enclose some ground");
}

static throng_status read_region(throng_scene *scene, const doc_node *node, region *area)
{
    const char *shorthand = json_string_value(node->value);
    *area = (region){.heights = {-THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE}, .target = NO_INDEX};
    if (!shorthand) {
        TRY(thg_io_read_object(node, &thg_io_region_schema, area, NULL));
        TRY(thg_io_forbid_key(node, "marker", "the scene has no level file"));
        TRY(read_region_shape(node, area));
        TRY(read_outline(scene, node, area));
        if (area->reachable_from)
            TRY(thg_io_names_find_member(&scene->target_names, node, "reachable_from", &area->target));
        if (!scene->level.node) TRY(thg_io_forbid_key(node, "heights", "the scene has no level"));
    } else if (strcmp(shorthand, "reachable") == 0) {
        if (!scene->target_names.count) return BAD_NODE(node, " is \"reachable\", but there is no target to reach");
        area->target = 0;
    } else if (strcmp(shorthand, "walkable") != 0) {
        return MUST_BE(node,
                       "\"reachable\", \"walkable\", a box {\"min\", \"max\"} or a disc {\"centre\", \"radius\"}");
    }
    return THRONG_OK;
}

static throng_status read_placement(throng_scene *scene, const doc_node *node, placement *place)
{
    int choice;
    TRY(thg_io_find_exclusive_key(node, (const char *[]){"positions", "region", NULL}, true, &choice));
    doc_node area = thg_io_node_member(node, "region");
    if (area.value) return read_region(scene, &area, &place->region);
    TRY(thg_io_forbid_key(node, "spacing", "it is for a region, and the positions are given"));
    return thg_io_read_points(&scene->arena, node, "positions", &place->positions);
}

// Reads the keys that spawning, relocating and changing a group have in common.
static throng_status read_group(throng_scene *scene, const doc_node *node, const object_schema *schema,
                                agent_group *group)
{
    *group = (agent_group){.node = thg_io_keep_node(&scene->arena, node),
                           .def = throng_default_spawn_def((throng_archetype_id){1})};
    if (!group->node) return NO_MEMORY(node->error);
    TRY(thg_io_read_new_object(node, schema, group, &group->def));
    agent_controls *controls = &group->controls;
    controls->target_index = NO_INDEX;
    if (controls->target && *controls->target)
        TRY(thg_io_names_find_member(&scene->target_names, node, "target", &controls->target_index));
    if (controls->archetype)
        TRY(thg_io_names_find_member(&scene->archetype_names, node, "archetype", &controls->archetype_index));
    return schema == &thg_io_agent_change_schema ? THRONG_OK : read_placement(scene, node, &group->place);
}

// Refuses an empty list of positions for a group that has agents.
static throng_status check_positions(const doc_node *node, const agent_group *group, int32_t count)
{
    doc_node positions = thg_io_node_member(node, "positions");
    if (!positions.value || group->place.positions.count || !count) return THRONG_OK;
    return BAD_NODE(&positions, " is empty; %d agents need at least one point", count);
}

throng_status thg_io_group_add(throng_scene *scene, const doc_node *node, int32_t *index)
{
    agent_group *group = &scene->groups[scene->group_names.count];
    TRY(read_group(scene, node, &thg_io_agents_schema, group));
    TRY(thg_io_names_find_member(&scene->archetype_names, node, "archetype", &group->archetype_index));
    if (!node_has(node, "count")) {
        if (node_has(node, "region")) return BAD_NODE(node, " needs the key \"count\" beside its region");
        group->count = group->place.positions.count;
    }
    TRY(check_positions(node, group, group->count));
    if (group->count > THRONG_MAX_AGENTS - scene->agent_total)
        return NODE_FAIL(node, THRONG_ERROR_LIMIT, " brings the scene to %d agents; the limit is %d",
                         scene->agent_total + group->count, THRONG_MAX_AGENTS);
    scene->agent_total += group->count;
    return thg_io_names_add(&scene->group_names, node, group->name, index);
}

throng_status thg_io_group_read_change(throng_scene *scene, const doc_node *node, const object_schema *schema,
                                       agent_group *change, int32_t *subject)
{
    TRY(read_group(scene, node, schema, change));
    TRY(thg_io_names_find_member(&scene->group_names, node, "group", subject));
    change->archetype_index = scene->groups[*subject].archetype_index;
    return check_positions(node, change, scene->groups[*subject].count);
}
