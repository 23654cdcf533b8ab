// Tracers, sparks and blasts, made from a world's events. They age by simulated time, and never change the world.
#ifndef THRONG_VIEWER_EFFECTS_H
#define THRONG_VIEWER_EFFECTS_H

#include "render/shapes.h"
#include "session/play_mode.h"

typedef enum effect_kind { EFFECT_TRACER, EFFECT_SPARK, EFFECT_SHOCKWAVE } effect_kind;

typedef struct effect {
    effect_kind kind;
    uint32_t colour;
    // A tracer's vector from start to end, a spark's velocity, or in X a shockwave's radius.
    vec3 from, extent;
    double start_time; // In simulated seconds.
    float lifetime;
} effect;

// The live effects. A zeroed struct has none.
typedef struct effects {
    LIST(effect) list;
    double now, shake_time; // When the last step ended, and when a grenade last shook the camera.
    uint32_t rng_state;
} effects;

// Starts the effects for the events of the step that has just run.
void effects_add_from_events(effects *self, const throng_world *world, const play_mode *play);
void effects_add_blast(effects *self, const throng_world *world, vec3 centre, float radius);

// Adds the shapes of the effects at a simulated time, and removes the effects that have ended.
void effects_draw(effects *self, double time, shapes *into);

#endif
