// How much the bodies round a player resist its move. Two things do: the load, which is the mass of the bodies that a
// shove would have to move, and enclosure, since the bodies of a closed ring have nowhere to go. Both change smoothly
// with the bodies' places, so the player's speed has no cliff.
#include "gameplay/player/resistance.h"

// A body is wholly in the player's way once their paths overlap by this share of their radius sum.
#define FULL_OVERLAP 0.15f
// A body takes the whole of a shove from one behind it while the cosine of its bearing from the move is at least this.
#define FULL_SHOVE_COSINE 0.5f
// Between these two resistances, the little speed that is left fades to none.
#define FADING_RESISTANCE 4.0f
#define HOLDING_RESISTANCE 14.0f
// The shares of the directions round the player that bodies must close for a ring to begin to hold it, and to hold it.
#define OPEN_RING 0.45f
#define CLOSED_RING 0.87f
// A body closes the directions of one that is this many times as wide, which covers the slack in a ring.
#define RING_WIDENING 1.1f
// A body of this share of the player's mass counts in full in a ring.
#define RING_MASS 0.5f
// The mass, in the player's, that an immovable body counts as, and the most that any does.
#define MAX_RELATIVE_MASS 1e4f
enum { RING_DIRECTIONS = 64 };

// 1 for two bodies that touch, falling to 0 at a gap of `crowd_radius`.
static float closeness(const throng_player_def *def, float gap)
{
    return clamp_float((def->crowd_radius - gap) / max_float(def->crowd_radius - TOUCH_GAP, 1e-3f), gap <= TOUCH_GAP,
                       1);
}

static float relative_mass(const throng_player_def *def, const neighbour *body)
{
    return 1 / max_float(body->inverse_mass * def->mass, 1 / MAX_RELATIVE_MASS);
}

// Passes shares on through the contacts between bodies. Each body ends with the greatest product of closenesses along
// any chain that leads to it, by Dijkstra's algorithm. With a `direction`, a share passes only forward.
static void pass_through_contacts(const neighbour *bodies, int32_t count, const throng_player_def *def,
                                  const vec2 *direction, float *shares)
{
    bool is_final[MAX_NEIGHBOURS] = {false};
    for (;;) {
        int32_t from = -1;
        for (int32_t i = 0; i < count; i++)
            if (!is_final[i] && shares[i] > (from < 0 ? 1e-3f : shares[from])) from = i;
        if (from < 0) return;
        is_final[from] = true;
        for (int32_t to = 0; to < count; to++) {
            if (is_final[to]) continue;
            vec2 offset = vec2_sub(bodies[to].offset, bodies[from].offset);
            float share = shares[from] * closeness(def, vec2_length(offset) - bodies[from].radius - bodies[to].radius);
            if (direction) share *= clamp_float(vec2_dot(vec2_normalize(offset), *direction) / FULL_SHOVE_COSINE, 0, 1);
            shares[to] = max_float(shares[to], share);
        }
    }
}

// The share of its speed that a load leaves the player. A load of 1 is one body of its own mass, and takes
// `crowd_strength`.
static float speed_under_load(const throng_player_def *def, float load)
{
    // resistance = load^2 * strength / (1 - strength); speed = 1 / (1 + resistance)
    float resistance = load * load * def->crowd_strength / max_float(1 - def->crowd_strength, 1e-6f);
    return clamp_float((HOLDING_RESISTANCE - resistance) / (HOLDING_RESISTANCE - FADING_RESISTANCE), 0, 1) /
           (1 + resistance);
}

// From 0 to 1: how nearly the bodies that touch the player, and those that touch them, close a ring round it.
static float enclosure(const neighbour *bodies, int32_t count, const throng_player_def *def)
{
    float shares[MAX_NEIGHBOURS], closed = 0;
    for (int32_t i = 0; i < count; i++) shares[i] = closeness(def, bodies[i].gap);
    pass_through_contacts(bodies, count, def, NULL, shares);
    for (int32_t i = 0; i < count; i++) shares[i] *= min_float(relative_mass(def, &bodies[i]) / RING_MASS, 1);
    for (int turn = 0; turn < RING_DIRECTIONS; turn++) {
        vec2 ray = thg_direction_of_yaw((float)turn * (2 * PI / RING_DIRECTIONS));
        float most = 0;
        for (int32_t i = 0; i < count; i++)
            if (vec2_dot(ray, bodies[i].offset) > 0 &&
                fabsf(vec2_cross(ray, bodies[i].offset)) < RING_WIDENING * bodies[i].radius)
                most = max_float(most, shares[i]);
        closed += most / RING_DIRECTIONS;
    }
    return clamp_float((closed - OPEN_RING) / (CLOSED_RING - OPEN_RING), 0, 1);
}

move_shares thg_shares_of_player_move(const neighbour *bodies, int32_t count, const throng_player_def *def)
{
    vec2 direction = vec2_normalize(vec3_xz(def->move));
    float shares[MAX_NEIGHBOURS], front_rank = 0, load = 0;
    for (int32_t i = 0; i < count; i++) {
        float overlap = 1 - fabsf(vec2_cross(direction, bodies[i].offset)) / bodies[i].radius_sum;
        shares[i] = vec2_dot(direction, bodies[i].offset) > 0
                        ? closeness(def, bodies[i].gap) * clamp_float(overlap / FULL_OVERLAP, 0, 1)
                        : 0;
        front_rank += shares[i] * min_float(relative_mass(def, &bodies[i]), 1);
    }
    if (def->crowd_strength == 0) return (move_shares){0, 1};
    if (front_rank == 0) return (move_shares){1, 0};
    pass_through_contacts(bodies, count, def, &direction, shares);
    for (int32_t i = 0; i < count; i++) load += shares[i] * relative_mass(def, &bodies[i]);
    float shove = speed_under_load(def, load) * (1 - enclosure(bodies, count, def));
    // Only the bodies next to the player slow a slide, so it can always get along the edge of a crowd, or round a
    // giant.
    return (move_shares){shove, (1 - shove) * speed_under_load(def, front_rank)};
}
