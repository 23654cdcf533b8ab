// The shapes that overlays are made of. Each is passed to the game's hooks, and is skipped when its hook is null.
#ifndef THRONG_BASE_DEBUG_DRAW_H
#define THRONG_BASE_DEBUG_DRAW_H

#include "base/maths_3d.h"
#include "throng/inspect.h"

// Colours that more than one feature uses, as 0xRRGGBBAA.
#define OPEN_COLOUR 0x2ecc40ffu
#define CLOSED_COLOUR 0xf0322dffu
#define FLOW_COLOUR 0x00e5e5ffu
#define INACTIVE_COLOUR 0x808080ffu
#define WEAPON_COLOUR 0xffe14dffu
#define LINK_COLOUR 0x5cf2a6ffu

// The radius of the ring or disc that marks a point, in metres.
#define MARKER_RADIUS 0.4f

// The most corners that a filled shape has.
enum { MAX_FILL_CORNERS = 16 };

// What a feature draws with: the game's hooks, the region in view, and which overlays are on. Lengths are in metres.
typedef throng_overlay_def debug_draw;

// Whether any of a rectangle, given by its least and greatest corners, is in view.
bool thg_debug_draw_is_visible(const debug_draw *draw, vec3 low, vec3 high);

void thg_debug_draw_line(const debug_draw *draw, vec3 from, vec3 to, uint32_t colour);
// Draws nothing unless labels are on.
void thg_debug_draw_label(const debug_draw *draw, vec3 at, const char *text, uint32_t colour);
void thg_debug_draw_dotted_line(const debug_draw *draw, vec3 from, vec3 to, uint32_t colour);
// Draws nothing for a vector too short to see. `label` may be null.
void thg_debug_draw_arrow(const debug_draw *draw, vec3 from, vec2 metres, const char *label, uint32_t colour);
void thg_debug_draw_arc(const debug_draw *draw, vec3 centre, float radius, float from_yaw, float to_yaw,
                        uint32_t colour);
// Draws `fraction` of a circle, starting at a yaw of 0.
void thg_debug_draw_ring(const debug_draw *draw, vec3 centre, float radius, float fraction, uint32_t colour);
void thg_debug_draw_disc(const debug_draw *draw, vec3 centre, float radius, uint32_t colour);
// Each draws an axis-aligned rectangle from its least corner.
void thg_debug_draw_rectangle(const debug_draw *draw, vec3 low, vec2 size, uint32_t colour);
void thg_debug_draw_filled_rectangle(const debug_draw *draw, vec3 low, vec2 size, uint32_t colour);
// Draws the outline of an upright box at the height of its centre.
void thg_debug_draw_box(const debug_draw *draw, vec3 centre, float yaw, vec3 half_extents, uint32_t colour);

#endif
