// A body's height cuts each facet down to an outline on the ground. The body, as a disc, moves in strides shorter than
// its radius, and after each is pushed out of the outlines that it overlaps, so its centre never reaches one.
#include "level/obstacles.h"

#include "level/cast.h"

// As shares of the radius: the longest stride, and the overlap that counts as none.
#define STRIDE_SHARE 0.5f
#define SLOP_SHARE 0.004f
// Outlines are gathered for this many strides at a time. With too many, the nearest are kept.
enum { STRIDES_A_LEG = 4, MOST_LEGS = 1024, MOST_EDGES = 160, MOST_PUSHES = 4 };

// A piece of an outline, swollen by a radius.
typedef struct edge {
    vec2 from, to;
    float radius;
} edge;

typedef struct outlines {
    facet_search search;
    const walker *body;
    vec2 centre; // from the search's origin, which is at the height of the feet
    float reach;
    bool skips_movers;
    bool seeks_cover, is_covered; // whether an outline is all round the centre, however far its edges are
    const collider *holder;       // a box that the body's middle is inside
    int32_t count;
    edge edges[MOST_EDGES];
} outlines;

// From the nearest point of an edge's core to a point.
static vec2 edge_offset(const edge *edge, vec2 point)
{
    vec2 along = vec2_sub(edge->to, edge->from), offset = vec2_sub(point, edge->from);
    return vec2_sub(
        offset,
        vec2_scale(along, clamp_float(vec2_dot(offset, along) / max_float(vec2_dot(along, along), 1e-12f), 0, 1)));
}

static float edge_distance(const edge *edge, vec2 point)
{
    return vec2_length(edge_offset(edge, point)) - edge->radius;
}

static void keep_edge(outlines *self, edge found)
{
    float distance = edge_distance(&found, self->centre);
    if (distance > self->reach) return;
    int32_t slot = self->count;
    if (slot < MOST_EDGES)
        self->count++;
    else
        for (int32_t i = 0; i < MOST_EDGES; i++) {
            float other = edge_distance(&self->edges[i], self->centre);
            if (other <= distance) continue;
            distance = other;
            slot = i;
        }
    if (slot < MOST_EDGES) self->edges[slot] = found;
}

// Keeps the part of a polygon whose height, times `sign`, is at least `level`. It gains at most one corner.
static int32_t clip_polygon(const vec3 *corners, int32_t count, float sign, float level, vec3 *kept)
{
    int32_t kept_count = 0;
    for (int32_t i = 0; i < count; i++) {
        vec3 from = corners[i], to = corners[(i + 1) % count];
        float before = from.y * sign - level, after = to.y * sign - level;
        if (before >= 0) kept[kept_count++] = from;
        if ((before >= 0) != (after >= 0)) kept[kept_count++] = vec3_lerp(from, to, before / (before - after));
    }
    return kept_count;
}

// The part of a capsule's core within the body's height is at its full radius, and each end shows as a smaller disc.
static void outline_capsule(outlines *self, const facet *found, float low, float high)
{
    vec3 ends[2] = {found->a, found->b};
    for (int i = 0; i < 2; i++) {
        float rise = found->b.y - found->a.y, level = clamp_float(ends[i].y, low, high);
        if (fabsf(rise) > 1e-4f)
            ends[i] = vec3_lerp(found->a, found->b, clamp_float((level - found->a.y) / rise, 0, 1));
    }
    float gap = fabsf(ends[0].y - clamp_float(ends[0].y, low, high));
    if (gap < (found->owner->flat_ends ? 1e-3f : found->radius))
        keep_edge(self,
                  (edge){vec3_planar(ends[0]), vec3_planar(ends[1]), sqrtf(found->radius * found->radius - gap * gap)});
}

// Of a convex polygon, seen from above.
static bool surrounds(const vec3 *corners, int32_t count, vec2 point)
{
    int32_t lefts = 0, rights = 0;
    for (int32_t i = 0; i < count; i++) {
        vec2 from = vec2_sub(vec3_planar(corners[i]), point),
             to = vec2_sub(vec3_planar(corners[(i + 1) % count]), point);
        lefts += from.x * to.z > from.z * to.x;
        rights += from.x * to.z < from.z * to.x;
    }
    return !lefts != !rights;
}

static void outline_facet(facet_search *search, const facet *found)
{
    outlines *self = (outlines *)search;
    const walker *body = self->body;
    float low = min_float(body->step + 1e-3f, body->height * 0.99f);
    if (found->radius > 0) {
        outline_capsule(self, found, low, body->height);
        return;
    }
    // A slope that can be walked rises under the body's rim without being in its way.
    float flatness = fabsf(vec3_unit(facet_normal(found)).y);
    if (flatness >= body->least_flat && body->step > 0)
        low += body->radius * sqrtf(max_float(1 - flatness * flatness, 0)) / flatness;
    vec3 corners[5] = {found->a, found->b, found->c}, above[4];
    int32_t count = clip_polygon(above, clip_polygon(corners, 3, 1, low, above), -1, -body->height, corners);
    for (int32_t i = 0; i < count; i++)
        keep_edge(self, (edge){vec3_planar(corners[i]), vec3_planar(corners[(i + 1) % count]), 0});
    if (self->seeks_cover) self->is_covered |= surrounds(corners, count, self->centre);
}

static vec3 middle_of(const outlines *self)
{
    return (vec3){self->centre.x, (min_float(self->body->step, self->body->height) + self->body->height) / 2,
                  self->centre.z};
}

static bool admit_collider(facet_search *search, const collider *found)
{
    outlines *self = (outlines *)search;
    if ((self->skips_movers && found->moved) || (found->spared & self->body->own_layer)) return false;
    if (!box_holds(found, search->origin, middle_of(self))) return true;
    self->holder = found;
    return false;
}

// With `only`, gathers that collider alone.
static void gather(outlines *self, vec2 centre, float reach, const collider *only)
{
    float half_height = self->body->height / 2;
    self->centre = centre;
    self->reach = reach;
    self->count = 0;
    self->holder = NULL;
    self->search.beam =
        (beam){.from = {centre.x, half_height, centre.z}, .half = {reach, half_height, reach}, .share = 1};
    if (!only)
        search_colliders(self->body->colliders, &self->search);
    else if (admit_collider(&self->search, only))
        search_collider(only, &self->search);
}

// Returns the body's place from the origin, which a float holds exactly.
static vec2 start_outlines(outlines *self, const walker *body, place at, bool skips_movers)
{
    const fixed whole_metres = ~((fixed)FIXED_PER_METRE - 1);
    place corner = {at.x & whole_metres, at.z & whole_metres, at.y};
    self->search = (facet_search){place_to_vec3(corner),      .layers = body->layers, .tag = body->tag,
                                  .triggers = body->triggers, .visit = outline_facet, .admit = admit_collider};
    self->body = body;
    self->skips_movers = skips_movers;
    self->seeks_cover = self->is_covered = false;
    return place_offset(corner, at);
}

// The distance to the nearest outline, and the way out of it.
static float nearest_outline(const outlines *self, vec2 point, vec2 *away)
{
    float least = INFINITY;
    *away = (vec2){0, 0};
    for (const edge *edge = self->edges; edge < self->edges + self->count; edge++) {
        vec2 offset = edge_offset(edge, point);
        float length = vec2_length(offset);
        if (length - edge->radius >= least) continue;
        least = length - edge->radius;
        vec2 across = {edge->from.z - edge->to.z, edge->to.x - edge->from.x + 1e-6f};
        *away = length > 1e-5f ? vec2_scale(offset, 1 / length) : vec2_unit((vec2){across.x + 1e-6f, across.z});
    }
    return least;
}

// One stride. It is not taken if it would wedge the body deeper than it is.
static vec2 take_stride(const outlines *self, vec2 from, vec2 stride)
{
    float radius = self->body->radius;
    vec2 to = vec2_add(from, stride), away, last = {0, 0};
    float distance = nearest_outline(self, to, &away);
    for (int32_t push = 0; push < MOST_PUSHES && distance < radius * (1 - SLOP_SHARE); push++) {
        // In a corner, it goes along the last wall instead of back into it.
        float agreement = vec2_dot(away, last);
        vec2 way = agreement < 0 && agreement > -0.98f
                       ? vec2_scale(vec2_sub(away, vec2_scale(last, agreement)), 1 / (1 - agreement * agreement))
                       : away;
        vec2 moved = vec2_sub(vec2_add(to, vec2_scale(way, radius - distance)), from);
        to = vec2_add(from, vec2_scale(moved, min_float(1, radius * 0.9f / max_float(vec2_length(moved), 1e-9f))));
        last = away;
        distance = nearest_outline(self, to, &away);
    }
    return distance >= radius * (1 - 4 * SLOP_SHARE) || distance >= nearest_outline(self, from, &away) ? to : from;
}

// The way to the nearest side of the box that holds a body.
static vec2 way_out(const outlines *self)
{
    const pose *pose = &self->holder->pose;
    vec3 own = pose_unturn(pose, vec3_add(vec3_sub(self->search.origin, pose->position), middle_of(self)));
    const vec3 axes[] = {pose->x, pose->y, pose->z};
    vec2 best = {1, 0};
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float part = vec3_part(own, axis), level = vec2_length(vec3_planar(axes[axis]));
        float distance = (vec3_part(self->holder->own_box.max, axis) - fabsf(part)) / max_float(level, 1e-6f);
        if (distance >= least) continue;
        least = distance;
        best = vec2_scale(vec2_unit(vec3_planar(axes[axis])), part < 0 ? -1 : 1);
    }
    return best;
}

// Returns how far the body gets.
static vec2 walk(outlines *self, vec2 start, vec2 move, const collider *only)
{
    float radius = self->body->radius, longest = radius * STRIDE_SHARE, left = vec2_length(move);
    vec2 at = start, heading = vec2_unit(move);
    for (int32_t leg = 0; leg < MOST_LEGS; leg++) {
        gather(self, at, 2 * radius + min_float(left, longest * STRIDES_A_LEG), only);
        if (self->holder) return vec2_sub(take_stride(self, at, vec2_scale(way_out(self), longest)), start);
        for (int32_t i = 0; i < STRIDES_A_LEG; i++) {
            float length = min_float(left, longest);
            vec2 before = at;
            at = take_stride(self, at, vec2_scale(heading, length));
            left -= length;
            if (left <= 0 || vec2_dot(vec2_sub(at, before), heading) < length * 1e-3f) return vec2_sub(at, start);
        }
    }
    return vec2_sub(at, start);
}

static float depth_at(const outlines *self, vec2 point)
{
    vec2 away;
    return self->holder ? self->body->radius : max_float(self->body->radius - nearest_outline(self, point, &away), 0);
}

// A move that nothing has hindered ends exactly where it was meant to.
static place end_of_move(place from, place to, vec2 gone)
{
    vec2 lost = vec2_sub(gone, place_offset(from, to));
    return vec2_dot(lost, lost) < 1e-10f ? to : place_moved(from, gone);
}

passage pass_obstacles(const walker *body, place from, place to)
{
    outlines self;
    vec2 start = start_outlines(&self, body, from, true), gone = walk(&self, start, place_offset(from, to), NULL);
    return (passage){end_of_move(from, to, gone), depth_at(&self, vec2_add(start, gone))};
}

place pass_mover(const walker *body, const collider *mover, place from, place to)
{
    outlines self;
    vec2 start = start_outlines(&self, body, from, false);
    // Seen from the collider, it is the body that comes: from where it would be, had it ridden along.
    vec3 held = pose_unturn(&mover->last_pose, vec3_add(vec3_sub(self.search.origin, mover->last_pose.position),
                                                        (vec3){start.x, 0, start.z}));
    vec2 ridden =
        vec3_planar(vec3_add(vec3_sub(mover->pose.position, self.search.origin), pose_turn(&mover->pose, held)));
    vec2 ride = vec2_sub(ridden, start);
    vec2 gone = vec2_add(ride, walk(&self, ridden, vec2_sub(place_offset(from, to), ride), mover));
    vec2 lost = vec2_sub(gone, place_offset(from, to));
    return vec2_length(lost) < 1e-4f * (1 + vec2_length(ride)) ? to : place_moved(from, gone);
}

bounds mover_sweep(const collider *mover)
{
    pose extents = pose_for_extents(&mover->last_pose);
    vec3 centre = vec3_add(mover->last_pose.position, pose_turn(&mover->last_pose, bounds_centre(mover->own_box)));
    return bounds_join(mover->box, bounds_round(centre, pose_turn(&extents, bounds_half(mover->own_box))));
}

float overlap_with(const walker *body, const collider *obstacle, place at)
{
    outlines self;
    vec2 point = start_outlines(&self, body, at, false);
    gather(&self, point, body->radius, obstacle);
    return depth_at(&self, point);
}

bool is_in_the_open(const walker *body, place at, float reach)
{
    outlines self;
    vec2 centre = start_outlines(&self, body, at, false);
    // Under a slope, the edge that blocks a body a little higher or lower can be anywhere.
    self.seeks_cover = true;
    gather(&self, centre, body->radius + reach, NULL);
    return !self.count && !self.holder && !self.is_covered;
}
