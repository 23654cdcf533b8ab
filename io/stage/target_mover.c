// Moves a target along a path, or from one random point of the level to the next.
#include "stage/target_mover.h"

#include "support/angles.h"
#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Returns atan2(x, z) with the same bits on every system, which the C library does not promise, since a yaw is part of
// the world's hash. Halving the angle three times leaves one small enough for a short Taylor series.
static float deterministic_atan2(double x, double z)
{
    double tangent = fabs(x) / (sqrt(x * x + z * z) + fabs(z));
    for (int i = 0; i < 2; i++) tangent /= 1 + sqrt(1 + tangent * tangent);
    double square = tangent * tangent;
    double angle = 8 * tangent * (1 - square * (1.0 / 3 - square * (1.0 / 5 - square * (1.0 / 7 - square / 9))));
    if (z < 0) angle = PI - angle;
    return (float)(x < 0 ? -angle : angle);
}

static double distance(throng_vec3 a, throng_vec3 b)
{
    double x = (double)b.x - a.x, y = (double)b.y - a.y, z = (double)b.z - a.z;
    return sqrt(x * x + y * y + z * z);
}

void thg_io_mover_free(target_mover *self)
{
    free(self->waypoints);
    self->waypoints = NULL;
    self->waypoint_count = self->segment = 0;
    self->segment_distance = self->length = 0;
}

void thg_io_mover_restart(target_mover *self, const target_motion *motion)
{
    thg_io_mover_free(self);
    self->motion = *motion;
}

// Replaces the polyline with space for `count` points.
static bool allocate_waypoints(target_mover *self, int32_t count)
{
    thg_io_mover_free(self);
    self->waypoints = thg_io_allocate_zeroed((size_t)count, sizeof *self->waypoints);
    return self->waypoints != NULL;
}

// Sets the number of the polyline's points, and computes its length.
static void measure_polyline(target_mover *self, int32_t count)
{
    self->waypoint_count = count;
    for (int32_t i = 1; i < count; i++) self->length += distance(self->waypoints[i - 1], self->waypoints[i]);
}

bool thg_io_mover_validate_loaded(target_mover *self)
{
    for (int32_t i = 0; i < self->waypoint_count; i++)
        if (!(distance(self->waypoints[i], (throng_vec3){0, 0, 0}) <= 2 * THRONG_MAX_COORDINATE)) return false;
    measure_polyline(self, self->waypoint_count);
    return self->segment >= 0 && (self->segment < self->waypoint_count || !self->segment) &&
           self->segment_distance >= 0 && self->segment_distance <= self->length;
}

static throng_status plan_path(target_mover *self, throng_vec3 start, throng_error *error)
{
    const point_list *path = &self->motion.path;
    if (!allocate_waypoints(self, path->count + 2)) return NO_MEMORY(error);
    self->waypoints[0] = self->waypoints[path->count + 1] = start;
    memcpy(self->waypoints + 1, path->points, (size_t)path->count * sizeof *path->points);
    measure_polyline(self, path->count + 2);
    return THRONG_OK;
}

// Plans the route from `start` to `goal`. If there is none, the polyline stays as it is.
static throng_status plan_route(target_mover *self, throng_field *field, throng_vec3 goal, throng_vec3 start,
                                throng_error *error)
{
    throng_route route = {.size = sizeof route};
    TRY(throng_field_build_from(field, goal, start, error));
    TRY(throng_field_route(field, start, NULL, 0, &route, error));
    if (!route.point_count) return THRONG_OK;
    if (!allocate_waypoints(self, route.point_count)) return NO_MEMORY(error);
    TRY(throng_field_route(field, start, self->waypoints, route.point_count, &route, error));
    measure_polyline(self, route.point_count);
    return THRONG_OK;
}

// Plans a route to a random point. That may lie beyond a gap too narrow for the target, and then the next step draws
// another.
static throng_status plan_roam(target_mover *self, const throng_surface *surface, const throng_target_def *def,
                               throng_error *error)
{
    throng_vec3 start, goal;
    throng_field_def field_def = throng_default_field_def();
    field_def.radius = def->destination ? 0 : def->radius;
    TRY(throng_surface_nearest_point(surface, def->position, field_def.radius, 2 + def->radius, &start, error));
    TRY(throng_surface_random_point(surface, start, field_def.radius, random_next(&self->random), &goal, error));
    throng_field *field;
    TRY(throng_field_create(surface, &field_def, &field, error));
    throng_status status = plan_route(self, field, goal, start, error);
    throng_field_destroy(field);
    return status;
}

// Returns the number of segments to travel. A path's last segment leads back to its start, and only a loop takes it.
static int32_t segment_count(const target_mover *self)
{
    return self->waypoint_count - (self->motion.roam || self->motion.loop ? 1 : 2);
}

// Advances along the polyline by a distance, and returns the new position.
static throng_vec3 advance_along(target_mover *self, double metres)
{
    bool is_looping = self->motion.loop && !self->motion.roam && self->length > 0;
    self->segment_distance += is_looping ? fmod(metres, self->length) : metres;
    for (;; self->segment++) {
        if (self->segment >= segment_count(self) && is_looping) self->segment = 0;
        throng_vec3 from = self->waypoints[self->segment];
        if (self->segment >= segment_count(self)) {
            self->segment_distance = 0;
            return from;
        }
        throng_vec3 to = self->waypoints[self->segment + 1];
        double length = distance(from, to);
        if (self->segment_distance < length) {
            double fraction = self->segment_distance / length;
            return (throng_vec3){(float)(from.x + ((double)to.x - from.x) * fraction),
                                 (float)(from.y + ((double)to.y - from.y) * fraction),
                                 (float)(from.z + ((double)to.z - from.z) * fraction)};
        }
        self->segment_distance -= length;
    }
}

// Returns the velocity along the current segment. It is not derived from the change of position, which a float rounds
// coarsely far from the origin.
static throng_vec3 current_velocity(const target_mover *self)
{
    if (self->segment >= segment_count(self)) return (throng_vec3){0, 0, 0};
    throng_vec3 from = self->waypoints[self->segment], to = self->waypoints[self->segment + 1];
    double scale = self->motion.speed / distance(from, to);
    return (throng_vec3){(float)(((double)to.x - from.x) * scale), (float)(((double)to.y - from.y) * scale),
                         (float)(((double)to.z - from.z) * scale)};
}

throng_status thg_io_mover_advance(target_mover *self, throng_world *world, throng_target_id target, float timestep,
                                   throng_error *error)
{
    bool has_route = self->motion.speed > 0 && (self->motion.roam || self->motion.path.count);
    if (!has_route && !self->is_moving) return THRONG_OK;
    throng_target_def def = {.size = sizeof def};
    TRY(throng_target_get(world, target, &def, error));
    const throng_surface *surface = throng_world_surface(world);
    if (has_route && self->motion.roam && surface && self->segment >= segment_count(self))
        TRY(plan_roam(self, surface, &def, error));
    if (has_route && !self->motion.roam && !self->waypoints) TRY(plan_path(self, def.position, error));

    throng_vec3 velocity = {0, 0, 0};
    if (has_route && self->segment < segment_count(self)) {
        def.position = advance_along(self, (double)self->motion.speed * timestep);
        velocity = current_velocity(self);
    } else if (!self->is_moving) {
        return THRONG_OK;
    }
    if (velocity.x != 0 || velocity.z != 0) def.yaw = deterministic_atan2(velocity.x, velocity.z);
    self->is_moving = velocity.x != 0 || velocity.y != 0 || velocity.z != 0;
    return thg_io_copy_world_error(world, throng_target_set_motion(world, target, def.position, velocity, def.yaw),
                                   error);
}
