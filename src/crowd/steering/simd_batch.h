// A squad: agents that agree on STATUS_SQUAD, so that their parameters are scalars and their branches are the same.
// Here a lane is an agent. Each stage runs over the whole squad before the next, which hides the latency of roots.
#ifndef THRONG_CROWD_STEERING_SIMD_BATCH_H
#define THRONG_CROWD_STEERING_SIMD_BATCH_H

#include "base/simd/wide.h"
#include "crowd/steering/trace.h"

enum { SQUAD_SIZE = 64 };

// A file that defines TRACING gets the values that the inspector shows; in the others, noting them costs nothing.
#ifdef TRACING
#define NOTE(squad, field, value) ((squad)->trace->field = (value))
#define NOTE_VECTOR(squad, field, value) NOTE(squad, field, ((vec2){(value).x, (value).z}))
#else
#define NOTE(squad, field, value) ((void)(squad))
#define NOTE_VECTOR(squad, field, value) ((void)(squad))
#endif

// One vector of agents, with what the stages hand on to each other.
typedef struct lanes {
    // From the body and the mind.
    wide_int x, z, heading, status, index, flags, facing, anchor;
    wide2 velocity;
    wide y, turn_rate, speed_multiplier, rest_time;
    wide impatience; // from 0 to 1, at which it has stopped looking for a way round
    wide side_time;  // seconds left on its side of a blocker, negative for the left
    wide smoothed_steering, awareness;

    // From the goal.
    wide2 to_goal;     // metres
    wide2 toward, way; // unit vectors: straight at it, and along the route
    wide distance;     // metres along the route
    wide remaining;    // the same, to the standoff point
    wide interest;     // the awareness that it acts on
    wide_int tier;
    wide seconds;   // until the next update
    wide max_speed; // before the multiplier

    // From the behaviours.
    wide2 steering;    // at most 1 long
    wide2 direction;   // of the steering
    wide2 goal_facing; // a unit vector, or zero
    wide strength;     // the length of the steering
    wide wanted_speed;

    // From the neighbours.
    wide2 drive; // the velocity that the agent tries for
    wide2 shift; // metres that contacts move it
    wide carried_speed;

    wide_mask no_route, following, pressing, held_back, touched, behind_settled, yielding;
} lanes;

typedef struct squad {
    const crowd *crowd;
    const crowd_step *step;
    const throng_settings *settings;
    const body *others;  // what the lists index
    ground_point *homes; // to write; null when nothing may change
    agent_trace *trace;

    uint32_t status; // the STATUS_SQUAD bits
    const throng_archetype_def *def;
    const body_shape *shape;
    int32_t drive;
    const goal *goal;    // null for none, and while they fight
    uint32_t behaviours; // one bit for each that runs

    slot_range cold; // what the sweep takes next, and has yet to ask the cache for

    // Past `count`, the last agent is repeated to fill its vector.
    int32_t count;
    char *bodies[SQUAD_SIZE], *minds[SQUAD_SIZE];
    const int32_t *lists[SQUAD_SIZE];
    int32_t list_lengths[SQUAD_SIZE];
    int32_t mixed[SQUAD_SIZE]; // 1 when the list may hold other archetypes
    lanes vectors[SQUAD_SIZE / LANES];
} squad;

// Visits each of `squad`'s vectors as `agents`.
#define FOR_EACH_VECTOR(squad)                                                                            \
    for (lanes *agents = (squad)->vectors, *last = agents + ((squad)->count - 1) / LANES; agents <= last; \
         agents++, warm_next(squad))

FORCE_INLINE int32_t first_agent(const squad *squad, const lanes *agents)
{
    return (int32_t)(agents - squad->vectors) * LANES;
}
FORCE_INLINE const body *lane_body(const squad *squad, const lanes *agents, int lane)
{
    return (const body *)(const void *)squad->bodies[first_agent(squad, agents) + lane];
}

FORCE_INLINE bool squad_runs(const squad *squad, behaviour behaviour) { return squad->behaviours >> behaviour & 1; }

// Asks for a little of the memory that the sweep takes next. Each stage does, so that it arrives while they compute.
FORCE_INLINE void warm_next(squad *squad)
{
    enum { SLOTS = LANES < 8 ? 2 : LANES / 4 };
    int32_t slot = squad->cold.begin;
    if (slot >= squad->cold.end) return;
    const agents *agents = &squad->crowd->agents;
    int32_t from = min_int(squad->crowd->grid.order[slot], agents->count - SLOTS);
    UNROLLED
    for (int32_t i = 0; i < SLOTS; i += 2) {
#define WARM_SORTED(type, name) PREFETCH(&agents->before.name[from + i]), PREFETCH(&agents->now.name[slot + i]);
        SORTED_AGENT_ARRAYS(WARM_SORTED)
    }
    squad->cold.begin += SLOTS;
}

// `status` is any member's.
static inline void squad_brief(squad *squad, uint32_t status)
{
    const crowd *crowd = squad->crowd;
    squad->status = status & STATUS_BATCH_KEY;
    squad->def = &crowd->archetypes.items[status & STATUS_ARCHETYPE].def;
    squad->shape = &crowd->archetypes.shapes[status & STATUS_ARCHETYPE];
    squad->drive = crowd->archetypes.items[status & STATUS_ARCHETYPE].variant.drive;
    squad->goal = (status & STATUS_GOAL) && !(status & STATUS_FIGHTING)
                      ? goal_in_slot(&crowd->targets, status_goal_slot(status))
                      : NULL;
    squad->behaviours = squad->def->passive ? 0 : running_behaviours(crowd, &squad->def->behaviour);
}

static inline void squad_fill_last_vector(squad *squad)
{
    for (int32_t i = squad->count; i % LANES; i++) {
        squad->bodies[i] = squad->bodies[i - 1];
        squad->minds[i] = squad->minds[i - 1];
        squad->lists[i] = squad->lists[i - 1];
        squad->list_lengths[i] = squad->list_lengths[i - 1];
        squad->mixed[i] = squad->mixed[i - 1];
    }
}

FORCE_INLINE wide2 w2_unpack(wide_int packed)
{
    return w2_scale((wide2){w_low_half(packed), w_high_half(packed)}, 1 / PACKED_ONE);
}
FORCE_INLINE wide_int w2_pack(wide2 v) { return wi_from_halves(w_scale(v.x, PACKED_ONE), w_scale(v.z, PACKED_ONE)); }

// Metres from each agent to a point.
FORCE_INLINE wide2 offset_to(const lanes *agents, wide_int x, wide_int z)
{
    return w2_scale((wide2){w_from_int(wi_sub(x, agents->x)), w_from_int(wi_sub(z, agents->z))}, METRES_PER_FIXED);
}

FORCE_INLINE wide draw(const squad *squad, const lanes *agents, throng_range range, trait trait)
{
    if (range.min == range.max) return w_splat(range.min);
    return w_lerp(w_splat(range.min), w_splat(range.max), w_random(agents->index, squad->crowd->salts[trait]));
}

FORCE_INLINE wide_mask out_of_patience(const lanes *agents) { return w_above(agents->impatience, 0.99f); }

FORCE_INLINE wide_int flags_field(const lanes *agents, int shift)
{
    return wi_mask(wi_shift_right(agents->flags, shift), 3);
}

FORCE_INLINE void put_flags_field(lanes *agents, int shift, wide_int value)
{
    agents->flags = wi_or(wi_mask(agents->flags, ~(3u << shift)), wi_shift_left(value, shift));
}

FORCE_INLINE void load_agents(const squad *squad, lanes *agents)
{
    const char *const *bodies = (const char *const *)squad->bodies + first_agent(squad, agents);
    const char *const *minds = (const char *const *)squad->minds + first_agent(squad, agents);
    wide_int words[4];
    gather_quads(bodies, offsetof(body, x), words);
    agents->x = words[0];
    agents->z = words[1];
    agents->velocity = (wide2){w_from_bits(words[2]), w_from_bits(words[3])};
    gather_quads(bodies, offsetof(body, heading), words);
    agents->heading = words[0];
    agents->status = words[1];
    agents->y = w_from_bits(words[2]);
    agents->index = words[3];
    gather_quads(minds, offsetof(steering_state, flags), words);
    agents->flags = words[0];
    agents->facing = words[1];
    agents->turn_rate = w_from_bits(words[2]);
    agents->speed_multiplier = w_from_bits(words[3]);
    gather_quads(minds, offsetof(steering_state, rest_anchor), words);
    agents->anchor = words[0];
    agents->rest_time = w_from_bits(words[1]);
    agents->impatience = w_scale(w_low_half(words[2]), 1 / PACKED_ONE);
    agents->side_time = w_scale(w_high_half(words[2]), 1 / PACKED_PER_SECOND);
    agents->smoothed_steering = w_scale(w_low_half(words[3]), 1 / PACKED_ONE);
    agents->awareness = w_scale(w_high_half(words[3]), 1 / PACKED_ONE);
}

// Rounds, so that a share that has not changed is stored as it was.
FORCE_INLINE wide packed_share(wide share) { return w_add_scalar(w_scale(share, PACKED_ONE), 0.5f); }

FORCE_INLINE void store_agents(const squad *squad, const lanes *agents)
{
    char *const *bodies = squad->bodies + first_agent(squad, agents), *const *minds =
                                                                          squad->minds + first_agent(squad, agents);
    wide_int motion[4] = {w_bits(agents->velocity.x), w_bits(agents->velocity.z), agents->heading, agents->status};
    scatter_quads(bodies, offsetof(body, velocity), motion);
    wide_int turning[4] = {agents->flags, agents->facing, w_bits(agents->turn_rate), w_bits(agents->speed_multiplier)};
    scatter_quads(minds, offsetof(steering_state, flags), turning);
    wide_int timers[4] = {
        agents->anchor, w_bits(agents->rest_time),
        wi_from_halves(packed_share(agents->impatience), w_scale(agents->side_time, PACKED_PER_SECOND)),
        wi_from_halves(packed_share(agents->smoothed_steering), packed_share(agents->awareness))};
    scatter_quads(minds, offsetof(steering_state, rest_anchor), timers);
}

// Reads a pair of words for each agent from an array that goes by index.
FORCE_INLINE void gather_strided_pairs(const squad *squad, const lanes *agents, const void *array, size_t stride,
                                       wide_int *first, wide_int *second)
{
    int32_t words[2][LANES];
    for (int lane = 0; lane < LANES; lane++) {
        int32_t pair[2];
        memcpy(pair, (const char *)array + stride * lane_body(squad, agents, lane)->index, sizeof pair);
        words[0][lane] = pair[0];
        words[1][lane] = pair[1];
    }
    *first = wi_load(words[0]);
    *second = wi_load(words[1]);
}

FORCE_INLINE void gather_pairs(const squad *squad, const lanes *agents, const void *array, wide_int *first,
                               wide_int *second)
{
    gather_strided_pairs(squad, agents, array, 2 * sizeof(int32_t), first, second);
}

// Likewise, from a member of the extras on.
#define GATHER_EXTRA(squad, agents, member, first, second) \
    gather_strided_pairs(squad, agents, &(squad)->crowd->agents.extras->member, sizeof(agent_extras), first, second)

// Far from every point of interest, an agent with nothing to do stands instead of wandering, and so can sleep.
FORCE_INLINE wide_mask is_unwatched(const squad *squad, const lanes *agents)
{
    return wm_and(wi_is(agents->tier, THRONG_LOD_CHEAP), wm_splat(squad->crowd->point_of_interest_count > 0));
}

// Of the lanes in `asked`, those from which a body of this radius can go straight by `offset`, in metres.
static inline wide_mask way_is_clear(const squad *squad, const lanes *agents, wide_mask asked, wide2 offset,
                                     float radius)
{
    uint32_t pending = wm_to_bits(asked);
    if (!squad->step->navigator || !pending) return asked;
    float x[LANES], z[LANES];
    int32_t clear[LANES] = {0};
    w_store(x, offset.x);
    w_store(z, offset.z);
    for (; pending; pending &= pending - 1) {
        int lane = lowest_set_bit(pending);
        world_pos from = body_place(lane_body(squad, agents, lane));
        vec2 step = {clamp_float(x[lane], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE),
                     clamp_float(z[lane], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE)};
        clear[lane] = thg_navigator_line_is_clear(squad->step->navigator, from, world_pos_moved(from, step), radius);
    }
    return wi_is(wi_load(clear), 1);
}

#endif
