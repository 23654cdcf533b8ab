// The objects whose parameters can be edited: the settings, the bake, archetypes and entities. Each is named by a
// throng_ref, and read and written through its parameter table.
#ifndef THRONG_VIEWER_SESSION_EDITABLE_H
#define THRONG_VIEWER_SESSION_EDITABLE_H

#include "world_helpers.h"

// Kinds of object that throng_kind lacks. For an archetype, the reference's index is its id.
enum { KIND_SETTINGS = -1, KIND_BAKE = -2, KIND_ARCHETYPE = -3 };

// The kinds of entity that can be edited, in the order of the panel's list. For X(name, NAME), the library must have
// THRONG_KIND_NAME, throng_name_def and its parameter table, throng_name_get and throng_name_set.
#define EDITABLE_ENTITY_KINDS(X) \
    X(target, TARGET)            \
    X(modifier, MODIFIER)        \
    X(prop, PROP) X(trigger, TRIGGER) X(turret, TURRET) X(director, DIRECTOR) X(spawner, SPAWNER) X(link, LINK)

// Room for the def of any editable object.
typedef union any_def {
    throng_settings settings;
    throng_bake_def bake;
    throng_archetype_def archetype;
#define DEF_MEMBER(name, KIND) throng_##name##_def name;
    EDITABLE_ENTITY_KINDS(DEF_MEMBER)
#undef DEF_MEMBER
} any_def;

// Replaces a list's contents with every editable object of a world.
void editables_list(const throng_world *world, ref_list *objects);

const throng_param_table *editable_table(throng_ref object);

// An object's kind, in `key`, and its name, such as "archetype" and "walker". `stage` may be null.
throng_scene_place editable_title(const throng_world *world, const throng_stage *stage, throng_ref object);

// Reads an object's def, and returns false if the object is gone. A world does not keep the def that it was baked with,
// so the caller passes that as `bake`.
bool editable_get(const throng_world *world, const throng_bake_def *bake, throng_ref object, any_def *def);

// Applies a def to an object. For the bake, it bakes the world again and updates `bake`.
throng_status editable_set(throng_world *world, throng_bake_def *bake, throng_ref object, const any_def *def);

// Whether the user may edit a row: it must be a tunable, and not an object's name or a link's `baked` flag. A group is
// editable if any of its rows is.
bool param_is_editable(const throng_param *row);

#endif
