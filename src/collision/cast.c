// Rays and swept spheres against facets. A sphere hits a triangle where a ray hits the triangle inflated by the radius:
// a slab over its face, and a capsule round each edge. The arithmetic is in doubles, so that a long ray still finds a
// thin post.
#include "collision/cast.h"

// A ray still hits a triangle this far outside it, in barycentric terms, so that none slips through a shared edge.
#define EDGE_TOLERANCE 1e-6

typedef struct dvec3 {
    double x, y, z;
} dvec3;

static dvec3 to_dvec3(vec3 v) { return (dvec3){v.x, v.y, v.z}; }
static vec3 to_vec3(dvec3 v) { return (vec3){(float)v.x, (float)v.y, (float)v.z}; }
// a + b * factor
static dvec3 add_scaled(dvec3 a, dvec3 b, double factor)
{
    return (dvec3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}
static dvec3 scaled(dvec3 v, double factor) { return (dvec3){v.x * factor, v.y * factor, v.z * factor}; }
static double dot(dvec3 a, dvec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static dvec3 cross(dvec3 a, dvec3 b)
{
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A sphere that is swept from the origin, and its earliest touch so far.
typedef struct sweep_state {
    dvec3 delta;
    double radius;   // of the sphere and the facet together
    double fraction; // of the first touch so far
    dvec3 closest;   // the point of the triangle itself that is nearest to that touch
    dvec3 normal;    // not normalised
    bool touched;
} sweep_state;

// Keeps a touch if it is the earliest so far. Of touches at the same fraction, as at the start, the nearest wins.
static void keep_earliest_touch(sweep_state *self, double fraction, dvec3 closest, dvec3 normal)
{
    if (fraction > self->fraction ||
        (self->touched && fraction == self->fraction && dot(closest, closest) >= dot(self->closest, self->closest)))
        return;
    *self = (sweep_state){self->delta, self->radius, fraction, closest, normal, true};
}

// The first fraction of `delta` at which a point that moves from `start` is within `radius` of the origin; negative for
// never.
static double ray_enters_sphere(dvec3 start, dvec3 delta, double radius)
{
    double outside = dot(start, start) - radius * radius, closing = -dot(start, delta);
    if (outside <= 0) return 0;
    double discriminant = closing * closing - dot(delta, delta) * outside;
    return closing > 0 && discriminant >= 0 ? outside / (closing + sqrt(discriminant)) : -1;
}

// Sweeps against the corner `from`, and the cylinder round the edge. The corner `to` is left to the next edge.
static void sweep_edge(sweep_state *self, dvec3 from, dvec3 to)
{
    double fraction = ray_enters_sphere(scaled(from, -1), self->delta, self->radius);
    if (fraction >= 0) keep_earliest_touch(self, fraction, from, add_scaled(scaled(self->delta, fraction), from, -1));
    dvec3 edge = add_scaled(to, from, -1);
    double squared = dot(edge, edge);
    if (squared == 0) return;
    double start = -dot(from, edge) / squared, rate = dot(self->delta, edge) / squared;
    fraction = ray_enters_sphere(add_scaled(scaled(from, -1), edge, -start), add_scaled(self->delta, edge, -rate),
                                 self->radius);
    if (fraction < 0 || start + rate * fraction < 0 || start + rate * fraction > 1) return;
    dvec3 closest = add_scaled(from, edge, start + rate * fraction);
    keep_earliest_touch(self, fraction, closest, add_scaled(scaled(self->delta, fraction), closest, -1));
}

// Sweeps against the inside of a triangle, from either side.
static void sweep_face(sweep_state *self, dvec3 a, dvec3 b, dvec3 c)
{
    dvec3 first = add_scaled(b, a, -1), second = add_scaled(c, a, -1), area = cross(first, second);
    double squared = dot(area, area);
    if (squared == 0) return;
    dvec3 normal = scaled(area, (dot(a, area) > 0 ? -1 : 1) / sqrt(squared));
    double height = -dot(a, normal), closing = -dot(self->delta, normal), fraction = 0;
    if (height > self->radius) {
        if (closing <= 0) return;
        fraction = (height - self->radius) / closing;
    }
    dvec3 closest = add_scaled(scaled(self->delta, fraction), normal, closing * fraction - height),
          offset = add_scaled(closest, a, -1);
    double u = dot(cross(offset, second), area) / squared, v = dot(cross(first, offset), area) / squared;
    if (u >= -EDGE_TOLERANCE && v >= -EDGE_TOLERANCE && u + v <= 1 + EDGE_TOLERANCE)
        keep_earliest_touch(self, fraction, closest, normal);
}

// Gives the touch, if any, as a hit on the surface of a facet of this radius.
static bool finish_sweep(const sweep_state *self, float radius, sweep_hit *found)
{
    if (!self->touched) return false;
    vec3 normal = vec3_normalize(to_vec3(self->normal));
    if (vec3_dot(normal, normal) == 0) normal = (vec3){0, 1, 0};
    *found = (sweep_hit){(float)self->fraction, vec3_add(to_vec3(self->closest), vec3_scale(normal, radius)), normal};
    return true;
}

bool thg_sweep_capsule(vec3 low, vec3 high, float capsule_radius, vec3 delta, float radius, sweep_hit *found)
{
    sweep_state self = {to_dvec3(delta), (double)radius + capsule_radius, .fraction = 1};
    sweep_edge(&self, to_dvec3(low), to_dvec3(high));
    sweep_edge(&self, to_dvec3(high), to_dvec3(high));
    return finish_sweep(&self, capsule_radius, found);
}

bool thg_sweep_facet(const facet *facet, vec3 delta, float radius, float max_fraction, sweep_hit *found)
{
    sweep_state self = {to_dvec3(delta), (double)radius + facet->radius, .fraction = max_fraction};
    dvec3 a = to_dvec3(facet->a), b = to_dvec3(facet->b), c = to_dvec3(facet->c);
    sweep_face(&self, a, b, c);
    if (self.radius > 0 && !self.touched) {
        sweep_edge(&self, a, b);
        sweep_edge(&self, b, c);
        sweep_edge(&self, c, a);
    }
    return finish_sweep(&self, facet->radius, found);
}

typedef struct collider_cast {
    collider_search search;
    float radius;
    const collider *hit;
    sweep_hit first;
} collider_cast;

// Keeps a hit if it is the earliest so far, and shortens the search to it. Ties go to the lower collider index.
static void keep_earliest_hit(collider_cast *self, const collider *owner, sweep_hit found)
{
    if (self->hit &&
        (found.fraction > self->first.fraction || (found.fraction == self->first.fraction && owner >= self->hit)))
        return;
    self->hit = owner;
    self->first = found;
    self->search.sweep.max_fraction = found.fraction;
}

static void cast_against_facet(collider_search *search, const facet *found)
{
    collider_cast *self = (collider_cast *)search;
    sweep_hit touch;
    if (thg_sweep_facet(found, search->sweep.delta, self->radius, 1, &touch))
        keep_earliest_hit(self, found->owner, touch);
}

// The search's filter. A cast that starts inside a box or a solid hits it at once, and its facets are skipped.
static bool hit_if_inside(collider_search *search, const collider *found)
{
    if (!collider_contains(found, search->origin, (vec3){0, 0, 0})) return true;
    vec3 back = vec3_normalize(vec3_scale(search->sweep.delta, -1));
    keep_earliest_hit((collider_cast *)search, found,
                      (sweep_hit){.normal = vec3_dot(back, back) > 0 ? back : (vec3){0, 1, 0}});
    return false;
}

const collider *thg_colliders_cast(const collider_set *set, const throng_cast_def *def, sweep_hit *first)
{
    swept_box sweep = {
        .delta = vec3_sub(def->to, def->from), .half_extents = vec3_splat(def->radius), .max_fraction = 1};
    collider_cast self = {
        {def->from, sweep, def->mask, COLLIDERS_ALL, def->triggers, cast_against_facet, hit_if_inside},
        .radius = def->radius};
    if (set->count) thg_search_colliders(set, &self.search);
    *first = self.first;
    return self.hit;
}
