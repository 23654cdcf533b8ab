// A short, busy scene that uses every feature: walls, mixed sizes, all the behaviours, LOD, dormancy, and changes of
// every kind while it runs. It is played one call at a time, so that tests can look between the calls. It needs only
// the core library.
#ifndef THRONG_TESTS_SUPPORT_SCENE_H
#define THRONG_TESTS_SUPPORT_SCENE_H

#include "throng/throng.h"

#include <stdbool.h>

enum { SCENE_STEPS = 200, SCENE_CAPACITY = 1500, SCENE_TARGETS = 4, SCENE_MARKED = 60 };

// All zero but for the first two fields is a scene about to begin.
typedef struct scene {
    throng_world *world; // empty, with a capacity of SCENE_CAPACITY
    // Each group has its number of agents divided by this. At 1 the last steps hold enough for every pass to be split.
    int32_t thinning;
    int32_t next_cue;
    bool prey_has_moved; // since the last step
    throng_target_id targets[SCENE_TARGETS];
    throng_collider_id gate;
    throng_agent_id marked[SCENE_MARKED]; // agents that later cues act on
} scene;

// Makes the next call. After an error, the next call is the same one again.
throng_status scene_continue(scene *scene);

static inline bool scene_is_over(const scene *scene) { return throng_world_step_count(scene->world) == SCENE_STEPS; }

#endif
