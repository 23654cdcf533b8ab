// The things whose parameters can be edited, each read and written through its table.
#ifndef THRONG_VIEWER_SESSION_EDITABLE_H
#define THRONG_VIEWER_SESSION_EDITABLE_H

#include "world_helpers.h"

// Beside the kinds of throng_kind. An archetype's id is the reference's index.
enum { KIND_SETTINGS = -1, KIND_BAKE = -2, KIND_ARCHETYPE = -3 };

typedef union any_def {
    throng_settings settings;
    throng_bake_def bake;
    throng_archetype_def archetype;
    throng_target_def target;
    throng_modifier_def modifier;
    throng_prop_def prop;
    throng_trigger_def trigger;
    throng_turret_def turret;
    throng_director_def director;
    throng_spawner_def spawner;
    throng_link_def link;
} any_def;

void subjects_list(const throng_world *world, ref_list *subjects);

const throng_param_table *subject_table(throng_ref subject);

// Such as "archetype walker". `stage` may be null.
throng_scene_place subject_title(const throng_world *world, const throng_stage *stage, throng_ref subject);

// A world does not keep how it was baked, so `bake` does. False if the subject is gone.
bool subject_get(const throng_world *world, const throng_bake_def *bake, throng_ref subject, any_def *def);
throng_status subject_set(throng_world *world, throng_bake_def *bake, throng_ref subject, const any_def *def);

// Whether a row is one to offer: a tunable, and not the name by which a scene knows its subject, nor who made it.
bool row_is_offered(const throng_param *row);

// The override, to be freed, that gives a scene the value which `def` has at a dotted path. Null if the scene does not
// have the subject.
char *subject_assignment(const throng_stage *stage, throng_ref subject, const any_def *def, const char *path);

#endif
