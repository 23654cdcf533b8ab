// The parameter tables of an archetype's def, with its movement and behaviour profiles.
#include "crowd/storage/archetypes.h"

#include "base/error.h"
#include "crowd/movement/climbing.h"
#include "crowd/movement/flight.h"
#include "crowd/steering/behaviours.h"

const char *const thg_orientation_names[4] = {"blend", "goal", "velocity", NULL};

#define OWNER throng_movement_profile
static const throng_param movement_rows[] = {
    NAME_ROW(name, "The profile's name, shown by the inspector."),
    RANGE_ROW(max_speed, "m/s", 3.5, 0, 200, "The speed of an agent that nothing holds back."),
    RANGE_ROW(acceleration, "m/s^2", 30, 0.01, 10000, "The fastest gain of speed while steering."),
    RANGE_ROW(braking, "m/s^2", 30, 0.01, 10000, "The fastest loss of speed when nothing steers."),
    RANGE_ROW(steering_response, "1/s", 15, 0.1, 120, "How fast velocity follows steering. Lower feels heavier."),
    RANGE_ROW(max_turn_speed_deg, "deg/s", 540, 0, 7200, "The fastest that the body turns."),
    RANGE_ROW(max_turn_acceleration_deg, "deg/s^2", 3600, 1, 1000000, "The fastest change of turn speed."),
    ENUM_ROW(orientation, THRONG_FACE_BLEND, thg_orientation_names,
             "What to face: the goal, the movement, or a blend."),
    FLOAT_ROW(goal_weight, "", 1, 0, 100, "The goal's part in a blended facing."),
    FLOAT_ROW(velocity_weight, "", 0.7, 0, 100, "The movement's part in a blended facing."),
    OPAQUE_ROW(reserved),
};
static const throng_param_table movement_table = GROUP_TABLE("movement_profile", movement_rows, NULL);
#undef OWNER

#define OWNER throng_archetype_def
static const throng_param archetype_rows[] = {
    OPAQUE_ROW(size),
    NAME_ROW(name, "Shown in traces and by the inspector."),
    FLOAT_ROW(radius, "m", 0.4, MIN_AGENT_RADIUS, MAX_AGENT_RADIUS, "The body's radius."),
    FLOAT_ROW(height, "m", 1.8, 0.01, 1000,
              "The body's height. Bodies pass if their heights do not overlap, a walker's top quarter aside."),
    FLOAT_ROW(mass, "kg", 1, 0.001, 1e9, "The lighter of two bodies gives way more."),
    BOOL_ROW(immovable, 0, "Whether the agent stays where it is put. It neither steers nor is pushed."),
    BOOL_ROW(flying, 0, "Whether the agent flies. Colliders block a flyer, and the surface does not."),
    INT_ROW(layer, "", 0, 0, 31, "The agent's layer, for other archetypes' collision masks."),
    MASK_ROW(collision_mask, UINT32_MAX,
             "The layers of the agents that it collides with. Two agents collide only if each has the other's layer."),
    MASK_ROW(target_mask, UINT32_MAX, "The layers of the targets that the agent may choose."),
    GROUP_ROW(movement, movement_table, "How the agent moves."),
    GROUP_ROW(behaviour, thg_behaviour_profile_table, "How the agent steers."),
    FLOAT_ROW(health, "", 100, 0.001, 1e9, "The agent's full health."),
    GROUP_ROW(attack, thg_attack_table, "How the agent attacks. By default it is harmless."),
    GROUP_ROW(hitboxes, thg_hitboxes_table, "Parts of the body that a hit can report."),
    GROUP_ROW(animation, thg_animation_table, "The timing of the agent's animations."),
    BOOL_ROW(
        passive, 0,
        "Whether the agent never steers or attacks, like a pickup. It can still be pushed, hit and found by queries."),
    GROUP_ROW(flight, thg_flight_table, "How the agent flies, if it is flying."),
    GROUP_ROW(climbing, thg_climbing_table, "Whether the agent piles up against walls."),
};
const throng_param_table thg_archetype_def_table = DEF_TABLE("archetype_def", archetype_rows, passive, NULL);
#undef OWNER
