// Looking at one neighbour in each lane, and the soft contacts that every awake or sleeping body feels.
#ifndef THRONG_CROWD_STEERING_CONTACTS_H
#define THRONG_CROWD_STEERING_CONTACTS_H

#include "crowd/steering/simd_batch.h"

// Bodies are seen where they will be after this share of a step, which damps contacts. More would overshoot.
#define FORESIGHT 0.25f
// Centres nearer than this many metres are on one point.
#define COINCIDENT 1e-3f
// A contact grows firmer with its depth: by this much for an overlap of the two radii's sum, and up to this many times.
#define FIRMING 14.0f
#define MOST_FIRMNESS 1.7f
// The most that the shares given up to all contacts may sum to. Beyond it a packed crowd would shake.
#define MOST_STIFFNESS 1.7f
// A body that takes less than this share of a push is much heavier than the other.
#define HEAVY_SHARE 0.1f

// What follows from the two archetypes alone.
typedef struct pairing {
    wide touch; // metres between centres
    wide size;  // the neighbour's radius over the agent's, at most 1
    wide inverse_size;
    wide share;  // the agent's part of a push
    wide height; // the neighbour's
    wide_mask collide;
} pairing;

typedef struct sighting {
    pairing pair;
    wide2 normal; // toward the neighbour
    wide2 velocity;
    wide distance, gap;
    wide_int heading, status, index;
    wide_mask real; // false past the end of a list, and for bodies that pass through each other
} sighting;

// One vector's lists.
typedef struct outlook {
    const int32_t *const *lists;
    wide_int lengths;
    int32_t longest;
    wide foresight; // seconds
    pairing alike;  // with the agents' own archetype
} outlook;

FORCE_INLINE pairing pair_with(const body_shape *own, wide radius, wide height, wide inverse_mass, wide_int layer_bit,
                               wide_int mask)
{
    wide smaller = w_at_most(radius, own->radius);
    wide_mask ignored =
        wm_or(wi_is(wi_mask(layer_bit, own->collision_mask), 0), wi_is(wi_mask(mask, own->layer_bit), 0));
    return (pairing){.touch = w_add_scalar(radius, own->radius),
                     .size = w_div(smaller, w_splat(own->radius)),
                     .inverse_size = w_div(w_splat(own->radius), smaller),
                     .share = w_div(w_splat(own->inverse_mass), w_add_scalar(inverse_mass, own->inverse_mass)),
                     .height = height,
                     .collide = wm_not(ignored)};
}

FORCE_INLINE pairing pair_with_archetypes(const squad *squad, wide_int status)
{
    int32_t archetypes[LANES];
    const char *shapes[LANES];
    wi_store(archetypes, wi_mask(status, STATUS_ARCHETYPE));
    for (int lane = 0; lane < LANES; lane++)
        shapes[lane] = (const char *)&squad->crowd->archetypes.shapes[archetypes[lane]];
    wide_int sizes[4], layers[4];
    gather_quads(shapes, offsetof(body_shape, radius), sizes);
    gather_quads(shapes, offsetof(body_shape, layer_bit), layers);
    return pair_with(squad->shape, w_from_bits(sizes[0]), w_from_bits(sizes[1]), w_from_bits(sizes[2]), layers[0],
                     layers[1]);
}

FORCE_INLINE bool may_meet_strangers(const squad *squad, const lanes *agents)
{
    return wm_any(wi_is(wi_load(squad->mixed + first_agent(squad, agents)), 1));
}

FORCE_INLINE outlook look_round(const squad *squad, const lanes *agents, wide foresight)
{
    const body_shape *own = squad->shape;
    const int32_t *lengths = squad->list_lengths + first_agent(squad, agents);
    int32_t longest = 0;
    for (int lane = 0; lane < LANES; lane++) longest = max_int(longest, lengths[lane]);
    return (outlook){.lists = squad->lists + first_agent(squad, agents),
                     .lengths = wi_load(lengths),
                     .longest = longest,
                     .foresight = foresight,
                     .alike = pair_with(own, w_splat(own->radius), w_splat(own->height), w_splat(own->inverse_mass),
                                        wi_splat((int32_t)own->layer_bit), wi_splat((int32_t)own->collision_mask))};
}

// Two bodies on one point part along an angle hashed from their ordered indices.
FORCE_INLINE wide2 parting_direction(const squad *squad, wide_int own, wide_int other)
{
    wide_mask first = wi_less(own, other);
    wide_int key = wi_add(wi_mul(wi_select(first, own, other), wi_splat(40503)), wi_select(first, other, own));
    uint32_t salt = squad->crowd->salts[RANDOM_SEPARATION];
    wide2 direction =
        w2_normalize((wide2){w_add_scalar(w_random(key, salt), -0.5f), w_add_scalar(w_random(key, ~salt), -0.5f)});
    return w2_mul(direction, w_select(first, w_splat(1), w_splat(-1)));
}

// The n-th neighbour of each agent. Without `strangers`, all are taken to be of its own archetype, which is faster and
// gives the same bits.
FORCE_INLINE sighting look_at(const squad *squad, const lanes *agents, const outlook *outlook, int32_t n,
                              bool strangers)
{
    const char *others[LANES];
    UNROLLED
    for (int lane = 0; lane < LANES; lane++)
        others[lane] = (const char *)&squad->others[(uint32_t)outlook->lists[lane][n]];
    wide_int motion[4], rest[4];
    gather_quads(others, offsetof(body, x), motion);
    gather_quads(others, offsetof(body, heading), rest);

    sighting seen = {.pair = strangers ? pair_with_archetypes(squad, rest[1]) : outlook->alike,
                     .velocity = {w_from_bits(motion[2]), w_from_bits(motion[3])},
                     .heading = rest[0],
                     .status = rest[1],
                     .index = rest[3]};
    wide below = w_sub(agents->y, w_from_bits(rest[2]));
    wide_mask level = wm_and(w_less(below, seen.pair.height), w_above(below, -squad->shape->height));
    seen.real = wm_and(wm_and(wi_less(wi_splat(n), outlook->lengths), seen.pair.collide), level);

    wide2 offset = w2_add(offset_to(agents, motion[0], motion[1]),
                          w2_mul(w2_sub(seen.velocity, agents->velocity), outlook->foresight));
    seen.distance = w2_length(offset);
    seen.gap = w_sub(seen.distance, seen.pair.touch);
    seen.normal = w2_mul(offset, w_div(w_splat(1), w_at_least(seen.distance, COINCIDENT)));
    wide_mask coincident = wm_and(seen.real, w_below(seen.distance, COINCIDENT));
    if (UNLIKELY(wm_any(coincident)))
        seen.normal = w2_select(coincident, parting_direction(squad, agents->index, seen.index), seen.normal);
    return seen;
}

typedef struct contacts {
    wide2 push;         // the sum of the agent's shares of the overlaps
    wide shares;        // the sum of those shares
    wide least_gap;     // metres; zero when nothing touches
    wide carried_speed; // the fastest that a much heavier body bears down on it
} contacts;

FORCE_INLINE contacts no_contacts(void) { return (contacts){w2_zero(), w_zero(), w_zero(), w_zero()}; }

FORCE_INLINE void add_contact(contacts *contacts, const sighting *seen, bool strangers)
{
    wide_mask touching = wm_and(seen->real, w_below(seen->gap, 0));
    wide firmness =
        w_at_most(w_add_scalar(w_mul(seen->gap, w_div(w_splat(-FIRMING), seen->pair.touch)), 1), MOST_FIRMNESS);
    wide share = w_keep_if(touching, w_mul(seen->pair.share, firmness));
    contacts->push = w2_add(contacts->push, w2_mul(seen->normal, w_mul(seen->gap, share)));
    contacts->shares = w_add(contacts->shares, share);
    contacts->least_gap = w_min(w_keep_if(touching, seen->gap), contacts->least_gap);
    if (!strangers) return;
    wide bearing = w_keep_if(wm_and(touching, w_above(seen->pair.share, 1 - HEAVY_SHARE)),
                             w_negate(w2_dot(seen->velocity, seen->normal)));
    contacts->carried_speed = w_max(bearing, contacts->carried_speed);
}

FORCE_INLINE void resolve_contacts(const squad *squad, lanes *agents, const contacts *contacts)
{
    const throng_body_blocking_settings *blocking = &squad->settings->body_blocking;
    // Between equals a share is a half.
    float stiffness = blocking->enabled ? 2 * blocking->strength : 0;
    wide softened = w_div(w_splat(MOST_STIFFNESS), w_at_least(contacts->shares, 1e-3f));
    agents->shift = w2_mul(contacts->push, w_at_most(softened, stiffness));
    agents->touched = w_above(contacts->shares, 0);
    agents->carried_speed = contacts->carried_speed;
}

// The fastest that contacts may make an agent go, so that a pile does not burst.
FORCE_INLINE wide contact_speed_limit(const lanes *agents)
{
    wide own = w_at_least(w_scale(agents->max_speed, 1.5f), 1);
    return w_at_most(w_max(own, w_scale(agents->carried_speed, 2)), SPEED_LIMIT);
}

#endif
