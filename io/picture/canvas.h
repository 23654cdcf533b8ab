// The inside of a canvas, for the code that draws pictures on one.
#ifndef THRONG_IO_PICTURE_CANVAS_H
#define THRONG_IO_PICTURE_CANVAS_H

#include "support/error.h"
#include "support/units.h"
#include "throng/io/canvas.h"

#define FULL_TURN 6.2831853f

struct throng_canvas {
    int32_t width, height;
    throng_vec2 centre; // The point of the world at the centre of the canvas.
    float scale;        // Pixels for each of the world's units.
    uint8_t *pixels;    // Red, green and blue, row by row from the top.
    throng_units units; // Those of the world that it shows.
};

// Accumulates many rectangles, and blends them onto a canvas as one layer, so that no seam shows where two share a
// pixel.
typedef struct coverage_layer {
    throng_canvas *canvas;
    uint16_t (*sums)[4]; // For each pixel: red, green and blue times coverage, and the coverage.
} coverage_layer;

throng_status thg_io_coverage_layer_create(coverage_layer *self, throng_canvas *canvas, throng_error *error);
void thg_io_coverage_layer_add(coverage_layer *self, throng_pixel min, throng_pixel max, throng_colour colour);

// Blends what has been added onto the canvas, and clears the layer.
void thg_io_coverage_layer_flush(coverage_layer *self);
void thg_io_coverage_layer_free(coverage_layer *self);

// Interpolates two colours, alpha included: `a` at a `fraction` of 0, and `b` at 1.
throng_colour thg_io_colour_mix(throng_colour a, throng_colour b, float fraction);

static inline throng_colour colour_with_alpha(throng_colour colour, uint8_t alpha) { return (colour & ~0xffu) | alpha; }

#endif
