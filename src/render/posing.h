// Posing: where and how a batch of agents is drawn. The kernel is compiled once for each instruction set.
#ifndef THRONG_RENDER_POSING_H
#define THRONG_RENDER_POSING_H

#include "crowd/crowd.h"
#include "gameplay/query/drawn_positions.h"
#include "throng/draw.h"

// An agent that is this many metres from where its velocity would put it has teleported, and its smoothing restarts.
#define TELEPORT_DISTANCE 1.0f
enum {
    POSING_BATCH = 64,  // agents in one call of the kernel; a multiple of every vector's width
    ROW_NEIGHBOURS = 2, // crowd density is judged by this many bodies on each side of an agent, in its row of the grid
};

// What posing needs of an archetype.
typedef struct posing_archetype {
    float max_lag; // metres by which smoothing may move an agent
    float strides_per_metre;
    // In grid units, the length of row whose area 2 * ROW_NEIGHBOURS bodies would cover wholly. That many gaps lie
    // between an agent's outermost neighbours.
    float packed_row_length;
    float padding;
} posing_archetype;

// An agent posed as walking or standing. The caller adds attacks and hits.
typedef struct posed_agent {
    throng_instance instance;
    vec2 forward; // its facing as a unit vector, when the yaw is not wanted
} posed_agent;

// The kernel's inputs and running results, for one frame.
typedef struct posing_context {
    const crowd *crowd;
    drawn_positions *drawn;
    float timestep;           // seconds
    float steps_ahead;        // the drawn time, in steps after the last one; negative to interpolate
    float smoothing;          // seconds by which a packed crowd lags
    float idle_phase;         // of the idle animation, from 0 up to 1, before each agent's own offset
    bool wants_yaw;           // whether to give each instance's yaw, rather than `forward`
    float max_offset_squared; // result: the furthest that any agent was drawn from its position, squared
    // An ungrouped instance buffer is prefetched while the agents are posed, so that writing it does not stall.
    const char *buffer;
    int32_t stride;
    size_t prefetched_bytes, prefetch_limit; // how far into `buffer` prefetching has gone, and may go
    posing_archetype archetypes[THRONG_MAX_ARCHETYPES];
} posing_context;

// Poses up to a batch of agents, and updates their drawn positions. `poses` must have room for a whole batch.
typedef void posing_fn(posing_context *self, slot_range slots, posed_agent *poses);

posing_fn thg_kernels_scalar_pose, thg_kernels_sse2_pose, thg_kernels_avx2_pose, thg_kernels_avx512_pose,
    thg_kernels_neon_pose, thg_kernels_wasm_pose;

#endif
