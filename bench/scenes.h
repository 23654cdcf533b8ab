// The scenes that Throng is timed on.
#ifndef THRONG_BENCH_SCENES_H
#define THRONG_BENCH_SCENES_H

#include "contestant.h"

#include <stdbool.h>
#include <throng/throng.h>

#ifdef __cplusplus
extern "C" {
#endif

// A scene being played.
typedef struct stage {
    throng_world *world;
    throng_target_id target;
    void (*direct)(struct stage *stage); // what the game does before each step, or null
    void *script;                        // its data, in one block from allocate
    throng_error error;
} stage;

typedef struct scene {
    const char *name;
    const char *summary;
    void (*build)(stage *stage, const entry *entry, const conditions *conditions);
} scene;

extern const scene scenes[];
extern const int scene_count;

// Quits when there is none of that name.
const scene *find_scene(const char *name);

// Quits unless `status` is THRONG_OK, with the message in the stage or else its world's.
void stage_check(const stage *stage, throng_status status);

// Creates the world, with its target at the origin.
void stage_open(stage *stage, const entry *entry, const conditions *conditions, int capacity);

// Creates an archetype, and spawns one of its agents at each point.
void stage_spawn(stage *stage, const throng_archetype_def *archetype, const throng_vec3 *points, int count);

// Spawns agents of the ring's size and speed, and frees `points`.
void stage_spawn_walkers(stage *stage, throng_vec3 *points, int count);

// The default bake for those agents.
throng_bake_def stage_bake_def(void);
void stage_bake(stage *stage);

// Turns the timing of passes on, if the conditions ask for it.
void stage_time_passes(stage *stage, const conditions *conditions);

// Frees a stage that came from allocate.
void stage_close(stage *stage);

// The scenes that have a file of their own.
void build_battle(stage *stage, const entry *entry, const conditions *conditions);
void build_orders(stage *stage, const entry *entry, const conditions *conditions);
void build_city(stage *stage, const entry *entry, const conditions *conditions);
void build_storeys(stage *stage, const entry *entry, const conditions *conditions);
void build_terrain(stage *stage, const entry *entry, const conditions *conditions);

#ifdef __cplusplus
}
#endif

#endif
