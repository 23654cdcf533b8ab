// Plans each flyer's height and course, and moves it to that height.
#include "crowd/movement/flight.h"

#include "collision/cast.h"
#include "crowd/movement/movement.h"
#include "crowd/movement/room.h"

// A flyer looks as far ahead as it flies in this many seconds, or in the time that it needs to clear a wall.
#define LOOK_AHEAD_TIME 0.8f
// When it finds no way at some distance, it looks this share as far, up to LOOKS times in all.
#define SHORTER_LOOK 0.35f
// It looks for a straight way to its goal in one of PASSAGE_PLANS plans.
enum { LOOKS = 3, PASSAGE_PLANS = 5, PLANNING_GRAIN = 32 };
// Ground ahead that is higher by up to this many step heights is terrain, which any flyer rises over.
#define TERRAIN_STEPS 3.0f
// It keeps this many metres, and its radius, from what it passes over or under, where there is room.
#define CLEARANCE 0.1f
// Metres by which feet may be under a surface and still pass over it.
#define GRAZE 1e-3f
// The least share of its speed that a flyer keeps while it waits to gain or lose height.
#define WAITING_PACE 0.1f
// It closes the last of a climb with this time constant in seconds, but at no less than LEAST_RATE, in m/s.
#define LEVELLING_TIME 0.12f
#define LEAST_RATE 0.3f
// A flyer that is cut off follows the field until it is within this many metres of the route's end. It goes back
// to the field only from farther off, or it would turn to and fro at the wall that it is crossing.
#define ROUTE_END 2.0f
#define ROUTE_REJOINING 5.0f
// A striking flyer's feet are below the first share of its victim's height, and its top is above the second.
#define STRIKE_FEET 0.6f
#define STRIKE_TOP 0.4f

#define OWNER throng_flight_profile
static const throng_param flight_rows[] = {
    RANGE_ROW(hover_height, "m", 0, 0, 1000,
              "The distance from the ground up to the flyer's feet. Each agent gets its own value. With 0, a flyer "
              "keeps the height at which it spawned."),
    FLOAT_ROW(climb_rate, "m/s", 3, 0.01, 200, "How fast the flyer gains or loses height."),
    FLOAT_ROW(ceiling, "m", 0, 0, 1000, "The highest wall that the flyer rises to cross. It goes round higher ones."),
    BOOL_ROW(dives, 1, "Whether the flyer dives for each swing or touch, and then climbs again."),
    FLOAT_ROW(dive_rate, "m/s", 6, 0.01, 200, "How fast the flyer loses height in a dive."),
    OPAQUE_ROW(reserved),
};
const throng_param_table thg_flight_table = GROUP_TABLE("flight_profile", flight_rows, NULL);
#undef OWNER

// A flyer that is planning.
typedef struct flyer {
    const crowd *crowd;
    const crowd_step *step;
    const body *body;
    const body_shape *shape;
    const throng_archetype_def *def;
    const goal *goal; // Null with none, and while it fights.
    aerial_state *state;
    height_range room; // Between the floor under it and the roof over it.
    float ground_y;    // The floor, or where there is none, the height that it takes for one.
    float speed;       // Its max speed now, in m/s.
} flyer;

bool thg_crowd_has_flyers(const crowd *crowd)
{
    for (int32_t i = 0; i < crowd->archetypes.count; i++)
        if (crowd->archetypes.items[i].population && flies_by_itself(&crowd->archetypes.items[i].def)) return true;
    return false;
}

bool thg_find_strike_approach(const crowd *crowd, int32_t slot, strike_approach *approach)
{
    const agents *agents = &crowd->agents;
    const body *self = &agents->now.bodies[slot];
    const body_shape *shape = crowd_shape_at(crowd, slot);
    const goal *prey = goal_of(&crowd->targets, self);
    world_pos at;
    float radius, height;
    if (self->status & STATUS_FIGHTING) {
        int32_t hostile = agents_slot_of(agents, agents->extras[self->index].hostile);
        if (hostile < 0) return false;
        at = body_place(&agents->now.bodies[hostile]);
        radius = crowd_shape_at(crowd, hostile)->radius;
        height = crowd_shape_at(crowd, hostile)->height;
    } else {
        const order *followed = agent_order(&crowd->targets, self);
        bool is_victim = followed && followed->kind == THRONG_ORDER_ATTACK;
        if (!prey || !goal_is_live(prey) || (prey->destination && !is_victim) ||
            steering_awareness(&agents->now.steering_states[slot]) == 0)
            return false;
        at = goal_nearest_point(&crowd->targets, prey, body_place(self));
        radius = prey->radius;
        height = prey->height;
    }
    approach->gap = vec2_length(world_pos_delta(body_place(self), at)) - radius - shape->radius;
    approach->y = clamp_float(read_aerial_state(agents, self->index)->cruise_y,
                              at.y + STRIKE_TOP * height - shape->height, at.y + STRIKE_FEET * height);
    return true;
}

// The highest obstacle that the flyer will rise over, as its Y.
static float highest_obstacle(const flyer *self, float ceiling)
{
    float rise = max_float(ceiling, TERRAIN_STEPS * self->step->settings->grounding.max_step_height);
    return max_float(max_float(self->body->y, self->state->cruise_y), self->ground_y + rise) + GRAZE;
}

// How far the feet of a body at `y` are from the nearest height at which it fits in a range.
static float distance_to_fit(const flyer *self, height_range range, float y)
{
    return max_float(max_float(range.low - GRAZE - y, y + self->shape->height - range.high), 0);
}

// Of the ranges that begin no higher than `limit`, the one that is nearest to a height. Null when there is none.
static const height_range *nearest_range(const flyer *self, const free_heights *ways, float y, float limit)
{
    const height_range *nearest = NULL;
    for (int32_t i = 0; i < ways->count && ways->ranges[i].low <= limit; i++)
        if (!nearest || distance_to_fit(self, ways->ranges[i], y) < distance_to_fit(self, *nearest, y))
            nearest = &ways->ranges[i];
    return nearest;
}

// Looks for a height at which the whole straight line to the goal is free, and which can be reached from both ends.
// The present passage stays allowed over lower ground, or a flyer would turn back in each valley.
static bool find_passage(const flyer *self, float *passage_y)
{
    const body_shape *shape = self->shape;
    world_pos from = body_place(self->body), to = goal_sight_point(&self->crowd->targets, self->goal, from);
    height_range there = thg_find_room(self->step, shape, (world_pos){to.x, to.z, to.y + shape->height / 2}, 0);
    float limit = highest_obstacle(self, self->def->flight.ceiling);
    if (self->state->course.direction == COURSE_STRAIGHT) limit = max_float(limit, self->state->passage_y + GRAZE);
    height_range both = {max_float(self->room.low, there.low),
                         min_float(min_float(self->room.high, there.high), limit + shape->height + CLEARANCE)};
    vec2 offset = world_pos_delta(from, to);
    float length = vec2_length(offset) - shape->radius - (self->goal->destination ? 0 : self->goal->radius);
    corridor way = {from, length > 0 ? vec2_normalize(offset) : (vec2){0, 1}, max_float(length, 0),
                    INNER_SQUARE * shape->radius};
    free_heights ways = thg_find_ways_through(self->step, shape, both, &way);
    const height_range *best = nearest_range(self, &ways, self->state->cruise_y, limit);
    if (best) *passage_y = clamp_float(self->state->cruise_y, best->low, best->high - shape->height);
    return best != NULL;
}

// Chooses between a straight line and the field. Returns whether the flyer follows a route on the ground.
static bool choose_course(const flyer *self, bool is_due)
{
    aerial_state *state = self->state;
    bool is_free = takes_shortcuts(&self->def->flight), has_left_field = state->course.direction == COURSE_NONE;
    if (self->goal && is_free) {
        bool is_straight = state->course.direction == COURSE_STRAIGHT;
        if (is_due || (is_straight && distance_to_fit(self, self->room, state->passage_y) > 0))
            is_straight = find_passage(self, &state->passage_y);
        state->course.direction = is_straight ? COURSE_STRAIGHT : COURSE_NONE;
        if (is_straight) return false;
    }
    state->course.direction = COURSE_NONE;
    if (!self->goal) return false;
    body_route route = thg_route_of_body(self->crowd, self->step, self->body, body_place(self->body));
    if (route.zone != ZONE_NO_ROUTE) return route.zone != ZONE_NO_FIELD;
    if (!is_free || route.distance <= (has_left_field ? ROUTE_REJOINING : ROUTE_END)) return false;
    state->course.direction = pack_vec2(route.direction);
    return true;
}

// The range of heights in which to fly the next `length` metres. On a route it is the lowest, where a walker would go,
// since one that flew over a bridge would lose the route under it. False when there is none.
static bool find_range_ahead(const flyer *self, vec2 direction, float length, bool is_on_route, height_range *range)
{
    corridor way = {body_place(self->body), direction, length, INNER_SQUARE * self->shape->radius / 2};
    free_heights ways = thg_find_ways_through(self->step, self->shape, self->room, &way);
    const height_range *chosen;
    if (self->state->course.direction == COURSE_STRAIGHT)
        chosen = free_range_at(&ways, self->state->passage_y + self->shape->height / 2);
    else if (is_on_route)
        chosen = nearest_range(self, &ways, self->room.low, highest_obstacle(self, 0));
    else
        chosen = nearest_range(self, &ways, self->state->cruise_y, highest_obstacle(self, self->def->flight.ceiling));
    if (chosen) *range = *chosen;
    return chosen != NULL;
}

// The metres that a flyer looks ahead of its centre.
static float look_ahead_distance(const flyer *self)
{
    float seconds = LOOK_AHEAD_TIME;
    if (self->state->course.direction == COURSE_STRAIGHT)
        seconds += max_float(self->state->passage_y - self->state->cruise_y, 0) / self->def->flight.climb_rate;
    float distance = min_float(self->speed * seconds, THRONG_MAX_COORDINATE);
    world_pos at = body_place(self->body);
    if (self->goal)
        distance = min_float(
            distance, vec2_length(world_pos_delta(at, goal_nearest_point(&self->crowd->targets, self->goal, at))));
    return distance + self->shape->radius;
}

// Finds the range to fly in, and slows the flyer if it would otherwise get there before it has the height.
static height_range look_ahead(const flyer *self, bool is_on_route)
{
    const body *body = self->body;
    vec2 direction = vec2_normalize(body->heading ? unpack_vec2(body->heading) : body->velocity);
    height_range range = self->room, near;
    self->state->course.slowing = 0;
    if (vec2_dot(direction, direction) == 0) return range;
    float length = look_ahead_distance(self), least = self->shape->radius + CLEARANCE;
    for (int look = 1; !find_range_ahead(self, direction, max_float(length, least), is_on_route, &range); look++) {
        if (look == LOOKS || length <= least) return range;
        length *= SHORTER_LOOK;
    }
    float seconds = distance_to_fit(self, range, body->y) / self->def->flight.climb_rate;
    if (seconds <= FLIGHT_PLAN_INTERVAL) return range;
    float pace = length / max_float(self->speed * (seconds + LOOK_AHEAD_TIME / 2), 1e-3f);
    if (find_range_ahead(self, direction, least + 2 * self->speed * FLIGHT_PLAN_INTERVAL, is_on_route, &near) &&
        distance_to_fit(self, near, body->y) > HEIGHT_TOLERANCE)
        pace = 0;
    self->state->course.slowing = 1 - clamp_float(pace, WAITING_PACE, 1);
    return range;
}

// The height nearest to `wanted` in a range. A flyer that has to leave the wanted height keeps some clearance too.
static float height_within(const flyer *self, height_range range, float wanted)
{
    float highest = range.high - self->shape->height;
    if (highest < range.low) return self->body->y;
    float clearance = min_float(CLEARANCE + self->shape->radius, (highest - range.low) / 2);
    return wanted < range.low - GRAZE ? range.low + clearance : wanted > highest ? highest - clearance : wanted;
}

static void plan_flight(crowd *crowd, const crowd_step *step, int32_t slot, uint64_t round)
{
    agents *agents = &crowd->agents;
    body *body = &agents->now.bodies[slot];
    steering_state *steering = &agents->now.steering_states[slot];
    vertical_state *vertical = &agents->vertical_states[body->index];
    const goal *goal = body->status & STATUS_FIGHTING ? NULL : goal_of(&crowd->targets, body);
    flyer self = {.crowd = crowd,
                  .step = step,
                  .body = body,
                  .shape = crowd_shape_at(crowd, slot),
                  .def = crowd_def_at(crowd, slot),
                  .goal = goal && goal_is_live(goal) ? goal : NULL,
                  .state = &agents->aerial_states[body->index]};
    aerial_state *state = self.state;
    bool is_new = !is_flight_mode(vertical->mode);
    if (is_new) {
        *vertical = (vertical_state){.mode = VERTICAL_CRUISING};
        *state = (aerial_state){.cruise_y = body->y};
    }
    self.speed = thg_max_speed_of(crowd, slot);
    self.room = thg_find_room(step, self.shape, body_middle_at(body_place(body), self.shape),
                              INNER_SQUARE * self.shape->radius);
    float hover = thg_random_trait(self.def->flight.hover_height, crowd->salts[TRAIT_IDLE_PHASE] + 1, body->index);
    bool has_floor = self.room.low > NO_FLOOR && self.room.high > self.room.low;
    self.ground_y = has_floor ? self.room.low : state->cruise_y - hover;
    if (self.def->flight.hover_height.max > 0)
        state->cruise_y = clamp_float(self.ground_y + hover, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);

    uint32_t course = state->course.direction;
    bool is_on_route = choose_course(&self, is_new || (round + body->index) % PASSAGE_PLANS == 0);
    strike_approach strike = {.y = state->cruise_y};
    if (vertical->mode == VERTICAL_DIVING && thg_find_strike_approach(crowd, slot, &strike))
        strike.y = min_float(strike.y, highest_obstacle(&self, self.def->flight.ceiling));
    state->target.y = clamp_float(height_within(&self, look_ahead(&self, is_on_route), strike.y),
                                  -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
    if (course != state->course.direction || fabsf(state->target.y - body->y) > HEIGHT_TOLERANCE)
        agent_wake(body, steering);
}

static void plan_flights(crowd *crowd, const crowd_step *step, slot_range slots)
{
    uint64_t round = step->number / (uint64_t)max_float(FLIGHT_PLAN_INTERVAL / step->settings->timestep + 0.5f, 1);
    for (int32_t slot = slots.begin; slot < slots.end; slot++)
        if (crowd_shape_at(crowd, slot)->flying && flies_by_itself(crowd_def_at(crowd, slot)))
            plan_flight(crowd, step, slot, round);
}

void thg_crowd_plan_flights(crowd *crowd, const crowd_step *step)
{
    thg_crowd_parallel_for(crowd, step, thg_slots_due(crowd->agents.count, FLIGHT_PLAN_INTERVAL, step), PLANNING_GRAIN,
                           plan_flights);
}

void thg_fly_to_height(const crowd *crowd, const crowd_step *step, body *body, world_pos at)
{
    const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
    int32_t mode = crowd->agents.vertical_states[body->index].mode;
    float wanted = read_aerial_state(&crowd->agents, body->index)->target.y, change = wanted - body->y;
    if (!is_flight_mode(mode) || !flies_by_itself(def) || change == 0) return;
    float rate = mode == VERTICAL_DIVING && change < 0 ? def->flight.dive_rate : def->flight.climb_rate;
    rate = min_float(rate, max_float(fabsf(change) / LEVELLING_TIME, LEAST_RATE));
    float way = change < 0 ? -1 : 1, move = min_float(rate * step->settings->timestep, fabsf(change));
    // The plan may be older than a push that has put the flyer over a floor or under a roof.
    float half_height = def->height / 2, reach = half_height + move;
    vec3 middle = world_pos_to_vec3((world_pos){at.x, at.z, body->y + half_height}),
         end = {middle.x, middle.y + way * reach, middle.z};
    const throng_obstacle_settings *obstacles = &step->settings->obstacle_blocking;
    sweep_hit hit;
    if (obstacles->enabled &&
        thg_colliders_cast(step->level.colliders,
                           &(throng_cast_def){0, middle, end, 0, obstacles->mask, obstacles->triggers}, &hit))
        move = max_float(hit.fraction * reach - half_height, 0);
    body->y = move >= fabsf(change) ? wanted : body->y + way * move;
}

bool thg_flyer_needs_detour(const crowd *crowd, const crowd_step *step, const body *body,
                            const steering_state *steering)
{
    const throng_archetype_def *def = &crowd->archetypes.items[body_archetype(body)].def;
    const aerial_state *state = read_aerial_state(&crowd->agents, body->index);
    bool has_no_route = (steering->flags & STEERING_OFF_ROUTE) || (body->status & STATUS_FIGHTING) ||
                        !step->navigator || def->behaviour.ignore_routes;
    return flies_by_itself(def) && takes_shortcuts(&def->flight) && has_no_route &&
           state->course.direction == COURSE_NONE && fabsf(state->target.y - body->y) <= HEIGHT_TOLERANCE;
}
