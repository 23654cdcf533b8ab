// How crowded the surface is, in square bins of a few cells. Fields count it as cost, and bodies can steer away from
// it.
#ifndef THRONG_NAV_FLOW_CONGESTION_H
#define THRONG_NAV_FLOW_CONGESTION_H

#include "nav/navigation.h"
#include "nav/surface/surface.h"

// All zero means that congestion is off.
typedef struct congestion {
    uint8_t *densities; // by layer and bin: from 0 for empty to 255 for a jam
    uint32_t *loads;    // by layer and bin: the area of the bodies added in this measurement
    int32_t bin_side;   // in cells
    float extra_cost, bias;
    uint64_t hash;
} congestion;

// Applies the settings. Memory is held only while rerouting or the bias is on. Returns false when out of memory.
bool thg_congestion_configure(congestion *self, heap *heap, const surface *surface,
                              const throng_navigation_settings *settings);
// The bytes of `densities`.
size_t thg_congestion_size(const surface *surface);
// Allocates the bins for a surface, unless they exist. Returns false when out of memory.
bool thg_congestion_allocate(congestion *self, heap *heap, const surface *surface);
void thg_congestion_destroy(congestion *self, heap *heap);

// A measurement adds each body, with the square metres that it counts for, and then finishes. Finishing returns whether
// any density has changed.
void thg_congestion_add_body(congestion *self, const surface *surface, world_pos body, float area);
bool thg_congestion_finish_measurement(congestion *self, const surface *surface);

// Multiplies the costs of the window of layer `index` by those of its crowding.
void thg_congestion_raise_costs(const congestion *self, const surface *surface, int32_t index,
                                float costs[WINDOW_CELLS]);

// Bends a unit vector toward the emptier side.
vec2 thg_congestion_bias_direction(const congestion *self, const surface *surface, world_pos at, vec2 direction);

#endif
