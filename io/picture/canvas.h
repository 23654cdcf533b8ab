// The inside of a canvas, for the code that paints whole layers.
#ifndef THRONG_IO_PICTURE_CANVAS_H
#define THRONG_IO_PICTURE_CANVAS_H

#include "support/error.h"
#include "throng/io/canvas.h"

struct throng_canvas {
    int32_t width, height;
    throng_vec2 centre;
    float scale;
    uint8_t *pixels;
};

// Many rectangles that are laid on a canvas as one, so that no seam shows where two share a pixel.
typedef struct mosaic {
    throng_canvas *canvas;
    uint16_t (*sums)[4]; // For each pixel: red, green and blue times coverage, and the coverage.
} mosaic;

throng_status thg_io_coverage_layer_create(mosaic *self, throng_canvas *canvas, throng_error *error);
void thg_io_coverage_layer_add(mosaic *self, throng_pixel min, throng_pixel max, throng_colour colour);

// Lays what has been added on the canvas, and starts again.
void thg_io_coverage_layer_flush(mosaic *self);
void thg_io_coverage_layer_free(mosaic *self);

// From `a` at a share of 0 to `b` at 1, alpha included.
throng_colour thg_io_colour_mix(throng_colour a, throng_colour b, float share);

static inline throng_colour colour_with_alpha(throng_colour colour, uint8_t alpha) { return (colour & ~0xffu) | alpha; }

#endif
