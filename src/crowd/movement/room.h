// How much room a body has above and below it, where it is and on the way ahead. Flyers and climbers both ask.
#ifndef THRONG_CROWD_MOVEMENT_ROOM_H
#define THRONG_CROWD_MOVEMENT_ROOM_H

#include "collision/free_heights.h"
#include "crowd/crowd.h"

// The half width of the largest square within a body, in its radii. A wall that the body touches stays outside it.
#define INNER_SQUARE 0.7f
// The floor of a room that has none, and minus the roof of one under the open sky.
#define NO_FLOOR (-2 * THRONG_MAX_COORDINATE)

// The floor under a point and the roof over it, within a square of this half width. A point that is inside something
// gets the range of its own height alone.
height_range thg_find_room(const crowd_step *step, const body_shape *shape, world_pos point, float half_width);

// The parts of a room's range in which a body can pass along a whole corridor.
free_heights thg_find_ways_through(const crowd_step *step, const body_shape *shape, height_range room,
                                   const corridor *way);

// Whether a body that is not moving on stands where one of this shape would be set down.
bool thg_is_place_taken(const crowd *crowd, const crowd_step *step, const body_shape *shape, world_pos place);

// The point halfway up a body whose feet are at a position.
static inline world_pos body_middle_at(world_pos feet, const body_shape *shape)
{
    return (world_pos){feet.x, feet.z, feet.y + shape->height / 2};
}

#endif
