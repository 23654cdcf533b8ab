// Places a few agents on a large surface by drawing random points, in a time that does not grow with the level or the
// crowd.
#ifndef THRONG_IO_STAGE_SPARSE_PLACEMENT_H
#define THRONG_IO_STAGE_SPARSE_PLACEMENT_H

#include "stage/stage.h"

// Draws `count` points of a region, evenly over its ground, where agents of an archetype can stand clear of each other
// and of every body. `is_placed` receives false when the agents are too many, or the ground too scarce, for that.
throng_status thg_io_place_sparsely(const throng_stage *stage, const region *area,
                                    const throng_archetype_def *archetype, random_stream *random, int32_t count,
                                    throng_vec3 *places, bool *is_placed, throng_error *error);

#endif
