// Tests whether a modifier would cut points off from a target, and which agents are cut off already. Both build a field
// of their own, with any proposed modifier as a masked footprint, so the world stays as it is.
#include "world/modifier_would_cut.h"

#include "nav/navigator.h"
#include "world/world.h"

// A temporary field, and its memory.
typedef struct trial_field {
    heap heap;
    route_rules rules;
    flow_field *field;
    goal_request goal;
    outline parts[THRONG_MAX_GROUP_SIZE];
    bool *has_route; // for each point, with the modifier
} trial_field;

// Creates the field, with the proposed footprint, if any, as the last of its masked footprints. Returns false when out
// of memory.
static bool create_trial_field(trial_field *self, const throng_world *world, const throng_archetype_def *agent,
                               const modifier_footprint *proposed, int32_t count)
{
    const surface *baked = surface_of_class(world->navigator, (body_class){agent->radius, agent->layer, agent->height});
    const modifier_set *modifiers = &world->modifiers;
    self->has_route = thg_heap_allocate(&self->heap, (size_t)count, sizeof(bool));
    if (!self->has_route || !LIST_RESERVE(&self->rules.masked_footprints, &self->heap, modifiers->ids.used + 1) ||
        !thg_link_table_create(&self->heap, baked, &world->gameplay.links, &self->rules.links) ||
        thg_field_create(baked, &self->heap, NULL, THRONG_FLOW_GRID, agent->radius, &self->field, NULL) != THRONG_OK)
        return false;
    for (int32_t i = 0; i < modifiers->ids.used; i++)
        if (footprint_is_masked(&modifiers->applied[i]))
            self->rules.masked_footprints.items[self->rules.masked_footprints.count++] = modifiers->applied[i];
    if (proposed) self->rules.masked_footprints.items[self->rules.masked_footprints.count++] = *proposed;
    self->field->rules = &self->rules;
    self->field->state.agent_layer = agent->layer;
    return true;
}

static void destroy_trial_field(trial_field *self)
{
    thg_field_destroy(self->field);
    thg_link_table_release(&self->heap, self->rules.links);
    thg_heap_free(&self->heap, self->rules.masked_footprints.items);
    thg_heap_free(&self->heap, self->has_route);
}

// Sets the goal to a target and the enabled members of its group.
static void set_goal_to_group(trial_field *self, const targets *targets, const target *wanted)
{
    int32_t count = 0;
    FOR_EACH_INDEX(index, targets) {
        const target *other = &targets->items[index];
        bool is_member =
            other == wanted || (wanted->def.group && other->def.group == wanted->def.group && other->def.enabled);
        if (is_member && count < THRONG_MAX_GROUP_SIZE) self->parts[count++] = outline_of_target(&other->def, index);
    }
    self->goal =
        (goal_request){.at = world_pos_from_vec3(wanted->def.position), .parts = self->parts, .part_count = count};
}

// Whether a field has a route from a point, which is in the game's units.
static bool has_route_from(const flow_field *field, vec3 point)
{
    throng_flow_status status =
        thg_field_sample(field, world_pos_from_vec3(point_from_game(field->surface->units, point))).status;
    return status == THRONG_FLOW_STATUS_FLOW || status == THRONG_FLOW_STATUS_GOAL;
}

// Builds the field with the proposed footprint, and again without it if any point has no route. Returns false when out
// of memory.
static bool find_cut_off(trial_field *self, command_array points, int32_t *cut_off)
{
    bool all_have_routes = true;
    if (!thg_field_build(self->field, &self->goal, NULL)) return false;
    for (int32_t i = 0; i < points.count; i++)
        all_have_routes &= self->has_route[i] = has_route_from(self->field, position_at(points, i));
    self->rules.masked_footprints.count--;
    if (!all_have_routes && !thg_field_build(self->field, &self->goal, NULL)) return false;
    *cut_off = -1;
    for (int32_t i = 0; *cut_off < 0 && i < points.count; i++)
        if (!self->has_route[i] && has_route_from(self->field, position_at(points, i))) *cut_off = i;
    return true;
}

bool thg_world_find_cut_off_point(const throng_world *world, modifier_footprint proposed, const target *goal,
                                  const throng_archetype_def *agent, command_array points, int32_t *cut_off)
{
    trial_field self = {.heap.hooks = world->heap.hooks};
    bool answered = create_trial_field(&self, world, agent, &proposed, points.count);
    if (answered) set_goal_to_group(&self, &world->crowd.targets, goal);
    answered = answered && find_cut_off(&self, points, cut_off);
    destroy_trial_field(&self);
    return answered;
}

// Whether the agent in a slot is of a declared archetype, and may walk to a target.
static bool may_walk_to(const crowd *crowd, int32_t slot, int32_t archetype, const target *candidate)
{
    const body *body = &crowd->agents.now.bodies[slot];
    archetype_variant variant = variant_of(&crowd->archetypes, body);
    if (variant.base != archetype || variant.drive || (body->status & STATUS_HOLDING) ||
        status_goal_slot(body->status) >= FIRST_ORDER_SLOT)
        return false;
    const target *sent_to = targets_find(&crowd->targets, crowd->agents.target_overrides[body->index]);
    return sent_to ? sent_to == candidate : crowd_def_at(crowd, slot)->target_mask >> candidate->def.layer & 1;
}

// Notes which more agents have a route to a target. `failed` receives the target for each agent that has none. The
// field is built only if some agent still needs it. Returns false when out of memory.
static bool try_target(trial_field *self, const crowd *crowd, int32_t archetype, const target *candidate,
                       const target **failed)
{
    bool is_built = false;
    for (int32_t slot = 0; slot < crowd->agents.count; slot++) {
        if (self->has_route[slot] || !may_walk_to(crowd, slot, archetype, candidate)) continue;
        if (!is_built) set_goal_to_group(self, &crowd->targets, candidate);
        if (!is_built && !thg_field_build(self->field, &self->goal, NULL)) return false;
        is_built = true;
        self->has_route[slot] = thg_field_sample(self->field, body_place(&crowd->agents.now.bodies[slot])).status !=
                                THRONG_FLOW_STATUS_UNREACHABLE;
        failed[slot] = self->has_route[slot] ? NULL : candidate;
    }
    return true;
}

bool thg_world_find_cut_off_agents(const throng_world *world, int32_t archetype, cut_off_agents *found)
{
    const crowd *crowd = &world->crowd;
    *found = (cut_off_agents){0};
    if (!crowd->agents.count) return true;
    trial_field self = {.heap.hooks = world->heap.hooks};
    const target **failed = thg_heap_allocate(&self.heap, (size_t)crowd->agents.count, sizeof(const target *));
    bool answered =
        failed && create_trial_field(&self, world, &crowd->archetypes.items[archetype].def, NULL, crowd->agents.count);
    FOR_EACH_INDEX(index, &crowd->targets) {
        const target *candidate = &crowd->targets.items[index];
        if (answered && candidate->def.enabled) answered = try_target(&self, crowd, archetype, candidate, failed);
    }
    for (int32_t slot = 0; answered && slot < crowd->agents.count; slot++) {
        if (!failed[slot] || found->count++) continue;
        found->first = agents_id_at(&crowd->agents, slot);
        found->target = failed[slot];
    }
    thg_heap_free(&self.heap, (void *)failed);
    destroy_trial_field(&self);
    return answered;
}
