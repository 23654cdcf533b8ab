// Moves formations along their routes. A guide point follows the flow field, and draws the formation's centre after it
// as a trailer is drawn, which rounds off the route's corners. The heading turns no faster than the outermost members
// can wheel, and the whole slows down while its members are out of their places.
#include "crowd/orders/formations.h"

#include "base/sort.h"

// The share of its slowest member's speed at which a formation marches. The rest lets that member catch up.
#define MARCHING_PACE 0.94f
// The guide leads the centre by the formation's half depth or half width, within these limits in metres.
#define MIN_LEAD 2.0f
#define MAX_LEAD 9.0f
// On the march the guide goes at most this many times as fast as the centre, or it would race round a hairpin bend and
// draw the centre through the wall.
#define GUIDE_SPEED_RATIO 1.5f
// The guide moves in strides of at most this many metres, and has arrived within one.
#define GUIDE_STRIDE 0.25f
#define MIN_GUIDE_STRIDE 0.002f
// Seconds for which the guide waits for a field to reach it, before it goes straight.
#define MAX_WAITING_TIME 3.0f
// The heading closes on the direction of travel at this rate, in 1/s, and wheeling takes at most this share of the
// pace.
#define TURN_RESPONSE 0.7f
#define WHEELING_SHARE 0.6f
// A formation turns about, and does not wheel, when the cosine of the turn is below this.
#define TURN_ABOUT_COSINE (-0.6f)
// The centre's velocity follows the wanted one at this rate, in 1/s.
#define SPEED_RESPONSE 5.0f
// The slots go to their final places once the centre is within this many metres of its own.
#define DEPLOYING_DISTANCE 1.0f
// A formation slows as the root mean square of its members' distances from their slots goes from the first of these to
// the second, in metres. No member counts as farther than the third.
#define TOLERATED_DISORDER 0.2f
#define FULL_DISORDER 3.0f
#define MAX_COUNTED_DISTANCE 4.0f
// The least share of its pace at which a formation goes on, so that a member that is stuck cannot hold it for ever.
#define LEAST_SPEED_SHARE 0.3f
// A formation is confined while fewer than this share of its members are within a spacing of their slots, and more than
// the second share cannot walk straight to them.
#define CONFINED_IN_PLACE_SHARE 0.15f
#define CONFINED_BLOCKED_SHARE 0.4f
// A confined formation slows once its foremost member is this many metres behind its front.
#define TOLERATED_LAG 3.0f
// A formation moves away from the side on which slots are blocked, by this share of their mean offset each second. It
// comes back to its route by the second share of its berth each second, or by the third once the guide is at the end.
#define BERTH_GROWTH 1.0f
#define BERTH_DECAY 0.08f
#define FINAL_BERTH_DECAY 0.8f
// A formation halts while more than this share of its members fight.
#define HALTING_SHARE 0.1f
enum { MAX_GUIDE_STRIDES = 64 }; // In one step.

static bool bends(const formation *formation)
{
    return formation->shape == THRONG_FORMATION_COLUMN && formation->phase < FORMATION_DEPLOYING;
}

static float guide_lead(const formation *formation)
{
    return clamp_float(max_float(formation->front, formation->half_width) + 1, MIN_LEAD, MAX_LEAD);
}

// The point of a column's trail that is some metres behind its head, as an offset from the head.
static vec2 trail_offset(const formation_motion *motion, float metres)
{
    vec2 first = world_pos_delta(motion->centre, motion->trail[0]);
    if (metres <= 0) return vec2_scale(motion->heading, -metres);
    if (metres <= motion->trail_lead) return vec2_scale(first, metres / motion->trail_lead);
    float place = (metres - motion->trail_lead) / motion->trail_spacing;
    int32_t before = (int32_t)min_float(place, TRAIL_POINTS - 2);
    vec2 segment = world_pos_delta(motion->trail[before], motion->trail[before + 1]);
    return vec2_add(world_pos_delta(motion->centre, motion->trail[before]), vec2_scale(segment, place - (float)before));
}

slot_pose thg_slot_pose(const formation *formation, vec2 offset)
{
    const formation_motion *motion = &formation->motion;
    if (!bends(formation)) {
        vec2 arm = from_heading_axes(motion->heading, offset);
        return (slot_pose){world_pos_moved(motion->centre, arm), motion->heading,
                           vec2_add(motion->velocity, vec2_scale((vec2){arm.z, -arm.x}, motion->turn_rate))};
    }
    // A rank faces along the chord of the trail round it, which is long enough that the inner file never steps back.
    float reach = max_float(1.5f * formation->half_width, formation->spacing);
    vec2 heading =
        vec2_normalize(vec2_sub(trail_offset(motion, -offset.z - reach), trail_offset(motion, reach - offset.z)));
    if (heading.x == 0 && heading.z == 0) heading = motion->heading;
    vec2 arm = vec2_add(trail_offset(motion, -offset.z), from_heading_axes(heading, (vec2){offset.x, 0}));
    return (slot_pose){world_pos_moved(motion->centre, vec2_clamp_length(arm, 2 * MAX_FORMATION_OFFSET)), heading,
                       vec2_scale(heading, vec2_length(motion->velocity))};
}

static void lay_straight_trail(formation *formation)
{
    formation_motion *motion = &formation->motion;
    motion->trail_spacing = max_float(formation->back / (TRAIL_POINTS - 3), 1);
    motion->trail_lead = 0;
    for (int32_t i = 0; i < TRAIL_POINTS; i++)
        motion->trail[i] =
            world_pos_moved(motion->centre, vec2_scale(motion->heading, -(float)i * motion->trail_spacing));
}

static void extend_trail(formation_motion *motion, float metres)
{
    motion->trail_lead += metres;
    if (motion->trail_lead < motion->trail_spacing) return;
    motion->trail_lead = min_float(motion->trail_lead - motion->trail_spacing, motion->trail_spacing);
    memmove(motion->trail + 1, motion->trail, (TRAIL_POINTS - 1) * sizeof *motion->trail);
    motion->trail[0] = world_pos_moved(motion->centre, vec2_scale(motion->heading, -motion->trail_lead));
}

static bool walks_on_surface(const crowd_step *step, const throng_archetype_def *def)
{
    return step->navigator && step->settings->navigation.enabled && !def->flying && !def->behaviour.ignore_routes;
}

// Metres short of its goal at which the guide stops.
static float stopping_distance(const order *order, const formation *formation)
{
    return order->kind == THRONG_ORDER_FOLLOW ? order->goal.radius + order->kept_gap + formation->spacing / 2 : 0;
}

static bool ends_with_deploying(const order *order) { return order->kind == THRONG_ORDER_MOVE && !order->is_waypoint; }

// Whether a formation is told to face some way at a point that is nearer than it is wide. To wheel there and back would
// take several times as long as for each member to walk to its own place.
static bool is_short_shift(const order *order, const formation *formation)
{
    return ends_with_deploying(order) && order_has_facing(order) && formation->shape != THRONG_FORMATION_COLUMN &&
           vec2_length(world_pos_delta(formation->motion.centre, order->goal.position)) < 2 * formation->half_width;
}

// Whether a guide that no field covers yet can set off without one: the way to the goal is straight, and so long that
// the field will be there before any final slot is placed.
static bool can_start_without_field(const crowd_step *step, const order *order, const formation *formation,
                                    float radius)
{
    world_pos guide = formation->motion.guide;
    return !is_short_shift(order, formation) &&
           vec2_length(world_pos_delta(guide, order->goal.position)) > guide_lead(formation) + MIN_LEAD &&
           thg_navigator_line_is_clear(step->navigator, guide, order->goal.position, radius);
}

// The metres that the guide may go in this step.
static float guide_allowance(const formation *formation, float timestep)
{
    if (formation->phase != FORMATION_MARCHING || vec2_length(offset_to_guide(formation)) <= MIN_LEAD) return INFINITY;
    return GUIDE_SPEED_RATIO * vec2_length(formation->motion.velocity) * timestep;
}

// Moves the guide along the route until it has its lead. Returns false if it has to wait for a field.
static bool advance_guide(const crowd *crowd, const crowd_step *step, const order *order, formation *formation)
{
    const throng_archetype_def *def = guide_def(crowd, formation);
    world_pos *guide = &formation->motion.guide;
    float allowed = guide_allowance(formation, step->settings->timestep);
    bool is_walking = walks_on_surface(step, def), goes_straight = false;
    for (int32_t stride = 0; stride < MAX_GUIDE_STRIDES; stride++) {
        route_sample route = thg_sample_order_route(step, order, def, *guide);
        if (route.zone != ZONE_NO_FIELD) formation->waiting_time = 0;
        // A guide that has waited in vain is off the surface, and goes straight whatever is in its way.
        bool is_on_surface = is_walking && formation->waiting_time < MAX_WAITING_TIME;
        if (is_on_surface && route.zone == ZONE_NO_FIELD && route.distance > GUIDE_STRIDE && !goes_straight) {
            goes_straight = can_start_without_field(step, order, formation, def->radius);
            if (!goes_straight) return false;
        }
        formation->remaining = route.distance;
        formation->guide_is_done = route.distance <= GUIDE_STRIDE + stopping_distance(order, formation);
        float length = min_float(allowed, GUIDE_STRIDE);
        allowed -= length;
        if (formation->guide_is_done || route.zone == ZONE_LINK || length < MIN_GUIDE_STRIDE ||
            vec2_length(offset_to_guide(formation)) >= guide_lead(formation))
            break;
        world_pos to = world_pos_moved(*guide, vec2_scale(route.direction, length));
        uint8_t constraint;
        if (is_on_surface)
            thg_navigator_constrain_moves(step->navigator,
                                          (body_span){1, &guide->x, &guide->z, &guide->y, &def->radius}, &def->height,
                                          &to.x, &to.z, &to.y, &constraint);
        // A guide that a wall stops just short of the goal has come as near as it can.
        bool is_stopped = vec2_length(world_pos_delta(*guide, to)) < length / 8;
        formation->guide_is_done = is_stopped && route.distance < MIN_LEAD + def->radius;
        *guide = to;
        if (is_stopped) break;
    }
    return true;
}

// The direction in which the guide draws the centre, or else the present heading.
static vec2 direction_of_travel(const formation *formation, float least_distance)
{
    vec2 to_guide = offset_to_guide(formation);
    return vec2_length(to_guide) > least_distance ? vec2_normalize(to_guide) : formation->motion.heading;
}

static void march(const order *order, formation *formation, float timestep)
{
    formation_motion *motion = &formation->motion;
    float distance = vec2_length(offset_to_guide(formation));
    float pace = order->pace * MARCHING_PACE * formation->speed_share;
    vec2 direction = direction_of_travel(formation, 0.01f), wanted = direction_of_travel(formation, DEPLOYING_DISTANCE);
    if (bends(formation)) {
        motion->heading = wanted;
    } else {
        if (formation->guide_is_done && order_has_facing(order) && !order->is_waypoint &&
            vec2_dot(order->facing, motion->heading) > TURN_ABOUT_COSINE)
            wanted = order->facing;
        float radius = max_float(formation_radius(formation), 1), most = WHEELING_SHARE * pace / radius;
        float angle = thg_yaw_of_direction(to_heading_axes(motion->heading, wanted));
        // A confined formation has no outer files to wait for.
        motion->turn_rate =
            formation->is_confined ? angle * TURN_RESPONSE : clamp_float(angle * TURN_RESPONSE, -most, most);
        if (fabsf(motion->turn_rate) < 1e-5f) motion->turn_rate = 0;
        motion->heading =
            vec2_normalize(from_heading_axes(motion->heading, thg_direction_of_yaw(motion->turn_rate * timestep)));
        if (!formation->is_confined) pace -= fabsf(motion->turn_rate) * formation->half_width;
    }
    // A formation that follows a victim stays behind its guide. Any other closes up on it at the end.
    float kept = order->kind == THRONG_ORDER_FOLLOW && formation->guide_is_done ? guide_lead(formation) - 1 : 0;
    vec2 velocity = vec2_scale(direction, clamp_float((distance - kept) * SPEED_RESPONSE / 2, 0, pace));
    motion->velocity = vec2_add(
        motion->velocity, vec2_scale(vec2_sub(velocity, motion->velocity), min_float(SPEED_RESPONSE * timestep, 1)));
    if (vec2_length(motion->velocity) < 1e-3f) motion->velocity = (vec2){0, 0};
    motion->centre = world_pos_moved(motion->centre, vec2_scale(motion->velocity, timestep));
    motion->centre.y = motion->guide.y;
    if (bends(formation)) extend_trail(motion, vec2_length(motion->velocity) * timestep);
}

void thg_march_formations(crowd *crowd, const crowd_step *step)
{
    FOR_EACH_INDEX(index, &crowd->orders.formations) {
        formation *each = (formation *)crowd->orders.formations.items + index;
        const order *order = order_at(&crowd->targets, each->order);
        // A patrol's other legs have no members for now.
        if ((each->phase != FORMATION_STARTING && each->phase != FORMATION_MARCHING) || order->goal.crowd_area == 0)
            continue;
        bool has_route = advance_guide(crowd, step, order, each);
        if (!has_route) each->waiting_time += step->settings->timestep;
        if (each->phase == FORMATION_MARCHING) march(order, each, step->settings->timestep);
        // A formation that is starting sets off in the next review.
        crowd->orders.needs_review |= has_route && each->phase == FORMATION_STARTING;
    }
}

void thg_hand_on_formation(const formation *from, formation *to)
{
    if (bends(from) != (to->shape == THRONG_FORMATION_COLUMN)) return;
    to->motion = from->motion;
    to->phase = FORMATION_MARCHING;
    to->member_count = 0;
    to->waiting_time = 0;
    to->speed_share = from->speed_share;
    to->guide_is_done = false;
}

// Chooses the archetype whose route the guide follows: that of the widest member that walks, if any does.
static void choose_guide_archetype(const formation_roster *roster)
{
    float widest = -1;
    for (int32_t i = 0; i < roster->count; i++) {
        const throng_archetype_def *def = crowd_def_at(roster->crowd, roster->members[i].slot);
        float radius = walks_on_surface(roster->step, def) ? def->radius : 0;
        if (radius > widest) roster->formation->archetype = body_archetype(member_body(roster, i));
        widest = max_float(widest, radius);
    }
}

// Puts a formation's centre at the mean of its members, and its guide on the member nearest to that, where there is
// sure to be ground. Until it has a direction of travel, it faces as its members do.
static void place_on_members(const formation_roster *roster)
{
    formation *formation = roster->formation;
    formation_motion *motion = &formation->motion;
    int64_t x = 0, z = 0;
    vec2 facing = {0, 0};
    for (int32_t i = 0; i < roster->count; i++) {
        x += member_body(roster, i)->x;
        z += member_body(roster, i)->z;
        facing =
            vec2_add(facing, unpack_vec2(roster->crowd->agents.now.steering_states[roster->members[i].slot].facing));
        member_follower(roster, i)->flags &= ~(uint32_t)FOLLOWER_HAS_SLOT;
    }
    motion->centre = (world_pos){(fixed)(x / roster->count), (fixed)(z / roster->count), 0};
    float nearest = INFINITY;
    for (int32_t i = 0; i < roster->count; i++) {
        float distance = vec2_length(world_pos_delta(motion->centre, body_place(member_body(roster, i))));
        if (distance < nearest) motion->guide = body_place(member_body(roster, i));
        nearest = min_float(nearest, distance);
    }
    motion->centre.y = motion->guide.y;
    world_pos middle = motion->centre;
    if (thg_can_walk_straight(roster->step, roster->order, guide_def(roster->crowd, formation), motion->guide, &middle))
        motion->guide = motion->centre = middle;
    // A kept shape that starts again has its offsets in the axes of its last heading.
    if (!formation->has_offsets || formation->shape != THRONG_FORMATION_KEEP)
        motion->heading = vec2_length(facing) > 1e-3f ? vec2_normalize(facing) : (vec2){0, 1};
    motion->velocity = motion->berth = (vec2){0, 0};
    motion->turn_rate = formation->waiting_time = 0;
    formation->guide_is_done = false;
    formation->phase = FORMATION_STARTING;
    thg_measure_slots(roster);
}

// Puts the slots in their final places, and gives them out.
static void deploy(const formation_roster *roster)
{
    formation *formation = roster->formation;
    formation_motion *motion = &formation->motion;
    const order *order = roster->order;
    // The guide stops within a stride of the point, or else as near as it could get.
    world_pos point = order->goal.position;
    bool is_reached = vec2_length(world_pos_delta(motion->guide, point)) <= 2 * GUIDE_STRIDE;
    motion->centre = is_reached ? (world_pos){point.x, point.z, motion->guide.y} : motion->guide;
    if (!walks_on_surface(roster->step, guide_def(roster->crowd, formation))) motion->centre.y = point.y;
    motion->velocity = motion->berth = (vec2){0, 0};
    motion->turn_rate = 0;
    bool stays_bent = formation->shape == THRONG_FORMATION_COLUMN && !order_has_facing(order);
    if (stays_bent && formation->phase == FORMATION_MARCHING) {
        thg_give_slots(roster);
        for (int32_t i = 0; i < roster->count; i++) {
            vec2 *offset = &member_follower(roster, i)->offset;
            *offset = to_heading_axes(motion->heading,
                                      world_pos_delta(motion->centre, thg_slot_pose(formation, *offset).position));
        }
    }
    bool has_slots = stays_bent && formation->phase == FORMATION_MARCHING;
    formation->phase = FORMATION_DEPLOYING;
    if (order_has_facing(order)) motion->heading = order->facing;
    if (!has_slots) thg_give_slots(roster);
    thg_fit_slots(roster);
    roster->order->stalled_time = 0;
}

// Turns a formation that has its route to the direction of travel, and gives out its slots.
static void set_off(const formation_roster *roster)
{
    formation *formation = roster->formation;
    formation_motion *motion = &formation->motion;
    vec2 before = motion->heading;
    motion->heading = direction_of_travel(formation, DEPLOYING_DISTANCE);
    if (formation->shape == THRONG_FORMATION_KEEP && !formation->has_offsets) {
        thg_keep_shape(roster, false);
    } else if (formation->shape == THRONG_FORMATION_KEEP) {
        // A kept shape stays as it lies on the ground.
        vec2 *offsets = roster->crowd->orders.offsets.items + formation->first_offset;
        for (int32_t i = 0; i < formation->offset_count; i++)
            offsets[i] = vec2_clamp_length(to_heading_axes(motion->heading, from_heading_axes(before, offsets[i])),
                                           MAX_FORMATION_OFFSET);
    }
    world_pos point = roster->order->goal.position;
    if (!formation->guide_is_done && is_short_shift(roster->order, formation) &&
        thg_can_walk_straight(roster->step, roster->order, guide_def(roster->crowd, formation), motion->guide,
                              &point)) {
        motion->guide = point;
        formation->guide_is_done = true;
    }
    if (formation->guide_is_done && ends_with_deploying(roster->order)) {
        deploy(roster);
        return;
    }
    thg_give_slots(roster);
    if (formation->shape == THRONG_FORMATION_COLUMN) lay_straight_trail(formation);
    // Members that are on the move already do not check their stride for a new order.
    float speed_sum = 0;
    for (int32_t i = 0; i < roster->count; i++)
        speed_sum += vec2_dot(member_body(roster, i)->velocity, motion->heading);
    float pace = MARCHING_PACE * roster->order->pace, speed = clamp_float(speed_sum / (float)roster->count, 0, pace);
    motion->velocity = vec2_scale(motion->heading, speed);
    formation->speed_share = 1;
    formation->is_confined = false;
    formation->phase = FORMATION_MARCHING;
}

// Sets the share of its pace at which a marching formation goes.
static void match_members_progress(const formation_roster *roster)
{
    formation *formation = roster->formation;
    float squares = 0, least_lag = INFINITY;
    int32_t in_place = 0, blocked = 0, fighting = 0, foremost = 0;
    for (int32_t i = 0; i < roster->count; i++) {
        const order_follower *follower = member_follower(roster, i);
        if (!(follower->flags & FOLLOWER_HAS_LOOKED)) return;
        bool goes_straight = follower->flags & FOLLOWER_GOES_STRAIGHT;
        float lag = goes_straight ? follower->to_slot.z : follower->route_lag;
        // A member that is well ahead of its slot only waits for it.
        float distance = lag < -formation->spacing
                             ? 0
                             : vec2_length((vec2){goes_straight ? follower->to_slot.x : 0, max_float(lag, 0)});
        distance = min_float(distance, MAX_COUNTED_DISTANCE);
        squares += distance * distance;
        in_place += goes_straight && vec2_length(follower->to_slot) < formation->spacing;
        blocked += !goes_straight;
        fighting += (member_body(roster, i)->status & STATUS_FIGHTING) != 0;
        float behind_front = lag + formation->front - follower->offset.z;
        if (behind_front < least_lag) foremost = i;
        least_lag = min_float(least_lag, behind_front);
    }
    float disorder = sqrtf(squares / (float)roster->count);
    float share = 1 - (disorder - TOLERATED_DISORDER) / (FULL_DISORDER - TOLERATED_DISORDER);
    // In a street that is too narrow for it there is nothing to wait for, and it goes on with its foremost member.
    formation->is_confined = (float)in_place < CONFINED_IN_PLACE_SHARE * (float)roster->count &&
                             (float)blocked > CONFINED_BLOCKED_SHARE * (float)roster->count;
    if (formation->is_confined) share = max_float(share, 2 - least_lag / TOLERATED_LAG);
    formation->speed_share =
        (float)fighting > HALTING_SHARE * (float)roster->count ? 0 : clamp_float(share, LEAST_SPEED_SHARE, 1);

    // A guide cannot cross a link, or may be stuck. It starts again from a member that has got past it.
    const throng_archetype_def *def = crowd_def_at(roster->crowd, roster->members[foremost].slot);
    world_pos at = body_place(member_body(roster, foremost));
    route_sample route = thg_sample_order_route(roster->step, roster->order, def, at);
    bool guide_is_held = vec2_length(offset_to_guide(formation)) < GUIDE_STRIDE;
    if (guide_is_held && !formation->guide_is_done && route.zone != ZONE_NO_FIELD &&
        route.distance < formation->remaining - GUIDE_STRIDE) {
        formation->motion.guide = formation->motion.centre = at;
        formation->motion.berth = (vec2){0, 0};
    }
}

// Moves a formation aside from the walls that its slots run into. Blocked slots on both sides cancel, so it keeps to
// the middle of a gate, a street or a wood.
static void keep_berth(const formation_roster *roster)
{
    formation *formation = roster->formation;
    formation_motion *motion = &formation->motion;
    float blocked_sum = 0, seconds = min_float(ORDER_REVIEW_STEPS * roster->step->settings->timestep, 1);
    for (int32_t i = 0; !formation->guide_is_done && i < roster->count; i++) {
        const order_follower *follower = member_follower(roster, i);
        if ((follower->flags & (FOLLOWER_HAS_LOOKED | FOLLOWER_GOES_STRAIGHT)) == FOLLOWER_HAS_LOOKED)
            blocked_sum += follower->offset.x;
    }
    float decay = formation->guide_is_done ? FINAL_BERTH_DECAY : BERTH_DECAY;
    float berth = to_heading_axes(motion->heading, motion->berth).x * (1 - decay * seconds) -
                  BERTH_GROWTH * seconds * blocked_sum / (float)roster->count;
    float most = min_float(formation->half_width + formation->spacing / 2, 2 * MAX_LEAD);
    motion->berth =
        from_heading_axes(motion->heading, (vec2){fabsf(berth) < 1e-3f ? 0 : clamp_float(berth, -most, most), 0});
}

static void review_march(const formation_roster *roster)
{
    formation *formation = roster->formation;
    float to_guide = vec2_length(offset_to_guide(formation));
    if (formation->guide_is_done && to_guide <= DEPLOYING_DISTANCE && ends_with_deploying(roster->order)) {
        deploy(roster);
    } else if (vec2_dot(direction_of_travel(formation, DEPLOYING_DISTANCE), formation->motion.heading) <
               TURN_ABOUT_COSINE) {
        place_on_members(roster);
    } else if (formation->member_count != roster->count) {
        if (formation->shape == THRONG_FORMATION_KEEP && !formation->has_offsets) thg_keep_shape(roster, true);
        thg_give_slots(roster);
    } else {
        match_members_progress(roster);
        if (roster->step->number % ORDER_REVIEW_STEPS == 0) keep_berth(roster);
        thg_swap_slots(roster);
    }
}

static void review_formation(const formation_roster *roster)
{
    formation *formation = roster->formation;
    choose_guide_archetype(roster);
    if (formation->phase == FORMATION_NEW) place_on_members(roster);
    if (formation->phase == FORMATION_STARTING) {
        if (advance_guide(roster->crowd, roster->step, roster->order, formation)) set_off(roster);
    } else if (formation->phase == FORMATION_MARCHING) {
        review_march(roster);
    } else if (formation->phase == FORMATION_DEPLOYING && !ends_with_deploying(roster->order)) {
        formation->phase = FORMATION_NEW;
    } else if (formation->phase == FORMATION_DEPLOYING) {
        (formation->member_count == roster->count ? thg_swap_slots : deploy)(roster);
    }
}

void thg_review_formations(crowd *crowd, const crowd_step *step)
{
    order_storage *storage = &crowd->orders;
    const order_follower_list *followers = &crowd->targets.followers;
    if (!slot_map_count(&storage->formations)) return;
    // The members of all the formations are sorted by their orders, and then by their own indices.
    uint64_t *sorted = storage->keys.items;
    int32_t count = 0;
    for (int32_t index = 0; index < followers->count; index++) {
        uint32_t own = followers->items[index].order;
        if (own && order_at(&crowd->targets, own - 1)->formation)
            sorted[count++] = (uint64_t)(own - 1) << 32 | (uint32_t)index;
    }
    if (count) thg_sort_keys(sorted, count, sorted + count);
    for (int32_t first = 0; first < count;) {
        order *owner = order_at(&crowd->targets, (uint32_t)(sorted[first] >> 32));
        formation_roster roster = {crowd, step,          owner, formation_of(crowd, owner), storage->members.items,
                                   0,     sorted + count};
        do {
            int32_t slot = (int32_t)crowd->agents.ids.links[(uint32_t)sorted[first]];
            roster.members[roster.count++] =
                (formation_member){slot, .is_ranged = crowd_def_at(crowd, slot)->attack.ranged.enabled};
        } while (++first < count && sorted[first] >> 32 == owner->goal.id.index);
        if (roster.formation) review_formation(&roster);
    }
}
