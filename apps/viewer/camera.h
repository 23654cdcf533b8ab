// The viewer's camera, which circles a point.
#ifndef THRONG_VIEWER_CAMERA_H
#define THRONG_VIEWER_CAMERA_H

#include "world_helpers.h"

typedef struct camera {
    vec3 focus;
    float yaw, pitch; // Of the eye as seen from the focus.
    float distance;   // Metres. From above, it sets the scale in the same way.
    bool top_down;    // Whether it looks straight down, with no perspective.
} camera;

// A camera in a viewport.
typedef struct lens {
    throng_view view;
    vec3 eye, forward, right, up, focus;
    float width, height; // In pixels.
    float distance;
    // At a depth along `forward`, a pixel is `pixel_size + pixel_growth * depth` metres.
    float pixel_size, pixel_growth;
} lens;

typedef struct ray {
    vec3 from, way;
} ray;

// Brings it within its limits.
void camera_limit(camera *self);

// Moves it to take in a box.
void camera_frame(camera *self, vec3 min, vec3 max, float aspect);

lens lens_of(const camera *self, float width, float height);

static inline float lens_pixel_at(const lens *self, vec3 point)
{
    return self->pixel_size + self->pixel_growth * dot(sub(point, self->eye), self->forward);
}

// Pixels count from the top left. False for a point behind the eye.
bool lens_project(const lens *self, vec3 point, throng_pixel *pixel);
ray lens_ray(const lens *self, throng_pixel pixel);

// Where a ray meets a level plane, or a far point on it if it does not.
vec3 ray_at_height(ray line, float height);

#endif
