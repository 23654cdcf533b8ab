// The crowd, and the passes of a step that work on it.
#ifndef THRONG_CROWD_CROWD_H
#define THRONG_CROWD_CROWD_H

#include "base/serialize/archive.h"
#include "collision/colliders.h"
#include "crowd/grid/grid.h"
#include "crowd/grid/unsorted_agents.h"
#include "crowd/movement/piles.h"
#include "crowd/steering/behaviours.h"
#include "crowd/storage/agents.h"
#include "crowd/storage/archetypes.h"
#include "crowd/targets/leashes.h"
#include "crowd/targets/targets.h"
#include "nav/navigation.h"
#include "throng/world.h"

// What a random number is for. Each purpose has its own salt, and these follow the traits.
enum {
    RANDOM_SEPARATION = TRAIT_COUNT,
    RANDOM_IDLE_X,
    RANDOM_IDLE_Z,
    RANDOM_WAKE_PROBE,
    RANDOM_FAN_OUT,
    RANDOM_GAMEPLAY,
    RANDOM_PURPOSE_COUNT
};

// No agent moves faster, in m/s, so that a step cannot overflow a coordinate.
#define SPEED_LIMIT 1000.0f
// An agent loses its turn this many metres outside the ring where the others wait.
#define TURN_KEEPING_GAP 1.0f
// An agent slows within this many metres of the spot from which it will attack a hostile.
#define HOSTILE_SLOWING 0.7f

// A disc round one agent that was found clear of obstacles. It only saves queries, so it is no part of the state.
typedef struct clearance_cache {
    world_pos centre;
    uint32_t found_step; // The step in which it was found, plus 1; 0 for none.
    uint16_t key;        // The archetype, and the subset of colliders that was queried.
    uint16_t radius_cm;
} clearance_cache;

typedef struct crowd {
    agents agents;
    archetypes archetypes;
    targets targets;
    order_storage orders;
    leash_list leashes;
    piles piles;
    grid grid;
    unsorted_agents unsorted;
    uint32_t salts[RANDOM_PURPOSE_COUNT]; // From the world's seed, by purpose.
    uint32_t muted_behaviours;            // One bit for each behaviour that isolation has turned off.
    world_pos points_of_interest[THRONG_MAX_POINTS_OF_INTEREST];
    int32_t point_of_interest_count;
    vec2 *contact_corrections; // By slot: the shifts of a contact pass after the first.
    int32_t contact_correction_capacity;
    clearance_cache *clearances; // By index. Null until obstacle blocking has work.
    int32_t clearance_capacity;
    bool has_flyers;      // Whether any agent flies by itself in this step.
    bool may_have_events; // When false, no agent has an event to report.
} crowd;

// The level, as the passes see it.
typedef struct level_view {
    const collider_set *colliders, *blockers; // The blockers are the shapes of blocking flow modifiers.
    const collider_set *props;                // The boxes of the props that are not breakable.
    bool has_floor;                           // Whether there is an endless floor at Y = 0.
    bool has_unbaked_obstacles;               // Whether some obstacles are missing from the baked surface.
    float min_ground_normal_y;                // The Y of the steepest unit normal that can be walked on.
    bounds recent_changes;                    // Where colliders have changed within the query interval.
} level_view;

// What the world hands to each pass.
typedef struct crowd_step {
    const throng_settings *settings;
    const navigator *navigator; // Null with no baked surface.
    const scheduler *scheduler;
    const struct sweep_kernels *kernels;
    uint64_t number; // How many steps have run before this one.
    level_view level;
} crowd_step;

void thg_crowd_init(crowd *crowd, uint64_t seed);
// Grows the storage and the grid to a capacity. On failure the agents are as they were.
bool thg_crowd_reserve(crowd *crowd, heap *heap, int32_t capacity);
void thg_crowd_destroy(crowd *crowd, heap *heap);
uint64_t thg_crowd_hash(uint64_t hash, const crowd *crowd);

// Reads or writes all of a crowd's state. After a read, the grid is empty.
void thg_crowd_archive(archive *self, crowd *crowd);
// Checks a crowd that was read from a file.
bool thg_crowd_validate(const crowd *crowd);
// Makes a crowd that was read ready for use. One from a file must have been validated first.
void thg_crowd_rebuild_derived(crowd *crowd);

// One bit for each behaviour of an archetype, by its index, that is enabled and that isolation has not muted.
static inline uint32_t running_behaviours(const crowd *crowd, int32_t archetype)
{
    return crowd->archetypes.shapes[archetype].enabled_behaviours & ~crowd->muted_behaviours;
}

static inline bool behaviour_runs(const crowd *crowd, int32_t archetype, throng_behaviour behaviour)
{
    return running_behaviours(crowd, archetype) >> behaviour & 1;
}

// The flow field that an archetype follows to a goal slot, or null.
const flow_field *thg_crowd_flow_field(const crowd_step *step, int32_t goal_slot, const throng_archetype_def *def);

// What a flow field tells one body: a ZONE_ value, and the direction and the metres of its route.
typedef struct body_route {
    int32_t zone;
    vec2 direction;
    float distance;
} body_route;

// The route that a body would have to its goal from a position.
body_route thg_route_of_body(const crowd *crowd, const crowd_step *step, const body *body, world_pos at);

// An agent's max speed in m/s, with its speed multiplier.
float thg_max_speed_of(const crowd *crowd, int32_t slot);

// Gives one agent the goal that is best for it now.
void thg_crowd_select_goal(crowd *crowd, const crowd_step *step, int32_t slot);

// Starts an agent on a new journey to the goal in a slot, or with -1 to none.
void thg_crowd_set_goal(crowd *crowd, int32_t slot, int32_t goal_slot);

// Whether the goal in a slot, which may be -1, is within an agent's sight.
bool thg_crowd_sees_goal(const crowd *crowd, const crowd_step *step, const body *body, int32_t goal_slot);

static inline archetype_variant variant_of(const archetypes *archetypes, const body *body)
{
    return archetypes->items[body_archetype(body)].variant;
}

// The archetype that the game knows an agent by.
static inline throng_archetype_id declared_archetype(const archetypes *archetypes, const body *body)
{
    return (throng_archetype_id){(uint32_t)variant_of(archetypes, body).base + 1};
}

// Whether an agent is of a kind that goes anywhere by itself.
static inline bool can_travel(const archetypes *archetypes, const body *body)
{
    const throng_archetype_def *def = &archetypes->items[variant_of(archetypes, body).base].def;
    return !def->immovable && !def->passive;
}

// Marks every agent as unsorted. Call it when the grid no longer tells where the agents are.
void thg_crowd_invalidate_grid(crowd *crowd);

static inline const body_shape *crowd_shape_at(const crowd *crowd, int32_t slot)
{
    return &crowd->archetypes.shapes[body_archetype(&crowd->agents.now.bodies[slot])];
}

static inline const throng_archetype_def *crowd_def_at(const crowd *crowd, int32_t slot)
{
    return &crowd->archetypes.items[body_archetype(&crowd->agents.now.bodies[slot])].def;
}

// The passes of a step, in their order.

// Lets this step's share of the agents choose goals, and wakes the agents whose goals have changed.
void thg_crowd_update_goals(crowd *crowd, const crowd_step *step);
// Builds the grid. It moves the agents to `before`, where they stay until thg_crowd_steer_and_move.
void thg_crowd_sort(crowd *crowd, const crowd_step *step);
// Lets this step's share of the agents look beyond their neighbours.
void thg_crowd_update_perception(crowd *crowd, const crowd_step *step);
// Steers, separates, moves, turns and rests every agent, in one sweep.
void thg_crowd_steer_and_move(crowd *crowd, const crowd_step *step);
// Runs the contact passes after the first. `contact_corrections` must have room for every agent.
void thg_crowd_relax_contacts(crowd *crowd, const crowd_step *step);
// Ends the turns to press that have run out, and gives free ones to the agents that have waited longest.
void thg_crowd_update_turn_taking(crowd *crowd, const crowd_step *step);
// Fills the targets' readouts.
void thg_crowd_update_readouts(crowd *crowd, const crowd_step *step);
// Ends the chases that have gone too far, and steers agents back to their posts. False when out of memory.
bool thg_crowd_update_leashes(crowd *crowd, const crowd_step *step, heap *heap);

typedef struct slot_range {
    int32_t begin, end;
} slot_range;

// For work that visits `count` agents once in `interval` seconds, the slots that fall to this step.
slot_range thg_slots_due(int32_t count, float interval, const crowd_step *step);

// Calls `visit` on parts of a range, in parallel. `grain` is the fewest slots that are worth a task.
void thg_crowd_parallel_for(crowd *crowd, const crowd_step *step, slot_range slots, int32_t grain,
                            void (*visit)(struct crowd *crowd, const crowd_step *step, slot_range part));

#endif
