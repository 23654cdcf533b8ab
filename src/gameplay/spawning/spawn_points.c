#include "gameplay/spawning/spawn_points.h"

#include "crowd/grid/proximity_query.h"
#include "gameplay/props/props.h"
#include "nav/flow/flow_field.h"

// In metres: how far above or below a spot its ground may be, and how far aside a body may be nudged to fit.
#define GROUND_REACH 3.0f
#define NUDGE 0.02f

// After Gribb and Hartmann, "Fast extraction of viewing frustum planes from the world-view-projection matrix" (2001).
frustum thg_frustum_from_view(const throng_view *view, float padding)
{
    frustum made;
    for (int side = 0; side < 6; side++) {
        float *plane = made.planes[side], width = side < 4 ? 1 + 2 * padding : 1, sign = side % 2 ? -1 : 1;
        for (int i = 0; i < 4; i++) plane[i] = view->matrix[4 * i + 3] * width + view->matrix[4 * i + side / 2] * sign;
        // A far plane at infinity has no normal, and then hides nothing.
        float length = vec3_length((vec3){plane[0], plane[1], plane[2]});
        for (int i = 0; i < 4; i++) plane[i] = length > 1e-12f ? plane[i] / length : 0;
    }
    return made;
}

void thg_view_frustums_init(view_frustums *all, const gameplay *play, float padding)
{
    all->count = play->views.count;
    for (int32_t i = 0; i < all->count; i++) all->views[i] = thg_frustum_from_view(&play->views.items[i], padding);
}

// Whether the islands of the bake leave it open that a body has a route.
static bool needs_a_field(const playing *game, const throng_archetype_def *def)
{
    if (!game->step->settings->navigation.enabled || !follows_routes(def)) return false;
    FOR_EACH_INDEX(index, game->modifiers) {
        if (game->modifiers->items[index].def.route == THRONG_ROUTE_BLOCKED) return true;
    }
    return slot_map_count(&game->play->links) ||
           def->radius > thg_navigator_surface(game->step->navigator)->frame.clearance_radius;
}

static bool has_route(const playing *game, int32_t goal_slot, world_pos at, const throng_archetype_def *def)
{
    const navigator *navigator = game->step->navigator;
    const goal *goal = &game->crowd->targets.goals[goal_slot];
    if (!goal->part_count && !thg_navigator_may_connect(navigator, at, goal->position)) return false;
    const flow_field *flow = thg_crowd_flow_field(game->step, goal_slot, def);
    if ((!flow || thg_field_sample(flow, at).status == THRONG_FLOW_STATUS_INVALID) && needs_a_field(game, def))
        return false;
    float x, z, distance;
    int32_t zone = ZONE_FIELD;
    if (flow)
        thg_field_guide_bodies(flow, (body_span){1, &at.x, &at.z, &at.y, &def->radius},
                               (guidance_span){&x, &z, &distance, &zone});
    return zone != ZONE_NO_ROUTE;
}

static bool is_reachable(const playing *game, const throng_archetype_def *def, int32_t goal_slot, world_pos at)
{
    const targets *targets = &game->crowd->targets;
    if (!game->step->navigator || def->flying) return true;
    if (goal_slot >= 0) return has_route(game, goal_slot, at, def);
    bool has_goal = false;
    for (int32_t slot = 0; slot < targets->goal_count; slot++) {
        if (!(targets->goals[slot].layer_bit & def->target_mask)) continue;
        if (has_route(game, slot, at, def)) return true;
        has_goal = true;
    }
    return !has_goal;
}

typedef struct claim {
    proximity_query probe;
    const crowd *crowd;
    upright_shape body;
    bool is_taken;
} claim;

static void check_neighbour(proximity_query *probe, int32_t slot)
{
    claim *self = (claim *)probe;
    proximity stands;
    self->is_taken |= measure_agent_proximity(self->crowd, slot, &self->body, &stands) && stands.gap < 0;
}

static bool is_occupied(const playing *game, const body_shape *shape, world_pos at)
{
    const targets *targets = &game->crowd->targets;
    claim self = {{at, {0, 0}, shape->radius, UINT32_MAX, check_neighbour},
                  game->crowd,
                  {at, {0, 1}, {0, 0}, shape->radius, shape->height},
                  false};
    proximity stands;
    thg_crowd_query_proximity(game->crowd, &self.probe);
    for (int32_t i = 0; i < targets->body_count; i++) {
        const target_body *own = &targets->bodies[i];
        self.is_taken |= thg_measure_proximity(
                             &(upright_shape){own->position, own->forward, own->half_extents, own->radius, own->height},
                             at, shape->radius, shape->height, &stands) &&
                         stands.gap < 0;
    }
    FOR_EACH_INDEX(index, &game->play->props) {
        const prop *own = ITEM_AT(prop, &game->play->props, index);
        if (!own->collider.generation) continue;
        upright_shape box = prop_upright_shape(&own->def);
        self.is_taken |= thg_measure_proximity(&box, at, shape->radius, shape->height, &stands) && stands.gap < 0;
    }
    return self.is_taken;
}

spawn_point_status thg_check_spawn_point(const playing *game, const view_frustums *hidden_from, int32_t archetype,
                                         int32_t goal_slot, world_pos *at)
{
    const body_shape *shape = &game->crowd->archetypes.shapes[archetype];
    world_pos wanted = *at;
    // A tile grid has one height, so it needs no search for another.
    bool is_flat = game->step->navigator && thg_navigator_surface(game->step->navigator)->frame.is_tile_grid;
    if (!thg_find_standing_place(game->step, shape, at, is_flat ? NUDGE : GROUND_REACH) ||
        vec2_length(world_pos_delta(wanted, *at)) > NUDGE)
        return SPAWN_POINT_UNWALKABLE;
    if (is_on_screen(hidden_from, *at, shape)) return SPAWN_POINT_ON_SCREEN;
    if (!is_reachable(game, &game->crowd->archetypes.items[archetype].def, goal_slot, *at))
        return SPAWN_POINT_UNREACHABLE;
    return is_occupied(game, shape, *at) ? SPAWN_POINT_OCCUPIED : SPAWN_POINT_FREE;
}

void thg_raise_population_event(const playing *game, event_kind kind, int32_t slot)
{
    const agents *agents = &game->crowd->agents;
    const body *body = &agents->now.bodies[slot];
    uint32_t number = agents->gameplay_states[body->index].director;
    throng_director_id owner = {0};
    if (number) owner = (throng_director_id){number - 1, game->play->directors.ids.generations[number - 1]};
    raise_event(game, kind,
                &(throng_population_event){0, agents->user_data[body->index], agents_id_at(agents, slot),
                                           declared_archetype(&game->crowd->archetypes, body),
                                           world_pos_to_vec3(body_place(body)), owner});
}

void thg_spawn_for_director(const playing *game, const throng_spawn_def *def, uint32_t director_number, world_pos at,
                            vec2 facing)
{
    facing = vec2_normalize(facing);
    throng_agent_id id = thg_crowd_spawn(game->crowd, game->step, def,
                                         pack_vec2(facing.x == 0 && facing.z == 0 ? (vec2){0, 1} : facing), at);
    game->crowd->agents.gameplay_states[id.index].director = director_number;
    if (director_number) ITEM_AT(director, &game->play->directors, director_number - 1)->alive++;
    thg_raise_population_event(game, EVENT_SPAWNS, game->crowd->agents.count - 1);
}
