// Short scenes that between them make every tunable matter.
#ifndef THRONG_TESTS_BEHAVIOURS_TUNABLE_SCENES_H
#define THRONG_TESTS_BEHAVIOURS_TUNABLE_SCENES_H

#include "rig/rig.h"

typedef struct tuning {
    throng_settings settings;
    throng_archetype_def archetype;
} tuning;

typedef struct tunable_scene {
    // Turns on what the scene is about, starting from the defaults.
    void (*prepare)(tuning *tuning);
    void (*play)(rig *rig, const throng_archetype_def *def);
} tunable_scene;

extern const tunable_scene tunable_scenes[];
extern const int tunable_scene_count;

#endif
