// Draws anti-aliased shapes on a canvas. A shape's coverage of a pixel comes from how far inside its edge the pixel's
// centre lies.
#include "picture/canvas.h"

#include "support/memory.h"
#include "support/png_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The pixels from `first` up to, but not including, `end`.
typedef struct pixel_range {
    int32_t first, end;
} pixel_range;

static float clamp01(float value) { return value > 0 ? (value < 1 ? value : 1) : 0; }
static float channel(throng_colour colour, int index) { return (float)(colour >> (24 - 8 * index) & 0xff); }

// Returns the pixels that an interval touches, clipped to `size`. It is empty if either end is NaN.
static pixel_range pixels_between(float low, float high, int32_t size)
{
    if (!(low <= high && high > 0 && low < (float)size)) return (pixel_range){0, 0};
    return (pixel_range){low > 0 ? (int32_t)low : 0, high < (float)size ? (int32_t)high + 1 : size};
}

static uint8_t *pixel_at(const throng_canvas *canvas, int32_t x, int32_t y)
{
    return canvas->pixels + 3 * ((size_t)y * (size_t)canvas->width + (size_t)x);
}

static void blend(throng_canvas *canvas, int32_t x, int32_t y, throng_colour colour, float coverage)
{
    float fraction = clamp01(coverage) * channel(colour, 3) / 255;
    if (fraction <= 0) return;
    uint8_t *pixel = pixel_at(canvas, x, y);
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)((float)pixel[i] + (channel(colour, i) - (float)pixel[i]) * fraction + 0.5f);
}

throng_colour thg_io_colour_mix(throng_colour a, throng_colour b, float fraction)
{
    throng_colour mixed = 0;
    for (int i = 0; i < 4; i++)
        mixed = mixed << 8 | (uint32_t)(channel(a, i) + (channel(b, i) - channel(a, i)) * clamp01(fraction) + 0.5f);
    return mixed;
}

throng_status throng_canvas_create(int32_t width, int32_t height, throng_colour background, throng_canvas **created,
                                   throng_error *error)
{
    REQUIRE(error, created);
    *created = NULL;
    if (width < 1 || height < 1 || width > THRONG_MAX_CANVAS_SIDE || height > THRONG_MAX_CANVAS_SIDE)
        return FAIL(error, THRONG_ERROR_ARGUMENT, "the canvas is %d by %d pixels; each side must be from 1 to %d",
                    width, height, THRONG_MAX_CANVAS_SIDE);
    size_t bytes = 3 * (size_t)width * (size_t)height;
    throng_canvas *canvas = malloc(sizeof *canvas + bytes);
    if (!canvas) return NO_MEMORY(error);
    *canvas = (throng_canvas){width, height, {0, 0}, 1, (uint8_t *)(canvas + 1), METRES_Y_UP};
    for (size_t i = 0; i < bytes; i++) canvas->pixels[i] = (uint8_t)(background >> (24 - 8 * (i % 3)));
    *created = canvas;
    return THRONG_OK;
}

void throng_canvas_destroy(throng_canvas *canvas) { free(canvas); }

const uint8_t *throng_canvas_pixels(const throng_canvas *canvas, int32_t *width, int32_t *height)
{
    if (width) *width = canvas ? canvas->width : 0;
    if (height) *height = canvas ? canvas->height : 0;
    return canvas ? canvas->pixels : NULL;
}

throng_status throng_canvas_save(const throng_canvas *canvas, const char *path, throng_error *error)
{
    REQUIRE(error, canvas);
    REQUIRE(error, path);
    return thg_io_png_write_rgb(path, canvas->pixels, canvas->width, canvas->height, error);
}

void throng_canvas_set_view(throng_canvas *canvas, throng_vec2 centre, float pixels_per_metre)
{
    if (!canvas) return;
    canvas->centre = centre;
    canvas->scale = pixels_per_metre;
}

float throng_canvas_scale(const throng_canvas *canvas) { return canvas ? canvas->scale : 0; }

throng_pixel throng_canvas_project(const throng_canvas *canvas, throng_vec3 point)
{
    if (!canvas) return (throng_pixel){0, 0};
    point = swap_axes(canvas->units, point);
    return (throng_pixel){(float)canvas->width / 2 + (point.x - canvas->centre.x) * canvas->scale,
                          (float)canvas->height / 2 + (point.z - canvas->centre.z) * canvas->scale};
}

// Returns the fraction of the pixel at `index` that lies between two edges.
static float overlap(int32_t index, float low, float high)
{
    return clamp01(fminf(high, (float)index + 1) - fmaxf(low, (float)index));
}

void throng_canvas_fill_rectangle(throng_canvas *canvas, throng_pixel min, throng_pixel max, throng_colour colour)
{
    if (!canvas || !isfinite(min.x + min.y + max.x + max.y)) return;
    pixel_range xs = pixels_between(min.x, max.x, canvas->width), ys = pixels_between(min.y, max.y, canvas->height);
    for (int32_t y = ys.first; y < ys.end; y++)
        for (int32_t x = xs.first; x < xs.end; x++)
            blend(canvas, x, y, colour, overlap(x, min.x, max.x) * overlap(y, min.y, max.y));
}

void throng_canvas_fill_disc(throng_canvas *canvas, throng_pixel centre, float radius, throng_colour colour)
{
    if (!canvas || !isfinite(centre.x + centre.y + radius) || radius <= 0) return;
    if (radius < 1) {
        float half = radius * 0.886227f; // Half the side of a square of the same area.
        throng_canvas_fill_rectangle(canvas, (throng_pixel){centre.x - half, centre.y - half},
                                     (throng_pixel){centre.x + half, centre.y + half}, colour);
        return;
    }
    pixel_range xs = pixels_between(centre.x - radius, centre.x + radius, canvas->width);
    pixel_range ys = pixels_between(centre.y - radius, centre.y + radius, canvas->height);
    for (int32_t y = ys.first; y < ys.end; y++)
        for (int32_t x = xs.first; x < xs.end; x++) {
            float dx = (float)x + 0.5f - centre.x, dy = (float)y + 0.5f - centre.y;
            blend(canvas, x, y, colour, radius + 0.5f - sqrtf(dx * dx + dy * dy));
        }
}

// Returns how far inside a convex polygon a point lies. `winding` is 1 or -1, by the direction in which its corners
// run.
static float depth_in_polygon(const throng_pixel *corners, int32_t count, float winding, float x, float y)
{
    float depth = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        throng_pixel a = corners[i], b = corners[(i + 1) % count];
        float dx = b.x - a.x, dy = b.y - a.y, length = sqrtf(dx * dx + dy * dy);
        if (length > 0) depth = fminf(depth, winding * (dx * (y - a.y) - dy * (x - a.x)) / length);
    }
    return depth;
}

void throng_canvas_fill_polygon(throng_canvas *canvas, const throng_pixel *corners, int32_t count, throng_colour colour)
{
    if (!canvas || !corners || count < 3) return;
    throng_pixel min = corners[0], max = corners[0];
    float area = 0;
    for (int32_t i = 1; i < count; i++) {
        throng_pixel a = corners[i], b = corners[(i + 1) % count], origin = corners[0];
        min = (throng_pixel){fminf(min.x, a.x), fminf(min.y, a.y)};
        max = (throng_pixel){fmaxf(max.x, a.x), fmaxf(max.y, a.y)};
        area += (a.x - origin.x) * (b.y - origin.y) - (a.y - origin.y) * (b.x - origin.x);
    }
    if (!isfinite(area) || area == 0) return;
    pixel_range xs = pixels_between(min.x, max.x, canvas->width), ys = pixels_between(min.y, max.y, canvas->height);
    for (int32_t y = ys.first; y < ys.end; y++)
        for (int32_t x = xs.first; x < xs.end; x++)
            blend(canvas, x, y, colour,
                  0.5f + depth_in_polygon(corners, count, area > 0 ? 1 : -1, (float)x + 0.5f, (float)y + 0.5f));
}

// Returns the coverage of a pixel whose centre is this far from the middle of a stroke.
static float stroke_coverage(float distance, float width) { return fminf(width / 2 + 0.5f - distance, width); }

void throng_canvas_line(throng_canvas *canvas, throng_pixel from, throng_pixel to, float width, throng_colour colour)
{
    float dx = to.x - from.x, dy = to.y - from.y, length_squared = dx * dx + dy * dy, reach = width / 2 + 1;
    if (!canvas || !isfinite(length_squared + width) || width <= 0) return;
    pixel_range ys = pixels_between(fminf(from.y, to.y) - reach, fmaxf(from.y, to.y) + reach, canvas->height);
    for (int32_t y = ys.first; y < ys.end; y++) {
        // Only the stretch of the line near this row can reach it.
        float py = (float)y + 0.5f - from.y;
        float a = dy != 0 ? clamp01((py - reach) / dy) * dx : 0, b = dy != 0 ? clamp01((py + reach) / dy) * dx : dx;
        pixel_range xs = pixels_between(from.x + fminf(a, b) - reach, from.x + fmaxf(a, b) + reach, canvas->width);
        for (int32_t x = xs.first; x < xs.end; x++) {
            float px = (float)x + 0.5f - from.x,
                  fraction = length_squared > 0 ? clamp01((px * dx + py * dy) / length_squared) : 0;
            blend(canvas, x, y, colour, stroke_coverage(hypotf(px - fraction * dx, py - fraction * dy), width));
        }
    }
}

void throng_canvas_arc(throng_canvas *canvas, throng_pixel centre, float radius, float yaw, float sweep, float width,
                       throng_colour colour)
{
    if (!canvas || !isfinite(centre.x + centre.y + radius + yaw + sweep + width) || width <= 0 || sweep <= 0) return;
    float outer = radius + width / 2 + 1, inner = fmaxf(radius - width / 2 - 1, 0);
    pixel_range xs = pixels_between(centre.x - outer, centre.x + outer, canvas->width);
    pixel_range ys = pixels_between(centre.y - outer, centre.y + outer, canvas->height);
    for (int32_t y = ys.first; y < ys.end; y++)
        for (int32_t x = xs.first; x < xs.end; x++) {
            float dx = (float)x + 0.5f - centre.x, dy = (float)y + 0.5f - centre.y, length_squared = dx * dx + dy * dy;
            if (length_squared > outer * outer || length_squared < inner * inner) continue;
            float turns = sweep < FULL_TURN ? (atan2f(dx, dy) - yaw) / FULL_TURN : 0;
            if ((turns - floorf(turns)) * FULL_TURN <= sweep)
                blend(canvas, x, y, colour, stroke_coverage(fabsf(sqrtf(length_squared) - radius), width));
        }
}

// The fixed-point coverage of a whole pixel. 255 times this leaves some headroom for rounding in 16 bits.
enum { FULL_COVERAGE = 250 };

throng_status thg_io_coverage_layer_create(coverage_layer *self, throng_canvas *canvas, throng_error *error)
{
    *self = (coverage_layer){
        canvas, thg_io_allocate_zeroed((size_t)canvas->width * (size_t)canvas->height, sizeof *self->sums)};
    return self->sums ? THRONG_OK : NO_MEMORY(error);
}

void thg_io_coverage_layer_add(coverage_layer *self, throng_pixel min, throng_pixel max, throng_colour colour)
{
    pixel_range xs = pixels_between(min.x, max.x, self->canvas->width),
                ys = pixels_between(min.y, max.y, self->canvas->height);
    for (int32_t y = ys.first; y < ys.end; y++)
        for (int32_t x = xs.first; x < xs.end; x++) {
            uint16_t *sum = self->sums[(size_t)y * (size_t)self->canvas->width + (size_t)x];
            float coverage = overlap(x, min.x, max.x) * overlap(y, min.y, max.y) * FULL_COVERAGE;
            const float amounts[] = {channel(colour, 0), channel(colour, 1), channel(colour, 2), 255};
            for (int i = 0; i < 4; i++)
                sum[i] = (uint16_t)fminf((float)sum[i] + amounts[i] * coverage + 0.5f, UINT16_MAX);
        }
}

void thg_io_coverage_layer_flush(coverage_layer *self)
{
    size_t count = (size_t)self->canvas->width * (size_t)self->canvas->height;
    for (size_t index = 0; index < count; index++) {
        const uint16_t *sum = self->sums[index];
        if (!sum[3]) continue;
        uint8_t *pixel = self->canvas->pixels + 3 * index;
        float fraction = clamp01((float)sum[3] / (255 * FULL_COVERAGE));
        for (int i = 0; i < 3; i++)
            pixel[i] =
                (uint8_t)((float)pixel[i] * (1 - fraction) + 255 * (float)sum[i] / (float)sum[3] * fraction + 0.5f);
    }
    memset(self->sums, 0, count * sizeof *self->sums);
}

void thg_io_coverage_layer_free(coverage_layer *self) { free(self->sums); }
