#include "gameplay/endless_plot.h"

#include "support/test.h"
#include "throng/io/canvas.h"

#include <stdio.h>

// In pixels.
enum { WIDTH = 1000, HEIGHT = 420, LEFT = 64, RIGHT = 970, TOP = 84, BOTTOM = 364, TEXT_SCALE = 2 };
#define INK 0x1a1a1affu
#define RULE 0xddddddffu

static throng_pixel pixel_of(float second, float agents)
{
    return (throng_pixel){LEFT + (RIGHT - LEFT) * second / RUN_SECONDS, BOTTOM - (BOTTOM - TOP) * agents / HORDE};
}

// `anchor` is the share of the text that lies left of the point.
static void write_text(throng_canvas *canvas, float x, float y, float anchor, const char *text, throng_colour colour)
{
    throng_pixel corner = {roundf(x - anchor * TEXT_SCALE * throng_canvas_text_width(text)), roundf(y)};
    throng_canvas_text(canvas, corner, text, TEXT_SCALE, colour);
}

static void draw_axes(throng_canvas *canvas)
{
    char text[16];
    for (int agents = 0; agents <= HORDE; agents += 100) {
        throng_pixel start = pixel_of(0, (float)agents);
        throng_canvas_line(canvas, start, pixel_of(RUN_SECONDS, (float)agents), 1, RULE);
        snprintf(text, sizeof text, "%d", agents);
        write_text(canvas, LEFT - 10, start.y - 7, 1, text, INK);
    }
    for (int minute = 0; minute <= RUN_SECONDS / 60; minute++) {
        snprintf(text, sizeof text, "%d", minute);
        write_text(canvas, pixel_of(60 * (float)minute, 0).x, BOTTOM + 10, 0.5f, text, INK);
    }
    write_text(canvas, (LEFT + RIGHT) / 2.0f, BOTTOM + 32, 0.5f, "minutes", INK);
    write_text(canvas, LEFT, 16, 0, "Of 300 agents, those ahead of a running player and within 45 m", INK);
}

static void draw_series(throng_canvas *canvas, const float *agents, float legend_x, const char *name,
                        throng_colour colour)
{
    for (int second = 1; second < RUN_SECONDS; second++)
        throng_canvas_line(canvas, pixel_of((float)second - 1, agents[second - 1]),
                           pixel_of((float)second, agents[second]), 1.6f, colour);
    throng_canvas_line(canvas, (throng_pixel){legend_x, 55}, (throng_pixel){legend_x + 24, 55}, 3, colour);
    write_text(canvas, legend_x + 34, 48, 0, name, colour);
}

void plot_agents_ahead(const char *folder, const float *with_recycler, const float *without)
{
    throng_canvas *canvas;
    throng_error error;
    assert_ok(throng_canvas_create(WIDTH, HEIGHT, 0xffffffffu, &canvas, NULL));
    draw_axes(canvas);
    draw_series(canvas, without, LEFT + 260, "without", 0x30638effu);
    draw_series(canvas, with_recycler, LEFT, "with the recycler", 0xd1495bffu);
    char path[4096];
    snprintf(path, sizeof path, "%s/recycler.png", folder);
    assert_that(throng_canvas_save(canvas, path, &error) == THRONG_OK, "%s", error.message);
    throng_canvas_destroy(canvas);
}
