// Leashes: how far an agent chases from its post or its route, and its way back. Only a world in which some archetype
// has a leash keeps any of this.
#ifndef THRONG_CROWD_TARGETS_LEASHES_H
#define THRONG_CROWD_TARGETS_LEASHES_H

#include "base/serialize/record.h"
#include "base/slot_map.h"
#include "crowd/storage/agents.h"

typedef enum leash_state {
    LEASH_AT_POST,   // It chases nothing. On a route, its post moves along with it.
    LEASH_CHASING,   // It goes for a hostile, prey or a noise.
    LEASH_RETURNING, // It walks back along its trail.
    LEASH_TURNING,   // It is back, and turns to face the way that it did before.
    LEASH_RESUMING,  // It has reached the end of its leash, and goes on along its route.
} leash_state;

// The post, and the corners that a chase can take. A chase that would take more ends.
enum { MAX_TRAIL_POINTS = 9 };

// One agent's leash. It has no padding.
typedef struct leash {
    throng_agent_id agent; // Null, or stale, for an agent that has yet to take its post.
    int32_t state;         // A leash_state.
    int32_t trail_count;
    // The way back, from the last point to the first, which is the post. A body can go straight from each to the next.
    world_pos trail[MAX_TRAIL_POINTS];
    world_pos last_position; // Where the agent was when its trail was last brought up to date.
    uint32_t facing;         // Packed: the way that it faced at its post.
    float least_distance;    // While it returns: the nearest that it has been to the trail's last point, in metres.
    float time;              // Seconds for which it has returned without getting nearer, or has turned or resumed.
} leash;

// Indexed as the agents are.
typedef LIST_OF(leash) leash_list;

// The leash of the agent at an index; null when it has none.
static inline const leash *find_leash(const leash_list *leashes, const agents *agents, uint32_t index)
{
    bool has_one =
        index < (uint32_t)leashes->count && leashes->items[index].agent.generation == agents->ids.generations[index];
    return has_one ? &leashes->items[index] : NULL;
}

// Has an agent take a new post where it stands at the next update.
static inline void forget_post(leash_list *leashes, uint32_t index)
{
    if (index < (uint32_t)leashes->count) leashes->items[index] = (leash){0};
}

// Whether a leash, which may be null, has ended a chase that its agent may not take up again yet.
static inline bool leash_has_ended_chase(const leash *leash) { return leash && leash->state >= LEASH_RETURNING; }

// Whether a leash, which may be null, is steering its agent.
static inline bool leash_steers(const leash *leash)
{
    return leash && (leash->state == LEASH_RETURNING || leash->state == LEASH_TURNING);
}

// Whether a point is within so many metres of a leash's post, on the ground plane.
static inline bool is_near_post(const leash *leash, world_pos point, float metres)
{
    vec2 offset = world_pos_delta(leash->trail[0], point);
    return vec2_dot(offset, offset) <= metres * metres;
}

// Whether an agent is walking back to its post. It steers as a fighter does, to a point where there is no hostile.
static inline bool is_returning_to_post(const agents *agents, const body *body)
{
    return (body->status & STATUS_FIGHTING) && !agents->extras[body->index].hostile.generation;
}

extern const record_type thg_leash_record;

// Checks leashes that were read from a file.
bool thg_leashes_validate(const leash_list *leashes);

#endif
