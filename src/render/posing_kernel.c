// The posing kernel: interpolates and smooths agents between steps, and advances their walk cycles.
//
// A lane is an agent. Each record is loaded in quads of four words, which are transposed into a vector for each field.
#include "base/simd/wide.h"
#include "render/posing.h"

// Below this speed, in m/s, an agent is drawn standing.
#define WALKING_SPEED 0.3f
// The smoothing and the walk cycle of an agent restart if it has not been drawn for this many seconds.
#define STALE_SECONDS 0.5f
// Smoothing begins where bodies cover this fraction of the ground, and is at full strength at this much more.
#define SMOOTHING_MIN_COVERAGE 0.4f
#define SMOOTHING_COVERAGE_RANGE 0.3f

enum {
    QUAD_BYTES = 16,
    PREFETCH_SLOTS = 40, // how far ahead agents' records are prefetched
};

// Where a field lies among the 32-bit words of its record.
#define WORD(type, field) (offsetof(type, field) / sizeof(int32_t))

_Static_assert(sizeof(body) == 2 * QUAD_BYTES, "a body is gathered as two quads");
_Static_assert(offsetof(steering_state, facing) < QUAD_BYTES && offsetof(steering_state, turn_rate) < QUAD_BYTES &&
                   sizeof(steering_state) >= QUAD_BYTES,
               "only the first quad of a steering_state is gathered");
_Static_assert(sizeof(posing_archetype) == QUAD_BYTES, "a posing_archetype is gathered as one quad");
_Static_assert(sizeof(drawn_position) == 2 * QUAD_BYTES, "a drawn_position is gathered and scattered as two quads");
_Static_assert(sizeof(posed_agent) == 3 * QUAD_BYTES, "a posed_agent is scattered as three quads");
_Static_assert(POSING_BATCH % LANES == 0, "the last vector of a batch writes a pose for each of its lanes");
_Static_assert(2 * PREFETCH_SLOTS >= 32 && PREFETCH_SLOTS >= (int)ROW_NEIGHBOURS,
               "the margin for prefetching also covers the next word of slot_bits, and the row neighbours");
_Static_assert(THRONG_ANIMATION_IDLE == 0, "the lanes that do not walk are zeroed");

// Where the records of one vector's agents are.
typedef struct lane_records {
    const body *now;                // the first lane's; the others follow it
    const steering_state *steering; // likewise
    const char *before[LANES];      // the bodies as the last step began
    const char *archetypes[LANES];  // posing_archetype
    char *drawn[LANES];             // drawn_position
    int32_t generations[LANES];
    float row_lengths[LANES]; // grid units between each agent's outermost row neighbours
} lane_records;

// Finds the records that are kept by an agent's id or archetype, and not by its slot. `now` must be set.
FORCE_INLINE void find_records_by_id(const posing_context *self, lane_records *records)
{
    const uint32_t *generations = self->crowd->agents.ids.generations;
    drawn_position *drawn = self->drawn->items;
    const body *now = records->now;
    for (int lane = 0; lane < LANES; lane++) {
        records->archetypes[lane] = (const char *)&self->archetypes[body_archetype(&now[lane])];
        records->drawn[lane] = (char *)&drawn[now[lane].index];
        records->generations[lane] = (int32_t)generations[now[lane].index];
    }
}

// Whether a vector's slots are all as the sort left them, with room on both sides for row neighbours and prefetching.
FORCE_INLINE bool can_read_in_place(const crowd *crowd, int32_t slot)
{
    if (slot < ROW_NEIGHBOURS || slot + LANES + 2 * PREFETCH_SLOTS > min_int(crowd->agents.count, crowd->grid.count))
        return false;
    const uint32_t *unsorted_bits = &crowd->unsorted.slot_bits[slot / 32];
    return !((unsorted_bits[0] | (uint64_t)unsorted_bits[1] << 32) >> slot % 32 & ALL_LANES);
}

// The fast path: points at the crowd's own records, and prefetches those of later vectors.
FORCE_INLINE void find_records_in_place(const posing_context *self, int32_t slot, lane_records *records)
{
    const agents *agents = &self->crowd->agents;
    const grid *grid = &self->crowd->grid;
    const body *now = records->now = agents->now.bodies + slot, *before = agents->before.bodies;
    const steering_state *steering = records->steering = agents->now.steering_states + slot;
    const int32_t *order = grid->order + slot;
    const uint32_t *generations = agents->ids.generations;
    const drawn_position *drawn = self->drawn->items;
    for (int lane = 0; lane < LANES; lane++) {
        records->before[lane] = (const char *)&before[order[lane]];
        PREFETCH(&before[order[lane + PREFETCH_SLOTS]]);
        PREFETCH(&drawn[now[lane + PREFETCH_SLOTS].index]);
        PREFETCH(&generations[now[lane + PREFETCH_SLOTS].index]);
    }
    for (int lane = 0; lane < LANES; lane += 2) {
        PREFETCH(&now[lane + 2 * PREFETCH_SLOTS]);
        PREFETCH(&steering[lane + PREFETCH_SLOTS]);
    }
    // row_length = x[slot + ROW_NEIGHBOURS] - x[slot - ROW_NEIGHBOURS]
    w_store(records->row_lengths,
            w_sub(w_load(grid->x + slot + ROW_NEIGHBOURS), w_load(grid->x + slot - ROW_NEIGHBOURS)));
}

typedef struct record_copies {
    body now[LANES], before[LANES];
    steering_state steering[LANES];
} record_copies;

// The slow path, for a vector at an end of the arrays or with an unsorted agent. Lanes from `end` on repeat the last
// agent, and so write the same drawn position.
static void copy_records(const posing_context *self, int32_t first, int32_t end, record_copies *copies,
                         lane_records *records)
{
    const crowd *crowd = self->crowd;
    const grid *grid = &crowd->grid;
    records->now = copies->now;
    records->steering = copies->steering;
    for (int lane = 0; lane < LANES; lane++) {
        int32_t slot = min_int(first + lane, end - 1);
        body now = copies->now[lane] = crowd->agents.now.bodies[slot];
        copies->steering[lane] = crowd->agents.now.steering_states[slot];
        // An unsorted agent's position before the step is not known, so it is worked out from the velocity, which
        // is zero after a spawn or a relocation.
        world_pos start = is_unsorted(&crowd->unsorted, slot)
                              ? world_pos_moved(body_place(&now), vec2_scale(now.velocity, -self->timestep))
                              : body_place(&crowd->agents.before.bodies[grid->order[slot]]);
        copies->before[lane] = (body){start.x, start.z, .y = start.y};
        records->before[lane] = (const char *)&copies->before[lane];
        bool has_row = slot >= ROW_NEIGHBOURS && slot + ROW_NEIGHBOURS < grid->count;
        records->row_lengths[lane] = has_row ? grid->x[slot + ROW_NEIGHBOURS] - grid->x[slot - ROW_NEIGHBOURS] : 1e30f;
    }
}

// Finds the records of the vector that begins at slot `first`, and prefetches its part of the instance buffer.
FORCE_INLINE void find_records(posing_context *self, int32_t first, int32_t end, record_copies *copies,
                               lane_records *records)
{
    if (first + LANES <= end && can_read_in_place(self->crowd, first))
        find_records_in_place(self, first, records);
    else
        copy_records(self, first, end, copies, records);
    find_records_by_id(self, records);
    size_t at = self->prefetched_bytes;
    self->prefetched_bytes = at + LANES * (size_t)self->stride;
    for (; at < self->prefetched_bytes && at < self->prefetch_limit; at += CACHE_LINE) PREFETCH(self->buffer + at);
}

// A fixed-point X and Z in each lane.
typedef struct wide_pos {
    wide_int x, z;
} wide_pos;

// (to - from) * METRES_PER_FIXED
FORCE_INLINE wide2 wide_pos_delta(wide_pos from, wide_pos to)
{
    return w2_scale((wide2){w_from_int(wi_sub(to.x, from.x)), w_from_int(wi_sub(to.z, from.z))}, METRES_PER_FIXED);
}

// from + (int)(metres * FIXED_PER_METRE)
FORCE_INLINE wide_pos wide_pos_moved(wide_pos from, wide2 metres)
{
    metres = w2_scale(metres, FIXED_PER_METRE);
    return (wide_pos){wi_add(from.x, wi_truncate(metres.x)), wi_add(from.z, wi_truncate(metres.z))};
}

// A vec2 among gathered words.
FORCE_INLINE wide2 w2_from_bits(const wide_int words[2])
{
    return (wide2){w_from_bits(words[0]), w_from_bits(words[1])};
}

// value - (int)value
FORCE_INLINE wide fractional_part(wide value) { return w_sub(value, w_from_int(wi_truncate(value))); }

// atan2(direction.x, direction.z) to within about 1e-5, by the polynomial 4.4.47 of Abramowitz and Stegun.
FORCE_INLINE wide yaw_of(wide2 direction)
{
    static const float terms[] = {-0.0851330f, 0.1801410f, -0.3302995f, 0.9998660f};
    wide abs_x = w_abs(direction.x), abs_z = w_abs(direction.z);
    // ratio = min(|x|, |z|) / max(|x|, |z|)
    wide ratio = w_div(w_min(abs_x, abs_z), w_at_least(w_max(abs_x, abs_z), 1e-9f)), sum = w_splat(0.0208351f);
    // sum = sum * ratio^2 + terms[i]
    for (int i = 0; i < COUNT_OF(terms); i++) sum = w_add_scalar(w_mul(sum, w_mul(ratio, ratio)), terms[i]);
    wide yaw = w_mul(sum, ratio);
    // if (|z| < |x|) yaw = pi/2 - yaw; if (z < 0) yaw = pi - yaw; if (x < 0) yaw = -yaw
    yaw = w_select(w_less(abs_z, abs_x), w_sub(w_splat(PI / 2), yaw), yaw);
    yaw = w_select(w_below(direction.z, 0), w_sub(w_splat(PI), yaw), yaw);
    return w_select(w_below(direction.x, 0), w_negate(yaw), yaw);
}

// The fraction of its lag that each agent keeps over `elapsed` seconds: none in the open, and most in a jam.
FORCE_INLINE wide lag_retention(wide packed_row_length, wide row_length, wide elapsed, float smoothing)
{
    // coverage = packed_row_length / (|row_length| + 1)
    wide coverage = w_div(packed_row_length, w_add_scalar(w_abs(row_length), 1));
    // strength = clamp((coverage - SMOOTHING_MIN_COVERAGE) / SMOOTHING_COVERAGE_RANGE, 0, 1)
    wide strength =
        w_clamp(w_scale(w_add_scalar(coverage, -SMOOTHING_MIN_COVERAGE), 1 / SMOOTHING_COVERAGE_RANGE), 0, 1);
    wide time_constant = w_scale(strength, smoothing);
    // time_constant / (time_constant + |elapsed|)
    return w_div(time_constant, w_add(time_constant, w_add_scalar(w_abs(elapsed), 1e-9f)));
}

// Poses one vector of agents. Returns how far each is drawn from its position, squared.
FORCE_INLINE wide pose_vector(const posing_context *self, const lane_records *records, posed_agent *poses)
{
    const char *bodies[LANES], *steering_states[LANES];
    char *out[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        bodies[lane] = (const char *)&records->now[lane];
        steering_states[lane] = (const char *)&records->steering[lane];
        out[lane] = (char *)&poses[lane];
    }
    wide_int now[8], before[8], drawn[8], steering[4], archetype[4];
    gather_quads(bodies, 0, now);
    gather_quads(bodies, QUAD_BYTES, now + 4);
    gather_quads(records->before, 0, before);
    gather_quads(records->before, QUAD_BYTES, before + 4);
    gather_quads((const char *const *)records->drawn, 0, drawn);
    gather_quads((const char *const *)records->drawn, QUAD_BYTES, drawn + 4);
    gather_quads(steering_states, 0, steering);
    gather_quads(records->archetypes, 0, archetype);
    wide_pos position = {now[WORD(body, x)], now[WORD(body, z)]};
    wide_pos last_drawn = {drawn[WORD(drawn_position, position.x)], drawn[WORD(drawn_position, position.z)]};
    wide_int index = now[WORD(body, index)], generation = wi_load(records->generations);
    wide_int draw_tick = wi_splat((int32_t)self->drawn->draw_tick);

    // Interpolation: at = now + (now - before) * steps_ahead
    wide2 move = wide_pos_delta((wide_pos){before[WORD(body, x)], before[WORD(body, z)]}, position);
    wide_pos at = wide_pos_moved(position, w2_scale(move, self->steps_ahead));
    wide y = w_lerp(w_from_bits(now[WORD(body, y)]), w_from_bits(before[WORD(body, y)]), w_splat(-self->steps_ahead));

    // Smoothing. steps = (draw_tick - drawn.draw_tick) / DRAW_TICKS_PER_STEP
    wide steps =
        w_scale(w_from_int(wi_sub(draw_tick, drawn[WORD(drawn_position, draw_tick)])), 1.0f / DRAW_TICKS_PER_STEP);
    wide elapsed = w_scale(steps, self->timestep);
    wide2 lag = wide_pos_delta(at, last_drawn);
    // The part of the move since the last draw that velocity does not explain: jump = lag - drawn.lag + move * steps
    wide2 jump = w2_add(w2_sub(lag, w2_from_bits(drawn + WORD(drawn_position, lag))), w2_mul(move, steps));
    // is_continuous = same agent && 0 <= elapsed < STALE_SECONDS && |jump| < TELEPORT_DISTANCE
    wide_mask is_recent = wm_and_not(w_below(elapsed, STALE_SECONDS), w_below(elapsed, 0));
    wide_mask is_continuous = wm_and(wm_and(wi_equal(drawn[WORD(drawn_position, generation)], generation), is_recent),
                                     w_below(w2_dot(jump, jump), TELEPORT_DISTANCE * TELEPORT_DISTANCE));
    wide retention = lag_retention(w_from_bits(archetype[WORD(posing_archetype, packed_row_length)]),
                                   w_load(records->row_lengths), elapsed, self->smoothing);
    // lag = clamp_length(is_continuous ? lag * retention : 0, max_lag)
    lag = w2_clamp_length(w2_keep_if(is_continuous, w2_mul(lag, retention)),
                          w_from_bits(archetype[WORD(posing_archetype, max_lag)]));
    at = wide_pos_moved(at, lag);

    // The walk cycle. Each agent starts at its own phase: phase_offset = frac(index / golden ratio)
    wide phase_offset = w_scale(w_from_int(wi_shift_right(wi_mul(index, wi_splat((int32_t)0x9e3779b1u)), 8)), 0x1p-24f);
    // strides = is_continuous ? |at - last_drawn| * strides_per_metre : 0
    wide strides = w_mul(w_keep_if(is_continuous, w2_length(wide_pos_delta(last_drawn, at))),
                         w_from_bits(archetype[WORD(posing_archetype, strides_per_metre)]));
    // walk_phase = frac((is_continuous ? drawn.walk_phase : phase_offset) + strides)
    wide walk_phase = fractional_part(
        w_add(w_select(is_continuous, w_from_bits(drawn[WORD(drawn_position, walk_phase)]), phase_offset), strides));

    drawn[WORD(drawn_position, position.x)] = at.x;
    drawn[WORD(drawn_position, position.z)] = at.z;
    drawn[WORD(drawn_position, position.y)] = w_bits(y);
    drawn[WORD(drawn_position, walk_phase)] = w_bits(walk_phase);
    drawn[WORD(drawn_position, lag.x)] = w_bits(lag.x);
    drawn[WORD(drawn_position, lag.z)] = w_bits(lag.z);
    drawn[WORD(drawn_position, generation)] = generation;
    drawn[WORD(drawn_position, draw_tick)] = draw_tick;
    scatter_quads(records->drawn, 0, drawn);
    scatter_quads(records->drawn, QUAD_BYTES, drawn + 4);

    // Facing, turned by a small angle: forward += right(forward) * turn_rate * steps_ahead * timestep
    wide_int facing = steering[WORD(steering_state, facing)];
    wide turn = w_scale(w_from_bits(steering[WORD(steering_state, turn_rate)]), self->steps_ahead * self->timestep);
    wide2 forward = {w_low_half(facing), w_high_half(facing)};
    forward = w2_add(forward, w2_mul(w2_right(forward), turn));
    wide yaw = w_zero();
    if (self->wants_yaw)
        yaw = yaw_of(forward);
    else
        forward = w2_normalize(forward);

    // phase = |velocity| > WALKING_SPEED ? walk_phase : frac(phase_offset + idle_phase)
    wide2 velocity = w2_from_bits(now + WORD(body, velocity));
    wide_mask walks = w_above(w2_dot(velocity, velocity), WALKING_SPEED * WALKING_SPEED);
    wide phase = w_select(walks, walk_phase, fractional_part(w_add_scalar(phase_offset, self->idle_phase)));
    wide2 metres = wide_pos_delta((wide_pos){wi_splat(0), wi_splat(0)}, at), offset = wide_pos_delta(position, at);

    wide_int pose[12];
    pose[WORD(posed_agent, instance.position.x)] = w_bits(metres.x);
    pose[WORD(posed_agent, instance.position.y)] = w_bits(y);
    pose[WORD(posed_agent, instance.position.z)] = w_bits(metres.z);
    pose[WORD(posed_agent, instance.yaw)] = w_bits(yaw);
    pose[WORD(posed_agent, instance.id.index)] = index;
    pose[WORD(posed_agent, instance.id.generation)] = generation;
    pose[WORD(posed_agent, instance.archetype)] =
        wi_add(wi_mask(now[WORD(body, status)], STATUS_ARCHETYPE), wi_splat(1));
    pose[WORD(posed_agent, instance.animation)] = wi_keep_if(walks, wi_splat(THRONG_ANIMATION_MOVE));
    pose[WORD(posed_agent, instance.phase)] = w_bits(phase);
    pose[WORD(posed_agent, instance.flash)] = wi_splat(0);
    pose[WORD(posed_agent, forward.x)] = w_bits(forward.x);
    pose[WORD(posed_agent, forward.z)] = w_bits(forward.z);
    scatter_quads(out, 0, pose);
    scatter_quads(out, QUAD_BYTES, pose + 4);
    scatter_quads(out, 2 * (size_t)QUAD_BYTES, pose + 8);
    return w2_dot(offset, offset);
}

#define JOIN(first, second) first##second
#define POSING_NAME(kernels) JOIN(kernels, _pose)

// A posing_fn, named for its instruction set, such as thg_kernels_avx2_pose.
void POSING_NAME(KERNELS_NAME)(posing_context *self, slot_range slots, posed_agent *poses)
{
    wide max_offset_squared = w_zero();
    for (int32_t slot = slots.begin; slot < slots.end; slot += LANES, poses += LANES) {
        lane_records records;
        record_copies copies;
        find_records(self, slot, slots.end, &copies, &records);
        max_offset_squared = w_max(max_offset_squared, pose_vector(self, &records, poses));
    }
    float lanes[LANES];
    w_store(lanes, max_offset_squared);
    for (int lane = 0; lane < LANES; lane++)
        self->max_offset_squared = max_float(self->max_offset_squared, lanes[lane]);
}
