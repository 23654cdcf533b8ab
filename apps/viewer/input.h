// The keyboard and the mouse, outside the panels.
#ifndef THRONG_VIEWER_INPUT_H
#define THRONG_VIEWER_INPUT_H

#include "viewer.h"

// Acts on this frame's events, except those that the panels have taken. `seconds` is the length of the frame.
void input_handle(viewer *self, bool panels_have_keys, float seconds);

#endif
