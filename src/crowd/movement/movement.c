#include "crowd/movement/movement.h"

// The way out of a target's outline from a point, and how far that is from its rectangle: negative inside.
static float way_out(const target_body *solid, world_pos at, uint32_t index, vec2 *outward)
{
    vec2 offset =
        vec2_scale(outline_offset(&(outline){solid->position, solid->forward, solid->half_extents, 0, 0}, at), -1);
    float distance = vec2_length(offset);
    // The golden angle spreads bodies that stand exactly on the target.
    *outward =
        distance > 1e-4f ? vec2_scale(offset, 1 / distance) : thg_direction_of_yaw((float)(index & 0xfff) * 2.399963f);
    if (distance > 1e-4f || solid->half_extents.x + solid->half_extents.z == 0) return distance;
    vec2 right = {solid->forward.z, -solid->forward.x}, inside = world_pos_delta(solid->position, at);
    float across = vec2_dot(inside, right), along = vec2_dot(inside, solid->forward);
    bool by_side = fabsf(across) - solid->half_extents.x > fabsf(along) - solid->half_extents.z;
    *outward = vec2_scale(by_side ? right : solid->forward, (by_side ? across : along) < 0 ? -1 : 1);
    return by_side ? fabsf(across) - solid->half_extents.x : fabsf(along) - solid->half_extents.z;
}

static void push_out(move_batch *span, int32_t i, const body_shape *shape, const target_body *solid, float timestep)
{
    body *body = &span->bodies[i];
    world_pos to = {span->to_x[i], span->to_z[i], body->y};
    vec2 offset = world_pos_delta(solid->position, to), outward;
    float touch = shape->radius + solid->radius, reach = touch + solid->half_extents.x + solid->half_extents.z;
    if (vec2_dot(offset, offset) >= reach * reach || shape->inverse_mass == 0 ||
        body->y >= solid->position.y + solid->height || solid->position.y >= body->y + shape->height)
        return;
    float depth = touch - way_out(solid, to, body->index, &outward);
    if (depth <= 0) return;
    to = world_pos_moved(to, vec2_scale(outward, depth));
    span->to_x[i] = to.x;
    span->to_z[i] = to.z;
    // It is carried along, but never thrown.
    float closing = vec2_dot(vec2_sub(solid->velocity, body->velocity), outward);
    if (closing > 0)
        body->velocity = vec2_add(body->velocity, vec2_scale(outward, min_float(closing, depth / timestep)));
}

static void keep_out_of_targets(const crowd *crowd, move_batch *span, extent ends, float timestep)
{
    for (int32_t s = 0; s < crowd->targets.body_count; s++) {
        const target_body *solid = &crowd->targets.bodies[s];
        fixed reach =
            to_fixed(solid->radius + solid->half_extents.x + solid->half_extents.z + crowd->grid.largest_radius) + 2;
        if (solid->position.z + reach < ends.low_z || solid->position.z - reach > ends.high_z ||
            solid->position.x + reach < ends.low_x || solid->position.x - reach > ends.high_x)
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
static bool meet_level(crowd *crowd, const crowd_step *step, move_batch *span)
{
    fixed wanted_x[MOVE_BATCH_SIZE], wanted_z[MOVE_BATCH_SIZE];
    memcpy(wanted_x, span->to_x, sizeof wanted_x);
    memcpy(wanted_z, span->to_z, sizeof wanted_z);
    for (int32_t i = 0; i < span->count; i++) {
        span->shapes[i] = &crowd->archetypes.shapes[body_archetype(&span->bodies[i])];
        span->radius[i] = span->shapes[i]->radius;
    }
    bool events = thg_block_bodies(crowd, step, span);
    for (int32_t i = 0; i < span->count; i++) {
        if (span->to_x[i] == wanted_x[i] && span->to_z[i] == wanted_z[i]) continue;
        bool is_movable = span->shapes[i]->inverse_mass > 0;
        if (is_movable)
            give_up_speed(&span->bodies[i],
                          (vec2){to_metres(span->to_x[i] - wanted_x[i]), to_metres(span->to_z[i] - wanted_z[i])},
                          step->settings->timestep);
        span->to_x[i] = is_movable ? clamp_fixed_to_world(span->to_x[i]) : wanted_x[i];
        span->to_z[i] = is_movable ? clamp_fixed_to_world(span->to_z[i]) : wanted_z[i];
    }
    return thg_ground_bodies(crowd, step, span) || events;
}

bool thg_constrain_moves(crowd *crowd, const crowd_step *step, move_batch *span, extent ends, bool is_off_floor)
{
    const level_view *level = &step->level;
    bool has_level = step->navigator || level->colliders->count || level->blockers->count || !level->has_floor ||
                     step->settings->stacking.enabled;
    keep_out_of_targets(crowd, span, ends, step->settings->timestep);
    return (has_level || is_off_floor) && meet_level(crowd, step, span);
}

void thg_shift_bodies(crowd *crowd, const crowd_step *step, slot_range slots, const vec2 *shifts)
{
    move_batch span;
    span.is_whole_step = false;
    for (; slots.begin < slots.end; slots.begin += MOVE_BATCH_SIZE) {
        move_batch_init(crowd, slots, &span);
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
        apply_moves(crowd, step, &span, off_floor);
    }
}
