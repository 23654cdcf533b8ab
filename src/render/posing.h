// Posing: where and how a batch of agents is drawn. The kernel is compiled once for each instruction set.
#ifndef THRONG_PLAY_POSING_H
#define THRONG_PLAY_POSING_H

#include "crowd/crowd.h"
#include "play/looks.h"
#include "throng/draw.h"

// One that is this many metres from where its speed would put it starts afresh.
#define JUMP_DISTANCE 1.0f
// A multiple of every vector's width.
enum { POSING_BATCH = 64 };

// What posing needs of an archetype.
typedef struct build {
    float most_lag; // metres
    float strides_per_metre;
    float packed_length; // of the stretch of a row in the grid that five bodies would cover wholly, in its units
    float unused;
} build;

// An agent that walks or stands. Its attacks and hits are yet to be shown.
typedef struct posed {
    throng_instance instance;
    vec2 forward; // a unit vector, in place of the yaw
} posed;

typedef struct posing {
    const crowd *crowd;
    looks *looks;
    float timestep;
    float ahead; // of the last step, in steps: negative to interpolate
    float smoothing, idle_phase;
    bool wants_yaw; // and not `forward`
    float furthest; // squared, that any has been drawn from where it is
    // A buffer that is filled in order is fetched as the agents are posed, so that writing them does not wait.
    const char *buffer;
    int32_t stride;
    size_t warmed, to_warm; // bytes
    build builds[THRONG_MAX_ARCHETYPES];
} posing;

// Poses up to a batch of agents, and updates their looks. `poses` has room for a whole batch.
typedef void posing_fn(posing *self, slot_range slots, posed *poses);

posing_fn throng_kernels_scalar_pose, throng_kernels_sse2_pose, throng_kernels_avx2_pose, throng_kernels_avx512_pose,
    throng_kernels_neon_pose, throng_kernels_wasm_pose;

// Packing is judged by this many bodies on each side in a row of the grid.
enum { ROW_NEIGHBOURS = 2 };

#endif
