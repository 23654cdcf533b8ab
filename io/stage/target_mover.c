#include "stage/target_mover.h"

#include "support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PI 3.14159265358979323846

// The C library's atan2 differs between systems, and a yaw joins the world's hash. Three halvings of the angle leave
// one small enough for the series.
static float yaw_of(double x, double z)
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

void thg_io_mover_free(mover *self)
{
    free(self->corners);
    self->corners = NULL;
    self->corner_count = self->leg = 0;
    self->along = self->length = 0;
}

void thg_io_mover_restart(mover *self, const target_motion *motion)
{
    thg_io_mover_free(self);
    self->motion = *motion;
}

static bool make_room(mover *self, int32_t count)
{
    thg_io_mover_free(self);
    self->corners = thg_io_allocate_zeroed((size_t)count, sizeof *self->corners);
    return self->corners != NULL;
}

static void measure(mover *self, int32_t count)
{
    self->corner_count = count;
    for (int32_t i = 1; i < count; i++) self->length += distance(self->corners[i - 1], self->corners[i]);
}

bool thg_io_mover_validate_loaded(mover *self)
{
    for (int32_t i = 0; i < self->corner_count; i++)
        if (!(distance(self->corners[i], (throng_vec3){0, 0, 0}) <= 2 * THRONG_MAX_COORDINATE)) return false;
    measure(self, self->corner_count);
    return self->leg >= 0 && (self->leg < self->corner_count || !self->leg) && self->along >= 0 &&
           self->along <= self->length;
}

static throng_status plan_path(mover *self, throng_vec3 start, throng_error *error)
{
    const point_list *path = &self->motion.path;
    if (!make_room(self, path->count + 2)) return NO_MEMORY(error);
    self->corners[0] = self->corners[path->count + 1] = start;
    memcpy(self->corners + 1, path->points, (size_t)path->count * sizeof *path->points);
    measure(self, path->count + 2);
    return THRONG_OK;
}

static throng_status follow_field(mover *self, throng_field *field, throng_vec3 goal, throng_vec3 start,
                                  throng_error *error)
{
    throng_route route = {.size = sizeof route};
    TRY(throng_field_build_from(field, goal, start, error));
    TRY(throng_field_route(field, start, NULL, 0, &route, error));
    if (!route.point_count) return THRONG_OK;
    if (!make_room(self, route.point_count)) return NO_MEMORY(error);
    TRY(throng_field_route(field, start, self->corners, route.point_count, &route, error));
    measure(self, route.point_count);
    return THRONG_OK;
}

// The goal drawn may lie past a gap too narrow for the body. The next step then draws another.
static throng_status plan_roam(mover *self, const throng_surface *surface, const throng_target_def *def,
                               throng_error *error)
{
    throng_vec3 start, goal;
    throng_field_def field_def = throng_default_field_def();
    field_def.radius = def->destination ? 0 : def->radius;
    TRY(throng_surface_nearest_point(surface, def->position, field_def.radius, 2 + def->radius, &start, error));
    TRY(throng_surface_random_point(surface, start, field_def.radius, random_next(&self->random), &goal, error));
    throng_field *field;
    TRY(throng_field_create(surface, &field_def, &field, error));
    throng_status status = follow_field(self, field, goal, start, error);
    throng_field_destroy(field);
    return status;
}

// The last leg of a path leads back to its start, and only a loop takes it.
static int32_t leg_count(const mover *self)
{
    return self->corner_count - (self->motion.roam || self->motion.loop ? 1 : 2);
}

static throng_vec3 walk(mover *self, double metres)
{
    bool circling = self->motion.loop && !self->motion.roam && self->length > 0;
    self->along += circling ? fmod(metres, self->length) : metres;
    for (;; self->leg++) {
        if (self->leg >= leg_count(self) && circling) self->leg = 0;
        throng_vec3 from = self->corners[self->leg];
        if (self->leg >= leg_count(self)) {
            self->along = 0;
            return from;
        }
        throng_vec3 to = self->corners[self->leg + 1];
        double length = distance(from, to);
        if (self->along < length) {
            double share = self->along / length;
            return (throng_vec3){(float)(from.x + ((double)to.x - from.x) * share),
                                 (float)(from.y + ((double)to.y - from.y) * share),
                                 (float)(from.z + ((double)to.z - from.z) * share)};
        }
        self->along -= length;
    }
}

// Along the present leg, and not from the change of position, which a float rounds coarsely far from the origin.
static throng_vec3 velocity_of(const mover *self)
{
    if (self->leg >= leg_count(self)) return (throng_vec3){0, 0, 0};
    throng_vec3 from = self->corners[self->leg], to = self->corners[self->leg + 1];
    double scale = self->motion.speed / distance(from, to);
    return (throng_vec3){(float)(((double)to.x - from.x) * scale), (float)(((double)to.y - from.y) * scale),
                         (float)(((double)to.z - from.z) * scale)};
}

throng_status thg_io_mover_advance(mover *self, throng_world *world, throng_target_id target, float timestep,
                                   throng_error *error)
{
    bool travels = self->motion.speed > 0 && (self->motion.roam || self->motion.path.count);
    if (!travels && !self->under_way) return THRONG_OK;
    throng_target_def def = throng_default_target_def();
    TRY(throng_target_get(world, target, &def, error));
    const throng_surface *surface = throng_world_surface(world);
    if (travels && self->motion.roam && surface && self->leg >= leg_count(self))
        TRY(plan_roam(self, surface, &def, error));
    if (travels && !self->motion.roam && !self->corners) TRY(plan_path(self, def.position, error));

    throng_vec3 velocity = {0, 0, 0};
    if (travels && self->leg < leg_count(self)) {
        def.position = walk(self, (double)self->motion.speed * timestep);
        velocity = velocity_of(self);
    } else if (!self->under_way) {
        return THRONG_OK;
    }
    if (velocity.x != 0 || velocity.z != 0) def.yaw = yaw_of(velocity.x, velocity.z);
    self->under_way = velocity.x != 0 || velocity.y != 0 || velocity.z != 0;
    return thg_io_copy_world_error(world, throng_target_set_motion(world, target, def.position, velocity, def.yaw),
                                   error);
}
