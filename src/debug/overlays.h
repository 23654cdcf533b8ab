// The shapes that overlays are made of, over the caller's hooks.
#ifndef THRONG_WORLD_INSPECT_OVERLAYS_H
#define THRONG_WORLD_INSPECT_OVERLAYS_H

#include "world/inspect.h"

#define OPEN_COLOUR 0x2ecc40ffu
#define CLOSED_COLOUR 0xf0322dffu
#define FLOW_COLOUR 0x00e5e5ffu

// The def, as what is drawn with.
typedef throng_overlay_def pen;

static inline throng_vec3 point_moved(throng_vec3 from, vec2 by)
{
    return (throng_vec3){from.x + by.x, from.y, from.z + by.z};
}

// Whether any of a rectangle, from its least corner to its greatest, is in the view.
bool pen_sees(const pen *pen, throng_vec3 low, throng_vec3 high);

void pen_line(const pen *pen, throng_vec3 from, throng_vec3 to, uint32_t colour);
void pen_dotted_line(const pen *pen, throng_vec3 from, throng_vec3 to, uint32_t colour);
// Draws nothing for a vector too short to see. `label` may be null.
void pen_arrow(const pen *pen, throng_vec3 from, vec2 metres, const char *label, uint32_t colour);
// `share` is of a whole turn.
void pen_ring(const pen *pen, throng_vec3 centre, float radius, float share, uint32_t colour);
void pen_disc(const pen *pen, throng_vec3 centre, float radius, uint32_t colour);
void pen_rectangle(const pen *pen, throng_vec3 low, vec2 size, uint32_t colour);
void pen_filled_rectangle(const pen *pen, throng_vec3 low, vec2 size, uint32_t colour);

// `flow` may be null.
void draw_level_overlays(const pen *pen, const throng_world *world, const flow *flow);
void draw_play_overlays(const pen *pen, const throng_world *world);
void draw_agent_overlays(const pen *pen, const throng_world *world, int32_t slot);

#endif
