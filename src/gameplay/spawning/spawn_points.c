#include "play/spots.h"

#include "crowd/probe.h"
#include "nav/field.h"
#include "play/props.h"

// In metres: how far above or below a spot its ground may be, and how far aside a body may be nudged to fit.
#define GROUND_REACH 3.0f
#define NUDGE 0.02f

// After Gribb and Hartmann, "Fast extraction of viewing frustum planes from the world-view-projection matrix" (2001).
frustum frustum_of(const throng_view *view, float padding)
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

void screens_open(screens *all, const play *play, float padding)
{
    all->count = play->views.count;
    for (int32_t i = 0; i < all->count; i++) all->views[i] = frustum_of(&play->views.items[i], padding);
}

// Whether the islands of the bake leave it open that a body has a route.
static bool needs_a_field(const playing *game, const throng_archetype_def *def)
{
    if (!game->step->settings->navigation.enabled || !follows_routes(def)) return false;
    FOR_EACH_INDEX(index, game->modifiers) {
        if (game->modifiers->items[index].def.route == THRONG_ROUTE_BLOCKED) return true;
    }
    return roster_count(&game->play->links) ||
           def->radius > navigator_surface(game->step->navigator)->frame.clearance_radius;
}

static bool has_route(const playing *game, int32_t goal_slot, place at, const throng_archetype_def *def)
{
    const navigator *navigator = game->step->navigator;
    const goal *goal = &game->crowd->targets.goals[goal_slot];
    if (!goal->part_count && !navigator_connects(navigator, at, goal->at)) return false;
    const flow *flow = crowd_flow(game->step, goal_slot, def);
    if ((!flow || field_read(flow, at).status == THRONG_FLOW_STATUS_INVALID) && needs_a_field(game, def)) return false;
    float x, z, distance;
    int32_t zone = ZONE_FIELD;
    if (flow)
        flow_guide(flow, (body_span){1, &at.x, &at.z, &at.y, &def->radius}, (guidance_span){&x, &z, &distance, &zone});
    return zone != ZONE_NO_ROUTE;
}

static bool is_reachable(const playing *game, const throng_archetype_def *def, int32_t goal_slot, place at)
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
    probe probe;
    const crowd *crowd;
    upright body;
    bool is_taken;
} claim;

static void check_neighbour(probe *probe, int32_t slot)
{
    claim *self = (claim *)probe;
    stance stands;
    self->is_taken |= agent_stance(self->crowd, slot, &self->body, &stands) && stands.gap < 0;
}

static bool is_occupied(const playing *game, const shape *shape, place at)
{
    const targets *targets = &game->crowd->targets;
    claim self = {{at, {0, 0}, shape->radius, UINT32_MAX, check_neighbour},
                  game->crowd,
                  {at, {0, 1}, {0, 0}, shape->radius, shape->height},
                  false};
    stance stands;
    crowd_probe(game->crowd, &self.probe);
    for (int32_t i = 0; i < targets->solid_count; i++) {
        const solid *own = &targets->solids[i];
        self.is_taken |= find_stance(&(upright){own->at, own->forward, own->half, own->radius, own->height}, at,
                                     shape->radius, shape->height, &stands) &&
                         stands.gap < 0;
    }
    FOR_EACH_INDEX(index, &game->play->props) {
        const prop *own = ITEM_AT(prop, &game->play->props, index);
        if (!own->crate.generation) continue;
        upright box = upright_of_prop(&own->def);
        self.is_taken |= find_stance(&box, at, shape->radius, shape->height, &stands) && stands.gap < 0;
    }
    return self.is_taken;
}

spot_verdict judge_spot(const playing *game, const screens *hidden_from, int32_t archetype, int32_t goal_slot,
                        place *at)
{
    const shape *shape = &game->crowd->archetypes.shapes[archetype];
    place wanted = *at;
    // A tile grid has one height, so it needs no search for another.
    bool is_flat = game->step->navigator && navigator_surface(game->step->navigator)->frame.flat;
    if (!find_room(game->step, shape, at, is_flat ? NUDGE : GROUND_REACH) ||
        vec2_length(place_offset(wanted, *at)) > NUDGE)
        return SPOT_UNWALKABLE;
    if (is_on_screen(hidden_from, *at, shape)) return SPOT_ON_SCREEN;
    if (!is_reachable(game, &game->crowd->archetypes.items[archetype].def, goal_slot, *at)) return SPOT_UNREACHABLE;
    return is_occupied(game, shape, *at) ? SPOT_OCCUPIED : SPOT_FREE;
}

void announce_agent(const playing *game, event_kind kind, int32_t slot)
{
    const agents *agents = &game->crowd->agents;
    const body *body = &agents->now.bodies[slot];
    uint32_t number = agents->vitals[body->index].director;
    throng_director_id owner = {0};
    if (number) owner = (throng_director_id){number - 1, game->play->directors.ids.generations[number - 1]};
    raise_event(game, kind,
                &(throng_population_event){0, agents->user_data[body->index], agents_id_at(agents, slot),
                                           declared_archetype(&game->crowd->archetypes, body),
                                           place_to_vec3(body_place(body)), owner});
}

void spawn_for(const playing *game, const throng_spawn_def *def, uint32_t director_number, place at, vec2 facing)
{
    facing = vec2_unit(facing);
    throng_agent_id id = crowd_spawn(game->crowd, game->step, def,
                                     pack_vec2(facing.x == 0 && facing.z == 0 ? (vec2){0, 1} : facing), at);
    game->crowd->agents.vitals[id.index].director = director_number;
    if (director_number) ITEM_AT(director, &game->play->directors, director_number - 1)->alive++;
    announce_agent(game, EVENT_SPAWNS, game->crowd->agents.count - 1);
}
