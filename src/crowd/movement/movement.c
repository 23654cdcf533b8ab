#include "crowd/motion.h"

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

static void keep_out_of_targets(const crowd *crowd, move_span *span, extent ends, float timestep)
{
    for (int32_t s = 0; s < crowd->targets.solid_count; s++) {
        const solid *solid = &crowd->targets.solids[s];
        fixed reach = to_fixed(solid->radius + solid->half.x + solid->half.z + crowd->grid.largest_radius) + 2;
        if (solid->at.z + reach < ends.low_z || solid->at.z - reach > ends.high_z || solid->at.x + reach < ends.low_x ||
            solid->at.x - reach > ends.high_x)
            continue;
        for (int32_t i = 0; i < span->count; i++) {
            push_out(span, i, &crowd->archetypes.shapes[body_archetype(&span->bodies[i])], solid, timestep);
            // The next target must see where this one has put the body, however the spans are cut.
            ends = extent_with(ends, span->to_x[i], span->to_z[i]);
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

bool restrain_moves(crowd *crowd, const crowd_step *step, move_span *span, extent ends, bool is_off_floor)
{
    const level_view *level = &step->level;
    bool has_level = step->navigator || level->colliders->count || level->blockers->count || !level->has_floor ||
                     step->settings->stacking.enabled;
    keep_out_of_targets(crowd, span, ends, step->settings->timestep);
    return (has_level || is_off_floor) && meet_level(crowd, step, span);
}

void shift_bodies(crowd *crowd, const crowd_step *step, slot_range slots, const vec2 *shifts)
{
    move_span span;
    span.is_whole_step = false;
    for (; slots.begin < slots.end; slots.begin += SPAN) {
        open_span(crowd, slots, &span);
        uint32_t off_floor = 0;
        for (int32_t i = 0; i < span.count; i++) {
            const body *body = &span.bodies[i];
            vec2 shift = vec2_scale(*shifts++, FIXED_PER_METRE);
            span.from_x[i] = body->x;
            span.from_z[i] = body->z;
            span.to_x[i] = body->x + (fixed)shift.x;
            span.to_z[i] = body->z + (fixed)shift.z;
            span.y[i] = body->y;
            off_floor |= float_bits(body->y) | (body->status & STATUS_ALOFT);
        }
        make_moves(crowd, step, &span, off_floor);
    }
}
