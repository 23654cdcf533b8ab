// What climbers ask of the level: whether a wall can be climbed, whether it is in the way, and whether a hop is clear.
#include "collision/cast.h"
#include "crowd/movement/climbing.h"
#include "crowd/movement/movement.h"
#include "crowd/movement/room.h"

// A wall is looked for at up to this many times its distance, so at up to 60 degrees from head on.
#define OBLIQUE_REACH 2.0f
// The top of a wall is the highest point within this many of the climber's radii behind its face.
#define TOP_DEPTH 1.5f
// A hop is tested with a body this much thinner, so that it may brush a wall that both its ends touch.
#define HOP_RADIUS 0.5f

#define OWNER throng_climbing_profile
static const throng_param climbing_rows[] = {
    BOOL_ROW(enabled, 0, "Whether the archetype climbs. The world's stacking.enabled turns climbing on for all."),
    MASK_ROW(wall_mask, UINT32_MAX, "The layers of the colliders that the archetype can climb."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_climbing_table = GROUP_TABLE("climbing_profile", climbing_rows, NULL);
#undef OWNER

climbable_wall thg_find_climbable_wall(const pile_update *update, int32_t slot, world_pos foot, vec2 direction,
                                       float gap)
{
    const crowd_step *step = update->step;
    const throng_settings *settings = step->settings;
    const body_shape *shape = crowd_shape_at(update->crowd, slot);
    const climbable_wall none = {0};
    float reach = shape->radius + gap, step_height = settings->grounding.max_step_height;
    vec3 knee = world_pos_to_vec3(foot);
    knee.y += min_float(1.1f * step_height, shape->height);
    throng_cast_def ray = {0,
                           knee,
                           vec3_add_planar(knee, vec2_scale(direction, OBLIQUE_REACH * reach)),
                           0,
                           settings->obstacle_blocking.mask,
                           settings->obstacle_blocking.triggers};
    sweep_hit hit;
    const collider *face = thg_colliders_cast(step->level.colliders, &ray, &hit);
    if (!face || !(crowd_def_at(update->crowd, slot)->climbing.wall_mask >> face->def.layer & 1) ||
        fabsf(hit.normal.y) >= step->level.min_ground_normal_y)
        return none;
    climbable_wall wall = {.way = vec2_normalize((vec2){-hit.normal.x, -hit.normal.z}),
                           .layer_bit = 1u << face->def.layer,
                           .is_baked = face->baked};
    wall.distance = vec2_dot(vec3_xz(hit.point), wall.way);
    if (wall.distance <= 0 || wall.distance > reach) return none;

    float half_width = INNER_SQUARE * shape->radius;
    height_range room = thg_find_room(step, shape, body_middle_at(foot, shape), half_width);
    room.low = max_float(room.low, foot.y);
    corridor over = {foot, wall.way, wall.distance + TOP_DEPTH * shape->radius - half_width, half_width};
    free_heights ways = thg_find_ways_through(step, shape, room, &over);
    if (!ways.count) return none;
    wall.top_y = ways.ranges[0].low;
    return wall.top_y > foot.y + step_height && wall.top_y <= foot.y + settings->stacking.max_height ? wall : none;
}

bool thg_goal_is_beyond_wall(const pile_update *update, int32_t slot, const pile_column *column)
{
    const crowd *crowd = update->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    const goal *goal = goal_of(&crowd->targets, body);
    if (!goal || !goal_is_live(goal) || !(crowd_def_at(crowd, slot)->climbing.wall_mask & column->wall.layer_bit))
        return false;
    vec2 to_goal = world_pos_delta(column->foot, goal_sight_point(&crowd->targets, goal, column->foot));
    return vec2_dot(to_goal, column->wall.way) > column->wall.distance;
}

bool thg_lacks_way_round(const pile_update *update, int32_t slot, world_pos foot, const climbable_wall *wall)
{
    const body *body = &update->crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(update->crowd, slot);
    if (!wall->is_baked || !thg_crowd_flow_field(update->step, agent_goal_slot(&update->crowd->targets, body), def))
        return true;
    int32_t zone = thg_route_of_body(update->crowd, update->step, body, foot).zone;
    return zone == ZONE_NO_ROUTE || zone == ZONE_NO_FIELD;
}

bool thg_hop_is_clear(const pile_update *update, int32_t slot, int32_t column)
{
    const crowd_step *step = update->step;
    const body_shape *shape = crowd_shape_at(update->crowd, slot);
    world_pos from = body_place(&update->crowd->agents.now.bodies[slot]),
              to = update->piles->columns.items[column].foot;
    from.y = to.y = max_float(from.y, update->piles->surveys.items[column].top_y);
    const collider_set *sets[] = {step->level.blockers, step->level.colliders};
    for (int i = 0; i < COUNT_OF(sets); i++) {
        if (!sets[i]->count) continue;
        character body = thg_character_of_body(step, shape, sets[i], COLLIDERS_ALL);
        body.radius *= HOP_RADIUS;
        vec2 offset = world_pos_delta(from, to);
        corridor way = {from, vec2_normalize(offset), vec2_length(offset), body.radius};
        if (way.length <= body.radius) continue;
        body.height = shape->height / 4;
        free_heights upper_half = {1, {{from.y + shape->height / 2, from.y + shape->height}}};
        thg_cut_free_heights(&upper_half, &body, &way);
        if (upper_half.count != 1 || upper_half.ranges[0].high - upper_half.ranges[0].low < 0.49f * shape->height)
            return false;
    }
    return true;
}
