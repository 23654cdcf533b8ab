// The shapes of all that a world holds beside its level and its agents, and of play mode.
#ifndef THRONG_VIEWER_ENTITY_SHAPES_H
#define THRONG_VIEWER_ENTITY_SHAPES_H

#include "render/shapes.h"
#include "session/session.h"

// `lag` is the seconds by which the picture trails the last step.
void scenery_draw(const session *shown, float lag, bool names, shapes *into);

// Where a target is seen. False if it is gone.
bool scenery_target_at(const throng_world *world, throng_target_id target, float lag, throng_target_def *def);

#endif
