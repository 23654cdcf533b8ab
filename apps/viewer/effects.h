// Tracers, sparks and blasts, made from a world's events. They age by its clock, and never touch it.
#ifndef THRONG_VIEWER_EFFECTS_H
#define THRONG_VIEWER_EFFECTS_H

#include "render/shapes.h"
#include "session/play_mode.h"

typedef enum effect_kind { EFFECT_TRACER, EFFECT_SPARK, EFFECT_WAVE } effect_kind;

typedef struct effect {
    effect_kind kind;
    uint32_t colour;
    vec3 from, reach; // To a tracer's end; a spark's velocity; or, in X, a wave's radius.
    double born;      // In simulated seconds.
    float lifetime;
} effect;

// It starts at zero.
typedef struct effects {
    LIST(effect) list;
    double now, shaken; // When the last step ended, and when the ground last shook.
    uint32_t dice;
} effects;

// Takes in the step that has just run.
void effects_observe(effects *self, const throng_world *world, const game *played);
void effects_add_blast(effects *self, const throng_world *world, vec3 centre, float radius);

// At a time in simulated seconds.
void effects_draw(effects *self, double time, shapes *into);

double world_seconds(const throng_world *world);

#endif
