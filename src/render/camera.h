// Cameras, which give a game the view that culling and spawning take.
#ifndef THRONG_RENDER_CAMERA_H
#define THRONG_RENDER_CAMERA_H

#include "base/params/params.h"
#include "throng/draw.h"

extern const throng_param_table thg_camera_def_table;

// Computes the view-projection matrix of a camera that has passed its table. Depth runs from -1 to 1.
void thg_camera_make_view(const throng_camera_def *def, throng_view *view);

#endif
