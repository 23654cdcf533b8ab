// A scene's props, trigger volumes, turrets, directors, spawners and links, its cameras, and the blows of its timeline.
#ifndef THRONG_IO_SCENE_DEVICES_H
#define THRONG_IO_SCENE_DEVICES_H

#include "scene/scene.h"

typedef union device_def {
    throng_prop_def prop;
    throng_trigger_def trigger;
    throng_turret_def turret;
    throng_director_def director;
    throng_spawner_def spawner;
    throng_link_def link;
} device_def;

// The indices of what some keys name. Each is NONE without its key, or with an empty name.
typedef struct referents {
    int32_t target, group, director;
} referents;

typedef struct scene_device {
    const node *at;
    device_def def; // As the part of the timeline that has been read leaves it.
    int32_t director;
    bool removed;
} scene_device;

typedef struct device_type {
    const char *key; // Of their list in a scene.
    const char *target_key;
    const form *form;
    throng_kind kind;
} device_type;

extern const device_type device_types[DEVICE_KINDS];
extern const form prop_form, trigger_form, turret_form, director_form, spawner_form, link_form, camera_form,
    damage_form, blast_form, shot_form, repair_form;

// Each reads some keys over what a def holds, all but the ids of the things that `named` receives.
throng_status device_read(const throng_scene *scene, device_kind kind, const node *at, device_def *def,
                          referents *named);
throng_status blow_read(const throng_scene *scene, const node *at, const form *shape, void *def, referents *named);

void device_init(device_kind kind, device_def *def);
throng_status device_add(throng_scene *scene, device_kind kind, const node *at, int32_t *index);

// Finds the one that a string names, which must not have been removed.
throng_status device_find(const throng_scene *scene, device_kind kind, const node *at, int32_t *index);

// About how many agents a director could have alive.
int32_t director_room(const throng_director_def *def);

throng_status cameras_read(throng_scene *scene, const node *at, camera_list *list);

#endif
