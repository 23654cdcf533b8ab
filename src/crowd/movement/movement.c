// Constraining a batch of moves: first by the bodies of targets, and then by the level.
#include "crowd/movement/movement.h"

#include "crowd/movement/detours.h"

float thg_distance_from_target(const target_body *target, world_pos point, uint32_t index, vec2 *outward)
{
    vec2 offset = vec2_scale(
        outline_offset(&(outline){target->position, target->forward, target->half_extents, 0, 0}, point), -1);
    float distance = vec2_length(offset);
    // The golden angle spreads bodies that stand exactly on the target.
    *outward =
        distance > 1e-4f ? vec2_scale(offset, 1 / distance) : thg_direction_of_yaw((float)(index & 0xfff) * 2.399963f);
    if (distance > 1e-4f || target->half_extents.x + target->half_extents.z == 0) return distance;
    vec2 right = {target->forward.z, -target->forward.x}, inside = world_pos_delta(target->position, point);
    float across = vec2_dot(inside, right), along = vec2_dot(inside, target->forward);
    bool by_side = fabsf(across) - target->half_extents.x > fabsf(along) - target->half_extents.z;
    *outward = vec2_scale(by_side ? right : target->forward, (by_side ? across : along) < 0 ? -1 : 1);
    return by_side ? fabsf(across) - target->half_extents.x : fabsf(along) - target->half_extents.z;
}

static void push_out_of_target(const crowd *crowd, const crowd_step *step, move_batch *batch, int32_t i,
                               const target_body *target)
{
    body *body = &batch->bodies[i];
    const body_shape *shape = &crowd->archetypes.shapes[body_archetype(body)];
    world_pos to = {batch->to_x[i], batch->to_z[i], body->y};
    vec2 offset = world_pos_delta(target->position, to), outward;
    float radius_sum = shape->radius + target->radius,
          reach = radius_sum + target->half_extents.x + target->half_extents.z;
    if (vec2_dot(offset, offset) >= reach * reach || shape->inverse_mass == 0 ||
        !target_shares_height(target, body->y, shape))
        return;
    float depth = radius_sum - thg_distance_from_target(target, to, body->index, &outward);
    if (depth <= 0) return;
    to = world_pos_moved(to, vec2_scale(outward, depth));
    batch->to_x[i] = to.x;
    batch->to_z[i] = to.z;
    if (batch->is_whole_step && target_is_obstacle(target, body))
        thg_meet_obstacle(crowd, step, body, &batch->steering_states[i], outward);
    // A moving target carries the body along, but never throws it.
    float closing = vec2_dot(vec2_sub(target->velocity, body->velocity), outward);
    if (closing > 0)
        body->velocity =
            vec2_add(body->velocity, vec2_scale(outward, min_float(closing, depth / step->settings->timestep)));
}

static void keep_out_of_targets(const crowd *crowd, const crowd_step *step, move_batch *batch, fixed_rect ends)
{
    for (int32_t s = 0; s < crowd->targets.body_count; s++) {
        const target_body *target = &crowd->targets.bodies[s];
        fixed reach =
            to_fixed(target->radius + target->half_extents.x + target->half_extents.z + crowd->grid.largest_radius) + 2;
        if (target->position.z + reach < ends.low_z || target->position.z - reach > ends.high_z ||
            target->position.x + reach < ends.low_x || target->position.x - reach > ends.high_x)
            continue;
        for (int32_t i = 0; i < batch->count; i++) {
            push_out_of_target(crowd, step, batch, i, target);
            // The test of the next target must see where this one has put the body, however the batches are cut.
            ends = rect_with_point(ends, batch->to_x[i], batch->to_z[i]);
        }
    }
}

// Removes the part of a body's velocity that ran into a wall. `correction` is the metres by which the wall moved it
// back. A wall never adds speed.
static void remove_blocked_velocity(body *body, vec2 correction, float timestep)
{
    float lost = -vec2_dot(body->velocity, correction) / vec2_dot(correction, correction);
    body->velocity = vec2_add(body->velocity, vec2_scale(correction, clamp_float(lost, 0, 1 / timestep)));
}

// Blocks and grounds the bodies. Returns whether any has an event to report.
static bool constrain_to_level(crowd *crowd, const crowd_step *step, move_batch *batch)
{
    fixed wanted_x[MOVE_BATCH_SIZE], wanted_z[MOVE_BATCH_SIZE];
    memcpy(wanted_x, batch->to_x, sizeof wanted_x);
    memcpy(wanted_z, batch->to_z, sizeof wanted_z);
    for (int32_t i = 0; i < batch->count; i++) {
        batch->shapes[i] = &crowd->archetypes.shapes[body_archetype(&batch->bodies[i])];
        batch->radius[i] = batch->shapes[i]->radius;
    }
    bool events = thg_block_bodies(crowd, step, batch);
    for (int32_t i = 0; i < batch->count; i++) {
        if (batch->to_x[i] == wanted_x[i] && batch->to_z[i] == wanted_z[i]) continue;
        bool is_movable = batch->shapes[i]->inverse_mass > 0;
        if (is_movable)
            remove_blocked_velocity(
                &batch->bodies[i],
                (vec2){to_metres(batch->to_x[i] - wanted_x[i]), to_metres(batch->to_z[i] - wanted_z[i])},
                step->settings->timestep);
        batch->to_x[i] = is_movable ? clamp_fixed_to_world(batch->to_x[i]) : wanted_x[i];
        batch->to_z[i] = is_movable ? clamp_fixed_to_world(batch->to_z[i]) : wanted_z[i];
    }
    return thg_ground_bodies(crowd, step, batch) || events;
}

bool thg_constrain_moves(crowd *crowd, const crowd_step *step, move_batch *batch, fixed_rect ends, bool is_off_floor)
{
    const level_view *level = &step->level;
    bool has_level =
        step->navigator || level->colliders->count || level->blockers->count || !level->has_floor || crowd->has_flyers;
    keep_out_of_targets(crowd, step, batch, ends);
    return (has_level || is_off_floor) && constrain_to_level(crowd, step, batch);
}

void thg_shift_bodies(crowd *crowd, const crowd_step *step, slot_range slots, const vec2 *shifts)
{
    move_batch batch;
    batch.is_whole_step = false;
    for (; slots.begin < slots.end; slots.begin += MOVE_BATCH_SIZE) {
        move_batch_init(crowd, slots, &batch);
        uint32_t off_floor = 0;
        for (int32_t i = 0; i < batch.count; i++) {
            const body *body = &batch.bodies[i];
            vec2 shift = vec2_scale(*shifts++, FIXED_PER_METRE);
            if (body->status & STATUS_CLIMBING) shift = (vec2){0, 0};
            batch.from_x[i] = body->x;
            batch.from_z[i] = body->z;
            batch.to_x[i] = body->x + (fixed)shift.x;
            batch.to_z[i] = body->z + (fixed)shift.z;
            batch.y[i] = body->y;
            off_floor |= float_bits(body->y) | (body->status & STATUS_ALOFT);
        }
        apply_moves(crowd, step, &batch, off_floor);
    }
}
