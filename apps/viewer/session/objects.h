// The objects of a scene that the mouse can select, move and delete: groups of agents, targets, spawners, props,
// turrets, links and the scene's own colliders.
#ifndef THRONG_VIEWER_SESSION_OBJECTS_H
#define THRONG_VIEWER_SESSION_OBJECTS_H

#include "session/editable.h"

#include <jansson.h>

struct session;

// Kinds of object that only the scene knows. The reference's index is the entry's, in "agents" or "level.colliders".
enum { KIND_GROUP = -4, KIND_SCENE_COLLIDER = -5 };

// An object and its outline: a box that stands on `foot`, or else a disc or a rectangle on the ground round it.
typedef struct scene_object {
    throng_ref ref;
    bool is_far_end; // A link is two objects, one for each end. This is the one at `to`.
    vec3 foot;
    float yaw;
    vec3 half_extents;    // Y is 0 for an area on the ground.
    float radius;         // Above 0 for a disc.
    int32_t spawn_number; // For a group: that of the first agent after its own.
} scene_object;

typedef LIST(scene_object) object_list;

// Where a scene describes an object.
typedef struct scene_key {
    char path[2 * THRONG_NAME_SIZE]; // For an override, such as "props[gate]" or "props[2]". Empty if it has none.
    char name[THRONG_NAME_SIZE];     // Empty if it has none.
} scene_key;

// Lists a scene's groups and colliders, which do not move. `lists` is loaded_scene's, and the stage must not have run.
void list_fixed_objects(const json_t *lists, const throng_stage *stage, object_list *objects);

// Replaces a list's contents with the objects of a live scene, as they are now.
void session_list_objects(const struct session *self, object_list *objects);

// Reads an object again by its `ref` and `is_far_end`. Returns false if it is gone.
bool session_refresh_object(const struct session *self, scene_object *object);

// The object at a key's path, or the group that an agent started in. Each returns one of kind 0 if there is none.
scene_object session_find_object(const struct session *self, const char *path);
scene_object session_group_of(const struct session *self, throng_agent_id agent);

// The key of an entry of one of the scene's lists. It goes by name where it can, so that it outlives edits of the file.
scene_key key_in_list(const char *list, size_t index, const char *name);

// The key of an object, or of any other entity that the scene or the user added.
scene_key session_locate(const struct session *self, throng_ref object);

// What the user is told that an object is called: its name, or else its key.
static inline const char *key_title(const scene_key *key) { return *key->name ? key->name : key->path; }

// The scene's entry for a group or a collider, as it was loaded.
json_t *session_entry(const struct session *self, throng_ref object);

// A JSON point, or `fallback` if the value is not one.
vec3 point_from_json(const json_t *value, vec3 fallback);

#endif
