// Asks the level for the free heights round a body, and the crowd for room to land.
#include "crowd/movement/room.h"

#include "crowd/grid/proximity_query.h"
#include "crowd/movement/movement.h"

// Metres of height below which a gap is no room at all.
#define LEAST_ROOM 0.005f
// A body takes up a place if it is slower than STANDING_SPEED, in m/s, and nearer than this share of the two radii.
#define TAKEN_REACH 0.8f
#define STANDING_SPEED 1.0f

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

typedef struct place_check {
    proximity_query query;
    const crowd *crowd;
    const body_shape *shape;
    bool is_taken;
} place_check;

static void check_body_at_place(proximity_query *query, int32_t slot)
{
    place_check *self = (place_check *)query;
    const body *other = &self->crowd->agents.now.bodies[slot];
    float reach = TAKEN_REACH * (self->shape->radius + crowd_shape_at(self->crowd, slot)->radius);
    self->is_taken |= vec2_length(world_pos_delta(query->from, body_place(other))) < reach &&
                      fabsf(other->y - query->from.y) < self->shape->height / 2 && !(other->status & STATUS_CLIMBING) &&
                      vec2_length(other->velocity) < STANDING_SPEED;
}

bool thg_is_place_taken(const crowd *crowd, const crowd_step *step, const body_shape *shape, world_pos place)
{
    place_check check = {
        {place, {0, 0}, shape->radius, shape->collision_mask, check_body_at_place}, crowd, shape, false};
    if (step->settings->body_blocking.enabled) thg_crowd_query_proximity(crowd, &check.query);
    return check.is_taken;
}
