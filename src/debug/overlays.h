// The groups of overlays that throng_world_draw_overlays draws.
#ifndef THRONG_DEBUG_OVERLAYS_H
#define THRONG_DEBUG_OVERLAYS_H

#include "base/debug_draw.h"
#include "debug/inspector.h"

extern const throng_param_table thg_overlay_def_table;

// `field` may be null.
void thg_draw_level_overlays(const debug_draw *draw, const throng_world *world, const flow_field *field);
void thg_draw_gameplay_overlays(const debug_draw *draw, const throng_world *world);
void thg_draw_agent_overlays(const debug_draw *draw, const throng_world *world, int32_t slot);

// Draws all that a caller's def asks for, in the game's units, with the agents in `selected`.
throng_status thg_draw_overlays(const throng_world *world, const throng_overlay_def *def,
                                const throng_agent_id *selected, size_t stride, int32_t count, throng_error *error);

#endif
