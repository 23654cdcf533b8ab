// Collide and slide, in two dimensions. Each facet is clipped to the character's height and projected onto the ground,
// which leaves edges. The character, as a disc, moves in substeps shorter than its radius, and after each is pushed out
// of the edges that it overlaps, so its centre never reaches one.
#include "collision/character.h"

#include "collision/cast.h"

// In the character's radii: the longest substep, and the overlap that counts as none.
#define MAX_SUBSTEP_RADII 0.5f
#define SLOP_RADII 0.004f
enum {
    SUBSTEPS_PER_GATHER = 4, // edges are gathered for this many substeps at a time
    MAX_SUBSTEPS = 4096,     // a move stops short after this many
    MAX_EDGES = 160,         // with more than this in reach, the nearest are kept, and each substep gathers its own
    MAX_PUSHES = 4,          // out of edges, in one substep
};

// One edge of an obstacle as seen from above, inflated by a radius.
typedef struct edge {
    vec2 from, to;
    float radius;
} edge;

// The edges within `reach` of a character, and the search that gathers them.
typedef struct nearby_edges {
    collider_search search;
    const character *body;
    vec2 centre; // from the search's origin, which is at the height of the feet
    float reach;
    bool skips_movers;
    bool tests_enclosure, is_enclosed; // whether a projected facet surrounds the centre, even from afar
    const collider *enclosing;         // a box or a solid that the character's middle is inside, or null
    int32_t count;
    edge edges[MAX_EDGES];
} nearby_edges;

// The vector to a point from the nearest point of an edge's segment.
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

// Stores an edge that is in reach. When the array is full, it replaces the furthest edge, if it is nearer.
static void keep_edge(nearby_edges *self, edge found)
{
    float distance = edge_distance(&found, self->centre);
    if (distance > self->reach) return;
    int32_t slot = self->count;
    if (slot < MAX_EDGES)
        self->count++;
    else
        for (int32_t i = 0; i < MAX_EDGES; i++) {
            float other = edge_distance(&self->edges[i], self->centre);
            if (other <= distance) continue;
            distance = other;
            slot = i;
        }
    if (slot < MAX_EDGES) self->edges[slot] = found;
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

// Adds a sphere or a capsule as one edge. The part of its axis from `low` to `high` shows at its full radius, and an
// end that only reaches into that range shows as a smaller disc.
static void add_capsule_edge(nearby_edges *self, const facet *found, float low, float high)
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

// Whether a convex polygon, seen from above, contains a point.
static bool polygon_contains(const vec3 *corners, int32_t count, vec2 point)
{
    int32_t lefts = 0, rights = 0;
    for (int32_t i = 0; i < count; i++) {
        vec2 from = vec2_sub(vec3_xz(corners[i]), point), to = vec2_sub(vec3_xz(corners[(i + 1) % count]), point);
        lefts += from.x * to.z > from.z * to.x;
        rights += from.x * to.z < from.z * to.x;
    }
    return !lefts != !rights;
}

// The search's visitor. Adds the edges of the part of a facet that lies between the character's step height and its
// top.
static void add_facet_edges(collider_search *search, const facet *found)
{
    nearby_edges *self = (nearby_edges *)search;
    const character *body = self->body;
    float low = min_float(body->step_height + 1e-3f, body->height * 0.99f);
    if (found->radius > 0) {
        add_capsule_edge(self, found, low, body->height);
        return;
    }
    // A slope that can be walked rises under the body's rim without being in its way.
    float normal_y = fabsf(vec3_normalize(facet_normal(found)).y);
    if (normal_y >= body->min_normal_y && body->step_height > 0)
        low += body->radius * sqrtf(max_float(1 - normal_y * normal_y, 0)) / normal_y;
    vec3 corners[5] = {found->a, found->b, found->c}, above[4];
    int32_t count = clip_polygon(above, clip_polygon(corners, 3, 1, low, above), -1, -body->height, corners);
    for (int32_t i = 0; i < count; i++)
        keep_edge(self, (edge){vec3_xz(corners[i]), vec3_xz(corners[(i + 1) % count]), 0});
    if (self->tests_enclosure) self->is_enclosed |= polygon_contains(corners, count, self->centre);
}

// The middle of the part of the character that is above its step height, relative to the search's origin.
static vec3 body_middle(const nearby_edges *self)
{
    return (vec3){self->centre.x, (min_float(self->body->step_height, self->body->height) + self->body->height) / 2,
                  self->centre.z};
}

// The search's filter. Skips the colliders that the character ignores, and notes one that it is inside.
static bool filter_collider(collider_search *search, const collider *found)
{
    nearby_edges *self = (nearby_edges *)search;
    if ((self->skips_movers && found->moved) || (found->ignored_layers & self->body->layer_bit)) return false;
    if (!collider_contains(found, search->origin, body_middle(self))) return true;
    self->enclosing = found;
    return false;
}

// Gathers the edges within `reach` of `centre`: those of the collider `only`, or of all colliders when that is null.
static void gather_edges(nearby_edges *self, vec2 centre, float reach, const collider *only)
{
    float half_height = self->body->height / 2;
    self->centre = centre;
    self->reach = reach;
    self->count = 0;
    self->enclosing = NULL;
    self->search.sweep = (swept_box){
        .start = {centre.x, half_height, centre.z}, .half_extents = {reach, half_height, reach}, .max_fraction = 1};
    if (!only)
        thg_search_colliders(self->body->colliders, &self->search);
    else if (filter_collider(&self->search, only))
        thg_search_collider(only, &self->search);
}

// Sets up the search with its origin on a whole metre, which a float holds exactly. Returns the character's position
// relative to that origin.
static vec2 init_nearby_edges(nearby_edges *self, const character *body, world_pos at, bool skips_movers)
{
    const fixed whole_metres = ~((fixed)FIXED_PER_METRE - 1);
    world_pos corner = {at.x & whole_metres, at.z & whole_metres, at.y};
    self->search = (collider_search){world_pos_to_vec3(corner), .layers = body->layers,
                                     .subset = body->subset,    .include_triggers = body->include_triggers,
                                     .visit = add_facet_edges,  .filter = filter_collider};
    self->body = body;
    self->skips_movers = skips_movers;
    self->tests_enclosure = self->is_enclosed = false;
    return world_pos_delta(corner, at);
}

// The distance from a point to the nearest edge. `away` receives the unit direction out of that edge.
static float nearest_edge_distance(const nearby_edges *self, vec2 point, vec2 *away)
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

// Moves by one substep, pushing out of edges, and returns the new position. The substep is not taken if it would wedge
// the character deeper than it is.
static vec2 take_substep(const nearby_edges *self, vec2 from, vec2 substep)
{
    float radius = self->body->radius;
    vec2 to = vec2_add(from, substep), away, last = {0, 0};
    float distance = nearest_edge_distance(self, to, &away);
    for (int32_t push = 0; push < MAX_PUSHES && distance < radius * (1 - SLOP_RADII); push++) {
        // In a corner, the push goes along the last wall instead of back into it.
        float alignment = vec2_dot(away, last);
        vec2 push_direction =
            alignment < 0 && alignment > -0.98f
                ? vec2_scale(vec2_sub(away, vec2_scale(last, alignment)), 1 / (1 - alignment * alignment))
                : away;
        vec2 moved = vec2_sub(vec2_add(to, vec2_scale(push_direction, radius - distance)), from);
        to = vec2_add(from, vec2_scale(moved, min_float(1, radius * 0.9f / max_float(vec2_length(moved), 1e-9f))));
        last = away;
        distance = nearest_edge_distance(self, to, &away);
    }
    return distance >= radius * (1 - 4 * SLOP_RADII) || distance >= nearest_edge_distance(self, from, &away) ? to
                                                                                                             : from;
}

// The direction to the nearest side of the box or solid that the character is inside.
static vec2 exit_direction(const nearby_edges *self)
{
    const rigid_transform *transform = &self->enclosing->transform;
    vec3 local = transform_inverse_rotate(
        transform, vec3_add(vec3_sub(self->search.origin, transform->position), body_middle(self)));
    if (self->enclosing->solid.triangle_count) return thg_solid_exit_direction(self->enclosing, local);
    const vec3 axes[] = {transform->x, transform->y, transform->z};
    vec2 best = {1, 0};
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float part = vec3_component(local, axis), level = vec2_length(vec3_xz(axes[axis]));
        float distance = (vec3_component(self->enclosing->local_box.max, axis) - fabsf(part)) / max_float(level, 1e-6f);
        if (distance >= least) continue;
        least = distance;
        best = vec2_scale(vec2_normalize(vec3_xz(axes[axis])), part < 0 ? -1 : 1);
    }
    return best;
}

// Carries out a move in substeps, and returns the part of it that was made.
static vec2 slide(nearby_edges *self, vec2 start, vec2 move, const collider *only)
{
    float radius = self->body->radius, max_substep = radius * MAX_SUBSTEP_RADII, remaining = vec2_length(move);
    vec2 at = start, heading = vec2_normalize(move);
    for (int32_t substeps = 0; substeps < MAX_SUBSTEPS;) {
        gather_edges(self, at, 2 * radius + min_float(remaining, max_substep * SUBSTEPS_PER_GATHER), only);
        if (self->enclosing)
            return vec2_sub(take_substep(self, at, vec2_scale(exit_direction(self), max_substep)), start);
        // Edges that are further on may have been dropped, so a full array serves for one substep alone.
        int32_t substeps_served = self->count == MAX_EDGES ? 1 : SUBSTEPS_PER_GATHER;
        for (int32_t i = 0; i < substeps_served; i++, substeps++) {
            float length = min_float(remaining, max_substep);
            vec2 before = at;
            at = take_substep(self, at, vec2_scale(heading, length));
            remaining -= length;
            if (remaining <= 0 || vec2_dot(vec2_sub(at, before), heading) < length * 1e-3f) return vec2_sub(at, start);
        }
    }
    return vec2_sub(at, start);
}

// Metres by which the character, at a point, overlaps the gathered edges.
static float penetration_at(const nearby_edges *self, vec2 point)
{
    vec2 away;
    return self->enclosing ? self->body->radius
                           : max_float(self->body->radius - nearest_edge_distance(self, point, &away), 0);
}

// Where a move ends. One that nothing has hindered ends exactly at `to`, with no rounding error.
static world_pos end_of_move(world_pos from, world_pos to, vec2 moved)
{
    vec2 shortfall = vec2_sub(moved, world_pos_delta(from, to));
    return vec2_dot(shortfall, shortfall) < 1e-10f ? to : world_pos_moved(from, moved);
}

character_move thg_character_slide(const character *body, world_pos from, world_pos to)
{
    nearby_edges self;
    vec2 start = init_nearby_edges(&self, body, from, true),
         moved = slide(&self, start, world_pos_delta(from, to), NULL);
    return (character_move){end_of_move(from, to, moved), penetration_at(&self, vec2_add(start, moved))};
}

world_pos thg_character_slide_past_mover(const character *body, const collider *mover, world_pos from, world_pos to)
{
    nearby_edges self;
    vec2 start = init_nearby_edges(&self, body, from, false);
    // In the collider's frame it is the character that moves, starting from where it would be had it been carried.
    vec3 local = transform_inverse_rotate(
        &mover->previous_transform,
        vec3_add(vec3_sub(self.search.origin, mover->previous_transform.position), (vec3){start.x, 0, start.z}));
    vec2 carried = vec3_xz(
        vec3_add(vec3_sub(mover->transform.position, self.search.origin), transform_rotate(&mover->transform, local)));
    vec2 carry = vec2_sub(carried, start);
    vec2 moved = vec2_add(carry, slide(&self, carried, vec2_sub(world_pos_delta(from, to), carry), mover));
    vec2 shortfall = vec2_sub(moved, world_pos_delta(from, to));
    return vec2_length(shortfall) < 1e-4f * (1 + vec2_length(carry)) ? to : world_pos_moved(from, moved);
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
    nearby_edges self;
    vec2 point = init_nearby_edges(&self, body, at, false);
    gather_edges(&self, point, body->radius, obstacle);
    return penetration_at(&self, point);
}

float thg_character_gap_to(const character *body, const collider *only, world_pos at, float reach, vec2 *outward)
{
    nearby_edges self;
    vec2 centre = init_nearby_edges(&self, body, at, false);
    gather_edges(&self, centre, body->radius + reach, only);
    if (!self.enclosing) return nearest_edge_distance(&self, centre, outward) - body->radius;
    *outward = exit_direction(&self);
    return -body->radius;
}

bool thg_character_has_clearance(const character *body, world_pos at, float reach)
{
    nearby_edges self;
    vec2 centre = init_nearby_edges(&self, body, at, false);
    // Under a slope, the edge that blocks a body a little higher or lower can be anywhere.
    self.tests_enclosure = true;
    gather_edges(&self, centre, body->radius + reach, NULL);
    return !self.count && !self.enclosing && !self.is_enclosed;
}
