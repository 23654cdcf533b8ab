// Posing: where and how a batch of agents is drawn. The kernel is compiled once for each instruction set.
#ifndef THRONG_RENDER_POSING_H
#define THRONG_RENDER_POSING_H

#include "crowd/crowd.h"
#include "gameplay/query/drawn_positions.h"
#include "throng/draw.h"

// One that is this many metres from where its speed would put it starts afresh.
#define TELEPORT_DISTANCE 1.0f
// A multiple of every vector's width.
enum { POSING_BATCH = 64 };

// What posing needs of an archetype.
typedef struct posing_archetype {
    float max_lag; // metres
    float strides_per_metre;
    float packed_row_length; // of the stretch of a row in the grid that five bodies would cover wholly, in its units
    float unused;
} posing_archetype;

// An agent that walks or stands. Its attacks and hits are yet to be shown.
typedef struct posed_agent {
    throng_instance instance;
    vec2 forward; // a unit vector, in place of the yaw
} posed_agent;

typedef struct posing_context {
    const crowd *crowd;
    drawn_positions *drawn;
    float timestep;
    float steps_ahead; // of the last step, in steps: negative to interpolate
    float smoothing, idle_phase;
    bool wants_yaw;           // and not `forward`
    float max_offset_squared; // squared, that any has been drawn from where it is
    // A buffer that is filled in order is fetched as the agents are posed, so that writing them does not wait.
    const char *buffer;
    int32_t stride;
    size_t prefetched_bytes, prefetch_limit; // bytes
    posing_archetype archetypes[THRONG_MAX_ARCHETYPES];
} posing_context;

// Poses up to a batch of agents, and updates their looks. `poses` has room for a whole batch.
typedef void posing_fn(posing_context *self, slot_range slots, posed_agent *poses);

posing_fn thg_kernels_scalar_pose, thg_kernels_sse2_pose, thg_kernels_avx2_pose, thg_kernels_avx512_pose,
    thg_kernels_neon_pose, thg_kernels_wasm_pose;

// Packing is judged by this many bodies on each side in a row of the grid.
enum { ROW_NEIGHBOURS = 2 };

#endif
