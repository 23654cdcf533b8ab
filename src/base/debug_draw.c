// Builds the overlays' shapes from the game's line, arc, fill and label hooks.
#include "base/debug_draw.h"

// In metres.
#define MIN_ARROW_LENGTH 0.01f
#define ARROW_HEAD_LENGTH 0.2f
#define DOT_SPACING 0.3f
// The dots of a long line are spread out, so that there are no more than this.
enum { MAX_DOTS = 64 };

bool thg_debug_draw_is_visible(const debug_draw *draw, vec3 low, vec3 high)
{
    vec3 centre = draw->view_centre;
    return low.x <= centre.x + draw->view_reach && high.x >= centre.x - draw->view_reach &&
           low.z <= centre.z + draw->view_reach && high.z >= centre.z - draw->view_reach;
}

void thg_debug_draw_line(const debug_draw *draw, vec3 from, vec3 to, uint32_t colour)
{
    if (draw->hooks.line) draw->hooks.line(from, to, colour, draw->hooks.context);
}

void thg_debug_draw_label(const debug_draw *draw, vec3 at, const char *text, uint32_t colour)
{
    if (draw->labels && draw->hooks.label) draw->hooks.label(at, text, colour, draw->hooks.context);
}

void thg_debug_draw_dotted_line(const debug_draw *draw, vec3 from, vec3 to, uint32_t colour)
{
    int32_t dots = min_int((int32_t)(vec2_length((vec2){to.x - from.x, to.z - from.z}) / DOT_SPACING) + 1, MAX_DOTS);
    for (int32_t dot = 1; dot <= dots; dot++)
        thg_debug_draw_line(draw, vec3_lerp(from, to, ((float)dot - 0.4f) / (float)dots),
                            vec3_lerp(from, to, (float)dot / (float)dots), colour);
}

void thg_debug_draw_arrow(const debug_draw *draw, vec3 from, vec2 metres, const char *label, uint32_t colour)
{
    float length = vec2_length(metres);
    if (length < MIN_ARROW_LENGTH) return;
    vec3 tip = vec3_add_planar(from, metres);
    vec2 back = vec2_scale(metres, -min_float(ARROW_HEAD_LENGTH / length, 0.35f)), aside = {-back.z / 2, back.x / 2};
    thg_debug_draw_line(draw, from, tip, colour);
    thg_debug_draw_line(draw, tip, vec3_add_planar(tip, vec2_add(back, aside)), colour);
    thg_debug_draw_line(draw, tip, vec3_add_planar(tip, vec2_sub(back, aside)), colour);
    if (label) thg_debug_draw_label(draw, tip, label, colour);
}

void thg_debug_draw_arc(const debug_draw *draw, vec3 centre, float radius, float from_yaw, float to_yaw,
                        uint32_t colour)
{
    if (draw->hooks.arc) draw->hooks.arc(centre, radius, from_yaw, to_yaw, colour, draw->hooks.context);
}

void thg_debug_draw_ring(const debug_draw *draw, vec3 centre, float radius, float fraction, uint32_t colour)
{
    thg_debug_draw_arc(draw, centre, radius, 0, 2 * PI * fraction, colour);
}

void thg_debug_draw_disc(const debug_draw *draw, vec3 centre, float radius, uint32_t colour)
{
    if (!draw->hooks.fill) return;
    vec3 corners[MAX_FILL_CORNERS];
    for (int i = 0; i < MAX_FILL_CORNERS; i++)
        corners[i] =
            vec3_add_planar(centre, vec2_scale(thg_direction_of_yaw((float)i * (2 * PI / MAX_FILL_CORNERS)), radius));
    draw->hooks.fill(corners, MAX_FILL_CORNERS, colour, draw->hooks.context);
}

typedef struct quad {
    vec3 corners[4];
} quad;

static quad make_quad(vec3 low, vec2 size)
{
    return (quad){{low, vec3_add_planar(low, (vec2){0, size.z}), vec3_add_planar(low, size),
                   vec3_add_planar(low, (vec2){size.x, 0})}};
}

void thg_debug_draw_rectangle(const debug_draw *draw, vec3 low, vec2 size, uint32_t colour)
{
    quad quad = make_quad(low, size);
    for (int i = 0; i < 4; i++) thg_debug_draw_line(draw, quad.corners[i], quad.corners[(i + 1) % 4], colour);
}

void thg_debug_draw_filled_rectangle(const debug_draw *draw, vec3 low, vec2 size, uint32_t colour)
{
    quad quad = make_quad(low, size);
    if (draw->hooks.fill) draw->hooks.fill(quad.corners, 4, colour, draw->hooks.context);
}

void thg_debug_draw_box(const debug_draw *draw, vec3 centre, float yaw, vec3 half_extents, uint32_t colour)
{
    vec2 forward = thg_direction_of_yaw(yaw), ahead = vec2_scale(forward, half_extents.z),
         aside = vec2_scale((vec2){forward.z, -forward.x}, half_extents.x);
    const vec2 corners[] = {vec2_add(ahead, aside), vec2_sub(ahead, aside), vec2_scale(vec2_add(ahead, aside), -1),
                            vec2_sub(aside, ahead)};
    for (int i = 0; i < 4; i++)
        thg_debug_draw_line(draw, vec3_add_planar(centre, corners[i]), vec3_add_planar(centre, corners[(i + 1) % 4]),
                            colour);
}
