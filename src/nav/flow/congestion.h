// How crowded the surface is, in square bins of a few cells. Fields count it as cost, and agents can bend away from it.
#ifndef THRONG_NAV_CONGESTION_H
#define THRONG_NAV_CONGESTION_H

#include "nav/guide.h"
#include "nav/surface.h"

// All zero is none.
typedef struct congestion {
    uint8_t *levels;  // by sheet and bin: from 0 for empty to 255 for a jam
    uint32_t *loads;  // likewise, while it is being measured
    int32_t bin_side; // in cells
    float extra_cost, bias;
    uint64_t hash;
} congestion;

// Takes the settings up. It holds memory only while one of its two uses is on. False when that is refused.
bool congestion_configure(congestion *self, heap *heap, const surface *surface,
                          const throng_navigation_settings *settings);
// The bytes of `levels`.
size_t congestion_size(const surface *surface);
// Takes the memory for a surface, unless it has it.
bool congestion_open(congestion *self, heap *heap, const surface *surface);
void congestion_destroy(congestion *self, heap *heap);

// A measurement adds each body, with the square metres that it counts for, and then ends. That returns whether any
// level has changed.
void congestion_add(congestion *self, const surface *surface, place body, float area);
bool congestion_end(congestion *self, const surface *surface);

void congestion_raise_costs(const congestion *self, const surface *surface, int32_t index, float costs[WINDOW_CELLS]);

// A unit vector, bent toward the emptier side.
vec2 congestion_bend(const congestion *self, const surface *surface, place at, vec2 direction);

#endif
