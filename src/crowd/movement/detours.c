// Plans and follows detours by wall following, as in Lumelsky and Stepanov's "bug" algorithms. All that it asks of the
// obstacles is the gap to the nearest and the way out of it, so a row or a corner of many is followed as one outline.
#include "crowd/movement/detours.h"

#include "crowd/movement/flight.h"
#include "crowd/movement/movement.h"

// A body meets an obstacle when the cosine between its heading and the way into the obstacle is above this.
#define MEETING_COSINE 0.05f
// A body that comes faster than this, in m/s, plans at once. One that keeps pressing plans once in the retry interval.
#define MEETING_SPEED 1.0f
// Seconds between the plans of a body that has no detour, and between those of one that has. Obstacles and goals move.
#define RETRY_INTERVAL 0.25f
#define REPLAN_INTERVAL 1.0f
// In the body's radii: a step of a trace, how far a body looks along the outline for a corner, the gap that it keeps
// from the outline, and the gap beyond which it has lost the outline.
#define TRACE_STEP 0.75f
#define CORNER_LOOK_AHEAD 0.75f
#define KEPT_GAP 0.05f
#define LOST_GAP 3.0f
// The tangent of the steepest angle at which a body closes on the outline that it follows.
#define MAX_CLOSING 0.3f
// Two ways out are out of the same face when the cosine between them is above this.
#define SAME_FACE_COSINE 0.99f

// A body that goes round obstacles, and the world that it does so in.
typedef struct walker {
    const crowd *crowd;
    const crowd_step *step;
    const body *body;
    const body_shape *shape;
    const throng_archetype_def *def;
    bool is_on_surface; // Whether the baked surface's walls hold it.
} walker;

// The obstacle that is nearest to a body.
typedef struct nearest_obstacle {
    float gap;    // Metres from the body's side; negative in an overlap.
    vec2 outward; // A unit vector out of the obstacle, or zero when none is near.
} nearest_obstacle;

// Where a body would go if no obstacle were there.
typedef struct wanted_way {
    vec2 direction;
    float distance; // Metres to the goal's outline.
} wanted_way;

static walker make_walker(const crowd *crowd, const crowd_step *step, const body *body)
{
    const body_shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
    return (walker){.crowd = crowd,
                    .step = step,
                    .body = body,
                    .shape = shape,
                    .def = &crowd->archetypes.items[body_archetype(body)].def,
                    .is_on_surface = step->navigator && !shape->flying};
}

static bool is_found(nearest_obstacle nearest) { return nearest.outward.x != 0 || nearest.outward.z != 0; }

static void keep_nearer(nearest_obstacle *nearest, float gap, vec2 outward)
{
    if (gap < nearest->gap) *nearest = (nearest_obstacle){gap, outward};
}

static void find_nearer_collider(nearest_obstacle *nearest, character body, world_pos at)
{
    if (!body.colliders->count) return;
    vec2 outward;
    float gap = thg_character_gap_to(&body, NULL, at, max_float(nearest->gap, 0), &outward);
    keep_nearer(nearest, gap, outward);
}

// Looks for an obstacle within `reach` metres of the walker's side, were it at a position.
static nearest_obstacle find_nearest_obstacle(const walker *self, world_pos at, float reach)
{
    const level_view *level = &self->step->level;
    const targets *targets = &self->crowd->targets;
    nearest_obstacle nearest = {reach, {0, 0}};
    for (int32_t index = 0; index < targets->body_count; index++) {
        const target_body *other = &targets->bodies[index];
        if (!target_is_obstacle(other, self->body) || !target_shares_height(other, at.y, self->shape)) continue;
        vec2 outward;
        float distance = thg_distance_from_target(other, at, self->body->index, &outward);
        keep_nearer(&nearest, distance - other->radius - self->shape->radius, outward);
    }
    // A prop stops a body as a blocker does: on any layer, and however low it is.
    character blocked = thg_character_of_body(self->step, self->shape, level->blockers, COLLIDERS_ALL);
    // An agent that can break its way through goes for a blocker, which may be a barricade, and not round it.
    if (!self->def->attack.swing.enabled && !self->def->attack.contact.enabled)
        find_nearer_collider(&nearest, blocked, at);
    blocked.colliders = level->props;
    find_nearer_collider(&nearest, blocked, at);
    if (level->has_unbaked_obstacles || !self->is_on_surface) {
        int subset = self->is_on_surface ? COLLIDERS_UNBAKED : COLLIDERS_ALL;
        find_nearer_collider(&nearest, thg_character_of_body(self->step, self->shape, level->colliders, subset), at);
    }
    return nearest;
}

// The way from a position to the walker's hostile, or along its route, or else straight to its goal.
static wanted_way find_wanted_way(const walker *self, world_pos at)
{
    const targets *targets = &self->crowd->targets;
    if (self->body->status & STATUS_FIGHTING) {
        const agent_extras *extras = &self->crowd->agents.extras[self->body->index];
        vec2 offset = world_pos_delta(at, (world_pos){extras->hostile_position.x, extras->hostile_position.z, at.y});
        return (wanted_way){vec2_normalize(offset), vec2_length(offset) - extras->hostile_stop_distance};
    }
    const goal *goal = goal_of(targets, self->body);
    vec2 offset = world_pos_delta(at, goal_nearest_point(targets, goal, at));
    wanted_way way = {vec2_normalize(offset), vec2_length(offset)};
    body_route route = thg_route_of_body(self->crowd, self->step, self->body, at);
    // A flyer that is cut off heads straight for its goal.
    if (route.zone == ZONE_FIELD || route.zone == ZONE_LINK || (route.zone == ZONE_NO_ROUTE && !self->shape->flying))
        way = (wanted_way){route.direction, route.distance};
    way.distance -= goal->radius + (goal->destination ? 0 : self->shape->radius);
    return way;
}

// The unit vector along an outline, for a body that passes it on a side.
static vec2 tangent(vec2 outward, detour_side side) { return vec2_scale((vec2){outward.z, -outward.x}, (float)side); }

// The obstacle to follow from a position: the nearest, unless another stands in the way along it. The first probe finds
// the other side of a gap that the body is wedged in, and the second a corner that it is coming to.
static nearest_obstacle obstacle_to_follow(const walker *self, world_pos at, nearest_obstacle nearest, detour_side side)
{
    vec2 along = tangent(nearest.outward, side);
    const vec2 probes[] = {vec2_scale(vec2_add(along, nearest.outward), KEPT_GAP),
                           vec2_scale(along, CORNER_LOOK_AHEAD)};
    for (int i = 0; i < COUNT_OF(probes); i++) {
        vec2 outward =
            find_nearest_obstacle(self, world_pos_moved(at, vec2_scale(probes[i], self->shape->radius)), 0).outward;
        if (vec2_dot(outward, along) < 0 && vec2_dot(outward, nearest.outward) < SAME_FACE_COSINE)
            return (nearest_obstacle){nearest.gap, outward};
    }
    return nearest;
}

// Whether the wanted direction leads away from an outline. It must also lead onward along it, or a body that is on its
// way out of a pocket would turn back in.
static bool leads_clear(vec2 wanted, vec2 outward, detour_side side)
{
    return vec2_dot(wanted, outward) >= 0 && vec2_dot(wanted, tangent(outward, side)) > 0;
}

// Moves a traced position on, and gives it the ground's height. False when a baked wall or a ledge is in the way.
static bool advance_trace(const walker *self, world_pos *at, world_pos to)
{
    world_pos held = to;
    if (self->is_on_surface) {
        uint8_t constraint;
        thg_navigator_constrain_moves(
            self->step->navigator,
            (body_span){.count = 1, .x = &at->x, .z = &at->z, .y = &at->y, .radius = &self->shape->radius},
            &self->shape->height, &held.x, &held.z, &held.y, &constraint);
        if (constraint == CONSTRAINT_NONE) held.y = to.y;
    }
    *at = held;
    return vec2_length(world_pos_delta(held, to)) == 0 || find_nearest_obstacle(self, held, 0).gap >= 0;
}

// Traces an outline on one side. Returns the metres to the goal that way, or INFINITY if they are more than `limit`,
// or if the way is closed.
static float trace_side(const walker *self, nearest_obstacle nearest, detour_side side, float limit)
{
    float radius = self->shape->radius, stride = TRACE_STEP * radius;
    world_pos at = body_place(self->body);
    for (int32_t strides = 0; (float)strides * stride <= min_float(limit, MAX_DETOUR_LENGTH); strides++) {
        vec2 outward = obstacle_to_follow(self, at, nearest, side).outward;
        wanted_way way = find_wanted_way(self, at);
        if (way.distance <= 0 || leads_clear(way.direction, outward, side))
            return (float)strides * stride + way.distance;
        world_pos next = world_pos_moved(at, vec2_scale(tangent(outward, side), stride));
        nearest = find_nearest_obstacle(self, next, (LOST_GAP + TRACE_STEP) * radius);
        // The outline may end where the ground rises or falls past it.
        if (!is_found(nearest)) return (float)strides * stride + way.distance;
        float correction = clamp_float(KEPT_GAP * radius - nearest.gap, -stride, stride);
        if (!advance_trace(self, &at, world_pos_moved(next, vec2_scale(nearest.outward, correction)))) break;
    }
    return INFINITY;
}

static detour_side opposite(detour_side side) { return side == DETOUR_LEFT ? DETOUR_RIGHT : DETOUR_LEFT; }

// Chooses the shorter way round, and the side `preferred` if they are as long.
static detour_side plan_detour(const walker *self, nearest_obstacle nearest, detour_side preferred)
{
    float length = trace_side(self, nearest, preferred, INFINITY);
    if (trace_side(self, nearest, opposite(preferred), length) < length) return opposite(preferred);
    return length < INFINITY ? preferred : DETOUR_NONE;
}

// Keeps a body to its side for as long as that is open. The way back into a pocket would always seem the shorter.
static detour_side replan_detour(const walker *self, nearest_obstacle nearest, detour_side side)
{
    if (trace_side(self, nearest, side, INFINITY) < INFINITY) return side;
    return trace_side(self, nearest, opposite(side), INFINITY) < INFINITY ? opposite(side) : DETOUR_NONE;
}

// Whether a body's turn to plan, which comes once in a period, falls within the next `interval` seconds.
static bool is_due_to_plan(const crowd_step *step, const body *body, float period, float interval)
{
    float timestep = step->settings->timestep;
    uint64_t period_steps = (uint64_t)(period / timestep) + 1;
    return (step->number + body->index) % period_steps < (uint64_t)(interval / timestep + 0.5f);
}

// Whether a body is on its way to a goal or to a hostile.
static bool is_travelling(const crowd *crowd, const body *body)
{
    if (body->status & (STATUS_HOLDING | STATUS_ALOFT | STATUS_CLIMBING)) return false;
    if (body->status & STATUS_FIGHTING) return true;
    return (body->status & STATUS_GOAL) && !(body->status & STATUS_SETTLED) &&
           goal_is_live(goal_of(&crowd->targets, body));
}

void thg_meet_obstacle(const crowd *crowd, const crowd_step *step, body *body, steering_state *steering, vec2 outward)
{
    if ((steering->flags & (STEERING_DETOURING | STEERING_WANDERING)) || !is_travelling(crowd, body)) return;
    vec2 heading = vec2_normalize(unpack_vec2(body->heading));
    if (vec2_dot(heading, outward) > -MEETING_COSINE) return;
    if (vec2_dot(body->velocity, outward) > -MEETING_SPEED &&
        !is_due_to_plan(step, body, RETRY_INTERVAL, step->settings->timestep))
        return;
    const walker self = make_walker(crowd, step, body);
    // An agent that retreats, orbits or is steered by the game is not trying to get past.
    if ((self.def->behaviour.ignore_routes && !takes_shortcuts(&self.def->flight)) ||
        vec2_dot(heading, find_wanted_way(&self, body_place(body)).direction) < 0.5f)
        return;
    detour_side glancing = vec2_dot(heading, tangent(outward, DETOUR_RIGHT)) < 0 ? DETOUR_LEFT : DETOUR_RIGHT;
    // A body that is wedged between two obstacles was pushed straight back, and not out of either.
    nearest_obstacle nearest = find_nearest_obstacle(&self, body_place(body), LOST_GAP * self.shape->radius);
    detour_side side = plan_detour(&self, is_found(nearest) ? nearest : (nearest_obstacle){0, outward}, glancing);
    if (side == DETOUR_NONE) return;
    agent_wake(body, steering);
    steering->rest_time = 0;
    steering->flags |= STEERING_DETOURING;
    body->status = (body->status & ~(uint32_t)STATUS_PASSES_LEFT) | (side == DETOUR_LEFT ? STATUS_PASSES_LEFT : 0);
}

detour_side thg_follow_detour(const crowd *crowd, const crowd_step *step, const body *body, float interval,
                              vec2 *direction)
{
    if (!is_travelling(crowd, body)) return DETOUR_NONE;
    const walker self = make_walker(crowd, step, body);
    float radius = self.shape->radius;
    world_pos at = body_place(body);
    nearest_obstacle nearest = find_nearest_obstacle(&self, at, LOST_GAP * radius);
    if (!is_found(nearest)) return DETOUR_NONE;
    detour_side side = body->status & STATUS_PASSES_LEFT ? DETOUR_LEFT : DETOUR_RIGHT;
    if (is_due_to_plan(step, body, REPLAN_INTERVAL, interval)) side = replan_detour(&self, nearest, side);
    if (side == DETOUR_NONE) return DETOUR_NONE;
    vec2 outward = obstacle_to_follow(&self, at, nearest, side).outward;
    if (leads_clear(*direction, outward, side)) return DETOUR_NONE;
    float closing = clamp_float(nearest.gap / radius - KEPT_GAP, 0, MAX_CLOSING);
    *direction = vec2_normalize(vec2_sub(tangent(outward, side), vec2_scale(outward, closing)));
    return side;
}
