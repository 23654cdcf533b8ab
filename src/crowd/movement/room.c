// Asks the level's colliders, its blockers and its endless floor for the free heights round a body.
#include "crowd/movement/room.h"

#include "crowd/movement/movement.h"

// Metres of height below which a gap is no room at all.
#define LEAST_ROOM 0.005f

height_range thg_find_room(const crowd_step *step, const body_shape *shape, world_pos point, float half_width)
{
    character body = thg_character_of_body(step, shape, step->level.colliders, COLLIDERS_ALL);
    body.layers |= step->settings->grounding.mask;
    body.height = LEAST_ROOM;
    free_heights heights = {1, {{step->level.has_floor && point.y >= 0 ? 0 : NO_FLOOR, -NO_FLOOR}}};
    thg_cut_free_heights(&heights, &body, &(corridor){point, {0, 1}, 0, half_width});
    const height_range *room = free_range_at(&heights, point.y);
    return room ? *room : (height_range){point.y, point.y};
}

free_heights thg_find_ways_through(const crowd_step *step, const body_shape *shape, height_range room,
                                   const corridor *way)
{
    free_heights heights = {room.high - room.low >= shape->height, {room}};
    const collider_set *sets[] = {step->level.blockers, step->level.colliders};
    for (int i = 0; i < COUNT_OF(sets); i++) {
        character body = thg_character_of_body(step, shape, sets[i], COLLIDERS_ALL);
        thg_cut_free_heights(&heights, &body, way);
    }
    return heights;
}
