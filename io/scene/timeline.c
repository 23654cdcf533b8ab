// The timeline. Its entries are checked in the order in which they run, against what the earlier ones leave.
#include "scene/entities.h"
#include "support/memory.h"
#include "json/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct entry_keys {
    float time;
    int32_t step;
    const char *despawn, *remove_target, *isolate, *remove_collider, *remove_modifier, *trigger_director, *remove_prop,
        *remove_trigger, *remove_turret, *remove_director, *remove_spawner, *remove_link;
    throng_vec2 shift_origin;
} entry_keys;

enum { TIMING_KEYS = 2, MOST_ISOLATIONS = 32 };

#define OWNER corner_keys
static const key_schema corner_key_list[] = {
    {POINT_KEY(min, "The least corner; its Y does not matter."), .required = true},
    {POINT_KEY(max, "The greatest."), .required = true},
};
#undef OWNER
static const form rebake_form = {"rebake", "A part of the level to bake again.", KEYS(corner_key_list)};

static const form noise_form = {"noise", "A noise that draws agents.", .def = "noise_def"};

#define DEVICE_KEYS(kind)                                                                             \
    {SHAPED_KEY("add_" #kind, OBJECT, "Adds a " #kind "."), .form = &thg_io_##kind##_schema},         \
        {SHAPED_KEY("set_" #kind, OBJECT, "Changes the given keys of the " #kind " with this name."), \
         .form = &thg_io_##kind##_schema},                                                            \
    {                                                                                                 \
        TEXT_KEY(remove_##kind, "Removes the " #kind " with this name.")                              \
    }

#define OWNER entry_keys
// After the timing, in the order of action_kind.
static const key_schema action_keys[] = {
    {FLOAT_KEY(time, "s", 0, 0, 1e6, "When it happens, rounded to a step."), .absent = "see step"},
    {INT_KEY(step, 0, 0, INT32_MAX, "How many steps run before it happens."), .absent = "see time"},
    {SHAPED_KEY("spawn", OBJECT, "Spawns a group."), .form = &thg_io_agents_schema},
    {TEXT_KEY(despawn, "Removes the agents of the group with this name.")},
    {SHAPED_KEY("relocate", OBJECT, "Moves a group."), .form = &thg_io_relocation_schema},
    {SHAPED_KEY("set_agents", OBJECT, "Changes a group's controls."), .form = &thg_io_agent_change_schema},
    {SHAPED_KEY("order", OBJECT, "Gives a group a move order."), .form = &thg_io_order_schema},
    {SHAPED_KEY("noise", OBJECT, "Makes a noise."), .form = &noise_form},
    {VEC2_KEY(shift_origin, "m", THRONG_MAX_COORDINATE,
              "Moves the origin there. The scene's points count from it from then on."),
     .absent = "none"},
    {SHAPED_KEY("add_target", OBJECT, "Adds a target."), .form = &thg_io_target_schema},
    {SHAPED_KEY("set_target", OBJECT, "Changes the given keys of the target with this name. An empty path stops it."),
     .form = &thg_io_target_schema},
    {TEXT_KEY(remove_target, "Removes the target with this name.")},
    {SHAPED_KEY("set_archetypes", MAP, "Changes the given keys of these archetypes."),
     .form = &thg_io_archetype_schema},
    {SHAPED_KEY("set_settings", OBJECT, "Changes the given settings, other than the timestep."),
     .form = &thg_io_settings_schema},
    {SHAPED_KEY("set_points_of_interest", POINTS, "Replaces the points of interest.")},
    {SHAPED_KEY("bake", OBJECT, "Bakes the level, with these changes to its bake."), .form = &thg_io_bake_schema},
    {TEXT_KEY(isolate, "Runs only some behaviours from now on: one by its key, all_but_approach, "
                       "all_but_personal_space, or nothing to run them all again.")},
    {SHAPED_KEY("rebake", OBJECT, "Bakes a part of the level again."), .form = &rebake_form},
    {SHAPED_KEY("set_tiles", OBJECT, "Replaces a rectangle of the level's tiles."), .form = &thg_io_tile_patch_schema},
    {SHAPED_KEY("add_collider", OBJECT, "Adds a collider."), .form = &thg_io_collider_schema},
    {SHAPED_KEY("move_collider", OBJECT, "Starts a collider moving."), .form = &thg_io_collider_move_schema},
    {TEXT_KEY(remove_collider, "Removes the collider with this name, and the modifiers that ride on it.")},
    {SHAPED_KEY("add_modifier", OBJECT, "Adds a flow modifier."), .form = &thg_io_modifier_schema},
    {SHAPED_KEY("set_modifier", OBJECT, "Changes the given keys of the modifier with this name."),
     .form = &thg_io_modifier_schema},
    {TEXT_KEY(remove_modifier, "Removes the modifier with this name.")},
    {SHAPED_KEY("set_cameras", LIST, "Replaces the cameras."), .form = &thg_io_camera_schema},
    {SHAPED_KEY("damage", OBJECT, "Deals a blow to a group or a prop."), .form = &thg_io_damage_schema},
    {SHAPED_KEY("blast", OBJECT, "Deals damage over an area."), .form = &thg_io_blast_schema},
    {SHAPED_KEY("fire", OBJECT, "Fires a shot."), .form = &thg_io_shot_schema},
    {SHAPED_KEY("repair_prop", OBJECT, "Gives health back to a prop."), .form = &thg_io_repair_schema},
    {TEXT_KEY(trigger_director, "Has the director with this name spawn another batch, or begin its encounter again.")},
    DEVICE_KEYS(prop),
    DEVICE_KEYS(trigger),
    DEVICE_KEYS(turret),
    DEVICE_KEYS(director),
    DEVICE_KEYS(spawner),
    DEVICE_KEYS(link),
};
#undef OWNER
const form thg_io_action_schema = {"action", "An entry of the timeline: a time or a step, and one thing to do.",
                                   KEYS(action_keys)};

// What the world will hold when an entry runs.
typedef struct forecast {
    throng_scene *scene;
    throng_settings settings;
    throng_archetype_def *archetypes;
    scene_target *targets;
    bool *removed; // By target.
} forecast;

static throng_status read_timing(throng_scene *scene, const node *entry, action *act)
{
    entry_keys own;
    TRY(thg_io_read_new_object(entry, &thg_io_action_schema, &own, NULL));
    int timing, kind;
    TRY(thg_io_find_exclusive_key(entry, (const char *[]){"time", "step", NULL}, true, &timing));
    const char *kinds[COUNT_OF(action_keys) - TIMING_KEYS + 1] = {0};
    for (size_t i = TIMING_KEYS; i < COUNT_OF(action_keys); i++) kinds[i - TIMING_KEYS] = action_keys[i].row.name;
    TRY(thg_io_find_exclusive_key(entry, kinds, true, &kind));

    node value = thg_io_node_member(entry, kinds[kind]);
    double step = timing == 0 ? floor((double)own.time / scene->settings.timestep + 0.5) : own.step;
    *act = (action){
        .at = thg_io_keep_node(scene, &value), .kind = (action_kind)kind, .step = (int32_t)fmin(step, INT32_MAX)};
    if (act->kind == ACTION_SHIFT_ORIGIN) act->origin = own.shift_origin;
    return act->at ? THRONG_OK : NO_MEMORY(entry->error);
}

static int by_step_then_place(const void *first, const void *second)
{
    const action *a = first, *b = second;
    if (a->step != b->step) return a->step < b->step ? -1 : 1;
    return a->at->parent->index < b->at->parent->index ? -1 : 1;
}

static throng_status check_present(const forecast *future, const node *at, int32_t target)
{
    if (target == NONE || !future->removed[target]) return THRONG_OK;
    return BAD_NODE(at, " needs the target \"%s\", which has been removed by then",
                    future->scene->targets[target].def.name);
}

static throng_status check_group_targets(const forecast *future, const node *at, const agent_group *group)
{
    if (node_has(at, "region")) TRY(check_present(future, at, group->place.region.target));
    return check_present(future, at, group->controls.target_index);
}

static throng_status read_group_change(forecast *future, const node *at, const form *shape, action *act)
{
    act->agents = thg_io_scene_allocate(future->scene, 1, sizeof *act->agents);
    if (!act->agents) return NO_MEMORY(at->error);
    TRY(thg_io_group_read_change(future->scene, at, shape, act->agents, &act->subject));
    return check_group_targets(future, at, act->agents);
}

static throng_status read_target_change(forecast *future, const node *at, action *act)
{
    TRY(thg_io_names_find_member(&future->scene->target_names, at, "name", &act->subject));
    TRY(check_present(future, at, act->subject));
    TRY(thg_io_target_read(future->scene, at, &future->targets[act->subject]));
    act->motion = future->targets[act->subject].motion;
    return THRONG_OK;
}

static throng_status read_archetype_changes(forecast *future, const node *at)
{
    for (node member = {0}; thg_io_node_next_member(at, &member);) {
        int32_t index;
        TRY(thg_io_names_find(&future->scene->archetype_names, &member, member.key, &index));
        TRY(thg_io_forbid_key(&member, "character", "an archetype keeps the character that it starts with"));
        TRY(thg_io_forbid_key(&member, "colour", "an archetype keeps the colour that it starts with"));
        TRY(thg_io_archetype_read(&member, &future->archetypes[index]));
    }
    return THRONG_OK;
}

static throng_status read_settings_change(forecast *future, const node *at)
{
    node timestep = thg_io_node_member(at, "timestep");
    if (timestep.value) return BAD_NODE(&timestep, " cannot change in the timeline, whose times count in it");
    return thg_io_read_object(at, &thg_io_settings_schema, NULL, &future->settings);
}

static throng_status read_isolation(const node *at, action *act)
{
    const char *names[MOST_ISOLATIONS + 1] = {0};
    for (int32_t i = 0; i < MOST_ISOLATIONS; i++) names[i] = throng_isolation_name(i);
    return thg_io_value_read(at, &(throng_param){.type = THRONG_PARAM_ENUM, .choices = names}, &act->subject);
}

static throng_status read_level_change(throng_scene *scene, const node *at, action *act)
{
    node name = thg_io_node_member(at, "name");
    switch (act->kind) {
    case ACTION_SET_TILES: return thg_io_level_read_patch(scene, at, &act->patch);
    case ACTION_ADD_COLLIDER: return thg_io_collider_add(scene, at, &act->subject);
    case ACTION_MOVE_COLLIDER:
        TRY(thg_io_read_new_object(at, &thg_io_collider_move_schema, &act->move, NULL));
        return thg_io_collider_find(scene, &name, &act->subject);
    case ACTION_REMOVE_COLLIDER:
        TRY(thg_io_collider_find(scene, at, &act->subject));
        scene->colliders[act->subject].removed = true;
        return THRONG_OK;
    case ACTION_ADD_MODIFIER: return thg_io_modifier_add(scene, at, &act->subject);
    case ACTION_SET_MODIFIER:
        TRY(thg_io_names_find_member(&scene->modifier_names, at, "name", &act->subject));
        TRY(thg_io_modifier_find(scene, &name, &act->subject));
        TRY(thg_io_modifier_read(scene, at, &scene->latest_modifiers[act->subject]));
        act->modifier = scene->latest_modifiers[act->subject];
        return THRONG_OK;
    case ACTION_REMOVE_MODIFIER:
        TRY(thg_io_modifier_find(scene, at, &act->subject));
        scene->latest_modifiers[act->subject].removed = true;
        return THRONG_OK;
    default:
        if (!scene->level.at) return BAD_NODE(at, " would do nothing: the scene has no level");
        return thg_io_read_new_object(at, &rebake_form, &act->corners, NULL);
    }
}

static throng_status read_device_change(forecast *future, const node *at, action *act)
{
    throng_scene *scene = future->scene;
    device_kind kind = (act->kind - ACTION_DEVICES) / VERB_COUNT;
    device_verb verb = (act->kind - ACTION_DEVICES) % VERB_COUNT;
    node name = verb == VERB_REMOVE ? *at : thg_io_node_member(at, "name");
    TRY(verb == VERB_ADD ? thg_io_device_add(scene, kind, at, &act->subject)
                         : thg_io_device_find(scene, kind, &name, &act->subject));
    scene_device *device = &scene->devices[kind].items[act->subject];
    device->removed = verb == VERB_REMOVE;
    if (device->removed) return THRONG_OK;
    referents named;
    const device_def before = device->def;
    TRY(thg_io_device_read(scene, kind, at, &device->def, &named));
    if (kind == DEVICE_PROP && device->def.prop.kind != before.prop.kind)
        return BAD_NODE(at, ": a prop's kind cannot change; remove it, and add another");
    if (kind == DEVICE_DIRECTOR && verb == VERB_SET)
        scene->thg_io_director_room += thg_io_director_room(&device->def.director);
    if (named.director != NONE) device->director = named.director;
    return check_present(future, at, named.target);
}

static throng_status find_breakable(const throng_scene *scene, const node *name, int32_t *index)
{
    TRY(thg_io_device_find(scene, DEVICE_PROP, name, index));
    if (scene->devices[DEVICE_PROP].items[*index].def.prop.kind == THRONG_PROP_BREAKABLE) return THRONG_OK;
    return BAD_NODE(name, " is %s, which is not breakable", thg_io_node_value_text(name).text);
}

static throng_status read_damage(const throng_scene *scene, const node *at, action *act)
{
    node prop = thg_io_node_member(at, "prop");
    int which;
    TRY(thg_io_blow_read(scene, at, &thg_io_damage_schema, &(throng_blow_def){0}, &(referents){0}));
    TRY(thg_io_find_exclusive_key(at, (const char *[]){"group", "prop", NULL}, true, &which));
    return which ? find_breakable(scene, &prop, &act->subject)
                 : thg_io_names_find_member(&scene->group_names, at, "group", &act->subject);
}

static throng_status read_play(throng_scene *scene, const node *at, action *act)
{
    node name = thg_io_node_member(at, "name");
    switch (act->kind) {
    case ACTION_SET_CAMERAS: return thg_io_cameras_read(scene, at, &act->cameras);
    case ACTION_DAMAGE: return read_damage(scene, at, act);
    case ACTION_BLAST:
        return thg_io_blow_read(scene, at, &thg_io_blast_schema, &(throng_blast_def){0}, &(referents){0});
    case ACTION_FIRE: return thg_io_blow_read(scene, at, &thg_io_shot_schema, &(throng_shot_def){0}, &(referents){0});
    case ACTION_REPAIR_PROP:
        TRY(thg_io_read_new_object(at, &thg_io_repair_schema, &act->repair, NULL));
        return find_breakable(scene, &name, &act->subject);
    default:
        TRY(thg_io_device_find(scene, DEVICE_DIRECTOR, at, &act->subject));
        scene->thg_io_director_room +=
            thg_io_director_room(&scene->devices[DEVICE_DIRECTOR].items[act->subject].def.director);
        return THRONG_OK;
    }
}

static throng_status read_action(forecast *future, const node *at, action *act)
{
    throng_scene *scene = future->scene;
    switch (act->kind) {
    case ACTION_SPAWN:
        TRY(thg_io_group_add(scene, at, &act->subject));
        return check_group_targets(future, at, &scene->groups[act->subject]);
    case ACTION_DESPAWN: return thg_io_names_find(&scene->group_names, at, json_string_value(at->value), &act->subject);
    case ACTION_RELOCATE: return read_group_change(future, at, &thg_io_relocation_schema, act);
    case ACTION_SET_AGENTS: return read_group_change(future, at, &thg_io_agent_change_schema, act);
    case ACTION_ORDER: return thg_io_group_read_order(scene, at, &act->order, &act->subject);
    case ACTION_NOISE:
        throng_noise_def_init(&act->noise, sizeof act->noise);
        return thg_io_read_object(at, &noise_form, NULL, &act->noise);
    case ACTION_SHIFT_ORIGIN: return THRONG_OK;
    case ACTION_ADD_TARGET:
        TRY(thg_io_target_add(scene, at, &act->subject));
        future->targets[act->subject] = scene->targets[act->subject];
        return THRONG_OK;
    case ACTION_SET_TARGET: return read_target_change(future, at, act);
    case ACTION_REMOVE_TARGET:
        TRY(thg_io_names_find(&scene->target_names, at, json_string_value(at->value), &act->subject));
        TRY(check_present(future, at, act->subject));
        future->removed[act->subject] = true;
        return THRONG_OK;
    case ACTION_SET_ARCHETYPES: return read_archetype_changes(future, at);
    case ACTION_SET_SETTINGS: return read_settings_change(future, at);
    case ACTION_SET_POINTS_OF_INTEREST: return thg_io_read_points_of_interest(scene, at, &act->points);
    case ACTION_BAKE:
        if (!scene->level.at) return BAD_NODE(at, " would do nothing: the scene has no level");
        act->bake = scene->level.bake;
        return thg_io_bake_read(at, &act->bake);
    case ACTION_ISOLATE: return read_isolation(at, act);
    default: break;
    }
    if (act->kind >= ACTION_DEVICES) return read_device_change(future, at, act);
    return act->kind >= ACTION_SET_CAMERAS ? read_play(scene, at, act) : read_level_change(scene, at, act);
}

static throng_status read_actions(forecast *future, throng_error *error)
{
    const throng_scene *scene = future->scene;
    if (!future->archetypes || !future->targets || !future->removed) return NO_MEMORY(error);
    memcpy(future->archetypes, scene->archetypes, (size_t)scene->archetype_names.count * sizeof *scene->archetypes);
    memcpy(future->targets, scene->targets, (size_t)scene->starting_targets * sizeof *scene->targets);
    for (action *act = scene->actions; act < scene->actions + scene->action_count; act++) {
        node at = node_with_error(act->at, error);
        TRY(read_action(future, &at, act));
    }
    return THRONG_OK;
}

throng_status thg_io_timeline_read(throng_scene *scene, const node *at)
{
    size_t count = json_array_size(at->value), targets = (size_t)scene->starting_targets + count;
    scene->actions = thg_io_scene_allocate(scene, count, sizeof *scene->actions);
    if (!scene->actions) return NO_MEMORY(at->error);
    scene->action_count = (int32_t)count;
    for (size_t i = 0; i < count; i++) {
        node entry = thg_io_node_element(at, i);
        TRY(read_timing(scene, &entry, &scene->actions[i]));
    }
    qsort(scene->actions, count, sizeof *scene->actions, by_step_then_place);

    forecast future = {scene, scene->settings,
                       thg_io_allocate_zeroed((size_t)scene->archetype_names.count, sizeof *future.archetypes),
                       thg_io_allocate_zeroed(targets, sizeof *future.targets),
                       thg_io_allocate_zeroed(targets, sizeof *future.removed)};
    throng_status status = read_actions(&future, at->error);
    free(future.archetypes);
    free(future.targets);
    free(future.removed);
    return status;
}
