// Looks round one agent for the obstacles and the bodies that hold it up.
#include "debug/blockers.h"

#include "crowd/grid/proximity_query.h"
#include "crowd/movement/movement.h"
#include "world/step.h"

#include <stdio.h>

// An agent is ahead when it is within this many metres, and the cosine of its angle from the heading is above this.
#define AHEAD_GAP 0.5f
#define AHEAD_COSINE 0.3f

// A search for the nearest obstacle.
typedef struct obstacle_search {
    const inspected_agent *agent;
    const body_shape *shape;
    vec2 heading; // Zero when obstacles on every side count.
    float gap;    // Metres to the nearest so far.
} obstacle_search;

// Whether an obstacle counts, and is the nearest so far.
static bool is_nearest(obstacle_search *search, float gap, vec2 outward)
{
    if (gap >= search->gap || vec2_dot(search->heading, outward) > 0) return false;
    search->gap = gap;
    return true;
}

// The member of a subset of colliders that is nearer than every obstacle so far, or null.
static const collider *find_nearer_collider(obstacle_search *search, character body)
{
    const collider *nearest = NULL;
    world_pos at = body_place(search->agent->body);
    FOR_EACH_INDEX(index, body.colliders) {
        const collider *member = &body.colliders->colliders[index];
        if (!collider_is_solid_on(member, body.layers) || (body.subset == COLLIDERS_UNBAKED && member->baked)) continue;
        vec2 outward;
        float gap = thg_character_gap_to(&body, member, at, max_float(search->gap, 0), &outward);
        if (is_nearest(search, gap, outward)) nearest = member;
    }
    return nearest;
}

static void find_nearer_target(obstacle_search *search, blocker_name *name)
{
    const targets *targets = &search->agent->world->crowd.targets;
    const body *body = search->agent->body;
    FOR_EACH_INDEX(index, targets) {
        const throng_target_def *def = &targets->items[index].def;
        const target_body solid = {.position = world_pos_from_vec3(def->position),
                                   .height = def->height,
                                   .forward = thg_direction_of_yaw(def->yaw),
                                   .half_extents = {def->half_width, def->half_depth},
                                   .goal_slot = targets->items[index].slot};
        if (!def->enabled || def->destination || !target_is_obstacle(&solid, body) ||
            !target_shares_height(&solid, body->y, search->shape))
            continue;
        vec2 outward;
        float distance = thg_distance_from_target(&solid, body_place(body), body->index, &outward);
        if (!is_nearest(search, distance - def->radius - search->shape->radius, outward)) continue;
        if (def->name[0])
            (void)snprintf(name->text, sizeof name->text, "target \"%s\"", def->name);
        else
            (void)snprintf(name->text, sizeof name->text, "target %u", index);
    }
}

bool thg_name_obstacle(const inspected_agent *agent, float reach, bool ahead_only, blocker_name *name)
{
    const throng_world *world = agent->world;
    const crowd_step step = thg_world_make_crowd_step(world);
    obstacle_search search = {agent, crowd_shape_at(&world->crowd, agent->slot),
                              ahead_only ? unpack_vec2(agent->body->heading) : (vec2){0, 0}, reach};
    if (world->settings.target_blocking.enabled) find_nearer_target(&search, name);

    const collider *found =
        find_nearer_collider(&search, thg_character_of_body(&step, search.shape, &world->colliders, COLLIDERS_UNBAKED));
    if (found)
        (void)snprintf(name->text, sizeof name->text, "collider %u", colliders_id_of(&world->colliders, found).index);

    character blocked = thg_character_of_body(&step, search.shape, step.level.blockers, COLLIDERS_ALL);
    found = find_nearer_collider(&search, blocked);
    uint32_t owner = found ? world->modifiers.items[found->def.user_data].owner : 0;
    if (owner)
        (void)snprintf(name->text, sizeof name->text, "breakable prop %u", owner - 1);
    else if (found)
        (void)snprintf(name->text, sizeof name->text, "modifier %u", (uint32_t)found->def.user_data);

    blocked.colliders = step.level.props;
    found = find_nearer_collider(&search, blocked);
    if (found) (void)snprintf(name->text, sizeof name->text, "prop %u", (uint32_t)found->def.user_data);
    return search.gap < reach;
}

// A search for the nearest agent ahead that will not make way.
typedef struct agent_search {
    proximity_query query;
    const inspected_agent *agent;
    float gap;
    uint32_t index;
    const char *kind; // Null until one is found.
} agent_search;

// The word for why the agent in a slot does not make way for the inspected one, or null if it does.
static const char *unyielding_kind(const inspected_agent *agent, int32_t slot)
{
    const crowd *crowd = &agent->world->crowd;
    const body_shape *own = crowd_shape_at(crowd, agent->slot), *other = crowd_shape_at(crowd, slot);
    uint32_t status = crowd->agents.now.bodies[slot].status;
    if ((own->hostile_mask & other->layer_bit) || (other->hostile_mask & own->layer_bit)) return "hostile";
    if ((status & STATUS_SHOOTER) == STATUS_SHOOTER && !crowd_def_at(crowd, slot)->immovable) return NULL;
    if (status & STATUS_HOLDING) return "position-holding";
    if (status & STATUS_FIGHTING) return "fighting";
    return crowd_def_at(crowd, slot)->immovable ? "immovable" : NULL;
}

static void visit_agent(proximity_query *query, int32_t slot)
{
    agent_search *search = (agent_search *)query;
    const inspected_agent *agent = search->agent;
    const body *other = &agent->world->crowd.agents.now.bodies[slot];
    const body_shape *shape = crowd_shape_at(&agent->world->crowd, slot);
    vec2 offset = world_pos_delta(query->from, body_place(other));
    float gap = vec2_length(offset) - agent->def->radius - shape->radius;
    const char *kind = unyielding_kind(agent, slot);
    if (!kind || gap > search->gap || (gap == search->gap && other->index > search->index) ||
        other->y >= query->from.y + agent->def->height || query->from.y >= other->y + shape->height ||
        vec2_dot(vec2_normalize(offset), vec2_normalize(unpack_vec2(agent->body->heading))) <= AHEAD_COSINE)
        return;
    search->gap = gap;
    search->index = other->index;
    search->kind = kind;
}

bool thg_name_unyielding_agent(const inspected_agent *agent, blocker_name *name)
{
    const crowd *crowd = &agent->world->crowd;
    agent_search search = {.query = {.from = body_place(agent->body),
                                     .radius = agent->def->radius + AHEAD_GAP,
                                     .mask = crowd_shape_at(crowd, agent->slot)->collision_mask,
                                     .visit = visit_agent},
                           .agent = agent,
                           .gap = AHEAD_GAP};
    thg_crowd_query_proximity(crowd, &search.query);
    if (search.kind) (void)snprintf(name->text, sizeof name->text, "%s agent %u", search.kind, search.index);
    return search.kind != NULL;
}
