#include "crowd/motion.h"

static fixed in_world(fixed coordinate) { return clamp_int(coordinate, -FIXED_LIMIT, FIXED_LIMIT); }

// The way out of a target's outline from a point, and how far that is from its rectangle: negative inside.
static float way_out(const solid *solid, place at, uint32_t index, vec2 *outward)
{
    vec2 offset = vec2_scale(outline_offset(&(outline){solid->at, solid->forward, solid->half, 0, 0}, at), -1);
    float distance = vec2_length(offset);
    // The golden angle spreads bodies that stand exactly on the target.
    *outward =
        distance > 1e-4f ? vec2_scale(offset, 1 / distance) : direction_of_yaw((float)(index & 0xfff) * 2.399963f);
    if (distance > 1e-4f || solid->half.x + solid->half.z == 0) return distance;
    vec2 right = {solid->forward.z, -solid->forward.x}, inside = place_offset(solid->at, at);
    float across = vec2_dot(inside, right), along = vec2_dot(inside, solid->forward);
    bool by_side = fabsf(across) - solid->half.x > fabsf(along) - solid->half.z;
    *outward = vec2_scale(by_side ? right : solid->forward, (by_side ? across : along) < 0 ? -1 : 1);
    return by_side ? fabsf(across) - solid->half.x : fabsf(along) - solid->half.z;
}

static void push_out(move_span *span, int32_t i, const shape *shape, const solid *solid, float timestep)
{
    body *body = &span->bodies[i];
    place to = {span->to_x[i], span->to_z[i], body->y};
    vec2 offset = place_offset(solid->at, to), outward;
    float touch = shape->radius + solid->radius, reach = touch + solid->half.x + solid->half.z;
    if (vec2_dot(offset, offset) >= reach * reach || shape->inverse_mass == 0 ||
        body->y >= solid->at.y + solid->height || solid->at.y >= body->y + shape->height)
        return;
    float depth = touch - way_out(solid, to, body->index, &outward);
    if (depth <= 0) return;
    to = place_moved(to, vec2_scale(outward, depth));
    span->to_x[i] = to.x;
    span->to_z[i] = to.z;
    // It is carried along, but never thrown.
    float closing = vec2_dot(vec2_sub(solid->velocity, body->velocity), outward);
    if (closing > 0)
        body->velocity = vec2_add(body->velocity, vec2_scale(outward, min_float(closing, depth / timestep)));
}

static void keep_out_of_targets(const crowd *crowd, move_span *span, float largest_radius, float timestep)
{
    fixed low_x = INT32_MAX, high_x = INT32_MIN, low_z = INT32_MAX, high_z = INT32_MIN;
    for (int32_t i = 0; i < span->count; i++) {
        low_x = min_int(low_x, span->to_x[i]);
        high_x = max_int(high_x, span->to_x[i]);
        low_z = min_int(low_z, span->to_z[i]);
        high_z = max_int(high_z, span->to_z[i]);
    }
    for (int32_t s = 0; s < crowd->targets.solid_count; s++) {
        const solid *solid = &crowd->targets.solids[s];
        fixed reach = to_fixed(solid->radius + solid->half.x + solid->half.z + largest_radius) + 2;
        if (solid->at.z + reach < low_z || solid->at.z - reach > high_z || solid->at.x + reach < low_x ||
            solid->at.x - reach > high_x)
            continue;
        for (int32_t i = 0; i < span->count; i++) {
            push_out(span, i, &crowd->archetypes.shapes[body_archetype(&span->bodies[i])], solid, timestep);
            // The next target must see where this one has put the body, however the spans are cut.
            low_x = min_int(low_x, span->to_x[i]);
            high_x = max_int(high_x, span->to_x[i]);
            low_z = min_int(low_z, span->to_z[i]);
            high_z = max_int(high_z, span->to_z[i]);
        }
    }
}

// A wall takes the speed that ran into it, and gives none.
static void give_up_speed(body *body, vec2 held_back, float timestep)
{
    float lost = -vec2_dot(body->velocity, held_back) / vec2_dot(held_back, held_back);
    body->velocity = vec2_add(body->velocity, vec2_scale(held_back, clamp_float(lost, 0, 1 / timestep)));
}

// Returns whether any has an event to report.
static bool meet_level(crowd *crowd, const crowd_step *step, move_span *span)
{
    fixed wanted_x[SPAN], wanted_z[SPAN];
    memcpy(wanted_x, span->to_x, sizeof wanted_x);
    memcpy(wanted_z, span->to_z, sizeof wanted_z);
    for (int32_t i = 0; i < span->count; i++) {
        span->shapes[i] = &crowd->archetypes.shapes[body_archetype(&span->bodies[i])];
        span->y[i] = span->bodies[i].y;
        span->radius[i] = span->shapes[i]->radius;
    }
    bool events = block_bodies(crowd, step, span);
    for (int32_t i = 0; i < span->count; i++) {
        if (span->to_x[i] == wanted_x[i] && span->to_z[i] == wanted_z[i]) continue;
        bool is_movable = span->shapes[i]->inverse_mass > 0;
        if (is_movable)
            give_up_speed(&span->bodies[i],
                          (vec2){to_metres(span->to_x[i] - wanted_x[i]), to_metres(span->to_z[i] - wanted_z[i])},
                          step->settings->timestep);
        span->to_x[i] = is_movable ? in_world(span->to_x[i]) : wanted_x[i];
        span->to_z[i] = is_movable ? in_world(span->to_z[i]) : wanted_z[i];
    }
    return ground_bodies(crowd, step, span) || events;
}

move_report move_bodies(crowd *crowd, const crowd_step *step, slot_range slots, const vec2 *shifts)
{
    float timestep = step->settings->timestep, fixed_per_speed = timestep * FIXED_PER_METRE;
    const level_view *level = &step->level;
    bool has_level = step->navigator || level->colliders->count || level->blockers->count || !level->has_floor ||
                     step->settings->stacking.enabled;
    bool events = false;
    fixed furthest = 0;
    move_span span;
    span.is_whole_step = !shifts;
    for (int32_t first = slots.begin; first < slots.end; first += SPAN) {
        span.count = min_int(slots.end - first, SPAN);
        span.bodies = crowd->agents.now.bodies + first;
        span.minds = crowd->agents.now.minds + first;
        uint32_t off_floor = 0;
        for (int32_t i = 0; i < span.count; i++) {
            const body *body = &span.bodies[i];
            vec2 shift = shifts ? vec2_scale(shifts[first - slots.begin + i], FIXED_PER_METRE)
                                : vec2_scale(body->velocity, fixed_per_speed);
            span.from_x[i] = body->x;
            span.from_z[i] = body->z;
            span.to_x[i] = in_world(body->x + (fixed)shift.x);
            span.to_z[i] = in_world(body->z + (fixed)shift.z);
            off_floor |= float_bits(body->y) | (body->status & STATUS_ALOFT);
        }
        if (crowd->targets.solid_count) keep_out_of_targets(crowd, &span, crowd->grid.largest_radius, timestep);
        if (has_level || off_floor) events |= meet_level(crowd, step, &span);
        for (int32_t i = 0; i < span.count; i++) {
            span.bodies[i].x = span.to_x[i];
            span.bodies[i].z = span.to_z[i];
        }
        for (int32_t i = 0; i < span.count; i++) {
            fixed x = span.to_x[i] - span.from_x[i], z = span.to_z[i] - span.from_z[i];
            furthest = max_int(furthest, max_int(max_int(x, -x), max_int(z, -z)));
        }
    }
    return (move_report){events, furthest};
}
