// Runs a query: tests its shape against agents, targets and colliders, and keeps the nearest hits in a heap. Shapes are
// tested relative to the start of the query, which keeps their precision far from the origin.
#include "gameplay/query/query.h"

#include "collision/cast.h"
#include "collision/collider_params.h"
#include "collision/overlap.h"
#include "crowd/grid/proximity_query.h"
#include "gameplay/entity_kind.h"
#include "gameplay/query/bare_surface.h"

// A first-hit or a nearest query first searches this many metres, and doubles that until it has enough.
#define FIRST_SEARCH_DISTANCE 2.0f
// How far ahead in a list of agents their data is fetched.
enum { PREFETCHED_AGENTS = 8 };

static const char *const query_names[] = {"first_hit", "all_hits", "sphere", "capsule", "box", "cone", "nearest", NULL};
static const char *const positions_names[] = {"simulated", "drawn", NULL};

#define OWNER throng_query_def
static const throng_param query_rows[] = {
    OPAQUE_ROW(size),
    ENUM_ROW(kind, THRONG_QUERY_FIRST_HIT, query_names, "The kind of query."),
    POSITION_ROW(from, "The start of the query."),
    POSITION_ROW(to, "The end of the query."),
    FLOAT_ROW(radius, "m", 0, 0, THRONG_UNLIMITED_SIGHT, "0 makes a ray."),
    VEC3_ROW(half_extents, "m", 0.5, 0, THRONG_MAX_COORDINATE, "Half the size of a box."),
    GROUP_ROW(rotation, thg_quat_table, "The rotation of a box."),
    FLOAT_ROW(half_angle_deg, "deg", 30, 0, 90, "Half the angle of a cone."),
    MASK_ROW(mask, UINT32_MAX, "The layers of the agents that the query finds."),
    MASK_ROW(collider_mask, 0,
             "The layers of the colliders that the query finds; none by default. Unless this is 0, it also finds "
             "props, and the flow modifiers that block agents."),
    ENUM_ROW(positions, THRONG_POSITIONS_SIMULATED, positions_names, "Which position of each agent is tested."),
};
const throng_param_table thg_query_def_table = DEF_TABLE("query_def", query_rows, positions, NULL);
#undef OWNER

// The working state of one query.
typedef struct query_context {
    proximity_query agent_search;
    const crowd *crowd;
    const scenery *scenery;
    const query *request;
    world_pos origin;
    bool is_cast;
    convex_shape shape; // For a cast, the swept sphere, cut short where it hits the scenery.
    float length;
    // A max-heap of the nearest hits so far. `count` includes the hits that did not fit.
    throng_hit *hits;
    int32_t capacity, count;
} query_context;

static bool sorts_before(const throng_hit *a, const throng_hit *b)
{
    if (a->distance != b->distance) return a->distance < b->distance;
    return a->what.kind != b->what.kind ? a->what.kind < b->what.kind : a->what.index < b->what.index;
}

// Replaces the heap's top with a hit, and restores the heap's order.
static void sift_down(throng_hit *hits, int32_t count, throng_hit hit)
{
    int32_t at = 0;
    for (int32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && sorts_before(&hits[child], &hits[child + 1]);
        if (!sorts_before(&hit, &hits[child])) break;
        hits[at] = hits[child];
    }
    hits[at] = hit;
}

// Counts a hit, and stores it if it is among the nearest.
static void keep_hit(query_context *self, const throng_hit *hit)
{
    int32_t at = self->count++;
    if (at >= self->capacity) {
        if (self->capacity && sorts_before(hit, self->hits)) sift_down(self->hits, self->capacity, *hit);
        return;
    }
    for (; at && sorts_before(&self->hits[(at - 1) / 2], hit); at = (at - 1) / 2)
        self->hits[at] = self->hits[(at - 1) / 2];
    self->hits[at] = *hit;
}

// Fills a hit with the point of a rounded shape that is nearest to the origin, from the nearest point of its core.
static void set_nearest_point(throng_hit *hit, vec3 core, float radius)
{
    float distance = vec3_length(core);
    hit->normal = distance > 1e-6f ? vec3_scale(core, -1 / distance) : (vec3){0, 1, 0};
    hit->distance = max_float(distance - radius, 0);
    hit->point = vec3_add(core, vec3_scale(hit->normal, radius));
}

// Tests the query against an upright capsule. On a hit it fills the distance, the normal, and the point relative to the
// origin.
static bool test_capsule(const query_context *self, vec3 low, float top, float radius, throng_hit *hit)
{
    const convex_shape *shape = &self->shape;
    vec3 high = {low.x, top, low.z};
    if (self->is_cast) {
        sweep_hit found;
        if (!thg_sweep_capsule(low, high, radius, shape->along, shape->radius, &found)) return false;
        *hit = (throng_hit){.distance = found.fraction * self->length, .point = found.point, .normal = found.normal};
        return true;
    }
    set_nearest_point(hit, (vec3){low.x, clamp_float(0, low.y, top), low.z}, radius);
    if (shape->kind == CONVEX_CAPSULE && self->length == 0) return hit->distance <= shape->radius;
    return thg_convex_overlaps_facet(shape, &(facet){low, high, high, .radius = radius});
}

static bool test_body(const query_context *self, vec3 feet, float radius, float height, throng_hit *hit)
{
    return test_capsule(self, (vec3){feet.x, feet.y + radius, feet.z}, feet.y + max_float(height - radius, radius),
                        radius, hit);
}

// Tests an agent's hitboxes, after its body, for which `has_hit` and `hit` hold the result. The hit gets the tag of the
// nearest hitbox that is met. Returns whether the body or any hitbox is.
static bool test_hitboxes(const query_context *self, int32_t slot, vec3 feet, bool has_hit, throng_hit *hit)
{
    const crowd *crowd = self->crowd;
    const throng_hitbox *boxes = crowd_def_at(crowd, slot)->hitboxes;
    float nearest = INFINITY;
    int32_t tag = 0;
    for (const throng_hitbox *box = boxes; box < boxes + THRONG_MAX_HITBOXES; box++) {
        if (!box->tag) continue;
        vec2 forward = vec2_normalize(unpack_vec2(crowd->agents.now.steering_states[slot].facing));
        vec3 centre = vec3_add(feet, vec3_rotate_y(box->position, forward));
        throng_hit part;
        if (!test_capsule(self, centre, centre.y, box->radius, &part) || part.distance >= nearest) continue;
        nearest = part.distance;
        tag = box->tag;
        if (!has_hit || part.distance < hit->distance) *hit = part;
        has_hit = true;
    }
    hit->hitbox = tag;
    return has_hit;
}

static vec3 relative_to_origin(const query_context *self, world_pos at)
{
    vec2 offset = world_pos_delta(self->origin, at);
    return (vec3){offset.x, at.y - self->origin.y, offset.z};
}

// Completes a hit whose point is relative to the origin, and keeps it unless the query ignores what it names.
static void add_hit(query_context *self, throng_hit *hit, throng_ref what, uint64_t user_data)
{
    if (what.kind && refs_equal(what, self->request->ignored)) return;
    hit->size = sizeof *hit;
    hit->what = what;
    hit->user_data = user_data;
    hit->point = vec3_add(hit->point, self->request->def.from);
    keep_hit(self, hit);
}

// Tests an agent's body and hitboxes. A hit's point is relative to the origin.
static bool test_agent(const query_context *self, int32_t slot, throng_hit *hit)
{
    const agents *agents = &self->crowd->agents;
    const body_shape *shape = crowd_shape_at(self->crowd, slot);
    const drawn_positions *drawn = self->request->drawn;
    vec3 feet = relative_to_origin(self, drawn ? drawn_position_at(drawn, agents, slot)
                                               : body_place(&agents->now.bodies[slot]));
    return test_hitboxes(self, slot, feet, test_body(self, feet, shape->radius, shape->height, hit), hit);
}

static void visit_agent(proximity_query *agent_search, int32_t slot)
{
    query_context *self = (query_context *)agent_search;
    const agents *agents = &self->crowd->agents;
    throng_hit hit;
    if (!test_agent(self, slot, &hit)) return;
    // The agent's generation and user data are far away in memory, so they are filled in once the search is over.
    uint32_t index = agents->now.bodies[slot].index;
    PREFETCH(&agents->ids.generations[index]);
    PREFETCH(&agents->user_data[index]);
    throng_ref ignored = self->request->ignored;
    if (ignored.index != index || !refs_equal(ignored, throng_agent_ref(agents_id_at(agents, slot))))
        add_hit(self, &hit, (throng_ref){THRONG_KIND_AGENT, index, 0}, 0);
}

// Tests a box-shaped target as ten triangles, for its four sides and its top, inflated by its radius.
static bool test_box_target(const query_context *self, const throng_target_def *def, throng_hit *hit)
{
    outline shape = outline_of_target(def, 0);
    vec3 feet = relative_to_origin(self, shape.centre), corners[8];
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
            set_nearest_point(&part, thg_facet_nearest_point(&face), face.radius);
        if (part.distance < hit->distance) *hit = part;
    }
    return hit->distance < INFINITY;
}

static void visit_targets(query_context *self)
{
    const targets *targets = &self->crowd->targets;
    for (uint32_t index = 0; self->request->target_mask && index < (uint32_t)targets->ids.used; index++) {
        const throng_target_def *def = &targets->items[index].def;
        throng_hit hit = {0};
        if (id_pool_in_use(&targets->ids, index) && def->enabled && !def->destination &&
            (self->request->target_mask >> def->layer & 1) &&
            (def->half_width + def->half_depth > 0
                 ? test_box_target(self, def, &hit)
                 : test_body(self, relative_to_origin(self, world_pos_from_vec3(def->position)), def->radius,
                             def->height, &hit)))
            add_hit(self, &hit, (throng_ref){THRONG_KIND_TARGET, index, targets->ids.generations[index]},
                    def->user_data);
    }
}

// An overlap test against one set of colliders. A collider's facets are visited together, so only the current collider
// is remembered.
typedef struct collider_query {
    collider_search search;
    query_context *context;
    scenery_set set;
    const collider *collider;
    bool has_hit;
    throng_hit nearest; // The nearest hit on the current collider's facets.
} collider_query;

// Adds the hit on the current collider, if there is one.
static void finish_collider(collider_query *self)
{
    if (!self->has_hit) return;
    // The walls of a bare surface belong to no collider.
    throng_hit identity =
        self->collider ? thg_scenery_identify(self->context->scenery, self->set, self->collider) : (throng_hit){0};
    add_hit(self->context, &self->nearest, identity.what, identity.user_data);
    self->has_hit = false;
}

// Starts on the next collider. Returns whether its facets must be tested, which they need not be for a box that
// contains the query's origin.
static bool begin_collider(collider_search *search, const collider *found)
{
    collider_query *self = (collider_query *)search;
    finish_collider(self);
    self->collider = found;
    self->has_hit = collider_contains(found, search->origin, (vec3){0, 0, 0});
    self->nearest = (throng_hit){.normal = {0, 1, 0}};
    return !self->has_hit;
}

static void visit_facet(collider_search *search, const facet *found)
{
    collider_query *self = (collider_query *)search;
    throng_hit hit = {0};
    set_nearest_point(&hit, thg_facet_nearest_point(found), found->radius);
    if ((self->has_hit && hit.distance >= self->nearest.distance) ||
        !thg_convex_overlaps_facet(&self->context->shape, found))
        return;
    self->has_hit = true;
    self->nearest = hit;
}

// Tests the agents within `reach` metres of a segment on the ground plane, which begins at `start` from the origin.
static void visit_agents_along(query_context *self, vec2 start, vec2 along, float reach)
{
    const drawn_positions *drawn = self->request->drawn;
    // The offset is added in halves, because a query may span the whole world.
    world_pos from = world_pos_moved(world_pos_moved(self->origin, vec2_scale(start, 0.5f)), vec2_scale(start, 0.5f));
    self->agent_search =
        (proximity_query){from, along, reach + (drawn ? drawn->max_offset : 0), self->request->def.mask, visit_agent};
    thg_crowd_query_proximity(self->crowd, &self->agent_search);
}

static void run_overlap(query_context *self)
{
    const convex_shape *shape = &self->shape;
    if (shape->kind == CONVEX_CAPSULE)
        visit_agents_along(self, (vec2){0, 0}, vec3_xz(shape->along), shape->radius);
    else
        visit_agents_along(self, (vec2){0, 0}, (vec2){0, 0},
                           shape->kind == CONVEX_BOX ? vec3_length(shape->half_extents) : self->length);
    visit_targets(self);
    for (scenery_set set = 0; self->request->def.collider_mask && set < SCENERY_SET_COUNT; set++) {
        scenery_colliders part = thg_scenery_get_colliders(self->scenery, set, self->request->def.collider_mask);
        bounds box = thg_convex_bounds(shape);
        collider_query search = {
            {self->request->def.from,
             {.start = bounds_centre(box), .half_extents = bounds_half_extents(box), .max_fraction = 1},
             part.layers,
             COLLIDERS_ALL,
             false,
             visit_facet,
             begin_collider},
            self,
            .set = set};
        const throng_surface *bare = set == SCENERY_LEVEL ? thg_scenery_bare_surface(self->scenery, part.layers) : NULL;
        if (bare) thg_bare_surface_visit_walls(bare, &search.search);
        thg_search_colliders(part.colliders, &search.search);
        finish_collider(&search);
    }
}

static void run_cast(query_context *self)
{
    const throng_query_def *def = &self->request->def;
    throng_hit wall;
    if (thg_scenery_cast(self->scenery, def->from, def->to, def->radius, def->collider_mask, &wall)) {
        self->shape.along = vec3_scale(self->shape.along, wall.distance / max_float(self->length, 1e-9f));
        self->length = wall.distance;
        keep_hit(self, &wall);
    }
    visit_targets(self);
    vec2 direction = vec2_scale(vec3_xz(self->shape.along), 1 / max_float(self->length, 1e-9f));
    // A first-hit query searches its path in stretches that double, and stops at the first that has a hit.
    for (float done = 0;;) {
        float stretch = def->kind == THRONG_QUERY_FIRST_HIT ? max_float(done, FIRST_SEARCH_DISTANCE) : self->length;
        visit_agents_along(self, vec2_scale(direction, done),
                           vec2_scale(direction, min_float(stretch, self->length - done)), def->radius);
        done += stretch;
        if (done >= self->length || (self->count && self->hits->distance < done)) return;
    }
}

// Repeats an overlap test with a growing sphere, until the buffer is full or the radius is reached.
static void run_nearest(query_context *self)
{
    self->shape.radius = FIRST_SEARCH_DISTANCE;
    for (;;) {
        self->shape.radius = min_float(self->shape.radius, self->request->def.radius);
        self->count = 0;
        run_overlap(self);
        if (self->count >= self->capacity || self->shape.radius == self->request->def.radius) return;
        self->shape.radius *= 2;
    }
}

static void set_query_shape(query_context *self, const throng_query_def *def)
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

int32_t thg_run_query(const crowd *crowd, const scenery *scenery, const query *request, throng_hit *hits,
                      int32_t capacity)
{
    throng_hit first;
    bool wants_one = request->def.kind == THRONG_QUERY_FIRST_HIT;
    query_context self = {.crowd = crowd,
                          .scenery = scenery,
                          .request = request,
                          .origin = world_pos_from_vec3(request->def.from),
                          .hits = wants_one ? &first : hits,
                          .capacity = wants_one ? 1 : capacity};
    set_query_shape(&self, &request->def);
    if (self.is_cast)
        run_cast(&self);
    else if (request->def.kind == THRONG_QUERY_NEAREST)
        run_nearest(&self);
    else
        run_overlap(&self);
    int32_t kept = min_int(self.count, self.capacity);
    // Heapsort puts the hits nearest first.
    for (int32_t left = kept - 1; left > 0; left--) {
        throng_hit moved = self.hits[left];
        self.hits[left] = self.hits[0];
        sift_down(self.hits, left, moved);
    }
    const agents *agents = &crowd->agents;
    for (int32_t i = 0; i < kept; i++) {
        throng_hit *hit = &self.hits[i];
        if (hit->what.kind != THRONG_KIND_AGENT) continue;
        hit->what.generation = agents->ids.generations[hit->what.index];
        hit->user_data = agents->user_data[hit->what.index];
    }
    if (wants_one && kept && capacity) *hits = first;
    return wants_one || request->def.kind == THRONG_QUERY_NEAREST ? kept : self.count;
}

// Fetches all that is stored by an agent's index, which is scattered in memory. It must be inlined, or GCC drops the
// call as having no effect.
FORCE_INLINE void prefetch_agent(const agents *agents, int32_t slot)
{
    uint32_t index = agents->now.bodies[slot].index;
#define PREFETCH_INDEXED(type, name) PREFETCH(&agents->name[index]);
    INDEXED_AGENT_ARRAYS(PREFETCH_INDEXED)
#undef PREFETCH_INDEXED
    PREFETCH(&agents->ids.generations[index]);
    PREFETCH(&agents->ids.links[index]);
}

void thg_query_listed_agents(const crowd *crowd, const query *request, const key_list *slots,
                             void (*visit)(int32_t slot, const throng_hit *hit, void *context), void *context)
{
    query_context self = {.crowd = crowd, .request = request, .origin = world_pos_from_vec3(request->def.from)};
    set_query_shape(&self, &request->def);
    for (int32_t i = slots->count - 1; i >= 0; i--) {
        int32_t slot = (int32_t)slots->items[i];
        throng_hit hit;
        if (i >= PREFETCHED_AGENTS) prefetch_agent(&crowd->agents, (int32_t)slots->items[i - PREFETCHED_AGENTS]);
        if (!test_agent(&self, slot, &hit)) continue;
        hit.what = throng_agent_ref(agents_id_at(&crowd->agents, slot));
        hit.point = vec3_add(hit.point, request->def.from);
        visit(slot, &hit, context);
    }
}

bool thg_query_all_hits(const crowd *crowd, const scenery *scenery, const query *request, hit_list *hits,
                        step_allocator allocator)
{
    int32_t count = thg_run_query(crowd, scenery, request, hits->items, hits->capacity);
    hits->count = 0;
    if (count > hits->capacity) {
        if (!STEP_RESERVE(hits, allocator, count)) return false;
        thg_run_query(crowd, scenery, request, hits->items, count);
    }
    hits->count = count;
    return true;
}

vec3 thg_hit_body_centre(const crowd *crowd, const throng_hit *hit)
{
    int32_t slot = agents_slot_of(&crowd->agents, throng_ref_agent(hit->what));
    if (slot >= 0) return agent_centre(crowd, slot);
    if (hit->what.kind != THRONG_KIND_TARGET) return hit->point;
    const throng_target_def *def = &crowd->targets.items[hit->what.index].def;
    return vec3_add(def->position, (vec3){0, def->height / 2, 0});
}
