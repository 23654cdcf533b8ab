// Local avoidance. An agent never drives into the body in front, so pressure never builds up; the speed that it gives
// up goes into sliding round that body. The speed limit is the collision-free speed model of Tordeux, Chraibi and
// Seyfried, "Collision-free speed model for pedestrian dynamics" (2016).
#ifndef THRONG_CROWD_STEERING_AVOIDANCE_H
#define THRONG_CROWD_STEERING_AVOIDANCE_H

#include "crowd/steering/passing.h"

// The share of the speed of the body in front that an agent matches.
#define FOLLOW_SPEED 0.95f
// An agent reacts a step late. The time gap allows for a step of this many seconds, and grows with a longer one.
#define USUAL_TIMESTEP (1.0f / 60)
// An agent passes on the left only if the sine of the angle to its blocker is more than this, to the right.
#define LEFT_BIAS 0.125f
// A body limits a slide if it is within this share of the radius sum from the line of the slide.
#define SLIDE_LANE 0.5625f
// Seconds between the chances for an agent whose slide has stalled to try the other side.
#define SIDE_RETRY_TIME 0.5f
// The time constant of a sidestep, in seconds. Blockers come and go from step to step, most of all among walking
// strangers, and a body must not shake with them.
#define SIDESTEP_TIME 0.2f
#define SIDESTEP_TIME_AMONG_WALKERS 0.35f
// An agent keeps to its side while its sidestep is more than this share of its wanted speed.
#define SIDE_MEMORY 0.05f
// Below this share of its wanted speed, an agent is queueing.
#define QUEUE_SPEED 0.25f
// Below this share of the wanted speed, a slide has stalled.
#define STALL_SPEED 0.15f
// Below this share of max speed, an agent in a queue does not move up.
#define CREEP_SPEED 0.085f
// How much longer patience lasts within the surround width, in a dodge, and on the way back to a held spot.
#define LONG_PATIENCE 3.0f
// A body that an agent overlaps seems nearer by this many times the overlap, so that a squeezed agent stops wedging in.
#define SQUEEZE_WIDENING 15.0f
// The most that the forward part of a slide moves an agent between two updates, in radii.
#define MAX_FORWARD_SLIDE 0.05f
// How many times faster impatience falls than it rises. Among walls it falls faster, so that an agent whose queue has
// moved up can slide into the free half of a door.
#define PATIENCE_RECOVERY 2.0f
#define PATIENCE_RECOVERY_AMONG_WALLS 3.0f
// An agent in a lower tier updates in the next step if it is this many m/s too fast for the body in front, or overlaps
// a body by this share of its radius.
#define ALERT_SPEED 1.0f
#define ALERT_OVERLAP 0.03f
// An overlap that only a wedged body keeps, as a share of its radius.
#define WEDGED_OVERLAP 0.06f
// The neighbours that are kept from the first scan for the second; any more are loaded again.
enum { CACHED_OBSTACLES = 16 };

// The body that limits an agent's speed most.
typedef struct blocker {
    wide speed; // the speed that it allows, in m/s
    wide2 normal;
    wide_int heading, status;
    wide_mask stranger;
} blocker;

// How an agent's blocker relates to the agent.
typedef struct blocker_class {
    wide_mask blocked;     // the agent has a blocker
    wide_mask same_group;  // the blocker has the same goal
    wide_mask oncoming;    // the blocker has another goal, and heads more than 120 degrees away
    wide_mask leads_dodge; // the blocker is of the same group, and is dodging
    wide_mask crosses;     // the blocker is of the same group, but heads well over a right angle away
} blocker_class;

// A neighbour, as far as it limits speed in any direction.
typedef struct obstacle {
    wide2 offset; // to the neighbour, in radius sums
    wide2 velocity;
    wide gap_speed; // gap / time_gap, in m/s; huge for a neighbour that is too far or too light to matter
} obstacle;

// What one pass over the agents' neighbours finds.
typedef struct neighbour_scan {
    blocker blocker;
    contacts contacts;
    wide2 space;              // the sum of the personal-space pushes
    wide crowding;            // bodies within the counting radius
    wide_mask behind_settled; // a neighbour in the agent's lane has settled at the same goal
    passing_scan passing;
    obstacle obstacles[CACHED_OBSTACLES];
} neighbour_scan;

// The settings that avoidance reads, in the form that it uses them.
typedef struct avoidance_params {
    float per_time_gap, space_gap_radii, lane_width, counting_radius;
    group_key group;
} avoidance_params;

static inline avoidance_params avoidance_params_of(const simd_batch *batch)
{
    const throng_settings *settings = batch->settings;
    float lateness = max_float(settings->timestep - USUAL_TIMESTEP, 0);
    return (avoidance_params){.per_time_gap = 1 / (settings->traffic.time_gap + lateness),
                              .space_gap_radii = (batch->def->behaviour.personal_space.radius - 1) * 2,
                              .lane_width = settings->traffic.lane_width,
                              .counting_radius = settings->surrender.counting_radius,
                              .group = group_key_of(batch)};
}

FORCE_INLINE obstacle as_obstacle(const avoidance_params *params, const agent_lanes *agents, const neighbour *other)
{
    wide_mask in_sight = wm_and(other->is_valid, w_less(other->gap, w_mul(other->pair.size, agents->shape.sight_gap)));
    // An agent never yields to a much lighter body.
    in_sight = wm_and(in_sight, w_above(other->pair.share, HEAVY_SHARE));
    // offset = normal * max((distance + min(gap, 0) * SQUEEZE_WIDENING) / radius_sum, 0.01)
    return (obstacle){
        .offset = w2_mul(other->normal,
                         w_at_least(w_mul(w_add(other->distance, w_scale(w_at_most(other->gap, 0), SQUEEZE_WIDENING)),
                                          w_div(w_splat(1), other->pair.radius_sum)),
                                    0.01f)),
        .velocity = other->velocity,
        .gap_speed = w_select(in_sight, w_scale(other->gap, params->per_time_gap), w_splat(1e6f))};
}

// Returns whether an obstacle lies ahead in the lane along `direction`, and gives the speed that it allows there.
FORCE_INLINE wide_mask limits_speed(const obstacle *obstacle, wide2 direction, float lane_width, wide *speed)
{
    // speed = max(dot(obstacle velocity, direction) * FOLLOW_SPEED, 0) + gap / time_gap
    *speed = w_add(w_at_least(w_scale(w2_dot(obstacle->velocity, direction), FOLLOW_SPEED), 0), obstacle->gap_speed);
    return wm_and(w_above(w2_dot(obstacle->offset, direction), 0),
                  w_below(w_abs(w2_cross(direction, obstacle->offset)), lane_width));
}

// Whether an agent has to slow down for a neighbour. Of two that go the same way only the one behind yields, or they
// would lock into an arch at a door. "Behind" is measured along the sum of their headings, which gives both the same
// answer. `same_way` are the neighbours in the agent's group, and strangers that head less than a right angle from it.
FORCE_INLINE wide_mask must_yield(const agent_lanes *agents, const neighbour *other, wide_mask same_way)
{
    wide_mask behind = w_above(w2_dot(other->normal, w2_add(agents->steering, w2_unpack(other->heading))), 0);
    return wm_or(wm_or(behind, w_above(other->pair.share, 1 - HEAVY_SHARE)), wm_not(same_way));
}

FORCE_INLINE wide_mask heads_same_way(const agent_lanes *agents, const neighbour *other)
{
    return w_above(w2_dot(agents->steering, w2_unpack(other->heading)), 0);
}

// Visits each neighbour once, for the contacts, the crowding, the personal space and the blocker. `one_crowd` compiles
// a faster scan for the usual case that no neighbour needs `relate`. If one does, that returns false, having found
// nothing.
FORCE_INLINE bool scan_neighbours(const simd_batch *batch, const avoidance_params *params, const agent_lanes *agents,
                                  const neighbourhood *neighbourhood, bool mixed, bool one_crowd, neighbour_scan *found)
{
    blocker tightest = {agents->wanted_speed, w2_zero(), wi_splat(0), wi_splat(0), wm_splat(false)};
    passing_scan passing = no_passing();
    situation own = situation_of(batch, agents);
    contacts cushioned = no_contacts(), contacts = no_contacts();
    wide2 space = w2_zero();
    wide per_space_gap = w_div(w_splat(1), w_scale(agents->shape.radius, params->space_gap_radii));
    wide crowding = w_zero();
    wide_mask behind_settled = wm_splat(false);
    for (int32_t n = 0; n < neighbourhood->longest; n++) {
        neighbour other = load_neighbour(batch, agents, neighbourhood, n, mixed);
        if (one_crowd && UNLIKELY(wm_any(is_outsider_or_passer(params->group, &other)))) return false;
        wide_mask same_way = one_crowd ? wm_splat(true) : is_in_group(params->group, other.status);
        wide_mask settled =
            one_crowd ? wi_has_bits(other.status, STATUS_SETTLED) : is_settled_in_group(params->group, other.status);
        wide_mask stranger = wm_splat(false);
        wide kept_speed = w_zero();
        if (!one_crowd && needs_relation(params->group, agents, &other)) {
            relation relation = relate(batch, &own, agents, &other);
            stranger = relation.stranger;
            settled = wm_or(settled, relation.has_gathered);
            same_way =
                wm_and_not(wm_or(same_way, wm_and(stranger, heads_same_way(agents, &other))), relation.forces_back);
            kept_speed = passing_speed(agents, relation);
            note_stranger(&passing, params->group, agents, &other, &relation);
        }
        add_contact(&contacts, &other, mixed);
        if (!one_crowd) add_cushioned_contact(&cushioned, batch, agents, other);
        wide_mask counted =
            wm_and(other.is_valid, w_less(other.distance, w_scale(other.pair.radius_sum, params->counting_radius)));
        crowding = w_add(crowding, w_keep_if(counted, other.pair.size));
        // nearness = clamp(1 - gap / (size * personal space gap), 0, 1)
        // space -= normal * nearness^2 * share
        wide nearness =
            w_clamp(w_sub(w_splat(1), w_mul(other.gap, w_mul(other.pair.inverse_size, per_space_gap))), 0, 1);
        space = w2_sub(
            space, w2_mul(other.normal, w_keep_if(other.is_valid, w_mul(w_mul(nearness, nearness), other.pair.share))));

        obstacle obstacle = as_obstacle(params, agents, &other);
        if (!one_crowd) obstacle.gap_speed = w_add(obstacle.gap_speed, kept_speed);
        if (n < CACHED_OBSTACLES) found->obstacles[n] = obstacle;
        wide speed;
        wide_mask tighter = limits_speed(&obstacle, agents->direction, params->lane_width, &speed);
        behind_settled = wm_or(behind_settled, wm_and(wm_and(tighter, settled), w_less(speed, agents->wanted_speed)));
        tighter = wm_and(wm_and(tighter, w_less(speed, tightest.speed)), must_yield(agents, &other, same_way));
        tightest.stranger = wm_or(wm_and(tighter, stranger), wm_and_not(tightest.stranger, tighter));
        tightest.speed = w_select(tighter, speed, tightest.speed);
        tightest.normal = w2_select(tighter, other.normal, tightest.normal);
        tightest.heading = wi_select(tighter, other.heading, tightest.heading);
        tightest.status = wi_select(tighter, other.status, tightest.status);
        TRACE(batch, blocker_index, tighter ? other.index : batch->trace->blocker_index);
    }
    if (!one_crowd) cushion_contacts(&contacts, &cushioned, agents, &passing);
    found->blocker = tightest;
    found->passing = passing;
    found->contacts = contacts;
    found->space = space;
    found->crowding = crowding;
    found->behind_settled = behind_settled;
    return true;
}

// The scan for agents among strangers. It is kept out of line, so that it takes no registers from the usual one.
static NO_INLINE void scan_any_neighbours(const simd_batch *batch, const avoidance_params *params,
                                          const agent_lanes *agents, const neighbourhood *neighbourhood,
                                          neighbour_scan *found)
{
    TRACE(batch, blocker_index, -1);
    if (may_have_mixed_neighbours(batch, agents))
        scan_neighbours(batch, params, agents, neighbourhood, true, false, found);
    else
        scan_neighbours(batch, params, agents, neighbourhood, false, false, found);
}

// Limits the speed `wanted` of a slide along `direction` by the neighbours in that lane.
FORCE_INLINE wide slide_headway(const simd_batch *batch, const avoidance_params *params, const agent_lanes *agents,
                                const neighbourhood *neighbourhood, const neighbour_scan *found, wide2 direction,
                                wide wanted)
{
    for (int32_t n = 0; n < neighbourhood->longest; n++) {
        obstacle obstacle;
        if (UNLIKELY(n >= CACHED_OBSTACLES)) {
            neighbour other = load_neighbour(batch, agents, neighbourhood, n, true);
            situation own = situation_of(batch, agents);
            relation relation = relate(batch, &own, agents, &other);
            obstacle = as_obstacle(params, agents, &other);
            obstacle.gap_speed = w_add(obstacle.gap_speed, passing_speed(agents, relation));
        } else {
            obstacle = found->obstacles[n];
        }
        wide speed;
        wide_mask in_lane = limits_speed(&obstacle, direction, SLIDE_LANE, &speed);
        wanted = w_select(in_lane, w_min(speed, wanted), wanted);
    }
    return w_at_least(wanted, 0);
}

// Chooses the side on which to pass the blocker, and returns 1 for right and -1 for left. It is the right, unless the
// blocker is clearly to the right. An agent keeps its side while it makes progress, and otherwise tries the other.
FORCE_INLINE wide choose_side(const simd_batch *batch, agent_lanes *agents, const blocker *blocker,
                              const blocker_class *kind)
{
    wide least = w_scale(agents->wanted_speed, STALL_SPEED);
    wide_mask stalled = wm_and(kind->blocked, w_less(w2_dot(agents->velocity, agents->velocity), w_mul(least, least)));
    // An agent that pushes a standing friend along a wall has speed, but its sidestep gets it nowhere.
    wide gained = w_mul(w2_cross(agents->direction, agents->velocity), agents->sidestep);
    wide_mask in_vain = w_less(gained, w_mul(w_mul(agents->sidestep, agents->sidestep), least));
    stalled = wm_or(stalled, wm_and(wm_and(blocker->stranger, is_standing(blocker->status)),
                                    wm_and(in_vain, w_above(w_abs(agents->sidestep), SIDE_MEMORY))));
    wide_mask remembers = wm_or(wm_or(stalled, wm_not(kind->blocked)), w_above(w_abs(agents->sidestep), SIDE_MEMORY));
    wide_mask was_left = wi_has_bits(agents->status, STATUS_PASSES_LEFT);
    wide_mask left = wm_or(wm_and(remembers, was_left),
                           wm_and_not(w_above(w2_cross(agents->direction, blocker->normal), LEFT_BIAS), remembers));
    wide side = w_select(left, w_splat(-1), w_splat(1));
    // Each agent's chances come at a phase of its own: fraction(time / SIDE_RETRY_TIME + index * golden ratio)
    uint32_t turns =
        (uint32_t)batch->step->number * (uint32_t)(min_float(batch->settings->timestep / SIDE_RETRY_TIME, 1) * 65535);
    wide phase = w_from_int(wi_mask(wi_add(wi_mul(agents->index, wi_splat(40503)), wi_splat((int32_t)turns)), 0xffff));
    wide_mask retries = wm_and(stalled, w_less(phase, w_scale(agents->interval, 65535 / SIDE_RETRY_TIME)));
    side = w_select(retries, w_negate(side), side);
    side = w_select(kind->leads_dodge,
                    w_select(wi_has_bits(blocker->status, STATUS_PASSES_LEFT), w_splat(-1), w_splat(1)), side);
    side = w_select(kind->oncoming, w_splat(1), side);
    // An agent on a detour keeps the side of that.
    agents->status = wi_select(wi_has_bits(agents->flags, STEERING_DETOURING), agents->status,
                               wi_put_flag(agents->status, STATUS_PASSES_LEFT, w_below(side, 0)));
    return side;
}

// Raises the impatience of agents that queue, and lowers that of the others. An agent that is out of patience stops
// looking for a way round, or a jam would churn for ever.
FORCE_INLINE void update_patience(const simd_batch *batch, agent_lanes *agents, wide_mask in_queue, wide_mask dodging)
{
    float rate = 1 / max_float(batch->settings->traffic.patience, 1e-3f);
    wide_mask slow = w_less(w2_dot(agents->velocity, agents->direction), w_scale(agents->wanted_speed, QUEUE_SPEED));
    wide_mask is_patient =
        wm_or(wm_or(dodging, wi_has_bits(agents->flags, STEERING_DISPLACED)), wm_splat(batch->status & STATUS_HOLDING));
    if (batch->goal && !batch->goal->destination)
        is_patient =
            wm_or(is_patient, w_below(agents->standoff_distance, batch->def->behaviour.approach.surround_width));
    wide change = w_select(is_patient, w_splat(rate / LONG_PATIENCE), w_splat(rate));
    float recovery = batch->step->navigator ? PATIENCE_RECOVERY_AMONG_WALLS : PATIENCE_RECOVERY;
    change = w_select(wm_or(slow, agents->behind_settled), w_keep_if(in_queue, change), w_splat(-recovery * rate));
    agents->impatience = w_clamp(w_add(agents->impatience, w_mul(change, agents->interval)), 0, 1);
}

FORCE_INLINE blocker_class classify_blocker(const avoidance_params *params, const agent_lanes *agents,
                                            const blocker *blocker)
{
    wide_mask same_group = is_in_group(params->group, blocker->status);
    wide2 its_heading = w2_unpack(blocker->heading);
    wide against = w2_dot(agents->direction, its_heading);
    // The angle is over 120 degrees when dot(direction, heading) < -|heading| / 2; both sides are squared.
    wide_mask opposed =
        w_less(w_scale(w2_dot(its_heading, its_heading), 0.25f), w_negate(w_mul(against, w_abs(against))));
    return (blocker_class){.blocked = w_less(blocker->speed, agents->wanted_speed),
                           .same_group = same_group,
                           .oncoming = wm_and_not(opposed, wm_or(same_group, is_standing(blocker->status))),
                           .leads_dodge = wm_and(same_group, wi_has_bits(blocker->status, STATUS_DODGING)),
                           .crosses = wm_and(same_group, w_below(against, -0.2f))};
}

// The forward part of a slide past an agent of the same crowd. Among walls an agent takes it at once, which keeps a
// door full. One that is squeezed already, or is dodging or among strangers, does not, since that would shake it.
FORCE_INLINE wide forward_slide(const agent_lanes *agents, const neighbour_scan *found, const blocker_class *kind,
                                wide2 slide)
{
    wide_mask squeezed = wm_or(w_above(agents->squeeze, 0),
                               w_less(found->contacts.min_gap, w_scale(agents->shape.radius, -WEDGED_OVERLAP)));
    wide_mask in_traffic = wm_or(wi_has_bits(agents->status, STATUS_DODGING), found->passing.has_stranger);
    // clamp(dot(slide, direction), 0, MAX_FORWARD_SLIDE * radius / interval)
    wide most = w_div(w_scale(agents->shape.radius, MAX_FORWARD_SLIDE), agents->interval);
    return w_keep_if(wm_and_not(kind->same_group, wm_or(squeezed, in_traffic)),
                     w_min(w_at_least(w2_dot(slide, agents->direction), 0), most));
}

// Sets the drive: forward at the speed that the blocker allows, and sideways round it with the speed that is left.
FORCE_INLINE void give_way(const simd_batch *batch, const avoidance_params *params, agent_lanes *agents,
                           const neighbourhood *neighbourhood, const neighbour_scan *found)
{
    const blocker *blocker = &found->blocker;
    blocker_class kind = classify_blocker(params, agents, blocker);
    wide speed = blocker->speed;
    agents->behind_settled = found->behind_settled;
    agents->yielding = wm_and(kind.blocked, w_less(speed, w2_dot(agents->velocity, agents->direction)));

    // A dodge passes back along a column, which then veers as one. That is what sorts a counterflow into lanes.
    wide_mask at_obstacle = wm_or(kind.oncoming, found->behind_settled);
    wide_mask dodging = wm_and_not(wm_or(at_obstacle, kind.leads_dodge),
                                   wm_or(is_out_of_patience(agents), wi_has_bits(agents->status, STATUS_SETTLED)));
    agents->status = wi_put_flag(agents->status, STATUS_DODGING, dodging);
    // An agent that is sliding along a row of guards or posts is not in a queue, but one that has stopped there is.
    wide least = w_scale(agents->wanted_speed, QUEUE_SPEED);
    wide_mask stopped = wm_and(kind.blocked, w_less(w2_dot(agents->velocity, agents->velocity), w_mul(least, least)));
    wide_mask in_queue =
        batch->goal ? wm_and_not(wm_or(wm_or(kind.same_group, stopped), at_obstacle), blocker->stranger) : kind.blocked;
    // Among walls, and on a detour, a few agents can wait for each other in a circle, or be wedged in a notch. That is
    // no queue.
    wide_mask among_walls =
        wm_or(wm_splat(batch->step->navigator != NULL), wi_has_bits(agents->flags, STEERING_DETOURING));
    wide_mask is_locked =
        wm_or(kind.crosses, w_less(found->contacts.min_gap, w_scale(agents->shape.radius, -WEDGED_OVERLAP)));
    in_queue = wm_and_not(in_queue, wm_and_not(wm_and(is_locked, among_walls), at_obstacle));
    in_queue = wm_or(in_queue, wm_or(found->behind_settled, wi_has_bits(agents->flags, STEERING_DISPLACED)));
    update_patience(batch, agents, in_queue, dodging);

    wide2 along = w2_mul(w2_right(blocker->normal), choose_side(batch, agents, blocker, &kind));
    // slide = (wanted_speed - speed) * (1 - (in_queue ? impatience : 0))
    wide slide = w_mul(w_sub(agents->wanted_speed, speed), w_sub(w_splat(1), w_keep_if(in_queue, agents->impatience)));
    // A standing friend that is pushed along hardly slows the agent, which must still step round it.
    wide_mask pushes = wm_and_not(wm_and(blocker->stranger, is_standing(blocker->status)), found->behind_settled);
    slide = w_select(pushes, w_max(slide, w_scale(agents->wanted_speed, 0.5f)), slide);
    wide_mask checks_lane = wm_and_not(w_above(slide, 0), wm_and(kind.oncoming, blocker->stranger));
    if (wm_any(checks_lane))
        slide = w_select(checks_lane, slide_headway(batch, params, agents, neighbourhood, found, along, slide), slide);
    // sidestep += (dot(along, right) * slide / wanted_speed - sidestep) * interval / (interval + time)
    wide2 right = w2_right(agents->direction);
    wide sidestep = w_div(w_mul(w2_dot(along, right), slide), w_at_least(agents->wanted_speed, 1e-3f));
    wide time = w_select(found->passing.has_walker, w_splat(SIDESTEP_TIME_AMONG_WALKERS), w_splat(SIDESTEP_TIME));
    agents->sidestep =
        w_clamp(w_lerp(agents->sidestep, sidestep, w_div(agents->interval, w_add(agents->interval, time))), -1, 1);
    wide forward = speed_among_strangers(agents, &found->passing, speed);
    if (batch->step->navigator) forward = w_add(forward, forward_slide(agents, found, &kind, w2_mul(along, slide)));
    agents->drive =
        w2_add(w2_mul(agents->direction, forward), w2_mul(right, w_mul(agents->sidestep, agents->wanted_speed)));
    wide_mask wedged =
        wm_or(wm_and_not(w_above(found->contacts.shares, 0), kind.blocked), wm_and(kind.blocked, kind.crosses));
    wedged = wm_or(wedged, wm_and(found->behind_settled, is_joining(batch, agents)));
    agents->backs = w_less(speed, w_scale(agents->wanted_speed, -0.4f * BACKING_SPEED));
    pass_strangers(batch, agents, &found->passing, wm_and(wedged, among_walls));
    TRACE(batch, wanted_speed, agents->wanted_speed);
    TRACE(batch, allowed_speed, speed);
    TRACE(batch, slide_speed, slide);
    TRACE(batch, blocker_is_oncoming, kind.oncoming);
}

// Adds the personal-space behaviour to the drive.
FORCE_INLINE void keep_personal_space(const simd_batch *batch, agent_lanes *agents, wide2 space)
{
    if (!batch_runs(batch, THRONG_BEHAVIOUR_PERSONAL_SPACE) || (batch->status & STATUS_HOLDING)) return;
    wide2 steering = w2_scale(space, 2 * batch->def->behaviour.personal_space.weight);
    steering = w2_keep_if(wm_not(wi_has_bits(agents->status, STATUS_SETTLED)), steering);
    wide top_speed = w_at_most(w_mul(agents->max_speed, agents->speed_multiplier), SPEED_LIMIT);
    agents->drive = w2_clamp_length(w2_add(agents->drive, w2_mul(steering, top_speed)), top_speed);
    TRACE_VECTOR(batch, contributions[THRONG_BEHAVIOUR_PERSONAL_SPACE], steering);
}

// Stops agents that are out of patience from inching into every gap in their queue.
FORCE_INLINE void stop_creeping_in_queue(agent_lanes *agents, const blocker *blocker)
{
    wide least = w_scale(w_mul(agents->max_speed, agents->speed_multiplier), CREEP_SPEED);
    wide_mask creeping = w_less(w2_dot(agents->drive, agents->drive), w_mul(least, least));
    wide_mask queueing = wm_and(w_less(blocker->speed, agents->wanted_speed), is_out_of_patience(agents));
    agents->drive = w2_keep_if(wm_not(wm_and(creeping, queueing)), agents->drive);
}

// Stops the drive of agents in a crush, with hysteresis between the two counts of neighbours.
FORCE_INLINE void update_surrender(const simd_batch *batch, agent_lanes *agents, wide crowding)
{
    const throng_surrender_settings *surrender = &batch->settings->surrender;
    wide limit = w_select(wi_has_bits(agents->status, STATUS_SURRENDERED), w_splat((float)surrender->exit_count),
                          w_splat((float)surrender->enter_count));
    wide_mask surrendered = wm_and(w_less(limit, crowding), wm_splat(surrender->enabled));
    agents->status = wi_put_flag(agents->status, STATUS_SURRENDERED, surrendered);
    agents->drive = w2_keep_if(wm_not(surrendered), agents->drive);
    TRACE(batch, crowding, crowding);
}

// Has an agent in a lower tier update again in the next step, if it runs into another or is squeezed.
FORCE_INLINE void update_sooner_on_contact(const simd_batch *batch, agent_lanes *agents, const neighbour_scan *found)
{
    if (!batch->settings->lod.enabled) return;
    wide_mask colliding =
        w_above(w_sub(w2_dot(agents->velocity, agents->direction), found->blocker.speed), ALERT_SPEED);
    // A body that has been thrown brakes step by step too, or one long update would take most of its speed at once.
    wide usual = w_add_scalar(w_mul(agents->max_speed, w_at_least(agents->speed_multiplier, 1)), ALERT_SPEED);
    colliding = wm_or(colliding, w_less(w_mul(usual, usual), w2_dot(agents->velocity, agents->velocity)));
    wide_mask alert = wm_or(colliding, w_less(found->contacts.min_gap, w_scale(agents->shape.radius, -ALERT_OVERLAP)));
    agents->flags = wi_select(alert, wi_mask(agents->flags, ~(uint32_t)STEERING_WAIT_STEPS), agents->flags);
    agents->interval = w_select(alert, w_splat(batch->settings->timestep), agents->interval);
}

// The avoidance stage: turns each agent's steering into a drive and a contact shift.
FORCE_INLINE void avoid_neighbours(const simd_batch *batch, const avoidance_params *params, agent_lanes *agents)
{
    wide_mask steers = wm_and_not(w_above(agents->wanted_speed, 0), wi_has_bits(agents->status, STATUS_SURRENDERED));
    neighbourhood neighbourhood =
        begin_neighbourhood(batch, agents, w_keep_if(steers, w_splat(LOOK_AHEAD_STEPS * batch->settings->timestep)));
    neighbour_scan found;
    bool is_scanned = !wm_any(w_above(agents->squeeze, 0)) &&
                      (may_have_mixed_neighbours(batch, agents)
                           ? scan_neighbours(batch, params, agents, &neighbourhood, true, true, &found)
                           : scan_neighbours(batch, params, agents, &neighbourhood, false, true, &found));
    if (!is_scanned) {
        const struct neighbourhood copy = neighbourhood; // Passing the original would keep it in memory.
        scan_any_neighbours(batch, params, agents, &copy, &found);
    }
    resolve_contacts(batch, agents, &found.contacts);
    update_sooner_on_contact(batch, agents, &found);
    give_way(batch, params, agents, &neighbourhood, &found);
    keep_personal_space(batch, agents, found.space);
    stop_creeping_in_queue(agents, &found.blocker);
    update_surrender(batch, agents, found.crowding);
}

#endif
