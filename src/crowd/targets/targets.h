// The registered targets, and the goals that agents go for. A goal is an active target or an order, and is known by its
// goal slot. Each goal slot costs flow fields, so only the best-ranked few targets hold one for any agent to choose.
// Any other target holds one while agents are sent to it, by an override or a director.
#ifndef THRONG_CROWD_TARGETS_TARGETS_H
#define THRONG_CROWD_TARGETS_TARGETS_H

#include "base/outline.h"
#include "base/params/params.h"
#include "base/slot_map.h"
#include "crowd/orders/order_state.h"
#include "crowd/storage/agents.h"
#include "throng/settings.h"
#include "throng/target.h"

// The part of a target that is not its def. It has no padding, and is hashed as bytes.
typedef struct target_motion {
    throng_vec3 velocity;
    throng_vec3 last_position; // Where it was at the last step.
    int32_t steps_unmoved;
    throng_bool velocity_given; // By the game. Otherwise the velocity is derived from its moves.
} target_motion;

typedef struct target {
    throng_target_def def;
    target_motion motion;
    int32_t slot;           // Its goal slot, or -1.
    throng_readout readout; // Of the last step. It is no part of the hash.
} target;

// The bits of goal.changes: what has happened to a goal since the last step.
enum { GOAL_NEW = 1, GOAL_MOVED = 2, GOAL_REROUTED = 4 };

// What agents see of a target or an order. All zero for an empty slot. It has no padding, and is hashed as bytes.
typedef struct goal {
    throng_target_id id;
    world_pos position;
    vec2 velocity;
    float radius, height, priority;
    uint32_t layer_bit; // 0 for a target that holds its slot only for the agents that are sent to it.
    throng_bool destination;
    world_pos announced_position; // Where it was at the last GOAL_MOVED.
    // Estimated sums of the squared radii of the agents that go for it, and of those among them that have settled.
    float crowd_area, settled_area;
    float bystander_area; // The same sum for the other agents that stand in the crowd at a destination.
    uint32_t route_version;
    uint32_t changes;
    int32_t first_part, part_count; // The outlines of a box or a group, in targets.parts. Other goals have none.
} goal;

// The share of the ground that a settled crowd covers.
#define SETTLED_DENSITY 0.85f

// The radius of the disc that the agents who stand at a goal would fill, in metres.
static inline float gathered_radius(const goal *goal)
{
    return sqrtf((goal->settled_area + goal->bystander_area) / SETTLED_DENSITY);
}

// The goal slots from here on belong to orders, by their index.
enum { FIRST_ORDER_SLOT = THRONG_MAX_ACTIVE_TARGETS };

// The goal slot that an agent's status holds for a goal. It has room for THRONG_MAX_ORDERS orders, so those beyond
// share theirs, and the agent's order_follower tells them apart. Avoidance reads the status alone, so the agents of two
// such orders queue behind each other as one group does.
static inline int32_t status_slot_of_goal(int32_t goal_slot)
{
    return goal_slot < FIRST_ORDER_SLOT ? goal_slot
                                        : FIRST_ORDER_SLOT + (goal_slot - FIRST_ORDER_SLOT) % THRONG_MAX_ORDERS;
}

// An order or a noise. It has no padding, and is hashed as bytes.
typedef struct order {
    goal goal; // Its id is the order's.
    throng_bool engage, is_noise, distracts;
    throng_bool has_new_followers; // Some followers have yet to ask for their routes.
    float time_left;               // Seconds for which a noise still draws agents, or a patrol keeps to its leg.

    throng_order_kind kind;
    throng_bool is_exclusive; // It is more than a plain move, so it merges with none, and its agents have records.
    uint32_t formation;       // The index of its formation, plus 1; 0 for none.
    vec2 facing;              // A unit vector, or zero for the direction of travel.
    throng_bool match_speed;
    float pace; // The max speed of its slowest follower, if it matches that or has a formation; or else 0.

    throng_ref victim;
    outline victim_outline;
    float kept_gap; // Metres that a follower keeps from its victim.
    throng_bool has_lost_victim;

    world_pos far_end; // Where a patrol with no other point turns back to.
    throng_bool has_far_end;
    throng_bool is_waypoint; // Some of its followers will go on without stopping.
    float group_area;        // The most that goal.crowd_area has been since it last had no followers.
    float progress_mark;     // The sum of its followers' distances, when that last changed.
    float stalled_time;      // Seconds since then.

    throng_order_outcome outcome; // How it would end if it had no agents left now.
    throng_bool has_ended;        // It is removed before the step goes on.
} order;

static inline bool order_has_facing(const order *order) { return order->facing.x != 0 || order->facing.z != 0; }

// Whether the followers of an order steer as their records say, in place of running their behaviours.
static inline bool order_guides_followers(const order *order)
{
    return order->formation || order->kind == THRONG_ORDER_ATTACK || order->kind == THRONG_ORDER_FOLLOW;
}

// A target's body, which agents are kept out of.
typedef struct target_body {
    world_pos position;
    vec2 velocity;
    float radius, height;
    vec2 forward, half_extents; // Of a box.
    int32_t goal_slot;          // The target's, or -1.
} target_body;

typedef struct targets {
    id_pool ids;
    target *items;         // By the index of the id.
    target_body *bodies;   // Of the targets that are solid in this step.
    uint64_t *ranking;     // Scratch for ranking targets: two sort keys for each.
    bool *has_sent_agents; // Scratch, by the index of the id. It is all false between steps.
    int32_t capacity, body_capacity, ranking_capacity, sent_capacity;
    int32_t body_count;
    LIST_OF(outline) parts; // The owner of each is the index of a target.
    slot_map orders;
    order_follower_list followers; // By the index of an agent, as far as any needs one.
    goal goals[THRONG_MAX_ACTIVE_TARGETS];
    int32_t goal_count;            // The targets' goal slots from here on are empty.
    throng_bool needs_reselection; // Every agent must choose its goal again.
} targets;

extern const throng_param_table thg_target_def_table;

// Registers a valid def. On failure nothing changes.
bool thg_targets_add(targets *targets, heap *heap, const throng_target_def *def, throng_target_id *id);
void thg_targets_remove(targets *targets, uint32_t index);
void thg_targets_set(targets *targets, target *target, const throng_target_def *def);
void thg_targets_destroy(targets *targets, heap *heap);

// Null for a stale or null id.
static inline target *targets_find(const targets *targets, throng_target_id id)
{
    return id_pool_is_live(&targets->ids, id.index, id.generation) ? &targets->items[id.index] : NULL;
}

// Whether a goal slot is in use.
static inline bool goal_is_live(const goal *goal) { return goal->id.generation != 0; }

// Whether agents may choose a target's goal of their own accord.
static inline bool goal_is_open_to_all(const goal *goal) { return goal->layer_bit != 0; }

// Has the next thg_targets_update give a target, which may be null, a goal slot whatever its rank.
static inline void targets_note_sent_agents(targets *targets, const target *sent_to)
{
    if (sent_to) targets->has_sent_agents[sent_to - targets->items] = true;
}

// The order with an id's index.
static inline order *order_at(const targets *targets, uint32_t index) { return (order *)targets->orders.items + index; }

// The order in a goal slot; null for a target's slot, and for -1.
static inline order *order_in_slot(const targets *targets, int32_t slot)
{
    return slot < FIRST_ORDER_SLOT ? NULL : order_at(targets, (uint32_t)(slot - FIRST_ORDER_SLOT));
}

static inline const goal *goal_in_slot(const targets *targets, int32_t slot)
{
    return slot < FIRST_ORDER_SLOT ? &targets->goals[slot]
                                   : &order_at(targets, (uint32_t)(slot - FIRST_ORDER_SLOT))->goal;
}

// The record of the agent with an index; null if the list does not reach that far.
static inline order_follower *find_follower(const targets *targets, uint32_t agent_index)
{
    return agent_index < (uint32_t)targets->followers.count ? &targets->followers.items[agent_index] : NULL;
}

// The slot of the goal that an agent goes for; -1 for none.
static inline int32_t agent_goal_slot(const targets *targets, const body *body)
{
    int32_t slot = status_goal_slot(body->status);
    const order_follower *follower = slot < FIRST_ORDER_SLOT ? NULL : find_follower(targets, body->index);
    return follower && follower->order ? FIRST_ORDER_SLOT + (int32_t)follower->order - 1 : slot;
}

// The order or noise that an agent follows; null for none.
static inline order *agent_order(const targets *targets, const body *body)
{
    order *travelled_to = order_in_slot(targets, agent_goal_slot(targets, body));
    const order_follower *follower = travelled_to ? NULL : find_follower(targets, body->index);
    if (!follower || !follower->order || !(follower->flags & FOLLOWER_HAS_NO_GOAL)) return travelled_to;
    order *own = order_at(targets, follower->order - 1);
    return own->kind != THRONG_ORDER_HOLD || (body->status & STATUS_HOLDING) ? own : NULL;
}

static inline bool has_attack_order(const targets *targets, const body *body)
{
    const order *followed = agent_order(targets, body);
    return followed && followed->kind == THRONG_ORDER_ATTACK;
}

// The goal that an agent goes for; null for none.
static inline const goal *goal_of(const targets *targets, const body *body)
{
    return body->status & STATUS_GOAL ? goal_in_slot(targets, agent_goal_slot(targets, body)) : NULL;
}

static inline outline outline_of_target(const throng_target_def *def, uint32_t index)
{
    return (outline){world_pos_from_vec3(def->position),
                     thg_direction_of_yaw(def->yaw),
                     {def->half_width, def->half_depth},
                     def->radius,
                     index};
}

// The part of a goal that is nearest to a position.
static inline outline goal_nearest_part(const targets *targets, const goal *goal, world_pos from)
{
    return goal->part_count ? *nearest_outline(targets->parts.items + goal->first_part, goal->part_count, from)
                            : (outline){goal->position, {0, 1}, {0, 0}, goal->radius, goal->id.index};
}

// The point to go for: a round goal's centre, or the nearest point of a box or a group.
static inline world_pos goal_nearest_point(const targets *targets, const goal *goal, world_pos from)
{
    if (!goal->part_count) return goal->position;
    outline part = goal_nearest_part(targets, goal, from);
    return outline_nearest_point(&part, from);
}

// The point to test the line of sight to. It is a little short of a box, which may stand on a wall of its own.
static inline world_pos goal_sight_point(const targets *targets, const goal *goal, world_pos from)
{
    world_pos point = goal_nearest_point(targets, goal, from);
    return goal->part_count ? world_pos_moved(point, vec2_scale(vec2_normalize(world_pos_delta(point, from)), 0.1f))
                            : point;
}

// The target that an agent goes for, which in a group is the nearest member. Null for none.
throng_target_id thg_agent_target_id(const targets *targets, const body *body);
// The order or noise that an agent follows. Null for none.
throng_order_id thg_agent_order_id(const targets *targets, const body *body);

// Each reports an id that names no registered target. The second accepts a null id too.
throng_status thg_targets_check_id(const targets *targets, throng_target_id id, throng_error *error);
throng_status thg_targets_check_optional_id(const targets *targets, throng_target_id id, throng_error *error);

// Checks a def against the others of its group. `self` is null for a new target.
throng_status thg_targets_check_group(const targets *targets, const target *self, const throng_target_def *def,
                                      throng_error *error);

// Begins a step: derives the targets' velocities, assigns the goal slots, and fills the goals and the solid bodies.
void thg_targets_update(targets *targets, const agents *agents, const throng_settings *settings);

uint64_t thg_targets_hash(uint64_t hash, const targets *targets);

#endif
