// A sphere meets a triangle where a ray meets the triangle's swollen form: a slab over its face, and a capsule round
// each edge. The arithmetic is in doubles, so that a long ray still finds a thin post.
#include "collision/cast.h"

// A ray this share of a triangle outside it still hits, so that none slips between two that share an edge.
#define SEAM 1e-6

typedef struct exact {
    double x, y, z;
} exact;

static exact exact_of(vec3 v) { return (exact){v.x, v.y, v.z}; }
static vec3 rounded(exact v) { return (vec3){(float)v.x, (float)v.y, (float)v.z}; }
static exact plus(exact a, exact b, double times)
{
    return (exact){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}
static exact times(exact v, double factor) { return (exact){v.x * factor, v.y * factor, v.z * factor}; }
static double dot(exact a, exact b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static exact cross(exact a, exact b)
{
    return (exact){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

typedef struct sweep {
    exact along;
    double radius; // of the sphere and the facet together
    double share;  // of the first touch so far
    exact core;    // the point of the bare triangle that it was at
    exact normal;  // not of length 1
    bool touched;
} sweep;

// Of those that it starts in, the nearest counts.
static void note_touch(sweep *self, double share, exact core, exact normal)
{
    if (share > self->share ||
        (self->touched && share == self->share && dot(core, core) >= dot(self->core, self->core)))
        return;
    *self = (sweep){self->along, self->radius, share, core, normal, true};
}

// The first share at which a point that moves from `start` is within a radius of the origin; negative for never.
static double first_within(exact start, exact along, double radius)
{
    double outside = dot(start, start) - radius * radius, closing = -dot(start, along);
    if (outside <= 0) return 0;
    double root = closing * closing - dot(along, along) * outside;
    return closing > 0 && root >= 0 ? outside / (closing + sqrt(root)) : -1;
}

static void sweep_edge(sweep *self, exact from, exact to)
{
    double share = first_within(times(from, -1), self->along, self->radius);
    if (share >= 0) note_touch(self, share, from, plus(times(self->along, share), from, -1));
    exact edge = plus(to, from, -1);
    double squared = dot(edge, edge);
    if (squared == 0) return;
    double start = -dot(from, edge) / squared, rate = dot(self->along, edge) / squared;
    share = first_within(plus(times(from, -1), edge, -start), plus(self->along, edge, -rate), self->radius);
    if (share < 0 || start + rate * share < 0 || start + rate * share > 1) return;
    exact core = plus(from, edge, start + rate * share);
    note_touch(self, share, core, plus(times(self->along, share), core, -1));
}

static void sweep_face(sweep *self, exact a, exact b, exact c)
{
    exact first = plus(b, a, -1), second = plus(c, a, -1), area = cross(first, second);
    double squared = dot(area, area);
    if (squared == 0) return;
    exact normal = times(area, (dot(a, area) > 0 ? -1 : 1) / sqrt(squared));
    double height = -dot(a, normal), closing = -dot(self->along, normal), share = 0;
    if (height > self->radius) {
        if (closing <= 0) return;
        share = (height - self->radius) / closing;
    }
    exact core = plus(times(self->along, share), normal, closing * share - height), offset = plus(core, a, -1);
    double u = dot(cross(offset, second), area) / squared, v = dot(cross(first, offset), area) / squared;
    if (u >= -SEAM && v >= -SEAM && u + v <= 1 + SEAM) note_touch(self, share, core, normal);
}

static bool end_sweep(const sweep *self, float radius, sweep_hit *found)
{
    if (!self->touched) return false;
    vec3 normal = vec3_normalize(rounded(self->normal));
    if (vec3_dot(normal, normal) == 0) normal = (vec3){0, 1, 0};
    *found = (sweep_hit){(float)self->share, vec3_add(rounded(self->core), vec3_scale(normal, radius)), normal};
    return true;
}

bool thg_sweep_capsule(vec3 low, vec3 high, float capsule_radius, vec3 along, float radius, sweep_hit *found)
{
    sweep self = {exact_of(along), (double)radius + capsule_radius, .share = 1};
    sweep_edge(&self, exact_of(low), exact_of(high));
    sweep_edge(&self, exact_of(high), exact_of(high));
    return end_sweep(&self, capsule_radius, found);
}

bool thg_sweep_facet(const facet *facet, vec3 along, float radius, float limit, sweep_hit *found)
{
    sweep self = {exact_of(along), (double)radius + facet->radius, .share = limit};
    exact a = exact_of(facet->a), b = exact_of(facet->b), c = exact_of(facet->c);
    sweep_face(&self, a, b, c);
    if (self.radius > 0 && !self.touched) {
        sweep_edge(&self, a, b);
        sweep_edge(&self, b, c);
        sweep_edge(&self, c, a);
    }
    return end_sweep(&self, facet->radius, found);
}

typedef struct cast {
    collider_search search;
    float radius;
    const collider *hit;
    sweep_hit first;
} cast;

// Ties go to the lower index.
static void take_hit(cast *self, const collider *owner, sweep_hit found)
{
    if (self->hit &&
        (found.fraction > self->first.fraction || (found.fraction == self->first.fraction && owner >= self->hit)))
        return;
    self->hit = owner;
    self->first = found;
    self->search.sweep.max_fraction = found.fraction;
}

static void try_facet(collider_search *search, const facet *found)
{
    cast *self = (cast *)search;
    sweep_hit touch;
    if (thg_sweep_facet(found, search->sweep.delta, self->radius, 1, &touch)) take_hit(self, found->owner, touch);
}

static bool starts_outside(collider_search *search, const collider *found)
{
    if (!box_collider_contains(found, search->origin, (vec3){0, 0, 0})) return true;
    vec3 back = vec3_normalize(vec3_scale(search->sweep.delta, -1));
    take_hit((cast *)search, found, (sweep_hit){.normal = vec3_dot(back, back) > 0 ? back : (vec3){0, 1, 0}});
    return false;
}

const collider *thg_colliders_cast(const collider_set *set, const throng_cast_def *def, sweep_hit *first)
{
    swept_box beam = {
        .delta = vec3_sub(def->to, def->from), .half_extents = vec3_splat(def->radius), .max_fraction = 1};
    cast self = {{def->from, beam, def->mask, COLLIDERS_ALL, def->triggers, try_facet, starts_outside},
                 .radius = def->radius};
    if (set->count) thg_search_colliders(set, &self.search);
    *first = self.first;
    return self.hit;
}
