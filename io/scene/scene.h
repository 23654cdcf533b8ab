// A scene after it has been read: every name is resolved to an index, and every value is checked.
#ifndef THRONG_IO_SCENE_SCENE_H
#define THRONG_IO_SCENE_SCENE_H

#include "scene/arena.h"
#include "scene/entity_kinds.h"
#include "scene/name_index.h"
#include "throng/io/level_file.h"
#include "throng/io/scene.h"
#include "throng/throng.h"
#include "json/object_schema.h"

typedef struct point_list {
    throng_vec3 *points;
    int32_t count;
} point_list;

typedef struct scene_level {
    const doc_node *node;    // Null when the scene has no level.
    throng_level_file *file; // The level's geometry. Null when it has only the scene's own colliders.
    buffer saved_surface;    // The bytes of a saved surface. Empty when the level is to be baked.
    throng_bake_def bake;
    bool is_from_file; // Whether `file` was read from a file, and not made from the scene's rows or city.
    bool baked;        // Whether the level is baked at the start.
} scene_level;

// The keys of a collider, or of a collider's move, that are not fields of a def.
typedef struct collider_keys {
    const char *name;
    throng_vec3 position, rotation_deg;
    float duration;
} collider_keys;

typedef struct rebake_bounds {
    throng_vec3 min, max;
} rebake_bounds;

// A rectangle of new tiles for a level's grid.
typedef struct tile_patch {
    int32_t column, row, columns, rows;
    uint8_t *tiles;
} tile_patch;

typedef struct scene_collider {
    const doc_node *node;
    throng_collider_def def;
    bool removed; // Whether the part of the timeline that has been read so far removes it.
} scene_collider;

typedef struct scene_modifier {
    const doc_node *node;
    throng_modifier_def def;
    int32_t collider; // The index of the collider that it rides on, or NO_INDEX.
    bool removed;     // Whether the part of the timeline that has been read so far removes it.
} scene_modifier;

// `def`, `director` and `removed` follow the timeline as it is read, so that each action is checked against what the
// earlier ones leave.
typedef struct scene_entity {
    const doc_node *node;
    entity_def def;
    int32_t director; // The index of the director that it serves, if its kind serves one.
    bool removed;
} scene_entity;

// The entities of one kind. Those that exist at the start come first, then those that the timeline adds.
typedef struct entity_list {
    name_index names;
    scene_entity *items;
    int32_t initial_count;
} entity_list;

typedef struct scene_camera {
    throng_camera_def def;
    int32_t target; // The index of the target that it follows, or NO_INDEX.
} scene_camera;

typedef struct camera_list {
    scene_camera *items;
    int32_t count;
} camera_list;

typedef struct repair_keys {
    const char *name;
    float health;
} repair_keys;

// How the script moves a target.
typedef struct target_motion {
    point_list path;
    float speed;
    throng_bool loop, roam;
} target_motion;

typedef struct scene_target {
    throng_target_def def;
    target_motion motion;
} scene_target;

typedef enum region_shape { REGION_WHOLE_LEVEL, REGION_BOX, REGION_DISC } region_shape;

// An area of the ground over which agents are placed.
typedef struct region {
    region_shape shape;
    throng_vec3 min, max, centre;
    float radius, inner_radius; // With a radius of 0, the disc grows to hold the agents.
    point_list outline; // If it has points, only the ground within them counts. The shape is then their bounding box.
    const char *marker; // A name that thg_io_resolve_markers has not replaced.
    throng_range heights;
    const char *reachable_from;
    int32_t target; // The index of the target that `reachable_from` names, or NO_INDEX.
} region;

// Where a group's agents go: to the positions in turn or, if there are none, over the region.
typedef struct placement {
    point_list positions;
    region region;
    float spacing; // The distance between agents on a lattice, in metres. With 0 they are scattered.
} placement;

// Values for the writable fields of agents. Only those whose keys the scene gives are written.
typedef struct agent_controls {
    const char *target, *archetype;
    int32_t target_index, archetype_index;
    throng_vec2 velocity, external_steering;
    throng_vec3 position;
    float health, invulnerable_time, scale, awareness;
    throng_drive drive;
    int32_t clip, variant;
    throng_bool hidden;
} agent_controls;

// A group of agents that are spawned together, or a change to such a group.
typedef struct agent_group {
    const doc_node *node;
    const char *name, *archetype;
    int32_t archetype_index;
    int32_t count;
    placement place;
    agent_controls controls;
    throng_spawn_def def;
} agent_group;

// An order of the timeline. Its victim has an id only once a stage runs.
typedef struct scene_order {
    throng_order_def def;
    throng_kind victim_kind; // THRONG_KIND_AGENT stands for the first agent of a group.
    int32_t victim;          // The index of the target, the prop or the group.
} scene_order;

// What an action does. The order is that of the keys of an action in timeline.c.
typedef enum action_kind {
    ACTION_SPAWN,
    ACTION_DESPAWN,
    ACTION_RELOCATE,
    ACTION_SET_AGENTS,
    ACTION_ORDER,
    ACTION_NOISE,
    ACTION_SHIFT_ORIGIN,
    ACTION_ADD_TARGET,
    ACTION_SET_TARGET,
    ACTION_REMOVE_TARGET,
    ACTION_SET_ARCHETYPES,
    ACTION_SET_SETTINGS,
    ACTION_SET_POINTS_OF_INTEREST,
    ACTION_BAKE,
    ACTION_ISOLATE,
    ACTION_REBAKE,
    ACTION_SET_TILES,
    ACTION_ADD_COLLIDER,
    ACTION_MOVE_COLLIDER,
    ACTION_REMOVE_COLLIDER,
    ACTION_ADD_MODIFIER,
    ACTION_SET_MODIFIER,
    ACTION_REMOVE_MODIFIER,
    ACTION_SET_CAMERAS,
    ACTION_DAMAGE,
    ACTION_BLAST,
    ACTION_FIRE,
    ACTION_REPAIR_PROP,
    ACTION_TRIGGER_DIRECTOR,
    // These three repeat among the keys, once for each kind of entity.
    ACTION_ADD_ENTITY,
    ACTION_SET_ENTITY,
    ACTION_REMOVE_ENTITY,
} action_kind;

// One entry of the timeline. An action that changes a def is read again when it runs, on top of the def that the world
// has then.
typedef struct timeline_action {
    const doc_node *node; // The value of the action's key.
    action_kind kind;
    int32_t step;
    int32_t subject; // The index of what the action applies to. For ACTION_ISOLATE, the throng_isolation.
    union {
        agent_group *agents; // For ACTION_RELOCATE and ACTION_SET_AGENTS.
        entity_kind entity;  // For the actions that add, set and remove an entity.
        target_motion motion;
        point_list points;
        throng_bake_def bake;
        rebake_bounds corners;
        collider_keys move;
        scene_modifier modifier;
        camera_list cameras;
        repair_keys repair;
        scene_order order;
        throng_noise_def noise;
        throng_vec2 origin;
        tile_patch patch;
    };
} timeline_action;

struct throng_scene {
    document doc;
    memory_arena arena;
    uint32_t digest; // See thg_io_scene_digest.

    int32_t steps;
    throng_world_def world;
    throng_settings settings;
    scene_level level;
    point_list points_of_interest;

    name_index archetype_names, target_names, group_names, collider_names, modifier_names;
    throng_archetype_def *archetypes;
    // In these arrays, the things that exist at the start come first, then those that the timeline adds.
    scene_target *targets;
    agent_group *groups;
    scene_collider *colliders;
    scene_modifier *modifiers;
    scene_modifier
        *latest_modifiers; // The modifiers as the part of the timeline that has been read so far leaves them.
    int32_t initial_target_count, initial_group_count, initial_collider_count, initial_modifier_count;
    entity_list entities[ENTITY_KIND_COUNT];
    camera_list cameras;
    int32_t agent_total;              // The agents of all the groups.
    int64_t thg_io_director_capacity; // An estimate of how many agents the directors can have alive at once.

    timeline_action *actions; // The timeline, in the order in which it runs.
    int32_t action_count;
};

// Fails because the string at a node names something that the timeline has removed.
#define ALREADY_REMOVED(node) \
    BAD_NODE(node, " is %s, which has been removed by then", thg_io_node_value_text(node).text)

// Makes the document of a scene that has a level file and nothing else.
throng_status thg_io_document_from_level_path(document *doc, const char *path, throng_error *error);

// Reads the bytes of a scene file or a built-in scene.
throng_status thg_io_scene_read_file(const char *path, buffer *bytes, throng_error *error);

// Returns the digest by which a saved script recognises the scene with this JSON.
uint32_t thg_io_scene_digest(json_t *root);

// Reads the array of points under a key. An absent array is empty.
throng_status thg_io_read_points(memory_arena *arena, const doc_node *parent, const char *key, point_list *list);

// Reads an array of at most THRONG_MAX_POINTS_OF_INTEREST points.
throng_status thg_io_read_points_of_interest(memory_arena *arena, const doc_node *node, point_list *list);

throng_status thg_io_cameras_read(throng_scene *scene, const doc_node *node, camera_list *list);

extern const object_schema thg_io_scene_schema, thg_io_settings_schema, thg_io_level_schema, thg_io_bake_schema,
    thg_io_profiles_schema, thg_io_archetype_schema, thg_io_target_schema, thg_io_agents_schema,
    thg_io_relocation_schema, thg_io_agent_change_schema, thg_io_action_schema, thg_io_collider_schema,
    thg_io_collider_move_schema, thg_io_modifier_schema, thg_io_order_schema, thg_io_tile_patch_schema,
    thg_io_camera_schema, thg_io_region_schema;

// Whether a point is within a polygon, on the ground plane.
bool thg_io_outline_contains(point_list outline, throng_vec3 point);

// Replaces each name of a marker in the scene's JSON by its position or its shape. The level must have been read.
throng_status thg_io_resolve_markers(const throng_scene *scene, const doc_node *root);

// Whether a path has an extension that only level files have.
bool thg_io_has_level_extension(const char *path);

// Reads the scene's level, and loads the files that it names.
throng_status thg_io_level_read(throng_scene *scene, const doc_node *node);

// Reads a bake's keys into `def`, whose other fields keep their values. Giving a corner makes the bake bounded.
throng_status thg_io_bake_read(const doc_node *node, throng_bake_def *def);

// Reads new tiles for a level that is one tile grid.
throng_status thg_io_level_read_patch(throng_scene *scene, const doc_node *node, tile_patch *patch);
void thg_io_level_free(scene_level *level);

// These find the collider or the modifier that a string names. It must not have been removed.
throng_status thg_io_collider_find(const throng_scene *scene, const doc_node *node, int32_t *index);
throng_status thg_io_modifier_find(const throng_scene *scene, const doc_node *node, int32_t *index);

// Reads a modifier's keys into `modifier`, whose other fields keep their values.
throng_status thg_io_modifier_read(throng_scene *scene, const doc_node *node, scene_modifier *modifier);

// Returns the rotation that turns about Z first, then X, then Y.
throng_quat thg_io_quat_from_euler_degrees(throng_vec3 angles);

// Checks every shared profile, whether or not an archetype uses it.
throng_status thg_io_profiles_check(const doc_node *profiles);

// Reads an archetype's keys into `def`, whose other fields keep their values.
throng_status thg_io_archetype_read(const doc_node *node, throng_archetype_def *def);

// Reads a target's keys into `target`, whose other fields keep their values. A "path" or a "roam" replaces its route.
throng_status thg_io_target_read(throng_scene *scene, const doc_node *node, scene_target *target);

// Whether a target's object has the key "path" or "roam".
bool thg_io_target_has_motion_keys(const doc_node *node);

// These read a new thing into the scene, and give its index.
throng_status thg_io_target_add(throng_scene *scene, const doc_node *node, int32_t *index);
throng_status thg_io_collider_add(throng_scene *scene, const doc_node *node, int32_t *index);
throng_status thg_io_modifier_add(throng_scene *scene, const doc_node *node, int32_t *index);
throng_status thg_io_group_add(throng_scene *scene, const doc_node *node, int32_t *index);

// Reads a relocation or a change of agents. `subject` receives the group that it is for.
throng_status thg_io_group_read_change(throng_scene *scene, const doc_node *node, const object_schema *schema,
                                       agent_group *change, int32_t *subject);

// Reads an order. `group` receives the group that it is for.
throng_status thg_io_order_read(const throng_scene *scene, const doc_node *node, scene_order *order, int32_t *group);

// Reads, sorts and checks the timeline. The rest of the scene must have been read.
throng_status thg_io_timeline_read(throng_scene *scene, const doc_node *node);

#endif
