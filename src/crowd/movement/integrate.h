// The sweep's last stage: moves bodies by their velocities. Walls, targets and the ground are left to movement.c.
#ifndef THRONG_CROWD_MOVEMENT_INTEGRATE_H
#define THRONG_CROWD_MOVEMENT_INTEGRATE_H

#include "base/simd/wide.h"
#include "crowd/movement/movement.h"

// Fills in where one vector of bodies moves from and to. Returns a word that is zero for each body that is at height 0
// and not aloft, and so needs no grounding on the endless floor.
FORCE_INLINE wide_int integrate_lanes(move_batch *batch, int32_t first, const char *const bodies[LANES],
                                      float fixed_per_speed)
{
    wide_int motion[4], rest[4];
    gather_quads(bodies, offsetof(body, x), motion);
    gather_quads(bodies, offsetof(body, heading), rest);
    wi_store(batch->from_x + first, motion[0]);
    wi_store(batch->from_z + first, motion[1]);
    // to = from + truncate(velocity * timestep), in fixed point
    wi_store(batch->to_x + first, wi_add(motion[0], wi_truncate(w_scale(w_from_bits(motion[2]), fixed_per_speed))));
    wi_store(batch->to_z + first, wi_add(motion[1], wi_truncate(w_scale(w_from_bits(motion[3]), fixed_per_speed))));
    w_store(batch->y + first, w_from_bits(rest[2]));
    return wi_or(rest[2], wi_mask(rest[1], STATUS_ALOFT));
}

// Moves the bodies in a range of slots, and returns what the move found.
static NO_INLINE move_result move_by_velocity(crowd *crowd, const crowd_step *step, slot_range slots)
{
    float fixed_per_speed = step->settings->timestep * FIXED_PER_METRE;
    move_result result = {0};
    move_batch batch;
    batch.is_whole_step = true;
    for (; slots.begin < slots.end; slots.begin += MOVE_BATCH_SIZE) {
        move_batch_init(crowd, slots, &batch);
        wide_int off_floor = wi_splat(0);
        const char *bodies[LANES];
        int32_t first = 0;
        for (; first + LANES <= batch.count; first += LANES) {
            UNROLLED
            for (int lane = 0; lane < LANES; lane++) bodies[lane] = (const char *)&batch.bodies[first + lane];
            off_floor = wi_or(off_floor, integrate_lanes(&batch, first, bodies, fixed_per_speed));
        }
        if (first < batch.count) {
            for (int lane = 0; lane < LANES; lane++)
                bodies[lane] = (const char *)&batch.bodies[min_int(first + lane, batch.count - 1)];
            off_floor = wi_or(off_floor, integrate_lanes(&batch, first, bodies, fixed_per_speed));
        }
        result =
            merge_move_results(result, apply_moves(crowd, step, &batch, wm_to_bits(wi_is(off_floor, 0)) != ALL_LANES));
    }
    return result;
}

#endif
