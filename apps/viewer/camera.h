// The viewer's orbit camera, and the projection between the world and the window.
#ifndef THRONG_VIEWER_CAMERA_H
#define THRONG_VIEWER_CAMERA_H

#include "throng/io.h"
#include "vector.h"

#include <stdbool.h>

typedef struct camera {
    vec3 focus;       // The point that the camera looks at and orbits.
    float yaw, pitch; // The direction from the focus to the eye.
    float distance;   // In metres, from the focus to the eye. In the top-down view it sets the scale instead.
    bool top_down;    // Whether the camera looks straight down, with no perspective.
} camera;

// A camera's projection onto a rectangle of the window.
typedef struct viewport {
    throng_view view;
    vec3 eye, forward, right, up, focus;
    float width, height; // In pixels.
    float top;           // How far down the window the viewport begins. Its left edge is the window's.
    float distance;
    // At a depth along `forward`, a pixel is `pixel_size + pixel_growth * depth` metres.
    float pixel_size, pixel_growth;
    float cut_height; // What lies above this height is neither drawn nor picked. INFINITY cuts nothing.
} viewport;

typedef struct ray {
    vec3 origin, direction;
} ray;

// Keeps the focus, the pitch and the distance within their limits.
void camera_clamp(camera *self);

// Moves the camera so that a box fills the view. `aspect` is the view's width over its height.
void camera_fit_box(camera *self, vec3 min, vec3 max, float aspect);

viewport camera_viewport(const camera *self, float width, float height, float top);

// The size in metres that one pixel covers at a point.
static inline float viewport_pixel_size_at(const viewport *self, vec3 point)
{
    return self->pixel_size + self->pixel_growth * dot(sub(point, self->eye), self->forward);
}

// Finds a point's pixel, counted from the viewport's top left. Returns false for a point behind the eye.
bool viewport_project(const viewport *self, vec3 point, throng_pixel *pixel);
ray viewport_ray(const viewport *self, throng_pixel pixel);

// Where a ray meets a horizontal plane, or a far point on that plane if the ray misses it.
vec3 ray_at_height(ray line, float height);

#endif
