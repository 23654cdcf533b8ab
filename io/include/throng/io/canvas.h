/// A canvas: an image to draw anti-aliased shapes and labels on, and to save as a PNG.
///
/// Points and lengths are in pixels, from the top left corner. Shapes are clipped to the canvas, and one that is not
/// finite draws nothing. A canvas also has a view, which maps the ground onto it: X to the right, and Z down.
/// The view of a picture takes its world's units and plane, so in the XY plane Y is down.
#ifndef THRONG_IO_CANVAS_H
#define THRONG_IO_CANVAS_H

#include "throng/types.h"

/// The most pixels along a side of a canvas.
#define THRONG_MAX_CANVAS_SIDE 16384

/// An image being drawn.
typedef struct throng_canvas throng_canvas;

/// A colour, as 0xRRGGBBAA. An alpha of 0xff is opaque.
typedef uint32_t throng_colour;

/// A point on a canvas.
typedef struct throng_pixel {
    float x, y;
} throng_pixel;

/// Creates a canvas of one colour.
THRONG_API throng_status throng_canvas_create(int32_t width, int32_t height, throng_colour background,
                                              throng_canvas **canvas, throng_error *error);

/// Frees a canvas. Null is allowed.
THRONG_API void throng_canvas_destroy(throng_canvas *canvas);

/// The red, green and blue bytes of each pixel, row by row. `width` and `height` receive the size.
THRONG_API const uint8_t *throng_canvas_pixels(const throng_canvas *canvas, int32_t *width, int32_t *height);

/// Writes a canvas as a PNG.
THRONG_API throng_status throng_canvas_save(const throng_canvas *canvas, const char *path, throng_error *error);

/// Puts a point of the ground at the middle of the canvas, at a scale.
THRONG_API void throng_canvas_set_view(throng_canvas *canvas, throng_vec2 centre, float pixels_per_metre);

/// The scale of the view, in pixels a metre.
THRONG_API float throng_canvas_scale(const throng_canvas *canvas);

/// Where the view puts a point of the world.
THRONG_API throng_pixel throng_canvas_project(const throng_canvas *canvas, throng_vec3 point);

/// Fills the upright rectangle from its top left corner to its bottom right.
THRONG_API void throng_canvas_fill_rectangle(throng_canvas *canvas, throng_pixel min, throng_pixel max,
                                             throng_colour colour);

/// Fills a disc. One smaller than a pixel tints in step with its area.
THRONG_API void throng_canvas_fill_disc(throng_canvas *canvas, throng_pixel centre, float radius, throng_colour colour);

/// Fills a convex polygon, whose corners may run either way round.
THRONG_API void throng_canvas_fill_polygon(throng_canvas *canvas, const throng_pixel *corners, int32_t count,
                                           throng_colour colour);

/// Draws a line with round ends.
THRONG_API void throng_canvas_line(throng_canvas *canvas, throng_pixel from, throng_pixel to, float width,
                                   throng_colour colour);

/// Draws an arc from a yaw through a positive sweep, in radians. A sweep of a whole turn or more gives a circle.
THRONG_API void throng_canvas_arc(throng_canvas *canvas, throng_pixel centre, float radius, float yaw, float sweep,
                                  float width, throng_colour colour);

/// The height of a line of text at a scale of 1, in pixels.
#define THRONG_TEXT_HEIGHT 9

/// Draws one line of text from its top left corner. Whole scales are sharpest. A character outside ASCII shows as '?'.
THRONG_API void throng_canvas_text(throng_canvas *canvas, throng_pixel corner, const char *text, float scale,
                                   throng_colour colour);

/// The width of a text at a scale of 1, in pixels.
THRONG_API float throng_canvas_text_width(const char *text);

#endif
