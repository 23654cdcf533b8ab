// A lane is an agent. Each record is fetched as quads of words, which are turned into a vector for each field.
#include "base/simd/wide.h"
#include "render/posing.h"

// Below this speed, in m/s, an agent is seen to stand.
#define WALKING_SPEED 0.3f
// One that was last drawn this many seconds ago starts afresh.
#define FORGETTING_TIME 0.5f
// Smoothing begins where bodies cover this share of the ground, and is whole this much further on.
#define LOOSE_COVER 0.4f
#define PACKING_SPAN 0.3f

enum { QUAD = 16, LOOK_AHEAD = 40 };
_Static_assert(offsetof(body, heading) == QUAD && offsetof(drawn_position, lag) == QUAD &&
                   sizeof(posing_archetype) == QUAD && offsetof(posed_agent, instance.phase) == 2 * QUAD &&
                   sizeof(posed_agent) == 3 * QUAD,
               "the quads are as they are read and written here");

// The records of one vector's agents.
typedef struct sources {
    const body *now; // of the first lane, as is the next
    const steering_state *minds;
    const char *before[LANES], *builds[LANES];
    char *looks[LANES];
    int32_t generations[LANES];
    float row_lengths[LANES];
} sources;

FORCE_INLINE void find_by_index(const posing_context *self, sources *found)
{
    const uint32_t *generations = self->crowd->agents.ids.generations;
    drawn_position *looks = self->drawn->items;
    const body *now = found->now;
    for (int lane = 0; lane < LANES; lane++) {
        found->builds[lane] = (const char *)&self->archetypes[body_archetype(&now[lane])];
        found->looks[lane] = (char *)&looks[now[lane].index];
        found->generations[lane] = (int32_t)generations[now[lane].index];
    }
}

// Whether a vector's slots are all as the sort left them, with room on both sides for reading round them.
FORCE_INLINE bool is_plain(const crowd *crowd, int32_t slot)
{
    if (slot < ROW_NEIGHBOURS || slot + LANES + 2 * LOOK_AHEAD > min_int(crowd->agents.count, crowd->grid.count))
        return false;
    const uint32_t *marks = &crowd->unsorted.slot_bits[slot / 32];
    return !((marks[0] | (uint64_t)marks[1] << 32) >> slot % 32 & ALL_LANES);
}

FORCE_INLINE void find_plain(const posing_context *self, int32_t slot, sources *found)
{
    const agents *agents = &self->crowd->agents;
    const grid *grid = &self->crowd->grid;
    const body *now = found->now = agents->now.bodies + slot, *before = agents->before.bodies;
    const steering_state *minds = found->minds = agents->now.steering_states + slot;
    const int32_t *order = grid->order + slot;
    const uint32_t *generations = agents->ids.generations;
    const drawn_position *looks = self->drawn->items;
    for (int lane = 0; lane < LANES; lane++) {
        found->before[lane] = (const char *)&before[order[lane]];
        PREFETCH(&before[order[lane + LOOK_AHEAD]]);
        PREFETCH(&looks[now[lane + LOOK_AHEAD].index]);
        PREFETCH(&generations[now[lane + LOOK_AHEAD].index]);
    }
    for (int lane = 0; lane < LANES; lane += 2) {
        PREFETCH(&now[lane + 2 * LOOK_AHEAD]);
        PREFETCH(&minds[lane + LOOK_AHEAD]);
    }
    w_store(found->row_lengths,
            w_sub(w_load(grid->x + slot + ROW_NEIGHBOURS), w_load(grid->x + slot - ROW_NEIGHBOURS)));
}

typedef struct copies {
    body now[LANES], before[LANES];
    steering_state minds[LANES];
} copies;

// For any other vector. Its lanes from `end` on repeat the last agent, and so write the same look.
static void find_copies(const posing_context *self, int32_t first, int32_t end, copies *made, sources *found)
{
    const crowd *crowd = self->crowd;
    const grid *grid = &crowd->grid;
    found->now = made->now;
    found->minds = made->minds;
    for (int lane = 0; lane < LANES; lane++) {
        int32_t slot = min_int(first + lane, end - 1);
        body now = made->now[lane] = crowd->agents.now.bodies[slot];
        made->minds[lane] = crowd->agents.now.steering_states[slot];
        // A stray's start is lost, but it is at rest if it was spawned or relocated.
        world_pos start = is_unsorted(&crowd->unsorted, slot)
                              ? world_pos_moved(body_place(&now), vec2_scale(now.velocity, -self->timestep))
                              : body_place(&crowd->agents.before.bodies[grid->order[slot]]);
        made->before[lane] = (body){start.x, start.z, .y = start.y};
        found->before[lane] = (const char *)&made->before[lane];
        bool has_row = slot >= ROW_NEIGHBOURS && slot + ROW_NEIGHBOURS < grid->count;
        found->row_lengths[lane] = has_row ? grid->x[slot + ROW_NEIGHBOURS] - grid->x[slot - ROW_NEIGHBOURS] : 1e30f;
    }
}

FORCE_INLINE void find_sources(posing_context *self, int32_t first, int32_t end, copies *made, sources *found)
{
    if (first + LANES <= end && is_plain(self->crowd, first))
        find_plain(self, first, found);
    else
        find_copies(self, first, end, made, found);
    find_by_index(self, found);
    size_t at = self->prefetched_bytes;
    self->prefetched_bytes = at + LANES * (size_t)self->stride;
    for (; at < self->prefetched_bytes && at < self->prefetch_limit; at += CACHE_LINE) PREFETCH(self->buffer + at);
}

typedef struct wide_place {
    wide_int x, z;
} wide_place;

FORCE_INLINE wide2 offset_between(wide_place from, wide_place to)
{
    return w2_scale((wide2){w_from_int(wi_sub(to.x, from.x)), w_from_int(wi_sub(to.z, from.z))}, METRES_PER_FIXED);
}

FORCE_INLINE wide_place moved_by(wide_place from, wide2 metres)
{
    metres = w2_scale(metres, FIXED_PER_METRE);
    return (wide_place){wi_add(from.x, wi_truncate(metres.x)), wi_add(from.z, wi_truncate(metres.z))};
}

FORCE_INLINE wide2 w2_from_bits(const wide_int words[2])
{
    return (wide2){w_from_bits(words[0]), w_from_bits(words[1])};
}
FORCE_INLINE wide fraction_of(wide value) { return w_sub(value, w_from_int(wi_truncate(value))); }

// To 1e-5, by the polynomial 4.4.47 of Abramowitz and Stegun.
FORCE_INLINE wide yaw_of(wide2 direction)
{
    static const float terms[] = {-0.0851330f, 0.1801410f, -0.3302995f, 0.9998660f};
    wide across = w_abs(direction.x), along = w_abs(direction.z);
    wide ratio = w_div(w_min(across, along), w_at_least(w_max(across, along), 1e-9f)), sum = w_splat(0.0208351f);
    for (int i = 0; i < COUNT_OF(terms); i++) sum = w_add_scalar(w_mul(sum, w_mul(ratio, ratio)), terms[i]);
    wide yaw = w_mul(sum, ratio);
    yaw = w_select(w_less(along, across), w_sub(w_splat(PI / 2), yaw), yaw);
    yaw = w_select(w_below(direction.z, 0), w_sub(w_splat(PI), yaw), yaw);
    return w_select(w_below(direction.x, 0), w_negate(yaw), yaw);
}

// Returns how far each is drawn from where it is, squared.
FORCE_INLINE wide pose_vector(const posing_context *self, const sources *from, posed_agent *poses)
{
    const char *bodies[LANES], *minds[LANES];
    char *out[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        bodies[lane] = (const char *)&from->now[lane];
        minds[lane] = (const char *)&from->minds[lane];
        out[lane] = (char *)&poses[lane];
    }
    wide_int now[8], before[8], mind[4], kind[4], seen[8];
    gather_quads(bodies, 0, now);
    gather_quads(bodies, QUAD, now + 4);
    gather_quads(from->before, 0, before);
    gather_quads(from->before, QUAD, before + 4);
    gather_quads((const char *const *)from->looks, 0, seen);
    gather_quads((const char *const *)from->looks, QUAD, seen + 4);
    gather_quads(minds, 0, mind);
    gather_quads(from->builds, 0, kind);
    wide_place truth = {now[0], now[1]}, last = {seen[0], seen[1]};
    wide_int index = now[7], generation = wi_load(from->generations),
             moment = wi_splat((int32_t)self->drawn->draw_tick);

    wide2 move = offset_between((wide_place){before[0], before[1]}, truth);
    wide_place at = moved_by(truth, w2_scale(move, self->steps_ahead));
    wide y = w_lerp(w_from_bits(now[6]), w_from_bits(before[6]), w_splat(-self->steps_ahead));

    wide steps = w_scale(w_from_int(wi_sub(moment, seen[7])), 1.0f / DRAW_TICKS_PER_STEP),
         seconds = w_scale(steps, self->timestep);
    wide2 lag = offset_between(at, last), surprise = w2_add(w2_sub(lag, w2_from_bits(seen + 4)), w2_mul(move, steps));
    wide_mask is_recent = wm_and_not(w_below(seconds, FORGETTING_TIME), w_below(seconds, 0));
    wide_mask goes_on = wm_and(wm_and(wi_equal(seen[6], generation), is_recent),
                               w_below(w2_dot(surprise, surprise), TELEPORT_DISTANCE * TELEPORT_DISTANCE));
    // From 0 in the open to 1 in a jam.
    wide cover = w_div(w_from_bits(kind[2]), w_add_scalar(w_abs(w_load(from->row_lengths)), 1));
    wide memory = w_scale(w_clamp(w_scale(w_add_scalar(cover, -LOOSE_COVER), 1 / PACKING_SPAN), 0, 1), self->smoothing);
    wide kept = w_div(memory, w_add(memory, w_add_scalar(w_abs(seconds), 1e-9f)));
    lag = w2_clamp_length(w2_keep_if(goes_on, w2_mul(lag, kept)), w_from_bits(kind[0]));
    at = moved_by(at, lag);

    wide own_phase = w_scale(w_from_int(wi_shift_right(wi_mul(index, wi_splat((int32_t)0x9e3779b1u)), 8)), 0x1p-24f);
    wide strides = w_mul(w_keep_if(goes_on, w2_length(offset_between(last, at))), w_from_bits(kind[1]));
    wide walked = fraction_of(w_add(w_select(goes_on, w_from_bits(seen[3]), own_phase), strides));
    scatter_quads(from->looks, 0, (wide_int[]){at.x, at.z, w_bits(y), w_bits(walked)});
    scatter_quads(from->looks, QUAD, (wide_int[]){w_bits(lag.x), w_bits(lag.z), generation, moment});

    // A small turn to the right, by how far it has yet to go.
    wide2 forward = {w_low_half(mind[1]), w_high_half(mind[1])}, velocity = w2_from_bits(now + 2);
    forward =
        w2_add(forward, w2_mul(w2_right(forward), w_scale(w_from_bits(mind[2]), self->steps_ahead * self->timestep)));
    wide yaw = w_zero();
    if (self->wants_yaw)
        yaw = yaw_of(forward);
    else
        forward = w2_normalize(forward);
    wide_mask walks = w_above(w2_dot(velocity, velocity), WALKING_SPEED * WALKING_SPEED);
    wide phase = w_select(walks, walked, fraction_of(w_add_scalar(own_phase, self->idle_phase)));
    wide2 metres = offset_between((wide_place){wi_splat(0), wi_splat(0)}, at), offset = offset_between(truth, at);
    scatter_quads(out, 0, (wide_int[]){w_bits(metres.x), w_bits(y), w_bits(metres.z), w_bits(yaw)});
    scatter_quads(out, QUAD,
                  (wide_int[]){index, generation, wi_add(wi_mask(now[5], STATUS_ARCHETYPE), wi_splat(1)),
                               wi_keep_if(walks, wi_splat(THRONG_ANIMATION_MOVE))});
    scatter_quads(out, 2 * (size_t)QUAD,
                  (wide_int[]){w_bits(phase), wi_splat(0), w_bits(forward.x), w_bits(forward.z)});
    return w2_dot(offset, offset);
}

#define JOIN(first, second) first##second
#define POSING_NAME(kernels) JOIN(kernels, _pose)

void POSING_NAME(KERNELS_NAME)(posing_context *self, slot_range slots, posed_agent *poses)
{
    wide furthest = w_zero();
    for (int32_t slot = slots.begin; slot < slots.end; slot += LANES, poses += LANES) {
        sources found;
        copies made;
        find_sources(self, slot, slots.end, &made, &found);
        furthest = w_max(furthest, pose_vector(self, &found, poses));
    }
    float each[LANES];
    w_store(each, furthest);
    for (int lane = 0; lane < LANES; lane++) self->max_offset_squared = max_float(self->max_offset_squared, each[lane]);
}
