// A body's height cuts each facet down to an outline on the ground. The body, as a disc, moves in strides shorter than
// its radius, and after each is pushed out of the outlines that it overlaps, so its centre never reaches one.
#include "collision/character.h"

#include "collision/cast.h"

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
    collider_search search;
    const character *body;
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
        keep_edge(self, (edge){vec3_xz(ends[0]), vec3_xz(ends[1]), sqrtf(found->radius * found->radius - gap * gap)});
}

// Of a convex polygon, seen from above.
static bool surrounds(const vec3 *corners, int32_t count, vec2 point)
{
    int32_t lefts = 0, rights = 0;
    for (int32_t i = 0; i < count; i++) {
        vec2 from = vec2_sub(vec3_xz(corners[i]), point), to = vec2_sub(vec3_xz(corners[(i + 1) % count]), point);
        lefts += from.x * to.z > from.z * to.x;
        rights += from.x * to.z < from.z * to.x;
    }
    return !lefts != !rights;
}

static void outline_facet(collider_search *search, const facet *found)
{
    outlines *self = (outlines *)search;
    const character *body = self->body;
    float low = min_float(body->step_height + 1e-3f, body->height * 0.99f);
    if (found->radius > 0) {
        outline_capsule(self, found, low, body->height);
        return;
    }
    // A slope that can be walked rises under the body's rim without being in its way.
    float flatness = fabsf(vec3_normalize(facet_normal(found)).y);
    if (flatness >= body->min_normal_y && body->step_height > 0)
        low += body->radius * sqrtf(max_float(1 - flatness * flatness, 0)) / flatness;
    vec3 corners[5] = {found->a, found->b, found->c}, above[4];
    int32_t count = clip_polygon(above, clip_polygon(corners, 3, 1, low, above), -1, -body->height, corners);
    for (int32_t i = 0; i < count; i++)
        keep_edge(self, (edge){vec3_xz(corners[i]), vec3_xz(corners[(i + 1) % count]), 0});
    if (self->seeks_cover) self->is_covered |= surrounds(corners, count, self->centre);
}

static vec3 middle_of(const outlines *self)
{
    return (vec3){self->centre.x, (min_float(self->body->step_height, self->body->height) + self->body->height) / 2,
                  self->centre.z};
}

static bool admit_collider(collider_search *search, const collider *found)
{
    outlines *self = (outlines *)search;
    if ((self->skips_movers && found->moved) || (found->ignored_layers & self->body->layer_bit)) return false;
    if (!box_collider_contains(found, search->origin, middle_of(self))) return true;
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
    self->search.sweep = (swept_box){
        .start = {centre.x, half_height, centre.z}, .half_extents = {reach, half_height, reach}, .max_fraction = 1};
    if (!only)
        thg_search_colliders(self->body->colliders, &self->search);
    else if (admit_collider(&self->search, only))
        thg_search_collider(only, &self->search);
}

// Returns the body's place from the origin, which a float holds exactly.
static vec2 start_outlines(outlines *self, const character *body, world_pos at, bool skips_movers)
{
    const fixed whole_metres = ~((fixed)FIXED_PER_METRE - 1);
    world_pos corner = {at.x & whole_metres, at.z & whole_metres, at.y};
    self->search = (collider_search){world_pos_to_vec3(corner), .layers = body->layers,
                                     .subset = body->subset,    .include_triggers = body->include_triggers,
                                     .visit = outline_facet,    .filter = admit_collider};
    self->body = body;
    self->skips_movers = skips_movers;
    self->seeks_cover = self->is_covered = false;
    return world_pos_delta(corner, at);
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
        *away = length > 1e-5f ? vec2_scale(offset, 1 / length) : vec2_normalize((vec2){across.x + 1e-6f, across.z});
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
    const rigid_transform *pose = &self->holder->transform;
    vec3 own = transform_inverse_rotate(pose, vec3_add(vec3_sub(self->search.origin, pose->position), middle_of(self)));
    const vec3 axes[] = {pose->x, pose->y, pose->z};
    vec2 best = {1, 0};
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float part = vec3_component(own, axis), level = vec2_length(vec3_xz(axes[axis]));
        float distance = (vec3_component(self->holder->local_box.max, axis) - fabsf(part)) / max_float(level, 1e-6f);
        if (distance >= least) continue;
        least = distance;
        best = vec2_scale(vec2_normalize(vec3_xz(axes[axis])), part < 0 ? -1 : 1);
    }
    return best;
}

// Returns how far the body gets.
static vec2 walk(outlines *self, vec2 start, vec2 move, const collider *only)
{
    float radius = self->body->radius, longest = radius * STRIDE_SHARE, left = vec2_length(move);
    vec2 at = start, heading = vec2_normalize(move);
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
static world_pos end_of_move(world_pos from, world_pos to, vec2 gone)
{
    vec2 lost = vec2_sub(gone, world_pos_delta(from, to));
    return vec2_dot(lost, lost) < 1e-10f ? to : world_pos_moved(from, gone);
}

character_move thg_character_slide(const character *body, world_pos from, world_pos to)
{
    outlines self;
    vec2 start = start_outlines(&self, body, from, true), gone = walk(&self, start, world_pos_delta(from, to), NULL);
    return (character_move){end_of_move(from, to, gone), depth_at(&self, vec2_add(start, gone))};
}

world_pos thg_character_slide_past_mover(const character *body, const collider *mover, world_pos from, world_pos to)
{
    outlines self;
    vec2 start = start_outlines(&self, body, from, false);
    // Seen from the collider, it is the body that comes: from where it would be, had it ridden along.
    vec3 held = transform_inverse_rotate(
        &mover->previous_transform,
        vec3_add(vec3_sub(self.search.origin, mover->previous_transform.position), (vec3){start.x, 0, start.z}));
    vec2 ridden = vec3_xz(
        vec3_add(vec3_sub(mover->transform.position, self.search.origin), transform_rotate(&mover->transform, held)));
    vec2 ride = vec2_sub(ridden, start);
    vec2 gone = vec2_add(ride, walk(&self, ridden, vec2_sub(world_pos_delta(from, to), ride), mover));
    vec2 lost = vec2_sub(gone, world_pos_delta(from, to));
    return vec2_length(lost) < 1e-4f * (1 + vec2_length(ride)) ? to : world_pos_moved(from, gone);
}

bounds thg_collider_swept_bounds(const collider *mover)
{
    rigid_transform extents = transform_abs(&mover->previous_transform);
    vec3 centre = vec3_add(mover->previous_transform.position,
                           transform_rotate(&mover->previous_transform, bounds_centre(mover->local_box)));
    return bounds_union(mover->box,
                        bounds_around(centre, transform_rotate(&extents, bounds_half_extents(mover->local_box))));
}

float thg_character_penetration(const character *body, const collider *obstacle, world_pos at)
{
    outlines self;
    vec2 point = start_outlines(&self, body, at, false);
    gather(&self, point, body->radius, obstacle);
    return depth_at(&self, point);
}

bool thg_character_has_clearance(const character *body, world_pos at, float reach)
{
    outlines self;
    vec2 centre = start_outlines(&self, body, at, false);
    // Under a slope, the edge that blocks a body a little higher or lower can be anywhere.
    self.seeks_cover = true;
    gather(&self, centre, body->radius + reach, NULL);
    return !self.count && !self.holder && !self.is_covered;
}
