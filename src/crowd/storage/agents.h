// Agent storage. An agent has two numbers: its slot is its place in the sorted arrays, and changes with every sort; its
// index is that of its id, and is fixed for life. What the kernels read lies in two 32-byte records, by slot.
// Everything else is stored by index.
#ifndef THRONG_CROWD_STORAGE_AGENTS_H
#define THRONG_CROWD_STORAGE_AGENTS_H

#include "base/id_pool.h"
#include "base/maths.h"
#include "throng/agent.h"

// The part of an agent that its neighbours read.
typedef struct body {
    fixed x, z;
    vec2 velocity;
    uint32_t heading; // The packed direction that it wants to go in; zero when it wants to stay.
    uint32_t status;  // STATUS_ bits.
    float y;
    uint32_t index; // The index of its id.
} body;

// The part of an agent that only its own steering update reads.
typedef struct steering_state {
    uint32_t flags;         // STEERING_ bits.
    uint32_t facing;        // A packed unit vector.
    float turn_rate;        // Radians a second, to the right.
    float speed_multiplier; // The one in effect, with slows and stuns.
    uint32_t rest_anchor;   // Where its rest window began: 16 bits each of X and Z, from bit ANCHOR_SHIFT up.
    float rest_time;        // Seconds since its rest window began.
    // The low half is the share of its patience that queueing has used. The high half is its speed to the right, round
    // its blocker, as a share of its wanted speed.
    uint32_t impatience_and_sidestep;
    uint32_t strength_and_awareness; // The low half is its smoothed steering strength, and the high its awareness.
} steering_state;

// The bits of body.status.
enum {
    STATUS_ARCHETYPE = 0x3ff, // The index of its archetype.
    STATUS_GOAL_SHIFT = 10,
    STATUS_GOAL = 0x3ff << STATUS_GOAL_SHIFT, // Its goal slot plus 1; 0 for none.
    STATUS_ASLEEP = 1 << 20,
    STATUS_HOLDING = 1 << 21,           // It holds its position.
    STATUS_EXTERNAL_STEERING = 1 << 22, // The game adds a steering vector.
    STATUS_FIGHTING = 1 << 23,          // It goes for a hostile agent, or back to its post, and its goal waits.
    STATUS_BATCH_KEY = (1 << 24) - 1,   // Agents that agree on these bits can share a SIMD batch.
    STATUS_GOING_SOMEWHERE = STATUS_GOAL | STATUS_EXTERNAL_STEERING | STATUS_FIGHTING, // Unless it has settled.
    STATUS_SETTLED = 1 << 24,     // It is at rest at the end of its journey.
    STATUS_SURRENDERED = 1 << 25, // It has stopped steering in a crush.
    // An agent that fights sees no target, so with STATUS_FIGHTING this bit means that it fights from afar.
    STATUS_SEES_TARGET = 1 << 26,
    STATUS_SHOOTER = STATUS_FIGHTING | STATUS_SEES_TARGET,
    STATUS_DODGING = 1 << 27,     // It is going round oncoming or settled agents.
    STATUS_PASSES_LEFT = 1 << 28, // It passes its blocker on the left.
    STATUS_ALOFT = 1 << 29,       // It is in the air, or has climbed a pile; the surface does not hold it.
    STATUS_CLIMBING = 1 << 30,    // It is in a pile, which moves it in place of its steering.
};
// A walking agent asks standing ones to make way, or a standing one has been displaced. No enum can hold this bit.
#define STATUS_PASSING 0x80000000u

// The lowest bit of body.heading, which is too fine to matter to the direction. With STATUS_PASSING, it means that the
// agent is backing out of a narrow passage, and the heading is the way that it backs.
enum { HEADING_BACKS = 1 };

// The bits of steering_state.flags. Each _SHIFT is the place of a two-bit field.
enum {
    STEERING_WAIT_STEPS = 0xff, // Steps to coast before its next update.
    STEERING_TIER_SHIFT = 8,
    STEERING_STATE_SHIFT = 10,
    STEERING_TRAVEL_SHIFT = 12,
    STEERING_TARGET_HIDDEN = 1 << 14, // A wall, its cone or its leash hides its target.
    STEERING_HAS_TURN = 1 << 15,      // It may press on its prey while others wait.
    STEERING_WANDERING = 1 << 16,     // It is idle, and its home is the centre of its leash.
    STEERING_EVENT_ARRIVED = 1 << 17, // Each STEERING_EVENT_ bit stays set until the event is reported.
    STEERING_EVENT_CRUSHED = 1 << 18,
    STEERING_EVENT_FELL = 1 << 19,
    STEERING_EVENT_AT_LINK = 1 << 23, // Its route goes on by a link that begins here.
    STEERING_EVENTS = STEERING_EVENT_ARRIVED | STEERING_EVENT_CRUSHED | STEERING_EVENT_FELL | STEERING_EVENT_AT_LINK,
    STEERING_STILL_CRUSHED = 1 << 20, // It is still where it was crushed, so that is not reported again.
    // With a goal, its flow field has no route from here, which is kept only for flyers. With none, its
    // last order ended for lack of a route.
    STEERING_OFF_ROUTE = 1 << 21,
    STEERING_KNOCKED_BACK = 1 << 22, // It cannot brake, since the gameplay rules fade its speed.
    STEERING_DISPLACED = 1 << 24,    // It has made way for a friend, and will go back to its home.
    STEERING_DETOURING = 1 << 25,    // It follows the outline of an obstacle, on the side of STATUS_PASSES_LEFT.
    STEERING_SQUEEZE_SHIFT = 26,     // The top six bits are how hard it squeezes past friends, up to SQUEEZE_STEPS.
};
#define SQUEEZE_STEPS 63.0f

// How 1 is stored in a signed 16-bit half of a word.
#define PACKED_ONE 32767.0f
// The low bits of a fixed-point coordinate that a rest anchor drops.
enum { ANCHOR_SHIFT = 6 };

// A position on the ground plane.
typedef struct ground_point {
    fixed x, z;
} ground_point;

// The coordinate of a ground_point that is not known.
#define NOWHERE INT32_MIN

// What an agent last learnt about the crowd beyond its neighbours.
typedef struct perception {
    uint32_t group_pull;       // Packed: toward the mean position of its group, at most 1 long.
    uint32_t follow_direction; // Packed: after the agents that see its target; zero when none does.
} perception;

// The values of vertical_state.mode.
enum {
    VERTICAL_NONE,
    VERTICAL_CRUISING, // From here to VERTICAL_PULLING_UP, it is a flyer that has planned its height.
    VERTICAL_DIVING,
    VERTICAL_PULLING_UP,
    VERTICAL_ON_PILE,   // From here to VERTICAL_MANTLING, it is in a pile. It climbs to the top of a column.
    VERTICAL_BRACED,    // It is part of a column.
    VERTICAL_SINKING,   // It has no more reason to be there, and comes down to the foot of its column.
    VERTICAL_MANTLING,  // It pulls itself from a column onto the wall.
    VERTICAL_OVER_WALL, // It has left a pile for the top of the wall, and has no route yet.
};

typedef struct vertical_state {
    float fall_speed; // In m/s; negative on the way up.
    int32_t mode;     // A VERTICAL_ value.
} vertical_state;

// The values of course.direction that are not packed unit vectors.
enum {
    COURSE_NONE,     // It follows its route.
    COURSE_STRAIGHT, // It heads straight for its goal.
    COURSE_BY_ROUTE, // It follows the field toward a goal that is cut off, and does not settle where that ends.
};

// What a flyer or a climber steers by, in place of its route.
typedef struct course {
    uint32_t direction; // A packed unit vector, or a COURSE_ value.
    float slowing;      // The share of its speed that it gives up, to gain or lose height in time.
} course;

// The plan of a flyer or a climber. The default of each field is zero.
typedef struct aerial_state {
    course course;
    world_pos target; // Its place in a pile. A flyer has only the Y, which is the height that it makes for.
    uint32_t column;  // The index of its column in a pile.
    float cruise_y;   // The height at which a flyer would be with nothing in its way.
    float passage_y;  // The height at which a flyer's straight line to its goal is free.
} aerial_state;

// What the gameplay rules keep for every agent. The crowd only stores it.
typedef struct agent_gameplay_state {
    float damage_taken;      // Health lost.
    uint32_t status_effects; // Its index in the list of status effects, plus 1; 0 for none.
    uint32_t director;       // The index of its director, plus 1; 0 for none.
    float unseen_time;       // Seconds for which the recycler has found it out of view.
} agent_gameplay_state;

// The fields of an agent that only some games use. The default of each is zero.
typedef struct agent_extras {
    throng_agent_id hostile; // The agent that it is fighting. It is null on the way back to its post.
    ground_point hostile_position;
    float hostile_stop_distance;   // Metres between their centres at which it stops.
    float hostile_resume_distance; // Metres out at which its last search for a hostile stopped; 0 if it finished.
    float flanking_time;    // Seconds for which it keeps a hostile that it picked for having room, past nearer ones.
    uint32_t flanking_side; // Packed: the unit vector from that hostile to the room.
    float scale;            // 0 stands for 1.
    vec2 driven_velocity;   // What the game wrote, under THRONG_DRIVE_VELOCITY.
    int32_t clip, variant;  // The game's own, for the instance buffer.
    throng_bool hidden;     // Whether the instance buffer leaves it out.
} agent_extras;

// Every per-agent array, once. These lists drive allocation, the sort, despawning, hashing and snapshots.
#define SORTED_AGENT_ARRAYS(X) \
    X(body, bodies)            \
    X(steering_state, steering_states)
#define INDEXED_AGENT_ARRAYS(X)                                                            \
    X(uint64_t, user_data)                                                                 \
    X(throng_target_id, target_overrides)                                                  \
    X(vec2, external_steering)                                                             \
    X(ground_point, homes)            /* The spot that it holds, roams or returns to. */   \
    X(ground_point, target_last_seen) /* Where its target was, for following the crowd. */ \
    X(vertical_state, vertical_states)                                                     \
    X(agent_gameplay_state, gameplay_states)                                               \
    X(perception, perceptions)                                                             \
    X(uint32_t, turn_change_steps) /* The step at which it last got or lost its turn to press. */
// These are by index too. Each is null until first needed, which hashes the same as all zero.
#define OPTIONAL_AGENT_ARRAYS(X) \
    X(agent_extras, extras)      \
    X(aerial_state, aerial_states)

#define DECLARE_AGENT_ARRAY(type, name) type *name; // NOLINT(bugprone-macro-parentheses): a declaration

typedef struct sorted_arrays {
    SORTED_AGENT_ARRAYS(DECLARE_AGENT_ARRAY)
} sorted_arrays;

typedef struct agents {
    int32_t count, capacity;
    id_pool ids; // The link of a live index is the agent's slot.
    sorted_arrays now;
    // A step reads `before` and writes `now`, so afterwards `before` holds the state that the step started from.
    sorted_arrays before;
    INDEXED_AGENT_ARRAYS(DECLARE_AGENT_ARRAY)
    OPTIONAL_AGENT_ARRAYS(DECLARE_AGENT_ARRAY)
} agents;

// Grows every array to a capacity. On failure nothing changes. On success the contents of `before` are lost.
bool thg_agents_reserve(agents *agents, heap *heap, int32_t capacity);
// Allocates `extras` unless it is there already. False when out of memory.
bool thg_agents_allocate_extras(agents *agents, heap *heap);
// The same for `aerial_states`.
bool thg_agents_allocate_aerial_states(agents *agents, heap *heap);
// One more than the last index whose item in an optional array is not all zero.
int32_t thg_agents_items_in_use(const agents *agents, const void *array, size_t item_size);
void thg_agents_destroy(agents *agents, heap *heap);

// Adds an agent whose every field but its index is zero, and returns its slot. There must be room.
int32_t thg_agents_add(agents *agents);
// Removes an agent, and moves the agent in the last slot into the gap.
void thg_agents_remove(agents *agents, int32_t slot);

uint64_t thg_agents_hash(uint64_t hash, const agents *agents);

// An agent's slot; -1 for a stale or null id.
static inline int32_t agents_slot_of(const agents *agents, throng_agent_id id)
{
    return id_pool_is_live(&agents->ids, id.index, id.generation) ? (int32_t)agents->ids.links[id.index] : -1;
}

static inline throng_agent_id agents_id_at(const agents *agents, int32_t slot)
{
    uint32_t index = agents->now.bodies[slot].index;
    return (throng_agent_id){index, agents->ids.generations[index]};
}

// An agent's extras, or the defaults while the array is not allocated.
static inline const agent_extras *read_agent_extras(const agents *agents, uint32_t index)
{
    static const agent_extras defaults;
    return agents->extras ? &agents->extras[index] : &defaults;
}

// An agent's aerial state, or the defaults while the array is not allocated.
static inline const aerial_state *read_aerial_state(const agents *agents, uint32_t index)
{
    static const aerial_state defaults;
    return agents->aerial_states ? &agents->aerial_states[index] : &defaults;
}

static inline float agent_scale(const agents *agents, uint32_t index)
{
    float scale = read_agent_extras(agents, index)->scale;
    return scale == 0 ? 1 : scale;
}

static inline world_pos body_place(const body *body) { return (world_pos){body->x, body->z, body->y}; }
static inline int32_t body_archetype(const body *body) { return (int32_t)(body->status & STATUS_ARCHETYPE); }
// The goal slot in a body's status; -1 for none.
static inline int32_t status_goal_slot(uint32_t status)
{
    return (int32_t)((status & STATUS_GOAL) >> STATUS_GOAL_SHIFT) - 1;
}

static inline bool status_sees_target(uint32_t status) { return (status & STATUS_SHOOTER) == STATUS_SEES_TARGET; }

// Whether an agent is going nowhere: it has settled, fights from afar, or has no goal, no hostile and no steering from
// the game. The wide form is is_standing, in steering/strangers.h.
static inline bool status_is_standing(uint32_t status)
{
    return (status & STATUS_SETTLED) || !(status & STATUS_GOING_SOMEWHERE) ||
           (status & STATUS_SHOOTER) == STATUS_SHOOTER;
}

// Reads a two-bit field of the flags: the tier, the state or the travel status.
static inline int32_t steering_field(const steering_state *steering, int shift)
{
    return (int32_t)(steering->flags >> shift & 3);
}

static inline void steering_set_field(steering_state *steering, int shift, int32_t value)
{
    steering->flags = (steering->flags & ~(3u << shift)) | (uint32_t)value << shift;
}

static inline float low_half(uint32_t word) { return (float)(int16_t)(word & 0xffff); }
static inline float high_half(uint32_t word) { return (float)(int16_t)(word >> 16); }

// Packs a vector no longer than 1 into two signed 16-bit halves, with X in the low one.
static inline uint32_t pack_vec2(vec2 v)
{
    return ((uint32_t)(int32_t)(v.x * PACKED_ONE) & 0xffff) | (uint32_t)(int32_t)(v.z * PACKED_ONE) << 16;
}

static inline vec2 unpack_vec2(uint32_t packed)
{
    return vec2_scale((vec2){low_half(packed), high_half(packed)}, 1 / PACKED_ONE);
}

static inline float steering_awareness(const steering_state *steering)
{
    return high_half(steering->strength_and_awareness) / PACKED_ONE;
}

static inline void steering_set_awareness(steering_state *steering, float awareness)
{
    uint32_t packed = (uint32_t)(awareness * PACKED_ONE + 0.5f);
    steering->strength_and_awareness = (steering->strength_and_awareness & 0xffff) | packed << 16;
}

// Wakes an agent, and has it update in the next step.
static inline void agent_wake(body *body, steering_state *steering)
{
    if (body->status & STATUS_ASLEEP) steering->rest_time = 0;
    body->status &= ~(uint32_t)STATUS_ASLEEP;
    steering->flags &= ~(uint32_t)STEERING_WAIT_STEPS;
}

// Wakes an agent, and starts its journey afresh.
static inline void agent_restart_travel(body *body, steering_state *steering)
{
    agent_wake(body, steering);
    body->status &= ~(uint32_t)STATUS_SETTLED;
    steering->rest_time = 0;
    steering->impatience_and_sidestep = 0;
    steering->flags &= ~(uint32_t)STEERING_DISPLACED;
    steering_set_field(steering, STEERING_TRAVEL_SHIFT, THRONG_TRAVEL_MOVING);
}

#endif
