// A scene's props, trigger volumes, turrets, directors, spawners and links, its cameras, and the blows of its timeline.
#ifndef THRONG_IO_SCENE_ENTITIES_H
#define THRONG_IO_SCENE_ENTITIES_H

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

extern const device_type thg_io_device_types[DEVICE_KINDS];
extern const form thg_io_prop_schema, thg_io_trigger_schema, thg_io_turret_schema, thg_io_director_schema,
    thg_io_spawner_schema, thg_io_link_schema, thg_io_camera_schema, thg_io_damage_schema, thg_io_blast_schema,
    thg_io_shot_schema, thg_io_repair_schema;

// Each reads some keys over what a def holds, all but the ids of the things that `named` receives.
throng_status thg_io_device_read(const throng_scene *scene, device_kind kind, const node *at, device_def *def,
                                 referents *named);
throng_status thg_io_blow_read(const throng_scene *scene, const node *at, const form *shape, void *def,
                               referents *named);

void thg_io_device_init(device_kind kind, device_def *def);
throng_status thg_io_device_add(throng_scene *scene, device_kind kind, const node *at, int32_t *index);

// Finds the one that a string names, which must not have been removed.
throng_status thg_io_device_find(const throng_scene *scene, device_kind kind, const node *at, int32_t *index);

// About how many agents a director could have alive.
int32_t thg_io_director_room(const throng_director_def *def);

throng_status thg_io_cameras_read(throng_scene *scene, const node *at, camera_list *list);

#endif
