// The layout of a picture: its def, the area that it shows, and its labels, legend and scale bar.
#include "picture/picture.h"

#include "support/defs.h"
#include "support/message_text.h"

#include <math.h>

const char *throng_picture_colouring_name(throng_picture_colouring colouring)
{
    static const char *const names[] = {"archetype", "state", "speed", "travel", "rest", "lod", "target"};
    return colouring >= 0 && (size_t)colouring < COUNT_OF(names) ? names[colouring] : NULL;
}

void throng_picture_def_init(throng_picture_def *def, size_t size)
{
    throng_picture_def defaults = {.width = 1600, .height = THRONG_PICTURE_AUTO, .extent = 50, .annotated = true};
    thg_io_init_def(def, size, &defaults, sizeof defaults);
}

static bool is_valid_side(int32_t pixels)
{
    return pixels >= THRONG_MIN_PICTURE_SIDE && pixels <= THRONG_MAX_CANVAS_SIDE;
}

throng_status thg_io_picture_import_def(const throng_picture_def *given, throng_units units, throng_picture_def *def,
                                        throng_error *error)
{
    *def = throng_default_picture_def();
    TRY(thg_io_import_def(given, sizeof *def, def, sizeof *def, error));
    if (!is_valid_side(def->width) || (!is_valid_side(def->height) && def->height != THRONG_PICTURE_AUTO))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "the picture is %d by %d pixels; each side must be from %d to %d",
                    def->width, def->height, THRONG_MIN_PICTURE_SIDE, THRONG_MAX_CANVAS_SIDE);
    if (def->view < THRONG_VIEW_ALL || def->view > THRONG_VIEW_AREA)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "view is %d; it must be a throng_picture_view", def->view);
    if (!throng_picture_colouring_name(def->colouring))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "colouring is %d; it must be a throng_picture_colouring",
                    def->colouring);
    float metres = def->extent / units.per_metre;
    bool is_extent_valid = def->view == THRONG_VIEW_AREA ? metres >= 0.01f && metres <= 1e8f : metres > 0;
    if (!is_extent_valid || !isfinite(def->centre.x + def->centre.z))
        return FAIL(error, THRONG_ERROR_ARGUMENT, "extent is %g; it must be at least 0.01 m, round a finite centre",
                    (double)def->extent);
    return THRONG_OK;
}

void thg_io_bounds_add(ground_bounds *bounds, throng_vec3 point, float radius)
{
    *bounds = (ground_bounds){fminf(bounds->min_x, point.x - radius), fminf(bounds->min_z, point.z - radius),
                              fmaxf(bounds->max_x, point.x + radius), fmaxf(bounds->max_z, point.z + radius)};
}

throng_status thg_io_bounds_add_surface(ground_bounds *bounds, const throng_surface *surface, throng_error *error)
{
    throng_surface_info info = {.size = sizeof info};
    TRY(throng_surface_get_info(surface, &info, error));
    thg_io_bounds_add(bounds, swap_axes(throng_surface_units(surface), info.min), 0);
    thg_io_bounds_add(bounds, swap_axes(throng_surface_units(surface), info.max), 0);
    return THRONG_OK;
}

static int32_t round_side(float pixels) { return (int32_t)fmaxf(roundf(pixels), THRONG_MIN_PICTURE_SIDE); }

void thg_io_picture_fit_view(throng_picture_def *def, throng_units units, ground_bounds bounds)
{
    if (def->view == THRONG_VIEW_AREA) {
        if (def->height == THRONG_PICTURE_AUTO) def->height = def->width;
        return;
    }
    if (bounds.min_x > bounds.max_x) thg_io_bounds_add(&bounds, (throng_vec3){0, 0, 0}, 5 * units.per_metre);
    float width = bounds.max_x - bounds.min_x, depth = bounds.max_z - bounds.min_z;
    float margin = 2 * units.per_metre + 0.04f * fmaxf(width, depth);
    width += margin;
    depth += margin;
    if (def->height == THRONG_PICTURE_AUTO) {
        float longer = (float)def->width, aspect = fminf(fmaxf(depth / width, 0.25f), 4);
        def->height = round_side(longer * fminf(aspect, 1));
        def->width = round_side(longer / fmaxf(aspect, 1));
    }
    def->view = THRONG_VIEW_AREA;
    def->centre = (throng_vec2){(bounds.min_x + bounds.max_x) / 2, (bounds.min_z + bounds.max_z) / 2};
    def->extent = fmaxf(width, depth * (float)def->width / (float)def->height);
}

throng_status thg_io_picture_create_canvas(const throng_picture_def *def, throng_units units, throng_colour background,
                                           throng_canvas **canvas, throng_error *error)
{
    TRY(throng_canvas_create(def->width, def->height, background, canvas, error));
    (*canvas)->units = units;
    throng_canvas_set_view(*canvas, def->centre, (float)def->width / def->extent);
    return THRONG_OK;
}

throng_colour thg_io_palette_colour(uint32_t index)
{
    static const throng_colour colours[] = {0xf2a541ff, 0x4fb8e8ff, 0x7ad17aff, 0xe879b6ff, 0xb09af5ff,
                                            0xf0e16aff, 0x52d6c4ff, 0xf07f6aff, 0xc4ccd8ff, 0xb5935cff};
    return colours[index % COUNT_OF(colours)];
}

float thg_io_label_scale(const throng_canvas *canvas)
{
    return fmaxf(roundf(fmaxf((float)canvas->width, (float)canvas->height) / 800), 1);
}

float thg_io_draw_label(throng_canvas *canvas, throng_pixel corner, const char *text, throng_colour colour)
{
    float scale = thg_io_label_scale(canvas), width = (throng_canvas_text_width(text) + 5) * scale;
    float height = (THRONG_TEXT_HEIGHT + 4) * scale;
    float x = roundf(fmaxf(fminf(corner.x, (float)canvas->width - width), 0));
    float y = roundf(fmaxf(fminf(corner.y, (float)canvas->height - height), 0));
    throng_canvas_fill_rectangle(canvas, (throng_pixel){x, y}, (throng_pixel){x + width, y + height},
                                 COLOUR_LABEL_BACKGROUND);
    throng_canvas_text(canvas, (throng_pixel){x + 3 * scale, y + 3 * scale}, text, scale, colour);
    return width;
}

void thg_io_draw_legend_entry(throng_canvas *canvas, int line, const char *text, throng_colour colour)
{
    float scale = thg_io_label_scale(canvas);
    thg_io_draw_label(canvas, (throng_pixel){4 * scale, (float)(4 + line * (THRONG_TEXT_HEIGHT + 4)) * scale}, text,
                      colour);
}

void thg_io_draw_scale_bar(throng_canvas *canvas)
{
    // The bar is the longest of 1, 2 and 5 times a power of ten that fits in a fifth of the width.
    float pixels_per_metre = canvas->scale * canvas->units.per_metre;
    float max_metres = (float)canvas->width / 5 / pixels_per_metre, power = powf(10, floorf(log10f(max_metres)));
    float metres = power * (max_metres >= 5 * power   ? 5.0f
                            : max_metres >= 2 * power ? 2.0f
                                                      : 1.0f),
          scale = thg_io_label_scale(canvas);
    short_text label = {0};
    thg_io_text_append(&label, "%g m", (double)metres);
    float top = (float)canvas->height - (THRONG_TEXT_HEIGHT + 8) * scale, length = metres * pixels_per_metre;
    float left = 4 * scale + thg_io_draw_label(canvas, (throng_pixel){4 * scale, top}, label.text, COLOUR_TEXT);
    throng_canvas_fill_rectangle(canvas, (throng_pixel){left, top},
                                 (throng_pixel){left + length + 4 * scale, top + (THRONG_TEXT_HEIGHT + 4) * scale},
                                 COLOUR_LABEL_BACKGROUND);
    throng_canvas_fill_rectangle(canvas, (throng_pixel){left + scale, top + 6 * scale},
                                 (throng_pixel){left + scale + length, top + 8 * scale}, COLOUR_TEXT);
}
