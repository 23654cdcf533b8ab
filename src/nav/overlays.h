// The overlays of navigation. Each function draws only the overlays that `draw` has turned on.
#ifndef THRONG_NAV_OVERLAYS_H
#define THRONG_NAV_OVERLAYS_H

#include "base/debug_draw.h"
#include "nav/modifiers/modifiers.h"

void thg_draw_modifier_overlays(const debug_draw *draw, const modifier_set *set);

// Draws a surface, and a field on it. `field` may be null.
void thg_draw_surface_overlays(const debug_draw *draw, const surface *surface, const flow_field *field);

#endif
