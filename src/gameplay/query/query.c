#include "gameplay/query/query.h"

#include "collision/cast.h"
#include "collision/overlap.h"
#include "crowd/grid/proximity_query.h"
#include "gameplay/query/bare_surface.h"
#include "gameplay/query/scenery.h"

// In metres: how far the first hit and the nearest are first looked for. Each further look doubles it.
#define FIRST_LOOK 2.0f

typedef struct inquiry {
    proximity_query probe;
    const playing *game;
    const query *asked;
    world_pos origin;
    bool is_cast;
    convex_shape shape; // of a cast too, which ends at the scenery
    float length;
    // A heap of the hits so far, with the last in order at its top.
    throng_hit *hits;
    int32_t capacity, count;
} inquiry;

static bool precedes(const throng_hit *a, const throng_hit *b)
{
    if (a->distance != b->distance) return a->distance < b->distance;
    return a->what.kind != b->what.kind ? a->what.kind < b->what.kind : a->what.index < b->what.index;
}

// Puts a hit in the place of the top.
static void sift_down(throng_hit *hits, int32_t count, throng_hit hit)
{
    int32_t at = 0;
    for (int32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && precedes(&hits[child], &hits[child + 1]);
        if (!precedes(&hit, &hits[child])) break;
        hits[at] = hits[child];
    }
    hits[at] = hit;
}

static void keep(inquiry *self, const throng_hit *hit)
{
    int32_t at = self->count++;
    if (at >= self->capacity) {
        if (self->capacity && precedes(hit, self->hits)) sift_down(self->hits, self->capacity, *hit);
        return;
    }
    for (; at && precedes(&self->hits[(at - 1) / 2], hit); at = (at - 1) / 2) self->hits[at] = self->hits[(at - 1) / 2];
    self->hits[at] = *hit;
}

// Where a facet's surface is nearest to the origin, given that for its core.
static void note_nearest(throng_hit *hit, vec3 core, float radius)
{
    float distance = vec3_length(core);
    hit->normal = distance > 1e-6f ? vec3_scale(core, -1 / distance) : (vec3){0, 1, 0};
    hit->distance = max_float(distance - radius, 0);
    hit->point = vec3_add(core, vec3_scale(hit->normal, radius));
}

// Whether the query meets an upright capsule. If so it fills the hit's distance, normal, and point from the origin.
static bool meets_capsule(const inquiry *self, vec3 low, float top, float radius, throng_hit *hit)
{
    const convex_shape *shape = &self->shape;
    vec3 high = {low.x, top, low.z};
    if (self->is_cast) {
        sweep_hit found;
        if (!thg_sweep_capsule(low, high, radius, shape->along, shape->radius, &found)) return false;
        *hit = (throng_hit){.distance = found.fraction * self->length, .point = found.point, .normal = found.normal};
        return true;
    }
    note_nearest(hit, (vec3){low.x, clamp_float(0, low.y, top), low.z}, radius);
    if (shape->kind == CONVEX_CAPSULE && self->length == 0) return hit->distance <= shape->radius;
    return thg_convex_overlaps_facet(shape, &(facet){low, high, high, .radius = radius});
}

static bool meets_body(const inquiry *self, vec3 feet, float radius, float height, throng_hit *hit)
{
    return meets_capsule(self, (vec3){feet.x, feet.y + radius, feet.z}, feet.y + max_float(height - radius, radius),
                         radius, hit);
}

static bool meets_hitboxes(const inquiry *self, int32_t slot, vec3 feet, bool met, throng_hit *hit)
{
    const crowd *crowd = self->game->crowd;
    const throng_hitbox *boxes = crowd_def_at(crowd, slot)->hitboxes;
    float nearest = INFINITY;
    int32_t tag = 0;
    for (const throng_hitbox *box = boxes; box < boxes + THRONG_MAX_HITBOXES; box++) {
        if (!box->tag) continue;
        vec2 forward = vec2_normalize(unpack_vec2(crowd->agents.now.steering_states[slot].facing));
        vec3 own = box->position, centre = vec3_add(feet, (vec3){own.x * forward.z + own.z * forward.x, own.y,
                                                                 own.z * forward.z - own.x * forward.x});
        throng_hit part;
        if (!meets_capsule(self, centre, centre.y, box->radius, &part) || part.distance >= nearest) continue;
        nearest = part.distance;
        tag = box->tag;
        if (!met || part.distance < hit->distance) *hit = part;
        met = true;
    }
    hit->hitbox = tag;
    return met;
}

static vec3 from_origin(const inquiry *self, world_pos at)
{
    vec2 offset = world_pos_delta(self->origin, at);
    return (vec3){offset.x, at.y - self->origin.y, offset.z};
}

static void report(inquiry *self, throng_hit *hit, throng_ref what, uint64_t user_data)
{
    if (what.kind && refs_equal(what, self->asked->ignored)) return;
    hit->size = sizeof *hit;
    hit->what = what;
    hit->user_data = user_data;
    hit->point = vec3_add(hit->point, self->asked->def.from);
    keep(self, hit);
}

static void try_agent(proximity_query *probe, int32_t slot)
{
    inquiry *self = (inquiry *)probe;
    const crowd *crowd = self->game->crowd;
    const agents *agents = &crowd->agents;
    const body_shape *shape = crowd_shape_at(crowd, slot);
    const drawn_positions *looks = self->asked->looks;
    vec3 feet =
        from_origin(self, looks ? drawn_position_at(looks, agents, slot) : body_place(&agents->now.bodies[slot]));
    throng_hit hit;
    bool met = meets_body(self, feet, shape->radius, shape->height, &hit);
    if (!meets_hitboxes(self, slot, feet, met, &hit)) return;
    // The rest of its name is far away in memory, and is read once the search is over.
    uint32_t index = agents->now.bodies[slot].index;
    PREFETCH(&agents->ids.generations[index]);
    PREFETCH(&agents->user_data[index]);
    throng_ref ignored = self->asked->ignored;
    if (ignored.index != index || !refs_equal(ignored, throng_agent_ref(agents_id_at(agents, slot))))
        report(self, &hit, (throng_ref){THRONG_KIND_AGENT, index, 0}, 0);
}

// A box target is its four sides and its top, swollen by its radius.
static bool meets_box(const inquiry *self, const throng_target_def *def, throng_hit *hit)
{
    outline shape = outline_of_target(def, 0);
    vec3 feet = from_origin(self, shape.centre), corners[8];
    *hit = (throng_hit){.normal = {0, 1, 0}};
    if (outline_distance(&shape, self->origin) <= 0 && feet.y <= 0 && feet.y + def->height >= 0) return true;
    for (int i = 0; i < 8; i++) {
        float across = (i + 1) & 2 ? def->half_width : -def->half_width,
              along = i & 2 ? def->half_depth : -def->half_depth;
        corners[i] = vec3_add(feet, (vec3){shape.forward.z * across + shape.forward.x * along,
                                           i < 4 ? 0 : max_float(def->height - def->radius, 0),
                                           shape.forward.z * along - shape.forward.x * across});
    }
    hit->distance = INFINITY;
    for (int i = 0; i < 10; i++) {
        int first = i / 2, next = (first + 1) % 4;
        facet face = i >= 8 ? (facet){corners[4], corners[i - 3], corners[i - 2], .radius = def->radius}
                            : (facet){corners[first], corners[i % 2 ? first + 4 : next], corners[next + 4],
                                      .radius = def->radius};
        throng_hit part = {0};
        sweep_hit found;
        if (self->is_cast ? !thg_sweep_facet(&face, self->shape.along, self->shape.radius, 1, &found)
                          : !thg_convex_overlaps_facet(&self->shape, &face))
            continue;
        if (self->is_cast)
            part =
                (throng_hit){.distance = found.fraction * self->length, .point = found.point, .normal = found.normal};
        else
            note_nearest(&part, thg_facet_nearest_point(&face), face.radius);
        if (part.distance < hit->distance) *hit = part;
    }
    return hit->distance < INFINITY;
}

static void try_targets(inquiry *self)
{
    const targets *targets = &self->game->crowd->targets;
    for (uint32_t index = 0; self->asked->target_mask && index < (uint32_t)targets->ids.used; index++) {
        const throng_target_def *def = &targets->items[index].def;
        throng_hit hit = {0};
        if (id_pool_in_use(&targets->ids, index) && def->enabled && !def->destination &&
            (self->asked->target_mask >> def->layer & 1) &&
            (def->half_width + def->half_depth > 0
                 ? meets_box(self, def, &hit)
                 : meets_body(self, from_origin(self, world_pos_from_vec3(def->position)), def->radius, def->height,
                              &hit)))
            report(self, &hit, (throng_ref){THRONG_KIND_TARGET, index, targets->ids.generations[index]}, 0);
    }
}

// The facets of one collider come together, so only the one in hand is remembered.
typedef struct rummage {
    collider_search search;
    inquiry *inquiry;
    int which;
    const collider *owner;
    bool is_met;
    throng_hit nearest; // of its facets that are met
} rummage;

static void finish_collider(rummage *self)
{
    if (!self->is_met) return;
    // The walls of a bare surface have no owner.
    throng_hit name =
        self->owner ? thg_scenery_identify(self->inquiry->game, self->which, self->owner) : (throng_hit){0};
    report(self->inquiry, &self->nearest, name.what, name.user_data);
    self->is_met = false;
}

static bool begin_collider(collider_search *search, const collider *found)
{
    rummage *self = (rummage *)search;
    finish_collider(self);
    self->owner = found;
    self->is_met = box_collider_contains(found, search->origin, (vec3){0, 0, 0});
    self->nearest = (throng_hit){.normal = {0, 1, 0}};
    return !self->is_met;
}

static void try_facet(collider_search *search, const facet *found)
{
    rummage *self = (rummage *)search;
    throng_hit hit = {0};
    note_nearest(&hit, thg_facet_nearest_point(found), found->radius);
    if ((self->is_met && hit.distance >= self->nearest.distance) ||
        !thg_convex_overlaps_facet(&self->inquiry->shape, found))
        return;
    self->is_met = true;
    self->nearest = hit;
}

static void probe_along(inquiry *self, vec2 start, vec2 along, float reach)
{
    const drawn_positions *looks = self->asked->looks;
    // In halves, since a query may span the whole world.
    world_pos from = world_pos_moved(world_pos_moved(self->origin, vec2_scale(start, 0.5f)), vec2_scale(start, 0.5f));
    self->probe =
        (proximity_query){from, along, reach + (looks ? looks->max_offset : 0), self->asked->def.mask, try_agent};
    thg_crowd_query_proximity(self->game->crowd, &self->probe);
}

static void overlap(inquiry *self)
{
    const convex_shape *shape = &self->shape;
    if (shape->kind == CONVEX_CAPSULE)
        probe_along(self, (vec2){0, 0}, vec3_xz(shape->along), shape->radius);
    else
        probe_along(self, (vec2){0, 0}, (vec2){0, 0},
                    shape->kind == CONVEX_BOX ? vec3_length(shape->half_extents) : self->length);
    try_targets(self);
    for (int which = 0; self->asked->def.collider_mask && which < SCENERY_SET_COUNT; which++) {
        scenery_colliders set = thg_scenery_get_colliders(self->game, which, self->asked->def.collider_mask);
        bounds box = thg_convex_bounds(shape);
        rummage search = {{self->asked->def.from,
                           {.start = bounds_centre(box), .half_extents = bounds_half_extents(box), .max_fraction = 1},
                           set.layers,
                           COLLIDERS_ALL,
                           false,
                           try_facet,
                           begin_collider},
                          self,
                          .which = which};
        const throng_surface *bare = which ? NULL : find_bare_surface(self->game, set.layers);
        if (bare) thg_bare_surface_visit_walls(bare, &search.search);
        thg_search_colliders(set.colliders, &search.search);
        finish_collider(&search);
    }
}

static void cast(inquiry *self)
{
    const throng_query_def *def = &self->asked->def;
    throng_hit wall;
    if (thg_scenery_cast(self->game, def->from, def->to, def->radius, def->collider_mask, &wall)) {
        self->shape.along = vec3_scale(self->shape.along, wall.distance / max_float(self->length, 1e-9f));
        self->length = wall.distance;
        keep(self, &wall);
    }
    try_targets(self);
    vec2 way = vec2_scale(vec3_xz(self->shape.along), 1 / max_float(self->length, 1e-9f));
    for (float done = 0;;) {
        float piece = def->kind == THRONG_QUERY_FIRST_HIT ? max_float(done, FIRST_LOOK) : self->length;
        probe_along(self, vec2_scale(way, done), vec2_scale(way, min_float(piece, self->length - done)), def->radius);
        done += piece;
        if (done >= self->length || (self->count && self->hits->distance < done)) return;
    }
}

static void find_nearest(inquiry *self)
{
    self->shape.radius = FIRST_LOOK;
    for (;;) {
        self->shape.radius = min_float(self->shape.radius, self->asked->def.radius);
        self->count = 0;
        overlap(self);
        if (self->count >= self->capacity || self->shape.radius == self->asked->def.radius) return;
        self->shape.radius *= 2;
    }
}

static void shape_inquiry(inquiry *self, const throng_query_def *def)
{
    convex_shape *shape = &self->shape;
    self->is_cast = def->kind == THRONG_QUERY_FIRST_HIT || def->kind == THRONG_QUERY_ALL_HITS;
    bool has_length = self->is_cast || def->kind == THRONG_QUERY_CAPSULE || def->kind == THRONG_QUERY_CONE;
    shape->along = has_length ? vec3_sub(def->to, def->from) : (vec3){0, 0, 0};
    shape->kind = def->kind == THRONG_QUERY_BOX    ? CONVEX_BOX
                  : def->kind == THRONG_QUERY_CONE ? CONVEX_CONE
                                                   : CONVEX_CAPSULE;
    shape->radius = shape->kind == CONVEX_CAPSULE ? def->radius : 0;
    shape->half_extents = def->half_extents;
    if (shape->kind == CONVEX_BOX) shape->axes = transform_from_quat(def->from, def->rotation);
    if (shape->kind == CONVEX_CONE)
        shape->half_angle_sin_cos = thg_direction_of_yaw(def->half_angle_deg * RADIANS_PER_DEGREE);
    self->length = vec3_length(shape->along);
}

int32_t thg_run_query(const playing *game, const query *asked, throng_hit *hits, int32_t capacity)
{
    throng_hit first;
    bool wants_one = asked->def.kind == THRONG_QUERY_FIRST_HIT;
    inquiry self = {.game = game,
                    .asked = asked,
                    .origin = world_pos_from_vec3(asked->def.from),
                    .hits = wants_one ? &first : hits,
                    .capacity = wants_one ? 1 : capacity};
    shape_inquiry(&self, &asked->def);
    if (self.is_cast)
        cast(&self);
    else if (asked->def.kind == THRONG_QUERY_NEAREST)
        find_nearest(&self);
    else
        overlap(&self);
    int32_t kept = min_int(self.count, self.capacity);
    for (int32_t left = kept - 1; left > 0; left--) {
        throng_hit moved = self.hits[left];
        self.hits[left] = self.hits[0];
        sift_down(self.hits, left, moved);
    }
    const agents *agents = &game->crowd->agents;
    for (int32_t i = 0; i < kept; i++) {
        throng_hit *hit = &self.hits[i];
        if (hit->what.kind != THRONG_KIND_AGENT) continue;
        hit->what.generation = agents->ids.generations[hit->what.index];
        hit->user_data = agents->user_data[hit->what.index];
    }
    if (wants_one && kept && capacity) *hits = first;
    return wants_one || asked->def.kind == THRONG_QUERY_NEAREST ? kept : self.count;
}

bool thg_query_all_hits(const playing *game, const query *asked)
{
    gameplay *play = game->play;
    int32_t count = thg_run_query(game, asked, play->hits.items, play->hits.capacity);
    play->hits.count = 0;
    if (count > play->hits.capacity) {
        if (!note_memory(game, LIST_RESERVE(&play->hits, game->heap, count))) return false;
        thg_run_query(game, asked, play->hits.items, count);
    }
    play->hits.count = count;
    return true;
}
