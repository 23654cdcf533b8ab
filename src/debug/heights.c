// Shows what flyers and climbers have planned.
#include "debug/heights.h"

#include "crowd/movement/climbing.h"
#include "crowd/movement/flight.h"

#include <stdio.h>

#define PLAN_COLOUR 0x42d4f4ffu
#define PILE_COLOUR 0xf58231ffu
// The length of the arrow for a course, in metres.
#define COURSE_LENGTH 2.0f

static const aerial_state *aerial_of(const inspected_agent *agent)
{
    return read_aerial_state(&agent->world->crowd.agents, agent->id.index);
}

static throng_height_state height_state_of(const inspected_agent *agent)
{
    const link_traversal *traversal = thg_inspected_traversal(agent);
    if (traversal && traversal->run_time > 0 && traversal->elapsed > traversal->run_time)
        return THRONG_HEIGHT_STATE_FALLING;
    const crowd *crowd = &agent->world->crowd;
    vertical_state vertical = crowd->agents.vertical_states[agent->id.index];
    if (crowd->archetypes.items[variant_of(&crowd->archetypes, agent->body).base].def.flying)
        return vertical.mode == VERTICAL_DIVING       ? THRONG_HEIGHT_STATE_DIVING
               : vertical.mode == VERTICAL_PULLING_UP ? THRONG_HEIGHT_STATE_PULLING_UP
                                                      : THRONG_HEIGHT_STATE_FLYING;
    if (vertical.mode == VERTICAL_SINKING) return THRONG_HEIGHT_STATE_FALLING;
    if (agent->body->status & STATUS_CLIMBING)
        return vertical.mode == VERTICAL_BRACED ? THRONG_HEIGHT_STATE_BRACED : THRONG_HEIGHT_STATE_CLIMBING;
    if (!(agent->body->status & STATUS_ALOFT)) return THRONG_HEIGHT_STATE_GROUNDED;
    return vertical.mode == VERTICAL_OVER_WALL && vertical.fall_speed == 0 ? THRONG_HEIGHT_STATE_OVER_WALL
                                                                           : THRONG_HEIGHT_STATE_FALLING;
}

// The top of the wall that is nearest to an agent in a pile, or the agent's own height when there is none.
static float nearest_wall_top(const inspected_agent *agent)
{
    const piles *piles = &agent->world->crowd.piles;
    float least = INFINITY, top = agent->body->y;
    for (int32_t i = 0; i < piles->columns.count; i++) {
        float distance = distance_to_column(piles, i, body_place(agent->body));
        if (!column_has_wall(&piles->columns.items[i]) || distance >= least) continue;
        least = distance;
        top = piles->columns.items[i].wall.top_y;
    }
    return top;
}

throng_height_panel thg_height_panel(const inspected_agent *agent)
{
    throng_height_panel panel = {.state = height_state_of(agent)};
    bool is_in_pile = agent->body->status & STATUS_CLIMBING,
         flies = flies_by_itself(agent->def) &&
                 is_flight_mode(agent->world->crowd.agents.vertical_states[agent->id.index].mode);
    if (is_in_pile || flies) panel.planned_rise = aerial_of(agent)->target.y - agent->body->y;
    if (is_in_pile) panel.wall_rise = nearest_wall_top(agent) - agent->body->y;
    panel.flies_straight = flies && aerial_of(agent)->course.direction == COURSE_STRAIGHT;
    return panel;
}

// What a flyer at its cruising height or a climber on the ground does about its course, or null for nothing.
static const char *course_in_words(const inspected_agent *agent, const throng_height_panel *panel)
{
    throng_travel travel = steering_field(agent->steering, STEERING_TRAVEL_SHIFT);
    if (!agent->goal || (agent->body->status & STATUS_FIGHTING) || travel == THRONG_TRAVEL_ARRIVED ||
        steering_awareness(agent->steering) == 0)
        return NULL;
    const course *course = &aerial_of(agent)->course;
    if (panel->state == THRONG_HEIGHT_STATE_GROUNDED)
        return archetype_climbs(&agent->world->crowd.archetypes.items[body_archetype(agent->body)],
                                &agent->world->settings) &&
                       course->direction != COURSE_NONE
                   ? "making for a pile, since no route leads to"
                   : NULL;
    if (panel->state != THRONG_HEIGHT_STATE_FLYING) return NULL;
    if (course->slowing > 0)
        return panel->planned_rise > 0 ? "slowing to rise over what is ahead, on its way to"
                                       : "slowing to get under what is ahead, on its way to";
    if (agent->steering->flags & STEERING_DETOURING) return NULL;
    return panel->flies_straight && travel == THRONG_TRAVEL_MOVING ? "flying straight, over all in between, to" : NULL;
}

bool thg_explain_height(const inspected_agent *agent, const char *goal, char why[THRONG_WHY_SIZE])
{
    const throng_height_panel panel = thg_height_panel(agent);
    const char *doing = course_in_words(agent, &panel);
    if (panel.state == THRONG_HEIGHT_STATE_DIVING) doing = "diving to strike";
    if (panel.state == THRONG_HEIGHT_STATE_PULLING_UP) doing = "pulling up after a dive at";
    if (panel.state == THRONG_HEIGHT_STATE_OVER_WALL && agent->goal) doing = "crossing the top of a wall on its way to";
    if ((agent->body->status & STATUS_CLIMBING) && panel.state == THRONG_HEIGHT_STATE_FALLING)
        return snprintf(why, THRONG_WHY_SIZE, "It is coming down from a pile that is no longer on its way.") > 0;
    if (agent->body->status & STATUS_CLIMBING)
        return snprintf(why, THRONG_WHY_SIZE, "It is %s a pile, %.1f m below the top of a wall on its way to %s.",
                        panel.state == THRONG_HEIGHT_STATE_BRACED ? "holding up" : "climbing",
                        (double)max_float(panel.wall_rise, 0), goal) > 0;
    return doing && snprintf(why, THRONG_WHY_SIZE, "It is %s %s.", doing,
                             agent->body->status & STATUS_FIGHTING ? "its hostile" : goal) > 0;
}

void thg_draw_height(const debug_draw *draw, const inspected_agent *agent)
{
    const throng_height_panel panel = thg_height_panel(agent);
    if (panel.state == THRONG_HEIGHT_STATE_GROUNDED || panel.state == THRONG_HEIGHT_STATE_FALLING) return;
    const aerial_state *state = aerial_of(agent);
    world_pos from = body_place(agent->body);
    vec3 at = world_pos_to_vec3(from), planned = {at.x, at.y + panel.planned_rise, at.z};
    if (agent->body->status & STATUS_CLIMBING) planned = world_pos_to_vec3(state->target);
    thg_debug_draw_line(draw, at, planned, PLAN_COLOUR);
    thg_debug_draw_ring(draw, planned, agent->def->radius, 1, PLAN_COLOUR);
    if (state->course.direction != COURSE_STRAIGHT || !agent->goal) return;
    vec2 way = world_pos_delta(from, goal_nearest_point(&agent->world->crowd.targets, agent->goal, from));
    thg_debug_draw_arrow(draw, planned, vec2_scale(vec2_normalize(way), COURSE_LENGTH), "straight", PLAN_COLOUR);
}

void thg_draw_piles(const debug_draw *draw, const piles *piles)
{
    for (int32_t i = 0; i < piles->columns.count; i++) {
        const pile_column *column = &piles->columns.items[i];
        vec3 foot = world_pos_to_vec3(column->foot);
        if (!thg_debug_draw_is_visible(draw, foot, foot)) continue;
        thg_debug_draw_ring(draw, foot, column->spacing / 2, 1, PILE_COLOUR);
        if (!column_has_wall(column)) continue;
        vec3 top = {foot.x, column->wall.top_y, foot.z};
        thg_debug_draw_dotted_line(draw, foot, top, PILE_COLOUR);
        thg_debug_draw_arrow(draw, top, vec2_scale(column->wall.way, column->wall.distance + column->spacing), NULL,
                             PILE_COLOUR);
    }
}
