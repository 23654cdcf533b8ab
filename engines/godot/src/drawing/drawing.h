// The part of the drawing that works on every agent. The rest is GDScript, in addons/throng/drawing.
#ifndef THRONG_GODOT_DRAWING_DRAWING_H
#define THRONG_GODOT_DRAWING_DRAWING_H

#include "world/world.h"

extern const gd_class_def instance_writer_class;

// Gives a world in a running game the internal child that draws it, unless it has that already.
void world_add_drawer(world_node *world);

#endif
