// Draws all that a world holds besides its level and its agents: targets, props, turrets, triggers, modifiers, links
// and projectiles; and play mode's pickups.
#ifndef THRONG_VIEWER_ENTITY_SHAPES_H
#define THRONG_VIEWER_ENTITY_SHAPES_H

#include "render/shapes.h"
#include "session/play_mode.h"

// Adds the shapes of every entity. `lag` is the seconds by which the picture trails the last step.
void entity_shapes_draw(const throng_world *world, const play_mode *play, float lag, bool show_target_names,
                        shapes *into);

#endif
