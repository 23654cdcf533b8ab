// Scene coordinates, and the frame that turns, mirrors and moves a scene on its way into a world.
#ifndef THRONG_TESTS_RIG_FRAME_H
#define THRONG_TESTS_RIG_FRAME_H

#include "throng/types.h"

#include <math.h>
#include <stdbool.h>

#define DEGREE (3.14159265358979323846 / 180)

// A point or a vector of a scene, in metres.
typedef struct point {
    double x, z;
} point;

#define ORIGIN ((point){0, 0})

static inline point point_add(point a, point b) { return (point){a.x + b.x, a.z + b.z}; }
static inline point point_sub(point a, point b) { return (point){a.x - b.x, a.z - b.z}; }
static inline double point_dot(point a, point b) { return a.x * b.x + a.z * b.z; }
static inline double point_length(point a) { return sqrt(point_dot(a, a)); }
static inline double distance(point a, point b) { return point_length(point_sub(a, b)); }

// The angle runs from +X toward +Z.
static inline point polar(double radius, double angle) { return (point){radius * cos(angle), radius * sin(angle)}; }

typedef struct frame {
    point x_axis, z_axis, origin; // of the scene, in the world
} frame;

// Mirrors Z if asked, turns, and then moves. Quarter turns are exact.
frame frame_make(double turn_deg, bool mirrored, point origin);

throng_vec3 frame_to_world(const frame *frame, point at);
point frame_to_scene(const frame *frame, throng_vec3 position);
point frame_vector_to_scene(const frame *frame, throng_vec3 vector);

#endif
