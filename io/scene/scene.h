// A scene as it has been read: every name resolved to an index, and every value checked.
#ifndef THRONG_IO_SCENE_SCENE_H
#define THRONG_IO_SCENE_SCENE_H

#include "throng/io/level_file.h"
#include "throng/io/scene.h"
#include "throng/throng.h"
#include "json/object_schema.h"

// As an index: none.
enum { NONE = -1 };

typedef struct point_list {
    throng_vec3 *points;
    int32_t count;
} point_list;

// Things of one kind by name, in the order in which the scene gives them.
typedef struct name_index {
    const char *kind; // Such as "target".
    json_t *indices;
    int32_t count; // The unnamed included.
} name_index;

typedef struct scene_level {
    const node *at;          // Null when the scene has no level.
    throng_level_file *file; // Null when it has only the scene's own colliders.
    buffer saved_surface;    // Empty when it is to be baked.
    throng_bake_def bake;
    bool baked; // Whether it is baked at the start.
} scene_level;

typedef struct collider_keys {
    const char *name;
    throng_vec3 position, rotation_deg;
    float duration;
} collider_keys;

typedef struct corner_keys {
    throng_vec3 min, max;
} corner_keys;

typedef struct tile_patch {
    int32_t column, row, columns, rows;
    uint8_t *tiles;
} tile_patch;

typedef struct scene_collider {
    const node *at;
    throng_collider_def def;
    bool removed; // By the part of the timeline that has been read, as for a modifier.
} scene_collider;

typedef struct scene_modifier {
    const node *at;
    throng_modifier_def def;
    int32_t collider; // That it rides on, or NONE.
    bool removed;
} scene_modifier;

// In the order in which a stage creates them.
typedef enum device_kind {
    DEVICE_PROP,
    DEVICE_TRIGGER,
    DEVICE_TURRET,
    DEVICE_DIRECTOR,
    DEVICE_SPAWNER,
    DEVICE_LINK,
    DEVICE_KINDS
} device_kind;

typedef struct device_list {
    name_index names;
    struct scene_device *items;
    int32_t starting;
} device_list;

typedef struct scene_camera {
    throng_camera_def def;
    int32_t target; // That it follows, or NONE.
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

typedef enum region_outline { OUTLINE_NONE, OUTLINE_BOX, OUTLINE_DISC } region_outline;

typedef struct region {
    region_outline outline;
    throng_vec3 min, max, centre;
    float radius, inner_radius; // A radius of 0 grows to hold the agents.
    throng_range heights;
    const char *reachable_from;
    int32_t target; // That of `reachable_from`, or NONE.
} region;

// Where some agents go: to the positions in turn, or over the region.
typedef struct placement {
    point_list positions;
    region region;
    float spacing; // Of a lattice; 0 scatters.
} placement;

// The writable fields of agents. Which of them a scene gives is read from its node.
typedef struct agent_controls {
    const char *target, *archetype;
    int32_t target_index, archetype_index;
    throng_vec2 velocity, external_steering;
    throng_vec3 position;
    float health, invulnerable_time, scale, awareness;
    throng_drive drive;
    int32_t clip, variant;
} agent_controls;

// The agents of one spawn.
typedef struct agent_group {
    const node *at;
    const char *name, *archetype;
    int32_t archetype_index;
    int32_t count;
    placement place;
    agent_controls controls;
    throng_spawn_def def;
} agent_group;

// In the order of the keys of a timeline's entry.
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
    ACTION_DEVICES, // The first of a device_verb for each device_kind.
} action_kind;

typedef enum device_verb { VERB_ADD, VERB_SET, VERB_REMOVE, VERB_COUNT } device_verb;

// One entry of the timeline. One that changes a def is read again when it runs, over what the world then holds.
typedef struct action {
    const node *at; // The value of its key.
    action_kind kind;
    int32_t step;
    int32_t subject; // The index of what it acts on, or the isolation.
    union {
        agent_group *agents; // For ACTION_RELOCATE and ACTION_SET_AGENTS.
        target_motion motion;
        point_list points;
        throng_bake_def bake;
        corner_keys corners;
        collider_keys move;
        scene_modifier modifier;
        camera_list cameras;
        repair_keys repair;
        throng_order_def order;
        throng_noise_def noise;
        throng_vec2 origin;
        tile_patch patch;
    };
} action;

struct throng_scene {
    document doc;
    void **blocks; // All that thg_io_scene_allocate has given out.
    size_t block_count, block_capacity;

    int32_t steps;
    throng_world_def world;
    throng_settings settings;
    scene_level level;
    point_list points_of_interest;

    name_index archetype_names, target_names, group_names, collider_names, modifier_names;
    throng_archetype_def *archetypes;
    // Those of the start come first, then those of the timeline.
    scene_target *targets;
    agent_group *groups;
    scene_collider *colliders;
    scene_modifier *modifiers,
        *latest_modifiers; // The second as the part of the timeline that has been read leaves them.
    int32_t starting_targets, starting_groups, starting_colliders, starting_modifiers;
    device_list devices[DEVICE_KINDS];
    camera_list cameras;
    int32_t agent_total;
    int64_t thg_io_director_room; // For the agents that are in no group.

    action *actions; // In the order in which they run.
    int32_t action_count;
};

// The document of the scene that a level file stands for.
throng_status thg_io_document_from_level_path(document *doc, const char *path, throng_error *error);

// The bytes of a scene file or a built-in scene.
throng_status thg_io_scene_read_file(const char *path, buffer *bytes, throng_error *error);

// Zeroed room that lasts as long as the scene, or null.
void *thg_io_scene_allocate(throng_scene *scene, size_t count, size_t item_size);

// Copies a node and the way to it, to last as long as the scene. Null when memory is out.
const node *thg_io_keep_node(throng_scene *scene, const node *at);

// A kept node that reports to another error.
static inline node node_with_error(const node *kept, throng_error *error)
{
    node at = *kept;
    at.error = error;
    return at;
}

// Reads the array of points under a key. An absent one is empty.
throng_status thg_io_read_points(throng_scene *scene, const node *parent, const char *key, point_list *list);

throng_status thg_io_read_points_of_interest(throng_scene *scene, const node *at, point_list *list);

// Gives the next index to a thing, whose name may be null or empty.
throng_status thg_io_names_add(name_index *names, const node *at, const char *name, int32_t *index);

// Finds the thing that a string or a key names.
throng_status thg_io_names_find(const name_index *names, const node *at, const char *name, int32_t *index);

// Finds the thing named by the string under a key, which must be there.
throng_status thg_io_names_find_member(const name_index *names, const node *parent, const char *key, int32_t *index);

extern const form thg_io_scene_schema, thg_io_settings_schema, thg_io_level_schema, thg_io_bake_schema,
    thg_io_profiles_schema, thg_io_archetype_schema, thg_io_target_schema, thg_io_agents_schema,
    thg_io_relocation_schema, thg_io_agent_change_schema, thg_io_action_schema, thg_io_collider_schema,
    thg_io_collider_move_schema, thg_io_modifier_schema, thg_io_order_schema, thg_io_tile_patch_schema;

// Whether a path has the extension of a level file.
bool thg_io_has_level_extension(const char *path);
throng_status thg_io_level_read(throng_scene *scene, const node *at);
// Reads a bake over what `def` holds. Giving a corner makes it bounded.
throng_status thg_io_bake_read(const node *at, throng_bake_def *def);
// Reads new tiles for a level that is one tile grid.
throng_status thg_io_level_read_patch(throng_scene *scene, const node *at, tile_patch *patch);
void thg_io_level_free(scene_level *level);

// Each finds the one that a string names, which must not have been removed.
throng_status thg_io_collider_find(const throng_scene *scene, const node *at, int32_t *index);
throng_status thg_io_modifier_find(const throng_scene *scene, const node *at, int32_t *index);

// Reads a modifier's keys over what `modifier` holds.
throng_status thg_io_modifier_read(throng_scene *scene, const node *at, scene_modifier *modifier);

throng_quat thg_io_quat_from_euler_degrees(throng_vec3 angles);

throng_status thg_io_profiles_check(const node *profiles);

// Reads an archetype over what `def` holds.
throng_status thg_io_archetype_read(const node *at, throng_archetype_def *def);

// Reads a target's keys over what `target` holds. Its motion is replaced if any key of that is given.
throng_status thg_io_target_read(throng_scene *scene, const node *at, scene_target *target);
bool thg_io_target_has_motion_keys(const node *at);

// Each adds to the scene, and gives the index.
throng_status thg_io_target_add(throng_scene *scene, const node *at, int32_t *index);
throng_status thg_io_collider_add(throng_scene *scene, const node *at, int32_t *index);
throng_status thg_io_modifier_add(throng_scene *scene, const node *at, int32_t *index);
throng_status thg_io_group_add(throng_scene *scene, const node *at, int32_t *index);

// Reads a relocation or a change of agents. `subject` receives the group that it is for.
throng_status thg_io_group_read_change(throng_scene *scene, const node *at, const form *shape, agent_group *change,
                                       int32_t *subject);

throng_status thg_io_group_read_order(const throng_scene *scene, const node *at, throng_order_def *def,
                                      int32_t *subject);

throng_status thg_io_timeline_read(throng_scene *scene, const node *at);

#endif
