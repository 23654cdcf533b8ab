// The shapes that overlays are made of, over the caller's hooks.
#ifndef THRONG_DEBUG_OVERLAYS_H
#define THRONG_DEBUG_OVERLAYS_H

#include "debug/inspector.h"

#define OPEN_COLOUR 0x2ecc40ffu
#define CLOSED_COLOUR 0xf0322dffu
#define FLOW_COLOUR 0x00e5e5ffu

// The def, as what is drawn with.
typedef throng_overlay_def debug_draw;

static inline throng_vec3 vec3_add_planar(throng_vec3 from, vec2 by)
{
    return (throng_vec3){from.x + by.x, from.y, from.z + by.z};
}

// Whether any of a rectangle, from its least corner to its greatest, is in the view.
bool thg_debug_draw_is_visible(const debug_draw *pen, throng_vec3 low, throng_vec3 high);

void thg_debug_draw_line(const debug_draw *pen, throng_vec3 from, throng_vec3 to, uint32_t colour);
void thg_debug_draw_dotted_line(const debug_draw *pen, throng_vec3 from, throng_vec3 to, uint32_t colour);
// Draws nothing for a vector too short to see. `label` may be null.
void thg_debug_draw_arrow(const debug_draw *pen, throng_vec3 from, vec2 metres, const char *label, uint32_t colour);
// `share` is of a whole turn.
void thg_debug_draw_ring(const debug_draw *pen, throng_vec3 centre, float radius, float share, uint32_t colour);
void thg_debug_draw_disc(const debug_draw *pen, throng_vec3 centre, float radius, uint32_t colour);
void thg_debug_draw_rectangle(const debug_draw *pen, throng_vec3 low, vec2 size, uint32_t colour);
void thg_debug_draw_filled_rectangle(const debug_draw *pen, throng_vec3 low, vec2 size, uint32_t colour);

// `flow` may be null.
void thg_draw_level_overlays(const debug_draw *pen, const throng_world *world, const flow_field *flow);
void thg_draw_gameplay_overlays(const debug_draw *pen, const throng_world *world);
void thg_draw_agent_overlays(const debug_draw *pen, const throng_world *world, int32_t slot);

#endif
