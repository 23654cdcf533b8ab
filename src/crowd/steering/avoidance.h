// How agents give way. Nobody drives into the body in front, so pressure never builds; the speed that this costs goes
// into sliding round. Headway is the collision-free speed model of Tordeux, Chraibi and Seyfried (2016).
#ifndef THRONG_CROWD_STEERING_AVOIDANCE_H
#define THRONG_CROWD_STEERING_AVOIDANCE_H

#include "crowd/steering/contacts.h"

// The share of the speed of the body in front that an agent matches.
#define FOLLOW 0.9f
// Shares of the two radii's sum: how far to the right a blocker must be for the agent to go left, and how near to the
// line of a slide a body must be to limit it.
#define LEFT_BIAS 0.125f
#define SLIDE_LANE 0.5625f
// Seconds unblocked before an agent chooses its side afresh.
#define SIDE_MEMORY 0.5f
// Below this share of its wanted speed, an agent is queueing.
#define QUEUE_SPEED 0.25f
// Below this share of its wanted speed a slide has stalled, and below this share of max speed a step is a creep.
#define STALL_SPEED 0.15f
#define CREEP_SPEED 0.085f
// How much longer patience lasts within the surround width, in a dodge, and on the way back to a held spot.
#define LONG_PATIENCE 3.0f
// The share of its speed at which an agent shoulders through bodies that stand idle.
#define SHOULDER_SPEED 0.3f
// A body that an agent overlaps seems nearer by this many times the overlap, so that a squeezed agent stops wedging in.
#define SQUEEZE_WIDENING 15.0f
// How many times faster patience comes back than it wears.
#define RECOVERY 2.0f
// What keeps an agent in a lower tier alert: m/s too fast for the body in front, or an overlap as a share of its
// radius.
#define ALERT_SPEED 1.0f
#define ALERT_OVERLAP 0.03f
// An overlap that only a wedged body keeps, as a share of its radius.
#define WEDGED_OVERLAP 0.06f
enum { REMEMBERED_NEIGHBOURS = 16 };

// The body that limits an agent's speed most.
typedef struct blocker {
    wide speed; // that it allows
    wide2 normal;
    wide share;
    wide_int heading, status;
} blocker;

// What the blocker is to the agent.
typedef struct encounter {
    wide_mask blocked;     // there is one
    wide_mask fellow;      // it has the same goal
    wide_mask oncoming;    // it has another, and heads more than 120 degrees away
    wide_mask led;         // it is a fellow in a dodge
    wide_mask crossed;     // it is a fellow whose way is turned from the agent's by well over a right angle
    wide_mask shouldering; // it stands about, and is light enough to push past
} encounter;

// What a slide needs of a neighbour.
typedef struct obstacle {
    wide2 offset; // in sums of the two radii
    wide2 velocity;
    wide gap_speed; // what the gap adds to the allowed speed; huge when it is out of sight
} obstacle;

typedef struct surroundings {
    blocker blocker;
    contacts contacts;
    wide2 space;              // the sum of the personal-space pushes
    wide crowding;            // bodies within the counting radius
    wide_mask behind_settled; // one in its lane has settled at its goal
    obstacle obstacles[REMEMBERED_NEIGHBOURS];
} surroundings;

// The status of those who queue with a squad: all who fight, or else all who have its goal. One with neither has none.
typedef struct fellowship {
    uint32_t mask, bits;
} fellowship;

typedef struct traffic_rules {
    float sight_gap, per_time_gap, per_space_gap, lane_width, counting_radius;
    fellowship fellows;
} traffic_rules;

static inline fellowship fellowship_of(const squad *squad)
{
    if (squad->status & STATUS_FIGHTING) return (fellowship){STATUS_FIGHTING, STATUS_FIGHTING};
    return (fellowship){STATUS_GOAL, squad->goal ? squad->status & STATUS_GOAL : UINT32_MAX};
}

static inline traffic_rules traffic_rules_for(const squad *squad)
{
    const throng_settings *settings = squad->settings;
    return (traffic_rules){.sight_gap = thg_archetype_sight_gap(squad->def),
                           .per_time_gap = 1 / settings->traffic.time_gap,
                           .per_space_gap =
                               1 / ((squad->def->behaviour.personal_space.radius - 1) * 2 * squad->def->radius),
                           .lane_width = settings->traffic.lane_width,
                           .counting_radius = settings->surrender.counting_radius,
                           .fellows = fellowship_of(squad)};
}

FORCE_INLINE wide_mask is_fellow(fellowship fellows, wide_int status)
{
    return wi_is(wi_mask(status, fellows.mask), fellows.bits);
}

FORCE_INLINE wide_mask is_settled_fellow(fellowship fellows, wide_int status)
{
    return wi_is(wi_mask(status, fellows.mask | STATUS_SETTLED), fellows.bits | STATUS_SETTLED);
}

FORCE_INLINE obstacle as_obstacle(const traffic_rules *rules, const sighting *seen)
{
    wide_mask in_sight = wm_and(seen->real, w_less(seen->gap, w_scale(seen->pair.size, rules->sight_gap)));
    // A much heavier body never yields.
    in_sight = wm_and(in_sight, w_above(seen->pair.share, HEAVY_SHARE));
    return (obstacle){
        .offset = w2_mul(seen->normal,
                         w_at_least(w_mul(w_add(seen->distance, w_scale(w_at_most(seen->gap, 0), SQUEEZE_WIDENING)),
                                          w_div(w_splat(1), seen->pair.touch)),
                                    0.01f)),
        .velocity = seen->velocity,
        .gap_speed = w_select(in_sight, w_scale(seen->gap, rules->per_time_gap), w_splat(1e6f))};
}

// The speed along `direction` that an obstacle allows, and whether it lies in that lane at all.
FORCE_INLINE wide_mask limits_speed(const obstacle *obstacle, wide2 direction, float lane_width, wide *speed)
{
    *speed = w_add(w_at_least(w_scale(w2_dot(obstacle->velocity, direction), FOLLOW), 0), obstacle->gap_speed);
    return wm_and(w_above(w2_dot(obstacle->offset, direction), 0),
                  w_below(w_abs(w2_cross(direction, obstacle->offset)), lane_width));
}

// Of two with one goal, only the one behind yields, or they would lock into an arch at a door. Measuring "behind" along
// the sum of their headings gives both the same answer.
FORCE_INLINE wide_mask must_yield(fellowship fellows, const lanes *agents, const sighting *seen)
{
    wide_mask behind = w_above(w2_dot(seen->normal, w2_add(agents->steering, w2_unpack(seen->heading))), 0);
    return wm_or(wm_or(behind, w_above(seen->pair.share, 1 - HEAVY_SHARE)), wm_not(is_fellow(fellows, seen->status)));
}

FORCE_INLINE void survey_neighbours(const squad *squad, const traffic_rules *rules, const lanes *agents,
                                    const outlook *outlook, bool strangers, surroundings *found)
{
    blocker tightest = {agents->wanted_speed, w2_zero(), w_splat(0.5f), wi_splat(0), wi_splat(0)};
    contacts contacts = no_contacts();
    wide2 space = w2_zero();
    wide crowding = w_zero();
    wide_mask behind_settled = wm_splat(false);
    for (int32_t n = 0; n < outlook->longest; n++) {
        sighting seen = look_at(squad, agents, outlook, n, strangers);
        add_contact(&contacts, &seen, strangers);
        wide_mask counted = wm_and(seen.real, w_less(seen.distance, w_scale(seen.pair.touch, rules->counting_radius)));
        crowding = w_add(crowding, w_keep_if(counted, seen.pair.size));
        wide nearness =
            w_clamp(w_sub(w_splat(1), w_mul(seen.gap, w_scale(seen.pair.inverse_size, rules->per_space_gap))), 0, 1);
        space =
            w2_sub(space, w2_mul(seen.normal, w_keep_if(seen.real, w_mul(w_mul(nearness, nearness), seen.pair.share))));

        obstacle obstacle = as_obstacle(rules, &seen);
        if (n < REMEMBERED_NEIGHBOURS) found->obstacles[n] = obstacle;
        wide speed;
        wide_mask tighter = limits_speed(&obstacle, agents->direction, rules->lane_width, &speed);
        wide_mask settled = is_settled_fellow(rules->fellows, seen.status);
        behind_settled = wm_or(behind_settled, wm_and(wm_and(tighter, settled), w_less(speed, agents->wanted_speed)));
        tighter = wm_and(wm_and(tighter, w_less(speed, tightest.speed)), must_yield(rules->fellows, agents, &seen));
        tightest.speed = w_select(tighter, speed, tightest.speed);
        tightest.normal = w2_select(tighter, seen.normal, tightest.normal);
        tightest.heading = wi_select(tighter, seen.heading, tightest.heading);
        tightest.status = wi_select(tighter, seen.status, tightest.status);
        if (strangers) tightest.share = w_select(tighter, seen.pair.share, tightest.share);
        NOTE(squad, blocker_index, tighter ? seen.index : squad->trace->blocker_index);
    }
    found->blocker = tightest;
    found->contacts = contacts;
    found->space = space;
    found->crowding = crowding;
    found->behind_settled = behind_settled;
}

FORCE_INLINE wide slide_headway(const squad *squad, const traffic_rules *rules, const lanes *agents,
                                const outlook *outlook, const surroundings *found, wide2 direction, wide wanted)
{
    for (int32_t n = 0; n < outlook->longest; n++) {
        obstacle obstacle;
        if (UNLIKELY(n >= REMEMBERED_NEIGHBOURS)) {
            sighting seen = look_at(squad, agents, outlook, n, true);
            obstacle = as_obstacle(rules, &seen);
        } else {
            obstacle = found->obstacles[n];
        }
        wide speed;
        wide_mask in_lane = limits_speed(&obstacle, direction, SLIDE_LANE, &speed);
        wanted = w_select(in_lane, w_min(speed, wanted), wanted);
    }
    return w_at_least(wanted, 0);
}

// Right, unless the blocker is clearly to the right. An agent keeps to its side while that gets it somewhere, and then
// tries the other. Returns 1 for right and -1 for left.
FORCE_INLINE wide choose_side(lanes *agents, const blocker *blocker, const encounter *met)
{
    wide left_on_side = w_at_least(w_sub(w_abs(agents->side_time), agents->seconds), 0);
    wide_mask left = wm_or(
        w_below(agents->side_time, 0),
        wm_and_not(w_above(w2_cross(agents->direction, blocker->normal), LEFT_BIAS), w_above(agents->side_time, 0)));
    wide least = w_scale(agents->wanted_speed, STALL_SPEED);
    wide_mask stalled = wm_and(w_less(w2_dot(agents->velocity, agents->velocity), w_mul(least, least)),
                               w_above(w_abs(agents->side_time), 0));
    wide_mask lasting = w_above(left_on_side, 0);
    wide side = w_select(left, w_splat(-1), w_splat(1));
    side = w_select(wm_and_not(wm_and(met->blocked, stalled), lasting), w_negate(side), side);
    side =
        w_select(met->led, w_select(wi_has_bits(blocker->status, STATUS_PASSES_LEFT), w_splat(-1), w_splat(1)), side);
    side = w_select(met->oncoming, w_splat(1), side);
    wide_mask renewed = wm_and_not(met->blocked, wm_and(stalled, lasting));
    agents->side_time = w_mul(side, w_select(renewed, w_splat(SIDE_MEMORY), left_on_side));
    agents->status = wi_put_flag(agents->status, STATUS_PASSES_LEFT, w_below(side, 0));
    return side;
}

// An agent that queues stops looking for a way round, or a jam would churn for ever.
FORCE_INLINE void wear_patience(const squad *squad, lanes *agents, wide_mask in_queue, wide_mask dodging)
{
    float rate = 1 / max_float(squad->settings->traffic.patience, 1e-3f);
    wide_mask slow = w_less(w2_dot(agents->velocity, agents->direction), w_scale(agents->wanted_speed, QUEUE_SPEED));
    wide_mask hopeful = wm_or(dodging, wm_splat(squad->status & STATUS_HOLDING));
    if (squad->goal && !squad->goal->destination)
        hopeful = wm_or(hopeful, w_below(agents->remaining, squad->def->behaviour.approach.surround_width));
    wide wear = w_select(hopeful, w_splat(rate / LONG_PATIENCE), w_splat(rate));
    wear = w_select(wm_or(slow, agents->behind_settled), w_keep_if(in_queue, wear), w_splat(-RECOVERY * rate));
    agents->impatience = w_clamp(w_add(agents->impatience, w_mul(wear, agents->seconds)), 0, 1);
}

FORCE_INLINE encounter size_up(const traffic_rules *rules, const lanes *agents, const blocker *blocker)
{
    wide_mask fellow = is_fellow(rules->fellows, blocker->status);
    wide2 its_heading = w2_unpack(blocker->heading);
    wide against = w2_dot(agents->direction, its_heading);
    wide_mask opposed =
        w_less(w_scale(w2_dot(its_heading, its_heading), 0.25f), w_negate(w_mul(against, w_abs(against))));
    wide_mask standing =
        wm_and_not(wm_or(wi_is(blocker->heading, 0), wi_has_bits(blocker->status, STATUS_HOLDING)), fellow);
    return (encounter){.blocked = w_less(blocker->speed, agents->wanted_speed),
                       .fellow = fellow,
                       .oncoming = wm_and_not(opposed, fellow),
                       .led = wm_and(fellow, wi_has_bits(blocker->status, STATUS_DODGING)),
                       .crossed = wm_and(fellow, w_below(against, -0.2f)),
                       .shouldering = wm_and(standing, w_below(blocker->share, 1 - HEAVY_SHARE))};
}

FORCE_INLINE void give_way(const squad *squad, const traffic_rules *rules, lanes *agents, const outlook *outlook,
                           const surroundings *found)
{
    const blocker *blocker = &found->blocker;
    encounter met = size_up(rules, agents, blocker);
    wide speed = w_max(blocker->speed, w_keep_if(met.shouldering, w_scale(agents->wanted_speed, SHOULDER_SPEED)));
    agents->behind_settled = found->behind_settled;
    agents->yielding = wm_and(met.blocked, w_less(speed, w2_dot(agents->velocity, agents->direction)));

    // A dodge passes back along a column, which then veers as one. That is what sorts a counterflow into lanes.
    wide_mask at_obstacle = wm_or(met.oncoming, found->behind_settled);
    wide_mask dodging = wm_and_not(wm_or(at_obstacle, met.led),
                                   wm_or(out_of_patience(agents), wi_has_bits(agents->status, STATUS_SETTLED)));
    agents->status = wi_put_flag(agents->status, STATUS_DODGING, dodging);
    wide_mask in_queue = squad->goal ? wm_or(met.fellow, at_obstacle) : met.blocked;
    // Among walls, a few can wait for each other in a circle, or be wedged in a notch. They are not in a queue.
    if (squad->step->navigator)
        in_queue = wm_and_not(in_queue, wm_and_not(wm_or(met.crossed, w_below(found->contacts.least_gap,
                                                                              -WEDGED_OVERLAP * squad->def->radius)),
                                                   at_obstacle));
    wear_patience(squad, agents, in_queue, dodging);

    wide2 along = w2_mul(w2_right(blocker->normal), choose_side(agents, blocker, &met));
    wide slide = w_mul(w_sub(agents->wanted_speed, speed), w_sub(w_splat(1), w_keep_if(in_queue, agents->impatience)));
    wide_mask careful = wm_and_not(w_above(slide, 0), met.oncoming);
    if (wm_any(careful))
        slide = w_select(careful, slide_headway(squad, rules, agents, outlook, found, along, slide), slide);
    agents->drive = w2_add(w2_mul(agents->direction, speed), w2_mul(along, slide));
    NOTE(squad, wanted_speed, agents->wanted_speed);
    NOTE(squad, allowed_speed, speed);
    NOTE(squad, slide_speed, slide);
    NOTE(squad, blocker_is_oncoming, met.oncoming);
}

FORCE_INLINE void keep_personal_space(const squad *squad, lanes *agents, wide2 space)
{
    if (!squad_runs(squad, BEHAVIOUR_PERSONAL_SPACE) || (squad->status & STATUS_HOLDING)) return;
    wide2 steering = w2_scale(space, 2 * squad->def->behaviour.personal_space.weight);
    steering = w2_keep_if(wm_not(wi_has_bits(agents->status, STATUS_SETTLED)), steering);
    wide top_speed = w_at_most(w_mul(agents->max_speed, agents->speed_multiplier), SPEED_LIMIT);
    agents->drive = w2_clamp_length(w2_add(agents->drive, w2_mul(steering, top_speed)), top_speed);
    NOTE_VECTOR(squad, contributions[BEHAVIOUR_PERSONAL_SPACE], steering);
}

// An agent that has given up on a way round does not inch into every gap.
FORCE_INLINE void stand_in_queue(lanes *agents, const blocker *blocker)
{
    wide least = w_scale(w_mul(agents->max_speed, agents->speed_multiplier), CREEP_SPEED);
    wide_mask creeping = w_less(w2_dot(agents->drive, agents->drive), w_mul(least, least));
    wide_mask queueing = wm_and(w_less(blocker->speed, agents->wanted_speed), out_of_patience(agents));
    agents->drive = w2_keep_if(wm_not(wm_and(creeping, queueing)), agents->drive);
}

FORCE_INLINE void surrender_in_crush(const squad *squad, lanes *agents, wide crowding)
{
    const throng_surrender_settings *surrender = &squad->settings->surrender;
    wide limit = w_select(wi_has_bits(agents->status, STATUS_SURRENDERED), w_splat((float)surrender->exit_count),
                          w_splat((float)surrender->enter_count));
    wide_mask surrendered = wm_and(w_less(limit, crowding), wm_splat(surrender->enabled));
    agents->status = wi_put_flag(agents->status, STATUS_SURRENDERED, surrendered);
    agents->drive = w2_keep_if(wm_not(surrendered), agents->drive);
    NOTE(squad, crowding, crowding);
}

// An agent in a lower tier that runs into another, or is squeezed, updates again in the next step.
FORCE_INLINE void stay_alert(const squad *squad, lanes *agents, const surroundings *found)
{
    if (!squad->settings->lod.enabled) return;
    wide_mask colliding =
        w_above(w_sub(w2_dot(agents->velocity, agents->direction), found->blocker.speed), ALERT_SPEED);
    wide_mask alert = wm_or(colliding, w_below(found->contacts.least_gap, -ALERT_OVERLAP * squad->def->radius));
    agents->flags = wi_select(alert, wi_mask(agents->flags, ~(uint32_t)STEERING_WAIT_STEPS), agents->flags);
    agents->seconds = w_select(alert, w_splat(squad->settings->timestep), agents->seconds);
}

FORCE_INLINE void meet_neighbours(const squad *squad, const traffic_rules *rules, lanes *agents)
{
    wide_mask steers = wm_and_not(w_above(agents->wanted_speed, 0), wi_has_bits(agents->status, STATUS_SURRENDERED));
    outlook outlook = look_round(squad, agents, w_keep_if(steers, w_splat(FORESIGHT * squad->settings->timestep)));
    surroundings found;
    if (may_meet_strangers(squad, agents))
        survey_neighbours(squad, rules, agents, &outlook, true, &found);
    else
        survey_neighbours(squad, rules, agents, &outlook, false, &found);
    resolve_contacts(squad, agents, &found.contacts);
    stay_alert(squad, agents, &found);
    give_way(squad, rules, agents, &outlook, &found);
    keep_personal_space(squad, agents, found.space);
    stand_in_queue(agents, &found.blocker);
    surrender_in_crush(squad, agents, found.crowding);
}

#endif
