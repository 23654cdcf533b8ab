// ThrongBake: a baked surface that is kept in a file.
#ifndef THRONG_GODOT_RESOURCES_BAKE_H
#define THRONG_GODOT_RESOURCES_BAKE_H

#include "binding/class.h"

typedef struct bake_resource {
    gd_instance instance;
    gd_value data;  // the bytes of throng_surface_save
    gd_value stamp; // of the colliders that it was baked from
} bake_resource;

extern const gd_class_def bake_class;

#endif
