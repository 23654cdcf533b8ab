// How crowded the surface is, in square bins of a few cells. Fields count it as cost, and agents can bend away from it.
#ifndef THRONG_NAV_FLOW_CONGESTION_H
#define THRONG_NAV_FLOW_CONGESTION_H

#include "nav/navigation.h"
#include "nav/surface/surface.h"

// All zero is none.
typedef struct congestion {
    uint8_t *densities; // by sheet and bin: from 0 for empty to 255 for a jam
    uint32_t *loads;    // likewise, while it is being measured
    int32_t bin_side;   // in cells
    float extra_cost, bias;
    uint64_t hash;
} congestion;

// Takes the settings up. It holds memory only while one of its two uses is on. False when that is refused.
bool thg_congestion_configure(congestion *self, heap *heap, const surface *surface,
                              const throng_navigation_settings *settings);
// The bytes of `levels`.
size_t thg_congestion_size(const surface *surface);
// Takes the memory for a surface, unless it has it.
bool thg_congestion_allocate(congestion *self, heap *heap, const surface *surface);
void thg_congestion_destroy(congestion *self, heap *heap);

// A measurement adds each body, with the square metres that it counts for, and then ends. That returns whether any
// level has changed.
void thg_congestion_add_body(congestion *self, const surface *surface, world_pos body, float area);
bool thg_congestion_finish_measurement(congestion *self, const surface *surface);

void thg_congestion_raise_costs(const congestion *self, const surface *surface, int32_t index,
                                float costs[WINDOW_CELLS]);

// A unit vector, bent toward the emptier side.
vec2 thg_congestion_bias_direction(const congestion *self, const surface *surface, world_pos at, vec2 direction);

#endif
