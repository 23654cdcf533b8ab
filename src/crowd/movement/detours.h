// Detours round obstacles that routes do not know: props, the bodies of other targets, and colliders that came after
// the bake. An agent that walks into one traces its outline both ways, takes the shorter, and follows the outline until
// its own way leads clear. A detour's only state is STEERING_DETOURING, and its side in STATUS_PASSES_LEFT.
#ifndef THRONG_CROWD_MOVEMENT_DETOURS_H
#define THRONG_CROWD_MOVEMENT_DETOURS_H

#include "crowd/crowd.h"

// The longest outline, in metres, that an agent follows. It presses on an obstacle whose ends are both farther.
#define MAX_DETOUR_LENGTH 40.0f

// The side of an obstacle on which an agent passes.
typedef enum detour_side { DETOUR_LEFT = -1, DETOUR_NONE, DETOUR_RIGHT } detour_side;

// Starts a detour, if there is one, for a body that an obstacle has just pushed back along the unit vector `outward`.
// The body's velocity must still be the one with which it came. Only the body and its own steering state are written.
void thg_meet_obstacle(const crowd *crowd, const crowd_step *step, body *body, steering_state *steering, vec2 outward);

// Turns `direction`, the unit vector that a detouring body wants to go along, so that it follows the obstacle.
// `interval` is the seconds until the next call. Returns the side to go on with, or DETOUR_NONE when the detour is
// over.
detour_side thg_follow_detour(const crowd *crowd, const crowd_step *step, const body *body, float interval,
                              vec2 *direction);

#endif
