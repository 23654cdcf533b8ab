// Turns the library's debug overlays into shapes.
#ifndef THRONG_VIEWER_OVERLAYS_H
#define THRONG_VIEWER_OVERLAYS_H

#include "selection.h"

// Adds the overlays that `def` switches on. Those of agents cover the selection, unless the def asks for all agents.
void overlays_draw(const throng_world *world, throng_overlay_def def, const selection *selected,
                   const viewport *viewport, shapes *into);

#endif
