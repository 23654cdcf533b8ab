// Draws the outlines of a scene's objects, which the editing tools show.
#ifndef THRONG_VIEWER_OUTLINES_H
#define THRONG_VIEWER_OUTLINES_H

#include "render/shapes.h"
#include "session/objects.h"

// Adds the edges of an object's box, or the rim of its area.
void outline_draw(const scene_object *object, float width, uint32_t colour, shapes *into);

// Adds the same, and fills it faintly.
void outline_draw_filled(const scene_object *object, uint32_t colour, shapes *into);

// Adds a label over a box, or on the far rim of an area. `away` is the direction up the screen, on the ground.
void outline_label(const scene_object *object, vec3 away, const char *text, uint32_t colour, shapes *into);

#endif
