// Chooses the height of the cutaway. The shaders and the picking read it from the viewport.
#include "cutaway.h"

// In metres: where the search for a ceiling starts above the feet, how far it reaches, and the gap left under one.
#define SEARCH_START 0.8f
#define SEARCH_REACH 60.0f
#define CEILING_GAP 0.1f
// The seconds that a cut outlasts its ceiling, so that it does not flicker under beams and in doorways.
#define HOLD_TIME 1.0f

float cutaway_height(const cutaway *self)
{
    if (self->is_set) return self->height;
    return self->follows && !self->is_dismissed && self->ceiling_seconds > 0 ? self->ceiling_height : INFINITY;
}

void cutaway_set_height(cutaway *self, float height)
{
    self->is_set = true;
    self->height = clamped(height, -THRONG_MAX_COORDINATE, THRONG_MAX_COORDINATE);
}

void cutaway_switch_off(cutaway *self)
{
    self->is_set = false;
    self->is_dismissed = self->ceiling_seconds > 0;
}

float ceiling_over(const throng_world *world, vec3 feet)
{
    throng_cast_def up = throng_default_cast_def(clamp_to_world(offset_y(feet, SEARCH_START)),
                                                 clamp_to_world(offset_y(feet, SEARCH_REACH)));
    throng_collider_hit hit = {.size = sizeof hit};
    throng_world_cast_colliders(world, &up, &hit, NULL);
    return hit.collider.generation && hit.distance > 0 ? hit.point.y : INFINITY;
}

void cutaway_follow(cutaway *self, const throng_world *world, vec3 feet, float seconds)
{
    float ceiling = ceiling_over(world, feet);
    if (ceiling < INFINITY) {
        self->ceiling_height = fminf(ceiling - CEILING_GAP, feet.y + CUT_ABOVE_FLOOR);
        self->ceiling_seconds = HOLD_TIME;
        return;
    }
    // A subject that has climbed to the cut must not be cut away itself.
    self->ceiling_seconds =
        feet.y + SEARCH_START < self->ceiling_height ? fmaxf(self->ceiling_seconds - seconds, 0) : 0;
    self->is_dismissed &= self->ceiling_seconds > 0;
}
