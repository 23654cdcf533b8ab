// Fills a game's instance buffer with the agents and corpses of one frame.
#ifndef THRONG_RENDER_INSTANCES_H
#define THRONG_RENDER_INSTANCES_H

#include "gameplay/gameplay.h"
#include "render/instance_buffer.h"

// The time at which a frame is drawn.
typedef struct frame_time {
    uint64_t step_count;
    float step_fraction; // of a step, that has passed since the last one
    float timestep;      // seconds
} frame_time;

// Writes an instance for each agent and corpse in view, and notes where each agent was drawn. `drawn` must have room
// for the crowd's capacity. Returns how many instances there are, whether or not they fitted.
int32_t thg_write_instances(const crowd *crowd, const gameplay *play, drawn_positions *drawn, frame_time time,
                            throng_simd simd, instance_buffer *out);

// A box round the bodies of the instances that the last draw measured for a declared archetype. It may be empty.
bounds thg_bounds_of_instances(const archetypes *archetypes, const drawn_positions *drawn, int32_t index);

#endif
