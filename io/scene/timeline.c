// Reading the timeline. Its actions are checked in the order in which they run, each against what the earlier ones
// leave.
#include "scene/entities.h"
#include "support/memory.h"
#include "json/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct entry_keys {
    float time;
    int32_t step;
    const char *despawn, *remove_target, *isolate, *remove_collider, *remove_modifier, *trigger_director,
        *remove_entity;
    throng_vec2 shift_origin;
} entry_keys;

enum {
    TIMING_KEY_COUNT = 2, // The keys "time" and "step".
    KEYS_PER_ENTITY_KIND = ACTION_REMOVE_ENTITY - ACTION_ADD_ENTITY + 1,
    MAX_ISOLATIONS = 32,
};

#define KEY_STRUCT rebake_bounds
static const key_schema rebake_keys[] = {
    {POINT_KEY(min, "The least corner; its Y does not matter."), .required = true},
    {POINT_KEY(max, "The greatest."), .required = true},
};
#undef KEY_STRUCT
static const object_schema rebake_schema = {"rebake", "A part of the level to bake again.", KEYS(rebake_keys)};

static const object_schema noise_schema = {"noise", "A noise that draws agents.", .def = "noise_def"};

#define ENTITY_ACTION_KEYS(enumerator, name, def_type, entity_schema, ...)                              \
    {COMPOUND_KEY("add_" #name, OBJECT, "Adds a " #name "."), .schema = &(entity_schema)},              \
        {COMPOUND_KEY("set_" #name, OBJECT, "Changes the given keys of the " #name " with this name."), \
         .schema = &(entity_schema)},                                                                   \
        {RENAMED_TEXT_KEY("remove_" #name, remove_entity, "Removes the " #name " with this name.")},

#define KEY_STRUCT entry_keys
// The timing keys come first. The rest are in the order of action_kind.
static const key_schema action_keys[] = {
    {FLOAT_KEY(time, "s", 0, 0, 1e6, "When it happens, rounded to a step."), .when_absent = "see step"},
    {INT_KEY(step, 0, 0, INT32_MAX, "How many steps run before it happens."), .when_absent = "see time"},
    {COMPOUND_KEY("spawn", OBJECT, "Spawns a group."), .schema = &thg_io_agents_schema},
    {TEXT_KEY(despawn, "Removes the agents of the group with this name.")},
    {COMPOUND_KEY("relocate", OBJECT, "Moves a group."), .schema = &thg_io_relocation_schema},
    {COMPOUND_KEY("set_agents", OBJECT, "Changes a group's controls."), .schema = &thg_io_agent_change_schema},
    {COMPOUND_KEY("order", OBJECT, "Gives a group an order."), .schema = &thg_io_order_schema},
    {COMPOUND_KEY("noise", OBJECT, "Makes a noise."), .schema = &noise_schema},
    {VEC2_KEY(shift_origin, "m", THRONG_MAX_COORDINATE,
              "Moves the origin there. The scene's points count from it from then on."),
     .when_absent = "none"},
    {COMPOUND_KEY("add_target", OBJECT, "Adds a target."), .schema = &thg_io_target_schema},
    {COMPOUND_KEY("set_target", OBJECT, "Changes the given keys of the target with this name. An empty path stops it."),
     .schema = &thg_io_target_schema},
    {TEXT_KEY(remove_target, "Removes the target with this name.")},
    {COMPOUND_KEY("set_archetypes", MAP, "Changes the given keys of these archetypes."),
     .schema = &thg_io_archetype_schema},
    {COMPOUND_KEY("set_settings", OBJECT, "Changes the given settings, other than the timestep."),
     .schema = &thg_io_settings_schema},
    {COMPOUND_KEY("set_points_of_interest", POINTS, "Replaces the points of interest.")},
    {COMPOUND_KEY("bake", OBJECT, "Bakes the level, with these changes to its bake."), .schema = &thg_io_bake_schema},
    {TEXT_KEY(isolate, "Runs only some behaviours from now on: one by its key, all_but_approach, "
                       "all_but_personal_space, or nothing to run them all again.")},
    {COMPOUND_KEY("rebake", OBJECT, "Bakes a part of the level again."), .schema = &rebake_schema},
    {COMPOUND_KEY("set_tiles", OBJECT, "Replaces a rectangle of the level's tiles."),
     .schema = &thg_io_tile_patch_schema},
    {COMPOUND_KEY("add_collider", OBJECT, "Adds a collider."), .schema = &thg_io_collider_schema},
    {COMPOUND_KEY("move_collider", OBJECT, "Starts a collider moving."), .schema = &thg_io_collider_move_schema},
    {TEXT_KEY(remove_collider, "Removes the collider with this name, and the modifiers that ride on it.")},
    {COMPOUND_KEY("add_modifier", OBJECT, "Adds a flow modifier."), .schema = &thg_io_modifier_schema},
    {COMPOUND_KEY("set_modifier", OBJECT, "Changes the given keys of the modifier with this name."),
     .schema = &thg_io_modifier_schema},
    {TEXT_KEY(remove_modifier, "Removes the modifier with this name.")},
    {COMPOUND_KEY("set_cameras", LIST, "Replaces the cameras."), .schema = &thg_io_camera_schema},
    {COMPOUND_KEY("damage", OBJECT, "Deals a blow to a group or a prop."), .schema = &thg_io_damage_schema},
    {COMPOUND_KEY("blast", OBJECT, "Deals damage over an area."), .schema = &thg_io_blast_schema},
    {COMPOUND_KEY("fire", OBJECT, "Fires a shot."), .schema = &thg_io_shot_schema},
    {COMPOUND_KEY("repair_prop", OBJECT, "Gives health back to a prop."), .schema = &thg_io_repair_schema},
    {TEXT_KEY(trigger_director, "Has the director with this name spawn another batch, or begin its encounter again.")},
    FOR_EACH_ENTITY_KIND(ENTITY_ACTION_KEYS)};
_Static_assert(COUNT_OF(action_keys) == TIMING_KEY_COUNT + ACTION_ADD_ENTITY + KEYS_PER_ENTITY_KIND * ENTITY_KIND_COUNT,
               "each action_kind needs a key");
#undef KEY_STRUCT
const object_schema thg_io_action_schema = {
    "action", "An entry of the timeline: a time or a step, and one thing to do.", KEYS(action_keys)};

// The state that the actions read so far will leave the world in, against which the next one is checked.
typedef struct timeline_state {
    throng_scene *scene;
    throng_settings settings;
    throng_archetype_def *archetypes;
    scene_target *targets;
    bool *target_removed; // Whether each target has been removed.
} timeline_state;

// Reads when an entry runs, and which kind of action it is.
static throng_status read_timing(throng_scene *scene, const doc_node *entry, timeline_action *action)
{
    entry_keys keys;
    TRY(thg_io_read_new_object(entry, &thg_io_action_schema, &keys, NULL));
    int timing, kind;
    TRY(thg_io_find_exclusive_key(entry, (const char *[]){"time", "step", NULL}, true, &timing));
    const char *kinds[COUNT_OF(action_keys) - TIMING_KEY_COUNT + 1] = {0};
    for (size_t i = TIMING_KEY_COUNT; i < COUNT_OF(action_keys); i++)
        kinds[i - TIMING_KEY_COUNT] = action_keys[i].param.name;
    TRY(thg_io_find_exclusive_key(entry, kinds, true, &kind));

    doc_node value = thg_io_node_member(entry, kinds[kind]);
    double step = timing == 0 ? floor((double)keys.time / scene->settings.timestep + 0.5) : keys.step;
    *action = (timeline_action){.node = thg_io_keep_node(&scene->arena, &value),
                                .kind = (action_kind)kind,
                                .step = (int32_t)fmin(step, INT32_MAX)};
    if (kind >= ACTION_ADD_ENTITY) {
        action->kind = (action_kind)(ACTION_ADD_ENTITY + (kind - ACTION_ADD_ENTITY) % KEYS_PER_ENTITY_KIND);
        action->entity = (entity_kind)((kind - ACTION_ADD_ENTITY) / KEYS_PER_ENTITY_KIND);
    }
    if (action->kind == ACTION_SHIFT_ORIGIN) action->origin = keys.shift_origin;
    return action->node ? THRONG_OK : NO_MEMORY(entry->error);
}

// Orders actions by their step, and those of one step as the file does.
static int compare_actions(const void *first, const void *second)
{
    const timeline_action *a = first, *b = second;
    if (a->step != b->step) return a->step < b->step ? -1 : 1;
    return a->node->parent->index < b->node->parent->index ? -1 : 1;
}

static throng_status check_target_exists(const timeline_state *state, const doc_node *node, int32_t target)
{
    if (target == NO_INDEX || !state->target_removed[target]) return THRONG_OK;
    return BAD_NODE(node, " needs the target \"%s\", which has been removed by then",
                    state->scene->targets[target].def.name);
}

static throng_status check_group_targets(const timeline_state *state, const doc_node *node, const agent_group *group)
{
    if (node_has(node, "region")) TRY(check_target_exists(state, node, group->place.region.target));
    return check_target_exists(state, node, group->controls.target_index);
}

static throng_status read_group_change(timeline_state *state, const doc_node *node, const object_schema *schema,
                                       timeline_action *action)
{
    action->agents = thg_io_arena_allocate(&state->scene->arena, 1, sizeof *action->agents);
    if (!action->agents) return NO_MEMORY(node->error);
    TRY(thg_io_group_read_change(state->scene, node, schema, action->agents, &action->subject));
    return check_group_targets(state, node, action->agents);
}

static throng_status read_target_change(timeline_state *state, const doc_node *node, timeline_action *action)
{
    TRY(thg_io_names_find_member(&state->scene->target_names, node, "name", &action->subject));
    TRY(check_target_exists(state, node, action->subject));
    TRY(thg_io_target_read(state->scene, node, &state->targets[action->subject]));
    action->motion = state->targets[action->subject].motion;
    return THRONG_OK;
}

static throng_status read_archetype_changes(timeline_state *state, const doc_node *node)
{
    for (doc_node member = {0}; thg_io_node_next_member(node, &member);) {
        int32_t index;
        TRY(thg_io_names_find(&state->scene->archetype_names, &member, member.key, &index));
        TRY(thg_io_forbid_key(&member, "character", "an archetype keeps the character that it starts with"));
        TRY(thg_io_forbid_key(&member, "colour", "an archetype keeps the colour that it starts with"));
        TRY(thg_io_archetype_read(&member, &state->archetypes[index]));
    }
    return THRONG_OK;
}

static throng_status read_settings_change(timeline_state *state, const doc_node *node)
{
    doc_node timestep = thg_io_node_member(node, "timestep");
    if (timestep.value) return BAD_NODE(&timestep, " cannot change in the timeline, whose times count in it");
    return thg_io_read_object(node, &thg_io_settings_schema, NULL, &state->settings);
}

static throng_status read_isolation(const doc_node *node, timeline_action *action)
{
    const char *names[MAX_ISOLATIONS + 1] = {0};
    for (int32_t i = 0; i < MAX_ISOLATIONS; i++) names[i] = throng_isolation_name(i);
    return thg_io_value_read(node, &(throng_param){.type = THRONG_PARAM_ENUM, .choices = names}, &action->subject);
}

// Reads an action on the level's tiles, colliders or modifiers, or a rebake.
static throng_status read_level_change(throng_scene *scene, const doc_node *node, timeline_action *action)
{
    doc_node name = thg_io_node_member(node, "name");
    switch (action->kind) {
    case ACTION_SET_TILES: return thg_io_level_read_patch(scene, node, &action->patch);
    case ACTION_ADD_COLLIDER: return thg_io_collider_add(scene, node, &action->subject);
    case ACTION_MOVE_COLLIDER:
        TRY(thg_io_read_new_object(node, &thg_io_collider_move_schema, &action->move, NULL));
        return thg_io_collider_find(scene, &name, &action->subject);
    case ACTION_REMOVE_COLLIDER:
        TRY(thg_io_collider_find(scene, node, &action->subject));
        scene->colliders[action->subject].removed = true;
        return THRONG_OK;
    case ACTION_ADD_MODIFIER: return thg_io_modifier_add(scene, node, &action->subject);
    case ACTION_SET_MODIFIER:
        TRY(thg_io_names_find_member(&scene->modifier_names, node, "name", &action->subject));
        TRY(thg_io_modifier_find(scene, &name, &action->subject));
        TRY(thg_io_modifier_read(scene, node, &scene->latest_modifiers[action->subject]));
        action->modifier = scene->latest_modifiers[action->subject];
        return THRONG_OK;
    case ACTION_REMOVE_MODIFIER:
        TRY(thg_io_modifier_find(scene, node, &action->subject));
        scene->latest_modifiers[action->subject].removed = true;
        return THRONG_OK;
    default:
        if (!scene->level.node) return BAD_NODE(node, " would do nothing: the scene has no level");
        return thg_io_read_new_object(node, &rebake_schema, &action->corners, NULL);
    }
}

static throng_status read_entity_change(timeline_state *state, const doc_node *node, timeline_action *action)
{
    int32_t target;
    TRY(thg_io_entity_read_action(state->scene, node, action, &target));
    return check_target_exists(state, node, target);
}

static throng_status read_director_trigger(throng_scene *scene, const doc_node *node, timeline_action *action)
{
    TRY(thg_io_entity_find(scene, ENTITY_DIRECTOR, node, &action->subject));
    const scene_entity *director = &scene->entities[ENTITY_DIRECTOR].items[action->subject];
    scene->thg_io_director_capacity += thg_io_entity_types[ENTITY_DIRECTOR].agent_capacity(&director->def);
    return THRONG_OK;
}

static throng_status read_action(timeline_state *state, const doc_node *node, timeline_action *action)
{
    throng_scene *scene = state->scene;
    switch (action->kind) {
    case ACTION_SPAWN:
        TRY(thg_io_group_add(scene, node, &action->subject));
        return check_group_targets(state, node, &scene->groups[action->subject]);
    case ACTION_DESPAWN:
        return thg_io_names_find(&scene->group_names, node, json_string_value(node->value), &action->subject);
    case ACTION_RELOCATE: return read_group_change(state, node, &thg_io_relocation_schema, action);
    case ACTION_SET_AGENTS: return read_group_change(state, node, &thg_io_agent_change_schema, action);
    case ACTION_ORDER:
        TRY(thg_io_order_read(scene, node, &action->order, &action->subject));
        return check_target_exists(state, node,
                                   action->order.victim_kind == THRONG_KIND_TARGET ? action->order.victim : NO_INDEX);
    case ACTION_NOISE:
        throng_noise_def_init(&action->noise, sizeof action->noise);
        return thg_io_read_object(node, &noise_schema, NULL, &action->noise);
    case ACTION_SHIFT_ORIGIN: return THRONG_OK;
    case ACTION_ADD_TARGET:
        TRY(thg_io_target_add(scene, node, &action->subject));
        state->targets[action->subject] = scene->targets[action->subject];
        return THRONG_OK;
    case ACTION_SET_TARGET: return read_target_change(state, node, action);
    case ACTION_REMOVE_TARGET:
        TRY(thg_io_names_find(&scene->target_names, node, json_string_value(node->value), &action->subject));
        TRY(check_target_exists(state, node, action->subject));
        state->target_removed[action->subject] = true;
        return THRONG_OK;
    case ACTION_SET_ARCHETYPES: return read_archetype_changes(state, node);
    case ACTION_SET_SETTINGS: return read_settings_change(state, node);
    case ACTION_SET_POINTS_OF_INTEREST: return thg_io_read_points_of_interest(&scene->arena, node, &action->points);
    case ACTION_BAKE:
        if (!scene->level.node) return BAD_NODE(node, " would do nothing: the scene has no level");
        action->bake = scene->level.bake;
        return thg_io_bake_read(node, &action->bake);
    case ACTION_ISOLATE: return read_isolation(node, action);
    case ACTION_SET_CAMERAS: return thg_io_cameras_read(scene, node, &action->cameras);
    case ACTION_DAMAGE:
    case ACTION_BLAST:
    case ACTION_FIRE:
    case ACTION_REPAIR_PROP: return thg_io_combat_read_action(scene, node, action);
    case ACTION_TRIGGER_DIRECTOR: return read_director_trigger(scene, node, action);
    case ACTION_ADD_ENTITY:
    case ACTION_SET_ENTITY:
    case ACTION_REMOVE_ENTITY: return read_entity_change(state, node, action);
    default: return read_level_change(scene, node, action);
    }
}

static throng_status read_actions(timeline_state *state, throng_error *error)
{
    const throng_scene *scene = state->scene;
    if (!state->archetypes || !state->targets || !state->target_removed) return NO_MEMORY(error);
    memcpy(state->archetypes, scene->archetypes, (size_t)scene->archetype_names.count * sizeof *scene->archetypes);
    memcpy(state->targets, scene->targets, (size_t)scene->initial_target_count * sizeof *scene->targets);
    for (timeline_action *action = scene->actions; action < scene->actions + scene->action_count; action++) {
        doc_node node = node_with_error(action->node, error);
        TRY(read_action(state, &node, action));
    }
    return THRONG_OK;
}

throng_status thg_io_timeline_read(throng_scene *scene, const doc_node *node)
{
    size_t count = json_array_size(node->value), targets = (size_t)scene->initial_target_count + count;
    scene->actions = thg_io_arena_allocate(&scene->arena, count, sizeof *scene->actions);
    if (!scene->actions) return NO_MEMORY(node->error);
    scene->action_count = (int32_t)count;
    for (size_t i = 0; i < count; i++) {
        doc_node entry = thg_io_node_element(node, i);
        TRY(read_timing(scene, &entry, &scene->actions[i]));
    }
    qsort(scene->actions, count, sizeof *scene->actions, compare_actions);

    timeline_state state = {scene, scene->settings,
                            thg_io_allocate_zeroed((size_t)scene->archetype_names.count, sizeof *state.archetypes),
                            thg_io_allocate_zeroed(targets, sizeof *state.targets),
                            thg_io_allocate_zeroed(targets, sizeof *state.target_removed)};
    throng_status status = read_actions(&state, node->error);
    free(state.archetypes);
    free(state.targets);
    free(state.target_removed);
    return status;
}
