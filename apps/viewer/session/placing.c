// Turns what the user places, moves and deletes into scene overrides, and into edits of the running world.
#include "session/placing.h"

#include "../../cli/horde.h"
#include "session/override.h"

// The sizes of what is placed, in metres.
#define WALL_THICKNESS 0.6f
#define WALL_HEIGHT 2.0f
#define BARRICADE_HEIGHT 1.2f
#define CRATE_SIZE 1.2f
#define TURRET_HEIGHT 2.5f
#define SPAWNER_RADIUS 2.5f
#define DESTINATION_RADIUS 3.0f
// A new group keeps to the ground within this height of its centre, so that it is on one floor and off the walls.
#define FLOOR_REACH 1.9f
// The square metres that each agent of a group takes when the group is as wide as it needs.
#define LOOSE_AREA_PER_AGENT 1.7f
// The seconds between a turret's shots.
#define TURRET_INTERVAL 0.1f

// The scene's list for each placement_kind, and the word that its names begin with.
static const struct {
    const char *list, *noun;
} kinds[] = {{"agents", "group"},    {"targets", "target"}, {"spawners", "spawner"}, {"props", "wall"},
             {"props", "barricade"}, {"props", "crate"},    {"turrets", "turret"},   {"links", "link"}};

// Lengths are rounded to centimetres, so that the scene stays readable.
static float rounded(float length) { return roundf(100 * length) / 100; }
static vec3 rounded_point(vec3 point) { return v3(rounded(point.x), rounded(point.y), rounded(point.z)); }

static json_t *point_json(vec3 point)
{
    point = rounded_point(point);
    return json_pack("[ooo]", number_json(point.x), number_json(point.y), number_json(point.z));
}

typedef struct undo_title {
    char text[UNDO_TITLE_SIZE];
} undo_title;

static undo_title title_for(const char *verb, const scene_key *key)
{
    undo_title title;
    (void)snprintf(title.text, sizeof title.text, "%.16s %.100s", verb, key_title(key));
    return title;
}

static bool list_has_name(const session *self, const char *list, const char *name)
{
    size_t index;
    const json_t *entry;
    json_array_foreach(json_object_get(self->live.lists, list), index, entry)
    {
        const char *taken = json_string_value(json_object_get(entry, "name"));
        if (taken && strcmp(taken, name) == 0) return true;
    }
    return false;
}

// The key of a new object, with the first free name such as "wall 2". A spawner's director gets the same name.
static scene_key new_key(const session *self, placement_kind kind)
{
    char name[THRONG_NAME_SIZE];
    int number = 0;
    do (void)snprintf(name, sizeof name, "%s %d", kinds[kind].noun, ++number);
    while (list_has_name(self, kinds[kind].list, name) || list_has_name(self, "directors", name) ||
           json_object_get(self->live.added_names, name));
    return key_in_list(kinds[kind].list, 0, name);
}

scene_object placement_outline(const placement *what)
{
    scene_object outline = {.foot = what->from, .half_extents = v3(0.4f, 0.9f, 0.4f)};
    vec3 span = horizontal(sub(what->to, what->from));
    float length = vec3_length(span);
    if (what->kind == PLACE_CRATE) outline.half_extents = v3(CRATE_SIZE / 2, CRATE_SIZE / 2, CRATE_SIZE / 2);
    if (what->kind == PLACE_TURRET) outline.half_extents.y = TURRET_HEIGHT / 2;
    if (what->kind == PLACE_WALL || what->kind == PLACE_BARRICADE) {
        outline.foot = add_scaled(what->from, span, 0.5f);
        outline.yaw = roundf(1000 * direction_to_yaw(span)) / 1000;
        outline.half_extents = scaled(
            v3(WALL_THICKNESS, what->kind == PLACE_WALL ? WALL_HEIGHT : BARRICADE_HEIGHT, length + WALL_THICKNESS),
            0.5f);
    }
    if (what->kind == PLACE_AGENTS) outline.radius = sqrtf((float)what->options.count * LOOSE_AREA_PER_AGENT / PI);
    if (what->kind == PLACE_SPAWNER) outline.radius = SPAWNER_RADIUS;
    if (outline.radius > 0 && length > 0) outline.radius = length;
    if (what->kind == PLACE_TARGET && what->options.is_destination) outline.radius = DESTINATION_RADIUS;
    if (outline.radius > 0) outline.half_extents = v3(0, 0, 0);
    return outline;
}

// Fills in a prop's def, and returns the keys that the scene needs for it.
static const char *const *make_prop(const placement *what, throng_prop_def *def)
{
    static const char *const wall_keys[] = {"kind", "position", "yaw", "half_extents", "blocks_routes", NULL},
                             *const barricade_keys[] = {"position", "yaw", "half_extents", NULL},
                             *const crate_keys[] = {"kind", "position", "half_extents", NULL};
    scene_object outline = placement_outline(what);
    // A wall is a prop, since a prop stops agents with or without a baked surface.
    *def = throng_default_prop_def(what->kind == PLACE_WALL    ? THRONG_PROP_KINEMATIC
                                   : what->kind == PLACE_CRATE ? THRONG_PROP_SLIDING
                                                               : THRONG_PROP_BREAKABLE);
    def->position = rounded_point(offset_y(outline.foot, outline.half_extents.y));
    def->yaw = outline.yaw;
    def->half_extents = rounded_point(outline.half_extents);
    def->blocks_routes = what->kind == PLACE_WALL;
    return what->kind == PLACE_WALL ? wall_keys : what->kind == PLACE_CRATE ? crate_keys : barricade_keys;
}

// Adds a prop, a turret or a link to the running world.
static bool place_entity(session *self, const placement *what, const scene_key *key)
{
    static const char *const turret_keys[] = {"position", "interval", NULL}, *const link_keys[] = {"path", "from", "to",
                                                                                                   NULL};
    new_entity *entity = check_alloc(calloc(1, sizeof *entity));
    entity->list = kinds[what->kind].list;
    memcpy(entity->name, key->name, sizeof entity->name);
    edit change = {.kind = EDIT_ADD_ENTITY, .entity = entity};
    const char *const *keys;
    if (what->kind == PLACE_TURRET) {
        change.object.kind = THRONG_KIND_TURRET, keys = turret_keys;
        entity->def.turret = throng_default_turret_def();
        entity->def.turret.position = rounded_point(offset_y(what->from, TURRET_HEIGHT));
        entity->def.turret.interval = TURRET_INTERVAL;
    } else if (what->kind == PLACE_LINK) {
        change.object.kind = THRONG_KIND_LINK, keys = link_keys;
        entity->def.link = throng_default_link_def(rounded_point(what->from), rounded_point(what->to));
        entity->def.link.path = what->options.link_path;
    } else {
        change.object.kind = THRONG_KIND_PROP, keys = make_prop(what, &entity->def.prop);
    }
    json_t *entry = json_pack("{ss}", "name", key->name);
    for (; *keys; keys++) json_object_set_new(entry, *keys, parameter_json(change.object, &entity->def, *keys));
    change.scene_override = make_override(entity->list, "-", entry);
    if (!session_edit_and_record(self, change, title_for("place", key).text, false)) return false;
    json_object_set_new(self->live.added_names, key->name, json_true());
    return true;
}

// The name of the archetype that was chosen. A scene that has none gets the horde's.
static json_t *archetype_json(const session *self, int32_t index, string_list *changes)
{
    throng_archetype_def def = throng_default_archetype_def();
    if (throng_archetype_get(self->world, (throng_archetype_id){(uint32_t)index + 1}, &def, NULL) == THRONG_OK)
        return json_string(def.name);
    LIST_ADD(*changes, check_alloc(strdup(HORDE_ARCHETYPE_OVERRIDE)));
    return json_string(HORDE_ARCHETYPE);
}

static json_t *heights_json(float low, float high)
{
    return json_pack("[oo]", number_json(rounded(low)), number_json(rounded(high)));
}

// A region round a point, on that point's floor. With a radius of 0 it grows to hold its agents.
static json_t *disc_json(const session *self, vec3 centre, float radius)
{
    json_t *region = json_pack("{so}", "centre", point_json(centre));
    if (radius > 0) json_object_set_new(region, "radius", number_json(rounded(radius)));
    if (throng_world_surface(self->world))
        json_object_set_new(region, "heights", heights_json(centre.y - FLOOR_REACH, centre.y + FLOOR_REACH));
    return region;
}

bool session_place(session *self, const placement *what, scene_key *placed)
{
    *placed = new_key(self, what->kind);
    if (what->kind > PLACE_SPAWNER) return place_entity(self, what, placed);
    const placement_options *options = &what->options;
    string_list changes = {0};
    json_t *entry = json_pack("{ss}", "name", placed->name), *rest;
    if (what->kind == PLACE_AGENTS) {
        rest = json_pack("{so si so}", "archetype", archetype_json(self, options->archetype, &changes), "count",
                         options->count, "region",
                         disc_json(self, what->from, vec3_length(horizontal(sub(what->to, what->from)))));
    } else if (what->kind == PLACE_SPAWNER) {
        json_t *director = json_pack("{ss so ss so si}", "name", placed->name, "mix",
                                     archetype_json(self, options->archetype, &changes), "mode", "continuous", "rate",
                                     number_json(options->rate), "max_alive", options->count);
        LIST_ADD(changes, make_override("directors", "-", director));
        rest = json_pack("{ss so s[io]}", "director", placed->name, "position", point_json(what->from), "radius", 0,
                         number_json(rounded(placement_outline(what).radius)));
    } else if (options->is_destination) {
        rest = json_pack("{so sb so}", "position", point_json(what->from), "destination", true, "radius",
                         number_json(DESTINATION_RADIUS));
    } else {
        rest = json_pack("{so}", "position", point_json(what->from));
    }
    json_object_update_new(entry, rest);
    LIST_ADD(changes, make_override(kinds[what->kind].list, "-", entry));
    return session_change_scene(self, &changes, title_for("place", placed).text);
}

// Returns a JSON point, or each of an array of points, moved by an offset.
static json_t *shifted_json(const json_t *value, vec3 offset)
{
    if (json_is_number(json_array_get(value, 0))) return point_json(add(point_from_json(value, v3(0, 0, 0)), offset));
    json_t *points = json_array();
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_append_new(points, shifted_json(json_array_get(value, i), offset));
    return points;
}

// Returns a group's region, moved. A region that had no shape becomes a disc.
static json_t *shifted_region(const session *self, const json_t *region, vec3 foot, vec3 offset)
{
    static const char *const point_keys[] = {"centre", "min", "max", "outline"};
    json_t *moved = json_is_object(region) ? json_deep_copy(region) : json_object();
    bool has_shape = false;
    for (size_t i = 0; i < COUNT_OF(point_keys); i++) {
        const json_t *value = json_object_get(region, point_keys[i]);
        if (value) json_object_set_new(moved, point_keys[i], shifted_json(value, offset));
        has_shape |= value != NULL;
    }
    const json_t *heights = json_object_get(region, "heights");
    if (!has_shape) {
        json_object_update_new(moved, disc_json(self, foot, 0));
    } else if (heights) {
        float single = (float)json_number_value(heights);
        vec3 range = point_from_json(heights, v3(single, single, 0));
        json_object_set_new(moved, "heights", heights_json(range.x + offset.y, range.y + offset.y));
    }
    return moved;
}

static bool set_key(session *self, throng_ref object, const char *name, json_t *value, const char *verb)
{
    scene_key key = session_locate(self, object);
    string_list changes = {0};
    LIST_ADD(changes, make_override(key.path, name, value));
    return session_change_scene(self, &changes, title_for(verb, &key).text);
}

bool session_set_group_key(session *self, throng_ref group, const char *name, json_t *value)
{
    return set_key(self, group, name, value, "change");
}

static bool move_entry(session *self, throng_ref object, vec3 foot, vec3 offset)
{
    const json_t *entry = session_entry(self, object), *positions = json_object_get(entry, "positions");
    if (object.kind == KIND_SCENE_COLLIDER) {
        vec3 position = point_from_json(json_object_get(entry, "position"), v3(0, 0, 0));
        return set_key(self, object, "position", point_json(add(position, offset)), "move");
    }
    if (positions) return set_key(self, object, "positions", shifted_json(positions, offset), "move");
    return set_key(self, object, "region", shifted_region(self, json_object_get(entry, "region"), foot, offset),
                   "move");
}

bool session_move_object(session *self, const scene_object *object, vec3 foot)
{
    vec3 offset = sub(foot, object->foot);
    if (object->ref.kind < 0) return move_entry(self, object->ref, foot, offset);
    any_def def;
    if (!editable_get(self->world, NULL, object->ref, &def)) return false;
    const char *name = object->ref.kind != THRONG_KIND_LINK ? "position" : object->is_far_end ? "to" : "from";
    uint32_t field_offset;
    throng_param_find(editable_table(object->ref), name, &field_offset);
    vec3 *position = (void *)((char *)&def + field_offset);
    *position = rounded_point(add(*position, offset));
    // A spawner may take its place from a marker of the level file, and only loading the scene finds that out.
    if (object->ref.kind == THRONG_KIND_SPAWNER) return set_key(self, object->ref, name, point_json(*position), "move");
    scene_key key = session_locate(self, object->ref);
    return session_edit_and_record(self, session_parameter_edit(self, object->ref, &def, name),
                                   title_for("move", &key).text, false);
}

// Finds the director that was placed with a spawner: one of the same name, which no other spawner serves.
static bool find_own_director(const session *self, throng_ref spawner, const scene_key *key, throng_ref *director)
{
    if (throng_stage_find(self->live.history.stage, THRONG_KIND_DIRECTOR, key->name, director, NULL) != THRONG_OK)
        return false;
    ref_list spawners = {0};
    list_entities(self->world, THRONG_KIND_SPAWNER, &spawners);
    bool is_own = true;
    any_def def;
    for (size_t i = 0; i < spawners.count && editable_get(self->world, NULL, spawners.items[i], &def); i++)
        is_own &= (def.spawner.director.index == director->index) == refs_equal(spawners.items[i], spawner);
    free(spawners.items);
    return is_own;
}

// The override that removes an entry, or the whole action of the timeline that adds it.
static char *removal_of(scene_key key)
{
    strrchr(key.path, ']')[1] = 0;
    return make_override(key.path, NULL, json_null());
}

bool session_delete_object(session *self, throng_ref object)
{
    scene_key key = session_locate(self, object);
    if (!*key.path) return false;
    undo_title title = title_for("delete", &key);
    // Nothing in the scene can name what was added since it was loaded, so that can go without a check.
    if (history_find_addition(&self->live.history, object))
        return session_edit_and_record(
            self, (edit){.kind = EDIT_REMOVE_ENTITY, .object = object, .scene_override = removal_of(key)}, title.text,
            false);
    string_list changes = {0};
    LIST_ADD(changes, removal_of(key));
    throng_ref director;
    if (object.kind == THRONG_KIND_SPAWNER && *key.name && strncmp(key.path, "spawners", strlen("spawners")) == 0 &&
        find_own_director(self, object, &key, &director))
        LIST_ADD(changes, removal_of(session_locate(self, director)));
    return session_change_scene(self, &changes, title.text);
}
