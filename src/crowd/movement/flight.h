// Flight. A flyer steers on the ground plane as a walker does. Ten times a second it also plans a height, from the room
// that it finds on the way ahead, and decides whether to leave the route on the ground for a straight line.
#ifndef THRONG_CROWD_MOVEMENT_FLIGHT_H
#define THRONG_CROWD_MOVEMENT_FLIGHT_H

#include "crowd/crowd.h"

// Seconds between a flyer's plans.
#define FLIGHT_PLAN_INTERVAL 0.1f
// A flyer is at its height when it is within this many metres of it.
#define HEIGHT_TOLERANCE 0.15f

extern const throng_param_table thg_flight_table;

// Whether agents of an archetype choose their own height in the air.
static inline bool flies_by_itself(const throng_archetype_def *def)
{
    return def->flying && !def->immovable && !def->passive;
}

// Whether a flyer looks for straight ways over walls, instead of keeping to the routes on the ground.
static inline bool takes_shortcuts(const throng_flight_profile *flight)
{
    return flight->hover_height.max > 0 || flight->ceiling > 0;
}

// Whether a flyer leaves its height to reach what it attacks.
static inline bool dives_to_strike(const throng_archetype_def *def)
{
    return flies_by_itself(def) && def->flight.dives && (def->attack.swing.enabled || def->attack.contact.enabled);
}

static inline bool is_flight_mode(int32_t mode) { return mode >= VERTICAL_CRUISING && mode <= VERTICAL_PULLING_UP; }

// Whether any live agent flies by itself.
bool thg_crowd_has_flyers(const crowd *crowd);

// Where a flyer stands in relation to its hostile, or else to the prey that it is aware of.
typedef struct strike_approach {
    float gap; // Metres between the two bodies, on the ground plane.
    float y;   // The height nearest to the flyer's cruising height from which it can strike.
} strike_approach;

// False when the flyer has nothing to strike.
bool thg_find_strike_approach(const crowd *crowd, int32_t slot, strike_approach *approach);

// Lets this step's share of the flyers plan. The agents' aerial states must be allocated.
void thg_crowd_plan_flights(crowd *crowd, const crowd_step *step);

// Moves a flyer for one step toward the height that it has planned. `at` is where its move ends on the ground plane.
void thg_fly_to_height(const crowd *crowd, const crowd_step *step, body *body, world_pos at);

// Whether a flyer that meets a wall should follow its outline: it is not about to clear the wall, and has no route.
bool thg_flyer_needs_detour(const crowd *crowd, const crowd_step *step, const body *body,
                            const steering_state *steering);

#endif
