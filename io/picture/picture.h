// The parts that pictures are made of.
#ifndef THRONG_IO_PICTURE_PICTURE_H
#define THRONG_IO_PICTURE_PICTURE_H

#include "picture/canvas.h"
#include "throng/io/picture.h"
#include "throng/throng.h"

#define COLOUR_GROUND 0x171b23ffu
#define COLOUR_SOLID 0x3a4352ffu
#define COLOUR_WALL_EDGE 0x66738affu
#define COLOUR_INK 0xe6eaf0ffu
#define COLOUR_PLATE 0x0c0e13d0u

// A rectangle of the ground. Start it as NO_BOUNDS.
typedef struct ground_bounds {
    float min_x, min_z, max_x, max_z;
} ground_bounds;

#define NO_BOUNDS ((ground_bounds){1e9f, 1e9f, -1e9f, -1e9f})

void thg_io_bounds_add(ground_bounds *bounds, throng_vec3 point, float radius);
throng_status thg_io_bounds_add_surface(ground_bounds *bounds, const throng_surface *surface, throng_error *error);

// Copies a caller's def, and checks it.
throng_status thg_io_picture_import_def(const throng_picture_def *given, throng_picture_def *def, throng_error *error);

// Gives a def its height, and turns its view into THRONG_VIEW_AREA round some bounds.
void thg_io_picture_fit_view(throng_picture_def *def, ground_bounds bounds);

// Creates the canvas of a fitted def.
throng_status thg_io_picture_create_canvas(const throng_picture_def *def, throng_colour background,
                                           throng_canvas **canvas, throng_error *error);

// Colours that are easy to tell apart, over and over.
throng_colour thg_io_palette_colour(uint32_t index);

// Draws the walkable ground and its walls on a canvas of COLOUR_SOLID.
throng_status thg_io_draw_level(throng_canvas *canvas, const throng_surface *surface, throng_error *error);

// The level's overlays lie under the bodies, and the agents' over them.
typedef enum overlay_layer { UNDER_BODIES, OVER_BODIES } overlay_layer;

// Draws one layer of a fitted def's overlays, if it has any.
throng_status thg_io_draw_overlays(throng_canvas *canvas, const throng_world *world, const throng_picture_def *picture,
                                   overlay_layer layer, throng_error *error);

// The scale of text that suits a canvas.
float thg_io_label_scale(const throng_canvas *canvas);

// Draws a text on a dark plate, kept within the canvas, and returns the plate's width.
float thg_io_draw_label(throng_canvas *canvas, throng_pixel corner, const char *text, throng_colour colour);

// Draws the entry of the legend that stands on a line, counted from 0 at the top.
void thg_io_draw_legend_entry(throng_canvas *canvas, int line, const char *text, throng_colour colour);

void thg_io_draw_scale_bar(throng_canvas *canvas);

#endif
