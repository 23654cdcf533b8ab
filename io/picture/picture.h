// What the pictures of worlds and of surfaces share: colours, layout, labels and overlays.
#ifndef THRONG_IO_PICTURE_PICTURE_H
#define THRONG_IO_PICTURE_PICTURE_H

#include "picture/canvas.h"
#include "throng/io/picture.h"
#include "throng/throng.h"

#define COLOUR_GROUND 0x171b23ffu
#define COLOUR_SOLID 0x3a4352ffu
#define COLOUR_WALL_EDGE 0x66738affu
#define COLOUR_TEXT 0xe6eaf0ffu
#define COLOUR_LABEL_BACKGROUND 0x0c0e13d0u

// A rectangle on the ground plane. Initialise it to NO_BOUNDS.
typedef struct ground_bounds {
    float min_x, min_z, max_x, max_z;
} ground_bounds;

#define NO_BOUNDS ((ground_bounds){1e30f, 1e30f, -1e30f, -1e30f})

// Grows bounds to hold a disc round a point whose Y is up.
void thg_io_bounds_add(ground_bounds *bounds, throng_vec3 point, float radius);
throng_status thg_io_bounds_add_surface(ground_bounds *bounds, const throng_surface *surface, throng_error *error);

// Copies a caller's def, and checks it.
throng_status thg_io_picture_import_def(const throng_picture_def *given, throng_units units, throng_picture_def *def,
                                        throng_error *error);

// Resolves a def's automatic height, and turns its view into a THRONG_VIEW_AREA that shows some bounds.
void thg_io_picture_fit_view(throng_picture_def *def, throng_units units, ground_bounds bounds);

// Creates the canvas for a def that thg_io_picture_fit_view has resolved.
throng_status thg_io_picture_create_canvas(const throng_picture_def *def, throng_units units, throng_colour background,
                                           throng_canvas **canvas, throng_error *error);

// Returns one of a repeating series of colours that are easy to tell apart.
throng_colour thg_io_palette_colour(uint32_t index);

// Draws the walkable ground and its walls on a canvas of COLOUR_SOLID.
throng_status thg_io_draw_level(throng_canvas *canvas, const throng_surface *surface, throng_error *error);

// The level's overlays are drawn under the agents, and the agents' own overlays over them.
typedef enum overlay_layer { UNDER_AGENTS, OVER_AGENTS } overlay_layer;

// Draws one layer of the overlays of a def that thg_io_picture_fit_view has resolved, if it has any.
throng_status thg_io_draw_overlays(throng_canvas *canvas, const throng_world *world, const throng_picture_def *picture,
                                   overlay_layer layer, throng_error *error);

// Returns the scale of text that suits the size of a canvas.
float thg_io_label_scale(const throng_canvas *canvas);

// Draws a text on a dark background, moved to stay within the canvas. Returns the width of that background.
float thg_io_draw_label(throng_canvas *canvas, throng_pixel corner, const char *text, throng_colour colour);

// Draws one line of the legend, counted from 0 at the top.
void thg_io_draw_legend_entry(throng_canvas *canvas, int line, const char *text, throng_colour colour);

void thg_io_draw_scale_bar(throng_canvas *canvas);

#endif
