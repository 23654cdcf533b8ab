/// Inspection: what any agent is doing and why, as a struct for panels and as shapes for overlays.
///
/// Both show what the last step computed: its own code is run again for the one agent, on the state that the step
/// started from. Inspecting changes nothing, and costs nothing when unused.
#ifndef THRONG_INSPECT_H
#define THRONG_INSPECT_H

#include "agent.h"
#include "archetype.h"
#include "link.h"
#include "navigation.h"
#include "settings.h"
#include "types.h"

/// One of the behaviours that steer an agent.
typedef int32_t throng_behaviour;
enum {
    THRONG_BEHAVIOUR_NONE = -1,          ///< No behaviour.
    THRONG_BEHAVIOUR_APPROACH = 0,       ///< Approach and press.
    THRONG_BEHAVIOUR_PERSONAL_SPACE = 1, ///< Personal space.
    THRONG_BEHAVIOUR_IDLE = 2,           ///< Idle motion.
    THRONG_BEHAVIOUR_RETREAT = 3,        ///< Retreat.
    THRONG_BEHAVIOUR_GROUP_PULL = 4,     ///< Group pull.
    THRONG_BEHAVIOUR_CATCH_UP = 5,       ///< Predictive catch-up.
    THRONG_BEHAVIOUR_ORBIT = 6,          ///< Orbit style.
};

/// The room for behaviours in throng_steering_panel.
#define THRONG_MAX_BEHAVIOURS 16

/// A behaviour's key in throng_behaviour_profile, or null past the last.
THRONG_API const char *throng_behaviour_name(throng_behaviour behaviour);

/// The colour of a behaviour's arrow as 0xRRGGBBAA, for a legend; 0 past the last.
THRONG_API uint32_t throng_behaviour_colour(throng_behaviour behaviour);

/// Which behaviours a whole world runs. One that an archetype has turned off stays off.
typedef int32_t throng_isolation;
enum {
    THRONG_ISOLATE_NOTHING = 0,                ///< All of them run.
    THRONG_ISOLATE_APPROACH = 1,               ///< Approach and press alone.
    THRONG_ISOLATE_PERSONAL_SPACE = 2,         ///< Personal space alone.
    THRONG_ISOLATE_IDLE = 3,                   ///< Idle motion alone.
    THRONG_ISOLATE_RETREAT = 4,                ///< Retreat alone.
    THRONG_ISOLATE_GROUP_PULL = 5,             ///< Group pull alone.
    THRONG_ISOLATE_CATCH_UP = 6,               ///< Predictive catch-up alone.
    THRONG_ISOLATE_ORBIT = 7,                  ///< Orbit style alone.
    THRONG_ISOLATE_ALL_BUT_APPROACH = 8,       ///< All but approach and press.
    THRONG_ISOLATE_ALL_BUT_PERSONAL_SPACE = 9, ///< All but personal space.
};

/// The lower-case name of an isolation, or null past the last.
THRONG_API const char *throng_isolation_name(throng_isolation isolation);

/// Runs a world with a subset of the behaviours from the next step. This changes the simulation, and its hash, but is
/// no part of the settings.
THRONG_API throng_status throng_world_isolate(throng_world *world, throng_isolation isolation);

/// What an agent is trying to do.
typedef struct throng_intent_panel {
    throng_agent_id agent;                    ///< Its id.
    int32_t storage_slot;                     ///< Its place in storage order, which changes with every step.
    throng_target_id target;                  ///< What it is going for, or null.
    int32_t target_slot;                      ///< The slot that its target is chased in, or -1.
    char archetype[THRONG_NAME_SIZE];         ///< The name of its archetype.
    char movement_profile[THRONG_NAME_SIZE];  ///< The name of its movement profile.
    char behaviour_profile[THRONG_NAME_SIZE]; ///< The name of its behaviour profile.
    char attack_profile[THRONG_NAME_SIZE];    ///< The name of its attack profile.
    throng_agent_state state;                 ///< What it is doing, in a word.
    throng_travel travel;                     ///< How its journey is going.
    throng_lod_tier tier;                     ///< How much attention it gets.
    throng_behaviour facing_source;           ///< The behaviour that supplied the goal facing.
    throng_orientation orientation;           ///< What it turns to face.
    float target_distance;        ///< Metres to its target's centre, or its order's, in a straight line, or -1.
    throng_bool has_standoff;     ///< Whether the step sought a standoff point.
    float standoff_distance;      ///< Metres to the standoff point along the route; negative inside it.
    throng_vec3 standoff_point;   ///< Where it lies, on the straight line to the target.
    float awareness;              ///< Of its target, from 0 to 1.
    throng_vec3 position;         ///< Of its feet.
    throng_vec3 velocity;         ///< In metres a second.
    throng_order_id order;        ///< The order or noise that it follows in place of a target, or null.
    throng_agent_id hostile;      ///< Whom it has broken off to fight, or null.
    throng_link_id link;          ///< The link that it is crossing or is next in line for, or null.
    throng_drive drive;           ///< What the game has taken over of it.
    float health, scale;          ///< Its own.
    int32_t clip, variant;        ///< As the game wrote them.
    throng_order_kind order_kind; ///< What its order asks, if it has one.
    throng_ref victim;            ///< Whom its order has it attack or follow, or null.
    int32_t queued_orders;        ///< How many orders wait behind that one.
    throng_bool has_slot;         ///< Whether it has a slot in a formation.
    throng_vec3 slot;             ///< Where that is now.
    uint32_t reserved[7];         ///< Room to grow.
} throng_intent_panel;

/// The four stages of facing. Each is a unit vector, or zero.
typedef struct throng_facing_panel {
    throng_vec2 goal;     ///< Claimed by the behaviour with the highest facing priority.
    throng_vec2 movement; ///< The final steering, else the sum of the behaviours, else the velocity.
    throng_vec2 desired;  ///< The blend of goal and movement.
    throng_vec2 forward;  ///< The way that it faces: the desired, after the turn limits.
    uint32_t reserved[4]; ///< Room to grow.
} throng_facing_panel;

/// Why a contribution to steering is zero.
typedef int32_t throng_silence;
enum {
    THRONG_SILENCE_NONE = 0,            ///< It is not.
    THRONG_SILENCE_OFF = 1,             ///< It is turned off, or has no weight.
    THRONG_SILENCE_ISOLATED = 2,        ///< Behaviour isolation has muted it.
    THRONG_SILENCE_SKIPPED_BY_LOD = 3,  ///< The agent's tier does without it.
    THRONG_SILENCE_CONDITION_UNMET = 4, ///< It had nothing to do, such as retreat from a target that is far away.
    THRONG_SILENCE_ASLEEP = 5,          ///< The agent computed no steering.
    THRONG_SILENCE_UNTRACED = 6,        ///< There is no step to show; see throng_inspection's `traced`.
};

/// The lower-case name of a reason, or null past the last.
THRONG_API const char *throng_silence_name(throng_silence silence);

/// One contribution to steering.
typedef struct throng_contribution {
    float magnitude;        ///< Weighted; 1 is max speed.
    throng_vec2 direction;  ///< A unit vector, or zero.
    throng_silence silence; ///< Why it is zero.
} throng_contribution;

/// What pulls an agent which way, and what holds it up.
typedef struct throng_steering_panel {
    throng_contribution behaviours[THRONG_MAX_BEHAVIOURS]; ///< By throng_behaviour.
    throng_contribution control;                           ///< From holding position, and the game's own steering.
    throng_contribution result;                            ///< The final steering, after giving way.
    float wanted_speed;                                    ///< What the behaviours asked for, in metres a second.
    float allowed_speed;                                   ///< What the body in front leaves of the wanted speed.
    float slide_speed;                                     ///< What it adds sideways, to get round.
    throng_agent_id blocker;                               ///< The body in front, or null.
    uint32_t reserved[16];                                 ///< Room to grow.
} throng_steering_panel;

/// Why an agent is or is not a candidate for sleep.
typedef int32_t throng_candidacy;
enum {
    THRONG_CANDIDACY_BLOCKED = 0,      ///< It is: it wants to move, and cannot.
    THRONG_CANDIDACY_SURRENDERED = 1,  ///< It is: it has surrendered.
    THRONG_CANDIDACY_ASLEEP = 2,       ///< It sleeps already.
    THRONG_CANDIDACY_OFF = 3,          ///< It is not: dormancy is off.
    THRONG_CANDIDACY_NOT_STEERING = 4, ///< It is not: its smoothed steering is too weak.
    THRONG_CANDIDACY_MOVING = 5,       ///< It is not: it is making headway, or has left its anchor.
    THRONG_CANDIDACY_JUST_WOKEN = 6,   ///< It is not: it has yet to try again.
};

/// The lower-case name of a candidacy, or null past the last.
THRONG_API const char *throng_candidacy_name(throng_candidacy candidacy);

/// The rules that can wake a sleeper in its own update, as bits.
enum {
    THRONG_WAKE_DISPLACED = 1,        ///< It was pushed past the threshold.
    THRONG_WAKE_CONE_CLEAR = 2,       ///< The cone ahead of it held too few blockers.
    THRONG_WAKE_NEIGHBOUR_MOVING = 4, ///< A neighbour moved.
    THRONG_WAKE_PROBE = 8,            ///< It woke at random, to try again.
};

/// How near an agent is to sleep, or to waking.
typedef struct throng_dormancy_panel {
    throng_bool asleep;                ///< Whether it sleeps.
    throng_candidacy candidacy;        ///< Why it is or is not a candidate.
    int32_t window_steps;              ///< Steps for which it has stayed near its anchor.
    int32_t steps_needed;              ///< Steps after which it sleeps.
    float smoothed_steering;           ///< From 0 to 1.
    throng_bool wants_to_move;         ///< Whether the smoothed steering is above 0.1, or it has surrendered.
    float movement;                    ///< Metres from where it began the last step.
    float anchor_distance;             ///< Metres from its anchor at that time.
    throng_vec2 frozen_direction;      ///< The way that a sleeper wants to go: a unit vector, or zero.
    uint32_t woken_by;                 ///< THRONG_WAKE_ bits, when it woke in the last step.
    throng_dormancy_settings settings; ///< The threshold, and every wake setting.
    uint32_t reserved[8];              ///< Room to grow.
} throng_dormancy_panel;

/// How near an agent is to giving up in a crush.
typedef struct throng_surrender_panel {
    throng_bool surrendered;            ///< Whether it is being carried.
    float neighbours;                   ///< Bodies within the counting radius. Smaller ones count for less than 1.
    throng_surrender_settings settings; ///< The counts to enter and to leave.
    uint32_t reserved[4];               ///< Room to grow.
} throng_surrender_panel;

/// Who has hurt an agent, and how far it is from its post.
typedef struct throng_stance_panel {
    throng_ref attacker;    ///< The agent or the target that has hurt it, or a friend who called it; or null.
    float retaliation_time; ///< Seconds for which it will still remember that attacker.
    throng_bool has_post;   ///< Whether it is on a leash.
    throng_vec3 post;       ///< Where it stands guard, or where it left its route.
    float post_distance;    ///< Metres from there, in a straight line.
    throng_stance settings; ///< Its archetype's.
    uint32_t reserved[7];   ///< Room to grow.
} throng_stance_panel;

/// The surface under an agent, and the field that it follows.
typedef struct throng_flow_panel {
    throng_flow_status status; ///< At the agent. THRONG_FLOW_STATUS_INVALID when it follows no field.
    int32_t field_slot;        ///< The slot whose field it follows, or -1.
    int32_t goal_cell;         ///< The index of the cell that this leads to, or -1.
    int32_t reachable_cells;   ///< Cells with a route there.
    int32_t unreachable_cells; ///< Walkable cells without one.
    throng_bool building;      ///< Whether a newer field is being built.
    float distance;            ///< Metres along the route, weighted by cost, as in throng_flow_sample.
    throng_vec2 direction;     ///< The way to go: a unit vector, or zero.
    uint32_t bake_version;     ///< As in throng_surface_info; 0 with no surface.
    int32_t columns, rows;     ///< The extent of the grid, in cells.
    float cell_size;           ///< The side of a cell, in metres.
    int32_t column, row;       ///< Where the agent is in the grid, or would be if that went so far.
    int32_t cell;              ///< The index of the walkable cell under it, or -1.
    float surface_height;      ///< Of the cell under it.
    float height_above;        ///< Of the agent's feet over it, in metres.
    uint32_t links;            ///< Those of the cell under it, as in throng_cell.
    float length;              ///< Metres along the route, whatever its ground costs.
    uint32_t reserved[15];     ///< Room to grow.
} throng_flow_panel;

/// What an agent does about its height.
typedef int32_t throng_height_state;
enum {
    THRONG_HEIGHT_STATE_GROUNDED = 0,   ///< It is on the ground.
    THRONG_HEIGHT_STATE_FALLING = 1,    ///< It falls, has been thrown, or drops from a ledge.
    THRONG_HEIGHT_STATE_FLYING = 2,     ///< It flies.
    THRONG_HEIGHT_STATE_DIVING = 3,     ///< It has left its height to strike.
    THRONG_HEIGHT_STATE_PULLING_UP = 4, ///< It goes back to its height after a dive.
    THRONG_HEIGHT_STATE_CLIMBING = 5,   ///< It climbs a pile, or from one onto a wall.
    THRONG_HEIGHT_STATE_BRACED = 6,     ///< It is part of a pile, and others climb on it.
    THRONG_HEIGHT_STATE_OVER_WALL = 7,  ///< It goes straight on across the top of a wall.
};

/// The lower-case name of a height state, or null past the last.
THRONG_API const char *throng_height_state_name(throng_height_state state);

/// An agent's flight, fall or climb.
typedef struct throng_height_panel {
    throng_height_state state;  ///< What it does.
    float planned_rise;         ///< Metres from its feet up to the height that it makes for; negative for down.
    float wall_rise;            ///< In a pile: metres from its feet up to the top of the wall.
    throng_bool flies_straight; ///< Whether a flyer has found a free straight line to its goal.
    uint32_t reserved[8];       ///< Room to grow.
} throng_height_panel;

/// The world's targets. throng_targets_list and throng_target_get_state give each one and its slot.
typedef struct throng_targets_panel {
    int32_t registered;   ///< How many there are.
    int32_t active;       ///< How many hold a slot, and are chased.
    int32_t max_active;   ///< How many could.
    uint32_t reserved[4]; ///< Room to grow.
} throng_targets_panel;

/// The room for the sentence in throng_inspection, its closing zero included.
#define THRONG_WHY_SIZE 256

/// Every panel of a debugger.
typedef struct throng_inspection {
    uint32_t size;                ///< The size of this struct. Set it before the call.
    throng_isolation isolation;   ///< The world's. Show a warning unless it is THRONG_ISOLATE_NOTHING.
    throng_targets_panel targets; ///< The world's.
    throng_bool has_agent;        ///< Whether the rest is filled.
    /// Whether there is a step to show. There is none for a new agent, nor between a change to the capacity, the rules,
    /// the surface or the chased targets and the next step. What only a step computes is then zero.
    throng_bool traced;
    /// Whether its tier or its sleep let it skip the last step's update. The panels then show what one would have
    /// found.
    throng_bool coasted;
    throng_intent_panel intent;       ///< What it is trying to do.
    throng_facing_panel facing;       ///< Which way it turns.
    throng_steering_panel steering;   ///< What pulls it.
    throng_dormancy_panel dormancy;   ///< Sleep.
    throng_surrender_panel surrender; ///< Crush.
    throng_flow_panel flow;           ///< Its route.
    char why[THRONG_WHY_SIZE];        ///< One sentence on why it is not moving, or is going where it is.
    throng_stance_panel stance;       ///< Its attacker and its leash.
    throng_height_panel height;       ///< Its flight, fall or climb.
} throng_inspection;

/// Fills the panels for an agent. With a null id it fills only those about the world.
THRONG_API throng_status throng_world_inspect(const throng_world *world, throng_agent_id agent,
                                              throng_inspection *inspection, throng_error *error);

/// Where overlays go. Any function may be null. They are called on the calling thread, and must not change the world.
/// Colours are 0xRRGGBBAA. Shapes lie at the height of the ground, so draw them with a depth bias.
typedef struct throng_overlay_hooks {
    /// A straight line.
    void (*line)(throng_vec3 from, throng_vec3 to, uint32_t colour, void *context);
    /// A level arc, from one yaw up to a greater. A whole turn is a circle.
    void (*arc)(throng_vec3 centre, float radius, float from_yaw, float to_yaw, uint32_t colour, void *context);
    /// A filled convex polygon, whose corners run anticlockwise as seen from above.
    void (*fill)(const throng_vec3 *corners, int32_t count, uint32_t colour, void *context);
    /// A short text.
    void (*label)(throng_vec3 at, const char *text, uint32_t colour, void *context);
    /// Passed to each.
    void *context;
} throng_overlay_hooks;

/// Which overlays to draw. Start from throng_default_overlay_def.
typedef struct throng_overlay_def {
    uint32_t size;              ///< The size of this struct, set by its default function.
    throng_bool all_agents;     ///< Whether the agents' overlays cover them all, instead of the selected.
    throng_overlay_hooks hooks; ///< Where the shapes go.
    throng_vec3 view_centre;    ///< The middle of the square to draw in.
    float view_reach;           ///< Half its side, in metres. Agents, cells and walls outside it are left out.
    throng_bool steering;       ///< A labelled arrow for each behaviour, the final steering and the desired facing.
    float steering_scale;       ///< Scales the steering arrows. At 1, full steering is 2 m long.
    throng_bool flow_cell;      ///< The agent's cell, its open and closed links, and the flow there.
    throng_bool standoff;       ///< A dotted line to the standoff point.
    throng_bool velocity;       ///< An arrow along the velocity.
    float velocity_length;      ///< Of the velocity's arrow, in metres.
    throng_bool personal_space; ///< Its reach, and the agent's stretch of its row in the neighbour grid.
    throng_bool dormancy;       ///< A tint on sleepers, and a ring for the progress of the window.
    throng_bool colliders;      ///< The level as it was given.
    throng_bool modifiers; ///< The outlines of flow modifiers: red when blocked, orange when costly, green when free.
    throng_bool surface;   ///< The walkable cells, coloured by island, and the walls.
    throng_bool field_distances;   ///< A field's distances, as bands of colour.
    throng_bool field_directions;  ///< Its directions, as arrows.
    throng_target_id field_target; ///< Whose field. Null for the one that the first selected agent follows.
    float field_radius;            ///< The size of body that the field of `field_target` is for, in metres.
    throng_bool play;              ///< Props, trigger volumes, turrets, projectiles, spawners, links and orders.
    throng_bool recycler;          ///< Its three zones round each player, the arc that it places in, and forward.
    throng_bool labels;            ///< Whether arrows and zones are labelled.
    throng_bool stance;            ///< An agent's sight, its leash and trail, its attacker, and its calls for help.
    throng_bool heights; ///< The planned height and the course of a flyer or a climber, and the columns of the piles.
    uint32_t reserved;   ///< Room to grow.
} throng_overlay_def;

/// Fills the first `size` bytes of a def with the defaults.
THRONG_API void throng_overlay_def_init(throng_overlay_def *def, size_t size);

/// The default def: steering, the flow cell and the standoff point of the selected agents.
static inline throng_overlay_def throng_default_overlay_def(void)
{
    throng_overlay_def def;
    throng_overlay_def_init(&def, sizeof def);
    return def;
}

/// Draws the overlays: the level's first, and then the agents'. Selected agents that have died are passed over, and so
/// is a field that does not exist. `stride` is in bytes.
THRONG_API throng_status throng_world_draw_overlays(const throng_world *world, const throng_overlay_def *def,
                                                    const throng_agent_id *selected, size_t stride, int32_t count,
                                                    throng_error *error);

#endif
