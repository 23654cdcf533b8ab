// What the last step worked out for one agent. The kernels keep none of it: tracing runs their scalar form again, on
// the state that the step started from.
#ifndef THRONG_CROWD_STEERING_TRACE_H
#define THRONG_CROWD_STEERING_TRACE_H

#include "crowd/crowd.h"

// Steering above this, once smoothed, counts as wanting to move.
#define WANTING_THRESHOLD 0.1f

// Why a sleeper woke.
enum {
    WAKE_DISPLACED = 1,
    WAKE_CONE_CLEAR = 2,
    WAKE_NEIGHBOUR_MOVING = 4,
    WAKE_PROBE = 8,
};

// One agent's last update, as the inspector shows it.
typedef struct agent_trace {
    body body_before, body_after; // `body_after` has not yet moved, nor met targets and walls
    steering_state steering_before, steering_after;
    // False when the agent coasted between two updates. The other fields then say what an update would have found.
    bool due;
    bool was_asleep;       // the agent began the step asleep, so only the wake conditions were checked
    uint32_t wake_reasons; // WAKE_ bits

    bool has_goal;
    int32_t zone;                                   // ZONE_ value
    float goal_distance;                            // metres, in a straight line
    float remaining;                                // metres along the route to the standoff point; negative inside it
    vec2 to_standoff;                               // metres from `body_before`
    uint32_t skipped_by_lod;                        // one bit for each behaviour
    vec2 contributions[BEHAVIOUR_COUNT];            // weighted; 1 is max speed
    vec2 control;                                   // the part of holding position and of external steering
    vec2 steering;                                  // the final steering, after giving way; 1 is max speed
    float wanted_speed, allowed_speed, slide_speed; // m/s: before and after headway, and along the blocker
    int32_t blocker_index;                          // of the id of the body that limits its speed, or -1
    bool blocker_is_oncoming;
    bool is_passed; // the agent stands, and steps aside for a friend
    float crowding; // bodies within the counting radius; smaller ones count for less

    int32_t facing_source;                                // the behaviour that claimed the goal facing, or -1
    vec2 goal_facing, movement_direction, desired_facing; // unit vectors, or zero

    float anchor_distance; // metres
    bool held_back;        // the agent made less than half the speed that it wanted
} agent_trace;

// Traces the agent whose id has this index. `step` is the last step's. False when the agent took no part in it.
bool thg_crowd_trace(const crowd *crowd, const crowd_step *step, uint32_t agent_index, agent_trace *trace);

#endif
