// Where agents are stored. What the kernels read lies in two 32-byte records that move to a new slot with every sort;
// everything else stays put, by the index of the agent's id.
#ifndef THRONG_CROWD_STORAGE_AGENTS_H
#define THRONG_CROWD_STORAGE_AGENTS_H

#include "base/id_pool.h"
#include "base/maths.h"
#include "throng/agent.h"

// All that an agent's neighbours see of it.
typedef struct body {
    fixed x, z;
    vec2 velocity;
    uint32_t heading; // the way that it wants to go, packed; zero when it wants nothing
    uint32_t status;  // STATUS_ bits
    float y;
    uint32_t index;
} body;

// What only the agent itself reads.
typedef struct steering_state {
    uint32_t flags;  // MIND_ bits
    uint32_t facing; // packed
    float turn_rate; // radians a second, to the right
    float speed_multiplier;
    uint32_t rest_anchor;    // where its rest window opened: 16 bits each of X and Z, from bit ANCHOR_SHIFT up
    float rest_time;         // seconds since then
    uint32_t traffic_timers; // low half: time spent queueing; high half: time left on its side, negative for the left
    uint32_t strength_and_awareness; // low half: smoothed steering; high half: awareness
} steering_state;

enum {
    STATUS_ARCHETYPE = 0x3ff,
    STATUS_GOAL_SHIFT = 10,
    STATUS_GOAL = 0x3ff << STATUS_GOAL_SHIFT, // its goal's slot plus one; zero for none
    STATUS_ASLEEP = 1 << 20,
    STATUS_HOLDING = 1 << 21,
    STATUS_EXTERNAL_STEERING = 1 << 22, // the game steers it too
    STATUS_FIGHTING = 1 << 23,          // it goes for its foe, and its goal waits
    STATUS_BATCH_KEY = (1 << 24) - 1,   // agents that agree on these bits can share lanes
    STATUS_SETTLED = 1 << 24,           // at rest at the end of its journey
    STATUS_SURRENDERED = 1 << 25,
    STATUS_SEES_TARGET = 1 << 26, // its target is in sight
    STATUS_DODGING = 1 << 27,     // it is going round those who come the other way or have settled
    STATUS_PASSES_LEFT = 1 << 28, // the side on which it passes its blocker
    STATUS_ALOFT = 1 << 29,       // off the ground, or on it by way of a pile; the surface does not hold it
    STATUS_CLIMBING = 1 << 30,
};

enum {
    STEERING_WAIT_STEPS = 0xff, // steps to coast before its next update
    STEERING_TIER_SHIFT = 8,
    STEERING_STATE_SHIFT = 10,
    STEERING_TRAVEL_SHIFT = 12,
    STEERING_TARGET_HIDDEN = 1 << 14, // a wall hides its target
    STEERING_HAS_TURN = 1 << 15,      // it may press while others wait
    STEERING_WANDERING = 1 << 16,     // its home is the centre of its leash
    STEERING_EVENT_ARRIVED = 1 << 17, // its arrival is yet to be reported, as are the next two
    STEERING_EVENT_CRUSHED = 1 << 18,
    STEERING_EVENT_FELL = 1 << 19,
    STEERING_EVENT_AT_LINK = 1 << 23, // its route goes on by a link that begins here
    STEERING_EVENTS = STEERING_EVENT_ARRIVED | STEERING_EVENT_CRUSHED | STEERING_EVENT_FELL | STEERING_EVENT_AT_LINK,
    STEERING_STILL_CRUSHED = 1 << 20, // it is still where it was crushed
    STEERING_OFF_ROUTE = 1 << 21,     // its field knows no way from here; kept only for those who fly or climb
    STEERING_KNOCKED_BACK = 1 << 22,  // it cannot brake, since the game's rules fade its speed
};

// The scales of what is packed in half a word.
#define PACKED_ONE 32767.0f
#define PACKED_PER_SECOND 2048.0f
enum { ANCHOR_SHIFT = 6 };

typedef struct ground_point {
    fixed x, z;
} ground_point;

// As a coordinate: no point is known.
#define NOWHERE INT32_MIN

// What an agent last learnt about the crowd beyond its neighbours.
typedef struct perception {
    uint32_t group_pull;       // packed: toward the mean of its group, at most 1 long
    uint32_t follow_direction; // packed: the way after those who see its target; zero when none does
} perception;

typedef struct vertical_state {
    float fall_speed;
    float support_y; // the top of the body that it stands or climbs on, or NO_SUPPORT; kept only with stacking
} vertical_state;
#define NO_SUPPORT (-1e30f)

// What the game's rules keep of every agent. The crowd only stores it.
typedef struct agent_gameplay_state {
    float damage_taken;      // health lost
    uint32_t status_effects; // its place among those who have one, plus 1; 0 for none
    uint32_t director;       // the index of its own, plus 1; 0 for none
    float unseen_time;       // seconds for which the recycler has found it out of view
} agent_gameplay_state;

// What only some games need of an agent. All zero is the usual.
typedef struct agent_extras {
    throng_agent_id hostile;
    ground_point hostile_position;
    float hostile_stop_distance; // between centres, at which it stops
    float scale;                 // 0 stands for 1
    vec2 driven_velocity;
    int32_t clip, variant;
} agent_extras;

// Every per-agent array, once. This list drives allocation, the sort, despawning, hashing and snapshots.
#define SORTED_AGENT_ARRAYS(X) \
    X(body, bodies)            \
    X(steering_state, steering_states)
#define INDEXED_AGENT_ARRAYS(X)                                                           \
    X(uint64_t, user_data)                                                                \
    X(throng_target_id, target_overrides)                                                 \
    X(vec2, external_steering)                                                            \
    X(ground_point, homes)            /* the spot that it holds, or wanders round */      \
    X(ground_point, target_last_seen) /* where its target was, for following the crowd */ \
    X(vertical_state, vertical_states)                                                    \
    X(agent_gameplay_state, gameplay_states)                                              \
    X(perception, perceptions)                                                            \
    X(uint32_t, turn_change_steps) /* the step at which it last got or lost its turn */

#define DECLARE_AGENT_ARRAY(type, name) type *name; // NOLINT(bugprone-macro-parentheses): a declaration

typedef struct sorted_arrays {
    SORTED_AGENT_ARRAYS(DECLARE_AGENT_ARRAY)
} sorted_arrays;

typedef struct agents {
    int32_t count, capacity;
    id_pool ids; // a live index's link is its slot
    sorted_arrays now;
    // A step reads these and writes `now`, so afterwards they hold the state that it started from.
    sorted_arrays before;
    INDEXED_AGENT_ARRAYS(DECLARE_AGENT_ARRAY)
    agent_extras *extras; // by index; null until something needs them, which the hash does not show
} agents;

// On failure nothing changes. On success `before` is lost.
bool thg_agents_reserve(agents *agents, heap *heap, int32_t capacity);
bool thg_agents_allocate_extras(agents *agents, heap *heap);
// The indices from which on every extra is all zero.
int32_t thg_agents_extras_in_use(const agents *agents);
void thg_agents_destroy(agents *agents, heap *heap);

// Adds an agent whose every field but its index is zero, and returns its slot. There must be room.
int32_t thg_agents_add(agents *agents);
// Fills the gap with the agent in the last slot.
void thg_agents_remove(agents *agents, int32_t slot);

uint64_t thg_agents_hash(uint64_t hash, const agents *agents);

// -1 for a stale or null id.
static inline int32_t agents_slot_of(const agents *agents, throng_agent_id id)
{
    return id_pool_is_live(&agents->ids, id.index, id.generation) ? (int32_t)agents->ids.links[id.index] : -1;
}

static inline throng_agent_id agents_id_at(const agents *agents, int32_t slot)
{
    uint32_t index = agents->now.bodies[slot].index;
    return (throng_agent_id){index, agents->ids.generations[index]};
}

static inline const agent_extras *read_agent_extras(const agents *agents, uint32_t index)
{
    static const agent_extras usual;
    return agents->extras ? &agents->extras[index] : &usual;
}

static inline float agent_scale(const agents *agents, uint32_t index)
{
    float scale = read_agent_extras(agents, index)->scale;
    return scale == 0 ? 1 : scale;
}

static inline world_pos body_place(const body *body) { return (world_pos){body->x, body->z, body->y}; }
static inline int32_t body_archetype(const body *body) { return (int32_t)(body->status & STATUS_ARCHETYPE); }
// -1 for none.
static inline int32_t status_goal_slot(uint32_t status)
{
    return (int32_t)((status & STATUS_GOAL) >> STATUS_GOAL_SHIFT) - 1;
}

// One of the two-bit fields: the tier, the state or the travel status.
static inline int32_t steering_field(const steering_state *mind, int shift)
{
    return (int32_t)(mind->flags >> shift & 3);
}

static inline void steering_set_field(steering_state *mind, int shift, int32_t value)
{
    mind->flags = (mind->flags & ~(3u << shift)) | (uint32_t)value << shift;
}

static inline float low_half(uint32_t word) { return (float)(int16_t)(word & 0xffff); }
static inline float high_half(uint32_t word) { return (float)(int16_t)(word >> 16); }

// For a vector no longer than 1.
static inline uint32_t pack_vec2(vec2 v)
{
    return ((uint32_t)(int32_t)(v.x * PACKED_ONE) & 0xffff) | (uint32_t)(int32_t)(v.z * PACKED_ONE) << 16;
}

static inline vec2 unpack_vec2(uint32_t packed)
{
    return vec2_scale((vec2){low_half(packed), high_half(packed)}, 1 / PACKED_ONE);
}

static inline float steering_awareness(const steering_state *mind)
{
    return high_half(mind->strength_and_awareness) / PACKED_ONE;
}

static inline void steering_set_awareness(steering_state *mind, float awareness)
{
    mind->strength_and_awareness = (mind->strength_and_awareness & 0xffff) | (uint32_t)(awareness * PACKED_ONE + 0.5f)
                                                                                 << 16;
}

// Wakes an agent, and has it update in the next step.
static inline void agent_wake(body *body, steering_state *mind)
{
    if (body->status & STATUS_ASLEEP) mind->rest_time = 0;
    body->status &= ~(uint32_t)STATUS_ASLEEP;
    mind->flags &= ~(uint32_t)STEERING_WAIT_STEPS;
}

// Rouses an agent, and starts its journey afresh.
static inline void agent_restart_travel(body *body, steering_state *mind)
{
    agent_wake(body, mind);
    body->status &= ~(uint32_t)STATUS_SETTLED;
    mind->rest_time = 0;
    mind->traffic_timers = 0;
    steering_set_field(mind, STEERING_TRAVEL_SHIFT, THRONG_TRAVEL_MOVING);
}

#endif
