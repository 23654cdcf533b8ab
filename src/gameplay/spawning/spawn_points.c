// Tests a spawn point for ground, for being off screen, for a route to a goal, and for other bodies.
#include "gameplay/spawning/spawn_points.h"

#include "collision/facets.h"
#include "crowd/grid/proximity_query.h"
#include "crowd/storage/lifecycle.h"
#include "gameplay/props/props.h"
#include "nav/flow/flow_field.h"
#include "nav/surface/variants.h"

// In metres: how far above or below a point its ground may be, and how far sideways a body may be moved to fit.
#define MAX_GROUND_DISTANCE 3.0f
#define MAX_NUDGE 0.02f

// Links, blocking modifiers and large agents can make reachability uncertain, because the baked islands know nothing of
// them. Only a flow field can then say whether a point has a route.
static bool needs_flow_field(const spawn_scene *scene, const throng_archetype_def *def)
{
    const crowd_step *step = scene->scenery.step;
    const modifier_set *modifiers = scene->scenery.modifiers;
    const surface *baked = thg_navigator_surface(step->navigator);
    if (!step->settings->navigation.enabled || !follows_routes(def)) return false;
    if (slot_map_count(scene->links) || def->radius > baked->frame.clearance_radius ||
        surface_for_height(baked, def->height) != baked)
        return true;
    FOR_EACH_INDEX(index, modifiers) {
        if (modifiers->items[index].def.route == THRONG_ROUTE_BLOCKED) return true;
    }
    return false;
}

static bool has_route(const spawn_scene *scene, int32_t goal_slot, world_pos point, const throng_archetype_def *def)
{
    const crowd_step *step = scene->scenery.step;
    const goal *goal = &scene->crowd->targets.goals[goal_slot];
    if (!goal->part_count && !thg_navigator_may_connect(step->navigator, point, goal->position)) return false;
    const flow_field *flow = thg_crowd_flow_field(step, goal_slot, def);
    if ((!flow || thg_field_sample(flow, point).status == THRONG_FLOW_STATUS_INVALID) && needs_flow_field(scene, def))
        return false;
    float x, z, distance;
    int32_t zone = ZONE_FIELD;
    if (flow)
        thg_field_guide_bodies(flow, (body_span){1, &point.x, &point.z, &point.y, &def->radius},
                               (guidance_span){&x, &z, &distance, &zone});
    return zone != ZONE_NO_ROUTE;
}

// Whether a point has a route to the goal in a slot, or with -1 to any in the archetype's mask. With no such goal, it
// does.
static bool is_reachable(const spawn_scene *scene, const throng_archetype_def *def, int32_t goal_slot, world_pos point)
{
    const targets *targets = &scene->crowd->targets;
    if (!scene->scenery.step->navigator || !needs_route(def)) return true;
    if (goal_slot >= 0) return has_route(scene, goal_slot, point, def);
    bool has_goal = false;
    for (int32_t slot = 0; slot < targets->goal_count; slot++) {
        if (!(targets->goals[slot].layer_bit & def->target_mask)) continue;
        if (has_route(scene, slot, point, def)) return true;
        has_goal = true;
    }
    return !has_goal;
}

typedef struct overlap_search {
    proximity_query query;
    const crowd *crowd;
    upright_shape body;
    bool has_overlap;
} overlap_search;

static void test_agent_overlap(proximity_query *query, int32_t slot)
{
    overlap_search *self = (overlap_search *)query;
    proximity contact;
    self->has_overlap |= measure_agent_proximity(self->crowd, slot, &self->body, &contact) && contact.gap < 0;
}

static bool overlaps_body(upright_shape obstacle, const body_shape *shape, world_pos feet)
{
    proximity contact;
    return thg_measure_proximity(&obstacle, feet, shape->radius, shape->height, &contact) && contact.gap < 0;
}

typedef struct prop_search {
    collider_search search;
    const slot_map *props;
    const body_shape *shape;
    world_pos feet;
    bool has_overlap;
} prop_search;

static bool test_prop_overlap(collider_search *search, const collider *found)
{
    prop_search *self = (prop_search *)search;
    const prop *owner = ITEM_AT(const prop, self->props, found->def.user_data);
    self->has_overlap |= overlaps_body(prop_upright_shape(&owner->def), self->shape, self->feet);
    return false;
}

static bool overlaps_prop(const scenery *scenery, const body_shape *shape, world_pos feet)
{
    swept_box body = {.start = {0, shape->height / 2, 0},
                      .half_extents = {shape->radius, shape->height / 2, shape->radius},
                      .max_fraction = 1};
    prop_search self = {{world_pos_to_vec3(feet), body, UINT32_MAX, COLLIDERS_ALL, .filter = test_prop_overlap},
                        scenery->props,
                        shape,
                        feet,
                        false};
    thg_search_colliders(scenery->prop_colliders, &self.search);
    return self.has_overlap;
}

// Whether a body at a point would overlap an agent, a solid target, or a prop's collider.
static bool is_occupied(const crowd *crowd, const scenery *scenery, const body_shape *shape, world_pos point)
{
    overlap_search search = {
        {point, {0, 0}, shape->radius, UINT32_MAX, test_agent_overlap}, crowd, upright_cylinder(point, shape), false};
    thg_crowd_query_proximity(crowd, &search.query);
    if (search.has_overlap) return true;
    for (int32_t i = 0; i < crowd->targets.body_count; i++) {
        const target_body *each = &crowd->targets.bodies[i];
        upright_shape obstacle = {each->position, each->forward, each->half_extents, each->radius, each->height};
        if (overlaps_body(obstacle, shape, point)) return true;
    }
    return overlaps_prop(scenery, shape, point);
}

spawn_point_status thg_check_spawn_point(const spawn_scene *scene, const view_frustums *hidden_from, int32_t archetype,
                                         int32_t goal_slot, world_pos *point)
{
    const crowd *crowd = scene->crowd;
    const crowd_step *step = scene->scenery.step;
    const body_shape *shape = &crowd->archetypes.shapes[archetype];
    world_pos wanted = *point;
    // A tile grid has one height, so it needs no search for another.
    bool is_flat = step->navigator && thg_navigator_surface(step->navigator)->frame.is_tile_grid;
    if (!thg_find_standing_place(step, shape, point, is_flat ? MAX_NUDGE : MAX_GROUND_DISTANCE) ||
        vec2_length(world_pos_delta(wanted, *point)) > MAX_NUDGE)
        return SPAWN_POINT_UNWALKABLE;
    if (is_on_screen(hidden_from, *point, shape)) return SPAWN_POINT_ON_SCREEN;
    if (!is_reachable(scene, &crowd->archetypes.items[archetype].def, goal_slot, *point))
        return SPAWN_POINT_UNREACHABLE;
    return is_occupied(crowd, &scene->scenery, shape, *point) ? SPAWN_POINT_OCCUPIED : SPAWN_POINT_FREE;
}
