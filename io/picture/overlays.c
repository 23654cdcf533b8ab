// Draws the core's overlays on a canvas.
#include "picture/picture.h"
#include "support/defs.h"

#include <math.h>

// No overlay has a polygon with more corners, and no agent has more labels.
enum { MAX_CORNERS = 64, REMEMBERED_LABELS = 12 };
// How far outside the view an agent can be, in metres, and still have arrows that reach into it.
#define ARROW_REACH 8

// The context of the overlay hooks.
typedef struct overlay_painter {
    throng_canvas *canvas;
    float line_width; // The width of lines, in pixels.
    struct {
        throng_pixel corner;
        float width;
    } labels[REMEMBERED_LABELS]; // A ring of the labels that were drawn last.
    int32_t label_count;
} overlay_painter;

static void on_line(throng_vec3 from, throng_vec3 to, uint32_t colour, void *context)
{
    overlay_painter *self = context;
    throng_canvas_line(self->canvas, throng_canvas_project(self->canvas, from), throng_canvas_project(self->canvas, to),
                       self->line_width, colour);
}

static void on_arc(throng_vec3 centre, float radius, float from_yaw, float to_yaw, uint32_t colour, void *context)
{
    overlay_painter *self = context;
    throng_canvas_arc(self->canvas, throng_canvas_project(self->canvas, centre), radius * self->canvas->scale, from_yaw,
                      to_yaw - from_yaw, self->line_width, colour);
}

static void on_fill(const throng_vec3 *corners, int32_t count, uint32_t colour, void *context)
{
    overlay_painter *self = context;
    throng_pixel pixels[MAX_CORNERS];
    count = count < MAX_CORNERS ? count : MAX_CORNERS;
    for (int32_t i = 0; i < count; i++) pixels[i] = throng_canvas_project(self->canvas, corners[i]);
    throng_canvas_fill_polygon(self->canvas, pixels, count, colour);
}

static bool overlaps_recent_label(const overlay_painter *self, throng_pixel corner, float width, float height)
{
    for (int32_t i = 0; i < self->label_count && i < REMEMBERED_LABELS; i++) {
        throng_pixel other = self->labels[i].corner;
        if (fabsf(corner.y - other.y) < height && corner.x < other.x + self->labels[i].width &&
            other.x < corner.x + width)
            return true;
    }
    return false;
}

// Arrows often end at one point, so a label steps down until it is clear of the last few.
static void on_label(throng_vec3 position, const char *text, uint32_t colour, void *context)
{
    overlay_painter *self = context;
    throng_canvas *canvas = self->canvas;
    throng_pixel corner = throng_canvas_project(canvas, position);
    if (corner.x < 0 || corner.y < 0 || corner.x > (float)canvas->width || corner.y > (float)canvas->height) return;
    float scale = thg_io_label_scale(canvas), height = (THRONG_TEXT_HEIGHT + 4) * scale;
    corner = (throng_pixel){corner.x + 3 * scale, roundf(corner.y)};
    while (overlaps_recent_label(self, corner, (throng_canvas_text_width(text) + 5) * scale, height))
        corner.y += height;
    int32_t slot = self->label_count++ % REMEMBERED_LABELS;
    self->labels[slot].corner = corner;
    self->labels[slot].width = thg_io_draw_label(canvas, corner, text, colour);
}

throng_status thg_io_draw_overlays(throng_canvas *canvas, const throng_world *world, const throng_picture_def *picture,
                                   overlay_layer layer, throng_error *error)
{
    if (!picture->overlays) return THRONG_OK;
    throng_overlay_def def;
    TRY(throng_world_get_defaults(world, "overlay_def", &def, sizeof def, error));
    TRY(thg_io_import_def(picture->overlays, sizeof def, &def, sizeof def, error));
    overlay_painter self = {.canvas = canvas, .line_width = 1.3f * thg_io_label_scale(canvas)};
    def.hooks = (throng_overlay_hooks){on_line, on_arc, on_fill, on_label, &self};
    float metre = canvas->units.per_metre, limit = THRONG_MAX_COORDINATE * metre;
    def.view_centre = swap_axes(canvas->units, (throng_vec3){fminf(fmaxf(picture->centre.x, -limit), limit), 0,
                                                             fminf(fmaxf(picture->centre.z, -limit), limit)});
    float longer_side = fmaxf((float)canvas->width, (float)canvas->height) / canvas->scale;
    def.view_reach = fminf(longer_side / 2 + ARROW_REACH * metre, THRONG_UNLIMITED_SIGHT * metre);
    if (layer == UNDER_AGENTS)
        def.steering = def.flow_cell = def.standoff = def.velocity = def.personal_space = def.dormancy = def.stance =
            def.recycler = false;
    else
        def.colliders = def.modifiers = def.surface = def.field_distances = def.field_directions = def.play = false;
    return throng_world_draw_overlays(world, &def, picture->selected, sizeof *picture->selected,
                                      picture->selected_count, error);
}
