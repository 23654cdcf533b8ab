// Moves a target along a path, or from one random place of the level to the next.
#ifndef THRONG_IO_STAGE_TARGET_MOVER_H
#define THRONG_IO_STAGE_TARGET_MOVER_H

#include "scene/scene.h"
#include "support/random.h"

typedef struct mover {
    target_motion motion;
    random_stream random;
    throng_vec3 *corners; // Of the polyline being followed, from its start.
    int32_t corner_count;
    int32_t leg;    // The corner last passed.
    double along;   // Metres past it.
    double length;  // Of the whole polyline.
    bool under_way; // Whether the world has been given a velocity that is not zero.
} mover;

// Sets off afresh from wherever the target is at the next advance.
void thg_io_mover_restart(mover *self, const target_motion *motion);

// Measures corners that have been read from a file. False if they, or the progress along them, cannot be.
bool thg_io_mover_validate_loaded(mover *self);

// Moves the target by one step's worth.
throng_status thg_io_mover_advance(mover *self, throng_world *world, throng_target_id target, float timestep,
                                   throng_error *error);

void thg_io_mover_free(mover *self);

#endif
