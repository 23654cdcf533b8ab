// Places, moves and deletes a live scene's objects. Each of these can be undone and saved.
//
// Props, turrets and links are placed and moved in the running world, and targets are moved there. Any other change
// loads the scene again and starts it from step 0.
#ifndef THRONG_VIEWER_SESSION_PLACING_H
#define THRONG_VIEWER_SESSION_PLACING_H

#include "session/session.h"

typedef enum placement_kind {
    PLACE_AGENTS,
    PLACE_TARGET,
    PLACE_SPAWNER,
    PLACE_WALL,
    PLACE_BARRICADE,
    PLACE_CRATE,
    PLACE_TURRET,
    PLACE_LINK,
} placement_kind;

// What the user can choose before placing something.
typedef struct placement_options {
    int32_t archetype;   // Of a group or a spawner, counted from 0.
    int32_t count;       // The agents in a group, or the most that a spawner keeps alive.
    float rate;          // The agents that a spawner adds each second.
    bool is_destination; // For a target.
    throng_link_path link_path;
} placement_options;

typedef struct placement {
    placement_kind kind;
    // The ends of a wall, a barricade or a link; or the centre of a group or a spawner, and a point on its edge. With
    // the two equal, a group is as wide as it needs. Other kinds use only `from`.
    vec3 from, to;
    placement_options options;
} placement;

// The outline that a placement would have. A link has none but its ends.
scene_object placement_outline(const placement *what);

// Each returns false, with a notice, if the scene refuses the change. `placed` receives the key of the new object.
bool session_place(session *self, const placement *what, scene_key *placed);
bool session_move_object(session *self, const scene_object *object, vec3 foot);
bool session_delete_object(session *self, throng_ref object);

// Sets a key of a group's entry, such as its "count". It takes ownership of the value.
bool session_set_group_key(session *self, throng_ref group, const char *name, json_t *value);

#endif
