// Starts, fades and passes on knockback.
#include "gameplay/combat/knockback.h"

#include "gameplay/query/query.h"

// In m/s. Knockback ends below this speed, and is passed on only at a closing speed above it.
#define MIN_KNOCKBACK_SPEED 1.0f

void thg_apply_knockback(status_effects_list *list, crowd *crowd, int32_t slot, vec2 velocity_change)
{
    body *body = &crowd->agents.now.bodies[slot];
    body->velocity = vec2_clamp_length(vec2_add(body->velocity, velocity_change), SPEED_LIMIT);
    status_effects *effects = thg_get_or_add_status_effects(list, crowd, slot);
    effects->flags |= EFFECT_KNOCKED_BACK;
    thg_apply_status_effects_to_speed(crowd, slot, effects);
    steering_state *steering = &crowd->agents.now.steering_states[slot];
    // An agent that has arrived is only woken, because it would report its arrival again after a restart.
    if (steering_field(steering, STEERING_TRAVEL_SHIFT) == THRONG_TRAVEL_ARRIVED)
        agent_wake(body, steering);
    else
        agent_restart_travel(body, steering);
}

void thg_decay_knockback(crowd *crowd, const throng_settings *settings, int32_t slot, status_effects *effects)
{
    body *body = &crowd->agents.now.bodies[slot];
    const vertical_state *vertical = &crowd->agents.vertical_states[body->index];
    bool stands_on_wall = vertical->mode == VERTICAL_OVER_WALL && vertical->fall_speed == 0;
    bool is_airborne = (body->status & STATUS_ALOFT) && !stands_on_wall;
    if (!is_airborne)
        body->velocity = vec2_scale(body->velocity, 1 / (1 + settings->combat.knockback_decay * settings->timestep));
    agent_wake(body, &crowd->agents.now.steering_states[slot]);
    if (vec2_length(body->velocity) < MIN_KNOCKBACK_SPEED) effects->flags &= ~(uint32_t)EFFECT_KNOCKED_BACK;
}

// Resolves a perfectly inelastic collision with each agent that this step would take an agent into.
static void collide_with_agents_ahead(status_effects_list *list, crowd *crowd, const scenery *scenery, int32_t slot,
                                      hit_list *found, step_allocator allocator)
{
    const throng_settings *settings = scenery->step->settings;
    body *self = &crowd->agents.now.bodies[slot];
    const body_shape *shape = crowd_shape_at(crowd, slot);
    vec3 from = agent_centre(crowd, slot), to = vec3_add_planar(from, vec2_scale(self->velocity, settings->timestep));
    query ahead = make_query(THRONG_QUERY_ALL_HITS, from, to, shape->radius, shape->collision_mask);
    ahead.ignored = throng_agent_ref(agents_id_at(&crowd->agents, slot));
    if (!thg_query_all_hits(crowd, scenery, &ahead, found, allocator) || !STEP_RESERVE(list, allocator, found->count))
        return;
    const throng_hit *hits = found->items;
    for (int32_t i = 0; i < found->count; i++) {
        int32_t other = agents_slot_of(&crowd->agents, throng_ref_agent(hits[i].what));
        const body_shape *other_shape = crowd_shape_at(crowd, other);
        // An agent in a pile holds on. The bodies there overlap, so one hit would otherwise bring all of them down.
        if (crowd->agents.now.bodies[other].status & STATUS_CLIMBING) continue;
        vec2 normal = vec2_normalize((vec2){-hits[i].normal.x, -hits[i].normal.z});
        float closing_speed = vec2_dot(vec2_sub(self->velocity, crowd->agents.now.bodies[other].velocity), normal);
        if (closing_speed < MIN_KNOCKBACK_SPEED || shape->inverse_mass == 0 ||
            !(other_shape->collision_mask & shape->layer_bit) ||
            !thg_has_line_of_sight(scenery, from, agent_centre(crowd, other), settings->combat.cover_mask,
                                   hits[i].what))
            continue;
        float impulse = closing_speed / (shape->inverse_mass + other_shape->inverse_mass);
        self->velocity = vec2_sub(self->velocity, vec2_scale(normal, impulse * shape->inverse_mass));
        if (other_shape->inverse_mass > 0)
            thg_apply_knockback(list, crowd, other, vec2_scale(normal, impulse * other_shape->inverse_mass));
    }
}

void thg_propagate_knockback(status_effects_list *list, crowd *crowd, const scenery *scenery, hit_list *hits,
                             step_allocator allocator)
{
    // The list grows as the loop runs, so agents that this pass knocks back pass it on in the same step.
    for (int32_t i = 0; i < list->count; i++)
        if (list->items[i].flags & EFFECT_KNOCKED_BACK)
            collide_with_agents_ahead(list, crowd, scenery, (int32_t)crowd->agents.ids.links[list->items[i].agent],
                                      hits, allocator);
}
