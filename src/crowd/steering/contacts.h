// Reading one neighbour for each lane, and the soft contacts that push overlapping bodies apart, awake or asleep.
#ifndef THRONG_CROWD_STEERING_CONTACTS_H
#define THRONG_CROWD_STEERING_CONTACTS_H

#include "crowd/steering/simd_batch.h"

// Neighbours are taken to be where they will be after this share of a step, which damps contacts. More would overshoot.
#define LOOK_AHEAD_STEPS 0.25f
// Two centres nearer than this many metres count as one point, and have no normal between them.
#define COINCIDENT_DISTANCE 1e-3f
// A contact stiffens with its depth: stiffening = min(1 + STIFFENING * overlap / radius sum, MAX_STIFFENING).
#define STIFFENING 14.0f
#define MAX_STIFFENING 1.7f
// The limit on the sum of an agent's shares of all its contacts. Beyond it a packed crowd would shake.
#define MAX_TOTAL_STIFFNESS 1.7f
// Two walking bodies meet only below this share of their heights, so that feet on a stair do not meet a head under its
// treads.
#define CONTACT_HEIGHT 0.75f
// A body that takes less than this share of a push is much heavier than the other.
#define HEAVY_SHARE 0.1f

// What follows from the archetypes of an agent and its neighbour alone.
typedef struct pair_shape {
    wide radius_sum; // metres
    wide size;       // the neighbour's radius over the agent's, at most 1
    wide inverse_size;
    wide share;              // the agent's share of a push between the two, by their masses
    wide height, own_height; // metres above their feet up to which the two bodies meet
    wide_mask collide;
    wide_mask friendly; // neither is hostile to the other, and the neighbour can be moved
} pair_shape;

// One neighbour for each lane, relative to the lane's agent.
typedef struct neighbour {
    pair_shape pair;
    wide2 normal; // toward the neighbour
    wide2 velocity;
    wide distance, gap; // metres between the centres, and between the bodies
    wide_int heading, status, index;
    wide_mask is_valid; // false past the end of a list, and for bodies that pass through each other
} neighbour;

// The neighbour lists of one vector of agents.
typedef struct neighbourhood {
    const int32_t *const *lists;
    wide_int lengths;
    int32_t longest;
    wide look_ahead;           // seconds
    pair_shape same_archetype; // the pair of each agent and another of its archetype
} neighbourhood;

FORCE_INLINE pair_shape make_pair_shape(const shape_lanes *own, shape_lanes other)
{
    wide smaller = w_min(other.radius, own->radius);
    wide_mask ignored = wm_or(wi_is(wi_and(other.layer_bit, own->collision_mask), 0),
                              wi_is(wi_and(other.collision_mask, own->layer_bit), 0));
    wide_int hostility = wi_or(wi_and(other.layer_bit, own->hostile_mask), wi_and(other.hostile_mask, own->layer_bit));
    wide height_share = w_select(wi_is(wi_or(own->flying, other.flying), 0), w_splat(CONTACT_HEIGHT), w_splat(1));
    return (pair_shape){.radius_sum = w_add(other.radius, own->radius),
                        .size = w_div(smaller, own->radius),
                        .inverse_size = w_div(own->radius, smaller),
                        .share = w_div(own->inverse_mass, w_add(other.inverse_mass, own->inverse_mass)),
                        .height = w_mul(other.height, height_share),
                        .own_height = w_mul(own->height, height_share),
                        .collide = wm_not(ignored),
                        .friendly = wm_and(w_above(other.inverse_mass, 0), wi_is(hostility, 0))};
}

// The pair of two bodies of one archetype. Its ratios are constants, which spares their arithmetic.
FORCE_INLINE pair_shape make_equal_pair(const shape_lanes *own)
{
    pair_shape pair = make_pair_shape(own, *own);
    pair.size = pair.inverse_size = w_splat(1);
    pair.share = w_splat(0.5f);
    return pair;
}

FORCE_INLINE bool may_have_mixed_neighbours(const simd_batch *batch, const agent_lanes *agents)
{
    return wm_any(wi_is(wi_load(batch->mixed + first_agent(batch, agents)), 1));
}

FORCE_INLINE neighbourhood begin_neighbourhood(const simd_batch *batch, const agent_lanes *agents, wide look_ahead)
{
    const int32_t *lengths = batch->list_lengths + first_agent(batch, agents);
    int32_t longest = 0;
    for (int lane = 0; lane < LANES; lane++) longest = max_int(longest, lengths[lane]);
    return (neighbourhood){.lists = batch->lists + first_agent(batch, agents),
                           .lengths = wi_load(lengths),
                           .longest = longest,
                           .look_ahead = look_ahead,
                           .same_archetype = make_equal_pair(&agents->shape)};
}

// The normal between two bodies on one point. It is hashed from their ordered indices, so the two get opposite ones.
FORCE_INLINE wide2 separation_direction(const simd_batch *batch, wide_int own, wide_int other)
{
    wide_mask first = wi_less(own, other);
    wide_int key = wi_add(wi_mul(wi_select(first, own, other), wi_splat(40503)), wi_select(first, other, own));
    uint32_t salt = batch->crowd->salts[RANDOM_SEPARATION];
    wide2 direction =
        w2_normalize((wide2){w_add_scalar(w_random(key, salt), -0.5f), w_add_scalar(w_random(key, ~salt), -0.5f)});
    return w2_mul(direction, w_select(first, w_splat(1), w_splat(-1)));
}

// Loads the n-th neighbour of each agent. Without `mixed`, all are taken to be of their agent's archetype, which is
// faster and gives the same bits.
FORCE_INLINE neighbour load_neighbour(const simd_batch *batch, const agent_lanes *agents,
                                      const neighbourhood *neighbourhood, int32_t n, bool mixed)
{
    const char *others[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        others[lane] = (const char *)&batch->others[(uint32_t)neighbourhood->lists[lane][n]];
    wide_int motion[4], rest[4];
    gather_quads(others, offsetof(body, x), motion);
    gather_quads(others, offsetof(body, heading), rest);

    neighbour other = {.pair = mixed ? make_pair_shape(&agents->shape, gather_shapes(batch, rest[1]))
                                     : neighbourhood->same_archetype,
                       .velocity = {w_from_bits(motion[2]), w_from_bits(motion[3])},
                       .heading = rest[0],
                       .status = rest[1],
                       .index = rest[3]};
    // Two bodies meet only where their heights overlap: -own height < y - other.y < other height
    wide below = w_sub(agents->y, w_from_bits(rest[2]));
    wide_mask level = wm_and(w_less(below, other.pair.height), w_less(w_negate(other.pair.own_height), below));
    other.is_valid = wm_and(wm_and(wi_less(wi_splat(n), neighbourhood->lengths), other.pair.collide), level);

    // offset = other.position - position + (other.velocity - velocity) * look_ahead
    wide2 offset = w2_add(offset_to(agents, motion[0], motion[1]),
                          w2_mul(w2_sub(other.velocity, agents->velocity), neighbourhood->look_ahead));
    other.distance = w2_length(offset);
    other.gap = w_sub(other.distance, other.pair.radius_sum);
    other.normal = w2_mul(offset, w_div(w_splat(1), w_at_least(other.distance, COINCIDENT_DISTANCE)));
    wide_mask coincident = wm_and(other.is_valid, w_below(other.distance, COINCIDENT_DISTANCE));
    if (UNLIKELY(wm_any(coincident)))
        other.normal = w2_select(coincident, separation_direction(batch, agents->index, other.index), other.normal);
    return other;
}

// The sum of an agent's contacts.
typedef struct contacts {
    wide2 push;         // the sum of the agent's shares of the overlaps
    wide shares;        // the sum of those shares
    wide min_gap;       // metres; zero when nothing touches
    wide carried_speed; // the fastest that a much heavier body moves toward the agent, in m/s
} contacts;

FORCE_INLINE contacts no_contacts(void) { return (contacts){w2_zero(), w_zero(), w_zero(), w_zero()}; }

// Adds a neighbour to the contacts of the agents that overlap it.
FORCE_INLINE void add_contact(contacts *contacts, const neighbour *other, bool mixed)
{
    wide_mask touching = wm_and(other->is_valid, w_below(other->gap, 0));
    // share = pair share * min(1 - STIFFENING * gap / radius_sum, MAX_STIFFENING)
    // push += normal * gap * share
    wide stiffening = w_at_most(w_add_scalar(w_mul(other->gap, w_div(w_splat(-STIFFENING), other->pair.radius_sum)), 1),
                                MAX_STIFFENING);
    wide share = w_keep_if(touching, w_mul(other->pair.share, stiffening));
    contacts->push = w2_add(contacts->push, w2_mul(other->normal, w_mul(other->gap, share)));
    contacts->shares = w_add(contacts->shares, share);
    contacts->min_gap = w_min(w_keep_if(touching, other->gap), contacts->min_gap);
    if (!mixed) return;
    wide bearing = w_keep_if(wm_and(touching, w_above(other->pair.share, 1 - HEAVY_SHARE)),
                             w_negate(w2_dot(other->velocity, other->normal)));
    contacts->carried_speed = w_max(bearing, contacts->carried_speed);
}

// Turns the sum of the contacts into the shift of each agent.
FORCE_INLINE void resolve_contacts(const simd_batch *batch, agent_lanes *agents, const contacts *contacts)
{
    const throng_body_blocking_settings *blocking = &batch->settings->body_blocking;
    // Between equal bodies a share is a half, hence the 2:
    // shift = push * min(2 * strength, MAX_TOTAL_STIFFNESS / shares)
    float stiffness = blocking->enabled ? 2 * blocking->strength : 0;
    wide softened = w_div(w_splat(MAX_TOTAL_STIFFNESS), w_at_least(contacts->shares, 1e-3f));
    agents->contact_shift = w2_mul(contacts->push, w_at_most(softened, stiffness));
    agents->touched = w_above(contacts->shares, 0);
    agents->carried_speed = contacts->carried_speed;
}

// The fastest that contacts may make an agent go, so that a pile does not burst.
FORCE_INLINE wide contact_speed_limit(const agent_lanes *agents)
{
    // min(max(1.5 * max_speed, 1, 2 * carried_speed), SPEED_LIMIT)
    wide own = w_at_least(w_scale(agents->max_speed, 1.5f), 1);
    return w_at_most(w_max(own, w_scale(agents->carried_speed, 2)), SPEED_LIMIT);
}

#endif
