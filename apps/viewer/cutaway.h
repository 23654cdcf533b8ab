// The cutaway: a height above which the level is not drawn, so that roofs and upper floors do not hide the crowd.
#ifndef THRONG_VIEWER_CUTAWAY_H
#define THRONG_VIEWER_CUTAWAY_H

#include "world_helpers.h"

// In metres: the most that a cut lies above the floor that it is made for, and how far a key moves it.
#define CUT_ABOVE_FLOOR 2.2f
#define CUT_STEP 0.5f

// A zeroed cutaway cuts nothing.
typedef struct cutaway {
    bool is_set; // Whether the user has chosen `height`.
    float height;
    bool follows;          // Whether to cut by itself over what the camera follows, when no height is set.
    bool is_dismissed;     // Whether the user has switched that cut off, until the subject next leaves cover.
    float ceiling_height;  // That cut.
    float ceiling_seconds; // How much longer it lasts unless a ceiling is found again.
} cutaway;

// The height of the cut, or INFINITY when there is none.
float cutaway_height(const cutaway *self);

void cutaway_set_height(cutaway *self, float height);
void cutaway_switch_off(cutaway *self);

// Looks for a ceiling over the feet of what the camera follows, in a frame of this length.
void cutaway_follow(cutaway *self, const throng_world *world, vec3 feet, float seconds);

// The height of the first collider over a body's feet, or INFINITY under the sky.
float ceiling_over(const throng_world *world, vec3 feet);

#endif
