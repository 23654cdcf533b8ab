// A SIMD batch: up to 64 agents that have one goal, one sleep state and one behaviour profile. Those parameters are
// therefore scalars, and the agents take the same branches. Their bodies and speeds may differ. Each lane of a vector
// is one agent.
//
// An update is a list of stages (update.h). Each stage runs over the whole batch before the next begins, which hides
// the latency of square roots and divisions.
#ifndef THRONG_CROWD_STEERING_SIMD_BATCH_H
#define THRONG_CROWD_STEERING_SIMD_BATCH_H

#include "base/simd/wide.h"
#include "crowd/steering/trace.h"

enum { BATCH_SIZE = 64 };

// The kernels move records between memory and lanes as quads: four adjacent 32-bit words.
#define ASSERT_QUAD(type, first, second, third, fourth)                      \
    _Static_assert(offsetof(type, second) == offsetof(type, first) + 4 &&    \
                       offsetof(type, third) == offsetof(type, first) + 8 && \
                       offsetof(type, fourth) == offsetof(type, first) + 12, \
                   "the kernels read " #first " and the next three words of " #type " as a quad")
ASSERT_QUAD(body, x, z, velocity.x, velocity.z);
ASSERT_QUAD(body, velocity.x, velocity.z, heading, status);
ASSERT_QUAD(body, heading, status, y, index);
ASSERT_QUAD(steering_state, flags, facing, turn_rate, speed_multiplier);
ASSERT_QUAD(steering_state, rest_anchor, rest_time, impatience_and_sidestep, strength_and_awareness);
ASSERT_QUAD(body_shape, radius, height, inverse_mass, sight_gap);
ASSERT_QUAD(body_shape, layer_bit, collision_mask, hostile_mask, flying);
_Static_assert(sizeof(body) == 32 && sizeof(steering_state) == 32, "one prefetch must cover the records of two slots");
_Static_assert(sizeof(ground_point) == 8 && sizeof(perception) == 8 && sizeof(vec2) == 8 &&
                   sizeof(throng_target_id) == 8,
               "gather_pairs takes these for two words");
_Static_assert(offsetof(agent_extras, hostile_stop_distance) + 8 <= sizeof(agent_extras),
               "GATHER_EXTRA reads the word after this one too");
_Static_assert(BATCH_SIZE % LANES == 0, "a batch is whole vectors");

// TRACE records a value for the inspector in trace.c, which defines TRACING. Elsewhere it compiles to nothing.
#ifdef TRACING
#define TRACE(batch, field, value) ((batch)->trace->field = (value))
#define TRACE_VECTOR(batch, field, value) TRACE(batch, field, ((vec2){(value).x, (value).z}))
#else
#define TRACE(batch, field, value) ((void)(batch))
#define TRACE_VECTOR(batch, field, value) ((void)(batch))
#endif

// The bodies of one vector of agents, or of their neighbours. See body_shape.
typedef struct shape_lanes {
    wide radius, height, inverse_mass, sight_gap;
    wide_int layer_bit, collision_mask, hostile_mask, flying;
} shape_lanes;

// One vector of agents: their stored state, and the values that each stage hands to the later ones.
typedef struct agent_lanes {
    // Loaded from the agents' `body` and `steering_state`.
    wide_int x, z, heading, status, index, flags, facing, anchor;
    wide2 velocity;
    wide y, turn_rate, speed_multiplier, rest_time;
    wide impatience; // from 0 to 1; at 1 the agent has stopped looking for a way round its blocker
    wide sidestep;   // speed to the right, round the blocker, as a share of the wanted speed
    wide squeeze;    // from 0 to 1: how hard the agent squeezes past friends
    wide smoothed_steering, awareness;

    shape_lanes shape;

    // Set by goal_stages.h.
    wide2 to_goal;            // metres
    wide2 goal_direction;     // a unit vector straight at the goal
    wide2 route_direction;    // a unit vector along the route
    wide distance;            // metres along the route to the goal
    wide standoff_distance;   // metres along the route to the standoff point; negative inside it
    wide effective_awareness; // the awareness that this update acts on
    wide_int tier;            // throng_lod_tier
    wide interval;            // seconds until the next update
    wide max_speed;           // m/s, before the speed multiplier

    // Set by behaviour_stages.h.
    wide2 steering;    // the sum of the behaviours, at most 1 long
    wide2 direction;   // the steering as a unit vector
    wide2 goal_facing; // a unit vector, or zero
    wide strength;     // the length of the steering
    wide wanted_speed; // m/s

    // Set by contacts.h and avoidance.h.
    wide2 drive;         // the velocity that the agent accelerates toward
    wide2 contact_shift; // metres that contacts move the agent
    wide carried_speed;  // m/s at which a much heavier body pushes the agent

    wide_mask on_route;       // the flow field steers the agent
    wide_mask no_route;       // the flow field has no route to the goal from here
    wide_mask following;      // the agent follows the crowd, having lost sight of its target
    wide_mask pressing;       // the agent is at its standoff point
    wide_mask held_back;      // the last step gave the agent less than half of its wanted speed
    wide_mask touched;        // the agent overlaps a neighbour
    wide_mask behind_settled; // an agent that has settled at the same goal is in the way
    wide_mask backs;          // the agent is backing out of a narrow passage
    wide_mask yielding;       // the agent is slowing down for a blocker
} agent_lanes;

typedef struct simd_batch {
    const crowd *crowd;
    const crowd_step *step;
    const throng_settings *settings;
    const body *others;  // the array that the neighbour lists index
    ground_point *homes; // written when an agent starts to wander; null while tracing
    agent_trace *trace;

    uint32_t status; // the first agent's STATUS_BATCH_KEY bits; the others differ at most in their archetypes
    const throng_archetype_def *def;
    const body_shape *shape; // like `def`, that of the first agent
    bool is_one_archetype;
    uint32_t varied_traits; // one bit for each trait of movement whose range may differ among the agents
    int32_t drive;
    const goal *goal;    // null when the agents have none, and while they fight
    int32_t goal_slot;   // -1 when they have none
    const order *order;  // the order that `goal` belongs to, or null
    uint32_t behaviours; // one bit for each behaviour that runs

    slot_range to_prefetch; // the slots of the sweep's next chunk that have not been prefetched yet

    // Past `count`, the last agent is repeated to fill its vector.
    int32_t count;
    char *bodies[BATCH_SIZE], *states[BATCH_SIZE];
    const int32_t *lists[BATCH_SIZE];
    int32_t list_lengths[BATCH_SIZE];
    int32_t mixed[BATCH_SIZE]; // 1 when the list may hold other archetypes
    agent_lanes vectors[BATCH_SIZE / LANES];
} simd_batch;

// Runs a statement on each vector of a batch, which it names `agents`.
#define FOR_EACH_VECTOR(batch)                                                                                  \
    for (agent_lanes *agents = (batch)->vectors, *last = agents + ((batch)->count - 1) / LANES; agents <= last; \
         agents++, prefetch_ahead(batch))

// The index in the batch of the agent in a vector's first lane.
FORCE_INLINE int32_t first_agent(const simd_batch *batch, const agent_lanes *agents)
{
    return (int32_t)(agents - batch->vectors) * LANES;
}
FORCE_INLINE const body *batch_body(const simd_batch *batch, int32_t agent)
{
    return (const body *)(const void *)batch->bodies[agent];
}
FORCE_INLINE const body *lane_body(const simd_batch *batch, const agent_lanes *agents, int lane)
{
    return batch_body(batch, first_agent(batch, agents) + lane);
}

FORCE_INLINE bool batch_runs(const simd_batch *batch, throng_behaviour behaviour)
{
    return batch->behaviours >> behaviour & 1;
}

// Whether a batch's agents are fighting from afar. Their neighbours know that by STATUS_SHOOTER.
FORCE_INLINE bool batch_shoots(const simd_batch *batch)
{
    return (batch->status & STATUS_FIGHTING) && batch->def->attack.ranged.enabled;
}

// Prefetches a few slots of the sweep's next chunk. Every stage calls it, so that memory arrives while they compute.
FORCE_INLINE void prefetch_ahead(simd_batch *batch)
{
    enum { SLOTS = LANES < 8 ? 2 : LANES / 4 };
    int32_t slot = batch->to_prefetch.begin;
    if (slot >= batch->to_prefetch.end) return;
    const agents *agents = &batch->crowd->agents;
    int32_t from = min_int(batch->crowd->grid.order[slot], agents->count - SLOTS);
    UNROLLED
    for (int32_t i = 0; i < SLOTS; i += 2) {
#define PREFETCH_ONE(type, name) PREFETCH(&agents->before.name[from + i]), PREFETCH(&agents->now.name[slot + i]);
        SORTED_AGENT_ARRAYS(PREFETCH_ONE)
    }
    batch->to_prefetch.begin += SLOTS;
}

// Looks up the archetype and the goal that a batch shares, from any of its agents.
static inline void batch_set_key(simd_batch *batch, const body *member)
{
    const crowd *crowd = batch->crowd;
    uint32_t status = member->status;
    batch->goal_slot = agent_goal_slot(&crowd->targets, member);
    batch->status = status & STATUS_BATCH_KEY;
    batch->def = &crowd->archetypes.items[status & STATUS_ARCHETYPE].def;
    batch->shape = &crowd->archetypes.shapes[status & STATUS_ARCHETYPE];
    batch->is_one_archetype = true;
    batch->drive = crowd->archetypes.items[status & STATUS_ARCHETYPE].variant.drive;
    batch->goal =
        (status & STATUS_GOAL) && !(status & STATUS_FIGHTING) ? goal_in_slot(&crowd->targets, batch->goal_slot) : NULL;
    batch->order = batch->goal ? order_in_slot(&crowd->targets, batch->goal_slot) : NULL;
    batch->behaviours = batch->def->passive ? 0 : batch->shape->enabled_behaviours & ~crowd->muted_behaviours;
}

// Repeats the last agent in the spare lanes. They compute, and store, the same values as its own lane.
static inline void batch_pad_last_vector(simd_batch *batch)
{
    for (int32_t i = batch->count; i % LANES; i++) {
        batch->bodies[i] = batch->bodies[i - 1];
        batch->states[i] = batch->states[i - 1];
        batch->lists[i] = batch->lists[i - 1];
        batch->list_lengths[i] = batch->list_lengths[i - 1];
        batch->mixed[i] = batch->mixed[i - 1];
    }
}

// The wide forms of unpack_vec2 and pack_vec2.
FORCE_INLINE wide2 w2_unpack(wide_int packed)
{
    return w2_scale((wide2){w_low_half(packed), w_high_half(packed)}, 1 / PACKED_ONE);
}
FORCE_INLINE wide_int w2_pack(wide2 v) { return wi_from_halves(w_scale(v.x, PACKED_ONE), w_scale(v.z, PACKED_ONE)); }

// Metres from each agent to a point.
FORCE_INLINE wide2 offset_to(const agent_lanes *agents, wide_int x, wide_int z)
{
    return w2_scale((wide2){w_from_int(wi_sub(x, agents->x)), w_from_int(wi_sub(z, agents->z))}, METRES_PER_FIXED);
}

// Reads a quad for each lane from an array that is indexed by archetype. `first` points at the quad of archetype 0.
FORCE_INLINE void gather_by_archetype(wide_int status, const void *first, size_t stride, wide_int words[4])
{
    int32_t archetypes[LANES];
    const char *from[LANES];
    wi_store(archetypes, wi_mask(status, STATUS_ARCHETYPE));
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) from[lane] = (const char *)first + stride * (size_t)archetypes[lane];
    gather_quads(from, 0, words);
}

// The shapes of bodies of any archetypes, which their status bits name.
FORCE_INLINE shape_lanes gather_shapes(const simd_batch *batch, wide_int status)
{
    const body_shape *shapes = batch->crowd->archetypes.shapes;
    wide_int sizes[4], layers[4];
    gather_by_archetype(status, &shapes->radius, sizeof *shapes, sizes);
    gather_by_archetype(status, &shapes->layer_bit, sizeof *shapes, layers);
    return (shape_lanes){w_from_bits(sizes[0]),
                         w_from_bits(sizes[1]),
                         w_from_bits(sizes[2]),
                         w_from_bits(sizes[3]),
                         layers[0],
                         layers[1],
                         layers[2],
                         layers[3]};
}

FORCE_INLINE shape_lanes splat_shape(const body_shape *shape)
{
    return (shape_lanes){w_splat(shape->radius),
                         w_splat(shape->height),
                         w_splat(shape->inverse_mass),
                         w_splat(shape->sight_gap),
                         wi_splat((int32_t)shape->layer_bit),
                         wi_splat((int32_t)shape->collision_mask),
                         wi_splat((int32_t)shape->hostile_mask),
                         wi_splat((int32_t)shape->flying)};
}

// The traits of movement are in the order of their ranges in the profile.
#define ASSERT_TRAIT(trait, range)                                                                    \
    _Static_assert(offsetof(throng_movement_profile, range) ==                                        \
                       offsetof(throng_movement_profile, max_speed) + (trait) * sizeof(throng_range), \
                   "trait_range counts on this order")
ASSERT_TRAIT(TRAIT_MAX_SPEED, max_speed);
ASSERT_TRAIT(TRAIT_ACCELERATION, acceleration);
ASSERT_TRAIT(TRAIT_BRAKING, braking);
ASSERT_TRAIT(TRAIT_RESPONSE, steering_response);
ASSERT_TRAIT(TRAIT_TURN_SPEED, max_turn_speed_deg);
ASSERT_TRAIT(TRAIT_TURN_ACCELERATION, max_turn_acceleration_deg);

static inline const throng_range *trait_range(const throng_archetype_def *def, trait trait)
{
    return (const throng_range *)(const void *)((const char *)&def->movement +
                                                offsetof(throng_movement_profile, max_speed) +
                                                (size_t)trait * sizeof(throng_range));
}

static NO_INLINE wide gather_trait(const simd_batch *batch, const agent_lanes *agents, trait trait)
{
    const archetype *archetypes = batch->crowd->archetypes.items;
    wide_int range[4];
    gather_by_archetype(agents->status, trait_range(&archetypes->def, trait), sizeof *archetypes, range);
    return w_lerp(w_from_bits(range[0]), w_from_bits(range[1]), w_random(agents->index, batch->crowd->salts[trait]));
}

// Each agent's own value of a trait of movement: lerp(range.min, range.max, random(agent index, trait)).
FORCE_INLINE wide trait_value(const simd_batch *batch, const agent_lanes *agents, trait trait)
{
    if (!batch->is_one_archetype && (batch->varied_traits >> trait & 1)) return gather_trait(batch, agents, trait);
    throng_range range = *trait_range(batch->def, trait);
    // Adding zero turns a negative zero positive, as the interpolation does.
    if (range.min == range.max) return w_splat(range.min + 0.0f);
    return w_lerp(w_splat(range.min), w_splat(range.max), w_random(agents->index, batch->crowd->salts[trait]));
}

FORCE_INLINE wide_mask is_out_of_patience(const agent_lanes *agents) { return w_above(agents->impatience, 0.99f); }

// Reads one of the two-bit fields of the steering flags: the tier, the state or the travel status.
FORCE_INLINE wide_int flags_field(const agent_lanes *agents, int shift)
{
    return wi_mask(wi_shift_right(agents->flags, shift), 3);
}

FORCE_INLINE void put_flags_field(agent_lanes *agents, int shift, wide_int value)
{
    agents->flags = wi_or(wi_mask(agents->flags, ~(3u << shift)), wi_shift_left(value, shift));
}

// Loads and unpacks the stored state of one vector of agents.
FORCE_INLINE void load_agents(const simd_batch *batch, agent_lanes *agents)
{
    const char *const *bodies = (const char *const *)batch->bodies + first_agent(batch, agents);
    const char *const *states = (const char *const *)batch->states + first_agent(batch, agents);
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
    agents->shape = batch->is_one_archetype ? splat_shape(batch->shape) : gather_shapes(batch, agents->status);
    gather_quads(states, offsetof(steering_state, flags), words);
    agents->flags = words[0];
    agents->squeeze = w_scale(w_from_int(wi_shift_right(words[0], STEERING_SQUEEZE_SHIFT)), 1 / SQUEEZE_STEPS);
    agents->facing = words[1];
    agents->turn_rate = w_from_bits(words[2]);
    agents->speed_multiplier = w_from_bits(words[3]);
    gather_quads(states, offsetof(steering_state, rest_anchor), words);
    agents->anchor = words[0];
    agents->rest_time = w_from_bits(words[1]);
    agents->impatience = w_scale(w_low_half(words[2]), 1 / PACKED_ONE);
    agents->sidestep = w_scale(w_high_half(words[2]), 1 / PACKED_ONE);
    agents->smoothed_steering = w_scale(w_low_half(words[3]), 1 / PACKED_ONE);
    agents->awareness = w_scale(w_high_half(words[3]), 1 / PACKED_ONE);
}

// Scales a value from 0 to 1 for packing in 16 bits. It rounds, so that an unchanged value is stored as it was.
FORCE_INLINE wide pack_fraction(wide share) { return w_add_scalar(w_scale(share, PACKED_ONE), 0.5f); }

// Packs and stores what an update may change. Positions are changed later, in movement/integrate.h.
FORCE_INLINE void store_agents(const simd_batch *batch, const agent_lanes *agents)
{
    char *const *bodies = batch->bodies + first_agent(batch, agents), *const *states =
                                                                          batch->states + first_agent(batch, agents);
    wide_int motion[4] = {w_bits(agents->velocity.x), w_bits(agents->velocity.z), agents->heading, agents->status};
    scatter_quads(bodies, offsetof(body, velocity), motion);
    wide_int turning[4] = {agents->flags, agents->facing, w_bits(agents->turn_rate), w_bits(agents->speed_multiplier)};
    scatter_quads(states, offsetof(steering_state, flags), turning);
    wide_int timers[4] = {agents->anchor, w_bits(agents->rest_time),
                          wi_from_halves(pack_fraction(agents->impatience), w_scale(agents->sidestep, PACKED_ONE)),
                          wi_from_halves(pack_fraction(agents->smoothed_steering), pack_fraction(agents->awareness))};
    scatter_quads(states, offsetof(steering_state, rest_anchor), timers);
}

// Reads two adjacent words for each agent, from an array that is indexed by agent id.
FORCE_INLINE void gather_strided_pairs(const simd_batch *batch, const agent_lanes *agents, const void *array,
                                       size_t stride, wide_int *first, wide_int *second)
{
    int32_t words[2][LANES];
    for (int lane = 0; lane < LANES; lane++) {
        int32_t pair[2];
        memcpy(pair, (const char *)array + stride * lane_body(batch, agents, lane)->index, sizeof pair);
        words[0][lane] = pair[0];
        words[1][lane] = pair[1];
    }
    *first = wi_load(words[0]);
    *second = wi_load(words[1]);
}

FORCE_INLINE void gather_pairs(const simd_batch *batch, const agent_lanes *agents, const void *array, wide_int *first,
                               wide_int *second)
{
    gather_strided_pairs(batch, agents, array, 2 * sizeof(int32_t), first, second);
}

// Reads the two words that begin at a member of each agent's `agent_extras`.
#define GATHER_EXTRA(batch, agents, member, first, second) \
    gather_strided_pairs(batch, agents, &(batch)->crowd->agents.extras->member, sizeof(agent_extras), first, second)

// The agents in the cheap tier of a world with points of interest. They stand instead of wandering, and so can sleep.
FORCE_INLINE wide_mask is_far_from_interest(const simd_batch *batch, const agent_lanes *agents)
{
    return wm_and(wi_is(agents->tier, THRONG_LOD_CHEAP), wm_splat(batch->crowd->point_of_interest_count > 0));
}

// Of the lanes in `asked`, those where no wall stops a body of `radius` from moving straight by `offset`, in metres.
static inline wide_mask way_is_clear(const simd_batch *batch, const agent_lanes *agents, wide_mask asked, wide2 offset,
                                     wide radius)
{
    uint32_t pending = wm_to_bits(asked);
    if (!batch->step->navigator || !pending) return asked;
    float x[LANES], z[LANES], radii[LANES];
    int32_t clear[LANES] = {0};
    w_store(x, offset.x);
    w_store(z, offset.z);
    w_store(radii, radius);
    for (; pending; pending &= pending - 1) {
        int lane = lowest_set_bit(pending);
        world_pos from = body_place(lane_body(batch, agents, lane));
        vec2 step = {clamp_float(x[lane], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE),
                     clamp_float(z[lane], -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE)};
        clear[lane] =
            thg_navigator_line_is_clear(batch->step->navigator, from, world_pos_moved(from, step), radii[lane]);
    }
    return wi_is(wi_load(clear), 1);
}

#endif
