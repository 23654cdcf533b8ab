// Moves a target along a path, or from one random point of the level to the next.
#ifndef THRONG_IO_STAGE_TARGET_MOVER_H
#define THRONG_IO_STAGE_TARGET_MOVER_H

#include "scene/scene.h"
#include "support/random.h"

// A target's progress along a polyline.
typedef struct target_mover {
    target_motion motion;
    random_stream random;
    throng_vec3 *waypoints; // The points of the polyline, from its start. Null until one is planned.
    int32_t waypoint_count;
    int32_t segment;         // The index of the last point that the target passed.
    double segment_distance; // How far the target is past that point, in metres.
    double length;           // The length of the whole polyline, in metres.
    bool is_moving;          // Whether the world has been given a velocity that is not zero.
} target_mover;

// Changes the motion, and drops the polyline. The next advance plans a new one from wherever the target then is.
void thg_io_mover_restart(target_mover *self, const target_motion *motion);

// Checks a mover that has been read from a file, and computes its length. Returns false if it is invalid.
bool thg_io_mover_validate_loaded(target_mover *self);

// Moves the target by one timestep.
throng_status thg_io_mover_advance(target_mover *self, throng_world *world, throng_target_id target, float timestep,
                                   throng_error *error);

void thg_io_mover_free(target_mover *self);

#endif
