// Brings climbers to the piles. One that is stopped by a wall begins a pile. One that stands where a ramp needs a base
// begins a column, and one beside a column gets on it. Those farther off are called, so that they do not settle.
#include "crowd/movement/climbing.h"
#include "crowd/movement/room.h"

// The spacing of columns is the larger of these shares of a body's radius and height. The second keeps a ramp of thin
// bodies from taking most of the crowd.
#define SPACING_RADII 1.9f
#define SPACING_HEIGHT 0.42f
// An agent begins a column within this many spacings of another, or farther if it is slower than SLOW_SHARE of its max
// speed. Otherwise it walks on, which keeps the base dense.
#define JOINING_REACH 1.35f
#define SLOW_SHARE 0.25f
// Metres from its side within which an agent begins a pile against a wall, and within which a later column uses one.
#define FIRST_WALL_GAP 0.9f
#define WALL_GAP 0.5f
// Metres of route within which an agent that is cut off is at the end of its way, and a pile is where the field leads.
#define ROUTE_END 1.5f
#define PILE_AT_ROUTE_END 4.0f
// Metres from a crest within which agents are called to it.
#define CALLING_RANGE 40.0f

static float spacing_of(const body_shape *shape)
{
    return max_float(SPACING_RADII * shape->radius, SPACING_HEIGHT * shape->height);
}

// Whether a climber is on its feet, and on its way to a goal.
static bool is_free_to_join(const crowd *crowd, int32_t slot)
{
    const body *body = &crowd->agents.now.bodies[slot];
    const steering_state *steering = &crowd->agents.now.steering_states[slot];
    return (body->status & STATUS_GOAL) && !(body->status & (STATUS_HOLDING | STATUS_FIGHTING)) &&
           !(steering->flags & (STEERING_KNOCKED_BACK | STEERING_DETOURING | STEERING_WANDERING)) &&
           steering->speed_multiplier > 0 && steering_awareness(steering) > 0 &&
           (!(body->status & STATUS_ALOFT) || crowd->agents.vertical_states[body->index].fall_speed == 0) &&
           !crowd_def_at(crowd, slot)->behaviour.stay_without_route;
}

static throng_travel travel_of(const crowd *crowd, int32_t slot)
{
    return steering_field(&crowd->agents.now.steering_states[slot], STEERING_TRAVEL_SHIFT);
}

// Adds a column where an agent stands, with the agent as its base, or with `is_base` false as its climber.
static void begin_column(pile_update *update, int32_t slot, climbable_wall wall, bool is_base)
{
    piles *piles = update->piles;
    if (!LIST_RESERVE(&piles->columns, update->heap, 1)) {
        update->has_memory = false;
        return;
    }
    const body_shape *shape = crowd_shape_at(update->crowd, slot);
    world_pos foot = body_place(&update->crowd->agents.now.bodies[slot]);
    height_range room = thg_find_room(update->step, shape, body_middle_at(foot, shape), INNER_SQUARE * shape->radius);
    piles->columns.items[piles->columns.count] =
        (pile_column){.foot = foot, .spacing = spacing_of(shape), .roof_y = room.high, .wall = wall};
    thg_take_place_in_pile(update, slot, is_base ? VERTICAL_BRACED : VERTICAL_ON_PILE, piles->columns.count++, foot);
}

// Whether a column has been begun in this update within a spacing of a body. The survey does not know those.
static bool is_by_new_column(const pile_update *update, int32_t slot)
{
    const piles *piles = update->piles;
    world_pos at = body_place(&update->crowd->agents.now.bodies[slot]);
    float spacing = spacing_of(crowd_shape_at(update->crowd, slot));
    for (int32_t i = piles->surveys.count; i < piles->columns.count; i++)
        if (distance_to_column(piles, i, at) < spacing && fabsf(piles->columns.items[i].foot.y - at.y) < spacing)
            return true;
    return false;
}

// Begins a pile if a wall has stopped an agent, and there is no way round it.
static void try_to_begin_pile(pile_update *update, int32_t slot)
{
    const crowd *crowd = update->crowd;
    const body *body = &crowd->agents.now.bodies[slot];
    world_pos at = body_place(body);
    throng_travel travel = travel_of(crowd, slot);
    bool is_stopped = travel == THRONG_TRAVEL_BLOCKED || (body->status & (STATUS_SETTLED | STATUS_ASLEEP));
    if (!is_stopped && travel != THRONG_TRAVEL_NO_ROUTE) return;
    const goal *goal = goal_of(&crowd->targets, body);
    if (!is_stopped && thg_route_of_body(update->crowd, update->step, body, at).distance > ROUTE_END) return;
    if (travel == THRONG_TRAVEL_ARRIVED && agent_goal_slot(&crowd->targets, body) < FIRST_ORDER_SLOT) return;
    vec2 direction = vec2_normalize(world_pos_delta(at, goal_nearest_point(&crowd->targets, goal, at)));
    pile_column column = {.foot = at, .wall = thg_find_climbable_wall(update, slot, at, direction, FIRST_WALL_GAP)};
    if (column_has_wall(&column) && thg_goal_is_beyond_wall(update, slot, &column) &&
        thg_lacks_way_round(update, slot, at, &column.wall) && !is_by_new_column(update, slot))
        begin_column(update, slot, column.wall, false);
}

// Whether a pile leads where an agent wants to go.
static bool wants_pile(const pile_update *update, int32_t slot, const pile_survey *pile)
{
    if (pile->crest == NOBODY) return false;
    const pile_column *crest = &update->piles->columns.items[pile->crest];
    return thg_goal_is_beyond_wall(update, slot, crest) &&
           (travel_of(update->crowd, slot) == THRONG_TRAVEL_NO_ROUTE ||
            thg_lacks_way_round(update, slot, body_place(&update->crowd->agents.now.bodies[slot]), &crest->wall));
}

// Has an agent that is beside some columns, nearest first, add to their base or get on one.
static void join_pile(pile_update *update, int32_t slot, const int32_t *near, int32_t count)
{
    const crowd *crowd = update->crowd;
    piles *piles = update->piles;
    const body *body = &crowd->agents.now.bodies[slot];
    const body_shape *shape = crowd_shape_at(crowd, slot);
    pile_survey *pile = &piles->groups.items[piles->surveys.items[near[0]].pile];
    world_pos at = body_place(body);
    float nearest = distance_to_column(piles, near[0], at), ramp_y = -INFINITY;
    float spacing = (spacing_of(shape) + piles->columns.items[near[0]].spacing) / 2;
    pile->queue++;
    if (nearest > JOINING_REACH * spacing && vec2_length(body->velocity) > SLOW_SHARE * thg_max_speed_of(crowd, slot))
        return;
    for (int32_t i = 0; i < count; i++)
        ramp_y = max_float(ramp_y,
                           piles->surveys.items[near[i]].ramp_y - RAMP_SLOPE * distance_to_column(piles, near[i], at));
    if (nearest >= spacing && ramp_y - at.y > BRACED_HEIGHT * shape->height / 2) {
        if (is_by_new_column(update, slot) || !thg_hop_is_clear(update, slot, near[0])) return;
        vec2 way = piles->columns.items[pile->crest].wall.way;
        begin_column(update, slot, thg_find_climbable_wall(update, slot, at, way, WALL_GAP), true);
        pile->is_moving = true;
        return;
    }
    for (int32_t i = 0; i < count && distance_to_column(piles, near[i], at) <= nearest + spacing / 2; i++)
        if (piles->surveys.items[near[i]].climber == NOBODY && thg_hop_is_clear(update, slot, near[i])) {
            thg_hop_to_column(update, slot, near[i]);
            return;
        }
}

// The course that takes an agent which is cut off to the nearest pile that it wants, or COURSE_NONE.
static uint32_t course_to_pile(const pile_update *update, int32_t slot)
{
    const piles *piles = update->piles;
    const body *body = &update->crowd->agents.now.bodies[slot];
    const pile_survey *nearest = NULL;
    float least = CALLING_RANGE;
    if (!update->step->navigator ||
        (travel_of(update->crowd, slot) != THRONG_TRAVEL_NO_ROUTE && !(body->status & STATUS_SETTLED)))
        return COURSE_NONE;
    for (int32_t i = 0; i < piles->groups.count; i++) {
        const pile_survey *pile = &piles->groups.items[i];
        float distance = pile->crest == NOBODY ? INFINITY : distance_to_column(piles, pile->crest, body_place(body));
        if (distance >= least || !wants_pile(update, slot, pile)) continue;
        least = distance;
        nearest = pile;
    }
    if (!nearest) return COURSE_NONE;
    world_pos foot = piles->columns.items[nearest->crest].foot;
    if (nearest->is_at_route_end && thg_navigator_may_connect(update->step->navigator, body_place(body), foot))
        return COURSE_BY_ROUTE;
    return thg_navigator_line_is_clear(update->step->navigator, body_place(body), foot, 0)
               ? pack_vec2(vec2_normalize(world_pos_delta(body_place(body), foot)))
               : COURSE_NONE;
}

// Notes which piles are where the field leads. One agent of the crest stands for all that want the pile.
static void find_route_ends(const pile_update *update)
{
    const piles *piles = update->piles;
    for (int32_t i = 0; i < piles->groups.count; i++) {
        pile_survey *pile = &piles->groups.items[i];
        if (pile->crest == NOBODY) continue;
        int32_t slot = piles->surveys.items[pile->crest].member;
        body_route route = thg_route_of_body(update->crowd, update->step, &update->crowd->agents.now.bodies[slot],
                                             piles->columns.items[pile->crest].foot);
        pile->is_at_route_end = route.zone == ZONE_NO_ROUTE && route.distance < PILE_AT_ROUTE_END;
    }
}

// Whether an agent that has got onto a wall stands where a route can take over.
static bool has_found_route(const pile_update *update, int32_t slot)
{
    const crowd_step *step = update->step;
    const body *body = &update->crowd->agents.now.bodies[slot];
    const throng_archetype_def *def = crowd_def_at(update->crowd, slot);
    if (!step->navigator) return true;
    if (update->crowd->agents.vertical_states[body->index].fall_speed != 0) return false;
    world_pos at = body_place(body);
    int32_t zone = thg_route_of_body(update->crowd, step, body, at).zone;
    return zone != ZONE_NO_ROUTE && zone != ZONE_NO_FIELD &&
           thg_navigator_snap_to_walkable(step->navigator, &at, def->radius, def->radius / 2) &&
           fabsf(at.y - body->y) <= step->settings->grounding.max_step_height;
}

static void update_climber(pile_update *update, int32_t slot)
{
    agents *agents = &update->crowd->agents;
    body *body = &agents->now.bodies[slot];
    bool is_due = check_is_due(update, body->index), is_free = is_free_to_join(update->crowd, slot), is_by_pile = false;
    int32_t near[MAX_COLUMN_LINKS];
    int32_t count = is_free ? thg_find_columns_near(update->piles, body_place(body),
                                                    spacing_of(crowd_shape_at(update->crowd, slot)), near)
                            : 0;
    if (count && wants_pile(update, slot, &update->piles->groups.items[update->piles->surveys.items[near[0]].pile])) {
        is_by_pile = true;
        join_pile(update, slot, near, count);
    }
    if ((body->status & STATUS_CLIMBING) || !(is_due || (body->status & STATUS_ALOFT))) return;

    int32_t *mode = &agents->vertical_states[body->index].mode;
    if (*mode != VERTICAL_OVER_WALL || has_found_route(update, slot)) *mode = VERTICAL_NONE;
    uint32_t direction = *mode == VERTICAL_OVER_WALL ? COURSE_STRAIGHT
                         : is_free                   ? course_to_pile(update, slot)
                                                     : COURSE_NONE;
    course *course = &agents->aerial_states[body->index].course;
    if (direction != COURSE_NONE && course->direction == COURSE_NONE)
        agent_wake(body, &agents->now.steering_states[slot]);
    *course = (struct course){direction, 0};
    if (is_due && is_free && !is_by_pile && (direction == COURSE_NONE || direction == COURSE_STRAIGHT))
        try_to_begin_pile(update, slot);
}

void thg_bring_climbers_to_piles(pile_update *update)
{
    const crowd *crowd = update->crowd;
    find_route_ends(update);
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        const body *body = &crowd->agents.now.bodies[slot];
        bool has_work =
            update->piles->surveys.count || (body->status & STATUS_ALOFT) || check_is_due(update, body->index);
        if (has_work && !(body->status & STATUS_CLIMBING) &&
            archetype_climbs(&crowd->archetypes.items[body_archetype(body)], update->step->settings))
            update_climber(update, slot);
    }
}
