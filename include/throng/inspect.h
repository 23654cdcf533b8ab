/// Inspection: what any agent is doing and why, as a struct for panels and as shapes for overlays.
///
/// Both show what the last step computed. The step's own code is run again for the one agent, on the state that the
/// step started from. Inspecting changes nothing, and costs nothing when unused.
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

/// The length of the array of behaviours in throng_steering_panel.
#define THRONG_MAX_BEHAVIOURS 16

/// A behaviour's key in throng_behaviour_profile, or null past the last.
THRONG_API const char *throng_behaviour_name(throng_behaviour behaviour);

/// The colour of a behaviour's arrow as 0xRRGGBBAA, for a legend; 0 past the last.
THRONG_API uint32_t throng_behaviour_colour(throng_behaviour behaviour);

/// Which behaviours a whole world runs, for debugging. A behaviour that an archetype has turned off stays off.
typedef int32_t throng_isolation;
enum {
    THRONG_ISOLATE_NOTHING = 0,                ///< All behaviours run.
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
    throng_agent_id agent;                    ///< The agent's id.
    int32_t storage_slot;                     ///< The agent's index in storage order, which changes with every step.
    throng_target_id target;                  ///< The agent's target, or null.
    int32_t target_slot;                      ///< The slot of the agent's target, or -1.
    char archetype[THRONG_NAME_SIZE];         ///< The name of the agent's archetype.
    char movement_profile[THRONG_NAME_SIZE];  ///< The name of the agent's movement profile.
    char behaviour_profile[THRONG_NAME_SIZE]; ///< The name of the agent's behaviour profile.
    char attack_profile[THRONG_NAME_SIZE];    ///< The name of the agent's attack profile.
    throng_agent_state state;                 ///< What the agent is doing.
    throng_travel travel;                     ///< The status of the agent's path.
    throng_lod_tier tier;                     ///< The agent's level of detail.
    throng_behaviour facing_source;           ///< The behaviour that supplied the goal facing.
    throng_orientation orientation;           ///< What the agent turns to face.
    float target_distance;        ///< Metres in a straight line to the centre of the agent's target or order, or -1.
    throng_bool has_standoff;     ///< Whether the step sought a standoff point.
    float standoff_distance;      ///< Metres to the standoff point along the route; negative inside it.
    throng_vec3 standoff_point;   ///< The standoff point, on the straight line to the target.
    float awareness;              ///< The agent's awareness of its target, from 0 to 1.
    throng_vec3 position;         ///< The position of the agent's feet.
    throng_vec3 velocity;         ///< The agent's velocity, in m/s.
    throng_order_id order;        ///< The order or noise that the agent follows instead of a target, or null.
    throng_agent_id hostile;      ///< The agent that it is fighting, or null.
    throng_link_id link;          ///< The link that the agent is crossing or is next in line for, or null.
    throng_drive drive;           ///< Which part of the agent's motion the game controls.
    float health, scale;          ///< The agent's health and scale.
    int32_t clip, variant;        ///< The clip and variant that the game set.
    throng_order_kind order_kind; ///< The kind of the agent's order, if it has one.
    throng_ref victim;            ///< What the order has the agent attack or follow, or null.
    int32_t queued_orders;        ///< How many more orders the agent has queued.
    throng_bool has_slot;         ///< Whether the agent has a slot in a formation.
    throng_vec3 slot;             ///< The present position of that slot.
    uint32_t reserved[7];         ///< Reserved for later versions.
} throng_intent_panel;

/// The four stages of facing. Each is a unit vector, or zero.
typedef struct throng_facing_panel {
    throng_vec2 goal;     ///< The facing that the behaviour with the highest priority asks for.
    throng_vec2 movement; ///< The final steering, else the sum of the behaviours, else the velocity.
    throng_vec2 desired;  ///< The blend of goal and movement.
    throng_vec2 forward;  ///< The direction that the agent faces: `desired`, after the turn limits.
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_facing_panel;

/// Why a contribution to steering is zero.
typedef int32_t throng_silence;
enum {
    THRONG_SILENCE_NONE = 0,            ///< The contribution is not zero.
    THRONG_SILENCE_OFF = 1,             ///< The behaviour is turned off, or has no weight.
    THRONG_SILENCE_ISOLATED = 2,        ///< Behaviour isolation has muted the behaviour.
    THRONG_SILENCE_SKIPPED_BY_LOD = 3,  ///< The agent's level of detail skips the behaviour.
    THRONG_SILENCE_CONDITION_UNMET = 4, ///< The behaviour had nothing to do, such as retreat from a distant target.
    THRONG_SILENCE_ASLEEP = 5,          ///< The agent computed no steering.
    THRONG_SILENCE_UNTRACED = 6,        ///< There is no step to show; see throng_inspection's `traced`.
};

/// The lower-case name of a reason, or null past the last.
THRONG_API const char *throng_silence_name(throng_silence silence);

/// One contribution to steering.
typedef struct throng_contribution {
    float magnitude;        ///< The weighted strength; 1 is max speed.
    throng_vec2 direction;  ///< The direction: a unit vector, or zero.
    throng_silence silence; ///< Why the contribution is zero.
} throng_contribution;

/// What steers an agent in which direction, and what slows it.
typedef struct throng_steering_panel {
    throng_contribution behaviours[THRONG_MAX_BEHAVIOURS]; ///< Each behaviour's part, indexed by throng_behaviour.
    /// The part from holding position and from the game's external steering.
    throng_contribution control;
    throng_contribution result; ///< The final steering, after giving way.
    float wanted_speed;         ///< What the behaviours asked for, in metres a second.
    float allowed_speed;        ///< The speed that the agent in front allows, in m/s.
    float slide_speed;          ///< The sideways speed added to get round it, in m/s.
    throng_agent_id blocker;    ///< The agent in front, or null.
    uint32_t reserved[16];      ///< Reserved for later versions.
} throng_steering_panel;

/// Whether an agent can fall asleep, and why.
typedef int32_t throng_candidacy;
enum {
    THRONG_CANDIDACY_BLOCKED = 0,      ///< The agent can sleep: it wants to move, and cannot.
    THRONG_CANDIDACY_SURRENDERED = 1,  ///< The agent can sleep: it has surrendered.
    THRONG_CANDIDACY_ASLEEP = 2,       ///< The agent is asleep already.
    THRONG_CANDIDACY_OFF = 3,          ///< The agent cannot sleep: dormancy is off.
    THRONG_CANDIDACY_NOT_STEERING = 4, ///< The agent cannot sleep: its smoothed steering is too weak.
    THRONG_CANDIDACY_MOVING = 5,       ///< The agent cannot sleep: it is making progress, or has left its anchor.
    THRONG_CANDIDACY_JUST_WOKEN = 6,   ///< The agent cannot sleep: it has just woken, and must try to move first.
};

/// The lower-case name of a candidacy, or null past the last.
THRONG_API const char *throng_candidacy_name(throng_candidacy candidacy);

/// The reasons for which a sleeping agent wakes in its own update, as bits.
enum {
    THRONG_WAKE_DISPLACED = 1,        ///< The agent was pushed past the distance threshold.
    THRONG_WAKE_CONE_CLEAR = 2,       ///< The cone ahead of the agent held too few blockers.
    THRONG_WAKE_NEIGHBOUR_MOVING = 4, ///< A neighbour moved.
    THRONG_WAKE_PROBE = 8,            ///< The agent woke at random, to try again.
};

/// How near an agent is to sleep, or to waking. Its anchor is the point where it last stopped making progress.
typedef struct throng_dormancy_panel {
    throng_bool asleep;                ///< Whether the agent is asleep.
    throng_candidacy candidacy;        ///< Whether the agent can fall asleep, and why.
    int32_t window_steps;              ///< Steps for which the agent has stayed near its anchor.
    int32_t steps_needed;              ///< Steps after which the agent falls asleep.
    float smoothed_steering;           ///< The strength of the agent's recent steering, from 0 to 1.
    throng_bool wants_to_move;         ///< Whether the smoothed steering is above 0.1, or the agent has surrendered.
    float movement;                    ///< Metres that the agent moved in the last step.
    float anchor_distance;             ///< Metres from the anchor at the start of the last step.
    throng_vec2 frozen_direction;      ///< The way that a sleeper wants to go: a unit vector, or zero.
    uint32_t woken_by;                 ///< THRONG_WAKE_ bits, if the agent woke in the last step.
    throng_dormancy_settings settings; ///< The threshold, and every wake setting.
    uint32_t reserved[8];              ///< Reserved for later versions.
} throng_dormancy_panel;

/// How near an agent is to giving up in a crush.
typedef struct throng_surrender_panel {
    throng_bool surrendered;            ///< Whether the agent has stopped steering, and is carried by the crowd.
    float neighbours;                   ///< Bodies within the counting radius. Smaller ones count for less than 1.
    throng_surrender_settings settings; ///< The counts to enter and to leave.
    uint32_t reserved[4];               ///< Reserved for later versions.
} throng_surrender_panel;

/// Who has hurt an agent, and how far it is from its post.
typedef struct throng_stance_panel {
    throng_ref attacker;    ///< The agent or target that hurt this agent, or a friend who called it; or null.
    float retaliation_time; ///< Seconds for which the agent will still remember that attacker.
    throng_bool has_post;   ///< Whether the agent is on a leash.
    throng_vec3 post;       ///< Where the agent stands guard, or where it left its route.
    float post_distance;    ///< Metres from the post, in a straight line.
    throng_stance settings; ///< The stance of the agent's archetype.
    uint32_t reserved[7];   ///< Reserved for later versions.
} throng_stance_panel;

/// The surface under an agent, and the field that it follows.
typedef struct throng_flow_panel {
    /// The field's status at the agent. THRONG_FLOW_STATUS_INVALID when the agent follows no field.
    throng_flow_status status;
    int32_t field_slot;        ///< The slot whose field the agent follows, or -1.
    int32_t goal_cell;         ///< The index of the cell that the field leads to, or -1.
    int32_t reachable_cells;   ///< How many cells have a route to the goal.
    int32_t unreachable_cells; ///< How many walkable cells have none.
    throng_bool building;      ///< Whether a newer field is being built.
    float distance;            ///< Metres along the route, weighted by cost, as in throng_flow_sample.
    throng_vec2 direction;     ///< The way to go: a unit vector, or zero.
    uint32_t bake_version;     ///< As in throng_surface_info; 0 with no surface.
    int32_t columns, rows;     ///< The extent of the grid, in cells.
    float cell_size;           ///< The side of a cell, in metres.
    int32_t column, row;       ///< Where the agent is in the grid, or would be if that went so far.
    int32_t cell;              ///< The index of the walkable cell under the agent, or -1.
    float surface_height;      ///< The height of that cell.
    float height_above;        ///< Metres from that cell up to the agent's feet.
    uint32_t links;            ///< That cell's links to its neighbours, as in throng_cell.
    float length;              ///< Metres along the route, whatever its ground costs.
    uint32_t reserved[15];     ///< Reserved for later versions.
} throng_flow_panel;

/// An agent's vertical state.
typedef int32_t throng_height_state;
enum {
    THRONG_HEIGHT_STATE_GROUNDED = 0,   ///< The agent is on the ground.
    THRONG_HEIGHT_STATE_FALLING = 1,    ///< The agent is falling, has been thrown, or is dropping from a ledge.
    THRONG_HEIGHT_STATE_FLYING = 2,     ///< The agent is flying.
    THRONG_HEIGHT_STATE_DIVING = 3,     ///< The agent has left its flight height to attack.
    THRONG_HEIGHT_STATE_PULLING_UP = 4, ///< The agent is returning to its flight height after a dive.
    THRONG_HEIGHT_STATE_CLIMBING = 5,   ///< The agent is climbing a pile, or from a pile onto a wall.
    THRONG_HEIGHT_STATE_BRACED = 6,     ///< The agent is part of a pile, and others climb on it.
    THRONG_HEIGHT_STATE_OVER_WALL = 7,  ///< The agent is crossing the top of a wall.
};

/// The lower-case name of a height state, or null past the last.
THRONG_API const char *throng_height_state_name(throng_height_state state);

/// An agent's flight, fall or climb.
typedef struct throng_height_panel {
    throng_height_state state;  ///< The agent's vertical state.
    float planned_rise;         ///< Metres from the agent's feet up to the height that it wants; negative for down.
    float wall_rise;            ///< In a pile: metres from the agent's feet up to the top of the wall.
    throng_bool flies_straight; ///< Whether a flyer has found a free straight line to its goal.
    uint32_t reserved[8];       ///< Reserved for later versions.
} throng_height_panel;

/// The world's targets. throng_targets_list and throng_target_get_state give each one and its slot.
typedef struct throng_targets_panel {
    int32_t registered;   ///< How many targets there are.
    int32_t active;       ///< How many targets hold a slot, and so are chased.
    int32_t max_active;   ///< How many targets can hold a slot.
    uint32_t reserved[4]; ///< Reserved for later versions.
} throng_targets_panel;

/// The size of `why` in throng_inspection, in bytes, with its terminating zero.
#define THRONG_WHY_SIZE 256

/// Every panel of a debugger.
typedef struct throng_inspection {
    uint32_t size; ///< The size of this struct. Set it before the call.
    /// The world's behaviour isolation. Show a warning unless it is THRONG_ISOLATE_NOTHING.
    throng_isolation isolation;
    throng_targets_panel targets; ///< The world's targets.
    throng_bool has_agent;        ///< Whether the fields below are filled.
    /// Whether there is a step to show. There is none for a new agent, nor between a change to the capacity, the rules,
    /// the surface or the chased targets and the next step. What only a step computes is then zero.
    throng_bool traced;
    /// Whether the agent skipped the last step's update, because of its level of detail or its sleep. The panels then
    /// show what an update would have found.
    throng_bool coasted;
    throng_intent_panel intent;       ///< What the agent is trying to do.
    throng_facing_panel facing;       ///< Which way the agent turns.
    throng_steering_panel steering;   ///< What steers the agent.
    throng_dormancy_panel dormancy;   ///< How near the agent is to sleep.
    throng_surrender_panel surrender; ///< How near the agent is to giving up in a crush.
    throng_flow_panel flow;           ///< The agent's route.
    char why[THRONG_WHY_SIZE];        ///< One sentence on why the agent is not moving, or is going where it is.
    throng_stance_panel stance;       ///< The agent's attacker and leash.
    throng_height_panel height;       ///< The agent's flight, fall or climb.
} throng_inspection;

/// Fills the panels for an agent. With a null id it fills only those about the world.
THRONG_API throng_status throng_world_inspect(const throng_world *world, throng_agent_id agent,
                                              throng_inspection *inspection, throng_error *error);

/// The functions that draw overlays. Any of them may be null. They are called on the calling thread, and must not
/// change the world. Colours are 0xRRGGBBAA. Shapes lie at the height of the ground, so draw them with a depth bias.
typedef struct throng_overlay_hooks {
    /// Draws a straight line.
    void (*line)(throng_vec3 from, throng_vec3 to, uint32_t colour, void *context);
    /// Draws a horizontal arc, from one yaw up to a greater one. A whole turn is a circle.
    void (*arc)(throng_vec3 centre, float radius, float from_yaw, float to_yaw, uint32_t colour, void *context);
    /// Draws a filled convex polygon, whose corners run anticlockwise as seen from above.
    void (*fill)(const throng_vec3 *corners, int32_t count, uint32_t colour, void *context);
    /// Draws a short text.
    void (*label)(throng_vec3 at, const char *text, uint32_t colour, void *context);
    /// Passed to each of the functions.
    void *context;
} throng_overlay_hooks;

/// Which overlays to draw. Start from throng_default_overlay_def.
typedef struct throng_overlay_def {
    uint32_t size;              ///< The size of this struct, set by its default function.
    throng_bool all_agents;     ///< Whether to draw the agent overlays for all agents, instead of the selected ones.
    throng_overlay_hooks hooks; ///< The functions that draw the shapes.
    throng_vec3 view_centre;    ///< The middle of the square to draw in.
    float view_reach;           ///< Half the square's side, in metres. Agents, cells and walls outside it are left out.
    throng_bool steering;       ///< A labelled arrow for each behaviour, the final steering and the desired facing.
    float steering_scale;       ///< Scales the steering arrows. At 1, full steering is 2 m long.
    throng_bool flow_cell;      ///< The agent's cell, its open and closed links, and the flow there.
    throng_bool standoff;       ///< A dotted line to the standoff point.
    throng_bool velocity;       ///< An arrow along the velocity.
    float velocity_length;      ///< The length of the velocity arrow, in metres.
    /// The reach of personal space, and the part of the neighbour grid that the agent searches.
    throng_bool personal_space;
    throng_bool dormancy;  ///< A tint on sleeping agents, and a ring that fills as an agent nears sleep.
    throng_bool colliders; ///< The level's colliders.
    throng_bool modifiers; ///< The outlines of flow modifiers: red when blocked, orange when costly, green when free.
    throng_bool surface;   ///< The walkable cells, coloured by island, and the walls.
    throng_bool field_distances;  ///< A field's distances, as bands of colour.
    throng_bool field_directions; ///< A field's directions, as arrows.
    /// The target whose field is drawn. Null for the field that the first selected agent follows.
    throng_target_id field_target;
    float field_radius; ///< The size of body that the field of `field_target` is for, in metres.
    throng_bool play;   ///< Props, trigger volumes, turrets, projectiles, spawners, links and orders.
    /// The recycler's three zones round each player, the arc that it places agents in, and its forward direction.
    throng_bool recycler;
    throng_bool labels;  ///< Whether arrows and zones are labelled.
    throng_bool stance;  ///< An agent's sight, its leash and trail, its attacker, and its calls for help.
    throng_bool heights; ///< The planned height and the course of a flyer or a climber, and the columns of the piles.
    uint32_t reserved;   ///< Reserved for later versions.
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

/// Draws the overlays: the level's first, and then the agents'. It skips selected agents that have died, and a field
/// that does not exist. `stride` is in bytes.
THRONG_API throng_status throng_world_draw_overlays(const throng_world *world, const throng_overlay_def *def,
                                                    const throng_agent_id *selected, size_t stride, int32_t count,
                                                    throng_error *error);

#endif
