// Finds a scene's objects and their outlines. Entities are read from the world; groups and colliders from the scene.
#include "session/session.h"

// In metres: half the width of the box that stands for a turret or the end of a link, and the least radius of an area.
#define HANDLE_SIZE 0.45f
#define MIN_AREA_RADIUS 1.0f

static float number_or(const json_t *value, float fallback)
{
    return json_is_number(value) ? (float)json_number_value(value) : fallback;
}

vec3 point_from_json(const json_t *value, vec3 fallback)
{
    return v3(number_or(json_array_get(value, 0), fallback.x), number_or(json_array_get(value, 1), fallback.y),
              number_or(json_array_get(value, 2), fallback.z));
}

// A group's outline is its region's disc or box. Without one of those, it is the disc round where its agents start.
static scene_object read_group(const json_t *entry, const throng_world *world, const throng_agent_id *agents,
                               int32_t count)
{
    vec3 *starts = check_alloc(calloc((size_t)count + 1, sizeof *starts)), mean = {0, 0, 0};
    throng_agents_read(world, agents, sizeof *agents, count, THRONG_AGENT_POSITION, starts, sizeof *starts, NULL);
    for (int32_t i = 0; i < count; i++) mean = lerp3(mean, starts[i], 1 / (float)(i + 1));
    const json_t *region = json_object_get(entry, "region");
    scene_object group = {.foot = point_from_json(json_object_get(region, "centre"), mean)};
    float radius = MIN_AREA_RADIUS;
    for (int32_t i = 0; i < count; i++)
        radius = fmaxf(radius, vec3_length(horizontal(sub(starts[i], group.foot))) + HANDLE_SIZE);
    free(starts);
    if (!json_object_get(region, "min")) {
        group.radius = number_or(json_object_get(region, "radius"), radius);
        return group;
    }
    vec3 min = point_from_json(json_object_get(region, "min"), mean),
         max = point_from_json(json_object_get(region, "max"), mean);
    group.foot = lerp3(min, max, 0.5f);
    group.foot.y = mean.y;
    group.half_extents = horizontal(scaled(sub(max, min), 0.5f));
    return group;
}

// Reads a collider's upright box. Returns false for ground, and for shapes that are lists of vertices.
static bool read_collider(const json_t *entry, scene_object *collider)
{
    throng_collider_def def = throng_default_collider_def(THRONG_SHAPE_BOX);
    const char *shape = json_string_value(json_object_get(entry, "shape"));
    const json_t *rotation = json_object_get(entry, "rotation");
    vec3 half = point_from_json(json_object_get(entry, "half_extents"), def.half_extents),
         scale = point_from_json(json_object_get(entry, "scale"), def.scale);
    if (shape && strcmp(shape, "box") != 0) {
        float radius = number_or(json_object_get(entry, "radius"), def.radius),
              length = strcmp(shape, "sphere") == 0 ? 0 : number_or(json_object_get(entry, "length"), def.length);
        half = v3(radius, length / 2 + (strcmp(shape, "cylinder") == 0 ? 0 : radius), radius);
    }
    collider->half_extents = v3(fabsf(half.x * scale.x), fabsf(half.y * scale.y), fabsf(half.z * scale.z));
    collider->foot =
        offset_y(point_from_json(json_object_get(entry, "position"), def.position), -collider->half_extents.y);
    collider->yaw =
        point_from_json(json_object_get(entry, "rotation_deg"), v3(0, 0, 0)).y * DEGREE +
        2 * atan2f(number_or(json_object_get(rotation, "y"), 0), number_or(json_object_get(rotation, "w"), 1));
    return !json_object_get(entry, "vertices") && collider->foot.y + 2 * collider->half_extents.y > GROUND_TOP;
}

void list_fixed_objects(const json_t *lists, const throng_stage *stage, object_list *objects)
{
    int32_t spawned, first = 0;
    const throng_agent_id *agents = throng_stage_agents(stage, &spawned);
    size_t index;
    const json_t *entry;
    json_array_foreach(json_object_get(lists, "agents"), index, entry)
    {
        int32_t count = (int32_t)number_or(json_object_get(entry, "count"),
                                           (float)json_array_size(json_object_get(entry, "positions")));
        if (count > spawned - first) count = spawned - first;
        scene_object group = read_group(entry, throng_stage_world(stage), count ? agents + first : NULL, count);
        group.ref = (throng_ref){KIND_GROUP, (uint32_t)index, 0};
        group.spawn_number = first += count;
        LIST_ADD(*objects, group);
    }
    json_array_foreach(json_object_get(lists, "level.colliders"), index, entry)
    {
        scene_object collider = {.ref = {KIND_SCENE_COLLIDER, (uint32_t)index, 0}};
        if (read_collider(entry, &collider)) LIST_ADD(*objects, collider);
    }
}

static void read_spawner(const throng_world *world, const throng_spawner_def *def, scene_object *object)
{
    object->foot = add(carrier_position(world, throng_target_ref(def->follow), 0), def->position);
    if (def->shape == THRONG_SPAWNER_RECTANGLE) {
        object->half_extents = horizontal(def->half_extents);
        return;
    }
    object->radius = fmaxf(def->shape == THRONG_SPAWNER_RING ? def->radius.max : 0, MIN_AREA_RADIUS);
    for (int32_t i = 0; def->shape == THRONG_SPAWNER_POINTS && i < def->point_count; i++)
        object->radius = fmaxf(object->radius, vec3_length(horizontal(def->points[i])));
}

// A turret's box reaches from the ground, or from its carrier's feet, to just over its muzzle.
static void read_turret(const throng_world *world, const throng_turret_def *def, scene_object *object)
{
    vec3 muzzle = add(carrier_position(world, def->carrier, 0), def->position);
    float height = def->carrier.kind ? fmaxf(def->position.y, 0) : height_above_ground(world, muzzle);
    object->foot = offset_y(muzzle, -height);
    object->half_extents = v3(HANDLE_SIZE, (height + HANDLE_SIZE) / 2, HANDLE_SIZE);
}

static bool read_entity(const throng_world *world, scene_object *object)
{
    any_def def;
    if (!editable_get(world, NULL, object->ref, &def)) return false;
    *object = (scene_object){.ref = object->ref, .is_far_end = object->is_far_end};
    switch (object->ref.kind) {
    case THRONG_KIND_TARGET:
        object->foot = def.target.position;
        object->yaw = def.target.yaw;
        // A destination is held by its flag, since its area may be large.
        object->half_extents = def.target.destination
                                   ? v3(HANDLE_SIZE, FLAG_HEIGHT / 2, HANDLE_SIZE)
                                   : v3(def.target.half_width + def.target.radius, def.target.height / 2,
                                        def.target.half_depth + def.target.radius);
        break;
    case THRONG_KIND_PROP:
        object->foot = offset_y(def.prop.position, -def.prop.half_extents.y);
        object->yaw = def.prop.yaw;
        object->half_extents = def.prop.half_extents;
        break;
    case THRONG_KIND_TURRET: read_turret(world, &def.turret, object); break;
    case THRONG_KIND_SPAWNER: read_spawner(world, &def.spawner, object); break;
    default:
        object->foot = object->is_far_end ? def.link.to : def.link.from;
        object->half_extents = v3(HANDLE_SIZE, HANDLE_SIZE, HANDLE_SIZE);
        return !def.link.baked;
    }
    return true;
}

void session_list_objects(const session *self, object_list *objects)
{
    static const throng_kind kinds[] = {THRONG_KIND_TARGET, THRONG_KIND_PROP, THRONG_KIND_TURRET, THRONG_KIND_SPAWNER,
                                        THRONG_KIND_LINK};
    objects->count = 0;
    ref_list entities = {0};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        list_entities(self->world, kinds[kind], &entities);
        for (size_t i = 0; i < entities.count; i++)
            for (int end = 0; end <= (kinds[kind] == THRONG_KIND_LINK); end++) {
                scene_object object = {.ref = entities.items[i], .is_far_end = end};
                if (read_entity(self->world, &object)) LIST_ADD(*objects, object);
            }
    }
    free(entities.items);
    for (size_t i = 0; i < self->live.fixed_objects.count; i++) LIST_ADD(*objects, self->live.fixed_objects.items[i]);
}

bool session_refresh_object(const session *self, scene_object *object)
{
    return object->ref.kind < 0 || (object->ref.kind && read_entity(self->world, object));
}

scene_object session_find_object(const session *self, const char *path)
{
    object_list objects = {0};
    session_list_objects(self, &objects);
    scene_object found = {0};
    for (size_t i = 0; *path && !found.ref.kind && i < objects.count; i++)
        if (strcmp(session_locate(self, objects.items[i].ref).path, path) == 0) found = objects.items[i];
    free(objects.items);
    return found;
}

scene_object session_group_of(const session *self, throng_agent_id agent)
{
    const throng_agent_id *agents = throng_stage_agents(self->live.history.stage, NULL);
    const object_list *fixed = &self->live.fixed_objects;
    int32_t number = 0;
    for (size_t i = 0; agent.generation && i < fixed->count && fixed->items[i].ref.kind == KIND_GROUP; i++)
        for (; number < fixed->items[i].spawn_number; number++)
            if (refs_equal(throng_agent_ref(agents[number]), throng_agent_ref(agent))) return fixed->items[i];
    return (scene_object){0};
}

scene_key key_in_list(const char *list, size_t index, const char *name)
{
    scene_key key = {"", ""};
    (void)snprintf(key.name, sizeof key.name, "%s", name ? name : "");
    // An override would take a name of digits for an index, and could not tell where one with ] or = ends.
    if (name && strspn(name, "0123456789") < strlen(name) && !strpbrk(name, "]="))
        (void)snprintf(key.path, sizeof key.path, "%.40s[%.63s]", list, name);
    else
        (void)snprintf(key.path, sizeof key.path, "%.40s[%zu]", list, index);
    return key;
}

static const char *fixed_list_of(throng_ref object) { return object.kind == KIND_GROUP ? "agents" : "level.colliders"; }

json_t *session_entry(const session *self, throng_ref object)
{
    return json_array_get(json_object_get(self->live.lists, fixed_list_of(object)), object.index);
}

scene_key session_locate(const session *self, throng_ref object)
{
    if (object.kind == KIND_GROUP || object.kind == KIND_SCENE_COLLIDER)
        return key_in_list(fixed_list_of(object), object.index,
                           json_string_value(json_object_get(session_entry(self, object), "name")));
    const edit *addition = history_find_addition(&self->live.history, object);
    if (addition) return key_in_list(addition->entity->list, 0, addition->entity->name);
    scene_key key = {"", ""};
    throng_scene_place place = {.size = sizeof place};
    if (object.kind <= 0 || throng_stage_locate(self->live.history.stage, object, &place, NULL) != THRONG_OK)
        return key;
    // What the timeline adds has a key such as "timeline[4].add_prop", and keeps it.
    char *bracket = strchr(place.key, '[');
    if (strchr(bracket, ']')[1]) {
        memcpy(key.path, place.key, sizeof place.key);
        memcpy(key.name, place.name, sizeof place.name);
        return key;
    }
    *bracket = 0;
    return key_in_list(place.key, strtoul(bracket + 1, NULL, 10), place.name);
}
